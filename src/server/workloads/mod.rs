//! Keeps each Kueue Workload's name on its owners.
//!
//! `watch` fills the index and queues the owners whose value changes. The leader's `annotator`
//! patches them, and its `sweep` finds those that changed while no one was watching. `admission`
//! guards the value against other writers. `annotation` holds the rules for all of them.

mod admission;
mod annotation;
mod annotator;
mod index;
mod sweep;
mod watch;
mod workload;

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::RwLock;

pub use self::admission::review;
pub use self::annotator::annotate_owners;
use self::index::Index;
pub use self::watch::watch;
use self::workload::Owner;
use super::dump::Group;
use super::queue::Queue;

#[derive(Default)]
pub struct Workloads {
    pub index: RwLock<Index>,
    pub queue: Queue<Arc<Owner>>,
    /// Turns true when the first list is complete, and is sent again after each later one.
    listed: tokio::sync::watch::Sender<bool>,
}

impl Workloads {
    pub fn are_listed(&self) -> bool {
        *self.listed.borrow()
    }

    /// The Workloads by LocalQueue and standing, then the queued owners by kind.
    pub fn dump(&self) -> Vec<Group> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        let workloads: Vec<_> = self.index.read().workloads().cloned().collect();
        for workload in workloads {
            let queue = format!("{}/{}", workload.namespace, workload.queue);
            let names = groups.entry(("workloads", queue, workload.standing.word())).or_default();
            names.push(workload.name.clone());
        }
        for task in self.queue.tasks() {
            let state = if task.failures == 0 { "waiting" } else { "retrying" };
            let names = groups.entry(("queued", task.key.qualified_kind(), state)).or_default();
            names.push(format!("{}/{}", task.key.namespace, task.key.name));
        }
        let group = |((section, of, state), mut names): (_, Vec<_>)| {
            names.sort_unstable();
            Group { section, of, state, names }
        };
        groups.into_iter().map(group).collect()
    }
}
