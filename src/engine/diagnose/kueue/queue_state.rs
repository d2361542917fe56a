//! Faults that keep a ClusterQueue from admitting, while its `Active` condition may stay true.

use super::causes::{cluster_queue_fault, outage};
use super::hierarchy;
use super::keys::{self, KUEUE_GROUP};
use super::queues::{self, is_cohort};
use crate::base::object::Object;
use crate::base::reference::Reference;
use crate::base::text::{and_list, first_few, time};
use crate::engine::diagnose::deletion::TEARDOWN_SECONDS;
use crate::engine::diagnose::{Context, Effort, Report};
use crate::engine::model::{Finding, Link};
use crate::engine::snapshot::Reader;

/// The diagnoser for ClusterQueues, LocalQueues and Cohorts. It leaves all else to their Printers.
pub fn diagnose(context: &Context<'_>, object: &Object, _: Effort) -> Report {
    let reader = context.reader;
    let finding = match (object.group(), object.kind()) {
        (KUEUE_GROUP, "ClusterQueue") => draining(reader, object).or_else(|| cycle(reader, object)),
        (KUEUE_GROUP, "Cohort") => cycle(reader, object),
        (KUEUE_GROUP, "LocalQueue") => behind_local_queue(reader, object),
        _ => None,
    };
    let finding = finding.or_else(|| outage::of_queue(reader.snapshot, object));
    Report { finding, job: None }
}

fn behind_local_queue(reader: &Reader<'_>, local: &Object) -> Option<Finding> {
    // Most users may not read the ClusterQueue, and a table need not say so for every row.
    let quiet = Reader::new(reader.snapshot);
    let name = local["spec"]["clusterQueue"].non_empty_str()?;
    let queue = quiet.get(keys::kind("ClusterQueue"), None, name).ok()??;
    let mut finding = fault(&quiet, &queue);
    // A LocalQueue that is stopped itself says so first.
    if finding.is_none() && queues::stop_policy(local).is_none() {
        finding = cluster_queue_fault(&quiet, &queue);
    }
    Some(finding?.introduced_by("", Link::Because))
}

/// The finding for all that waits for a ClusterQueue, if that is being deleted or is under a cycle.
pub fn fault(reader: &Reader<'_>, queue: &Object) -> Option<Finding> {
    terminating(reader, queue).or_else(|| cycle(reader, queue))
}

/// `3h ago`, if the queue is being deleted.
fn deleted(reader: &Reader<'_>, queue: &Object) -> Option<String> {
    let since = queue["metadata"]["deletionTimestamp"].time()?;
    Some(format!("{} ago", time::age(since, reader.snapshot.now)))
}

fn terminating(reader: &Reader<'_>, queue: &Object) -> Option<Finding> {
    let name = queue.name();
    let message = format!(
        "ClusterQueue {name} was deleted {}, and stays only until its running jobs end",
        deleted(reader, queue)?
    );
    let finding = Finding::blocked("ClusterQueueTerminating", message)
        .with_label(format!("ClusterQueue {name} is being deleted"))
        .advise("Use another queue, or an admin creates the ClusterQueue again once it has gone.");
    Some(finding.about(queue))
}

/// Kueue's finalizer keeps a deleted ClusterQueue for as long as a Workload holds its quota.
fn draining(reader: &Reader<'_>, queue: &Object) -> Option<Finding> {
    let deleted = deleted(reader, queue)?;
    let mut jobs = Vec::new();
    match queues::holders(reader, queue.name(), |_| true) {
        Ok(holders) => jobs.extend(holders.iter().map(|one| one.job().seen_from(None))),
        Err(_) if queue["status"]["reservingWorkloads"].int() > Some(0) => {
            jobs.push("the jobs that hold its quota".to_owned());
        }
        Err(_) => {}
    }
    let message = match jobs.as_slice() {
        [] if is_overdue(reader, queue) => return None,
        [] => format!("deleted {deleted}, so it admits nothing"),
        _ => format!(
            "deleted {deleted}, so it admits nothing; it stays until the end of {}",
            and_list(&first_few(jobs, 3))
        ),
    };
    let finding = Finding::waiting("ClusterQueueTerminating", message)
        .with_label("being deleted")
        .advise(
            "A deletion cannot be undone. Let its jobs end, or delete them. If the queue is still \
             needed, create it again once it has gone.",
        );
    Some(finding)
}

/// Whether a deletion has taken so long that the rule for any held deletion should speak.
fn is_overdue(reader: &Reader<'_>, queue: &Object) -> bool {
    reader.seconds_since(queue["metadata"]["deletionTimestamp"].time()) >= TEARDOWN_SECONDS
}

/// The finding on a ClusterQueue or a Cohort that is in or under a cycle of Cohorts.
fn cycle(reader: &Reader<'_>, queue: &Object) -> Option<Finding> {
    let cycle = hierarchy::cycle_above(reader, queue)?;
    let first = cycle.first()?;
    let mut names = first_few(cycle.iter().map(|one| one.name().to_owned()), 6);
    names.push(first.name().to_owned());
    let below = if is_cohort(queue) {
        "under them".to_owned()
    } else {
        format!("in ClusterQueue {}", queue.name())
    };
    let message = format!(
        "the parents of Cohorts {} form a cycle, so Kueue admits nothing {below}",
        names.join(" -> ")
    );
    let root = Reference::of(first);
    let finding = Finding::blocked("CohortCycle", message)
        .with_label(format!("Cohort {} is in a cycle", first.name()))
        .advise("An admin must make one of those Cohorts the root, as in:")
        .run(root.patch("parentName", "null"));
    Some(finding.about(first))
}
