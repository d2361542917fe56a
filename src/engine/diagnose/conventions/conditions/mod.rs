//! Reads conditions, in the shapes that controllers give them. `assess` says what each suggests.

mod assess;

use std::collections::{BTreeMap, BTreeSet};

use self::assess::Role;
use super::evidence::{Assessment, Evidence, Precedence};
use super::vocabulary::{CONVENTIONAL, Meaning};
use super::words::{has_word, meaning_of_name, reason_code, words};
use crate::base::value::Value;
use crate::engine::model::{ConditionId, Quote, State};

/// The types of the conditions that sum up the others.
const SUMMARY_TYPES: &[&str] = &["Ready", "NotReady", "Succeeded", "Complete", "Completed"];

#[derive(Clone, Debug)]
pub struct Condition {
    /// The path of the part that has it, such as `listeners[https]`. It is empty for the object's own.
    pub part: String,
    pub condition_type: String,
    /// Its `status`, `reason`, `message` and so on.
    pub fields: Value,
    /// What it would mean for the condition to be true.
    polarity: Meaning,
}

/// The conditions at the top of a status.
pub fn of_status(status: &Value) -> Vec<Condition> {
    read(&status["conditions"], "")
}

/// Reads a list of conditions, a map of them by type, or a single one. `part` is where they are.
pub fn read(conditions: &Value, part: &str) -> Vec<Condition> {
    if let Some(condition_type) = conditions["type"].non_empty_str() {
        return vec![Condition::new(part, condition_type, conditions)];
    }
    let mut all = Vec::new();
    for fields in conditions.list() {
        if let Some(condition_type) = fields["type"].non_empty_str() {
            all.push(Condition::new(part, condition_type, fields));
        }
    }
    for (key, fields) in conditions.entries() {
        if fields.is_map() || fields.truth().is_some() {
            let condition_type = fields["type"].non_empty_str().unwrap_or(key);
            all.push(Condition::new(part, condition_type, fields));
        }
    }
    latest_of_each_type(since_last_state(all))
}

/// Some controllers add a true condition for each state that they pass through, and never take one
/// back. It shows when a type comes round again. Then the last state has superseded the others.
fn since_last_state(mut all: Vec<Condition>) -> Vec<Condition> {
    if !all.iter().all(|one| one.fields["status"].is_true()) {
        return all;
    }
    let mut states = Vec::new();
    for (position, condition) in all.iter().enumerate() {
        if condition.polarity != Meaning::Neutral {
            states.push((condition.fields["lastTransitionTime"].time(), position));
        }
    }
    states.sort_unstable();
    states.dedup_by_key(|(_, position)| &all[*position].condition_type);
    let types: BTreeSet<&String> = states
        .iter()
        .map(|(_, position)| &all[*position].condition_type)
        .collect();
    match states.last() {
        Some(&(_, last)) if types.len() < states.len() => {
            let current = all[last].condition_type.clone();
            all.retain(|one| one.condition_type == current || one.polarity == Meaning::Neutral);
            all
        }
        _ => all,
    }
}

/// A list in which a type repeats is a history, and only the latest of each type counts.
fn latest_of_each_type(all: Vec<Condition>) -> Vec<Condition> {
    let mut latest = BTreeMap::new();
    for (position, condition) in all.iter().enumerate() {
        let order = (condition.fields["lastTransitionTime"].time(), position);
        let latest_so_far = latest.entry(&condition.condition_type).or_insert(order);
        *latest_so_far = order.max(*latest_so_far);
    }
    if latest.len() == all.len() {
        return all;
    }
    let mut kept = Vec::new();
    for (position, condition) in all.iter().enumerate() {
        if latest[&condition.condition_type].1 == position {
            kept.push(condition.clone());
        }
    }
    kept
}

/// The evidence of each condition that says something. Those that sum up the others come first.
pub fn evidence(conditions: &[Condition]) -> Vec<Evidence> {
    // When something that stays Available says Completed, it has not ended: a rollout has.
    let is_long_lived = conditions
        .iter()
        .any(|one| one.condition_type == "Available");
    let mut relevant = Vec::new();
    let mut has_summary = false;
    for condition in conditions {
        if is_long_lived && condition.is_about_completion() && condition.truth() == Some(true) {
            continue;
        }
        has_summary |= condition.is_summary() && condition.truth().is_some();
        relevant.push(condition);
    }
    relevant.sort_by_key(|condition| !condition.is_summary());

    let mut evidence = Vec::new();
    for condition in relevant {
        // Ready may mean only that the object is set up, so it does not sum up Healthy.
        let is_summed_up =
            has_summary && !condition.is_summary() && condition.condition_type != "Healthy";
        let role = if is_summed_up {
            Role::Detail
        } else {
            Role::Whole
        };
        if let Some(assessment) = condition.assess(role) {
            evidence.push(condition.evidence(assessment));
        }
    }
    evidence
}

/// The `observedGeneration` of a status or a condition. Some controllers write it as a string.
pub fn observed_generation(holder: &Value) -> Option<i64> {
    let generation = &holder["observedGeneration"];
    generation.int().or(generation.str().parse().ok())
}

/// The newest generation that any of these conditions was written for.
pub fn newest_generation(conditions: &[Condition]) -> Option<i64> {
    let mut newest = None;
    for condition in conditions {
        newest = newest.max(observed_generation(&condition.fields));
    }
    // Zero is what a condition gets from a controller that never sets it.
    if newest > Some(0) { newest } else { None }
}

impl Condition {
    fn new(part: &str, condition_type: &str, fields: &Value) -> Self {
        let fields = if fields.is_map() {
            fields.clone()
        } else {
            Value::map([("status", fields.clone())])
        };
        Self {
            part: part.to_owned(),
            condition_type: condition_type.to_owned(),
            fields,
            polarity: polarity(without_domain(condition_type)),
        }
    }

    /// What a finding that quotes this condition calls it.
    pub fn id(&self) -> ConditionId {
        ConditionId {
            part: self.part.clone(),
            condition_type: self.condition_type.clone(),
            reason: self.reason().to_owned(),
            observed_generation: observed_generation(&self.fields),
        }
    }

    /// Whether it is known to be as it should be.
    pub fn is_normal(&self) -> bool {
        if self.polarity.is_good() || self.polarity == Meaning::Started {
            return self.truth() == Some(true);
        }
        let is_neutral = self.polarity == Meaning::Neutral;
        match self.assess(Role::Whole) {
            Some(assessment) if is_neutral => assessment.precedence >= Precedence::DetailWell,
            Some(assessment) => assessment.state.is_well(),
            None => !is_neutral,
        }
    }

    /// Whether it holds. A condition with no status is there because it does.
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

    fn is_summary(&self) -> bool {
        SUMMARY_TYPES.contains(&self.condition_type.as_str())
    }

    fn is_about_completion(&self) -> bool {
        self.condition_type.starts_with("Complete")
    }

    fn evidence(&self, assessment: Assessment) -> Evidence {
        let is_plainly_ready = assessment.state == State::Ready && self.condition_type == "Ready";
        let fact = match (self.part.as_str(), is_plainly_ready) {
            // "Ready: Ready=True" would say it twice.
            ("", true) => String::new(),
            ("", false) => self.fact(),
            (part, true) => format!("{part}: Ready=True"),
            (part, false) => format!("{part}: {}", self.fact()),
        };
        let mut evidence = Evidence::new(assessment, self.reason_code(), fact);
        if self.is_guess(assessment) {
            evidence = evidence.inferred();
        }
        if !is_plainly_ready {
            evidence = evidence
                .quoting(Quote::Condition(self.id()))
                .quoting(Quote::Text(self.condition_type.clone()))
                .quoting(Quote::Text(self.reason().to_owned()));
        }
        // A message that only repeats the type adds nothing.
        if self
            .message()
            .trim_end_matches('.')
            .eq_ignore_ascii_case(&self.condition_type)
        {
            return evidence;
        }
        evidence.with_message(self.message())
    }

    /// Whether the assessment rests on English words alone: those of a type that no convention
    /// defines, or those of a reason that contradicts its status.
    fn is_guess(&self, assessment: Assessment) -> bool {
        if assessment == Assessment::NO_SIGN_OF_TROUBLE {
            return true;
        }
        let is_contradicted = self.polarity.is_good() && self.truth() == Some(true);
        let is_conventional =
            has_word(&self.condition_type, CONVENTIONAL) || !self.fields["severity"].is_empty();
        assessment.state.needs_a_person() && (is_contradicted || !is_conventional)
    }

    /// How a verdict names it: `Ready=False, Timeout`.
    fn fact(&self) -> String {
        let mut fact = self.condition_type.clone();
        let status = &self.fields["status"];
        if !status.is_empty() {
            fact = format!("{fact}={status}");
        }
        let reason = self.reason();
        if !reason.is_empty() && reason != self.condition_type && reason != self.message() {
            fact = format!("{fact}, {reason}");
        }
        fact
    }

    /// Its own reason, or else its type and status as one name: `Degraded`, `NotReady`, `ReadyUnknown`.
    fn reason_code(&self) -> String {
        if let Some(code) = reason_code(self.reason()) {
            return code;
        }
        let Some(name) = reason_code(without_domain(&self.condition_type)) else {
            return "ConditionReported".to_owned();
        };
        match self.truth() {
            Some(true) => name,
            Some(false) => format!("Not{name}"),
            None => format!("{name}Unknown"),
        }
    }
}

/// `db-ready` for the type `example.com/db-ready`.
fn without_domain(condition_type: &str) -> &str {
    condition_type.rsplit('/').next().unwrap_or(condition_type)
}

/// What it would mean for a condition of this name to be true.
fn polarity(name: &str) -> Meaning {
    match meaning_of_name(name) {
        Meaning::InProgress if !ends_in_work(name) => Meaning::Neutral,
        // `Created` is how jobs begin.
        Meaning::StepDone if name == "Created" => Meaning::Started,
        meaning => meaning,
    }
}

/// Whether a name ends in work that is under way, as `ScalingUp` does and `ScalingLimited` does not.
fn ends_in_work(name: &str) -> bool {
    let mut words = words(name);
    words.retain(|word| !matches!(word.as_str(), "up" | "down" | "out"));
    meaning_of_name(&words.pop().unwrap_or_default()) == Meaning::InProgress
}
