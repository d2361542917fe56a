//! Finds the annotations that are wrong though no Workload is changing: on jobs that predate the
//! server, whose Workload went while it was down, or that were edited while the webhook was.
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
use crate::server::metadata::Metadata;
use crate::server::queue::Lane;
use crate::server::retry::Retry;
use crate::server::{Server, api};

const INTERVAL: Duration = Duration::from_secs(30 * 60);

/// The plurals that we may patch, by group.
type Rights = BTreeMap<String, BTreeSet<String>>;

/// Sweeps now, at intervals, and after each gap in the watch.
pub async fn keep_sweeping(server: &Server) {
    let mut listed = server.workloads.listed.subscribe();
    loop {
        let sweep_and_rest = async {
            // Whatever keeps failing must not put off the next sweep of the rest.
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
    let mut retry = Retry::patient("sweep");
    let mut groups = loop {
        match api::rules(server).await {
            Ok(rules) => break patchable(&rules),
            Err(error) => retry.failed(&error).await,
        }
    };
    let owning: BTreeSet<_> = server
        .workloads
        .index
        .read()
        .owners()
        .map(|owner| owner.group.clone())
        .collect();
    for group in owning {
        groups.entry(group).or_default();
    }

    loop {
        let (mut failed, mut last_error) = (Rights::new(), None);
        // Backwards, so that the core group, with all the Pods, holds up no other.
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

/// Our rights are the list of job kinds, so one ClusterRole is all it takes to add a kind.
/// Wildcards add nothing: an admin's kubeconfig must not make us list the whole cluster.
fn patchable(rules: &[ResourceRule]) -> Rights {
    let mut rights = Rights::new();
    for rule in rules {
        let by_name = rule
            .resource_names
            .as_ref()
            .is_some_and(|names| !names.is_empty());
        if by_name || !rule.verbs.iter().any(|verb| verb == "patch" || verb == "*") {
            continue;
        }
        for group in rule
            .api_groups
            .iter()
            .flatten()
            .filter(|group| *group != "*")
        {
            let plurals = rule
                .resources
                .iter()
                .flatten()
                .filter(|plural| *plural != "*");
            rights
                .entry(group.clone())
                .or_default()
                .extend(plurals.cloned());
        }
    }
    rights
}

async fn sweep_group(server: &Server, group: &str, plurals: &BTreeSet<String>) -> kube::Result<()> {
    let (mut tried, mut outcome) = (BTreeSet::new(), Ok(()));
    for kind in server.kinds.discover(group).await? {
        if kind.namespaced && plurals.contains(&kind.resource.plural) {
            match sweep_kind(server, &kind.resource).await {
                Err(kube::Error::Api(status)) if status.is_forbidden() => continue,
                Err(error) => outcome = Err(error),
                Ok(()) => {}
            }
            tried.insert(kind.resource.kind);
        }
    }

    // The owners of a kind that we cannot list are looked at one by one.
    let unlisted: Vec<_> = (server.workloads.index.read().owners())
        .filter(|owner| owner.group == group && !tried.contains(&owner.kind))
        .cloned()
        .collect();
    server.workloads.queue.add(unlisted, Lane::Backlog);
    outcome
}

async fn sweep_kind(server: &Server, resource: &ApiResource) -> kube::Result<()> {
    let jobs = Api::<Metadata>::all_with(server.client.clone(), resource);
    let mut params = ListParams::default().limit(api::PAGE);
    loop {
        let page = jobs.list(&params).await?;
        let wrong = page.items.iter().filter_map(|Metadata { metadata: job }| {
            let owner = Owner::of(&resource.group, &resource.kind, job)?;
            let owned = server.workloads.index.read().value(&owner);
            let wanted = annotation::wanted(job, owned.as_deref());
            (annotation::current(job) != wanted).then(|| Arc::new(owner))
        });
        server
            .workloads
            .queue
            .add(wrong.collect::<Vec<_>>(), Lane::Backlog);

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
