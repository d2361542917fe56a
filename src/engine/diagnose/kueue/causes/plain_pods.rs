//! Pods that Kueue queues themselves, alone or as a group. A Pod cannot be suspended, so Kueue stops
//! one by deleting it, and nothing of Kueue's makes it again.

use super::{Case, eviction};
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::text::{and_list, count, first_few};
use crate::base::value::Value;
use crate::engine::diagnose::kueue::keys;
use crate::engine::diagnose::pods;
use crate::engine::model::{Finding, State};

/// How long the controller of a group's Pods, if they have one, may take to replace one.
const REPLACEMENT_MINUTES: i64 = 2;

/// A single Pod that was stopped. Its Workload may say that it succeeded, if it exited with 0.
pub fn evicted(case: &Case<'_>) -> Option<Finding> {
    let evicted = case.workload.true_condition("Evicted")?;
    if case.family.job_ref.kind != GroupKind::pod() || case.workload.is_pod_group() {
        return None;
    }
    let pod = case.family.job();
    let controller = pod.and_then(Object::controller);
    // A Pod that was still behind its gate is left there, and goes back in line.
    let is_deleted = pod.is_some_and(|pod| !pods::is_live(pod));
    let is_over = case.workload.is_finished() || is_deleted && controller.is_none();
    if !is_over {
        return None;
    }
    let message = format!(
        "{}, and Kueue deleted the Pod",
        eviction::describe(case, evicted)
    );
    let advice = match (pod, controller) {
        (_, Some(owner)) => format!("Its {} makes another, which queues anew.", owner["kind"]),
        (Some(_), None) => {
            "It will not come back. Create it again, or use a Job, which goes back in line."
                .to_owned()
        }
        (None, None) => "Create it again, unless a controller has made another.".to_owned(),
    };
    let finding = Finding::new(State::Failed, "PodEvicted", message)
        .with_label("evicted and deleted")
        .advise(advice);
    Some(finding)
}

/// How many Pods of an ended group did not succeed. Kueue gives every group the reason `Succeeded`,
/// and only its message, such as `Pods succeeded: 1/3.`, tells.
pub fn failed_in_group(finished: &Value) -> Option<String> {
    let counts = finished["message"].str().strip_prefix("Pods succeeded: ")?;
    let (succeeded, all) = counts.trim_end_matches('.').split_once('/')?;
    let all: usize = all.parse().ok()?;
    match all.checked_sub(succeeded.parse().ok()?)? {
        0 => None,
        failed => Some(format!("{failed} of its {} failed", count(all, "Pod"))),
    }
}

/// A group that has lost Pods. A StatefulSet or a LeaderWorkerSet replaces its own.
pub fn awaiting_replacement(case: &Case<'_>) -> Option<Finding> {
    if !case.workload.lacks_pods() || case.owners().job.is_some() {
        return None;
    }
    let group = case.workload.name();
    let members = case.family.pods().as_deref().unwrap_or_default();
    let message = match case.workload.true_condition("Evicted") {
        Some(evicted) => format!(
            "{}, and Kueue deleted its Pods; pod group {group} is out of the line until they are \
             replaced",
            eviction::describe(case, evicted)
        ),
        None => format!(
            "{}, and pod group {group} keeps its quota while it waits for a replacement",
            case.family
                .once_for_all_pods("loss", |_| describe_loss(members))
        ),
    };
    let since = case.workload.condition("WaitingForReplacementPods")["lastTransitionTime"].time();
    let controller = case.family.once_for_all_pods("controller", |_| {
        members.iter().find_map(Object::controller).cloned()
    });
    if let Some(owner) = &*controller
        && case.minutes_since(since) < REPLACEMENT_MINUTES
    {
        let finding = Finding::waiting("WaitingForReplacementPods", message)
            .with_label("Pods to be replaced")
            .advise(format!("Their {} should make new ones.", owner["kind"]));
        return Some(finding);
    }
    let finding = Finding::blocked("WaitingForReplacementPods", message)
        .with_label("needs replacement Pods")
        .advise(format!(
            "For each lost Pod, create one with a new name, the same spec and {}={group}. Or an \
             admin can end the group, which deletes all its Pods:",
            keys::POD_GROUP
        ))
        .run(Reference::of(case.workload).command("delete", ""));
    Some(finding)
}

/// `Pod exec-2 failed`, or less where the Pods were not read or are gone.
fn describe_loss(members: &[Object]) -> String {
    let mut failed = Vec::new();
    for pod in members {
        if pod["status"]["phase"].str() == "Failed" {
            failed.push(pod.name().to_owned());
        }
    }
    let noun = match failed.len() {
        0 => return "a Pod failed or was deleted".to_owned(),
        1 => "Pod",
        _ => "Pods",
    };
    format!("{noun} {} failed", and_list(&first_few(failed, 3)))
}
