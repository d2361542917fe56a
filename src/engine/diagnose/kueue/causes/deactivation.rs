//! Workloads that a person or Kueue has taken out of the line, or that are being deleted.

use super::{Case, detail, eviction, restart};
use crate::base::reference::Reference;
use crate::base::text::{and_list, time};
use crate::base::value::Value;
use crate::engine::diagnose::kueue::keys;
use crate::engine::model::{Finding, State};

/// Kueue lets go of a deleted Workload as soon as it has stopped the job.
const DELETION_MINUTES: i64 = 2;

pub fn deactivated(case: &Case<'_>) -> Option<Finding> {
    // Kueue sets `DeactivationTarget` just before it deactivates a Workload itself.
    let target = case.workload.true_condition("DeactivationTarget");
    if case.workload.is_active() && target.is_none() {
        return None;
    }
    let condition = match (target, case.workload.true_condition("Evicted")) {
        (Some(target), _) => target,
        (None, Some(evicted)) if evicted["reason"].str().contains("Deactivated") => evicted,
        (None, _) => &Value::Null,
    };
    let reason = condition["reason"].str();
    let ago = case.ago(condition);
    let finding = if reason.contains("RequeuingLimit") {
        out_of_retries(case, &ago)
    } else if reason.contains("MaximumExecutionTime") {
        out_of_time(case, &ago)
    } else if reason.contains("DueTo") || target.is_some() {
        let message = format!("deactivated{ago}{}", detail(&condition["message"]));
        Finding::blocked("DeactivatedByKueue", message)
            .with_label("deactivated")
            .advise("Put that right first.")
    } else {
        return Some(by_hand(case, &ago));
    };
    Some(restart::advise(case, finding))
}

fn out_of_retries(case: &Case<'_>, ago: &str) -> Finding {
    let mut message = format!(
        "deactivated{ago}: its Pods were not ready before the PodsReady timeout, and it hit the \
         limit of requeuing retries"
    );
    let advice = match eviction::last_pod_warning(case) {
        Some(warning) => {
            message += &format!("; {warning}");
            "Put that right first, or it will time out again."
        }
        None => "First find out why the Pods did not start, or it will time out again.",
    };
    Finding::blocked("RequeuingLimitExceeded", message)
        .with_label("deactivated: too many retries")
        .advise(advice)
}

fn out_of_time(case: &Case<'_>, ago: &str) -> Finding {
    let limit = case.workload["spec"]["maximumExecutionTimeSeconds"].int();
    let mut finding = Finding::blocked(
        "MaximumExecutionTimeExceeded",
        format!("deactivated{ago}: it exceeded its maximum execution time"),
    )
    .with_label("deactivated: ran too long");
    // Kueue copies a new limit to the Workload, so the one there now may not be the one exceeded.
    if let Some(seconds) = limit {
        finding.message += &format!(" (its limit is {})", time::duration(seconds));
    }
    match limit {
        Some(seconds) if restart::takes_new_labels(case) => {
            let doubled = seconds.saturating_mul(2).min(i64::from(i32::MAX));
            let job = &case.family.job_ref;
            finding
                .advise("If it needs more time, raise the limit first:")
                .run(job.relabel(keys::MAX_EXECUTION_TIME, &doubled.to_string()))
        }
        _ => finding.advise(format!(
            "If it needs more time, raise {} in its manifest.",
            keys::MAX_EXECUTION_TIME
        )),
    }
}

fn by_hand(case: &Case<'_>, ago: &str) -> Finding {
    let message = format!("deactivated{ago}: someone set spec.active to false on its Workload");
    let finding = Finding::blocked("Deactivated", message)
        .with_label("deactivated")
        .advise("Whoever may edit Workloads can make it active again:")
        .run(Reference::of(case.workload).patch("active", "true"));
    if case.workload.lacks_pods() && case.owners().job.is_none() {
        return finding.advise("Kueue has deleted the group's Pods, so it also needs new ones.");
    }
    finding
}

/// Someone has set `spec.active` again after Kueue cleared it, which does not queue the Workload.
pub fn not_requeued(case: &Case<'_>) -> Option<Finding> {
    let requeued = case.workload.condition("Requeued");
    if !requeued["status"].is_false() || !requeued["reason"].str().contains("DeactivatedDueTo") {
        return None;
    }
    let mut cause = requeued["message"].or(&requeued["reason"]).str();
    cause = cause.trim_start_matches("The workload is deactivated due to ");
    let message = format!(
        "Kueue deactivated it{} ({}); spec.active is true again, but that does not put it back in \
         line",
        case.ago(requeued),
        cause.replace('"', "")
    );
    let finding = Finding::blocked("NotRequeued", message).with_label("active, but not in line");
    Some(restart::advise(case, finding))
}

pub fn being_deleted(case: &Case<'_>) -> Option<Finding> {
    let metadata = &case.workload["metadata"];
    let deleted = metadata["deletionTimestamp"].time()?;
    let mut message = format!("its Workload was deleted {}", case.when(deleted));
    let finalizers: Vec<&str> = metadata["finalizers"]
        .list()
        .iter()
        .map(Value::str)
        .collect();
    if !finalizers.is_empty() {
        message += &format!(", and is still held by {}", and_list(&finalizers));
    }
    if case.minutes_since(Some(deleted)) < DELETION_MINUTES {
        let finding = Finding::new(State::Progressing, "WorkloadDeleted", message)
            .with_label("Workload is being deleted")
            .advise(
                "Kueue stops the job, and queues it anew unless it is a plain Pod or prebuilt.",
            );
        return Some(finding);
    }
    let finding = Finding::blocked("WorkloadDeletionHeld", message)
        .with_label("Workload's deletion is held")
        .advise(
            "The job gets no new Workload until that one is gone. An admin should check that the \
             controller behind the finalizer runs.",
        );
    Some(finding)
}
