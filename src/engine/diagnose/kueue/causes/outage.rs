//! Notices that Kueue is down or has stopped acting, which voids every promise that a job goes on.
//!
//! The signs, the surest first: its leader Lease has run out; it still holds the quota of a job
//! that has ended; its visibility API does not answer.

use jiff::Timestamp;

use super::Case;
use crate::base::object::{GroupKind, Object};
use crate::base::text::{shell_word, time};
use crate::engine::diagnose::kueue::api::PENDING_WORKLOADS;
use crate::engine::diagnose::kueue::family::Family;
use crate::engine::diagnose::kueue::holders::in_the_way;
use crate::engine::diagnose::kueue::workload::Workload;
use crate::engine::diagnose::kueue::{keys, line, queues};
use crate::engine::diagnose::workloads::job::ending;
use crate::engine::diagnose::{Effort, graph};
use crate::engine::model::{Finding, Link, Shortage, State};
use crate::engine::snapshot::{Gap, Query, Reader, Snapshot};

/// The name that Kueue gives its Lease, in whichever namespace it runs.
const LEASE: &str = "c1f6bfd2.kueue.x-k8s.io";
/// The leader renews it every two seconds. The rest allows for a restart, and for the user's clock.
const LEASE_SECONDS: i64 = 2 * 60;
/// A Lease that is older than this no longer shows that Kueue runs.
const RENEWAL_SECONDS: i64 = 30;
/// Kueue takes an ended job's quota back within a second or two.
const RELEASE_SECONDS: i64 = 10;
/// A Kueue that is known to run may only be busy, and gets longer.
const BUSY_RELEASE_SECONDS: i64 = 5 * 60;
/// Only the largest holders' jobs are read. More would take a list of all the cluster's jobs.
const MOST_HOLDERS: usize = 8;

enum Leader {
    Renewing,
    /// The Lease, which nobody renews.
    Gone(Object),
    /// No Lease may be read, or the one there is late or no longer in use.
    Unseen,
}

/// Replaces a finding that counts on Kueue to act, if Kueue does not.
pub fn reconsider(case: &Case<'_>, finding: Finding) -> Finding {
    if case.is_nested || !counts_on_kueue(case, &finding) {
        return finding;
    }
    let snapshot = case.reader().snapshot;
    let leader = leader(snapshot, last_change(case.workload));
    let unreleased = unreleased_quota(case, &finding, &leader);
    let outage = match leader {
        Leader::Gone(lease) => Some(down(snapshot, &lease)),
        Leader::Renewing => unreleased,
        Leader::Unseen => unreleased.or_else(|| unanswering(case, &finding)),
    };
    match outage {
        Some(mut outage) => {
            outage.shortages = finding.shortages;
            outage
        }
        None => finding,
    }
}

/// The finding for a job that has no Workload, if Kueue's Lease shows why.
pub fn without_workload(family: &Family<'_>) -> Option<Finding> {
    let snapshot = family.reader().snapshot;
    // The job passed Kueue's webhook, so a Lease that ran out before then is not Kueue's.
    match leader(snapshot, family.job_if_read()?.created()) {
        Leader::Gone(lease) => Some(down(snapshot, &lease)),
        Leader::Renewing | Leader::Unseen => None,
    }
}

/// The finding for a ClusterQueue or a LocalQueue, whose status stays as Kueue left it.
pub fn of_queue(snapshot: &Snapshot, queue: &Object) -> Option<Finding> {
    if queue.group() != keys::KUEUE_GROUP || !matches!(queue.kind(), "ClusterQueue" | "LocalQueue")
    {
        return None;
    }
    let activated = queue.true_condition("Active")?["lastTransitionTime"].time();
    match leader(snapshot, activated) {
        Leader::Gone(lease) => Some(down(snapshot, &lease)),
        Leader::Renewing | Leader::Unseen => None,
    }
}

fn counts_on_kueue(case: &Case<'_>, finding: &Finding) -> bool {
    if matches!(
        finding.reason.as_str(),
        "Resuming" | "StillSuspended" | "WorkloadDeleted" | "WorkloadDeletionHeld"
    ) {
        return true;
    }
    let is_started =
        case.workload.is_admitted() && case.workload.true_condition("Evicted").is_none();
    !is_started
        && !case.workload.is_finished()
        && matches!(finding.state, State::Waiting | State::Unknown)
}

/// `last_act` is when Kueue is last known to have acted.
fn leader(snapshot: &Snapshot, last_act: Option<Timestamp>) -> Leader {
    // Few users may read Leases, and the summary need not say so.
    let query = Query::all(GroupKind::new("coordination.k8s.io", "Lease")).named(LEASE);
    let leases = snapshot.find(&query).unwrap_or_default();
    let Some(lease) = leases.into_iter().max_by_key(renewed) else {
        return Leader::Unseen;
    };
    let Some(renewed) = renewed(&lease) else {
        return Leader::Unseen;
    };
    let is_past_lease = |time: Timestamp| time.duration_since(renewed).as_secs() > LEASE_SECONDS;
    if snapshot.now.duration_since(renewed).as_secs() <= RENEWAL_SECONDS {
        Leader::Renewing
    } else if !is_past_lease(snapshot.now) || last_act.is_some_and(is_past_lease) {
        // A Kueue that has acted since runs without an election, or under another Lease.
        Leader::Unseen
    } else {
        Leader::Gone(lease)
    }
}

fn renewed(lease: &Object) -> Option<Timestamp> {
    lease["spec"]["renewTime"].time()
}

fn last_change(workload: &Workload) -> Option<Timestamp> {
    workload.last_transition().max(workload.created())
}

fn down(snapshot: &Snapshot, lease: &Object) -> Finding {
    let when = snapshot.when(renewed(lease).unwrap_or(snapshot.now));
    let message = format!("Kueue is down: it last renewed its Lease {when}, and starts no job");
    let namespace = shell_word(lease.namespace().unwrap_or("kueue-system"));
    let finding = Finding::blocked("KueueDown", message).with_label("Kueue is down");
    if snapshot.is_for_annotation {
        return finding.advise("Jobs keep their places. An admin must get Kueue running again.");
    }
    finding
        .advise("Jobs keep their places. An admin must get Kueue running again:")
        .run(format!("kubectl precis triage -n {namespace}"))
        .about(lease)
}

/// The visibility API is served by Kueue's own Pod, but can also break by itself.
fn unanswering(case: &Case<'_>, finding: &Finding) -> Option<Finding> {
    let snapshot = case.reader().snapshot;
    // A table spends no request on this, but discovery may have shown that the API is unavailable.
    let may_ask =
        case.effort == Effort::Full || !snapshot.has_kind(&keys::pending_workloads_kind());
    let fails = may_ask && line::is_unanswered(case.reader(), &case.route())
        || is_saved_as_unavailable(snapshot);
    if !fails || case.reader().seconds_since(last_change(case.workload)) < LEASE_SECONDS {
        return None;
    }
    let message = "Kueue may be down, as its visibility API does not answer. Last known";
    let doubt = Finding::new(State::Unknown, "KueueUnreachable", message)
        .with_label("Kueue may be down")
        .incomplete()
        .advise("Ask an admin whether Kueue is running. If it is, what was last known holds.");
    Some(doubt.caused_by(Link::Because, finding.clone()))
}

/// Files cannot be asked, but may hold the APIService.
fn is_saved_as_unavailable(snapshot: &Snapshot) -> bool {
    let services = Query::all(GroupKind::new("apiregistration.k8s.io", "APIService"));
    snapshot.already_read(&services).iter().any(|service| {
        service["spec"]["group"].str() == PENDING_WORKLOADS.kind.group
            && service.condition("Available")["status"].is_false()
    })
}

/// A job that has ended and still holds quota in the queue for which this one waits.
fn unreleased_quota(case: &Case<'_>, finding: &Finding, leader: &Leader) -> Option<Finding> {
    if finding.shortages.is_empty() || case.effort != Effort::Full {
        return None;
    }
    let limit = match leader {
        Leader::Renewing => BUSY_RELEASE_SECONDS,
        _ => RELEASE_SECONDS,
    };
    // Jobs that wait in one queue for the same have the same holders.
    let workload = case.workload;
    let wait = (
        workload.namespace(),
        workload.local_queue(),
        workload.requests(),
        &finding.shortages,
    );
    let overdue = case.reader().memoize(&format!("{wait:?} {limit}"), |_| {
        first_overdue(case, finding, limit)
    });
    let Overdue { name, ended } = Option::clone(&overdue)?;
    let message = format!(
        "Kueue seems to have stopped: {name} ended {}, and still holds the quota that this job \
         waits for",
        time::relative(ended, case.now())
    );
    let finding = Finding::new(State::Unknown, "KueueStalled", message)
        .with_label("Kueue seems to have stopped")
        .inferred()
        .advise("Ask an admin whether Kueue is running, and what its log says.");
    Some(finding)
}

/// A holder's job, and when it ended.
#[derive(Clone)]
struct Overdue {
    name: String,
    ended: Timestamp,
}

fn first_overdue(case: &Case<'_>, finding: &Finding, limit: i64) -> Option<Overdue> {
    let quiet = Reader::new(case.reader().snapshot);
    let mut overdue = None;
    for holder in holders(case, &quiet, finding).iter().take(MOST_HOLDERS) {
        let Some(owner) = holder.controller() else {
            continue;
        };
        let job = graph::read(&quiet, &holder.job(), owner["uid"].non_empty_str());
        if let Ok(Some(job)) = job
            && let Some(ended) = ended_at(&job)
            && quiet.seconds_since(Some(ended)) >= limit
        {
            let name = case.job_name_of(holder);
            overdue.get_or_insert(Overdue { name, ended });
        }
    }
    overdue
}

/// Those in the job's way or, for a user who may not read the ClusterQueue, those of the LocalQueue.
fn holders(case: &Case<'_>, reader: &Reader<'_>, finding: &Finding) -> Vec<Workload> {
    let route = case.route();
    let (Some(queue), Some(quotas)) = (route.cluster(), case.quotas()) else {
        if route.cluster != Err(Gap::Denied) {
            return Vec::new();
        }
        let namespace = route.namespace.as_deref();
        let own = queues::members(reader, namespace, &route.local_name, Workload::holds_quota);
        return own.unwrap_or_default();
    };
    let mut found = Vec::new();
    for Shortage { pool, resource } in &finding.shortages {
        let Some(quota) = quotas.get(pool, resource) else {
            continue;
        };
        let wanted = case.workload.requests().get(resource);
        for holder in in_the_way(reader, queue.name(), &quotas, quota, wanted).iter() {
            // Other queues' holders arrive a round later, so reading their jobs would take another.
            if holder.workload.admitted_by() == Some(queue.name()) {
                found.push(holder.workload.clone());
            }
        }
    }
    found
}

fn ended_at(job: &Object) -> Option<Timestamp> {
    if let Some(ending) = ending(job) {
        return ending.condition["lastTransitionTime"].time();
    }
    // While Kueue's webhook is down, a Job cannot release its Pods, and so gets no further than this.
    let decided = job
        .true_condition("SuccessCriteriaMet")
        .or(job.true_condition("FailureTarget"))?;
    let status = &job["status"];
    if status["terminating"].int() > Some(0) || status["ready"].int() > Some(0) {
        return None;
    }
    decided["lastTransitionTime"].time()
}
