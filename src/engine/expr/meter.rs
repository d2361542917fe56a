//! The state of one evaluation: its fuel, its clock, and the questions that it asks the caller.
//!
//! The cel and jsonpath-rust crates call back into us with no room for a context, so the state sits
//! in a thread-local while an expression runs. Work is counted and not timed, so the result never
//! depends on the machine.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::Timestamp;

use super::{EvalError, Function};
use crate::base::value::{BYTES_PER_NODE, Value};

/// Something that only the caller can work out about an object, such as its state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Question {
    /// Its state, message and next steps.
    Verdict,
    /// What a queueing system is doing with a job.
    QueuedJob,
    /// A queue's quota, the jobs that hold it, and those that wait for it.
    Queue,
    /// Its Events.
    Events,
}

/// The caller's answers, by question and object.
#[derive(Debug, Default)]
pub struct Answers(BTreeMap<(Question, String), Result<Value, EvalError>>);

impl Answers {
    pub fn insert(&mut self, question: Question, object: &Value, answer: Result<Value, EvalError>) {
        self.0.insert((question, identity(object)), answer);
    }

    pub fn get(&self, question: Question, object: &Value) -> Option<&Result<Value, EvalError>> {
        self.0.get(&(question, identity(object)))
    }

    /// Drops all answers about an object.
    pub fn forget(&mut self, object: &Value) {
        let identity = identity(object);
        self.0.retain(|(_, about), _| *about != identity);
    }
}

/// A text that tells an object from all others.
fn identity(object: &Value) -> String {
    let parts = ["apiVersion", "kind", "metadata.namespace", "metadata.name"];
    parts.map(|path| object.at(path).str()).join("\n")
}

/// What an expression may use, and what it has used.
#[derive(Default)]
pub struct Run {
    /// Steps left. Once it is negative, every further step fails.
    pub fuel: i64,
    pub now: Timestamp,
    /// Whether the output is wide, so that `cut` cuts nothing.
    pub wide: bool,
    pub functions: Arc<[Function]>,
    pub answers: Answers,
    /// Questions that had no answer. The caller answers them and evaluates again.
    pub asked: Vec<(Question, Value)>,
    /// Regular expressions whose compiling has been paid for.
    pub patterns: BTreeSet<String>,
}

thread_local! {
    static CURRENT: RefCell<Run> = RefCell::default();
}

impl Run {
    /// Makes this the current run for the length of `work`.
    pub(super) fn during<T>(
        &mut self,
        work: impl FnOnce() -> Result<T, EvalError>,
    ) -> Result<T, EvalError> {
        self.swap_with_current();
        let result = work();
        self.swap_with_current();
        // `||` and `exists` can swallow an error, but not this one.
        if self.fuel < 0 {
            Err(EvalError::Runaway)
        } else {
            result
        }
    }

    fn swap_with_current(&mut self) {
        with(|current| std::mem::swap(current, self));
    }
}

/// Gives access to the current run.
pub(super) fn with<T>(read: impl FnOnce(&mut Run) -> T) -> T {
    CURRENT.with_borrow_mut(read)
}

/// Pays for work that is about to be done.
pub(super) fn charge(steps: usize) -> Result<(), EvalError> {
    with(|run| {
        run.fuel = run
            .fuel
            .saturating_sub(i64::try_from(steps).unwrap_or(i64::MAX));
        if run.fuel < 0 {
            Err(EvalError::Runaway)
        } else {
            Ok(())
        }
    })
}

/// Pays for reading or writing this many bytes of text.
pub(super) fn charge_bytes(bytes: usize) -> Result<(), EvalError> {
    charge(bytes / BYTES_PER_NODE)
}

pub(super) fn is_wide() -> bool {
    with(|run| run.wide)
}

pub(super) fn now() -> Timestamp {
    with(|run| run.now)
}

/// How many questions have found no answer in this pass.
pub(super) fn unanswered() -> usize {
    with(|run| run.asked.len())
}
