//! One value, as people read it and as scripts do.

use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{State, Step};
use crate::base::redact;
use crate::base::selector::Selector;
use crate::base::text::{first_few, quantity, time};
use crate::base::value::Value;

/// `date` reads "2d ago" or "in 30d", `age` "2d"; `lines` takes a line for each element;
/// `usage` takes [used, total].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Type {
    #[default]
    String,
    Integer,
    Number,
    Boolean,
    Date,
    Age,
    Duration,
    Quantity,
    Bytes,
    List,
    Lines,
    Selector,
    Usage,
}

#[derive(Clone, Debug, Default)]
pub struct Cell {
    /// What people read.
    pub text: String,
    /// What JSON and YAML hold.
    pub raw: Value,
    pub form: Form,
}

/// What a layout may do with a cell besides printing its text.
#[derive(Clone, Debug, Default)]
pub enum Form {
    #[default]
    Plain,
    /// A list, which a narrow column may shorten by whole elements.
    List {
        /// The elements that the text joins.
        items: Vec<String>,
        /// How many more elements there are than these.
        left_out: usize,
    },
    /// How much of a total is used, 1 being all.
    Share(f64),
    /// A verdict, which starts with the name of this state.
    Status(State),
    /// Next steps, each of which is a line of the text.
    Steps(Vec<Step>),
    /// A field that failed, whose text says why.
    Error,
}

impl Cell {
    pub fn text(text: impl Into<String>) -> Self {
        let text = text.into();
        Self {
            raw: text.as_str().into(),
            text,
            form: Form::Plain,
        }
    }

    pub fn error(cause: impl std::fmt::Display) -> Self {
        let raw = Value::map([("error", cause.to_string().into())]);
        Self {
            text: format!("<error: {cause}>"),
            raw,
            form: Form::Error,
        }
    }

    pub fn list(items: Vec<String>, limit: usize) -> Self {
        let raw = items.iter().map(String::as_str).collect();
        Self::joined(raw, items, limit)
    }

    pub fn quantity(amount: f64) -> Self {
        Self::plain(quantity::format(amount), amount.into())
    }

    pub fn usage(used: f64, total: f64) -> Self {
        let text = format!("{}/{}", quantity::format(used), quantity::format(total));
        let form = if total > 0.0 {
            Form::Share(used / total)
        } else {
            Form::Plain
        };
        Self {
            text,
            raw: [used, total].into_iter().collect(),
            form,
        }
    }

    /// A cell that shows `raw` as the given type, with at most `limit` elements of a list. A value
    /// that does not fit its type is shown as it is, since hiding it would mislead.
    pub fn typed(raw: Value, shown_as: Type, now: Timestamp, limit: usize) -> Self {
        let raw = redact::shown(&raw);
        match (shown_as, raw.list()) {
            (Type::Usage, [used, total]) => match (quantity::of(used), quantity::of(total)) {
                (Some(used), Some(total)) => Self::usage(used, total),
                _ => Self::plain(element_texts(&raw, shown_as, now).join("/"), raw),
            },
            (Type::Lines, _) => {
                let lines = first_few(element_texts(&raw, shown_as, now), limit);
                Self::plain(lines.join("\n"), raw)
            }
            (Type::List, _) => {
                let items = element_texts(&raw, shown_as, now);
                Self::joined(raw.one_or_many().iter().cloned().collect(), items, limit)
            }
            (_, []) => Self::plain(text_of(&raw, shown_as, now), raw),
            (_, elements) => {
                let mut items = element_texts(&raw, shown_as, now);
                if elements.len() > 1 && !elements.iter().all(Value::is_scalar) {
                    enclose_commas(&mut items);
                }
                Self::joined(raw, items, limit)
            }
        }
    }

    /// A cell whose text is not the raw value's own.
    pub fn plain(text: String, raw: Value) -> Self {
        Self {
            text,
            raw,
            form: Form::Plain,
        }
    }

    fn joined(raw: Value, mut items: Vec<String>, limit: usize) -> Self {
        let text = first_few(items.iter().cloned(), limit).join(", ");
        let left_out = items.len().saturating_sub(limit);
        items.truncate(limit);
        Self {
            text,
            raw,
            form: Form::List { items, left_out },
        }
    }
}

/// Adds braces that keep the commas inside an element apart from those between elements.
fn enclose_commas(items: &mut [String]) {
    for item in items {
        if item.contains(',') {
            *item = format!("{{{item}}}");
        }
    }
}

/// The text of each element of a list, or of a single value. Empty texts are left out.
fn element_texts(value: &Value, shown_as: Type, now: Timestamp) -> Vec<String> {
    let mut texts = Vec::new();
    for element in value.one_or_many() {
        let text = text_of(element, shown_as, now);
        if !text.is_empty() {
            texts.push(text);
        }
    }
    texts
}

fn text_of(value: &Value, shown_as: Type, now: Timestamp) -> String {
    if let Some(text) = format_as(value, shown_as, now) {
        return text;
    }
    value
        .to_string()
        .trim_end()
        .trim_start_matches('\n')
        .to_owned()
}

/// The value in its type's own format. `None` if the type has none, or the value does not fit it.
fn format_as(value: &Value, shown_as: Type, now: Timestamp) -> Option<String> {
    let text = match shown_as {
        Type::Integer if value.int().is_none() => value.number()?.trunc().to_string(),
        Type::Date => time::relative(value.time()?, now),
        Type::Age => time::age(value.time()?, now),
        Type::Duration => time::exact_duration(duration(value)?),
        Type::Quantity => quantity::format(quantity::of(value)?),
        Type::Bytes => quantity::bytes(quantity::of(value)?),
        Type::Selector if value.is_map() => Selector::from_value(value).ok()?.to_string(),
        _ => return None,
    };
    Some(text)
}

/// Reads a number of seconds, or a text such as `1h30m`.
fn duration(value: &Value) -> Option<SignedDuration> {
    match value.number() {
        Some(seconds) => SignedDuration::try_from_secs_f64(seconds).ok(),
        None => value.str().parse().ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::value::value;

    #[test]
    fn each_type_reads_as_documented() {
        let now = "2026-01-01T00:00:00Z".parse().unwrap();
        for (raw, shown_as, expected) in [
            (value!("2026-01-31T00:00:00Z"), Type::Date, "in 30d"),
            (value!("2025-12-30T00:00:00Z"), Type::Date, "2d ago"),
            (value!("soon"), Type::Date, "soon"),
            (value!(5400), Type::Duration, "1h30m"),
            (value!("2160h0m0s"), Type::Duration, "90d"),
            (value!(1.5), Type::Integer, "1"),
            (value!(["1500m", "2048Mi"]), Type::Quantity, "1.5, 2Gi"),
            (value!(1536), Type::Bytes, "1.5Ki"),
            (value!({"matchLabels": {"a": "b"}}), Type::Selector, "a=b"),
            (value!(["500m", 2]), Type::Usage, "500m/2"),
            (
                value!(["a", "b", "c", "d", "e"]),
                Type::String,
                "a, b, c, +2 more",
            ),
            (value!(["a", null, "b"]), Type::Lines, "a\nb"),
        ] {
            assert_eq!(Cell::typed(raw, shown_as, now, 3).text, expected);
        }
    }
}
