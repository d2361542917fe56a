//! The objects of one kind, indexed on demand so that a lookup does not scan them all.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};

use smol_str::{SmolStr, ToSmolStr};

use super::query::{ClientFilter, Gap, Query};
use crate::base::object::Object;

#[derive(Clone, PartialEq, Eq, Hash)]
enum Index {
    Owner,
    Annotation(&'static str),
    Label(SmolStr),
    Field(SmolStr),
}

impl Index {
    fn keys(&self, object: &Object) -> Vec<SmolStr> {
        match self {
            Self::Owner => object
                .owners()
                .iter()
                .map(|owner| owner["uid"].str().into())
                .collect(),
            Self::Annotation(key) => object
                .annotation(key)
                .map(SmolStr::from)
                .into_iter()
                .collect(),
            Self::Label(key) => object["metadata"]["labels"][key]
                .as_str()
                .map(SmolStr::from)
                .into_iter()
                .collect(),
            Self::Field(path) => vec![object.at(path).to_smolstr()],
        }
    }
}

type Positions = HashMap<SmolStr, Vec<usize>>;

#[derive(Default)]
pub(super) struct Store {
    objects: Vec<Object>,
    by_name: HashMap<SmolStr, Vec<usize>>,
    indexes: RefCell<HashMap<Index, Positions>>,
    /// How each request ended.
    pub outcomes: BTreeMap<Query, Result<(), Gap>>,
    /// The requests that succeeded and may answer narrower queries too.
    pub lists: Vec<Query>,
    /// What requests with a field selector brought. Not every field that a server selects by is a path.
    pub selected: BTreeMap<Query, Vec<usize>>,
}

impl Store {
    /// Adds an object, in place of an earlier copy of it, and says where. Manifests that only share a name are
    /// different objects.
    pub fn add(&mut self, object: Object) -> usize {
        self.indexes.get_mut().clear();
        let namesakes = self.by_name.entry(object.name().into()).or_default();
        let is_copy = |old: &Object| {
            object
                .uid()
                .map_or_else(|| *old == object, |uid| old.uid() == Some(uid))
        };
        let earlier = namesakes.iter().copied().find(|&at| {
            self.objects[at].namespace() == object.namespace() && is_copy(&self.objects[at])
        });
        match earlier {
            Some(at) => self.objects[at] = object,
            None => {
                namesakes.push(self.objects.len());
                self.objects.push(object);
            }
        }
        earlier.unwrap_or(self.objects.len() - 1)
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
        let candidates = self
            .candidates(query)
            .unwrap_or_else(|| (0..self.objects.len()).collect());
        candidates
            .into_iter()
            .map(|at| &self.objects[at])
            .filter(|object| query.matches(object))
            .cloned()
            .collect()
    }

    /// The shortest list that some index offers.
    fn candidates(&self, query: &Query) -> Option<Vec<usize>> {
        if let Some(name) = &query.name {
            return Some(self.by_name.get(name.as_str()).cloned().unwrap_or_default());
        }
        let filter = query.filter.as_ref().map(|filter| match filter {
            ClientFilter::Owner(uid) => (Index::Owner, uid.as_str()),
            ClientFilter::Annotation(key, value) => (Index::Annotation(key), value.as_str()),
        });
        let labels = query
            .labels
            .equalities()
            .map(|(key, value)| (Index::Label(key.into()), value));
        let fields = query
            .fields
            .equalities()
            .map(|(path, value)| (Index::Field(path.into()), value));
        let probes: Vec<(Index, &str)> = filter.into_iter().chain(labels).chain(fields).collect();
        let mut indexes = self.indexes.borrow_mut();
        for (index, _) in &probes {
            indexes
                .entry(index.clone())
                .or_insert_with(|| self.build(index));
        }
        let lists = probes
            .iter()
            .map(|(index, key)| indexes.get(index).and_then(|positions| positions.get(*key)));
        lists
            .map(|list| list.map_or(&[][..], Vec::as_slice))
            .min_by_key(|list| list.len())
            .map(<[usize]>::to_vec)
    }

    fn build(&self, index: &Index) -> Positions {
        let mut positions = Positions::new();
        for (at, object) in self.objects.iter().enumerate() {
            index
                .keys(object)
                .into_iter()
                .for_each(|key| positions.entry(key).or_default().push(at));
        }
        positions
    }
}
