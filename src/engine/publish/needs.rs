//! What an expression needs beyond the parts of an object that pass through admission.

use std::collections::BTreeMap;

use jsonpath_rust::parser::model::{Segment, Selector};

use crate::engine::expr::{Path, Read};
use crate::engine::printer::{Code, Expression, Variable};

/// The metadata that users write. The API server sets the rest after admission, or without it.
pub(super) const ADMITTED_METADATA: [&str; 7] = [
    "annotations",
    "finalizers",
    "generateName",
    "labels",
    "name",
    "namespace",
    "ownerReferences",
];

/// Something that can change with no call to the webhook, and so would go stale in an annotation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Need {
    #[error("it reads the status")]
    Status,
    #[error("it uses the whole object, and so its status")]
    WholeObject,
    #[error("it reads metadata that the API server sets")]
    ServerMetadata,
    #[error("it reads related objects")]
    Related,
    #[error("it reads the clock or a state")]
    Clock,
}

/// What an expression needs by itself, apart from the variables and related objects that it reads.
pub(super) fn direct(expression: &Expression) -> Option<Need> {
    match &expression.code {
        Code::Path(path) => of_path(path),
        Code::Cel(cel) if cel.volatile => Some(Need::Clock),
        Code::Cel(cel) => cel
            .paths
            .iter()
            .find_map(|keys| of_keys(keys.iter().map(String::as_str))),
    }
}

/// What each of a Printer's variables needs, by itself or through the variables before it.
#[derive(Default)]
pub(super) struct Needs<'a>(BTreeMap<&'a str, Need>);

impl<'a> Needs<'a> {
    pub fn of_variables(variables: &'a [Variable]) -> Self {
        let mut needs = Self::default();
        for variable in variables {
            if let Some(need) = needs.of(&variable.value) {
                needs.0.entry(variable.name.as_str()).or_insert(need);
            }
        }
        needs
    }

    /// What an expression outside any `each` may need, whichever branch it takes.
    pub fn of(&self, expression: &Expression) -> Option<Need> {
        if let Some(need) = direct(expression) {
            return Some(need);
        }
        let Code::Cel(cel) = &expression.code else {
            return None;
        };
        cel.reads.iter().find_map(|read| match read {
            Read::Related(_) => Some(Need::Related),
            Read::Variable(name) => self.0.get(name.as_str()).copied(),
        })
    }
}

fn of_path(path: &Path) -> Option<Need> {
    // A second `$` is a filter that starts again from the root, and so may read anything.
    if path.query.to_string().matches('$').count() > 1 {
        return Some(Need::WholeObject);
    }
    of_keys(path.query.segments.iter().map_while(key_of))
}

fn key_of(segment: &Segment) -> Option<&str> {
    match segment {
        Segment::Selector(Selector::Name(key)) => Some(key),
        _ => None,
    }
}

/// What it takes to read the part of an object that these keys lead to.
fn of_keys<'a>(mut keys: impl Iterator<Item = &'a str>) -> Option<Need> {
    match keys.next() {
        None => Some(Need::WholeObject),
        Some("status") => Some(Need::Status),
        Some("metadata") => match keys.next() {
            Some(key) if ADMITTED_METADATA.contains(&key) => None,
            _ => Some(Need::ServerMetadata),
        },
        Some(_) => None,
    }
}
