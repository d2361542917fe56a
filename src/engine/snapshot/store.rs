//! The objects of one kind, indexed on demand so that a lookup does not scan them all.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};

use smol_str::{SmolStr, ToSmolStr, format_smolstr};

use super::query::{ClientFilter, Gap, Query};
use crate::base::object::Object;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Index {
    Name,
    Namespace,
    Owner,
    Annotation(&'static str),
    Label(SmolStr),
    Field(SmolStr),
}

impl Index {
    /// Files each object's position under each of its keys.
    fn build(&self, objects: &[Object]) -> Positions {
        let mut positions = Positions::new();
        for (at, object) in objects.iter().enumerate() {
            for key in self.keys(object) {
                positions.entry(key).or_default().push(at);
            }
        }
        positions
    }

    fn keys(&self, object: &Object) -> Vec<SmolStr> {
        match self {
            Self::Name => vec![object.name().into()],
            Self::Namespace => vec![object.namespace().unwrap_or_default().into()],
            Self::Owner => object
                .owners()
                .iter()
                .map(|owner| owner["uid"].str().into())
                .collect(),
            Self::Annotation(key) => Vec::from_iter(object.annotation(key).map(SmolStr::from)),
            Self::Label(key) => Vec::from_iter(
                object["metadata"]["labels"][key]
                    .as_str()
                    .map(SmolStr::from),
            ),
            Self::Field(path) => vec![object.at(path).to_smolstr()],
        }
    }
}

/// Positions in a store's objects, by key.
type Positions = HashMap<SmolStr, Vec<usize>>;

#[derive(Default)]
pub(super) struct Store {
    objects: Vec<Object>,
    /// By namespace and name, since each of a thousand namespaces may have a `web`.
    by_full_name: Positions,
    /// Whether some object has no namespace, and so matches a query in any.
    has_unscoped: bool,
    indexes: RefCell<HashMap<Index, Positions>>,
    /// How each request ended.
    pub outcomes: BTreeMap<Query, Result<(), Gap>>,
    /// The requests that succeeded and may answer narrower queries too.
    pub lists: Vec<Query>,
    /// What each request with a field selector brought. It is kept because a server can select by
    /// fields that are not paths in the object, and so cannot be tested here.
    pub selected: BTreeMap<Query, Vec<usize>>,
}

impl Store {
    /// Adds an object, in place of an earlier copy of it, and returns its position.
    pub fn add(&mut self, object: Object) -> usize {
        self.indexes.get_mut().clear();
        self.has_unscoped |= object.namespace().is_none();
        let key = full_name(object.namespace().unwrap_or_default(), object.name());
        let namesakes = self.by_full_name.entry(key).or_default();
        for &at in namesakes.iter() {
            if is_copy(&object, &self.objects[at]) {
                self.objects[at] = object;
                return at;
            }
        }
        let at = self.objects.len();
        namesakes.push(at);
        self.objects.push(object);
        at
    }

    pub fn has_read(&self, query: &Query) -> bool {
        self.outcomes.get(query) == Some(&Ok(()))
            || self.lists.iter().any(|list| list.covers(query))
    }

    pub fn matching(&self, query: &Query) -> Vec<Object> {
        if let Some(positions) = self.selected.get(query) {
            return positions
                .iter()
                .map(|&at| self.objects[at].clone())
                .collect();
        }
        let mut found = Vec::new();
        for at in self.candidates(query) {
            if query.matches(&self.objects[at]) {
                found.push(self.objects[at].clone());
            }
        }
        found
    }

    /// The positions that may match: the shortest list that an index offers, or else all.
    fn candidates(&self, query: &Query) -> Vec<usize> {
        let mut keys = index_keys(query);
        if let Some(namespace) = &query.namespace
            && !self.has_unscoped
        {
            if let Some(name) = &query.name {
                let found = self.by_full_name.get(&full_name(namespace, name));
                return found.cloned().unwrap_or_default();
            }
            keys.push((Index::Namespace, namespace));
        }
        let mut indexes = self.indexes.borrow_mut();
        for (index, _) in &keys {
            if !indexes.contains_key(index) {
                indexes.insert(index.clone(), index.build(&self.objects));
            }
        }
        let mut lists = Vec::new();
        for (index, key) in &keys {
            match indexes[index].get(*key) {
                Some(list) => lists.push(list),
                None => return Vec::new(),
            }
        }
        match lists.into_iter().min_by_key(|list| list.len()) {
            Some(shortest) => shortest.clone(),
            None => (0..self.objects.len()).collect(),
        }
    }
}

fn full_name(namespace: &str, name: &str) -> SmolStr {
    format_smolstr!("{namespace}/{name}")
}

/// Whether two objects of the same namespace and name are the same object. Manifests have no UID, and may share a
/// name and yet differ.
fn is_copy(new: &Object, old: &Object) -> bool {
    match new.uid() {
        Some(uid) => old.uid() == Some(uid),
        None => old == new,
    }
}

/// Each index that can narrow a query down, with the key to look up in it.
fn index_keys(query: &Query) -> Vec<(Index, &str)> {
    let mut keys = Vec::new();
    if let Some(name) = &query.name {
        keys.push((Index::Name, name.as_str()));
    }
    match &query.filter {
        Some(ClientFilter::Owner(uid)) => keys.push((Index::Owner, uid.as_str())),
        Some(ClientFilter::Annotation(key, value)) => {
            keys.push((Index::Annotation(key), value.as_str()))
        }
        Some(ClientFilter::Field(path, value)) => {
            keys.push((Index::Field(path.into()), value.as_str()))
        }
        None => {}
    }
    for (key, value) in query.labels.equalities() {
        keys.push((Index::Label(key.into()), value));
    }
    for (path, value) in query.fields.equalities() {
        keys.push((Index::Field(path.into()), value));
    }
    keys
}
