//! The arguments and flags that say which objects a command is about, and where they are.

use std::path::PathBuf;

use jiff::Timestamp;

use super::{ConnectionFlags, PrinterFlags};
use crate::base::selector::Selector;
use crate::source::gather::Request;
use crate::source::selection::{self, ArgumentError, NameMatch};

#[derive(Debug, clap::Args)]
#[group(id = "objects")]
pub struct ObjectFlags {
    /// TYPE[,TYPE] [NAME...], or TYPE/NAME...
    #[arg(value_name = "OBJECT")]
    words: Vec<String>,
    /// A file, a folder or - that names the objects; may be repeated
    #[arg(short, long, value_name = "FILE")]
    filename: Vec<PathBuf>,
    /// Read the folders below -f too
    #[arg(short = 'R', long)]
    recursive: bool,
    /// Let the -f files stand in for the cluster
    #[arg(long, requires = "filename")]
    pub local: bool,
    /// Look in every namespace
    #[arg(short = 'A', long, num_args = 0..=1, require_equals = true, default_value_t = false)]
    #[arg(
        default_missing_value = "true",
        value_name = "BOOL",
        hide_possible_values = true,
        hide_default_value = true
    )]
    all_namespaces: bool,
    /// A label selector, such as app=web,tier!=db
    #[arg(short = 'l', long, value_parser = Selector::parse_labels)]
    selector: Option<Selector>,
    /// A field selector, such as status.phase=Running
    #[arg(long, value_name = "SELECTOR", value_parser = Selector::parse_fields)]
    field_selector: Option<Selector>,
    /// Say nothing of a name that is not found
    #[arg(long)]
    ignore_not_found: bool,
    #[command(flatten)]
    printers: PrinterFlags,
    /// Set the clock
    #[arg(long, value_name = "RFC3339")]
    now: Option<Timestamp>,
    #[command(flatten)]
    connection: ConnectionFlags,
}

impl ObjectFlags {
    pub fn resolve(&self, name_match: NameMatch) -> Result<Request, ArgumentError> {
        Ok(Request {
            arguments: selection::parse(&self.words)?,
            name_match,
            files: self.filename.clone(),
            recursive: self.recursive,
            local: self.local,
            all_namespaces: self.all_namespaces,
            labels: self.selector.clone().unwrap_or_default(),
            fields: self.field_selector.clone().unwrap_or_default(),
            ignore_not_found: self.ignore_not_found,
            printers: self.printers.resolve(),
            now: self.now,
            connection: self.connection.resolve(),
        })
    }
}
