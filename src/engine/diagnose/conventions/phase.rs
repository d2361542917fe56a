//! Evidence from the fields of a status whose text names a state: a phase, a health or a message.

use super::evidence::{Assessment, Evidence, Precedence};
use super::flags;
use super::history::{has_ended, is_past_or_desired, is_record};
use super::messages::{detail_messages, given_message, given_reason};
use super::sentence::{is_sentence, meaning_of_state};
use super::vocabulary::{CONVENTIONAL, Meaning, PLAIN_FAILURES};
use super::words::{has_word, reason_code, words};
use crate::base::text::{cut, squash, tree};
use crate::base::value::Value;
use crate::engine::model::{Quote, State};

/// A field holds a state if its key ends in one of these words.
const STATE_KEYS: &[&str] = &[
    "phase",
    "state",
    "status",
    "health",
    "result",
    "compliance",
    "compliant",
];
/// The words before that with which a key still speaks of the whole object: `overallStatus`.
#[rustfmt::skip]
const WHOLE_OBJECT_WORDS: &[&str] = &[
    "overall", "current", "printable", "display", "summary", "application", "app", "cluster", "job",
    "health", "lifecycle",
];
/// A key with one of these words holds a name or a setting, whatever its value sounds like.
#[rustfmt::skip]
const NOT_STATES: &[&str] = &[
    "action", "branch", "id", "key", "kind", "level", "mode", "name", "namespace", "on", "policy",
    "reason", "severity", "strategy", "tag", "type", "value", "verbosity", "when",
];
/// Past this many characters a quoted state is cut.
const LONGEST_VALUE: usize = 300;

/// A field whose text names a state, such as `phase: Failed`.
struct StateField<'a> {
    /// The path of its holder, which is empty at the top of the status.
    above: &'a str,
    key: &'a str,
    text: &'a str,
    /// The map that has the field, and perhaps a message beside it.
    holder: &'a Value,
    subject: About,
}

/// What a state is the state of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum About {
    Whole,
    /// One feature or member, as with `backupPhase`.
    Detail,
}

pub fn evidence(status: &Value) -> Vec<Evidence> {
    if let Some(text) = status.as_str() {
        let field = StateField {
            above: "",
            key: "status",
            text,
            holder: &Value::Null,
            subject: About::Whole,
        };
        return Vec::from_iter(field.evidence());
    }
    // Of evidence that ties the first decides, and `phase` is better to quote than `backupPhase`.
    let mut first = Vec::new();
    let mut others = Vec::new();
    for (key, value) in status.entries() {
        if key == "conditions" || value.is_empty() {
            continue;
        }
        if STATE_KEYS.contains(&key.as_str()) && value.is_scalar() {
            first.extend(of_field(key, value, status));
        } else if !is_past_or_desired(key) {
            others.extend(of_field(key, value, status));
        } else if matches!(words(key).first(), Some(word) if word == "last") {
            others.extend(of_last_attempt(key, value, status));
        }
    }
    first.extend(others);
    first.extend(of_message(status));
    first
}

/// The evidence of one field at the top of a status.
fn of_field(key: &str, value: &Value, status: &Value) -> Vec<Evidence> {
    if let Some(evidence) = flags::of_status(key, status) {
        return vec![evidence];
    }
    let Some(subject) = state_subject(key) else {
        if is_record(key) {
            return Vec::new();
        }
        let mut evidence = of_nested_states(key, value, About::Detail);
        evidence.extend(of_any_field("", key, status));
        return evidence;
    };
    if value.is_scalar() {
        return Vec::from_iter(of_text("", key, status, subject));
    }
    let mut evidence = of_nested_states(key, value, subject);
    // It may also be a map of members, as in `health: {db: {status: Degraded}}`.
    for (name, member) in value.entries() {
        if has_ended(member) {
            continue;
        }
        evidence.extend(of_nested_states(
            &tree::join(key, name),
            member,
            About::Detail,
        ));
    }
    evidence
}

/// The evidence of a field such as `lastOperation`. An attempt that went badly counts where nothing
/// says how things stand. One that went well proves nothing.
fn of_last_attempt(key: &str, value: &Value, status: &Value) -> Vec<Evidence> {
    let mut evidence = if flags::names_an_error(key) {
        Vec::from_iter(flags::of_error(key, value))
    } else if value.is_scalar() {
        Vec::from_iter(of_part("", key, status))
    } else {
        of_nested_states(key, value, About::Detail)
    };
    evidence.retain(|piece| !piece.assessment.state.is_well());
    for piece in &mut evidence {
        piece.assessment.precedence = Precedence::DetailAmiss;
    }
    evidence
}

/// The evidence of a state field of the part `holder`, which is at the path `above`.
pub fn of_part(above: &str, key: &str, holder: &Value) -> Option<Evidence> {
    holder[key].as_str()?;
    state_subject(key)?;
    of_text(above, key, holder, About::Detail)
}

/// The evidence of a field whose key tells nothing, but whose value can only be a state, as with
/// `robustness: faulted`.
pub fn of_any_field(above: &str, key: &str, holder: &Value) -> Option<Evidence> {
    let text = holder[key].as_str()?;
    let is_failure = PLAIN_FAILURES
        .iter()
        .any(|word| word.eq_ignore_ascii_case(text));
    if !is_failure || has_word(key, NOT_STATES) {
        return None;
    }
    let mut evidence = of_text(above, key, holder, About::Detail)?;
    evidence.assessment = Assessment::LIKELY_FAILED;
    Some(evidence)
}

/// The evidence of a status's own message or reason. It counts only if there is nothing else, since
/// controllers often leave an old one standing.
fn of_message(status: &Value) -> Option<Evidence> {
    let key = ["message", "reason"]
        .into_iter()
        .find(|key| status[key].non_empty_str().is_some())?;
    let text = status[key].str();
    let state = match meaning_of_state(text) {
        Meaning::Well(_) | Meaning::StepDone => State::Ready,
        meaning => Assessment::of_trouble(meaning)?.state,
    };
    let reason = given_reason(status, key).unwrap_or(format!("Reported{state}"));
    let evidence = Evidence::new(Precedence::Faint.suggests(state), reason, "");
    Some(evidence.with_message(text).inferred())
}

/// What a key holds the state of. `None` if it does not hold a state.
fn state_subject(key: &str) -> Option<About> {
    let key_words = words(key);
    let (last, before) = key_words.split_last()?;
    if !STATE_KEYS.contains(&last.as_str()) {
        None
    } else if before
        .iter()
        .all(|word| WHOLE_OBJECT_WORDS.contains(&word.as_str()))
    {
        Some(About::Whole)
    } else {
        Some(About::Detail)
    }
}

/// The evidence of the states in the map at `path`, as in `health: {status: Degraded}`.
fn of_nested_states(path: &str, holder: &Value, subject: About) -> Vec<Evidence> {
    let mut evidence = Vec::new();
    for (key, _) in holder.entries() {
        if STATE_KEYS.contains(&key.as_str()) {
            evidence.extend(of_text(path, key, holder, subject));
        } else if !is_past_or_desired(key) {
            evidence.extend(of_part(path, key, holder));
        }
    }
    evidence
}

fn of_text(above: &str, key: &str, holder: &Value, subject: About) -> Option<Evidence> {
    let field = StateField {
        above,
        key,
        text: holder[key].non_empty_str()?,
        holder,
        subject,
    };
    field.evidence()
}

impl StateField<'_> {
    fn evidence(&self) -> Option<Evidence> {
        let assessment = self.assess(self.meaning())?;
        let name = self.text.split([':', ',', ';', '(']).next()?.trim();
        let reason = match given_reason(self.holder, self.key).or(reason_code(name)) {
            Some(code) => code,
            None => format!("Reported{}", assessment.state),
        };
        let mut message = given_message(self.holder, self.key).to_owned();
        if message.is_empty() && assessment.state.needs_a_person() {
            message = detail_messages(self.holder);
        }
        let text = cut(&squash(self.text), LONGEST_VALUE);
        let fact = format!("{} is {text}", tree::join(self.above, self.key));
        let evidence = Evidence::new(assessment, reason, fact)
            .quoting(Quote::Text(text))
            .with_message(&message);

        let is_conventional = self.subject == About::Whole && has_word(name, CONVENTIONAL);
        let is_guess = assessment.state.needs_a_person() && !is_conventional;
        if is_guess || is_sentence(name) && assessment.state != State::Unknown {
            return Some(evidence.inferred());
        }
        Some(evidence)
    }

    fn meaning(&self) -> Meaning {
        let meaning = meaning_of_state(self.text);
        if meaning != Meaning::Neutral {
            return meaning;
        }
        // In a longer name these words mean something else, as in `ScaleDown` and `HasWarning`.
        let mut text_words = words(self.text);
        text_words.retain(|word| word != "health");
        match text_words.concat().as_str() {
            "down" | "warn" | "warning" | "false" if self.is_health() => Meaning::Failure,
            "down" | "warn" | "warning" if self.subject == About::Whole => Meaning::Failure,
            "up" | "enabled" | "idle" => Meaning::StepDone,
            _ => Meaning::Neutral,
        }
    }

    fn is_health(&self) -> bool {
        has_word(self.key, &["health"]) || self.above.ends_with("health")
    }

    fn assess(&self, meaning: Meaning) -> Option<Assessment> {
        match (meaning, self.subject) {
            (Meaning::Well(state), About::Whole) => Some(Precedence::Well.suggests(state)),
            (Meaning::Well(_) | Meaning::StepDone, _) => Some(Assessment::DETAIL_WELL),
            (Meaning::NotReady, About::Whole) => Some(Assessment::NOT_READY),
            (Meaning::NotReady, About::Detail) => Some(Assessment::DETAIL_NOT_READY),
            (Meaning::Started, About::Whole) => Some(Assessment::STARTED),
            (Meaning::Neutral, About::Whole) => Some(Precedence::Hint.suggests(State::Unknown)),
            // A feature that is switched off does not suspend the object.
            (Meaning::Paused, About::Detail) if !has_word(self.text, &["paused", "suspended"]) => {
                None
            }
            _ => Assessment::of_trouble(meaning),
        }
    }
}
