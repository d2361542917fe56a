//! Evidence from the plain fields of a status's parts: its members, components or disks.
//!
//! A controller may call itself Ready over a part that it reports as broken. What it records of
//! past attempts does not count, and neither do the settings that it repeats.

use super::evidence::{Evidence, Precedence};
use super::words::has_word;
use super::{flags, history, parts, phase};
use crate::base::text::tree;
use crate::base::value::Value;

/// The words of a key below which are settings, or findings about other things.
#[rustfmt::skip]
const NOT_PARTS: &[&str] = &[
    "annotations", "conditions", "config", "configuration", "data", "findings", "inputs", "labels",
    "metadata", "options", "outputs", "parameters", "policy", "selector", "settings", "tags",
    "template", "values", "violations",
];

/// A path repeats in every part below it, so a longer one would cost more than its object's size.
const LONGEST_PATH: usize = 1000;

pub fn evidence(status: &Value) -> Vec<Evidence> {
    let mut search = Search {
        is_of_a_run: history::is_of_a_run(status),
        found: Vec::new(),
    };
    search.children(status, "", 0);
    search.found
}

struct Search {
    is_of_a_run: bool,
    found: Vec<Evidence>,
}

impl Search {
    fn children(&mut self, map: &Value, path: &str, depth: usize) {
        if depth == parts::MAX_DEPTH {
            return;
        }
        for (key, child) in map.entries() {
            if child.is_scalar() || !may_hold_parts(key) || history::is_log(child.list()) {
                continue;
            }
            let path = tree::join(path, key);
            if path.len() > LONGEST_PATH {
                continue;
            }
            if child.is_map() {
                self.part(child, &path, depth + 1);
            }
            for (index, element) in child.list().iter().enumerate() {
                if element.is_map() {
                    let path = parts::element_path(&path, index, element);
                    self.part(element, &path, depth + 1);
                }
            }
        }
    }

    fn part(&mut self, part: &Value, path: &str, depth: usize) {
        if history::has_ended(part) {
            return;
        }
        for (key, value) in part.entries() {
            if value.is_empty() || history::is_past_or_desired(key) {
                continue;
            }
            let mut evidence = phase::of_part(path, key, part);
            if evidence.is_none() {
                evidence = flags::of_part(path, key, part);
            }
            // A run lists the workers that it has replaced, as in `executors: {a: FAILED}`.
            if evidence.is_none() && !self.is_of_a_run {
                evidence = phase::of_any_field(path, key, part);
            }
            self.found.extend(evidence.and_then(as_detail));
        }
        self.children(part, path, depth);
    }
}

fn may_hold_parts(key: &str) -> bool {
    !history::is_past_or_desired(key) && !history::is_record(key) && !has_word(key, NOT_PARTS)
}

/// A part's trouble overrules an object that says it is well, but not one that is at work on it.
/// A part that is on its way counts where nothing speaks for the whole. One that is well proves nothing.
fn as_detail(mut evidence: Evidence) -> Option<Evidence> {
    let state = evidence.assessment.state;
    evidence.assessment = if state.needs_a_person() {
        Precedence::NotReady.suggests(state)
    } else if state.is_promise() {
        Precedence::DetailAmiss.suggests(state)
    } else {
        return None;
    };
    Some(evidence.inferred())
}
