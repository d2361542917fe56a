//! A ClusterQueue whose namespace selector leaves out the Workload's namespace.

use super::Case;
use crate::base::object::GroupKind;
use crate::base::reference::Reference;
use crate::base::selector::Selector;
use crate::base::text::shell_word;
use crate::engine::diagnose::kueue::refusal;
use crate::engine::model::Finding;

const OTHER_QUEUE: &str = "Use a queue that is meant for this namespace, or ask an admin to";

pub fn not_selected(case: &Case<'_>) -> Option<Finding> {
    if case.refusal_mentions(refusal::NAMESPACE_MISMATCH) {
        return Some(explain(case));
    }
    if case.refusal_message().is_some() {
        return None;
    }
    // Kueue has not tried the Workload, so we compare the selector ourselves.
    let route = case.route();
    let selector = &route.cluster()?["spec"]["namespaceSelector"];
    // An empty selector takes every namespace, but a queue that has none takes no namespace.
    if selector.is_null() {
        return Some(explain(case).inferred());
    }
    let selector = Selector::from_value(selector).ok()?;
    if selector.is_empty() {
        return None;
    }
    let namespace = case.namespace()?;
    if selector.matches_labels(&namespace["metadata"]["labels"]) {
        return None;
    }
    Some(explain(case).inferred())
}

fn explain(case: &Case<'_>) -> Finding {
    let route = case.route();
    let name = case.workload.namespace().unwrap_or_default();
    let message = format!(
        "namespace {name} does not match the namespace selector of {}",
        route.cluster_title()
    );
    let mut finding =
        Finding::blocked("NamespaceNotSelected", message).with_label("namespace not selected");
    let Some(queue) = route.cluster() else {
        return finding.advise(format!("{OTHER_QUEUE} let it in."));
    };
    let queue_ref = Reference::of(queue).without_group();
    let selector = Selector::from_value(&queue["spec"]["namespaceSelector"]).unwrap_or_default();
    if selector.is_empty() {
        finding.message += ": it has none, which selects no namespace";
        return finding
            .advise("An admin can open it to all namespaces:")
            .run(queue_ref.patch("namespaceSelector", "{}"));
    }

    finding.message += &format!(": it wants {selector}");
    if let Some(namespace) = case.namespace() {
        let mut actual = Vec::new();
        for (key, _) in selector.equalities() {
            if let Some(value) = namespace.label(key) {
                actual.push(format!("{key}={value}"));
            }
        }
        if !actual.is_empty() {
            finding.message += &format!(", and {name} has {}", actual.join(","));
        }
    }
    match label_command(name, &selector) {
        Some(command) => finding
            .advise(format!("{OTHER_QUEUE} label it:"))
            .run(command),
        None => finding
            .advise(format!("{OTHER_QUEUE} change the selector:"))
            .run(queue_ref.command("edit", "")),
    }
}

/// The command that makes a namespace match, if setting labels is enough for that.
fn label_command(namespace: &str, selector: &Selector) -> Option<String> {
    let mut labels = Vec::new();
    for (key, value) in selector.equalities() {
        // Kubernetes sets this label, and nobody can change it.
        if key == "kubernetes.io/metadata.name" {
            return None;
        }
        labels.push(format!("{key}={value}"));
    }
    let has_only_equalities = labels.join(",") == selector.to_string();
    if !has_only_equalities {
        return None;
    }
    let mut flags = "--overwrite".to_owned();
    for label in &labels {
        flags += &format!(" {}", shell_word(label));
    }
    Some(Reference::new(GroupKind::new("", "Namespace"), None, namespace).command("label", &flags))
}
