//! Workloads that are kept out of the line.

use super::{Case, Finding, checks, eviction, quoting};
use crate::base::text::{count, time};
use crate::engine::model::State;

pub fn deactivated(case: &Case<'_>) -> Option<Finding> {
    let target = case.workload.true_condition("DeactivationTarget");
    if case.workload.is_active() && target.is_none() {
        return None;
    }
    let evicted = case
        .workload
        .true_condition("Evicted")
        .filter(|evicted| evicted["reason"].str().contains("Deactivated"));
    let condition = target.or(evicted).unwrap_or_default();
    let (reason, ago) = (condition["reason"].str(), case.ago(condition));
    let finding = if reason.contains("RequeuingLimit") {
        Finding::blocked("RequeuingLimitExceeded", format!("deactivated{ago}: its Pods were not ready before the PodsReady timeout, and it hit the limit of requeuing retries")).with_label("deactivated: too many retries")
            .advise("Find out why the Pods did not start. Then an admin can make it active again:")
    } else if reason.contains("MaximumExecutionTime") {
        let limit = case.workload["spec"]["maximumExecutionTimeSeconds"]
            .int()
            .map(|seconds| format!(" of {}", time::duration(seconds)));
        Finding::blocked("MaximumExecutionTimeExceeded", format!("deactivated{ago}: it exceeded its maximum execution time{}", limit.unwrap_or_default())).with_label("deactivated: ran too long")
            .advise("Submit it again with a higher kueue.x-k8s.io/max-exec-time-seconds label, or an admin can make it active again:")
    } else if reason.contains("DueTo") || target.is_some() {
        Finding::blocked(
            "Deactivated",
            format!("deactivated{ago}{}", quoting(&condition["message"])),
        )
        .with_label("deactivated")
        .advise("Once that is put right, an admin can make it active again:")
    } else {
        Finding::blocked(
            "Deactivated",
            format!("deactivated{ago}: someone set spec.active to false on its Workload"),
        )
        .with_label("deactivated")
        .advise("Whoever may edit Workloads can make it active again:")
    };
    Some(finding.run(case.named().patch("active", "true")))
}

pub fn on_hold(case: &Case<'_>) -> Option<Finding> {
    let reserved = case.workload.condition("QuotaReserved");
    let message = || format!("on hold, using no quota{}", quoting(&reserved["message"]));
    (reserved["reason"].str() == "OnHold").then(|| {
        Finding::new(State::Suspended, "OnHold", message())
            .with_label("on hold")
            .advise("Scale it up to queue it again.")
    })
}

pub fn backing_off(case: &Case<'_>) -> Option<Finding> {
    let (requeued, state) = (
        case.workload.condition("Requeued"),
        &case.workload["status"]["requeueState"],
    );
    let again = state["requeueAt"]
        .time()
        .filter(|again| *again > case.now());
    if again.is_none() && !requeued["status"].is_false() {
        return None;
    }
    if let Some(due) = state["requeueAt"]
        .time()
        .filter(|due| case.minutes_since(Some(*due)) >= 5)
    {
        let message = format!(
            "its back-off ended {}, and Kueue has not put it back in line",
            time::relative(due, case.now())
        );
        return Some(
            Finding::new(State::Unknown, "BackOffOverdue", message)
                .with_label("back-off overdue")
                .advise("Ask an admin whether Kueue is running."),
        );
    }
    let when = again.map_or_else(
        || "any moment now".to_owned(),
        |again| time::relative(again, case.now()),
    );
    let evicted = case.workload.true_condition("Evicted").unwrap_or(requeued);
    match evicted["reason"].str() {
        "PodsReadyTimeout" => {
            let times = state["count"]
                .int()
                .filter(|times| *times > 1)
                .map(|times| format!(" ({} so far)", count(times as usize, "time")));
            let message = format!(
                "{}{}; back in line {when}",
                eviction::story(case, evicted),
                times.unwrap_or_default()
            );
            let next = "Kueue tries again by itself, but it will time out again unless the Pods can start: check that they fit a node and that their images exist.";
            Some(
                Finding::waiting("PodsReadyTimeout", message)
                    .with_label("PodsReady timeout, backing off")
                    .advise(next),
            )
        }
        "AdmissionCheck" => {
            let message = format!("{}; back in line {when}", checks::retry_story(evicted));
            Some(
                Finding::waiting("CheckRetry", message)
                    .with_label("check asked for a retry")
                    .advise("Nothing to fix. Kueue tries again by itself."),
            )
        }
        _ => again.map(|_| {
            Finding::waiting(
                "BackingOff",
                format!(
                    "backing off{}; back in line {when}",
                    quoting(&evicted["message"])
                ),
            )
            .with_label("backing off")
        }),
    }
}

pub fn gated(case: &Case<'_>) -> Option<Finding> {
    let reserved = case.workload.condition("QuotaReserved");
    let gate = case
        .workload
        .true_condition("BlockedOnPreemptionGates")
        .or((reserved["reason"].str() == "AdmissionGated").then_some(reserved))?;
    let finding = Finding::waiting(
        "Gated",
        format!("held by a gate{}", quoting(&gate["message"])),
    )
    .with_label("gated");
    Some(
        finding.advise(
            "The controller that set the gate lifts it. If that takes too long, ask whoever runs that controller.",
        ),
    )
}

pub fn behind_unready_jobs(case: &Case<'_>) -> Option<Finding> {
    case.says("to be in PodsReady condition").then(|| {
        Finding::waiting(
            "WaitingForPodsReady",
            "Kueue admits nothing until the Pods of all admitted jobs are ready (waitForPodsReady)",
        )
        .with_label("other jobs' Pods not ready")
        .advise("Nothing to fix in this job. An admin can look for the one that is slow to start:")
        .run("kubectl precis get workloads -A --state Progressing,Blocked")
    })
}
