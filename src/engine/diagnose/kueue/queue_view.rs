//! What `queue(x)` gives a Printer: a queue's quota, who holds it and who waits.
//!
//! What cannot be read is null, so that a Printer can tell it from an empty list.

use super::causes::Case;
use super::cohort_view::tree_rows;
use super::family::Family;
use super::line::{self, Place};
use super::node_view::{QueueNodes, flavors_view};
use super::queues::{self, Route};
use super::quota::{self, QueueQuotas, Quota};
use super::workload::Workload;
use crate::base::object::Object;
use crate::base::value::{Value, value};
use crate::engine::diagnose::{Context, Effort};
use crate::engine::model::State;
use crate::engine::snapshot::{Gap, Reader, join_lookups};

/// The view of a LocalQueue, a ClusterQueue, a Cohort, a ResourceFlavor or a Topology.
pub fn queue_view(context: &Context<'_>, queue: &Object) -> Value {
    let contents = match queue.kind() {
        "LocalQueue" => local_contents(context.reader, queue),
        "ResourceFlavor" | "Topology" => return flavors_view(context.reader, queue),
        _ => shared_contents(context.reader, queue),
    };
    let home = queue.namespace();
    let holders = match contents.holders {
        Ok(holders) => holders
            .iter()
            .map(|one| row(context, home, one, None))
            .collect(),
        Err(_) => Value::Null,
    };
    let waiting = match contents.waiting {
        Ok(mut waiting) => {
            waiting.sort_by_key(Waiter::sort_key);
            waiting
                .iter()
                .map(|one| row(context, home, &one.workload, one.place))
                .collect()
        }
        Err(_) => Value::Null,
    };
    Value::map([
        ("quota", contents.quota),
        ("nodes", contents.nodes),
        ("tree", contents.tree),
        ("members", contents.members),
        ("holders", holders),
        ("waiting", waiting),
    ])
}

struct Contents {
    quota: Value,
    nodes: Value,
    tree: Value,
    /// For a Cohort, the quota of each of its ClusterQueues.
    members: Value,
    holders: Result<Vec<Workload>, Gap>,
    waiting: Result<Vec<Waiter>, Gap>,
}

/// A Workload that has no quota yet.
struct Waiter {
    workload: Workload,
    place: Option<Place>,
}

impl Waiter {
    /// Those that have no place go last.
    fn sort_key(&self) -> usize {
        match self.place {
            Some(place) => place.number,
            None => usize::MAX,
        }
    }
}

fn local_contents(reader: &Reader<'_>, queue: &Object) -> Contents {
    let route = Route::new(reader, queue.namespace(), queue.name(), None);
    let mut quota = Value::Null;
    if let Some(cluster_queue) = route.cluster() {
        let quotas = QueueQuotas::of(reader, cluster_queue);
        let nodes = QueueNodes::of(reader, std::slice::from_ref(cluster_queue), &quotas);
        let mut rows = Vec::new();
        for quota in quotas.iter() {
            let used_here = quota::reserved(queue, &quota.flavor, &quota.resource);
            rows.push(quota_row(quota, &nodes).with("usedHere", used_here));
        }
        quota = rows.into();
    }
    Contents {
        quota,
        nodes: Value::Null,
        tree: Value::Null,
        members: Value::Null,
        waiting: waiting_in_local_queue(reader, &route),
        holders: queues::members(
            reader,
            queue.namespace(),
            queue.name(),
            Workload::holds_quota,
        ),
    }
}

fn waiting_in_local_queue(reader: &Reader<'_>, route: &Route) -> Result<Vec<Waiter>, Gap> {
    let namespace = route.namespace.as_deref();
    let mut waiting = Vec::new();
    for workload in queues::members(reader, namespace, &route.local_name, Workload::is_pending)? {
        let place = line::place(reader, route, &workload);
        waiting.push(Waiter { workload, place });
    }
    Ok(waiting)
}

/// The contents of a ClusterQueue, or of all the queues below a Cohort.
fn shared_contents(reader: &Reader<'_>, queue: &Object) -> Contents {
    let quotas = QueueQuotas::of(reader, queue);
    let is_cohort = queues::is_cohort(queue);
    let cluster_queues = if is_cohort {
        &*quotas.queues
    } else {
        std::slice::from_ref(queue)
    };
    let mut holders = Vec::new();
    let mut waiting = Vec::new();
    let mut members = Vec::new();
    let nodes = QueueNodes::of(reader, cluster_queues, &quotas);
    for member in cluster_queues {
        holders.push(queues::holders(reader, member.name(), |_| true));
        waiting.push(waiting_in_cluster_queue(reader, member));
        if is_cohort {
            for quota in QueueQuotas::of(reader, member).iter() {
                members.push(quota_row(quota, &nodes).with("clusterQueue", member.name()));
            }
        }
    }
    Contents {
        quota: quotas
            .iter()
            .map(|quota| quota_row(quota, &nodes))
            .collect(),
        nodes: nodes.rows(&quotas),
        tree: tree_rows(reader, queue),
        members: members.into(),
        holders: join_lookups(holders.into_iter()),
        waiting: join_lookups(waiting.into_iter()),
    }
}

fn waiting_in_cluster_queue(reader: &Reader<'_>, queue: &Object) -> Result<Vec<Waiter>, Gap> {
    let mut lookups = Vec::new();
    for local in queues::feeders(reader, queue.name())? {
        lookups.push(queues::members(
            reader,
            local.namespace(),
            local.name(),
            Workload::is_pending,
        ));
    }
    let mut waiting = Vec::new();
    for workload in join_lookups(lookups.into_iter())? {
        let place = line::place_in(reader, queue, &workload);
        waiting.push(Waiter { workload, place });
    }
    Ok(waiting)
}

/// One Workload, with its job named as from the namespace `home`.
fn row(
    context: &Context<'_>,
    home: Option<&str>,
    workload: &Workload,
    place: Option<Place>,
) -> Value {
    let family = Family::of_workload(context, workload);
    let finding = Case::new(&family, workload, Effort::Brief).finding();
    let mut reserved_at = None;
    if workload.holds_quota() {
        reserved_at = workload.condition("QuotaReserved")["lastTransitionTime"].time();
    }
    value!({
        "job": workload.job().seen_from(home),
        "workload": workload.name(),
        "clusterQueue": Route::of(context.reader, workload).cluster_name,
        "place": place.map(Place::short),
        "priority": workload.priority(),
        "requests": workload.usage().spelled(),
        "since": reserved_at.or(workload.created()),
        "state": finding.state,
        "canStart": finding.state != State::Blocked,
        "reason": finding.table_label(),
    })
}

fn quota_row(quota: &Quota, nodes: &QueueNodes) -> Value {
    value!({
        "flavor": quota.flavor,
        "resource": quota.resource,
        "nominal": quota.nominal,
        "used": quota.used,
        "borrowed": quota.borrowed(),
        "lent": quota.lent(),
        "free": quota.free,
        "freeNow": nodes.free_now(quota),
        "capacity": quota.capacity,
        "borrowingLimit": quota.borrowing_limit,
        "lendingLimit": quota.lending_limit,
    })
}
