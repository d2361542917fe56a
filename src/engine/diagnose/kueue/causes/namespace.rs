//! What a Workload's namespace does not allow.

use super::{Case, Finding};
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::resources::{exceeds, spell};
use crate::base::selector::Selector;
use crate::base::text::{quantity, shell_word};
use crate::base::value::Value;
use crate::engine::snapshot::Query;

pub fn not_selected(case: &Case<'_>) -> Option<Finding> {
    if case.says("doesn't match ClusterQueue selector") {
        return excluded(case);
    }
    let route = case.workload.refusal().is_none().then(|| case.route())?;
    let selector = Selector::from_value(&route.cluster()?["spec"]["namespaceSelector"])
        .ok()
        .filter(|all| !all.is_empty())?;
    let namespace = case
        .reader
        .get(
            GroupKind::new("", "Namespace"),
            None,
            case.workload.namespace()?,
        )
        .ok()??;
    (!selector.matches_labels(&namespace["metadata"]["labels"]))
        .then(|| excluded(case))?
        .map(Finding::inferred)
}

fn excluded(case: &Case<'_>) -> Option<Finding> {
    let (route, name) = (case.route(), case.workload.namespace().unwrap_or_default());
    let head = format!(
        "namespace {name} does not match the namespace selector of {}",
        route.cluster_title()
    );
    let blocked = |message: String| {
        Finding::blocked("NamespaceNotSelected", message).with_label("namespace not selected")
    };
    let other_queue = "Use a queue that is meant for this namespace, or ask an admin to";
    let Some(queue) = route.cluster() else {
        return Some(blocked(head).advise(format!("{other_queue} let it in.")));
    };
    let selector = Selector::from_value(&queue["spec"]["namespaceSelector"]).unwrap_or_default();
    if selector.is_empty() {
        let finding = blocked(format!("{head}: it has none, which selects no namespace"));
        return Some(
            finding
                .advise("An admin can open it to all namespaces:")
                .run(
                    Reference::of(queue)
                        .without_group()
                        .patch("namespaceSelector", "{}"),
                ),
        );
    }
    let namespace = case
        .reader
        .get(GroupKind::new("", "Namespace"), None, name)
        .ok()
        .flatten();
    let has = |(key, _): (&str, &str)| Some(format!("{key}={}", namespace.as_ref()?.label(key)?));
    let has: Vec<String> = selector.equalities().filter_map(has).collect();
    let has = if has.is_empty() {
        String::new()
    } else {
        format!(", and {name} has {}", has.join(","))
    };
    let finding = blocked(format!("{head}: it wants {selector}{has}"));
    let labels: Vec<String> = selector
        .equalities()
        .map(|(key, value)| format!("{key}={value}"))
        .collect();
    // The name label cannot be set, and other requirements cannot be met by adding a label.
    if labels.join(",") != selector.to_string()
        || labels
            .iter()
            .any(|label| label.starts_with("kubernetes.io/metadata.name="))
    {
        return Some(
            finding
                .advise(format!("{other_queue} change the selector:"))
                .run(Reference::of(queue).without_group().command("edit", "")),
        );
    }
    let labels: Vec<String> = labels.iter().map(|label| shell_word(label)).collect();
    let command = Reference::new(GroupKind::new("", "Namespace"), None, name)
        .command("label", &format!("--overwrite {}", labels.join(" ")));
    Some(
        finding
            .advise(format!("{other_queue} label it:"))
            .run(command),
    )
}

/// A LimitRange's maximum is also its default limit, so Kueue may only say that requests exceed limits.
pub fn limit_range(case: &Case<'_>) -> Option<Finding> {
    if !case.says("LimitRange") && !case.says("resources validation failed") {
        return None;
    }
    let said = case.workload.refusal()?;
    let query = Query::all(GroupKind::new("", "LimitRange")).within(case.workload.namespace());
    let ranges = case.reader.find(&query).unwrap_or_default();
    let containers = || {
        let pods = case
            .workload
            .pod_sets()
            .iter()
            .map(|set| set.at("template.spec"));
        pods.flat_map(|pod| {
            pod["containers"]
                .list()
                .iter()
                .chain(pod["initContainers"].list())
        })
    };
    let resubmit = "Change the request and submit the job again";
    if let Some((range, breach)) = ranges
        .iter()
        .find_map(|range| Some((range, containers().find_map(|one| breach(range, one))?)))
    {
        let finding = Finding::blocked("OutsideLimitRange", breach)
            .with_label(format!("outside LimitRange {}", range.name()));
        return Some(
            finding
                .advise(format!("{resubmit}, or an admin can change the range:"))
                .run(Reference::of(range).command("edit", "")),
        );
    }
    let words = said
        .split_once("Invalid value: ")
        .map_or(said, |(_, words)| words)
        .replace(['"', '[', ']'], "");
    let above_own_limit = |container: &Value| {
        let (requests, limits) = (
            &container["resources"]["requests"],
            &container["resources"]["limits"],
        );
        let amounts = requests
            .entries()
            .iter()
            .filter_map(|(name, asked)| quantity::of(asked).zip(quantity::of(&limits[name])));
        amounts
            .into_iter()
            .any(|(asked, limit)| exceeds(asked, limit))
    };
    Some(
        if case.says("LimitRange") {
            Finding::blocked("OutsideLimitRange", format!("its request breaks a LimitRange of the namespace ({words})")).with_label("outside a LimitRange")
        } else if case.says("must not exceed its limits") && !containers().any(above_own_limit) {
            let message = format!(
                "it asks for more than the default limit that a LimitRange of the namespace gives it ({words})"
            );
            Finding::blocked("OutsideLimitRange", message).with_label("outside a LimitRange").inferred()
        } else {
            Finding::blocked("InvalidResources", format!("its resources are not valid ({words})")).with_label("invalid resources")
        }
        .advise(format!("{resubmit}.")),
    )
}

fn breach(range: &Object, container: &Value) -> Option<String> {
    let (requests, limits) = (
        &container["resources"]["requests"],
        &container["resources"]["limits"],
    );
    let rules = range["spec"]["limits"]
        .list()
        .iter()
        .filter(|rule| rule["type"].str() == "Container");
    let bounds = rules.flat_map(|rule| ["max", "min", "default"].map(|key| (key, &rule[key])));
    bounds
        .flat_map(|(key, bounds)| bounds.entries().iter().map(move |bound| (key, bound)))
        .find_map(|(key, (resource, bound))| {
            let (asked, bound) = (
                quantity::of(requests[resource].or(&limits[resource]))?,
                quantity::of(bound)?,
            );
            let rule = match key {
                "max" if exceeds(asked, bound) => "allows at most",
                "min" if exceeds(bound, asked) => "demands at least",
                "default" if limits[resource].is_null() && exceeds(asked, bound) => {
                    "gives it a default limit of"
                }
                _ => return None,
            };
            let (name, asked, bound) = (
                &container["name"],
                spell(asked, resource),
                quantity::format(bound),
            );
            Some(format!(
                "container {name} asks for {asked}, and LimitRange {} {rule} {bound}",
                range.name()
            ))
        })
}
