//! Searching and replacing. These replace the crate's own, which would do the work before it could be charged.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use regex::{Regex, RegexBuilder};

use super::{Arguments, EvalError, Failed, Outcome, charge, charge_bytes, meter};
use crate::base::value::Value;

const MAX_COMPILED_BYTES: usize = 256 * 1024;
const MAX_CACHED: usize = 256;
const COMPILE_COST: usize = 2000;
/// How many bytes of one more search through a text count as a step.
const RESCANNED_BYTES: usize = 32;

thread_local! {
    static COMPILED: RefCell<HashMap<String, Rc<Regex>>> = RefCell::default();
}

/// The pattern compiled, with one search of `text` paid for. The charge ignores the cache, to stay deterministic.
fn regex(pattern: &str, text: &str) -> Result<Rc<Regex>, EvalError> {
    if meter::with(|run| !run.patterns.contains(pattern) && run.patterns.insert(pattern.to_owned()))
    {
        charge(COMPILE_COST + pattern.len())?;
    }
    let repeats = pattern
        .split('{')
        .skip(1)
        .any(|count| count.starts_with(|c: char| c.is_ascii_digit()));
    charge_bytes(
        text.len()
            .saturating_mul(if repeats { 512 } else { 1 + pattern.len() / 8 }),
    )?;
    COMPILED.with_borrow_mut(|compiled| {
        if let Some(regex) = compiled.get(pattern) {
            return Ok(regex.clone());
        }
        let built = RegexBuilder::new(pattern)
            .size_limit(MAX_COMPILED_BYTES)
            .build();
        let regex =
            Rc::new(built.map_err(|error| Failed(crate::base::text::squash(&error.to_string())))?);
        if compiled.len() >= MAX_CACHED {
            compiled.clear();
        }
        compiled.insert(pattern.to_owned(), regex.clone());
        Ok(regex)
    })
}

pub fn matches(args: &Arguments<'_>) -> Outcome {
    let text = args.text(0)?;
    Ok(regex(args.text(1)?, text)?.is_match(text).into())
}

pub fn find(args: &Arguments<'_>) -> Outcome {
    let text = args.text(0)?;
    Ok(regex(args.text(1)?, text)?
        .find(text)
        .map_or("", |found| found.as_str())
        .into())
}

pub fn find_all(args: &Arguments<'_>) -> Outcome {
    let text = args.text(0)?;
    let regex = regex(args.text(1)?, text)?;
    // Each search may scan to the end of the text before it settles for a short match.
    regex
        .find_iter(text)
        .map(|found| charge(1 + text.len() / RESCANNED_BYTES).map(|()| found.as_str()))
        .collect()
}

pub fn replace(args: &Arguments<'_>) -> Outcome {
    let (text, old, new) = (args.text(0)?, args.text(1)?, args.text(2)?);
    let limit = args.natural(3).unwrap_or(usize::MAX);
    charge_bytes(
        text.matches(old)
            .take(limit)
            .count()
            .saturating_mul(new.len()),
    )?;
    Ok(text.replacen(old, new, limit).into())
}

pub fn replace_regex(args: &Arguments<'_>) -> Outcome {
    let (text, new) = (args.text(0)?, args.text(2)?);
    let groups = new.matches('$').count();
    let (mut result, mut copied) = (String::new(), 0);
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
pub fn glob(args: &Arguments<'_>) -> Outcome {
    let (text, pattern) = (args.text(0)?, args.text(1)?);
    if !pattern.contains(['*', '?']) {
        return Ok((text == pattern).into());
    }
    let pattern = regex::escape(pattern)
        .replace(r"\*", ".*")
        .replace(r"\?", ".");
    Ok(regex(&format!("(?s)^{pattern}$"), text)?
        .is_match(text)
        .into())
}

pub fn index_of(args: &Arguments<'_>) -> Outcome {
    let from = args.natural(2).unwrap_or(0);
    let Value::Str(text) = args.get(0) else {
        let found = args
            .list(0)?
            .iter()
            .skip(from)
            .position(|element| element == args.get(1));
        return position(found.map(|found| found + from));
    };
    let start = text
        .char_indices()
        .nth(from)
        .map_or(text.len(), |(start, _)| start);
    position(
        text[start..]
            .find(args.text(1)?)
            .map(|found| text[..start + found].chars().count()),
    )
}

pub fn last_index_of(args: &Arguments<'_>) -> Outcome {
    match args.get(0) {
        Value::Str(text) => position(
            text.rfind(args.text(1)?)
                .map(|found| text[..found].chars().count()),
        ),
        _ => position(
            args.list(0)?
                .iter()
                .rposition(|element| element == args.get(1)),
        ),
    }
}

fn position(found: Option<usize>) -> Outcome {
    Ok(found.map_or(-1, |found| found as i64).into())
}
