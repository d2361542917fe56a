//! All that was read for one command, and what could not be.
//!
//! The engine asks a [`Snapshot`] for whatever it likes, with a [`Query`]. A live snapshot notes
//! the queries that it cannot answer yet. The caller reads those in one round, and runs the engine
//! again.
//!
//! - `query` is a question, and the [`Gap`] that stands for a missing answer.
//! - `resource` and `types` are what the cluster serves, and the words for it.
//! - `store` holds and indexes the objects of one kind.
//! - `plan` turns the noted queries into a few requests.
//! - `reader` reads for one summary, and `hidden` lists what that could not read.
//! - `usage` records what was used, for `-o snapshot`.

mod hidden;
mod plan;
mod query;
mod reader;
mod resource;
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
pub use self::resource::{KindName, KindVersion, Resource, Subresource};
use self::store::Store;
pub use self::types::{TypeError, Types};
pub use self::usage::Usage;
use crate::base::object::{GroupKind, Object};
use crate::base::text::time::relative;

/// Where the objects come from. This decides the answer to a query that was never sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    /// A cluster, so the query is noted for the next round.
    Live,
    /// Files hold all the objects of the kinds that they mention.
    Files,
    /// A saved snapshot holds only what its summaries used.
    Replay,
}

pub struct Snapshot {
    pub now: Timestamp,
    pub types: Types,
    /// For a replay, the versions that the cluster was found not to serve.
    pub unserved: BTreeSet<KindVersion>,
    /// Whether the findings will be stored on the objects, where all of their namespace can read
    /// them for a long time. They then give no place in a line, and name nothing of other namespaces.
    pub is_for_annotation: bool,
    coverage: Coverage,
    stores: BTreeMap<GroupKind, Store>,
    /// The queries for the next round.
    wanted: RefCell<BTreeSet<Query>>,
    deferred: Cell<usize>,
    breadth: plan::Breadth,
    usage: RefCell<Option<Usage>>,
    memos: reader::Memos,
}

impl Snapshot {
    pub fn new(coverage: Coverage, types: Types, now: Timestamp) -> Self {
        Self {
            now,
            types,
            unserved: BTreeSet::new(),
            is_for_annotation: false,
            coverage,
            stores: BTreeMap::new(),
            wanted: RefCell::default(),
            deferred: Cell::new(0),
            breadth: plan::Breadth::Narrowest,
            usage: RefCell::default(),
            memos: reader::Memos::default(),
        }
    }

    /// Objects that stand in for a cluster.
    pub fn of_objects(objects: impl IntoIterator<Item = Object>, now: Timestamp) -> Self {
        let mut snapshot = Self::new(Coverage::Files, Types::default(), now);
        for object in objects {
            snapshot.add(object);
        }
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
        let objects = match outcome {
            Ok(objects) => objects,
            Err(gap) => {
                store.outcomes.insert(query, Err(gap));
                return;
            }
        };
        let mut positions = Vec::with_capacity(objects.len());
        for object in objects {
            positions.push(store.add(object));
        }
        if query.name.is_none() && self.coverage == Coverage::Live {
            store.lists.push(query.clone());
            if !query.fields.is_empty() {
                store.selected.insert(query.clone(), positions);
            }
        }
        store.outcomes.insert(query, Ok(()));
    }

    /// Drops all that was read of the kinds that pass the test, so that they are asked for again.
    pub fn forget(&mut self, test: impl Fn(&GroupKind) -> bool) {
        self.memos.get_mut().clear();
        self.stores.retain(|kind, _| !test(kind));
    }

    /// Drops the queries that were put off, with no answer. They can be asked again.
    pub fn drop_wanted(&mut self) {
        self.memos.get_mut().clear();
        self.wanted.get_mut().clear();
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

    /// The matches that happen to be at hand. It asks for nothing, and proves nothing by being
    /// empty.
    pub fn already_read(&self, query: &Query) -> Vec<Object> {
        let found = self.matching(query);
        self.note_used(&found);
        found
    }

    /// Puts these objects into a saved snapshot, although no lookup kept them.
    pub fn note_used(&self, objects: &[Object]) {
        if let Some(usage) = &mut *self.usage.borrow_mut() {
            usage.keep(objects);
        }
    }

    /// Whether the cluster serves this kind, or the files hold it.
    pub fn has_kind(&self, kind: &GroupKind) -> bool {
        self.types.of(kind).is_some()
    }

    /// The first version of each kind that passes a test. A saved snapshot keeps those kinds.
    pub fn resources(&self, test: impl Fn(&Resource) -> bool) -> Vec<&Resource> {
        let found = self.types.distinct(test);
        if let Some(usage) = &mut *self.usage.borrow_mut() {
            usage.kinds.extend(found.iter().map(|one| one.kind.clone()));
        }
        found
    }

    /// Whether the cluster serves this version of a kind. Files cannot tell that it does not.
    pub fn serves(&self, kind: &GroupKind, version: &str) -> Option<bool> {
        let found = self.resources(|one| one.kind == *kind && one.version == version);
        if !found.is_empty() {
            return Some(true);
        }
        let asked = KindVersion {
            kind: kind.clone(),
            version: version.to_owned(),
        };
        let is_known = match self.coverage {
            Coverage::Live => !self.types.unavailable.contains(&kind.group),
            Coverage::Files | Coverage::Replay => self.unserved.contains(&asked),
        };
        if !is_known {
            return None;
        }
        if let Some(usage) = &mut *self.usage.borrow_mut() {
            usage.unserved.insert(asked);
        }
        Some(false)
    }

    /// How many queries have been put off so far. Work that adds none is final.
    pub fn deferred(&self) -> usize {
        self.deferred.get()
    }

    /// `3m ago` or `in 5m`. An annotation is read later, so it gets the time itself.
    pub fn when(&self, time: Timestamp) -> String {
        if self.is_for_annotation {
            return format!("at {time:.0}");
        }
        relative(time, self.now)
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

    /// The part of a query that a server can be asked: no client filter, and no namespace for a
    /// cluster-scoped kind.
    fn request<'a>(&self, query: &'a Query) -> Cow<'a, Query> {
        let mut request = Cow::Borrowed(query);
        if query.namespace.is_some()
            && let Some(resource) = self.types.of(&query.kind)
            && !resource.namespaced
        {
            request.to_mut().namespace = None;
        }
        if query.filter.is_some() {
            request.to_mut().filter = None;
        }
        request
    }

    fn matching(&self, query: &Query) -> Vec<Object> {
        match self.stores.get(&query.kind) {
            Some(store) => store.matching(query),
            None => Vec::new(),
        }
    }

    fn lookup(&self, query: &Query, request: &Query) -> Result<Vec<Object>, Gap> {
        if let Some(store) = self.stores.get(&query.kind) {
            if store.has_read(request) {
                return Ok(store.matching(query));
            }
            if let Some(Err(gap)) = store.outcomes.get(request) {
                return Err(gap.clone());
            }
        }
        match self.coverage {
            Coverage::Live => self.lookup_live(query, request),
            Coverage::Files if self.stores.contains_key(&query.kind) => Ok(self.matching(query)),
            Coverage::Files => Err(Gap::NotRead),
            // A later release may ask what the one that saved the snapshot did not. The objects at
            // hand are then better than nothing, but finding none proves nothing.
            Coverage::Replay => match self.matching(query) {
                found if found.is_empty() => Err(Gap::NotRead),
                found => Ok(found),
            },
        }
    }

    /// Answers a query that no earlier request covers, or puts it off.
    fn lookup_live(&self, query: &Query, request: &Query) -> Result<Vec<Object>, Gap> {
        if !self.has_kind(&query.kind) {
            if self.types.unavailable.contains(&query.kind.group) {
                return Err(Gap::Failed("its API is unavailable".to_owned()));
            }
            return Ok(Vec::new());
        }
        // A list with a selector may have brought the very object that is asked for by name.
        if query.name.is_some() && query.namespace.is_some() {
            let found = self.matching(query);
            if !found.is_empty() {
                return Ok(found);
            }
        }
        Err(self.put_off(request))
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
