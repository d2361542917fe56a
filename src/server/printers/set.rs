//! The cluster's Printers at one moment, compiled.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::text;
use crate::base::value::Value;
use crate::engine::printer::spec::Match;
use crate::engine::printer::{Catalog, Definition, Problem, Rank};
use crate::engine::publish::{Publication, Refusal};

const MOST_PROBLEMS: usize = 10;
const LONGEST_PROBLEM: usize = 500;

/// The Printers in order of name. Of two for the same kind, the first wins.
#[derive(Default)]
pub struct PrinterSet(Vec<ClusterPrinter>);

/// A Printer that is stored in the cluster, and what came of compiling it.
pub struct ClusterPrinter {
    pub definition: Arc<Definition>,
    /// Its own `match`, or the one that it inherits. A Printer that exists only to be extended
    /// matches no kinds.
    pub matches: Match,
    /// Its own spec and those that it extends. Its output depends on nothing else.
    pub specs: Vec<Value>,
    /// `Ok(None)` means that it compiles and publishes nothing.
    pub outcome: Result<Option<Publication>, PrinterError>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum PrinterError {
    #[error("{}", .0.join("; "))]
    DoesNotCompile(Vec<String>),
    /// The Printer that it extends is missing or broken, and it has no problem of its own.
    #[error("{}", .0.join("; "))]
    BadBase(Vec<String>),
    #[error("spec.publish: {0}")]
    MayNotPublish(#[from] Refusal),
}

impl PrinterSet {
    pub fn compile(documents: &BTreeMap<String, Value>) -> Self {
        let catalog = Catalog::new(documents.values().map(Definition::of_cluster).collect());
        let mut printers = Vec::new();
        for definition in catalog.added() {
            printers.push(ClusterPrinter::compile(&catalog, definition));
        }
        Self(printers)
    }

    pub fn iter(&self) -> impl Iterator<Item = &ClusterPrinter> {
        self.0.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether these documents differ from the compiled ones in nothing but status and metadata.
    pub fn is_made_from(&self, documents: &BTreeMap<String, Value>) -> bool {
        if self.0.len() != documents.len() {
            return false;
        }
        for (printer, document) in self.iter().zip(documents.values()) {
            for path in ["metadata.uid", "metadata.generation"] {
                if printer.definition.document.at(path) != document.at(path) {
                    return false;
                }
            }
        }
        true
    }

    pub fn error_of(&self, name: &str) -> Option<&PrinterError> {
        let printer = self.iter().find(|printer| printer.name() == name)?;
        printer.outcome.as_ref().err()
    }

    /// The Printer that a kind gets, as the command line would choose it.
    pub fn winner(&self, group: &str, kind: &str, version: &str) -> Option<&ClusterPrinter> {
        self.iter()
            .find(|printer| printer.covers(group, kind, version) && printer.compiles())
    }

    /// What is published for a kind, if anything.
    pub fn publication(&self, group: &str, kind: &str, version: &str) -> Option<&Publication> {
        self.winner(group, kind, version)?.publication()
    }
}

impl ClusterPrinter {
    pub fn compile(catalog: &Catalog, definition: &Arc<Definition>) -> Self {
        let matches = serde_json::to_value(catalog.match_of(definition))
            .and_then(serde_json::from_value::<Match>)
            .unwrap_or_default();
        let outcome = match catalog.compile(definition) {
            Ok(_) if matches.kinds.is_empty() => Ok(None),
            Ok(printer) => Publication::of(&printer, &matches.group).map_err(PrinterError::from),
            Err(problems) => Err(PrinterError::new(definition, &problems)),
        };
        let mut specs = Vec::new();
        for ancestor in catalog.lineage(definition).unwrap_or_default() {
            specs.push(ancestor.document["spec"].clone());
        }
        Self {
            definition: definition.clone(),
            matches,
            specs,
            outcome,
        }
    }

    pub fn name(&self) -> &str {
        &self.definition.name
    }

    pub fn publication(&self) -> Option<&Publication> {
        self.outcome.as_ref().ok()?.as_ref()
    }

    pub fn covers(&self, group: &str, kind: &str, version: &str) -> bool {
        let versions = &self.matches.versions;
        self.matches.group == group
            && self.matches.kinds.iter().any(|matched| matched == kind)
            && (versions.is_empty() || versions.iter().any(|matched| matched == version))
    }

    /// One that may not publish still compiles, and so the command line uses it.
    fn compiles(&self) -> bool {
        matches!(self.outcome, Ok(_) | Err(PrinterError::MayNotPublish(_)))
    }
}

impl PrinterError {
    fn new(definition: &Definition, problems: &[Problem]) -> Self {
        let mut messages = Vec::new();
        let mut is_at_fault = false;
        for problem in problems {
            let is_own = problem.printer == definition.name && problem.origin.rank == Rank::Cluster;
            let message = if is_own {
                is_at_fault |= problem.path != "spec.extends";
                problem.detail()
            } else {
                problem.to_string()
            };
            // kubectl prints a webhook's message as it is, so it must hold no control character.
            let printable = message.replace(char::is_control, " ");
            messages.push(text::cut(&printable, LONGEST_PROBLEM));
        }
        let messages = text::first_few(messages, MOST_PROBLEMS);
        if is_at_fault {
            Self::DoesNotCompile(messages)
        } else {
            Self::BadBase(messages)
        }
    }
}
