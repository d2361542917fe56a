//! The webhook's routes. Each reads an AdmissionReview within limits of size and time, passes it to
//! the `admission` module of the folder that it concerns, and sends back that module's decision.

use std::sync::Arc;
use std::time::Instant;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::State;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, post};
use axum::{Json, Router, middleware};
use http::{HeaderValue, StatusCode, header};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use kube::core::admission::{AdmissionRequest, AdmissionResponse, AdmissionReview};
use serde::de::DeserializeOwned;
use serde_json::json;
use tokio::sync::{Semaphore, SemaphorePermit};
use tracing::debug;

use super::runtime::listener::CLIENT_TIMEOUT;
use super::{Server, printers, publishing, workloads};

/// A review holds an object twice, and the API server takes objects of up to 3 MiB.
const LARGEST_REVIEW: usize = 10 << 20;

/// Only a few reviews above this size are held at once. That bounds memory, and reviews of an
/// ordinary size never wait.
const ORDINARY_REVIEW: u64 = 128 << 10;
static LARGE_REVIEWS: Semaphore = Semaphore::const_new(4);

/// Running a Printer can take most of a second. A few such reviews run at once, each on a thread
/// of its own, so that they hold up no other review and no probe.
static PRINTER_RUNS: Semaphore = Semaphore::const_new(4);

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
                Ok(answer) => answer,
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
) -> Answer {
    let review = match read(body).await {
        Ok(review) => review,
        Err(bad) => return bad.into(),
    };
    match cost {
        Cost::Slight => answer(server, &review.bytes, decide),
        Cost::RunsPrinters => {
            let _permit = PRINTER_RUNS.acquire().await;
            tokio::task::block_in_place(|| answer(server, &review.bytes, decide))
        }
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
}

impl From<BadRequest> for Answer {
    fn from(bad: BadRequest) -> Self {
        let (outcome, status) = match bad {
            BadRequest::Malformed => ("malformed", StatusCode::BAD_REQUEST),
            BadRequest::TooLarge => ("too_large", StatusCode::PAYLOAD_TOO_LARGE),
            BadRequest::TooSlow => ("too_slow", StatusCode::REQUEST_TIMEOUT),
        };
        Self {
            outcome,
            response: (status, status.to_string()).into_response(),
        }
    }
}

/// A request's body. A large one holds a permit of [`LARGE_REVIEWS`] until it is dropped.
struct ReviewBody {
    bytes: Bytes,
    _permit: Option<SemaphorePermit<'static>>,
}

async fn read(body: Body) -> Result<ReviewBody, BadRequest> {
    let permit = match body.size_hint().exact() {
        Some(..=ORDINARY_REVIEW) => None,
        Some(size) if size > LARGEST_REVIEW as u64 => return Err(BadRequest::TooLarge),
        _ => LARGE_REVIEWS.acquire().await.ok(),
    };
    match Limited::new(body, LARGEST_REVIEW).collect().await {
        Ok(collected) => Ok(ReviewBody {
            bytes: collected.to_bytes(),
            _permit: permit,
        }),
        Err(error) if error.is::<LengthLimitError>() => Err(BadRequest::TooLarge),
        Err(_) => Err(BadRequest::Malformed),
    }
}

fn answer<T: kube::Resource + DeserializeOwned>(
    server: &Server,
    review: &[u8],
    decide: Decide<T>,
) -> Answer {
    let request = match serde_json::from_slice::<AdmissionReview<T>>(review) {
        Ok(review) => review.try_into(),
        Err(error) => {
            debug!(%error, "malformed review");
            return allow_unparsed(review);
        }
    };
    let Ok(request) = request else {
        return BadRequest::Malformed.into();
    };
    let decision = decide(server, &request);
    let outcome = match (decision.allowed, &decision.patch) {
        (false, _) => "denied",
        (true, Some(_)) => "patched",
        (true, None) => "unchanged",
    };
    Answer {
        outcome,
        response: Json(decision.into_review()).into_response(),
    }
}

/// Allows a request whose object we cannot parse, since that is no reason to stand in its way.
fn allow_unparsed(review: &[u8]) -> Answer {
    #[derive(serde::Deserialize)]
    struct Review {
        request: Request,
    }
    #[derive(serde::Deserialize)]
    struct Request {
        uid: String,
    }

    let Ok(Review { request }) = serde_json::from_slice(review) else {
        return BadRequest::Malformed.into();
    };
    let allowed = json!({
        "apiVersion": "admission.k8s.io/v1",
        "kind": "AdmissionReview",
        "response": {"uid": request.uid, "allowed": true},
    });
    Answer {
        outcome: "malformed",
        response: Json(allowed).into_response(),
    }
}
