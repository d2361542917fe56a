//! The little that the server keeps of a Workload. These fields are the same in every version.

use std::sync::Arc;

use jiff::Timestamp;
use kube::api::ObjectMeta;
use serde::Deserialize;

use crate::base::object::{GroupKind, split_api_version};
use crate::engine::diagnose::kueue::keys::KUEUE_GROUP;
use crate::server::runtime::metadata;
use crate::server::runtime::watch::Watched;
use crate::server::runtime::writer::KindInNamespace;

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

    pub fn place(&self) -> KindInNamespace {
        KindInNamespace {
            kind: GroupKind::new(&self.group, &self.kind).to_string(),
            namespace: self.namespace.clone(),
        }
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

/// A Workload as the API server sends it, less its pod templates.
#[derive(Clone, Debug, Deserialize)]
pub struct ApiWorkload {
    #[serde(deserialize_with = "metadata::lean")]
    metadata: ObjectMeta,
    spec: Option<Spec>,
    status: Option<Status>,
}

metadata::dynamic_resource!(ApiWorkload, metadata_only: false);

impl Watched for ApiWorkload {}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Spec {
    queue_name: Option<String>,
    active: Option<bool>,
}

#[derive(Clone, Debug, Default, Deserialize)]
struct Status {
    conditions: Option<Vec<Condition>>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
struct Condition {
    r#type: String,
    status: String,
    reason: String,
}

impl From<ApiWorkload> for Workload {
    fn from(workload: ApiWorkload) -> Self {
        let metadata = workload.metadata;
        let spec = workload.spec.unwrap_or_default();
        let status = workload.status.unwrap_or_default();
        let namespace = metadata.namespace.unwrap_or_default();
        let references = metadata.owner_references.unwrap_or_default();
        let mut owners = Vec::with_capacity(references.len());
        for reference in references {
            let (group, _) = split_api_version(&reference.api_version);
            // A variant's owner is its parent Workload, and we never annotate Kueue's own objects.
            if group == KUEUE_GROUP {
                continue;
            }
            owners.push(Arc::new(Owner {
                group: group.to_owned(),
                kind: reference.kind,
                namespace: namespace.clone(),
                name: reference.name,
                uid: reference.uid,
            }));
        }
        Self {
            name: metadata.name.unwrap_or_default(),
            created: metadata
                .creation_timestamp
                .map(|time| time.0)
                .unwrap_or_default(),
            phase: phase(&spec, &status),
            queue: spec.queue_name.unwrap_or_default(),
            namespace,
            owners,
        }
    }
}

impl Status {
    fn condition(&self, r#type: &str, status: &str) -> Option<&Condition> {
        let conditions = self.conditions.as_ref()?;
        conditions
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
            .into()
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
