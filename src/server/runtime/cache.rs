//! An in-memory copy of a small, cluster-scoped kind, kept up to date by a watch.

use std::collections::BTreeMap;
use std::sync::Arc;

use kube::ResourceExt;
use kube::runtime::watcher::Event;
use tokio::sync::watch::{Receiver, Sender};

use super::api::Cluster;
use super::watch::{self, Watched};
use crate::base::object::GroupKind;

/// What is kept of each object, by name. It is `None` until the first list is complete.
pub type Contents<V> = Option<Arc<BTreeMap<String, V>>>;

/// Keeps only the part `V` of each object, so that a change to any other part wakes no one.
pub struct Cache<V>(Sender<Contents<V>>);

impl<V> Default for Cache<V> {
    fn default() -> Self {
        Self(Sender::new(None))
    }
}

impl<V: Clone + PartialEq> Cache<V> {
    pub fn get(&self) -> Contents<V> {
        self.0.borrow().clone()
    }

    pub fn subscribe(&self) -> Receiver<Contents<V>> {
        self.0.subscribe()
    }

    pub fn clear(&self) {
        self.0.send_replace(None);
    }

    /// Keeps the cache up to date until the future is dropped. `keep` picks the part to store.
    pub async fn follow<T: Watched>(&self, cluster: &Cluster, kind: GroupKind, keep: fn(T) -> V) {
        let mut listed = BTreeMap::new();
        watch::kind(cluster, kind, |event: Event<T>| match event {
            Event::Init => listed.clear(),
            Event::InitApply(object) => {
                listed.insert(object.name_any(), keep(object));
            }
            Event::InitDone => self.replace_all(std::mem::take(&mut listed)),
            Event::Apply(object) => self.set(object.name_any(), Some(keep(object))),
            Event::Delete(object) => self.set(object.name_any(), None),
        })
        .await;
    }

    fn replace_all(&self, listed: BTreeMap<String, V>) {
        self.0.send_if_modified(|contents| {
            let old = contents.replace(Arc::new(listed));
            old != *contents
        });
    }

    /// Stores one object's value, or removes the object if there is none.
    fn set(&self, name: String, value: Option<V>) {
        self.0.send_if_modified(|contents| {
            let Some(contents) = contents else {
                return false;
            };
            if contents.get(&name) == value.as_ref() {
                return false;
            }
            match value {
                Some(value) => Arc::make_mut(contents).insert(name, value),
                None => Arc::make_mut(contents).remove(&name),
            };
            true
        });
    }
}
