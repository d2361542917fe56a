//! Reads any kind's state from the conventions that controllers share. Nothing here knows a vendor.
//!
//! 1. `native` answers for the few kinds of Kubernetes that the conventions would get wrong.
//! 2. For the others, `conditions`, `parts`, `phase` and `replicas` each collect evidence from the
//!    status. They read names and messages with `words`, which looks them up in `vocabulary`.
//! 3. `evidence` picks the piece that decides, and makes the finding.
//! 4. `lifecycle` corrects that for an object that is deleted or paused, or has a newer spec.
//!
//! `messages` tells a message that names a fault from one that only sums up others.

mod conditions;
mod evidence;
mod lifecycle;
mod messages;
mod native;
mod parts;
mod phase;
mod replicas;
mod vocabulary;
mod words;

pub use self::conditions::Condition;
use self::evidence::{Assessment, Evidence, Precedence};
pub use self::lifecycle::qualify;
pub use self::messages::{is_roll_up, is_vague, without_bullets};
pub use self::parts::without_conditions;
use super::Context;
use crate::base::object::Object;
use crate::base::value::Value;
use crate::engine::model::{self, Finding, State};

/// The last diagnoser, which has a finding for any object.
pub fn diagnose(_: &Context<'_>, object: &Object) -> Option<Finding> {
    Some(verdict(object))
}

/// The conditions of a status, and then those of its parts.
pub fn all_conditions(status: &Value) -> Vec<Condition> {
    let mut all = conditions::of_status(status);
    for part in parts::find(status) {
        all.extend(part.conditions);
    }
    all
}

/// The finding by conventions alone.
pub(super) fn verdict(object: &Object) -> Finding {
    let reported = if object["status"].is_empty() {
        Finding::new(State::Unknown, model::NO_STATUS, "it reports no status")
    } else if let Some(finding) = native::finding(object) {
        finding
    } else {
        evidence::weigh(collect_evidence(object))
    };
    qualify(object, reported)
}

fn collect_evidence(object: &Object) -> Vec<Evidence> {
    const FINISHED: Assessment = Precedence::Well.suggests(State::Finished);
    let status = &object["status"];
    let mut evidence = conditions::evidence(&conditions::of_status(status));
    evidence.extend(phase::evidence(status));
    // What has ended has no replicas, its parts have stopped, and it need not be Ready any more.
    if evidence.iter().any(|piece| piece.assessment == FINISHED) {
        evidence.retain(|piece| piece.assessment != Assessment::NOT_READY);
        return evidence;
    }
    evidence.extend(replicas::evidence(object));
    for part in parts::current(status) {
        evidence.extend(part.evidence());
    }
    evidence
}

#[cfg(test)]
mod tests;
