//! Every Workload, by name and by owner. Each change returns the owners whose value it alters.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::annotation;
use super::workload::{Owner, Workload};

/// A Workload's namespace and name.
type Key = (String, String);

struct Entry {
    workload: Arc<Workload>,
    /// Not yet seen in the list that is under way.
    doubtful: bool,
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

    pub fn apply(&mut self, workload: Workload) -> Vec<Arc<Owner>> {
        let key = (workload.namespace.clone(), workload.name.clone());
        match self.by_name.get_mut(&key) {
            Some(entry) if *entry.workload == workload => {
                entry.doubtful = false;
                Vec::new()
            }
            _ => self.replace(key, Some(Arc::new(workload))),
        }
    }

    pub fn remove(&mut self, workload: Workload) -> Vec<Arc<Owner>> {
        self.replace((workload.namespace, workload.name), None)
    }

    /// A list updates the index in place: it keeps answering, and is never held twice.
    pub fn start_list(&mut self) {
        self.by_name
            .values_mut()
            .for_each(|entry| entry.doubtful = true);
    }

    /// Removes what the list did not have.
    pub fn finish_list(&mut self) -> Vec<Arc<Owner>> {
        let gone = self.by_name.iter().filter(|(_, entry)| entry.doubtful);
        let gone: Vec<_> = gone.map(|(key, _)| key.clone()).collect();
        gone.into_iter()
            .flat_map(|key| self.replace(key, None))
            .collect()
    }

    fn replace(&mut self, key: Key, new: Option<Arc<Workload>>) -> Vec<Arc<Owner>> {
        let old = match new.clone() {
            Some(workload) => self.by_name.insert(
                key,
                Entry {
                    workload,
                    doubtful: false,
                },
            ),
            None => self.by_name.remove(&key),
        };
        let old = old.map(|entry| entry.workload);
        let new_owners: HashSet<_> = new.iter().flat_map(|new| &new.owners).collect();
        let old_owners: HashSet<_> = old.iter().flat_map(|old| &old.owners).collect();

        let mut changed = Vec::new();
        for &owner in new_owners.union(&old_owners) {
            let mut owned = self.by_owner.remove(owner).unwrap_or_default();
            let before = annotation::names(&owned);
            owned.retain(|other| old.as_ref().is_none_or(|old| !Arc::ptr_eq(old, other)));
            owned.extend(new.clone().filter(|_| new_owners.contains(owner)));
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

#[cfg(test)]
mod tests {
    use super::super::workload::Standing;
    use super::super::workload::tests::{job, workload};
    use super::*;

    #[test]
    fn only_owners_whose_value_changes_are_returned() {
        let mut index = Index::default();
        assert_eq!(index.apply(workload("w", &["a"])), [job("a")]);
        assert_eq!(
            index.apply(Workload {
                standing: Standing::Admitted,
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
