//! What a Printer shows in stock kubectl: annotations on its objects, and columns on their CRD.
//!
//! An annotation is written when an object is admitted, so it is made only from what admission sees. Whatever needs
//! the status, related objects or the clock is left out, and the rest cannot go stale.

mod braces;
mod columns;
pub mod crd;
pub mod flavors;
mod needs;
mod stock_path;
mod texts;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use self::columns::{Column, Skip, columns};
use self::needs::ADMITTED_METADATA;
use crate::base::object::{GROUP, Object};
use crate::base::value::Value;
use crate::engine::printer::spec::Publish;
use crate::engine::printer::{Expression, Printer};
use crate::engine::summary::Detached;

const SUMMARY: &str = "kubectl-precis.dev/summary";
const COLUMN_PREFIX: &str = "kubectl-precis.dev/column.";

/// A webhook on these groups would see Secrets, or could change who may do what. `manifests/guard.yaml` has the
/// same list.
const RESERVED_GROUPS: [&str; 10] = [
    "",
    "admissionregistration.k8s.io",
    "apiextensions.k8s.io",
    "apiregistration.k8s.io",
    "authentication.k8s.io",
    "authorization.k8s.io",
    "certificates.k8s.io",
    "coordination.k8s.io",
    "rbac.authorization.k8s.io",
    GROUP,
];

/// Published annotations, by key.
pub type Stamps = BTreeMap<String, String>;

/// Why nothing may be published for a group.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("nothing is published on the core group, which holds Secrets")]
    Core,
    #[error("nothing is published on the group {0:?}, which controls the cluster")]
    Reserved(String),
}

/// What one Printer publishes.
#[derive(Debug)]
pub struct Publication {
    pub wanted: Publish,
    pub columns: Vec<Column>,
    /// The headings of the columns that cannot be published.
    pub skipped: Vec<(String, Skip)>,
    /// The annotation of each computed column, and its place among the Printer's.
    computed: Vec<(String, usize)>,
    printer: Arc<Printer>,
}

impl Publication {
    /// `None` for a Printer that publishes nothing. `group` is the one that it matches.
    pub fn of(printer: &Arc<Printer>, group: &str) -> Result<Option<Self>, Refusal> {
        // Like `match`, it is inherited unless it is given.
        let giver = printer
            .definitions
            .iter()
            .find(|definition| definition.document["spec"]["publish"].is_map());
        let wanted = giver
            .map(|definition| definition.spec().publish)
            .unwrap_or_default();
        match group {
            _ if !wanted.summary && !wanted.columns => return Ok(None),
            "" => return Err(Refusal::Core),
            _ if RESERVED_GROUPS.contains(&group) => {
                return Err(Refusal::Reserved(group.to_owned()));
            }
            _ => {}
        }
        let (mut published, mut skipped, mut computed) = (Vec::new(), Vec::new(), Vec::new());
        let judged = if wanted.columns {
            columns(printer)
        } else {
            Vec::new()
        };
        for (position, (field, outcome)) in judged.into_iter().enumerate() {
            match outcome {
                Ok(column) => {
                    computed.extend(column.annotation.clone().map(|key| (key, position)));
                    published.push(column);
                }
                Err(why) => skipped.push((field.name.clone(), why)),
            }
        }
        Ok(Some(Self {
            wanted,
            columns: published,
            skipped,
            computed,
            printer: printer.clone(),
        }))
    }

    /// Whether objects get any annotation. Columns that the API server reads by itself need none.
    pub fn stamps_objects(&self) -> bool {
        self.wanted.summary || !self.computed.is_empty()
    }

    /// The annotations for an object. They depend on nothing but its [`inputs`].
    pub fn stamps(&self, object: &Value) -> Stamps {
        // Of an object that could not be read, the Printer would give all its defaults.
        if !object["metadata"].is_map() {
            return Stamps::new();
        }
        let withhold =
            |expression: &Expression, in_each| needs::direct(expression, in_each).is_some();
        let detached = Detached {
            printer: &self.printer,
            object: &inputs(object),
            withhold,
        };
        let cells = detached.cells(
            self.computed
                .iter()
                .map(|(_, position)| &self.printer.columns[*position]),
        );
        let cells = self
            .computed
            .iter()
            .zip(cells)
            .map(|((key, _), cell)| (key.clone(), texts::cell(&cell)));
        let summary = self
            .wanted
            .summary
            .then(|| (SUMMARY.to_owned(), texts::summary(detached.entries())));
        cells
            .chain(summary)
            .filter(|(_, text)| !text.is_empty())
            .collect()
    }
}

/// Whether an annotation is one that publishing writes.
pub fn is_stamp(key: &str) -> bool {
    key == SUMMARY || key.starts_with(COLUMN_PREFIX)
}

/// The part of an object from which it is published. Our annotations are no part of it, or each would feed the next.
pub fn inputs(object: &Value) -> Object {
    let object = Object::new(object.retain(|key| key != "status"));
    let is_ours = |key: &str| {
        key.split_once('/')
            .is_some_and(|(prefix, _)| prefix == GROUP)
    };
    let metadata = &object["metadata"];
    let metadata = metadata.with(
        "annotations",
        metadata["annotations"].retain(|key| !is_ours(key)),
    );
    let admitted =
        metadata.retain(|key| ADMITTED_METADATA.contains(&key) && !metadata[key].is_empty());
    Object::new(object.with("metadata", admitted))
}

#[cfg(test)]
mod tests;
