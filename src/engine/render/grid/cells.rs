//! The text of a table's cell, in full and cut to a width.

use super::MIN_COLUMN_WIDTH;
use crate::base::text::more;
use crate::engine::model::{Cell, Form};
use crate::engine::render::wrap::{one_line, truncate, width, wrap};
use crate::engine::render::{Style, paint};

/// A cell's whole text, on one line.
pub fn text(cell: &Cell, style: Style) -> String {
    match &cell.form {
        Form::List { items, left_out } => list_text(items, *left_out),
        Form::Share(share) if style.terminal => paint::with_bar(*share, &cell.text),
        _ => one_line(&cell.text),
    }
}

/// As in kubectl, a list of plain words has no spaces, so that it stays one field for `awk`.
fn list_text(items: &[String], left_out: usize) -> String {
    let has_spaces = items.iter().any(|item| item.contains(' '));
    let mut text = items.join(if has_spaces { ", " } else { "," });
    if left_out > 0 {
        text.push(' ');
        text.push_str(&more(left_out));
    }
    one_line(&text).trim_start().to_owned()
}

/// Wraps a cell's `text` to at most `max_lines` of the width `room`, and cuts what is left over.
pub fn fit(text: &str, cell: &Cell, room: usize, max_lines: usize) -> Vec<String> {
    let mut lines: Vec<String> = wrap(text, room, 0).into_iter().map(str::to_owned).collect();
    if lines.len() <= max_lines {
        return lines;
    }
    if let Form::List { items, left_out } = &cell.form
        && let Some(line) = shorten_list(items, *left_out, room)
    {
        return vec![line];
    }
    if max_lines <= 1 {
        return vec![truncate(text, room)];
    }
    let rest = lines.split_off(max_lines - 1).join(" ");
    lines.push(truncate(&rest, room));
    lines
}

/// As many whole elements as fit, and a count of the others.
fn shorten_list(items: &[String], left_out: usize, room: usize) -> Option<String> {
    let [first, _, ..] = items else {
        return None;
    };
    let total = items.len() + left_out;
    // This bound keeps a long list from being joined once for each of its elements.
    let mut most = 0;
    let mut used = 0;
    for item in &items[..items.len() - 1] {
        used += width(item) + 1;
        if used > room {
            break;
        }
        most += 1;
    }
    for kept in (1..=most).rev() {
        let text = list_text(&items[..kept], total - kept);
        if width(&text) <= room {
            return Some(text);
        }
    }

    // Not even the first fits whole. The count is worth its room only if enough of that is left.
    let count = more(total - 1);
    let room_for_first = room.saturating_sub(count.len() + 1);
    if room_for_first < MIN_COLUMN_WIDTH {
        return None;
    }
    Some(format!(
        "{} {count}",
        truncate(&one_line(first), room_for_first)
    ))
}
