//! What an expression needs beyond the parts of an object that pass through admission.

use jsonpath_rust::parser::model::{Segment, Selector};

use crate::engine::expr::{Path, Read};
use crate::engine::printer::{Code, Expression};

/// The metadata that users write. The API server sets the rest after admission, or with no admission at all.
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

/// What an expression needs by itself. Inside `each`, a path starts at the element and needs nothing.
pub(super) fn direct(expression: &Expression, in_each: bool) -> Option<Need> {
    match &expression.code {
        Code::Path(_) if in_each => None,
        Code::Path(path) => of_path(path),
        Code::Cel(cel) if cel.volatile => Some(Need::Clock),
        Code::Cel(cel) => cel
            .paths
            .iter()
            .find_map(|keys| of_keys(keys.iter().map(String::as_str))),
    }
}

/// What each of a list of variables needs, through earlier ones too.
#[derive(Default)]
pub(super) struct Needs<'a>(Vec<(&'a str, Need)>);

impl<'a> Needs<'a> {
    pub fn of_variables(variables: &'a [crate::engine::printer::Variable]) -> Self {
        let mut needs = Self::default();
        for variable in variables {
            let need = needs.of(&variable.value);
            needs
                .0
                .extend(need.map(|need| (variable.name.as_str(), need)));
        }
        needs
    }

    /// What an expression at the top of a Printer may need, whichever branch it takes.
    pub fn of(&self, expression: &Expression) -> Option<Need> {
        let through = |read: &Read| match read {
            Read::Related(_) => Some(Need::Related),
            Read::Variable(name) => self
                .0
                .iter()
                .find(|(known, _)| known == name)
                .map(|(_, need)| *need),
        };
        direct(expression, false).or_else(|| match &expression.code {
            Code::Cel(cel) => cel.reads.iter().find_map(through),
            Code::Path(_) => None,
        })
    }
}

fn of_path(path: &Path) -> Option<Need> {
    // A filter can start again from the root.
    if path.query.to_string().matches('$').count() > 1 {
        return Some(Need::WholeObject);
    }
    of_keys(
        path.query
            .segments
            .iter()
            .map_while(|segment| match segment {
                Segment::Selector(Selector::Name(key)) => Some(key.as_str()),
                _ => None,
            }),
    )
}

fn of_keys<'a>(mut keys: impl Iterator<Item = &'a str>) -> Option<Need> {
    match keys.next() {
        None => Some(Need::WholeObject),
        Some("status") => Some(Need::Status),
        Some("metadata")
            if !keys
                .next()
                .is_some_and(|key| ADMITTED_METADATA.contains(&key)) =>
        {
            Some(Need::ServerMetadata)
        }
        Some(_) => None,
    }
}
