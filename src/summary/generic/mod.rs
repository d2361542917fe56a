//! The summary of a kind that has no Printer.

mod columns;
mod mask;
mod outline;
mod state;

pub(super) use self::columns::crd_columns;
pub(super) use self::mask::masked;
pub(super) use self::state::verdict;
use super::session::Session;
use crate::model::{Body, Cell, Entry, Table};
use crate::object::{GROUP, Object};
use crate::printer::Type;
use crate::value::Value;

const LABELS_SHOWN: usize = 6;
const CONDITIONS_SHOWN: usize = 8;

/// The fields of an object, after its columns.
pub(super) fn entries(object: &Object, mut columns: Vec<Entry>, session: &Session<'_>) -> Vec<Entry> {
    let (object, options) = (masked(object), session.options());
    let said = verdict(&object).message;
    // The heading gives the age, and the verdict may have quoted the condition that a column shows.
    let repeats =
        |entry: &Entry| matches!(&entry.body, Body::Value(cell) if cell.text.len() > 20 && said.contains(&cell.text));
    columns.retain(|column| !column.label.eq_ignore_ascii_case("age") && !repeats(column));

    let pairs = |map: &Value| map.entries().iter().map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>();
    let owners = object.owners().iter().map(|owner| format!("{}/{}", owner["kind"], owner["name"])).collect();
    let annotations = object["metadata"]["annotations"].retain(|key| options.wide && !key.starts_with(GROUP));
    let list = |items| Body::Value(Cell::list(items, options.limit(LABELS_SHOWN)));
    columns.extend([
        Entry::new("Owner", list(owners)),
        Entry::new("Labels", list(pairs(&object["metadata"]["labels"]))),
        Entry::text("Annotations", pairs(&annotations).join("\n")),
        Entry::new("Conditions", Body::Table(conditions(&object, session))),
    ]);

    let listed = object["status"]["conditions"].list().iter().all(|condition| condition["type"].filled().is_some());
    let status = object["status"].retain(|key| key != "conditions" || !listed || object["status"][key].is_map());
    let rest = object.retain(|key| !["apiVersion", "kind", "metadata", "spec", "status"].contains(&key));
    let parts = rest.entries().iter().map(|(key, value)| (key.as_str(), value));
    let parts = [("spec", &object["spec"])].into_iter().chain(parts).chain([("status", &status)]);
    columns.extend(parts.map(|(key, value)| Entry::new(key, outline::outline(value, options))));
    columns
}

/// The conditions that call for attention, or all of them when nothing is to be cut.
fn conditions(object: &Object, session: &Session<'_>) -> Table {
    let all = object["status"]["conditions"].list().iter().filter(|condition| condition["type"].filled().is_some());
    let shown = all.filter(|condition| session.options().wide || state::is_abnormal(condition));
    let row = |condition: &Value| {
        let cell = |key, shown_as| Cell::typed(condition[key].clone(), shown_as, session.now(), 1);
        let text = |key| cell(key, Type::String);
        vec![text("type"), text("status"), cell("lastTransitionTime", Type::Age), text("reason"), text("message")]
    };
    let table = Table::new(&["Type", "Status", "For", "Reason", "Message"], shown.map(row).collect());
    table.first(session.options().limit(CONDITIONS_SHOWN))
}
