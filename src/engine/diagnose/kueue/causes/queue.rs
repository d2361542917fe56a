//! Queues that are missing, stopped or inactive. The queue is the subject of each such finding.

use super::{Case, about_absent};
use crate::base::object::Object;
use crate::base::reference::Reference;
use crate::base::text::{first_few, nearest};
use crate::engine::diagnose::kueue::family::Family;
use crate::engine::diagnose::kueue::queues::{Route, stop_policy};
use crate::engine::diagnose::kueue::{job, keys, queue_state};
use crate::engine::model::Finding;
use crate::engine::snapshot::{Query, Reader};

/// Kueue's words for a queue that is not there, and for one that admits nothing.
const MISSING: &[&str] = &["doesn't exist", "not found", "missing"];
const INACTIVE: &[&str] = &["inactive", "stopped"];

pub fn trouble(case: &Case<'_>) -> Option<Finding> {
    along(case.family, &case.route(), case.refusal_message())
}

/// The first fault on the way from a job to its quota. `refusal` is Kueue's message, if it gave one.
///
/// A queue that can be read outweighs the message, which may be out of date.
pub fn along(family: &Family<'_>, route: &Route, refusal: Option<&str>) -> Option<Finding> {
    if let Some(finding) = local_queue_fault(family, route, refusal) {
        return Some(finding);
    }
    match route.cluster() {
        Some(queue) => queue_state::fault(family.reader(), queue)
            .or_else(|| cluster_queue_fault(family.reader(), queue)),
        None => absent_cluster_queue_fault(family.reader(), route, refusal),
    }
}

/// The name in a message such as "LocalQueue main is inactive", if it has this kind and fault.
fn blamed<'a>(refusal: Option<&'a str>, kind: &str, fault: &[&str]) -> Option<&'a str> {
    let (name, rest) = refusal?.strip_prefix(kind)?.trim_start().split_once(' ')?;
    if fault.iter().any(|words| rest.contains(words)) {
        return Some(name);
    }
    None
}

fn local_queue_fault(family: &Family<'_>, route: &Route, refusal: Option<&str>) -> Option<Finding> {
    let name = &route.local_name;
    if name.is_empty() {
        let finding =
            Finding::blocked("NoQueue", "its Workload names no LocalQueue").with_label("no queue");
        return Some(suggest_queue(family, finding, ""));
    }
    if let Some(queue) = route.local() {
        let policy = stop_policy(queue)?;
        return Some(stopped(route.local_ref(), Some(policy)).about(queue));
    }
    let is_missing = blamed(refusal, "LocalQueue", MISSING).is_some()
        || refusal.is_none() && route.local == Ok(None);
    let finding = if is_missing {
        let namespace = route.namespace.as_deref().unwrap_or("its namespace");
        let message = format!("LocalQueue {name} does not exist in {namespace}");
        let finding = Finding::blocked("LocalQueueDoesNotExist", message)
            .with_label(format!("no LocalQueue {name}"));
        suggest_queue(family, finding, name)
    } else if blamed(refusal, "LocalQueue", INACTIVE).is_some() {
        stopped(route.local_ref(), None)
    } else {
        return None;
    };
    Some(about_absent(finding, family.reader(), route.local_ref()))
}

/// For a ClusterQueue that is missing or cannot be read, by what the Workload and LocalQueue say.
fn absent_cluster_queue_fault(
    reader: &Reader<'_>,
    route: &Route,
    refusal: Option<&str>,
) -> Option<Finding> {
    let local_reason = match route.local() {
        Some(queue) => queue.condition("Active")["reason"].str(),
        None => "",
    };
    let blamed_as_missing = blamed(refusal, "ClusterQueue", MISSING);
    let is_missing = blamed_as_missing.is_some()
        || local_reason == "ClusterQueueDoesNotExist"
        || refusal.is_none() && route.cluster == Ok(None);
    if is_missing && let Some(name) = route.cluster_name.as_deref().or(blamed_as_missing) {
        return Some(missing_cluster_queue(reader, route, name));
    }

    let name = match blamed(refusal, "ClusterQueue", INACTIVE) {
        Some(name) => name,
        None if local_reason == "ClusterQueueIsInactive" => route.cluster_name.as_deref()?,
        None => return None,
    };
    let queue = Reference::new(keys::kind("ClusterQueue"), None, name);
    let message = format!(
        "ClusterQueue {name} is inactive: it is stopped, or something that it needs is missing"
    );
    let finding = Finding::blocked("ClusterQueueIsInactive", message)
        .with_label(format!("ClusterQueue {name} is inactive"))
        .incomplete()
        .advise("An admin can see which, and must put it right:")
        .run(queue.clone().without_group().command("precis", ""));
    Some(about_absent(finding, reader, queue))
}

fn missing_cluster_queue(reader: &Reader<'_>, route: &Route, name: &str) -> Finding {
    let mut message = format!(
        "LocalQueue {} points at ClusterQueue {name}, which does not exist",
        route.local_name
    );
    if let Some(near) = nearest_name(reader, "ClusterQueue", name) {
        message += &format!("; did you mean {near}?");
    }
    let finding = Finding::blocked("ClusterQueueDoesNotExist", message)
        .with_label(format!("no ClusterQueue {name}"))
        .advise(
            "An admin must create that ClusterQueue, or make the LocalQueue anew for another \
             (spec.clusterQueue cannot be changed).",
        );
    let queue = Reference::new(keys::kind("ClusterQueue"), None, name);
    about_absent(finding, reader, queue)
}

/// The finding on a stopped queue of either kind. `policy` is unknown if the queue was not read.
fn stopped(queue: Reference, policy: Option<&str>) -> Finding {
    let kind = &queue.kind.kind;
    let label = format!("{kind} {} is stopped", queue.name);
    let message = match policy {
        Some(policy) => format!("{label} (stopPolicy: {policy}) and admits nothing"),
        None => format!("{label} and admits nothing"),
    };
    let reason = match kind.as_str() {
        "LocalQueue" => "LocalQueueStopped",
        _ => "ClusterQueueStopped",
    };
    Finding::blocked(reason, message)
        .with_label(label)
        .advise("It keeps waiting until an admin resumes the queue:")
        .run(queue.without_group().patch("stopPolicy", "\"None\""))
}

/// What a ClusterQueue's own spec and `Active` condition say against it.
pub fn cluster_queue_fault(reader: &Reader<'_>, queue: &Object) -> Option<Finding> {
    let active = queue.condition("Active");
    let is_inactive = active["status"].is_false();
    let faults = active["message"]
        .str()
        .trim_start_matches("Can't admit new workloads")
        .trim_matches([':', ';', '.', ' ']);
    if let Some(policy) = stop_policy(queue) {
        let mut finding = stopped(Reference::of(queue), Some(policy));
        let other_faults = faults
            .trim_start_matches("is stopped")
            .trim_start_matches(", ");
        if is_inactive && !other_faults.is_empty() {
            finding.message += &format!("; it also {other_faults}");
        }
        return Some(finding.about(queue));
    }
    if !is_inactive {
        return None;
    }
    let finding = inactive(reader, queue.name(), active["reason"].str(), faults)
        .run(Reference::of(queue).without_group().command("edit", ""));
    Some(finding.about(queue))
}

/// `faults` is from Kueue's message, such as "references missing ResourceFlavor(s): a,b".
fn inactive(reader: &Reader<'_>, queue: &str, reason: &str, faults: &str) -> Finding {
    let culprit = first_name(faults);
    let explanation = if faults.is_empty() { reason } else { faults };
    let message = format!("ClusterQueue {queue} is inactive: {explanation}");
    match reason {
        "FlavorNotFound" => {
            let hint = match culprit.and_then(|name| nearest_name(reader, "ResourceFlavor", name)) {
                Some(near) => format!(" (did you mean {near}?)"),
                None => String::new(),
            };
            Finding::blocked(reason, message)
                .with_label(missing("ResourceFlavor", culprit))
                .advise(format!(
                    "An admin must create the ResourceFlavor, or correct the ClusterQueue{hint}:"
                ))
        }
        "AdmissionCheckNotFound" => Finding::blocked(reason, message)
            .with_label(missing("AdmissionCheck", culprit))
            .advise("An admin must create the AdmissionCheck, or take it out of the ClusterQueue:"),
        "AdmissionCheckInactive" => {
            let mut hint = String::new();
            if let Some(name) = culprit
                && let Ok(Some(check)) = reader.get(keys::kind("AdmissionCheck"), None, name)
                && let Some(fault) = check.condition("Active")["message"].non_empty_str()
            {
                hint = format!(" ({fault})");
            }
            let label = match culprit {
                Some(name) => format!("check {name} is not active"),
                None => "a check is not active".to_owned(),
            };
            Finding::blocked(reason, message)
                .with_label(label)
                .advise(format!(
                    "An admin must repair the check{hint} or start its controller, or take it out \
                     of the ClusterQueue:"
                ))
        }
        "TopologyNotFound" => Finding::blocked(reason, message)
            .with_label("no Topology")
            .advise("An admin must create the Topology, or correct the ResourceFlavor:"),
        _ => Finding::blocked("ClusterQueueIsInactive", message)
            .with_label(format!("ClusterQueue {queue} is inactive"))
            .advise("An admin must put that right:"),
    }
}

/// The first name in "missing ResourceFlavor(s): a,b", which older releases write as `[a b]`.
fn first_name(faults: &str) -> Option<&str> {
    let (_, names) = faults.split_once("(s): ")?;
    names
        .split(['[', ']', ',', ' '])
        .find(|name| !name.is_empty())
}

fn missing(kind: &str, name: Option<&str>) -> String {
    match name {
        Some(name) => format!("no {kind} {name}"),
        None => format!("missing {kind}"),
    }
}

/// The sorted names of all objects of one of Kueue's kinds. They serve only as hints, so there are
/// none, and nothing is said, if they cannot be read.
pub fn existing_names(reader: &Reader<'_>, kind: &str, namespace: Option<&str>) -> Vec<String> {
    let query = Query::all(keys::kind(kind)).within(namespace);
    let mut names = Vec::new();
    for object in reader.snapshot.find(&query).unwrap_or_default() {
        names.push(object.name().to_owned());
    }
    names.sort();
    names
}

/// The object of one of Kueue's cluster-wide kinds that a mistyped name may have meant.
fn nearest_name(reader: &Reader<'_>, kind: &str, typed: &str) -> Option<String> {
    let names = existing_names(reader, kind, None);
    nearest(typed, names.iter().map(String::as_str)).map(str::to_owned)
}

/// Adds the steps that send a job to a LocalQueue that exists. `typed` is the name that it has.
pub fn suggest_queue(family: &Family<'_>, mut finding: Finding, typed: &str) -> Finding {
    let job_ref = &family.job_ref;
    let queues = existing_names(family.reader(), "LocalQueue", job_ref.namespace.as_deref());
    let near = nearest(typed, queues.iter().map(String::as_str));
    if let Some(near) = near {
        finding.message += &format!("; did you mean {near}?");
    }
    let Some(queue) = near.or(queues.first().map(String::as_str)) else {
        return finding.advise("An admin must create a LocalQueue in this namespace for it.");
    };
    let choice = if near.is_some() || queues.len() == 1 {
        format!("LocalQueue {queue}")
    } else {
        let names = first_few(queues.iter().cloned(), 5).join(", ");
        format!("one of the LocalQueues here ({names})")
    };

    let job = family.job();
    let controller = job.and_then(Object::controller);
    // A label on one Pod would split its group, or be lost with the Pod.
    let is_one_of_many = job_ref.kind.kind == "Pod"
        && (controller.is_some() || job.and_then(job::pod_group).is_some());
    if is_one_of_many || job_ref.kind == keys::workload_kind() {
        return finding.advise(format!(
            "Submit it again for {choice}: correct {} in its manifest, for all of its Pods.",
            keys::QUEUE_NAME
        ));
    }
    finding = finding
        .advise(format!("You can send it to {choice}:"))
        .run(job_ref.relabel(keys::QUEUE_NAME, queue));
    if let Some(controller) = controller {
        let kind = controller["kind"].str();
        finding = finding.advise(format!("Correct the label in its {kind}'s template too."));
    }
    finding
}
