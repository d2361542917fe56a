//! Works out the shape of a call's result from the signatures in `expr::library`.

use std::collections::BTreeMap;

use cel::common::ast::operators as op;

use super::compare::conversion_hint;
use super::field;
use super::judgement::Judgement;
use super::other_releases::OtherReleases;
use super::shape::{Form, Shape};
use crate::base::text::and_list;
use crate::engine::expr::{self, CelType, Returns, Signature};

/// The result of a call, and whether its arguments could fit. A method's target is the first of them.
pub fn call(name: &str, arguments: &[Shape]) -> (Shape, Judgement) {
    let mut results = Vec::new();
    for signature in expr::signatures(name) {
        if fits(signature, arguments) {
            results.push(result(signature.returns, arguments));
        }
    }
    if results.is_empty() {
        return (Shape::any(), Judgement::Wrong(mismatch(name, arguments)));
    }
    let judgement = if arguments.iter().any(Shape::is_absent) {
        Judgement::Untried
    } else {
        Judgement::Fits
    };
    (results.into_iter().collect(), judgement)
}

fn fits(signature: &Signature, arguments: &[Shape]) -> bool {
    let mut pairs = signature.takes.iter().zip(arguments);
    pairs.all(|(wanted, shape)| shape.may_be(*wanted))
}

fn result(returns: Returns, arguments: &[Shape]) -> Shape {
    let first = arguments.first().cloned().unwrap_or_default();
    let second = arguments.get(1).cloned().unwrap_or_default();
    match returns {
        Returns::Is(cel_type) => cel_type.into(),
        Returns::ListOf(cel_type) => Shape::from(cel_type).listed(),
        Returns::ListOfRecords(fields) => record(fields).listed(),
        Returns::First => first,
        Returns::FirstOrSecond => first.or(&second),
        Returns::Element => first.elements(),
        Returns::FirstAsList => first.one_or_many().listed(),
        Returns::FirstWithNote => first.flat_map(|form| match form {
            Form::List(elements) => elements.or(&CelType::Text.into()).listed(),
            other => other.clone().into(),
        }),
        Returns::Concatenated => first.or(&second).elements().listed(),
        Returns::Flattened if arguments.len() == 1 => first.elements().one_or_many().listed(),
        Returns::Flattened => CelType::List.into(),
        Returns::Unwrapped => first.unwrapped(),
        Returns::UnwrappedOrSecond => first.unwrapped().or(&second),
        Returns::OptionalOfFirst => first.optional(),
        Returns::OptionalOf(cel_type) => Shape::from(cel_type).optional(),
        Returns::OptionalElement => first.elements().optional(),
        Returns::EmptyOptional => Shape::absent().optional(),
        Returns::Condition => condition(&first),
    }
}

fn record(fields: &[(&str, CelType)]) -> Shape {
    let mut shapes = BTreeMap::new();
    for &(name, cel_type) in fields {
        shapes.insert(name.to_owned(), cel_type.into());
    }
    Form::Record(shapes).into()
}

/// The shape of the holder's conditions, or any map if its schema has none.
fn condition(holder: &Shape) -> Shape {
    let found = known_field(&known_field(holder, "status").or(holder), "conditions").elements();
    if found.is_absent() {
        CelType::Map.into()
    } else {
        found
    }
}

fn known_field(holder: &Shape, name: &str) -> Shape {
    match field::select(holder, name, &OtherReleases::default(), "") {
        (found, Judgement::Fits | Judgement::Doubt(_)) => found,
        _ => Shape::absent(),
    }
}

/// The message for a call that fits no signature. It names only the arguments that are checked.
fn mismatch(name: &str, arguments: &[Shape]) -> String {
    let mut checked = 0;
    for signature in expr::signatures(name) {
        checked = checked.max(signature.takes.len());
    }
    let arguments = &arguments[..checked.min(arguments.len())];
    let has_optional = arguments
        .iter()
        .any(|shape| shape.may_be(CelType::Optional));
    let advice = match (name, arguments) {
        ("value" | "or" | "orValue" | "hasValue", _) => {
            "; a field becomes optional with .?, as in self.?spec.x"
        }
        _ if has_optional => conversion_hint(arguments),
        ("contains", [first, ..]) if first.may_be(CelType::List) => "; write x in list",
        ("string", _) => "; text(...) takes anything",
        (op::LOGICAL_AND | op::LOGICAL_OR | op::LOGICAL_NOT, _) => {
            "; compare it with something, or use has(...)"
        }
        _ => conversion_hint(arguments),
    };
    let words: Vec<String> = arguments.iter().map(Shape::describe).collect();
    let name = name.trim_matches(['_', '@']);
    format!("{name:?} does not take {}{advice}", and_list(&words))
}
