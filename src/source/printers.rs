//! The Printers that a command gets besides the built-ins. In order of rank they come from
//! `--printers`, the user's config folder and the cluster.

use std::path::PathBuf;
use std::sync::Arc;

use super::problem::why_unread;
use super::{Problem, Source, files};
use crate::base::object::GroupKind;
use crate::engine::printer::Definition;
use crate::engine::snapshot::{Gap, Query, Snapshot};

#[derive(Debug)]
pub struct PrinterOptions {
    pub paths: Vec<PathBuf>,
    pub use_cluster: bool,
}

impl PrinterOptions {
    /// The Printers from all three places, for a command that gathers no objects.
    pub fn read_all(
        &self,
        source: Option<&mut Source>,
        problems: &mut Vec<Problem>,
    ) -> Vec<Arc<Definition>> {
        let mut definitions = self.read_paths(problems);
        definitions.extend(read_config(problems));
        if let Some(source) = source {
            match source.settle(|snapshot| self.find_in(snapshot)) {
                Ok(found) => definitions.extend(found),
                Err(gap) => problems.push(Problem::ClusterPrinters(why_unread(gap))),
            }
        }
        definitions
    }

    pub fn read_paths(&self, problems: &mut Vec<Problem>) -> Vec<Arc<Definition>> {
        let loaded = files::printers::from_paths(&self.paths);
        problems.extend(loaded.errors.into_iter().map(Problem::File));
        loaded.definitions
    }

    /// The Printers among a snapshot's objects, unless the cluster's are turned off.
    pub fn find_in(&self, snapshot: &Snapshot) -> Result<Vec<Arc<Definition>>, Gap> {
        let mut definitions = Vec::new();
        if self.use_cluster {
            for printer in snapshot.find(&Query::all(GroupKind::printer()))? {
                definitions.push(Definition::of_cluster(&printer));
            }
        }
        Ok(definitions)
    }
}

pub fn read_config(problems: &mut Vec<Problem>) -> Vec<Arc<Definition>> {
    let loaded = files::printers::from_config();
    problems.extend(loaded.errors.into_iter().map(Problem::ConfigFile));
    loaded.definitions
}
