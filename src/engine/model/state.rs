//! The nine states that an object can be in.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Ready, Running and Finished are well. Progressing and Waiting go on by themselves. Blocked and Failed need a
/// person. Suspended was paused on purpose. Unknown has no evidence.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub enum State {
    Ready,
    Running,
    Finished,
    Progressing,
    Waiting,
    Blocked,
    Failed,
    Suspended,
    #[default]
    Unknown,
}

impl State {
    pub const ALL: [Self; 9] = {
        use State::*;
        [
            Ready,
            Running,
            Finished,
            Progressing,
            Waiting,
            Blocked,
            Failed,
            Suspended,
            Unknown,
        ]
    };

    /// Whether the object does, or has done, what it is for.
    pub fn is_well(self) -> bool {
        matches!(self, Self::Ready | Self::Running | Self::Finished)
    }

    /// Whether it says that the object will go on by itself.
    pub fn is_promise(self) -> bool {
        matches!(self, Self::Progressing | Self::Waiting)
    }

    /// How much it calls for attention. Of several objects, the one with the most is reported.
    pub fn urgency(self) -> u8 {
        match self {
            Self::Finished => 0,
            Self::Ready => 1,
            Self::Running => 2,
            Self::Suspended => 3,
            Self::Progressing => 4,
            Self::Unknown => 5,
            Self::Waiting => 6,
            Self::Failed => 7,
            Self::Blocked => 8,
        }
    }

    /// Whether it will stay in trouble until someone acts.
    pub fn needs_a_person(self) -> bool {
        matches!(self, Self::Blocked | Self::Failed)
    }
}

impl fmt::Display for State {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, out)
    }
}
