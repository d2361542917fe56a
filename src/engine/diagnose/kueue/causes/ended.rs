//! Workloads and jobs that are over.

use super::{Case, Finding, quoting};
use crate::engine::diagnose::pods;
use crate::engine::diagnose::workloads::job::{Ending, ending};
use crate::engine::model::State;

pub fn finished(case: &Case<'_>) -> Option<Finding> {
    let condition = case.workload.true_condition("Finished")?;
    let (ago, words) = (case.ago(condition), quoting(&condition["message"]));
    Some(match condition["reason"].str() {
        "Succeeded" => Finding::new(
            State::Finished,
            "Succeeded",
            format!("succeeded{ago}{words}"),
        )
        .with_label("succeeded"),
        "Failed" => failed(case, format!("failed{ago}{words}")),
        "WorkloadSliceReplaced" => Finding::new(
            State::Finished,
            "SliceReplaced",
            format!("replaced{ago} by a newer slice of the same job"),
        )
        .with_label("replaced by a new slice"),
        "FailedToStart" => Finding::new(
            State::Failed,
            "FailedToStart",
            format!("Kueue admitted it but could not start it{words}"),
        )
        .with_label("failed to start")
        .advise(
            "Fix what Kueue names in the job's manifest, then delete the job and submit it again.",
        ),
        "OutOfSync" => Finding::new(
            State::Failed,
            "OutOfSync",
            format!("its Workload does not match the job's Pods{words}"),
        )
        .with_label("out of sync")
        .advise("Give the prebuilt Workload the same pod sets as the job, then submit both again."),
        "OwnerNotFound" => Finding::new(
            State::Finished,
            "OwnerNotFound",
            format!("its job no longer exists{words}"),
        )
        .with_label("job is gone"),
        // Old releases give one reason for both outcomes.
        _ => job_ended(case).unwrap_or_else(|| {
            Finding::new(
                State::Unknown,
                "Ended",
                format!("ended{ago} with the reason {}{words}", condition["reason"]),
            )
            .with_label("ended")
        }),
    })
}

/// The job knows of its end a moment before Kueue does, or for good if Kueue is down.
pub fn job_ended(case: &Case<'_>) -> Option<Finding> {
    let Ending { state, condition } = ending(case.family.job_if_read()?)?;
    let rest = format!("{}{}", case.ago(condition), quoting(&condition["message"]));
    Some(match state {
        State::Failed => failed(case, format!("failed{rest}")),
        _ => Finding::new(state, "Succeeded", format!("succeeded{rest}")).with_label("succeeded"),
    })
}

fn failed(case: &Case<'_>, message: String) -> Finding {
    let finding = Finding::new(State::Failed, "Failed", message).with_label("failed");
    let known = if case.is_brief {
        None
    } else {
        case.family.pods().as_ref().ok()
    };
    pods::with_last_failure(finding, known.map_or(&[], Vec::as_slice))
}
