//! Kueue's kinds, and the labels, annotations and gates that tie a job to it.

use crate::base::object::{GroupKind, Object};

pub const KUEUE_GROUP: &str = "kueue.x-k8s.io";

pub const QUEUE_NAME: &str = "kueue.x-k8s.io/queue-name";
pub const JOB_UID: &str = "kueue.x-k8s.io/job-uid";
pub const PREBUILT: &str = "kueue.x-k8s.io/prebuilt-workload-name";
pub const PRIORITY_CLASS: &str = "kueue.x-k8s.io/priority-class";
pub const MAX_EXECUTION_TIME: &str = "kueue.x-k8s.io/max-exec-time-seconds";
pub const POD_GROUP: &str = "kueue.x-k8s.io/pod-group-name";
pub const POD_GROUP_SIZE: &str = "kueue.x-k8s.io/pod-group-total-count";
pub const IS_POD_GROUP: &str = "kueue.x-k8s.io/is-group-workload";
pub const REPLACES_SLICE: &str = "kueue.x-k8s.io/workload-slice-replacement-for";
pub const VARIANT_PARENT: &str = "kueue.x-k8s.io/concurrent-admission-parent";
/// Names the Workload of a Pod that Kueue has started.
pub const POD_WORKLOAD: &str = "kueue.x-k8s.io/workload";
pub const POD_FINALIZER: &str = "kueue.x-k8s.io/managed";
pub const ADMISSION_GATE: &str = "kueue.x-k8s.io/admission";
pub const ELASTIC_GATE: &str = "kueue.x-k8s.io/elastic-job";

pub const MULTIKUEUE_CONTROLLER: &str = "kueue.x-k8s.io/multikueue";

/// The annotation with which our server names a job's Workload. It may be stale, so it is a hint.
pub const WORKLOAD_NAME: &str = "kubectl-precis.dev/workload";

/// One of Kueue's kinds, such as `LocalQueue`.
pub fn kind(name: &str) -> GroupKind {
    GroupKind::new(KUEUE_GROUP, name)
}

pub fn workload_kind() -> GroupKind {
    kind("Workload")
}

pub fn is_workload(object: &Object) -> bool {
    object.is(KUEUE_GROUP, "Workload")
}

/// The visibility API's list of who waits in a queue. It is read under the queue's own name.
pub fn pending_workloads_kind() -> GroupKind {
    super::api::PENDING_WORKLOADS.kind.into()
}

/// The value of a key that Kueue reads from an annotation first, and then from a label.
pub fn annotation_or_label<'a>(object: &'a Object, key: &str) -> Option<&'a str> {
    object.annotation(key).or_else(|| object.label(key))
}
