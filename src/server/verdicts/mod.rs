//! Keeps the verdict of each queued job that is not running in an annotation on it.
//!
//! Only the leader does this. Its `watches` keep a `mirror` of the jobs and of Kueue's objects. The
//! `judge` starts a `pass` of the engine over them, for which the `reader` fetches what is not
//! mirrored, such as an admitted job's Pods. Each job's `record` decides whether its annotation must
//! change, and the `annotator` writes it. On every replica, `admission` guards it from other writers.
//!
//! A server that was not asked for verdicts runs only the annotator, to remove old ones.

pub mod admission;
mod annotator;
mod judge;
mod mirror;
mod pass;
mod reader;
mod record;
mod watches;

use std::sync::Arc;

use kube::api::ApiResource;
use parking_lot::Mutex;
use tokio::task::JoinSet;

use self::mirror::Mirror;
use super::Server;
use super::dump::Dump;
use super::runtime::metadata::LeanMeta;
use super::runtime::queue::{Namespaced, Priority, Queue};
use super::runtime::tasks;
use crate::base::object::GroupKind;
use crate::base::reference::Reference;
use crate::engine::model::StoredVerdict;

/// Enough to reach the rate limit when other webhooks make each patch slow.
const ANNOTATORS: usize = 8;

#[derive(Default)]
pub struct Verdicts {
    mirror: Mutex<Mirror>,
    /// The jobs whose annotation is to be written or removed.
    pub queue: Queue<Reference>,
}

impl Namespaced for Reference {
    fn namespace(&self) -> &str {
        self.namespace.as_deref().unwrap_or_default()
    }
}

impl Verdicts {
    /// Takes note of any object of a job kind that was listed or has changed, queued or not.
    pub fn notice(&self, resource: &ApiResource, object: &LeanMeta) {
        let job = reference(resource, object);
        let mut mirror = self.mirror.lock();
        if job.kind == GroupKind::pod() {
            mirror.note_changed_pod(&job);
        }
        if object.annotation(StoredVerdict::KEY).is_some() && mirror.job(&job).is_none() {
            self.queue.add([job], Priority::Backlog);
        }
    }

    /// How many namespaces get no verdicts, because their objects do not fit in memory.
    pub fn count_left_out(&self) -> usize {
        self.mirror.lock().left_out().len()
    }

    pub fn add_to(&self, dump: &mut Dump) {
        for task in self.queue.tasks() {
            dump.add_queued(annotator::place(&task.key), &task.key.name, task.failures);
        }
    }
}

fn reference(resource: &ApiResource, object: &LeanMeta) -> Reference {
    let kind = GroupKind::new(&resource.group, &resource.kind);
    let name = object.name.as_deref().unwrap_or_default();
    Reference::new(kind, object.namespace.as_deref(), name)
}

/// Empties the mirror when a term as leader ends.
struct Term<'a>(&'a Verdicts);

impl Drop for Term<'_> {
    fn drop(&mut self) {
        *self.0.mirror.lock() = Mirror::default();
    }
}

/// Does the leader's work until the future is dropped.
pub async fn lead(server: &Arc<Server>) {
    let _open = server.verdicts.queue.open();
    let _term = Term(&server.verdicts);
    let mut parts = JoinSet::new();
    if server.annotates_verdicts {
        parts.spawn(watches::keep(server.clone()));
        parts.spawn(judge::run(server.clone()));
    }
    for _ in 0..ANNOTATORS {
        parts.spawn(annotator::work(server.clone()));
    }
    tasks::propagate_panic(&mut parts).await;
}
