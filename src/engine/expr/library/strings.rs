//! Functions that search and replace in text.
//!
//! The cel crate has some of these too, but its own would do the work before it could be charged for.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use regex::Regex;

use super::signature::CelType::{Bool, Int, List, Text};
use super::signature::Returns::{Is, ListOf};
use super::signature::signature;
use super::{Arguments, LibraryFunction, Needs, Outcome};
use crate::base::value::Value;
use crate::engine::expr::meter::{self, charge, charge_bytes};
use crate::engine::expr::{EvalError, re2};

pub const FUNCTIONS: &[LibraryFunction] = &[
    LibraryFunction {
        name: "matches",
        parameters: &["text", "regex"],
        signatures: &[signature(&[Text, Text], Is(Bool))],
        needs: Needs::Arguments,
        body: matches,
    },
    LibraryFunction {
        name: "find",
        parameters: &["text", "regex"],
        signatures: &[signature(&[Text, Text], Is(Text))],
        needs: Needs::Arguments,
        body: find,
    },
    LibraryFunction {
        name: "findAll",
        parameters: &["text", "regex", "limit?"],
        signatures: &[signature(&[Text, Text], ListOf(Text))],
        needs: Needs::Arguments,
        body: find_all,
    },
    LibraryFunction {
        name: "replace",
        parameters: &["text", "old", "new", "limit?"],
        signatures: &[signature(&[Text, Text], Is(Text))],
        needs: Needs::Arguments,
        body: replace,
    },
    LibraryFunction {
        name: "replaceRegex",
        parameters: &["text", "regex", "new"],
        signatures: &[signature(&[Text, Text], Is(Text))],
        needs: Needs::Arguments,
        body: replace_regex,
    },
    LibraryFunction {
        name: "glob",
        parameters: &["text", "pattern"],
        signatures: &[signature(&[Text, Text], Is(Bool))],
        needs: Needs::Arguments,
        body: glob,
    },
    LibraryFunction {
        name: "indexOf",
        parameters: &["textOrList", "sought", "from?"],
        signatures: &[signature(&[Text], Is(Int)), signature(&[List], Is(Int))],
        needs: Needs::Arguments,
        body: index_of,
    },
    LibraryFunction {
        name: "lastIndexOf",
        parameters: &["textOrList", "sought", "from?"],
        signatures: &[signature(&[Text], Is(Int)), signature(&[List], Is(Int))],
        needs: Needs::Arguments,
        body: last_index_of,
    },
];

const MAX_CACHED: usize = 256;
const COMPILE_COST: usize = 2000;
/// How many bytes of one more search through a text count as a step.
const RESCANNED_BYTES: usize = 32;

thread_local! {
    static COMPILED: RefCell<HashMap<String, Rc<Regex>>> = RefCell::default();
}

/// Compiles a pattern, and pays for one search of `text`.
///
/// Each run pays once to compile a pattern, cached or not, so that its cost does not depend on other runs.
fn regex(pattern: &str, text: &str) -> Result<Rc<Regex>, EvalError> {
    if meter::with(|run| !run.patterns.contains(pattern) && run.patterns.insert(pattern.to_owned()))
    {
        charge(COMPILE_COST + pattern.len())?;
    }
    charge_bytes(text.len().saturating_mul(cost_per_byte(pattern)))?;
    COMPILED.with_borrow_mut(|compiled| {
        if let Some(regex) = compiled.get(pattern) {
            return Ok(regex.clone());
        }
        let regex = Rc::new(re2::compile(pattern)?);
        if compiled.len() >= MAX_CACHED {
            compiled.clear();
        }
        compiled.insert(pattern.to_owned(), regex.clone());
        Ok(regex)
    })
}

/// A counted repeat such as `a{500}` makes a short pattern as slow as a long one.
fn cost_per_byte(pattern: &str) -> usize {
    for pair in pattern.as_bytes().windows(2) {
        if let [b'{', b'0'..=b'9'] = pair {
            return 512;
        }
    }
    1 + pattern.len() / 8
}

fn matches(args: &Arguments<'_>) -> Outcome {
    let text = args.text(0)?;
    Ok(regex(args.text(1)?, text)?.is_match(text).into())
}

fn find(args: &Arguments<'_>) -> Outcome {
    let text = args.text(0)?;
    Ok(match regex(args.text(1)?, text)?.find(text) {
        Some(found) => found.as_str().into(),
        None => "".into(),
    })
}

fn find_all(args: &Arguments<'_>) -> Outcome {
    let text = args.text(0)?;
    let mut all: Vec<Value> = Vec::new();
    let limit = args.natural(2).unwrap_or(usize::MAX);
    for found in regex(args.text(1)?, text)?.find_iter(text).take(limit) {
        // Each search may scan to the end of the text before it settles for a short match.
        charge(1 + text.len() / RESCANNED_BYTES)?;
        all.push(found.as_str().into());
    }
    Ok(all.into())
}

fn replace(args: &Arguments<'_>) -> Outcome {
    let text = args.text(0)?;
    let old = args.text(1)?;
    let new = args.text(2)?;
    let limit = args.natural(3).unwrap_or(usize::MAX);
    let replacements = text.matches(old).take(limit).count();
    charge_bytes(replacements.saturating_mul(new.len()))?;
    Ok(text.replacen(old, new, limit).into())
}

fn replace_regex(args: &Arguments<'_>) -> Outcome {
    let text = args.text(0)?;
    let new = args.text(2)?;
    let groups = new.matches('$').count();
    let mut result = String::new();
    let mut copied = 0;
    for captures in regex(args.text(1)?, text)?.captures_iter(text) {
        let found = captures.get_match();
        charge(4 + text.len() / RESCANNED_BYTES)?;
        charge_bytes(groups.saturating_mul(found.len()).saturating_add(new.len()))?;
        result.push_str(&text[copied..found.start()]);
        captures.expand(new, &mut result);
        copied = found.end();
    }
    Ok((result + &text[copied..]).into())
}

/// `*` stands for any run of characters and `?` for one.
fn glob(args: &Arguments<'_>) -> Outcome {
    let text = args.text(0)?;
    let pattern = args.text(1)?;
    if !pattern.contains(['*', '?']) {
        return Ok((text == pattern).into());
    }
    let pattern = regex::escape(pattern)
        .replace(r"\*", ".*")
        .replace(r"\?", ".");
    let regex = regex(&format!("(?s)^{pattern}$"), text)?;
    Ok(regex.is_match(text).into())
}

/// A position in a text counts characters, not bytes.
fn index_of(args: &Arguments<'_>) -> Outcome {
    let from = args.natural(2).unwrap_or(0);
    let Value::Str(text) = args.get(0) else {
        for (index, element) in args.list(0)?.iter().enumerate().skip(from) {
            if element == args.get(1) {
                return position(index);
            }
        }
        return Ok(NOT_FOUND);
    };
    let start: usize = text.chars().take(from).map(char::len_utf8).sum();
    match text[start..].find(args.text(1)?) {
        Some(offset) => position(text[..start + offset].chars().count()),
        None => Ok(NOT_FOUND),
    }
}

fn last_index_of(args: &Arguments<'_>) -> Outcome {
    let Value::Str(text) = args.get(0) else {
        for (index, element) in args.list(0)?.iter().enumerate().rev() {
            if element == args.get(1) {
                return position(index);
            }
        }
        return Ok(NOT_FOUND);
    };
    // A match may start at `from` at the latest.
    let sought = args.text(1)?;
    let from = args.natural(2).unwrap_or(usize::MAX);
    let searched = text
        .chars()
        .take(from.saturating_add(sought.chars().count()));
    let end: usize = searched.map(char::len_utf8).sum();
    match text[..end].rfind(sought) {
        Some(offset) => position(text[..offset].chars().count()),
        None => Ok(NOT_FOUND),
    }
}

const NOT_FOUND: Value = Value::Int(-1);

fn position(index: usize) -> Outcome {
    Ok(Value::Int(index as i64))
}
