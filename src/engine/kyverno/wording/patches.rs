//! Strategic merge patches and JSON patches.

use super::paths::{Settings, holds_secret_values};
use super::patterns::merged;
use super::{Wording, spelled};
use crate::base::value::Value;
use crate::base::{document, redact};
use crate::engine::kyverno::anchors::{Anchor, Leaf, Scope, Usage};

pub(super) const LONGEST_VALUE: usize = 160;
const LONGEST_OPERATION: usize = 300;
const LONGEST_SOURCE: usize = 600;

impl Wording {
    /// The patches of a rule or a loop. What they would write into a Secret is masked.
    pub(super) fn patches(self, body: &Value, may_be_secret: bool) -> Vec<String> {
        let mut patch = body["patchStrategicMerge"].clone();
        if may_be_secret {
            patch = self.without_secret_values(&patch);
        }
        let scope = Scope::of(&patch, Usage::Patch, None);
        let mut lines = self.tree(&scope, Usage::Patch);
        if let Some(source) = body["patchesJson6902"].non_empty_str() {
            lines.extend(self.json_patch(source, may_be_secret));
        }
        lines
    }

    /// The values that a patch sets, with paths from step `start` on.
    pub(super) fn changes(self, leaves: &[Leaf<'_>], start: usize) -> Vec<String> {
        let mut settings = Settings::default();
        for leaf in leaves {
            let mut value = self.cut(self.template(leaf.value), LONGEST_VALUE);
            if leaf.has(Anchor::Addition) {
                value += " (if missing)";
            } else if leaf.value.is_null() {
                value += " (removed)";
            }
            settings.add(&leaf.steps[start..], &value);
        }
        merged(settings.lines(self))
    }

    fn without_secret_values(self, patch: &Value) -> Value {
        let masked = patch.edit_entries(|key, values| {
            if !holds_secret_values(Anchor::parse(key).1) {
                return None;
            }
            Some(values.rewrite(&|_, value| {
                // Bare wildcards are conditions, and hold no secret.
                let is_secret =
                    value.is_scalar() && value.to_string().contains(|c| c != '*' && c != '?');
                is_secret.then(|| redact::literals(&self.template(value)).into())
            }))
        });
        masked.unwrap_or(patch.clone())
    }

    fn json_patch(self, source: &str, may_be_secret: bool) -> Vec<String> {
        let Some(operations) = parse_template(source) else {
            let mut shown = self.template_text(source);
            if may_be_secret {
                shown = redact::literals(&shown);
            }
            return vec![self.cut(shown, LONGEST_SOURCE)];
        };
        let mut lines = Vec::new();
        for operation in operations.list() {
            let (verb, path) = (&operation["op"], &operation["path"]);
            let mut line = match operation.get("from") {
                Some(from) => format!("{verb} {from} to {path}"),
                None => format!("{verb} {path}"),
            };
            if let Some(value) = operation.get("value") {
                let top_key = path.str().split('/').nth(1).unwrap_or_default();
                let mut value = self.template_text(&spelled(value));
                if may_be_secret && (top_key.is_empty() || holds_secret_values(top_key)) {
                    value = redact::literals(&value);
                }
                line += &format!(" = {value}");
            }
            lines.push(self.cut(self.template_text(&line), LONGEST_OPERATION));
        }
        lines
    }
}

/// The list in a text that is YAML once Kyverno has filled in its variables.
///
/// An unquoted `{{ variable }}` would parse as a map, so the opening braces are percent-encoded for the parser.
fn parse_template(source: &str) -> Option<Value> {
    let encoded = source.replace("_%", "_%25").replace("{{", "_%7B");
    let parsed = document::parse_without_aliases(&encoded).ok()?;
    let list = parsed.first().filter(|first| !first.list().is_empty())?;
    Some(decoded(list))
}

fn decoded(value: &Value) -> Value {
    let decode = |text: &str| text.replace("_%7B", "{{").replace("_%25", "_%");
    match value {
        Value::Str(text) => decode(text).into(),
        Value::List(_) => value.list().iter().map(decoded).collect(),
        Value::Map(_) => {
            let entries = value.entries().iter();
            Value::map(entries.map(|(key, child)| (decode(key), decoded(child))))
        }
        _ => value.clone(),
    }
}
