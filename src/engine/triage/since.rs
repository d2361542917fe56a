//! When an object's trouble began, as far as its status tells.

use jiff::Timestamp;

use crate::base::object::Object;
use crate::engine::diagnose::has_ended;
use crate::engine::model::{Finding, Quote};

/// The conditions that are true of an object that is well, the most telling first.
const HEALTH_CONDITIONS: [&str; 3] = ["PodScheduled", "Ready", "Available"];

/// `object` is the one that `cause` is about or, if that is missing, the one that needs it.
pub fn since(object: &Object, cause: &Finding) -> Option<Timestamp> {
    if let Some(deleted) = object["metadata"]["deletionTimestamp"].time() {
        return Some(deleted);
    }
    if object.is("coordination.k8s.io", "Lease") {
        return object["spec"]["renewTime"].time();
    }
    if has_ended(object) {
        return last_change(object);
    }
    for quote in &cause.quotes {
        if let Quote::Condition(quoted) = quote
            && let Some(time) =
                object.condition(&quoted.condition_type)["lastTransitionTime"].time()
        {
            return Some(time);
        }
    }
    for name in HEALTH_CONDITIONS {
        let condition = object.condition(name);
        if !condition["status"].is_true()
            && let Some(time) = condition["lastTransitionTime"].time()
        {
            return Some(time);
        }
    }
    // A cordon, for one, has no time, and a Node's conditions are about other things.
    if object.true_condition("Ready").is_some() {
        return None;
    }
    last_change(object)
}

/// The latest time in an object's conditions or, if it has none, its creation.
pub fn last_change(object: &Object) -> Option<Timestamp> {
    let status = &object["status"];
    let mut latest = object.created();
    for condition in status["conditions"].list() {
        latest = latest.max(condition["lastTransitionTime"].time());
    }
    latest
}
