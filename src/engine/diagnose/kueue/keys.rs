//! Kueue's kinds, and the labels, annotations and gates that tie a job to it.

use crate::base::object::{GroupKind, Object};

pub const KUEUE_GROUP: &str = "kueue.x-k8s.io";

pub const QUEUE_NAME: &str = "kueue.x-k8s.io/queue-name";
pub const JOB_UID: &str = "kueue.x-k8s.io/job-uid";
pub const PREBUILT: &str = "kueue.x-k8s.io/prebuilt-workload-name";
pub const PRIORITY_CLASS: &str = "kueue.x-k8s.io/priority-class";
pub const POD_GROUP: &str = "kueue.x-k8s.io/pod-group-name";
pub const POD_GROUP_SIZE: &str = "kueue.x-k8s.io/pod-group-total-count";
pub const IS_POD_GROUP: &str = "kueue.x-k8s.io/is-group-workload";
pub const REPLACES_SLICE: &str = "kueue.x-k8s.io/workload-slice-replacement-for";
pub const VARIANT_PARENT: &str = "kueue.x-k8s.io/concurrent-admission-parent";
/// On a Pod that Kueue has started.
pub const POD_WORKLOAD: &str = "kueue.x-k8s.io/workload";
pub const ADMISSION_GATE: &str = "kueue.x-k8s.io/admission";
pub const ELASTIC_GATE: &str = "kueue.x-k8s.io/elastic-job";

/// Our server's annotation on a job. A reader takes it only as a hint.
pub const WORKLOAD_NAME: &str = "kubectl-precis.dev/workload";

pub fn workload_kind() -> GroupKind {
    GroupKind::new(KUEUE_GROUP, "Workload")
}

pub fn is_workload(object: &Object) -> bool {
    object.is(KUEUE_GROUP, "Workload")
}

/// Who waits in one of Kueue's queues. It is read under the queue's name and namespace.
pub fn pending_workloads_kind() -> GroupKind {
    GroupKind::new("visibility.kueue.x-k8s.io", "PendingWorkloadsSummary")
}
