//! The summary of a kind that has no Printer.

mod columns;
mod conditions;
mod outline;
mod tidy;

pub(super) use self::columns::crd_columns;
use super::session::Session;
use crate::base::object::{GROUP, Object};
use crate::base::redact;
pub(super) use crate::engine::diagnose::conventions::verdict;
use crate::engine::model::{Body, Cell, Entry};

use crate::base::value::Value;

const LABELS_SHOWN: usize = 6;

/// The fields of an object, after its columns.
pub(super) fn entries(
    object: &Object,
    mut columns: Vec<Entry>,
    session: &Session<'_>,
) -> Vec<Entry> {
    let (object, options) = (redact::object(object), session.options());
    // A Printer's own states may have said something else.
    let printer = session.printer_for(&object);
    let said = if printer.is_none_or(|printer| printer.states.is_empty()) {
        verdict(&object).message
    } else {
        String::new()
    };
    // The heading gives the age, and the verdict may have quoted the condition that a column shows.
    let repeats = |entry: &Entry| matches!(&entry.body, Body::Value(cell) if cell.text.len() > 20 && said.contains(&cell.text));
    columns.retain(|column| !column.label.eq_ignore_ascii_case("age") && !repeats(column));

    let pairs = |map: &Value| {
        map.entries()
            .iter()
            .map(|(key, value)| format!("{key}={value}"))
            .collect::<Vec<_>>()
    };
    let owners = object
        .owners()
        .iter()
        .map(|owner| format!("{}/{}", owner["kind"], owner["name"]))
        .collect();
    let annotations =
        object["metadata"]["annotations"].retain(|key| options.wide && !key.starts_with(GROUP));
    let list = |items| Body::Value(Cell::list(items, options.limit(LABELS_SHOWN)));
    let (since, table) = conditions::entries(&object, &said, session);
    columns.insert(0, since);
    columns.extend([
        Entry::new("Owner", list(owners)),
        Entry::new("Labels", list(pairs(&object["metadata"]["labels"]))),
        Entry::text("Annotations", pairs(&annotations).join("\n")),
        table,
    ]);

    let status = conditions::without(&object["status"]);
    let rest =
        object.retain(|key| !["apiVersion", "kind", "metadata", "spec", "status"].contains(&key));
    let parts = rest
        .entries()
        .iter()
        .map(|(key, value)| (key.as_str(), value));
    let parts = [("spec", &object["spec"])]
        .into_iter()
        .chain(parts)
        .chain([("status", &status)]);
    let tidied = |value: &Value| {
        if options.wide {
            value.clone()
        } else {
            tidy::tidy(value)
        }
    };
    columns.extend(parts.map(|(key, value)| {
        Entry::new(
            key,
            outline::outline(&tidied(value), options, session.now()),
        )
    }));
    columns
}

#[cfg(test)]
mod tests;
