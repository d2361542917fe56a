//! What can go wrong in gathering without ending it.

use super::files;
use super::selection::{Ambiguity, Miss};
use crate::engine::snapshot::TypeError;

/// A fault that leaves the rest of a command's objects to be shown. The caller reports it.
#[derive(Debug, thiserror::Error)]
pub enum Problem {
    /// A file that was named on the command line cannot be used.
    #[error(transparent)]
    File(files::Error),
    /// A file in the user's config folder cannot be used.
    #[error(transparent)]
    ConfigFile(files::Error),
    #[error("the files hold no objects")]
    NoObjects,
    #[error("the cluster's Printers are not used: {0}")]
    ClusterPrinters(String),
    #[error(transparent)]
    AmbiguousType(Ambiguity),
    #[error(transparent)]
    UnknownType(TypeError),
    #[error("the files hold no {word:?}{hint}")]
    TypeNotInFiles { word: String, hint: String },
    #[error(transparent)]
    Miss(Miss),
}

impl Problem {
    /// Whether all that was asked for can still be shown.
    pub fn is_warning(&self) -> bool {
        matches!(
            self,
            Self::ConfigFile(_) | Self::ClusterPrinters(_) | Self::AmbiguousType(_)
        )
    }
}
