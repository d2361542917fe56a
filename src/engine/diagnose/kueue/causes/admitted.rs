//! Workloads that have quota. Admitted does not mean running.

use std::rc::Rc;

use jiff::Timestamp;

use super::readiness::{
    START_SECONDS, are_pods_ready, doubted, expects_all_pods, fewer_by_design, has_unready_pods,
    job_pod_count, objection,
};
use super::{Case, detail};
use crate::base::object::Object;
use crate::base::text::count;
use crate::engine::diagnose::kueue::{job, keys};
use crate::engine::diagnose::{Effort, admission, pods};
use crate::engine::model::{Basis, Finding, Link, State};

/// How long a job may stay suspended after its admission, before that is a fault.
const RESUME_SECONDS: i64 = 30;

pub fn not_yet(case: &Case<'_>) -> Option<Finding> {
    if case.workload.is_admitted() {
        return None;
    }
    let message = format!(
        "it has quota in {}, and is not admitted yet{}",
        case.route().cluster_title(),
        detail(&case.workload.condition("Admitted")["message"])
    );
    Some(Finding::waiting("QuotaReserved", message).with_label("quota reserved"))
}

pub fn still_suspended(case: &Case<'_>) -> Option<Finding> {
    if can_skip_pods(case) || !job::is_suspended(case.family.job()?) {
        return None;
    }
    let message = format!(
        "{}, but the job is still suspended",
        describe_admission(case)
    );
    let finding = if seconds_admitted(case) < RESUME_SECONDS {
        Finding::new(State::Progressing, "Resuming", message)
    } else {
        Finding::blocked("StillSuspended", message).advise(
            "Something keeps Kueue from starting it, such as a webhook or a GitOps tool that \
             resets suspend. An admin should read Kueue's log.",
        )
    };
    Some(finding.with_label("admitted, still suspended"))
}

/// What keeps the worst of a Workload's Pods from running.
struct Trouble(Option<Finding>);

pub fn troubled_pods(case: &Case<'_>) -> Option<Finding> {
    if can_skip_pods(case) {
        return None;
    }
    let own = own_pods(case)?;
    let trouble = case
        .family
        .once_for_all_pods(case.workload.name(), |reader| {
            Trouble(pods::trouble(reader, &own.all))
        });
    let finding = trouble.0.clone()?;
    Some(finding.introduced_by(describe_admission(case), Link::But))
}

/// Pods are missing because the API server refuses to create them.
pub fn refused_pods(case: &Case<'_>) -> Option<Finding> {
    if can_skip_pods(case) {
        return None;
    }
    let live = match own_pods(case) {
        Some(own) => (own.up + own.starting) as i64,
        None if are_pods_ready(case) => return None,
        None => job_pod_count(case.family.job(), "active").unwrap_or_default(),
    };
    if live >= case.workload.pod_count() {
        return None;
    }
    let templates: Vec<_> = case.workload.pod_specs().collect();
    let finding = admission::refused_pods(
        case.reader(),
        case.workload.namespace(),
        &case.family.pod_makers(),
        &templates,
    )?;
    // For Kubeflow's kinds `PodsReady` means only that the master runs, so a reported refusal
    // outweighs it. A guess from the quota does not.
    if are_pods_ready(case) && finding.basis == Basis::Inferred {
        return None;
    }
    Some(finding.introduced_by(describe_admission(case), Link::But))
}

/// A job that runs as it should with fewer Pods than it has quota for, which Kueue takes for a fault.
pub fn running_in_part(case: &Case<'_>) -> Option<Finding> {
    if can_skip_pods(case) {
        return None;
    }
    let why = fewer_by_design(case)?;
    let message = format!(
        "{}; its Pods are ready, and {why}",
        describe_admission(case)
    );
    let finding = Finding::new(State::Running, "Running", message);
    if !case.workload.condition("PodsReady")["status"].is_false() {
        return Some(finding);
    }
    Some(finding.advise(
        "Kueue does not count it as ready, and evicts it if that lasts until the PodsReady timeout.",
    ))
}

/// The last rule, which always answers: no fault was found, so the job runs or is starting.
pub fn running(case: &Case<'_>) -> Option<Finding> {
    if !can_skip_pods(case)
        && let Some(pods) = own_pods(case)
        && !pods.all.is_empty()
    {
        return Some(progress_by_pods(case, &pods));
    }
    Some(progress_without_pods(case))
}

fn progress_by_pods(case: &Case<'_>, own: &OwnPods) -> Finding {
    let OwnPods {
        up,
        starting,
        succeeded,
        ..
    } = *own;
    let admission = describe_admission(case);
    let wanted = (case.workload.pod_count().max(0) as usize).max(up + starting);
    let objection = objection(case);
    // A Pod that replaces another gets its own time to start.
    let waited = case
        .reader()
        .seconds_since(own.last_change)
        .min(seconds_admitted(case));
    let has_too_few = up + succeeded < wanted && (objection.is_some() || expects_all_pods(case));
    if up > 0 && starting == 0 && !has_too_few {
        let message = format!("{admission}; {} running", count(up, "Pod"));
        return match objection {
            Some(objection) => doubted(objection, waited).introduced_by(message, Link::But),
            None => Finding::new(State::Running, "Running", message),
        };
    }

    let mut message = format!("{admission}; {up} of {} running", count(wanted, "Pod"));
    if starting > 0 {
        message += &format!(" ({})", own.starting_tally);
    }
    let finding = if waited < START_SECONDS {
        Finding::new(State::Progressing, "PodsStarting", message).with_label("Pods starting")
    } else {
        Finding::new(State::Unknown, "PodsNotReady", message)
            .with_label("Pods not ready")
            .advise("That is slow. The Pods' Events, logs and readiness probes may say why.")
    };
    pods::with_last_failure(finding, own.last_failed.as_slice())
}

/// For a job that has no Pods, or whose Pods were not read.
fn progress_without_pods(case: &Case<'_>) -> Finding {
    let admission = describe_admission(case);
    if are_pods_ready(case) {
        let message = format!("{admission}; its Pods are ready");
        return Finding::new(State::Running, "Running", message);
    }
    if let Some(objection) = objection(case) {
        return doubted(objection, seconds_admitted(case)).introduced_by(admission, Link::But);
    }
    // Kueue sets `PodsReady` only where waitForPodsReady is on.
    let is_unreported = case.workload.condition("PodsReady").is_null();
    let says_it_runs = match case.family.job() {
        Some(job) => {
            let state = case.family.context.own_finding(job).state;
            matches!(state, State::Running | State::Ready)
        }
        None => false,
    };
    let are_pods_read = case.family.pods().is_ok();
    if is_unreported && says_it_runs && !has_unready_pods(case) {
        return Finding::new(State::Running, "Running", admission);
    }
    let (label, fact) = if are_pods_read {
        ("no Pods yet", "it has no Pods yet")
    } else if is_unreported && !has_unready_pods(case) {
        ("Pods not seen", "whether its Pods run cannot be seen")
    } else {
        ("Pods not ready", "not all of its Pods are ready")
    };
    let message = format!("{admission}, and {fact}");
    let finding = if seconds_admitted(case) < START_SECONDS {
        Finding::new(State::Progressing, "PodsStarting", message)
    } else {
        let advice = if case.family.lacks_job() {
            "Its job is not found. If that was deleted, deleting the Workload frees its quota."
        } else if are_pods_read {
            "The log of the job's controller can tell why."
        } else {
            "Someone who may read its Pods and Events, or its controller's log, can tell why."
        };
        Finding::new(State::Unknown, "PodsNotReady", message).advise(advice)
    };
    let finding = finding.with_label(label);
    if are_pods_read {
        finding
    } else {
        finding.incomplete()
    }
}

/// `admitted by ClusterQueue delta 3m ago`.
fn describe_admission(case: &Case<'_>) -> String {
    let ago = case.ago(case.workload.condition("Admitted"));
    match case.workload.admitted_by() {
        Some(queue) => format!("admitted by ClusterQueue {queue}{ago}"),
        None => format!("admitted{ago}"),
    }
}

/// An admission that has no time counts as long ago.
fn seconds_admitted(case: &Case<'_>) -> i64 {
    match case.workload.condition("Admitted")["lastTransitionTime"].time() {
        Some(since) => case.now().duration_since(since).as_secs(),
        None => i64::MAX,
    }
}

/// Whether Kueue's word on the Pods is enough. It is for a table's row, if the job's own counts
/// agree, or if the row is a Workload's and its job was not read.
fn can_skip_pods(case: &Case<'_>) -> bool {
    if case.effort == Effort::Full || !are_pods_ready(case) {
        return false;
    }
    let Some(job) = case.family.job_if_read() else {
        return true;
    };
    let ready = job["status"]["ready"].int();
    ready.is_some() && ready >= job["status"]["active"].int()
}

/// The Pods of one Workload, and how far they have come.
#[derive(Default)]
struct OwnPods {
    all: Vec<Object>,
    up: usize,
    succeeded: usize,
    /// How many are live and not up.
    starting: usize,
    starting_tally: String,
    /// When one was last created or deleted.
    last_change: Option<Timestamp>,
    last_failed: Option<Object>,
}

/// `None` if the Pods cannot be read.
fn own_pods(case: &Case<'_>) -> Option<Rc<OwnPods>> {
    let family = case.family;
    family.pods().as_ref().ok()?;
    Some(family.once_for_all_pods(case.workload.name(), |_| {
        OwnPods::new(family.pods_of(case.workload))
    }))
}

impl OwnPods {
    fn new(mut all: Vec<Object>) -> Self {
        // The Pods of a scale-up wait behind a gate, for a slice of their own.
        all.retain(|pod| !job::has_gate(pod, keys::ELASTIC_GATE));
        let mut own = Self::default();
        let mut starting = Vec::new();
        for pod in &all {
            let deleted = pod["metadata"]["deletionTimestamp"].time();
            own.last_change = own.last_change.max(deleted.or(pod.created()));
            if pod["status"]["phase"].str() == "Succeeded" {
                own.succeeded += 1;
            } else if pods::is_up(pod) {
                own.up += 1;
            } else if pods::is_live(pod) {
                starting.push(pod);
            }
        }
        own.starting = starting.len();
        own.starting_tally = pods::tally(starting);
        own.last_failed = pods::last_failed(&all).cloned();
        Self { all, ..own }
    }
}
