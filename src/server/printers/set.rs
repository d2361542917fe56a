//! The cluster's Printers at one moment, compiled.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::object::GroupKind;
use crate::base::text;
use crate::base::value::Value;
use crate::engine::printer::spec::Match;
use crate::engine::printer::{Catalog, Definition, Exactness, Problem, Rank};
use crate::engine::publish::{Publication, Refusal};

const MOST_PROBLEMS: usize = 10;
const LONGEST_PROBLEM: usize = 500;

/// The Printers in order of name. Of two that match a kind equally well, the first wins.
#[derive(Default)]
pub struct PrinterSet(Vec<ClusterPrinter>);

/// A Printer that is stored in the cluster, and what came of compiling it.
pub struct ClusterPrinter {
    pub definition: Arc<Definition>,
    /// Its own `match`, or the one that it inherits. A Printer that exists only to be extended
    /// matches no kinds.
    pub matches: Match,
    /// Its own spec and those that it builds on. Its output depends on nothing else.
    pub specs: Vec<Value>,
    /// `Ok(None)` means that it compiles and publishes nothing.
    pub outcome: Result<Option<Publication>, PrinterError>,
}

/// The Printer that a kind gets. A built-in wins only by matching more exactly.
pub enum Winner<'a> {
    Cluster(&'a ClusterPrinter),
    BuiltIn(Arc<Definition>),
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum PrinterError {
    #[error("{}", .0.join("; "))]
    DoesNotCompile(Vec<String>),
    /// A Printer that it builds on is missing or broken, and it has no problem of its own.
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

    /// The Printer that publishes for a kind if any does. Admission requests give no categories, so
    /// Printers that ask for one have no say in that.
    pub fn winner(&self, group: &str, kind: &str, version: &str) -> Option<&ClusterPrinter> {
        match self.choose(&GroupKind::new(group, kind), version, &[])? {
            Winner::Cluster(printer) => Some(printer),
            Winner::BuiltIn(_) => None,
        }
    }

    /// The Printer that a kind in these categories gets, as the command line would choose it. It is
    /// `None` if no Printer of the cluster matches.
    pub fn choose(
        &self,
        kind: &GroupKind,
        version: &str,
        categories: &[String],
    ) -> Option<Winner<'_>> {
        let mut winner = None;
        let mut best = None;
        for printer in self.iter() {
            let exactness = printer.exactness(kind, version, categories);
            if exactness > best && printer.compiles() {
                winner = Some(printer);
                best = exactness;
            }
        }
        let winner = winner?;
        if best.is_some_and(Exactness::names_one_kind) {
            return Some(Winner::Cluster(winner));
        }
        let built_ins = Catalog::default();
        for built_in in built_ins.candidates(kind) {
            let matches = built_ins.matches(&built_in);
            if matches.has_version(version) && matches.exactness(kind, categories) > best {
                return Some(Winner::BuiltIn(built_in));
            }
        }
        Some(Winner::Cluster(winner))
    }

    /// Whether any Printer that stamps objects matches a kind, at whatever version.
    pub fn may_stamp(&self, kind: &GroupKind) -> bool {
        self.iter().any(|printer| {
            let stamps = printer
                .publication()
                .is_some_and(Publication::stamps_objects);
            stamps && printer.matches.exactness(kind, &[]).is_some()
        })
    }

    /// What is published for a kind, if anything.
    pub fn publication(&self, group: &str, kind: &str, version: &str) -> Option<&Publication> {
        self.winner(group, kind, version)?.publication()
    }
}

impl ClusterPrinter {
    pub fn compile(catalog: &Catalog, definition: &Arc<Definition>) -> Self {
        let matches = catalog.matches(definition);
        let outcome = match catalog.compile(definition) {
            Ok(_) if matches.is_empty() => Ok(None),
            Ok(printer) => Publication::of(&printer, &matches).map_err(PrinterError::from),
            Err(problems) => Err(PrinterError::new(definition, &problems)),
        };
        let mut specs = Vec::new();
        if let Ok(resolved) = catalog.resolve(definition) {
            for source in resolved.all() {
                specs.push(source.document["spec"].clone());
            }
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

    /// How exactly it names a kind that is in these categories, if it matches it at this version.
    pub fn exactness(
        &self,
        kind: &GroupKind,
        version: &str,
        categories: &[String],
    ) -> Option<Exactness> {
        if !self.matches.has_version(version) {
            return None;
        }
        self.matches.exactness(kind, categories)
    }

    pub fn may_match_core_group(&self) -> bool {
        let patterns = self.matches.patterns();
        patterns.iter().any(|pattern| pattern.fits_group(""))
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
                is_at_fault |= !problem.is_about_another_printer();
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
