//! A Printer document that has been read but not compiled, and where it came from.

use std::fmt;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::Problem;
use super::decode::{Decoded, decode};
use super::spec::Spec;
use crate::base::value::Value;

/// Where Printers come from. For one kind, the first found in this order wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rank {
    Flag,
    Config,
    Cluster,
    BuiltIn,
}

#[derive(Clone, Debug)]
pub struct Origin {
    pub rank: Rank,
    /// The name and the text of its file.
    pub file: Option<(String, Arc<str>)>,
}

impl Origin {
    /// Whether it is one of the files of `printers/`, which are part of this binary. A Printer that
    /// is made at run time from a CRD's columns has the same rank, but no file.
    pub fn is_embedded(&self) -> bool {
        self.rank == Rank::BuiltIn && self.file.is_some()
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.rank, &self.file) {
            (Rank::BuiltIn, _) => out.write_str("built-in"),
            (Rank::Cluster, _) => out.write_str("cluster"),
            (_, Some((file, _))) => out.write_str(file),
            (_, None) => out.write_str("snapshot"),
        }
    }
}

/// A Printer document, which may be broken. Its spec is decoded on first use.
#[derive(Debug)]
pub struct Definition {
    pub name: String,
    pub origin: Origin,
    pub document: Value,
    decoded: OnceLock<Decoded>,
}

impl Definition {
    pub fn new(document: Value, origin: Origin) -> Arc<Self> {
        let name = document["metadata"]["name"].to_string();
        Arc::new(Self {
            name,
            origin,
            document,
            decoded: OnceLock::new(),
        })
    }

    pub fn of_cluster(document: &Value) -> Arc<Self> {
        let origin = Origin {
            rank: Rank::Cluster,
            file: None,
        };
        Self::new(document.clone(), origin)
    }

    /// Whether a document is meant as a Printer, even with a mistake in its kind or `apiVersion`.
    pub fn is_printer(document: &Value) -> bool {
        let api_version = document["apiVersion"].str();
        let is_our_group = api_version.contains("precis");
        if document["kind"].str() == "Printer" {
            return is_our_group || api_version.is_empty();
        }
        let spec = &document["spec"];
        is_our_group && (spec.get("match").is_some() || spec.get("extends").is_some())
    }

    /// As much of the spec as could be read.
    pub fn spec(&self) -> &Spec {
        &self.decoded().spec
    }

    /// What could not be read: unknown keys, missing keys and wrong types.
    pub fn format_problems(&self) -> &[Problem] {
        &self.decoded().problems
    }

    /// A problem at one of its keys, such as `spec.extends`.
    pub fn problem(&self, path: &str, cause: impl Into<String>) -> Problem {
        Problem {
            printer: self.name.clone(),
            origin: self.origin.clone(),
            path: path.to_owned(),
            within: None,
            cause: cause.into(),
        }
    }

    /// Whether this very definition is in the list. Two definitions may have the same name.
    pub fn is_among(self: &Arc<Self>, definitions: &[Arc<Self>]) -> bool {
        definitions.iter().any(|other| Arc::ptr_eq(other, self))
    }

    fn decoded(&self) -> &Decoded {
        self.decoded.get_or_init(|| decode(self))
    }
}
