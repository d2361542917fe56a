//! `--local`: objects from files, standing in for a cluster.

use std::sync::Arc;

use jiff::Timestamp;

use crate::base::object::{GroupKind, Object};
use crate::base::value::Value;
use crate::engine::diagnose::events;
use crate::engine::diagnose::kueue::keys;
use crate::engine::export::{Record, RecordError};
use crate::engine::printer::{Catalog, Definition};
use crate::engine::snapshot::{Resource, Snapshot};

/// Kubernetes' own short names for the kinds that turn up beside jobs and custom resources.
const SHORT_NAMES: [(&str, &str, &str); 11] = [
    ("", "ConfigMap", "cm"),
    ("", "Event", "ev"),
    ("", "Namespace", "ns"),
    ("", "Node", "no"),
    ("", "Pod", "po"),
    ("", "Service", "svc"),
    ("apps", "DaemonSet", "ds"),
    ("apps", "Deployment", "deploy"),
    ("apps", "ReplicaSet", "rs"),
    ("apps", "StatefulSet", "sts"),
    ("batch", "CronJob", "cj"),
];

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error("the files hold several snapshots; replay one at a time")]
    SeveralSnapshots,
}

pub struct Local {
    objects: Vec<Object>,
    /// Set when the files are a saved snapshot.
    pub record: Option<Record>,
}

impl Local {
    pub fn new(all: Vec<Object>) -> Result<Self, Error> {
        let (mut objects, mut record) = (Vec::new(), None);
        for object in all {
            match Record::read(&object).transpose()? {
                Some(_) if record.is_some() => return Err(Error::SeveralSnapshots),
                Some(read) => record = Some(read),
                None => objects.push(events::in_core_form(object)),
            }
        }
        Ok(Self { objects, record })
    }

    /// The Printers that a saved snapshot was taken with.
    pub fn saved_printers(&self) -> Vec<Arc<Definition>> {
        self.record.iter().flat_map(Record::printers).collect()
    }

    pub fn snapshot(&self, now: Timestamp) -> Snapshot {
        if let Some(record) = &self.record {
            return record.replay(&self.objects, now);
        }
        let mut snapshot = Snapshot::of_objects(self.objects.iter().cloned(), now);
        let resources = &mut snapshot.types.resources;
        // As on a server, Kubernetes' own kinds come before their namesakes.
        resources.sort_by_key(|resource| {
            (
                resource.kind.group.contains('.'),
                resource.kind.group.clone(),
            )
        });
        for crd in self
            .objects
            .iter()
            .filter(|object| object.group_kind() == GroupKind::crd())
        {
            let names = &crd["spec"]["names"];
            let kind = GroupKind::new(crd["spec"]["group"].str(), names["kind"].str());
            let words = |key: &str| names[key].list().iter().map(Value::to_string).collect();
            for resource in resources
                .iter_mut()
                .filter(|resource| resource.kind == kind)
            {
                resource.plural = names["plural"].to_string();
                (resource.short_names, resource.categories) =
                    (words("shortNames"), words("categories"));
            }
        }
        snapshot
    }

    /// What is described when no TYPE is given.
    pub fn everything(&self) -> Vec<Object> {
        if let Some(record) = &self.record {
            return record.targets(&self.objects);
        }
        let attaches = |object: &Object| {
            [GroupKind::event(), keys::pending_workloads_kind()].contains(&object.group_kind())
        };
        let all_attach = self.objects.iter().all(attaches);
        self.objects
            .iter()
            .filter(|object| all_attach || !attaches(object))
            .cloned()
            .collect()
    }
}

/// Gives types the short names that a server would have listed.
pub fn add_short_names(resources: &mut [Resource], catalog: &Catalog) {
    for Resource {
        kind, short_names, ..
    } in resources
    {
        let known = SHORT_NAMES
            .iter()
            .filter(|(group, name, _)| kind.group == *group && kind.kind == *name);
        short_names.extend(
            known
                .map(|(.., short)| (*short).to_owned())
                .chain(catalog.short_names(kind)),
        );
    }
}
