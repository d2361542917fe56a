//! A copy of what matters in each object of a small, cluster-scoped kind.

use std::collections::BTreeMap;
use std::sync::Arc;

use kube::ResourceExt;
use kube::runtime::watcher::Event;
use tokio::sync::watch::{Receiver, Sender};

use super::Server;
use super::watch::{self, Watched};
use crate::base::object::GroupKind;

/// By name. It is `None` until the first list is complete.
pub type Contents<V> = Option<Arc<BTreeMap<String, V>>>;

pub struct Mirror<V>(Sender<Contents<V>>);

impl<V> Default for Mirror<V> {
    fn default() -> Self {
        Self(Sender::new(None))
    }
}

impl<V: Clone + PartialEq> Mirror<V> {
    pub fn get(&self) -> Contents<V> {
        self.0.borrow().clone()
    }

    /// Wakes only when something that is kept has changed.
    pub fn subscribe(&self) -> Receiver<Contents<V>> {
        self.0.subscribe()
    }

    pub fn clear(&self) {
        self.0.send_replace(None);
    }

    /// Keeps the copy true until dropped.
    pub async fn follow<T: Watched>(
        &self,
        server: &Server,
        kind: GroupKind,
        keep: impl Fn(T) -> V,
    ) {
        let mut listing = BTreeMap::new();
        let record = |event: Event<T>| match event {
            Event::Init => listing.clear(),
            Event::InitApply(object) => drop(listing.insert(object.name_any(), keep(object))),
            Event::InitDone => {
                let listed = Some(Arc::new(std::mem::take(&mut listing)));
                self.0
                    .send_if_modified(|contents| std::mem::replace(contents, listed) != *contents);
            }
            Event::Apply(object) => self.set(object.name_any(), Some(keep(object))),
            Event::Delete(object) => self.set(object.name_any(), None),
        };
        watch::kind(server, kind, record).await;
    }

    fn set(&self, name: String, value: Option<V>) {
        self.0.send_if_modified(|contents| {
            let Some(contents) = contents
                .as_mut()
                .filter(|contents| contents.get(&name) != value.as_ref())
            else {
                return false;
            };
            match value {
                Some(value) => Arc::make_mut(contents).insert(name, value),
                None => Arc::make_mut(contents).remove(&name),
            };
            true
        });
    }
}
