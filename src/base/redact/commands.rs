//! Masks what a workload runs. Any word of a command may be a credential, and only its program knows.

use super::tree::Redactor;
use super::{Replace, mask};
use crate::base::object::Object;
use crate::base::value::Value;

const COMMAND_KEYS: &[&str] = &[
    "command",
    "commands",
    "cmd",
    "args",
    "arguments",
    "extraArgs",
    "entrypoint",
    "script",
];

/// Masks the environment values, the command and the arguments of every container in a tree.
pub fn containers(tree: &Value) -> Value {
    let redactor = Redactor::new(&mask);
    tree.rewrite(&|key, node| {
        if !is_container(key, node) {
            return None;
        }
        node.edit_entries(|name, child| match name {
            "command" | "args" => redactor.everything(child),
            "env" => redactor.node(name, child),
            _ => None,
        })
    })
}

/// Whether a node under `key` is a container. A policy's pattern for containers is not one.
fn is_container(key: &str, node: &Value) -> bool {
    const PATTERN_SYNTAX: [char; 5] = ['*', '?', '{', '(', '|'];
    let name = node["name"].str();
    let image = node["image"].str();
    if name.contains(PATTERN_SYNTAX) || image.contains(PATTERN_SYNTAX) {
        return false;
    }
    !image.is_empty() || !name.is_empty() && key.to_lowercase().ends_with("containers")
}

/// Replaces every command, argument and script in an object, in a container or not.
pub fn commands_with(object: &Object, replace: Replace<'_>) -> Object {
    match commands_in(object, &Redactor::new(replace)) {
        Some(redacted) => Object::new(redacted),
        None => object.clone(),
    }
}

fn commands_in(node: &Value, redactor: &Redactor<'_>) -> Option<Value> {
    if !node.is_map() {
        return node.edit_items(|item| commands_in(item, redactor));
    }
    node.edit_entries(|key, child| {
        let is_text = child.one_or_many().iter().all(Value::is_scalar);
        if is_text && COMMAND_KEYS.contains(&key) {
            redactor.everything(child)
        } else {
            commands_in(child, redactor)
        }
    })
}
