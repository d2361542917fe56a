//! A state from the conventions that controllers share: conditions, generation and phase.

use crate::model::Verdict;
use crate::object::Object;
use crate::printer::State;
use crate::value::Value;

const BAD_WHEN_TRUE: [&str; 7] = ["fail", "error", "degraded", "stalled", "pressure", "unavailable", "invalid"];

pub fn verdict(object: &Object) -> Verdict {
    let status = &object["status"];
    let conditions = status["conditions"].list();
    if !object["metadata"]["deletionTimestamp"].is_null() {
        return Verdict::new(State::Progressing, "being deleted");
    }
    if object["spec"]["suspend"].is_true() || object["spec"]["paused"].is_true() {
        return Verdict::new(State::Suspended, "");
    }
    let seen = status["observedGeneration"].int().zip(object["metadata"]["generation"].int());
    if seen.is_some_and(|(seen, latest)| seen < latest) {
        return Verdict::new(State::Progressing, "its controller has not seen the latest change");
    }
    if let Some(bad) = conditions.iter().find(|condition| is_bad_when_true(condition) && condition["status"].is_true())
    {
        return quoting(State::Failed, bad);
    }
    let mut leading = ["Ready", "Available", "Succeeded", "Complete"].into_iter().map(|kind| object.condition(kind));
    if let Some(condition) = leading.find(|condition| !condition.is_null()) {
        return match condition["status"].truth() {
            Some(true) => Verdict::new(State::Ready, ""),
            Some(false) => quoting(State::Failed, condition),
            None => quoting(State::Progressing, condition),
        };
    }
    let phase = status["phase"].or(&status["state"]).str();
    let state = match phase.to_lowercase().as_str() {
        "ready" | "active" | "available" | "bound" | "healthy" => State::Ready,
        "running" => State::Running,
        "succeeded" | "completed" => State::Finished,
        "pending" | "progressing" => State::Progressing,
        "failed" | "error" => State::Failed,
        _ => State::Unknown,
    };
    Verdict::new(state, status["message"].str())
}

pub fn is_abnormal(condition: &Value) -> bool {
    condition["status"].truth() != Some(!is_bad_when_true(condition))
}

fn is_bad_when_true(condition: &Value) -> bool {
    let kind = condition["type"].str().to_lowercase();
    BAD_WHEN_TRUE.iter().any(|word| kind.contains(word))
}

fn quoting(state: State, condition: &Value) -> Verdict {
    Verdict::new(state, condition["message"].or(&condition["reason"]).to_string())
}
