//! For unit tests: objects that answer a live snapshot's requests, as an API server would.

use jiff::Timestamp;

use crate::base::document;
use crate::base::object::{GroupKind, Object};
use crate::base::text::plural;
use crate::base::value::Value;
use crate::engine::model::Summary;
use crate::engine::printer::{Catalog, Definition, Origin, Rank};
use crate::engine::render::{self, Style};
use crate::engine::snapshot::{Coverage, Gap, Query, Resource, Snapshot, Types};
use crate::engine::summary::{Options, Summariser};

pub const NOW: &str = "2026-01-01T12:00:00Z";

/// Served even where the world has none of them.
const ALWAYS_SERVED: [(&str, &[&str], bool); 6] = [
    ("", &["Pod", "Event", "LimitRange", "ResourceQuota"], true),
    ("", &["Node", "Namespace"], false),
    ("batch", &["Job"], true),
    ("apps", &["ReplicaSet", "StatefulSet"], true),
    ("kueue.x-k8s.io", &["Workload", "LocalQueue"], true),
    (
        "kueue.x-k8s.io",
        &[
            "ClusterQueue",
            "Cohort",
            "ResourceFlavor",
            "AdmissionCheck",
            "WorkloadPriorityClass",
        ],
        false,
    ),
];

#[derive(Clone, Default)]
pub struct FakeCluster {
    pub objects: Vec<Value>,
    pub printers: Vec<Value>,
    /// Kinds that may not be read, and whether only outside a namespace.
    pub denied: Vec<(&'static str, bool)>,
    pub options: Options,
}

pub struct Outcome {
    pub summary: Summary,
    pub text: String,
    /// The requests of each round, after the one that read the object itself.
    pub rounds: Vec<Vec<Query>>,
    pub snapshot: Snapshot,
}

pub fn yaml(text: &str) -> Value {
    document::parse(text)
        .unwrap_or_else(|error| panic!("{error}\n{text}"))
        .remove(0)
}

/// A JSON merge patch, written in YAML.
pub fn patched(value: &Value, patch: &str) -> Value {
    let mut json = serde_json::to_value(value).unwrap();
    json_patch::merge(&mut json, &serde_json::to_value(yaml(patch)).unwrap());
    json.into()
}

impl FakeCluster {
    pub fn with(mut self, objects: impl IntoIterator<Item = Value>) -> Self {
        self.objects.extend(objects);
        self
    }

    /// `target` is `Kind/name`.
    pub fn patch(mut self, target: &str, patch: &str) -> Self {
        let at = self.position(target);
        self.objects[at] = patched(&self.objects[at], patch);
        self
    }

    pub fn without(mut self, target: &str) -> Self {
        self.objects.remove(self.position(target));
        self
    }

    fn position(&self, target: &str) -> usize {
        let named =
            |object: &Value| format!("{}/{}", object["kind"], object["metadata"]["name"]) == target;
        self.objects
            .iter()
            .position(named)
            .unwrap_or_else(|| panic!("there is no {target}"))
    }

    pub fn catalog(&self) -> Catalog {
        let origin = Origin {
            rank: Rank::Flag,
            file: None,
        };
        let catalog = Catalog::new(
            self.printers
                .iter()
                .map(|one| Definition::new(one.clone(), origin.clone()))
                .collect(),
        );
        catalog
            .added()
            .iter()
            .for_each(|definition| drop(catalog.compile(definition).unwrap()));
        catalog
    }

    pub fn describe(&self, target: &str) -> Outcome {
        let objects: Vec<Object> = self.objects.iter().cloned().map(Object::new).collect();
        let now: Timestamp = NOW.parse().unwrap();
        let catalog = self.catalog();
        let summariser = Summariser::new(
            &catalog,
            Options {
                events: true,
                ..self.options
            },
        );
        let (mut snapshot, mut rounds) = (
            Snapshot::new(Coverage::Live, types(&objects), now),
            Vec::new(),
        );
        let object = &objects[self.position(target)];
        snapshot.answer(
            Query::all(object.group_kind())
                .within(object.namespace())
                .named(object.name()),
            Ok(vec![object.clone()]),
        );
        loop {
            let misses = snapshot.deferred();
            let summary = summariser.summary(&snapshot, object);
            if snapshot.deferred() == misses {
                let text = render::describe(
                    &summary,
                    now,
                    Style {
                        wide: self.options.wide,
                        ..Style::default()
                    },
                );
                return Outcome {
                    summary,
                    text,
                    rounds,
                    snapshot,
                };
            }
            rounds.push(snapshot.plan(8));
            assert!(rounds.len() < 12, "{rounds:?}");
            for query in rounds.last().unwrap() {
                snapshot.answer(query.clone(), self.answer(query, &objects));
            }
        }
    }

    fn answer(&self, query: &Query, objects: &[Object]) -> Result<Vec<Object>, Gap> {
        let bars = |&(kind, only_outside): &(&str, bool)| {
            kind == query.kind.kind && !(only_outside && query.namespace.is_some())
        };
        if self.denied.iter().any(bars) {
            return Err(Gap::Denied);
        }
        Ok(objects
            .iter()
            .filter(|object| object.group_kind() == query.kind && query.matches(object))
            .cloned()
            .collect())
    }
}

fn types(objects: &[Object]) -> Types {
    let served = ALWAYS_SERVED.iter().flat_map(|(group, kinds, namespaced)| {
        kinds.iter().map(|kind| Resource {
            kind: GroupKind::new(group, kind),
            plural: plural(&kind.to_lowercase()),
            namespaced: *namespaced,
            ..Resource::default()
        })
    });
    let mut types = Types {
        resources: served
            .chain(objects.iter().map(Resource::guessed))
            .collect(),
        ..Types::default()
    };
    types.mark_subresources(crate::engine::diagnose::SUBRESOURCES);
    types
}
