//! Tries manifests on a cluster with dry runs: first each object, and then what its controller
//! would make of it.

use super::Source;
use super::cluster::{Cluster, Purpose};
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::value::Value;
use crate::engine::preflight::{self, Attempt, Planned, Submission, Trial};
use crate::engine::snapshot::{Query, Types};

/// What a file that was saved from a cluster has, and a write may not.
const SERVER_FIELDS: [&str; 6] = [
    "uid",
    "resourceVersion",
    "creationTimestamp",
    "generation",
    "managedFields",
    "selfLink",
];

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{kind} {name} is in the namespace {own}, but -n says {given}")]
    OtherNamespace {
        kind: String,
        name: String,
        own: String,
        given: String,
    },
    #[error("{0:?} is not the name of a namespace")]
    BadNamespace(String),
}

pub struct Trials {
    pub trials: Vec<Trial>,
    pub planned: Planned,
}

/// `given` is the namespace of `-n`, if that was set.
pub fn run(
    source: &Source,
    cluster: &Cluster,
    manifests: &[Value],
    given: Option<&str>,
) -> Result<Trials, Error> {
    let types = &source.snapshot.types;
    let mut bodies = Vec::new();
    for manifest in manifests {
        bodies.push(in_namespace(manifest, types, given, &cluster.namespace)?);
    }
    let objects: Vec<Object> = bodies.iter().cloned().map(Object::new).collect();
    let live = read_live(cluster, types, &objects);
    let mut planned = Planned::new();
    for (object, live) in objects.iter().zip(&live) {
        if live.is_none() {
            planned.insert(Reference::of(object));
        }
    }

    let mut submissions = Vec::new();
    for (body, live) in bodies.into_iter().zip(&live) {
        let mut submission = Submission::new(body);
        submission.is_update = live.is_some();
        submissions.push(preflight::without_planned(submission, &planned));
    }
    let attempts = cluster.dry_run(types, submissions);
    let mut trials = Vec::new();
    for ((object, live), own) in objects.into_iter().zip(live).zip(attempts) {
        trials.push(Trial {
            object,
            live,
            own,
            parts: Vec::new(),
        });
    }
    try_parts(cluster, types, &mut trials, &planned);
    Ok(Trials { trials, planned })
}

fn try_parts(cluster: &Cluster, types: &Types, trials: &mut [Trial], planned: &Planned) {
    let mut owners = Vec::new();
    let mut submissions = Vec::new();
    for (position, trial) in trials.iter().enumerate() {
        let stored = trial.own.accepted().unwrap_or_default();
        for part in preflight::parts_of(stored, trial.live.is_none()) {
            owners.push(position);
            submissions.push(preflight::without_planned(part, planned));
        }
    }
    let attempts: Vec<Attempt> = cluster.dry_run(types, submissions);
    for (owner, attempt) in owners.into_iter().zip(attempts) {
        trials[owner].parts.push(attempt);
    }
}

/// The object that each manifest would update. One that cannot be read is tried as a new one.
fn read_live(cluster: &Cluster, types: &Types, objects: &[Object]) -> Vec<Option<Object>> {
    let mut queries = Vec::new();
    for object in objects {
        let query = Query::all(object.group_kind()).within(object.namespace());
        queries.push(query.named(object["metadata"]["name"].str()));
    }
    let mut live = Vec::new();
    for outcome in cluster.read(types, &queries, Purpose::Targets) {
        live.push(outcome.unwrap_or_default().pop());
    }
    live
}

/// The manifest as kubectl would send it.
fn in_namespace(
    manifest: &Value,
    types: &Types,
    given: Option<&str>,
    default: &str,
) -> Result<Value, Error> {
    let mut metadata = manifest["metadata"].retain(|key| !SERVER_FIELDS.contains(&key));
    match types.of(&GroupKind::of(manifest)) {
        Some(resource) if resource.namespaced => {
            let own = manifest["metadata"]["namespace"].non_empty_str();
            if let (Some(own), Some(given)) = (own, given)
                && own != given
            {
                return Err(Error::OtherNamespace {
                    kind: manifest["kind"].to_string(),
                    name: manifest["metadata"]["name"].to_string(),
                    own: own.to_owned(),
                    given: given.to_owned(),
                });
            }
            let namespace = own.or(given).unwrap_or(default);
            // In a path it would lead somewhere else.
            if namespace.contains(['.', '/', '%']) {
                return Err(Error::BadNamespace(namespace.to_owned()));
            }
            metadata = metadata.with("namespace", namespace);
        }
        Some(_) => metadata = metadata.retain(|key| key != "namespace"),
        None => {}
    }
    Ok(manifest.with("metadata", metadata))
}
