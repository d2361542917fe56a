//! Workloads and jobs that are over.

use super::{Case, Finding, pods, quoting};
use crate::base::object::Object;
use crate::base::value::Value;
use crate::engine::model::State;

pub fn finished(case: &Case<'_>) -> Option<Finding> {
    let condition = case.workload.true_condition("Finished")?;
    let (ago, words) = (case.ago(condition), quoting(&condition["message"]));
    Some(match condition["reason"].str() {
        "Succeeded" => Finding::new(
            State::Finished,
            "succeeded",
            format!("succeeded{ago}{words}"),
        ),
        "Failed" => failed(case, format!("failed{ago}{words}")),
        "WorkloadSliceReplaced" => Finding::new(
            State::Finished,
            "replaced by a new slice",
            format!("replaced{ago} by a newer slice of the same job"),
        ),
        "FailedToStart" => Finding::new(
            State::Failed,
            "failed to start",
            format!("Kueue admitted it but could not start it{words}"),
        )
        .then(
            "Fix what Kueue names in the job's manifest, then delete the job and submit it again.",
        ),
        "OutOfSync" => Finding::new(
            State::Failed,
            "out of sync",
            format!("its Workload does not match the job's Pods{words}"),
        )
        .then("Give the prebuilt Workload the same pod sets as the job, then submit both again."),
        "OwnerNotFound" => Finding::new(
            State::Finished,
            "job is gone",
            format!("its job no longer exists{words}"),
        ),
        // Old releases give one reason for both outcomes.
        _ => job_ended(case).unwrap_or_else(|| {
            Finding::new(
                State::Unknown,
                "ended",
                format!("ended{ago} with the reason {}{words}", condition["reason"]),
            )
        }),
    })
}

/// The job knows of its end a moment before Kueue does, or for good if Kueue is down.
pub fn job_ended(case: &Case<'_>) -> Option<Finding> {
    let (state, condition) = outcome(case.family.job_if_read()?)?;
    let rest = format!("{}{}", case.ago(condition), quoting(&condition["message"]));
    Some(match state {
        State::Failed => failed(case, format!("failed{rest}")),
        _ => Finding::new(state, "succeeded", format!("succeeded{rest}")),
    })
}

/// How a job says that it ended, in the conditions that job kinds share.
pub fn outcome(job: &Object) -> Option<(State, &Value)> {
    let ends = [
        ("Failed", State::Failed),
        ("Complete", State::Finished),
        ("Completed", State::Finished),
        ("Succeeded", State::Finished),
    ];
    ends.into_iter()
        .find_map(|(kind, state)| Some((state, job.true_condition(kind)?)))
}

fn failed(case: &Case<'_>, message: String) -> Finding {
    let finding = Finding::new(State::Failed, "failed", message);
    let known = if case.is_brief {
        None
    } else {
        case.family.pods().as_ref().ok()
    };
    pods::with_last_failure(finding, known.map_or(&[], Vec::as_slice))
}
