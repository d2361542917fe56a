//! Cells in aligned columns, fitted to a width.

use super::wrap::{one_line, truncate, width, wrap};
use super::{Style, paint};
use crate::base::text::more;
use crate::engine::model::{Cell, Form};

/// No column is squeezed below this.
const NARROWEST: usize = 14;
/// Text that is cut shorter than this says too little to be worth a column.
const LEGIBLE: usize = 28;

pub struct Grid<'a> {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<&'a Cell>>,
    pub show_headings: bool,
    pub gap: usize,
    /// The first columns, which name a row and are never cut.
    pub fixed: usize,
    /// How many lines a cell of the last column may take.
    pub tail_lines: usize,
    /// The room for a whole row, and for any one cell.
    pub room: usize,
    pub widest: usize,
    /// A longer name takes a line of its own, above the rest of its row.
    pub longest_name: usize,
}

impl Grid<'_> {
    /// Takes out the columns that there is no room for, and returns their headings. Empty ones go first, then those
    /// that say the same in every row, then the widest.
    pub fn shed(&mut self, must_stay: impl Fn(&str) -> bool, style: Style) -> Vec<String> {
        if self.room == usize::MAX {
            return Vec::new();
        }
        if (0..self.headings.len())
            .map(|column| self.need(column, style))
            .sum::<usize>()
            > self.room + self.gap
        {
            self.longest_name = self.usual_name().max(self.room / 3);
        }
        let is_optional =
            |column: usize| column >= self.fixed && !must_stay(&self.headings[column]);
        let is_uniform = |column: usize| {
            self.cells(column)
                .zip(self.cells(column).skip(1))
                .all(|(a, b)| a.text == b.text)
        };
        let is_empty = |column: usize| self.cells(column).all(|cell| cell.text.is_empty());
        let rank = |at: usize| {
            (
                is_optional(at),
                (is_empty(at), is_uniform(at)),
                self.need(at, style),
                at,
            )
        };
        let mut ranked: Vec<_> = (0..self.headings.len()).map(rank).collect();
        ranked.sort_unstable();

        let (mut left, mut stays) = (self.room + self.gap, vec![false; ranked.len()]);
        for (is_optional, _, need, column) in ranked {
            if !is_optional || need <= left {
                (left, stays[column]) = (left.saturating_sub(need), true);
            }
        }
        for row in &mut self.rows {
            let mut stays = stays.iter();
            row.retain(|_| stays.next() == Some(&true));
        }
        let mut stays = stays.iter();
        self.headings
            .extract_if(.., |_| stays.next() == Some(&false))
            .map(|heading| heading.to_uppercase())
            .collect()
    }

    fn cells(&self, column: usize) -> impl Iterator<Item = &Cell> {
        self.rows
            .iter()
            .filter_map(move |row| row.get(column).copied())
    }

    /// The least room in which a column is worth showing.
    fn need(&self, column: usize, style: Style) -> usize {
        let least = |cell: &Cell| {
            width(&cell_text(cell, style)).min(match &cell.form {
                _ if column < self.fixed => self.longest_name,
                Form::List(items, _) if items.len() > 1 => NARROWEST,
                _ => LEGIBLE,
            })
        };
        let heading = if self.show_headings {
            width(&self.headings[column])
        } else {
            0
        };
        self.cells(column)
            .map(least)
            .max()
            .unwrap_or(0)
            .max(heading)
            + self.gap
    }

    /// The width that nine names in ten keep to. A few long ones should not cost every row its columns.
    fn usual_name(&self) -> usize {
        let longest = |row: &Vec<&Cell>| {
            row.iter()
                .take(self.fixed)
                .map(|cell| width(&cell.text))
                .max()
        };
        let mut widths: Vec<usize> = self.rows.iter().filter_map(longest).collect();
        widths.sort_unstable();
        widths
            .get(widths.len() * 9 / 10)
            .copied()
            .unwrap_or(usize::MAX)
    }

    /// One for the headings and one for each row, unless a last cell wraps.
    pub fn lines(&self, style: Style) -> Vec<String> {
        let headings: Vec<String> = self
            .headings
            .iter()
            .map(|heading| one_line(heading).to_uppercase())
            .collect();
        let texts: Vec<Vec<String>> = self
            .rows
            .iter()
            .map(|row| row.iter().map(|cell| cell_text(cell, style)).collect())
            .collect();
        let widths = self.widths(&headings, &texts);
        let mut lines = Vec::with_capacity(texts.len() + 1);
        if self.show_headings {
            lines.push(self.line(&headings, &widths, |heading| style.bold(heading)));
        }
        let tail = widths
            .iter()
            .rev()
            .skip(1)
            .map(|width| width + self.gap)
            .sum::<usize>();
        for (mut texts, cells) in texts.into_iter().zip(&self.rows) {
            let (mut above, mut below) = (String::new(), Vec::new());
            if texts
                .iter()
                .zip(&widths)
                .take(self.fixed)
                .any(|(name, room)| width(name) > *room)
            {
                let names: Vec<String> = texts
                    .iter_mut()
                    .take(self.fixed)
                    .map(std::mem::take)
                    .collect();
                above = self.line(&names, &widths, str::to_owned) + "\n";
            }
            for (column, ((text, cell), &room)) in
                texts.iter_mut().zip(cells).zip(&widths).enumerate()
            {
                if width(text) > room {
                    below = fit(
                        text,
                        cell,
                        room,
                        if column + 1 == widths.len() {
                            self.tail_lines
                        } else {
                            1
                        },
                    );
                    *text = below.drain(..1.min(below.len())).collect();
                }
            }
            lines.push(above + &self.line(&texts, &widths, |text| style.word(text)));
            lines.extend(below.iter().map(|rest| format!("{:tail$}{rest}", "")));
        }
        lines
    }

    fn line(&self, texts: &[String], widths: &[usize], paint: impl Fn(&str) -> String) -> String {
        let mut line = String::new();
        for (text, room) in texts.iter().zip(widths) {
            line.push_str(&paint(text));
            line.extend(std::iter::repeat_n(
                ' ',
                room.saturating_sub(width(text)) + self.gap,
            ));
        }
        line.truncate(line.trim_end().len());
        line
    }

    /// Takes from the widest column until a row fits.
    fn widths(&self, headings: &[String], texts: &[Vec<String>]) -> Vec<usize> {
        let floor = |column: usize| {
            headings
                .get(column)
                .filter(|_| self.show_headings)
                .map_or(0, |text| width(text))
        };
        let natural = |column: usize| {
            let widest = texts
                .iter()
                .filter_map(|row| row.get(column))
                .map(|text| width(text))
                .max()
                .unwrap_or(0);
            let limit = if column < self.fixed {
                self.longest_name
            } else {
                self.widest.min(self.room)
            };
            widest.min(limit).max(floor(column))
        };
        let mut widths: Vec<usize> = (0..headings.len()).map(natural).collect();
        let total = widths.iter().sum::<usize>() + self.gap * widths.len().saturating_sub(1);
        // A last column that wraps loses nothing by being narrow, so it gives way first. Names that are cut all look
        // alike, so they give way last.
        let is_name = |cell: &Cell| matches!(cell.form, Form::Plain) && !cell.text.contains(' ');
        let softness = |column: usize| match self.cells(column).all(is_name) {
            _ if self.tail_lines > 1 && column + 1 == headings.len() => 6,
            true => 2,
            false => 4,
        };
        let softness: Vec<usize> = (0..headings.len()).map(softness).collect();
        for _ in 0..total.saturating_sub(self.room) {
            let flexible = widths.iter_mut().enumerate().skip(self.fixed);
            let flexible =
                flexible.filter(|(column, width)| **width > floor(*column).max(NARROWEST));
            match flexible.max_by_key(|(column, width)| **width * softness[*column]) {
                Some((_, width)) => *width -= 1,
                None => break,
            }
        }
        widths
    }
}

fn cell_text(cell: &Cell, style: Style) -> String {
    match &cell.form {
        Form::List(items, left_out) => joined(items, *left_out),
        Form::Share(share) if style.terminal => format!("{} {}", paint::bar(*share), cell.text),
        _ => one_line(&cell.text),
    }
}

/// As in kubectl, a list of plain words has no spaces, so that it stays one field for `awk`.
fn joined(items: &[String], left_out: usize) -> String {
    let separator = if items.iter().any(|item| item.contains(' ')) {
        ", "
    } else {
        ","
    };
    let rest = if left_out > 0 {
        format!(" {}", more(left_out))
    } else {
        String::new()
    };
    one_line(&(items.join(separator) + &rest))
        .trim_start()
        .to_owned()
}

/// The lines of a cell that is too wide. A list loses whole elements, and counts them.
fn fit(text: &str, cell: &Cell, room: usize, most_lines: usize) -> Vec<String> {
    let mut lines: Vec<String> = wrap(text, room, 0).into_iter().map(str::to_owned).collect();
    if lines.len() <= most_lines {
        return lines;
    }
    if let Form::List(items, left_out) = &cell.form {
        let mut used = 0;
        let most = items
            .iter()
            .take(items.len().saturating_sub(1))
            .take_while(|item| {
                used += width(item) + 1;
                used <= room
            });
        let shortened = (1..=most.count())
            .rev()
            .map(|kept| joined(&items[..kept], left_out + items.len() - kept));
        if let Some(fits) = shortened.into_iter().find(|text| width(text) <= room) {
            return vec![fits];
        }
        let rest = more((left_out + items.len()).saturating_sub(1));
        // The count is not worth a first element that is cut to nothing.
        if let ([first, _, ..], left @ NARROWEST..) =
            (items.as_slice(), room.saturating_sub(rest.len() + 1))
        {
            return vec![format!("{} {rest}", truncate(&one_line(first), left))];
        }
    }
    let rest = if most_lines == 1 {
        text.to_owned()
    } else {
        lines[most_lines - 1..].join(" ")
    };
    lines.truncate(most_lines - 1);
    lines.push(truncate(&rest, room));
    lines
}
