//! The little that the server keeps of a Workload. These fields are the same in every version.

use std::sync::Arc;

use jiff::Timestamp;
use kube::api::ObjectMeta;
use serde::Deserialize;

use crate::base::object::GroupKind;
use crate::engine::diagnose::kueue::keys::KUEUE_GROUP;
use crate::server::metadata;
use crate::server::watch::Watched;
use crate::server::writer::Scope;

/// Reasons for having no quota that waiting will not cure.
const INADMISSIBLE: [&str; 6] = [
    "Inadmissible",
    "Misconfigured",
    "Suspended",
    "Deactivated",
    "ExceedsMaxQuota",
    "NoMatchingFlavor",
];

/// An object that owns Workloads. All of this must match, not the UID alone, or a Workload in one
/// namespace could put its name on a job in another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Owner {
    pub group: String,
    pub kind: String,
    pub namespace: String,
    pub name: String,
    pub uid: String,
}

impl Owner {
    /// `None` for an object that is not stored yet.
    pub fn of(group: &str, kind: &str, object: &ObjectMeta) -> Option<Self> {
        Some(Self {
            group: group.to_owned(),
            kind: kind.to_owned(),
            namespace: object.namespace.clone()?,
            name: object.name.clone()?,
            uid: object.uid.clone()?,
        })
    }

    pub fn scope(&self) -> Scope {
        Scope {
            kind: GroupKind::new(&self.group, &self.kind).to_string(),
            namespace: self.namespace.clone(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Admitted,
    Pending,
    Inadmissible,
    Finished,
}

impl Standing {
    pub fn word(self) -> &'static str {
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
    pub standing: Standing,
    pub owners: Vec<Arc<Owner>>,
}

/// A Workload as the API server sends it, less its pod templates.
#[derive(Clone, Debug, Deserialize)]
pub struct Served {
    #[serde(deserialize_with = "metadata::lean")]
    metadata: ObjectMeta,
    spec: Option<Spec>,
    status: Option<Status>,
}

metadata::dynamic_resource!(Served, metadata_only: false);

impl Watched for Served {}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Spec {
    queue_name: Option<String>,
    active: Option<bool>,
}

#[derive(Clone, Debug, Deserialize)]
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

impl From<Served> for Workload {
    fn from(
        Served {
            metadata,
            spec,
            status,
        }: Served,
    ) -> Self {
        let spec = spec.unwrap_or_default();
        let conditions = status
            .and_then(|status| status.conditions)
            .unwrap_or_default();
        let namespace = metadata.namespace.unwrap_or_default();
        let owners = (metadata.owner_references.into_iter().flatten())
            .map(|owner| Owner {
                group: owner
                    .api_version
                    .split_once('/')
                    .map_or("", |(group, _)| group)
                    .to_owned(),
                kind: owner.kind,
                namespace: namespace.clone(),
                name: owner.name,
                uid: owner.uid,
            })
            // A variant's owner is its parent Workload, and we never write on Kueue's objects.
            .filter(|owner| owner.group != KUEUE_GROUP)
            .map(Arc::new)
            .collect();
        Self {
            name: metadata.name.unwrap_or_default(),
            created: metadata
                .creation_timestamp
                .map(|time| time.0)
                .unwrap_or_default(),
            standing: standing(&spec, &conditions),
            queue: spec.queue_name.unwrap_or_default(),
            namespace,
            owners,
        }
    }
}

fn standing(spec: &Spec, conditions: &[Condition]) -> Standing {
    let find = |kind, status| {
        conditions
            .iter()
            .find(|c| c.r#type == kind && c.status == status)
    };
    let no_quota = find("QuotaReserved", "False").map(|condition| condition.reason.as_str());
    if find("Finished", "True").is_some() {
        Standing::Finished
    } else if find("Admitted", "True").is_some() {
        Standing::Admitted
    } else if spec.active == Some(false) || no_quota.is_some_and(|r| INADMISSIBLE.contains(&r)) {
        Standing::Inadmissible
    } else {
        Standing::Pending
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
            standing: Standing::Pending,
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
        serde_json::from_value::<Served>(object).unwrap().into()
    }

    #[test]
    fn standing_follows_the_conditions() {
        let standing = |conditions: &[(&str, &str, &str)]| {
            let conditions: Vec<_> = (conditions.iter())
                .map(|(kind, status, why)| json!({"type": kind, "status": status, "reason": why}))
                .collect();
            read(json!({"metadata": {}, "status": {"conditions": conditions}}))
                .standing
                .word()
        };
        assert_eq!(standing(&[]), "pending");
        assert_eq!(
            standing(&[("QuotaReserved", "False", "Pending")]),
            "pending"
        );
        assert_eq!(
            standing(&[("QuotaReserved", "False", "Inadmissible")]),
            "inadmissible"
        );
        assert_eq!(standing(&[("Admitted", "True", "")]), "admitted");
        assert_eq!(
            standing(&[("Admitted", "True", ""), ("Finished", "True", "")]),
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
            .map(|owner| owner.scope().kind)
            .collect();
        assert_eq!(kinds, ["Pod", "StatefulSet.apps"]);
    }
}
