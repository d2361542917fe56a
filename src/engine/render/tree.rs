//! An object's owners and parts as a tree, with a line for each.

use super::Style;
use super::describe::next_steps;
use super::page::Page;
use super::wrap::{one_line, width, wrap};
use crate::base::text::count;
use crate::engine::model::{Entry, Fold, Node, State, Stop, Subject, Summary, Tree};
use crate::engine::snapshot::Gap;

/// Marks the object that was asked about. It is in the margin, where no name can imitate it.
const MARK: &str = "> ";
const MARGIN: &str = "  ";

/// A summary's tree, then what to do about its verdict, and what could not be read.
pub fn tree(summary: &Summary, style: Style) -> String {
    let mut drawing = Drawing {
        text: String::new(),
        style,
    };
    if let Some(tree) = &summary.tree {
        drawing.draw(tree, None, "", "");
    }
    let footer = [
        next_steps(&summary.finding),
        Entry::text("Hidden", super::hidden(&summary.hidden)),
    ];
    drawing.text + &Page::render(&footer, style)
}

struct Drawing {
    text: String,
    style: Style,
}

/// The words of one line, in the order in which they are printed. They are safe for a terminal.
struct Line {
    name: String,
    state: Option<State>,
    note: String,
}

impl Drawing {
    /// `branch` goes before the tree's first line, and `trunk` before all others. `home` is the
    /// namespace of the line above, which is not repeated.
    fn draw(&mut self, tree: &Tree, home: Option<&str>, branch: &str, trunk: &str) {
        let margin = match tree.node {
            Node::Object { is_asked: true, .. } => MARK,
            _ => MARGIN,
        };
        let stem = if tree.parts.is_empty() { ' ' } else { '│' };
        self.write(
            &Line::of(&tree.node, home),
            &format!("{margin}{branch}"),
            &format!("{MARGIN}{trunk}{stem}   "),
        );
        let home = match &tree.node {
            Node::Object { subject, .. } => subject.namespace.as_deref(),
            _ => None,
        };
        for (index, part) in tree.parts.iter().enumerate() {
            if index + 1 == tree.parts.len() {
                self.draw(part, home, &format!("{trunk}└─ "), &format!("{trunk}   "));
            } else {
                self.draw(part, home, &format!("{trunk}├─ "), &format!("{trunk}│  "));
            }
        }
    }

    /// Writes a line after `first`, and what does not fit there after `further`.
    fn write(&mut self, line: &Line, first: &str, further: &str) {
        let mut head = line.name.clone();
        let mut painted = line.name.clone();
        if let Some(state) = line.state {
            head.push_str(&format!(", {state}"));
            painted.push_str(&format!(", {}", self.style.highlight(&state.to_string())));
        }
        let whole = format!("{head}{}", line.note);
        let room = self.style.width.saturating_sub(width(first));
        let hang = width(further).saturating_sub(width(first));
        for (index, piece) in wrap(&whole, room, hang).into_iter().enumerate() {
            let row = match piece.strip_prefix(&head) {
                _ if index > 0 => format!("{further}{piece}\n"),
                Some(rest) => format!("{first}{painted}{rest}\n"),
                None => format!("{first}{piece}\n"),
            };
            self.text.push_str(&row);
        }
    }
}

impl Line {
    fn of(node: &Node, home: Option<&str>) -> Self {
        match node {
            Node::Object {
                subject,
                finding,
                others,
                ..
            } => {
                let mut name = name(subject, home);
                if *others > 0 {
                    name.push_str(&format!(" (and {others} more)"));
                }
                let mut note = one_line(&super::message(finding));
                if !note.is_empty() {
                    note.insert_str(0, ": ");
                }
                let state = Some(finding.state);
                Self { name, state, note }
            }
            Node::Folded {
                kind,
                count: number,
                why,
            } => {
                let name = one_line(&count(*number, kind));
                match why {
                    Fold::Twins(state) => Self {
                        name,
                        state: Some(*state),
                        note: String::new(),
                    },
                    Fold::Ended => Self::noted(name, "ended"),
                    Fold::Unused => Self::noted(name, "scaled down or replaced"),
                    Fold::PastLimit => Self::noted(name, "not shown: the tree is too large"),
                }
            }
            Node::Named { subject, why } => Self::noted(name(subject, home), why_stopped(why)),
        }
    }

    /// A line that has a note in place of a state.
    fn noted(name: String, note: &str) -> Self {
        Self {
            name,
            state: None,
            note: format!(" ({note})"),
        }
    }
}

fn name(subject: &Subject, home: Option<&str>) -> String {
    let Subject { kind, name, .. } = subject;
    one_line(&match subject.namespace.as_deref() {
        Some(namespace) if Some(namespace) != home => format!("{kind} {namespace}/{name}"),
        _ => format!("{kind} {name}"),
    })
}

fn why_stopped(why: &Stop) -> &'static str {
    match why {
        Stop::Cycle => "a cycle: it is among its own owners",
        Stop::Shared => "also a part of an object above",
        Stop::Missing => "not found",
        Stop::Unread(Gap::Denied) => "you may not read it",
        Stop::Unread(Gap::TooFar) => "not followed: too many links away",
        Stop::Unread(_) => "not read",
    }
}
