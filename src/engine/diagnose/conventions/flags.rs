//! Evidence from the fields of a status whose key says what they mean: a flag, an error, or a count
//! or a list of what has failed.

use super::evidence::{Assessment, Evidence, Precedence};
use super::history;
use super::messages::{given_message, given_reason};
use super::vocabulary::Meaning;
use super::words::{meaning_of_name, reason_code, words};
use crate::base::text::{cut, first_few, tree};
use crate::base::value::Value;
use crate::engine::model::State;

const NAMES_QUOTED: usize = 3;
const LONGEST_NAMES: usize = 200;

/// The evidence of a field at the top of a status.
pub fn of_status(key: &str, status: &Value) -> Option<Evidence> {
    if let Some(evidence) = of_part("", key, status) {
        return Some(evidence);
    }
    match &status[key] {
        Value::Bool(is_set) => of_unusual_flag(key, *is_set, status),
        value => of_failed_things(key, value),
    }
}

/// The evidence of a usual flag or of an error, in the map `holder` at the path `above`.
pub fn of_part(above: &str, key: &str, holder: &Value) -> Option<Evidence> {
    let value = &holder[key];
    if let Some(is_set) = value.truth() {
        return flag(assess_flag(key, is_set)?, above, key, holder);
    }
    if value.is_empty() || !names_an_error(key) {
        return None;
    }
    of_error(&tree::join(above, key), value)
}

fn assess_flag(key: &str, is_set: bool) -> Option<Assessment> {
    Some(match (key, is_set) {
        ("ready" | "readyToUse" | "healthy" | "available", true) => {
            Precedence::Well.suggests(State::Ready)
        }
        ("ready" | "readyToUse" | "available", false) => Assessment::NOT_READY,
        ("succeeded" | "success" | "pass" | "passed", true) => Assessment::DETAIL_WELL,
        ("healthy" | "success" | "pass" | "passed" | "valid", false) => Assessment::LIKELY_FAILED,
        ("failed" | "error" | "degraded", true) => Assessment::FAILED,
        ("paused" | "suspended", true) => Assessment::PAUSED,
        _ => return None,
    })
}

/// The evidence of a flag such as `syncFailed` or `provisioned`, by the words of its key.
fn of_unusual_flag(key: &str, is_set: bool, status: &Value) -> Option<Evidence> {
    let key_words = words(key);
    // A key such as `failOnError` or `allowDegraded` is a setting.
    let is_setting = ["on", "allow", "ignore", "enabled", "enable"]
        .iter()
        .any(|word| key_words.iter().any(|own| own == word));
    let assessment = match (meaning_of_name(key), is_set) {
        _ if is_setting => return None,
        (Meaning::Failure, true) => Assessment::LIKELY_FAILED,
        (Meaning::NotReady, true) => Assessment::DETAIL_NOT_READY,
        // A longer key, such as `networkReady`, speaks of one step only.
        (Meaning::StepDone, true) if key_words.len() == 1 => Assessment::NO_SIGN_OF_TROUBLE,
        (Meaning::Well(_) | Meaning::StepDone, false) => Assessment::STARTED,
        _ => return None,
    };
    Some(flag(assessment, "", key, status)?.inferred())
}

fn flag(assessment: Assessment, above: &str, key: &str, holder: &Value) -> Option<Evidence> {
    let is_set = holder[key].is_true();
    let reason = match given_reason(holder, key) {
        Some(code) => code,
        None if is_set => reason_code(key)?,
        None => format!("Not{}", reason_code(key)?),
    };
    let fact = format!("{} is {is_set}", tree::join(above, key));
    Some(Evidence::new(assessment, reason, fact).with_message(given_message(holder, key)))
}

/// The evidence of a field such as `degradedMachineCount: 1` or `failedNodes: [a]`.
fn of_failed_things(key: &str, value: &Value) -> Option<Evidence> {
    let is_present_trouble = match words(key).first()?.as_str() {
        "degraded" | "unhealthy" | "failing" => true,
        // A number of failures may count all that there have ever been.
        "failed" => !value.is_scalar(),
        _ => return None,
    };
    let mut names = Vec::new();
    if value.int() > Some(0) {
        names.push(value.to_string());
    }
    for (name, thing) in value.entries() {
        if !history::has_ended(thing) {
            names.push(name.to_string());
        }
    }
    for thing in value.list() {
        if !history::has_ended(thing) {
            names.extend(
                thing
                    .as_str()
                    .or(history::element_name(thing))
                    .map(str::to_owned),
            );
        }
    }
    if names.is_empty() || history::is_record(key) {
        return None;
    }
    let assessment = if is_present_trouble {
        Assessment::FAILED
    } else {
        Precedence::Hint.suggests(State::Failed)
    };
    let names = cut(&first_few(names, NAMES_QUOTED).join(", "), LONGEST_NAMES);
    Some(Evidence::new(assessment, reason_code(key)?, format!("{key} is {names}")).inferred())
}

/// Whether it is a key such as `error`, `validationErrors` or `failureMessage`.
pub fn names_an_error(key: &str) -> bool {
    let mut key_words = words(key);
    while let Some(word) = key_words.pop() {
        match word.as_str() {
            "message" | "messages" | "msg" | "reason" | "description" | "details" => {}
            // `onError` says what to do about one.
            "error" | "errors" | "err" | "failure" => return !key_words.contains(&"on".into()),
            _ => return false,
        }
    }
    false
}

/// The evidence of an error field. It may hold a text, a map with a message, or a list of either.
pub fn of_error(path: &str, value: &Value) -> Option<Evidence> {
    let error = value.one_or_many().first()?;
    let message = error.non_empty_str().or(error["message"].non_empty_str())?;
    if matches!(message, "none" | "None" | "0" | "<nil>") {
        return None;
    }
    let given = if path.ends_with("Reason") {
        message
    } else {
        error["reason"].str()
    };
    let reason = reason_code(given).unwrap_or("ErrorReported".to_owned());
    Some(Evidence::new(Assessment::FAILED, reason, format!("status.{path}")).with_message(message))
}
