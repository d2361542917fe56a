//! The first item of a saved snapshot, which holds all that is not an object.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::base::object::{GROUP, Object};
use crate::base::reference::Reference;
use crate::base::value::{Value, value};
use crate::engine::printer::{Definition, Origin, Printer, Rank};
use crate::engine::snapshot::{
    Coverage, Gap, KindVersion, Query, Resource, Snapshot, Types, Usage,
};
use crate::engine::summary::Options;

const VERSION: &str = "v1alpha1";
const KIND: &str = "Snapshot";

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Record {
    pub taken_at: Timestamp,
    #[serde(default)]
    pub all_related: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub policies: bool,
    targets: Vec<Reference>,
    reads: Vec<Lookup>,
    types: Vec<Resource>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    unserved: BTreeSet<KindVersion>,
    printers: Vec<SavedPrinter>,
}

/// A query that was made, and why it had no answer if it had none.
#[derive(Debug, Serialize, Deserialize)]
struct Lookup {
    query: Query,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    gap: Option<Gap>,
}

#[derive(Debug, Serialize, Deserialize)]
struct SavedPrinter {
    name: String,
    origin: Rank,
    /// Left out for a built-in, which every release has.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    document: Value,
}

#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("the snapshot has version {0}, and this release reads only {VERSION}")]
    Version(String),
    #[error("the snapshot's record is damaged: {0}")]
    Damaged(#[from] serde_json::Error),
}

impl Record {
    /// A record without its lookups, which [`to_object`](Self::to_object) adds.
    pub(super) fn new(
        snapshot: &Snapshot,
        targets: &[Object],
        usage: &Usage,
        printers: &[Arc<Printer>],
        options: Options,
    ) -> Self {
        let mut kinds: BTreeSet<_> = targets.iter().map(Object::group_kind).collect();
        for query in usage.reads.keys() {
            kinds.insert(query.kind.clone());
        }
        let mut types = Vec::new();
        for kind in kinds.difference(&usage.kinds) {
            types.extend(snapshot.types.of(kind).cloned());
        }
        for resource in &snapshot.types.resources {
            if usage.kinds.contains(&resource.kind) {
                types.push(resource.clone());
            }
        }
        Self {
            taken_at: snapshot.now,
            all_related: options.all_related,
            policies: options.policies,
            targets: targets.iter().map(Reference::of).collect(),
            reads: Vec::new(),
            types,
            unserved: usage.unserved.clone(),
            printers: saved_printers(printers),
        }
    }

    /// There are several lookups for each target. They are converted one by one, since the JSON of
    /// all at once would take more memory than the targets do.
    pub(super) fn to_object(&self, reads: BTreeMap<Query, Option<Gap>>) -> Value {
        let mut lookups = Vec::new();
        for (query, gap) in reads {
            lookups.push(value!(Lookup { query, gap }));
        }
        let head = value!({
            "apiVersion": format!("{GROUP}/{VERSION}"),
            "kind": KIND,
            "metadata": {"name": "snapshot"},
        });
        head.with("spec", value!(self).with("reads", lookups))
    }

    /// The record that this object is, if it is one.
    pub fn read(object: &Object) -> Option<Result<Self, RecordError>> {
        if !object.is(GROUP, KIND) {
            return None;
        }
        if object.version() != VERSION {
            return Some(Err(RecordError::Version(object.version().to_owned())));
        }
        let record = serde_json::to_value(&object["spec"]).and_then(serde_json::from_value);
        Some(record.map_err(RecordError::Damaged))
    }

    /// Those of the objects that the snapshot was taken of.
    pub fn targets(&self, objects: &[Object]) -> Vec<Object> {
        let targets: BTreeSet<&Reference> = self.targets.iter().collect();
        objects
            .iter()
            .filter(|object| targets.contains(&Reference::of(object)))
            .cloned()
            .collect()
    }

    /// The Printers that were used, other than the built-ins.
    pub fn printers(&self) -> impl Iterator<Item = Arc<Definition>> {
        self.printers.iter().filter_map(SavedPrinter::definition)
    }

    /// A snapshot that answers each recorded lookup as it was answered then.
    pub fn replay(&self, objects: &[Object], now: Timestamp) -> Snapshot {
        let types = Types {
            resources: self.types.clone(),
            ..Types::default()
        };
        let mut snapshot = Snapshot::new(Coverage::Replay, types, now);
        snapshot.unserved.clone_from(&self.unserved);
        for object in objects {
            snapshot.add(object.clone());
        }
        for lookup in &self.reads {
            let outcome = match &lookup.gap {
                Some(gap) => Err(gap.clone()),
                None => Ok(Vec::new()),
            };
            snapshot.answer(lookup.query.clone(), outcome);
        }
        snapshot
    }
}

impl SavedPrinter {
    fn of(definition: &Definition) -> Self {
        let document = match definition.origin.rank {
            Rank::BuiltIn => Value::Null,
            _ => definition
                .document
                .retain(|key| key != "status")
                .with("metadata", value!({"name": definition.name})),
        };
        Self {
            name: definition.name.clone(),
            origin: definition.origin.rank,
            document,
        }
    }

    fn definition(&self) -> Option<Arc<Definition>> {
        if self.document.is_null() {
            return None;
        }
        let origin = Origin {
            rank: self.origin,
            file: None,
        };
        Some(Definition::new(self.document.clone(), origin))
    }
}

/// The Printers and all that they build on, each once.
fn saved_printers(printers: &[Arc<Printer>]) -> Vec<SavedPrinter> {
    let mut seen = BTreeSet::new();
    let mut saved = Vec::new();
    for printer in printers {
        for definition in &printer.sources {
            if seen.insert((definition.origin.rank, &definition.name)) {
                saved.push(SavedPrinter::of(definition));
            }
        }
    }
    saved
}
