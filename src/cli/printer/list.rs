//! `printer list`: which Printer each kind gets.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::base::object::GroupKind;
use crate::cli::console::Console;
use crate::cli::flags::{ConnectionFlags, PrinterFlags};
use crate::cli::gather;
use crate::engine::model::Cell;
use crate::engine::printer::{Catalog, Definition, KindPattern};
use crate::engine::render;
use crate::source::{Problem, Source};

const HEADINGS: [&str; 6] = ["Kind", "Group", "Printer", "From", "Extends", "Overrides"];

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Leave out the headings
    #[arg(long)]
    no_headers: bool,
    #[command(flatten)]
    printers: PrinterFlags,
    #[command(flatten)]
    connection: ConnectionFlags,
}

pub fn run(args: &Args, console: &mut Console) {
    let catalog = read_catalog(&args.printers, &args.connection, console);
    let mut rows = Vec::new();
    for matched in all_matched(&catalog) {
        let candidates = catalog.candidates_for_pattern(matched.pattern());
        let mut versions = BTreeSet::new();
        for definition in &candidates {
            versions.extend(catalog.matches(definition).versions);
        }
        for version in &versions {
            rows.extend(row(&catalog, matched.pattern(), version, &candidates));
        }
        // The empty version stands for all those that no Printer names.
        rows.extend(row(&catalog, matched.pattern(), "", &candidates));
    }
    gather::report_broken_printers(&catalog, console);
    let table = render::plain_table(&HEADINGS, &rows, !args.no_headers, console.style(true));
    console.print(&table);
}

/// The row for one version of a kind, if any of the kind's `candidates` applies to it.
fn row(
    catalog: &Catalog,
    kind: KindPattern<'_>,
    version: &str,
    candidates: &[Arc<Definition>],
) -> Option<Vec<Cell>> {
    let printer = catalog.printer_for_pattern(kind, version)?;
    let (winner, bases) = printer.definitions.split_first()?;
    let mut overridden = Vec::new();
    let mut is_past_winner = false;
    for other in candidates {
        if is_past_winner && !bases.iter().any(|base| Arc::ptr_eq(base, other)) {
            overridden.push(format!("{} ({})", other.name, other.origin));
        }
        is_past_winner |= Arc::ptr_eq(other, winner);
    }
    let group = format!("{}/{version}", kind.group);
    let base = match bases.first() {
        Some(base) => base.name.clone(),
        None => String::new(),
    };
    Some(vec![
        Cell::text(kind.to_string()),
        Cell::text(group.trim_matches('/').to_owned()),
        Cell::text(winner.name.clone()),
        Cell::text(winner.origin.to_string()),
        Cell::text(base),
        Cell::list(overridden, usize::MAX),
    ])
}

/// Every Printer in reach. Those in files are useful alone, so a missing cluster is no error.
pub fn read_catalog(
    printers: &PrinterFlags,
    connection: &ConnectionFlags,
    console: &mut Console,
) -> Catalog {
    let options = printers.resolve();
    let mut problems = Vec::new();
    let mut source = None;
    if options.use_cluster {
        match Source::connect(&connection.resolve()) {
            Ok(connected) => source = Some(connected),
            Err(error) if error.is_unconfigured() => {}
            Err(error) => problems.push(Problem::ClusterPrinters(error.to_string())),
        }
    }
    let definitions = options.read_all(source.as_mut(), &mut problems);
    gather::report(problems, console);
    Catalog::new(definitions)
}

/// A kind, or a pattern of kinds, that some Printer matches.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Matched {
    pub kind: GroupKind,
    categories: Vec<String>,
}

impl Matched {
    pub fn pattern(&self) -> KindPattern<'_> {
        KindPattern::new(&self.kind.group, Some(&self.kind.kind), &self.categories)
    }
}

pub fn all_matched(catalog: &Catalog) -> BTreeSet<Matched> {
    let mut all = BTreeSet::new();
    for definition in catalog.all() {
        for pattern in catalog.matches(&definition).patterns() {
            all.insert(Matched {
                kind: GroupKind::new(pattern.group, pattern.kind),
                categories: pattern.categories.to_vec(),
            });
        }
    }
    all
}
