//! What conditions say, in the shapes that controllers give them.

use std::collections::BTreeMap;

use super::sign::{FAILED, Sign, WORKING, Weight, trouble};
use super::words::{Tone, among, tone, tone_of_prose, words};
use crate::base::value::Value;
use crate::engine::model::State;

#[derive(Clone, Debug)]
pub struct Condition {
    pub kind: String,
    pub fields: Value,
    /// What it would mean for the condition to be true.
    polarity: Tone,
}

/// The conditions of a list or of a map by type. Where a type repeats, the list is a history and the latest counts.
pub fn read(conditions: &Value) -> Vec<Condition> {
    let listed = conditions
        .list()
        .iter()
        .filter_map(|one| Some(Condition::new(one["type"].non_empty_str()?, one)));
    let mapped = conditions
        .entries()
        .iter()
        .filter(|(_, one)| one.is_map() || one.truth().is_some());
    let mapped =
        mapped.map(|(key, one)| Condition::new(one["type"].non_empty_str().unwrap_or(key), one));
    let all: Vec<Condition> = match conditions["type"].non_empty_str() {
        Some(kind) => vec![Condition::new(kind, conditions)],
        None => listed.chain(mapped).collect(),
    };
    let mut latest = BTreeMap::new();
    for (position, condition) in all.iter().enumerate() {
        let order = (condition.fields["lastTransitionTime"].time(), position);
        latest
            .entry(&condition.kind)
            .and_modify(|seen| *seen = order.max(*seen))
            .or_insert(order);
    }
    let is_latest = |(position, one): &(usize, &Condition)| {
        latest.get(&one.kind).is_some_and(|at| at.1 == *position)
    };
    all.iter()
        .enumerate()
        .filter(is_latest)
        .map(|(_, condition)| condition.clone())
        .collect()
}

/// A sign for each condition that says something, those that speak for the whole object first.
pub fn signs(conditions: &[Condition]) -> Vec<Sign> {
    // Something that stays Available has not ended when it says Completed: a rollout has.
    let is_lasting = conditions.iter().any(|one| one.kind == "Available");
    let speaks = |one: &&Condition| {
        !(is_lasting && one.kind.starts_with("Complete") && one.truth() == Some(true))
    };
    let mut ordered: Vec<&Condition> = conditions.iter().filter(speaks).collect();
    let has_summary = ordered
        .iter()
        .any(|one| one.is_summary() && one.truth().is_some());
    ordered.sort_by_key(|condition| !condition.is_summary());
    ordered
        .into_iter()
        .filter_map(|condition| condition.sign(has_summary))
        .collect()
}

impl Condition {
    fn new(kind: &str, fields: &Value) -> Self {
        let fields = if fields.is_map() {
            fields.clone()
        } else {
            Value::map([("status", fields.clone())])
        };
        let name = kind.rsplit('/').next().unwrap_or(kind);
        let last = words(name).pop().unwrap_or_default();
        let polarity = match tone(name) {
            // `ScalingLimited` is not about scaling being under way.
            Tone::Busy if tone(&last) != Tone::Busy => Tone::Neutral,
            // `Created` is how jobs begin.
            Tone::Achieved if name == "Created" => Tone::Begun,
            polarity => polarity,
        };
        Self {
            kind: kind.to_owned(),
            fields,
            polarity,
        }
    }

    /// A condition with no status is there because it holds.
    fn truth(&self) -> Option<bool> {
        let status = &self.fields["status"];
        if status.is_null() {
            Some(true)
        } else {
            status.truth()
        }
    }

    fn reason(&self) -> &str {
        self.fields["reason"].str()
    }

    fn message(&self) -> &str {
        self.fields["message"].str()
    }

    /// Whether it sums up the others.
    fn is_summary(&self) -> bool {
        among(&self.kind, "Ready NotReady Succeeded Complete Completed")
    }

    /// Whether it is known to be as it should be.
    pub fn is_normal(&self) -> bool {
        match self.polarity {
            Tone::Well(_) | Tone::Achieved | Tone::Begun => self.truth() == Some(true),
            Tone::Neutral => self
                .sign(false)
                .is_some_and(|sign| sign.weight >= Weight::Fair),
            _ => self.sign(false).is_none_or(|sign| sign.state.is_well()),
        }
    }

    /// How a verdict names it: `Ready=False, Timeout`.
    pub fn fact(&self) -> String {
        let status = &self.fields["status"];
        let fact = if status.is_empty() {
            self.kind.clone()
        } else {
            format!("{}={status}", self.kind)
        };
        let adds_nothing = ["", &self.kind, self.message()].contains(&self.reason());
        if adds_nothing {
            fact
        } else {
            format!("{fact}, {}", self.reason())
        }
    }

    fn sign(&self, has_summary: bool) -> Option<Sign> {
        // Ready may mean only that it is set up, so it does not sum up health.
        let meaning = self.meaning(has_summary && !self.is_summary() && self.kind != "Healthy")?;
        let is_echo = |text: &str| text.trim_end_matches('.').eq_ignore_ascii_case(&self.kind);
        let message = if is_echo(self.message()) {
            ""
        } else {
            self.message()
        };
        // "Ready: Ready=True" would say it twice.
        let is_plain = meaning.1 == State::Ready && self.kind == "Ready";
        Some(Sign::new(
            meaning,
            if is_plain { String::new() } else { self.fact() },
            message,
        ))
    }

    /// A detail is a condition that another one sums up.
    fn meaning(&self, is_detail: bool) -> Option<(Weight, State)> {
        let reason = tone(self.reason());
        match (self.polarity, self.truth()) {
            (_, None) if tone(self.fields["status"].str()) == Tone::Bad => Some(FAILED),
            (Tone::Bad, Some(true)) if self.has_severity("info warning") => {
                Some((Weight::Minor, State::Failed))
            }
            (Tone::Bad | Tone::NeedsAPerson | Tone::Paused, Some(true)) => trouble(self.polarity),
            (Tone::Busy | Tone::Waiting, Some(true)) => match reason {
                // A Deployment stays Progressing after its rollout, with a reason that says so.
                Tone::Well(_) => Some((Weight::Fair, State::Ready)),
                _ if self.reason_has("success successful successfully") => {
                    Some((Weight::Fair, State::Ready))
                }
                // Trying again is no excuse for not being ready.
                _ if self.reason_has("retry retrying") => Some((Weight::Doubt, State::Progressing)),
                Tone::Bad | Tone::NeedsAPerson => trouble(reason),
                _ => trouble(self.polarity),
            },
            (Tone::Busy, Some(false)) if reason == Tone::Bad => Some(FAILED),
            (Tone::Busy, None) if reason == Tone::Paused => trouble(reason),
            (Tone::Well(_) | Tone::Achieved, Some(true))
                if self.reason_has("failed error") && reason == Tone::Bad =>
            {
                Some(FAILED)
            }
            (Tone::Well(State::Finished), Some(true))
                if self.reason_has("cancelled canceled aborted") =>
            {
                Some(FAILED)
            }
            (Tone::Well(state), Some(true)) => Some(self.met(state, is_detail)),
            (Tone::Achieved, Some(true)) => Some((Weight::Fair, State::Ready)),
            (Tone::Begun, Some(true)) => Some((Weight::Faint, State::Progressing)),
            (Tone::Lacking, Some(true)) | (Tone::Well(_) | Tone::Achieved | Tone::Begun, _) => {
                self.unmet(is_detail)
            }
            (Tone::Neutral, Some(_)) if reason == Tone::Bad && !self.has_severity("info") => {
                Some(FAILED)
            }
            (Tone::Neutral, Some(true)) | (Tone::Bad, Some(false)) if reason.is_good() => {
                Some((Weight::Fair, State::Ready))
            }
            (Tone::Neutral, Some(false)) if matches!(reason, Tone::Busy | Tone::Waiting) => {
                Some((Weight::Minor, State::Progressing))
            }
            (Tone::Neutral, Some(false)) if !reason.is_good() => {
                Some((Weight::Minor, State::Unknown))
            }
            _ => None,
        }
    }

    fn met(&self, state: State, is_detail: bool) -> (Weight, State) {
        match state {
            // `InstallSucceeded` is the end of a step, not of the object.
            State::Finished if words(&self.kind).len() > 1 => (Weight::Fair, State::Ready),
            _ if is_detail => (Weight::Fair, state),
            _ => (Weight::Well, state),
        }
    }

    /// Something that should hold does not, or not yet.
    fn unmet(&self, is_detail: bool) -> Option<(Weight, State)> {
        let (reason, prose) = (tone(self.reason()), tone_of_prose(self.message()));
        let is_decided = self.truth().is_some();
        let is_blamed = match is_decided {
            true => reason == Tone::Bad || prose == Tone::Bad,
            // What is missing while the outcome is open has usually not been made yet.
            false => reason == Tone::Bad && !self.reason_has("missing found"),
        };
        let has_failed = self.has_severity("error") || is_blamed && !self.has_severity("info");
        let explained = match trouble(reason).or(trouble(prose)) {
            _ if has_failed => return Some(FAILED),
            Some(FAILED) | None if self.has_severity("info") => Some(WORKING),
            Some(FAILED) => None,
            explained => explained,
        };
        Some(match explained {
            // A job that has ended is no longer Running.
            _ if self.polarity == Tone::Well(State::Running) && matches!(reason, Tone::Well(_)) => {
                return None;
            }
            _ if is_detail => (Weight::Minor, State::Progressing),
            Some(explained) => explained,
            None if !is_decided || reason == Tone::Begun => WORKING,
            // With no word on why, kstatus takes it to be on its way. So is a job that is not complete.
            None if self.reason().is_empty() && self.message().is_empty()
                || self.kind.starts_with("Complete") =>
            {
                (Weight::Doubt, State::Progressing)
            }
            None => (Weight::Doubt, State::Failed),
        })
    }

    fn reason_has(&self, sought: &str) -> bool {
        words(self.reason()).iter().any(|word| among(word, sought))
    }

    fn has_severity(&self, sought: &str) -> bool {
        among(&self.fields["severity"].str().to_lowercase(), sought)
    }
}
