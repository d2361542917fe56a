//! The Prometheus metrics. No label takes its value from the cluster, so their number is fixed.

use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::{Metric, Registry};

/// A counter with `N` labels.
type Counters<const N: usize> = Family<[(&'static str, &'static str); N], Counter>;

pub struct Metrics {
    reviews: Counters<2>,
    review_duration: Histogram,
    pub writes: Counters<1>,
    pub annotation_lag: Histogram,
    pub queue_depth: Gauge,
    pub publishing_queue_depth: Gauge,
    pub verdict_queue_depth: Gauge,
    pub verdict_passes: Histogram,
    pub namespaces_without_verdicts: Gauge,
    pub invalid_printers: Gauge,
    pub workloads: Gauge,
    pub workloads_dropped: Counter,
    pub leader: Gauge,
    pub certificate_expiry: Gauge,
    registry: Registry,
}

impl Metrics {
    pub fn new() -> Self {
        let mut registry = Registry::with_prefix("kubectl_precis");
        Self {
            reviews: add(
                &mut registry,
                "reviews",
                "Admission reviews",
                Family::default(),
            ),
            review_duration: add(
                &mut registry,
                "review_duration_seconds",
                "Time to read and answer a review",
                Histogram::new([0.0001, 0.00025, 0.0005, 0.001, 0.005, 0.025, 0.1, 0.5, 2.0]),
            ),
            writes: add(
                &mut registry,
                "writes",
                "Attempts to bring an object into line",
                Family::default(),
            ),
            annotation_lag: add(
                &mut registry,
                "annotation_lag_seconds",
                "Time from seeing a Workload change to having patched its owner",
                Histogram::new([0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0, 60.0]),
            ),
            queue_depth: add(
                &mut registry,
                "queue_depth",
                "Jobs to check",
                Gauge::default(),
            ),
            publishing_queue_depth: add(
                &mut registry,
                "publishing_queue_depth",
                "Objects and CRDs to correct",
                Gauge::default(),
            ),
            verdict_queue_depth: add(
                &mut registry,
                "verdict_queue_depth",
                "Verdicts to write or remove",
                Gauge::default(),
            ),
            verdict_passes: add(
                &mut registry,
                "verdict_pass_seconds",
                "Time to diagnose the queued jobs once",
                Histogram::new([0.01, 0.05, 0.25, 1.0, 2.5, 5.0, 10.0, 30.0]),
            ),
            namespaces_without_verdicts: add(
                &mut registry,
                "namespaces_without_verdicts",
                "Namespaces whose queued jobs do not fit in memory",
                Gauge::default(),
            ),
            invalid_printers: add(
                &mut registry,
                "invalid_printers",
                "Stored Printers that do not compile or may not publish",
                Gauge::default(),
            ),
            workloads: add(
                &mut registry,
                "workloads",
                "Workloads indexed",
                Gauge::default(),
            ),
            workloads_dropped: add(
                &mut registry,
                "workloads_dropped",
                "Workloads dropped from the index for lack of room",
                Counter::default(),
            ),
            leader: add(
                &mut registry,
                "leader",
                "1 on the replica that writes",
                Gauge::default(),
            ),
            certificate_expiry: add(
                &mut registry,
                "certificate_expiry_timestamp_seconds",
                "When the serving certificate expires, or 0 if there is none",
                Gauge::default(),
            ),
            registry,
        }
    }

    /// Counts a review that the webhook named `hook` has answered.
    pub fn record_review(&self, hook: &'static str, outcome: &'static str, took: Duration) {
        let labels = [("hook", hook), ("outcome", outcome)];
        self.reviews.get_or_create(&labels).inc();
        self.review_duration.observe(took.as_secs_f64());
    }

    pub fn encode(&self) -> Result<String, std::fmt::Error> {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry)?;
        Ok(text)
    }
}

fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
    registry.register(name, help, metric.clone());
    metric
}
