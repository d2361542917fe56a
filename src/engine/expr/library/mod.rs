//! The functions that an expression may call.
//!
//! `standard` lists those of the cel crate. `kubernetes` holds that project's libraries, and the other
//! files ours, by subject. Each of these may be called as `f(x, y)` or as `x.f(y)`. To add one, write its body and its entry in that file's
//! `FUNCTIONS`, and give it an example in `docs/printers.md`. The compiler, `printer check` and the
//! test of that page all read the entry.

mod arguments;
mod kubernetes;
mod kyverno;
mod lists;
mod masking;
mod objects;
mod signature;
pub mod standard;
mod strings;
mod wording;

use std::sync::LazyLock;

pub use self::arguments::Arguments;
pub use self::kubernetes::formats::format_of;
pub use self::signature::{CelType, Returns, Signature};
use super::EvalError;
use crate::base::value::Value;

/// A function's value. Null stands for an absent one.
type Outcome = Result<Value, EvalError>;

/// A function that we add to CEL.
pub struct LibraryFunction {
    pub name: &'static str,
    /// The names of the parameters. One that may be left out ends in `?`.
    pub parameters: &'static [&'static str],
    pub signatures: &'static [Signature],
    pub needs: Needs,
    /// The arguments and the result are paid for by the caller. The body charges for any work beyond that.
    pub body: fn(&Arguments<'_>) -> Outcome,
}

/// What a function's result depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Arguments,
    Clock,
    /// The answer to a [`Question`](super::Question).
    Answer,
}

/// All of our functions. A compiled expression refers to one by its position here.
pub static FUNCTIONS: LazyLock<Vec<&LibraryFunction>> = LazyLock::new(|| {
    let tables = [
        kubernetes::addresses::FUNCTIONS,
        kubernetes::amounts::FUNCTIONS,
        kubernetes::formats::FUNCTIONS,
        kubernetes::sets::FUNCTIONS,
        kubernetes::urls::FUNCTIONS,
        kubernetes::versions::FUNCTIONS,
        kyverno::FUNCTIONS,
        lists::FUNCTIONS,
        masking::FUNCTIONS,
        objects::FUNCTIONS,
        strings::FUNCTIONS,
        wording::FUNCTIONS,
    ];
    tables.into_iter().flatten().collect()
});

impl LibraryFunction {
    pub fn accepts(&self, arguments: usize) -> bool {
        let optional = self.parameters.iter().filter(|name| name.ends_with('?'));
        let most = self.parameters.len();
        (most - optional.count()..=most).contains(&arguments)
    }

    /// Whether its result is wrapped in an optional, which is empty for null.
    pub fn returns_optional(&self) -> bool {
        let mut results = self.signatures.iter().map(|signature| signature.returns);
        results.any(|returns| matches!(returns, Returns::OptionalOf(_) | Returns::OptionalElement))
    }

    /// Whether it takes a list of durations, as their nanoseconds.
    pub fn takes_durations(&self) -> bool {
        ["sum", "min", "max", "isSorted", "first", "last"].contains(&self.name)
    }

    /// Such as `join(list[, separator])`.
    pub fn usage(&self) -> String {
        let mut list = String::new();
        for parameter in self.parameters {
            let comma = if list.is_empty() { "" } else { ", " };
            list += &match parameter.strip_suffix('?') {
                Some(name) => format!("[{comma}{name}]"),
                None => format!("{comma}{parameter}"),
            };
        }
        format!("{}({list})", self.name)
    }
}

/// Where one of our functions stands in [`FUNCTIONS`].
pub fn position(name: &str) -> Option<usize> {
    FUNCTIONS.iter().position(|function| function.name == name)
}

/// Whether a function is one that we add to CEL. These accept an optional in place of its value.
pub fn is_library_function(name: &str) -> bool {
    position(name).is_some()
}

/// The ways in which a function or an operator may be called.
pub fn signatures(name: &str) -> &'static [Signature] {
    match position(name) {
        Some(position) => FUNCTIONS[position].signatures,
        None => standard::signatures(name),
    }
}

/// Every function and macro that an expression may call.
pub fn function_names<'a>() -> Vec<&'a str> {
    let mut names = standard::MACROS.to_vec();
    for name in standard::function_names() {
        names.push(name);
    }
    names.extend(FUNCTIONS.iter().map(|function| function.name));
    names
}
