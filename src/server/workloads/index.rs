//! Every Workload, by name and by owner. Each change to the index returns the owners whose
//! annotation must change with it.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::annotation;
use super::workload::{Owner, Workload};

#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    namespace: String,
    name: String,
}

struct Entry {
    workload: Arc<Workload>,
    /// Whether a list is under way that has not had this Workload so far.
    unseen: bool,
}

#[derive(Default)]
pub struct Index {
    by_name: HashMap<Key, Entry>,
    by_owner: HashMap<Arc<Owner>, Vec<Arc<Workload>>>,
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
        let key = Key {
            namespace: workload.namespace.clone(),
            name: workload.name.clone(),
        };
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
        match self.by_name.insert(key, entry) {
            Some(old) => self.update_owners(Some(&old.workload), Some(&new)),
            None => self.update_owners(None, Some(&new)),
        }
    }

    pub fn remove(&mut self, workload: Workload) -> Vec<Arc<Owner>> {
        self.remove_key(&Key {
            namespace: workload.namespace,
            name: workload.name,
        })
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
        let old_owners = owners_of(old);
        let new_owners = owners_of(new);
        let mut changed = Vec::new();
        for &owner in new_owners.union(&old_owners) {
            let mut owned = self.by_owner.remove(owner).unwrap_or_default();
            let before = annotation::names(&owned);
            if let Some(old) = old {
                owned.retain(|other| !Arc::ptr_eq(old, other));
            }
            if new_owners.contains(owner) {
                owned.extend(new.cloned());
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
    use super::super::workload::Phase;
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
        assert_eq!((index.len(), index.owners().count()), (0, 0));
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
