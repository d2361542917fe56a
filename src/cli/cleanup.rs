//! `cleanup`: removes what the server wrote, and says what it does.

use std::collections::BTreeSet;

use clap::ValueEnum;

use super::console::Console;
use super::flags::ConnectionFlags;
use crate::base::text::{and_list, count, first_few};
use crate::engine::render::one_line;
use crate::server;
use crate::server::cleanup::{self, Options, PAUSE, Part, Progress};
use crate::source::cluster::ConfigError;

pub const EXAMPLES: &str = "\
Examples:
  # What the server has written
  kubectl precis cleanup --dry-run
  # Uninstall, and leave nothing behind
  kubectl delete -k manifests && kubectl precis cleanup";

/// How many forbidden resources are named. The rest are counted.
const MOST_NAMED: usize = 5;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print what would be removed, and change nothing
    #[arg(long)]
    dry_run: bool,

    /// Remove only this, for a server that stays
    #[arg(long, value_name = "PART", value_delimiter = ',')]
    only: Vec<PartFlag>,

    /// Succeed even if some kinds may not be listed or patched, as the server's own account may not
    #[arg(long)]
    skip_forbidden: bool,

    #[command(flatten)]
    connection: ConnectionFlags,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum PartFlag {
    /// The annotations that Printers publish
    Summaries,
    /// The columns of CRDs
    Columns,
    /// The annotation on LocalQueues
    Flavors,
}

impl From<PartFlag> for Part {
    fn from(flag: PartFlag) -> Self {
        match flag {
            PartFlag::Summaries => Self::Summaries,
            PartFlag::Columns => Self::Columns,
            PartFlag::Flavors => Self::Flavors,
        }
    }
}

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error("cannot start the async runtime: {0}")]
    Runtime(#[from] std::io::Error),
    #[error(transparent)]
    Cleanup(#[from] cleanup::Error),
}

pub fn run(args: &Args, console: &mut Console) {
    let mut log = Log {
        console,
        args,
        objects: 0,
        crds: 0,
        has_paused: false,
        forbidden: BTreeSet::new(),
    };
    match clean_up(args, &mut log) {
        Ok(()) => log.sum_up(),
        Err(error) => log.console.error(error),
    }
}

fn clean_up(args: &Args, log: &mut Log<'_>) -> Result<(), Error> {
    let connection = args.connection.resolve();
    let config = connection.config()?;
    let options = Options {
        only: args.only.iter().copied().map(Part::from).collect(),
        is_dry_run: args.dry_run,
        namespace: connection.namespace.unwrap_or(server::NAME.to_owned()),
    };
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    let mut report = |progress| log.add(progress);
    Ok(runtime.block_on(cleanup::run(config, &options, &mut report))?)
}

struct Log<'a> {
    console: &'a mut Console,
    args: &'a Args,
    objects: usize,
    crds: usize,
    has_paused: bool,
    forbidden: BTreeSet<String>,
}

impl Log<'_> {
    fn add(&mut self, progress: Progress) {
        match progress {
            Progress::PausedServer => {
                self.has_paused = true;
                self.line(&format!(
                    "lease/{} taken, to pause the server",
                    server::NAME
                ));
            }
            Progress::DeletedWebhooks => {
                self.line(&format!(
                    "mutatingwebhookconfiguration/{} deleted",
                    server::NAME
                ));
            }
            Progress::RemovedAnnotations { object, keys } => {
                self.objects += 1;
                self.line(&format!(
                    "{}: removed {}",
                    object.seen_from(None),
                    keys.join(", ")
                ));
            }
            Progress::RemovedColumns { crd, names } => {
                self.crds += 1;
                self.line(&format!(
                    "crd/{crd}: removed the columns {}",
                    names.join(", ")
                ));
            }
            Progress::Forbidden { resource } => {
                self.forbidden.insert(resource);
            }
            Progress::Failed { what, cause } => self.console.error(format!("{what}: {cause}")),
        }
    }

    /// The work goes on if nobody reads, since half a clean-up would be worse than none.
    fn line(&mut self, text: &str) {
        let suffix = if self.args.dry_run { " (dry run)" } else { "" };
        self.console.print(&format!("{}{suffix}\n", one_line(text)));
    }

    fn sum_up(&mut self) {
        let verb = if self.args.dry_run {
            "Would clean"
        } else {
            "Cleaned"
        };
        let (objects, crds) = (count(self.objects, "object"), count(self.crds, "CRD"));
        self.console
            .print(&format!("{verb} {objects} and {crds}.\n"));
        if self.has_paused && !self.args.dry_run {
            self.console.note(format!(
                "A server that is still installed starts writing again in {} seconds.",
                PAUSE.as_secs()
            ));
        }
        if self.forbidden.is_empty() {
            return;
        }
        let names = and_list(&first_few(self.forbidden.iter().cloned(), MOST_NAMED));
        let message = format!("you may not list or patch {names}, so those were not cleaned");
        if self.args.skip_forbidden {
            self.console.warn(message);
        } else {
            self.console.error(message);
        }
    }
}
