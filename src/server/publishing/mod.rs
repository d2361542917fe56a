//! Keeps what Printers publish true: stamps on objects, columns on CRDs, and each Printer's status.
//!
//! Every replica stamps and injects at `admission`, from the compiled Printers alone. The leader's `publisher` takes
//! a `survey` of the cluster, sets the webhook's `rules`, and starts `followers`, which find the objects that
//! admission missed. Those wait in a queue for the `corrector`, as do the LocalQueues that `flavors` finds.

mod admission;
mod corrector;
mod crd;
mod flavors;
mod followers;
mod publisher;
mod rules;
mod status;
mod survey;

use std::sync::Arc;

use tokio::sync::Notify;
use tokio::task::JoinSet;

pub use self::admission::{review_crd, review_object};
use self::corrector::Target;
use super::dump::Line;
use super::mirror::Mirror;
use super::queue::Queue;
use super::{Server, first_crash};

const CORRECTORS: usize = 2;

#[derive(Default)]
pub struct Publishing {
    pub queue: Queue<Target>,
    /// Filled only while the leader has columns to look after.
    crds: Mirror<crd::Columns>,
    flavors: flavors::Specs,
    /// Tells the publisher that a kind may now be in line.
    progress: Notify,
}

impl Publishing {
    pub fn dump(&self) -> Vec<Line> {
        let tasks = self.queue.tasks().into_iter();
        tasks
            .map(|task| Line::queued(task.key.scope(), &task.key.name, task.failures))
            .collect()
    }
}

/// Runs until dropped. Each part is a task, so that rendering never holds up the Lease.
pub async fn lead(server: &Arc<Server>) {
    let _open = server.publishing.queue.open();
    let mut tasks = JoinSet::new();
    tasks.spawn(publisher::run(server.clone()));
    for _ in 0..CORRECTORS {
        tasks.spawn(corrector::work(server.clone()));
    }
    if server.keeps_flavors {
        tasks.spawn(flavors::keep(server.clone()));
    }
    propagate_crash(&mut tasks).await;
}

/// Takes the process down with a task that panicked, so that it is restarted.
async fn propagate_crash(tasks: &mut JoinSet<()>) {
    std::panic::resume_unwind(first_crash(tasks).await.into_panic());
}
