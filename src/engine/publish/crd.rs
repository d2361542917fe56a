//! Adds published columns to those of one version of a CRD.

use super::columns::{CREATED, Column};
use crate::base::value::{Value, value};

/// The description of every column that we add, by which we recognise it later.
const MARK: &str = "Added by kubectl-precis.";

/// A version's `additionalPrinterColumns` with `published` in place of any that we added before.
pub fn inject(existing: &[Value], published: &[Column]) -> Vec<Value> {
    let mut columns: Vec<Value> = own(existing).cloned().collect();
    let mut added = Vec::new();
    for column in published {
        if !clashes(existing, column) {
            added.push(declared(column));
        }
    }
    // The API server shows AGE by itself only while a CRD has no columns.
    if columns.is_empty() && !added.is_empty() && !added.iter().any(is_age) {
        added.push(
            value!({"name": "Age", "type": "date", "jsonPath": CREATED, "description": MARK}),
        );
    }
    let place = columns.iter().position(is_age).unwrap_or(columns.len());
    columns.splice(place..place, added);
    columns
}

/// Whether the CRD has a column of its own by this name, which is then kept instead.
pub fn clashes(existing: &[Value], column: &Column) -> bool {
    own(existing).any(|own| own["name"].str().eq_ignore_ascii_case(&column.name))
}

/// Whether we added this column.
pub fn is_published(column: &Value) -> bool {
    column["description"].str() == MARK
}

fn is_age(column: &Value) -> bool {
    column["name"].str().eq_ignore_ascii_case("age")
}

/// The columns that the CRD's author declared.
pub fn own(existing: &[Value]) -> impl Iterator<Item = &Value> {
    existing.iter().filter(|column| !is_published(column))
}

/// A column exactly as the API server stores it, so that a CRD that is up to date compares equal.
fn declared(column: &Column) -> Value {
    let declared = value!({
        "name": column.name,
        "type": column.openapi_type,
        "jsonPath": column.json_path,
        "description": MARK,
    });
    if column.wide_only {
        declared.with("priority", 1)
    } else {
        declared
    }
}
