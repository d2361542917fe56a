//! The `Quota` table of a job's summary: what the job wants or has, and who holds the rest.

use std::rc::Rc;

use super::holders;
use super::queues::Route;
use super::quota::{QueueQuotas, Quota};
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

    let requests = workload.usage();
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

/// The jobs that hold the quota that a job wants, as named from its namespace.
fn holders_cell(
    reader: &Reader<'_>,
    route: &Route,
    quotas: &QueueQuotas,
    quota: &Quota,
    wanted: f64,
) -> Rc<Cell> {
    let own_queue = route.cluster_name.as_deref().unwrap_or_default();
    let home = route.namespace.as_deref();
    let must_borrow = quota.used + wanted > quota.nominal;
    let Quota {
        flavor, resource, ..
    } = quota;
    let key = format!("{home:?} {own_queue} {flavor} {resource} {must_borrow}");
    reader.memoize(&key, |reader| {
        let mut items = Vec::new();
        for holder in holders::in_the_way(reader, own_queue, quotas, quota, wanted).iter() {
            let job = holder.workload.job().seen_from(home);
            items.push(format!("{job} ({})", quantity::format(holder.amount)));
        }
        Cell::list(items, HOLDERS_NAMED)
    })
}
