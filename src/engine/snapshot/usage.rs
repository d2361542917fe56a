//! Which queries and objects some summaries used, so that only those are saved.

use std::collections::{BTreeMap, BTreeSet};

use super::{Gap, KindVersion, Query};
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;

/// The queries and objects that were used.
#[derive(Default)]
pub struct Usage {
    /// Each query, and its gap if it had no answer.
    pub reads: BTreeMap<Query, Option<Gap>>,
    /// The objects, by reference and UID.
    pub objects: BTreeMap<(Reference, Option<String>), Object>,
    /// The kinds whose scope or versions were asked about.
    pub kinds: BTreeSet<GroupKind>,
    /// The versions that were asked about and are not served.
    pub unserved: BTreeSet<KindVersion>,
}

impl Usage {
    pub fn note(&mut self, query: &Query, found: &Result<Vec<Object>, Gap>) {
        self.reads
            .insert(query.clone(), found.as_ref().err().cloned());
        self.keep(found.as_deref().unwrap_or_default());
    }

    pub fn keep(&mut self, objects: &[Object]) {
        for object in objects {
            self.objects.insert(
                (Reference::of(object), object.uid().map(str::to_owned)),
                object.clone(),
            );
        }
    }
}
