//! The Workload annotator: keeps the name of each Kueue Workload in an annotation on its owners.
//!
//! `watch` keeps the `index` of every `workload`, and queues the owners whose value changes. The
//! leader's `annotator` patches them, and its `sweep` looks through the `job_kinds` for values that
//! went wrong in any other way. `admission` guards the value against other writers. `annotation` has
//! the rules for the value, which all of them share.

mod admission;
mod annotation;
mod annotator;
mod index;
mod job_kinds;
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
use super::dump::{Dump, Heading};
use super::runtime::queue::Queue;

#[derive(Default)]
pub struct Workloads {
    index: RwLock<Index>,
    /// The owners whose annotation may be wrong.
    pub queue: Queue<Arc<Owner>>,
    /// Turns true when the first list is complete, and is sent again after each later one.
    listed: tokio::sync::watch::Sender<bool>,
}

impl Workloads {
    pub fn are_listed(&self) -> bool {
        *self.listed.borrow()
    }

    pub fn count(&self) -> usize {
        self.index.read().len()
    }

    /// The annotation's value for an owner, if it has Workloads.
    fn value(&self, owner: &Owner) -> Option<String> {
        self.index.read().value(owner)
    }

    /// Lists the Workloads by LocalQueue and phase, and the queued owners.
    pub fn add_to(&self, dump: &mut Dump) {
        // They are copied out first, so that the index is not locked while the text is made.
        let workloads: Vec<_> = self.index.read().workloads().cloned().collect();
        for workload in workloads {
            let heading = Heading {
                section: "workloads",
                of: format!("{}/{}", workload.namespace, workload.queue),
                state: workload.phase.as_str(),
            };
            dump.add(heading, workload.name.clone());
        }
        for task in self.queue.tasks() {
            dump.add_queued(task.key.place(), &task.key.name, task.failures);
        }
    }
}
