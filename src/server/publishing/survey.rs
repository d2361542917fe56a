//! What the cluster serves and what we may do there, in two requests however many Printers there are.

use std::fmt;
use std::sync::Arc;

use k8s_openapi::api::authorization::v1::ResourceRule;
use kube::api::{ApiResource, GroupVersionKind};
use kube::core::discovery::v2::APIGroupDiscovery;

use crate::server::{Server, api};

/// All that it takes to follow and correct a kind's objects.
const VERBS: [&str; 4] = ["get", "list", "watch", "patch"];

/// A kind as RBAC and webhook rules name it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Plural {
    pub group: String,
    pub name: String,
}

impl Plural {
    pub fn of(resource: &ApiResource) -> Self {
        Self {
            group: resource.group.clone(),
            name: resource.plural.clone(),
        }
    }
}

/// Such as `backups.example.com`, which is also the name of its CRD.
impl fmt::Display for Plural {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}.{}", self.name, self.group)
    }
}

pub struct Survey {
    /// Each version of each kind, the preferred one first.
    pub resources: Vec<Arc<ApiResource>>,
    rules: Vec<ResourceRule>,
}

impl Survey {
    pub async fn take(server: &Server, with_core: bool) -> kube::Result<Self> {
        let (mut groups, rules) = tokio::try_join!(
            server.client.list_api_groups_aggregated(),
            api::rules(server)
        )?;
        if with_core {
            groups.items.extend(
                server
                    .client
                    .list_core_api_versions_aggregated()
                    .await?
                    .items,
            );
        }
        Ok(Self {
            resources: groups.items.iter().flat_map(resources).collect(),
            rules,
        })
    }

    /// Such as `patch backups.example.com`.
    pub fn missing_rights(&self, plural: &Plural) -> Vec<String> {
        let names =
            |list: &[String], name: &str| list.iter().any(|entry| entry == name || entry == "*");
        let grants = |rule: &ResourceRule, verb| {
            rule.resource_names.as_ref().is_none_or(Vec::is_empty)
                && names(&rule.verbs, verb)
                && names(
                    rule.api_groups.as_deref().unwrap_or_default(),
                    &plural.group,
                )
                && names(rule.resources.as_deref().unwrap_or_default(), &plural.name)
        };
        let missing = VERBS
            .into_iter()
            .filter(|verb| !self.rules.iter().any(|rule| grants(rule, verb)));
        missing.map(|verb| format!("{verb} {plural}")).collect()
    }

    pub fn may_correct(&self, plural: &Plural) -> bool {
        self.missing_rights(plural).is_empty()
    }
}

fn resources(group: &APIGroupDiscovery) -> impl Iterator<Item = Arc<ApiResource>> {
    let name = group
        .metadata
        .as_ref()
        .and_then(|metadata| metadata.name.as_deref())
        .unwrap_or_default();
    group.versions.iter().flat_map(move |version| {
        version.resources.iter().filter_map(move |resource| {
            let kind = resource.response_kind.as_ref()?.kind.as_deref()?;
            let kind = GroupVersionKind::gvk(name, version.version.as_deref()?, kind);
            Some(Arc::new(ApiResource::from_gvk_with_plural(
                &kind,
                resource.resource.as_deref()?,
            )))
        })
    })
}
