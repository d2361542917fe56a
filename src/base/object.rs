//! A Kubernetes object, with what must never be shown already removed.

use std::fmt;
use std::ops::Deref;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::base::redact;
use crate::base::value::Value;

/// The API group of Printers, and the prefix of our annotations.
pub const GROUP: &str = "kubectl-precis.dev";

const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";

/// A kind, told apart from its namesakes by its group.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GroupKind {
    pub group: String,
    pub kind: String,
}

impl GroupKind {
    pub fn new(group: &str, kind: &str) -> Self {
        Self {
            group: group.to_owned(),
            kind: kind.to_owned(),
        }
    }

    /// The kind of an object, or of a reference that has `apiVersion` and `kind`.
    pub fn of(value: &Value) -> Self {
        Self::new(
            split_api_version(value["apiVersion"].str()).0,
            value["kind"].str(),
        )
    }

    pub fn crd() -> Self {
        Self::new("apiextensions.k8s.io", "CustomResourceDefinition")
    }

    pub fn printer() -> Self {
        Self::new(GROUP, "Printer")
    }

    pub fn event() -> Self {
        Self::new("", "Event")
    }

    pub fn pod() -> Self {
        Self::new("", "Pod")
    }
}

/// `Kind.group`, or the bare kind in the core group.
impl fmt::Display for GroupKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.group.is_empty() {
            out.write_str(&self.kind)
        } else {
            write!(out, "{}.{}", self.kind, self.group)
        }
    }
}

/// The group and the version of an `apiVersion`.
pub fn split_api_version(api_version: &str) -> (&str, &str) {
    api_version.split_once('/').unwrap_or(("", api_version))
}

/// An object from a file or a cluster.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Object(Value);

impl Object {
    /// Removes managedFields, the last-applied annotation and a Secret's values, from embedded
    /// objects too. There is no other way to make an object, so no Printer or output can see them.
    pub fn new(value: Value) -> Self {
        Self(value.rewrite(&sanitise))
    }

    pub fn value(&self) -> &Value {
        &self.0
    }

    pub fn group(&self) -> &str {
        split_api_version(self["apiVersion"].str()).0
    }

    pub fn version(&self) -> &str {
        split_api_version(self["apiVersion"].str()).1
    }

    pub fn kind(&self) -> &str {
        self["kind"].str()
    }

    pub fn is(&self, group: &str, kind: &str) -> bool {
        self.kind() == kind && self.group() == group
    }

    pub fn group_kind(&self) -> GroupKind {
        GroupKind::of(self)
    }

    /// The name or, in a manifest that has none yet, the `generateName`.
    pub fn name(&self) -> &str {
        self["metadata"]["name"]
            .or(&self["metadata"]["generateName"])
            .str()
    }

    pub fn namespace(&self) -> Option<&str> {
        self["metadata"]["namespace"].non_empty_str()
    }

    /// `namespace/name`, or the bare name.
    pub fn full_name(&self) -> String {
        match self.namespace() {
            Some(namespace) => format!("{namespace}/{}", self.name()),
            None => self.name().to_owned(),
        }
    }

    pub fn uid(&self) -> Option<&str> {
        self["metadata"]["uid"].non_empty_str()
    }

    pub fn created(&self) -> Option<Timestamp> {
        self["metadata"]["creationTimestamp"].time()
    }

    pub fn label(&self, key: &str) -> Option<&str> {
        self["metadata"]["labels"][key].non_empty_str()
    }

    pub fn annotation(&self, key: &str) -> Option<&str> {
        self["metadata"]["annotations"][key].non_empty_str()
    }

    pub fn owners(&self) -> &[Value] {
        self["metadata"]["ownerReferences"].list()
    }

    pub fn is_owned_by(&self, uid: &str) -> bool {
        self.owners().iter().any(|owner| owner["uid"].str() == uid)
    }

    pub fn controller(&self) -> Option<&Value> {
        self.owners()
            .iter()
            .find(|owner| owner["controller"].is_true())
    }

    pub fn condition(&self, kind: &str) -> &Value {
        condition(self, kind)
    }

    /// The condition of this type, if it is true.
    pub fn true_condition(&self, kind: &str) -> Option<&Value> {
        let condition = self.condition(kind);
        condition["status"].is_true().then_some(condition)
    }
}

impl Deref for Object {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.0
    }
}

/// The condition of this type, or null. `holder` is an object, anything with `conditions`, or the list itself.
pub fn condition<'a>(holder: &'a Value, kind: &str) -> &'a Value {
    let conditions = holder["status"]["conditions"]
        .or(&holder["conditions"])
        .or(holder);
    conditions
        .list()
        .iter()
        .rfind(|condition| condition["type"].str() == kind)
        .unwrap_or_default()
}

/// The field that no [`Object`] keeps in a map under `parent`.
fn bookkeeping_field(parent: &str) -> Option<&'static str> {
    match parent {
        "metadata" => Some("managedFields"),
        "annotations" => Some(LAST_APPLIED),
        _ => None,
    }
}

/// Whether no [`Object`] keeps the field `key` of a map under `parent`, so that a parser may skip it.
pub fn is_bookkeeping(parent: &str, key: &str) -> bool {
    bookkeeping_field(parent) == Some(key)
}

/// A node under `key` without what no [`Object`] keeps, if it has any of that.
fn sanitise(key: &str, node: &Value) -> Option<Value> {
    if let Some(field) = bookkeeping_field(key)
        && let Some(cleaned) = node.without(&[field])
    {
        return Some(cleaned);
    }
    if node["kind"].str() == "Secret" {
        return Some(redact::without_values(node));
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::redact::MASK;
    use crate::base::value::value;

    #[test]
    fn secrets_and_bookkeeping_are_gone_at_any_depth() {
        let secret = value!({
            "kind": "Secret",
            "metadata": {"name": "db", "managedFields": [{}], "annotations": {LAST_APPLIED: "hunter2", "a": "b"}},
            "data": {"password": "hunter2"},
            "stringData": {"user": "root"},
        });
        let clean = value!({
            "kind": "Secret",
            "metadata": {"name": "db", "annotations": {"a": "b"}},
            "data": {"password": MASK},
            "stringData": {"user": MASK},
        });
        assert_eq!(*Object::new(secret.clone()), clean);
        assert_eq!(
            Object::new(value!({"kind": "Review", "object": secret}))["object"],
            clean
        );
    }
}
