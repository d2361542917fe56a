//! The leader's watches on the kinds that are stamped. They keep no objects, and only queue those
//! whose stamps are wrong.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use kube::api::ApiResource;
use kube::runtime::watcher::Event;
use tokio::task::{AbortHandle, JoinSet};

use super::capabilities::GroupResource;
use super::corrector::{Purpose, Target};
use crate::base::object::GroupKind;
use crate::base::value::Value;
use crate::server::Server;
use crate::server::runtime::queue::Priority;
use crate::server::runtime::raw_object::RawObject;
use crate::server::runtime::retry::Retry;
use crate::server::runtime::watch;

/// A kind to watch. If either field changes, every object must be checked again.
#[derive(Clone, PartialEq)]
pub struct StampedKind {
    pub resource: Arc<ApiResource>,
    /// The specs of the Printers from which its stamps are made.
    pub specs: Vec<Value>,
}

impl StampedKind {
    /// Whether no Printer stamps this kind any more, so that its old stamps are being removed.
    pub fn is_being_cleaned(&self) -> bool {
        self.specs.is_empty()
    }
}

/// The task that watches one kind. Dropping it stops the task.
struct Watcher {
    kind: StampedKind,
    /// Whether the task has checked every object at least once.
    listed: Arc<AtomicBool>,
    task: AbortHandle,
}

impl Drop for Watcher {
    fn drop(&mut self) {
        self.task.abort();
    }
}

#[derive(Default)]
pub struct Watchers(BTreeMap<GroupResource, Watcher>);

impl Watchers {
    pub fn resources(&self) -> impl Iterator<Item = &GroupResource> {
        self.0.keys()
    }

    /// Whether this very version of the kind is watched.
    pub fn watches(&self, resource: &ApiResource) -> bool {
        self.0
            .get(&GroupResource::of(resource))
            .is_some_and(|watcher| *watcher.kind.resource == *resource)
    }

    pub fn are_removing_stamps(&self) -> bool {
        self.0.values().any(|one| one.kind.is_being_cleaned())
    }

    /// Whether every object of the kind has been checked, and none waits to be corrected.
    pub fn is_done(&self, server: &Server, kind: &StampedKind) -> bool {
        let Some(watcher) = self.0.get(&GroupResource::of(&kind.resource)) else {
            return false;
        };
        let queue = &server.publishing.queue;
        watcher.kind == *kind
            && watcher.listed.load(Ordering::Acquire)
            && !queue.any(|target| target.resource == kind.resource)
    }

    /// Watches exactly these kinds. A kind that is unchanged keeps its watch.
    pub fn set(
        &mut self,
        server: &Arc<Server>,
        kinds: BTreeMap<GroupResource, StampedKind>,
        tasks: &mut JoinSet<()>,
    ) {
        self.0
            .retain(|name, watcher| kinds.get(name) == Some(&watcher.kind));
        for (name, kind) in kinds {
            if self.0.contains_key(&name) {
                continue;
            }
            let listed = Arc::<AtomicBool>::default();
            let watch = watch_stamps(server.clone(), kind.resource.clone(), listed.clone());
            let task = tasks.spawn(watch);
            self.0.insert(name, Watcher { kind, listed, task });
        }
    }
}

async fn watch_stamps(server: Arc<Server>, resource: Arc<ApiResource>, listed: Arc<AtomicBool>) {
    let kind = GroupKind::new(&resource.group, &resource.kind);
    let mut retry = Retry::fast(format!("watch {kind}"));
    loop {
        queue_outdated(
            &server,
            Purpose::Stamps,
            &resource,
            &mut retry,
            Some(&listed),
        )
        .await;
    }
}

/// Watches one version of a kind, and queues each object whose annotations are wrong. When a list
/// ends, it sets `listed` and wakes the publisher. It returns when the version cannot be watched.
pub async fn queue_outdated(
    server: &Server,
    purpose: Purpose,
    resource: &Arc<ApiResource>,
    retry: &mut Retry,
    listed: Option<&AtomicBool>,
) {
    let check = |event: Event<RawObject>| match event {
        Event::InitApply(object) | Event::Apply(object) => {
            let target = Target::new(purpose, resource, &object);
            if !target.changes(server, &object).is_empty() {
                // `Priority::Change` ends a back-off, so with it an object that keeps changing and
                // keeps being refused would be tried without pause.
                server.publishing.queue.add([target], Priority::Backlog);
            }
        }
        Event::InitDone => {
            if let Some(listed) = listed {
                listed.store(true, Ordering::Release);
                server.publishing.progress.notify_one();
            }
        }
        Event::Init | Event::Delete(_) => {}
    };
    watch::version(&server.cluster, resource, retry, check).await;
}
