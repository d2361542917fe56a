//! Masks the fixed text of a template, and leaves its `{{ variables }}` readable.

use super::{Replace, mask};

/// The template with each run of fixed text masked.
pub fn literals(template: &str) -> String {
    literals_with(template, &mask)
}

/// Like [`literals`], but the caller says what replaces each run.
pub fn literals_with(template: &str, replace: Replace<'_>) -> String {
    let mut redacted = String::new();
    for part in parts(template) {
        match part {
            Part::Variable(variable) => redacted.push_str(variable),
            Part::Literal(literal) => redacted.push_str(&replace(literal)),
        }
    }
    redacted
}

/// The template with the fixed text masked in the login and in every query value of its URLs.
pub fn url_literals(template: &str) -> String {
    let mut redacted = String::new();
    let mut in_value = false;
    for part in parts(&without_logins(template)) {
        let mut literal = match part {
            Part::Literal(literal) => literal,
            Part::Variable(variable) => {
                redacted.push_str(variable);
                continue;
            }
        };
        while !literal.is_empty() {
            let length = if in_value {
                literal.find('&')
            } else {
                start_of_query_value(literal)
            };
            let (run, rest) = literal.split_at(length.unwrap_or(literal.len()));
            redacted.push_str(&if in_value {
                literals(run)
            } else {
                run.to_owned()
            });
            in_value ^= length.is_some();
            literal = rest;
        }
    }
    redacted
}

/// The position after the first `?name=` or `&name=`.
fn start_of_query_value(text: &str) -> Option<usize> {
    let mut in_name = false;
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'?' | b'&' => in_name = true,
            b' ' => in_name = false,
            b'=' if in_name => return Some(at + 1),
            _ => {}
        }
    }
    None
}

fn without_logins(template: &str) -> String {
    let mut pieces = template.split("://");
    let mut redacted = pieces.next().unwrap_or_default().to_owned();
    for address in pieces {
        let authority = address.split(['/', '?', '#']).next().unwrap_or_default();
        let (login, rest) = address.split_at(authority.rfind('@').unwrap_or(0));
        redacted += &format!("://{}{rest}", literals(login));
    }
    redacted
}

enum Part<'a> {
    Literal(&'a str),
    /// With its braces.
    Variable(&'a str),
}

/// Splits a template. From a variable that is never closed, all the rest counts as fixed text.
fn parts(mut template: &str) -> Vec<Part<'_>> {
    let mut parts = Vec::new();
    while let Some(start) = template.find("{{")
        && let Some(length) = variable_length(&template[start..])
    {
        if start > 0 {
            parts.push(Part::Literal(&template[..start]));
        }
        parts.push(Part::Variable(&template[start..start + length]));
        template = &template[start + length..];
    }
    if !template.is_empty() {
        parts.push(Part::Literal(template));
    }
    parts
}

/// The length of the variable that opens the text. Braces may nest inside it.
fn variable_length(text: &str) -> Option<usize> {
    let mut depth = 0;
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'{' => depth += 1,
            b'}' if depth == 1 => return text[..at].ends_with('}').then_some(at + 1),
            b'}' => depth -= 1,
            _ => {}
        }
    }
    None
}
