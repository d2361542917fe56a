//! Chooses the columns that a narrow table does without.

use super::{Grid, MIN_COLUMN_WIDTH, UNLIMITED, cells};
use crate::engine::model::Form;
use crate::engine::render::Style;
use crate::engine::render::wrap::width;

/// Text that is cut shorter than this says too little to be worth a column.
const MIN_LEGIBLE_WIDTH: usize = 28;

/// A column's claim on the room. Claims are met in the order in which they sort.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    is_optional: bool,
    is_empty: bool,
    /// Whether it says the same in every row.
    is_uniform: bool,
    width: usize,
    column: usize,
}

impl Grid<'_> {
    /// Takes out the columns that there is no room for, and returns their headings. Empty ones go
    /// first, then those that say the same in every row, then the widest. The names stay, and so do
    /// the columns whose headings are `required`.
    pub fn drop_columns(&mut self, required: &[&str], style: Style) -> Vec<String> {
        if self.layout.max_row_width == UNLIMITED {
            return Vec::new();
        }
        // Each column is counted with a gap after it, which the last does not need.
        let mut room = self.layout.max_row_width + self.layout.gap;
        let columns = 0..self.headings.len();
        let needed: usize = columns
            .clone()
            .map(|column| self.needed_width(column, style))
            .sum();
        if needed > room {
            // A few long names should not cost every row its columns.
            self.layout.max_name_width = self.usual_name_width().max(self.layout.max_row_width / 3);
        }

        let mut claims: Vec<Claim> = columns
            .map(|column| self.claim(column, required, style))
            .collect();
        claims.sort_unstable();
        let mut dropped = Vec::new();
        for claim in claims {
            if claim.is_optional && claim.width > room {
                dropped.push(claim.column);
            } else {
                room = room.saturating_sub(claim.width);
            }
        }
        self.remove_columns(dropped)
    }

    /// Removes columns, and returns their headings from left to right, as a table prints them.
    fn remove_columns(&mut self, mut columns: Vec<usize>) -> Vec<String> {
        columns.sort_unstable();
        let mut headings = Vec::new();
        for &column in columns.iter().rev() {
            headings.push(self.headings.remove(column).to_uppercase());
            for row in &mut self.rows {
                if column < row.len() {
                    row.remove(column);
                }
            }
        }
        headings.reverse();
        headings
    }

    fn claim(&self, column: usize, required: &[&str], style: Style) -> Claim {
        let heading = &self.headings[column];
        let is_required = required
            .iter()
            .any(|name| name.eq_ignore_ascii_case(heading));
        let mut neighbours = self.column(column).zip(self.column(column).skip(1));
        Claim {
            is_optional: column >= self.layout.name_columns && !is_required,
            is_empty: self.column(column).all(|cell| cell.text.is_empty()),
            is_uniform: neighbours.all(|(above, below)| above.text == below.text),
            width: self.needed_width(column, style),
            column,
        }
    }

    /// The least room in which a column is worth showing, with the gap after it.
    fn needed_width(&self, column: usize, style: Style) -> usize {
        let mut needed = self.heading_width(&self.headings[column]);
        for cell in self.column(column) {
            let enough = match &cell.form {
                _ if column < self.layout.name_columns => self.layout.max_name_width,
                Form::List { items, .. } if items.len() > 1 => MIN_COLUMN_WIDTH,
                _ => MIN_LEGIBLE_WIDTH,
            };
            needed = needed.max(width(&cells::text(cell, style)).min(enough));
        }
        needed + self.layout.gap
    }

    /// The width that the names of nine rows in ten keep to.
    fn usual_name_width(&self) -> usize {
        let mut widths = Vec::new();
        for row in &self.rows {
            let names = row.iter().take(self.layout.name_columns);
            widths.extend(names.map(|name| width(&name.text)).max());
        }
        widths.sort_unstable();
        widths
            .get(widths.len() * 9 / 10)
            .copied()
            .unwrap_or(UNLIMITED)
    }
}
