//! Lays entries out as labelled lines, with their values aligned and wrapped.
//!
//! Only a label starts at the left margin. The further lines of a value are indented, whatever the
//! value holds.

use super::grid::{Grid, Layout, UNLIMITED};
use super::wrap::{neutralise, one_line, width, wrap, wrap_command};
use super::{Style, paint};
use crate::base::text::{cut, more};
use crate::engine::model::{Block, Body, Cell, Entry, Form, Step, Table};

const INDENT: usize = 2;
/// A longer label does not push its neighbours' values to the right.
const LONGEST_ALIGNED_LABEL: usize = 36;
/// Past this many characters a line of a value is cut.
const LONGEST_TEXT: usize = 1500;
/// How many lines a cell in a table's last column may take, unless the table says otherwise.
const LAST_COLUMN_LINES: usize = 3;

pub struct Page {
    text: String,
    style: Style,
}

/// One printed line of a value.
struct ValueLine {
    /// How much deeper than the value's first line it starts.
    indent: usize,
    text: String,
}

impl Page {
    /// The text of the entries that are not empty.
    pub fn render<'a>(entries: impl IntoIterator<Item = &'a Entry>, style: Style) -> String {
        let mut page = Self {
            text: String::new(),
            style,
        };
        page.entries(entries, 0);
        page.text
    }

    fn line(&mut self, indent: usize, text: &str) {
        if !text.is_empty() {
            self.text.extend(std::iter::repeat_n(' ', indent));
            self.text.push_str(text);
        }
        self.text.push('\n');
    }

    /// How many columns are left after an indent.
    fn room(&self, indent: usize) -> usize {
        self.style.width.saturating_sub(indent)
    }

    fn entries<'a>(&mut self, entries: impl IntoIterator<Item = &'a Entry>, indent: usize) {
        let longest = LONGEST_ALIGNED_LABEL.min(self.room(indent) / 3);
        let mut label_width = 0;
        let mut labelled = Vec::new();
        for entry in entries {
            if entry.body.is_empty() {
                continue;
            }
            let mut label = label_text(entry);
            if matches!(entry.body, Body::Value(_)) && width(&label) <= longest {
                label_width = label_width.max(width(&label));
            }
            if !label.is_empty() {
                label.push(':');
            }
            labelled.push((label, &entry.body));
        }

        let value_column = label_width + ":  ".len();
        for (label, body) in labelled {
            match body {
                Body::Value(cell) => self.value(&label, cell, indent, value_column),
                Body::Group(entries) => {
                    let inner = self.heading(&label, indent);
                    self.entries(entries, inner);
                }
                Body::Table(table) => {
                    let inner = self.heading(&label, indent);
                    self.table(table, inner);
                }
                Body::Blocks { blocks, left_out } => {
                    let inner = self.heading(&label, indent);
                    self.blocks(blocks, inner);
                    self.left_out(*left_out, inner);
                }
            }
        }
    }

    /// Prints a label on a line of its own, and returns the indent of what belongs under it.
    fn heading(&mut self, label: &str, indent: usize) -> usize {
        if label.is_empty() {
            return indent;
        }
        self.line(indent, label);
        indent + INDENT
    }

    /// Prints a label and its value, which starts `value_column` after the indent if it can.
    fn value(&mut self, mut label: &str, cell: &Cell, indent: usize, value_column: usize) {
        let text = match cell.form {
            Form::Share(share) if self.style.terminal => paint::with_bar(share, &cell.text).into(),
            _ => neutralise(&cell.text),
        };
        let room = self.room(indent);
        let mut column = 0;
        if !label.is_empty() {
            column = value_column.max(width(label) + 1);
        }
        // After a very long label there is no room to wrap in, so the value starts below it.
        if column > room / 2 && column + width(&text) > room {
            self.line(indent, label);
            label = "";
            column = INDENT;
        }

        let mut lines = self.value_lines(&cell.form, &text, room.saturating_sub(column));
        if let Form::Status(state) = cell.form
            && let Some(first) = lines.first_mut()
        {
            let name = state.to_string();
            first.text = first.text.replacen(&name, &self.style.highlight(&name), 1);
        }
        for line in lines {
            let padding = (column + line.indent).saturating_sub(width(label));
            self.line(indent, &format!("{label}{:padding$}{}", "", line.text));
            label = "";
        }
    }

    /// Wraps a value to `room`. A command is wrapped so that it can still be pasted.
    fn value_lines(&self, form: &Form, text: &str, room: usize) -> Vec<ValueLine> {
        // In a value of several lines the wrapped parts hang deeper, so that its own lines stand out.
        let hang = if text.contains('\n') { INDENT } else { 0 };
        let prose = [Step::Advice(text.to_owned())];
        let steps = match form {
            Form::Steps(steps) => steps.as_slice(),
            _ => &prose,
        };
        let longest = if self.style.wide {
            UNLIMITED
        } else {
            LONGEST_TEXT
        };
        let mut lines = Vec::new();
        for step in steps {
            for line in neutralise(step.text()).lines() {
                let line = cut(line, longest);
                let parts = match step {
                    Step::Command(_) => wrap_command(&line, room, hang),
                    Step::Advice(_) => wrap(&line, room, hang)
                        .into_iter()
                        .map(str::to_owned)
                        .collect(),
                };
                let mut indent = 0;
                for text in parts {
                    lines.push(ValueLine { indent, text });
                    indent = hang;
                }
            }
        }
        lines
    }

    fn blocks(&mut self, blocks: &[Block], indent: usize) {
        // A title that wraps hangs deeper than the block's entries, so as not to look like one.
        const HANG: usize = 2 * INDENT;
        for (index, block) in blocks.iter().enumerate() {
            let title = if block.title.is_empty() {
                format!("#{}", index + 1)
            } else {
                one_line(&block.title)
            };
            let mut title_indent = indent;
            for part in wrap(&title, self.room(indent), HANG) {
                self.line(title_indent, &self.style.bold(part));
                title_indent = indent + HANG;
            }
            self.entries(&block.entries, indent + INDENT);
        }
    }

    /// Prints a table without the columns that are empty in every row.
    fn table(&mut self, table: &Table, indent: usize) {
        let mut headings = Vec::new();
        let mut rows = vec![Vec::new(); table.rows.len()];
        for (column, heading) in table.headings.iter().enumerate() {
            if !has_text(table, column) {
                continue;
            }
            headings.push(heading.clone());
            for (row, cells) in rows.iter_mut().zip(&table.rows) {
                row.extend(cells.get(column));
            }
        }
        let mut layout = Layout {
            show_headings: !headings.is_empty(),
            last_column_lines: table.tail_lines.unwrap_or(LAST_COLUMN_LINES),
            max_row_width: if self.style.wide {
                UNLIMITED
            } else {
                self.room(indent)
            },
            ..Layout::default()
        };
        if !table.notes.is_empty() {
            layout.name_columns = 1;
            layout.max_name_width = layout.max_row_width / 2;
            layout.last_column_lines = 1;
        }
        let grid = Grid {
            headings,
            rows,
            layout,
        };
        let first_row = usize::from(layout.show_headings);
        for (position, row) in grid.lines(self.style).iter().enumerate() {
            for line in row.split('\n') {
                self.line(indent, line);
            }
            if let Some(index) = position.checked_sub(first_row) {
                for note in table.notes.get(index).into_iter().flatten() {
                    self.value("", &Cell::text(note), indent + 2 * INDENT, 0);
                }
            }
        }
        self.left_out(table.left_out, indent);
    }

    fn left_out(&mut self, count: usize, indent: usize) {
        if count > 0 {
            self.line(indent, &more(count));
        }
    }
}

fn label_text(entry: &Entry) -> String {
    if !entry.is_label_quoted {
        return one_line(&entry.label);
    }
    // `Debug` adds the quotes and escapes what is invisible. A colon is escaped too, because the
    // label would seem to end there.
    one_line(&format!("{:?}", entry.label)).replace(':', "\\u{3a}")
}

fn has_text(table: &Table, column: usize) -> bool {
    let mut cells = table.rows.iter().filter_map(|row| row.get(column));
    cells.any(|cell| !cell.text.is_empty())
}
