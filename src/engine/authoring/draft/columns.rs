//! The columns of a draft: those of its table, and those of a list inside its summary.
//!
//! Each function returns lines of a YAML list.

use super::leaf::{Leaf, Role, leaves};
use super::text::label;
use super::{Section, reference};
use crate::base::object::GroupKind;
use crate::base::value::{Value, value};
use crate::engine::authoring::yaml::{comment, scalar};
use crate::engine::authoring::{Schemas, Severity, check};
use crate::engine::printer::spec::API_VERSION;
use crate::engine::printer::{Catalog, Definition, Origin, Rank};
use crate::engine::summary::Interest;

const MAX_GUESSED_COLUMNS: usize = 3;
const MAX_LIST_COLUMNS: usize = 4;

/// A CRD's own columns. The API server accepts some that cannot work, and those are commented out.
pub fn of_crd(columns: &[Value], kind: &GroupKind, schemas: &Schemas) -> Vec<String> {
    let mut lines = Vec::new();
    for column in columns {
        let column = column.retain(|key| ["name", "type", "jsonPath", "priority"].contains(&key));
        let mut pairs = Vec::new();
        for key in ["name", "type", "jsonPath"] {
            pairs.push(format!("{key}: {}", scalar(&column[key].to_string())));
        }
        if column["priority"].int().unwrap_or(0) > 0 {
            pairs.push("priority: 1".to_owned());
        }
        let line = format!("- {{{}}}", pairs.join(", "));
        match first_error(&column, kind, schemas) {
            Some(cause) => {
                lines.push(comment(&format!("The CRD has this too, but {cause}")));
                lines.push(format!("# {line}"));
            }
            None => lines.push(line),
        }
    }
    lines
}

/// Checks a Printer that has only this column.
fn first_error(column: &Value, kind: &GroupKind, schemas: &Schemas) -> Option<String> {
    let document = value!({
        "apiVersion": API_VERSION,
        "kind": "Printer",
        "metadata": {"name": "trial"},
        "spec": {"match": {"group": kind.group, "kinds": [kind.kind]}, "columns": [column]},
    });
    let origin = Origin {
        rank: Rank::Flag,
        file: None,
    };
    let trial = Definition::new(document, origin);
    for finding in check(&[trial], &Catalog::default(), schemas) {
        if finding.severity == Severity::Error {
            return Some(finding.problem.cause);
        }
    }
    None
}

/// Columns for a kind whose CRD has none: its most telling short values.
pub fn guessed(sections: &[Section]) -> Vec<String> {
    let mut candidates = Vec::new();
    for section in sections {
        candidates.extend(
            section
                .candidates()
                .iter()
                .filter(|leaf| suits_a_column(leaf)),
        );
    }
    candidates.sort_by_key(|leaf| leaf.rank());
    let mut lines = Vec::new();
    for leaf in candidates.into_iter().take(MAX_GUESSED_COLUMNS) {
        lines.push(leaf.entry(&label(&[leaf.key()]).replace(' ', "-")));
    }
    lines
}

fn suits_a_column(leaf: &Leaf) -> bool {
    let is_short = !leaf.node.is("array") && !leaf.node.is("object") && leaf.key() != "message";
    let is_in_every_table = ["name", "namespace", "state", "age"].contains(&leaf.key());
    leaf.is_value() && leaf.keys.len() <= 2 && is_short && !is_in_every_table
}

/// The columns of a table with a row for each element of `list`.
pub fn of_list(list: &Leaf) -> Vec<String> {
    let mut chosen = leaves(&list.node.element(), &[], 1);
    chosen.retain(suits_a_cell);
    chosen.sort_by_key(|leaf| {
        (
            leading_place(leaf),
            leaf.role != Role::Reference,
            leaf.key() != "message",
            leaf.rank(),
        )
    });
    chosen.truncate(MAX_LIST_COLUMNS);
    // Long text goes last.
    chosen.sort_by_key(|leaf| leaf.key() == "message" || is_conditions(leaf));
    chosen.iter().map(list_column).collect()
}

fn suits_a_cell(leaf: &Leaf) -> bool {
    // In a list of settings, a `value` may be a credential.
    if leaf.key() == "value" || leaf.interest() == Interest::Low {
        return false;
    }
    // A field of an optional map is empty in most rows.
    if leaf.names().len() > 1 && !leaf.is_required && !["state", "status"].contains(&leaf.key()) {
        return false;
    }
    leaf.is_value() || leaf.role == Role::Reference || is_conditions(leaf)
}

/// The keys that say which row it is and how it is doing come first, in this order.
fn leading_place(leaf: &Leaf) -> usize {
    const LEADING: [&str; 5] = ["name", "type", "kind", "status", "reason"];
    let place = LEADING.iter().position(|key| leaf.keys == [*key]);
    place.unwrap_or(LEADING.len())
}

/// Whether it is an element's own list of conditions, such as a listener's.
fn is_conditions(leaf: &Leaf) -> bool {
    if leaf.keys != ["conditions"] {
        return false;
    }
    let condition = leaf.node.element();
    condition.has_string_property("type") && condition.has_string_property("status")
}

fn list_column(leaf: &Leaf) -> String {
    match leaf.role {
        Role::Reference => reference::entry(leaf, &label(&[reference::stem(leaf.key())]), "item"),
        Role::Table => computed(
            "Conditions",
            "asList(item.?conditions).map(c, [c.?type, c.?status].join('='))",
        ),
        _ if leaf.key() == "lastTransitionTime" => leaf.entry("Changed"),
        _ => leaf.entry(&label(&leaf.keys)),
    }
}

pub fn computed(name: &str, cel: &str) -> String {
    format!("- {{name: {}, expression: {}}}", scalar(name), scalar(cel))
}
