//! Tells how much a controller's message says: it may name a fault, only sum up other conditions, or
//! say no more than "not ready".

use super::vocabulary::Meaning;
use super::words::{meaning_of_name, meaning_of_prose, tells_of_absence};
use crate::engine::model::{Finding, Quote, State};

const BULLET: &str = "* ";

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
