//! Runs the list of diagnosers on an object.
//!
//! A diagnoser or a Printer may ask for the diagnosis of another object, which may ask in turn. The
//! context keeps that from going round in circles or too deep, and does the work once for each object.

use std::cell::Cell;
use std::rc::Rc;

use super::{DIAGNOSERS, Diagnoser, Diagnosis, Edges, Effort, JobDetails, Report};
use crate::base::object::Object;
use crate::engine::model::{Finding, Link, State, Subject};
use crate::engine::snapshot::{Gap, Reader};

/// How many objects may be asked about, one on behalf of another.
const MAX_DEPTH: usize = 12;

/// What the diagnosers need to know from Printers, which are evaluated a layer above them.
pub trait Printers {
    fn has_printer(&self, object: &Object) -> bool;
    /// Whether its Printer has a related entry with the role `pods`, or of that name.
    fn has_pods_entry(&self, object: &Object) -> bool;
    /// Whether its Printer extends `queued-job`.
    fn is_job_kind(&self, object: &Object) -> bool;
    /// What the `pods` entry finds, if there is one.
    fn pods(&self, context: &Context<'_>, object: &Object) -> Option<Result<Vec<Object>, Gap>>;
    /// The first of the Printer's `states` that holds.
    fn state(&self, context: &Context<'_>, object: &Object) -> Option<Finding>;
    /// What the entries with a `role` find. It is `None` if the Printer leaves it to the walk to
    /// find the object's edges, or there is no Printer.
    fn edges(&self, context: &Context<'_>, object: &Object) -> Option<Edges>;
    /// Whether the user asked for the costly lookups too.
    fn is_all_related(&self) -> bool;
    /// Whether expressions may still run. If not, some may have been cut short.
    fn has_fuel(&self) -> bool;
}

/// All that a diagnoser may use.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub reader: &'a Reader<'a>,
    pub printers: &'a dyn Printers,
    /// The diagnoser on whose behalf this work is done.
    caller: Option<&'a Frame<'a>>,
    depth: usize,
}

/// One diagnoser at work on one object.
struct Frame<'a> {
    object: &'a Object,
    /// Its place in [`DIAGNOSERS`].
    position: usize,
    /// What the diagnosers before it told.
    job: Option<Rc<JobDetails>>,
    /// Set if the object is in a cycle. Its diagnosis then depends on where the cycle was entered.
    is_in_cycle: &'a Cell<bool>,
    caller: Option<&'a Frame<'a>>,
}

/// Which of the diagnosers to run.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pick {
    All,
    Relatives,
    Itself,
}

/// A diagnosis that is kept for the rest of the command.
struct Shared {
    object: Object,
    diagnosis: Diagnosis,
    /// False if another caller could get another result: in a cycle, or at a limit.
    is_final: bool,
}

impl<'a> Context<'a> {
    pub fn new(reader: &'a Reader<'a>, printers: &'a dyn Printers) -> Self {
        Self {
            reader,
            printers,
            caller: None,
            depth: 0,
        }
    }

    /// The context in which to ask about an object on behalf of another. At the limit there is
    /// none, and the summary says that something was left unread.
    pub fn deeper(&self) -> Option<Self> {
        if self.depth == MAX_DEPTH {
            let name = format!("objects more than {MAX_DEPTH} links away");
            self.reader.note_hidden(&Gap::TooFar, name);
            return None;
        }
        Some(Self {
            depth: self.depth + 1,
            ..*self
        })
    }

    /// The same context with another reader, which keeps its own account of what was hidden.
    pub fn reading(&self, reader: &'a Reader<'a>) -> Self {
        Self { reader, ..*self }
    }

    /// Whether an object is of a kind that a queue could run.
    pub fn is_job(&self, object: &Object) -> bool {
        object.is("batch", "Job")
            || self.printers.has_pods_entry(object) && self.printers.is_job_kind(object)
    }

    /// Whether an object is a Job, or its Printer says how to find its Pods.
    pub fn has_pods(&self, object: &Object) -> bool {
        object.is("batch", "Job") || self.printers.has_pods_entry(object)
    }

    /// The diagnosis by the whole list. A diagnoser that asks about the object that it is working
    /// on, as a Printer's state does with `state(self)`, gets the answer of those after it.
    pub fn diagnose(&self, object: &Object, effort: Effort) -> Diagnosis {
        // Most objects that a command prints are no other's part, so keeping theirs would only cost memory.
        let is_printed = self.depth == 0;
        if is_printed || effort == Effort::Full || self.frame_of(object).is_some() {
            return self.conclude(object, effort, &Cell::default());
        }
        let key = format!("{} {}", object.group_kind(), object.full_name());
        let is_reusable = |shared: &Shared| shared.is_final && shared.object == *object;
        let shared = self.reader.memoize_if(&key, is_reusable, |reader| {
            let is_in_cycle = Cell::default();
            let diagnosis = self.reading(reader).conclude(object, effort, &is_in_cycle);
            let is_at_limit = reader.hidden().has(&Gap::TooFar) || !self.printers.has_fuel();
            Shared {
                object: object.clone(),
                diagnosis,
                is_final: !is_in_cycle.get() && !is_at_limit,
            }
        });
        shared.diagnosis.clone()
    }

    /// What an object says of itself, with no regard to its queue or its Pods.
    pub fn own_finding(&self, object: &Object) -> Finding {
        let report = self.run(object, Effort::Brief, Pick::Itself, &Cell::default());
        report.finding.unwrap_or_default()
    }

    /// What an object's queue and Pods say of it.
    pub fn report_from_relatives(&self, object: &Object, effort: Effort) -> Report {
        self.run(object, effort, Pick::Relatives, &Cell::default())
    }

    fn conclude(&self, object: &Object, effort: Effort, is_in_cycle: &Cell<bool>) -> Diagnosis {
        // A reader of its own shows what was hidden from this diagnosis, and not from earlier work.
        let reader = Reader::new(self.reader.snapshot);
        let report = self
            .reading(&reader)
            .run(object, effort, Pick::All, is_in_cycle);
        let hidden = reader.hidden();
        self.reader.merge_hidden(&hidden);

        let mut finding = report.finding.unwrap_or_default();
        if finding.state.is_well() && hidden.has(&Gap::TooFar) {
            let message = "it rests on a chain of objects that is too long to follow to its end";
            finding = Finding::new(State::Unknown, "ChainTooLong", message)
                .incomplete()
                .about(object);
        }
        Diagnosis {
            finding,
            job: report.job,
        }
    }

    fn run(&self, object: &Object, effort: Effort, pick: Pick, is_in_cycle: &Cell<bool>) -> Report {
        let mut first = 0;
        let mut job = None;
        if let Some(frame) = self.frame_of(object) {
            self.mark_cycle(frame);
            first = frame.position + 1;
            job = frame.job.clone();
        }
        for (position, diagnoser) in DIAGNOSERS.iter().enumerate().skip(first) {
            let frame = Frame {
                object,
                position,
                job: job.clone(),
                is_in_cycle,
                caller: self.caller,
            };
            let context = Context {
                caller: Some(&frame),
                ..*self
            };
            let report = match diagnoser {
                Diagnoser::Walk(diagnose) if pick == Pick::All => {
                    diagnose(&context, object, effort)
                }
                Diagnoser::Relatives(diagnose) if pick != Pick::Itself => {
                    diagnose(&context, object, effort)
                }
                Diagnoser::Itself(diagnose) if pick != Pick::Relatives => Report {
                    finding: diagnose(&context, object),
                    job: None,
                },
                _ => continue,
            };
            job = job.or(report.job);
            if let Some(mut finding) = report.finding {
                // A chain starts at the object that was asked about, even if all is said of another.
                if finding
                    .subject
                    .as_ref()
                    .is_some_and(|subject| *subject != Subject::of(object))
                {
                    finding = finding.introduced_by("", Link::Because);
                }
                return Report {
                    finding: Some(finding.about(object)),
                    job,
                };
            }
        }
        Report { finding: None, job }
    }

    /// The frames of the callers, the nearest first.
    fn frames(&self) -> impl Iterator<Item = &'a Frame<'a>> {
        std::iter::successors(self.caller, |frame| frame.caller)
    }

    fn frame_of(&self, object: &Object) -> Option<&'a Frame<'a>> {
        self.frames().find(|frame| frame.object == object)
    }

    /// Notes that the work for the object of `start` has led back to that object. It is no cycle if
    /// the object asks about itself directly.
    fn mark_cycle(&self, start: &Frame<'_>) {
        let mut has_passed_another = false;
        for frame in self.frames() {
            has_passed_another |= frame.object != start.object;
            if has_passed_another {
                frame.is_in_cycle.set(true);
            }
            if std::ptr::eq(frame, start) {
                break;
            }
        }
    }
}
