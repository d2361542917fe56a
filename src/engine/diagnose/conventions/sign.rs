//! One piece of evidence about an object's state.

use super::words::Tone;
use crate::base::text::squash;
use crate::engine::model::{Finding, State};

/// Of several signs, the first in this order decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    Failure,
    Pause,
    Work,
    /// It is not ready, and does not say whether it failed or is on its way.
    Doubt,
    /// It says that the whole is well.
    Well,
    /// A part is amiss, which matters only if nothing speaks for the whole.
    Minor,
    /// A part is well.
    Fair,
    Faint,
}

#[derive(Clone, Debug)]
pub struct Sign {
    pub weight: Weight,
    pub state: State,
    /// What was read: `Ready=False, Timeout`.
    pub fact: String,
    /// The controller's own words, if any.
    pub message: String,
}

impl Sign {
    pub fn new((weight, state): (Weight, State), fact: impl Into<String>, message: &str) -> Self {
        Self {
            weight,
            state,
            fact: fact.into(),
            message: squash(message),
        }
    }

    pub fn text(&self) -> String {
        match (self.message.as_str(), self.fact.as_str()) {
            ("", only) | (only, "") => only.to_owned(),
            (message, fact) => format!("{message} ({fact})"),
        }
    }

    pub fn verdict(&self) -> Finding {
        Finding::new(self.state, "Status", self.text())
    }
}

pub const FAILED: (Weight, State) = (Weight::Failure, State::Failed);
pub const WORKING: (Weight, State) = (Weight::Work, State::Progressing);

/// What a tone means when it explains why something is not well.
pub fn trouble(tone: Tone) -> Option<(Weight, State)> {
    match tone {
        Tone::Bad => Some(FAILED),
        Tone::NeedsAPerson => Some((Weight::Failure, State::Blocked)),
        Tone::Paused => Some((Weight::Pause, State::Suspended)),
        Tone::Waiting => Some((Weight::Work, State::Waiting)),
        Tone::Busy => Some(WORKING),
        _ => None,
    }
}
