//! Reads the kubelet's words for a Secret or a ConfigMap that a Pod needs and does not find.

use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::engine::model::{Finding, Subject};

/// The finding on the object that a message says is missing, or lacks a key.
pub fn in_message(pod: &Object, message: &str) -> Option<Finding> {
    for (kind, lower_case) in [("Secret", "secret"), ("ConfigMap", "configmap")] {
        // `secret "db" not found`
        if let Some((_, rest)) = message.rsplit_once(&format!("{lower_case} \""))
            && let Some((name, _)) = rest.split_once("\" not found")
        {
            let finding = Finding::not_found(subject(pod, kind, name));
            return Some(finding.advise(
                "Create it, or correct its name in the Pod's spec; the Pod then starts by itself.",
            ));
        }
        // `couldn't find key password in Secret shop/db`
        if let Some(rest) = message.strip_prefix("couldn't find key ")
            && let Some((key, place)) = rest.split_once(&format!(" in {kind} "))
        {
            let name = place.rsplit('/').next()?;
            let mut finding =
                Finding::blocked("KeyNotFound", format!("has no key {key}")).predicate();
            finding.subject = Some(subject(pod, kind, name));
            return Some(
                finding
                    .with_label(format!("no key {key} in {kind} {name}"))
                    .advise("Add the key, or correct it in the Pod's spec; the Pod then starts by itself."),
            );
        }
    }
    None
}

/// An object of the core group, in a Pod's namespace.
pub fn subject(pod: &Object, kind: &str, name: &str) -> Subject {
    Subject::named(
        &Reference::new(GroupKind::new("", kind), pod.namespace(), name),
        "v1",
    )
}
