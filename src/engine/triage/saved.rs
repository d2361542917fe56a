//! `triage -o snapshot`: the objects that are not well, all that their verdicts used, and the
//! survey's account in place of the healthy objects.

use super::{Case, Survey, examine};
use crate::base::object::{GROUP, GroupKind};
use crate::base::redact;
use crate::base::value::{Value, value};
use crate::engine::snapshot::{Query, Snapshot};
use crate::engine::summary::Summariser;

const KIND: &str = "Survey";

/// The List to save.
pub fn save(
    summariser: &Summariser<'_>,
    snapshot: &Snapshot,
    survey: &Survey,
    cases: &[Case],
) -> Value {
    snapshot.track_usage();
    let mut targets = Vec::new();
    for case in cases {
        examine(summariser, snapshot, &case.object);
        let masked = redact::object(&case.object);
        targets.push(redact::commands_with(&masked, &redact::mask));
    }
    let printers = summariser.catalog.used();
    let list = snapshot.export(targets, &printers, summariser.options);
    let mut items = list["items"].list().to_vec();
    items.push(value!({
        "apiVersion": format!("{GROUP}/v1alpha1"),
        "kind": KIND,
        "metadata": {"name": "survey"},
        "spec": survey,
    }));
    list.with("items", Value::from(items))
}

/// The account that was saved with these objects, if they are a saved triage.
pub(super) fn survey(snapshot: &Snapshot) -> Option<Survey> {
    let query = Query::all(GroupKind::new(GROUP, KIND));
    let saved = snapshot.already_read(&query).pop()?;
    serde_json::from_value(serde_json::to_value(&saved["spec"]).ok()?).ok()
}
