//! The way to a leaf as text, and leaves as `key=value`.

use std::collections::HashMap;

use super::{Wording, join_present, squashed};
use crate::base::text::tree;
use crate::base::value::Value;
use crate::engine::kyverno::anchors::{Anchor, Leaf, Scope, Step, Usage};

const SETTINGS_IN_A_LINE: usize = 10;
const LONGEST_PAIR: usize = 200;

/// Such as `spec.initContainers?[].image`. A parent that may be absent has a `?`.
pub(super) fn path(steps: &[Step<'_>]) -> String {
    let mut path = String::new();
    let mut may_be_absent = false;
    for step in steps {
        if may_be_absent {
            path.push('?');
        }
        may_be_absent = matches!(step, Step::Key(Anchor::Equality | Anchor::Existence, _));
        match *step {
            Step::Key(_, key) => path = tree::join(&path, key),
            Step::EveryElement => path += "[]",
            Step::SomeElement => path += "[some]",
            Step::AddedElement(0) => path += "[+]",
            Step::AddedElement(index) => path += &format!("[+{}]", index + 1),
            Step::Element(index) | Step::IgnoredElement(index) => path += &format!("[{index}]"),
        }
    }
    path
}

/// The leaves of a tree that has no anchors.
pub(super) fn data_leaves(tree: &Value) -> Vec<Leaf<'_>> {
    Scope::of(tree, Usage::Data, None).leaves
}

/// Whether a key at the top of a Secret holds its values.
pub(super) fn holds_secret_values(key: &str) -> bool {
    matches!(key, "data" | "stringData")
}

/// Values by their parents, to be shown as `parent: a=1, b=2`.
#[derive(Default)]
pub(super) struct Settings {
    parents: Vec<(String, Vec<String>)>,
    positions: HashMap<String, usize>,
}

impl Settings {
    pub fn add(&mut self, steps: &[Step<'_>], value: &str) {
        let (parent, key) = match steps {
            [parent @ .., Step::Key(_, key)] => (path(parent), (*key).to_owned()),
            _ => (String::new(), path(steps)),
        };
        let next = self.parents.len();
        let position = *self.positions.entry(parent.clone()).or_insert(next);
        if position == next {
            self.parents.push((parent, Vec::new()));
        }
        self.parents[position].1.push(format!("{key}={value}"));
    }

    pub fn lines(self, wording: Wording) -> Vec<String> {
        let mut lines = Vec::new();
        for (parent, settings) in self.parents {
            let settings = wording.first(settings, SETTINGS_IN_A_LINE).join(", ");
            lines.push(join_present([parent, settings], ": "));
        }
        lines
    }
}

impl Wording {
    /// A tree as `a.b=1, c=2`, less what is empty and the default algorithm.
    pub(super) fn pairs(self, tree: &Value) -> String {
        let mut pairs = Vec::new();
        for Leaf { steps, value } in data_leaves(tree) {
            let path = path(&steps);
            if value.is_empty() || (path.ends_with("Algorithm") && value.str() == "sha256") {
                continue;
            }
            let mut value = squashed(value);
            if !self.is_wide {
                value = self.cut(without_pem(&value), LONGEST_PAIR);
            }
            pairs.push(join_present([path, value], "="));
        }
        pairs.join(", ")
    }
}

/// A key or a certificate fills a screen and tells a reader nothing, so it becomes `<PUBLIC KEY>`.
fn without_pem(text: &str) -> String {
    let mut shown = String::new();
    let mut rest = text;
    while let Some((before, block)) = rest.split_once("-----BEGIN ")
        && let [label, _, end, after] = Vec::from_iter(block.splitn(4, "-----"))[..]
        && end.starts_with("END ")
    {
        shown.extend([before, "<", label, ">"]);
        rest = after;
    }
    shown + rest
}
