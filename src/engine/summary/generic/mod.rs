//! The fields of a kind that has no Printer, or whose Printer has no `fields`.
//!
//! - `crd` finds a kind's schema, and makes a Printer of its CRD's own columns.
//! - `conditions` makes the table of the conditions that call for attention.
//! - `tidy` and `defaults` take the noise out of a spec or a status, and `blob` shortens certificates.
//! - `outline` fits the rest into a few lines. It ranks each `line` by `interest`, and shows it
//!   `inline` or as a `table`.
//! - `labels` keeps the object's own keys and text from passing for lines of ours.

mod blob;
mod conditions;
mod crd;
mod defaults;
mod inline;
mod interest;
mod labels;
mod line;
mod outline;
mod table;
mod tidy;

pub(super) use self::crd::crd_columns;
pub use self::defaults::only_defaults;
pub use self::interest::Interest;
use self::line::Line;
use self::outline::Outliner;
use super::Options;
use super::session::Session;
use crate::base::object::{GROUP, Object};
use crate::base::redact;
use crate::base::value::Value;
use crate::engine::diagnose::conventions;
use crate::engine::model::{Body, Cell, Entry, Quote, Subject, Summary};

/// How many owners and how many labels are shown.
const LIST_ITEMS_SHOWN: usize = 6;
/// A column this short stays even if the verdict has its text. It may be the same word by chance.
const LONGEST_REPEATED_COLUMN: usize = 20;
/// The root keys that have a place of their own in the summary.
const STANDARD_KEYS: &[&str] = &["apiVersion", "kind", "metadata", "spec", "status"];

/// The fields that follow those which `summary` has so far. They leave out what its verdict quotes.
pub(super) fn entries(summary: &Summary, columns: Vec<Entry>, session: &Session<'_>) -> Vec<Entry> {
    let object = redact::object(&summary.object);
    let options = session.options();
    let quotes = own_quotes(summary);
    let conditions = conditions::entries(&object["status"], &quotes, session);

    let mut entries = vec![conditions.since];
    // A Printer's author may choose any label. A CRD's columns are text from the cluster.
    let are_crd_columns = session
        .printer_for(&object)
        .is_none_or(|printer| printer.columns.is_empty());
    for mut column in columns {
        // The Name line gives the age.
        if column.label.eq_ignore_ascii_case("age") || repeats_a_quote(&column, &quotes) {
            continue;
        }
        if are_crd_columns {
            column.is_label_quoted = labels::column_needs_quotes(&column.label, &summary.entries);
            labels::quote_in_value(&mut column);
        }
        entries.push(column);
    }
    for mut entry in metadata_entries(&object, options) {
        labels::quote_in_value(&mut entry);
        entries.push(entry);
    }
    entries.push(conditions.table);

    for (key, value) in sections(&object) {
        let root = root_line(key, value, &object, session);
        let mut entry = Entry::new(key, Outliner::new(options, session.now()).outline(root));
        entry.is_label_quoted = labels::root_key_needs_quotes(&entry, &summary.entries);
        entries.push(entry);
    }
    entries
}

/// The section under the root key `key`, with what text shows of it.
fn root_line(key: &str, mut full: Value, object: &Object, session: &Session<'_>) -> Line {
    let is_wide = session.options().wide;
    if !is_wide {
        full = tidy::tidy(&full);
    }
    let mut shown = match key {
        // The verdict and the table account for the conditions.
        "status" if is_wide => conventions::without_conditions(&full),
        "status" => tidy::without_reference_ids(&conventions::without_conditions(&full)),
        "spec" if !is_wide && full.is_map() => {
            defaults::without_defaults(&full, &crd::crd_schema(object, session)["spec"])
        }
        _ => full.clone(),
    };
    if !is_wide {
        shown = shown
            .rewrite(&|_, node| blob::describe(node.as_str()?, session.now()).map(Value::from));
    }
    Line::root(shown, full, key == "status")
}

/// What the verdict quotes from the object's own status. Its causes may be about other objects.
fn own_quotes(summary: &Summary) -> Vec<&Quote> {
    let subject = Subject::of(&summary.object);
    let mut quotes = Vec::new();
    for finding in summary.finding.chain() {
        if finding.subject.as_ref() == Some(&subject) {
            quotes.extend(&finding.quotes);
        }
    }
    quotes
}

fn repeats_a_quote(column: &Entry, quotes: &[&Quote]) -> bool {
    let Body::Value(cell) = &column.body else {
        return false;
    };
    cell.text.len() > LONGEST_REPEATED_COLUMN
        && quotes
            .iter()
            .any(|quote| matches!(quote, Quote::Text(text) if text.contains(&cell.text)))
}

fn metadata_entries(object: &Object, options: Options) -> [Entry; 3] {
    let metadata = &object["metadata"];
    let mut owners = Vec::new();
    for owner in object.owners() {
        owners.push(format!("{}/{}", owner["kind"], owner["name"]));
    }
    let mut annotations = Vec::new();
    if options.wide {
        // Our own annotations hold summaries, which would repeat this one.
        annotations = pairs(&metadata["annotations"].retain(|key| !key.starts_with(GROUP)));
    }
    let limit = options.limit(LIST_ITEMS_SHOWN);
    [
        Entry::new("Owner", Body::Value(Cell::list(owners, limit))),
        Entry::new(
            "Labels",
            Body::Value(Cell::list(pairs(&metadata["labels"]), limit)),
        ),
        Entry::text("Annotations", annotations.join("\n")),
    ]
}

/// `key=value` for each entry of a map.
fn pairs(map: &Value) -> Vec<String> {
    let mut pairs = Vec::new();
    for (key, value) in map.entries() {
        pairs.push(format!("{key}={value}"));
    }
    pairs
}

/// The root keys to outline, with their values: the spec, any others such as `data`, and the status.
fn sections(object: &Object) -> Vec<(&str, Value)> {
    let mut sections = vec![("spec", object["spec"].clone())];
    for (key, value) in object.entries() {
        if !STANDARD_KEYS.contains(&key.as_str()) {
            sections.push((key, value.clone()));
        }
    }
    sections.push(("status", object["status"].clone()));
    sections
}

#[cfg(test)]
mod tests;
