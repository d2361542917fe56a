//! The rules of the two webhooks that publish. The manifests give them none, and the leader sets
//! them.
//!
//! A rule stays until its kind is clean, so the rules also tell a new leader what is left to undo.

use std::collections::BTreeSet;

use k8s_openapi::api::admissionregistration::v1::{MutatingWebhook, MutatingWebhookConfiguration};
use kube::Api;
use kube::api::Patch;
use serde_json::{Value, json};
use tracing::info;

use super::capabilities::GroupResource;
use crate::server::runtime::api::Cluster;
use crate::server::runtime::{NAME, writer};

const STAMPS: &str = "stamps.kubectl-precis.dev";
const COLUMNS: &str = "columns.kubectl-precis.dev";

/// The resources for which the API server calls each of the two webhooks.
pub struct Hooked {
    pub stamps: BTreeSet<GroupResource>,
    /// Either CRDs or nothing.
    pub columns: BTreeSet<GroupResource>,
}

impl Hooked {
    pub fn all(&self) -> impl Iterator<Item = &GroupResource> {
        self.stamps.iter().chain(&self.columns)
    }
}

/// Our webhook configuration as it was read. It is empty if the cluster has none.
pub struct Configuration(MutatingWebhookConfiguration);

impl Configuration {
    pub async fn read(cluster: &Cluster) -> kube::Result<Self> {
        let stored = Api::all(cluster.client.clone()).get_opt(NAME).await?;
        Ok(Self(stored.unwrap_or_default()))
    }

    pub fn hooked(&self) -> Hooked {
        Hooked {
            stamps: self.webhook(STAMPS).map(resources).unwrap_or_default(),
            columns: self.webhook(COLUMNS).map(resources).unwrap_or_default(),
        }
    }

    fn webhook(&self, name: &str) -> Option<&MutatingWebhook> {
        let webhooks = self.0.webhooks.as_ref()?;
        webhooks.iter().find(|webhook| webhook.name == name)
    }

    /// Patches the rules that differ from `wanted`. It touches no other field, so those stay with
    /// the field manager that applied the manifests.
    pub async fn set(&self, cluster: &Cluster, wanted: &Hooked) -> kube::Result<()> {
        let mut changed = Vec::new();
        let mut webhooks = Vec::new();
        for (name, wanted) in [(STAMPS, &wanted.stamps), (COLUMNS, &wanted.columns)] {
            if let Some(webhook) = self.webhook(name)
                && resources(webhook) != *wanted
            {
                changed.push((name, wanted));
                webhooks.push(json!({"name": name, "rules": rules(wanted)}));
            }
        }
        if changed.is_empty() {
            return Ok(());
        }
        let version = &self.0.metadata.resource_version;
        let patch = json!({"metadata": {"resourceVersion": version}, "webhooks": webhooks});
        Api::<MutatingWebhookConfiguration>::all(cluster.client.clone())
            .patch(NAME, &writer::patch_params(), &Patch::Strategic(patch))
            .await?;
        for (webhook, wanted) in changed {
            let names: Vec<String> = wanted.iter().map(GroupResource::to_string).collect();
            info!(
                webhook,
                resources = names.join(","),
                "set the webhook's rules"
            );
        }
        Ok(())
    }
}

/// The resources that a webhook's rules name.
fn resources(webhook: &MutatingWebhook) -> BTreeSet<GroupResource> {
    let mut resources = BTreeSet::new();
    for rule in webhook.rules.iter().flatten() {
        for group in rule.api_groups.iter().flatten() {
            for plural in rule.resources.iter().flatten() {
                resources.insert(GroupResource {
                    group: group.clone(),
                    plural: plural.clone(),
                });
            }
        }
    }
    resources
}

/// The `rules` field for these resources. For none it is null, which removes the field.
fn rules(resources: &BTreeSet<GroupResource>) -> Value {
    if resources.is_empty() {
        return Value::Null;
    }
    resources.iter().map(rule).collect()
}

/// A rule covers every version. If it named one, the API server would convert the others for us,
/// and would fail the user's write whenever it could not.
fn rule(resource: &GroupResource) -> Value {
    json!({
        "apiGroups": [resource.group],
        "apiVersions": ["*"],
        "resources": [resource.plural],
        "operations": ["CREATE", "UPDATE"],
    })
}
