//! A tree in a few lines, under its real keys.

use std::collections::BTreeMap;

use jiff::Timestamp;

use crate::base::text::{cut, more, squash, time, tree};
use crate::base::value::Value;
use crate::engine::model::{Body, Cell, Entry};
use crate::engine::summary::Options;

const MOST_LINES: usize = 20;
/// Branches are opened only while there are fewer lines than this.
const ROOMY_LINES: usize = 12;
/// A branch that is shorter than this stays on one line.
const ONE_LINE: usize = 80;
const LONGEST_TEXT: usize = 200;
/// A longer path would push its value out of line, so its parent becomes a heading.
const LONGEST_PATH: usize = 36;

#[derive(Clone)]
struct Line {
    parent: String,
    /// The last step of the path, as it reads below a heading.
    step: String,
    path: String,
    value: Value,
}

/// Opens branches from the top down, while there are lines to spare.
pub fn outline(root: &Value, options: Options, now: Timestamp) -> Body {
    let cell = |value: &Value| {
        let text = match value.time() {
            _ if options.wide => value.to_string(),
            Some(then) => time::relative(then, now),
            None => cut(&squash(&value.to_string()), LONGEST_TEXT),
        };
        Body::Value(Cell {
            text: text.trim_end().to_owned(),
            raw: value.clone(),
            ..Cell::default()
        })
    };
    if !is_branch(root) {
        return cell(root);
    }
    let mut lines = children("", root);
    while let Some(opened) = open(&lines, options.limit(ROOMY_LINES)) {
        lines = opened;
    }
    let left_out = lines
        .split_off(options.limit(MOST_LINES).min(lines.len()))
        .len();

    let mut headed: BTreeMap<&str, Vec<Entry>> = BTreeMap::new();
    for line in lines
        .iter()
        .filter(|line| line.path.len() > LONGEST_PATH && !line.parent.is_empty())
    {
        headed.entry(&line.parent).or_default();
    }
    for line in &lines {
        headed
            .entry(&line.parent)
            .and_modify(|below| below.push(Entry::new(&line.step, cell(&line.value))));
    }
    let entries = lines
        .iter()
        .filter_map(|line| match headed.get_mut(line.parent.as_str()) {
            Some(below) if below.is_empty() => None,
            Some(below) => Some(Entry::new(&line.parent, Body::Group(std::mem::take(below)))),
            None => Some(Entry::new(&line.path, cell(&line.value))),
        });
    Body::Group(
        entries
            .chain((left_out > 0).then(|| Entry::text("", more(left_out))))
            .collect(),
    )
}

/// The lines with long branches opened by one level, or `None` when no more can be.
fn open(lines: &[Line], budget: usize) -> Option<Vec<Line>> {
    let (mut opened, mut spare, mut changed) =
        (Vec::new(), budget.saturating_sub(lines.len()), false);
    for line @ Line { path, value, .. } in lines {
        let is_long =
            is_branch(value) && (value.size() > ONE_LINE || value.to_string().len() > ONE_LINE);
        let is_chain =
            matches!(value.entries(), [(key, _)] if tree::join(path, key).len() <= LONGEST_PATH);
        let below = if is_long || is_chain {
            children(path, value)
        } else {
            Vec::new()
        };
        match below
            .len()
            .checked_sub(1)
            .and_then(|added| spare.checked_sub(added))
        {
            Some(left) => {
                (spare, changed) = (left, true);
                opened.extend(below);
            }
            None => opened.push(line.clone()),
        }
    }
    changed.then_some(opened)
}

fn is_branch(value: &Value) -> bool {
    value.is_map() || value.list().iter().any(|item| !item.is_scalar())
}

fn children(parent: &str, value: &Value) -> Vec<Line> {
    let keyed = value
        .entries()
        .iter()
        .map(|(key, child)| (key.to_string(), tree::join(parent, key), child));
    let numbered = value
        .list()
        .iter()
        .enumerate()
        .map(|(at, child)| (format!("[{at}]"), format!("{parent}[{at}]"), child));
    let line = |(step, path, child): (String, String, &Value)| {
        // An empty map can be the whole point, as in `selfSigned: {}`.
        let value = if child.is_map() && child.is_empty() {
            "{}".into()
        } else {
            child.clone()
        };
        Line {
            parent: parent.to_owned(),
            step,
            path,
            value,
        }
    };
    keyed
        .chain(numbered)
        .map(line)
        .filter(|line| !line.value.is_empty())
        .collect()
}
