//! The `cause` and `chain` of an item in JSON: the objects that a verdict leads through.

use serde::Serialize;

use crate::engine::model::{Finding, State};

/// One object on the way to the cause, and what was found about it.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Item<'a> {
    api_version: &'a str,
    kind: &'a str,
    namespace: &'a str,
    name: &'a str,
    state: State,
    reason: &'a str,
    message: String,
}

/// The objects from the one that was asked about to the one at fault.
pub fn chain(finding: &Finding) -> Vec<Item<'_>> {
    let mut items = Vec::new();
    let mut previous = None;
    for part in finding.chain() {
        let Some(subject) = &part.subject else {
            continue;
        };
        // Of several findings in a row about one object, the first holds the others.
        if previous == Some(subject) {
            continue;
        }
        previous = Some(subject);
        items.push(Item {
            api_version: &subject.api_version,
            kind: &subject.kind,
            namespace: subject.namespace.as_deref().unwrap_or_default(),
            name: &subject.name,
            state: part.state,
            reason: &part.reason,
            message: super::message(part),
        });
    }
    items
}
