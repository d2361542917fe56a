//! Corrects what a status reports for what has been done to the object since.

use super::{conditions, parts};
use crate::base::object::Object;
use crate::base::text::tree;
use crate::base::value::Value;
use crate::engine::model::{Finding, State};

/// The fields and annotations with which a person pauses an object.
const PAUSE_KEYS: &[&str] = &["suspend", "suspended", "pause", "paused"];

/// What a status reports, corrected for an object that is deleted or paused, or has a newer spec.
pub fn qualify(object: &Object, reported: Finding) -> Finding {
    if !object["metadata"]["deletionTimestamp"].is_null() {
        let deleting = Finding::new(State::Progressing, "Deleting", "being deleted");
        return with_last_report(deleting, reported);
    }
    if reported.state != State::Finished
        && let Some(switch) = pause_switch(object)
    {
        let paused = Finding::new(State::Suspended, "Paused", format!("{switch} is true"));
        return with_last_report(paused, reported);
    }
    if let Some(latest) = object["metadata"]["generation"].int()
        && let Some(observed) = observed_generation(&object["status"])
        && observed < latest
    {
        return out_of_date(reported, observed, latest);
    }
    reported
}

/// Adds what the status reports to a finding that overrules it, so that no failure is hidden.
fn with_last_report(mut finding: Finding, reported: Finding) -> Finding {
    if reported.state.needs_a_person() {
        finding.message = format!("{}; its last report: {}", finding.message, reported.message);
        finding.quotes = reported.quotes;
    }
    finding
}

/// The finding for a status that is of an older generation than the spec.
fn out_of_date(mut reported: Finding, observed: i64, latest: i64) -> Finding {
    let has_reported = observed > 0;
    let lag = if has_reported {
        format!("the status is of generation {observed}, and the spec is at {latest}")
    } else {
        "its controller has not reported on it yet".to_owned()
    };
    if !reported.state.needs_a_person() {
        return Finding::new(State::Progressing, "StatusOutOfDate", lag);
    }
    // A failure stands, since it may be the very reason why the controller has not caught up.
    if has_reported {
        reported.message = format!("{}; {lag}", reported.message);
    }
    reported
}

/// The newest generation that a status speaks of. Its conditions count too, because some
/// controllers move the status's own `observedGeneration` only on success.
fn observed_generation(status: &Value) -> Option<i64> {
    let of_conditions = conditions::newest_generation(&conditions::of_status(status));
    match conditions::observed_generation(status).max(of_conditions) {
        Some(generation) => Some(generation),
        None => parts::newest_generation(&parts::find(status)),
    }
}

/// Names the field or the annotation with which a person has paused the object.
fn pause_switch(object: &Object) -> Option<String> {
    let spec = &object["spec"];
    if let Some(key) = true_pause_key(spec) {
        return Some(tree::join("spec", key));
    }
    // Elsewhere in the spec such a field pauses only one feature, as `backup.suspend` does.
    for (name, policy) in spec.entries() {
        if !name.ends_with("Policy") && !name.ends_with("Strategy") {
            continue;
        }
        if let Some(key) = true_pause_key(policy) {
            return Some(format!("spec.{name}.{key}"));
        }
        if let Some(key) = true_pause_key(&policy["rollingUpdate"]) {
            return Some(format!("spec.{name}.rollingUpdate.{key}"));
        }
    }
    for (key, value) in object["metadata"]["annotations"].entries() {
        let name = key.rsplit('/').next().unwrap_or(key);
        if PAUSE_KEYS.contains(&name) && value.is_true() {
            return Some(format!("the annotation {key}"));
        }
    }
    None
}

fn true_pause_key(map: &Value) -> Option<&str> {
    for (key, value) in map.entries() {
        if PAUSE_KEYS.contains(&key.as_str()) && value.is_true() {
            return Some(key);
        }
    }
    None
}
