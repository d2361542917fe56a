//! Turns objects into summaries and table rows.
//!
//! - `session` does the work on one object, and puts the diagnosis and the fields together.
//! - `evaluator` runs a Printer's expressions, within a `budget`. `states`, `fields` and `related`
//!   each use it for one part of a Printer.
//! - `generic` makes the fields of a kind that has no Printer.
//! - `detached` fills fields with no cluster at all, for publishing.

mod budget;
mod detached;
mod evaluator;
mod fields;
mod generic;
mod related;
mod session;
mod states;

use std::cell::RefCell;
use std::collections::BTreeMap;

pub use self::detached::Detached;
pub use self::generic::{Interest, only_defaults};
use self::session::Session;
use crate::base::object::Object;
use crate::engine::diagnose::Context;
use crate::engine::model::Summary;
use crate::engine::printer::{ByVersion, Catalog};
use crate::engine::snapshot::{Hidden, Snapshot};

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Leave nothing cut, and show fields of any priority.
    pub wide: bool,
    /// Make the lookups that are `onDemand` too.
    pub all_related: bool,
    pub events: bool,
    /// List the policies that apply to the object.
    pub policies: bool,
}

impl Options {
    /// How many elements to show, of a list that usually shows `usual`.
    pub fn limit(self, usual: usize) -> usize {
        if self.wide { usize::MAX } else { usual }
    }
}

/// Summarises objects. One is kept for a whole command, so that work is not done twice.
pub struct Summariser<'a> {
    pub catalog: &'a Catalog,
    pub options: Options,
    /// Picks the expressions that may not run. It is set only for publishing.
    withhold: Option<detached::Withhold>,
    /// How often each expression went over its cost limit, by the place where it is written.
    runaways: RefCell<BTreeMap<String, usize>>,
    /// The Printers that were made of CRDs' columns.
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
        Session::new(self, snapshot, object).summary()
    }

    /// A summary whose entries are the table's columns, empty ones too.
    pub fn row(&self, snapshot: &Snapshot, object: &Object) -> Summary {
        Session::new(self, snapshot, object).row()
    }

    /// A summary with no entries.
    pub fn verdict(&self, snapshot: &Snapshot, object: &Object) -> Summary {
        Session::new(self, snapshot, object).verdict()
    }

    /// A summary that has the tree of its owners and parts, and no entries.
    pub fn tree(&self, snapshot: &Snapshot, object: &Object) -> Summary {
        Session::new(self, snapshot, object).tree()
    }

    /// Lends `work` the means to diagnose objects. Its result comes with what it could not read.
    pub fn with_context<T>(
        &self,
        snapshot: &Snapshot,
        work: impl FnOnce(&Context<'_>) -> T,
    ) -> (T, Hidden) {
        let nothing = Object::new(Default::default());
        let session = Session::new(self, snapshot, &nothing);
        let result = work(&session.context());
        (result, session.reader.hidden())
    }
}

#[cfg(test)]
mod damage_tests;
#[cfg(test)]
mod tests;
