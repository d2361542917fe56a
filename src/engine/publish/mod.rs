//! What a Printer shows in stock kubectl: annotations on its objects, and columns on their CRD.
//!
//! The annotations are called stamps. A stamp is written when an object is admitted, so it is made
//! only from what admission sees. Whatever needs the status, related objects or the clock is left
//! out, and the rest cannot go stale.
//!
//! `needs` finds out what an expression depends on. `columns` decides how each column is published,
//! `stock_path` spells its path for the API server, and `crd` adds it to a CRD. `texts` renders the
//! stamps, and `braces` makes them safe. `flavors` and `verdict` are separate annotations, which no
//! Printer asks for.

mod braces;
mod columns;
pub mod crd;
pub mod flavors;
mod needs;
mod stock_path;
mod texts;
pub mod verdict;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use self::columns::{Column, Skip, columns};
use self::needs::ADMITTED_METADATA;
use crate::base::object::{GROUP, Object};
use crate::base::value::Value;
use crate::engine::printer::spec::{Match, Publish};
use crate::engine::printer::{Code, Expression, Printer, is_pattern};
use crate::engine::summary::Detached;

pub const SUMMARY: &str = "kubectl-precis.dev/summary";
const COLUMN_PREFIX: &str = "kubectl-precis.dev/column.";

/// A webhook on these groups would see Secrets, or could change who may do what.
/// `manifests/guard.yaml` has the same list.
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
    #[error("publishing needs one group by its name, with no wildcard in it and no categories")]
    OpenEnded,
}

/// What one Printer publishes.
#[derive(Debug)]
pub struct Publication {
    pub wanted: Publish,
    pub columns: Vec<Column>,
    /// The headings of the columns that cannot be published.
    pub skipped: Vec<(String, Skip)>,
    computed: Vec<ComputedColumn>,
    printer: Arc<Printer>,
}

/// A column whose cell the server computes and stores in an annotation.
#[derive(Debug)]
struct ComputedColumn {
    annotation: String,
    /// Its index among the Printer's columns.
    index: usize,
}

impl Publication {
    /// Returns `None` for a Printer that publishes nothing.
    pub fn of(printer: &Arc<Printer>, matches: &Match) -> Result<Option<Self>, Refusal> {
        let wanted = publish_setting(printer);
        if !wanted.summary && !wanted.columns {
            return Ok(None);
        }
        let group = matches.group.as_str();
        // Such a match could take in a reserved group, and admission requests give no categories.
        if is_pattern(group) || !matches.categories.is_empty() {
            return Err(Refusal::OpenEnded);
        }
        if group.is_empty() {
            return Err(Refusal::Core);
        }
        if is_reserved(group) {
            return Err(Refusal::Reserved(group.to_owned()));
        }
        let mut publication = Self {
            wanted,
            columns: Vec::new(),
            skipped: Vec::new(),
            computed: Vec::new(),
            printer: printer.clone(),
        };
        if publication.wanted.columns {
            publication.add_columns(printer);
        }
        Ok(Some(publication))
    }

    fn add_columns(&mut self, printer: &Printer) {
        for (index, (field, outcome)) in columns(printer).into_iter().enumerate() {
            match outcome {
                Ok(column) => {
                    if let Some(annotation) = column.annotation.clone() {
                        self.computed.push(ComputedColumn { annotation, index });
                    }
                    self.columns.push(column);
                }
                Err(reason) => self.skipped.push((field.name.clone(), reason)),
            }
        }
    }

    /// Whether objects get any annotation. A column that the API server reads itself needs none.
    pub fn stamps_objects(&self) -> bool {
        self.wanted.summary || !self.computed.is_empty()
    }

    /// The annotations for an object. They depend on nothing but its [`inputs`].
    pub fn stamps(&self, object: &Value) -> Stamps {
        // For an object that could not be parsed, the Printer would show nothing but its defaults.
        if !object["metadata"].is_map() {
            return Stamps::new();
        }
        let detached = Detached {
            printer: &self.printer,
            object: &inputs(object),
            withhold: would_go_stale,
        };
        let fields = self
            .computed
            .iter()
            .map(|column| &self.printer.columns[column.index]);
        let mut stamps = Stamps::new();
        for (column, cell) in self.computed.iter().zip(detached.cells(fields)) {
            stamps.insert(column.annotation.clone(), texts::cell(&cell));
        }
        if self.wanted.summary {
            stamps.insert(SUMMARY.to_owned(), texts::summary(detached.entries()));
        }
        stamps.retain(|_, text| !text.is_empty());
        stamps
    }
}

/// The Printer's own `publish`, or else that of the nearest Printer that it extends.
fn publish_setting(printer: &Printer) -> Publish {
    for definition in &printer.definitions {
        if definition.document["spec"]["publish"].is_map() {
            return definition.spec().publish;
        }
    }
    Publish::default()
}

/// Inside an `each`, a path starts at the element and not at the object, so it cannot go stale.
fn would_go_stale(expression: &Expression, in_each: bool) -> bool {
    if in_each && matches!(expression.code, Code::Path(_)) {
        return false;
    }
    needs::direct(expression).is_some()
}

/// Whether nothing may be published on a group.
pub fn is_reserved(group: &str) -> bool {
    RESERVED_GROUPS.contains(&group)
}

/// Whether an annotation is one that publishing writes.
pub fn is_stamp(key: &str) -> bool {
    key == SUMMARY || key.starts_with(COLUMN_PREFIX)
}

/// Whether an annotation's key is under our own prefix.
pub fn is_ours(key: &str) -> bool {
    matches!(key.split_once('/'), Some((GROUP, _)))
}

/// The part of an object from which its stamps are made. It leaves out our own annotations, or each
/// stamp would feed the next.
pub fn inputs(object: &Value) -> Object {
    let object = Object::new(object.retain(|key| key != "status"));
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
