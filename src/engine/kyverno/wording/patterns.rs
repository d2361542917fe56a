//! Patterns, and the conditions that patches share with them.

use super::operators::{MUST_BE_SET, note_on_absence};
use super::paths::path;
use super::{Wording, aside, chain, spelled};
use crate::base::text::tree;
use crate::base::value::Value;
use crate::engine::kyverno::anchors::{Anchor, Leaf, Scope, Step, Usage};

/// Keys that no object lacks, so that nothing needs saying about their absence.
const ALWAYS_SET: [&str; 4] = ["image", "kind", "name", "namespace"];

/// Kyverno stops at a condition that fits nothing, and skips the rule with what it has not yet looked at.
const MAY_BE_SKIPPED: &str = "Kyverno may skip all of this if a \"where\" fits nothing";

impl Wording {
    /// The `pattern` or `anyPattern` of a rule or a loop.
    pub(super) fn patterns(self, body: &Value) -> Vec<String> {
        // In a loop a pattern starts at the element, unless `elementScope` says otherwise.
        let root = match body.get("list") {
            Some(_) if body["elementScope"].is_false() => Some("object"),
            Some(_) => Some("element"),
            None => None,
        };
        let scope = Scope::of(&body["pattern"], Usage::Pattern, root);
        let mut lines = self.tree(&scope, Usage::Pattern);
        let mut alternatives = Vec::new();
        for pattern in body["anyPattern"].one_or_many() {
            let scope = Scope::of(pattern, Usage::Pattern, root);
            let mut parts = vec![self.anchored(&scope, Usage::Pattern).join(" and ")];
            parts.extend(self.only_if(&scope, Usage::Pattern));
            alternatives.push(super::join_present(parts, ", "));
        }
        lines.extend(chain("or", alternatives));
        lines
    }

    /// The whole of a pattern or a patch.
    pub(super) fn tree(self, scope: &Scope<'_>, usage: Usage) -> Vec<String> {
        let mut lines = self.anchored(scope, usage);
        lines.extend(self.only_if(scope, usage));
        let has_others = scope.leaves.len() + scope.inner.len() > 1;
        if has_others && scope.inner.iter().any(|inner| may_skip_all(inner, usage)) {
            lines.push(MAY_BE_SKIPPED.to_owned());
        }
        lines
    }

    /// What always holds in a scope, then what each condition in it narrows.
    fn anchored(self, scope: &Scope<'_>, usage: Usage) -> Vec<String> {
        let start = scope.steps.len();
        let mut lines = match usage {
            Usage::Pattern => self.demands(&scope.leaves, start, usage),
            _ => self.changes(&scope.leaves, start),
        };
        let (mut in_lists, mut in_maps) = (Vec::new(), Vec::new());
        for inner in &scope.inner {
            match inner.steps.last() {
                Some(Step::EveryElement | Step::IgnoredElement(_)) => &mut in_lists,
                _ => &mut in_maps,
            }
            .push(self.narrowed(inner, start, usage));
        }
        for (lead, narrowed) in [("for each", in_lists), ("in", in_maps)] {
            for line in merged(narrowed) {
                // Inside another scope, parentheses show where this one ends.
                lines.push(match start {
                    0 => format!("{lead} {line}"),
                    _ => format!("({lead} {line})"),
                });
            }
        }
        lines
    }

    /// The conditions on the whole of a tree.
    fn only_if(self, scope: &Scope<'_>, usage: Usage) -> Vec<String> {
        let conditions = self.demands(&scope.conditions, 0, usage);
        let lines = conditions.iter().map(|line| format!("only if {line}"));
        lines.collect()
    }

    /// Such as `spec.containers[] where name is web: tty is false`.
    fn narrowed(self, scope: &Scope<'_>, start: usize, usage: Usage) -> String {
        let steps = &scope.steps[start..];
        let mut line = path(steps);
        if let [.., Step::Key(Anchor::Equality, _)] = steps {
            line.push('?');
        }
        line += &aside(note_on_list(steps).unwrap_or_default());
        if usage == Usage::Patch && scope.has_global_condition() {
            line += " (ignored: it has a global anchor)";
        }
        let conditions = self.demands(&scope.conditions, scope.steps.len(), usage);
        line += &super::say(" where ", conditions.join(" and "));
        let separator = if usage == Usage::Patch { "; " } else { " and " };
        format!("{line}: {}", self.anchored(scope, usage).join(separator))
    }

    /// A line for each leaf, whose path is shown from step `start` on.
    fn demands(self, leaves: &[Leaf<'_>], start: usize, usage: Usage) -> Vec<String> {
        let lines = leaves.iter().map(|leaf| self.demand(leaf, start, usage));
        merged(lines.collect())
    }

    fn demand(self, leaf: &Leaf<'_>, start: usize, usage: Usage) -> String {
        let steps = &leaf.steps[start..];
        let mut path = path(steps);
        let mut notes = Vec::new();
        let expectation = match (leaf.value.list(), steps.last()) {
            (_, Some(Step::Key(Anchor::Negation, _))) => "is absent".to_owned(),
            ([], _) => {
                notes.extend(note_on_absent_key(steps, leaf.value, usage));
                self.expectation(leaf.value)
            }
            // Kyverno holds every element against the pattern's first, and ignores the others.
            ([first, ignored @ ..], _) => {
                path += "[]";
                notes.extend(note_on_absent_key(steps, leaf.value, usage));
                if !ignored.is_empty() {
                    let ignored = Vec::from_iter(ignored.iter().map(spelled));
                    notes.push(format!("ignored: {}", ignored.join(", ")));
                }
                self.expectation(first)
            }
        };
        notes.extend(note_on_list(steps));
        format!("{path} {expectation}{}", aside(notes.join(", ")))
    }
}

/// Joins lines that differ in one key, and drops repeats.
pub(super) fn merged(lines: Vec<String>) -> Vec<String> {
    if lines.len() < 2 {
        return lines;
    }
    tree::merge_optional_paths(&Vec::from_iter(lines.iter().map(String::as_str)))
}

/// A patch goes on past a list in which nothing fits. A global condition has a line of its own.
fn may_skip_all(scope: &Scope<'_>, usage: Usage) -> bool {
    let is_passed_over = usage == Usage::Patch && scope.steps.contains(&Step::EveryElement);
    !is_passed_over && scope.conditions.iter().any(|one| !one.has(Anchor::Global))
}

/// What becomes of a demand if its key, or a parent of it, is absent.
fn note_on_absent_key(steps: &[Step<'_>], value: &Value, usage: Usage) -> Option<String> {
    let mut notes = Vec::new();
    match steps.last() {
        Some(Step::Key(Anchor::Equality, _)) => return Some("if set".to_owned()),
        Some(Step::Key(Anchor::None, key)) if !ALWAYS_SET.contains(key) => {
            notes.extend(note_on_absence(value).map(str::to_owned));
        }
        _ => {}
    }
    for (position, step) in steps.iter().enumerate().rev() {
        match (step, steps.get(position + 1)) {
            (Step::Key(Anchor::Equality, key), Some(Step::Key(..))) => {
                notes.push(format!("if {key} is set"));
            }
            (Step::Key(Anchor::Equality, _), _) => {}
            // A pattern's global condition holds where its key is absent. A patch's does not.
            (Step::Key(Anchor::Global, key), next)
                if usage == Usage::Pattern && !ALWAYS_SET.contains(key) =>
            {
                notes.push(match next {
                    Some(_) => format!("or {key} is absent"),
                    None => "or absent".to_owned(),
                });
            }
            _ => continue,
        }
        break;
    }
    let separator = if notes.first()? == MUST_BE_SET {
        " "
    } else {
        ", "
    };
    Some(notes.join(separator))
}

fn note_on_list(steps: &[Step<'_>]) -> Option<String> {
    steps.iter().find_map(|step| match step {
        Step::IgnoredElement(_) => Some("ignored: not first in its list".to_owned()),
        Step::Key(Anchor::Existence, list) => Some(format!("if {list} is set")),
        _ => None,
    })
}
