//! Probes and metrics.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use axum::Router;
use axum::extract::State;
use axum::response::IntoResponse;
use axum::routing::get;
use http::{StatusCode, header};
use jiff::Timestamp;

use super::Server;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub fn routes(server: Arc<Server>) -> Router {
    Router::new()
        .route("/healthz", get("ok\n"))
        .route("/readyz", get(ready))
        .route("/metrics", get(metrics))
        .with_state(server)
}

async fn ready(State(server): State<Arc<Server>>) -> (StatusCode, String) {
    let now = Timestamp::now().as_second();
    let checks = [
        (!server.draining.load(Ordering::Relaxed), "shutting down\n"),
        (
            server.username.get().is_some(),
            "not signed in to the API server\n",
        ),
        (
            server.certificate.expiry().is_some_and(|end| now < end),
            "no valid certificate\n",
        ),
        (
            server.workloads.are_listed(),
            "Workloads are not listed yet\n",
        ),
        (
            server.printers.compiled().is_some(),
            "Printers are not compiled yet\n",
        ),
    ];
    let faults: String = checks
        .iter()
        .filter(|(holds, _)| !holds)
        .map(|check| check.1)
        .collect();
    if faults.is_empty() {
        (StatusCode::OK, "ok\n".to_owned())
    } else {
        (StatusCode::SERVICE_UNAVAILABLE, faults)
    }
}

async fn metrics(State(server): State<Arc<Server>>) -> impl IntoResponse {
    let metrics = &server.metrics;
    let gauge = |count: usize| i64::try_from(count).unwrap_or(i64::MAX);
    metrics
        .leader
        .set(server.leading.load(Ordering::Relaxed).into());
    metrics
        .workloads
        .set(gauge(server.workloads.index.read().len()));
    metrics.queue_depth.set(gauge(server.workloads.queue.len()));
    metrics
        .publishing_queue_depth
        .set(gauge(server.publishing.queue.len()));
    let printers = server.printers.compiled();
    let invalid = printers
        .iter()
        .flat_map(|set| &set.entries)
        .filter(|entry| entry.outcome.is_err());
    metrics.invalid_printers.set(gauge(invalid.count()));
    metrics
        .certificate_expiry
        .set(server.certificate.expiry().unwrap_or(0));
    let text = metrics
        .encode()
        .map_err(|_| StatusCode::INTERNAL_SERVER_ERROR);
    ([(header::CONTENT_TYPE, OPEN_METRICS)], text)
}
