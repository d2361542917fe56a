//! The operators and functions of the cel crate that a Printer may use, with their signatures.
//!
//! Each takes time in proportion to its arguments, or nearly, so it is enough to charge for those.

use cel::common::ast::operators as op;

use super::signature::CelType::{
    Any, Bool, Double, Duration, Int, List, Map, Optional, Text, Time,
};
use super::signature::Returns::{self, Is, ListOf};
use super::signature::{Signature, signature};

/// Functions that have the same signatures.
type Family = (&'static [&'static str], &'static [Signature]);

#[rustfmt::skip]
const FUNCTIONS: &[Family] = &[
    (&["bool"], &[signature(&[], Is(Bool))]),
    (&["int"], &[
        signature(&[Text], Is(Int)), signature(&[Int], Is(Int)), signature(&[Double], Is(Int)),
        signature(&[Time], Is(Int)), signature(&[Duration], Is(Int)),
    ]),
    (&["double"], &[
        signature(&[Text], Is(Double)), signature(&[Int], Is(Double)),
        signature(&[Double], Is(Double)),
    ]),
    (&["string"], &[
        signature(&[Text], Is(Text)), signature(&[Int], Is(Text)), signature(&[Double], Is(Text)),
        signature(&[Bool], Is(Text)), signature(&[Time], Is(Text)),
        signature(&[Duration], Is(Text)),
    ]),
    (&["timestamp"], &[
        signature(&[Text], Is(Time)), signature(&[Int], Is(Time)), signature(&[Time], Is(Time)),
    ]),
    (&["duration"], &[signature(&[Text], Is(Duration)), signature(&[Duration], Is(Duration))]),
    (&["dyn", "reverse"], &[signature(&[], Returns::First)]),
    (&["size"], &[
        signature(&[Text], Is(Int)), signature(&[List], Is(Int)), signature(&[Map], Is(Int)),
    ]),
    (&["contains", "startsWith", "endsWith"], &[signature(&[Text, Text], Is(Bool))]),
    (&["lowerAscii", "upperAscii", "trim", "strings.quote"], &[signature(&[Text], Is(Text))]),
    (&["charAt", "substring"], &[signature(&[Text, Int], Is(Text))]),
    (&["split"], &[signature(&[Text, Text], ListOf(Text))]),
    (&["format"], &[signature(&[Text, List], Is(Text))]),
    (&["slice", "sort"], &[signature(&[List], Returns::First)]),
    (&["flatten"], &[signature(&[List], Returns::Flattened)]),
    (
        &["getFullYear", "getMonth", "getDayOfYear", "getDayOfMonth", "getDate", "getDayOfWeek"],
        &[signature(&[Time], Is(Int))],
    ),
    (
        &["getHours", "getMinutes", "getSeconds", "getMilliseconds"],
        &[signature(&[Time], Is(Int)), signature(&[Duration], Is(Int))],
    ),
    (&["optional.none"], &[signature(&[], Returns::EmptyOptional)]),
    (&["optional.of", "optional.ofNonZeroValue"], &[signature(&[], Returns::OptionalOfFirst)]),
    (&["value"], &[signature(&[Optional], Returns::Unwrapped)]),
    (&["hasValue"], &[signature(&[Optional], Is(Bool))]),
    (&["or"], &[signature(&[Optional], Returns::FirstOrSecond)]),
    (&["orValue"], &[signature(&[Optional], Returns::UnwrappedOrSecond)]),
    (&["math.abs", "math.sign"], SIGNED),
    (
        &[
            "bytes", "type", "uint", "base64.encode", "base64.decode", "math.ceil", "math.floor",
            "math.round", "math.trunc", "math.sqrt", "math.isInf", "math.isNaN", "math.isFinite",
            "math.bitAnd", "math.bitOr", "math.bitXor", "math.bitNot", "math.bitShiftLeft",
            "math.bitShiftRight",
        ],
        UNCHECKED,
    ),
];

/// The operators, and the calls that macros leave in a parsed expression.
#[rustfmt::skip]
const OPERATORS: &[Family] = &[
    (&[op::ADD], &[
        signature(&[Int, Int], Is(Int)), signature(&[Double, Double], Is(Double)),
        signature(&[Text, Text], Is(Text)), signature(&[List, List], Returns::Concatenated),
        signature(&[Time, Duration], Is(Time)), signature(&[Duration, Time], Is(Time)),
        signature(&[Duration, Duration], Is(Duration)),
    ]),
    (&[op::SUBSTRACT], &[
        signature(&[Int, Int], Is(Int)), signature(&[Double, Double], Is(Double)),
        signature(&[Time, Time], Is(Duration)), signature(&[Time, Duration], Is(Time)),
        signature(&[Duration, Duration], Is(Duration)),
    ]),
    (&[op::MULTIPLY, op::DIVIDE], &[
        signature(&[Int, Int], Is(Int)), signature(&[Double, Double], Is(Double)),
    ]),
    (&[op::MODULO], &[signature(&[Int, Int], Is(Int))]),
    (&[op::NEGATE], SIGNED),
    (&[op::LESS, op::LESS_EQUALS, op::GREATER, op::GREATER_EQUALS], &[
        signature(&[Int, Int], Is(Bool)), signature(&[Int, Double], Is(Bool)),
        signature(&[Double, Int], Is(Bool)), signature(&[Double, Double], Is(Bool)),
        signature(&[Text, Text], Is(Bool)), signature(&[Bool, Bool], Is(Bool)),
        signature(&[Time, Time], Is(Bool)), signature(&[Duration, Duration], Is(Bool)),
    ]),
    (&[op::LOGICAL_AND, op::LOGICAL_OR], &[signature(&[Bool, Bool], Is(Bool))]),
    (&[op::LOGICAL_NOT], &[signature(&[Bool], Is(Bool))]),
    (&[op::IN], &[signature(&[Any, List], Is(Bool)), signature(&[Any, Map], Is(Bool))]),
    (&["@keys"], &[signature(&[List], ListOf(Int)), signature(&[Map], Returns::First)]),
    (&["@merged"], &[signature(&[], Is(Map))]),
    (&["known"], &[signature(&[], Is(Bool))]),
    (&["sortBy", "@sortByAssociatedKeys"], &[signature(&[], Returns::First)]),
];

const SIGNED: &[Signature] = &[
    signature(&[Int], Is(Int)),
    signature(&[Double], Is(Double)),
    signature(&[Duration], Is(Duration)),
];

const UNCHECKED: &[Signature] = &[signature(&[], Is(Any))];

/// The functions whose result needs no charge: it is tiny, or it is an argument, which was paid for.
pub const FREE: &[&str] = &[
    "size",
    "contains",
    "startsWith",
    "endsWith",
    "hasValue",
    "type",
    "orValue",
];

/// The macros. They are expanded before names are checked, so they are listed only for error messages.
pub const MACROS: &[&str] = &[
    "has",
    "all",
    "exists",
    "exists_one",
    "existsOne",
    "transformList",
    "transformMap",
    "transformMapEntry",
    "map",
    "filter",
    "sortBy",
    "optMap",
    "optFlatMap",
    "known",
    "cel.bind",
    "math.greatest",
    "math.least",
];

pub fn function_names() -> impl Iterator<Item = &'static str> {
    FUNCTIONS.iter().flat_map(|(names, _)| *names).copied()
}

pub fn is_function(name: &str) -> bool {
    FUNCTIONS.iter().any(|(names, _)| names.contains(&name))
}

/// A name that is not listed takes and returns anything.
pub(super) fn signatures(name: &str) -> &'static [Signature] {
    for (names, signatures) in FUNCTIONS.iter().chain(OPERATORS) {
        if names.contains(&name) {
            return signatures;
        }
    }
    UNCHECKED
}
