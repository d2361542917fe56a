//! Every Workload, by name and by owner. Each change to the index returns the owners whose
//! annotation must change with it.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use tracing::warn;

use super::annotation;
use super::workload::{Owner, Phase, Workload};

/// Enough for about 45,000 ordinary Workloads.
const MOST_BYTES: usize = 40 << 20;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    namespace: String,
    name: String,
}

impl Key {
    fn of(workload: &Workload) -> Self {
        Self {
            namespace: workload.namespace.clone(),
            name: workload.name.clone(),
        }
    }
}

struct Entry {
    workload: Arc<Workload>,
    /// Whether a list is under way that has not had this Workload so far.
    unseen: bool,
}

#[derive(Default)]
pub struct Index {
    by_name: HashMap<Key, Entry>,
    /// Each list is in the [`annotation::order`].
    by_owner: HashMap<Arc<Owner>, Vec<Arc<Workload>>>,
    bytes: usize,
    /// How many Workloads were dropped for lack of room, since the metrics last took the count.
    pub dropped: u64,
}

impl Index {
    pub fn len(&self) -> usize {
        self.by_name.len()
    }

    pub fn workloads(&self) -> impl Iterator<Item = &Arc<Workload>> {
        self.by_name.values().map(|entry| &entry.workload)
    }

    pub fn owners(&self) -> impl Iterator<Item = &Arc<Owner>> {
        self.by_owner.keys()
    }

    /// The annotation's value for an owner, if it has Workloads.
    pub fn value(&self, owner: &Owner) -> Option<String> {
        annotation::names(self.by_owner.get(owner)?)
    }

    /// Adds a Workload, or replaces the one of the same name.
    pub fn apply(&mut self, workload: Workload) -> Vec<Arc<Owner>> {
        let key = Key::of(&workload);
        if let Some(entry) = self.by_name.get_mut(&key)
            && *entry.workload == workload
        {
            entry.unseen = false;
            return Vec::new();
        }
        let new = Arc::new(workload);
        let entry = Entry {
            workload: new.clone(),
            unseen: false,
        };
        let old = self.by_name.insert(key, entry).map(|old| old.workload);
        let mut changed = self.update_owners(old.as_ref(), Some(&new));
        if self.bytes > MOST_BYTES {
            // With room to spare, the next Workloads need no such pass.
            changed.extend(self.shrink_to(MOST_BYTES - MOST_BYTES / 8));
        }
        changed
    }

    /// Drops Workloads from the namespaces that take the most, until the rest fit. A namespace loses
    /// its finished Workloads first, then its largest, and then its oldest.
    fn shrink_to(&mut self, most_bytes: usize) -> Vec<Arc<Owner>> {
        let mut workloads: Vec<_> = self.workloads().cloned().collect();
        workloads.sort_by_cached_key(|workload| {
            let is_finished = workload.phase == Phase::Finished;
            (is_finished, workload.bytes(), Reverse(workload.created))
        });
        // Each Workload, with what its namespace takes if that is the last one that it keeps.
        let mut ranked = Vec::new();
        let mut taken: HashMap<&str, usize> = HashMap::new();
        for workload in &workloads {
            let bytes = taken.entry(&workload.namespace).or_default();
            *bytes += workload.bytes();
            ranked.push((*bytes, workload));
        }
        ranked.sort_unstable_by_key(|(bytes, _)| Reverse(*bytes));

        if let Some((_, first)) = ranked.first() {
            let namespace = &first.namespace;
            warn!(
                namespace,
                "too many Workloads; dropping some of the largest namespace"
            );
        }
        let mut changed = Vec::new();
        for (_, workload) in ranked {
            if self.bytes <= most_bytes {
                break;
            }
            changed.extend(self.remove_key(&Key::of(workload)));
            self.dropped += 1;
        }
        changed
    }

    pub fn remove(&mut self, workload: Workload) -> Vec<Arc<Owner>> {
        self.remove_key(&Key::of(&workload))
    }

    /// Begins a new list. The list updates the index in place, so the index can answer meanwhile,
    /// and the Workloads are never in memory twice.
    pub fn start_list(&mut self) {
        for entry in self.by_name.values_mut() {
            entry.unseen = true;
        }
    }

    /// Removes the Workloads that the list did not have.
    pub fn finish_list(&mut self) -> Vec<Arc<Owner>> {
        let mut gone = Vec::new();
        for (key, entry) in &self.by_name {
            if entry.unseen {
                gone.push(key.clone());
            }
        }
        let mut changed = Vec::new();
        for key in gone {
            changed.extend(self.remove_key(&key));
        }
        changed
    }

    fn remove_key(&mut self, key: &Key) -> Vec<Arc<Owner>> {
        match self.by_name.remove(key) {
            Some(old) => self.update_owners(Some(&old.workload), None),
            None => Vec::new(),
        }
    }

    /// Takes `old` from its owners and gives `new` to its owners. Returns the owners whose
    /// annotation that changes.
    fn update_owners(
        &mut self,
        old: Option<&Arc<Workload>>,
        new: Option<&Arc<Workload>>,
    ) -> Vec<Arc<Owner>> {
        self.bytes += new.map_or(0, |new| new.bytes());
        self.bytes -= old.map_or(0, |old| old.bytes());
        let old_owners = owners_of(old);
        let new_owners = owners_of(new);
        let mut changed = Vec::new();
        for &owner in new_owners.union(&old_owners) {
            let mut owned = self.by_owner.remove(owner).unwrap_or_default();
            let before = annotation::names(&owned);
            if let Some(old) = old
                && let Ok(place) = owned.binary_search_by(|other| annotation::order(other, old))
            {
                owned.remove(place);
            }
            if let Some(new) = new
                && new_owners.contains(owner)
            {
                let place = owned.partition_point(|other| annotation::order(other, new).is_lt());
                owned.insert(place, new.clone());
            }
            if annotation::names(&owned) != before {
                changed.push(owner.clone());
            }
            if !owned.is_empty() {
                self.by_owner.insert(owner.clone(), owned);
            }
        }
        changed
    }
}

fn owners_of(workload: Option<&Arc<Workload>>) -> HashSet<&Arc<Owner>> {
    match workload {
        Some(workload) => workload.owners.iter().collect(),
        None => HashSet::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::super::workload::tests::{job, workload};
    use super::*;

    #[test]
    fn only_owners_whose_value_changes_are_returned() {
        let mut index = Index::default();
        assert_eq!(index.apply(workload("w", &["a"])), [job("a")]);
        assert_eq!(
            index.apply(Workload {
                phase: Phase::Admitted,
                ..workload("w", &["a"])
            }),
            []
        );
        assert_eq!(index.apply(workload("w", &["a", "b"])), [job("b")]);
        assert_eq!(index.apply(workload("w", &["b"])), [job("a")]);
        assert_eq!(index.value(&job("a")), None);
        assert_eq!(index.value(&job("b")).unwrap(), "w");
        assert_eq!(index.remove(workload("w", &[])), [job("b")]);
        assert_eq!(
            (index.len(), index.owners().count(), index.bytes),
            (0, 0, 0)
        );
    }

    #[test]
    fn a_list_removes_what_it_lacks_and_only_when_complete() {
        let mut index = Index::default();
        index.apply(workload("kept", &["a"]));
        index.apply(workload("gone", &["b"]));

        index.start_list();
        assert_eq!(index.apply(workload("kept", &["a"])), []);
        assert_eq!(index.value(&job("b")).unwrap(), "gone");
        assert_eq!(index.finish_list(), [job("b")]);
        assert_eq!(index.value(&job("a")).unwrap(), "kept");
    }

    #[test]
    fn the_largest_namespace_makes_room_and_loses_what_matters_least() {
        let mut index = Index::default();
        index.apply(Workload {
            namespace: "modest".into(),
            phase: Phase::Finished,
            ..workload("kept-0", &["z"])
        });
        index.apply(workload("large", &["a", "b"]));
        index.apply(workload("kept-1", &["c"]));
        index.apply(Workload {
            phase: Phase::Finished,
            ..workload("done", &["d"])
        });

        assert_eq!(index.shrink_to(index.bytes - 1), [job("d")]);
        assert_eq!(index.shrink_to(index.bytes - 1).len(), 2);

        assert!(index.workloads().all(|one| one.name.starts_with("kept")));
        assert_eq!((index.len(), index.dropped), (2, 2));
    }

    #[test]
    fn a_uid_borrowed_from_another_namespace_matches_nothing() {
        let mut index = Index::default();
        index.apply(workload("w", &["a"]));
        assert_eq!(
            index.value(&Owner {
                namespace: "other".into(),
                ..(*job("a")).clone()
            }),
            None
        );
    }
}
