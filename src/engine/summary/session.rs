//! The work on one object: its verdict, fields and Events, under one cost limit.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use jiff::Timestamp;

use super::evaluator::Evaluator;
use super::{Options, Summariser, generic};
use crate::base::object::Object;
use crate::base::redact;
use crate::base::text::{and_list, time};
use crate::base::value::Value;
use crate::engine::diagnose::events;
use crate::engine::diagnose::kueue::{self, Diagnosis};
use crate::engine::expr::{EvalError, Question};
use crate::engine::model::{Entry, Summary, Table, Verdict};
use crate::engine::printer::Printer;
use crate::engine::snapshot::{Hidden, Reader, Snapshot};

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
    /// How many questions are being answered, one inside another.
    depth: Cell<usize>,
    pub diagnoses: RefCell<Vec<(Object, Option<Rc<Diagnosis>>)>>,
}

impl<'a> Session<'a> {
    pub fn new(summariser: &'a Summariser<'a>, snapshot: &'a Snapshot, object: &Object) -> Self {
        let (spent, judging, depth, diagnoses) = Default::default();
        let session = Self {
            summariser,
            reader: Reader::new(snapshot),
            allowance: FUEL.into(),
            spent,
            judging,
            depth,
            diagnoses,
        };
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
        let more = i64::try_from(nodes)
            .unwrap_or(i64::MAX)
            .saturating_mul(FUEL_PER_NODE);
        self.allowance
            .set(self.allowance.get().saturating_add(more).min(4 * FUEL));
    }

    /// The fuel for the next expression.
    pub fn fuel(&self) -> i64 {
        self.allowance
            .get()
            .min(self.allowance.get() * SHARES - self.spent.get())
    }

    pub fn printer_for(&self, object: &Object) -> Option<Arc<Printer>> {
        self.summariser
            .catalog
            .printer_for(&object.group_kind(), object.version())
    }

    pub fn summary(&self, object: &Object) -> Summary {
        let (printer, diagnosis) = (self.printer_for(object), self.diagnosis(object, false));
        let evaluator = printer
            .as_deref()
            .map(|printer| Evaluator::new(self, printer, object));
        let mut summary = self.heading(object, evaluator.as_ref());
        summary.entries.extend(deletion(object, self.now()));
        summary.entries.extend(
            diagnosis
                .iter()
                .flat_map(|diagnosis| self.job_entries(diagnosis)),
        );
        summary.entries.extend(match &evaluator {
            Some(evaluator) if !evaluator.printer.fields.is_empty() => evaluator.fields(),
            // A job's spec is mostly Pod templates, which would bury the verdict.
            _ if kueue::is_involved(&summary) && !self.options().wide => {
                evaluator.iter().flat_map(Evaluator::columns).collect()
            }
            _ => generic::entries(object, self.columns(object, evaluator.as_ref()), self),
        });
        summary.entries.retain(|entry| !entry.body.is_empty());
        summary.events = match diagnosis {
            _ if !self.options().events => Table::default(),
            Some(diagnosis) => self.job_timeline(&summary, &diagnosis),
            None => events::timeline(
                &self.reader,
                std::slice::from_ref(object),
                self.options().limit(EVENTS_SHOWN),
            ),
        };
        Summary {
            hidden: self.reader.hidden(),
            ..summary
        }
    }

    pub fn row(&self, object: &Object) -> Summary {
        let printer = self.printer_for(object);
        let evaluator = printer
            .as_deref()
            .map(|printer| Evaluator::new(self, printer, object));
        let heading = self.heading(object, evaluator.as_ref());
        let entries = self.columns(object, evaluator.as_ref());
        Summary {
            entries,
            hidden: self.reader.hidden(),
            ..heading
        }
    }

    /// A summary with its verdict, and no entries yet.
    fn heading(&self, object: &Object, evaluator: Option<&Evaluator<'_>>) -> Summary {
        let diagnosis = self.diagnosis(object, true).unwrap_or_default();
        Summary {
            object: object.clone(),
            verdict: self.verdict(object, evaluator),
            workloads: diagnosis.workloads.clone(),
            queues: diagnosis.queues.clone(),
            entries: Vec::new(),
            events: Table::default(),
            hidden: Hidden::default(),
            cluster_printer: evaluator
                .and_then(|evaluator| evaluator.printer.name_in_cluster())
                .map(str::to_owned),
        }
    }

    /// The Printer's columns, or else the CRD's.
    fn columns(&self, object: &Object, evaluator: Option<&Evaluator<'_>>) -> Vec<Entry> {
        if let Some(evaluator) = evaluator.filter(|evaluator| !evaluator.printer.columns.is_empty())
        {
            return evaluator.columns();
        }
        let printer = generic::crd_columns(object, self);
        printer
            .map(|printer| Evaluator::new(self, &printer, &redact::object(object)).columns())
            .unwrap_or_default()
    }

    /// No Printer overrides what Kueue is doing with a job.
    fn verdict(&self, object: &Object, evaluator: Option<&Evaluator<'_>>) -> Verdict {
        let diagnosed = self
            .diagnosis(object, true)
            .and_then(|diagnosis| diagnosis.verdict.clone());
        diagnosed.unwrap_or_else(|| self.stated_verdict(object, evaluator))
    }

    pub fn stated_verdict(&self, object: &Object, evaluator: Option<&Evaluator<'_>>) -> Verdict {
        // A state that asks for its own object's state gets the generic rule's.
        let is_circular = self.judging.borrow().contains(object);
        self.judging.borrow_mut().push(object.clone());
        let stated = evaluator
            .filter(|_| !is_circular)
            .and_then(Evaluator::verdict);
        self.judging.borrow_mut().pop();
        stated.unwrap_or_else(|| generic::verdict(object))
    }

    /// What an expression asked about an object.
    pub fn answer(&self, question: Question, about: &Value) -> Result<Value, EvalError> {
        if self.depth.get() == MAX_DEPTH {
            return Err(EvalError::Unknown);
        }
        self.depth.update(|depth| depth + 1);
        let object = Object::new(about.clone());
        let answer = match question {
            Question::Verdict => {
                let printer = self.printer_for(&object);
                let evaluator = printer
                    .as_deref()
                    .map(|printer| Evaluator::new(self, printer, &object));
                let Verdict { state, message, .. } = self.verdict(&object, evaluator.as_ref());
                Value::map([
                    ("state", state.to_string().into()),
                    ("message", message.into()),
                ])
            }
            Question::Kueue => kueue::view(
                &self.reader,
                &object,
                &self.diagnosis(&object, true).unwrap_or_default(),
            ),
            Question::Queue => kueue::queue_view(&self.reader, self, &object),
        };
        self.depth.update(|depth| depth - 1);
        self.allow_for(answer.size());
        self.spent
            .update(|spent| spent + 100 + (about.size() + answer.size()) as i64);
        Ok(answer)
    }
}

/// No Printer needs to remember this, and no summary may leave it out.
fn deletion(object: &Object, now: Timestamp) -> Option<Entry> {
    let since = time::relative(object["metadata"]["deletionTimestamp"].time()?, now);
    let finalizers: Vec<&str> = object["metadata"]["finalizers"]
        .list()
        .iter()
        .map(Value::str)
        .collect();
    let held = if finalizers.is_empty() {
        String::new()
    } else {
        format!("; held by {}", and_list(&finalizers))
    };
    Some(Entry::text("Deleted", format!("{since}{held}")))
}
