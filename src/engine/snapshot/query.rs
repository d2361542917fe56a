//! A question about objects, and why one may go unanswered.

use serde::{Deserialize, Serialize};

use crate::base::object::{GroupKind, Object};
use crate::base::selector::Selector;

/// The objects of one kind that pass every test that is set.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
pub struct Query {
    #[serde(flatten)]
    pub kind: GroupKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub namespace: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Selector::is_empty")]
    pub labels: Selector,
    #[serde(skip_serializing_if = "Selector::is_empty")]
    pub fields: Selector,
    #[serde(skip)]
    pub filter: Option<ClientFilter>,
}

/// A test that no server can select by, so it is never part of a request.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ClientFilter {
    /// The UID of an owner.
    Owner(String),
    Annotation(&'static str, String),
    /// A dotted path that the kind does not declare as selectable, and its value.
    Field(String, String),
}

impl ClientFilter {
    fn holds(&self, object: &Object) -> bool {
        match self {
            Self::Owner(uid) => object.is_owned_by(uid),
            Self::Annotation(key, value) => object.annotation(key) == Some(value),
            Self::Field(path, value) => object.at(path).str() == value,
        }
    }
}

impl Query {
    pub fn all(kind: GroupKind) -> Self {
        Self {
            kind,
            ..Self::default()
        }
    }

    pub fn within(self, namespace: Option<&str>) -> Self {
        Self {
            namespace: namespace.map(str::to_owned),
            ..self
        }
    }

    pub fn named(self, name: &str) -> Self {
        Self {
            name: Some(name.to_owned()),
            ..self
        }
    }

    pub fn label(self, key: &str, value: &str) -> Self {
        Self {
            labels: self.labels.and(key, value),
            ..self
        }
    }

    pub fn field(self, path: &str, value: &str) -> Self {
        Self {
            fields: self.fields.and(path, value),
            ..self
        }
    }

    pub fn owned_by(self, uid: &str) -> Self {
        Self {
            filter: Some(ClientFilter::Owner(uid.to_owned())),
            ..self
        }
    }

    pub fn annotated(self, key: &'static str, value: &str) -> Self {
        Self {
            filter: Some(ClientFilter::Annotation(key, value.to_owned())),
            ..self
        }
    }

    /// Like [`field`](Self::field), for a path that the server would refuse to select by.
    pub fn having(self, path: &str, value: &str) -> Self {
        Self {
            filter: Some(ClientFilter::Field(path.to_owned(), value.to_owned())),
            ..self
        }
    }

    /// Whether an object passes all tests but that of the kind. One with no namespace passes in any
    /// namespace, since it is either cluster-scoped or a manifest that could be applied anywhere.
    pub fn matches(&self, object: &Object) -> bool {
        if let (Some(asked), Some(own)) = (&self.namespace, object.namespace())
            && asked != own
        {
            return false;
        }
        if let Some(name) = &self.name
            && name != object.name()
        {
            return false;
        }
        if let Some(filter) = &self.filter
            && !filter.holds(object)
        {
            return false;
        }
        self.labels.matches_labels(&object["metadata"]["labels"])
            && self.fields.matches_fields(object)
    }

    /// Whether the answer to this holds the whole answer to the other, of the same kind.
    pub fn covers(&self, other: &Self) -> bool {
        (self.namespace.is_none() || self.namespace == other.namespace)
            && (self.name.is_none() || self.name == other.name)
            && self.labels.covers(&other.labels)
            && self.fields.covers(&other.fields)
    }

    /// The narrowest query that covers both.
    pub fn joined(self, other: &Self) -> Self {
        Self {
            namespace: if self.namespace == other.namespace {
                self.namespace
            } else {
                None
            },
            name: if self.name == other.name {
                self.name
            } else {
                None
            },
            labels: self.labels.shared(&other.labels),
            fields: self.fields.shared(&other.fields),
            ..Self::all(self.kind)
        }
    }
}

/// Why a query has no answer. That is never the same as an empty answer.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Gap {
    Denied,
    Failed(String),
    /// Nobody asked the cluster, or the files do not cover the kind.
    NotRead,
    /// It is at the end of a chain of lookups that is longer than we follow.
    TooFar,
    /// It will be read in the next round.
    Pending,
}
