//! The rules of the two webhooks that publish. The manifests give them none.
//!
//! A rule stays until its kind is clean, so the rules also tell a new leader what is left to undo.

use std::collections::BTreeSet;

use k8s_openapi::api::admissionregistration::v1::{MutatingWebhook, MutatingWebhookConfiguration};
use kube::Api;
use kube::api::Patch;
use serde_json::{Value, json};
use tracing::info;

use super::survey::Plural;
use crate::server::{NAME, Server, writer};

pub const STAMPS: &str = "stamps.kubectl-precis.dev";
pub const COLUMNS: &str = "columns.kubectl-precis.dev";

/// Our webhook configuration as it was read. It is empty if there is none.
pub struct Rules(MutatingWebhookConfiguration);

impl Rules {
    pub async fn read(server: &Server) -> kube::Result<Self> {
        Ok(Self(
            Api::all(server.client.clone())
                .get_opt(NAME)
                .await?
                .unwrap_or_default(),
        ))
    }

    fn webhook(&self, name: &str) -> Option<&MutatingWebhook> {
        self.0
            .webhooks
            .iter()
            .flatten()
            .find(|webhook| webhook.name == name)
    }

    /// The kinds for which a webhook is called.
    pub fn of(&self, webhook: &str) -> BTreeSet<Plural> {
        let mut plurals = BTreeSet::new();
        for rule in self
            .webhook(webhook)
            .and_then(|webhook| webhook.rules.as_ref())
            .into_iter()
            .flatten()
        {
            for group in rule.api_groups.iter().flatten() {
                let names = rule.resources.iter().flatten();
                plurals.extend(names.map(|name| Plural {
                    group: group.clone(),
                    name: name.clone(),
                }));
            }
        }
        plurals
    }

    /// Touches the rules alone, so every other field stays with whoever applied the manifests.
    pub async fn set(
        &self,
        server: &Server,
        wanted: [(&str, BTreeSet<Plural>); 2],
    ) -> kube::Result<()> {
        let changed = wanted
            .iter()
            .filter(|(name, plurals)| self.webhook(name).is_some() && self.of(name) != *plurals);
        let webhook = |(name, plurals): &(&str, BTreeSet<Plural>)| json!({"name": name, "rules": (!plurals.is_empty()).then(|| plurals.iter().map(rule).collect::<Value>())});
        let webhooks: Vec<Value> = changed.clone().map(webhook).collect();
        if webhooks.is_empty() {
            return Ok(());
        }
        let patch = json!({"metadata": {"resourceVersion": self.0.metadata.resource_version}, "webhooks": webhooks});
        let configurations = Api::<MutatingWebhookConfiguration>::all(server.client.clone());
        configurations
            .patch(NAME, &writer::patch_params(), &Patch::Strategic(patch))
            .await?;
        for (webhook, plurals) in changed {
            let resources = plurals
                .iter()
                .map(Plural::to_string)
                .collect::<Vec<_>>()
                .join(",");
            info!(webhook, resources, "set the webhook's rules");
        }
        Ok(())
    }
}

/// With one version named, the API server would convert the others for us, and fail the write if it could not.
fn rule(Plural { group, name }: &Plural) -> Value {
    json!({"apiGroups": [group], "apiVersions": ["*"], "resources": [name], "operations": ["CREATE", "UPDATE"]})
}
