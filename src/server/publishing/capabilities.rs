//! Which kinds the cluster serves, and what our account may do with them.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use k8s_openapi::api::authorization::v1::ResourceRule;
use kube::api::ApiResource;

use crate::base::object::GroupKind;
use crate::server::printers::PrinterSet;
use crate::server::runtime::api::Cluster;
use crate::server::runtime::rights;

/// The verbs that it takes to watch and correct a kind's objects.
const VERBS: [&str; 4] = ["get", "list", "watch", "patch"];

/// A kind as RBAC and webhook rules name it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct GroupResource {
    pub group: String,
    pub plural: String,
}

impl GroupResource {
    pub fn of(resource: &ApiResource) -> Self {
        Self {
            group: resource.group.clone(),
            plural: resource.plural.clone(),
        }
    }
}

/// Such as `backups.example.com`, which is also the name of its CRD.
impl fmt::Display for GroupResource {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}.{}", self.plural, self.group)
    }
}

pub struct Capabilities {
    /// Each version of each kind, with a kind's preferred version first.
    pub resources: Vec<Arc<ApiResource>>,
    /// Every kind, and the categories that it is in.
    pub kinds: BTreeMap<GroupKind, Vec<String>>,
    rights: Vec<ResourceRule>,
}

impl Capabilities {
    /// This takes two requests however many Printers there are, and a third if one of them matches
    /// the core group.
    pub async fn read(cluster: &Cluster, printers: &PrinterSet) -> kube::Result<Self> {
        let (mut kinds, rules) =
            tokio::try_join!(cluster.kinds.of_named_groups(), cluster.rights())?;
        if printers.iter().any(|one| one.may_match_core_group()) {
            kinds.extend(cluster.kinds.of_core_group().await?);
        }
        let mut capabilities = Self {
            resources: Vec::new(),
            kinds: BTreeMap::new(),
            rights: rules,
        };
        for served in kinds {
            let kind = GroupKind::new(&served.resource.group, &served.resource.kind);
            capabilities.kinds.insert(kind, served.categories);
            capabilities.resources.push(Arc::new(served.resource));
        }
        Ok(capabilities)
    }

    /// The rights that we lack to correct a resource, such as `patch backups.example.com`.
    pub fn missing_rights(&self, resource: &GroupResource) -> Vec<String> {
        let mut missing = Vec::new();
        for verb in VERBS {
            if !rights::allow(&self.rights, verb, &resource.group, &resource.plural) {
                missing.push(format!("{verb} {resource}"));
            }
        }
        missing
    }

    pub fn may_correct(&self, resource: &GroupResource) -> bool {
        self.missing_rights(resource).is_empty()
    }
}
