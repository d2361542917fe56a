//! The cluster's Printers at one moment, compiled.

use std::sync::Arc;

use crate::base::text;
use crate::base::value::Value;
use crate::engine::printer::spec::Match;
use crate::engine::printer::{Catalog, Definition, Problem, Rank};
use crate::engine::publish::{Publication, Refusal};

const MOST_PROBLEMS: usize = 10;
const LONGEST_PROBLEM: usize = 500;

/// By name, which is the order in which they win.
pub struct Set {
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub definition: Arc<Definition>,
    /// Its own or inherited. It has no kinds if the Printer only serves to be extended.
    pub matches: Match,
    /// Its own spec and those that it extends: all that its output depends on.
    pub specs: Vec<Value>,
    pub outcome: Result<Option<Publication>, Fault>,
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("{}", .0.join("; "))]
    DoesNotCompile(Vec<String>),
    /// What it extends is missing or broken, which is no fault of its own.
    #[error("{}", .0.join("; "))]
    BadBase(Vec<String>),
    #[error("spec.publish: {0}")]
    MayNotPublish(#[from] Refusal),
}

impl Set {
    pub fn compile<'a>(documents: impl Iterator<Item = &'a Value>) -> Self {
        let catalog = Catalog::new(documents.map(Definition::of_cluster).collect());
        Self {
            entries: catalog
                .added()
                .iter()
                .map(|definition| Entry::compile(&catalog, definition))
                .collect(),
        }
    }

    /// Whether these documents differ from the compiled ones in nothing but status and labels.
    pub fn is_made_from<'a>(&'a self, documents: impl Iterator<Item = &'a Value>) -> bool {
        let identity = |document: &'a Value| {
            (
                document.at("metadata.uid"),
                document.at("metadata.generation"),
            )
        };
        self.entries
            .iter()
            .map(|entry| identity(&entry.definition.document))
            .eq(documents.map(identity))
    }

    /// The Printer that a kind gets, as the command line would choose it.
    pub fn winner(&self, group: &str, kind: &str, version: &str) -> Option<&Entry> {
        let compiles =
            |entry: &Entry| matches!(entry.outcome, Ok(_) | Err(Fault::MayNotPublish(_)));
        self.entries
            .iter()
            .find(|entry| entry.covers(group, kind, version) && compiles(entry))
    }

    pub fn publication(&self, group: &str, kind: &str, version: &str) -> Option<&Publication> {
        self.winner(group, kind, version)?.publication()
    }
}

impl Entry {
    pub fn compile(catalog: &Catalog, definition: &Arc<Definition>) -> Self {
        let matches = serde_json::to_value(catalog.match_of(definition))
            .and_then(serde_json::from_value::<Match>);
        let (matches, lineage) = (
            matches.unwrap_or_default(),
            catalog.lineage(definition).unwrap_or_default(),
        );
        let outcome = match catalog.compile(definition) {
            Ok(_) if matches.kinds.is_empty() => Ok(None),
            Ok(printer) => Publication::of(&printer, &matches.group).map_err(Fault::from),
            Err(problems) => Err(Fault::new(definition, &problems)),
        };
        let specs = lineage
            .iter()
            .map(|layer| layer.document["spec"].clone())
            .collect();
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
        let Match {
            kinds, versions, ..
        } = &self.matches;
        self.matches.group == group
            && kinds.iter().any(|matched| matched == kind)
            && (versions.is_empty() || versions.iter().any(|matched| matched == version))
    }
}

impl Fault {
    fn new(definition: &Definition, problems: &[Problem]) -> Self {
        let is_own = |problem: &Problem| {
            problem.printer == definition.name && problem.origin.rank == Rank::Cluster
        };
        let word = |problem: &Problem| {
            let detail = if is_own(problem) {
                problem.detail()
            } else {
                problem.to_string()
            };
            // kubectl prints a refusal as it is.
            text::cut(&detail.replace(char::is_control, " "), LONGEST_PROBLEM)
        };
        let words = text::first_few(problems.iter().map(word), MOST_PROBLEMS);
        let is_at_fault = problems
            .iter()
            .any(|problem| is_own(problem) && problem.path != "spec.extends");
        if is_at_fault {
            Self::DoesNotCompile(words)
        } else {
            Self::BadBase(words)
        }
    }
}
