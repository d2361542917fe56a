//! Finds the annotations that are wrong although no Workload is changing. The job may be older than
//! the server, its Workload may have gone while the server was down, or someone may have edited the
//! annotation while the webhook was down.
//!
//! It lists metadata a page at a time. A watch on every job and Pod would cost far more.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use k8s_openapi::api::authorization::v1::ResourceRule;
use kube::Api;
use kube::api::{ApiResource, ListParams};
use tracing::info;

use super::annotation;
use super::workload::Owner;
use crate::server::Server;
use crate::server::runtime::api;
use crate::server::runtime::metadata::Metadata;
use crate::server::runtime::queue::Priority;
use crate::server::runtime::retry::Retry;

const INTERVAL: Duration = Duration::from_secs(30 * 60);

/// The resources to sweep: their plural names, by API group.
type Resources = BTreeMap<String, BTreeSet<String>>;

/// Sweeps at once, then at intervals, and whenever the Workloads had to be listed again.
pub async fn keep_sweeping(server: &Server) {
    let mut listed = server.workloads.listed.subscribe();
    loop {
        let sweep_and_rest = async {
            // A group that keeps failing must not put off the next sweep of the other groups.
            let _ = tokio::time::timeout(INTERVAL, sweep(server)).await;
            tokio::time::sleep(INTERVAL).await;
        };
        tokio::select! {
            () = sweep_and_rest => {}
            _ = listed.changed() => {}
        }
    }
}

async fn sweep(server: &Server) {
    let mut retry = Retry::slow("sweep");
    let mut groups = loop {
        match server.cluster.rights().await {
            Ok(rules) => break patchable(&rules),
            Err(error) => retry.failed(&error).await,
        }
    };
    // The owners in other groups are checked too, so that missing rights on them are reported.
    for owner in server.workloads.index.read().owners() {
        if !groups.contains_key(&owner.group) {
            groups.insert(owner.group.clone(), BTreeSet::new());
        }
    }

    loop {
        let mut failed = Resources::new();
        let mut last_error = None;
        // In reverse order the core group comes last, so its many Pods hold up no other group.
        for (group, plurals) in groups.into_iter().rev() {
            if let Err(error) = sweep_group(server, &group, &plurals).await {
                failed.insert(group, plurals);
                last_error = Some(error);
            }
        }
        let Some(error) = last_error else { break };
        groups = failed;
        retry.failed(&error).await;
    }
    info!(queued = server.workloads.queue.len(), "swept");
}

/// The resources that these RBAC rules let us patch. Our rights serve as the list of job kinds, so
/// one ClusterRole is all it takes to add a kind. Wildcards are ignored, so that running with an
/// admin's kubeconfig does not list the whole cluster.
fn patchable(rules: &[ResourceRule]) -> Resources {
    let mut resources = Resources::new();
    for rule in rules {
        let covers_every_name = rule.resource_names.as_ref().is_none_or(Vec::is_empty);
        let may_patch = rule.verbs.iter().any(|verb| verb == "patch" || verb == "*");
        if !covers_every_name || !may_patch {
            continue;
        }
        for group in without_wildcard(rule.api_groups.as_deref()) {
            let plurals = without_wildcard(rule.resources.as_deref());
            resources.entry(group).or_default().extend(plurals);
        }
    }
    resources
}

fn without_wildcard(names: Option<&[String]>) -> impl Iterator<Item = String> {
    names
        .into_iter()
        .flatten()
        .filter(|name| *name != "*")
        .cloned()
}

/// Sweeps these resources of a group. It tries them all, and returns the last error.
async fn sweep_group(server: &Server, group: &str, plurals: &BTreeSet<String>) -> kube::Result<()> {
    let mut listable = BTreeSet::new();
    let mut outcome = Ok(());
    for kind in server.cluster.kinds.discover(group).await? {
        if kind.namespaced && plurals.contains(&kind.resource.plural) {
            match sweep_kind(server, &kind.resource).await {
                Err(kube::Error::Api(status)) if status.is_forbidden() => continue,
                Err(error) => outcome = Err(error),
                Ok(()) => {}
            }
            listable.insert(kind.resource.kind);
        }
    }

    // The owners of a kind that we cannot list are checked one by one.
    let mut unlisted = Vec::new();
    for owner in server.workloads.index.read().owners() {
        if owner.group == group && !listable.contains(&owner.kind) {
            unlisted.push(owner.clone());
        }
    }
    server.workloads.queue.add(unlisted, Priority::Backlog);
    outcome
}

/// Lists a kind, and queues each job whose annotation is wrong.
async fn sweep_kind(server: &Server, resource: &ApiResource) -> kube::Result<()> {
    let jobs = Api::<Metadata>::all_with(server.cluster.client.clone(), resource);
    let mut params = ListParams::default().limit(api::PAGE);
    loop {
        let page = jobs.list(&params).await?;
        let mut wrong = Vec::new();
        for Metadata { metadata: job } in &page.items {
            let Some(owner) = Owner::of(&resource.group, &resource.kind, job) else {
                continue;
            };
            let owned = server.workloads.value(&owner);
            if annotation::current(job) != annotation::wanted(job, owned.as_deref()) {
                wrong.push(Arc::new(owner));
            }
        }
        server.workloads.queue.add(wrong, Priority::Backlog);

        params.continue_token = page.metadata.continue_.filter(|token| !token.is_empty());
        if params.continue_token.is_none() {
            return Ok(());
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_kinds_granted_outright_are_swept() {
        let rules = json!([
            {"apiGroups": ["batch"], "resources": ["jobs"], "verbs": ["get", "patch"]},
            {"apiGroups": ["batch"], "resources": ["cronjobs"], "verbs": ["list"]},
            {"apiGroups": ["*"], "resources": ["*"], "verbs": ["*"]},
            {"apiGroups": ["a.io"], "resources": ["as"], "verbs": ["patch"], "resourceNames": ["a"]},
        ]);
        let rules: Vec<ResourceRule> = serde_json::from_value(rules).unwrap();
        assert_eq!(json!(patchable(&rules)), json!({"batch": ["jobs"]}));
    }
}
