//! Makes a table of a list of like maps, or of a map of them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::Timestamp;

use super::inline;
use super::interest::Interest;
use super::line::Line;
use crate::base::text::{squash, tree};
use crate::base::value::Value;
use crate::engine::model::{Cell, Table};

/// The width of a pipe, less the indent of a table within a section.
const MAX_WIDTH: usize = 116;
const GAP: usize = 2;
/// A message wraps in the last column, so it needs no more room than this.
const MESSAGE_WIDTH: usize = 40;
/// With this few rows, it is better to show each whole than to leave out a column.
const FEW_ROWS: usize = 3;
/// Maps with more fields than this between them are not alike.
const MAX_FIELDS: usize = 40;
/// The keys that say which row it is, in the order of their columns.
const LEADING: &[&str] = &[KEY, "kind", "name", "displayName", "key", "type"];
/// The heading over the keys of a map of maps. No path is spelled so.
const KEY: &str = "(key)";

pub struct Tabulated {
    /// It has every row, with those in trouble first.
    pub table: Table,
    /// The paths of the columns that there was no room for.
    pub left_out: Vec<String>,
}

struct Row {
    /// The values by their paths within the element.
    cells: BTreeMap<String, Value>,
    urgency: u8,
}

struct Column {
    path: String,
    width: usize,
    /// Whether it says the same in every row.
    is_uniform: bool,
}

/// `None` if the line holds no like maps, or a table would lose too much of them. With `is_wide`
/// it must lose nothing.
pub fn of(line: &Line, is_wide: bool, now: Timestamp) -> Option<Tabulated> {
    let mut rows = rows(line)?;
    rows.sort_by_key(|row| Reverse(row.urgency));
    let text = |value: &Value| match value.time() {
        Some(_) if !is_wide => inline::short(value, now),
        _ => squash(&inline::whole(value)),
    };
    let mut columns = columns(&rows, &text)?;
    columns.sort_by_key(Column::rank);
    let mut room = MAX_WIDTH + GAP;
    let mut left_out = Vec::new();
    let mut has_lost_much = false;
    columns.retain(|column| {
        if column.width + GAP <= room {
            room -= column.width + GAP;
            return true;
        }
        has_lost_much |= column.interest() != Interest::Low;
        left_out.push(format!("{}[].{}", line.path, column.path));
        false
    });
    let has_code = rows
        .iter()
        .flat_map(|row| row.cells.values())
        .any(|value| inline::lines_of_code(value).is_some());
    let must_be_whole = is_wide || rows.len() <= FEW_ROWS && !line.is_in_status;
    if columns.len() < 2
        || must_be_whole && (has_lost_much || has_code)
        || is_wide && !left_out.is_empty()
    {
        return None;
    }
    columns.sort_by_key(|column| (column.place(), column.is_message(), column.path.clone()));

    let mut table = Table {
        raw: line.full.clone(),
        ..Table::default()
    };
    for row in &rows {
        let mut cells = Vec::new();
        for column in &columns {
            cells.push(Cell::text(
                row.cells.get(&column.path).map_or(String::new(), text),
            ));
        }
        table.rows.push(cells);
    }
    table.headings = columns.into_iter().map(|column| column.path).collect();
    Some(Tabulated { table, left_out })
}

fn rows(line: &Line) -> Option<Vec<Row>> {
    let mut rows = Vec::new();
    for (shown, full) in line.shown.list().iter().zip(line.full.list()) {
        rows.push(Row::new(shown, line.urgency(full))?);
    }
    // Two maps in a map are more often a pair such as `limits` and `requests`.
    if line.shown.entries().len() > 2 {
        for (key, shown) in line.shown.entries() {
            let mut row = Row::new(shown, line.urgency(&line.full[key]))?;
            if !row.cells.values().any(|value| value.str() == key) {
                row.cells.insert(KEY.to_owned(), key.as_str().into());
            }
            rows.push(row);
        }
    }
    if rows.len() < 2 { None } else { Some(rows) }
}

impl Row {
    /// `None` for anything but a map with something in it. An empty one must be seen as `{}`.
    fn new(element: &Value, urgency: u8) -> Option<Self> {
        if element.entries().is_empty() {
            return None;
        }
        let mut cells = BTreeMap::new();
        flatten(element, "", &mut cells);
        Some(Self { cells, urgency })
    }
}

fn flatten(map: &Value, path: &str, cells: &mut BTreeMap<String, Value>) {
    for (key, value) in map.entries() {
        let path = tree::join(path, key);
        if !value.entries().is_empty() {
            flatten(value, &path, cells);
        } else if !value.is_scalar() || !value.is_empty() {
            cells.insert(path, value.clone());
        }
    }
}

/// A column for each path. `None` if the rows have too little in common.
fn columns(rows: &[Row], text: &impl Fn(&Value) -> String) -> Option<Vec<Column>> {
    let mut values: BTreeMap<&str, Vec<&Value>> = BTreeMap::new();
    for row in rows {
        for (path, value) in &row.cells {
            values.entry(path).or_default().push(value);
        }
    }
    let filled: usize = values.values().map(Vec::len).sum();
    let has_common_field = values
        .iter()
        .any(|(path, values)| *path != KEY && values.len() == rows.len());
    if !has_common_field || values.len() > MAX_FIELDS || 3 * filled < values.len() * rows.len() {
        return None;
    }
    let mut columns = Vec::new();
    for (path, values) in values {
        let mut column = Column {
            path: path.to_owned(),
            width: path.len(),
            is_uniform: values.len() == rows.len() && values.iter().all(|one| *one == values[0]),
        };
        for value in values {
            column.width = column.width.max(text(value).chars().count());
        }
        if column.is_message() {
            column.width = column.width.min(MESSAGE_WIDTH);
        }
        columns.push(column);
    }
    Some(columns)
}

impl Column {
    /// The columns get their room in this order.
    fn rank(&self) -> impl Ord + use<> {
        let tells_state = ["phase", "state", "status", "health", "message"].contains(&self.key());
        let names_the_row = self.place() < LEADING.len();
        (
            !names_the_row && !tells_state,
            self.is_uniform,
            self.interest(),
            self.width,
        )
    }

    fn key(&self) -> &str {
        self.path.rsplit('.').next().unwrap_or_default()
    }

    fn interest(&self) -> Interest {
        Interest::of(&self.path)
    }

    fn place(&self) -> usize {
        let place = LEADING.iter().position(|key| *key == self.path);
        place.unwrap_or(LEADING.len())
    }

    fn is_message(&self) -> bool {
        self.key() == "message"
    }
}
