//! Keeps one copy of the pod sets that a namespace's Workloads have in common. Once trimmed, those of
//! a sweep or a pipeline are all the same, and they are the largest part of a Workload.

use std::collections::HashMap;

use super::{BYTES_PER_NODE, ENTRY_BYTES, hash};
use crate::base::object::Object;
use crate::base::value::Value;

#[derive(Default)]
pub struct PodSets(HashMap<Key, Shared>);

/// The namespace is part of it, so that each pays for its own.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key {
    namespace: String,
    content: u64,
}

struct Shared {
    value: Value,
    users: usize,
}

impl Shared {
    fn bytes(&self) -> usize {
        ENTRY_BYTES + self.value.size() * BYTES_PER_NODE
    }
}

/// A Workload whose pod sets are the shared copy.
pub struct Sharing {
    pub workload: Object,
    pub key: Key,
    /// The memory of the copy if this Workload is the first to use it, and otherwise zero.
    pub added_bytes: usize,
}

impl PodSets {
    pub fn share(&mut self, workload: &Object) -> Sharing {
        let own = workload.at("spec.podSets");
        let key = Key {
            namespace: workload.namespace().unwrap_or_default().to_owned(),
            content: hash(&serde_json::to_string(own).unwrap_or_default()),
        };
        let shared = self.0.entry(key.clone()).or_insert(Shared {
            value: own.clone(),
            users: 0,
        });
        shared.users += 1;
        let spec = workload["spec"].with("podSets", shared.value.clone());
        Sharing {
            workload: Object::new(workload.with("spec", spec)),
            key,
            added_bytes: if shared.users == 1 { shared.bytes() } else { 0 },
        }
    }

    /// Returns the memory that this frees.
    pub fn release(&mut self, key: &Key) -> usize {
        let Some(shared) = self.0.get_mut(key) else {
            return 0;
        };
        shared.users -= 1;
        if shared.users > 0 {
            return 0;
        }
        self.0.remove(key).map_or(0, |shared| shared.bytes())
    }
}
