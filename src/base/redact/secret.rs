//! Masks a Secret's values, and the copies of them that deployment tools keep in its annotations.

use std::collections::HashSet;

use super::names::contains_any;
use super::tree::Redactor;
use super::{MASK, mask};
use crate::base::value::Value;

/// No setting in an annotation is longer than this, but a compressed copy of an object is.
const LONGEST_SETTING: usize = 100;

pub fn without_values(secret: &Value) -> Value {
    let redactor = Redactor::new(&mask);
    let masked = secret.edit_entries(|key, child| match key {
        "data" | "stringData" => redactor.everything(child),
        "metadata" => Some(child.with("annotations", without_copies(secret)?)),
        _ => None,
    });
    masked.unwrap_or(secret.clone())
}

/// A Secret's annotations with those masked that could repeat its values, if there are any.
/// Tools name and encode their copies in many ways, so every long or structured one is masked.
fn without_copies(secret: &Value) -> Option<Value> {
    let mut values = HashSet::new();
    for key in ["data", "stringData"] {
        values.extend(secret[key].entries().iter().map(|(_, value)| value.str()));
    }
    secret["metadata"]["annotations"].edit_entries(|key, annotation| {
        let text = annotation.non_empty_str()?;
        let may_be_copy = text.len() > LONGEST_SETTING
            || is_structured(text)
            || has_name_of_copy(key)
            || values.contains(text);
        may_be_copy.then_some(MASK.into())
    })
}

/// Whether an annotation, on an object of any kind, is a tool's copy of that object.
pub(super) fn is_copy_of_object(key: &str, text: &str) -> bool {
    has_name_of_copy(key) && (text.len() > LONGEST_SETTING || is_structured(text))
}

fn has_name_of_copy(key: &str) -> bool {
    let name = key.rsplit('/').next().unwrap_or(key).to_ascii_lowercase();
    contains_any(&name, &["original", "applied", "last-handled"])
}

fn is_structured(text: &str) -> bool {
    text.trim_start().starts_with(['{', '[']) || text.contains('\n') || text.contains("data:")
}
