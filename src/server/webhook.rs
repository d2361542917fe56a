//! The webhook's routes. Each reads an AdmissionReview within limits of size and time, passes it to
//! the `admission` module of the folder that it concerns, and sends back that module's decision.

use std::io;
use std::sync::Arc;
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

use super::runtime::admission;
use super::runtime::budget::{Budget, Claim};
use super::runtime::listener::CLIENT_TIMEOUT;
use super::runtime::thread_pool::ThreadPool;
use super::{Server, printers, publishing, workloads};

/// A review holds an object twice, and the API server takes objects of up to 3 MiB.
const LARGEST_REVIEW: usize = 10 << 20;

/// The limit on connections bounds the reviews up to this size, so they never compete with others.
const ORDINARY_REVIEW: usize = 64 << 10;

/// The bytes that all reviews together may hold beyond the ordinary size.
const REVIEW_BYTES: usize = 24 << 20;

/// What the routes share.
struct Webhook {
    server: Arc<Server>,
    review_bytes: Budget,
    /// Running a Printer can take most of a second, so it has threads of its own and holds up no
    /// other review and no probe. Its memory grows with the object, so large ones take turns.
    ordinary_runs: ThreadPool,
    large_runs: ThreadPool,
}

/// How much work it is to decide on a review.
#[derive(Clone, Copy)]
enum Cost {
    Slight,
    RunsPrinters,
}

/// Decides on a review. It is not async, so it works from memory and cannot call the API server.
type Decide<T> = fn(&Server, &AdmissionRequest<T>) -> AdmissionResponse;

pub fn routes(server: Arc<Server>) -> io::Result<Router> {
    let workload = hook("workload", Cost::Slight, workloads::review);
    let stamps = hook("stamps", Cost::RunsPrinters, publishing::review_object);
    let columns = hook("columns", Cost::Slight, publishing::review_crd);
    let printer = hook("printer", Cost::RunsPrinters, printers::review);
    let drain = middleware::map_response_with_state(server.clone(), close_when_draining);
    let webhook = Webhook {
        server,
        review_bytes: Budget::new(REVIEW_BYTES),
        ordinary_runs: ThreadPool::new(2)?,
        large_runs: ThreadPool::new(1)?,
    };
    Ok(Router::new()
        .route("/mutate/workload", workload)
        .route("/mutate/stamps", stamps)
        .route("/mutate/columns", columns)
        .route("/validate/printer", printer)
        .layer(drain)
        .with_state(Arc::new(webhook)))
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
fn hook<T>(name: &'static str, cost: Cost, decide: Decide<T>) -> MethodRouter<Arc<Webhook>>
where
    T: kube::Resource + DeserializeOwned + 'static,
{
    post(
        move |State(webhook): State<Arc<Webhook>>, body: Body| async move {
            let start = Instant::now();
            let answer = handle(&webhook, body, cost, decide).await;
            let answer = answer.unwrap_or_else(Answer::from);
            webhook
                .server
                .metrics
                .record_review(name, answer.outcome, start.elapsed());
            answer.response
        },
    )
}

async fn handle<T: kube::Resource + DeserializeOwned + 'static>(
    webhook: &Webhook,
    body: Body,
    cost: Cost,
    decide: Decide<T>,
) -> Result<Answer, BadRequest> {
    let claim = webhook.review_bytes.claim();
    let preparation = async {
        let review = read(body, &claim).await?;
        let thread = match cost {
            Cost::Slight => None,
            Cost::RunsPrinters if review.len() <= ORDINARY_REVIEW => {
                Some(webhook.ordinary_runs.reserve().await)
            }
            Cost::RunsPrinters => Some(webhook.large_runs.reserve().await),
        };
        Ok::<_, BadRequest>((review, thread))
    };
    // A decision that has begun cannot be stopped, so only what comes before it is given up.
    let (review, thread) = tokio::select! {
        biased;
        () = claim.revoked() => return Err(BadRequest::Displaced),
        prepared = preparation => prepared?,
        () = tokio::time::sleep(CLIENT_TIMEOUT) => return Err(BadRequest::TooSlow),
    };
    let Some(thread) = thread else {
        return answer(&webhook.server, &review, decide);
    };
    let server = webhook.server.clone();
    let answer = thread.run(move || answer(&server, &review, decide)).await;
    answer.unwrap_or(Err(BadRequest::Malformed))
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
