//! A summary as text, in the aligned style of `kubectl describe`.

use jiff::Timestamp;

use super::grid::Grid;
use super::wrap::{neutralise, one_line, width, wrap, wrap_command};
use super::{Style, paint};
use crate::base::text::{cut, more, time};
use crate::engine::model::{Block, Body, Cell, Entry, Form, Summary, Table};

const INDENT: usize = 2;
/// A longer label does not push its neighbours' values to the right.
const LONGEST_ALIGNED: usize = 36;
/// Past this many characters a line of a value is cut.
const LONGEST_TEXT: usize = 1500;
const TABLE_TAIL_LINES: usize = 3;

pub fn describe(summary: &Summary, now: Timestamp, style: Style) -> String {
    let Summary {
        object, verdict, ..
    } = summary;
    let age = object
        .created()
        .map(|created| format!(", {} old", time::age(created, now)))
        .unwrap_or_default();
    let head = [
        Entry::text(
            "Name",
            one_line(&format!("{} ({}{age})", object.full_name(), object.kind())),
        ),
        Entry::text("Status", verdict.to_string()),
        Entry::text("Next", &verdict.next),
    ];
    let foot = [
        Entry::text("Hidden", summary.hidden.to_string()),
        Entry::text(
            "Printer",
            summary
                .cluster_printer
                .as_ref()
                .map_or(String::new(), |name| format!("{name} (from the cluster)")),
        ),
    ];
    let events = Entry::new("Events", Body::Table(summary.events.clone()));
    let entries: Vec<&Entry> = head
        .iter()
        .chain(&summary.entries)
        .chain([&events])
        .chain(&foot)
        .collect();
    let mut page = Page {
        text: String::new(),
        style,
    };
    page.entries(&entries, 0);
    let state = verdict.state.to_string();
    match page.text.split_once("\nStatus:").filter(|_| style.colour) {
        Some((above, below)) => format!(
            "{above}\nStatus:{}",
            below.replacen(&state, &style.word(&state), 1)
        ),
        None => page.text,
    }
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
        for line in text.lines() {
            let line = if self.style.wide {
                line.to_owned()
            } else {
                cut(line, LONGEST_TEXT)
            };
            let room = room.saturating_sub(column);
            let parts = match line.starts_with("kubectl ") {
                true => wrap_command(&line, room, hang),
                false => wrap(&line, room, hang)
                    .into_iter()
                    .map(str::to_owned)
                    .collect(),
            };
            for (number, part) in parts.iter().enumerate() {
                let pad = (column + if number > 0 { hang } else { 0 }).saturating_sub(width(label));
                self.line(
                    indent,
                    &format!("{}{:pad$}{part}", std::mem::take(&mut label), ""),
                );
            }
        }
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
