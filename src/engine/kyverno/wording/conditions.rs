//! Preconditions, the conditions of `deny`, and match conditions in CEL.

use super::jmespath::has_wildcard;
use super::{Wording, aside, chain, say, squashed};
use crate::base::value::Value;

/// Keys that plainly hold one value, for which "any of" and "each of" would be noise.
const SINGLE_VALUES: [&str; 7] = [
    "apiVersion",
    "image",
    "kind",
    "name",
    "namespace",
    "operation",
    "username",
];

impl Wording {
    /// Lines that all hold together. Conditions come as `all` and `any`, or as a bare list.
    pub fn conditions<'a>(self, given: impl IntoIterator<Item = &'a Value>) -> Vec<String> {
        // Each clause is a list of alternatives.
        let mut clauses: Vec<Vec<String>> = Vec::new();
        let entries = Vec::from_iter(given.into_iter().flat_map(Value::one_or_many));
        for entry in &entries {
            if entry.get("expression").is_some() {
                let code = self.code(&entry["expression"]);
                let binds_loosely = code.contains("||") || code.contains(" ? ");
                clauses.push(vec![if binds_loosely && entries.len() > 1 {
                    format!("({code})")
                } else {
                    code
                }]);
            } else if entry.get("operator").is_some() {
                clauses.push(vec![self.comparison(entry)]);
            }
            for condition in entry["all"].one_or_many() {
                clauses.push(vec![self.comparison(condition)]);
            }
            match entry["any"].one_or_many() {
                _ if entry["any"].is_null() => {}
                [] => clauses.push(vec!["never (its \"any\" is empty)".to_owned()]),
                any => clauses.push(any.iter().map(|one| self.comparison(one)).collect()),
            }
        }
        let mut lines = Vec::new();
        for alternatives in &clauses {
            lines.push(match alternatives.len() {
                2.. if clauses.len() > 1 => format!("({})", alternatives.join(" or ")),
                _ => alternatives.join("\nor "),
            });
        }
        chain("and", lines)
    }

    pub(super) fn inline_conditions(self, given: &Value) -> String {
        self.conditions([given]).join(" ").replace('\n', " ")
    }

    /// When the `deny` of a rule or a loop fails a request.
    pub(super) fn denies(self, body: &Value) -> Vec<String> {
        if body["deny"].is_null() {
            return Vec::new();
        }
        let lines = self.conditions([&body["deny"]["conditions"]]);
        if lines.is_empty() {
            return vec!["always".to_owned()];
        }
        vec![format!("if {}", lines.join("\n"))]
    }

    fn comparison(self, condition: &Value) -> String {
        let key = self.operand(&condition["key"]);
        let operator = condition["operator"].str();
        let quantifier = match operator.get(..3) {
            _ if is_single_value(&key) => "",
            Some("Any") => "any of ",
            Some("All") => "each of ",
            _ => "",
        };
        let test = self.test(operator, &condition["value"]);
        let message = aside(say("message: ", squashed(&condition["message"])));
        format!("{quantifier}{key} {test}{message}")
    }

    fn test(self, operator: &str, value: &Value) -> String {
        let symbol = match operator.strip_prefix("Duration").unwrap_or(operator) {
            "Equal" | "Equals" => "==",
            "NotEqual" | "NotEquals" => "!=",
            "GreaterThan" => ">",
            "GreaterThanOrEquals" => ">=",
            "LessThan" => "<",
            "LessThanOrEquals" => "<=",
            "In" | "AnyIn" | "AllIn" => "is in",
            "NotIn" | "AnyNotIn" | "AllNotIn" => "is not in",
            _ => operator,
        };
        let is_wild = value.one_or_many().iter().any(|v| has_wildcard(v.str()));
        let is_anything = matches!(value.str(), "?*" | "*?");
        let is_list = matches!(value, Value::List(_));
        let verb = match symbol {
            _ if !is_wild => symbol,
            "==" | "is in" if is_anything => return "is not empty".to_owned(),
            "!=" | "is not in" if is_anything => return "is empty".to_owned(),
            "==" | "is in" if is_list => "matches one of",
            "!=" | "is not in" if is_list => "matches none of",
            "==" | "is in" => "matches",
            "!=" | "is not in" => "does not match",
            _ => symbol,
        };
        format!("{verb} {}", self.operand(value))
    }
}

fn is_single_value(key: &str) -> bool {
    if key.starts_with('"') && key.ends_with('"') && key.matches('"').count() == 2 {
        return true;
    }
    let Some((parents, last)) = key.rsplit_once('.') else {
        return false;
    };
    SINGLE_VALUES.contains(&last) && parents.chars().all(|c| c.is_ascii_alphabetic() || c == '.')
}
