//! Walks an object from the top down, and masks values by where they stand.
//!
//! Each method returns `None` if it changes nothing, so that untouched branches stay shared.

use super::inline::{self, Syntax};
use super::names::{is_credential, is_numeric_credential, is_secret};
use super::{MASK, Replace, secret};
use crate::base::value::Value;

/// The keys under which a workload's environment variables are given.
const ENVIRONMENTS: &[&str] = &[
    "env",
    "envs",
    "envVars",
    "env_vars",
    "extraEnv",
    "extraEnvs",
    "extraEnvVars",
    "environment",
    "environmentVariables",
];

#[derive(Clone, Copy)]
pub(super) struct Redactor<'a> {
    pub replace: Replace<'a>,
    /// How many strings of YAML or JSON enclose what is being walked.
    pub embedding: usize,
}

impl<'a> Redactor<'a> {
    pub fn new(replace: Replace<'a>) -> Self {
        Self {
            replace,
            embedding: 0,
        }
    }

    /// Redacts a node. `key` is the nearest key above it.
    pub fn node(&self, key: &str, node: &Value) -> Option<Value> {
        match node {
            Value::Str(text) => self.string(key, text),
            Value::Int(_) if is_numeric_credential(key) => self.everything(node),
            Value::List(_) => self.list(key, node),
            Value::Map(_) => node.edit_entries(|name, child| {
                if is_masked_whole(key, node, name, child) {
                    self.everything(child)
                } else {
                    self.node(name, child)
                }
            }),
            _ => None,
        }
    }

    /// Masks every scalar in a node.
    pub fn everything(&self, node: &Value) -> Option<Value> {
        node.rewritten("", &|_, leaf| {
            if !leaf.is_scalar() || leaf.is_empty() || leaf.str() == MASK {
                return None;
            }
            let text = leaf.to_string();
            let replacement = (self.replace)(&text);
            // A number that is left as it is must not become a string.
            (replacement != text).then_some(replacement.into())
        })
    }

    fn list(&self, key: &str, list: &Value) -> Option<Value> {
        let mut previous = "";
        list.edit_items(|item| {
            let flag = std::mem::replace(&mut previous, item.str());
            if is_flag_value(flag, item) {
                self.everything(item)
            } else {
                self.node(key, item)
            }
        })
    }

    fn string(&self, key: &str, text: &str) -> Option<Value> {
        if text.is_empty() || text == MASK {
            return None;
        }
        let redacted = if is_credential(key, text) || text.contains("PRIVATE KEY-----") {
            (self.replace)(text)
        } else if ENVIRONMENTS.contains(&key)
            && let Some((name, value)) = text.split_once('=')
            && !name.contains(':')
        {
            format!("{name}={}", (self.replace)(value))
        } else if matches!(key, "message" | "note" | "description") || key.ends_with("Message") {
            inline::redact(text, Syntax::Prose, self.replace)?
        } else if let Some(document) = self.embedded(key, text) {
            document
        } else {
            inline::redact(text, Syntax::Settings, self.replace)?
        };
        Some(redacted.into())
    }
}

/// Whether an element of a list is the `x` of `["--password", "x"]`.
fn is_flag_value(flag: &str, item: &Value) -> bool {
    flag.starts_with('-')
        && !flag.contains('=')
        && !item.str().starts_with("--")
        && is_credential(flag, item.str())
}

/// Whether all that is under `name` is masked. `map` holds it, and itself stands under `key`.
fn is_masked_whole(key: &str, map: &Value, name: &str, child: &Value) -> bool {
    match (key, name) {
        // The command of a probe or a lifecycle hook often logs in to what it checks.
        ("exec", "command") | ("httpHeaders", "value") | (_, "stringData") => true,
        (_, "data") if map["kind"].str() == "Secret" => true,
        ("annotations", _) if secret::is_copy_of_object(name, child.str()) => true,
        // An environment is a list of `{name, value}`, or a map from names to values.
        _ if ENVIRONMENTS.contains(&key) && map.get("name").is_some() => name == "value",
        _ if ENVIRONMENTS.contains(&key) => child.is_scalar(),
        (_, "value") => {
            // The name of a parameter or a header, or the path of a JSON patch.
            let label = map["name"].or(&map["key"]).or(&map["path"]).str();
            is_secret(key)
                || label.eq_ignore_ascii_case("cookie")
                || is_credential(label, child.str())
        }
        _ => false,
    }
}
