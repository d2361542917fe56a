//! A value as text: on one line, or as the first lines of a script.

use jiff::Timestamp;

use super::line::Rank;
use crate::base::text::{count, cut, first_few, squash, time};
use crate::base::value::Value;

/// Past this many characters a value is cut.
const LONGEST_TEXT: usize = 160;
const KEYS_NAMED: usize = 8;

/// The whole value. Brackets keep `[{}]`, `{}` and `[]` apart, which may mean opposite things.
pub fn whole(value: &Value) -> String {
    match value {
        Value::Map(_) if value.is_empty() => "{}".to_owned(),
        Value::List(_) if value.is_empty() || is_branch(value) => format!("[{value}]"),
        _ => value.to_string(),
    }
}

pub fn is_branch(value: &Value) -> bool {
    value.is_map() || !value.list().iter().all(Value::is_scalar)
}

/// The value on one line, where a time is relative. Of a long map or list, whole parts are left out.
pub fn short(value: &Value, now: Timestamp) -> String {
    if let Some(then) = value.time() {
        return time::relative(then, now);
    }
    let text = squash(&whole(value));
    if text.len() <= LONGEST_TEXT || value.is_scalar() {
        cut(&text, LONGEST_TEXT)
    } else if value.is_map() {
        short_map(value, now)
    } else {
        short_list(value)
    }
}

/// The most telling entries that fit, and the keys of the others.
fn short_map(map: &Value, now: Timestamp) -> String {
    if let [(key, only)] = map.entries() {
        return format!("{}: {}", cut(key, LONGEST_TEXT), short(only, now));
    }
    let mut entries = Vec::from_iter(map.entries());
    entries.sort_by_cached_key(|(key, value)| Rank::of(key, value, true));
    let mut room = LONGEST_TEXT / 2;
    let mut kept = Vec::new();
    let mut left_out = Vec::new();
    for (key, value) in entries {
        let pair = squash(&Value::map([(key.clone(), value.clone())]).to_string());
        if pair.len() <= room {
            room -= pair.len();
            kept.push(pair);
        } else {
            left_out.push(key.to_string());
        }
    }
    let number = left_out.len();
    let keys = cut(&first_few(left_out, KEYS_NAMED).join(", "), LONGEST_TEXT);
    if kept.is_empty() {
        return format!("{}: {keys}", count(number, "key"));
    }
    format!("{}; +{number} more: {keys}", kept.join(", "))
}

/// The first elements that fit or, of maps that have names, those.
fn short_list(list: &Value) -> String {
    let elements = list.list();
    let are_named = elements.iter().all(|one| one["name"].as_str().is_some());
    let mut texts = Vec::new();
    let mut length = 0;
    let mut fitting = 0;
    for element in elements {
        let text = match element {
            _ if are_named => element["name"].to_string(),
            Value::Map(_) => format!("{{{element}}}"),
            _ => whole(element),
        };
        length += text.len() + ", ".len();
        fitting += usize::from(length <= LONGEST_TEXT);
        texts.push(cut(&squash(&text), LONGEST_TEXT));
    }
    let text = first_few(texts, fitting.max(1)).join(", ");
    if are_named {
        return format!("{}: {text}", count(elements.len(), "item"));
    }
    text
}

/// How many lines a text has, if it has several.
pub fn lines_of_code(value: &Value) -> Option<usize> {
    let lines = value.as_str()?.trim().lines().count();
    if lines > 1 { Some(lines) } else { None }
}

/// A text of several lines in at most `room` of them, of which the last counts any that are left.
pub fn code(text: &str, room: usize) -> String {
    let all = Vec::from_iter(text.trim_start_matches(['\r', '\n']).trim_end().lines());
    let kept = if all.len() > room {
        room - 1
    } else {
        all.len()
    };
    let mut lines = Vec::new();
    for line in &all[..kept] {
        lines.push(cut(line, LONGEST_TEXT));
    }
    if kept < all.len() {
        lines.push(format!("... (+{})", count(all.len() - kept, "line")));
    }
    lines.join("\n")
}
