//! What CEL's operators and functions take and give.

use cel::common::ast::operators as op;

use super::select::{self, Excuses, Judgement};
use super::shape::Sort::{self, Any, Bool, Double, Duration, Int, List, Map, Optional, Text, Time};
use super::shape::{Form, Shape};
use crate::base::text::and_list;

/// The sorts of the first arguments, and that of the result.
type Signature = (&'static [Sort], Sort);

/// A function that is not listed takes and gives anything.
#[rustfmt::skip]
fn signatures(name: &str) -> &'static [Signature] {
    match name {
        op::ADD => &[
            (&[Int, Int], Int), (&[Double, Double], Double), (&[Text, Text], Text), (&[List, List], List),
            (&[Time, Duration], Time), (&[Duration, Time], Time), (&[Duration, Duration], Duration),
        ],
        op::SUBSTRACT => &[
            (&[Int, Int], Int), (&[Double, Double], Double),
            (&[Time, Time], Duration), (&[Time, Duration], Time), (&[Duration, Duration], Duration),
        ],
        op::MULTIPLY | op::DIVIDE => &[(&[Int, Int], Int), (&[Double, Double], Double)],
        op::MODULO => &[(&[Int, Int], Int)],
        op::NEGATE | "math.abs" | "math.sign" => &[(&[Int], Int), (&[Double], Double), (&[Duration], Duration)],
        op::LESS | op::LESS_EQUALS | op::GREATER | op::GREATER_EQUALS => &[
            (&[Int, Int], Bool), (&[Int, Double], Bool), (&[Double, Int], Bool), (&[Double, Double], Bool),
            (&[Text, Text], Bool), (&[Bool, Bool], Bool), (&[Time, Time], Bool), (&[Duration, Duration], Bool),
        ],
        op::LOGICAL_AND | op::LOGICAL_OR => &[(&[Bool, Bool], Bool)],
        op::LOGICAL_NOT => &[(&[Bool], Bool)],
        op::IN => &[(&[Any, List], Bool), (&[Any, Map], Bool)],
        "size" => &[(&[Text], Int), (&[List], Int), (&[Map], Int)],
        "string" => &[
            (&[Text], Text), (&[Int], Text), (&[Double], Text), (&[Bool], Text), (&[Time], Text), (&[Duration], Text),
        ],
        "int" => &[(&[Text], Int), (&[Int], Int), (&[Double], Int), (&[Time], Int), (&[Duration], Int)],
        "double" | "quantity" => &[(&[Text], Double), (&[Int], Double), (&[Double], Double)],
        "timestamp" => &[(&[Text], Time), (&[Int], Time), (&[Time], Time)],
        "duration" => &[(&[Text], Duration), (&[Duration], Duration)],
        "contains" | "startsWith" | "endsWith" | "matches" | "glob" => &[(&[Text, Text], Bool)],
        "lowerAscii" | "upperAscii" | "trim" | "strings.quote" | "shell" | "relative" => &[(&[Text], Text)],
        "charAt" | "substring" => &[(&[Text, Int], Text)],
        "find" | "replace" | "replaceRegex" => &[(&[Text, Text], Text)],
        "split" | "findAll" => &[(&[Text, Text], List)],
        "format" => &[(&[Text, List], Text)],
        "join" => &[(&[List], Text)],
        "count" => &[(&[Int, Text], Text)],
        "indexOf" | "lastIndexOf" => &[(&[Text], Int), (&[List], Int)],
        "text" | "squash" | "selector" | "formatQuantity" => &[(&[], Text)],
        "state" | "message" => &[(&[Map], Text)],
        "isEmpty" | "isWide" | "known" | "bool" => &[(&[], Bool)],
        "hasValue" => &[(&[Optional], Bool)],
        "value" | "or" | "orValue" => &[(&[Optional], Any)],
        "slice" | "flatten" | "sort" | "compact" | "distinct" | "mergePaths" | "grouped" => &[(&[List], List)],
        "sum" | "min" | "max" => &[(&[List], Any)],
        "tally" => &[(&[List], Map)],
        "getFullYear" | "getMonth" | "getDayOfYear" | "getDayOfMonth" | "getDate" | "getDayOfWeek" => &[(&[Time], Int)],
        "getHours" | "getMinutes" | "getSeconds" | "getMilliseconds" => &[(&[Time], Int), (&[Duration], Int)],
        _ => &[(&[], Any)],
    }
}

/// The result of a call, and whether its arguments could fit. A method's target is the first of them.
pub fn call(name: &str, arguments: &[Shape]) -> (Shape, Judgement) {
    let fits = |(sorts, _): &&Signature| {
        sorts
            .iter()
            .zip(arguments)
            .all(|(sort, shape)| shape.may_be(*sort))
    };
    let results: Shape = signatures(name)
        .iter()
        .filter(fits)
        .map(|(_, result)| Shape::from(*result))
        .collect();
    if results.is_absent() {
        return (Shape::any(), Judgement::Wrong(misfit(name, arguments)));
    }
    let argument = |index: usize| arguments.get(index).cloned().unwrap_or_default();
    let first = argument(0);
    let result = match name {
        op::ADD => results.flat_map(|form| match form.sort() {
            List => first.or(&argument(1)).elements().listed(),
            _ => form.clone().into(),
        }),
        "value" => first.unwrapped(),
        "orValue" => first.unwrapped().or(&argument(1)),
        "or" => first.or(&argument(1)),
        "optional.of" | "optional.ofNonZeroValue" => first.optional(),
        "optional.none" => Shape::default().optional(),
        "dyn" | "reverse" | "slice" | "sort" | "compact" | "distinct" => first,
        _ if name.contains("sortBy") => first,
        "cut" => first.flat_map(|form| match form {
            Form::List(elements) => elements.or(&Text.into()).listed(),
            other => other.clone().into(),
        }),
        "flatten" if arguments.len() == 1 => first.elements().one_or_many().listed(),
        "asList" | "having" => first.one_or_many().listed(),
        "min" | "max" => first.elements(),
        "split" | "findAll" | "mergePaths" => Shape::from(Text).listed(),
        "lists.range" => Shape::from(Int).listed(),
        "leaves" => record([("path", Text.into()), ("value", Shape::any())]).listed(),
        "grouped" => record([("key", Shape::any()), ("values", List.into())]).listed(),
        "condition" => condition(&first),
        _ => results,
    };
    (
        result,
        if arguments.iter().any(Shape::is_absent) {
            Judgement::Untried
        } else {
            Judgement::Fits
        },
    )
}

fn record<const N: usize>(fields: [(&str, Shape); N]) -> Shape {
    Form::Record(
        fields
            .into_iter()
            .map(|(name, shape)| (name.to_owned(), shape))
            .collect(),
    )
    .into()
}

fn condition(holder: &Shape) -> Shape {
    let field =
        |holder: &Shape, name: &str| match select::field(holder, name, &Excuses::default(), "") {
            (found, Judgement::Fits | Judgement::Doubt(_)) => found,
            _ => Shape::default(),
        };
    let found = field(&field(holder, "status").or(holder), "conditions").elements();
    if found.is_absent() { Map.into() } else { found }
}

fn misfit(name: &str, arguments: &[Shape]) -> String {
    let looked_at = signatures(name)
        .iter()
        .map(|(sorts, _)| sorts.len())
        .max()
        .unwrap_or(0);
    let arguments = &arguments[..looked_at.min(arguments.len())];
    let advice = match name {
        "value" | "or" | "orValue" | "hasValue" => {
            "; a field becomes optional with .?, as in self.?spec.x"
        }
        _ if arguments.iter().any(|shape| shape.may_be(Optional)) => select::conversion(arguments),
        "contains" if arguments.first().is_some_and(|first| first.may_be(List)) => {
            "; write x in list"
        }
        "string" => "; text(...) takes anything",
        op::LOGICAL_AND | op::LOGICAL_OR | op::LOGICAL_NOT => {
            "; compare it with something, or use has(...)"
        }
        _ => select::conversion(arguments),
    };
    let words: Vec<String> = arguments.iter().map(Shape::words).collect();
    format!(
        "{:?} does not take {}{advice}",
        name.trim_matches(['_', '@']),
        and_list(&words)
    )
}
