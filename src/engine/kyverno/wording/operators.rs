//! The value of a pattern's leaf, such as `?*`, `>=2 & <10` or `red | green`.

use std::fmt;

use super::jmespath::has_wildcard;
use super::{FEW, Wording};
use crate::base::text::quantity;
use crate::base::value::Value;

pub(super) const MUST_BE_SET: &str = "must be set";

/// One operator and its operand.
#[derive(Clone, Copy, Debug)]
enum Term<'a> {
    Is(&'a str),
    IsNot(&'a str),
    /// `>`, `>=`, `<` or `<=`.
    Compares(&'a str, &'a str),
    Between(&'a str, &'a str),
    Outside(&'a str, &'a str),
}

impl<'a> Term<'a> {
    fn parse(text: &'a str) -> Self {
        let text = text.trim();
        if text.len() < 2 {
            return Self::Is(text);
        }
        for operator in [">=", "<=", ">", "<"] {
            if let Some(bound) = text.strip_prefix(operator) {
                return Self::Compares(operator, bound.trim());
            }
        }
        if let Some(operand) = text.strip_prefix('!') {
            return Self::IsNot(operand.trim());
        }
        if let Some((low, high)) = range(text, "!-") {
            return Self::Outside(low, high);
        }
        match range(text, "-") {
            Some((low, high)) => Self::Between(low, high),
            None => Self::Is(text),
        }
    }

    /// Kyverno takes an absent value for 0 beside a number, and fails it beside any text.
    fn passes_when_absent(self) -> bool {
        match self {
            Self::Is(operand) => number(operand) == Some(0.0),
            Self::IsNot(operand) => number(operand).is_some_and(|number| number != 0.0),
            Self::Compares(operator, bound) => number(bound).is_some_and(|bound| match operator {
                ">=" => bound <= 0.0,
                "<=" => bound >= 0.0,
                ">" => bound < 0.0,
                _ => bound > 0.0,
            }),
            Self::Between(low, high) => {
                Self::Compares(">=", low).passes_when_absent()
                    && Self::Compares("<=", high).passes_when_absent()
            }
            Self::Outside(low, high) => !Self::Between(low, high).passes_when_absent(),
        }
    }
}

impl fmt::Display for Term<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Is("?*") => write!(out, "is not empty"),
            Self::Is("*") => write!(out, "is set"),
            Self::Is(text) if has_wildcard(text) => write!(out, "matches {text}"),
            Self::Is(text) => write!(out, "is {text}"),
            Self::IsNot(text) if has_wildcard(text) => write!(out, "does not match {text}"),
            Self::IsNot(text) => write!(out, "is not {text}"),
            Self::Compares(operator, bound) => write!(out, "is {operator} {bound}"),
            Self::Between(low, high) => write!(out, "is between {low} and {high}"),
            Self::Outside(low, high) => write!(out, "is not between {low} and {high}"),
        }
    }
}

fn range<'a>(text: &'a str, separator: &str) -> Option<(&'a str, &'a str)> {
    let (low, high) = text.split_once(separator)?;
    (is_bound(low) && is_bound(high)).then_some((low, high))
}

/// Digits, and perhaps a unit.
fn is_bound(text: &str) -> bool {
    let digits = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    !digits.is_empty() && digits.chars().all(|c| c.is_ascii_digit() || c == '.')
}

/// A quantity, or a duration. Only its sign matters here, so a duration's unit is dropped.
fn number(text: &str) -> Option<f64> {
    quantity::of(&text.into()).or(text.strip_suffix(['s', 'h']).and_then(|n| n.parse().ok()))
}

/// Alternatives, of which each has terms that must all hold. A variable may hold a `|`, and so stays whole.
fn alternatives(text: &str) -> Vec<Vec<Term<'_>>> {
    if text.contains("{{") {
        return vec![vec![Term::parse(text)]];
    }
    let alternatives = text.split('|');
    alternatives
        .map(|terms| terms.split('&').map(Term::parse).collect())
        .collect()
}

/// What a reader would not expect of a value that is absent.
pub(super) fn note_on_absence(value: &Value) -> Option<&'static str> {
    let text = value.non_empty_str().filter(|text| !text.contains("{{"))?;
    let mut is_negative = false;
    for terms in alternatives(text) {
        if terms.iter().all(|term| term.passes_when_absent()) {
            return Some("or absent");
        }
        is_negative |= terms.iter().all(|term| matches!(term, Term::IsNot(_)));
    }
    is_negative.then_some(MUST_BE_SET)
}

impl Wording {
    /// What a value must be, such as `is not empty`.
    pub(super) fn expectation(self, value: &Value) -> String {
        if value.is_map() {
            return "is set".to_owned();
        }
        if value.is_empty() {
            return "is empty".to_owned();
        }
        let text = self.template(value);
        let alternatives = alternatives(&text);
        let mut literals = Vec::new();
        let mut phrases = Vec::new();
        for terms in &alternatives {
            if let [Term::Is(literal)] = terms[..]
                && !has_wildcard(literal)
            {
                literals.push(literal.to_owned());
            }
            phrases.push(Vec::from_iter(terms.iter().map(Term::to_string)).join(" and "));
        }
        if literals.len() == phrases.len() {
            return format!("is {}", self.first(literals, FEW).join(" or "));
        }
        self.first(phrases, FEW).join(" or ")
    }
}
