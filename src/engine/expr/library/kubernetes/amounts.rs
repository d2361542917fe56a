//! Quantities, which are doubles here, and the comparisons that they share with versions.

use std::cmp::Ordering;

use super::{function, versions};
use crate::base::text::quantity;
use crate::base::value::Value;
use crate::engine::expr::EvalError;
use crate::engine::expr::library::signature::CelType::{Bool, Double, Int, Text};
use crate::engine::expr::library::signature::Returns::Is;
use crate::engine::expr::library::signature::{TEXT_TEST, signature};
use crate::engine::expr::library::{Arguments, CelType, LibraryFunction, Outcome, Signature};

#[rustfmt::skip]
pub const FUNCTIONS: &[LibraryFunction] = &[
    function("quantity", &["value"], TO_DOUBLE, |args| amount(args, 0).map(Value::Float)),
    function("isQuantity", &["text"], TEXT_TEST, is_quantity),
    function("asApproximateFloat", &["quantity"], TO_DOUBLE, |args| amount(args, 0).map(Value::Float)),
    function("isInteger", &["quantity"], TO_BOOL, |args| Ok(whole(amount(args, 0)?).is_some().into())),
    function("asInteger", &["quantity"], TO_INT, as_integer),
    function("sign", &["quantity"], TO_INT, |args| Ok(number(order(amount(args, 0)?, 0.0)))),
    function("add", &["quantity", "other"], TO_DOUBLE, |args| add(args, 1.0)),
    function("sub", &["quantity", "other"], TO_DOUBLE, |args| add(args, -1.0)),
    function("compareTo", &["value", "other"], TO_INT, |args| Ok(number(compare(args)?))),
    function("isGreaterThan", &["value", "other"], TO_BOOL, |args| Ok(compare(args)?.is_gt().into())),
    function("isLessThan", &["value", "other"], TO_BOOL, |args| Ok(compare(args)?.is_lt().into())),
];

const TO_BOOL: &[Signature] = &of_quantity(Bool);
const TO_DOUBLE: &[Signature] = &of_quantity(Double);
const TO_INT: &[Signature] = &of_quantity(Int);

const fn of_quantity(result: CelType) -> [Signature; 3] {
    [
        signature(&[Text], Is(result)),
        signature(&[Int], Is(result)),
        signature(&[Double], Is(result)),
    ]
}

/// Kubernetes keeps a quantity to nine decimal places.
const NANOS: f64 = 1e9;
/// Past this a double has fewer places than that.
const LARGEST_IN_NANOS: f64 = 1e6;

fn amount(args: &Arguments<'_>, position: usize) -> Result<f64, EvalError> {
    let amount = args.quantity(position)?;
    // A number is taken as it is, but scaling may have left `1.1k` a little off 1100.
    if args.get(position).as_str().is_some() {
        return Ok(without_noise(amount));
    }
    Ok(amount)
}

/// Rounds a fraction to the 15 digits that a double is sure of.
fn without_noise(amount: f64) -> f64 {
    if amount.fract() == 0.0 {
        return amount;
    }
    format!("{amount:.14e}").parse().unwrap_or(amount)
}

/// This is stricter than `quantity`, which takes spaces, and a unit after an exponent.
fn is_quantity(args: &Arguments<'_>) -> Outcome {
    let text = args.text(0)?;
    let digits = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let has_unit_and_exponent = digits != text && digits.contains(['e', 'E']);
    let is_valid = text.trim() == text && !has_unit_and_exponent && quantity::parse(text).is_some();
    Ok(is_valid.into())
}

fn whole(amount: f64) -> Option<i64> {
    let fits = amount.fract() == 0.0 && amount.abs() < i64::MAX as f64;
    fits.then_some(amount as i64)
}

fn as_integer(args: &Arguments<'_>) -> Outcome {
    match whole(amount(args, 0)?) {
        Some(integer) => Ok(Value::Int(integer)),
        None => Err(args.wrong(0, "a whole number that fits in 64 bits")),
    }
}

/// The sum is rounded, so that 100m and 200m make exactly 300m.
fn add(args: &Arguments<'_>, sign: f64) -> Outcome {
    let sum = amount(args, 0)? + sign * amount(args, 1)?;
    if sum.abs() < LARGEST_IN_NANOS {
        return Ok(Value::Float((sum * NANOS).round() / NANOS));
    }
    Ok(Value::Float(without_noise(sum)))
}

/// No text is both a version and a quantity.
fn compare(args: &Arguments<'_>) -> Result<Ordering, EvalError> {
    if let Ok(first) = versions::version(args, 0) {
        return Ok(first.cmp_precedence(&versions::version(args, 1)?));
    }
    Ok(order(amount(args, 0)?, amount(args, 1)?))
}

fn order(first: f64, second: f64) -> Ordering {
    first.partial_cmp(&second).unwrap_or(Ordering::Equal)
}

fn number(order: Ordering) -> Value {
    Value::Int(order as i64)
}
