//! What generate rules and GeneratingPolicies create.

use super::patches::LONGEST_VALUE;
use super::paths::{Settings, data_leaves, holds_secret_values};
use super::{Wording, labels, say};
use crate::base::text::squash;
use crate::base::value::Value;
use crate::base::{document, redact};
use crate::engine::kyverno::anchors::Step;
use crate::engine::kyverno::full_name;

const LONGEST_DOCUMENT: usize = 400;

impl Wording {
    /// The object that a rule or a loop generates, and then its contents.
    pub(super) fn creates(self, body: &Value) -> Vec<String> {
        let clones = &body["cloneList"];
        if !clones["kinds"].is_empty() {
            let parts = [
                say("a copy of each ", self.few(clones["kinds"].one_or_many())),
                say(" with labels ", labels(&clones["selector"])),
                say(" from namespace ", &clones["namespace"]),
                say(" in namespace ", &body["namespace"]),
            ];
            return vec![self.template_text(&parts.concat())];
        }
        if body["kind"].is_empty() {
            return Vec::new();
        }
        let original = self.template_text(&full_name(&body["clone"]));
        let mut lines = vec![self.located(body) + &say(", a copy of ", original)];
        lines.extend(self.contents(&body["data"], body["kind"].str()));
        lines
    }

    /// Objects of one kind, such as `Secret db in namespace shop`.
    pub(super) fn located(self, reference: &Value) -> String {
        let parts = [
            reference["kind"].to_string(),
            say(" ", &reference["name"]),
            say(" in namespace ", &reference["namespace"]),
            say(" with labels ", labels(&reference["selector"])),
        ];
        self.template_text(&parts.concat())
    }

    /// The objects in a GeneratingPolicy's template, which is YAML with several documents.
    pub(super) fn templated_objects(self, source: &str) -> Vec<String> {
        let mut lines = Vec::new();
        for part in documents(source) {
            let parsed = document::parse_without_aliases(&part).unwrap_or_default();
            let Some(object) = parsed.first().filter(|first| first.is_map()) else {
                lines.push(self.cut(squash(&part), LONGEST_DOCUMENT));
                continue;
            };
            let (kind, metadata) = (object["kind"].str(), &object["metadata"]);
            lines.push(kind.to_owned() + &say(" ", full_name(metadata)));
            let unnamed = metadata.retain(|key| key != "name" && key != "namespace");
            let mut rest = object.retain(|key| key != "metadata");
            if !unnamed.is_empty() {
                rest = rest.with("metadata", unnamed);
            }
            lines.extend(self.contents(&rest, kind));
        }
        lines
    }

    fn contents(self, object: &Value, kind: &str) -> Vec<String> {
        let mut settings = Settings::default();
        for leaf in data_leaves(object) {
            let mut value = self.template(leaf.value);
            match leaf.steps[..] {
                [Step::Key(_, "apiVersion" | "kind")] => continue,
                [Step::Key(_, key), ..] if kind == "Secret" && holds_secret_values(key) => {
                    value = redact::literals(&value);
                }
                _ => {}
            }
            settings.add(&leaf.steps, &self.cut(value, LONGEST_VALUE));
        }
        settings.lines(self)
    }
}

/// The documents of a YAML stream, split by hand so that one that does not parse leaves the others readable.
fn documents(source: &str) -> Vec<String> {
    let mut documents = vec![String::new()];
    for line in source.split_inclusive('\n') {
        match documents.last_mut() {
            Some(document) if !line.starts_with("---") => *document += line,
            _ => documents.push(String::new()),
        }
    }
    documents.retain(|document| !document.trim().is_empty());
    documents
}
