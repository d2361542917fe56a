//! What a job's summary shows below its verdict: Workload, queue, requests, quota and Pods.

use super::family::Family;
use super::queues::Route;
use super::quota_table::quota_table;
use super::workload::Workload;
use super::{keys, line};
use crate::base::object::Object;
use crate::base::reference::Reference;
use crate::base::text::count;
use crate::engine::diagnose::pods;
use crate::engine::model::{Body, Entry, Finding, Table};
use crate::engine::snapshot::{Gap, Reader};

/// Leads to the ClusterRole in `manifests/batch-user`.
const BATCH_USER_ROLE: &str =
    "for Pods and Events, ask an admin to install the ClusterRole kubectl-precis-batch-user";

/// The entries for the summary of `object`. Those that have nothing to show are empty.
pub fn entries(
    family: &Family<'_>,
    object: &Object,
    workload: Option<&Workload>,
    route: Option<&Route>,
    finding: Option<&Finding>,
) -> Vec<Entry> {
    let job = job_line(family, object);
    let mut quota = Table::default();
    if let (Some(workload), Some(route), Some(finding)) = (workload, route, finding) {
        quota =
            quota_table(family.reader(), route, workload, &finding.shortages).unwrap_or_default();
    }
    let queue = match route {
        Some(route) => queue_line(family.reader(), route, workload),
        None => String::new(),
    };
    let workloads = match workload {
        Some(workload) => workload_line(family, workload, object),
        None => String::new(),
    };
    let pods = family.pods().as_deref().unwrap_or_default();
    let tally = family.once_for_all_pods("tally", |_| pods::tally(pods));
    if matches!(family.pods(), Err(Gap::Denied)) {
        family.reader().note_remedy(BATCH_USER_ROLE);
    }
    vec![
        Entry::text("Job", job),
        Entry::text("Workload", workloads),
        Entry::text("Queue", queue),
        Entry::text("Requests", workload.map(requests_line).unwrap_or_default()),
        Entry::new("Quota", Body::Table(quota)),
        Entry::text("Pods", tally.as_str()),
    ]
}

/// The objects whose Events are shown: the job, its Workload, and the Pods that have most to tell.
pub fn relatives(family: &Family<'_>, workload: Option<&Workload>) -> Vec<Object> {
    let mut relatives = Vec::new();
    relatives.extend(family.job().cloned());
    if let Some(workload) = workload {
        relatives.push(workload.0.clone());
    }
    let pods = family.pods().as_deref().unwrap_or_default();
    relatives.extend_from_slice(&family.once_for_all_pods("telling", |_| pods::most_telling(pods)));
    relatives
}

/// Names the job, unless that is the object described.
fn job_line(family: &Family<'_>, described: &Object) -> String {
    let is_missing = family.lacks_job();
    let job = &family.job_ref;
    if *job == Reference::of(described) || job.kind == keys::workload_kind() {
        return String::new();
    }
    let mut text = job.seen_from(described.namespace());
    if is_missing {
        text.push_str(" (not found)");
    }
    text
}

/// `job-train-5c1e7, priority high (100), evicted 2 times; also job-train-9a04d`.
fn workload_line(family: &Family<'_>, workload: &Workload, described: &Object) -> String {
    let mut parts = Vec::new();
    if workload.0 != *described {
        parts.push(workload.name().to_owned());
    }
    match (workload.priority_class(), workload.priority()) {
        (Some(class), priority) => parts.push(format!("priority {class} ({priority})")),
        (None, 0) => {}
        (None, priority) => parts.push(format!("priority {priority}")),
    }
    let evictions = workload.eviction_count();
    if evictions > 0 {
        parts.push(format!("evicted {}", count(evictions, "time")));
    }
    let text = parts.join(", ");

    let mut others = Vec::new();
    for other in family.known_workloads() {
        if other.name() != workload.name() {
            others.push(other.name());
        }
    }
    match others.as_slice() {
        [] => text,
        [other] => format!("{text}; also {other}"),
        others => format!("{text}; {} more", others.len()),
    }
}

/// `main -> delta (BestEffortFIFO), 4th of 5`.
fn queue_line(reader: &Reader<'_>, route: &Route, workload: Option<&Workload>) -> String {
    let mut text = route.local_name.clone();
    if let Some(name) = &route.cluster_name {
        text += &format!(" -> {name}");
    }
    let Some(workload) = workload.filter(|workload| workload.is_pending()) else {
        return text;
    };
    let mut length = None;
    if let Some(queue) = route.cluster() {
        let strategy = queue["spec"]["queueingStrategy"]
            .non_empty_str()
            .unwrap_or("BestEffortFIFO");
        text += &match route.cohort() {
            Some(cohort) => format!(" ({strategy}, cohort {cohort})"),
            None => format!(" ({strategy})"),
        };
        length = queue["status"]["pendingWorkloads"].int();
    }
    if let Some(place) = line::place(reader, route, workload) {
        // The queue's count may lag behind the place, and "5th of 4" would be nonsense.
        text += &match length {
            Some(length) if length >= place.number as i64 => {
                format!(", {} of {length}", place.spelled())
            }
            _ => format!(", {} in line", place.spelled()),
        };
        if place.is_estimate {
            text.push_str(" (an estimate)");
        }
    }
    text
}

/// `2 nvidia.com/gpu, 4 cpu for 2 Pods, on flavor h100`.
fn requests_line(workload: &Workload) -> String {
    let amounts = workload.requests().spelled().join(", ");
    if amounts.is_empty() {
        return amounts;
    }
    let mut pods = count(workload.pods_asked(), "Pod");
    match workload.pods_admitted() {
        Some(admitted) if admitted < workload.pods_asked() => {
            pods = format!("{admitted} of {pods} (partial admission)");
        }
        None if workload.pods_accepted() < workload.pods_asked() => {
            pods += &format!(" (it accepts {})", workload.pods_accepted());
        }
        _ => {}
    }
    let mut text = format!("{amounts} for {pods}");
    let flavors = workload.flavors();
    if !flavors.is_empty() {
        text += &format!(", on flavor {}", flavors.join(" and "));
    }
    text
}
