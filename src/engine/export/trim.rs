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
    match object.namespace() {
        Some(namespace) if !namespaces.contains(namespace) => {
            kueue::of_another_team(object, is_about_quota)
        }
        _ => object.value().clone(),
    }
}

/// The object without these keys, at any depth.
pub(super) fn without(object: &Value, keys: &[&str]) -> Value {
    object.rewrite(&|_, node| node.without(keys))
}
