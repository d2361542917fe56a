//! What a job's own manifest says about Kueue.

use super::keys;
use crate::base::kubernetes::runs_pods;
use crate::base::object::{GroupKind, Object};
use crate::engine::diagnose::workloads;
use crate::engine::model::State;

/// Where a Deployment and a CronJob keep the labels of what they make.
const TEMPLATE_LABELS: [&str; 2] = [
    "spec.template.metadata.labels",
    "spec.jobTemplate.metadata.labels",
];

/// Whether Kueue queues each Job or Pod that this kind makes, and never the object itself.
pub fn spawns_jobs(kind: &GroupKind) -> bool {
    matches!(
        (kind.group.as_str(), kind.kind.as_str()),
        ("batch", "CronJob") | ("apps", "Deployment" | "ReplicaSet")
    )
}

/// Whether an object is a Pod, or of one of Kubernetes' own kinds that run Pods.
pub fn is_built_in(object: &Object) -> bool {
    runs_pods(&object.group_kind())
}

/// The LocalQueue that a job asks for, for itself or for what it makes.
pub fn queue_name(job: &Object) -> Option<&str> {
    if let Some(name) = job.label(keys::QUEUE_NAME) {
        return Some(name);
    }
    for path in TEMPLATE_LABELS {
        if let Some(name) = job.at(path)[keys::QUEUE_NAME].non_empty_str()
            && spawns_jobs(&job.group_kind())
        {
            return Some(name);
        }
    }
    None
}

/// The name of the Workload that was made for a job beforehand.
pub fn prebuilt_workload(job: &Object) -> Option<&str> {
    keys::annotation_or_label(job, keys::PREBUILT)
}

/// The name of a Pod's group, which is also that of the group's Workload.
pub fn pod_group(pod: &Object) -> Option<&str> {
    keys::annotation_or_label(pod, keys::POD_GROUP)
}

/// Whether Kueue has stopped a Pod of a group, and keeps it until another takes its place.
pub fn is_kept_until_replaced(pod: &Object) -> bool {
    let finalizers = pod["metadata"]["finalizers"].list();
    pod_group(pod).is_some()
        && pod.controller().is_none()
        && pod.true_condition("TerminationTarget").is_some()
        && matches!(pod["status"]["phase"].str(), "Succeeded" | "Failed")
        && matches!(finalizers, [only] if only.str() == keys::POD_FINALIZER)
}

/// Whether a job names a queue or a Workload.
pub fn is_marked(job: &Object) -> bool {
    queue_name(job).is_some()
        || prebuilt_workload(job).is_some()
        || job.annotation(keys::WORKLOAD_NAME).is_some()
}

/// Whether a job is known to be held back: by `suspend` or, for a Pod, by Kueue's gate.
pub fn is_suspended(job: &Object) -> bool {
    if job.is("", "Pod") {
        return has_gate(job, keys::ADMISSION_GATE);
    }
    workloads::job::suspension(job) == Some(true)
}

pub fn has_gate(pod: &Object, name: &str) -> bool {
    let gates = pod["spec"]["schedulingGates"].list();
    gates.iter().any(|gate| gate["name"].str() == name)
}

/// Whether a job, a Pod or a Workload says that it has ended well.
pub fn has_succeeded(object: &Object) -> bool {
    if keys::is_workload(object) {
        let finished = object.true_condition("Finished").unwrap_or_default();
        return finished["reason"].str() == "Succeeded";
    }
    if object.is("", "Pod") {
        return object["status"]["phase"].str() == "Succeeded";
    }
    workloads::job::ending(object).is_some_and(|ending| ending.state == State::Finished)
}
