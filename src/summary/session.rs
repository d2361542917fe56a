//! The work on one object: its verdict, fields and Events, under one cost limit.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use jiff::Timestamp;

use super::evaluator::Evaluator;
use super::{Options, Summariser, generic};
use crate::events;
use crate::expr::{Fault, Question};
use crate::model::{Entry, Summary, Table, Verdict};
use crate::object::Object;
use crate::printer::Printer;
use crate::snapshot::{Reader, Snapshot};
use crate::text::{and_list, time};
use crate::value::{Value, value};

/// The steps that one expression may take, and those that each node of input adds.
const FUEL: i64 = 500_000;
const FUEL_PER_NODE: i64 = 40;
/// All of an object's expressions together may cost this many times one expression's limit.
const SHARES: i64 = 3;
/// How long a chain of `state(x)` calls may grow.
const MAX_DEPTH: usize = 4;
const EVENTS_SHOWN: usize = 10;

pub(super) struct Session<'a> {
    pub summariser: &'a Summariser<'a>,
    pub reader: Reader<'a>,
    /// What one expression may cost.
    pub allowance: Cell<i64>,
    pub spent: Cell<i64>,
    /// The objects whose verdicts are being worked out.
    judging: RefCell<Vec<Object>>,
}

impl<'a> Session<'a> {
    pub fn new(summariser: &'a Summariser<'a>, snapshot: &'a Snapshot, object: &Object) -> Self {
        let (spent, judging) = Default::default();
        let session = Self { summariser, reader: Reader::new(snapshot), allowance: FUEL.into(), spent, judging };
        session.allow_for(object.size());
        session
    }

    pub fn now(&self) -> Timestamp {
        self.reader.snapshot.now
    }

    pub fn options(&self) -> Options {
        self.summariser.options
    }

    /// Large input is no runaway, so the limit grows with what was read, up to a ceiling.
    pub fn allow_for(&self, nodes: usize) {
        let more = i64::try_from(nodes).unwrap_or(i64::MAX).saturating_mul(FUEL_PER_NODE);
        self.allowance.set(self.allowance.get().saturating_add(more).min(4 * FUEL));
    }

    /// The fuel for the next expression.
    pub fn fuel(&self) -> i64 {
        self.allowance.get().min(self.allowance.get() * SHARES - self.spent.get())
    }

    fn printer_for(&self, object: &Object) -> Option<Arc<Printer>> {
        self.summariser.catalog.printer_for(&object.group_kind(), object.version())
    }

    pub fn summary(&self, object: &Object) -> Summary {
        let printer = self.printer_for(object);
        let evaluator = printer.as_deref().map(|printer| Evaluator::new(self, printer, object));
        let verdict = self.verdict(object, evaluator.as_ref());
        let mut entries: Vec<Entry> = deletion(object, self.now()).into_iter().collect();
        match &evaluator {
            Some(evaluator) if !evaluator.printer.fields.is_empty() => entries.extend(evaluator.fields()),
            _ => entries.extend(generic::entries(object, self.columns(object, evaluator.as_ref()), self)),
        }
        entries.retain(|entry| !entry.body.is_empty());
        let events = match self.options().events {
            true => events::timeline(&self.reader, std::slice::from_ref(object), self.options().limit(EVENTS_SHOWN)),
            false => Table::default(),
        };
        self.finish(object, printer.as_deref(), verdict, entries, events)
    }

    pub fn row(&self, object: &Object) -> Summary {
        let printer = self.printer_for(object);
        let evaluator = printer.as_deref().map(|printer| Evaluator::new(self, printer, object));
        let verdict = self.verdict(object, evaluator.as_ref());
        let columns = self.columns(object, evaluator.as_ref());
        self.finish(object, printer.as_deref(), verdict, columns, Table::default())
    }

    fn finish(
        &self,
        object: &Object,
        printer: Option<&Printer>,
        verdict: Verdict,
        entries: Vec<Entry>,
        events: Table,
    ) -> Summary {
        let cluster_printer = printer.and_then(Printer::name_in_cluster).map(str::to_owned);
        let (object, hidden) = (object.clone(), self.reader.hidden());
        Summary { object, verdict, workloads: Vec::new(), entries, events, hidden, cluster_printer }
    }

    /// The Printer's columns, or else the CRD's.
    fn columns(&self, object: &Object, evaluator: Option<&Evaluator<'_>>) -> Vec<Entry> {
        if let Some(evaluator) = evaluator.filter(|evaluator| !evaluator.printer.columns.is_empty()) {
            return evaluator.columns();
        }
        let printer = generic::crd_columns(object, self);
        printer.map(|printer| Evaluator::new(self, &printer, &generic::masked(object)).columns()).unwrap_or_default()
    }

    fn verdict(&self, object: &Object, evaluator: Option<&Evaluator<'_>>) -> Verdict {
        // A state that asks for its own object's state gets the generic rule's.
        let is_circular = self.judging.borrow().len() >= MAX_DEPTH || self.judging.borrow().contains(object);
        self.judging.borrow_mut().push(object.clone());
        let stated = evaluator.filter(|_| !is_circular).and_then(Evaluator::verdict);
        self.judging.borrow_mut().pop();
        stated.unwrap_or_else(|| generic::verdict(object))
    }

    /// What an expression asked about an object.
    pub fn answer(&self, question: Question, about: &Value) -> Result<Value, Fault> {
        self.spent.set(self.spent.get() + 100 + about.size() as i64);
        let object = Object::new(about.clone());
        let printer = self.printer_for(&object);
        let evaluator = printer.as_deref().map(|printer| Evaluator::new(self, printer, &object));
        match question {
            Question::Verdict => {
                let Verdict { state, message, .. } = self.verdict(&object, evaluator.as_ref());
                Ok(value!({"state": state, "message": message}))
            }
        }
    }
}

/// No Printer needs to remember this, and no summary may leave it out.
fn deletion(object: &Object, now: Timestamp) -> Option<Entry> {
    let since = time::relative(object["metadata"]["deletionTimestamp"].time()?, now);
    let finalizers: Vec<&str> = object["metadata"]["finalizers"].list().iter().map(Value::str).collect();
    let held = if finalizers.is_empty() { String::new() } else { format!("; held by {}", and_list(&finalizers)) };
    Some(Entry::text("Deleted", format!("{since}{held}")))
}
