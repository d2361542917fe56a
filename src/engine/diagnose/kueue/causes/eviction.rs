//! Evictions, and who caused them.

use super::{Case, Finding, checks, queue, quoting};
use crate::base::value::Value;
use crate::engine::diagnose::kueue::keys;
use crate::engine::diagnose::kueue::queues;
use crate::engine::diagnose::kueue::workload::Workload;
use crate::engine::model::{Link, State};
use crate::engine::snapshot::{Query, Reader};

/// It keeps its quota until its Pods have stopped.
pub fn under_way(case: &Case<'_>) -> Option<Finding> {
    let evicted = case
        .workload
        .true_condition("Evicted")
        .filter(|_| case.workload.holds_quota())?;
    let stopping = format!("{}; its Pods are being stopped", story(case, evicted));
    if let Some(stopped) = evicted["reason"]
        .str()
        .ends_with("Stopped")
        .then(|| queue::trouble(case))
        .flatten()
    {
        return Some(stopped.introduced_by(stopping, Link::Also));
    }
    Some(
        match case.minutes_since(evicted["lastTransitionTime"].time()) < 10 {
            true => Finding::waiting("BeingEvicted", stopping)
                .with_label("being evicted")
                .advise("It gives up its quota once the Pods are gone. Look again then."),
            false => Finding::new(State::Unknown, "EvictionStuck", stopping)
                .with_label("eviction is stuck")
                .advise("That is slow. Look for Pods that stay Terminating."),
        },
    )
}

/// Puts the eviction that sent a Workload back to the line in front of what holds it up now.
pub fn recalled(case: &Case<'_>, mut finding: Finding) -> Finding {
    let evicted = case
        .workload
        .true_condition("Evicted")
        .filter(|_| case.workload.is_in_line() && !case.is_aside);
    // Whoever undid a deactivation or a stop knows about it.
    let is_news = |evicted: &&Value| {
        !["Deactivated", "Stopped"]
            .iter()
            .any(|word| evicted["reason"].str().contains(word))
    };
    let Some(evicted) = evicted.filter(is_news) else {
        return finding;
    };
    finding.label.insert_str(
        0,
        if evicted["reason"].str() == "Preempted" {
            "preempted; "
        } else {
            "evicted; "
        },
    );
    finding.introduced_by(story(case, evicted), Link::Now)
}

pub fn story(case: &Case<'_>, evicted: &Value) -> String {
    let ago = case.ago(evicted);
    match evicted["reason"].str() {
        "Preempted" => format!(
            "preempted{ago} {}",
            preemption(case, evicted["message"].str())
        ),
        "PodsReadyTimeout" => {
            format!("evicted{ago} because its Pods were not ready before the PodsReady timeout")
        }
        "AdmissionCheck" => format!("{}{ago}", checks::retry_story(evicted)),
        _ => format!(
            "evicted{ago}{}",
            quoting(evicted["message"].or(&evicted["reason"]))
        ),
    }
}

/// Kueue names the preemptor only by its UID and the path of its queue.
fn preemption(case: &Case<'_>, message: &str) -> String {
    let after = |key: &str| message.split_once(key)?.1.split([',', ')', ';']).next();
    let path = after("preemptor path: ")
        .and_then(|path| path.rsplit('/').next())
        .filter(|name| !name.is_empty());
    let route = case.route();
    let is_own = case.workload.condition("Preempted")["reason"].str() == "InClusterQueue";
    let queue = path.or(route.cluster_name.as_deref().filter(|_| is_own));
    let preemptor = after("(UID: ").and_then(|uid| preemptor(case, uid, queue));
    let who = preemptor.as_ref().map_or_else(
        || "another job".to_owned(),
        |workload| case.job_of(workload),
    );
    let place = queue
        .or(preemptor.as_ref().and_then(Workload::admitted_by))
        .map(|name| format!(" in ClusterQueue {name}"));
    let why = match (
        case.workload.condition("Preempted")["reason"].str(),
        &preemptor,
    ) {
        ("InClusterQueue", Some(other)) => {
            format!(
                " (priority {} against {})",
                other.priority(),
                case.workload.priority()
            )
        }
        ("InClusterQueue", None) => " (higher priority)".to_owned(),
        ("InCohortReclamation", _) => ", which reclaimed quota that it had lent".to_owned(),
        _ => after("due to ")
            .map(|why| format!(" ({why})"))
            .unwrap_or_default(),
    };
    format!("by {who}{}{why}", place.unwrap_or_default())
}

fn preemptor(case: &Case<'_>, uid: &str, queue: Option<&str>) -> Option<Workload> {
    let quiet = Reader::new(case.reader.snapshot);
    let by_uid = Query::all(keys::workload_kind()).field("metadata.uid", uid);
    let at_hand = || {
        case.reader
            .snapshot
            .already_read(&by_uid)
            .pop()
            .map(Workload)
    };
    let holding = || {
        queues::holders(&quiet, queue?, |workload| workload.uid() == Some(uid))
            .ok()?
            .pop()
    };
    // It may have finished or may still wait, or other namespaces may be closed to this user.
    let nearby = || {
        let all = Query::all(keys::workload_kind()).within(case.workload.namespace());
        quiet
            .select(&all, |workload| workload.uid() == Some(uid))
            .ok()?
            .pop()
            .map(Workload)
    };
    at_hand().or_else(holding).or_else(nearby)
}
