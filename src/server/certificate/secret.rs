//! Keeps the authorities in a Secret and in the webhook's caBundle, and serves from them.
//!
//! Every replica does this, so none waits for a leader to become ready. Each write is conditional
//! on the version that was read, so they cannot undo each other's.

use std::fmt::Debug;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures::{Stream, StreamExt};
use k8s_openapi::ByteString;
use k8s_openapi::api::admissionregistration::v1::MutatingWebhookConfiguration;
use k8s_openapi::api::core::v1::Secret;
use kube::api::{Patch, PostParams};
use kube::runtime::{WatchStreamExt, watcher};
use kube::{Api, Resource};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tracing::{info, warn};

use super::authority::Authorities;
use crate::server::retry::Retry;
use crate::server::{NAME, Server, api, writer};

const SECRET: &str = "kubectl-precis-ca";
const CERTIFICATES: &str = "ca.crt";
const KEYS: &str = "ca.key";

/// Timers do not follow the wall clock, so none is trusted for long.
const LONGEST_SLEEP: u64 = 600;

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error("cannot reach the Secret or the webhook configuration")]
    Api(#[from] kube::Error),
    #[error("cannot make a certificate")]
    Generate(#[from] rcgen::Error),
    #[error(transparent)]
    Unusable(#[from] super::Unusable),
}

pub async fn follow_secret(server: Arc<Server>) {
    let mut keeper = Keeper {
        secrets: Api::namespaced(server.client.clone(), &server.namespace),
        webhooks: Api::all(server.client.clone()),
        server,
        signer: String::new(),
    };
    let mut changes = pin!(futures::stream::select(
        changes(keeper.secrets.clone(), SECRET),
        changes(keeper.webhooks.clone(), NAME),
    ));
    let mut retry = Retry::eager("certificate");
    loop {
        match keeper.sync(jiff::Timestamp::now().as_second()).await {
            Ok(rest) => {
                retry.succeeded();
                let _ = tokio::time::timeout(rest, changes.next()).await;
            }
            // Another replica got there first.
            Err(Error::Api(kube::Error::Api(status))) if status.code == 409 => {
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
            Err(error) => retry.failed(&error).await,
        }
    }
}

/// Yields whenever the object may have changed.
fn changes<K>(api: Api<K>, name: &str) -> impl Stream<Item = ()> + use<K>
where
    K: Resource + Clone + Debug + DeserializeOwned + Send + 'static,
{
    watcher(
        api,
        api::watch_config().fields(&format!("metadata.name={name}")),
    )
    .default_backoff()
    .filter_map(async |event| match event {
        Ok(watcher::Event::Init | watcher::Event::InitApply(_)) | Err(_) => None,
        Ok(_) => Some(()),
    })
}

struct Keeper {
    server: Arc<Server>,
    secrets: Api<Secret>,
    webhooks: Api<MutatingWebhookConfiguration>,
    /// The certificate of the authority that signed what we serve.
    signer: String,
}

impl Keeper {
    /// Returns how long nothing more is due.
    async fn sync(&mut self, now: i64) -> Result<Duration, Error> {
        // Read before the Secret, so that a patch made from an outdated Secret is a conflict.
        let webhooks = self.webhooks.get_opt(NAME).await?;
        let authorities = self.authorities(now).await?;
        match webhooks {
            Some(webhooks) => self.inject(&webhooks, &authorities.certificates()).await?,
            None => warn!(name = NAME, "there is no MutatingWebhookConfiguration"),
        }

        if let Some(signer) = authorities
            .signer(now)
            .filter(|s| s.certificate != self.signer)
        {
            let pair = signer.issue(&format!("{NAME}.{}.svc", self.server.namespace))?;
            self.server.certificate.replace(&pair, now)?;
            self.signer.clone_from(&signer.certificate);
        }
        let rest = authorities
            .next_change(now)
            .map_or(LONGEST_SLEEP, |time| time.abs_diff(now));
        Ok(Duration::from_secs(rest.min(LONGEST_SLEEP)))
    }

    async fn authorities(&self, now: i64) -> Result<Authorities, Error> {
        let mut secret = self.secrets.get_opt(SECRET).await?.unwrap_or_default();
        let data = secret.data.get_or_insert_default();
        let read = |key| data.get(key).map_or(&[][..], |bytes| &bytes.0);
        let mut authorities = Authorities::parse(read(CERTIFICATES), read(KEYS));
        if !authorities.renew(now)? {
            return Ok(authorities);
        }

        data.insert(
            CERTIFICATES.to_owned(),
            ByteString(authorities.certificates().into()),
        );
        data.insert(KEYS.to_owned(), ByteString(authorities.keys().into()));
        let params = PostParams {
            field_manager: Some(NAME.to_owned()),
            ..PostParams::default()
        };
        if secret.metadata.name.is_some() {
            self.secrets.replace(SECRET, &params, &secret).await?;
        } else {
            secret.metadata.name = Some(SECRET.to_owned());
            self.secrets.create(&params, &secret).await?;
        }
        info!(secret = SECRET, "stored the certificate authorities");
        Ok(authorities)
    }

    async fn inject(&self, into: &MutatingWebhookConfiguration, bundle: &str) -> kube::Result<()> {
        if let Some(patch) = bundle_patch(into, bundle) {
            self.webhooks
                .patch(NAME, &writer::patch_params(), &Patch::Strategic(patch))
                .await?;
            info!("injected the caBundle");
        }
        Ok(())
    }
}

/// Touches caBundle alone, so every other field stays with whoever applied the manifests.
fn bundle_patch(configuration: &MutatingWebhookConfiguration, bundle: &str) -> Option<Value> {
    let bundle = ByteString(bundle.into());
    let outdated: Vec<_> = (configuration.webhooks.iter().flatten())
        .filter(|webhook| webhook.client_config.ca_bundle.as_ref() != Some(&bundle))
        .map(|webhook| json!({"name": webhook.name, "clientConfig": {"caBundle": bundle}}))
        .collect();
    let version = &configuration.metadata.resource_version;
    (!outdated.is_empty())
        .then(|| json!({"metadata": {"resourceVersion": version}, "webhooks": outdated}))
}
