//! The text of the annotations.

use super::braces::defuse;
use crate::base::text;
use crate::engine::model::{Body, Cell, Entry, Form};
use crate::engine::render::{self, Style};

/// `kubectl describe` prints every line, and each copy of the object carries them.
const MOST_LINES: usize = 40;
const MOST_BYTES: usize = 4000;
const LONGEST_CELL: usize = 200;

/// With nothing said of the state, a reader could take silence for health.
const FOOTNOTE: &str = "(Made without status or related objects. kubectl precis shows those too.)";

pub(super) fn summary(mut entries: Vec<Entry>) -> String {
    // Before the layout, which could otherwise break a line inside a pair of braces.
    defuse_entries(&mut entries);
    let page = defuse(&render::entries(&entries, Style::default()));
    let mut bytes = 0;
    let fitting = page.lines().take(MOST_LINES).take_while(|line| {
        bytes += line.len() + 1;
        bytes <= MOST_BYTES
    });
    let mut lines: Vec<String> = fitting.map(str::to_owned).collect();
    match page.lines().count() - lines.len() {
        0 if lines.is_empty() => return String::new(),
        0 => {}
        left => lines.push(format!("... and {} more", text::count(left, "line"))),
    }
    lines.push(FOOTNOTE.to_owned());
    lines.join("\n")
}

pub(super) fn cell(cell: &Cell) -> String {
    text::cut(
        &defuse(&text::squash(&render::neutralise(&cell.text))),
        LONGEST_CELL,
    )
}

fn defuse_entries(entries: &mut [Entry]) {
    for entry in entries {
        match &mut entry.body {
            Body::Value(cell) => defuse_cell(cell),
            Body::Group(entries) => defuse_entries(entries),
            Body::Table(table) => table.rows.iter_mut().flatten().for_each(defuse_cell),
            Body::Blocks(blocks, _) => blocks
                .iter_mut()
                .for_each(|block| defuse_entries(&mut block.entries)),
        }
    }
}

fn defuse_cell(cell: &mut Cell) {
    cell.text = defuse(&cell.text);
    if let Form::List(items, _) = &mut cell.form {
        items.iter_mut().for_each(|item| *item = defuse(item));
    }
}
