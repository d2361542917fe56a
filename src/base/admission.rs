//! The object that an admission policy is asked about, and the three answers.

use std::fmt;

use crate::base::object::Object;
use crate::base::value::Value;

/// An object, which need not exist yet. `None` stands for what is not known.
#[derive(Clone, Copy, Debug, Default)]
pub struct Target<'a> {
    pub group: &'a str,
    pub version: &'a str,
    /// With no kind, the target is any object in the namespace.
    pub kind: Option<&'a str>,
    pub name: Option<&'a str>,
    /// Empty for a cluster-scoped object.
    pub namespace: &'a str,
    pub labels: Option<&'a Value>,
    pub annotations: Option<&'a Value>,
    pub namespace_labels: Option<&'a Value>,
}

impl<'a> Target<'a> {
    pub fn of(object: &'a Object, namespace_labels: Option<&'a Value>) -> Self {
        Self {
            group: object.group(),
            version: object.version(),
            kind: Some(object.kind()),
            name: Some(object.name()),
            namespace: object.namespace().unwrap_or_default(),
            labels: Some(&object["metadata"]["labels"]),
            annotations: Some(&object["metadata"]["annotations"]),
            namespace_labels,
        }
    }

    pub fn is_namespace(&self) -> bool {
        self.kind == Some("Namespace")
    }

    /// For a cluster-scoped object, they are known to be none.
    pub fn labels_of_namespace(&self) -> Option<&'a Value> {
        if self.namespace.is_empty() {
            return Some(<&Value>::default());
        }
        self.namespace_labels
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Create,
    Update,
    Delete,
}

impl Operation {
    pub const ALL: [Self; 3] = [Self::Create, Self::Update, Self::Delete];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Create => "CREATE",
            Self::Update => "UPDATE",
            Self::Delete => "DELETE",
        }
    }
}

/// Whether a rule, a filter or an exception covers a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Applies {
    Yes,
    May(Doubt),
    No,
}

/// What a match rests on that is not known. It prints as the end of "it depends on ...".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    Kind,
    Name,
    Version,
    Labels,
    Annotations,
    NamespaceLabels,
    Requester,
    Conditions,
    EarlierRules,
    /// An exception is only for some controls, images or values.
    Content,
}

impl fmt::Display for Doubt {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Kind => "the kind",
            Self::Name => "the name",
            Self::Version => "the API version that is used",
            Self::Labels => "the labels",
            Self::Annotations => "the annotations",
            Self::NamespaceLabels => "the namespace's labels",
            Self::Requester => "who is asking",
            Self::Conditions => "its conditions",
            Self::EarlierRules => "whether an earlier rule applies",
            Self::Content => "what is violated",
        })
    }
}

impl Applies {
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::No, _) | (_, Self::No) => Self::No,
            (Self::May(_), _) => self,
            (Self::Yes, _) => other,
        }
    }

    pub fn or(self, other: Self) -> Self {
        self.negated().and(other.negated()).negated()
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Yes => Self::No,
            Self::May(_) => self,
            Self::No => Self::Yes,
        }
    }
}

impl From<bool> for Applies {
    fn from(holds: bool) -> Self {
        if holds { Self::Yes } else { Self::No }
    }
}
