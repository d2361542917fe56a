//! Evictions, and who caused them.

use super::{Case, checks, detail, queue};
use crate::base::object::Object;
use crate::base::text::cut;
use crate::base::value::{Value, value};
use crate::engine::diagnose::kueue::workload::Workload;
use crate::engine::diagnose::kueue::{keys, queues};
use crate::engine::diagnose::{Effort, events};
use crate::engine::model::{Finding, Link, State};
use crate::engine::snapshot::{Query, Reader};

/// How long an evicted Workload's Pods may take to stop, before that is odd.
const STOP_MINUTES: i64 = 10;
/// How much of a Pod's warning a verdict quotes.
const WARNING_LENGTH: usize = 160;

/// An evicted Workload keeps its quota until its Pods have stopped.
pub fn under_way(case: &Case<'_>) -> Option<Finding> {
    let evicted = case.workload.true_condition("Evicted")?;
    if !case.workload.holds_quota() {
        return None;
    }
    let message = format!("{}; its Pods are being stopped", describe(case, evicted));
    if evicted["reason"].str().ends_with("Stopped")
        && let Some(stopped_queue) = queue::trouble(case)
    {
        return Some(stopped_queue.introduced_by(message, Link::Also));
    }
    let finding = if case.minutes_since(evicted["lastTransitionTime"].time()) < STOP_MINUTES {
        Finding::waiting("BeingEvicted", message)
            .with_label("being evicted")
            .advise("It gives up its quota once the Pods are gone. Look again then.")
    } else {
        Finding::new(State::Unknown, "EvictionStuck", message)
            .with_label("eviction is stuck")
            .advise("That is slow. Look for Pods that stay Terminating.")
    };
    Some(finding)
}

/// Puts the eviction that sent a Workload back to the line in front of what holds it up there.
pub fn with_last_eviction(case: &Case<'_>, mut finding: Finding) -> Finding {
    let Some(evicted) = case.workload.true_condition("Evicted") else {
        return finding;
    };
    let reason = evicted["reason"].str();
    // Someone has undone a deactivation or a stop on purpose, so it needs no mention.
    let was_undone = reason.contains("Deactivated") || reason.contains("Stopped");
    if was_undone || case.is_nested || !case.workload.is_in_line() {
        return finding;
    }
    let prefix = match reason {
        "Preempted" => "preempted; ",
        _ => "evicted; ",
    };
    finding.label.insert_str(0, prefix);
    finding.introduced_by(describe(case, evicted), Link::Now)
}

/// Says when and why the Workload was evicted, from its `Evicted` condition.
pub fn describe(case: &Case<'_>, evicted: &Value) -> String {
    let ago = case.ago(evicted);
    match evicted["reason"].str() {
        "Preempted" => {
            let preemption = describe_preemption(case, evicted["message"].str());
            format!("preempted{ago} {preemption}")
        }
        "PodsReadyTimeout" => {
            format!("evicted{ago} because its Pods were not ready before the PodsReady timeout")
        }
        "AdmissionCheck" => format!("{}{ago}", checks::describe_retry(evicted)),
        _ => {
            let detail = detail(evicted["message"].or(&evicted["reason"]));
            format!("evicted{ago}{detail}")
        }
    }
}

/// The last warning about the newest Pod of a job that was evicted. The Pod is gone, but its Events
/// outlast it, and its maker's Events have its name.
pub fn last_pod_warning(case: &Case<'_>) -> Option<String> {
    if case.effort != Effort::Full {
        return None;
    }
    let mut created = Vec::new();
    for maker in case.family.pod_makers() {
        created.extend(events::about(case.reader(), &maker).unwrap_or_default());
    }
    created.retain(|event| event.reason == "SuccessfulCreate");
    let newest = created.iter().max_by_key(|event| event.last_seen)?;
    let (_, name) = newest.message.split_once("Created pod: ")?;
    let metadata = value!({"name": name, "namespace": case.workload.namespace()});
    let pod = Object::new(value!({"apiVersion": "v1", "kind": "Pod", "metadata": metadata}));
    let events = events::about(case.reader(), &pod).ok()?;
    let warning = events.iter().rfind(|event| event.is_warning)?;
    // The scheduler's later sentences only say that preemption would not help.
    let words = match warning.reason.as_str() {
        "FailedScheduling" => warning.message.split(". ").next().unwrap_or_default(),
        _ => &warning.message,
    };
    Some(format!(
        "its last Pod had {} ({})",
        warning.reason,
        cut(words.trim_end_matches('.'), WARNING_LENGTH)
    ))
}

/// `by job/rush in ClusterQueue delta (priority 100 against 0)`.
///
/// Kueue's `message` names the preemptor only by its UID and the path of its queue.
fn describe_preemption(case: &Case<'_>, message: &str) -> String {
    let reason = case.workload.condition("Preempted")["reason"].str();
    let route = case.route();
    let mut queue = preemptor_queue(message);
    if queue.is_none() && reason == "InClusterQueue" {
        queue = route.cluster_name.as_deref();
    }
    let preemptor = match value_after(message, "(UID: ") {
        Some(uid) => find_preemptor(case, uid, queue),
        None => None,
    };

    let mut text = match &preemptor {
        Some(preemptor) => format!("by {}", case.job_name_of(preemptor)),
        None => "by another job".to_owned(),
    };
    if let Some(queue) = queue.or(preemptor.as_ref().and_then(Workload::admitted_by)) {
        text += &format!(" in ClusterQueue {queue}");
    }
    match (reason, &preemptor) {
        ("InClusterQueue", Some(preemptor)) => {
            let own = case.workload.priority();
            text += &format!(" (priority {} against {own})", preemptor.priority());
        }
        ("InClusterQueue", None) => text += " (higher priority)",
        ("InCohortReclamation", _) => text += ", which reclaimed quota that it had lent",
        _ => {
            if let Some(cause) = value_after(message, "due to ") {
                text += &format!(" ({cause})");
            }
        }
    }
    text
}

/// The ClusterQueue at the end of `preemptor path: /cohort/queue`.
fn preemptor_queue(message: &str) -> Option<&str> {
    match value_after(message, "preemptor path: ")?.rsplit('/').next() {
        Some("") => None,
        name => name,
    }
}

/// The text between `key` and the next comma, semicolon or closing parenthesis.
fn value_after<'a>(message: &'a str, key: &str) -> Option<&'a str> {
    let (_, rest) = message.split_once(key)?;
    rest.split([',', ')', ';']).next()
}

/// Looks for the Workload with this UID, in the cheapest place first.
fn find_preemptor(case: &Case<'_>, uid: &str, queue: Option<&str>) -> Option<Workload> {
    let snapshot = case.reader().snapshot;
    let by_uid = Query::all(keys::workload_kind()).field("metadata.uid", uid);
    if let Some(found) = snapshot.already_read(&by_uid).pop() {
        return Some(Workload(found));
    }
    // The preemptor's name is optional, so what cannot be read for it is not mentioned.
    let quiet = Reader::new(snapshot);
    if let Some(queue) = queue
        && let Ok(mut holders) = queues::holders(&quiet, queue, |one| one.uid() == Some(uid))
        && let Some(holder) = holders.pop()
    {
        return Some(holder);
    }
    // It may have finished or may still wait, or other namespaces may be closed to this user.
    let nearby = Query::all(keys::workload_kind()).within(case.workload.namespace());
    let mut found = quiet.select(&nearby, |one| one.uid() == Some(uid)).ok()?;
    found.pop().map(Workload)
}
