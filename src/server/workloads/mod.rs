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

use std::sync::Arc;

use parking_lot::RwLock;

pub use self::admission::review;
pub use self::annotator::annotate_owners;
use self::index::Index;
pub use self::watch::watch;
use self::workload::Owner;
use super::dump::Line;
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

    /// The Workloads by LocalQueue and standing, and the queued owners.
    pub fn dump(&self) -> Vec<Line> {
        let workloads: Vec<_> = self.index.read().workloads().cloned().collect();
        let workloads = workloads.iter().map(|workload| Line {
            section: "workloads",
            of: format!("{}/{}", workload.namespace, workload.queue),
            state: workload.standing.word(),
            name: workload.name.clone(),
        });
        let tasks = self.queue.tasks().into_iter();
        workloads
            .chain(tasks.map(|task| Line::queued(task.key.scope(), &task.key.name, task.failures)))
            .collect()
    }
}
