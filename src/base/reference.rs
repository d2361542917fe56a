//! Names an object that may not have been read, in a sentence or in a command to paste.

use serde::{Deserialize, Serialize};

use crate::base::kubernetes::is_built_in_group;
use crate::base::object::{GroupKind, Object};
use crate::base::text::shell_word;
use crate::base::value::Value;

/// An object, known by its kind and name.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Reference {
    #[serde(flatten)]
    pub kind: GroupKind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub namespace: Option<String>,
    pub name: String,
}

impl Reference {
    pub fn new(kind: GroupKind, namespace: Option<&str>, name: &str) -> Self {
        Self {
            kind,
            namespace: namespace.map(str::to_owned),
            name: name.to_owned(),
        }
    }

    pub fn of(object: &Object) -> Self {
        Self::new(object.group_kind(), object.namespace(), object.name())
    }

    /// The object that an entry of `ownerReferences` names. `namespace` is the dependent's.
    pub fn owner(reference: &Value, namespace: Option<&str>) -> Self {
        Self::new(GroupKind::of(reference), namespace, reference["name"].str())
    }

    /// The same with no group, which makes commands shorter for a kind that has no namesake.
    pub fn without_group(mut self) -> Self {
        self.kind.group.clear();
        self
    }

    /// The type as kubectl takes it, such as `job.batch`.
    pub fn full_type(&self) -> String {
        self.kind.to_string().to_lowercase()
    }

    /// `job/train`, with its namespace in front unless that is `home`.
    pub fn seen_from(&self, home: Option<&str>) -> String {
        let local = format!("{}/{}", self.kind.kind.to_lowercase(), self.name);
        match self.namespace.as_deref() {
            Some(namespace) if Some(namespace) != home => format!("{namespace}/{local}"),
            _ => local,
        }
    }

    /// `kubectl VERB job/train -n speech FLAGS`. The caller quotes what is in `flags`.
    pub fn command(&self, verb: &str, flags: &str) -> String {
        // kubectl prefers Kubernetes' own kinds to their namesakes, so only others need a group.
        let kind = if is_built_in_group(&self.kind.group) {
            self.kind.kind.to_lowercase()
        } else {
            self.full_type()
        };
        // An owner reference may give any text as its kind, and a leading dash would make a flag.
        let object = shell_word(&format!("{}/{}", kind.trim_start_matches('-'), self.name));
        let mut command = format!("kubectl {verb} {object}");
        if let Some(namespace) = &self.namespace {
            command.push_str(&format!(" -n {}", shell_word(namespace)));
        }
        if !flags.is_empty() {
            command.push_str(&format!(" {flags}"));
        }
        command
    }

    /// The command that sets one field of the spec to a JSON value.
    pub fn patch(&self, field: &str, json: &str) -> String {
        self.command(
            "patch",
            &format!(r#"--type=merge -p '{{"spec":{{"{field}":{json}}}}}'"#),
        )
    }

    /// The command that sets one label.
    pub fn relabel(&self, key: &str, value: &str) -> String {
        let label = shell_word(&format!("{key}={value}"));
        self.command("label", &format!("--overwrite {label}"))
    }
}
