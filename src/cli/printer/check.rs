//! `printer check`.

use std::path::PathBuf;

use super::places::{self, Live};
use super::report::Report;
use crate::cli::console::Console;
use crate::engine::authoring::{self, Schemas};
use crate::engine::printer::{Catalog, Rank};
use crate::source::cluster;
use crate::source::files::printers;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A file of Printers, a folder of them, or -
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Take the schemas from CRDs in a file or a folder, not from the cluster; may be repeated
    #[arg(long, value_name = "PATH")]
    crd: Vec<PathBuf>,
    #[command(flatten)]
    places: places::Args,
}

pub fn run(args: &Args, console: &mut Console) {
    let (mut report, mut checked) = (Report::default(), Vec::new());
    for loaded in args
        .paths
        .iter()
        .map(|path| printers::load(path, Rank::Flag))
    {
        loaded
            .errors
            .iter()
            .for_each(|error| report.unreadable(error));
        checked.extend(loaded.definitions);
    }
    let mut live = (args.crd.is_empty() && !checked.is_empty())
        .then(|| open(args, console))
        .flatten();
    let catalog = Catalog::new(
        [
            checked.clone(),
            args.places.printers(live.as_mut(), console),
        ]
        .concat(),
    );
    let schemas = match &live {
        Some(live) => live.schemas(&authoring::groups_used(&checked, &catalog), console),
        None if args.crd.is_empty() => Schemas::default(),
        None => places::crd_schemas(&args.crd, console),
    };
    report.repeated_keys(&checked);
    authoring::check(&checked, &catalog, &schemas)
        .iter()
        .for_each(|finding| report.finding(finding));
    if report.has_errors() {
        console.fail();
    }
    console.print(&report.finish(checked.len()));
}

/// Having no cluster is a way to work. Having one that does not answer must not pass for a check.
fn open(args: &Args, console: &mut Console) -> Option<Live> {
    let tell = |error: cluster::Error| match error.is_unconfigured() {
        true => {
            console.warn("there is no cluster to take schemas from; give the CRDs with --crd PATH")
        }
        false => console.error(format!(
            "{error}; to check with no cluster, give the CRDs with --crd PATH"
        )),
    };
    Live::open(&args.places.connection.resolve())
        .map_err(tell)
        .ok()
}
