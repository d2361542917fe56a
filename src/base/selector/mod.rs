//! Label and field selectors: parsed, matched and spelled as the API server does.
//!
//! `parse` reads them. This file matches them and writes them out.

mod parse;

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::value::Value;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0:?} is not a label requirement such as app=web, tier!=db, env in (a,b) or !canary")]
    Label(String),
    #[error("{0:?} is not a field requirement such as status.phase=Running")]
    Field(String),
    #[error("{0:?} is not a selector operator")]
    Operator(String),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Test {
    In(Vec<String>),
    NotIn(Vec<String>),
    Exists,
    Absent,
    Above(i64),
    Below(i64),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Requirement {
    key: String,
    test: Test,
}

impl Requirement {
    /// Whether a label or a field with this value, or with none, meets the requirement.
    fn passes(&self, value: Option<&str>) -> bool {
        let Some(value) = value else {
            return matches!(self.test, Test::NotIn(_) | Test::Absent);
        };
        let is_listed = self.values().iter().any(|listed| listed == value);
        match self.test {
            Test::In(_) => is_listed,
            Test::NotIn(_) => !is_listed,
            Test::Exists => true,
            Test::Absent => false,
            Test::Above(bound) => matches!(value.parse::<i64>(), Ok(number) if number > bound),
            Test::Below(bound) => matches!(value.parse::<i64>(), Ok(number) if number < bound),
        }
    }

    fn values(&self) -> &[String] {
        match &self.test {
            Test::In(values) | Test::NotIn(values) => values,
            _ => &[],
        }
    }

    /// Whether a label can carry this key and these values. No other text may reach a selector in a URL.
    fn is_valid_for_labels(&self) -> bool {
        let mut values = self.values().iter();
        !self.key.is_empty()
            && self.key.splitn(2, '/').all(is_label_text)
            && values.all(|value| value.len() <= 63 && is_label_text(value))
    }

    /// The key and the value, if this is `key=value`.
    fn equality(&self) -> Option<(&str, &str)> {
        match (&self.test, self.values()) {
            (Test::In(_), [value]) => Some((&self.key, value)),
            _ => None,
        }
    }
}

/// Whether a text has only letters, digits, and `-`, `_` or `.` between them.
fn is_label_text(text: &str) -> bool {
    const PUNCTUATION: [char; 3] = ['-', '_', '.'];
    text.trim_matches(PUNCTUATION) == text
        && text
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || PUNCTUATION.contains(&c))
}

fn escape_field(text: &str) -> String {
    text.replace('\\', "\\\\")
        .replace(',', "\\,")
        .replace('=', "\\=")
}

impl fmt::Display for Requirement {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let key = &self.key;
        let values = self.values().join(",");
        match (&self.test, self.values().len()) {
            (Test::In(_), 1) => write!(out, "{key}={values}"),
            (Test::NotIn(_), 1) => write!(out, "{key}!={values}"),
            (Test::In(_), _) => write!(out, "{key} in ({values})"),
            (Test::NotIn(_), _) => write!(out, "{key} notin ({values})"),
            (Test::Exists, _) => write!(out, "{key}"),
            (Test::Absent, _) => write!(out, "!{key}"),
            (Test::Above(bound), _) => write!(out, "{key}>{bound}"),
            (Test::Below(bound), _) => write!(out, "{key}<{bound}"),
        }
    }
}

/// Requirements that must all hold. The empty selector matches everything.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Selector(BTreeSet<Requirement>);

impl Selector {
    /// Adds `key=value`.
    pub fn and(mut self, key: &str, value: &str) -> Self {
        self.0.insert(Requirement {
            key: key.to_owned(),
            test: Test::In(vec![value.to_owned()]),
        });
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn matches_labels(&self, labels: &Value) -> bool {
        self.0
            .iter()
            .all(|requirement| requirement.passes(labels[&requirement.key].as_str()))
    }

    pub fn matches_fields(&self, object: &Value) -> bool {
        self.0
            .iter()
            .all(|requirement| requirement.passes(Some(&object.at(&requirement.key).to_string())))
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|requirement| requirement.key.as_str())
    }

    /// The requirements of the form `key=value`.
    pub fn equalities(&self) -> impl DoubleEndedIterator<Item = (&str, &str)> {
        self.0.iter().filter_map(Requirement::equality)
    }

    /// Whether this selects everything that the other does.
    pub fn covers(&self, other: &Self) -> bool {
        self.0.is_subset(&other.0)
    }

    /// The requirements that both have.
    pub fn shared(&self, other: &Self) -> Self {
        Self(self.0.intersection(&other.0).cloned().collect())
    }

    /// The `labelSelector` parameter. A requirement that no label could carry is left to local matching.
    pub fn label_parameter(&self) -> String {
        let mut terms = Vec::new();
        for requirement in &self.0 {
            if requirement.is_valid_for_labels() {
                terms.push(requirement.to_string());
            }
        }
        terms.join(",")
    }

    /// The `fieldSelector` parameter, with values escaped. It can say only `=` and `!=`.
    pub fn field_parameter(&self) -> String {
        let mut terms = Vec::new();
        for requirement in &self.0 {
            let (operator, value) = match (&requirement.test, requirement.values()) {
                (Test::In(_), [value]) => ("=", value),
                (Test::NotIn(_), [value]) => ("!=", value),
                _ => continue,
            };
            terms.push(escape_field(&requirement.key) + operator + &escape_field(value));
        }
        terms.join(",")
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms: Vec<String> = self.0.iter().map(Requirement::to_string).collect();
        out.write_str(&terms.join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::value::value;

    #[test]
    fn label_selectors_mean_what_they_do_to_kubectl() {
        let labels = value!({"app": "web", "n": "3"});
        let matches = |text: &str| {
            Selector::parse_labels(text)
                .unwrap()
                .matches_labels(&labels)
        };
        for text in [
            "",
            "app",
            "app==web",
            "app in (db, web),!canary",
            "tier!=db",
            "tier notin (a)",
            "n>2",
        ] {
            assert!(matches(text), "{text}");
        }
        for text in ["!app", "app=db", "app=web,tier", "n<3", "app="] {
            assert!(!matches(text), "{text}");
        }
        for text in ["app=a b", "=x", "app in web", "a,,b", "!a=b"] {
            assert!(Selector::parse_labels(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_label_selector_object_is_spelled_as_a_flag() {
        let selector = value!({
            "matchLabels": {"app": "web"},
            "matchExpressions": [{"key": "env", "operator": "NotIn", "values": ["a", "b"]}],
        });
        assert_eq!(
            Selector::from_value(&selector).unwrap().to_string(),
            "app=web,env notin (a,b)"
        );
    }

    #[test]
    fn cluster_text_cannot_add_a_requirement() {
        let hostile = Selector::default().and("name", "a,kind=Secret");
        assert_eq!(hostile.label_parameter(), "");
        assert_eq!(hostile.field_parameter(), r"name=a\,kind\=Secret");
        assert_eq!(
            Selector::parse_fields(&hostile.field_parameter()).unwrap(),
            hostile
        );
    }
}
