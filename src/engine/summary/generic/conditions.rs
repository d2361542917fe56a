//! The table of the conditions that call for attention.

use super::Session;
use crate::base::text::squash;
use crate::base::value::Value;
use crate::engine::diagnose::conventions::conditions::{Condition, read};
use crate::engine::diagnose::conventions::parts;
use crate::engine::model::{Body, Cell, Entry, Table, Type};

const SHOWN: usize = 8;

/// Since when the condition that the verdict quotes has held, and a table of the others.
pub fn entries(object: &Value, said: &str, session: &Session<'_>) -> (Entry, Entry) {
    let (status, options) = (&object["status"], session.options());
    let own = read(&status["conditions"])
        .into_iter()
        .map(|condition| (String::new(), condition));
    let nested = parts::find(status).into_iter().flat_map(|part| {
        let path = part.path;
        part.conditions
            .into_iter()
            .map(move |condition| (path.clone(), condition))
    });
    let mut shown: Vec<(String, Condition)> = own
        .chain(nested)
        .filter(|(_, condition)| options.wide || !condition.is_normal())
        .collect();

    let is_quoted = |(path, condition): &(String, Condition)| {
        let fact = if path.is_empty() {
            condition.fact()
        } else {
            format!("{path}: {}", condition.fact())
        };
        let names_it = said.starts_with(&fact) || said.contains(&format!("({fact})"));
        names_it && said.contains(&squash(condition.fields["message"].str()))
    };
    let quoted = shown
        .iter()
        .position(is_quoted)
        .filter(|_| !options.wide)
        .map(|position| shown.remove(position).1);
    let cell = |value: &Value, shown_as| Cell::typed(value.clone(), shown_as, session.now(), 1);
    let since = quoted.map(|condition| cell(&condition.fields["lastTransitionTime"], Type::Date));

    let row = |(path, Condition { kind, fields, .. }): &(String, Condition)| {
        let text = |key| cell(&fields[key], Type::String);
        let age = cell(&fields["lastTransitionTime"], Type::Age);
        vec![
            Cell::text(path),
            Cell::text(kind),
            text("status"),
            age,
            text("reason"),
            text("message"),
        ]
    };
    let table = Table::new(
        &["Of", "Type", "Status", "For", "Reason", "Message"],
        shown.iter().map(row).collect(),
    );
    let table = Body::Table(table.first(options.limit(SHOWN)));
    (
        Entry::new("Since", Body::Value(since.unwrap_or_default())),
        Entry::new("Conditions", table),
    )
}

/// A status without the conditions that the table accounts for. Those of a shape that it cannot read stay.
pub fn without(status: &Value) -> Value {
    status.rewrite(&|key, node| {
        let conditions = node
            .get("conditions")
            .filter(|_| !parts::is_not_the_present(key))?;
        let is_read = match conditions {
            Value::List(list) => list
                .items
                .iter()
                .all(|condition| condition["type"].non_empty_str().is_some()),
            other => !other.is_scalar() && read(other).len() == other.entries().len(),
        };
        is_read.then(|| node.retain(|key| key != "conditions"))
    })
}
