//! Objects that the API server refuses to create, and the policy or limit that is the cause.
//!
//! The controller that tried says so in an Event or a condition. Events expire after an hour, and
//! `quota` then works out whether a ResourceQuota would still refuse. Each other module reads the
//! words of one source of objections, with the help of `request`.

mod gatekeeper;
mod kyverno;
mod limit_range;
mod native;
mod pod_security;
mod quota;
mod request;
mod webhook;

pub use self::quota::{QUOTA_EXCEEDED, too_many};
pub use self::request::Request;
use self::request::between;
pub use self::webhook::with_outage;
use super::events;
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::text::{and_list, first_few, squash};
use crate::base::value::Value;
use crate::engine::model::{Finding, Link, Step, Subject};
use crate::engine::snapshot::{Query, Reader};

/// The reason of a refusal whose words are not known, and are only quoted.
pub const REFUSED: &str = "CreationRefused";

/// Kubernetes' controllers double the wait after each refusal, up to 1,000 seconds.
pub const RETRY_ADVICE: &str = "Its controller tries again by itself, at gaps of up to 17 minutes.";

const POLICY_VIOLATED: &str = "PolicyViolated";
/// The policy could not be evaluated, so a change to the object may not help.
const POLICY_ERROR: &str = "PolicyError";

/// The Events of this many makers are read: the job, and a few of its children.
const MOST_MAKERS: usize = 4;
const MOST_NAMED: usize = 4;

/// Finds the objections in an answer of the API server, if it is one of its own.
type Read = fn(&Request<'_>, &str) -> Vec<Finding>;

/// Those that quote a policy's own words come first, since those may look like any of the rest.
const REFUSALS: &[Read] = &[
    webhook::denied,
    native::objections,
    webhook::down,
    pod_security::objections,
    quota::objections,
    limit_range::objections,
    missing_account,
];

const WARNINGS: &[Read] = &[
    kyverno::warnings,
    gatekeeper::warnings,
    native::objections,
    pod_security::objections,
];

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
            // A StatefulSet makes a Pod's claims first.
            let is_claim = refusal.contains("persistentvolumeclaims \"");
            let parts = if is_claim { "claims" } else { "Pods" };
            let finding = explain(reader, namespace, &refusal, parts);
            let quotas = quotas.as_deref().unwrap_or_default();
            return Some(quota::freed(&finding, &refusal, quotas).unwrap_or(finding));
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
        return Some(event.with_line_breaks().to_owned());
    }
    Some(maker.true_condition("ReplicaFailure")?["message"].to_string())
}

/// The kind that a controller's message says the API server refused to create, in the plural.
pub fn refused_kind(message: &str) -> Option<&'static str> {
    let is_forbidden = message.contains("\" is forbidden: ");
    if is_forbidden && message.contains("pods \"") && !message.contains(" cannot get resource ") {
        return Some("Pods");
    }
    let is_by_policy = [
        "\" denied the request",
        "' denied request: ",
        "failed calling webhook \"",
    ];
    is_by_policy
        .iter()
        .any(|words| message.contains(words))
        .then_some("parts")
}

/// The finding for the API server's refusal to create an object's `parts`, such as "Pods".
pub fn explain(
    reader: &Reader<'_>,
    namespace: Option<&str>,
    refusal: &str,
    parts: &str,
) -> Finding {
    let request = Request {
        reader,
        namespace,
        parts: Some(parts),
        is_warning: false,
    };
    let mut findings = objections(&request, refusal).into_iter();
    let mut first = findings.next().unwrap_or_default();
    let mut others = Vec::new();
    for other in findings {
        if let Some(subject) = &other.subject {
            others.push(if other.subject == first.subject {
                "another of its rules".to_owned()
            } else {
                format!("{} {}", subject.kind, subject.name)
            });
        }
    }
    others.dedup();
    if !others.is_empty() {
        let others = and_list(&first_few(others, MOST_NAMED));
        first.steps.insert(
            0,
            Step::Advice(format!("They are also refused by {others}.")),
        );
    }
    first
}

/// A finding for each objection in a refusal or a warning. A refusal gives at least one.
pub fn objections(request: &Request<'_>, answer: &str) -> Vec<Finding> {
    let readers = if request.is_warning {
        WARNINGS
    } else {
        REFUSALS
    };
    for read in readers {
        let findings = read(request, answer);
        if !findings.is_empty() {
            return findings;
        }
    }
    if request.is_warning {
        return Vec::new();
    }
    let reason = squash(reason_in(answer));
    let message = match request.parts {
        Some(parts) => format!("its {parts} cannot be created: {reason}"),
        None => format!("it is refused: {reason}"),
    };
    let finding = Finding::blocked(REFUSED, message)
        .with_label(format!("{} refused", request.parts.unwrap_or("it is")))
        .advise("Correct the spec, or create what it needs.");
    vec![finding]
}

/// Whether a finding is about an object that objects to a request, and not about that one's health.
pub fn is_objection(finding: &Finding) -> bool {
    let reasons = [
        POLICY_VIOLATED,
        POLICY_ERROR,
        QUOTA_EXCEEDED,
        quota::NOT_SPECIFIED,
        limit_range::REASON,
        pod_security::REASON,
        webhook::DENIED,
        webhook::DOWN,
    ];
    finding.is_predicate && reasons.contains(&finding.reason.as_str())
}

/// An answer without the words that only lead up to the reason.
fn reason_in(answer: &str) -> &str {
    let mut reason = answer.trim_start_matches("(combined from similar events): ");
    for lead in [
        "is forbidden: ",
        "\" is invalid: ",
        "Error creating: ",
        "Error creating job: ",
    ] {
        if let Some((_, rest)) = reason.split_once(lead) {
            reason = rest;
        }
    }
    reason
}

/// `error looking up service account shop/robot: serviceaccount "robot" not found`
fn missing_account(request: &Request<'_>, answer: &str) -> Vec<Finding> {
    let Some((name, _)) = between(answer, "serviceaccount \"", "\" not found") else {
        return Vec::new();
    };
    let account = Reference::new(
        GroupKind::new("", "ServiceAccount"),
        request.namespace,
        name,
    );
    let finding = Finding::not_found(Subject::named(&account, "v1"))
        .advise("Create it, or correct serviceAccountName in the Pod's spec.")
        .introduced_by(
            format!("{} cannot be created", request.what()),
            Link::Because,
        );
    vec![finding]
}
