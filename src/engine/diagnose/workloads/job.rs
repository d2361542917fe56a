//! What a job says of itself. This is the only place that reads a Job's conditions and counts.

use crate::base::object::Object;
use crate::base::text::count;
use crate::base::value::Value;
use crate::engine::diagnose::Context;
use crate::engine::model::{Finding, State};

/// The conditions with which the Job, and the kinds that copy it, say that they have ended.
const ENDINGS: [(&str, State); 4] = [
    ("Failed", State::Failed),
    ("Complete", State::Finished),
    ("Completed", State::Finished),
    ("Succeeded", State::Finished),
];

/// The Job controller makes the first Pod within seconds, unless something refuses it.
const FIRST_POD_SECONDS: i64 = 10 * 60;

/// How a job ended.
#[derive(Clone, Copy)]
pub struct Ending<'a> {
    /// `Finished` or `Failed`.
    pub state: State,
    pub condition: &'a Value,
}

pub fn ending(job: &Object) -> Option<Ending<'_>> {
    for (condition_type, state) in ENDINGS {
        if let Some(condition) = job.true_condition(condition_type) {
            return Some(Ending { state, condition });
        }
    }
    None
}

/// Whether a job is held back from running, or `None` if its spec does not say.
pub fn suspension(job: &Object) -> Option<bool> {
    job["spec"]["suspend"]
        .or(job.at("spec.runPolicy.suspend"))
        .truth()
}

/// The diagnoser for a Job of which no queue and no Pod has more to tell.
pub fn diagnose(context: &Context<'_>, job: &Object) -> Option<Finding> {
    if !job.is("batch", "Job") {
        return None;
    }
    // `FailureTarget` comes before `Failed`, while the last Pods are stopped.
    Some(match (ending(job), job.true_condition("FailureTarget")) {
        (
            Some(Ending {
                state: State::Failed,
                condition,
            }),
            _,
        )
        | (_, Some(condition)) => {
            let reason = condition["reason"].non_empty_str().unwrap_or("Failed");
            Finding::new(State::Failed, reason, condition["message"].str().trim())
        }
        (Some(_), None) => Finding::new(State::Finished, "Succeeded", "succeeded"),
        (None, None) => unended(context, job),
    })
}

fn unended(context: &Context<'_>, job: &Object) -> Finding {
    if suspension(job) == Some(true) {
        return Finding::new(State::Suspended, "Suspended", "spec.suspend is true");
    }
    let status = &job["status"];
    if let Some(pods) = pods(&status["ready"]) {
        Finding::new(State::Running, "PodsReady", format!("{pods} ready"))
    } else if let Some(pods) = pods(&status["active"]) {
        Finding::new(
            State::Progressing,
            "PodsNotReady",
            format!("{pods} active, none ready"),
        )
    } else if let Some(pods) = pods(&status["failed"]) {
        Finding::new(
            State::Progressing,
            "Retrying",
            format!("{pods} failed; the Job will try again"),
        )
    } else if status["startTime"].is_null() {
        Finding::new(
            State::Unknown,
            "NotStarted",
            "the Job controller has not started it",
        )
    } else if status["succeeded"].is_null()
        && context.reader.seconds_since(status["startTime"].time()) > FIRST_POD_SECONDS
    {
        Finding::new(
            State::Unknown,
            "NoPods",
            "it started long ago, and has never had a Pod",
        )
        .advise("Ask an admin whether the Job controller runs, and what its log says.")
    } else {
        Finding::new(State::Progressing, "NoPods", "it has no Pods yet")
    }
}

/// `2 Pods`, for a count above zero.
fn pods(number: &Value) -> Option<String> {
    match usize::try_from(number.int()?) {
        Ok(0) | Err(_) => None,
        Ok(number) => Some(count(number, "Pod")),
    }
}
