//! Whether a value can be shown as the `type` that its field asks for.

use super::judgement::Judgement;
use super::shape::{Form, Shape};
use crate::engine::authoring::node::Node;
use crate::engine::expr::CelType;
use crate::engine::model::Type;

pub fn judge(shown_as: Type, value: &Shape) -> Judgement {
    let name = serde_json::to_value(shown_as).unwrap_or_default();
    if shown_as == Type::Usage && !value.may_be(CelType::List) {
        let found = value.describe();
        return Judgement::Wrong(format!("the type {name} takes [used, total], not {found}"));
    }
    let element = value.one_or_many();
    if element.is_absent() || element.forms().iter().any(|form| fits(shown_as, form)) {
        return Judgement::Fits;
    }
    let found = match element.forms() {
        [Form::Text(node), ..] if is_date(node) => "a date".to_owned(),
        _ => element.describe(),
    };
    Judgement::Wrong(format!(
        "the type {name} does not fit the value, which is {found}"
    ))
}

fn fits(shown_as: Type, form: &Form) -> bool {
    if let Form::Text(node) = form {
        return fits_string_field(shown_as, node);
    }
    match (shown_as, form.cel_type()) {
        (Type::String | Type::List | Type::Lines, _) => true,
        // A string that no schema describes, such as a label's value, may spell anything.
        (_, CelType::Any | CelType::Text) => true,
        (Type::Boolean, found) => found == CelType::Bool,
        (Type::Selector, found) => found == CelType::Map,
        (Type::Date | Type::Age, _) => false,
        (_, found) => matches!(found, CelType::Int | CelType::Double),
    }
}

/// A field that a schema declares as a string is no number, and a word of an enum is no date.
fn fits_string_field(shown_as: Type, node: &Node) -> bool {
    match shown_as {
        Type::String | Type::List | Type::Lines => true,
        Type::Integer | Type::Number => false,
        Type::Boolean => !is_date(node),
        Type::Date | Type::Age => !node.is_enum(),
        _ => !node.is_enum() && !is_date(node),
    }
}

fn is_date(node: &Node) -> bool {
    node.get("format").str().starts_with("date")
}
