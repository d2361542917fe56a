//! CEL that a policy holds. It is tidied, and never evaluated.

use super::{Wording, join_present, squashed};
use crate::base::value::Value;

const LONGEST_CODE: usize = 600;
const LONGEST_OPERATION: usize = 200;

/// A piece of source: a string with its quotes, a name with its dots, or any other character.
type Token<'a> = &'a str;

/// The tokens of an expression. Comments go, since on one line they would seem to swallow what follows.
/// White space becomes one space, and none is left inside brackets or before `.` and `,`.
fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token<'_>> = Vec::new();
    let mut has_space = false;
    let mut rest = source;
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '"' | '\'' => string_length(rest, first),
            '/' if rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
            _ if first.is_alphabetic() => {
                let end = rest.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '.');
                end.unwrap_or(rest.len())
            }
            _ => first.len_utf8(),
        };
        let (token, after) = rest.split_at(length);
        rest = after;
        if first.is_whitespace() || token.starts_with("//") {
            has_space = true;
            continue;
        }
        let follows_text = tokens.last().is_some_and(|last| !is_opening(last));
        if has_space && follows_text && !is_closing(token) && token != "." && token != "," {
            tokens.push(" ");
        }
        has_space = false;
        tokens.push(token);
    }
    tokens
}

/// A string that is never closed runs to the end.
fn string_length(text: &str, quote: char) -> usize {
    let mut characters = text.char_indices().skip(1);
    while let Some((position, character)) = characters.next() {
        if character == quote {
            return position + 1;
        }
        if character == '\\' {
            characters.next();
        }
    }
    text.len()
}

fn is_opening(token: Token<'_>) -> bool {
    matches!(token, "(" | "[" | "{")
}

fn is_closing(token: Token<'_>) -> bool {
    matches!(token, ")" | "]" | "}")
}

fn joined(tokens: &[Token<'_>]) -> String {
    tokens.concat().replace(['\n', '\r', '\t'], " ")
}

/// CEL that builds an object is half type names and `dyn(...)`, which only its compiler needs.
fn without_types<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut kept: Vec<Token<'a>> = Vec::new();
    // For each bracket that is open, whether it was dropped.
    let mut dropped = Vec::new();
    for &token in tokens {
        match (&kept[..], token) {
            ([.., "dyn"], "(") => {
                kept.pop();
                dropped.push(true);
                continue;
            }
            ([.., name], "{") if is_type(name) => kept.truncate(kept.len() - 1),
            ([.., name, " "], "{") if is_type(name) => kept.truncate(kept.len() - 2),
            _ if is_closing(token) && dropped.pop() == Some(true) => continue,
            _ => {}
        }
        if is_opening(token) {
            dropped.push(false);
        }
        kept.push(token);
    }
    kept
}

fn is_type(name: Token<'_>) -> bool {
    matches!(name, "Object" | "JSONPatch") || name.starts_with("Object.")
}

/// The fields of the `{...}` that the tokens start with, and how many tokens it has.
fn fields<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<(Vec<&'t [Token<'a>]>, usize)> {
    let (mut fields, mut start, mut depth) = (Vec::new(), 1, 0_usize);
    for (position, &token) in tokens.iter().enumerate() {
        depth += usize::from(is_opening(token));
        if depth == 1 && (token == "," || is_closing(token)) {
            fields.push(&tokens[start..position]);
            start = position + 1;
        }
        depth = depth.checked_sub(usize::from(is_closing(token)))?;
        if depth == 0 {
            return Some((fields, start));
        }
    }
    None
}

/// Such as `add /spec/a = 1`.
fn operation(fields: &[&[Token<'_>]]) -> String {
    let mut parts: [String; 4] = Default::default();
    for field in fields {
        let field = joined(&without_types(field));
        let (key, value) = field.split_once(':').unwrap_or_default();
        let value = value.trim();
        match key.trim() {
            "op" if unquoted(value) == value => parts[0] = format!("({value})"),
            "op" => parts[0] = unquoted(value).to_owned(),
            "from" => parts[1] = format!("{} to", unquoted(value)),
            "path" => parts[2] = unquoted(value).to_owned(),
            "value" => parts[3] = format!("= {value}"),
            _ => {}
        }
    }
    join_present(parts, " ")
}

/// The text of an expression that is one string, or else the expression.
fn unquoted(code: &str) -> &str {
    for quote in ['"', '\''] {
        if let Some(inside) = code.strip_prefix(quote).and_then(|c| c.strip_suffix(quote))
            && !inside.contains(quote)
        {
            return inside;
        }
    }
    code
}

/// Each `JSONPatch{...}` of an expression. There are none if one of them cannot be read.
fn operations(tokens: &[Token<'_>]) -> Option<Vec<String>> {
    let mut operations = Vec::new();
    let mut rest = tokens;
    while let Some(position) = rest.iter().position(|token| *token == "JSONPatch") {
        rest = &rest[position + 1..];
        rest = rest.strip_prefix(&[" "]).unwrap_or(rest);
        if rest.first() == Some(&"{") {
            let (fields, length) = fields(rest)?;
            operations.push(operation(&fields));
            rest = &rest[length..];
        }
    }
    (!operations.is_empty()).then_some(operations)
}

/// Numbers tie each check to its message. A lone check needs none.
fn numbered(mut lines: Vec<String>) -> Vec<String> {
    if lines.len() > 1 {
        for (index, line) in lines.iter_mut().enumerate() {
            *line = super::say(&format!("{}. ", index + 1), &line);
        }
    }
    lines
}

/// The messages of a list of validations.
pub(super) fn messages(checks: &Value) -> Vec<String> {
    let mut lines = Vec::new();
    for check in checks.one_or_many() {
        let computed = joined(&tokens(check["messageExpression"].str()));
        lines.push(join_present(
            [squashed(&check["message"]), computed],
            "; or ",
        ));
    }
    numbered(lines)
}

impl Wording {
    /// An expression on one line.
    pub(super) fn code(self, source: &Value) -> String {
        self.cut(joined(&tokens(&source.to_string())), LONGEST_CODE)
    }

    /// An expression that builds an object.
    pub(super) fn built(self, source: &Value) -> String {
        if self.is_wide {
            return self.code(source);
        }
        self.cut(joined(&without_types(&tokens(source.str()))), LONGEST_CODE)
    }

    /// The operations of a JSON patch that is too long to show. Long CEL is mostly guards, so its start says little.
    pub(super) fn reduced_patch(self, source: &Value) -> Option<Vec<String>> {
        if self.is_wide || self.built(source).chars().count() <= LONGEST_OPERATION {
            return None;
        }
        let operations = operations(&tokens(source.str()))?.into_iter();
        Some(Vec::from_iter(
            operations.map(|line| self.cut(line, LONGEST_OPERATION)),
        ))
    }

    pub(super) fn checks(self, checks: &Value) -> Vec<String> {
        let mut lines = Vec::new();
        for check in checks.one_or_many() {
            let mut code = self.code(&check["expression"]);
            if code == "false" {
                code += ", so it always fails";
            }
            lines.push(code);
        }
        numbered(lines)
    }

    /// Named expressions, as `name = code`.
    pub(super) fn variables(
        self,
        variables: &Value,
        show: fn(Self, &Value) -> String,
    ) -> Vec<String> {
        let mut lines = Vec::new();
        for variable in variables.one_or_many() {
            let code = show(self, &variable["expression"]);
            lines.push(format!("{} = {code}", variable["name"]));
        }
        lines
    }
}
