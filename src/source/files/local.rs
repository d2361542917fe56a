//! `--local`: objects from files, standing in for a cluster.

use std::sync::Arc;

use jiff::Timestamp;

use crate::base::kubernetes::is_built_in_group;
use crate::base::object::{GroupKind, Object};
use crate::base::value::Value;
use crate::engine::diagnose::{IMPLIED_KINDS, SUBRESOURCES, events, implied_objects};
use crate::engine::export::{Record, RecordError};
use crate::engine::printer::{Catalog, Definition};
use crate::engine::snapshot::{Resource, Snapshot};

/// The group, kind and short name of Kubernetes' own kinds, as `kubectl api-resources` lists them.
const SHORT_NAMES: [(&str, &str, &str); 30] = [
    ("", "ComponentStatus", "cs"),
    ("", "ConfigMap", "cm"),
    ("", "Endpoints", "ep"),
    ("", "Event", "ev"),
    ("", "LimitRange", "limits"),
    ("", "Namespace", "ns"),
    ("", "Node", "no"),
    ("", "PersistentVolume", "pv"),
    ("", "PersistentVolumeClaim", "pvc"),
    ("", "Pod", "po"),
    ("", "ReplicationController", "rc"),
    ("", "ResourceQuota", "quota"),
    ("", "Service", "svc"),
    ("", "ServiceAccount", "sa"),
    ("apiextensions.k8s.io", "CustomResourceDefinition", "crd"),
    ("apiextensions.k8s.io", "CustomResourceDefinition", "crds"),
    ("apps", "DaemonSet", "ds"),
    ("apps", "Deployment", "deploy"),
    ("apps", "ReplicaSet", "rs"),
    ("apps", "StatefulSet", "sts"),
    ("autoscaling", "HorizontalPodAutoscaler", "hpa"),
    ("batch", "CronJob", "cj"),
    ("certificates.k8s.io", "CertificateSigningRequest", "csr"),
    ("networking.k8s.io", "IPAddress", "ip"),
    ("networking.k8s.io", "Ingress", "ing"),
    ("networking.k8s.io", "NetworkPolicy", "netpol"),
    ("policy", "PodDisruptionBudget", "pdb"),
    ("scheduling.k8s.io", "PriorityClass", "pc"),
    ("storage.k8s.io", "StorageClass", "sc"),
    ("storage.k8s.io", "VolumeAttributesClass", "vac"),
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
        let mut objects = Vec::new();
        let mut record = None;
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
            let group = &resource.kind.group;
            (!is_built_in_group(group), group.clone())
        });
        let crd_kind = GroupKind::crd();
        for object in &self.objects {
            if object.is(&crd_kind.group, &crd_kind.kind) {
                take_names_from(object, resources);
            }
        }
        snapshot
    }

    /// What is described when no TYPE is given.
    pub fn everything(&self) -> Vec<Object> {
        if let Some(record) = &self.record {
            return record.targets(&self.objects);
        }
        let mut objects = self.objects.clone();
        if !objects.iter().all(is_about_another) {
            objects.retain(|object| !is_about_another(object));
        }
        objects
    }
}

/// Whether an object is an Event or a subresource, and so belongs in another object's summary.
fn is_about_another(object: &Object) -> bool {
    let kind = object.group_kind();
    kind == GroupKind::event() || SUBRESOURCES.iter().any(|known| known.kind.is(&kind))
}

/// Replaces the guessed names of a kind with those in its CRD.
fn take_names_from(crd: &Object, resources: &mut [Resource]) {
    let names = &crd["spec"]["names"];
    let kind = GroupKind::new(crd["spec"]["group"].str(), names["kind"].str());
    for resource in resources {
        if resource.kind == kind {
            resource.plural = names["plural"].to_string();
            resource.short_names = names["shortNames"]
                .list()
                .iter()
                .map(Value::to_string)
                .collect();
            resource.categories = names["categories"]
                .list()
                .iter()
                .map(Value::to_string)
                .collect();
        }
    }
}

/// Makes a kind known of which the files hold no object, if other objects imply one.
pub fn add_implied_kinds(snapshot: &mut Snapshot) {
    for &kind in IMPLIED_KINDS {
        let kind = GroupKind::from(kind);
        if !snapshot.has_kind(&kind)
            && let Some(object) = implied_objects(snapshot, &kind).first()
        {
            snapshot.types.resources.push(Resource::guessed(object));
        }
    }
}

/// Gives types the short names and categories that a server would have listed.
pub fn add_short_names(resources: &mut [Resource], catalog: &Catalog) {
    for resource in resources {
        for (group, kind, short_name) in SHORT_NAMES {
            if resource.kind.group == group && resource.kind.kind == kind {
                resource.short_names.push(short_name.to_owned());
            }
        }
        resource
            .short_names
            .extend(catalog.short_names(&resource.kind));
        resource
            .categories
            .extend(catalog.category_names(&resource.kind));
    }
}
