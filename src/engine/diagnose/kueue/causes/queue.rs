//! Queues that are missing, stopped or broken.

use super::{Case, Finding};
use crate::base::object::Object;
use crate::base::reference::Reference;
use crate::base::text::{first_few, nearest};
use crate::engine::diagnose::kueue::family::Family;
use crate::engine::diagnose::kueue::keys;
use crate::engine::diagnose::kueue::names;
use crate::engine::diagnose::kueue::queues::{Route, stop_policy};
use crate::engine::snapshot::{Query, Reader};

pub fn trouble(case: &Case<'_>) -> Option<Finding> {
    along(case.family, &case.route(), case.workload.refusal())
}

/// The first fault on the way from a job to its quota. `said` is Kueue's refusal, if it gave one.
pub fn along(family: &Family<'_>, route: &Route, said: Option<&str>) -> Option<Finding> {
    let reader = family.reader;
    // Kueue's words, as in "LocalQueue main is inactive".
    let says = |kind: &str, ends: &[&str]| {
        let (name, rest) = said?
            .strip_prefix(kind)?
            .trim_start()
            .split_once(' ')
            .or(Some(("", "")))?;
        ends.iter().any(|end| rest.contains(end)).then_some(name)
    };
    let (missing, off) = (
        ["doesn't exist", "not found", "missing"],
        ["inactive", "stopped"],
    );
    let local_reason = route
        .local()
        .map_or("", |queue| queue.condition("Active")["reason"].str());
    let is_silent = said.is_none();

    if route.local_name.is_empty() {
        let finding =
            Finding::blocked("NoQueue", "its Workload names no LocalQueue").with_label("no queue");
        return Some(choose_queue(family, finding, ""));
    }
    if says("LocalQueue", &missing).is_some() && route.local().is_none()
        || is_silent && route.local == Ok(None)
    {
        let namespace = route.namespace.as_deref().unwrap_or("its namespace");
        let message = format!(
            "LocalQueue {} does not exist in {namespace}",
            route.local_name
        );
        let finding = Finding::blocked("LocalQueueMissing", message)
            .with_label(format!("no LocalQueue {}", route.local_name));
        return Some(choose_queue(family, finding, &route.local_name));
    }
    let local_policy = route.local().and_then(stop_policy);
    if local_policy.is_some() || says("LocalQueue", &off).is_some() && route.local().is_none() {
        return Some(stopped(
            Reference::new(
                names::kind("LocalQueue"),
                route.namespace.as_deref(),
                &route.local_name,
            ),
            local_policy,
        ));
    }
    let said_missing = says("ClusterQueue", &missing);
    let is_gone = said_missing.is_some()
        || local_reason == "ClusterQueueDoesNotExist"
        || is_silent && route.cluster == Ok(None);
    if let Some(name) = route
        .cluster_name
        .as_deref()
        .or(said_missing)
        .filter(|_| is_gone && route.cluster().is_none())
    {
        return Some(no_cluster_queue(reader, route, name));
    }
    match route.cluster() {
        Some(queue) => inactive(reader, queue),
        None => {
            let said_off = says("ClusterQueue", &off);
            let name = said_off.or(route
                .cluster_name
                .as_deref()
                .filter(|_| local_reason == "ClusterQueueIsInactive"))?;
            let message = format!(
                "ClusterQueue {name} is inactive: it is stopped, or something that it needs is missing"
            );
            let finding = Finding::blocked("ClusterQueueInactive", message)
                .with_label(format!("ClusterQueue {name} is inactive"));
            let named = Reference::new(names::kind("ClusterQueue"), None, name);
            Some(
                finding
                    .advise("An admin can see which, and must put it right:")
                    .run(named.without_group().command("precis", "")),
            )
        }
    }
}

/// The names of all objects of one of Kueue's kinds, where they can be read.
pub fn existing(reader: &Reader<'_>, kind: &str, namespace: Option<&str>) -> Vec<String> {
    let found = reader
        .snapshot
        .find(&Query::all(names::kind(kind)).within(namespace))
        .unwrap_or_default();
    let mut names: Vec<String> = found
        .iter()
        .map(|object| object.name().to_owned())
        .collect();
    names.sort();
    names
}

/// Adds the steps of sending a job to a LocalQueue that exists.
pub fn choose_queue(family: &Family<'_>, mut finding: Finding, typed: &str) -> Finding {
    let (job, queues) = (
        &family.named,
        existing(
            family.reader,
            "LocalQueue",
            family.named.namespace.as_deref(),
        ),
    );
    let near = nearest(typed, queues.iter().map(String::as_str));
    finding
        .message
        .extend(near.map(|near| format!("; did you mean {near}?")));
    let Some(queue) = near.or(queues.first().map(String::as_str)) else {
        return finding.advise("An admin must create a LocalQueue in this namespace for it.");
    };
    let place = match near.is_some() || queues.len() == 1 {
        true => format!("LocalQueue {queue}"),
        false => format!(
            "one of the LocalQueues here ({})",
            first_few(queues.iter().cloned(), 5).join(", ")
        ),
    };
    let (object, label) = (family.job(), keys::QUEUE_NAME);
    let maker = object
        .and_then(Object::controller)
        .map(|owner| owner["kind"].str());
    // A label on one Pod would split its group, or be lost with the Pod.
    let is_one_of_many = job.kind.kind == "Pod"
        && (maker.is_some()
            || object.is_some_and(|pod| names::mark(pod, keys::POD_GROUP).is_some()));
    if is_one_of_many || job.kind == keys::workload_kind() {
        return finding.advise(format!(
            "Submit it again for {place}: correct {label} in its manifest, for all of its Pods."
        ));
    }
    let finding = finding
        .advise(format!("You can send it to {place}:"))
        .run(job.relabel(label, queue));
    maker.into_iter().fold(finding, |finding, maker| {
        finding.advise(format!("Correct the label in its {maker}'s template too."))
    })
}

fn stopped(queue: Reference, policy: Option<&str>) -> Finding {
    let what = format!("{} {} is stopped", queue.kind.kind, queue.name);
    let policy = policy
        .map(|policy| format!(" (stopPolicy: {policy})"))
        .unwrap_or_default();
    Finding::blocked("QueueStopped", format!("{what}{policy} and admits nothing"))
        .with_label(&what)
        .advise("It keeps waiting until an admin resumes the queue:")
        .run(queue.without_group().patch("stopPolicy", "\"None\""))
}

fn no_cluster_queue(reader: &Reader<'_>, route: &Route, name: &str) -> Finding {
    let others = existing(reader, "ClusterQueue", None);
    let near = nearest(name, others.iter().map(String::as_str))
        .map(|near| format!("; did you mean {near}?"));
    let message = format!(
        "LocalQueue {} points at ClusterQueue {name}, which does not exist{}",
        route.local_name,
        near.unwrap_or_default()
    );
    Finding::blocked("ClusterQueueMissing", message).with_label(format!("no ClusterQueue {name}"))
        .advise("An admin must create that ClusterQueue, or make the LocalQueue anew for another (spec.clusterQueue cannot be changed).")
}

/// Follows "is inactive" to what the ClusterQueue itself says.
fn inactive(reader: &Reader<'_>, queue: &Object) -> Option<Finding> {
    let active = queue.condition("Active");
    let why = active["message"]
        .str()
        .trim_start_matches("Can't admit new workloads")
        .trim_matches([':', ';', '.', ' ']);
    let faults = why
        .trim_start_matches("is stopped")
        .trim_start_matches(", ");
    if stop_policy(queue).is_some() {
        let mut finding = stopped(Reference::of(queue), stop_policy(queue));
        let also = (active["status"].is_false() && !faults.is_empty())
            .then(|| format!("; it also {faults}"));
        finding.message.extend(also);
        return Some(finding);
    }
    if !active["status"].is_false() {
        return None;
    }
    let culprit = why
        .split_once("(s): ")
        .and_then(|(_, names)| names.split([',', ' ']).next())
        .unwrap_or_default();
    let (short, next) = match active["reason"].str() {
        "FlavorNotFound" => {
            let flavors = existing(reader, "ResourceFlavor", None);
            let near = nearest(culprit, flavors.iter().map(String::as_str))
                .map(|near| format!(" (did you mean {near}?)"));
            (
                format!("no ResourceFlavor {culprit}"),
                format!(
                    "create the ResourceFlavor, or correct the ClusterQueue{}",
                    near.unwrap_or_default()
                ),
            )
        }
        "AdmissionCheckNotFound" => (
            format!("no AdmissionCheck {culprit}"),
            "create the AdmissionCheck, or take it out of the ClusterQueue".to_owned(),
        ),
        "AdmissionCheckInactive" => {
            let check = reader
                .get(names::kind("AdmissionCheck"), None, culprit)
                .ok()
                .flatten();
            let why = check
                .as_ref()
                .and_then(|check| check.condition("Active")["message"].non_empty_str())
                .map(|why| format!(" ({why})"));
            let next = format!(
                "repair the check{} or start its controller, or take it out of the ClusterQueue",
                why.unwrap_or_default()
            );
            (format!("check {culprit} is not active"), next)
        }
        "TopologyNotFound" => (
            "no Topology".to_owned(),
            "create the Topology, or correct the ResourceFlavor".to_owned(),
        ),
        _ => (
            format!("ClusterQueue {} is inactive", queue.name()),
            "put that right".to_owned(),
        ),
    };
    let message = format!(
        "ClusterQueue {} is inactive: {}",
        queue.name(),
        if why.is_empty() {
            active["reason"].str()
        } else {
            why
        }
    );
    Some(
        Finding::blocked("ClusterQueueInactive", message)
            .with_label(short)
            .advise(format!("An admin must {next}:"))
            .run(Reference::of(queue).without_group().command("edit", "")),
    )
}
