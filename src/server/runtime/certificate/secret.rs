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

use super::CertificateResolver;
use super::authority::Authorities;
use crate::server::runtime::api::{self, Cluster};
use crate::server::runtime::retry::Retry;
use crate::server::runtime::{NAME, writer};

const SECRET: &str = "kubectl-precis-ca";
const CERTIFICATES: &str = "ca.crt";
const KEYS: &str = "ca.key";

/// Timers do not follow the wall clock, so the time is checked at least this often, in seconds.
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

/// Keeps the Secret, the caBundle and `resolver` in step. It never returns.
pub async fn follow_secret(resolver: Arc<CertificateResolver>, cluster: Arc<Cluster>) {
    let mut rotator = Rotator {
        secrets: Api::namespaced(cluster.client.clone(), &cluster.namespace),
        webhooks: Api::all(cluster.client.clone()),
        host: format!("{NAME}.{}.svc", cluster.namespace),
        resolver,
        signer: String::new(),
    };
    let mut changes = pin!(futures::stream::select(
        changes(rotator.secrets.clone(), SECRET),
        changes(rotator.webhooks.clone(), NAME),
    ));
    let mut retry = Retry::fast("certificate");
    loop {
        match rotator.sync(jiff::Timestamp::now().as_second()).await {
            Ok(sleep) => {
                retry.succeeded();
                let _ = tokio::time::timeout(sleep, changes.next()).await;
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

struct Rotator {
    resolver: Arc<CertificateResolver>,
    /// The Service's DNS name, for which the API server checks the certificate.
    host: String,
    secrets: Api<Secret>,
    webhooks: Api<MutatingWebhookConfiguration>,
    /// The certificate of the authority that signed what we serve.
    signer: String,
}

impl Rotator {
    /// Does whatever is due, and returns how long it may sleep.
    async fn sync(&mut self, now: i64) -> Result<Duration, Error> {
        // This is read before the Secret, so that a patch made from an outdated Secret conflicts.
        let webhooks = self.webhooks.get_opt(NAME).await?;
        let authorities = self.authorities(now).await?;
        match webhooks {
            Some(webhooks) => self.inject(&webhooks, &authorities.certificates()).await?,
            None => warn!(name = NAME, "there is no MutatingWebhookConfiguration"),
        }

        if let Some(signer) = authorities.signer(now)
            && signer.certificate != self.signer
        {
            self.resolver.replace(&signer.issue(&self.host)?, now)?;
            self.signer.clone_from(&signer.certificate);
        }
        let seconds = match authorities.next_change(now) {
            Some(time) => time.abs_diff(now).min(LONGEST_SLEEP),
            None => LONGEST_SLEEP,
        };
        Ok(Duration::from_secs(seconds))
    }

    /// Reads the authorities from the Secret, renews them if that is due, and stores any change.
    async fn authorities(&self, now: i64) -> Result<Authorities, Error> {
        let mut secret = self.secrets.get_opt(SECRET).await?.unwrap_or_default();
        let data = secret.data.get_or_insert_default();
        let certificates = data.remove(CERTIFICATES).unwrap_or_default();
        let keys = data.remove(KEYS).unwrap_or_default();
        let mut authorities = Authorities::parse(&certificates.0, &keys.0);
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

/// The patch for the webhooks whose caBundle is not `bundle`, if there are any. It touches no other
/// field, so those stay with the field manager that applied the manifests.
fn bundle_patch(configuration: &MutatingWebhookConfiguration, bundle: &str) -> Option<Value> {
    let bundle = ByteString(bundle.into());
    let mut outdated = Vec::new();
    for webhook in configuration.webhooks.iter().flatten() {
        if webhook.client_config.ca_bundle.as_ref() != Some(&bundle) {
            outdated.push(json!({"name": webhook.name, "clientConfig": {"caBundle": bundle}}));
        }
    }
    if outdated.is_empty() {
        return None;
    }
    let version = &configuration.metadata.resource_version;
    Some(json!({"metadata": {"resourceVersion": version}, "webhooks": outdated}))
}
