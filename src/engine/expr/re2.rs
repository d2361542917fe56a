//! Compiles a regular expression that is written in RE2's syntax, as those of Kubernetes are.

use regex::{Regex, RegexBuilder};

use super::EvalError;
use crate::base::text::squash;

const MAX_COMPILED_BYTES: usize = 256 * 1024;

pub fn compile(pattern: &str) -> Result<Regex, EvalError> {
    let built = RegexBuilder::new(&respell(pattern))
        .size_limit(MAX_COMPILED_BYTES)
        .build();
    built.map_err(|error| {
        // The lines before the last repeat the pattern, and point into it.
        let report = error.to_string();
        let cause = report.lines().last().unwrap_or_default();
        let cause = squash(cause.trim_start_matches("error: "));
        EvalError::Failed(format!("bad regular expression: {cause}"))
    })
}

/// The regex crate has no `\Q`, takes every `{` for a repeat, and lets `\w` and its like cover all
/// of Unicode, which makes even `\w{1,63}` too large to compile.
fn respell(pattern: &str) -> String {
    let mut out = String::with_capacity(pattern.len());
    let mut chars = pattern.chars();
    while let Some(c) = chars.next() {
        if c == '{' && !starts_with_counts(chars.as_str()) {
            out.push('\\');
        }
        if c != '\\' {
            out.push(c);
            continue;
        }
        match chars.next() {
            Some('d') => out.push_str("[0-9]"),
            Some('D') => out.push_str("[^0-9]"),
            Some('w') => out.push_str("[0-9A-Za-z_]"),
            Some('W') => out.push_str("[^0-9A-Za-z_]"),
            Some('s') => out.push_str(r"[\t\n\f\r\x20]"),
            Some('S') => out.push_str(r"[^\t\n\f\r\x20]"),
            Some('Q') => {
                let rest = chars.as_str();
                let (quoted, after) = rest.split_once(r"\E").unwrap_or((rest, ""));
                out.push_str(&regex::escape(quoted));
                chars = after.chars();
            }
            // The brace belongs to the escape, as in `\p{Greek}`.
            Some(letter @ ('p' | 'P' | 'x' | 'u' | 'U' | 'b'))
                if chars.as_str().starts_with('{') =>
            {
                out.extend(['\\', letter]);
                out.extend(chars.next());
            }
            other => {
                out.push('\\');
                out.extend(other);
            }
        }
    }
    out
}

/// Whether the text after a `{` is that of a repeat, such as `1,63}`.
fn starts_with_counts(text: &str) -> bool {
    let after = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == ',');
    text.starts_with(|c: char| c.is_ascii_digit()) && after.starts_with('}')
}
