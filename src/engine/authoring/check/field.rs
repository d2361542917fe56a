//! Whether a value has a field, and what was probably meant if it has not.

use std::collections::BTreeSet;

use super::judgement::Judgement;
use super::other_releases::OtherReleases;
use super::shape::{Form, Shape};
use crate::base::text::{and_list, did_you_mean, first_few, nearest, or_list};
use crate::engine::expr::CelType;

/// How many names of fields, and of kinds, a message lists.
const FIELDS_LISTED: usize = 8;
const KINDS_LISTED: usize = 3;

/// The shape of the field `name` of `holder`, and whether there is such a field. `list_hint` ends
/// the error if `holder` is a list, which CEL and JSONPath mend in different ways.
pub fn select(
    holder: &Shape,
    name: &str,
    other_releases: &OtherReleases,
    list_hint: &str,
) -> (Shape, Judgement) {
    let mut found = Vec::new();
    let mut is_declared = false;
    for form in holder.forms() {
        if let Some(shape) = declared_field(form, name) {
            is_declared = true;
            found.push(shape);
        } else if is_open(form) {
            found.push(Shape::any());
        }
    }
    if is_declared {
        (found.into_iter().collect(), Judgement::Fits)
    } else if holder.forms().iter().all(is_empty_record) {
        // An empty map stands in for one that is absent, as in `orValue({})`.
        (found.into_iter().collect(), Judgement::Untried)
    } else {
        // The result may be anything, so that one mistake is not reported again further on.
        let judgement = judge_undeclared(holder, name, other_releases, list_hint);
        (Shape::any(), judgement)
    }
}

fn declared_field(form: &Form, name: &str) -> Option<Shape> {
    let node = match form {
        Form::Object(node) => node,
        Form::Record(fields) => return fields.get(name).cloned(),
        _ => return None,
    };
    if let Some(child) = node.property(name) {
        return Some(Shape::of(&child));
    }
    let value = node.map_value()?;
    if value.is("string") {
        // Labels and annotations hold numbers and dates too, so the schema says little about them.
        Some(CelType::Text.into())
    } else {
        Some(Shape::of(&value))
    }
}

/// Whether it may have fields that nothing declares.
fn is_open(form: &Form) -> bool {
    match form {
        Form::Opaque(CelType::Any | CelType::Map) => true,
        Form::Object(node) => node.is_open(),
        _ => false,
    }
}

fn is_empty_record(form: &Form) -> bool {
    matches!(form, Form::Record(fields) if fields.is_empty())
}

fn judge_undeclared(
    holder: &Shape,
    name: &str,
    other_releases: &OtherReleases,
    list_hint: &str,
) -> Judgement {
    for form in holder.forms() {
        if let Form::Object(node) | Form::Text(node) = form {
            let path = format!("{}.{name}", node.path);
            if other_releases.cover(&path) {
                return Judgement::InOtherReleases(path);
            }
        }
    }
    if !holder.forms().iter().any(is_open) {
        Judgement::Wrong(no_such_field(holder, name, list_hint))
    } else if nearest(name, field_names(holder)).is_some() {
        Judgement::Doubt(no_such_field(holder, name, list_hint))
    } else {
        Judgement::Fits
    }
}

fn field_names(holder: &Shape) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    for form in holder.forms() {
        match form {
            Form::Object(node) => names.extend(node.property_names()),
            Form::Record(fields) => names.extend(fields.keys().map(String::as_str)),
            _ => {}
        }
    }
    names
}

fn no_such_field(holder: &Shape, name: &str, list_hint: &str) -> String {
    let known = field_names(holder);
    if !known.is_empty() {
        let hint = hint(holder, name, &known);
        format!("{} has no field {name:?}{hint}", describe_map(holder))
    } else if holder.may_be(CelType::List) {
        format!("{} has no field {name:?}{list_hint}", holder.describe())
    } else {
        format!("{} has no field {name:?}", holder.describe())
    }
}

/// Names a map by its first place in the schemas, such as `.spec of Backup or Restore`.
fn describe_map(holder: &Shape) -> String {
    let mut path = None;
    let mut kinds = BTreeSet::new();
    for form in holder.forms() {
        if let Form::Object(node) = form
            && !node.get("properties").is_empty()
            && *path.get_or_insert(&*node.path) == &*node.path
        {
            kinds.insert(node.kind.to_string());
        }
    }
    let kinds = or_list(&first_few(kinds, KINDS_LISTED));
    match path {
        None => "this map".to_owned(),
        Some("") => kinds,
        Some(path) => format!("{path} of {kinds}"),
    }
}

/// The best guess at what `name` meant, as the end of a sentence. `known` are the holder's fields.
fn hint(holder: &Shape, name: &str, known: &BTreeSet<&str>) -> String {
    let typo = did_you_mean(name, known.iter().copied());
    if !typo.is_empty() {
        return typo;
    }
    // It is one level further down, as with `.schedule` for `.spec.schedule`.
    for form in holder.children().forms() {
        if let Form::Object(child) = form
            && child.property(name).is_some()
        {
            return format!("; did you mean {}.{name}?", child.path);
        }
    }
    // It is part of a longer name, as with `store` for `storeRef`.
    let lower = name.to_lowercase();
    for longer in known {
        if lower.len() > 3 && longer.to_lowercase().contains(&lower) {
            return format!("; did you mean {longer:?}?");
        }
    }
    // It has a needless ending, as with `storeName` for `store`.
    for shorter in known.iter().rev() {
        if shorter.len() > 1 && name.starts_with(shorter) {
            return format!("; did you mean {shorter:?}?");
        }
    }
    let listed = first_few(known.iter().map(ToString::to_string), FIELDS_LISTED);
    format!("; it has {}", and_list(&listed))
}
