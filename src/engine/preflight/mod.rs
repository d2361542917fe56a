//! Says what would become of manifests, from the API server's answers to dry runs of them.
//!
//! `parts` makes the Jobs and Pods that a controller would, so that they can be tried too. `verdict`
//! turns the answers into a summary, and `changes` finds what admission did to an object. `update`
//! knows what differs when the object exists already.

mod changes;
mod parts;
mod update;
mod verdict;

use std::collections::BTreeSet;

pub use self::parts::{parts_of, without_planned};
pub use self::verdict::summarise;
use crate::base::object::Object;
use crate::base::reference::Reference;
use crate::base::value::Value;

/// The objects of the files that do not exist yet. A dry run does not make them, so what needs one
/// cannot be tried in full.
pub type Planned = BTreeSet<Reference>;

/// All that was tried for one manifest.
pub struct Trial {
    /// The manifest, in the namespace that it would go to.
    pub object: Object,
    /// The object that it would update.
    pub live: Option<Object>,
    pub own: Attempt,
    pub parts: Vec<Attempt>,
}

/// Something to send as a dry run.
#[derive(Clone)]
pub struct Submission {
    /// It is whole, with a Secret's values, and so is never shown.
    pub body: Value,
    pub is_update: bool,
    /// For a part, the place of its template.
    pub path: String,
    /// How many of it there would be at once.
    pub count: i64,
    /// The planned objects that it names, and was sent without.
    pub left_out: Vec<Reference>,
}

impl Submission {
    pub fn new(body: Value) -> Self {
        Self {
            body,
            is_update: false,
            path: String::new(),
            count: 1,
            left_out: Vec::new(),
        }
    }
}

pub struct Attempt {
    pub sent: Submission,
    pub reply: Reply,
}

pub struct Reply {
    pub outcome: Outcome,
    pub warnings: Vec<String>,
}

pub enum Outcome {
    /// The object as it would be stored, with its `managedFields`.
    Accepted(Value),
    Refused {
        code: u16,
        message: String,
    },
    /// The server has no such kind, or not in that version.
    NotServed,
    /// Why no answer came.
    Unanswered(String),
}

impl Attempt {
    pub fn accepted(&self) -> Option<&Value> {
        match &self.reply.outcome {
            Outcome::Accepted(object) => Some(object),
            _ => None,
        }
    }
}

impl Trial {
    pub fn attempts(&self) -> impl Iterator<Item = &Attempt> {
        std::iter::once(&self.own).chain(&self.parts)
    }

    /// Whether any request got no answer, so that the trial says nothing for sure.
    pub fn is_unanswered(&self) -> bool {
        self.attempts()
            .any(|attempt| matches!(attempt.reply.outcome, Outcome::Unanswered(_)))
    }
}
