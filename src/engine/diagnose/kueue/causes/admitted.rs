//! Workloads that have quota. Admitted does not mean running.

use super::{Case, Finding};
use crate::base::object::Object;
use crate::base::text::count;
use crate::engine::diagnose::kueue::family::{has_gate, suspension};
use crate::engine::diagnose::kueue::keys;
use crate::engine::diagnose::kueue::names;
use crate::engine::diagnose::{admission, pods};
use crate::engine::model::{Link, State};

/// How long a job may take to react to its admission, and its Pods to start, before that is worth a remark.
const REACTION_SECONDS: i64 = 30;
const START_SECONDS: i64 = 600;

fn admitted_for(case: &Case<'_>) -> i64 {
    let since = case.workload.condition("Admitted")["lastTransitionTime"].time();
    since.map_or(i64::MAX, |since| case.now().duration_since(since).as_secs())
}

/// `admitted by ClusterQueue delta 3m ago`.
fn admission(case: &Case<'_>) -> String {
    let by = case
        .workload
        .admitted_by()
        .map(|queue| format!(" by ClusterQueue {queue}"))
        .unwrap_or_default();
    format!(
        "admitted{by}{}",
        case.ago(case.workload.condition("Admitted"))
    )
}

/// Kueue's word, unless the job's own count is at hand and says otherwise.
fn are_pods_ready(case: &Case<'_>) -> bool {
    let has_none = |job: &Object| {
        job["status"]["ready"].int() == Some(0) && job["status"]["active"].int() > Some(0)
    };
    case.workload.true_condition("PodsReady").is_some()
        && !case.family.job_if_read().is_some_and(has_none)
}

fn is_vouched_for(case: &Case<'_>) -> bool {
    case.is_brief && are_pods_ready(case)
}

/// The Pods of this Workload alone, where the job has several.
fn own_pods(case: &Case<'_>) -> Option<Vec<Object>> {
    let pods = case.family.pods().as_ref().ok()?;
    let is_own = |pod: &Object| {
        pod.uid().is_some_and(|uid| case.workload.is_owned_by(uid))
            || names::mark(pod, keys::POD_GROUP) == Some(case.workload.name())
    };
    let is_shared = pods.iter().any(is_own);
    // A scale-up's Pods wait for a slice of their own.
    let is_extra = |pod: &Object| has_gate(pod, keys::ELASTIC_GATE);
    Some(
        pods.iter()
            .filter(|pod| (!is_shared || is_own(pod)) && !is_extra(pod))
            .cloned()
            .collect(),
    )
}

pub fn not_yet(case: &Case<'_>) -> Option<Finding> {
    let admitted =
        Some(case.workload.condition("Admitted")).filter(|_| !case.workload.is_admitted())?;
    let message = format!(
        "it has quota in {}, and is not admitted yet{}",
        case.route().cluster_title(),
        super::quoting(&admitted["message"])
    );
    Some(Finding::waiting("QuotaReserved", message).with_label("quota reserved"))
}

/// With MultiKueue the Pods are in another cluster.
pub fn elsewhere(case: &Case<'_>) -> Option<Finding> {
    let cluster = case.workload["status"]["clusterName"].non_empty_str()?;
    let is_running = case.workload.true_condition("PodsReady").is_some()
        || case
            .family
            .job()
            .is_some_and(|job| job["status"]["ready"].int() > Some(0));
    let state = match is_running {
        true => State::Running,
        false if admitted_for(case) < START_SECONDS => State::Progressing,
        false => State::Unknown,
    };
    let message = format!(
        "{} and sent to worker cluster {cluster}, where its Pods are",
        admission(case)
    );
    Some(
        Finding::new(state, "OnWorkerCluster", message).with_label(format!("on cluster {cluster}")),
    )
}

pub fn still_suspended(case: &Case<'_>) -> Option<Finding> {
    if is_vouched_for(case) || suspension(case.family.job()?) != Some(true) {
        return None;
    }
    let message = format!("{}, but the job is still suspended", admission(case));
    Some(match admitted_for(case) < REACTION_SECONDS {
        true => Finding::new(State::Progressing, "StillSuspended", message).with_label("admitted, still suspended"),
        false => Finding::blocked("StillSuspended", message).with_label("admitted, still suspended")
            .advise("Something keeps Kueue from starting it, such as a webhook or a GitOps tool that resets suspend. An admin should read Kueue's log."),
    })
}

pub fn troubled_pods(case: &Case<'_>) -> Option<Finding> {
    let pods = (!is_vouched_for(case)).then(|| own_pods(case))??;
    Some(pods::trouble(case.reader, &pods)?.introduced_by(admission(case), Link::But))
}

pub fn refused_pods(case: &Case<'_>) -> Option<Finding> {
    if are_pods_ready(case) {
        return None;
    }
    let made = match own_pods(case) {
        Some(pods) => pods.iter().filter(|pod| pods::is_live(pod)).count() as i64,
        None => case
            .family
            .job()
            .and_then(|job| job["status"]["active"].int())
            .unwrap_or_default(),
    };
    let templates: Vec<_> = case
        .workload
        .pod_sets()
        .iter()
        .map(|set| set.at("template.spec"))
        .collect();
    let finding = (made < case.workload.pod_count()).then(|| {
        admission::refused_pods(
            case.reader,
            case.workload.namespace(),
            &case.family.makers(),
            &templates,
        )
    })??;
    Some(finding.introduced_by(admission(case), Link::But))
}

pub fn running(case: &Case<'_>) -> Option<Finding> {
    let pods = (!is_vouched_for(case))
        .then(|| own_pods(case))
        .flatten()
        .filter(|pods| !pods.is_empty());
    Some(pods.map_or_else(|| without_pods(case), |pods| by_pods(case, &pods)))
}

fn by_pods(case: &Case<'_>, pods: &[Object]) -> Finding {
    let (up, behind): (Vec<&Object>, Vec<&Object>) = pods
        .iter()
        .filter(|pod| pods::is_live(pod))
        .partition(|pod| pods::is_up(pod));
    let done = pods
        .iter()
        .filter(|pod| pod["status"]["phase"].str() == "Succeeded")
        .count();
    let (head, wanted) = (
        admission(case),
        (case.workload.pod_count().max(0) as usize).max(up.len() + behind.len()),
    );
    // Some kinds make part of their Pods only later, so too few is a fault only if Kueue says so too.
    let is_short =
        up.len() + done < wanted && case.workload.condition("PodsReady")["status"].is_false();
    if !up.is_empty() && behind.is_empty() && !is_short {
        return Finding::new(
            State::Running,
            "Running",
            format!("{head}; {} running", count(up.len(), "Pod")),
        );
    }
    let rest = if behind.is_empty() {
        String::new()
    } else {
        format!(" ({})", pods::tally(behind.iter().copied()))
    };
    let message = format!(
        "{head}; {} of {} running{rest}",
        up.len(),
        count(wanted, "Pod")
    );
    // A Pod that replaces another gets its own time to start.
    let newest = pods
        .iter()
        .filter_map(|pod| {
            pod["metadata"]["deletionTimestamp"]
                .time()
                .or(pod.created())
        })
        .max();
    let waited = newest
        .map_or(0, |newest| case.now().duration_since(newest).as_secs())
        .min(admitted_for(case));
    let finding = match waited < START_SECONDS {
        true => {
            Finding::new(State::Progressing, "PodsStarting", message).with_label("Pods starting")
        }
        false => Finding::new(State::Unknown, "PodsNotReady", message)
            .with_label("Pods not ready")
            .advise("That is slow. The Pods' Events, logs and readiness probes may say why."),
    };
    pods::with_last_failure(finding, pods)
}

fn without_pods(case: &Case<'_>) -> Finding {
    let head = admission(case);
    if are_pods_ready(case) {
        return Finding::new(
            State::Running,
            "Running",
            format!("{head}; its Pods are ready"),
        );
    }
    let is_unsaid = case.workload.condition("PodsReady").is_null();
    let own = case
        .family
        .job()
        .map(|job| case.family.context.own_finding(job).state);
    let (reason, words) = match case.family.pods() {
        _ if is_unsaid && matches!(own, Some(State::Running | State::Ready)) => {
            return Finding::new(State::Running, "Running", head);
        }
        Ok(_) => ("no Pods yet", "it has no Pods yet"),
        Err(_) if is_unsaid => ("Pods not seen", "whether its Pods run cannot be seen"),
        Err(_) => ("Pods not ready", "not all of its Pods are ready"),
    };
    let message = format!("{head}, and {words}");
    match admitted_for(case) < START_SECONDS {
        true => Finding::new(State::Progressing, "PodsStarting", message).with_label(reason),
        false => Finding::new(State::Unknown, "PodsNotReady", message).with_label(reason).advise(match case.family.pods() {
            _ if case.family.lacks_job() => {
                "Its job is not found. If that was deleted, deleting the Workload frees its quota."
            }
            Ok(_) => "The log of the job's controller can tell why.",
            Err(_) => {
                "Someone who may read its Pods and Events, or its controller's log, can tell why."
            }
        }),
    }
}
