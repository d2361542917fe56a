//! Printers from `--printers` and from the user's config folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use etcetera::BaseStrategy;

use crate::base::document;
use crate::engine::printer::{Definition, Origin, Rank};
use crate::source::files::{self, Cause, Parsed};

#[derive(Default)]
pub struct Loaded {
    pub definitions: Vec<Arc<Definition>>,
    pub errors: Vec<files::Error>,
}

/// `~/.config/kubectl-precis`, or its equivalent under `XDG_CONFIG_HOME` or on Windows.
pub fn config_folder() -> Option<PathBuf> {
    Some(
        etcetera::choose_base_strategy()
            .ok()?
            .config_dir()
            .join("kubectl-precis"),
    )
}

pub fn from_config() -> Loaded {
    let mut loaded = config_folder()
        .filter(|folder| folder.is_dir())
        .map(|folder| load(&folder, Rank::Config))
        .unwrap_or_default();
    loaded
        .errors
        .retain(|error| !matches!(error.cause, Cause::NoFiles { .. } | Cause::NoPrinter));
    loaded
}

/// The Printers in files and folders that were named on the command line.
pub fn from_paths(paths: &[PathBuf]) -> Loaded {
    let mut all = Loaded::default();
    for path in paths {
        let loaded = load(path, Rank::Flag);
        all.definitions.extend(loaded.definitions);
        all.errors.extend(loaded.errors);
    }
    all
}

/// The Printers in a file, or anywhere below a folder. Other documents, such as test samples, are passed over.
pub fn load(path: &Path, rank: Rank) -> Loaded {
    let mut loaded = Loaded::default();
    for file in files::read(path, true) {
        match file {
            Ok(Parsed {
                name,
                text,
                documents,
            }) => {
                let origin = Origin {
                    rank,
                    file: Some((name, text.into())),
                };
                let printers = documents
                    .iter()
                    .flat_map(document::items)
                    .filter(Definition::is_printer);
                loaded
                    .definitions
                    .extend(printers.map(|document| Definition::new(document, origin.clone())));
            }
            Err(error) => loaded.errors.push(error),
        }
    }
    if loaded.definitions.is_empty() && loaded.errors.is_empty() {
        loaded.errors.push(Cause::NoPrinter.at(path.display()));
    }
    loaded
}
