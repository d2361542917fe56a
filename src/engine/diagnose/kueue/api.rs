//! What the code that reads a cluster must know of Kueue's API.

use super::keys;
use crate::engine::snapshot::Snapshot;

/// Whether the cluster has a system that may hold jobs in a queue.
pub fn has_queueing_system(snapshot: &Snapshot) -> bool {
    snapshot.has_kind(&keys::workload_kind())
}
