//! A verdict as data: an object's state, the reason for it, and what to do next.
//!
//! A finding may have another as its cause, which makes a chain from the object that was asked
//! about to the one at fault. `render::message` turns the chain into one sentence.

use jiff::Timestamp;

use super::State;
use crate::base::object::{GroupKind, Object, split_api_version};
use crate::base::reference::Reference;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Finding {
    pub state: State,
    /// A stable CamelCase code for scripts, such as `ImagePullBackOff`.
    pub reason: String,
    /// The object that it is about. A diagnoser may leave it out where that is the one diagnosed.
    pub subject: Option<Subject>,
    /// What is known about the subject itself. It does not repeat the cause's message.
    pub message: String,
    /// Whether the message goes on from the subject's name, as "keeps crashing" does.
    pub is_predicate: bool,
    /// How many other objects are like the subject, and have no finding of their own.
    pub others: usize,
    /// The same in a few words for a table's cell, or empty.
    pub label: String,
    pub steps: Vec<Step>,
    pub basis: Basis,
    /// The quota that the subject waits for, if that is its trouble.
    pub shortages: Vec<Shortage>,
    /// What the message repeats from the subject's status, so that a summary need not show it twice.
    pub quotes: Vec<Quote>,
    /// Whether a Printer's expression failed, so that the message or a step is that error.
    pub has_error: bool,
    /// How long a promise may stand, if its diagnoser knows.
    pub deadline: Option<Deadline>,
    pub cause: Option<Box<Cause>>,
}

/// A state that has held for more than `seconds` from `since` is no longer believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deadline {
    pub since: Timestamp,
    pub seconds: i64,
}

/// A piece of a status that a finding's message repeats.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Quote {
    /// A whole condition: its type, status, reason and message.
    Condition(ConditionId),
    /// A controller's own words, such as a message or a phase.
    Text(String),
}

/// Tells a condition from the others in a status.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConditionId {
    /// The part that has it, such as `listeners[https]`. It is empty for the object's own.
    pub part: String,
    pub condition_type: String,
    /// Two parts may have one name. Then the reason or the generation tells them apart.
    pub reason: String,
    pub observed_generation: Option<i64>,
}

/// The object that a finding is about. It may be one that is missing.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Subject {
    pub api_version: String,
    pub kind: String,
    pub namespace: Option<String>,
    pub name: String,
}

impl Subject {
    pub fn reference(&self) -> Reference {
        let kind = GroupKind::new(split_api_version(&self.api_version).0, &self.kind);
        Reference::new(kind, self.namespace.as_deref(), &self.name)
    }

    /// An object that was not read, in this version of its group.
    pub fn named(reference: &Reference, version: &str) -> Self {
        let group = &reference.kind.group;
        Self {
            api_version: if group.is_empty() {
                version.to_owned()
            } else {
                format!("{group}/{version}")
            },
            kind: reference.kind.kind.clone(),
            namespace: reference.namespace.clone(),
            name: reference.name.clone(),
        }
    }

    pub fn of(object: &Object) -> Self {
        Self {
            api_version: object["apiVersion"].str().to_owned(),
            kind: object.kind().to_owned(),
            namespace: object.namespace().map(str::to_owned),
            name: object.name().to_owned(),
        }
    }
}

/// One line of what to do next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Advice(String),
    /// A shell command to paste, with all text from the cluster quoted.
    Command(String),
}

impl Step {
    pub fn text(&self) -> &str {
        match self {
            Self::Advice(text) | Self::Command(text) => text,
        }
    }
}

/// What a finding rests on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Basis {
    /// A controller says so, in a status or an Event.
    #[default]
    Reported,
    /// We worked it out, and no controller has confirmed it.
    Inferred,
    /// Some of the evidence could not be read.
    Incomplete,
}

/// A resource of which a pool, such as one flavor of a queue, has too little.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortage {
    pub pool: String,
    pub resource: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cause {
    pub link: Link,
    pub finding: Finding,
}

/// How a finding's message leads to that of its cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// The cause explains the message: "job/a: Pod a-1 keeps crashing".
    Because,
    /// The message sounds well, and the cause spoils it: "admitted, but Pod a-1 keeps crashing".
    But,
    /// The message is history: "preempted 3m ago; now needs 2 more cpu".
    Now,
    /// Both are true at once: "not yet tried; needs 2 more cpu".
    Also,
    /// The cause is in an object below, and says all. The message is only a note on the way there.
    Via,
    /// The cause is in an object below, and the message is worth saying too.
    Beside,
}

impl Finding {
    pub fn new(state: State, reason: impl Into<String>, message: impl Into<String>) -> Self {
        Self {
            state,
            reason: reason.into(),
            message: message.into(),
            ..Self::default()
        }
    }

    pub fn blocked(reason: impl Into<String>, message: impl Into<String>) -> Self {
        Self::new(State::Blocked, reason, message)
    }

    pub fn waiting(reason: impl Into<String>, message: impl Into<String>) -> Self {
        Self::new(State::Waiting, reason, message)
    }

    /// The finding on an object that is needed, and is known not to exist.
    pub fn not_found(subject: Subject) -> Self {
        let label = format!("no {} {}", subject.kind, subject.name);
        let finding = Self::blocked("NotFound", "does not exist")
            .predicate()
            .with_label(label);
        Self {
            subject: Some(subject),
            ..finding
        }
    }

    /// Says that the message goes on from the subject's name.
    pub fn predicate(mut self) -> Self {
        self.is_predicate = true;
        self
    }

    pub fn with_label(mut self, label: impl Into<String>) -> Self {
        self.label = label.into();
        self
    }

    /// Adds a next step in words.
    pub fn advise(mut self, advice: impl Into<String>) -> Self {
        self.steps.push(Step::Advice(advice.into()));
        self
    }

    /// Adds a next step that is a command.
    pub fn run(mut self, command: impl Into<String>) -> Self {
        self.steps.push(Step::Command(command.into()));
        self
    }

    pub fn inferred(mut self) -> Self {
        self.basis = Basis::Inferred;
        self
    }

    pub fn incomplete(mut self) -> Self {
        self.basis = Basis::Incomplete;
        self
    }

    /// Makes `object` the subject of this finding and of its causes, where they have none yet.
    pub fn about(mut self, object: &Object) -> Self {
        let mut next = Some(&mut self);
        while let Some(finding) = next {
            if finding.subject.is_none() {
                finding.subject = Some(Subject::of(object));
            }
            next = finding.cause.as_mut().map(|cause| &mut cause.finding);
        }
        self
    }

    /// Gives this finding a cause, and keeps its own state and steps.
    pub fn caused_by(mut self, link: Link, finding: Self) -> Self {
        self.cause = Some(Box::new(Cause { link, finding }));
        self
    }

    /// A finding that says `message` and has this one as its cause. It takes over this one's
    /// state, reason and steps, so that one fault reads the same from every object that it holds up.
    pub fn introduced_by(self, message: impl Into<String>, link: Link) -> Self {
        Self {
            state: self.state,
            reason: self.reason.clone(),
            subject: None,
            message: message.into(),
            is_predicate: false,
            others: 0,
            label: self.label.clone(),
            steps: self.steps.clone(),
            basis: self.basis,
            shortages: self.shortages.clone(),
            quotes: Vec::new(),
            has_error: false,
            deadline: None,
            cause: Some(Box::new(Cause {
                link,
                finding: self,
            })),
        }
    }

    /// This finding, then its cause, and so on down to the root cause.
    pub fn chain(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |finding| Some(&finding.cause.as_ref()?.finding))
    }

    /// The last finding of the chain, which may be this one.
    pub fn root_cause(&self) -> &Self {
        self.chain().last().unwrap_or(self)
    }

    /// Whether there is something to explain: it is not well, and not just for lack of a status.
    pub fn is_unwell(&self) -> bool {
        !self.state.is_well() && self.reason != super::NO_STATUS
    }

    /// The label as a table shows it, which says so if it is only inferred.
    pub fn table_label(&self) -> String {
        if self.basis == Basis::Inferred && !self.label.is_empty() {
            return format!("{} (inferred)", self.label);
        }
        self.label.clone()
    }
}
