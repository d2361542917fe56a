//! Whether the objects have reached a state that `--wait` names, and whether they still can.

use std::collections::BTreeSet;

use super::{Poll, name};
use crate::base::kubernetes::runs_pods;
use crate::engine::model::{State, Summary};
use crate::engine::{diagnose, render};

/// A wait ends after this many polls in a row that missed some of its objects.
const MOST_INCOMPLETE_POLLS: usize = 3;

/// Where a wait stands. The text says why the goal is not reached.
pub enum Outcome {
    Reached,
    Pending(String),
    Unreachable(String),
}

pub struct Goal<'a> {
    states: &'a [State],
    /// The objects that were Blocked at the last poll.
    blocked: BTreeSet<String>,
    incomplete_polls: usize,
}

impl<'a> Goal<'a> {
    /// With no states there is no goal.
    pub fn new(states: &'a [State]) -> Option<Self> {
        if states.is_empty() {
            return None;
        }
        Some(Self {
            states,
            blocked: BTreeSet::new(),
            incomplete_polls: 0,
        })
    }

    pub fn check(&mut self, poll: &Poll) -> Outcome {
        if !poll.is_complete {
            self.incomplete_polls += 1;
            let why = "what is waited for is gone, or cannot be read".to_owned();
            if self.incomplete_polls >= MOST_INCOMPLETE_POLLS {
                return Outcome::Unreachable(why);
            }
            return Outcome::Pending(why);
        }
        self.incomplete_polls = 0;
        if poll.summaries.is_empty() {
            return Outcome::Unreachable("there is nothing to wait for".to_owned());
        }

        let was_blocked = std::mem::take(&mut self.blocked);
        let mut first_pending = None;
        for summary in &poll.summaries {
            if self.is_met_by(summary) {
                continue;
            }
            let is_stuck = match summary.finding.state {
                State::Failed | State::Finished => true,
                // What was only just applied is often Blocked for a moment, until its controller
                // has seen it. So it takes two polls in a row.
                State::Blocked => {
                    self.blocked.insert(name(summary));
                    was_blocked.contains(&name(summary))
                }
                _ => false,
            };
            if is_stuck {
                return Outcome::Unreachable(status(summary));
            }
            first_pending.get_or_insert(summary);
        }
        match first_pending {
            Some(summary) => Outcome::Pending(status(summary)),
            None => Outcome::Reached,
        }
    }

    fn is_met_by(&self, summary: &Summary) -> bool {
        let state = summary.finding.state;
        if self.states.contains(&state) {
            return true;
        }
        // A short job may start and finish between two polls, so Finished counts as having run.
        if !matches!(state, State::Running | State::Finished) {
            return false;
        }
        // `kubectl wait` calls a Pod that runs Ready, and so people wait for a job by that word.
        let is_job = diagnose::is_queued(summary) || runs_pods(&summary.object.group_kind());
        self.states.contains(&State::Running) || (is_job && self.states.contains(&State::Ready))
    }
}

fn status(summary: &Summary) -> String {
    format!("{} is {}", name(summary), render::status(&summary.finding))
}
