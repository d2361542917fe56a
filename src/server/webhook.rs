//! The webhook's routes. Each reads an AdmissionReview within limits of size and time, passes it to
//! the `admission` module of the folder that it concerns, and sends back that module's decision.

use std::sync::{Arc, LazyLock};
use std::time::Instant;

use axum::body::{Body, HttpBody};
use axum::extract::State;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, post};
use axum::{Json, Router, middleware};
use http::{HeaderValue, StatusCode, header};
use http_body_util::BodyExt;
use kube::core::admission::{AdmissionRequest, AdmissionResponse};
use serde::de::DeserializeOwned;
use serde_json::json;
use tokio::sync::Semaphore;

use super::runtime::admission;
use super::runtime::budget::{Budget, Claim};
use super::runtime::listener::CLIENT_TIMEOUT;
use super::{Server, printers, publishing, workloads};

/// A review holds an object twice, and the API server takes objects of up to 3 MiB.
const LARGEST_REVIEW: usize = 10 << 20;

/// The limit on connections bounds the reviews up to this size, so they never compete with others.
const ORDINARY_REVIEW: usize = 64 << 10;

/// The bytes that all reviews together may hold beyond the ordinary size.
static REVIEW_BYTES: LazyLock<Budget> = LazyLock::new(|| Budget::new(24 << 20));

/// Running a Printer can take most of a second, and memory in step with the object's size. A few
/// such reviews run at once, each on a thread of its own, so that they hold up no other review and
/// no probe.
static ORDINARY_PRINTER_RUNS: Semaphore = Semaphore::const_new(3);
static LARGE_PRINTER_RUNS: Semaphore = Semaphore::const_new(1);

/// How much work it is to decide on a review.
#[derive(Clone, Copy)]
enum Cost {
    Slight,
    RunsPrinters,
}

/// Decides on a review. It is not async, so it works from memory and cannot call the API server.
type Decide<T> = fn(&Server, &AdmissionRequest<T>) -> AdmissionResponse;

pub fn routes(server: Arc<Server>) -> Router {
    let workload = hook("workload", Cost::Slight, workloads::review);
    let stamps = hook("stamps", Cost::RunsPrinters, publishing::review_object);
    let columns = hook("columns", Cost::Slight, publishing::review_crd);
    let printer = hook("printer", Cost::RunsPrinters, printers::review);
    let drain = middleware::map_response_with_state(server.clone(), close_when_draining);
    Router::new()
        .route("/mutate/workload", workload)
        .route("/mutate/stamps", stamps)
        .route("/mutate/columns", columns)
        .route("/validate/printer", printer)
        .layer(drain)
        .with_state(server)
}

/// Asks the API server to close its connection. Otherwise it would go on using the connection after
/// this Pod has left the Service.
async fn close_when_draining(State(server): State<Arc<Server>>, mut answer: Response) -> Response {
    if server.is_draining() {
        let close = HeaderValue::from_static("close");
        answer.headers_mut().insert(header::CONNECTION, close);
    }
    answer
}

/// The route of one webhook. `name` is its label in the metrics.
fn hook<T>(name: &'static str, cost: Cost, decide: Decide<T>) -> MethodRouter<Arc<Server>>
where
    T: kube::Resource + DeserializeOwned + 'static,
{
    post(
        move |State(server): State<Arc<Server>>, body: Body| async move {
            let start = Instant::now();
            let handling = handle(&server, body, cost, decide);
            let answer = match tokio::time::timeout(CLIENT_TIMEOUT, handling).await {
                Ok(Ok(answer)) => answer,
                Ok(Err(bad)) => bad.into(),
                Err(_) => BadRequest::TooSlow.into(),
            };
            server
                .metrics
                .record_review(name, answer.outcome, start.elapsed());
            answer.response
        },
    )
}

async fn handle<T: kube::Resource + DeserializeOwned>(
    server: &Server,
    body: Body,
    cost: Cost,
    decide: Decide<T>,
) -> Result<Answer, BadRequest> {
    let claim = REVIEW_BYTES.claim();
    let work = async {
        let review = read(body, &claim).await?;
        let runs = match cost {
            Cost::Slight => return answer(server, &review, decide),
            Cost::RunsPrinters if review.len() <= ORDINARY_REVIEW => &ORDINARY_PRINTER_RUNS,
            Cost::RunsPrinters => &LARGE_PRINTER_RUNS,
        };
        let _permit = runs.acquire().await;
        tokio::task::block_in_place(|| answer(server, &review, decide))
    };
    tokio::select! {
        biased;
        () = claim.revoked() => Err(BadRequest::Displaced),
        answer = work => answer,
    }
}

struct Answer {
    /// The label under which the metrics count it.
    outcome: &'static str,
    response: Response,
}

/// Why a request gets an HTTP error instead of an AdmissionReview.
enum BadRequest {
    Malformed,
    TooLarge,
    TooSlow,
    /// Newer reviews needed the memory.
    Displaced,
}

impl From<BadRequest> for Answer {
    fn from(bad: BadRequest) -> Self {
        let (outcome, status) = match bad {
            BadRequest::Malformed => ("malformed", StatusCode::BAD_REQUEST),
            BadRequest::TooLarge => ("too_large", StatusCode::PAYLOAD_TOO_LARGE),
            BadRequest::TooSlow => ("too_slow", StatusCode::REQUEST_TIMEOUT),
            BadRequest::Displaced => ("displaced", StatusCode::SERVICE_UNAVAILABLE),
        };
        Self {
            outcome,
            response: (status, status.to_string()).into_response(),
        }
    }
}

/// Reads a body, and pays for its memory as it arrives. A length that is only announced costs nothing.
async fn read(mut body: Body, claim: &Claim) -> Result<Vec<u8>, BadRequest> {
    let announced = body.size_hint().exact().unwrap_or(LARGEST_REVIEW as u64);
    let longest = match usize::try_from(announced) {
        Ok(length @ ..=LARGEST_REVIEW) => length,
        _ => return Err(BadRequest::TooLarge),
    };
    let mut review = Vec::with_capacity(longest.min(ORDINARY_REVIEW));
    while let Some(frame) = body.frame().await {
        let frame = frame.map_err(|_| BadRequest::Malformed)?;
        let bytes = frame.into_data().unwrap_or_default();
        let length = review.len() + bytes.len();
        if length > longest {
            return Err(BadRequest::TooLarge);
        }
        if length > review.capacity() {
            let capacity = (2 * review.capacity()).clamp(length, longest);
            claim.grow(capacity - review.capacity());
            review.reserve_exact(capacity - review.len());
        }
        review.extend_from_slice(&bytes);
    }
    Ok(review)
}

fn answer<T: kube::Resource + DeserializeOwned>(
    server: &Server,
    review: &[u8],
    decide: Decide<T>,
) -> Result<Answer, BadRequest> {
    let Some(request) = admission::parse(review) else {
        return allow_unparsed(review);
    };
    let decision = decide(server, &request);
    let outcome = match (decision.allowed, &decision.patch) {
        (false, _) => "denied",
        (true, Some(_)) => "patched",
        (true, None) => "unchanged",
    };
    Ok(Answer {
        outcome,
        response: Json(decision.into_review()).into_response(),
    })
}

/// Allows a request whose object we cannot parse, since that is no reason to stand in its way.
fn allow_unparsed(review: &[u8]) -> Result<Answer, BadRequest> {
    let uid = admission::uid(review).ok_or(BadRequest::Malformed)?;
    let allowed = json!({
        "apiVersion": "admission.k8s.io/v1",
        "kind": "AdmissionReview",
        "response": {"uid": uid, "allowed": true},
    });
    Ok(Answer {
        outcome: "malformed",
        response: Json(allowed).into_response(),
    })
}
