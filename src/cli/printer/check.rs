//! `printer check`: compiles Printers, and checks them against the schemas of their kinds.

use std::path::PathBuf;

use super::report::Report;
use crate::cli::console::Console;
use crate::cli::flags::{ConnectionFlags, PrinterFlags};
use crate::cli::gather;
use crate::engine::authoring;
use crate::engine::printer::Catalog;
use crate::source::{Source, files, schemas};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A file of Printers, a folder of them, or -
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Take the schemas from CRDs in a file or a folder, not from the cluster; may be repeated
    #[arg(long, value_name = "PATH")]
    crd: Vec<PathBuf>,
    #[command(flatten)]
    printers: PrinterFlags,
    #[command(flatten)]
    connection: ConnectionFlags,
}

pub fn run(args: &Args, console: &mut Console) {
    let mut report = Report::default();
    let loaded = files::printers::from_paths(&args.paths);
    for error in &loaded.errors {
        report.unreadable(error);
    }
    let checked = loaded.definitions;
    let mut source = None;
    if args.crd.is_empty() && !checked.is_empty() {
        source = connect(args, console);
    }

    let mut problems = Vec::new();
    // The Printers under check may extend others.
    let others = args
        .printers
        .resolve()
        .read_all(source.as_mut(), &mut problems);
    let catalog = Catalog::new([checked.clone(), others].concat());
    let schemas = match &source {
        Some(source) => {
            let groups = authoring::groups_used(&checked, &catalog, &source.snapshot.types);
            schemas::from_cluster(source, &groups, &mut problems)
        }
        None => schemas::from_files(&args.crd, &mut problems),
    };
    gather::report(problems, console);

    report.repeated_keys(&checked);
    for finding in &authoring::check(&checked, &catalog, &schemas) {
        report.finding(finding);
    }
    if report.has_errors() {
        console.fail();
    }
    console.print(&report.finish(checked.len()));
}

/// Having no cluster is only a warning. One that does not answer is an error, so that a check that
/// saw no schemas cannot pass by accident.
fn connect(args: &Args, console: &mut Console) -> Option<Source> {
    match Source::connect(&args.connection.resolve()) {
        Ok(source) => return Some(source),
        Err(error) if error.is_unconfigured() => {
            console.warn("there is no cluster to take schemas from; give the CRDs with --crd PATH");
        }
        Err(error) => console.error(format!(
            "{error}; to check with no cluster, give the CRDs with --crd PATH"
        )),
    }
    None
}
