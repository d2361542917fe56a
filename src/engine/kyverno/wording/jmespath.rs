//! JMESPath, and text with `{{ variables }}` in it.

use super::{FEW, Wording, spelled, squashed};
use crate::base::text::squash;
use crate::base::value::Value;

/// Defaults that only say that an absent value is empty.
const EMPTY_DEFAULTS: [&str; 4] = ["'BACKGROUND'", "''", "`[]`", "`{}`"];
const LONGEST_OPERAND: usize = 400;

impl Wording {
    /// JMESPath less its boilerplate: `request.` before the object, and empty defaults.
    pub(super) fn path(self, source: &Value) -> String {
        self.tidy(squashed(source))
    }

    fn tidy(self, source: String) -> String {
        if self.is_wide {
            return source;
        }
        let source = source
            .replace("request.object", "object")
            .replace("request.oldObject", "oldObject");
        let mut tidied = String::new();
        let mut rest = source.as_str();
        while let Some((before, after)) = rest.split_once("||") {
            match after_empty_default(after) {
                Some(after) => {
                    tidied += before.trim_end();
                    rest = after;
                }
                None => {
                    tidied.extend([before, "||"]);
                    rest = after;
                }
            }
        }
        tidied + rest
    }

    pub(super) fn template(self, value: &Value) -> String {
        self.template_text(&spelled(value))
    }

    pub(super) fn template_text(self, text: &str) -> String {
        let text = squash(text);
        if !text.contains("{{") {
            return text;
        }
        self.tidy(text).replace("{{ ", "{{").replace(" }}", "}}")
    }

    /// One side of a condition.
    pub(super) fn operand(self, value: &Value) -> String {
        let shown = match value {
            Value::List(_) => {
                let elements = value.list().iter().map(|element| self.template(element));
                return format!("[{}]", self.first(elements, FEW).join(", "));
            }
            Value::Str(text) if !text.is_empty() => variable_or_text(&self.template(value)),
            _ => self.template(value),
        };
        self.cut(shown, LONGEST_OPERAND)
    }
}

/// What follows an empty default, if the text opens with one that ends a variable or a pipe's stage.
fn after_empty_default(text: &str) -> Option<&str> {
    let text = text.trim_start();
    let rest = EMPTY_DEFAULTS
        .iter()
        .find_map(|default| text.strip_prefix(default))?;
    let is_last = rest.is_empty() || rest.trim_start().starts_with("}}") || rest.starts_with(" | ");
    is_last.then_some(rest)
}

/// Fixed text is quoted, so that a variable can go without its braces.
fn variable_or_text(shown: &str) -> String {
    let Some(variable) = lone_variable(shown) else {
        return format!("\"{shown}\"");
    };
    match variable.strip_suffix(" | length(@)") {
        Some(list) if !list.contains('|') => format!("length({list})"),
        _ if variable.contains('|') => format!("({variable})"),
        _ => variable.to_owned(),
    }
}

/// The inside of a text that is one variable, which may hold others.
fn lone_variable(text: &str) -> Option<&str> {
    let inside = text.strip_prefix("{{")?.strip_suffix("}}")?;
    let mut open = 0;
    for part in inside.split_inclusive("}}") {
        open += part.matches("{{").count();
        if part.ends_with("}}") {
            open = open.checked_sub(1)?;
        }
    }
    Some(inside)
}

/// Whether a text has `*` or `?` outside its variables.
pub(super) fn has_wildcard(text: &str) -> bool {
    let Some((before, rest)) = text.split_once("{{") else {
        return text.contains(['*', '?']);
    };
    let after = rest.rsplit("}}").next().unwrap_or_default();
    before.contains(['*', '?']) || after.contains(['*', '?'])
}
