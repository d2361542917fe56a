//! Where Printers and the Kueue diagnosis meet.

use std::rc::Rc;

use super::evaluator::Evaluator;
use super::session::Session;
use crate::base::object::Object;
use crate::engine::diagnose::events;
use crate::engine::diagnose::kueue::{self, Diagnosis, Host};
use crate::engine::model::{Body, Entry, Summary, Table, Verdict};
use crate::engine::printer::{Printer, Related};
use crate::engine::render::{self, Style};
use crate::engine::snapshot::Gap;

/// A job's summary should fit one screen.
const MOST_LINES: usize = 30;
const MOST_EVENTS: usize = 6;
const QUOTA_ROWS: usize = 3;

fn pods_entry(printer: &Printer) -> Option<&Related> {
    printer.related.iter().find(|entry| entry.name == "pods")
}

impl Host for Session<'_> {
    fn is_job(&self, object: &Object) -> bool {
        object.is("batch", "Job")
            || self
                .printer_for(object)
                .is_some_and(|printer| pods_entry(&printer).is_some())
    }

    fn pods(&self, job: &Object) -> Option<Result<Vec<Object>, Gap>> {
        let printer = self.printer_for(job)?;
        self.allow_for(job.size());
        Some(
            Evaluator::new(self, &printer, job)
                .related(pods_entry(&printer)?)
                .map_err(|_| Gap::NotRead),
        )
    }

    fn own_verdict(&self, object: &Object) -> Verdict {
        let printer = self.printer_for(object);
        self.stated_verdict(
            object,
            printer
                .as_deref()
                .map(|printer| Evaluator::new(self, printer, object))
                .as_ref(),
        )
    }
}

impl Session<'_> {
    /// Worked out once for each object. While that goes on, a Printer that asks for it gets nothing.
    pub fn diagnosis(&self, object: &Object, is_brief: bool) -> Option<Rc<Diagnosis>> {
        if let Some((_, known)) = self
            .diagnoses
            .borrow()
            .iter()
            .find(|(seen, _)| seen == object)
        {
            return known.clone();
        }
        if !kueue::may_concern(object, self, self.printer_for(object).is_some()) {
            return None;
        }
        let at = self.diagnoses.borrow().len();
        self.diagnoses.borrow_mut().push((object.clone(), None));
        let diagnosis = kueue::diagnose(&self.reader, self, object, is_brief).map(Rc::new);
        self.diagnoses.borrow_mut()[at].1.clone_from(&diagnosis);
        diagnosis
    }

    pub fn job_entries(&self, diagnosis: &Diagnosis) -> Vec<Entry> {
        let shorten = |entry: &Entry| match &entry.body {
            Body::Table(table) => Entry::new(
                &entry.label,
                Body::Table(table.clone().first(self.options().limit(QUOTA_ROWS))),
            ),
            _ => entry.clone(),
        };
        diagnosis.entries.iter().map(shorten).collect()
    }

    /// The Events of a job and its relatives, as many as the rest of its summary leaves room for.
    pub fn job_timeline(&self, summary: &Summary, diagnosis: &Diagnosis) -> Table {
        let others = diagnosis
            .relatives
            .iter()
            .filter(|other| **other != summary.object);
        let subjects: Vec<Object> = [&summary.object]
            .into_iter()
            .chain(others)
            .cloned()
            .collect();
        // The label, the headings, the count of those left out, and a line for what was hidden.
        const AROUND: usize = 4;
        let taken = render::describe(summary, self.now(), Style::default())
            .lines()
            .count();
        let limit = MOST_LINES
            .saturating_sub(taken + AROUND)
            .clamp(1, MOST_EVENTS);
        Table {
            tail_lines: Some(1),
            ..events::timeline(&self.reader, &subjects, self.options().limit(limit))
        }
    }
}
