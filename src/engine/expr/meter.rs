//! The state of one evaluation: its fuel, above all.
//!
//! The cel and jsonpath-rust crates call back into us with no room for a context, so the state sits in a thread-local
//! for the length of one expression. Work is counted rather than timed, so the result never depends on the machine.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::Timestamp;

use super::{EvalError, Function};
use crate::base::value::{BYTES_PER_NODE, Value};

/// Something that only the caller can work out about an object, such as its state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Question {
    Verdict,
    /// What Kueue is doing with a job or a Workload.
    Kueue,
    /// The quota, holders and line of one of Kueue's queues.
    Queue,
}

/// The caller's answers, by question and object.
#[derive(Debug, Default)]
pub struct Answers(BTreeMap<(Question, String), Result<Value, EvalError>>);

impl Answers {
    pub fn insert(&mut self, question: Question, object: &Value, answer: Result<Value, EvalError>) {
        self.0.insert(Self::key(question, object), answer);
    }

    pub fn get(&self, question: Question, object: &Value) -> Option<&Result<Value, EvalError>> {
        self.0.get(&Self::key(question, object))
    }

    pub fn forget(&mut self, object: &Value) {
        self.0.retain(|key, _| *key != Self::key(key.0, object));
    }

    fn key(question: Question, object: &Value) -> (Question, String) {
        let parts = ["apiVersion", "kind", "metadata.namespace", "metadata.name"];
        (question, parts.map(|path| object.at(path).str()).join("\n"))
    }
}

/// What an expression may use, and what it has used.
#[derive(Default)]
pub struct Run {
    /// Steps left. Once it is negative, every further step fails.
    pub fuel: i64,
    pub now: Timestamp,
    /// Whether `cut` leaves everything.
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
        CURRENT.with_borrow_mut(|current| std::mem::swap(current, self));
        let result = work();
        CURRENT.with_borrow_mut(|current| std::mem::swap(current, self));
        // `||` and `exists` can swallow an error, but not this one.
        if self.fuel < 0 {
            Err(EvalError::Runaway)
        } else {
            result
        }
    }
}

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
