//! What a Printer asks to publish and cannot.

use std::sync::Arc;

use super::{Finding, Severity};
use crate::engine::printer::{Catalog, Definition};
use crate::engine::publish::{Publication, Skip};

pub fn findings(definition: &Arc<Definition>, catalog: &Catalog) -> Vec<Finding> {
    let (matches, finding) = (
        catalog.match_of(definition),
        |severity, path: &str, cause: String| Finding {
            severity,
            problem: definition.problem(path, cause),
        },
    );
    let Some(printer) = catalog
        .compile(definition)
        .ok()
        .filter(|_| matches.is_map())
    else {
        return Vec::new();
    };
    let skipped = match Publication::of(&printer, matches["group"].str()) {
        Ok(publication) => publication
            .map(|publication| publication.skipped)
            .unwrap_or_default(),
        Err(refusal) => {
            return vec![finding(
                Severity::Error,
                "spec.publish",
                refusal.to_string(),
            )];
        }
    };
    let unwanted = skipped
        .into_iter()
        .filter(|(_, why)| *why != Skip::Withheld)
        .map(|(name, why)| {
            let cause = format!("the column {name:?} cannot be published: {why}");
            match definition
                .spec()
                .columns
                .iter()
                .rposition(|column| column.name == name)
            {
                Some(index) => {
                    let cause =
                        format!("{cause}; add publish: false to keep it for kubectl precis only");
                    finding(
                        Severity::Error,
                        &format!("spec.columns[{index}].name"),
                        cause,
                    )
                }
                // It is inherited, so it was not written to be published.
                None => finding(Severity::Note, "spec.publish.columns", cause),
            }
        });
    unwanted.collect()
}
