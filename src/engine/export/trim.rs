//! What a snapshot leaves out of the objects that were only consulted, since it is made to be passed on.

use std::collections::BTreeSet;

use super::kueue;
use crate::base::object::{GroupKind, Object};
use crate::base::redact;
use crate::base::value::Value;
use crate::engine::summary::only_defaults;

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
        return with_only_defaults(object);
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

/// Of a CRD's schemas a summary needs only the defaults, which it leaves out.
fn with_only_defaults(crd: &Object) -> Value {
    let mut versions = Vec::new();
    for version in crd["spec"]["versions"].list() {
        let defaults = only_defaults(version.at("schema.openAPIV3Schema"));
        versions.push(if defaults.is_null() {
            version.retain(|key| key != "schema")
        } else {
            version.with("schema", Value::map([("openAPIV3Schema", defaults)]))
        });
    }
    let trimmed = without(crd, &["schema", "annotations", "conversion"]);
    trimmed.with("spec", trimmed["spec"].with("versions", versions))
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
