//! Checks Printers against schemas, by working out what each path and expression might yield.
//!
//! A false error is as bad as a missed one. So a place is wrong only when no version of any kind at hand could make
//! it right, and whatever is not known is taken to fit.

mod cel;
mod kinds;
mod ledger;
mod path;
mod printer;
mod publishing;
mod select;
mod shape;
mod signatures;

use std::collections::BTreeSet;
use std::sync::Arc;

use self::ledger::Ledger;
use self::select::Judgement;
use super::Schemas;
use crate::base::text::and_list;
use crate::engine::printer::{Catalog, Definition, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Note,
}

#[derive(Debug)]
pub struct Finding {
    pub severity: Severity,
    pub problem: Problem,
}

/// Everything that is wrong with these Printers, or could not be checked. `catalog` holds what they may extend.
pub fn check(printers: &[Arc<Definition>], catalog: &Catalog, schemas: &Schemas) -> Vec<Finding> {
    let mut ledger = Ledger::default();
    let lineages: Vec<_> = printers
        .iter()
        .map(|printer| lineage(printer, catalog))
        .collect();
    for lineage in &lineages {
        // A Printer that serves only to be extended has no `self` but that of those that extend it.
        let is_extended = || {
            lineages
                .iter()
                .any(|other| other[1..].iter().any(|base| Arc::ptr_eq(base, &lineage[0])))
        };
        if lineage.iter().any(|layer| layer.spec().matches.is_some()) || !is_extended() {
            printer::check(lineage, schemas, &mut ledger);
        }
    }
    let (mut findings, mut seen) = (Vec::new(), BTreeSet::new());
    for printer in printers {
        let refusals = catalog.compile(printer).err().into_iter().flatten();
        findings.extend(refusals.map(|problem| Finding {
            severity: Severity::Error,
            problem,
        }));
        findings.extend(misfits(printer, &ledger));
        findings.extend(publishing::findings(printer, catalog));
        findings.extend(shadowed(printer, printers, catalog));
    }
    // A broken base is reported by each Printer that extends it.
    findings.retain(|Finding { problem, .. }| {
        seen.insert((
            problem.origin.to_string(),
            problem.printer.clone(),
            problem.detail(),
        ))
    });
    findings
}

/// The API groups whose schemas a check of these Printers can use.
pub fn groups_used(printers: &[Arc<Definition>], catalog: &Catalog) -> BTreeSet<String> {
    let mut groups = BTreeSet::new();
    for layer in printers
        .iter()
        .flat_map(|printer| lineage(printer, catalog))
    {
        groups.extend(
            layer
                .spec()
                .matches
                .iter()
                .map(|matches| matches.group.clone()),
        );
        groups.extend(
            layer
                .spec()
                .related
                .iter()
                .filter(|entry| entry.kind.is_some())
                .map(|entry| entry.group.clone()),
        );
    }
    groups
}

fn lineage(printer: &Arc<Definition>, catalog: &Catalog) -> Vec<Arc<Definition>> {
    catalog
        .lineage(printer)
        .unwrap_or_else(|_| vec![printer.clone()])
}

fn misfits(printer: &Arc<Definition>, ledger: &Ledger) -> Vec<Finding> {
    let (mut findings, mut excused) = (Vec::new(), BTreeSet::new());
    for (judgement, place) in ledger.misfits(printer) {
        let (severity, cause) = match judgement {
            Judgement::Wrong(cause) => (Severity::Error, cause.clone()),
            Judgement::Doubt(cause) => (Severity::Note, cause.clone()),
            Judgement::Excused(trail) => {
                excused.insert(trail);
                continue;
            }
            Judgement::Fits | Judgement::Untried => continue,
        };
        findings.push(Finding {
            severity,
            problem: Problem { cause, ..place },
        });
    }
    if !excused.is_empty() {
        let cause = format!(
            "only other releases have {}",
            and_list(&Vec::from_iter(excused))
        );
        findings.push(Finding {
            severity: Severity::Note,
            problem: printer.problem("spec.otherReleases", cause),
        });
    }
    findings
}

/// A note if an earlier one of the Printers takes one of this one's kinds.
fn shadowed(
    printer: &Arc<Definition>,
    printers: &[Arc<Definition>],
    catalog: &Catalog,
) -> Option<Finding> {
    let own = catalog.match_of(printer);
    let mut earlier = printers
        .iter()
        .take_while(|other| !Arc::ptr_eq(other, printer));
    let cause = earlier.find_map(|other| {
        let theirs = catalog.match_of(other);
        let kind = own["kinds"]
            .list()
            .iter()
            .find(|kind| theirs["kinds"].list().contains(kind))?;
        (theirs["group"].str() == own["group"].str() && theirs["versions"].is_empty()).then(|| {
            format!(
                "{kind} gets the Printer {} instead, which comes first ({})",
                other.name, other.origin
            )
        })
    })?;
    Some(Finding {
        severity: Severity::Note,
        problem: printer.problem("spec.match", cause),
    })
}

#[cfg(test)]
mod tests;
