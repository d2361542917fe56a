//! Whether a comparison can ever hold, in CEL or in the filter of a JSONPath.

use std::collections::BTreeSet;

use super::judgement::Judgement;
use super::other_releases::OtherReleases;
use super::shape::{Form, Shape};
use crate::base::text::{did_you_mean, or_list};
use crate::base::value::Value;
use crate::engine::expr::CelType;

/// Whether two values could ever be equal.
pub fn equality(left: &Shape, right: &Shape) -> Judgement {
    if left.is_absent() || right.is_absent() {
        return Judgement::Untried;
    }
    for cel_type in left.types() {
        let can_meet = match cel_type {
            CelType::Int | CelType::Double => right.may_be_one_of(&[CelType::Int, CelType::Double]),
            other => right.may_be(other),
        };
        if can_meet {
            return Judgement::Fits;
        }
    }
    let hint = conversion_hint(&[left.clone(), right.clone()]);
    Judgement::Wrong(format!(
        "{} never equals {}{hint}",
        left.describe(),
        right.describe()
    ))
}

/// How to make values of these shapes go together, as the end of a sentence. It may be empty.
pub fn conversion_hint(shapes: &[Shape]) -> &'static str {
    let has = |wanted: CelType| shapes.iter().any(|shape| shape.is_always(wanted));
    if has(CelType::Optional) {
        "; unwrap it with .orValue(...), or drop the ?"
    } else if has(CelType::Text) && has(CelType::Time) {
        "; convert the string with timestamp(...)"
    } else if has(CelType::Text) && has(CelType::Duration) {
        "; convert the string with duration(...) or timestamp(...)"
    } else if has(CelType::Text) && has(CelType::Bool) {
        "; a condition's status is the string 'True' or 'False'"
    } else if has(CelType::Text) && has(CelType::Int) {
        "; convert one with string(...), int(...) or quantity(...)"
    } else if has(CelType::Int) && has(CelType::Double) {
        "; convert the integer with double(...)"
    } else {
        ""
    }
}

/// Whether a field could hold this string. Only an `enum` in its schema can rule that out.
pub fn enum_value(field: &Shape, text: &str, other_releases: &OtherReleases) -> Judgement {
    let mut allowed = BTreeSet::new();
    let mut path = "";
    for form in field.forms() {
        match form {
            Form::Text(node) if node.is_enum() && !other_releases.cover(&node.path) => {
                allowed.extend(node.get("enum").list().iter().map(Value::str));
                path = &node.path;
            }
            _ => return Judgement::Fits,
        }
    }
    if allowed.is_empty() {
        return Judgement::Untried;
    }
    // A comparison with the empty string asks whether the field is set.
    if allowed.contains(text) || text.is_empty() {
        return Judgement::Fits;
    }
    let mut hint = did_you_mean(text, allowed.iter().copied());
    if hint.is_empty() {
        hint = format!("; it is {}", or_list(&Vec::from_iter(allowed)));
    }
    Judgement::Wrong(format!("{path} is never {text:?}{hint}"))
}
