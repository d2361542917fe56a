//! One type that a cluster serves.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::base::object::{GroupKind, Object};
use crate::base::text::plural;

/// One version of one resource.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Resource {
    #[serde(flatten)]
    pub kind: GroupKind,
    pub version: String,
    pub plural: String,
    pub namespaced: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub short_names: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub categories: Vec<String>,
    /// This is set if the resource cannot be listed, and is read as a subresource of other objects.
    #[serde(skip)]
    pub subresource: Option<&'static Subresource>,
}

impl Resource {
    /// Guesses an object's resource, for when there is no server to ask.
    pub fn guessed(object: &Object) -> Self {
        Self {
            kind: object.group_kind(),
            version: object.version().to_owned(),
            plural: plural(&object.kind().to_lowercase()),
            namespaced: object.namespace().is_some(),
            ..Self::default()
        }
    }

    /// `plural.group`, which is also the name of its CRD.
    pub fn full_name(&self) -> String {
        format!("{}.{}", self.plural, self.kind.group)
            .trim_end_matches('.')
            .to_owned()
    }
}

/// One version of a kind, which need not be served.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct KindVersion {
    #[serde(flatten)]
    pub kind: GroupKind,
    pub version: String,
}

/// A group and a kind that can stand in a constant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KindName {
    pub group: &'static str,
    pub kind: &'static str,
}

impl KindName {
    pub fn is(self, other: &GroupKind) -> bool {
        other.group == self.group && other.kind == self.kind
    }
}

impl From<KindName> for GroupKind {
    fn from(name: KindName) -> Self {
        Self::new(name.group, name.kind)
    }
}

/// A kind that is served only as `PARENT/NAME/SUBRESOURCE`, by an API group that serves nothing
/// else. A query for it gives the parent's namespace and name, and the answer is stored under
/// those.
#[derive(Debug, PartialEq)]
pub struct Subresource {
    pub kind: KindName,
    /// The last part of its path.
    pub name: &'static str,
    /// The plural of its parent, for a query that has a namespace.
    pub namespaced_parent: &'static str,
    /// The plural of its parent, for a query that has none.
    pub cluster_parent: &'static str,
    /// The most items to ask for.
    pub limit: u32,
    /// How long its server may be silent.
    pub timeout: Duration,
}
