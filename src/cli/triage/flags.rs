//! The flags of `triage`. It takes no TYPE, and its files always stand in for the cluster.

use std::path::PathBuf;
use std::time::Duration;

use jiff::Timestamp;

use crate::base::selector::Selector;
use crate::cli::flags::{self, ConnectionFlags, PrinterFlags};
use crate::engine::model::State;
use crate::source::gather::Request;
use crate::source::selection::NameMatch;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Output {
    Text,
    Wide,
    Json,
    Yaml,
    Snapshot,
}

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Look in every namespace, and at Nodes and cluster-scoped custom kinds
    #[arg(short = 'A', long, num_args = 0..=1, require_equals = true, default_value_t = false)]
    #[arg(default_missing_value = "true", value_name = "BOOL")]
    #[arg(hide_possible_values = true, hide_default_value = true)]
    all_namespaces: bool,
    /// Look only at objects with these labels; their causes may have any
    #[arg(short = 'l', long, value_parser = Selector::parse_labels)]
    selector: Option<Selector>,
    /// Show the causes in these states, in place of those that need a person
    #[arg(long, value_delimiter = ',', value_parser = flags::state)]
    pub state: Vec<State>,
    /// wide leaves nothing cut; snapshot holds what the causes rest on, for --local to replay
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    pub output: Output,
    /// Exit with 1 if a cause is shown, or a list failed
    #[arg(long, conflicts_with = "watch")]
    pub exit_code: bool,
    /// Go on, and show each change
    #[arg(short, long, conflicts_with = "local")]
    pub watch: bool,
    /// End --watch after this long, such as 10m
    #[arg(long, value_name = "DURATION", value_parser = flags::duration, requires = "watch")]
    pub timeout: Option<Duration>,
    /// Let the -f files stand in for the cluster
    #[arg(long, requires = "filename")]
    local: bool,
    /// With --local, a file, a folder or -; may be repeated
    #[arg(short, long, value_name = "FILE", requires = "local")]
    filename: Vec<PathBuf>,
    /// Read the folders below -f too
    #[arg(short = 'R', long)]
    recursive: bool,
    #[command(flatten)]
    printers: PrinterFlags,
    /// Set the clock
    #[arg(long, value_name = "RFC3339")]
    now: Option<Timestamp>,
    #[command(flatten)]
    connection: ConnectionFlags,
}

impl Args {
    /// Why the flags make no sense together, if they do not.
    pub(super) fn fault(&self) -> Option<&'static str> {
        if self.watch && self.output == Output::Snapshot {
            return Some("a snapshot is of one moment, so it cannot be watched");
        }
        if self.state.iter().any(|state| state.is_well()) {
            return Some("triage shows only what is not well; get --state lists any state");
        }
        None
    }

    pub(super) fn request(&self) -> Request {
        Request {
            arguments: Vec::new(),
            name_match: NameMatch::Exact,
            files: self.filename.clone(),
            recursive: self.recursive,
            local: self.local,
            all_namespaces: self.all_namespaces,
            labels: self.selector.clone().unwrap_or_default(),
            fields: Selector::default(),
            ignore_not_found: false,
            printers: self.printers.resolve(),
            now: self.now,
            connection: self.connection.resolve(),
        }
    }
}
