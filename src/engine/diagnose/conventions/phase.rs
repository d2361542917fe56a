//! What the plain fields of a status say: a phase, a state, a health, a flag or an error.

use super::parts::is_not_the_present;
use super::sign::{FAILED, Sign, Weight, trouble};
use super::words::{Tone, among, tone, words};
use crate::base::text::{cut, squash, tree};
use crate::base::value::Value;
use crate::engine::model::State;

const STATE_KEYS: &str = "phase state status health result";
/// Words before one of those that still speak of the whole object.
const WHOLE: &str =
    "overall current printable display summary application app cluster job health lifecycle";
const LONGEST_VALUE: usize = 300;

pub fn signs(status: &Value) -> Vec<Sign> {
    let mut signs = Vec::new();
    if let Value::Str(_) = status {
        signs.extend(worded("status", status, &Value::Null, true));
    }
    for (key, value) in status
        .entries()
        .iter()
        .filter(|(key, value)| *key != "conditions" && !value.is_empty())
    {
        let named = words(key);
        if named.first().is_some_and(|word| word == "last") {
            signs.extend(last_attempt(key, value, status));
        }
        let Some((last, before)) = named.split_last().filter(|_| !is_not_the_present(key)) else {
            continue;
        };
        let is_state = among(last, STATE_KEYS);
        let is_whole = is_state && before.iter().all(|word| among(word, WHOLE));
        match value {
            Value::Bool(truth) => signs.extend(flag(key, *truth, status)),
            _ if is_error(&named) => signs.extend(error(key, value)),
            Value::Str(_) if is_state => signs.extend(worded(key, value, status, is_whole)),
            _ => {
                signs.extend(inside(key, value, is_whole));
                let members = value.entries().iter().filter(|_| is_state);
                signs.extend(
                    members
                        .flat_map(|(name, member)| inside(&tree::join(key, name), member, false)),
                );
            }
        }
    }
    // `phase` is quoted rather than `backupPhase`.
    signs.sort_by_key(|sign| !among(sign.fact.split(' ').next().unwrap_or_default(), STATE_KEYS));
    signs
}

/// An attempt that went badly counts where nothing says how things stand. One that went well proves nothing.
fn last_attempt(key: &str, value: &Value, status: &Value) -> impl Iterator<Item = Sign> {
    let outcomes = match value {
        _ if is_error(&words(key)) => Vec::from_iter(error(key, value)),
        Value::Str(_) if names_a_state(key) => Vec::from_iter(worded(key, value, status, false)),
        _ => inside(key, value, false),
    };
    outcomes
        .into_iter()
        .filter(|sign| !sign.state.is_well())
        .map(|sign| Sign {
            weight: Weight::Minor,
            ..sign
        })
}

fn names_a_state(key: &str) -> bool {
    words(key)
        .last()
        .is_some_and(|word| among(word, STATE_KEYS))
}

/// `health: {status: Degraded}`.
fn inside(path: &str, holder: &Value, is_whole: bool) -> Vec<Sign> {
    let is_state = |key: &str| names_a_state(key) && !is_not_the_present(key);
    let states = holder
        .entries()
        .iter()
        .filter(|(key, value)| value.non_empty_str().is_some() && is_state(key));
    states
        .filter_map(|(key, value)| {
            worded(
                &tree::join(path, key),
                value,
                holder,
                is_whole && among(key, STATE_KEYS),
            )
        })
        .collect()
}

fn worded(path: &str, value: &Value, holder: &Value, is_whole: bool) -> Option<Sign> {
    // In "Error: waiting for x" and "Ready, 0 failed" the first clause is the state.
    let said = tone(value.str().split([':', ',', ';', '(']).next()?);
    let meaning = match (said, is_whole) {
        (Tone::Well(state), true) => (Weight::Well, state),
        (Tone::Well(_) | Tone::Achieved, _) => (Weight::Fair, State::Ready),
        (Tone::Lacking, true) => (Weight::Doubt, State::Progressing),
        (Tone::Lacking, false) => (Weight::Minor, State::Progressing),
        (Tone::Begun, true) => (Weight::Faint, State::Progressing),
        (Tone::Neutral, true) => (Weight::Faint, State::Unknown),
        // A feature that is switched off does not suspend the object.
        (Tone::Paused, false)
            if !words(value.str())
                .iter()
                .any(|word| among(word, "paused suspended")) =>
        {
            return None;
        }
        _ => trouble(said)?,
    };
    let fact = format!("{path} is {}", cut(&squash(value.str()), LONGEST_VALUE));
    Some(Sign::new(meaning, fact, explanation(holder, path)))
}

fn explanation<'a>(holder: &'a Value, path: &str) -> &'a str {
    let own = [format!("{path}Message"), format!("{path}Reason")];
    let usual = [
        "errorMessage",
        "failureMessage",
        "message",
        "reason",
        "description",
    ];
    own.iter()
        .map(String::as_str)
        .chain(usual)
        .find_map(|key| holder[key].non_empty_str())
        .unwrap_or_default()
}

fn flag(key: &str, truth: bool, status: &Value) -> Option<Sign> {
    let meaning = match (key, truth) {
        ("ready" | "readyToUse" | "healthy" | "available", true) => (Weight::Well, State::Ready),
        ("ready" | "readyToUse" | "available", false) => (Weight::Doubt, State::Progressing),
        ("succeeded" | "success" | "pass" | "passed", true) => (Weight::Fair, State::Ready),
        ("healthy" | "success" | "pass" | "passed" | "valid", false) => {
            (Weight::Doubt, State::Failed)
        }
        ("failed" | "error" | "degraded", true) => FAILED,
        ("paused" | "suspended", true) => (Weight::Pause, State::Suspended),
        _ => return None,
    };
    Some(Sign::new(
        meaning,
        format!("{key} is {truth}"),
        explanation(status, key),
    ))
}

/// `error`, `validationErrors`, `failureMessage`.
fn is_error(key: &[String]) -> bool {
    let mut telling = key
        .iter()
        .rev()
        .skip_while(|word| among(word, "message messages msg reason"));
    telling
        .next()
        .is_some_and(|word| among(word, "error errors err failure"))
}

fn error(key: &str, value: &Value) -> Option<Sign> {
    let first = value.one_or_many().first()?;
    let text = first
        .non_empty_str()
        .or(first["message"].non_empty_str())
        .filter(|text| !among(text, "none None 0"))?;
    Some(Sign::new(FAILED, format!("status.{key}"), text))
}
