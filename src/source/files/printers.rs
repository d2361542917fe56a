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

/// The Printers in `~/.config/kubectl-precis`, or in its equivalent under `XDG_CONFIG_HOME` or on
/// Windows. The folder may be missing or hold none.
pub fn from_config() -> Loaded {
    let Ok(folders) = etcetera::choose_base_strategy() else {
        return Loaded::default();
    };
    let folder = folders.config_dir().join("kubectl-precis");
    if !folder.is_dir() {
        return Loaded::default();
    }
    let mut loaded = load(&folder, Rank::Config);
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

/// The Printers in a file, or anywhere below a folder. It is an error if there are none.
fn load(path: &Path, rank: Rank) -> Loaded {
    let mut loaded = Loaded::default();
    for file in files::read(path, true) {
        match file {
            Ok(file) => loaded.definitions.extend(in_file(&file, rank)),
            Err(error) => loaded.errors.push(error),
        }
    }
    if loaded.definitions.is_empty() && loaded.errors.is_empty() {
        loaded.errors.push(Cause::NoPrinter.at(path.display()));
    }
    loaded
}

/// The Printers in a parsed file. Other documents, such as test samples, are passed over.
pub fn in_file(file: &Parsed, rank: Rank) -> Vec<Arc<Definition>> {
    let origin = Origin {
        rank,
        file: Some((file.name.clone(), file.text.as_str().into())),
    };
    let mut definitions = Vec::new();
    for item in file.documents.iter().flat_map(document::items) {
        if Definition::is_printer(&item) {
            definitions.push(Definition::new(item, origin.clone()));
        }
    }
    definitions
}
