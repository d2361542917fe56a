//! Label and field selectors: parsed, matched and spelled as the API server does.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::LazyLock;

use regex::Regex;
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
    fn passes(&self, value: Option<&str>) -> bool {
        let listed = |values: &[String]| values.iter().any(|listed| Some(listed.as_str()) == value);
        let number = || value.and_then(|value| value.parse::<i64>().ok());
        match &self.test {
            Test::In(values) => listed(values),
            Test::NotIn(values) => !listed(values),
            Test::Exists => value.is_some(),
            Test::Absent => value.is_none(),
            Test::Above(bound) => number().is_some_and(|number| number > *bound),
            Test::Below(bound) => number().is_some_and(|number| number < *bound),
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
        let is_name = |text: &str| {
            let inside = text
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
            inside && text.trim_matches(['-', '_', '.']) == text
        };
        !self.key.is_empty()
            && self.key.splitn(2, '/').all(is_name)
            && self
                .values()
                .iter()
                .all(|value| value.len() <= 63 && is_name(value))
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (key, values) = (&self.key, self.values().join(","));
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

    /// Reads the syntax of `kubectl -l`.
    pub fn parse_labels(text: &str) -> Result<Self, Error> {
        static TERM: LazyLock<Option<Regex>> = LazyLock::new(|| {
            Regex::new(r"^(!?) *([^ =!<>(]+) *(?:(==|!=|=|<|>) *([^ ]*)| (in|notin) *\((.*)\))?$")
                .ok()
        });
        let mut depth = 0;
        let terms = text.split(|c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            c == ',' && depth == 0
        });
        let parse = |term: &str| {
            let parts = TERM.as_ref()?.captures(term.trim())?;
            let part = |index: usize| parts.get(index).map_or("", |part| part.as_str());
            let set = || {
                part(6)
                    .split(',')
                    .map(|value| value.trim().to_owned())
                    .collect()
            };
            let test = match (part(1), part(3), part(5)) {
                ("!", "", "") => Test::Absent,
                ("!", ..) => return None,
                (_, "=" | "==", _) => Test::In(vec![part(4).to_owned()]),
                (_, "!=", _) => Test::NotIn(vec![part(4).to_owned()]),
                (_, ">", _) => Test::Above(part(4).parse().ok()?),
                (_, "<", _) => Test::Below(part(4).parse().ok()?),
                (_, _, "in") => Test::In(set()),
                (_, _, "notin") => Test::NotIn(set()),
                _ => Test::Exists,
            };
            Some(Requirement {
                key: part(2).to_owned(),
                test,
            })
            .filter(Requirement::is_valid_for_labels)
        };
        let terms = terms.filter(|_| !text.trim().is_empty());
        terms
            .map(|term| parse(term).ok_or_else(|| Error::Label(term.to_owned())))
            .collect::<Result<_, _>>()
            .map(Self)
    }

    /// Reads the syntax of `kubectl --field-selector`.
    pub fn parse_fields(text: &str) -> Result<Self, Error> {
        let mut escaped = false;
        let terms = text.split(|c| {
            let splits = c == ',' && !escaped;
            escaped = c == '\\' && !escaped;
            splits
        });
        let parse = |term: &str| {
            let (key, value) = term
                .split_once('=')
                .ok_or_else(|| Error::Field(term.to_owned()))?;
            let value = value.strip_prefix('=').unwrap_or(value);
            let values = vec![
                value
                    .replace("\\,", ",")
                    .replace("\\=", "=")
                    .replace("\\\\", "\\"),
            ];
            Ok(match key.strip_suffix('!') {
                Some(key) => Requirement {
                    key: key.trim().to_owned(),
                    test: Test::NotIn(values),
                },
                None => Requirement {
                    key: key.trim().to_owned(),
                    test: Test::In(values),
                },
            })
        };
        terms
            .filter(|term| !term.is_empty())
            .map(parse)
            .collect::<Result<_, _>>()
            .map(Self)
    }

    /// Reads a `LabelSelector`, or a plain map of keys to values.
    pub fn from_value(selector: &Value) -> Result<Self, Error> {
        let structured = selector
            .get("matchLabels")
            .or(selector.get("matchExpressions"))
            .is_some();
        let pairs = if structured {
            &selector["matchLabels"]
        } else {
            selector
        };
        let mut all = pairs
            .entries()
            .iter()
            .fold(Self::default(), |all, (key, value)| {
                all.and(key, &value.to_string())
            });
        for expression in selector["matchExpressions"].list() {
            let values: Vec<String> = expression["values"]
                .list()
                .iter()
                .map(Value::to_string)
                .collect();
            let bound = values.first().and_then(|bound| bound.parse().ok());
            let test = match (expression["operator"].str(), bound) {
                ("In", _) => Test::In(values),
                ("NotIn", _) => Test::NotIn(values),
                ("Exists", _) => Test::Exists,
                ("DoesNotExist", _) => Test::Absent,
                ("Gt", Some(bound)) => Test::Above(bound),
                ("Lt", Some(bound)) => Test::Below(bound),
                (other, _) => return Err(Error::Operator(other.to_owned())),
            };
            all.0.insert(Requirement {
                key: expression["key"].to_string(),
                test,
            });
        }
        Ok(all)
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
        self.0.iter().filter_map(
            |requirement| match (&requirement.test, requirement.values()) {
                (Test::In(_), [value]) => Some((requirement.key.as_str(), value.as_str())),
                _ => None,
            },
        )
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
        let valid = self
            .0
            .iter()
            .filter(|requirement| requirement.is_valid_for_labels());
        valid
            .map(Requirement::to_string)
            .collect::<Vec<_>>()
            .join(",")
    }

    /// The `fieldSelector` parameter, with values escaped.
    pub fn field_parameter(&self) -> String {
        let escape = |text: &str| {
            text.replace('\\', "\\\\")
                .replace(',', "\\,")
                .replace('=', "\\=")
        };
        let term = |requirement: &Requirement| match (&requirement.test, requirement.values()) {
            (Test::In(_), [value]) => {
                Some(format!("{}={}", escape(&requirement.key), escape(value)))
            }
            (Test::NotIn(_), [value]) => {
                Some(format!("{}!={}", escape(&requirement.key), escape(value)))
            }
            _ => None,
        };
        self.0.iter().filter_map(term).collect::<Vec<_>>().join(",")
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(
            &self
                .0
                .iter()
                .map(Requirement::to_string)
                .collect::<Vec<_>>()
                .join(","),
        )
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
