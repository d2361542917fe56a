//! Fits a tree into a few lines, under its real keys.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;

use super::labels;
use crate::base::text::{cut, more, squash, time, tree};
use crate::base::value::Value;
use crate::engine::model::{Body, Cell, Entry};
use crate::engine::summary::Options;

/// Past this many lines the rest is only counted.
const MAX_LINES: usize = 20;
/// A branch is opened only if that keeps the outline within this many lines.
const MAX_LINES_BY_OPENING: usize = 12;
/// A branch whose text is no longer than this stays on one line.
const LONGEST_CLOSED_BRANCH: usize = 80;
/// Past this many characters a value is cut.
const LONGEST_TEXT: usize = 200;
/// A longer path would push its value out of line, so its parent becomes a heading.
const LONGEST_PATH: usize = 36;

pub struct Outliner {
    pub options: Options,
    pub now: Timestamp,
}

/// A node of the tree that is shown on one line.
#[derive(Clone)]
struct Line {
    /// The path of its parent, which is empty at the top.
    parent: String,
    /// The last step of its path, as it reads below a heading.
    step: String,
    path: String,
    value: Value,
}

impl Outliner {
    /// Opens branches from the top down, while there are lines to spare.
    pub fn outline(&self, root: &Value) -> Body {
        if !is_branch(root) {
            return self.value(root, &labels::quote_in_text(&root.to_string()));
        }
        let mut lines = children("", root);
        while let Some(opened) = open_one_level(&lines, self.options.limit(MAX_LINES_BY_OPENING)) {
            lines = opened;
        }
        let limit = self.options.limit(MAX_LINES);
        let left_out = lines.len().saturating_sub(limit);
        lines.truncate(limit);

        let mut entries = self.entries(&lines);
        if left_out > 0 {
            entries.push(Entry::text("", more(left_out)));
        }
        Body::Group(entries)
    }

    /// An entry for each line. A line with a long path goes under a heading, with its siblings.
    fn entries(&self, lines: &[Line]) -> Vec<Entry> {
        let mut headings = BTreeSet::new();
        for line in lines {
            if line.path.len() > LONGEST_PATH && !line.parent.is_empty() {
                headings.insert(line.parent.as_str());
            }
        }
        let mut groups: BTreeMap<&str, Vec<Entry>> = BTreeMap::new();
        for line in lines {
            if headings.contains(line.parent.as_str()) {
                let entry = self.leaf(&line.step, &line.value);
                groups.entry(&line.parent).or_default().push(entry);
            }
        }
        let mut entries = Vec::new();
        for line in lines {
            if !headings.contains(line.parent.as_str()) {
                entries.push(self.leaf(&line.path, &line.value));
            } else if let Some(group) = groups.remove(line.parent.as_str()) {
                // A group takes the place of its first line.
                entries.push(entry(&line.parent, Body::Group(group)));
            }
        }
        entries
    }

    fn leaf(&self, label: &str, value: &Value) -> Entry {
        entry(label, self.value(value, &value.to_string()))
    }

    /// Shows a value by its `full_text`. Unless wide, that is cut to one line, and a time is relative.
    fn value(&self, value: &Value, full_text: &str) -> Body {
        let text = if self.options.wide {
            full_text.trim_end().to_owned()
        } else if let Some(then) = value.time() {
            time::relative(then, self.now)
        } else {
            cut(&squash(full_text), LONGEST_TEXT)
        };
        Body::Value(Cell::plain(text, value.clone()))
    }
}

fn entry(label: &str, body: Body) -> Entry {
    Entry {
        // Without quotes a line feed would be printed as a space, and the key would read as two.
        is_label_quoted: label.contains('\n'),
        ..Entry::new(label, body)
    }
}

/// The lines with branches opened by one level, within `max_lines`. `None` if none can be opened.
fn open_one_level(lines: &[Line], max_lines: usize) -> Option<Vec<Line>> {
    let mut opened = Vec::new();
    let mut spare = max_lines.saturating_sub(lines.len());
    let mut has_changed = false;
    for line in lines {
        if line.is_worth_opening() {
            // The children take the place of their parent, so one of them costs nothing.
            let children = children(&line.path, &line.value);
            if !children.is_empty() && children.len() - 1 <= spare {
                spare -= children.len() - 1;
                has_changed = true;
                opened.extend(children);
                continue;
            }
        }
        opened.push(line.clone());
    }
    if has_changed { Some(opened) } else { None }
}

impl Line {
    fn is_worth_opening(&self) -> bool {
        let value = &self.value;
        // A map of one key reads better as a longer path: `a.b: 1`.
        if let [(key, _)] = value.entries()
            && tree::join(&self.path, key).len() <= LONGEST_PATH
        {
            return true;
        }
        // The size is known already, and saves making the text of a large branch.
        is_branch(value)
            && (value.size() > LONGEST_CLOSED_BRANCH
                || value.to_string().len() > LONGEST_CLOSED_BRANCH)
    }
}

fn is_branch(value: &Value) -> bool {
    value.is_map() || !value.list().iter().all(Value::is_scalar)
}

/// A line for each child of a map or a list that has something to show.
fn children(parent: &str, value: &Value) -> Vec<Line> {
    let mut lines = Vec::new();
    for (key, child) in value.entries() {
        if let Some(value) = shown_value(child) {
            lines.push(Line {
                parent: parent.to_owned(),
                step: key.to_string(),
                path: tree::join(parent, key),
                value,
            });
        }
    }
    for (index, child) in value.list().iter().enumerate() {
        if let Some(value) = shown_value(child) {
            lines.push(Line {
                parent: parent.to_owned(),
                step: format!("[{index}]"),
                path: format!("{parent}[{index}]"),
                value,
            });
        }
    }
    lines
}

/// Empty values are left out, except a map. That can be the whole point, as in `selfSigned: {}`.
fn shown_value(value: &Value) -> Option<Value> {
    if !value.is_empty() {
        Some(value.clone())
    } else if value.is_map() {
        Some("{}".into())
    } else {
        None
    }
}
