//! Evidence from the plain fields of a status: a phase, a state, a health, a flag or an error.

use super::evidence::{Assessment, Evidence, Precedence};
use super::parts::is_past_or_desired;
use super::vocabulary::Meaning;
use super::words::{has_word, meaning_of_name, reason_code, words};
use crate::base::text::{cut, squash, tree};
use crate::base::value::Value;
use crate::engine::model::{Quote, State};

/// A field holds a state if its key ends in one of these words.
const STATE_KEYS: &[&str] = &["phase", "state", "status", "health", "result"];
/// The words before that with which a key still speaks of the whole object: `overallStatus`.
#[rustfmt::skip]
const WHOLE_OBJECT_WORDS: &[&str] = &[
    "overall", "current", "printable", "display", "summary", "application", "app", "cluster", "job",
    "health", "lifecycle",
];
/// The fields that may explain a state beside them, the most telling first.
const MESSAGE_KEYS: &[&str] = &[
    "errorMessage",
    "failureMessage",
    "message",
    "reason",
    "description",
];
/// Past this many characters a quoted state is cut.
const LONGEST_VALUE: usize = 300;

/// A field whose text names a state, such as `phase: Failed`.
struct StateField<'a> {
    /// Its path from the top of the status.
    path: &'a str,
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
            path: "status",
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
    first
}

/// The evidence of one field at the top of a status.
fn of_field(key: &str, value: &Value, status: &Value) -> Vec<Evidence> {
    let key_words = words(key);
    if key_words.is_empty() {
        return Vec::new();
    }
    if let Value::Bool(is_set) = value {
        return Vec::from_iter(of_flag(key, *is_set, status));
    }
    if names_an_error(&key_words) {
        return Vec::from_iter(of_error(key, value));
    }
    let Some(subject) = state_subject(&key_words) else {
        return of_nested_states(key, value, About::Detail);
    };
    if let Some(text) = value.as_str() {
        let field = StateField {
            path: key,
            text,
            holder: status,
            subject,
        };
        return Vec::from_iter(field.evidence());
    }
    let mut evidence = of_nested_states(key, value, subject);
    // It may also be a map of members, as in `health: {db: {status: Degraded}}`.
    for (name, member) in value.entries() {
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
    let key_words = words(key);
    let mut evidence = if names_an_error(&key_words) {
        Vec::from_iter(of_error(key, value))
    } else if let Some(text) = value.as_str()
        && state_subject(&key_words).is_some()
    {
        let field = StateField {
            path: key,
            text,
            holder: status,
            subject: About::Detail,
        };
        Vec::from_iter(field.evidence())
    } else {
        of_nested_states(key, value, About::Detail)
    };
    evidence.retain(|piece| !piece.assessment.state.is_well());
    for piece in &mut evidence {
        piece.assessment.precedence = Precedence::DetailAmiss;
    }
    evidence
}

/// What a key of these words holds the state of. `None` if it does not hold a state.
fn state_subject(key_words: &[String]) -> Option<About> {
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
    for (key, value) in holder.entries() {
        let Some(text) = value.non_empty_str() else {
            continue;
        };
        if state_subject(&words(key)).is_none() || is_past_or_desired(key) {
            continue;
        }
        let field = StateField {
            path: &tree::join(path, key),
            text,
            holder,
            subject: if STATE_KEYS.contains(&key.as_str()) {
                subject
            } else {
                About::Detail
            },
        };
        evidence.extend(field.evidence());
    }
    evidence
}

impl StateField<'_> {
    fn evidence(&self) -> Option<Evidence> {
        // In "Error: waiting for x" and "Ready, 0 failed" the first clause is the state.
        let clause = self.text.split([':', ',', ';', '(']).next()?;
        let assessment = self.assess(meaning_of_name(clause))?;
        let reason = match given_reason(self.holder, self.path).or(reason_code(clause.trim())) {
            Some(code) => code,
            None => format!("Reported{}", assessment.state),
        };
        let text = cut(&squash(self.text), LONGEST_VALUE);
        let evidence = Evidence::new(assessment, reason, format!("{} is {text}", self.path))
            .quoting(Quote::Text(text))
            .with_message(given_message(self.holder, self.path));
        Some(evidence)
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

/// The controller's explanation of the field `key`, from a field beside it. It may be empty.
fn given_message<'a>(holder: &'a Value, key: &str) -> &'a str {
    for suffix in ["Message", "Reason"] {
        if let Some(message) = holder[&format!("{key}{suffix}")].non_empty_str() {
            return message;
        }
    }
    for usual_key in MESSAGE_KEYS {
        if let Some(message) = holder[usual_key].non_empty_str() {
            return message;
        }
    }
    ""
}

/// The controller's reason code for the field `key`, from a field beside it.
fn given_reason(holder: &Value, key: &str) -> Option<String> {
    reason_code(holder[&format!("{key}Reason")].or(&holder["reason"]).str())
}

/// The evidence of a boolean field, such as `ready: true`.
fn of_flag(key: &str, is_set: bool, status: &Value) -> Option<Evidence> {
    let assessment = match (key, is_set) {
        ("ready" | "readyToUse" | "healthy" | "available", true) => {
            Precedence::Well.suggests(State::Ready)
        }
        ("ready" | "readyToUse" | "available", false) => Assessment::NOT_READY,
        ("succeeded" | "success" | "pass" | "passed", true) => Assessment::DETAIL_WELL,
        ("healthy" | "success" | "pass" | "passed" | "valid", false) => {
            Precedence::NotReady.suggests(State::Failed)
        }
        ("failed" | "error" | "degraded", true) => Assessment::FAILED,
        ("paused" | "suspended", true) => Assessment::PAUSED,
        _ => return None,
    };
    let reason = match given_reason(status, key) {
        Some(code) => code,
        None if is_set => reason_code(key)?,
        None => format!("Not{}", reason_code(key)?),
    };
    let evidence = Evidence::new(assessment, reason, format!("{key} is {is_set}"));
    Some(evidence.with_message(given_message(status, key)))
}

/// Whether these are the words of a key such as `error`, `validationErrors` or `failureMessage`.
fn names_an_error(key_words: &[String]) -> bool {
    for word in key_words.iter().rev() {
        match word.as_str() {
            "message" | "messages" | "msg" | "reason" => {}
            "error" | "errors" | "err" | "failure" => return true,
            _ => return false,
        }
    }
    false
}

/// The evidence of an error field. It may hold a text, a map with a message, or a list of either.
fn of_error(key: &str, value: &Value) -> Option<Evidence> {
    let error = value.one_or_many().first()?;
    let message = error.non_empty_str().or(error["message"].non_empty_str())?;
    if matches!(message, "none" | "None" | "0") {
        return None;
    }
    let given = if key.ends_with("Reason") {
        message
    } else {
        error["reason"].str()
    };
    let reason = reason_code(given).unwrap_or("ErrorReported".to_owned());
    Some(Evidence::new(Assessment::FAILED, reason, format!("status.{key}")).with_message(message))
}
