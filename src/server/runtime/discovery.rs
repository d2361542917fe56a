//! Which kinds the cluster serves.
//!
//! It reads the API server's aggregated discovery, in which a broken group hides no other.

use std::collections::{HashMap, HashSet};

use kube::Client;
use kube::api::{ApiResource, GroupVersionKind};
use kube::core::discovery::v2::APIGroupDiscovery;
use kube::error::DiscoveryError;
use parking_lot::Mutex;

/// One version of a kind that the cluster serves.
#[derive(Clone)]
pub struct Kind {
    pub resource: ApiResource,
    pub namespaced: bool,
    pub categories: Vec<String>,
}

pub struct Kinds {
    client: Client,
    /// For each group that was asked about, its kinds at their preferred versions.
    cache: Mutex<HashMap<String, Vec<Kind>>>,
}

impl Kinds {
    pub(super) fn new(client: Client) -> Self {
        Self {
            client,
            cache: Mutex::default(),
        }
    }

    /// Every version of every kind outside the core group, with a kind's preferred version first.
    pub async fn of_named_groups(&self) -> kube::Result<Vec<Kind>> {
        let groups = self.client.list_api_groups_aggregated().await?;
        Ok(groups.items.iter().flat_map(kinds_of).collect())
    }

    pub async fn of_core_group(&self) -> kube::Result<Vec<Kind>> {
        let groups = self.client.list_core_api_versions_aggregated().await?;
        Ok(groups.items.iter().flat_map(kinds_of).collect())
    }

    /// A kind at its preferred version. It answers from the cache if it can, and for a kind that is
    /// not there it asks each time.
    pub async fn find(&self, group: &str, kind: &str) -> kube::Result<Option<Kind>> {
        if let Some(cached) = self.cache.lock().get(group)
            && let Some(found) = named(cached, kind)
        {
            return Ok(Some(found));
        }
        Ok(named(&self.discover(group).await?, kind))
    }

    /// Asks the API server for a group's kinds at their preferred versions, and caches them.
    pub async fn discover(&self, group: &str) -> kube::Result<Vec<Kind>> {
        let mut kinds = if group.is_empty() {
            self.of_core_group().await?
        } else if self.is_registered(group).await? {
            self.of_named_groups().await?
        } else {
            self.forget(group);
            return Ok(Vec::new());
        };
        let mut seen = HashSet::new();
        kinds
            .retain(|kind| kind.resource.group == group && seen.insert(kind.resource.kind.clone()));
        // The server behind the group does not answer, which is no proof that a kind is gone.
        if kinds.is_empty() {
            return Err(kube::Error::Discovery(DiscoveryError::EmptyApiGroup(
                group.to_owned(),
            )));
        }
        self.cache.lock().insert(group.to_owned(), kinds.clone());
        Ok(kinds)
    }

    /// A group that is not installed is asked about again and again, so this reads the short list.
    async fn is_registered(&self, group: &str) -> kube::Result<bool> {
        let listed = self.client.list_api_groups().await?;
        Ok(listed.groups.iter().any(|one| one.name == group))
    }

    /// Drops a group from the cache. Call it when a cached version may have stopped being served.
    pub fn forget(&self, group: &str) {
        self.cache.lock().remove(group);
    }
}

fn named(kinds: &[Kind], name: &str) -> Option<Kind> {
    kinds
        .iter()
        .find(|kind| kind.resource.kind == name)
        .cloned()
}

fn kinds_of(group: &APIGroupDiscovery) -> Vec<Kind> {
    let group_name = match &group.metadata {
        Some(metadata) => metadata.name.as_deref().unwrap_or_default(),
        None => "",
    };
    let mut kinds = Vec::new();
    for version in &group.versions {
        let Some(version_name) = &version.version else {
            continue;
        };
        for resource in &version.resources {
            if let Some(plural) = &resource.resource
                && let Some(response) = &resource.response_kind
                && let Some(kind) = &response.kind
            {
                let kind = GroupVersionKind::gvk(group_name, version_name, kind);
                kinds.push(Kind {
                    resource: ApiResource::from_gvk_with_plural(&kind, plural),
                    namespaced: resource.scope.as_deref() == Some("Namespaced"),
                    categories: resource.categories.clone(),
                });
            }
        }
    }
    kinds
}
