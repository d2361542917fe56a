//! The tables of `get`, one for each kind.

use jiff::Timestamp;

use super::Style;
use super::grid::Grid;
use super::wrap::{one_line, wrap};
use crate::base::object::Object;
use crate::base::text::{and_list, time};
use crate::engine::model::{Body, Cell, Summary};

/// In a pipe a row may have any length, as in kubectl, but one cell may not.
const WIDEST_CELL: usize = 80;
/// Besides the name, these columns stay however narrow the terminal is.
const VERDICT: [&str; 3] = ["State", "Reason", "Message"];

#[derive(Clone, Copy)]
pub struct Listing<'a> {
    pub headings: bool,
    pub namespaces: bool,
    /// Whether names are written `kind.group/name`, as kubectl does for several kinds.
    pub kinds: bool,
    pub label_columns: &'a [String],
    pub all_labels: bool,
    /// Picks the rows to add to a table that was printed earlier.
    pub only: Option<&'a dyn Fn(&Summary) -> bool>,
}

pub fn listing(rows: &[Summary], now: Timestamp, listing: Listing, style: Style) -> String {
    let mut kinds: Vec<Vec<&Summary>> = Vec::new();
    for row in rows {
        let labels = |row: &Summary| {
            row.entries
                .iter()
                .map(|entry| entry.label.clone())
                .collect::<Vec<_>>()
        };
        let is_alike = |first: &Summary| {
            first.object.is(row.object.group(), row.object.kind()) && labels(first) == labels(row)
        };
        match kinds
            .iter_mut()
            .find(|rows| rows.first().is_some_and(|first| is_alike(first)))
        {
            Some(rows) => rows.push(row),
            None => kinds.push(vec![row]),
        }
    }
    let listing = Listing {
        kinds: listing.kinds || kinds.len() > 1,
        ..listing
    };
    let tables: Vec<String> = kinds
        .iter()
        .map(|rows| table(rows, now, listing, style))
        .collect();
    tables.join(if listing.headings && listing.only.is_none() {
        "\n"
    } else {
        ""
    })
}

/// `kind.group/name` on each line, as kubectl takes it.
pub fn names(rows: &[Summary]) -> String {
    rows.iter()
        .map(|row| one_line(&typed_name(&row.object)) + "\n")
        .collect()
}

fn typed_name(object: &Object) -> String {
    format!(
        "{}/{}",
        object.group_kind().to_string().to_lowercase(),
        object.name()
    )
}

/// A table that is not of objects. Nothing in it is cut.
pub fn plain_table(
    headings: &[&str],
    rows: &[Vec<Cell>],
    show_headings: bool,
    style: Style,
) -> String {
    let grid = Grid {
        headings: headings.iter().map(|&heading| heading.to_owned()).collect(),
        rows: rows.iter().map(|row| row.iter().collect()).collect(),
        show_headings,
        gap: 3,
        fixed: headings.len(),
        tail_lines: 1,
        room: usize::MAX,
        widest: usize::MAX,
        longest_name: usize::MAX,
    };
    grid.lines(style)
        .iter()
        .flat_map(|line| [line, "\n"])
        .collect()
}

fn table(rows: &[&Summary], now: Timestamp, listing: Listing, style: Style) -> String {
    let namespaces = listing.namespaces && rows.iter().any(|row| row.object.namespace().is_some());
    let listing = Listing {
        namespaces,
        ..listing
    };
    let cells: Vec<Vec<(&str, Cell)>> = rows
        .iter()
        .map(|row| cells(row, now, listing, style))
        .collect();
    let is_whole = style.wide || listing.all_labels;
    let mut grid = Grid {
        headings: cells
            .first()
            .into_iter()
            .flatten()
            .map(|(heading, _)| (*heading).to_owned())
            .collect(),
        rows: cells
            .iter()
            .map(|row| row.iter().map(|(_, cell)| cell).collect())
            .collect(),
        show_headings: listing.headings,
        gap: if style.terminal { 2 } else { 3 },
        fixed: 1 + usize::from(namespaces),
        tail_lines: 1,
        room: if style.terminal && !is_whole {
            style.width
        } else {
            usize::MAX
        },
        widest: if is_whole { usize::MAX } else { WIDEST_CELL },
        longest_name: usize::MAX,
    };
    let asked = listing.label_columns.iter().map(|key| label_heading(key));
    let kept: Vec<&str> = VERDICT.into_iter().chain(asked).collect();
    let shed = grid.shed(
        |heading| kept.iter().any(|kept| kept.eq_ignore_ascii_case(heading)),
        style,
    );
    let owners = listing
        .headings
        .then_some(None)
        .into_iter()
        .chain(rows.iter().map(Some));
    let is_shown = |row: Option<&&Summary>| {
        listing
            .only
            .is_none_or(|only| row.is_some_and(|row| only(row)))
    };
    let lines = grid.lines(style);
    let lines = lines
        .iter()
        .zip(owners)
        .filter(|(_, row)| is_shown(*row))
        .map(|(line, _)| line.as_str());
    let note = match shed.is_empty() || listing.only.is_some() {
        true => String::new(),
        false => format!("(No room for {}; see -o wide.)", one_line(&and_list(&shed))),
    };
    lines
        .chain(wrap(&note, style.width, 0))
        .flat_map(|line| [line, "\n"])
        .collect()
}

fn cells<'a>(
    row: &'a Summary,
    now: Timestamp,
    listing: Listing<'a>,
    style: Style,
) -> Vec<(&'a str, Cell)> {
    let object = &row.object;
    let has = |label: &str| {
        row.entries
            .iter()
            .any(|entry| entry.label.eq_ignore_ascii_case(label))
    };
    let name = if listing.kinds {
        typed_name(object)
    } else {
        object.name().to_owned()
    };
    let age = object
        .created()
        .map(|created| time::age(created, now))
        .unwrap_or_default();
    let own = row.entries.iter().filter_map(|entry| match &entry.body {
        Body::Value(cell) => Some(Some((entry.label.as_str(), cell.clone()))),
        _ => None,
    });
    let before = [
        listing.namespaces.then(|| {
            (
                "Namespace",
                Cell::text(object.namespace().unwrap_or_default()),
            )
        }),
        Some(("Name", Cell::text(name))),
        (!has("State")).then(|| ("State", Cell::text(row.finding.state.to_string()))),
    ];
    let after = [
        (!has("Age")).then(|| ("Age", Cell::text(age))),
        (style.wide && !has("Message") && !has("Reason"))
            .then(|| ("Message", Cell::text(super::message(&row.finding)))),
    ];
    before
        .into_iter()
        .chain(own)
        .chain(after)
        .flatten()
        .chain(label_cells(object, listing))
        .collect()
}

fn label_cells<'a>(object: &Object, listing: Listing<'a>) -> impl Iterator<Item = (&'a str, Cell)> {
    let named = listing.label_columns.iter().map(|key| {
        (
            label_heading(key),
            object.label(key).unwrap_or_default().to_owned(),
        )
    });
    let all = listing.all_labels.then(|| {
        let pairs = object["metadata"]["labels"]
            .entries()
            .iter()
            .map(|(key, value)| format!("{key}={value}"));
        let pairs = pairs.collect::<Vec<_>>().join(",");
        (
            "Labels",
            if pairs.is_empty() {
                "<none>".to_owned()
            } else {
                pairs
            },
        )
    });
    named
        .chain(all)
        .map(|(heading, text)| (heading, Cell::text(text)))
}

fn label_heading(key: &str) -> &str {
    key.rsplit('/').next().unwrap_or(key)
}
