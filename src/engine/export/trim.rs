//! What a snapshot leaves out of the objects that were only consulted, since it is made to be passed on.

use std::collections::BTreeSet;

use super::kueue;
use crate::base::object::{GroupKind, Object};
use crate::base::redact;
use crate::base::value::Value;

/// The object cut down and masked. `namespaces` are those of the targets; any other is another team's.
/// `is_about_quota` says that another team's Pods and jobs were read only for what they hold.
pub fn consulted(object: &Object, namespaces: &BTreeSet<&str>, is_about_quota: bool) -> Value {
    let trimmed = redact::object(&Object::new(trimmed(object, namespaces, is_about_quota)));
    redact::commands_with(&trimmed, &redact::mask)
        .value()
        .clone()
}

fn trimmed(object: &Object, namespaces: &BTreeSet<&str>, is_about_quota: bool) -> Value {
    if object.group_kind() == GroupKind::crd() {
        return without(object, &["schema", "annotations", "conversion"]);
    }
    if object.is("", "Node") {
        return without(object, &["images", "addresses", "nodeInfo", "annotations"]);
    }
    if !object["status"]["violations"].list().is_empty() {
        return with_violations_in(object, namespaces);
    }
    match object.namespace() {
        Some(namespace) if !namespaces.contains(namespace) => {
            kueue::of_another_team(object, is_about_quota)
        }
        _ => object.value().clone(),
    }
}

/// A constraint lists its violations in all namespaces. Of other teams' only the number is needed.
fn with_violations_in(constraint: &Object, namespaces: &BTreeSet<&str>) -> Value {
    let mut violations = Vec::new();
    for violation in constraint["status"]["violations"].list() {
        violations.push(match violation["namespace"].non_empty_str() {
            Some(namespace) if !namespaces.contains(namespace) => violation.only(&["kind"]),
            _ => violation.clone(),
        });
    }
    constraint.with(
        "status",
        constraint["status"].with("violations", violations),
    )
}

/// The object without these keys, at any depth.
pub(super) fn without(object: &Value, keys: &[&str]) -> Value {
    object.rewrite(&|_, node| node.without(keys))
}
