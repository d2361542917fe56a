//! Tells what a status records of the past from what it says of the present.

use super::words::{has_word, words};
use crate::base::value::Value;

#[rustfmt::skip]
const PAST_OR_DESIRED: &[&str] = &[
    "last", "previous", "prev", "old", "history", "desired", "target", "expected", "requested",
    "spec", "retries", "attempts",
];
/// A list or a map whose key ends in one of these words has an entry for each time that something
/// happened.
#[rustfmt::skip]
const RECORDS: &[&str] = &[
    "events", "executions", "histories", "log", "logs", "measurements", "operations", "revisions",
    "runs", "timeline", "transitions",
];
/// The words of a key that holds the time at which something ended.
#[rustfmt::skip]
const ENDINGS: &[&str] = &[
    "completed", "completion", "end", "ended", "finish", "finished", "stopped", "termination",
];
const BEGINNINGS: &[&str] = &["start", "started", "submission"];

/// Whether a key holds what was or what is wished for, and so says nothing of the present.
pub fn is_past_or_desired(key: &str) -> bool {
    has_word(key, PAST_OR_DESIRED)
}

/// Whether a key holds a record of what has happened, as `recentRuns` does.
pub fn is_record(key: &str) -> bool {
    matches!(words(key).last(), Some(word) if RECORDS.contains(&word.as_str()))
}

/// Whether a map is an attempt that is over, because it says when it ended.
pub fn has_ended(map: &Value) -> bool {
    map.entries()
        .iter()
        .any(|(key, value)| is_time(value) && has_word(key, ENDINGS) && !is_past_or_desired(key))
}

/// Whether a status is that of one run, which starts and ends, and not of something that stays up.
pub fn is_of_a_run(status: &Value) -> bool {
    has_ended(status)
        || status
            .entries()
            .iter()
            .any(|(key, value)| is_time(value) && has_word(key, BEGINNINGS))
}

/// Whether a list is a log: its entries have times, and nothing else tells them apart. In a list
/// of parts each has a name of its own.
pub fn is_log(list: &[Value]) -> bool {
    let [first, second, ..] = list else {
        return false;
    };
    let has_time = first.entries().iter().any(|(_, value)| is_time(value));
    has_time && element_name(first) == element_name(second)
}

/// The name of a list's element, or else of the object that it refers to, as with `parentRef`.
pub fn element_name(element: &Value) -> Option<&str> {
    const NAMING_WORDS: &[&str] = &[
        "name",
        "id",
        "host",
        "node",
        "pod",
        "cluster",
        "component",
        "address",
    ];
    if let Some(name) = element["name"].non_empty_str() {
        return Some(name);
    }
    for (key, reference) in element.entries() {
        if key.ends_with("Ref")
            && let Some(name) = reference["name"].non_empty_str()
        {
            return Some(name);
        }
    }
    for (key, value) in element.entries() {
        // Who wrote an entry does not say what it is about.
        if let Some(name) = value.non_empty_str()
            && key != "controllerName"
            && matches!(words(key).last(), Some(word) if NAMING_WORDS.contains(&word.as_str()))
        {
            return Some(name);
        }
    }
    element["type"].non_empty_str()
}

/// Go writes a time that was never set as the year 1.
fn is_time(value: &Value) -> bool {
    value.time().is_some_and(|time| time.as_second() > 0)
}
