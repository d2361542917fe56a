//! The work on one object: its verdict, fields and Events, under one budget.

use std::cell::{self, OnceCell};
use std::sync::Arc;

use jiff::Timestamp;

use super::budget::{self, Budget};
use super::evaluator::{Evaluator, Memory};
use super::fields::drop_namesakes;
use super::{Options, Summariser, generic};
use crate::base::object::Object;
use crate::base::redact;
use crate::base::text::{and_list, time};
use crate::base::value::Value;
use crate::engine::diagnose::{
    self, Context, Diagnosis, Edges, Effort, JobDetails, Printers, events, policies,
};
use crate::engine::expr::{EvalError, Question};
use crate::engine::model::{Body, Cell, Entry, Finding, Summary, Timeline};
use crate::engine::printer::{Printer, Rank, Related, Role};
use crate::engine::render;
use crate::engine::snapshot::{Gap, Hidden, Reader, Snapshot};

const EVENTS_SHOWN: usize = 10;
/// A job's summary has more above its Events, so it shows fewer of them and only short tables.
const JOB_EVENTS_SHOWN: usize = 6;
const JOB_TABLE_ROWS: usize = 3;
const VIOLATIONS_SHOWN: usize = 3;
/// What an answer to a question costs, besides the size of the question and of the answer.
const ANSWER_COST: i64 = 100;

pub(super) struct Session<'a> {
    pub summariser: &'a Summariser<'a>,
    pub reader: Reader<'a>,
    pub budget: Budget,
    /// The object that is summarised.
    object: &'a Object,
    /// Its diagnosis, once that is complete.
    diagnosis: OnceCell<Diagnosis>,
    /// What its Printer worked out for its states, which its fields need not work out again.
    memory: OnceCell<Memory>,
    /// Whether an expression has failed, for a field or for a verdict that the summary uses.
    has_error: cell::Cell<bool>,
}

impl<'a> Session<'a> {
    pub fn new(summariser: &'a Summariser<'a>, snapshot: &'a Snapshot, object: &'a Object) -> Self {
        let budget = Budget::new();
        budget.allow_for(object.size());
        Self {
            summariser,
            reader: Reader::new(snapshot),
            budget,
            object,
            diagnosis: OnceCell::new(),
            memory: OnceCell::new(),
            has_error: cell::Cell::new(false),
        }
    }

    pub fn now(&self) -> Timestamp {
        self.reader.snapshot.now
    }

    pub fn options(&self) -> Options {
        self.summariser.options
    }

    pub fn context(&self) -> Context<'_> {
        Context::new(&self.reader, self)
    }

    pub fn printer_for(&self, object: &Object) -> Option<Arc<Printer>> {
        self.summariser
            .catalog
            .printer_for(&object.group_kind(), object.version())
    }

    pub fn summary(&self) -> Summary {
        let printer = self.printer_for(self.object);
        let diagnosis = self.diagnose(Effort::Full);
        let mut summary = self.heading(diagnosis, printer.as_deref());
        let top_owner = self.top_owner(&summary);
        summary.entries.extend(top_owner);
        summary.entries.extend(deletion(self.object, self.now()));
        if self.options().policies {
            summary.policies = Some(policies::applying(&self.context(), self.object));
        }
        summary.entries.extend(self.violations());
        if let Some(job) = &diagnosis.job {
            summary.entries.extend(self.job_entries(job));
        }
        self.add_fields(&mut summary, printer.as_deref());
        summary.entries.retain(|entry| !entry.body.is_empty());
        if self.options().events {
            summary.events = self.timeline(diagnosis.job.as_deref());
        }
        self.finish(summary)
    }

    pub fn row(&self) -> Summary {
        let printer = self.printer_for(self.object);
        let mut row = self.heading(self.diagnose(Effort::Brief), printer.as_deref());
        row.entries = self.columns(printer.as_deref());
        self.finish(row)
    }

    pub fn tree(&self) -> Summary {
        let printer = self.printer_for(self.object);
        let mut summary = self.heading(self.diagnose(Effort::Brief), printer.as_deref());
        summary.tree = Some(Box::new(diagnose::tree(&self.context(), self.object)));
        self.finish(summary)
    }

    /// Adds what is known only when all the work is done.
    fn finish(&self, mut summary: Summary) -> Summary {
        self.note_errors_in(&summary.finding);
        summary.has_error = self.has_error.get();
        summary.hidden = self.reader.hidden();
        summary
    }

    /// The cell that shows an error. Making one marks the summary as having an error.
    pub fn error_cell(&self, error: EvalError) -> Cell {
        self.has_error.set(true);
        Cell::error(error)
    }

    fn note_errors_in(&self, finding: &Finding) {
        if finding.chain().any(|link| link.has_error) {
            self.has_error.set(true);
        }
    }

    pub fn verdict(&self) -> Summary {
        self.finish(self.heading(self.diagnose(Effort::Brief), None))
    }

    fn diagnose(&self, effort: Effort) -> &Diagnosis {
        let diagnosis = self.context().diagnose(self.object, effort);
        // Until now `state(self)` has meant the state without the Printer's rules.
        if let Some(memory) = self.memory.get() {
            memory.forget_answers_about(self.object);
        }
        self.diagnosis.get_or_init(|| diagnosis)
    }

    /// A summary with its verdict, and no entries yet.
    fn heading(&self, diagnosis: &Diagnosis, printer: Option<&Printer>) -> Summary {
        let job = diagnosis.job.clone().unwrap_or_default();
        Summary {
            object: self.object.clone(),
            finding: diagnosis.finding.clone(),
            is_job: diagnosis.job.is_some(),
            workloads: job.workloads.clone(),
            queues: job.queues.clone(),
            entries: Vec::new(),
            events: Timeline::default(),
            hidden: Hidden::default(),
            cluster_printer: printer
                .and_then(Printer::name_in_cluster)
                .map(str::to_owned),
            tree: None,
            policies: None,
            has_error: false,
        }
    }

    fn job_entries(&self, job: &JobDetails) -> Vec<Entry> {
        let mut entries = job.entries.clone();
        for entry in &mut entries {
            if let Body::Table(table) = &mut entry.body {
                *table = std::mem::take(table).first(self.options().limit(JOB_TABLE_ROWS));
            }
        }
        entries
    }

    /// Adds the Printer's fields, and the generic ones if it has none or asks for them.
    fn add_fields(&self, summary: &mut Summary, printer: Option<&Printer>) {
        let mut fields = Vec::new();
        if let Some(printer) = printer
            && !printer.fields.is_empty()
        {
            fields = self.evaluator(self.context(), printer).fields();
            if !printer.generic_summary {
                return summary.entries.append(&mut fields);
            }
        }
        // A queued job's spec is mostly Pod templates, which would bury the verdict.
        let skips_spec = diagnose::is_queued(summary) && !self.options().wide;
        let mut columns = match printer {
            Some(printer) if skips_spec => self.evaluator(self.context(), printer).columns(),
            None if skips_spec => Vec::new(),
            _ => self.columns(printer),
        };
        drop_namesakes(&mut columns, &fields);
        summary.entries.extend(fields);
        let rest = if skips_spec {
            columns
        } else {
            generic::entries(summary, columns, self)
        };
        summary.entries.extend(rest);
    }

    /// The Printer's columns, or else the CRD's.
    fn columns(&self, printer: Option<&Printer>) -> Vec<Entry> {
        if let Some(printer) = printer
            && !printer.columns.is_empty()
        {
            return self.evaluator(self.context(), printer).columns();
        }
        let Some(printer) = generic::crd_columns(self.object, self) else {
            return Vec::new();
        };
        // Whoever wrote the CRD did not choose to show a credential to this user.
        let object = redact::object(self.object);
        Evaluator::new(self, self.context(), &printer, &object).columns()
    }

    /// The evaluator of the summarised object's own Printer.
    fn evaluator<'e>(&'e self, context: Context<'e>, printer: &'e Printer) -> Evaluator<'e> {
        let memory = self.memory.get_or_init(|| Memory::new(self, printer));
        Evaluator::with_memory(self, context, printer, self.object, memory.clone())
    }

    fn evaluator_for<'e>(
        &'e self,
        context: Context<'e>,
        printer: &'e Printer,
        object: &'e Object,
    ) -> Evaluator<'e> {
        if object == self.object {
            return self.evaluator(context, printer);
        }
        Evaluator::new(self, context, printer, object)
    }

    /// The object at the top of this one's owners. A queued job's own fields name that already.
    fn top_owner(&self, summary: &Summary) -> Option<Entry> {
        if !summary.workloads.is_empty() {
            return None;
        }
        // An owner that cannot be read is still named, by the reference to it.
        let owners = diagnose::owners(&Reader::new(self.reader.snapshot), self.object);
        // The direct owner is among the generic fields, or else left to the Printer.
        let [_, .., top] = owners.as_slice() else {
            return None;
        };
        Some(Entry::text(
            "Part of",
            format!("{} {}", top.kind.kind, top.name),
        ))
    }

    /// The policies that the object's own report says it fails. The list of policies has them too.
    fn violations(&self) -> Option<Entry> {
        if self.options().policies {
            return None;
        }
        let failed = policies::violations(self.reader.snapshot, self.object);
        if failed.is_empty() {
            return None;
        }
        let limit = self.options().limit(VIOLATIONS_SHOWN);
        Some(render::violations(failed, limit))
    }

    fn timeline(&self, job: Option<&JobDetails>) -> Timeline {
        let mut objects = vec![self.object.clone()];
        let mut limit = EVENTS_SHOWN;
        if let Some(job) = job {
            limit = JOB_EVENTS_SHOWN;
            for relative in &job.relatives {
                if !objects.contains(relative) {
                    objects.push(relative.clone());
                }
            }
        }
        events::timeline(&self.reader, &objects, self.options().limit(limit))
    }

    /// Answers a CEL function, such as `state(x)`, that needs more than its argument.
    pub fn answer(
        &self,
        context: &Context<'_>,
        question: Question,
        about: &Value,
    ) -> Result<Value, EvalError> {
        let context = context.deeper().ok_or(EvalError::Unknown)?;
        let object = Object::new(about.clone());
        let answer = match question {
            Question::Verdict => {
                let finding = self.diagnosis_of(&context, &object).finding;
                self.note_errors_in(&finding);
                Value::map([
                    ("state", finding.state.to_string().into()),
                    ("message", render::message(&finding).into()),
                    (
                        "next",
                        finding
                            .steps
                            .iter()
                            .map(|step| Value::from(step.text()))
                            .collect(),
                    ),
                ])
            }
            Question::QueuedJob => diagnose::job_view(
                context.reader,
                &object,
                &self.diagnosis_of(&context, &object),
            ),
            Question::Queue => diagnose::queue_view(&context, &object),
            Question::Events => events::view(context.reader, &object),
        };
        self.budget.allow_for(answer.size());
        self.budget
            .spend(ANSWER_COST + budget::steps(about.size() + answer.size()));
        Ok(answer)
    }

    /// The summarised object keeps the diagnosis that is on its Status line.
    fn diagnosis_of(&self, context: &Context<'_>, object: &Object) -> Diagnosis {
        match self.diagnosis.get() {
            Some(diagnosis) if object == self.object => diagnosis.clone(),
            _ => context.diagnose(object, Effort::Brief),
        }
    }
}

impl Printers for Session<'_> {
    fn has_printer(&self, object: &Object) -> bool {
        self.printer_for(object).is_some()
    }

    fn has_pods_entry(&self, object: &Object) -> bool {
        self.printer_for(object)
            .as_deref()
            .and_then(pods_entry)
            .is_some()
    }

    fn is_job_kind(&self, object: &Object) -> bool {
        let Some(printer) = self.printer_for(object) else {
            return false;
        };
        printer
            .definitions
            .iter()
            .any(|definition| definition.name == "queued-job")
    }

    fn pods(&self, context: &Context<'_>, object: &Object) -> Option<Result<Vec<Object>, Gap>> {
        let printer = self.printer_for(object)?;
        let mut entries = printer
            .related
            .iter()
            .filter(|entry| entry.role == Some(Role::Pods));
        let first = entries.next()?;
        self.budget.allow_for(object.size());
        let evaluator = Evaluator::new(self, *context, &printer, object);
        let mut found = evaluator.related(first).or(Err(Gap::NotRead));
        // A further entry that cannot be read is named as hidden, and does not hide the first.
        for entry in entries {
            let more = evaluator.related(entry).unwrap_or_default();
            if let Ok(pods) = &mut found {
                pods.extend(more);
            }
        }
        Some(found)
    }

    fn state(&self, context: &Context<'_>, object: &Object) -> Option<Finding> {
        let printer = self.printer_for(object)?;
        self.evaluator_for(*context, &printer, object).state()
    }

    fn edges(&self, context: &Context<'_>, object: &Object) -> Option<Edges> {
        let printer = self.printer_for(object)?;
        // A Printer with lookups of its own has said which objects matter, and so has a built-in.
        let is_built_in = printer.definitions.iter().any(|definition| {
            definition.origin.rank == Rank::BuiltIn
                && !definition.document["spec"]["match"].is_null()
        });
        if printer.related.is_empty() && !is_built_in {
            return None;
        }
        let mut edges = Edges::default();
        for entry in &printer.related {
            let list = match entry.role {
                Some(Role::Parts) => &mut edges.parts,
                Some(Role::DependsOn) => &mut edges.dependencies,
                Some(Role::Pods) | None => continue,
            };
            list.extend(
                self.evaluator_for(*context, &printer, object)
                    .related(entry)
                    .unwrap_or_default(),
            );
        }
        Some(edges)
    }

    fn is_all_related(&self) -> bool {
        self.options().all_related
    }

    fn has_fuel(&self) -> bool {
        self.budget.fuel() > 0
    }
}

fn pods_entry(printer: &Printer) -> Option<&Related> {
    printer
        .related
        .iter()
        .find(|entry| entry.role == Some(Role::Pods))
}

/// The entry for an object that is being deleted. Every summary has it, whatever its Printer says.
fn deletion(object: &Object, now: Timestamp) -> Option<Entry> {
    let metadata = &object["metadata"];
    let deadline = metadata["deletionTimestamp"].time()?;
    let mut text = time::relative(deadline, now);
    // The timestamp of a Pod is the end of its grace period, and not when it was deleted.
    if deadline > now {
        text = format!("its grace period ends {text}");
    }
    let finalizers: Vec<&str> = metadata["finalizers"]
        .list()
        .iter()
        .map(Value::str)
        .collect();
    if !finalizers.is_empty() {
        text.push_str(&format!("; held by {}", and_list(&finalizers)));
    }
    Some(Entry::text("Deleted", text))
}
