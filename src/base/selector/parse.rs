//! Reads a selector from a flag or from an object.

use std::sync::LazyLock;

use regex::Regex;

use super::{Error, Requirement, Selector, Test};
use crate::base::value::Value;

/// One term of a label selector: `!key`, `key`, `key=value` or `key in (values)`.
static LABEL_TERM: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"^(!?) *([^ =!<>(]+) *(?:(==|!=|=|<|>) *([^ ]*)| (in|notin) *\((.*)\))?$").ok()
});

impl Selector {
    /// Reads the syntax of `kubectl -l`.
    pub fn parse_labels(text: &str) -> Result<Self, Error> {
        let mut selector = Self::default();
        if text.trim().is_empty() {
            return Ok(selector);
        }
        // A comma inside parentheses separates values, and not terms.
        let mut depth = 0;
        let terms = text.split(|c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            c == ',' && depth == 0
        });
        for term in terms {
            let Some(requirement) = label_requirement(term.trim()) else {
                return Err(Error::Label(term.to_owned()));
            };
            selector.0.insert(requirement);
        }
        Ok(selector)
    }

    /// Reads the syntax of `kubectl --field-selector`.
    pub fn parse_fields(text: &str) -> Result<Self, Error> {
        let mut is_escaped = false;
        let terms = text.split(|c| {
            let splits = c == ',' && !is_escaped;
            is_escaped = c == '\\' && !is_escaped;
            splits
        });
        let mut selector = Self::default();
        for term in terms {
            if !term.is_empty() {
                selector.0.insert(field_requirement(term)?);
            }
        }
        Ok(selector)
    }

    /// Reads a `LabelSelector`, or a plain map of keys to values.
    pub fn from_value(value: &Value) -> Result<Self, Error> {
        let is_label_selector =
            value.get("matchLabels").is_some() || value.get("matchExpressions").is_some();
        let labels = if is_label_selector {
            &value["matchLabels"]
        } else {
            value
        };
        let mut selector = Self::default();
        for (key, wanted) in labels.entries() {
            selector = selector.and(key, &wanted.to_string());
        }
        for expression in value["matchExpressions"].list() {
            selector.0.insert(expression_requirement(expression)?);
        }
        Ok(selector)
    }
}

fn label_requirement(term: &str) -> Option<Requirement> {
    let parts = LABEL_TERM.as_ref()?.captures(term)?;
    let is_negated = !parts[1].is_empty();
    let test = match (parts.get(3).or(parts.get(5)), parts.get(4).or(parts.get(6))) {
        (Some(_), _) if is_negated => return None,
        (Some(operator), Some(operand)) => comparison(operator.as_str(), operand.as_str())?,
        _ if is_negated => Test::Absent,
        _ => Test::Exists,
    };
    let requirement = Requirement {
        key: parts[2].to_owned(),
        test,
    };
    requirement.is_valid_for_labels().then_some(requirement)
}

fn comparison(operator: &str, operand: &str) -> Option<Test> {
    Some(match operator {
        "=" | "==" => Test::In(vec![operand.to_owned()]),
        "!=" => Test::NotIn(vec![operand.to_owned()]),
        ">" => Test::Above(operand.parse().ok()?),
        "<" => Test::Below(operand.parse().ok()?),
        "in" => Test::In(values_of_set(operand)),
        "notin" => Test::NotIn(values_of_set(operand)),
        _ => return None,
    })
}

fn values_of_set(set: &str) -> Vec<String> {
    set.split(',')
        .map(|value| value.trim().to_owned())
        .collect()
}

fn field_requirement(term: &str) -> Result<Requirement, Error> {
    let Some((key, value)) = term.split_once('=') else {
        return Err(Error::Field(term.to_owned()));
    };
    let value = value.strip_prefix('=').unwrap_or(value);
    let value = value
        .replace("\\,", ",")
        .replace("\\=", "=")
        .replace("\\\\", "\\");
    let (key, test) = match key.strip_suffix('!') {
        Some(key) => (key, Test::NotIn(vec![value])),
        None => (key, Test::In(vec![value])),
    };
    Ok(Requirement {
        key: key.trim().to_owned(),
        test,
    })
}

/// Reads an entry of `matchExpressions`. Those of node affinity may also use `Gt` and `Lt`.
fn expression_requirement(expression: &Value) -> Result<Requirement, Error> {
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
    Ok(Requirement {
        key: expression["key"].to_string(),
        test,
    })
}
