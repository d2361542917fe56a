//! Leader election: a Lease chooses the replica that writes.
//!
//! The Lease only saves duplicate work. Writes are safe without it, because two replicas that both
//! lead for a moment write the same values.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use k8s_openapi::api::coordination::v1::Lease;
use kube::Api;
use kube_lease_manager::{LeaseManager, LeaseManagerBuilder, LeaseManagerError};
use tracing::{info, warn};

use super::NAME;
use super::api::Cluster;
use super::retry::{Retry, explain};

const LEASE_SECONDS: u64 = 12;
const RENEW_SECONDS_EARLY: u64 = 7;
const VACANCY_POLL: Duration = Duration::from_secs(2);
const RESIGN_TIMEOUT: Duration = Duration::from_secs(3);

pub struct Election {
    cluster: Arc<Cluster>,
    identity: String,
    leading: AtomicBool,
}

impl Election {
    pub fn new(cluster: Arc<Cluster>) -> Self {
        // In a Pod this is the Pod's name, which stays the same when the container restarts.
        let host = std::env::var("HOSTNAME").unwrap_or_else(|_| NAME.to_owned());
        Self {
            cluster,
            identity: format!("{host}_{}", std::process::id()),
            leading: AtomicBool::new(false),
        }
    }

    pub fn is_leading(&self) -> bool {
        self.leading.load(Ordering::Relaxed)
    }

    /// Runs `work` whenever this replica holds the Lease, and drops it when that ends.
    pub async fn run<F: Future<Output = ()>>(&self, work: impl Fn() -> F) -> Infallible {
        let mut retry = Retry::fast("leader election");
        loop {
            if let Err(error) = self.term(&work, &mut retry).await {
                retry.failed(&error).await;
            }
        }
    }

    /// Waits for the Lease, and runs `work` until the Lease is lost. It returns early if the Lease
    /// falls vacant, so that the next call takes it at once.
    async fn term<F: Future<Output = ()>>(
        &self,
        work: impl Fn() -> F,
        retry: &mut Retry,
    ) -> Result<(), LeaseManagerError> {
        // Building the manager for each term also creates the Lease again if it was deleted.
        let lease = self.lease().await?;
        tokio::select! {
            won = lease.changed() => won?,
            () = self.vacancy() => return Ok(()),
        };
        retry.succeeded();

        info!(identity = self.identity, "leading");
        self.leading.store(true, Ordering::Relaxed);
        let ended = tokio::select! {
            lost = lease.changed() => lost.map(drop),
            () = work() => Ok(()),
        };
        self.leading.store(false, Ordering::Relaxed);
        info!(identity = self.identity, "no longer leading");
        ended
    }

    async fn lease(&self) -> Result<LeaseManager, LeaseManagerError> {
        LeaseManagerBuilder::new(self.cluster.client.clone(), NAME)
            .with_namespace(&self.cluster.namespace)
            .with_identity(&self.identity)
            .with_duration(LEASE_SECONDS)
            .with_grace(RENEW_SECONDS_EARLY)
            .build()
            .await
    }

    /// Returns once the Lease has no holder. The lease manager alone would not look again until
    /// the Lease was due to expire.
    async fn vacancy(&self) {
        let leases = Api::<Lease>::namespaced(self.cluster.client.clone(), &self.cluster.namespace);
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
        if !self.leading.swap(false, Ordering::Relaxed) {
            return;
        }
        let release = async { self.lease().await?.release().await };
        let cause = match tokio::time::timeout(RESIGN_TIMEOUT, release).await {
            Ok(Ok(())) => {
                info!("gave up the Lease");
                return;
            }
            Ok(Err(error)) => explain(&error),
            Err(_) => "timed out".to_owned(),
        };
        warn!(cause, "could not give up the Lease; it will expire");
    }
}
