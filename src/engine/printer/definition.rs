//! A Printer document that has been read but not compiled, and the problems found in one.

use std::fmt;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use serde_path_to_error::Segment;

use super::locate::locate;
use super::spec::{API_VERSION, Spec};
use crate::base::document::Position;
use crate::base::text::did_you_mean;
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
    /// Whether it is one of the files in this binary.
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

/// One mistake in a Printer.
#[derive(Clone, Debug)]
pub struct Problem {
    pub printer: String,
    pub origin: Origin,
    /// Such as `spec.fields[0].expression`.
    pub path: String,
    /// For a mistake inside an expression: the expression, and the character that is wrong.
    pub within: Option<(String, usize)>,
    pub cause: String,
}

impl Problem {
    /// Where it is in the file, if there is one.
    pub fn position(&self) -> Option<Position> {
        let (_, text) = self.origin.file.as_ref()?;
        locate(
            text,
            &self.printer,
            &self.path,
            self.within
                .as_ref()
                .map(|(source, at)| (source.as_str(), *at)),
        )
    }

    /// The field and the cause, without the Printer.
    pub fn detail(&self) -> String {
        let character = self
            .within
            .as_ref()
            .map(|(_, offset)| format!(" at character {}", offset + 1));
        format!(
            "{}{}: {}",
            self.path,
            character.unwrap_or_default(),
            self.cause
        )
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.origin.file, self.position()) {
            (Some((file, _)), Some(at)) => write!(out, "{file}:{}:{}: ", at.line, at.column)?,
            (Some((file, _)), None) => write!(out, "{file}: ")?,
            (None, _) => write!(out, "{} ", self.origin)?,
        }
        write!(out, "Printer {}: {}", self.printer, self.detail())
    }
}

#[derive(Debug)]
pub struct Definition {
    pub name: String,
    pub origin: Origin,
    pub document: Value,
    decoded: OnceLock<(Spec, Vec<Problem>)>,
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
        Self::new(
            document.clone(),
            Origin {
                rank: Rank::Cluster,
                file: None,
            },
        )
    }

    /// Whether a document is meant as a Printer, however broken.
    pub fn is_printer(document: &Value) -> bool {
        let api_version = document["apiVersion"].str();
        let is_ours = api_version.contains("precis");
        let has_our_spec = ["match", "extends"]
            .iter()
            .any(|key| document["spec"].get(key).is_some());
        document["kind"].str() == "Printer" && (is_ours || api_version.is_empty())
            || is_ours && has_our_spec
    }

    /// As much of the spec as could be read.
    pub fn spec(&self) -> &Spec {
        &self.decoded.get_or_init(|| self.decode()).0
    }

    /// What could not be read: unknown keys and wrong types.
    pub fn format_problems(&self) -> &[Problem] {
        &self.decoded.get_or_init(|| self.decode()).1
    }

    pub fn problem(&self, path: &str, cause: impl Into<String>) -> Problem {
        let (printer, origin) = (self.name.clone(), self.origin.clone());
        Problem {
            printer,
            origin,
            path: path.to_owned(),
            within: None,
            cause: cause.into(),
        }
    }

    /// Serde stops at the first mistake. Taking each out and trying again finds them all in one run.
    fn decode(&self) -> (Spec, Vec<Problem>) {
        const MOST_PROBLEMS: usize = 50;
        let mut problems = self.envelope_problems();
        let mut json = serde_json::to_value(&self.document["spec"]).unwrap_or_default();
        while json.is_object() && problems.len() < MOST_PROBLEMS {
            let error = match serde_path_to_error::deserialize::<_, Spec>(&json) {
                Ok(spec) => return (spec, problems),
                Err(error) => error,
            };
            let (path, cause) = (format!("spec.{}", error.path()), error.inner().to_string());
            // A required key that we took out ourselves is not missing.
            let echo = cause.starts_with("missing")
                && problems.iter().any(|seen| seen.path.starts_with(&path));
            if !echo {
                problems.push(self.problem(path.trim_end_matches('.'), reworded(&cause)));
            }
            let steps: Vec<&Segment> = error.path().iter().collect();
            if stand_in(&mut json, &steps, &cause, problems.len())
                .or_else(|| remove(&mut json, &steps))
                .is_none()
            {
                break;
            }
        }
        (Spec::default(), problems)
    }

    fn envelope_problems(&self) -> Vec<Problem> {
        const KEYS: [&str; 5] = ["apiVersion", "kind", "metadata", "spec", "status"];
        let unknown = self
            .document
            .entries()
            .iter()
            .filter(|(key, _)| !KEYS.contains(&key.as_str()));
        let mut problems: Vec<Problem> = unknown
            .map(|(key, _)| {
                self.problem(
                    key,
                    format!("unknown key {key:?}{}", did_you_mean(key, KEYS)),
                )
            })
            .collect();
        if self.document["apiVersion"].str() != API_VERSION {
            problems.push(self.problem(
                "apiVersion",
                format!("this release reads only {API_VERSION}"),
            ));
        }
        if self.document["kind"].str() != "Printer" {
            problems.push(self.problem("kind", "the kind must be Printer"));
        }
        if self.name.is_empty() {
            problems.push(self.problem("metadata.name", "a Printer needs a name"));
        }
        if !self.document["spec"].is_map() {
            problems.push(self.problem("spec", "a Printer needs a spec"));
        }
        problems
    }
}

/// Fills in a required key that is missing, so that its entry and those after it are still checked.
fn stand_in(
    json: &mut serde_json::Value,
    path: &[&Segment],
    cause: &str,
    number: usize,
) -> Option<()> {
    let key = cause.strip_prefix("missing field `")?.strip_suffix('`')?;
    let value = match key {
        "name" => format!("_{number}"),
        "expression" => "null".to_owned(),
        "state" => "Unknown".to_owned(),
        _ => return None,
    };
    let entry = path.iter().try_fold(json, |node, step| match step {
        Segment::Map { key } => node.get_mut(key),
        Segment::Seq { index } => node.get_mut(index),
        _ => None,
    })?;
    entry
        .as_object_mut()?
        .insert(key.to_owned(), value.into())
        .is_none()
        .then_some(())
}

/// Takes a node out.
fn remove(json: &mut serde_json::Value, path: &[&Segment]) -> Option<()> {
    match path {
        [Segment::Map { key }] => json.as_object_mut()?.remove(key).map(drop),
        // Dropping the elements from here on keeps the indexes of the others true.
        [Segment::Seq { index }] => json.as_array_mut().map(|items| items.truncate(*index)),
        [Segment::Map { key }, rest @ ..] => remove(json.get_mut(key)?, rest),
        [Segment::Seq { index }, rest @ ..] => remove(json.get_mut(index)?, rest),
        _ => None,
    }
}

/// Serde's message in a Printer's terms.
fn reworded(cause: &str) -> String {
    let mut quoted = cause.split('`').skip(1).step_by(2);
    let first = quoted.next().unwrap_or_default();
    let allowed: Vec<&str> = quoted.collect();
    let choices = || match did_you_mean(first, allowed.iter().copied()) {
        hint if hint.is_empty() => format!("; expected one of {}", allowed.join(", ")),
        hint => hint,
    };
    match cause.split(' ').take(2).collect::<Vec<_>>().as_slice() {
        ["unknown", "field"] => format!("unknown key {first:?}{}", choices()),
        ["unknown", "variant"] => format!("unknown value {first:?}{}", choices()),
        ["missing", "field"] => format!("the key {first:?} is missing"),
        _ if cause.ends_with("expected a string") => format!("{cause} (put it in quotes)"),
        _ => cause
            .replace("a sequence", "a list")
            .replace("struct ", "a map for a ")
            .replace("expected u32", "expected a whole number"),
    }
}
