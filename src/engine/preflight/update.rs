//! What is particular to a manifest that updates a live object.

use crate::base::object::Object;
use crate::base::pod_sets;
use crate::base::resources::{Amounts, exceeds};
use crate::engine::diagnose::max_unavailable;
use crate::engine::model::Finding;

/// How the API server ends or begins its complaint about a field that cannot be changed.
const IMMUTABLE: [&str; 4] = [
    "is immutable",
    "updates to statefulset spec for fields other than",
    "pod updates may not change",
    "may not change once set",
];

/// How much more of a ResourceQuota an update takes while it rolls out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Growth {
    None,
    /// Each new Pod takes the place of an old one, and asks for more.
    LargerPods,
    MorePods,
}

pub fn growth(live: &Object, updated: &Object) -> Growth {
    let (before, after) = (pod_sets::of(live), pod_sets::of(updated));
    if before.len() != after.len() {
        return Growth::MorePods;
    }
    let mut growth = Growth::None;
    for (old, new) in before.iter().zip(&after) {
        if old.count < new.count || old.template != new.template && !stops_old_pod_first(updated) {
            return Growth::MorePods;
        }
        let had = Amounts::of_pod(&old.template["spec"]);
        for (resource, amount) in Amounts::of_pod(&new.template["spec"]).iter() {
            if exceeds(amount, had.get(resource)) {
                growth = Growth::LargerPods;
            }
        }
    }
    growth
}

fn stops_old_pod_first(object: &Object) -> bool {
    match (object.group(), object.kind()) {
        ("apps", "StatefulSet") => true,
        ("apps", "Deployment") => max_unavailable(object) > 0,
        ("apps", "DaemonSet") => {
            let surge = object.at("spec.updateStrategy.rollingUpdate.maxSurge");
            surge.is_null() || surge.int() == Some(0)
        }
        _ => false,
    }
}

/// The finding for a refusal to change a field, without the dump of its value that the answer has.
pub fn immutable(answer: &str) -> Option<Finding> {
    let (_, errors) = answer.split_once(" is invalid: ")?;
    // A list of errors is quoted whole, since each may be of another sort.
    let (field, error) = errors.split_once(": ")?;
    if field.starts_with('[') || !IMMUTABLE.iter().any(|words| error.contains(words)) {
        return None;
    }
    let message = match error.strip_prefix("Forbidden: ") {
        Some(rule) => format!("it cannot be updated: {}", rule.lines().next()?),
        None => format!("it cannot be updated: {field} is immutable"),
    };
    let finding = Finding::blocked("FieldImmutable", message)
        .advise("Undo that change, or delete the object and create it anew.");
    Some(finding)
}
