//! Reads any kind's state from the conventions that controllers share. Nothing here knows a vendor.
//!
//! 1. `native` answers for the few kinds of Kubernetes that the conventions would get wrong.
//! 2. For the others, `conditions`, `phase`, `flags` and `replicas` collect evidence from the top of
//!    the status, and `parts` and `nested` from below it, leaving out what `history` says is over.
//!    They read text with `words` and `sentence`, which look it up in `vocabulary`.
//! 3. `evidence` picks the piece that decides, and makes the finding.
//! 4. `lifecycle` corrects that for an object that is deleted or paused, or has a newer spec.
//!
//! `messages` tells a message that names a fault from one that only sums up others.

mod conditions;
mod evidence;
mod flags;
mod history;
mod lifecycle;
mod messages;
mod native;
mod nested;
mod parts;
mod phase;
mod replicas;
mod sentence;
mod vocabulary;
mod words;

pub use self::conditions::Condition;
use self::evidence::{Assessment, Evidence, Precedence};
pub use self::lifecycle::qualify;
pub use self::messages::{is_roll_up, is_vague, without_bullets};
pub use self::parts::without_conditions;
pub use self::words::words;
use super::Context;
use crate::base::kubernetes::is_built_in_group;
use crate::base::object::Object;
use crate::base::value::Value;
use crate::engine::model::{self, Basis, Finding, State};

/// How long a controller may take to write its first condition.
const FIRST_CONDITION_SECONDS: i64 = 10 * 60;

/// The last diagnoser, which has a finding for any object.
pub fn diagnose(context: &Context<'_>, object: &Object) -> Option<Finding> {
    let finding = verdict(object);
    let is_new = context.reader.seconds_since(object.created()) < FIRST_CONDITION_SECONDS;
    if finding.reason == evidence::NO_EVIDENCE && is_new && awaits_conditions(&object["status"]) {
        let message = "its controller has reported no condition yet";
        return Some(Finding::new(State::Progressing, "NoConditionsYet", message).inferred());
    }
    Some(finding)
}

/// Whether a status has a place for conditions, and none in it.
fn awaits_conditions(status: &Value) -> bool {
    let has_place = status.get("conditions").is_some() || !parts::find(status).is_empty();
    has_place && all_conditions(status).is_empty()
}

/// The state that a piece of a status suggests, such as one element of a list of members.
pub fn state_of_part(part: &Value) -> State {
    let mut evidence = conditions::evidence(&conditions::of_status(part));
    evidence.extend(phase::evidence(part));
    evidence.extend(nested::evidence(part));
    evidence::weigh(evidence).state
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
        let mut finding = evidence::weigh(collect_evidence(object));
        // The words of Kubernetes' own kinds are part of their API.
        if is_built_in_group(object.group()) {
            finding.basis = Basis::Reported;
        }
        finding
    };
    qualify(object, reported)
}

fn collect_evidence(object: &Object) -> Vec<Evidence> {
    const FINISHED: Assessment = Precedence::Well.suggests(State::Finished);
    let status = &object["status"];
    let mut evidence = conditions::evidence(&conditions::of_status(status));
    let of_phase = phase::evidence(status);
    // What has only just started is not ready yet, whatever reason it gives.
    if of_phase.iter().any(Evidence::says_just_started) {
        for piece in &mut evidence {
            if piece.assessment == Assessment::LIKELY_FAILED {
                piece.assessment = Assessment::NOT_READY;
            }
        }
    }
    evidence.extend(of_phase);
    let mut of_nested = Vec::new();
    if !is_built_in_group(object.group()) {
        of_nested = nested::evidence(status);
    }
    // What has ended has no replicas, its parts have stopped, and it need not be Ready any more.
    if evidence.iter().any(|piece| piece.assessment == FINISHED) {
        evidence.retain(|piece| piece.assessment != Assessment::NOT_READY);
        evidence.extend(of_nested);
        return evidence;
    }
    evidence.extend(replicas::evidence(object));
    for part in parts::current(status) {
        evidence.extend(part.evidence());
    }
    evidence.extend(of_nested);
    evidence
}

#[cfg(test)]
mod tests;
