//! Pods that the API server refuses to create.
//!
//! The controller that tried says so in an Event or a condition. Events expire after an hour, and
//! `quota` then works out whether a ResourceQuota would still refuse.

mod quota;

use super::events;
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::value::Value;
use crate::engine::model::{Finding, Link, Subject};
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
            return Some(explain(namespace, &refusal, "Pods"));
        }
    }
    let has_defaults = !limit_ranges.unwrap_or_default().is_empty();
    quota::would_refuse(&quotas.ok()?, pod_specs, has_defaults)
}

/// The API server's answer to a controller's last try to create a Pod or a Job, if that was a refusal.
pub fn last_refusal(reader: &Reader<'_>, maker: &Object) -> Option<String> {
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

/// Whether a controller's message quotes the API server as refusing to create a Pod.
pub fn refuses_pod(message: &str) -> bool {
    message.contains("pods \"")
        && message.contains("\" is forbidden: ")
        && !message.contains(" cannot get resource ")
}

/// The finding for the API server's refusal to create `what`, such as "Pods".
pub fn explain(namespace: Option<&str>, refusal: &str, what: &str) -> Finding {
    let mut why = refusal.trim_start_matches("(combined from similar events): ");
    for lead in ["is forbidden: ", "Error creating: ", "Error creating job: "] {
        if let Some((_, rest)) = why.split_once(lead) {
            why = rest;
        }
    }
    if let Some(finding) = quota::explain(namespace, why, what) {
        return finding;
    }
    // `error looking up service account shop/robot: serviceaccount "robot" not found`
    if let Some((_, rest)) = why.split_once("serviceaccount \"")
        && let Some(name) = rest.strip_suffix("\" not found")
    {
        let account = Reference::new(GroupKind::new("", "ServiceAccount"), namespace, name);
        return Finding::not_found(Subject::named(&account, "v1"))
            .advise("Create it, or correct serviceAccountName in the Pod's spec.")
            .introduced_by(format!("its {what} cannot be created"), Link::Because);
    }
    Finding::blocked(
        "CreationRefused",
        format!("its {what} cannot be created: {why}"),
    )
    .with_label(format!("{what} refused"))
    .advise("Put right what that names, in the spec or in the namespace.")
}
