//! Workloads and jobs that are over.

use super::{Case, detail, plain_pods};
use crate::base::value::Value;
use crate::engine::diagnose::workloads::job::ending;
use crate::engine::diagnose::{Effort, PRINTER_STATE, has_ended, pods};
use crate::engine::model::{Finding, State};

pub fn finished(case: &Case<'_>) -> Option<Finding> {
    let condition = case.workload.true_condition("Finished")?;
    let reason = condition["reason"].str();
    Some(match reason {
        "Succeeded" => match plain_pods::failed_in_group(condition) {
            Some(failures) => failed(case, condition, &format!(": {failures}")),
            None => succeeded(case, condition),
        },
        "Failed" => failed(case, condition, &detail(&condition["message"])),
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
            let message = "its job no longer exists";
            Finding::new(State::Finished, reason, message).with_label("job is gone")
        }
        // Old releases of Kueue give one reason for both outcomes, so only the job can tell.
        _ => job_ended(case).unwrap_or_else(|| ended_somehow(case, condition)),
    })
}

/// The job knows of its end a moment before Kueue does, or for good if Kueue is down.
pub fn job_ended(case: &Case<'_>) -> Option<Finding> {
    let job = case.family.job_if_read()?;
    let failure = match ending(job) {
        Some(ending) if ending.state == State::Failed => ending.condition,
        Some(ending) => return Some(succeeded(case, ending.condition)),
        // A Job has this condition while its last Pods are stopped, and cannot recover from it.
        None => job.true_condition("FailureTarget")?,
    };
    Some(failed(case, failure, &detail(&failure["message"])))
}

/// A custom job can fail in ways that Kueue does not count as an end, such as a RayJob that is not
/// valid. Of a kind that has no Printer, only a run that has ended is sure enough.
pub fn job_failed(case: &Case<'_>) -> Option<Finding> {
    let job = case.family.custom_job()?;
    let own = case.family.context.own_finding(job);
    if own.state != State::Failed || own.reason != PRINTER_STATE && !has_ended(job) {
        return None;
    }
    let mut finding = Finding::new(State::Failed, "Failed", own.message).with_label("failed");
    finding.steps = own.steps;
    if case.workload.holds_quota() {
        finding = finding
            .advise("Its Workload still holds quota, which deleting the job frees:")
            .run(case.family.job_ref.command("delete", ""));
    }
    Some(finding)
}

fn succeeded(case: &Case<'_>, condition: &Value) -> Finding {
    let message = format!(
        "succeeded{}{}",
        case.ago(condition),
        detail(&condition["message"])
    );
    Finding::new(State::Finished, "Succeeded", message).with_label("succeeded")
}

/// `why` is the end of the sentence, with its colon.
fn failed(case: &Case<'_>, condition: &Value, why: &str) -> Finding {
    let message = format!("ended{}{why}", case.ago(condition));
    let finding = Finding::new(State::Failed, "Failed", message).with_label("failed");
    if case.effort == Effort::Full
        && let Ok(pods) = case.family.pods()
    {
        let last = case
            .family
            .once_for_all_pods("last failed", |_| pods::last_failed(pods).cloned());
        return pods::with_last_failure(finding, last.as_slice());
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
