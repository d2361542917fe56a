//! Chooses the replica that writes.
//!
//! The Lease saves duplicate work; it is not what makes writes safe. Two leaders for a moment
//! would write the same values.

use std::convert::Infallible;
use std::sync::atomic::Ordering;
use std::time::Duration;

use k8s_openapi::api::coordination::v1::Lease;
use kube::Api;
use kube_lease_manager::{LeaseManager, LeaseManagerBuilder, LeaseManagerError};
use tracing::{info, warn};

use super::retry::Retry;
use super::{NAME, Server};

const LEASE_SECONDS: u64 = 12;
const RENEW_SECONDS_EARLY: u64 = 7;
const VACANCY_POLL: Duration = Duration::from_secs(2);
const RESIGN_TIMEOUT: Duration = Duration::from_secs(3);

pub struct Election<'a> {
    server: &'a Server,
    identity: String,
}

impl<'a> Election<'a> {
    pub fn new(server: &'a Server) -> Self {
        // In a Pod this is the Pod's name, and survives a restart of the container.
        let host = std::env::var("HOSTNAME").unwrap_or_else(|_| NAME.to_owned());
        Self {
            server,
            identity: format!("{host}_{}", std::process::id()),
        }
    }

    /// Runs `work` whenever this replica holds the Lease, and drops it when that ends.
    pub async fn run<F: Future<Output = ()>>(&self, work: impl Fn() -> F) -> Infallible {
        let mut retry = Retry::eager("leader election");
        loop {
            if let Err(error) = self.term(&work, &mut retry).await {
                retry.failed(&error).await;
            }
        }
    }

    async fn term<F: Future<Output = ()>>(
        &self,
        work: impl Fn() -> F,
        retry: &mut Retry,
    ) -> Result<(), LeaseManagerError> {
        // Built anew for each term, which also replaces a Lease that was deleted.
        let lease = self.lease().await?;
        tokio::select! {
            won = lease.changed() => won?,
            () = self.vacancy() => return Ok(()),
        };
        retry.succeeded();

        info!(identity = self.identity, "leading");
        self.server.leading.store(true, Ordering::Relaxed);
        let ended = tokio::select! {
            lost = lease.changed() => lost.map(drop),
            () = work() => Ok(()),
        };
        self.server.leading.store(false, Ordering::Relaxed);
        info!(identity = self.identity, "no longer leading");
        ended
    }

    async fn lease(&self) -> Result<LeaseManager, LeaseManagerError> {
        LeaseManagerBuilder::new(self.server.client.clone(), NAME)
            .with_namespace(&self.server.namespace)
            .with_identity(&self.identity)
            .with_duration(LEASE_SECONDS)
            .with_grace(RENEW_SECONDS_EARLY)
            .build()
            .await
    }

    /// Returns once the Lease has no holder. Left alone, a follower would sleep until its expiry.
    async fn vacancy(&self) {
        let leases = Api::<Lease>::namespaced(self.server.client.clone(), &self.server.namespace);
        loop {
            tokio::time::sleep(VACANCY_POLL).await;
            if let Ok(lease) = leases.get(NAME).await
                && lease.spec.and_then(|spec| spec.holder_identity).is_none()
            {
                return;
            }
        }
    }

    /// Gives the Lease up, if we hold it, so that another replica need not wait for its expiry.
    pub async fn resign(&self) {
        if !self.server.leading.swap(false, Ordering::Relaxed) {
            return;
        }
        let release = async { self.lease().await?.release().await };
        match tokio::time::timeout(RESIGN_TIMEOUT, release).await {
            Ok(Ok(())) => info!("gave up the Lease"),
            Ok(Err(_)) | Err(_) => warn!("could not give up the Lease; it will expire"),
        }
    }
}
