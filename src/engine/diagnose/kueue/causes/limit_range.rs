//! Requests that a LimitRange of the namespace forbids, or adds.

use super::Case;
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::resources::{exceeds, spell};
use crate::base::text::quantity;
use crate::base::value::Value;
use crate::engine::diagnose::kueue::workload::Workload;
use crate::engine::model::Finding;
use crate::engine::snapshot::Query;

const RESUBMIT: &str = "Change the request and submit the job again";

/// Kueue does not name the range. It may not even mention one: a range's maximum is also its default
/// limit, so Kueue may say only that a request exceeds its limit.
pub fn violated(case: &Case<'_>) -> Option<Finding> {
    let is_range_blamed = case.refusal_mentions("LimitRange");
    if !is_range_blamed && !case.refusal_mentions("resources validation failed") {
        return None;
    }
    let containers = containers(case.workload);
    for range in case.reader().find(&ranges(case)).unwrap_or_default() {
        for container in &containers {
            if let Some(message) = violation(&range, container) {
                let finding = Finding::blocked("OutsideLimitRange", message)
                    .with_label(format!("outside LimitRange {}", range.name()))
                    .advise(format!("{RESUBMIT}, or an admin can change the range:"))
                    .run(Reference::of(&range).command("edit", ""));
                return Some(finding.about(&range));
            }
        }
    }

    let mut words = case.refusal_message()?;
    if let Some((_, rest)) = words.split_once("Invalid value: ") {
        words = rest;
    }
    let words = words.replace(['"', '[', ']'], "");
    let finding = if is_range_blamed {
        let message = format!("its request breaks a LimitRange of the namespace ({words})");
        Finding::blocked("OutsideLimitRange", message).with_label("outside a LimitRange")
    } else if case.refusal_mentions("must not exceed its limits")
        && !containers.into_iter().any(exceeds_own_limit)
    {
        let message = format!(
            "it asks for more than the default limit that a LimitRange of the namespace gives it \
             ({words})"
        );
        Finding::blocked("OutsideLimitRange", message)
            .with_label("outside a LimitRange")
            .inferred()
    } else {
        let message = format!("its resources are not valid ({words})");
        Finding::blocked("InvalidResources", message).with_label("invalid resources")
    };
    Some(finding.advise(format!("{RESUBMIT}.")))
}

/// The LimitRange that gives containers a request for this resource, if one can be found.
pub fn defaulting(case: &Case<'_>, resource: &str) -> Option<Object> {
    let found = case
        .reader()
        .select(&ranges(case), |range| has_default(range, resource));
    found.ok()?.pop()
}

fn has_default(range: &Object, resource: &str) -> bool {
    range["spec"]["limits"].list().iter().any(|rule| {
        !rule["defaultRequest"][resource].is_null() || !rule["default"][resource].is_null()
    })
}

fn ranges(case: &Case<'_>) -> Query {
    Query::all(GroupKind::new("", "LimitRange")).within(case.workload.namespace())
}

fn containers(workload: &Workload) -> Vec<&Value> {
    let mut containers = Vec::new();
    for pod in workload.pod_specs() {
        containers.extend(pod["containers"].list());
        containers.extend(pod["initContainers"].list());
    }
    containers
}

fn exceeds_own_limit(container: &Value) -> bool {
    let resources = &container["resources"];
    for (resource, request) in resources["requests"].entries() {
        if let Some(request) = quantity::of(request)
            && let Some(limit) = quantity::of(&resources["limits"][resource])
            && exceeds(request, limit)
        {
            return true;
        }
    }
    false
}

/// Says which bound of a range a container breaks first, if any.
fn violation(range: &Object, container: &Value) -> Option<String> {
    for rule in range["spec"]["limits"].list() {
        if rule["type"].str() != "Container" {
            continue;
        }
        for field in ["max", "min", "default"] {
            for (resource, bound) in rule[field].entries() {
                if let Some(message) = broken_bound(range, container, field, resource, bound) {
                    return Some(message);
                }
            }
        }
    }
    None
}

/// Checks one bound, which is the value of `resource` in the `field` of one of the range's rules.
fn broken_bound(
    range: &Object,
    container: &Value,
    field: &str,
    resource: &str,
    bound: &Value,
) -> Option<String> {
    let limit = &container["resources"]["limits"][resource];
    let asked = quantity::of(container["resources"]["requests"][resource].or(limit))?;
    let bound = quantity::of(bound)?;
    let demand = match field {
        "max" if exceeds(asked, bound) => "allows at most",
        "min" if exceeds(bound, asked) => "demands at least",
        "default" if limit.is_null() && exceeds(asked, bound) => "gives it a default limit of",
        _ => return None,
    };
    Some(format!(
        "container {} asks for {}, and LimitRange {} {demand} {}",
        container["name"],
        spell(asked, resource),
        range.name(),
        quantity::format(bound)
    ))
}
