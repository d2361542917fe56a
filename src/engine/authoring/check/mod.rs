//! Checks Printers against schemas, by working out what each path and expression might yield.
//!
//! A false error is as bad as a missed one. So a place is wrong only when no version of any kind at
//! hand could make it right, and whatever is not known is taken to fit.
//!
//! - A `shape` is all that a value might be. `kinds` gives those of `self` and of related objects.
//! - `printer` visits each expression with the names in its `environment`, and hands it to `cel` or
//!   `path`, which work out the shape of its result.
//! - On the way, `field`, `compare`, `signatures` and `shown_as` judge each step, allowing for the
//!   paths in `other_releases`. `judgement` keeps the best result for each place.
//! - This file makes findings of those results, of the compiler's problems and of `publishing`.

mod cel;
mod compare;
mod environment;
mod field;
mod judgement;
mod kinds;
mod other_releases;
mod path;
mod printer;
mod publishing;
mod shape;
mod shown_as;
mod signatures;

use std::collections::BTreeSet;
use std::sync::Arc;

use self::cel::ParseCache;
use self::judgement::{Judgement, Judgements};
use super::Schemas;
use crate::base::text::and_list;
use crate::engine::printer::{
    Catalog, Definition, KindPattern, Merged, Problem, Resolved, is_pattern,
};
use crate::engine::snapshot::Types;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Note,
}

/// One thing that `printer check` reports.
#[derive(Debug)]
pub struct Diagnostic {
    pub severity: Severity,
    pub problem: Problem,
}

impl Diagnostic {
    fn error(problem: Problem) -> Self {
        let severity = Severity::Error;
        Self { severity, problem }
    }

    fn note(problem: Problem) -> Self {
        let severity = Severity::Note;
        Self { severity, problem }
    }
}

/// Everything that is wrong with these Printers, or could not be checked. `catalog` holds the
/// Printers that they may build on.
pub fn check(
    printers: &[Arc<Definition>],
    catalog: &Catalog,
    schemas: &Schemas,
) -> Vec<Diagnostic> {
    let judgements = judge_all(printers, catalog, schemas);
    let mut findings = Vec::new();
    for printer in printers {
        if let Err(problems) = catalog.compile(printer) {
            findings.extend(problems.into_iter().map(Diagnostic::error));
        }
        findings.extend(schema_findings(printer, &judgements));
        findings.extend(not_imported(printer, catalog));
        findings.extend(publishing::findings(printer, catalog));
        findings.extend(shadowed(printer, printers, catalog));
    }
    // The compiler reports a broken base once for each Printer that extends it.
    let mut seen = BTreeSet::new();
    findings.retain(|Diagnostic { problem, .. }| {
        let origin = problem.origin.to_string();
        seen.insert((origin, problem.printer.clone(), problem.detail()))
    });
    findings
}

/// The API groups whose schemas a check of these Printers can use.
pub fn groups_used(
    printers: &[Arc<Definition>],
    catalog: &Catalog,
    types: &Types,
) -> BTreeSet<String> {
    let mut groups = BTreeSet::new();
    for printer in printers {
        for definition in resolve(printer, catalog).all() {
            let spec = definition.spec();
            let mut patterns = Vec::new();
            if let Some(matches) = &spec.matches {
                patterns = matches.patterns();
            }
            for entry in &spec.related {
                if entry.kind.is_some() || !entry.categories.is_empty() {
                    let kind = entry.kind.as_deref();
                    patterns.push(KindPattern::new(&entry.group, kind, &entry.categories));
                }
            }
            for pattern in patterns {
                if is_pattern(pattern.group) {
                    groups.extend(
                        pattern
                            .kinds_among(types)
                            .into_iter()
                            .map(|kind| kind.group),
                    );
                } else {
                    groups.insert(pattern.group.to_owned());
                }
            }
        }
    }
    groups
}

/// A Printer that names one which is not there stands alone. The compiler reports that.
fn resolve(printer: &Arc<Definition>, catalog: &Catalog) -> Resolved {
    match catalog.resolve(printer) {
        Ok(resolved) => resolved,
        Err(_) => Resolved::alone(printer),
    }
}

fn judge_all(printers: &[Arc<Definition>], catalog: &Catalog, schemas: &Schemas) -> Judgements {
    let mut all = Vec::new();
    let mut built_on = Vec::new();
    for printer in printers {
        let resolved = resolve(printer, catalog);
        built_on.extend(resolved.all().into_iter().skip(1));
        all.push(resolved);
    }
    let mut judgements = Judgements::default();
    let mut parsed = ParseCache::default();
    for resolved in &all {
        // By itself a library's `self` could be anything, and then everything would fit. So it is
        // checked only as part of the Printers that build on it, if there are any.
        let lineage = resolved.lineage();
        let is_library = lineage.iter().all(|one| one.spec().matches.is_none());
        if !(is_library && resolved.definition.is_among(&built_on)) {
            printer::check(resolved, schemas, &mut judgements, &mut parsed);
        }
    }
    judgements
}

/// A note for each of this Printer's own imports that could not bring all its names.
fn not_imported(printer: &Arc<Definition>, catalog: &Catalog) -> Vec<Diagnostic> {
    let resolved = resolve(printer, catalog);
    let mut notes = Merged::of(&resolved).not_imported;
    notes.retain(|note| note.printer == printer.name && note.origin.rank == printer.origin.rank);
    notes.into_iter().map(Diagnostic::note).collect()
}

/// The places in one Printer that do not fit the schemas.
fn schema_findings(printer: &Arc<Definition>, judgements: &Judgements) -> Vec<Diagnostic> {
    let mut findings = Vec::new();
    let mut in_other_releases = BTreeSet::new();
    for mismatch in judgements.mismatches(printer) {
        match &mismatch.judgement {
            Judgement::Wrong(cause) => findings.push(Diagnostic::error(mismatch.problem(cause))),
            Judgement::Doubt(cause) => findings.push(Diagnostic::note(mismatch.problem(cause))),
            Judgement::InOtherReleases(path) => {
                in_other_releases.insert(path);
            }
            Judgement::Fits | Judgement::Untried => {}
        }
    }
    if !in_other_releases.is_empty() {
        let paths = and_list(&Vec::from_iter(in_other_releases));
        let cause = format!("only other releases have {paths}");
        findings.push(Diagnostic::note(
            printer.problem("spec.otherReleases", cause),
        ));
    }
    findings
}

/// A note if an earlier one of `printers` takes one of this Printer's kinds, at every version.
fn shadowed(
    printer: &Arc<Definition>,
    printers: &[Arc<Definition>],
    catalog: &Catalog,
) -> Option<Diagnostic> {
    let own = catalog.matches(printer);
    for earlier in printers {
        if Arc::ptr_eq(earlier, printer) {
            break;
        }
        let theirs = catalog.matches(earlier);
        if theirs.group != own.group || !theirs.versions.is_empty() {
            continue;
        }
        // Only the same pattern shadows another. A wider one loses, and a narrower one is meant to win.
        for kind in own.patterns() {
            if theirs.patterns().contains(&kind) {
                let cause = format!(
                    "{kind} gets the Printer {} instead, which comes first ({})",
                    earlier.name, earlier.origin
                );
                return Some(Diagnostic::note(printer.problem("spec.match", cause)));
            }
        }
    }
    None
}

#[cfg(test)]
mod tests;
