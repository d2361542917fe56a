//! Works out the shape of a call's result from the signatures in `expr::library`.

use std::collections::BTreeMap;

use cel::common::ast::operators as op;

use super::select::{self, Excuses, Judgement};
use super::shape::{Form, Shape, Sort};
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
    pairs.all(|(wanted, shape)| shape.may_be(sort(*wanted)))
}

fn sort(cel_type: CelType) -> Sort {
    match cel_type {
        CelType::Any => Sort::Any,
        CelType::Bool => Sort::Bool,
        CelType::Int => Sort::Int,
        CelType::Double => Sort::Double,
        CelType::Text => Sort::Text,
        CelType::Time => Sort::Time,
        CelType::Duration => Sort::Duration,
        CelType::List => Sort::List,
        CelType::Map => Sort::Map,
        CelType::Optional => Sort::Optional,
    }
}

fn result(returns: Returns, arguments: &[Shape]) -> Shape {
    let first = arguments.first().cloned().unwrap_or_default();
    let second = arguments.get(1).cloned().unwrap_or_default();
    match returns {
        Returns::Is(cel_type) => sort(cel_type).into(),
        Returns::ListOf(cel_type) => Shape::from(sort(cel_type)).listed(),
        Returns::ListOfRecords(fields) => record(fields).listed(),
        Returns::First => first,
        Returns::FirstOrSecond => first.or(&second),
        Returns::Element => first.elements(),
        Returns::FirstAsList => first.one_or_many().listed(),
        Returns::FirstWithNote => first.flat_map(|form| match form {
            Form::List(elements) => elements.or(&Sort::Text.into()).listed(),
            other => other.clone().into(),
        }),
        Returns::Concatenated => first.or(&second).elements().listed(),
        Returns::Flattened if arguments.len() == 1 => first.elements().one_or_many().listed(),
        Returns::Flattened => Sort::List.into(),
        Returns::Unwrapped => first.unwrapped(),
        Returns::UnwrappedOrSecond => first.unwrapped().or(&second),
        Returns::OptionalOfFirst => first.optional(),
        Returns::EmptyOptional => Shape::default().optional(),
        Returns::Condition => condition(&first),
    }
}

fn record(fields: &[(&str, CelType)]) -> Shape {
    let mut shapes = BTreeMap::new();
    for &(name, cel_type) in fields {
        shapes.insert(name.to_owned(), sort(cel_type).into());
    }
    Form::Record(shapes).into()
}

/// The shape of the holder's conditions, or any map if its schema has none.
fn condition(holder: &Shape) -> Shape {
    let found = field(&field(holder, "status").or(holder), "conditions").elements();
    if found.is_absent() {
        Sort::Map.into()
    } else {
        found
    }
}

fn field(holder: &Shape, name: &str) -> Shape {
    match select::field(holder, name, &Excuses::default(), "") {
        (found, Judgement::Fits | Judgement::Doubt(_)) => found,
        _ => Shape::default(),
    }
}

/// The message for a call that fits no signature. It names only the arguments that are checked.
fn mismatch(name: &str, arguments: &[Shape]) -> String {
    let mut checked = 0;
    for signature in expr::signatures(name) {
        checked = checked.max(signature.takes.len());
    }
    let arguments = &arguments[..checked.min(arguments.len())];
    let has_optional = arguments.iter().any(|shape| shape.may_be(Sort::Optional));
    let advice = match (name, arguments) {
        ("value" | "or" | "orValue" | "hasValue", _) => {
            "; a field becomes optional with .?, as in self.?spec.x"
        }
        _ if has_optional => select::conversion(arguments),
        ("contains", [first, ..]) if first.may_be(Sort::List) => "; write x in list",
        ("string", _) => "; text(...) takes anything",
        (op::LOGICAL_AND | op::LOGICAL_OR | op::LOGICAL_NOT, _) => {
            "; compare it with something, or use has(...)"
        }
        _ => select::conversion(arguments),
    };
    let words: Vec<String> = arguments.iter().map(Shape::words).collect();
    let name = name.trim_matches(['_', '@']);
    format!("{name:?} does not take {}{advice}", and_list(&words))
}
