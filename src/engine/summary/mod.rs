//! Turns objects into summaries and table rows. Pure: all that it knows is in the snapshot.

mod detached;
mod evaluator;
mod fields;
mod generic;
mod jobs;
mod related;
mod session;

use std::cell::RefCell;
use std::collections::BTreeMap;

pub use self::detached::Detached;

use self::session::Session;
use crate::base::object::Object;
use crate::engine::diagnose::kueue::Owner;
use crate::engine::model::Summary;
use crate::engine::printer::{ByVersion, Catalog};
use crate::engine::snapshot::{Hidden, Snapshot};

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Leave nothing cut, and show fields of any priority.
    pub wide: bool,
    pub all_related: bool,
    pub events: bool,
}

impl Options {
    /// How many elements to show where `usual` are the rule.
    pub fn limit(self, usual: usize) -> usize {
        if self.wide { usize::MAX } else { usual }
    }
}

/// Summarises objects. One is kept for a whole command, so that work is not done twice.
pub struct Summariser<'a> {
    pub catalog: &'a Catalog,
    pub options: Options,
    /// Set only for publishing, which has no clock either.
    withhold: Option<detached::Withhold>,
    /// How often each expression ran away.
    runaways: RefCell<BTreeMap<String, usize>>,
    crd_columns: RefCell<ByVersion>,
}

impl<'a> Summariser<'a> {
    pub fn new(catalog: &'a Catalog, options: Options) -> Self {
        Self {
            catalog,
            options,
            withhold: None,
            runaways: RefCell::default(),
            crd_columns: RefCell::default(),
        }
    }

    pub fn summary(&self, snapshot: &Snapshot, object: &Object) -> Summary {
        Session::new(self, snapshot, object).summary(object)
    }

    /// A summary whose entries are the table's columns, empty ones too.
    pub fn row(&self, snapshot: &Snapshot, object: &Object) -> Summary {
        Session::new(self, snapshot, object).row(object)
    }

    /// Those of the Workloads that belong to an owner, and what was hidden from the search.
    pub fn workloads_of(
        &self,
        snapshot: &Snapshot,
        owner: &Owner,
        namespace: Option<&str>,
        all: &[Object],
    ) -> (Vec<Object>, Hidden) {
        let Some(first) = all.first() else {
            return Default::default();
        };
        let session = Session::new(self, snapshot, first);
        (
            owner.keep(&session.reader, &session, namespace, all),
            session.reader.hidden(),
        )
    }
}

#[cfg(test)]
mod damage_tests;
#[cfg(test)]
mod tests;
