//! The leader's workers. Each takes an owner from the queue and makes its annotation true.

use std::sync::Arc;
use std::time::Instant;

use kube::Api;
use serde_json::json;
use tokio::task::JoinSet;
use tracing::info;

use super::annotation;
use super::sweep;
use super::workload::Owner;
use crate::engine::diagnose::kueue::keys::WORKLOAD_NAME;
use crate::server::Server;
use crate::server::runtime::metadata::Metadata;
use crate::server::runtime::queue::Task;
use crate::server::runtime::writer::{Failure, KindInNamespace};
use crate::server::runtime::{annotations, read, tasks};

/// This many are enough to reach the rate limit when other webhooks make each patch slow.
const WORKERS: usize = 16;

/// About four minutes of work. A later sweep finds what did not fit.
const MOST_QUEUED: usize = 25_000;

/// Runs on the leader until the future is dropped. Each worker is a task of its own, so that none
/// delays the renewal of the Lease.
pub async fn annotate_owners(server: &Arc<Server>) {
    // Until the index is complete, true annotations would look wrong.
    let mut listed = server.workloads.listed.subscribe();
    let _ = listed.wait_for(|listed| *listed).await;
    let _open = server.workloads.queue.open_for(MOST_QUEUED);
    let mut workers = JoinSet::new();
    for _ in 0..WORKERS {
        workers.spawn(work(server.clone()));
    }
    tokio::join!(
        tasks::propagate_panic(&mut workers),
        sweep::keep_sweeping(server)
    );
}

async fn work(server: Arc<Server>) {
    let queue = &server.workloads.queue;
    loop {
        let task = queue.next().await;
        let retry_at = attempt(&server, &task).await;
        queue.finish(&task.key, retry_at);
        // A task of a paused kind awaits nothing, and a long run of them must not hog the thread.
        tokio::task::consume_budget().await;
    }
}

/// Tries to correct one owner. Returns when to try again, if ever.
async fn attempt(server: &Server, task: &Task<Arc<Owner>>) -> Option<Instant> {
    let writer = &server.writer;
    let owner = &task.key;
    let place = owner.place();
    if let Some(time) = writer.paused_until(&place, Instant::now()) {
        return retry_if_still_owner(server, owner, time);
    }
    let Err(failure) = reconcile(server, task).await else {
        return None;
    };
    let time = writer.failed(&place, &owner.name, &failure, task.failures, Instant::now());
    if failure.concerns_the_kind() {
        retry_if_still_owner(server, owner, time)
    } else {
        Some(time)
    }
}

/// An owner of a kind that we cannot write is dropped once its Workloads are gone. Otherwise the
/// queue would only ever grow.
fn retry_if_still_owner(server: &Server, owner: &Owner, time: Instant) -> Option<Instant> {
    server.workloads.value(owner).is_some().then_some(time)
}

async fn reconcile(server: &Server, task: &Task<Arc<Owner>>) -> Result<(), Failure> {
    let owner = &task.key;
    let kind = server
        .cluster
        .kinds
        .find_untrusted(&owner.group, &owner.kind)
        .await?
        .ok_or(Failure::UnknownKind)?;
    // No job is cluster-scoped, and a tenant's Workload must not put its name on what is.
    if !kind.namespaced {
        return Ok(());
    }
    let client = server.cluster.client.clone();
    let api = Api::namespaced_with(client, &owner.namespace, &kind.resource);
    match annotate(server, &api, task).await {
        Ok(()) => Ok(()),
        // The Workload gives a name that no object can have, so there is nothing to annotate.
        Err(kube::Error::BuildRequest(_)) => Ok(()),
        Err(kube::Error::Api(status)) if status.code == 404 => {
            // A 404 names the object if that is what is missing. Otherwise the version that we
            // cached has stopped being served.
            if let Some(details) = &status.details
                && !details.name.is_empty()
            {
                return Ok(());
            }
            server.cluster.kinds.forget(&owner.group);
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
    server.writer.pace_read().await;
    let job = read::get(api, &owner.name).await?.metadata;
    let changes = annotation::corrections(server, owner, &job);
    if job.uid.as_ref() != Some(&owner.uid) || changes.is_empty() {
        return Ok(());
    }

    annotations::check_patchable(&job)?;
    // With the UID, the patch cannot land on a new object of the same name.
    let patch = json!({"metadata": {"uid": owner.uid, "annotations": changes}});
    server.writer.patch(api, &owner.name, &patch).await?;
    if let Some(since) = task.changed_at {
        server
            .metrics
            .annotation_lag
            .observe(since.elapsed().as_secs_f64());
    }
    let KindInNamespace { kind, namespace } = owner.place();
    let name = &owner.name;
    match changes.get(WORKLOAD_NAME) {
        Some(Some(workload)) => info!(kind, namespace, name, workload, "annotated"),
        Some(None) => info!(kind, namespace, name, "removed the annotation"),
        None => info!(kind, namespace, name, "removed stamps that no Printer made"),
    }
    Ok(())
}
