//! Keeps what Printers publish true: stamps on objects, columns on CRDs, and each Printer's status.
//! A stamp is an annotation that holds an object's summary or one of its computed columns.
//!
//! Every replica adds stamps and columns at `admission`, from the compiled Printers alone. The
//! leader does the rest. Its `publisher` reads the cluster's `capabilities`, sets the webhooks'
//! `rules`, writes each `status`, and starts `watchers`, which find the objects that admission
//! missed. Those wait in a queue for the `corrector`, as do the objects that `flavors` finds.
//! `crd` is the part of a CRD that all of them read.

mod admission;
mod capabilities;
mod corrector;
pub mod crd;
mod flavors;
mod publisher;
mod ready;
pub mod rules;
mod status;
mod watchers;

use std::sync::Arc;

use tokio::sync::Notify;
use tokio::task::JoinSet;

pub use self::admission::{review_crd, review_object};
use self::corrector::Target;
use super::Server;
use super::dump::Dump;
use super::runtime::cache::Cache;
use super::runtime::queue::Queue;
use super::runtime::tasks;

const CORRECTORS: usize = 2;

#[derive(Default)]
pub struct Publishing {
    /// The objects and CRDs that wait to be corrected.
    pub queue: Queue<Target>,
    /// It is filled only while this replica leads and has columns to add or remove.
    crds: Cache<crd::Columns>,
    flavors: flavors::Specs,
    /// Wakes the publisher when a list ends or the queue empties, since a kind may then be done.
    progress: Notify,
}

impl Publishing {
    pub fn add_to(&self, dump: &mut Dump) {
        for task in self.queue.tasks() {
            dump.add_queued(task.key.place(), &task.key.name, task.failures);
        }
    }
}

/// Does the leader's work until the future is dropped. Each part is a task of its own, so that
/// running a Printer never delays the renewal of the Lease.
pub async fn lead(server: &Arc<Server>) {
    let _open = server.publishing.queue.open();
    let mut parts = JoinSet::new();
    parts.spawn(publisher::run(server.clone()));
    for _ in 0..CORRECTORS {
        parts.spawn(corrector::work(server.clone()));
    }
    if server.annotates_flavors {
        parts.spawn(flavors::keep(server.clone()));
    }
    tasks::propagate_panic(&mut parts).await;
}
