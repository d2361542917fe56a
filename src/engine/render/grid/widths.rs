//! Shares a row's width among the columns.

use super::{Grid, MIN_COLUMN_WIDTH};
use crate::engine::model::{Cell, Form};
use crate::engine::render::wrap::width;

// How readily each sort of column gives up width. The next to be narrowed is the column whose
// width times this factor is greatest.

/// A last column that wraps loses nothing by being narrow.
const SHRINK_WRAPPING: usize = 3;
const SHRINK_PROSE: usize = 2;
/// Names that are cut all look alike.
const SHRINK_NAMES: usize = 1;

/// This has room for a reason such as `CreateContainerConfigError`. A longer word is a name or a
/// URL, and is broken at its punctuation.
const LONGEST_WHOLE_WORD: usize = 28;

struct Column {
    width: usize,
    min_width: usize,
    shrink_factor: usize,
}

impl Grid<'_> {
    /// The width of each column, given the headings and the rows' texts as they will be printed.
    pub(super) fn column_widths(&self, headings: &[String], texts: &[Vec<String>]) -> Vec<usize> {
        let mut columns = Vec::new();
        let mut row_width = self.layout.gap * headings.len().saturating_sub(1);
        for (index, heading) in headings.iter().enumerate() {
            let heading_width = self.heading_width(heading);
            let width = self.content_width(index, texts).max(heading_width);
            row_width += width;
            columns.push(Column {
                width,
                min_width: heading_width.max(self.min_width(index, texts)),
                shrink_factor: self.shrink_factor(index),
            });
        }
        for _ in 0..row_width.saturating_sub(self.layout.max_row_width) {
            let next = columns
                .iter_mut()
                .skip(self.layout.name_columns)
                .filter(|column| column.width > column.min_width)
                .max_by_key(|column| column.width * column.shrink_factor);
            let Some(column) = next else {
                break;
            };
            column.width -= 1;
        }
        columns.iter().map(|column| column.width).collect()
    }

    /// The width of a column's widest text, within the layout's limit for one cell.
    fn content_width(&self, column: usize, texts: &[Vec<String>]) -> usize {
        let mut widest = 0;
        for row in texts {
            if let Some(text) = row.get(column) {
                widest = widest.max(width(text));
            }
        }
        let layout = &self.layout;
        if column < layout.name_columns {
            widest.min(layout.max_name_width)
        } else {
            widest.min(layout.max_cell_width).min(layout.max_row_width)
        }
    }

    /// A column that wraps keeps room for its longest word, so that it breaks between words.
    fn min_width(&self, column: usize, texts: &[Vec<String>]) -> usize {
        let mut least = MIN_COLUMN_WIDTH;
        if !self.wraps(column) {
            return least;
        }
        for text in texts.iter().filter_map(|row| row.get(column)) {
            for word in text.split(' ') {
                if width(word) <= LONGEST_WHOLE_WORD {
                    least = least.max(width(word));
                }
            }
        }
        least
    }

    fn wraps(&self, column: usize) -> bool {
        column + 1 == self.headings.len() && self.layout.last_column_lines > 1
    }

    fn shrink_factor(&self, column: usize) -> usize {
        if self.wraps(column) {
            SHRINK_WRAPPING
        } else if self.column(column).all(looks_like_a_name) {
            SHRINK_NAMES
        } else {
            SHRINK_PROSE
        }
    }
}

fn looks_like_a_name(cell: &Cell) -> bool {
    matches!(cell.form, Form::Plain) && !cell.text.contains(' ')
}
