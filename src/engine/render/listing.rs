//! The tables of `get`, one for each kind.

use jiff::Timestamp;

use super::Style;
use super::grid::{Grid, Layout, UNLIMITED};
use super::reason::reason;
use super::wrap::{one_line, wrap};
use crate::base::object::Object;
use crate::base::text::{and_list, time};
use crate::engine::model::{Body, Cell, Summary};

/// In a pipe a row may have any length, as in kubectl, but one cell may not.
const MAX_CELL_WIDTH: usize = 80;
/// Besides the name, these columns stay however narrow the terminal is.
const VERDICT_COLUMNS: [&str; 3] = ["State", "Reason", "Message"];
/// The spaces between columns in kubectl's tables.
const KUBECTL_GAP: usize = 3;
/// On a terminal the columns are closer, so that more of them fit.
const TERMINAL_GAP: usize = 2;

/// What the tables show, as the flags of `get` choose it.
#[derive(Clone, Copy)]
pub struct Listing<'a> {
    pub headings: bool,
    /// Whether objects that have a namespace get a column for it.
    pub namespaces: bool,
    /// Whether names are written `kind.group/name`, as kubectl does for several kinds.
    pub kinds: bool,
    /// The keys of the labels that get a column each.
    pub label_columns: &'a [String],
    /// Whether a column holds all labels.
    pub all_labels: bool,
    /// Picks the rows to add to a table that was printed earlier.
    pub only: Option<&'a dyn Fn(&Summary) -> bool>,
}

pub fn listing(rows: &[Summary], now: Timestamp, mut listing: Listing, style: Style) -> String {
    let groups = group_by_table(rows);
    listing.kinds |= groups.len() > 1;
    let mut tables = Vec::new();
    for rows in &groups {
        tables.push(table(rows, now, listing, style));
    }
    let prints_headings = listing.headings && listing.only.is_none();
    tables.join(if prints_headings { "\n" } else { "" })
}

/// `kind.group/name` on each line, as kubectl takes it.
pub fn names(rows: &[Summary]) -> String {
    let mut text = String::new();
    for row in rows {
        push_line(&mut text, &one_line(&name_with_kind(&row.object)));
    }
    text
}

/// A table that is not of objects. Nothing in it is cut.
pub fn plain_table(
    headings: &[&str],
    rows: &[Vec<Cell>],
    show_headings: bool,
    style: Style,
) -> String {
    let grid = Grid {
        headings: headings.iter().map(ToString::to_string).collect(),
        rows: rows.iter().map(|row| row.iter().collect()).collect(),
        layout: Layout {
            show_headings,
            gap: KUBECTL_GAP,
            ..Layout::default()
        },
    };
    let mut text = String::new();
    for line in grid.lines(style) {
        push_line(&mut text, &line);
    }
    text
}

/// Groups the rows that can share a table, in the order in which they first appear.
fn group_by_table(rows: &[Summary]) -> Vec<Vec<&Summary>> {
    let mut groups: Vec<Vec<&Summary>> = Vec::new();
    for row in rows {
        match groups
            .iter_mut()
            .find(|group| can_share_a_table(group[0], row))
        {
            Some(group) => group.push(row),
            None => groups.push(vec![row]),
        }
    }
    groups
}

/// Rows of one kind may still differ in their columns, if they are of different versions.
fn can_share_a_table(one: &Summary, other: &Summary) -> bool {
    let mut columns = one.entries.iter().zip(&other.entries);
    one.object.is(other.object.group(), other.object.kind())
        && one.entries.len() == other.entries.len()
        && columns.all(|(left, right)| left.label == right.label)
}

fn table(summaries: &[&Summary], now: Timestamp, mut listing: Listing, style: Style) -> String {
    listing.namespaces &= summaries
        .iter()
        .any(|summary| summary.object.namespace().is_some());
    let mut rows = Vec::with_capacity(summaries.len());
    for summary in summaries {
        rows.push(Row::of(summary, now, listing, style));
    }
    if !style.wide {
        add_reasons(&mut rows, summaries);
    }
    let Some(first) = rows.first() else {
        return String::new();
    };
    let mut grid = Grid {
        headings: first.headings.iter().map(ToString::to_string).collect(),
        rows: rows.iter().map(|row| row.cells.iter().collect()).collect(),
        layout: layout(listing, style),
    };
    let mut required = VERDICT_COLUMNS.to_vec();
    for key in listing.label_columns {
        required.push(label_heading(key));
    }
    let dropped = grid.drop_columns(&required, style);
    let lines = grid.lines(style);

    let mut text = String::new();
    if let Some(is_picked) = listing.only {
        // All rows were laid out, so that the picked ones line up with those printed earlier.
        let row_lines = lines.iter().skip(usize::from(listing.headings));
        for (line, summary) in row_lines.zip(summaries) {
            if is_picked(summary) {
                push_line(&mut text, line);
            }
        }
        return text;
    }
    for line in &lines {
        push_line(&mut text, line);
    }
    if !dropped.is_empty() {
        let note = format!(
            "(No room for {}; see -o wide.)",
            one_line(&and_list(&dropped))
        );
        for line in wrap(&note, style.width, 0) {
            push_line(&mut text, line);
        }
    }
    text
}

/// Adds a REASON column if some row has a reason. It comes and goes with the states, and holds
/// spaces, so it is the last: then no other column moves.
fn add_reasons(rows: &mut [Row<'_>], summaries: &[&Summary]) {
    let mut reasons = Vec::with_capacity(rows.len());
    for summary in summaries {
        if explains_itself(summary) {
            return;
        }
        reasons.push(reason(&summary.finding));
    }
    if reasons.iter().all(String::is_empty) {
        return;
    }
    for (row, reason) in rows.iter_mut().zip(reasons) {
        row.push("Reason", Cell::text(reason));
    }
}

fn layout(listing: Listing, style: Style) -> Layout {
    let may_cut = !style.wide && !listing.all_labels;
    Layout {
        show_headings: listing.headings,
        gap: if style.terminal {
            TERMINAL_GAP
        } else {
            KUBECTL_GAP
        },
        name_columns: if listing.namespaces { 2 } else { 1 },
        max_row_width: if may_cut && style.terminal {
            style.width
        } else {
            UNLIMITED
        },
        max_cell_width: if may_cut { MAX_CELL_WIDTH } else { UNLIMITED },
        ..Layout::default()
    }
}

/// One object's cells, and the heading of each.
#[derive(Default)]
struct Row<'a> {
    headings: Vec<&'a str>,
    cells: Vec<Cell>,
}

impl<'a> Row<'a> {
    /// The summary's own columns, between those that every table has. A column of the summary's
    /// replaces the usual one of that name.
    fn of(summary: &'a Summary, now: Timestamp, listing: Listing<'a>, style: Style) -> Self {
        let object = &summary.object;
        let mut row = Self::default();
        if listing.namespaces {
            row.push(
                "Namespace",
                Cell::text(object.namespace().unwrap_or_default()),
            );
        }
        if listing.kinds {
            row.push("Name", Cell::text(name_with_kind(object)));
        } else {
            row.push("Name", Cell::text(object.name()));
        }
        if !has_column(summary, "State") {
            row.push("State", Cell::text(summary.finding.state.to_string()));
        }
        for entry in &summary.entries {
            if let Body::Value(cell) = &entry.body {
                row.push(&entry.label, cell.clone());
            }
        }
        if !has_column(summary, "Age") {
            let age = object.created().map(|created| time::age(created, now));
            row.push("Age", Cell::text(age.unwrap_or_default()));
        }
        if style.wide && !explains_itself(summary) {
            row.push("Message", Cell::text(super::message(&summary.finding)));
        }
        for key in listing.label_columns {
            row.push(
                label_heading(key),
                Cell::text(object.label(key).unwrap_or_default()),
            );
        }
        if listing.all_labels {
            row.push("Labels", Cell::text(all_labels(object)));
        }
        row
    }

    fn push(&mut self, heading: &'a str, cell: Cell) {
        self.headings.push(heading);
        self.cells.push(cell);
    }
}

/// Whether a row's own columns say why it is in its state.
fn explains_itself(summary: &Summary) -> bool {
    has_column(summary, "Message") || has_column(summary, "Reason")
}

fn has_column(summary: &Summary, heading: &str) -> bool {
    summary
        .entries
        .iter()
        .any(|entry| entry.label.eq_ignore_ascii_case(heading))
}

fn name_with_kind(object: &Object) -> String {
    let kind = object.group_kind().to_string().to_lowercase();
    format!("{kind}/{}", object.name())
}

/// The labels as `kubectl get --show-labels` prints them.
fn all_labels(object: &Object) -> String {
    let mut pairs = Vec::new();
    for (key, value) in object["metadata"]["labels"].entries() {
        pairs.push(format!("{key}={value}"));
    }
    if pairs.is_empty() {
        return "<none>".to_owned();
    }
    pairs.join(",")
}

/// A label's key without its prefix: `name` for `app.kubernetes.io/name`.
fn label_heading(key: &str) -> &str {
    key.rsplit('/').next().unwrap_or(key)
}

fn push_line(text: &mut String, line: &str) {
    text.push_str(line);
    text.push('\n');
}
