//! The webhook's routes: bounded reading of reviews, and answers. The decisions are elsewhere.

use std::sync::Arc;
use std::sync::atomic::Ordering;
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

use super::listener::PATIENCE;
use super::{Server, printers, publishing, workloads};

/// A review holds an object twice, and the API server takes objects of up to 3 MiB.
const LARGEST_REVIEW: usize = 10 << 20;

/// Reviews above this size take turns. That bounds memory, and ordinary ones never wait.
const ORDINARY_REVIEW: u64 = 128 << 10;
static LARGE_REVIEWS: Semaphore = Semaphore::const_new(4);

/// A Printer can take most of a second. Those reviews take turns on threads of their own, so that they hold up no job
/// and no probe.
static PRINTER_RUNS: Semaphore = Semaphore::const_new(4);

#[derive(Clone, Copy)]
enum Cost {
    Slight,
    RunsPrinters,
}

/// Decides on a review from memory: it is not async, so it can call no API.
type Decide<T> = fn(&Server, &AdmissionRequest<T>) -> AdmissionResponse;

pub fn routes(server: Arc<Server>) -> Router {
    Router::new()
        .route(
            "/mutate/workload",
            hook("workload", Cost::Slight, workloads::review),
        )
        .route(
            "/mutate/stamps",
            hook("stamps", Cost::RunsPrinters, publishing::review_object),
        )
        .route(
            "/mutate/columns",
            hook("columns", Cost::Slight, publishing::review_crd),
        )
        .route(
            "/validate/printer",
            hook("printer", Cost::RunsPrinters, printers::review),
        )
        .layer(middleware::map_response_with_state(
            server.clone(),
            close_when_draining,
        ))
        .with_state(server)
}

/// The API server keeps using an open connection to a Pod that has left the Service.
async fn close_when_draining(State(server): State<Arc<Server>>, mut answer: Response) -> Response {
    if server.draining.load(Ordering::Relaxed) {
        answer
            .headers_mut()
            .insert(header::CONNECTION, HeaderValue::from_static("close"));
    }
    answer
}

fn hook<T>(name: &'static str, cost: Cost, decide: Decide<T>) -> MethodRouter<Arc<Server>>
where
    T: kube::Resource + DeserializeOwned + 'static,
{
    post(
        move |State(server): State<Arc<Server>>, body: Body| async move {
            let start = Instant::now();
            let read_and_answer = async {
                let (review, _turn) = read(body).await?;
                let answer = || answer(&review, |request| decide(&server, request));
                Ok(match cost {
                    Cost::Slight => answer(),
                    Cost::RunsPrinters => {
                        let _turn = PRINTER_RUNS.acquire().await;
                        tokio::task::block_in_place(answer)
                    }
                })
            };
            let answered = tokio::time::timeout(PATIENCE, read_and_answer)
                .await
                .unwrap_or(Err(Refusal::TooSlow));
            let (outcome, response) = answered.unwrap_or_else(Answer::from);
            server
                .metrics
                .reviews
                .get_or_create(&[("hook", name), ("outcome", outcome)])
                .inc();
            server
                .metrics
                .review_duration
                .observe(start.elapsed().as_secs_f64());
            response
        },
    )
}

enum Refusal {
    Malformed,
    TooLarge,
    TooSlow,
}

/// An outcome for the metrics, and the response.
type Answer = (&'static str, Response);

impl From<Refusal> for Answer {
    fn from(refusal: Refusal) -> Self {
        let (outcome, status) = match refusal {
            Refusal::Malformed => ("malformed", StatusCode::BAD_REQUEST),
            Refusal::TooLarge => ("too_large", StatusCode::PAYLOAD_TOO_LARGE),
            Refusal::TooSlow => ("too_slow", StatusCode::REQUEST_TIMEOUT),
        };
        (outcome, (status, status.to_string()).into_response())
    }
}

async fn read(body: Body) -> Result<(Bytes, Option<SemaphorePermit<'static>>), Refusal> {
    let turn = match body.size_hint().exact() {
        Some(..=ORDINARY_REVIEW) => None,
        Some(size) if size > LARGEST_REVIEW as u64 => return Err(Refusal::TooLarge),
        _ => LARGE_REVIEWS.acquire().await.ok(),
    };
    match Limited::new(body, LARGEST_REVIEW).collect().await {
        Ok(review) => Ok((review.to_bytes(), turn)),
        Err(error) if error.is::<LengthLimitError>() => Err(Refusal::TooLarge),
        Err(_) => Err(Refusal::Malformed),
    }
}

fn answer<T: kube::Resource + DeserializeOwned>(
    review: &[u8],
    decide: impl FnOnce(&AdmissionRequest<T>) -> AdmissionResponse,
) -> Answer {
    let request = match serde_json::from_slice::<AdmissionReview<T>>(review) {
        Ok(review) => review.try_into(),
        Err(error) => {
            debug!(%error, "malformed review");
            return allow_unread(review);
        }
    };
    let Ok(request) = request else {
        return Refusal::Malformed.into();
    };
    let response = decide(&request);
    let outcome = match (response.allowed, &response.patch) {
        (false, _) => "denied",
        (true, Some(_)) => "patched",
        (true, None) => "unchanged",
    };
    (outcome, Json(response.into_review()).into_response())
}

/// Allows a request, with these operations of a JSON patch.
pub fn allow<T: kube::Resource>(
    request: &AdmissionRequest<T>,
    operations: Vec<serde_json::Value>,
) -> AdmissionResponse {
    let unchanged = || AdmissionResponse::from(request);
    let patch = Some(operations)
        .filter(|all| !all.is_empty())
        .and_then(|all| serde_json::from_value(all.into()).ok());
    patch
        .and_then(|patch| unchanged().with_patch(patch).ok())
        .unwrap_or_else(unchanged)
}

/// That we cannot read an object is no reason to stand in its way.
fn allow_unread(review: &[u8]) -> Answer {
    #[derive(serde::Deserialize)]
    struct Review {
        request: Request,
    }
    #[derive(serde::Deserialize)]
    struct Request {
        uid: String,
    }

    let Ok(Review { request }) = serde_json::from_slice(review) else {
        return Refusal::Malformed.into();
    };
    let allowed = json!({
        "apiVersion": "admission.k8s.io/v1",
        "kind": "AdmissionReview",
        "response": {"uid": request.uid, "allowed": true},
    });
    ("malformed", Json(allowed).into_response())
}
