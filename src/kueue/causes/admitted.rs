//! Workloads that have quota. Admitted does not mean running.

use super::{Case, Finding, pods};
use crate::kueue::family::suspension;
use crate::object::Object;
use crate::printer::State;
use crate::text::count;

/// How long a job may take to react to its admission, and its Pods to start, before that is worth a remark.
const REACTION_SECONDS: i64 = 30;
const START_SECONDS: i64 = 600;

fn admitted_for(case: &Case<'_>) -> i64 {
    let since = case.workload.condition("Admitted")["lastTransitionTime"].time();
    since.map_or(i64::MAX, |since| case.now().duration_since(since).as_secs())
}

/// `admitted by ClusterQueue delta 3m ago`.
fn admission(case: &Case<'_>) -> String {
    let by = case.workload.admitted_by().map(|queue| format!(" by ClusterQueue {queue}")).unwrap_or_default();
    format!("admitted{by}{}", case.ago(case.workload.condition("Admitted")))
}

fn is_vouched_for(case: &Case<'_>) -> bool {
    case.is_brief && case.workload.holding("PodsReady").is_some()
}

/// The Pods of this Workload alone, where the job has several.
fn own_pods(case: &Case<'_>) -> Option<Vec<Object>> {
    let pods = case.family.pods().as_ref().ok()?;
    let owns = |pod: &&Object| pod.uid().is_some_and(|uid| case.workload.is_owned_by(uid));
    let is_shared = case.family.workloads.as_ref().is_ok_and(|all| all.len() > 1) && pods.iter().any(|pod| owns(&pod));
    Some(pods.iter().filter(|pod| !is_shared || owns(pod)).cloned().collect())
}

pub fn not_yet(case: &Case<'_>) -> Option<Finding> {
    let admitted = Some(case.workload.condition("Admitted")).filter(|_| !case.workload.is_admitted())?;
    let message = format!(
        "it has quota in {}, and is not admitted yet{}",
        case.route().cluster_title(),
        super::quoting(&admitted["message"])
    );
    Some(Finding::waiting("quota reserved", message))
}

/// With MultiKueue the Pods are in another cluster.
pub fn elsewhere(case: &Case<'_>) -> Option<Finding> {
    let cluster = case.workload["status"]["clusterName"].filled()?;
    let is_running = case.workload.holding("PodsReady").is_some()
        || case.family.job().is_some_and(|job| job["status"]["ready"].int() > Some(0));
    let state = if is_running { State::Running } else { State::Progressing };
    let message = format!("{} and sent to worker cluster {cluster}, where its Pods are", admission(case));
    Some(Finding::new(state, format!("on cluster {cluster}"), message))
}

pub fn still_suspended(case: &Case<'_>) -> Option<Finding> {
    if is_vouched_for(case) || suspension(case.family.job()?) != Some(true) {
        return None;
    }
    let message = format!("{}, but the job is still suspended", admission(case));
    Some(match admitted_for(case) < REACTION_SECONDS {
        true => Finding::new(State::Progressing, "admitted, still suspended", message),
        false => Finding::blocked("admitted, still suspended", message)
            .then("Something keeps Kueue from starting it, such as a webhook or a GitOps tool that resets suspend. An admin should read Kueue's log."),
    })
}

pub fn troubled_pods(case: &Case<'_>) -> Option<Finding> {
    let pods = (!is_vouched_for(case)).then(|| own_pods(case))??;
    Some(pods::trouble(case.reader, &pods)?.after(&format!("{}, but ", admission(case))))
}

pub fn refused_pods(case: &Case<'_>) -> Option<Finding> {
    if case.workload.holding("PodsReady").is_some() {
        return None;
    }
    let made = match own_pods(case) {
        Some(pods) => pods.iter().filter(|pod| pods::is_live(pod)).count() as i64,
        None => case.family.job().and_then(|job| job["status"]["active"].int()).unwrap_or_default(),
    };
    let templates = case.workload.pod_sets().iter().map(|set| set.at("template.spec"));
    let finding = (made < case.workload.pod_count()).then(|| pods::refused(case.family, templates))??;
    Some(finding.after(&format!("{}, but ", admission(case))))
}

pub fn running(case: &Case<'_>) -> Option<Finding> {
    let (head, wanted) = (admission(case), case.workload.pod_count().max(0) as usize);
    let running = |words: String| Finding::new(State::Running, "", format!("{head}{words}"));
    let pods = (!is_vouched_for(case)).then(|| own_pods(case)).flatten().filter(|pods| !pods.is_empty());
    let phase = |phase: &str| pods.iter().flatten().filter(|pod| pod["status"]["phase"].str() == phase).count();
    let all_ready = case.workload.holding("PodsReady").is_some();
    if phase("Running") > 0 && phase("Pending") == 0 {
        return Some(running(format!("; {} running", count(phase("Running"), "Pod"))));
    }
    if let Some(pods) = &pods {
        let message = format!(
            "{head}; {} of {} running",
            phase("Running"),
            count(wanted.max(phase("Running") + phase("Pending")), "Pod")
        );
        return Some(pods::with_last_failure(Finding::new(State::Progressing, "Pods starting", message), pods));
    }
    if all_ready {
        return Some(running("; its Pods are ready".to_owned()));
    }
    // With no Pods to look at, the job's own word has to do.
    let own = case.family.job().map(|job| case.family.host.own_verdict(job));
    if own.as_ref().is_some_and(|own| matches!(own.state, State::Running | State::Ready))
        && case.workload.condition("PodsReady").is_null()
    {
        return Some(running(String::new()));
    }
    let (reason, words) = match case.family.pods() {
        Ok(_) => ("no Pods yet", "it has no Pods yet"),
        Err(_) if case.workload.condition("PodsReady").is_null() => {
            ("Pods not seen", "whether its Pods run cannot be seen")
        }
        Err(_) => ("Pods not ready", "not all of its Pods are ready"),
    };
    let message = format!("{head}, and {words}");
    Some(match admitted_for(case) < START_SECONDS {
        true => Finding::new(State::Progressing, reason, message),
        false => Finding::new(State::Unknown, reason, message)
            .then("Someone who may read its Pods and Events, or its controller's log, can tell why."),
    })
}
