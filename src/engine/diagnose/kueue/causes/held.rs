//! Workloads that are kept out of the line.

use super::{Case, checks, detail, eviction};
use crate::base::object::GroupKind;
use crate::base::text::count;
use crate::engine::model::{Finding, State};

/// How long after the end of a back-off it is odd that the Workload is not back in line.
const OVERDUE_MINUTES: i64 = 5;

/// The Workload of a StatefulSet that is scaled to zero, or of a job that its controller holds.
pub fn on_hold(case: &Case<'_>) -> Option<Finding> {
    let reserved = case.workload.condition("QuotaReserved");
    if reserved["reason"].str() != "OnHold" {
        return None;
    }
    let message = format!("on hold, using no quota{}", detail(&reserved["message"]));
    let job = &case.family.job_ref;
    let finding = if job.kind == GroupKind::new("apps", "StatefulSet") {
        Finding::new(State::Suspended, "OnHold", message)
            .advise("Scale it up to queue it again:")
            .run(job.command("scale", "--replicas=1"))
    } else {
        Finding::new(State::Unknown, "OnHold", message).advise(format!(
            "The status of its {} should say why.",
            job.kind.kind
        ))
    };
    Some(finding.with_label("on hold"))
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
            return Some(back_off_overdue(&case.when(due)));
        }
        Some(due) if is_due_later => case.when(due),
        _ => "any moment now".to_owned(),
    };
    let evicted = case.workload.true_condition("Evicted").unwrap_or(requeued);
    Some(match evicted["reason"].str() {
        "PodsReadyTimeout" => {
            let mut history = eviction::describe(case, evicted);
            if let Some(times @ 2..) = requeue_state["count"].int() {
                history += &format!(" ({} so far)", count(times as usize, "time"));
            }
            if let Some(warning) = eviction::last_pod_warning(case) {
                history += &format!("; {warning}");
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

/// Kueue counts a claim's devices only if its configuration gives their class a resource name.
pub fn unmapped_devices(case: &Case<'_>) -> Option<Finding> {
    let (_, rest) = case.refusal_message()?.split_once("DeviceClass ")?;
    let (class, _) = rest.split_once(" is not mapped")?;
    let message = format!("it claims devices of DeviceClass {class}, which Kueue maps to no quota");
    let finding = Finding::blocked("DeviceClassNotMapped", message)
        .with_label(format!("DeviceClass {class} not mapped"))
        .advise(
            "Claim another class, or an admin must add this one to resources.deviceClassMappings \
             in Kueue's configuration.",
        );
    Some(finding)
}
