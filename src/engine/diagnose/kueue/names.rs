//! Kueue's kinds, and how objects are named in sentences and commands.

use crate::base::object::{GroupKind, Object};
use crate::engine::diagnose::kueue::keys::KUEUE_GROUP;

pub fn kind(name: &str) -> GroupKind {
    GroupKind::new(KUEUE_GROUP, name)
}

/// Kueue reads some keys from an annotation first, and then from a label.
pub fn mark<'a>(object: &'a Object, key: &str) -> Option<&'a str> {
    object.annotation(key).or_else(|| object.label(key))
}

/// `1st`, `22nd`, `13th`.
pub fn ordinal(number: usize) -> String {
    let suffix = match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}
