//! `-o snapshot`: what some summaries used, as a List that replays to the same summaries.

mod trim;

use std::collections::BTreeSet;
use std::sync::Arc;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::base::object::{GROUP, GroupKind, Object};
use crate::base::redact;
use crate::base::reference::Reference;
use crate::base::value::{Value, value};
use crate::engine::model::Summary;
use crate::engine::printer::{Definition, Origin, Printer, Rank};
use crate::engine::snapshot::{Coverage, Gap, Query, Resource, Snapshot, Types, Usage};
use crate::engine::summary::Summariser;

const VERSION: &str = "v1alpha1";
const KIND: &str = "Snapshot";

#[derive(Debug, Serialize, Deserialize)]
struct Read {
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

/// The first item of a saved snapshot: all that is not an object.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Record {
    pub taken_at: Timestamp,
    #[serde(default)]
    pub all_related: bool,
    targets: Vec<Reference>,
    reads: Vec<Read>,
    types: Vec<Resource>,
    printers: Vec<SavedPrinter>,
}

#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("the snapshot has version {0}, and this release reads only {VERSION}")]
    Version(String),
    #[error("the snapshot's record is damaged: {0}")]
    Damaged(#[from] serde_json::Error),
}

impl Record {
    /// The record that this object is, if it is one.
    pub fn read(object: &Object) -> Option<Result<Self, RecordError>> {
        object.is(GROUP, KIND).then(|| match object.version() {
            VERSION => Ok(serde_json::from_value(serde_json::to_value(
                &object["spec"],
            )?)?),
            other => Err(RecordError::Version(other.to_owned())),
        })
    }

    /// The objects that the snapshot was taken of.
    pub fn targets(&self, objects: &[Object]) -> Vec<Object> {
        let targets: BTreeSet<&Reference> = self.targets.iter().collect();
        objects
            .iter()
            .filter(|object| targets.contains(&Reference::of(object)))
            .cloned()
            .collect()
    }

    pub fn printers(&self) -> impl Iterator<Item = Arc<Definition>> {
        let saved = self
            .printers
            .iter()
            .filter(|saved| !saved.document.is_null());
        saved.map(|saved| {
            Definition::new(
                saved.document.clone(),
                Origin {
                    rank: saved.origin,
                    file: None,
                },
            )
        })
    }

    pub fn replay(&self, objects: &[Object], now: Timestamp) -> Snapshot {
        let types = Types {
            resources: self.types.clone(),
            ..Types::default()
        };
        let mut snapshot = Snapshot::new(Coverage::Replay, types, now);
        objects
            .iter()
            .for_each(|object| snapshot.add(object.clone()));
        for read in &self.reads {
            snapshot.answer(
                read.query.clone(),
                read.gap.clone().map_or(Ok(Vec::new()), Err),
            );
        }
        snapshot
    }
}

/// The List to save for these summaries. `summarise` makes one again, to find out what it reads.
pub fn save(
    summariser: &Summariser<'_>,
    snapshot: &Snapshot,
    summaries: &[Summary],
    summarise: impl Fn(&Object) -> Summary,
) -> Value {
    let mut targets = Vec::new();
    for summary in summaries {
        targets.push(fit_to_share(summariser, snapshot, &summary.object));
    }
    snapshot.track_usage();
    for target in &targets {
        summarise(target);
    }
    snapshot.export(
        &targets,
        &summariser.catalog.used(),
        summariser.options.all_related,
    )
}

/// The object with all that looks like a credential masked, unless its Printer shows some of that.
fn fit_to_share(summariser: &Summariser<'_>, snapshot: &Snapshot, object: &Object) -> Object {
    let masked = redact::object(object);
    let shown = |object: &Object| serde_json::to_value(summariser.summary(snapshot, object)).ok();
    if masked == *object || shown(&masked) == shown(object) {
        masked
    } else {
        object.clone()
    }
}

impl Snapshot {
    pub fn export(
        &self,
        targets: &[Object],
        printers: &[Arc<Printer>],
        all_related: bool,
    ) -> Value {
        let Usage { reads, objects } = self.take_usage();
        let references: Vec<Reference> = targets.iter().map(Reference::of).collect();
        let own: BTreeSet<&Reference> = references.iter().collect();
        let home: BTreeSet<&str> = targets.iter().filter_map(Object::namespace).collect();
        let others = objects
            .iter()
            .filter(|((reference, _), _)| !own.contains(reference))
            .map(|(_, object)| {
                let is_foreign = object
                    .namespace()
                    .is_some_and(|namespace| !home.contains(namespace));
                trim::context(object, is_foreign)
            });
        let items: Vec<Value> = targets
            .iter()
            .map(|target| target.value().clone())
            .chain(others)
            .collect();

        let kinds: BTreeSet<&GroupKind> = reads
            .keys()
            .map(|query| &query.kind)
            .chain(references.iter().map(|target| &target.kind))
            .collect();
        let record = Record {
            taken_at: self.now,
            all_related,
            types: kinds
                .into_iter()
                .filter_map(|kind| self.types.of(kind))
                .cloned()
                .collect(),
            targets: references.clone(),
            reads: reads
                .into_iter()
                .map(|(query, gap)| Read { query, gap })
                .collect(),
            printers: saved(printers),
        };
        let record = value!({
            "apiVersion": format!("{GROUP}/{VERSION}"), "kind": KIND, "metadata": {"name": "snapshot"}, "spec": record,
        });
        let items: Value = [record]
            .into_iter()
            .chain(items.iter().map(trim::blank_containers))
            .collect();
        value!({"apiVersion": "v1", "kind": "List"}).with("items", items)
    }
}

fn saved(printers: &[Arc<Printer>]) -> Vec<SavedPrinter> {
    let mut seen = BTreeSet::new();
    let definitions = printers.iter().flat_map(|printer| &printer.definitions);
    let distinct = definitions
        .filter(|definition| seen.insert((definition.origin.rank, definition.name.clone())));
    let save = |definition: &Definition| SavedPrinter {
        name: definition.name.clone(),
        origin: definition.origin.rank,
        document: match definition.origin.rank {
            Rank::BuiltIn => Value::Null,
            _ => definition
                .document
                .retain(|key| key != "status")
                .with("metadata", value!({"name": definition.name})),
        },
    };
    distinct.map(|definition| save(definition)).collect()
}
