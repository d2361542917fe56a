//! The admin port's routes: the kubelet's probes, and the metrics.

use std::sync::Arc;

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

/// Answers `ok`, or a line for each reason why this replica should get no reviews.
async fn ready(State(server): State<Arc<Server>>) -> (StatusCode, String) {
    let mut reasons = String::new();
    if server.is_draining() {
        reasons.push_str("shutting down\n");
    }
    if !server.cluster.is_signed_in() {
        reasons.push_str("not signed in to the API server\n");
    }
    let now = Timestamp::now().as_second();
    if server.certificate.expiry().is_none_or(|end| end <= now) {
        reasons.push_str("no valid certificate\n");
    }
    if !server.workloads.are_listed() {
        reasons.push_str("Workloads are not listed yet\n");
    }
    if server.printers.compiled().is_none() {
        reasons.push_str("Printers are not compiled yet\n");
    }
    if reasons.is_empty() {
        (StatusCode::OK, "ok\n".to_owned())
    } else {
        (StatusCode::SERVICE_UNAVAILABLE, reasons)
    }
}

async fn metrics(State(server): State<Arc<Server>>) -> impl IntoResponse {
    set_gauges(&server);
    let text = server
        .metrics
        .encode()
        .map_err(|_| StatusCode::INTERNAL_SERVER_ERROR);
    ([(header::CONTENT_TYPE, OPEN_METRICS)], text)
}

/// The gauges are set at each scrape, so that no other code has to keep them up to date.
fn set_gauges(server: &Server) {
    let metrics = &server.metrics;
    metrics.leader.set(server.election.is_leading().into());
    let expiry = server.certificate.expiry().unwrap_or(0);
    metrics.certificate_expiry.set(expiry);
    for (gauge, count) in [
        (&metrics.workloads, server.workloads.count()),
        (&metrics.queue_depth, server.workloads.queue.len()),
        (
            &metrics.publishing_queue_depth,
            server.publishing.queue.len(),
        ),
        (&metrics.verdict_queue_depth, server.verdicts.queue.len()),
        (
            &metrics.namespaces_without_verdicts,
            server.verdicts.count_left_out(),
        ),
        (&metrics.invalid_printers, server.printers.count_invalid()),
    ] {
        gauge.set(i64::try_from(count).unwrap_or(i64::MAX));
    }
}
