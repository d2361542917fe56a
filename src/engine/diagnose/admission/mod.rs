//! Pods that the API server refuses to create.
//!
//! The controller that tried says so in an Event or a condition. Events expire after an hour, and
//! `quota` then works out whether a ResourceQuota would still refuse.

mod quota;

use super::events;
use crate::base::object::{GroupKind, Object};
use crate::base::value::Value;
use crate::engine::model::Finding;
use crate::engine::snapshot::{Query, Reader};

/// The Events of this many makers are read: the job, and a few of its children.
const MOST_MAKERS: usize = 4;

/// Why Pods are not created. `makers` are the objects whose controllers would create them, and
/// `pod_specs` the specs that they would have.
pub fn refused_pods(
    reader: &Reader<'_>,
    namespace: Option<&str>,
    makers: &[Object],
    pod_specs: &[&Value],
) -> Option<Finding> {
    // These are asked for before they are known to be needed, to be read together with the Events.
    let quotas = reader.find(&Query::all(GroupKind::new("", "ResourceQuota")).within(namespace));
    let limit_ranges = reader
        .snapshot
        .find(&Query::all(GroupKind::new("", "LimitRange")).within(namespace));
    for maker in makers.iter().take(MOST_MAKERS) {
        if let Some(refusal) = last_refusal(reader, maker) {
            return Some(explain(&refusal));
        }
    }
    let has_defaults = !limit_ranges.unwrap_or_default().is_empty();
    quota::would_refuse(&quotas.ok()?, pod_specs, has_defaults)
}

/// The API server's answer to a controller's last try to create a Pod, if that was a refusal.
fn last_refusal(reader: &Reader<'_>, maker: &Object) -> Option<String> {
    let events = events::about(reader, maker).unwrap_or_default();
    let last_try = events.into_iter().rfind(|event| {
        event.reason.starts_with("FailedCreate") || event.reason.starts_with("SuccessfulCreate")
    });
    if let Some(event) = last_try
        && event.is_warning
    {
        return Some(event.message);
    }
    Some(maker.true_condition("ReplicaFailure")?["message"].to_string())
}

fn explain(refusal: &str) -> Finding {
    let why = match refusal.split_once("is forbidden: ") {
        Some((_, why)) => why,
        None => refusal,
    };
    if let Some(finding) = quota::explain(why) {
        return finding;
    }
    Finding::blocked("PodsRefused", format!("its Pods cannot be created: {why}"))
        .with_label("Pods refused")
        .advise("Put right what that names, in the job or in the namespace.")
}
