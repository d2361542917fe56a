//! All that was read for one command, and what could not be.
//!
//! The core asks a snapshot for whatever it likes. A live snapshot notes the questions that it cannot answer yet;
//! the caller reads those in one batch and runs the core again.

mod hidden;
mod plan;
mod query;
mod reader;
mod store;
mod types;
mod usage;

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;

pub use self::hidden::{Hidden, Unread};
pub use self::query::{Gap, Query};
pub use self::reader::{Reader, join_lookups};
use self::store::Store;
pub use self::types::{Resource, TypeError, Types};
pub use self::usage::Usage;
use crate::base::object::{GroupKind, Object};

/// What a query that was never sent gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// It is noted for the next round.
    Live,
    /// Files hold all the objects of the kinds that they mention.
    Files,
    /// A saved snapshot holds only what its summaries used.
    Replay,
}

pub struct Snapshot {
    pub now: Timestamp,
    pub types: Types,
    coverage: Coverage,
    stores: BTreeMap<GroupKind, Store>,
    wanted: RefCell<BTreeSet<Query>>,
    deferred: Cell<usize>,
    usage: RefCell<Option<Usage>>,
    memos: reader::Memos,
}

impl Snapshot {
    pub fn new(coverage: Coverage, types: Types, now: Timestamp) -> Self {
        let (stores, wanted, deferred, usage, memos) = Default::default();
        Self {
            now,
            types,
            coverage,
            stores,
            wanted,
            deferred,
            usage,
            memos,
        }
    }

    /// Objects that stand in for a cluster.
    pub fn of_objects(objects: impl IntoIterator<Item = Object>, now: Timestamp) -> Self {
        let mut snapshot = Self::new(Coverage::Files, Types::default(), now);
        objects.into_iter().for_each(|object| snapshot.add(object));
        snapshot
    }

    pub fn add(&mut self, object: Object) {
        let kind = object.group_kind();
        if self.coverage != Coverage::Live && self.types.of(&kind).is_none() {
            self.types.resources.push(Resource::guessed(&object));
        }
        self.stores.entry(kind).or_default().add(object);
    }

    /// Stores the answer to a request.
    pub fn answer(&mut self, query: Query, outcome: Result<Vec<Object>, Gap>) {
        self.memos.get_mut().clear();
        let store = self.stores.entry(query.kind.clone()).or_default();
        let outcome = outcome.map(|objects| {
            let positions: Vec<usize> = objects
                .into_iter()
                .map(|object| store.add(object))
                .collect();
            if query.name.is_none() && self.coverage == Coverage::Live {
                store.lists.push(query.clone());
                store
                    .selected
                    .extend((!query.fields.is_empty()).then(|| (query.clone(), positions)));
            }
        });
        store.outcomes.insert(query, outcome);
    }

    pub fn find(&self, query: &Query) -> Result<Vec<Object>, Gap> {
        self.select(query, |_| true)
    }

    /// The matches that `keep` accepts. The others stay out of a saved snapshot.
    pub fn select(
        &self,
        query: &Query,
        keep: impl FnMut(&Object) -> bool,
    ) -> Result<Vec<Object>, Gap> {
        let request = self.request(query);
        let mut found = self.lookup(query, &request);
        if let Ok(objects) = &mut found {
            objects.retain(keep);
        }
        if let Some(usage) = &mut *self.usage.borrow_mut() {
            usage.note(&request, &found);
        }
        found
    }

    /// The matches that happen to be at hand. It asks for nothing, and proves nothing by being empty.
    pub fn already_read(&self, query: &Query) -> Vec<Object> {
        let found = self
            .stores
            .get(&query.kind)
            .map(|store| store.matching(query))
            .unwrap_or_default();
        self.usage
            .borrow_mut()
            .iter_mut()
            .for_each(|usage| usage.keep(&found));
        found
    }

    /// Whether the cluster serves this kind, or the files hold it.
    pub fn has_kind(&self, kind: &GroupKind) -> bool {
        self.types.of(kind).is_some()
    }

    /// How many queries have been put off so far. Work that adds none is final.
    pub fn deferred(&self) -> usize {
        self.deferred.get()
    }

    /// Moves the clock, and forgets what was worked out for the old time.
    pub fn set_now(&mut self, now: Timestamp) {
        self.now = now;
        self.memos.get_mut().clear();
    }

    /// Starts to note which queries and objects are used.
    pub fn track_usage(&self) {
        self.memos.take();
        self.usage.replace(Some(Usage::default()));
    }

    /// What was used since [`track_usage`](Self::track_usage).
    pub fn take_usage(&self) -> Usage {
        self.usage.take().unwrap_or_default()
    }

    /// The part of a query that a server is asked.
    fn request<'a>(&self, query: &'a Query) -> Cow<'a, Query> {
        let is_global = query.namespace.is_some()
            && self
                .types
                .of(&query.kind)
                .is_some_and(|resource| !resource.namespaced);
        if !is_global && query.filter.is_none() {
            return Cow::Borrowed(query);
        }
        Cow::Owned(Query {
            namespace: query.namespace.clone().filter(|_| !is_global),
            filter: None,
            ..query.clone()
        })
    }

    fn lookup(&self, query: &Query, request: &Query) -> Result<Vec<Object>, Gap> {
        let store = self.stores.get(&query.kind);
        let matching = || store.map(|store| store.matching(query)).unwrap_or_default();
        if store.is_some_and(|store| store.has_read(request)) {
            return Ok(matching());
        }
        if let Some(Err(gap)) = store.and_then(|store| store.outcomes.get(request)) {
            return Err(gap.clone());
        }
        match self.coverage {
            Coverage::Files => store.map(|_| matching()).ok_or(Gap::NotRead),
            // Only a later release asks what the snapshot's own did not.
            Coverage::Replay => Some(matching())
                .filter(|found| !found.is_empty())
                .ok_or(Gap::NotRead),
            Coverage::Live if self.types.of(&query.kind).is_some() => {
                // A list with a selector may have brought the very object that is now asked for by name.
                let named = query
                    .name
                    .as_ref()
                    .and(query.namespace.as_ref())
                    .map(|_| matching());
                named
                    .filter(|found| !found.is_empty())
                    .ok_or_else(|| self.put_off(request))
            }
            Coverage::Live if self.types.unavailable.contains(&query.kind.group) => {
                Err(Gap::Failed("its API is unavailable".to_owned()))
            }
            Coverage::Live => Ok(Vec::new()),
        }
    }

    fn put_off(&self, request: &Query) -> Gap {
        self.deferred.set(self.deferred.get() + 1);
        let mut wanted = self.wanted.borrow_mut();
        if !wanted.contains(request) {
            wanted.insert(request.clone());
        }
        Gap::Pending
    }
}
