//! Workloads and jobs that are over.

use super::{Case, detail};
use crate::base::value::Value;
use crate::engine::diagnose::workloads::job::ending;
use crate::engine::diagnose::{Effort, pods};
use crate::engine::model::{Finding, State};

pub fn finished(case: &Case<'_>) -> Option<Finding> {
    let condition = case.workload.true_condition("Finished")?;
    let reason = condition["reason"].str();
    Some(match reason {
        "Succeeded" => succeeded(case, condition),
        "Failed" => failed(case, condition),
        "WorkloadSliceReplaced" => {
            let ago = case.ago(condition);
            let message = format!("replaced{ago} by a newer slice of the same job");
            Finding::new(State::Finished, reason, message).with_label("replaced by a new slice")
        }
        "FailedToStart" => {
            let detail = detail(&condition["message"]);
            let message = format!("Kueue admitted it but could not start it{detail}");
            Finding::new(State::Failed, reason, message)
                .with_label("failed to start")
                .advise(
                    "Fix what Kueue names in the job's manifest, then delete the job and submit \
                     it again.",
                )
        }
        "OutOfSync" => {
            let detail = detail(&condition["message"]);
            let message = format!("its Workload does not match the job's Pods{detail}");
            Finding::new(State::Failed, reason, message)
                .with_label("out of sync")
                .advise(
                    "Give the prebuilt Workload the same pod sets as the job, then submit both \
                     again.",
                )
        }
        "OwnerNotFound" => {
            let message = format!("its job no longer exists{}", detail(&condition["message"]));
            Finding::new(State::Finished, reason, message).with_label("job is gone")
        }
        // Old releases of Kueue give one reason for both outcomes, so only the job can tell.
        _ => job_ended(case).unwrap_or_else(|| ended_somehow(case, condition)),
    })
}

/// The job knows of its end a moment before Kueue does, or for good if Kueue is down.
pub fn job_ended(case: &Case<'_>) -> Option<Finding> {
    let ending = ending(case.family.job_if_read()?)?;
    Some(match ending.state {
        State::Failed => failed(case, ending.condition),
        _ => succeeded(case, ending.condition),
    })
}

fn succeeded(case: &Case<'_>, condition: &Value) -> Finding {
    let message = format!(
        "succeeded{}{}",
        case.ago(condition),
        detail(&condition["message"])
    );
    Finding::new(State::Finished, "Succeeded", message).with_label("succeeded")
}

fn failed(case: &Case<'_>, condition: &Value) -> Finding {
    let message = format!(
        "failed{}{}",
        case.ago(condition),
        detail(&condition["message"])
    );
    let finding = Finding::new(State::Failed, "Failed", message).with_label("failed");
    if case.effort == Effort::Full
        && let Ok(pods) = case.family.pods()
    {
        return pods::with_last_failure(finding, pods);
    }
    finding
}

fn ended_somehow(case: &Case<'_>, condition: &Value) -> Finding {
    let message = format!(
        "ended{} with the reason {}{}",
        case.ago(condition),
        condition["reason"],
        detail(&condition["message"])
    );
    Finding::new(State::Unknown, "Ended", message).with_label("ended")
}
