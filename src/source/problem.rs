//! What can go wrong in reading without ending it.

use std::path::PathBuf;

use super::files;
use super::selection::{Ambiguity, Miss};
use crate::base::value::KEPT_DEPTH;
use crate::engine::snapshot::{Gap, TypeError};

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
    #[error("{0} is nested more than {KEPT_DEPTH} levels deep; what lies below that is left out")]
    TooDeep(String),
    #[error("{written:?} is read as a kind of its own; did you mean {meant:?}?")]
    MisspeltKind {
        written: String,
        meant: &'static str,
    },
    #[error("skipped {0}")]
    SkippedFile(files::Error),
    #[error("{}: holds no CustomResourceDefinition with a served version", .0.display())]
    NoCrds(PathBuf),
    #[error("cannot read the schemas of {api_version}: {why}")]
    Schemas { api_version: String, why: String },
    #[error("the draft lacks the columns of the CRD, if there are any: {0}")]
    CrdColumns(String),
}

impl Problem {
    /// Whether all that was asked for can still be shown.
    pub fn is_warning(&self) -> bool {
        matches!(
            self,
            Self::ConfigFile(_)
                | Self::ClusterPrinters(_)
                | Self::AmbiguousType(_)
                | Self::MisspeltKind { .. }
                | Self::TooDeep(_)
                | Self::SkippedFile(_)
                | Self::Schemas { .. }
                | Self::CrdColumns(_)
        )
    }
}

/// Why some objects could not be read from a cluster, as the end of a sentence.
pub(super) fn why_unread(gap: Gap) -> String {
    match gap {
        Gap::Failed(why) => why,
        _ => "you may not read them".to_owned(),
    }
}
