//! Finds what a Printer asks to publish and cannot.

use std::sync::Arc;

use super::Diagnostic;
use crate::engine::printer::{Catalog, Definition};
use crate::engine::publish::{Publication, Skip};

pub fn findings(definition: &Arc<Definition>, catalog: &Catalog) -> Vec<Diagnostic> {
    let Ok(printer) = catalog.compile(definition) else {
        return Vec::new();
    };
    let matches = catalog.matches(definition);
    if matches.is_empty() {
        return Vec::new();
    }
    let publication = match Publication::of(&printer, &matches) {
        Ok(Some(publication)) => publication,
        Ok(None) => return Vec::new(),
        Err(refusal) => {
            let problem = definition.problem("spec.publish", refusal.to_string());
            return vec![Diagnostic::error(problem)];
        }
    };
    let mut findings = Vec::new();
    for (name, why) in &publication.skipped {
        if *why != Skip::Withheld {
            findings.push(skipped_column(definition, name, why));
        }
    }
    findings
}

fn skipped_column(definition: &Definition, name: &str, why: &Skip) -> Diagnostic {
    let cause = format!("the column {name:?} cannot be published: {why}");
    let own_columns = &definition.spec().columns;
    match own_columns.iter().rposition(|column| column.name == name) {
        Some(index) => {
            let cause = format!("{cause}; add publish: false to keep it for kubectl precis only");
            Diagnostic::error(definition.problem(&format!("spec.columns[{index}].name"), cause))
        }
        // An inherited column was not written to be published, so it is no mistake.
        None => Diagnostic::note(definition.problem("spec.publish.columns", cause)),
    }
}
