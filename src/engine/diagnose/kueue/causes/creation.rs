//! Pods that the API server refuses to create.

use super::Finding;
use crate::base::object::{GroupKind, Object};
use crate::base::resources::{Amounts, exceeds};
use crate::base::text::quantity;
use crate::base::value::Value;
use crate::engine::diagnose::events;
use crate::engine::diagnose::kueue::family::Family;
use crate::engine::snapshot::Query;

/// From an Event or a condition or, once the Events have expired, from the ResourceQuotas.
pub fn refused(family: &Family<'_>, templates: &[&Value]) -> Option<Finding> {
    let all =
        |kind: &str| Query::all(GroupKind::new("", kind)).within(family.named.namespace.as_deref());
    let (quotas, ranges) = (
        family.reader.find(&all("ResourceQuota")),
        family.reader.snapshot.find(&all("LimitRange")),
    );
    if let Some(said) = said(family) {
        let why = said
            .split_once("is forbidden: ")
            .map_or(said.as_str(), |(_, why)| why);
        return Some(
            match why
                .split_once(" quota: ")
                .and_then(|(_, rest)| rest.split([',', ':']).next())
            {
                Some(name) => by_quota(name, why),
                None => {
                    Finding::blocked("Pods refused", format!("its Pods cannot be created: {why}"))
                        .then("Put right what that names, in the job or in the namespace.")
                }
            },
        );
    }
    // A quota with scopes may not apply to these Pods, and a LimitRange may fill in what they leave out.
    let is_for_all = |quota: &Object| {
        quota["spec"]["scopes"].is_empty() && quota["spec"]["scopeSelector"].is_empty()
    };
    let has_defaults = ranges.is_ok_and(|ranges| !ranges.is_empty());
    quotas
        .ok()?
        .into_iter()
        .filter(is_for_all)
        .find_map(|quota| {
            let objection = |pod: &&Value| {
                excess(&quota, pod).or_else(|| unstated(&quota, pod).filter(|_| !has_defaults))
            };
            Some(by_quota(quota.name(), &templates.iter().find_map(objection)?).inferred())
        })
}

fn said(family: &Family<'_>) -> Option<String> {
    let mut makers = family
        .job()
        .cloned()
        .into_iter()
        .chain(family.children().into_iter().take(3));
    makers.find_map(|maker| {
        let mut events = events::about(family.reader, &maker)
            .unwrap_or_default()
            .into_iter();
        let last = events.rfind(|event| {
            event.reason.starts_with("FailedCreate") || event.reason.starts_with("SuccessfulCreate")
        });
        let condition = maker.true_condition("ReplicaFailure");
        last.filter(|event| event.is_warning)
            .map(|event| event.message)
            .or(condition.map(|condition| condition["message"].to_string()))
    })
}

fn by_quota(name: &str, why: &str) -> Finding {
    let finding = Finding::blocked(
        format!("refused by ResourceQuota {name}"),
        format!("ResourceQuota {name} refuses its Pods ({why})"),
    );
    finding.then(match why.contains("must specify") {
        true => "Submit it again with that set on every container.",
        false => {
            "An admin must raise the ResourceQuota, which is separate from Kueue's quota, unless enough of it is freed."
        }
    })
}

fn limits(quota: &Object) -> impl Iterator<Item = (&str, &Value)> {
    quota["status"]["hard"]
        .or(&quota["spec"]["hard"])
        .entries()
        .iter()
        .map(|(key, hard)| (key.as_str(), hard))
}

/// What one more Pod would exceed.
fn excess(quota: &Object, pod: &Value) -> Option<String> {
    let requests = Amounts::of_pod(pod);
    limits(quota).find_map(|(key, hard)| {
        let resource = key.trim_start_matches("requests.").trim_start_matches("limits.");
        let asked = if matches!(key, "pods" | "count/pods") { 1.0 } else { requests.get(resource) };
        let (hard, used) = (quantity::of(hard)?, quantity::of(&quota["status"]["used"][key]).unwrap_or_default());
        let [asked_text, used_text, hard_text] = [asked, used, hard].map(quantity::format);
        (asked > 0.0 && exceeds(used + asked, hard)).then(|| {
            format!("exceeded quota for {key}: a Pod asks for {asked_text}, with {used_text} of {hard_text} used")
        })
    })
}

/// A quota on cpu or memory refuses containers that do not say how much they take.
fn unstated(quota: &Object, pod: &Value) -> Option<String> {
    let is_lacking = |key: &&str| {
        let (side, resource) = key.split_once('.').unwrap_or(("requests", key));
        let lacks = |container: &Value| {
            container["resources"][side][resource]
                .or(&container["resources"]["limits"][resource])
                .is_null()
        };
        matches!(resource, "cpu" | "memory") && pod["containers"].list().iter().any(lacks)
    };
    limits(quota)
        .map(|(key, _)| key)
        .find(is_lacking)
        .map(|key| format!("they must specify {key}"))
}
