//! What one piece of a status suggests, and which of several pieces decides.

use super::messages;
use super::vocabulary::Meaning;
use crate::base::text::squash;
use crate::engine::model::{Basis, Finding, Quote, State};

/// The reason of a finding on a status that says nothing of its state.
pub const NO_EVIDENCE: &str = "NoEvidence";

/// Of several pieces of evidence, the one that comes first in this order decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Failure,
    Paused,
    InProgress,
    /// The object is not ready, and does not clearly say whether it failed or is on its way.
    NotReady,
    /// The object as a whole is well.
    Well,
    /// A detail is amiss, which matters only if nothing speaks for the whole.
    DetailAmiss,
    /// A detail is well.
    DetailWell,
    /// It counts only if there is nothing else.
    Hint,
    /// Some words sound well, which counts for even less.
    Faint,
}

impl Precedence {
    pub const fn suggests(self, state: State) -> Assessment {
        Assessment {
            precedence: self,
            state,
        }
    }
}

/// The state that a piece of evidence suggests, and how much that counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assessment {
    pub precedence: Precedence,
    pub state: State,
}

impl Assessment {
    pub const FAILED: Self = Precedence::Failure.suggests(State::Failed);
    pub const PAUSED: Self = Precedence::Paused.suggests(State::Suspended);
    pub const IN_PROGRESS: Self = Precedence::InProgress.suggests(State::Progressing);
    pub const NOT_READY: Self = Precedence::NotReady.suggests(State::Progressing);
    /// It sounds like failure, but yields to any sign that the object is on its way.
    pub const LIKELY_FAILED: Self = Precedence::NotReady.suggests(State::Failed);
    pub const DETAIL_NOT_READY: Self = Precedence::DetailAmiss.suggests(State::Progressing);
    pub const DETAIL_UNKNOWN: Self = Precedence::DetailAmiss.suggests(State::Unknown);
    pub const DETAIL_WELL: Self = Precedence::DetailWell.suggests(State::Ready);
    pub const STARTED: Self = Precedence::Hint.suggests(State::Progressing);
    pub const NO_SIGN_OF_TROUBLE: Self = Precedence::Faint.suggests(State::Ready);

    /// The assessment for words that explain why something is not well. `None` if they do not.
    pub fn of_trouble(meaning: Meaning) -> Option<Self> {
        match meaning {
            Meaning::Failure => Some(Self::FAILED),
            Meaning::NeedsAPerson => Some(Precedence::Failure.suggests(State::Blocked)),
            Meaning::Paused => Some(Self::PAUSED),
            Meaning::Waiting => Some(Precedence::InProgress.suggests(State::Waiting)),
            Meaning::InProgress => Some(Self::IN_PROGRESS),
            _ => None,
        }
    }
}

/// One condition, field or count that says something about an object's state.
#[derive(Clone, Debug)]
pub struct Evidence {
    pub assessment: Assessment,
    /// The reason code for a finding that rests on it.
    reason: String,
    /// What was read, in our words: `Ready=False, Timeout`. It may be empty.
    fact: String,
    /// The controller's own message. It may be empty.
    message: String,
    quotes: Vec<Quote>,
    is_replica_count: bool,
    /// Whether it rests on English words alone, and on no convention.
    is_inferred: bool,
}

impl Evidence {
    pub fn new(assessment: Assessment, reason: impl Into<String>, fact: impl Into<String>) -> Self {
        Self {
            assessment,
            reason: reason.into(),
            fact: fact.into(),
            message: String::new(),
            quotes: Vec::new(),
            is_replica_count: false,
            is_inferred: false,
        }
    }

    /// Evidence whose fact says how many replicas there are.
    pub fn replica_count(assessment: Assessment, reason: &str, fact: impl Into<String>) -> Self {
        Self {
            is_replica_count: true,
            ..Self::new(assessment, reason, fact)
        }
    }

    pub fn with_message(mut self, message: &str) -> Self {
        self.message = squash(message);
        self
    }

    pub fn inferred(mut self) -> Self {
        self.is_inferred = true;
        self
    }

    /// Whether it is a phase such as `Scheduled`, after which more is expected.
    pub fn says_just_started(&self) -> bool {
        self.assessment == Assessment::STARTED && !self.is_inferred
    }

    /// Notes a piece of the status that the fact repeats.
    pub fn quoting(mut self, quote: Quote) -> Self {
        self.quotes.push(quote);
        self
    }

    /// A finding that reads `message (fact)`, or has the one of the two that is not empty.
    pub fn into_finding(mut self) -> Finding {
        let message = messages::without_bullets(&self.message);
        let text = match (message.as_str(), self.fact.as_str()) {
            ("", only) | (only, "") => only.to_owned(),
            (message, fact) => format!("{message} ({fact})"),
        };
        if !self.message.is_empty() {
            self.quotes.push(Quote::Text(self.message));
        }
        let basis = if self.is_inferred {
            Basis::Inferred
        } else {
            Basis::Reported
        };
        Finding {
            basis,
            quotes: self.quotes,
            ..Finding::new(self.assessment.state, self.reason, text)
        }
    }

    /// Among equals a failure comes first, and `Finished` says more than `Ready`.
    fn sort_key(&self) -> impl Ord + use<> {
        let Assessment { precedence, state } = self.assessment;
        (
            precedence,
            !state.needs_a_person(),
            state != State::Finished,
        )
    }

    fn counts_healthy_replicas(&self) -> bool {
        self.is_replica_count && self.assessment.state.is_well()
    }

    fn explains_trouble(&self) -> bool {
        self.assessment.precedence <= Precedence::NotReady && !self.message.is_empty()
    }

    /// Whether the controller says by convention what `guess` only reads from words.
    fn confirms(&self, guess: &Self) -> bool {
        let (own, guessed) = (self.assessment, guess.assessment);
        if self.is_inferred || own.precedence > Precedence::Well {
            return false;
        }
        own.state.is_well() == guessed.state.is_well()
            && own.state.needs_a_person() == guessed.state.needs_a_person()
    }
}

/// The finding of the evidence that takes precedence. Of pieces that tie, the earlier one decides.
pub fn weigh(mut evidence: Vec<Evidence>) -> Finding {
    evidence.sort_by_key(Evidence::sort_key);
    let mut others = evidence.into_iter();
    let Some(mut decisive) = others.next() else {
        return Finding::new(
            State::Unknown,
            NO_EVIDENCE,
            "nothing in its status says how it is",
        );
    };
    if others.as_slice().iter().any(|one| one.confirms(&decisive)) {
        decisive.is_inferred = false;
    }
    let state = decisive.assessment.state;
    if state.is_well() {
        // "3 of 3 replicas ready" tells more than "Available=True".
        let best = others
            .find(Evidence::counts_healthy_replicas)
            .unwrap_or(decisive);
        return Finding {
            state,
            ..best.into_finding()
        };
    }
    let lacks_message = decisive.message.is_empty();
    let mut finding = decisive.into_finding();
    if lacks_message && let Some(explanation) = others.find(Evidence::explains_trouble) {
        let explanation = explanation.into_finding();
        finding.message = format!("{}; {}", finding.message, explanation.message);
        finding.quotes.extend(explanation.quotes);
    }
    finding
}
