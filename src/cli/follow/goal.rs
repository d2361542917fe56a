//! Whether the objects have reached a state that `--wait` names, and whether they still can.

use std::collections::BTreeSet;

use crate::base::kubernetes::runs_pods;
use crate::engine::model::{State, Summary};
use crate::engine::{diagnose, render};

/// A wait ends after this many looks in a row that missed some of its objects.
const MOST_BAD_LOOKS: usize = 3;

pub enum Standing {
    Reached,
    Pending(String),
    Hopeless(String),
}

pub struct Goal<'a> {
    states: &'a [State],
    /// What was Blocked at the last look.
    blocked: BTreeSet<String>,
    bad_looks: usize,
}

impl<'a> Goal<'a> {
    pub fn new(states: &'a [State]) -> Option<Self> {
        (!states.is_empty()).then_some(Self {
            states,
            blocked: BTreeSet::new(),
            bad_looks: 0,
        })
    }

    fn is_met_by(&self, summary: &Summary) -> bool {
        let (state, wants) = (summary.finding.state, |state| self.states.contains(&state));
        // `kubectl wait` calls a Pod that runs Ready, and so people wait for a job by that word.
        let is_job = diagnose::is_queued(summary) || runs_pods(&summary.object.group_kind());
        // A short job may run and finish between two looks.
        let has_started = matches!(state, State::Running | State::Finished);
        wants(state) || has_started && (wants(State::Running) || is_job && wants(State::Ready))
    }

    pub fn judge(&mut self, summaries: &[Summary], is_whole: bool) -> Standing {
        self.bad_looks = if is_whole { 0 } else { self.bad_looks + 1 };
        let unreadable = || "what is waited for is gone, or cannot be read".to_owned();
        match self.bad_looks {
            0 if summaries.is_empty() => {
                return Standing::Hopeless("there is nothing to wait for".to_owned());
            }
            0 => {}
            MOST_BAD_LOOKS.. => return Standing::Hopeless(unreadable()),
            _ => return Standing::Pending(unreadable()),
        }
        let behind: Vec<&Summary> = summaries
            .iter()
            .filter(|summary| !self.is_met_by(summary))
            .collect();

        // What was only just applied is often Blocked for a moment, until its controller has seen it.
        let blocked = behind
            .iter()
            .filter(|summary| summary.finding.state == State::Blocked);
        let was_blocked = std::mem::replace(
            &mut self.blocked,
            blocked.map(|summary| name(summary)).collect(),
        );
        let is_stuck = |summary: &Summary| match summary.finding.state {
            State::Blocked => was_blocked.contains(&name(summary)),
            state => matches!(state, State::Failed | State::Finished),
        };
        match (
            behind.iter().find(|summary| is_stuck(summary)),
            behind.first(),
        ) {
            (Some(stuck), _) => Standing::Hopeless(status(stuck)),
            (None, Some(first)) => Standing::Pending(status(first)),
            (None, None) => Standing::Reached,
        }
    }
}

pub fn name(summary: &Summary) -> String {
    format!("{} {}", summary.object.kind(), summary.object.full_name())
}

fn status(summary: &Summary) -> String {
    format!("{} is {}", name(summary), render::status(&summary.finding))
}
