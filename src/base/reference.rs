//! Names an object that may not have been read, in a sentence or in a command to paste.

use serde::{Deserialize, Serialize};

use crate::base::object::{GroupKind, Object};
use crate::base::text::shell_word;
use crate::base::value::Value;

/// An object, known by its kind and name.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Reference {
    #[serde(flatten)]
    pub kind: GroupKind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub namespace: Option<String>,
    pub name: String,
}

impl Reference {
    pub fn of(object: &Object) -> Self {
        Self::new(object.group_kind(), object.namespace(), object.name())
    }

    pub fn owner(reference: &Value, namespace: Option<&str>) -> Self {
        Self::new(GroupKind::of(reference), namespace, reference["name"].str())
    }

    pub fn new(kind: GroupKind, namespace: Option<&str>, name: &str) -> Self {
        Self {
            kind,
            namespace: namespace.map(str::to_owned),
            name: name.to_owned(),
        }
    }

    /// `job.batch`.
    pub fn full_type(&self) -> String {
        self.kind.to_string().to_lowercase()
    }

    /// `job/train`, with its namespace in front unless that is `home`.
    pub fn seen_from(&self, home: Option<&str>) -> String {
        let foreign = self
            .namespace
            .as_deref()
            .filter(|namespace| Some(*namespace) != home);
        let namespace = foreign
            .map(|namespace| format!("{namespace}/"))
            .unwrap_or_default();
        format!("{namespace}{}/{}", self.kind.kind.to_lowercase(), self.name)
    }

    /// `kubectl VERB job/train -n speech REST`.
    pub fn command(&self, verb: &str, rest: &str) -> String {
        let is_unmistakable = !self.kind.group.contains('.')
            || self.kind.group == "kueue.x-k8s.io" && self.kind.kind != "Workload";
        let kind = if is_unmistakable {
            self.kind.kind.to_lowercase()
        } else {
            self.full_type()
        };
        let namespace = self
            .namespace
            .as_deref()
            .map(|name| format!(" -n {}", shell_word(name)))
            .unwrap_or_default();
        let object = shell_word(&format!("{}/{}", kind.trim_start_matches('-'), self.name));
        format!("kubectl {verb} {object}{namespace} {rest}")
            .trim_end()
            .to_owned()
    }

    /// The command that sets one field of the spec to a JSON value.
    pub fn patch(&self, field: &str, json: &str) -> String {
        self.command(
            "patch",
            &format!(r#"--type=merge -p '{{"spec":{{"{field}":{json}}}}}'"#),
        )
    }

    pub fn relabel(&self, key: &str, value: &str) -> String {
        self.command(
            "label",
            &format!("--overwrite {}", shell_word(&format!("{key}={value}"))),
        )
    }
}
