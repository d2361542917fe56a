//! The leader's workers. Each takes a job from the queue, and writes or removes its verdict.

use std::sync::Arc;
use std::time::{Duration, Instant};

use kube::Api;
use serde_json::json;
use tracing::info;

use super::record::Annotation;
use crate::base::reference::Reference;
use crate::engine::model::StoredVerdict;
use crate::server::Server;
use crate::server::runtime::metadata::Metadata;
use crate::server::runtime::writer::{Failure, KindInNamespace};
use crate::server::runtime::{annotations, read};

/// How long to wait before looking again at a job whose kind is still being listed.
const LIST_POLL: Duration = Duration::from_secs(2);

/// What is to be done to a job.
enum Work {
    Nothing,
    Write {
        uid: String,
        value: Annotation,
    },
    /// It is not among the queued jobs, so any verdict that it has must go.
    Clear,
    /// Whether it is among them is not known yet.
    Wait,
}

pub fn place(job: &Reference) -> KindInNamespace {
    KindInNamespace {
        kind: job.kind.to_string(),
        namespace: job.namespace.clone().unwrap_or_default(),
    }
}

/// Runs one worker. It never returns.
pub async fn work(server: Arc<Server>) {
    let queue = &server.verdicts.queue;
    loop {
        let task = queue.next().await;
        let retry_at = attempt(&server, &task.key, task.failures).await;
        queue.finish(&task.key, retry_at);
        // A task that has nothing to do awaits nothing, and a long run of them must not hog the thread.
        tokio::task::consume_budget().await;
    }
}

fn work_for(server: &Server, job: &Reference) -> Work {
    let mut mirror = server.verdicts.mirror.lock();
    let is_complete = !server.annotates_verdicts || mirror.knows_all(&job.kind);
    match mirror.job(job) {
        Some(held) => match held.record.correction() {
            Some(value) => Work::Write {
                uid: held.uid.clone(),
                value: value.clone(),
            },
            None => Work::Nothing,
        },
        None if is_complete => Work::Clear,
        None => Work::Wait,
    }
}

/// Returns when to try again, if ever.
async fn attempt(server: &Server, job: &Reference, failures: u32) -> Option<Instant> {
    // While Kueue is down its webhook refuses every job's patch, and all of them are tried again.
    if failures > 0 && matches!(work_for(server, job), Work::Write { .. }) {
        server.writer.pace_bulk().await;
    }
    let place = place(job);
    let paused_until = server.writer.paused_until(&place, Instant::now());
    let outcome = match work_for(server, job) {
        Work::Nothing => return None,
        Work::Wait => return Some(Instant::now() + LIST_POLL),
        _ if paused_until.is_some() => return paused_until,
        Work::Write { uid, value } => write(server, job, &uid, &value).await,
        Work::Clear => clear(server, job).await,
    };
    match outcome {
        Ok(()) => None,
        // The job is gone, and its watch will say so.
        Err(kube::Error::Api(status)) if status.is_not_found() => None,
        Err(error) => {
            let failure = Failure::from(error);
            Some(
                server
                    .writer
                    .failed(&place, &job.name, &failure, failures, Instant::now()),
            )
        }
    }
}

async fn api(server: &Server, job: &Reference) -> kube::Result<Option<Api<Metadata>>> {
    let cluster = &server.cluster;
    let kind = cluster.kinds.find(&job.kind.group, &job.kind.kind).await?;
    let (Some(kind), Some(namespace)) = (kind, &job.namespace) else {
        return Ok(None);
    };
    Ok(Some(Api::namespaced_with(
        cluster.client.clone(),
        namespace,
        &kind.resource,
    )))
}

async fn write(
    server: &Server,
    job: &Reference,
    uid: &str,
    value: &Annotation,
) -> kube::Result<()> {
    let Some(api) = api(server, job).await? else {
        return Ok(());
    };
    // With the UID, the patch cannot land on a new object of the same name.
    let patch = json!({"metadata": {"uid": uid, "annotations": {StoredVerdict::KEY: value}}});
    server.writer.patch(&api, &job.name, &patch).await?;
    if let Some(held) = server.verdicts.mirror.lock().job(job) {
        held.wrote(value);
    }
    let KindInNamespace { kind, namespace } = place(job);
    let name = &job.name;
    match value.as_deref().and_then(StoredVerdict::parse) {
        Some(verdict) => {
            let (state, reason) = (verdict.state.to_string(), verdict.code());
            info!(kind, namespace, name, state, reason, "wrote a verdict");
        }
        None => info!(kind, namespace, name, "removed the verdict"),
    }
    Ok(())
}

/// It looks first, since most such jobs have just been deleted.
async fn clear(server: &Server, job: &Reference) -> kube::Result<()> {
    let Some(api) = api(server, job).await? else {
        return Ok(());
    };
    server.writer.pace_read().await;
    let stored = read::get(&api, &job.name).await?.metadata;
    if stored.annotation(StoredVerdict::KEY).is_none() {
        return Ok(());
    }
    annotations::check_patchable(&stored)?;
    write(
        server,
        job,
        stored.uid.as_deref().unwrap_or_default(),
        &None,
    )
    .await
}
