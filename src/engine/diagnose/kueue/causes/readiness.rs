//! Whether an admitted job runs in full, by Kueue's `PodsReady` and by the job's own status.

use std::collections::HashSet;

use super::Case;
use crate::base::object::Object;
use crate::base::text::cut;
use crate::engine::model::{Finding, State};

/// How long a job's Pods may take to start, before that is odd.
pub const START_SECONDS: i64 = 600;
/// How much of a list of indexes, such as `1,4-7`, a verdict quotes.
const INDEXES_LENGTH: usize = 40;

/// One of the counts in a job's status, such as `ready`.
pub fn job_pod_count(job: Option<&Object>, field: &str) -> Option<i64> {
    job?["status"][field].int()
}

/// Whether Kueue says that the Pods are ready, and the job does not deny it.
pub fn are_pods_ready(case: &Case<'_>) -> bool {
    case.workload.true_condition("PodsReady").is_some()
        && !has_unready_pods(case)
        && objection(case).is_none()
}

/// Whether a Job, if it is at hand, counts a Pod that is not ready, or is between two tries.
pub fn has_unready_pods(case: &Case<'_>) -> bool {
    let job = case.family.job_if_read();
    let Some(ready) = job_pod_count(job, "ready") else {
        return false;
    };
    let is_between_tries = ready == 0 && job_pod_count(job, "failed") > Some(0);
    is_between_tries || job_pod_count(job, "active") > Some(ready)
}

/// What a custom job says of itself, if that is that it does not run in full.
///
/// Kueue's `PodsReady` is no proof: for Kubeflow's kinds it means only that the master runs, and a
/// RayCluster never takes it back.
pub fn objection(case: &Case<'_>) -> Option<Finding> {
    // A job that is not its Workload's controller has several, and its status speaks for all.
    if !case.owners().has_controller {
        return None;
    }
    let own = case.family.context.own_finding(case.family.custom_job()?);
    let objects = !own.state.is_well() && own.state != State::Suspended;
    if !objects || own.state == State::Unknown && own.steps.is_empty() {
        return None;
    }
    let mut message = own.message;
    if message.is_empty() {
        message = format!("its {} is not ready", case.family.job_ref.kind.kind);
    }
    let mut finding = Finding::new(own.state, "JobNotReady", &message).with_label(message);
    finding.steps = own.steps;
    Some(finding)
}

/// Takes back a job's promise that it is starting, once it has had its time.
pub fn doubted(mut objection: Finding, waited_seconds: i64) -> Finding {
    if objection.state != State::Progressing || waited_seconds < START_SECONDS {
        return objection;
    }
    objection.state = State::Unknown;
    objection.advise("Its Pods, their Events or its controller's log can tell why.")
}

/// Why a job whose Pods are all ready has no more of them, if its own spec has it so.
pub fn fewer_by_design(case: &Case<'_>) -> Option<String> {
    let job = case.family.job()?;
    let status = &job["status"];
    if let Some(indexes) = status["failedIndexes"].non_empty_str() {
        if status["ready"].int() <= Some(0) || has_unready_pods(case) {
            return None;
        }
        return Some(format!(
            "some indexes have failed for good ({})",
            cut(indexes, INDEXES_LENGTH)
        ));
    }
    let mut unstarted = HashSet::new();
    for part in status["replicatedJobsStatus"].list() {
        if ["active", "succeeded", "failed"]
            .iter()
            .all(|key| part[*key].int() <= Some(0))
        {
            unstarted.insert(part["name"].str());
        }
    }
    let later = job["spec"]["replicatedJobs"]
        .list()
        .iter()
        .find(|part| !part["dependsOn"].is_empty() && unstarted.contains(part["name"].str()))?;
    if case.family.context.own_finding(job).state != State::Running {
        return None;
    }
    Some(format!(
        "{} waits for the Jobs that it depends on",
        later["name"]
    ))
}

/// Whether too few Pods are a fault. Some kinds make part of theirs only later, and a Job makes
/// fewer once some have ended.
pub fn expects_all_pods(case: &Case<'_>) -> bool {
    let pods_ready = case.workload.condition("PodsReady");
    if !pods_ready.is_null() {
        return pods_ready["status"].is_false();
    }
    case.family.job().is_some_and(|job| {
        let status = &job["status"];
        job.is("batch", "Job") && status["succeeded"].is_null() && status["failed"].is_null()
    })
}
