//! Finds what is wrong among many objects, and tells each root cause once.
//!
//! - `survey` says which kinds are listed, and records how that went.
//! - `case` examines one object. `history` tells it what is over, and `since` when a fault began.
//! - `grouping` puts the cases that have one cause together.
//! - `saved` makes a snapshot that replays to the same triage.

mod case;
mod grouping;
mod history;
mod saved;
mod since;
mod survey;

pub use self::case::{Case, examine};
pub use self::saved::save;
pub use self::survey::{Survey, lists};
use crate::engine::model::{RootCause, State, Triage};

/// The triage of these cases. It shows the causes in `states` or, with none, those that call for
/// a person.
pub fn conclude(survey: &Survey, cases: &[Case], states: &[State]) -> Triage {
    let mut triage = Triage {
        causes: Vec::new(),
        left_out: Vec::new(),
        extent: survey.extent.clone(),
        hidden: survey.hidden(),
    };
    for case in cases {
        triage.hidden.merge(&case.hidden);
    }
    for cause in grouping::root_causes(cases) {
        if is_wanted(&cause, states) {
            triage.causes.push(cause);
        } else if cause.finding.state != State::Suspended {
            triage.left_out.push(cause);
        }
    }
    triage
}

fn is_wanted(cause: &RootCause, states: &[State]) -> bool {
    let state = cause.finding.state;
    if !states.is_empty() {
        return states.contains(&state);
    }
    !cause.is_old && (state.needs_a_person() || state == State::Unknown)
}
