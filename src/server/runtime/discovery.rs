//! Which kinds the cluster serves.
//!
//! It reads the API server's aggregated discovery, in which a broken group hides no other.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use kube::Client;
use kube::api::{ApiResource, GroupVersionKind};
use kube::core::discovery::v2::APIGroupDiscovery;
use kube::error::DiscoveryError;
use parking_lot::Mutex;

/// How long [`Kinds::find_untrusted`] trusts that a kind is not served.
const ABSENCE: Duration = Duration::from_secs(5);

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
    /// When every group was last cached. Those who wait for the lock share one request.
    refreshed: tokio::sync::Mutex<Option<Instant>>,
}

impl Kinds {
    pub(super) fn new(client: Client) -> Self {
        Self {
            client,
            cache: Mutex::default(),
            refreshed: tokio::sync::Mutex::default(),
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
        if let Some(found) = self.cached(group, kind) {
            return Ok(Some(found));
        }
        Ok(named(&self.discover(group).await?, kind))
    }

    /// Like [`Self::find`], for a name that a tenant gave. However many kinds are not there, it asks
    /// the API server only once in a while.
    pub async fn find_untrusted(&self, group: &str, kind: &str) -> kube::Result<Option<Kind>> {
        if let Some(found) = self.cached(group, kind) {
            return Ok(Some(found));
        }
        let mut refreshed = self.refreshed.lock().await;
        if refreshed.is_none_or(|time| time.elapsed() >= ABSENCE) {
            self.preferred().await?;
            *refreshed = Some(Instant::now());
        }
        Ok(self.cached(group, kind))
    }

    fn cached(&self, group: &str, kind: &str) -> Option<Kind> {
        named(self.cache.lock().get(group)?, kind)
    }

    /// Asks the API server for every kind at its preferred version, and caches them.
    pub async fn preferred(&self) -> kube::Result<Vec<Kind>> {
        let mut kinds = self.of_core_group().await?;
        kinds.extend(self.of_named_groups().await?);
        keep_preferred(&mut kinds);
        let mut by_group: HashMap<String, Vec<Kind>> = HashMap::new();
        for kind in &kinds {
            let group = kind.resource.group.clone();
            by_group.entry(group).or_default().push(kind.clone());
        }
        *self.cache.lock() = by_group;
        Ok(kinds)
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
        kinds.retain(|kind| kind.resource.group == group);
        keep_preferred(&mut kinds);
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

/// Keeps the first version of each kind.
fn keep_preferred(kinds: &mut Vec<Kind>) {
    let mut seen = HashSet::new();
    kinds.retain(|kind| seen.insert((kind.resource.group.clone(), kind.resource.kind.clone())));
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
