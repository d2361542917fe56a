//! A Printer's fields and cells for an object taken out of its cluster: with no related objects and no clock.

use jiff::Timestamp;

use super::evaluator::Evaluator;
use super::fields::drop_namesakes;
use super::session::Session;
use super::{Options, Summariser};
use crate::base::object::Object;
use crate::engine::model::{Cell, Entry};
use crate::engine::printer::{Catalog, Expression, Field, Printer};
use crate::engine::snapshot::Snapshot;

/// Picks expressions that are not run, and count as unknown. It is told whether one stands inside `each`.
pub type Withhold = fn(&Expression, bool) -> bool;

pub struct Detached<'a> {
    pub printer: &'a Printer,
    pub object: &'a Object,
    pub withhold: Withhold,
}

impl Detached<'_> {
    /// The fields that can be filled, and the columns where the generic summary would show them.
    pub fn entries(&self) -> Vec<Entry> {
        self.evaluate(|evaluator| {
            let mut entries = evaluator.fields();
            if self.printer.fields.is_empty() || self.printer.generic_summary {
                let mut columns = evaluator.columns();
                drop_namesakes(&mut columns, &entries);
                entries.extend(columns);
            }
            entries
        })
    }

    /// A date is given as the time itself.
    pub fn cells<'f>(&self, columns: impl Iterator<Item = &'f Field>) -> Vec<Cell> {
        self.evaluate(|evaluator| {
            columns
                .map(|column| evaluator.timeless_cell(column))
                .collect()
        })
    }

    fn evaluate<T>(&self, work: impl FnOnce(&Evaluator<'_>) -> T) -> T {
        let (catalog, snapshot) = (
            Catalog::default(),
            Snapshot::of_objects([], Timestamp::UNIX_EPOCH),
        );
        let summariser = Summariser {
            withhold: Some(self.withhold),
            ..Summariser::new(&catalog, Options::default())
        };
        let session = Session::new(&summariser, &snapshot, self.object);
        work(&Evaluator::new(
            &session,
            session.context(),
            self.printer,
            self.object,
        ))
    }
}
