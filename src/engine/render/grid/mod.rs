//! Cells in aligned columns, fitted to a width.
//!
//! A table that is too wide first loses whole columns, if its caller asks for that (`dropping`).
//! Then the columns that are left are narrowed (`widths`), and their cells are cut (`cells`).

mod cells;
mod dropping;
mod widths;

use super::Style;
use super::wrap::{one_line, width};
use crate::engine::model::Cell;

/// A width that sets no limit.
pub const UNLIMITED: usize = usize::MAX;
/// No column is narrowed below this.
const MIN_COLUMN_WIDTH: usize = 14;

pub struct Grid<'a> {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<&'a Cell>>,
    pub layout: Layout,
}

#[derive(Clone, Copy)]
pub struct Layout {
    pub show_headings: bool,
    /// How many spaces there are between columns.
    pub gap: usize,
    /// How many columns, from the left, name a row. They are never cut or dropped.
    pub name_columns: usize,
    /// How many lines a cell of the last column may take. Other cells take one.
    pub last_column_lines: usize,
    pub max_row_width: usize,
    pub max_cell_width: usize,
    /// A wider name takes a line of its own, above the rest of its row.
    pub max_name_width: usize,
}

impl Default for Layout {
    /// A layout with headings, in which nothing is cut.
    fn default() -> Self {
        Self {
            show_headings: true,
            gap: 2,
            name_columns: 0,
            last_column_lines: 1,
            max_row_width: UNLIMITED,
            max_cell_width: UNLIMITED,
            max_name_width: UNLIMITED,
        }
    }
}

impl Grid<'_> {
    /// One string for the headings, one for each row, and one for each further line of a last cell
    /// that wraps. A name on a line of its own is part of its row's string.
    pub fn lines(&self, style: Style) -> Vec<String> {
        let mut headings = Vec::new();
        for heading in &self.headings {
            headings.push(one_line(heading).to_uppercase());
        }
        let mut texts: Vec<Vec<String>> = Vec::with_capacity(self.rows.len());
        for row in &self.rows {
            texts.push(row.iter().map(|cell| cells::text(cell, style)).collect());
        }
        let widths = self.column_widths(&headings, &texts);

        let mut lines = Vec::with_capacity(texts.len() + 1);
        if self.layout.show_headings {
            lines.push(self.align(&headings, &widths, |heading| style.bold(heading)));
        }
        let mut last_column_start = 0;
        for width in widths.iter().rev().skip(1) {
            last_column_start += width + self.layout.gap;
        }
        for (mut texts, row) in texts.into_iter().zip(&self.rows) {
            let names = self.take_long_names(&mut texts, &widths);
            let overflow = self.cut_cells(&mut texts, row, &widths);
            lines.push(names + &self.align(&texts, &widths, |text| style.highlight(text)));
            for rest in overflow {
                lines.push(format!("{:last_column_start$}{rest}", ""));
            }
        }
        lines
    }

    /// If a row's name is too wide for its column, this moves the names out of `texts` and returns
    /// them as a line, with its line feed. Otherwise the result is empty.
    fn take_long_names(&self, texts: &mut [String], widths: &[usize]) -> String {
        let count = self.layout.name_columns;
        let mut names = texts.iter().zip(widths).take(count);
        if names.all(|(name, room)| width(name) <= *room) {
            return String::new();
        }
        let names: Vec<String> = texts.iter_mut().take(count).map(std::mem::take).collect();
        self.align(&names, widths, str::to_owned) + "\n"
    }

    /// Cuts each of a row's texts to its column, and returns the further lines of the last one.
    fn cut_cells(&self, texts: &mut [String], row: &[&Cell], widths: &[usize]) -> Vec<String> {
        let mut overflow = Vec::new();
        for (column, (text, &room)) in texts.iter_mut().zip(widths).enumerate() {
            if width(text) <= room {
                continue;
            }
            let is_last = column + 1 == widths.len();
            let max_lines = if is_last {
                self.layout.last_column_lines
            } else {
                1
            };
            let mut lines = cells::fit(text, row[column], room, max_lines).into_iter();
            *text = lines.next().unwrap_or_default();
            overflow = lines.collect();
        }
        overflow
    }

    /// Joins texts into a line, each painted and padded to its column.
    fn align(&self, texts: &[String], widths: &[usize], paint: impl Fn(&str) -> String) -> String {
        let mut line = String::new();
        for (text, room) in texts.iter().zip(widths) {
            let padding = room.saturating_sub(width(text)) + self.layout.gap;
            line.push_str(&paint(text));
            line.extend(std::iter::repeat_n(' ', padding));
        }
        line.truncate(line.trim_end().len());
        line
    }

    /// The cells of a column, from the top down.
    fn column(&self, column: usize) -> impl Iterator<Item = &Cell> {
        self.rows
            .iter()
            .filter_map(move |row| row.get(column).copied())
    }

    /// The room that a heading takes, which is none where headings are not shown.
    fn heading_width(&self, heading: &str) -> usize {
        if self.layout.show_headings {
            width(heading)
        } else {
            0
        }
    }
}
