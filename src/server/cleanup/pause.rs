//! Keeps the server from writing, by holding its Lease. The hold runs out by itself, so a server that
//! stays recovers whatever becomes of this process.

use std::time::Duration;

use jiff::Timestamp;
use k8s_openapi::api::coordination::v1::Lease;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::MicroTime;
use kube::Api;
use kube::api::Patch;
use serde_json::json;

use crate::server::runtime::api::Cluster;
use crate::server::runtime::{NAME, writer};

/// How long the server stays paused after the clean-up, while it is removed or upgraded.
pub const PAUSE: Duration = Duration::from_secs(60);
/// A leader renews its Lease every five seconds, and then sees that it has lost it.
pub const NOTICE: Duration = Duration::from_secs(12);
/// That last renewal shortens the hold, so ours must follow soon.
const RENEWAL: Duration = Duration::from_secs(2);
const HOLDER: &str = "kubectl-precis-cleanup";

pub struct ServerLease {
    /// Whether a replica may be leading.
    pub is_held: bool,
}

fn leases(cluster: &Cluster) -> Api<Lease> {
    Api::namespaced(cluster.client.clone(), &cluster.namespace)
}

/// `None` if the server was removed, or has never run.
pub async fn find(cluster: &Cluster) -> kube::Result<Option<ServerLease>> {
    let Some(lease) = leases(cluster).get_opt(NAME).await? else {
        return Ok(None);
    };
    // Its times are not compared with ours, since this machine's clock may be off.
    let holder = lease.spec.unwrap_or_default().holder_identity;
    Ok(Some(ServerLease {
        is_held: holder.is_some(),
    }))
}

pub async fn take(cluster: &Cluster) -> kube::Result<()> {
    let patch = json!({"spec": {
        "holderIdentity": HOLDER,
        "renewTime": MicroTime(Timestamp::now()),
        "leaseDurationSeconds": PAUSE.as_secs(),
    }});
    let params = writer::patch_params();
    match leases(cluster)
        .patch(NAME, &params, &Patch::Merge(patch))
        .await
    {
        // The server's namespace is being deleted.
        Err(kube::Error::Api(status)) if status.is_not_found() => Ok(()),
        outcome => outcome.map(drop),
    }
}

/// Renews the hold, and returns only if that fails.
pub async fn keep(cluster: &Cluster) -> kube::Error {
    loop {
        tokio::time::sleep(RENEWAL).await;
        if let Err(error) = take(cluster).await {
            return error;
        }
    }
}
