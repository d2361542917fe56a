//! The leader's workers: each takes an owner from the queue and makes its annotation true.

use std::sync::Arc;
use std::time::Instant;

use kube::Api;
use serde_json::json;
use tracing::info;

use super::annotation;
use super::sweep;
use super::workload::Owner;
use crate::engine::diagnose::kueue::keys::WORKLOAD_NAME;
use crate::server::Server;
use crate::server::metadata::Metadata;
use crate::server::queue::Task;
use crate::server::writer::Failure;

/// Enough to keep up with the rate limit when other webhooks make each patch slow.
const WORKERS: usize = 16;

/// Runs until dropped.
pub async fn annotate_owners(server: &Server) {
    // Against half an index, true annotations would look stale.
    let _ = server
        .workloads
        .listed
        .subscribe()
        .wait_for(|listed| *listed)
        .await;
    let _open = server.workloads.queue.open();
    let workers = futures::future::join_all((0..WORKERS).map(|_| work(server)));
    tokio::join!(workers, sweep::keep_sweeping(server));
}

async fn work(server: &Server) {
    let queue = &server.workloads.queue;
    loop {
        let task = queue.next().await;
        queue.finish(&task.key, attempt(server, &task).await);
        // A held task awaits nothing, and a long run of them must not starve the Lease.
        tokio::task::consume_budget().await;
    }
}

/// Returns when to try again, if at all.
async fn attempt(server: &Server, task: &Task<Arc<Owner>>) -> Option<Instant> {
    let owner = &task.key;
    let scope = owner.scope();
    // Owners that we cannot reach leave the queue with their Workloads, or it would only grow.
    let if_still_owner = |time| server.workloads.index.read().value(owner).map(|_| time);

    if let Some(time) = server.writer.held_until(&scope, Instant::now()) {
        return if_still_owner(time);
    }
    if task.failures > 0 {
        server.writer.pace().await;
    }
    let failure = reconcile(server, task).await.err()?;
    let time = server
        .writer
        .failed(&scope, &owner.name, &failure, task.failures, Instant::now());
    if failure.concerns_the_kind() {
        if_still_owner(time)
    } else {
        Some(time)
    }
}

async fn reconcile(server: &Server, task: &Task<Arc<Owner>>) -> Result<(), Failure> {
    let owner = &task.key;
    let kind = server
        .kinds
        .find(&owner.group, &owner.kind)
        .await?
        .ok_or(Failure::UnknownKind)?;
    let api = if kind.namespaced {
        Api::namespaced_with(server.client.clone(), &owner.namespace, &kind.resource)
    } else {
        Api::all_with(server.client.clone(), &kind.resource)
    };
    match annotate(server, &api, task).await {
        Ok(()) => Ok(()),
        // No object can have the name that the Workload gives.
        Err(kube::Error::BuildRequest(_)) => Ok(()),
        Err(kube::Error::Api(status)) if status.code == 404 => {
            // A 404 names the object if that is what is missing. If not, the version has gone.
            if status
                .details
                .as_ref()
                .is_some_and(|details| !details.name.is_empty())
            {
                return Ok(());
            }
            server.kinds.forget(&owner.group);
            Err(kube::Error::Api(status).into())
        }
        Err(error) => Err(error.into()),
    }
}

async fn annotate(
    server: &Server,
    api: &Api<Metadata>,
    task: &Task<Arc<Owner>>,
) -> kube::Result<()> {
    let owner = &task.key;
    let job = api.get(&owner.name).await?.metadata;
    let owned = server.workloads.index.read().value(owner);
    let wanted = annotation::wanted(&job, owned.as_deref());
    if job.uid.as_ref() != Some(&owner.uid) || annotation::current(&job) == wanted {
        return Ok(());
    }

    // The UID keeps the patch off a successor of the same name.
    let patch = json!({"metadata": {"uid": owner.uid, "annotations": {WORKLOAD_NAME: wanted}}});
    server.writer.patch(api, &owner.name, &patch).await?;
    if let Some(since) = task.news_since {
        server
            .metrics
            .annotation_lag
            .observe(since.elapsed().as_secs_f64());
    }
    let (kind, namespace, name) = (owner.scope().kind, &owner.namespace, &owner.name);
    match wanted {
        Some(workload) => info!(kind, namespace, name, workload, "annotated"),
        None => info!(kind, namespace, name, "removed the annotation"),
    }
    Ok(())
}
