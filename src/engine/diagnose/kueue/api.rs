//! What the code that reads a cluster must know of Kueue's API, as data for mechanisms that name no
//! vendor.

use std::time::Duration;

use super::cohort_view;
use super::keys::{self, KUEUE_GROUP};
use crate::base::object::{GroupKind, Object};
use crate::engine::snapshot::{KindName, Snapshot, Subresource};

/// Kueue's Workload is older than Kubernetes' own, and is what people mean by `workloads`.
pub const PREFERRED_KINDS: &[KindName] = &[KindName {
    group: KUEUE_GROUP,
    kind: "Workload",
}];

pub const SUBRESOURCES: &[Subresource] = &[PENDING_WORKLOADS];

/// The visibility API's list of the Workloads that wait in a LocalQueue or a ClusterQueue.
pub const PENDING_WORKLOADS: Subresource = Subresource {
    kind: KindName {
        group: "visibility.kueue.x-k8s.io",
        kind: "PendingWorkloadsSummary",
    },
    name: "pendingworkloads",
    namespaced_parent: "localqueues",
    cluster_parent: "clusterqueues",
    limit: 20_000,
    // Kueue's own Pod answers from memory, if it is up.
    timeout: Duration::from_secs(4),
};

/// The kinds of which an object may exist by name alone, because others refer to it.
pub const IMPLIED_KINDS: &[KindName] = &[KindName {
    group: KUEUE_GROUP,
    kind: "Cohort",
}];

/// Stand-ins for the objects of a kind that exist by name alone.
pub fn implied_objects(snapshot: &Snapshot, kind: &GroupKind) -> Vec<Object> {
    if *kind != keys::kind("Cohort") {
        return Vec::new();
    }
    cohort_view::implied_cohorts(snapshot).unwrap_or_default()
}

/// Whether the cluster has a system that may hold jobs in a queue.
pub fn has_queueing_system(snapshot: &Snapshot) -> bool {
    snapshot.has_kind(&keys::workload_kind())
}
