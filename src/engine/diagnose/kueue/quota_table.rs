//! The `Quota` table of a job's summary: what the job wants or has, and who holds the rest.

use std::rc::Rc;

use super::queues::{self, Route};
use super::quota::{self, QueueQuotas, Quota};
use super::workload::Workload;
use crate::base::text::quantity;
use crate::engine::model::{Cell, Shortage, Table};
use crate::engine::snapshot::Reader;

/// How many holders are named. The rest are counted, and the ClusterQueue's summary has them all.
const HOLDERS_NAMED: usize = 8;

/// The quotas that a Workload is short of or, once it has quota, the fullest that it uses.
pub fn quota_table(
    reader: &Reader<'_>,
    route: &Route,
    workload: &Workload,
    shortages: &[Shortage],
) -> Option<Table> {
    let quotas = QueueQuotas::of(reader, route.cluster()?);
    let mut shown = Vec::new();
    for shortage in shortages {
        shown.extend(quotas.get(&shortage.pool, &shortage.resource));
    }
    if workload.holds_quota() {
        shown.extend(fullest_held(&quotas, workload));
    }

    let requests = workload.requests();
    let mut rows = Vec::new();
    for quota in shown {
        let wanted = match quota.resource.as_str() {
            "pods" => workload.pod_count() as f64,
            resource => requests.get(resource),
        };
        let mut held_by = Cell::default();
        if !workload.holds_quota() {
            held_by = Cell::clone(&holders_cell(reader, route, &quotas, quota, wanted));
        }
        rows.push(vec![
            Cell::text(&quota.flavor),
            Cell::text(&quota.resource),
            Cell::quantity(wanted),
            Cell::usage(quota.used, quota.nominal),
            blank_if_zero(quota.borrowed()),
            blank_if_zero(quota.lent().unwrap_or_default()),
            held_by,
        ]);
    }
    let own = if workload.holds_quota() {
        "Has"
    } else {
        "Wants"
    };
    let headers = [
        "Flavor",
        "Resource",
        own,
        "Used/Quota",
        "Borrowed",
        "Lent",
        "Held by",
    ];
    Some(Table {
        tail_lines: Some(1),
        ..Table::new(&headers, rows)
    })
}

fn fullest_held<'a>(quotas: &'a QueueQuotas, workload: &Workload) -> Option<&'a Quota> {
    quotas
        .iter()
        .filter(|quota| workload.holds(&quota.flavor, &quota.resource) > 0.0)
        .max_by(|a, b| (a.used / a.nominal).total_cmp(&(b.used / b.nominal)))
}

fn blank_if_zero(amount: f64) -> Cell {
    if amount > 0.0 {
        Cell::quantity(amount)
    } else {
        Cell::default()
    }
}

/// Who holds the quota that a job wants. It lists the job's own queue and those that borrow the
/// same resource. If the job would have to borrow too, it also lists those that could lend.
fn holders_cell(
    reader: &Reader<'_>,
    route: &Route,
    quotas: &QueueQuotas,
    quota: &Quota,
    wanted: f64,
) -> Rc<Cell> {
    let Quota {
        flavor, resource, ..
    } = quota;
    let own_queue = route.cluster_name.as_deref().unwrap_or_default();
    let home = route.namespace.as_deref();
    let must_borrow = quota.used + wanted > quota.nominal;
    let key = format!("{home:?} {own_queue} {flavor} {resource} {must_borrow}");
    reader.memoize(&key, |reader| {
        let mut queues = Vec::new();
        if quota.used > 0.0 {
            queues.push(own_queue);
        }
        for peer in &quotas.queues {
            let is_in_the_way = quota::declared(peer).iter().any(|other| {
                other.is(flavor, resource)
                    && (other.borrowed() > 0.0 || must_borrow && other.used > 0.0)
            });
            if peer.name() != own_queue && is_in_the_way {
                queues.push(peer.name());
            }
        }
        let mut items = Vec::new();
        for Holder { job, amount } in holders(reader, &queues, quota, home) {
            items.push(format!("{job} ({})", quantity::format(amount)));
        }
        Cell::list(items, HOLDERS_NAMED)
    })
}

struct Holder {
    job: String,
    amount: f64,
}

/// The jobs that hold a quota in these ClusterQueues, the largest first, as named from `home`.
fn holders(reader: &Reader<'_>, queues: &[&str], quota: &Quota, home: Option<&str>) -> Vec<Holder> {
    let Quota {
        flavor, resource, ..
    } = quota;
    let mut holders = Vec::new();
    for queue in queues {
        let found = queues::holders(reader, queue, |one| one.holds(flavor, resource) > 0.0);
        for workload in found.unwrap_or_default() {
            holders.push(Holder {
                job: workload.job().seen_from(home),
                amount: workload.holds(flavor, resource),
            });
        }
    }
    holders.sort_by(|a, b| b.amount.total_cmp(&a.amount).then(a.job.cmp(&b.job)));
    holders
}
