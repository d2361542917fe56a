//! The flags that say which Printers a command gets, besides the built-ins.

use std::path::PathBuf;

use crate::source::printers::PrinterOptions;

#[derive(Debug, clap::Args)]
pub struct PrinterFlags {
    /// Add Printers from a file or a folder; may be repeated
    #[arg(long = "printers", id = "printers", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Ignore the cluster's Printers
    #[arg(long)]
    no_cluster_printers: bool,
}

impl PrinterFlags {
    pub fn resolve(&self) -> PrinterOptions {
        PrinterOptions {
            paths: self.paths.clone(),
            use_cluster: !self.no_cluster_printers,
        }
    }
}
