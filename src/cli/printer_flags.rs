//! The flags that say which Printers a command gets, besides the built-ins.

use std::path::PathBuf;
use std::sync::Arc;

use super::console::Console;
use crate::engine::printer::{Definition, Rank};
use crate::source::files::printers;

#[derive(Debug, clap::Args)]
pub struct PrinterFlags {
    /// Add Printers from a file or a folder; may be repeated
    #[arg(long = "printers", id = "printers", value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Ignore the cluster's Printers
    #[arg(long)]
    pub no_cluster_printers: bool,
}

impl PrinterFlags {
    /// The Printers of `--printers`, and then those of the config folder.
    pub fn read_files(&self, with_config: bool, console: &mut Console) -> Vec<Arc<Definition>> {
        let mut definitions = Vec::new();
        for loaded in self
            .paths
            .iter()
            .map(|path| printers::load(path, Rank::Flag))
        {
            loaded
                .errors
                .into_iter()
                .for_each(|error| console.error(error));
            definitions.extend(loaded.definitions);
        }
        let own = if with_config {
            printers::from_config()
        } else {
            printers::Loaded::default()
        };
        own.errors.into_iter().for_each(|error| console.warn(error));
        [definitions, own.definitions].concat()
    }
}
