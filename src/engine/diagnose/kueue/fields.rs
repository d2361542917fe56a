//! What a job's summary shows below its verdict: Workload, queue, quota and Pods.

use std::rc::Rc;

use super::family::Family;
use super::line;
use super::queues::{self, Route};
use super::quota::{self, Ledger, Quota};
use super::workload::Workload;
use crate::base::object::Object;
use crate::base::reference::Reference;
use crate::base::text::{count, quantity};
use crate::engine::diagnose::kueue::keys;
use crate::engine::diagnose::pods;
use crate::engine::model::{Body, Cell, Entry, Finding, Shortage, Table};
use crate::engine::snapshot::Reader;

/// The rest are counted. The ClusterQueue's own summary has them all.
const HOLDERS_NAMED: usize = 8;

pub fn entries(
    family: &Family<'_>,
    object: &Object,
    workload: Option<&Workload>,
    route: Option<&Route>,
    finding: Option<&Finding>,
) -> Vec<Entry> {
    let is_other =
        family.named != Reference::of(object) && family.named.kind != keys::workload_kind();
    let absence = if family.lacks_job() {
        " (not found)"
    } else {
        ""
    };
    let job = if is_other {
        family.named.seen_from(object.namespace()) + absence
    } else {
        String::new()
    };
    let scarce = finding.map_or(&[][..], |finding| &finding.shortages);
    let quota = workload
        .zip(route)
        .and_then(|(workload, route)| quota_table(family.reader, route, workload, scarce));
    vec![
        Entry::text("Job", job),
        Entry::text(
            "Workload",
            workload
                .map(|workload| workload_line(family, workload, object))
                .unwrap_or_default(),
        ),
        Entry::text(
            "Queue",
            route
                .map(|route| queue_line(family.reader, route, workload))
                .unwrap_or_default(),
        ),
        Entry::text("Requests", workload.map(requests_line).unwrap_or_default()),
        Entry::new("Quota", Body::Table(quota.unwrap_or_default())),
        Entry::text(
            "Pods",
            family
                .pods()
                .as_deref()
                .map(pods::tally)
                .unwrap_or_default(),
        ),
    ]
}

/// The job, its Workload, and the two Pods that have most to tell.
pub fn relatives(family: &Family<'_>, workload: Option<&Workload>) -> Vec<Object> {
    let mut relatives: Vec<Object> = family.job().cloned().into_iter().collect();
    if let Some(workload) = workload {
        relatives.push(workload.0.clone());
    }
    relatives.extend(pods::most_telling(
        family.pods().as_deref().unwrap_or_default(),
    ));
    relatives
}

fn workload_line(family: &Family<'_>, workload: &Workload, described: &Object) -> String {
    let mut parts: Vec<String> = (workload.0 != *described)
        .then(|| workload.name().to_owned())
        .into_iter()
        .collect();
    parts.extend(match (workload.priority_class(), workload.priority()) {
        (Some(class), priority) => Some(format!("priority {class} ({priority})")),
        (None, 0) => None,
        (None, priority) => Some(format!("priority {priority}")),
    });
    let evictions = workload
        .at("status.schedulingStats.evictions")
        .list()
        .iter()
        .filter_map(|entry| entry["count"].int());
    let evictions = usize::try_from(evictions.fold(0, i64::saturating_add)).unwrap_or_default();
    parts.extend((evictions > 0).then(|| format!("evicted {}", count(evictions, "time"))));
    let others: Vec<&str> = family
        .workloads
        .iter()
        .flatten()
        .map(|other| other.name())
        .filter(|name| *name != workload.name())
        .collect();
    match others.as_slice() {
        [] => parts.join(", "),
        [other] => format!("{}; also {other}", parts.join(", ")),
        others => format!("{}; {} more", parts.join(", "), others.len()),
    }
}

/// `main -> delta (BestEffortFIFO), 4th of 5`.
fn queue_line(reader: &Reader<'_>, route: &Route, workload: Option<&Workload>) -> String {
    let mut text = route.local_name.clone();
    text.extend(
        route
            .cluster_name
            .as_ref()
            .map(|name| format!(" -> {name}")),
    );
    let Some(workload) = workload.filter(|workload| workload.is_pending()) else {
        return text;
    };
    if let Some(queue) = route.cluster() {
        let cohort = queues::cohort_of(queue)
            .map(|cohort| format!(", cohort {cohort}"))
            .unwrap_or_default();
        text.push_str(&format!(
            " ({}{cohort})",
            queue["spec"]["queueingStrategy"]
                .non_empty_str()
                .unwrap_or("BestEffortFIFO")
        ));
    }
    if let Some(place) = line::place(reader, route, workload) {
        let length = route
            .cluster()
            .and_then(|queue| queue["status"]["pendingWorkloads"].int())
            .filter(|all| *all >= place.number as i64);
        let of = length.map_or_else(|| " in line".to_owned(), |all| format!(" of {all}"));
        text.push_str(&format!(
            ", {}{of}{}",
            place.spelled(),
            if place.is_estimate {
                " (an estimate)"
            } else {
                ""
            }
        ));
    }
    text
}

fn requests_line(workload: &Workload) -> String {
    let amounts = workload.requests().spelled().join(", ");
    let mut flavors: Vec<&str> = workload
        .assignments()
        .iter()
        .flat_map(|set| set["flavors"].entries())
        .map(|(_, flavor)| flavor.str())
        .collect();
    flavors.sort_unstable();
    flavors.dedup();
    let on = if flavors.is_empty() {
        String::new()
    } else {
        format!(", on flavor {}", flavors.join(" and "))
    };
    let pods = workload
        .pod_sets()
        .iter()
        .filter_map(|set| set["count"].int())
        .fold(0, i64::saturating_add);
    if amounts.is_empty() {
        amounts
    } else {
        format!("{amounts} for {}{on}", count(pods.max(0) as usize, "Pod"))
    }
}

/// The quota that a Workload is short of or, once it has quota, the scarcest that it uses.
fn quota_table(
    reader: &Reader<'_>,
    route: &Route,
    workload: &Workload,
    scarce: &[Shortage],
) -> Option<Table> {
    let (ledger, requests) = (Ledger::of(reader, route.cluster()?), workload.requests());
    let mut quotas: Vec<&Quota> = scarce
        .iter()
        .filter_map(|short| ledger.get(&short.pool, &short.resource))
        .collect();
    if workload.holds_quota() {
        let held = ledger
            .quotas
            .iter()
            .filter(|quota| workload.holds(&quota.flavor, &quota.resource) > 0.0);
        quotas.extend(held.max_by(|a, b| (a.used / a.nominal).total_cmp(&(b.used / b.nominal))));
    }
    let wanted = |quota: &Quota| {
        if quota.resource == "pods" {
            workload.pod_count() as f64
        } else {
            requests.get(&quota.resource)
        }
    };
    let row = |quota: &&Quota| {
        let elsewhere = |amount: Option<f64>| {
            amount
                .filter(|amount| *amount > 0.0)
                .map(Cell::quantity)
                .unwrap_or_default()
        };
        let must_borrow = quota.used + wanted(quota) > quota.nominal;
        let holders =
            (!workload.holds_quota()).then(|| holders(reader, route, &ledger, quota, must_borrow));
        vec![
            Cell::text(&quota.flavor),
            Cell::text(&quota.resource),
            Cell::quantity(wanted(quota)),
            Cell::usage(quota.used, quota.nominal),
            elsewhere(Some(quota.borrowed())),
            elsewhere(quota.lent()),
            holders.as_deref().cloned().unwrap_or_default(),
        ]
    };
    let own = if workload.holds_quota() {
        "Has"
    } else {
        "Wants"
    };
    let table = Table::new(
        &[
            "Flavor",
            "Resource",
            own,
            "Used/Quota",
            "Borrowed",
            "Lent",
            "Held by",
        ],
        quotas.iter().map(row).collect(),
    );
    Some(Table {
        tail_lines: Some(1),
        ..table
    })
}

/// Who uses a quota, the largest first: in the queue itself, in the queues that borrow beside it and, for a job that
/// would have to borrow too, in those that it could borrow from.
fn holders(
    reader: &Reader<'_>,
    route: &Route,
    ledger: &Ledger,
    quota: &Quota,
    must_borrow: bool,
) -> Rc<Cell> {
    let (
        Quota {
            flavor, resource, ..
        },
        own,
    ) = (quota, route.cluster_name.as_deref().unwrap_or_default());
    reader.memoize(
        &format!(
            "{:?} {own} {flavor} {resource} {must_borrow}",
            route.namespace
        ),
        |reader| {
            let is_in_the_way = |other: &Quota| {
                other.is(flavor, resource)
                    && (other.borrowed() > 0.0 || other.used > 0.0 && must_borrow)
            };
            let peers = ledger.queues.iter().filter(|queue| {
                queue.name() != own && quota::declared(queue).iter().any(is_in_the_way)
            });
            let queues = (quota.used > 0.0)
                .then_some(own)
                .into_iter()
                .chain(peers.map(Object::name));
            let lists = queues.flat_map(|queue| {
                queues::holders(reader, queue, |holder| holder.holds(flavor, resource) > 0.0)
            });
            let share = |holder: Workload| {
                (
                    holder.holds(flavor, resource),
                    holder.job().seen_from(route.namespace.as_deref()),
                )
            };
            let mut holders: Vec<(f64, String)> = lists.flatten().map(share).collect();
            holders.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
            Cell::list(
                holders
                    .iter()
                    .map(|(amount, job)| format!("{job} ({})", quantity::format(*amount)))
                    .collect(),
                HOLDERS_NAMED,
            )
        },
    )
}
