//! Lists as sets: their order and their repeats do not count.

use std::collections::HashSet;

use super::function;
use crate::base::value::Value;
use crate::engine::expr::EvalError;
use crate::engine::expr::library::lists::hash_key;
use crate::engine::expr::library::signature::CelType::{Bool, List};
use crate::engine::expr::library::signature::Returns::Is;
use crate::engine::expr::library::signature::signature;
use crate::engine::expr::library::{Arguments, LibraryFunction, Outcome, Signature};

pub const FUNCTIONS: &[LibraryFunction] = &[
    function("sets.contains", &["list", "part"], LISTS_TEST, contains),
    function(
        "sets.equivalent",
        &["list", "other"],
        LISTS_TEST,
        equivalent,
    ),
    function(
        "sets.intersects",
        &["list", "other"],
        LISTS_TEST,
        intersects,
    ),
];

const LISTS_TEST: &[Signature] = &[signature(&[List, List], Is(Bool))];

fn set(args: &Arguments<'_>, position: usize) -> Result<HashSet<String>, EvalError> {
    let mut set = HashSet::new();
    for element in args.list(position)? {
        // In CEL, 1 equals 1.0.
        set.insert(match element {
            Value::Float(number) => number.to_string(),
            other => hash_key(other),
        });
    }
    Ok(set)
}

fn contains(args: &Arguments<'_>) -> Outcome {
    Ok(set(args, 0)?.is_superset(&set(args, 1)?).into())
}

fn equivalent(args: &Arguments<'_>) -> Outcome {
    Ok((set(args, 0)? == set(args, 1)?).into())
}

fn intersects(args: &Arguments<'_>) -> Outcome {
    Ok((!set(args, 0)?.is_disjoint(&set(args, 1)?)).into())
}
