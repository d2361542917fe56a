//! A summary as text, in the aligned style of `kubectl describe`.

use jiff::Timestamp;

use super::grid::Grid;
use super::wrap::{neutralise, one_line, width, wrap, wrap_command};
use super::{Style, paint};
use crate::base::text::{cut, more, time};
use crate::engine::model::{Block, Body, Cell, Entry, Form, Step, Summary, Table};

const INDENT: usize = 2;
/// A longer label does not push its neighbours' values to the right.
const LONGEST_ALIGNED: usize = 36;
/// Past this many characters a line of a value is cut.
const LONGEST_TEXT: usize = 1500;
const TABLE_TAIL_LINES: usize = 3;

/// A job's summary should fit one screen. Its Events take only the lines that the rest leaves.
const SCREEN_LINES: usize = 30;
/// Besides their rows, Events take a label, headings and a count of those left out. One more line
/// is kept for what was hidden.
const LINES_AROUND_EVENTS: usize = 4;

pub fn describe(summary: &Summary, now: Timestamp, style: Style) -> String {
    let mut events = summary.events.table(summary.events.limit);
    if summary.is_job && !events.rows.is_empty() {
        if !style.wide {
            let room = room_for_events(summary, now);
            events = summary.events.table(summary.events.limit.min(room));
        }
        events.tail_lines = Some(1);
    }
    page(summary, events, super::hidden(&summary.hidden), now, style)
}

/// It is measured at the width of a pipe, so that every terminal shows the same Events.
fn room_for_events(summary: &Summary, now: Timestamp) -> usize {
    let rest = page(
        summary,
        Table::default(),
        String::new(),
        now,
        Style::default(),
    );
    SCREEN_LINES
        .saturating_sub(rest.lines().count() + LINES_AROUND_EVENTS)
        .max(1)
}

fn page(summary: &Summary, events: Table, hidden: String, now: Timestamp, style: Style) -> String {
    let Summary {
        object, finding, ..
    } = summary;
    let mut about = object.kind().to_owned();
    if let Some(created) = object.created() {
        about.push_str(&format!(", {} old", time::age(created, now)));
    }
    let status = Cell {
        form: Form::Status(finding.state),
        ..Cell::text(super::status(finding))
    };
    let next = Cell {
        form: Form::Steps(finding.steps.clone()),
        ..Cell::text(super::next(finding))
    };
    let head = [
        Entry::text(
            "Name",
            one_line(&format!("{} ({about})", object.full_name())),
        ),
        Entry::new("Status", Body::Value(status)),
        Entry::new("Next", Body::Value(next)),
    ];
    let mut foot = vec![
        Entry::new("Events", Body::Table(events)),
        Entry::text("Hidden", hidden),
    ];
    if let Some(name) = &summary.cluster_printer {
        foot.push(Entry::text("Printer", format!("{name} (from the cluster)")));
    }
    let entries: Vec<&Entry> = head.iter().chain(&summary.entries).chain(&foot).collect();
    let mut page = Page {
        text: String::new(),
        style,
    };
    page.entries(&entries, 0);
    page.text
}

/// Fields alone, with no heading.
pub fn entries(entries: &[Entry], style: Style) -> String {
    let mut page = Page {
        text: String::new(),
        style,
    };
    page.entries(&entries.iter().collect::<Vec<_>>(), 0);
    page.text
}

struct Page {
    text: String,
    style: Style,
}

impl Page {
    fn line(&mut self, indent: usize, text: &str) {
        self.text.extend(std::iter::repeat_n(
            ' ',
            if text.is_empty() { 0 } else { indent },
        ));
        self.text.push_str(text);
        self.text.push('\n');
    }

    fn entries(&mut self, entries: &[&Entry], indent: usize) {
        let entries = entries.iter().filter(|entry| !entry.body.is_empty());
        let labelled: Vec<(String, &Body)> = entries
            .map(|entry| (one_line(&entry.label), &entry.body))
            .collect();
        let longest = LONGEST_ALIGNED.min(self.style.width.saturating_sub(indent) / 3);
        let inline = labelled
            .iter()
            .filter(|(_, body)| matches!(body, Body::Value(_)))
            .map(|(label, _)| width(label));
        let column = inline.filter(|width| *width <= longest).max().unwrap_or(0) + ":  ".len();
        for (label, body) in &labelled {
            let label = if label.is_empty() {
                String::new()
            } else {
                format!("{label}:")
            };
            if !matches!(body, Body::Value(_)) && !label.is_empty() {
                self.line(indent, &label);
            }
            let inner = if label.is_empty() {
                indent
            } else {
                indent + INDENT
            };
            match body {
                Body::Value(cell) => self.value(&label, cell, indent, column),
                Body::Group(entries) => self.entries(&entries.iter().collect::<Vec<_>>(), inner),
                Body::Table(table) => self.table(table, inner),
                Body::Blocks(blocks, left_out) => self.blocks(blocks, *left_out, inner),
            }
        }
    }

    fn value(&mut self, label: &str, cell: &Cell, indent: usize, column: usize) {
        let text = match cell.form {
            Form::Share(share) if self.style.terminal => {
                format!("{} {}", paint::bar(share), cell.text).into()
            }
            _ => neutralise(&cell.text),
        };
        let room = self.style.width.saturating_sub(indent);
        let mut label = label;
        let mut column = if label.is_empty() {
            0
        } else {
            column.max(width(label) + 1)
        };
        // After a very long label there is no room to wrap in, so the value starts below it.
        if column > room / 2 && column + width(&text) > room {
            self.line(indent, label);
            (label, column) = ("", INDENT);
        }
        // Where a value has several lines, the wrapped parts hang deeper, so that its own lines stand out.
        let hang = if text.contains('\n') { INDENT } else { 0 };
        let room = room.saturating_sub(column);
        let mut state = match cell.form {
            Form::Status(state) => Some(state.to_string()),
            _ => None,
        };
        for parts in self.wrap_lines(&cell.form, &text, room, hang) {
            for (number, mut part) in parts.into_iter().enumerate() {
                if let Some(state) = state.take() {
                    part = part.replacen(&state, &self.style.word(&state), 1);
                }
                let pad = (column + if number > 0 { hang } else { 0 }).saturating_sub(width(label));
                self.line(
                    indent,
                    &format!("{}{:pad$}{part}", std::mem::take(&mut label), ""),
                );
            }
        }
    }

    /// Each line of a value, in the parts that it wraps to. A command stays one that can be pasted.
    fn wrap_lines(&self, form: &Form, text: &str, room: usize, hang: usize) -> Vec<Vec<String>> {
        let whole = [Step::Advice(text.to_owned())];
        let steps = match form {
            Form::Steps(steps) => steps.as_slice(),
            _ => &whole,
        };
        let mut lines = Vec::new();
        for step in steps {
            for line in neutralise(step.text()).lines() {
                let line = if self.style.wide {
                    line.to_owned()
                } else {
                    cut(line, LONGEST_TEXT)
                };
                lines.push(match step {
                    Step::Command(_) => wrap_command(&line, room, hang),
                    Step::Advice(_) => wrap(&line, room, hang)
                        .into_iter()
                        .map(str::to_owned)
                        .collect(),
                });
            }
        }
        lines
    }

    fn blocks(&mut self, blocks: &[Block], left_out: usize, indent: usize) {
        for (number, block) in blocks.iter().enumerate() {
            let title = if block.title.is_empty() {
                format!("#{}", number + 1)
            } else {
                one_line(&block.title)
            };
            let deeper = 2 * INDENT;
            for (number, part) in wrap(&title, self.style.width.saturating_sub(indent), deeper)
                .iter()
                .enumerate()
            {
                self.line(
                    indent + if number > 0 { deeper } else { 0 },
                    &self.style.bold(part),
                );
            }
            self.entries(&block.entries.iter().collect::<Vec<_>>(), indent + INDENT);
        }
        self.left_out(left_out, indent);
    }

    fn table(&mut self, table: &Table, indent: usize) {
        let is_used = |column: &usize| {
            table
                .rows
                .iter()
                .any(|row| row.get(*column).is_some_and(|c| !c.text.is_empty()))
        };
        let used: Vec<usize> = (0..table.headings.len()).filter(is_used).collect();
        let room = if self.style.wide {
            usize::MAX
        } else {
            self.style.width.saturating_sub(indent)
        };
        let grid = Grid {
            headings: used
                .iter()
                .map(|&column| table.headings[column].clone())
                .collect(),
            rows: table
                .rows
                .iter()
                .map(|row| used.iter().filter_map(|&column| row.get(column)).collect())
                .collect(),
            show_headings: !used.is_empty(),
            gap: 2,
            fixed: 0,
            tail_lines: table.tail_lines.unwrap_or(TABLE_TAIL_LINES),
            room,
            widest: usize::MAX,
            longest_name: usize::MAX,
        };
        grid.lines(self.style)
            .iter()
            .for_each(|line| self.line(indent, line));
        self.left_out(table.left_out, indent);
    }

    fn left_out(&mut self, count: usize, indent: usize) {
        if count > 0 {
            self.line(indent, &more(count));
        }
    }
}
