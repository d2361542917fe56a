//! A tree in a few lines, under its real keys.

use crate::model::{Body, Cell, Entry};
use crate::summary::Options;
use crate::text::{cut, more, squash, tree};
use crate::value::Value;

const LINES: usize = 20;
/// A branch that is shorter than this stays on one line.
const ONE_LINE: usize = 80;
const LONGEST_TEXT: usize = 200;

/// Opens branches from the top down, while there are lines to spare.
pub fn outline(root: &Value, options: Options) -> Body {
    let budget = options.limit(LINES);
    let cell = |value: &Value| {
        let text = if options.wide { value.to_string() } else { cut(&squash(&value.to_string()), LONGEST_TEXT) };
        Body::Value(Cell { text: text.trim_end().to_owned(), raw: value.clone(), ..Cell::default() })
    };
    if !is_branch(root) {
        return cell(root);
    }
    let mut lines = children("", root);
    while let Some(opened) = open(&lines, budget) {
        lines = opened;
    }
    let left_out = lines.split_off(budget.min(lines.len())).len();
    let entries = lines.iter().map(|(path, value)| Entry::new(path, cell(value)));
    Body::Group(entries.chain((left_out > 0).then(|| Entry::text("", more(left_out)))).collect())
}

/// The lines with long branches opened by one level, or `None` when no more can be.
fn open(lines: &[(String, Value)], budget: usize) -> Option<Vec<(String, Value)>> {
    let (mut opened, mut spare, mut changed) = (Vec::new(), budget.saturating_sub(lines.len()), false);
    for (path, value) in lines {
        let is_long = is_branch(value) && (value.size() > ONE_LINE || value.to_string().len() > ONE_LINE);
        let below = if is_long || value.entries().len() == 1 { children(path, value) } else { Vec::new() };
        match below.len().checked_sub(1).and_then(|added| spare.checked_sub(added)) {
            Some(left) => {
                (spare, changed) = (left, true);
                opened.extend(below);
            }
            None => opened.push((path.clone(), value.clone())),
        }
    }
    changed.then_some(opened)
}

fn is_branch(value: &Value) -> bool {
    value.is_map() || value.list().iter().any(|item| !item.is_scalar())
}

fn children(path: &str, value: &Value) -> Vec<(String, Value)> {
    let keyed = value.entries().iter().map(|(key, child)| (tree::join(path, key), child));
    let numbered = value.list().iter().enumerate().map(|(index, child)| (format!("{path}[{index}]"), child));
    // An empty map can be the whole point, as in `selfSigned: {}`.
    let shown = |child: &Value| if child.is_map() && child.is_empty() { "{}".into() } else { child.clone() };
    keyed.chain(numbered).map(|(path, child)| (path, shown(child))).filter(|(_, child)| !child.is_empty()).collect()
}
