//! One value, as people read it and as scripts do.

use jiff::{SignedDuration, Timestamp};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{State, Step};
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
    pub text: String,
    pub raw: Value,
    pub form: Form,
}

/// What a layout may do with a cell besides printing its text.
#[derive(Clone, Debug, Default)]
pub enum Form {
    #[default]
    Plain,
    /// The elements that the text joins, and how many it leaves out.
    List(Vec<String>, usize),
    /// How much of a total is used, 1 being all.
    Share(f64),
    /// A verdict, which starts with the name of this state.
    Status(State),
    /// Next steps, each of which is a line of the text.
    Steps(Vec<Step>),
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
        Self {
            text: quantity::format(amount),
            raw: amount.into(),
            form: Form::Plain,
        }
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

    /// A value that does not fit its type is shown as it is, since hiding it would mislead.
    pub fn typed(raw: Value, shown_as: Type, now: Timestamp, limit: usize) -> Self {
        let items = || {
            let texts = raw
                .one_or_many()
                .iter()
                .map(|item| scalar(item, shown_as, now));
            texts
                .filter(|text| !text.is_empty())
                .collect::<Vec<String>>()
        };
        match (shown_as, raw.list()) {
            (Type::Usage, [used, total]) => match (quantity::of(used), quantity::of(total)) {
                (Some(used), Some(total)) => Self::usage(used, total),
                _ => Self {
                    text: items().join("/"),
                    raw,
                    form: Form::Plain,
                },
            },
            (Type::Lines, _) => Self {
                text: first_few(items(), limit).join("\n"),
                raw,
                form: Form::Plain,
            },
            (Type::List, _) => {
                Self::joined(raw.one_or_many().iter().cloned().collect(), items(), limit)
            }
            (_, []) => Self {
                text: scalar(&raw, shown_as, now),
                raw,
                form: Form::Plain,
            },
            (_, list) => {
                // Brackets keep the commas inside an element apart from those between elements.
                let nested = list.len() > 1 && list.iter().any(|item| !item.is_scalar());
                let bracket = |text: String| {
                    if nested && text.contains(',') {
                        format!("{{{text}}}")
                    } else {
                        text
                    }
                };
                Self::joined(
                    raw.clone(),
                    items().into_iter().map(bracket).collect(),
                    limit,
                )
            }
        }
    }

    fn joined(raw: Value, mut items: Vec<String>, limit: usize) -> Self {
        let text = first_few(items.iter().cloned(), limit).join(", ");
        let left_out = items.split_off(limit.min(items.len())).len();
        Self {
            text,
            raw,
            form: Form::List(items, left_out),
        }
    }
}

fn scalar(value: &Value, shown_as: Type, now: Timestamp) -> String {
    let length = || match value.number() {
        Some(seconds) => SignedDuration::try_from_secs_f64(seconds).ok(),
        None => value.str().parse().ok(),
    };
    let typed = match shown_as {
        Type::Integer => value
            .number()
            .filter(|_| value.int().is_none())
            .map(|number| number.trunc().to_string()),
        Type::Date => value.time().map(|then| time::relative(then, now)),
        Type::Age => value.time().map(|then| time::age(then, now)),
        Type::Duration => length().map(time::exact_duration),
        Type::Quantity => quantity::of(value).map(quantity::format),
        Type::Bytes => quantity::of(value).map(quantity::bytes),
        Type::Selector if value.is_map() => Selector::from_value(value)
            .ok()
            .map(|selector| selector.to_string()),
        _ => None,
    };
    typed.unwrap_or_else(|| {
        value
            .to_string()
            .trim_end()
            .trim_start_matches('\n')
            .to_owned()
    })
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
