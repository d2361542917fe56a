//! Tells the parts that count now from old revisions and finished runs.

use std::collections::HashMap;

use jiff::Timestamp;

use crate::base::object::{GroupKind, Object};
use crate::engine::diagnose::workloads::job;

/// Where the kinds that stand for one run say when it ended.
const END_TIMES: [&str; 6] = [
    "completionTime",
    "completionTimestamp",
    "finishedAt",
    "stoppedAt",
    "endTime",
    "failureTime",
];

/// Whether an object stands for a run that is over, well or badly.
pub fn has_ended(object: &Object) -> bool {
    let status = &object["status"];
    if object.is("", "Pod") {
        return matches!(status["phase"].str(), "Succeeded" | "Failed");
    }
    if END_TIMES.iter().any(|key| !status[key].is_empty()) {
        return true;
    }
    // A long-lived kind may have a `Failed` condition or phase too, and that is no history.
    is_run(object)
        && (job::ending(object).is_some()
            || object.condition("Succeeded")["status"].is_false()
            || status["phase"].str().eq_ignore_ascii_case("failed"))
}

/// Whether an object's kind is named like one that does its work once.
pub fn is_run(object: &Object) -> bool {
    ["Job", "Run", "Backup", "Restore"]
        .iter()
        .any(|word| object.kind().ends_with(word))
}

/// Whether an object is one of a series, in which each replaces the one before.
fn is_revision(object: &Object) -> bool {
    // A ReplicaSet is numbered too, but an old one serves until it is scaled down.
    if object.group() == "apps" || object.is("", "Pod") {
        return false;
    }
    let mut annotations = object["metadata"]["annotations"].entries().iter();
    object.kind().ends_with("Revision")
        || object.kind().ends_with("Request")
        || annotations.any(|(key, _)| key.ends_with("revision"))
            && object["spec"]["replicas"].is_null()
}

/// Which runs that have ended may explain their owner.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EndedRuns {
    /// The owner is well, or replaces what ends.
    None,
    /// The owner is on its way, so only the latest run can be holding it up.
    Newest,
    /// The owner has failed itself.
    All,
}

/// Drops the parts that are history.
pub fn keep_current(parts: &mut Vec<Object>, ended_runs: EndedRuns) {
    let mut newest: HashMap<GroupKind, Option<Timestamp>> = HashMap::new();
    for part in parts.iter() {
        let time = newest.entry(part.group_kind()).or_default();
        *time = part.created().max(*time);
    }
    parts.retain(|part| {
        let is_newest = newest.get(&part.group_kind()) == Some(&part.created());
        if has_ended(part) {
            return ended_runs == EndedRuns::All || ended_runs == EndedRuns::Newest && is_newest;
        }
        let is_scaled_down = part["spec"]["replicas"].int() == Some(0)
            && part["status"]["replicas"].int().unwrap_or(0) == 0;
        !is_scaled_down && (is_newest || !is_revision(part))
    });
}
