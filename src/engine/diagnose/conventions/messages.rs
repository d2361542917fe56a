//! Finds a controller's message, and tells how much it says: it may name a fault, only sum up other
//! conditions, or say no more than "not ready".

use super::vocabulary::Meaning;
use super::words::{meaning_of_name, meaning_of_prose, reason_code, tells_of_absence};
use crate::base::text::first_few;
use crate::base::value::Value;
use crate::engine::model::{Finding, Quote, State};

const BULLET: &str = "* ";
/// The fields that may explain a state beside them, the most telling first.
const MESSAGE_KEYS: &[&str] = &[
    "errorMessage",
    "failureMessage",
    "message",
    "reason",
    "description",
];
const DETAILS_QUOTED: usize = 3;

/// The controller's explanation of the field `key`, from a field beside it. It may be empty.
pub(super) fn given_message<'a>(holder: &'a Value, key: &str) -> &'a str {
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
pub(super) fn given_reason(holder: &Value, key: &str) -> Option<String> {
    reason_code(holder[&format!("{key}Reason")].or(&holder["reason"]).str())
}

/// The messages of the checks that a health is made of, as in `details: {DISK: {message: full}}`.
pub(super) fn detail_messages(holder: &Value) -> String {
    let mut messages = Vec::new();
    for key in ["details", "checks", "issues", "problems"] {
        let named = holder[key].entries().iter().map(|(_, detail)| detail);
        for detail in named.chain(holder[key].list()) {
            messages.extend(detail["message"].non_empty_str().map(str::to_owned));
        }
    }
    first_few(messages, DETAILS_QUOTED).join("; ")
}

/// A bulleted list that was squashed to one line, as a sentence: `* A: * B: x * C: y` becomes
/// `A: B: x; C: y`. Any other message is returned as it is.
pub fn without_bullets(message: &str) -> String {
    match message.strip_prefix(BULLET) {
        Some(list) => list.replace(": * ", ": ").replace(" * ", "; "),
        None => message.to_owned(),
    }
}

/// Whether a finding quotes a bulleted list, with which a controller sums up its parts' conditions.
pub fn is_roll_up(finding: &Finding) -> bool {
    finding
        .quotes
        .iter()
        .any(|quote| matches!(quote, Quote::Text(text) if text.starts_with(BULLET)))
}

/// Whether a finding is Failed only for a reason such as `NotReady`, with no word of a fault.
pub fn is_vague(finding: &Finding) -> bool {
    let mut is_not_ready = false;
    for quote in &finding.quotes {
        match quote {
            Quote::Condition(condition) => {
                is_not_ready |= meaning_of_name(&condition.reason) == Meaning::NotReady;
            }
            Quote::Text(text) => {
                if meaning_of_prose(text) == Meaning::Failure || tells_of_absence(text) {
                    return false;
                }
            }
        }
    }
    is_not_ready && finding.state == State::Failed
}
