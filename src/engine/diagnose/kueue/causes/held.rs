//! Workloads that are kept out of the line.

use super::{Case, checks, detail, eviction};
use crate::base::text::{count, time};
use crate::base::value::Value;
use crate::engine::model::{Finding, State};

/// How long after the end of a back-off it is odd that the Workload is not back in line.
const OVERDUE_MINUTES: i64 = 5;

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
        let message = format!(
            "deactivated{ago}: its Pods were not ready before the PodsReady timeout, and it hit \
             the limit of requeuing retries"
        );
        Finding::blocked("RequeuingLimitExceeded", message)
            .with_label("deactivated: too many retries")
            .advise("Find out why the Pods did not start. Then an admin can make it active again:")
    } else if reason.contains("MaximumExecutionTime") {
        let mut message = format!("deactivated{ago}: it exceeded its maximum execution time");
        if let Some(seconds) = case.workload["spec"]["maximumExecutionTimeSeconds"].int() {
            message += &format!(" of {}", time::duration(seconds));
        }
        Finding::blocked("MaximumExecutionTimeExceeded", message)
            .with_label("deactivated: ran too long")
            .advise(
                "Submit it again with a higher kueue.x-k8s.io/max-exec-time-seconds label, or an \
                 admin can make it active again:",
            )
    } else if reason.contains("DueTo") || target.is_some() {
        let message = format!("deactivated{ago}{}", detail(&condition["message"]));
        Finding::blocked("DeactivatedByKueue", message)
            .with_label("deactivated")
            .advise("Once that is put right, an admin can make it active again:")
    } else {
        let message = format!("deactivated{ago}: someone set spec.active to false on its Workload");
        Finding::blocked("Deactivated", message)
            .with_label("deactivated")
            .advise("Whoever may edit Workloads can make it active again:")
    };
    Some(finding.run(case.activate_command()))
}

/// The Workload of a StatefulSet that is scaled to zero.
pub fn on_hold(case: &Case<'_>) -> Option<Finding> {
    let reserved = case.workload.condition("QuotaReserved");
    if reserved["reason"].str() != "OnHold" {
        return None;
    }
    let message = format!("on hold, using no quota{}", detail(&reserved["message"]));
    let finding = Finding::new(State::Suspended, "OnHold", message)
        .with_label("on hold")
        .advise("Scale it up to queue it again.");
    Some(finding)
}

/// After some evictions, Kueue waits a while before it puts the Workload back in line.
pub fn backing_off(case: &Case<'_>) -> Option<Finding> {
    let requeued = case.workload.condition("Requeued");
    let requeue_state = &case.workload["status"]["requeueState"];
    let due = requeue_state["requeueAt"].time();
    let is_due_later = due > Some(case.now());
    if !is_due_later && !requeued["status"].is_false() {
        return None;
    }
    let when = match due {
        Some(due) if case.minutes_since(Some(due)) >= OVERDUE_MINUTES => {
            return Some(back_off_overdue(&time::relative(due, case.now())));
        }
        Some(due) if is_due_later => time::relative(due, case.now()),
        _ => "any moment now".to_owned(),
    };
    let evicted = case.workload.true_condition("Evicted").unwrap_or(requeued);
    Some(match evicted["reason"].str() {
        "PodsReadyTimeout" => {
            let mut history = eviction::describe(case, evicted);
            if let Some(times @ 2..) = requeue_state["count"].int() {
                history += &format!(" ({} so far)", count(times as usize, "time"));
            }
            Finding::waiting(
                "PodsReadyTimeout",
                format!("{history}; back in line {when}"),
            )
            .with_label("PodsReady timeout, backing off")
            .advise(
                "Kueue tries again by itself, but it will time out again unless the Pods can \
                     start: check that they fit a node and that their images exist.",
            )
        }
        "AdmissionCheck" => {
            let message = format!("{}; back in line {when}", checks::describe_retry(evicted));
            Finding::waiting("AdmissionCheckRetry", message)
                .with_label("check asked for a retry")
                .advise("Nothing to fix. Kueue tries again by itself.")
        }
        _ if is_due_later => {
            let detail = detail(&evicted["message"]);
            let message = format!("backing off{detail}; back in line {when}");
            Finding::waiting("BackingOff", message).with_label("backing off")
        }
        _ => return None,
    })
}

fn back_off_overdue(when: &str) -> Finding {
    let message = format!("its back-off ended {when}, and Kueue has not put it back in line");
    Finding::new(State::Unknown, "BackOffOverdue", message)
        .with_label("back-off overdue")
        .advise("Ask an admin whether Kueue is running.")
}

pub fn gated(case: &Case<'_>) -> Option<Finding> {
    let reserved = case.workload.condition("QuotaReserved");
    let (reason, condition) = match case.workload.true_condition("BlockedOnPreemptionGates") {
        Some(blocked) => ("PreemptionGated", blocked),
        None if reserved["reason"].str() == "AdmissionGated" => ("AdmissionGated", reserved),
        None => return None,
    };
    let message = format!("held by a gate{}", detail(&condition["message"]));
    let finding = Finding::waiting(reason, message).with_label("gated").advise(
        "The controller that set the gate lifts it. If that takes too long, ask whoever runs that \
         controller.",
    );
    Some(finding)
}

pub fn behind_unready_jobs(case: &Case<'_>) -> Option<Finding> {
    if !case.refusal_mentions("to be in PodsReady condition") {
        return None;
    }
    let message =
        "Kueue admits nothing until the Pods of all admitted jobs are ready (waitForPodsReady)";
    let finding = Finding::waiting("WaitingForPodsReady", message)
        .with_label("other jobs' Pods not ready")
        .advise("Nothing to fix in this job. An admin can look for the one that is slow to start:")
        .run("kubectl precis get workloads -A --state Progressing,Blocked");
    Some(finding)
}
