//! Renders a summary or a cell as the text of an annotation.

use super::braces::defuse;
use crate::base::text;
use crate::engine::model::{Body, Cell, Entry, Form};
use crate::engine::render::{self, Style};

/// A stamp is kept small: `kubectl describe` prints all of it, and each copy of the object has it.
const MOST_LINES: usize = 40;
const MOST_BYTES: usize = 4000;
const LONGEST_CELL: usize = 200;

/// A stamp has no state line. Without this note, a reader could take that to mean that all is well.
const FOOTNOTE: &str = "(Made without status or related objects. kubectl precis shows those too.)";

pub(super) fn summary(mut entries: Vec<Entry>) -> String {
    // This comes before the layout, which could break a line inside a pair of braces.
    defuse_entries(&mut entries);
    let page = defuse(&render::entries(&entries, Style::default()));
    let mut bytes = 0;
    let mut lines = Vec::new();
    for line in page.lines().take(MOST_LINES) {
        bytes += line.len() + 1;
        if bytes > MOST_BYTES {
            break;
        }
        lines.push(line.to_owned());
    }
    match page.lines().count() - lines.len() {
        0 if lines.is_empty() => return String::new(),
        0 => {}
        left => lines.push(format!("... and {} more", text::count(left, "line"))),
    }
    lines.push(FOOTNOTE.to_owned());
    lines.join("\n")
}

pub(super) fn cell(cell: &Cell) -> String {
    let one_line = text::squash(&render::neutralise(&cell.text));
    text::cut(&defuse(&one_line), LONGEST_CELL)
}

fn defuse_entries(entries: &mut [Entry]) {
    for entry in entries {
        match &mut entry.body {
            Body::Value(cell) => defuse_cell(cell),
            Body::Group(entries) => defuse_entries(entries),
            Body::Table(table) => {
                for cell in table.rows.iter_mut().flatten() {
                    defuse_cell(cell);
                }
            }
            Body::Blocks { blocks, .. } => {
                for block in blocks {
                    defuse_entries(&mut block.entries);
                }
            }
        }
    }
}

fn defuse_cell(cell: &mut Cell) {
    cell.text = defuse(&cell.text);
    if let Form::List { items, .. } = &mut cell.form {
        for item in items {
            *item = defuse(item);
        }
    }
}
