//! The little that the server keeps of a Workload. These fields are the same in every version.

use std::sync::Arc;

use jiff::Timestamp;
use kube::api::ObjectMeta;
use serde::Deserialize;

use crate::base::object::{GroupKind, split_api_version};
use crate::engine::diagnose::kueue::keys::KUEUE_GROUP;
use crate::server::runtime::bounded::First;
use crate::server::runtime::metadata;
use crate::server::runtime::queue::Namespaced;
use crate::server::runtime::watch::Watched;
use crate::server::runtime::writer::KindInNamespace;

/// Each owner costs a request. Only the Pods of a large group come near this many.
const MOST_OWNERS: usize = 1000;
const MOST_CONDITIONS: usize = 100;

/// Nothing checks the text in a reference, but no real name, group, kind or UID is longer.
const LONGEST_NAME: usize = 253;

/// What a Workload and an owner take besides their text: structs, allocations and table slots.
const WORKLOAD_OVERHEAD: usize = 350;
const OWNER_OVERHEAD: usize = 350;

/// The reasons of a false `QuotaReserved` condition that waiting will not cure.
const INADMISSIBLE: [&str; 6] = [
    "Inadmissible",
    "Misconfigured",
    "Suspended",
    "Deactivated",
    "ExceedsMaxQuota",
    "NoMatchingFlavor",
];

/// An object that owns Workloads. Every field must match, and not the UID alone. Otherwise a
/// Workload in one namespace could put its name on a job in another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Owner {
    pub group: String,
    pub kind: String,
    pub namespace: String,
    pub name: String,
    pub uid: String,
}

impl Owner {
    /// Returns `None` for an object that is not stored yet.
    pub fn of(group: &str, kind: &str, object: &ObjectMeta) -> Option<Self> {
        Some(Self {
            group: group.to_owned(),
            kind: kind.to_owned(),
            namespace: object.namespace.clone()?,
            name: object.name.clone()?,
            uid: object.uid.clone()?,
        })
    }

    fn texts(&self) -> [&str; 5] {
        [
            &self.group,
            &self.kind,
            &self.namespace,
            &self.name,
            &self.uid,
        ]
    }

    pub fn place(&self) -> KindInNamespace {
        KindInNamespace {
            kind: GroupKind::new(&self.group, &self.kind).to_string(),
            namespace: self.namespace.clone(),
        }
    }
}

impl Namespaced for Arc<Owner> {
    fn namespace(&self) -> &str {
        &self.namespace
    }
}

/// How far a Workload has come. The dump shows it, and the annotation prefers unfinished ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Admitted,
    Pending,
    Inadmissible,
    Finished,
}

impl Phase {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Admitted => "admitted",
            Self::Pending => "pending",
            Self::Inadmissible => "inadmissible",
            Self::Finished => "finished",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Workload {
    pub namespace: String,
    pub name: String,
    pub created: Timestamp,
    /// The LocalQueue.
    pub queue: String,
    pub phase: Phase,
    pub owners: Vec<Arc<Owner>>,
}

impl Workload {
    /// About how much memory it takes in the index.
    pub fn bytes(&self) -> usize {
        let names = self.namespace.len() + self.name.len();
        let mut bytes = WORKLOAD_OVERHEAD + 2 * names + self.queue.len();
        for owner in &self.owners {
            bytes += OWNER_OVERHEAD + owner.texts().map(str::len).iter().sum::<usize>();
        }
        bytes
    }
}

/// A Workload as the API server sends it, read straight into what is kept of it.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Fields")]
pub struct ApiWorkload {
    /// Only the version, from which the watch goes on.
    metadata: ObjectMeta,
    pub workload: Workload,
}

#[derive(Deserialize)]
struct Fields {
    metadata: MetadataFields,
    spec: Option<Spec>,
    status: Option<Status>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct MetadataFields {
    name: String,
    namespace: String,
    resource_version: Option<String>,
    creation_timestamp: Option<Timestamp>,
    owner_references: Option<First<MOST_OWNERS, Reference>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Reference {
    api_version: String,
    kind: String,
    name: String,
    uid: String,
}

metadata::dynamic_resource!(ApiWorkload, metadata_only: false);

impl Watched for ApiWorkload {}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Spec {
    queue_name: Option<String>,
    active: Option<bool>,
}

#[derive(Default, Deserialize)]
struct Status {
    conditions: Option<First<MOST_CONDITIONS, Condition>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Condition {
    r#type: String,
    status: String,
    reason: String,
}

impl From<Fields> for ApiWorkload {
    fn from(fields: Fields) -> Self {
        let metadata = fields.metadata;
        let spec = fields.spec.unwrap_or_default();
        let status = fields.status.unwrap_or_default();
        let mut owners = Vec::new();
        for reference in metadata.owner_references.unwrap_or_default().0 {
            let (group, _) = split_api_version(&reference.api_version);
            let owner = Owner {
                group: group.to_owned(),
                kind: reference.kind,
                namespace: metadata.namespace.clone(),
                name: reference.name,
                uid: reference.uid,
            };
            let could_exist = owner.texts().iter().all(|text| text.len() <= LONGEST_NAME);
            // A variant's owner is its parent Workload, and we never annotate Kueue's own objects.
            if could_exist && group != KUEUE_GROUP {
                owners.push(Arc::new(owner));
            }
        }
        owners.shrink_to_fit();
        let workload = Workload {
            namespace: metadata.namespace,
            name: metadata.name,
            created: metadata.creation_timestamp.unwrap_or_default(),
            phase: phase(&spec, &status),
            queue: match spec.queue_name {
                Some(queue) if queue.len() <= LONGEST_NAME => queue,
                _ => String::new(),
            },
            owners,
        };
        Self {
            metadata: ObjectMeta {
                resource_version: metadata.resource_version,
                ..ObjectMeta::default()
            },
            workload,
        }
    }
}

impl Status {
    fn condition(&self, r#type: &str, status: &str) -> Option<&Condition> {
        let conditions = self.conditions.as_ref()?;
        conditions
            .0
            .iter()
            .find(|one| one.r#type == r#type && one.status == status)
    }
}

fn phase(spec: &Spec, status: &Status) -> Phase {
    if status.condition("Finished", "True").is_some() {
        return Phase::Finished;
    }
    if status.condition("Admitted", "True").is_some() {
        return Phase::Admitted;
    }
    if spec.active == Some(false) {
        return Phase::Inadmissible;
    }
    match status.condition("QuotaReserved", "False") {
        Some(no_quota) if INADMISSIBLE.contains(&no_quota.reason.as_str()) => Phase::Inadmissible,
        _ => Phase::Pending,
    }
}

#[cfg(test)]
pub mod tests {
    use serde_json::{Value, json};

    use super::*;

    /// A pending Workload of the Jobs that have these UIDs, which are also their names.
    pub fn workload(name: &str, uids: &[&str]) -> Workload {
        Workload {
            namespace: "team".into(),
            name: name.into(),
            created: Timestamp::UNIX_EPOCH,
            queue: "main".into(),
            phase: Phase::Pending,
            owners: uids.iter().map(|uid| job(uid)).collect(),
        }
    }

    pub fn job(uid: &str) -> Arc<Owner> {
        let (group, kind, namespace) = ("batch".into(), "Job".into(), "team".into());
        Arc::new(Owner {
            group,
            kind,
            namespace,
            name: uid.into(),
            uid: uid.into(),
        })
    }

    fn read(object: Value) -> Workload {
        serde_json::from_value::<ApiWorkload>(object)
            .unwrap()
            .workload
    }

    #[test]
    fn the_phase_follows_the_conditions() {
        let phase = |conditions: &[(&str, &str, &str)]| {
            let conditions: Vec<_> = (conditions.iter())
                .map(|(kind, status, why)| json!({"type": kind, "status": status, "reason": why}))
                .collect();
            read(json!({"metadata": {}, "status": {"conditions": conditions}}))
                .phase
                .as_str()
        };
        assert_eq!(phase(&[]), "pending");
        assert_eq!(phase(&[("QuotaReserved", "False", "Pending")]), "pending");
        assert_eq!(
            phase(&[("QuotaReserved", "False", "Inadmissible")]),
            "inadmissible"
        );
        assert_eq!(phase(&[("Admitted", "True", "")]), "admitted");
        assert_eq!(
            phase(&[("Admitted", "True", ""), ("Finished", "True", "")]),
            "finished"
        );
    }

    #[test]
    fn every_owner_counts_but_a_parent_workload() {
        let owner = |api, kind| json!({"apiVersion": api, "kind": kind, "name": "a", "uid": "1"});
        let owners = [
            owner("v1", "Pod"),
            owner("apps/v1", "StatefulSet"),
            owner("kueue.x-k8s.io/v1beta2", "Workload"),
        ];
        let workload = read(json!({"metadata": {"ownerReferences": owners}, "spec": null}));
        let kinds: Vec<_> = workload
            .owners
            .iter()
            .map(|owner| owner.place().kind)
            .collect();
        assert_eq!(kinds, ["Pod", "StatefulSet.apps"]);
    }
}
