//! `preflight`: whether manifests would be admitted, and whether they could start.

use std::path::PathBuf;

use super::console::Console;
use super::flags::{ConnectionFlags, PrinterFlags};
use super::{describe, gather};
use crate::base::selector::Selector;
use crate::engine::preflight;
use crate::engine::render::{self, Format};
use crate::engine::summary::{Options, Summariser};
use crate::source::cluster::Cluster;
use crate::source::gather::Request;
use crate::source::selection::NameMatch;
use crate::source::{self, Problem, files};

pub const EXAMPLES: &str = "\
It sends each object, and a Pod made from its template, as a dry-run write. Nothing is stored.
It exits with 1 if anything would be refused, or could never start.

Examples:
  # Would this job be admitted, and is there room for it?
  kubectl precis preflight -f job.yaml
  # A whole release, as the account that will apply it
  helm template shop ./chart | kubectl precis preflight -n shop -f - --as deployer";

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Output {
    Text,
    Wide,
    Json,
    Yaml,
}

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A file, a folder or - with the objects to try; may be repeated
    #[arg(short, long, value_name = "FILE", required = true)]
    filename: Vec<PathBuf>,
    /// Read the folders below -f too
    #[arg(short = 'R', long)]
    recursive: bool,
    /// wide leaves nothing cut
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: Output,
    #[command(flatten)]
    printers: PrinterFlags,
    #[command(flatten)]
    connection: ConnectionFlags,
}

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(transparent)]
    Cluster(#[from] source::cluster::Error),
    #[error(transparent)]
    Manifest(#[from] source::preflight::Error),
    #[error(transparent)]
    Encode(#[from] render::EncodeError),
}

pub fn run(args: &Args, console: &mut Console) {
    if let Err(error) = try_run(args, console) {
        console.error(error);
    }
}

fn try_run(args: &Args, console: &mut Console) -> Result<(), Error> {
    let (manifests, errors) = files::manifests(&args.filename, args.recursive);
    if manifests.is_empty() && errors.is_empty() {
        gather::report(vec![Problem::NoObjects], console);
    }
    gather::report(errors.into_iter().map(Problem::File).collect(), console);
    if manifests.is_empty() {
        return Ok(());
    }
    let request = args.request();
    let cluster = Cluster::open(&request.connection)?;
    console.show_reading();
    let mut gathered = gather::from_cluster(&request, &cluster, &[], console)?;
    let given = request.connection.namespace.as_deref();
    let given = given.filter(|namespace| !namespace.is_empty());
    let tried = source::preflight::run(&gathered.source, &cluster, &manifests, given)?;

    let options = Options {
        wide: args.output != Output::Text,
        ..Options::default()
    };
    let summariser = Summariser::new(&gathered.catalog, options);
    let summaries = gathered
        .source
        .settle_each(&tried.trials, |snapshot, trial| {
            preflight::summarise(&summariser, snapshot, trial, &tried.planned)
        });
    let text = match args.output {
        Output::Json => render::encode(&render::items(&summaries), Format::Json)?,
        Output::Yaml => render::encode(&render::items(&summaries), Format::Yaml)?,
        Output::Text | Output::Wide => {
            let style = console.style(options.wide);
            describe::text(&summaries, gathered.source.snapshot.now, style)
        }
    };
    console.print(&text);
    for (summary, trial) in summaries.iter().zip(&tried.trials) {
        if summary.finding.state.needs_a_person() || trial.is_unanswered() {
            console.fail();
        }
    }
    Ok(())
}

impl Args {
    /// A request for no objects, which reads the cluster's types and Printers.
    fn request(&self) -> Request {
        Request {
            arguments: Vec::new(),
            name_match: NameMatch::Exact,
            files: Vec::new(),
            recursive: false,
            local: false,
            all_namespaces: false,
            labels: Selector::default(),
            fields: Selector::default(),
            ignore_not_found: false,
            printers: self.printers.resolve(),
            now: None,
            connection: self.connection.resolve(),
        }
    }
}
