//! Tries a string that is written out as a function's argument, for `printer check`.

use std::sync::LazyLock;

use regex::Regex;

use super::{Bindings, Cel, EvalError, Names, Run, re2};

/// The functions whose second argument is a regular expression.
const SEARCHES: [&str; 4] = ["matches", "find", "findAll", "replaceRegex"];
/// The functions that parse their only argument.
const PARSERS: [&str; 8] = [
    "timestamp",
    "quantity",
    "url",
    "ip",
    "cidr",
    "semver",
    "int",
    "double",
];
const FUEL: i64 = 100_000;

/// Go's syntax. The cel crate would read `1h30` as `1h`, and pass over the rest.
static DURATION: LazyLock<Result<Regex, regex::Error>> =
    LazyLock::new(|| Regex::new(r"^[-+]?(0|(([0-9]+\.?[0-9]*|\.[0-9]+)(h|ms|m|s|us|ns))+)$"));

/// Where a string stands in a call. A method's target is its first argument.
#[derive(Clone, Copy)]
pub struct Argument<'a> {
    pub function: &'a str,
    pub position: usize,
    /// How many arguments the call has.
    pub count: usize,
}

/// Why the function can never take this text, if it cannot.
pub fn check_constant(argument: Argument<'_>, text: &str) -> Result<(), String> {
    let Argument {
        function,
        position,
        count,
    } = argument;
    if position == 1 && SEARCHES.contains(&function) {
        return check_regex(text);
    }
    if function == "duration" && DURATION.as_ref().is_ok_and(|syntax| !syntax.is_match(text)) {
        return Err(format!(
            "{text:?} is no duration: use hours, minutes and seconds, as in '168h' or '1h30m'"
        ));
    }
    if count == 1 && PARSERS.contains(&function) {
        return parse_with(function, text);
    }
    Ok(())
}

pub fn check_regex(pattern: &str) -> Result<(), String> {
    match re2::compile(pattern) {
        Ok(_) => Ok(()),
        Err(cause) => Err(cause.to_string()),
    }
}

fn parse_with(function: &str, text: &str) -> Result<(), String> {
    let Ok(call) = Cel::compile_trusted(&format!("{function}(self)"), Names::default()) else {
        return Ok(());
    };
    let bindings = Bindings {
        object: &text.into(),
        locals: Vec::new(),
        reads: Vec::new(),
    };
    let mut run = Run {
        fuel: FUEL,
        ..Run::default()
    };
    match call.evaluate(&bindings, &mut run) {
        Err(EvalError::Failed(cause)) => Err(format!("{text:?} is refused by {cause}")),
        _ => Ok(()),
    }
}
