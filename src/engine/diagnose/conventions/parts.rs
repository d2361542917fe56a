//! Conditions below the top of a status: one list for each listener, parent or member.

use std::collections::BTreeSet;

use super::conditions::{self, Condition};
use super::evidence::{Assessment, Evidence, NO_EVIDENCE, Precedence};
use super::history::{self, is_past_or_desired};
use crate::base::text::tree;
use crate::base::value::Value;

/// How far below the top of a status parts are looked for.
pub const MAX_DEPTH: usize = 8;

/// A place in a status that has conditions of its own.
pub struct Part {
    /// Its path, with a name in place of an index where it has one: `listeners[https]`.
    path: String,
    pub conditions: Vec<Condition>,
    /// Whether it is an attempt that has ended, or lies within one.
    is_over: bool,
}

impl Part {
    /// A part's trouble counts as the object's own, but its health or its pause is only a detail.
    pub fn evidence(&self) -> Vec<Evidence> {
        let mut evidence = conditions::evidence(&self.conditions);
        if evidence.is_empty() {
            let fact = format!("{}: no condition says how it is", self.path);
            return vec![Evidence::new(Assessment::DETAIL_UNKNOWN, NO_EVIDENCE, fact)];
        }
        for Evidence { assessment, .. } in &mut evidence {
            match assessment.precedence {
                Precedence::Well => *assessment = Assessment::DETAIL_WELL,
                Precedence::Paused => assessment.precedence = Precedence::DetailAmiss,
                _ => {}
            }
        }
        evidence
    }

    /// Whether its conditions are of the `newest` generation, or do not say which they are of.
    fn is_current(&self, newest: Option<i64>) -> bool {
        let own = conditions::newest_generation(&self.conditions);
        own.is_none() || own == newest
    }
}

/// Every part of a status.
pub fn find(status: &Value) -> Vec<Part> {
    let mut parts = Vec::new();
    collect(status, "", 0, false, &mut parts);
    parts
}

/// The parts of a status, without past attempts and those that a newer one of the same name has
/// superseded. A controller that was replaced leaves its last report behind.
pub fn current(status: &Value) -> Vec<Part> {
    let mut parts = find(status);
    parts.retain(|part| !part.is_over);
    let newest = newest_generation(&parts);
    let mut current_paths = BTreeSet::new();
    for part in &parts {
        if part.is_current(newest) {
            current_paths.insert(part.path.clone());
        }
    }
    parts.retain(|part| part.is_current(newest) || !current_paths.contains(&part.path));
    parts
}

/// The newest generation that any part's conditions were written for.
pub fn newest_generation(parts: &[Part]) -> Option<i64> {
    let mut newest = None;
    for part in parts {
        newest = newest.max(conditions::newest_generation(&part.conditions));
    }
    newest
}

/// A status without its own conditions and those of its parts. Conditions stay if they are of the
/// past, or if some of them cannot be read.
pub fn without_conditions(status: &Value) -> Value {
    status.rewrite(&|key, node| {
        if !are_all_readable(node.get("conditions")?) || is_past_or_desired(key) {
            return None;
        }
        Some(node.retain(|key| key != "conditions"))
    })
}

fn are_all_readable(conditions: &Value) -> bool {
    match conditions {
        Value::List(list) => list
            .items
            .iter()
            .all(|one| one["type"].non_empty_str().is_some()),
        Value::Map(_) => conditions::read(conditions, "").len() == conditions.entries().len(),
        _ => false,
    }
}

fn collect(node: &Value, path: &str, depth: usize, is_over: bool, parts: &mut Vec<Part>) {
    let is_over = is_over || depth > 0 && history::has_ended(node);
    if depth > 0
        && let Some(conditions) = node.get("conditions")
    {
        parts.push(Part {
            path: path.to_owned(),
            conditions: conditions::read(conditions, path),
            is_over,
        });
    }
    if depth == MAX_DEPTH {
        return;
    }
    for (key, child) in node.entries() {
        if !child.is_scalar() && key != "conditions" && !is_past_or_desired(key) {
            let is_over = is_over || history::is_record(key);
            collect(child, &tree::join(path, key), depth + 1, is_over, parts);
        }
    }
    for (index, child) in node.list().iter().enumerate() {
        if child.is_map() {
            let path = element_path(path, index, child);
            collect(child, &path, depth + 1, is_over, parts);
        }
    }
}

/// The path of a list's element, with its name in place of its index if it has one.
pub fn element_path(list: &str, index: usize, element: &Value) -> String {
    match history::element_name(element) {
        Some(name) => format!("{list}[{name}]"),
        None => format!("{list}[{index}]"),
    }
}
