//! Finds the annotations that are wrong although no Workload is changing. The job may be older than
//! the server, its Workload may have gone while the server was down, or an edit may have got past
//! the webhook, which fails open.
//!
//! It lists the metadata of every job kind and then watches it. No job is kept.

use std::sync::Arc;
use std::time::{Duration, Instant};

use kube::Api;
use kube::api::{ApiResource, ListParams};
use kube::runtime::watcher::Event;
use tokio::sync::oneshot;
use tokio::task::JoinSet;
use tracing::{info, warn};

use super::annotation;
use super::job_kinds::{self, JobKind};
use super::workload::Owner;
use crate::base::object::GroupKind;
use crate::server::Server;
use crate::server::runtime::metadata::{LeanMeta, Metadata};
use crate::server::runtime::queue::Priority;
use crate::server::runtime::retry::Retry;
use crate::server::runtime::watch::{self, Watched};
use crate::server::runtime::{read, tasks};

const INTERVAL: Duration = Duration::from_secs(30 * 60);

/// A tenant can make the queue overflow, and must not be able to have us list every Pod at will.
const INTERVAL_AFTER_OVERFLOW: Duration = Duration::from_secs(5 * 60);

/// The base rights do not let us watch for new kinds or new rights.
const KINDS_POLL: Duration = Duration::from_secs(60);

/// Sweeps at once, and again when that is due or the Workloads had to be listed again.
pub async fn keep_sweeping(server: &Arc<Server>) {
    // Until the Printers are compiled, it is not known which kinds may have stamps.
    let _ = server.printers.subscribe().wait_for(Option::is_some).await;
    let mut listed = server.workloads.listed.subscribe();
    let mut retry = Retry::slow("sweep");
    loop {
        let kinds = match job_kinds::read(&server.cluster).await {
            Ok(kinds) => kinds,
            Err(error) => {
                retry.failed(&error).await;
                continue;
            }
        };
        retry.succeeded();
        queue_unlisted_owners(server, &kinds);
        let mut followers = spawn_followers(server, &kinds);
        tokio::select! {
            () = next_sweep(server, &kinds) => {}
            _ = listed.changed() => {}
            () = tasks::propagate_panic(&mut followers) => {}
        }
    }
}

/// Waits until it is time to sweep again.
async fn next_sweep(server: &Server, kinds: &[JobKind]) {
    let start = Instant::now();
    while start.elapsed() < INTERVAL {
        tokio::time::sleep(KINDS_POLL).await;
        if start.elapsed() >= INTERVAL_AFTER_OVERFLOW && server.workloads.queue.take_overflow() {
            warn!("the queue was full; sweeping for the jobs that it dropped");
            return;
        }
        if let Ok(now) = job_kinds::read(&server.cluster).await
            && now != kinds
        {
            return;
        }
    }
}

/// The owners of a kind that we cannot list are checked one by one, which also reports missing
/// rights on them.
fn queue_unlisted_owners(server: &Server, kinds: &[JobKind]) {
    let mut unlisted = Vec::new();
    for owner in server.workloads.index.read().owners() {
        let mut listed = kinds.iter().map(|kind| &kind.resource);
        if !listed.any(|kind| kind.group == owner.group && kind.kind == owner.kind) {
            unlisted.push(owner.clone());
        }
    }
    server.workloads.queue.add(unlisted, Priority::Backlog);
}

/// Each kind has a task of its own, so that none holds up another, or the renewal of the Lease.
fn spawn_followers(server: &Arc<Server>, kinds: &[JobKind]) -> JoinSet<()> {
    let mut followers = JoinSet::new();
    let mut lists = Vec::new();
    for kind in kinds {
        let (listed, list) = oneshot::channel();
        lists.push(list);
        let (server, resource) = (server.clone(), kind.resource.clone());
        if kind.may_watch {
            followers.spawn(watch_jobs(server, resource, listed));
        } else {
            followers.spawn(list_jobs(server, resource, listed));
        }
    }
    let server = server.clone();
    followers.spawn(async move {
        futures::future::join_all(lists).await;
        info!(queued = server.workloads.queue.len(), "swept");
    });
    followers
}

async fn watch_jobs(server: Arc<Server>, resource: ApiResource, listed: oneshot::Sender<()>) {
    let kind = GroupKind::new(&resource.group, &resource.kind);
    let mut retry = Retry::fast(format!("watch {kind}"));
    let mut listed = Some(listed);
    let mut record = |event: Event<Metadata>| match event {
        Event::InitApply(job) | Event::Apply(job) => check(&server, &resource, &job.metadata),
        Event::InitDone => {
            if let Some(listed) = listed.take() {
                let _ = listed.send(());
            }
        }
        Event::Delete(job) => server.verdicts.notice(&resource, &job.metadata),
        Event::Init => {}
    };
    loop {
        watch::version(&server.cluster, &resource, &mut retry, &mut record).await;
    }
}

async fn list_jobs(server: Arc<Server>, resource: ApiResource, listed: oneshot::Sender<()>) {
    let kind = GroupKind::new(&resource.group, &resource.kind);
    warn!(%kind, "may not watch this kind, so a forged annotation can last until the next sweep");
    let mut retry = Retry::slow(format!("list {kind}"));
    let jobs = Api::all_with(server.cluster.client.clone(), &resource);
    let params = ListParams::default().limit(Metadata::PAGE);
    let each = |job: Metadata| check(&server, &resource, &job.metadata);
    while let Err(error) = read::list(&jobs, &params, each).await {
        retry.failed(&error).await;
    }
    let _ = listed.send(());
}

/// Queues a job if its annotations are wrong.
fn check(server: &Server, resource: &ApiResource, job: &LeanMeta) {
    server.verdicts.notice(resource, job);
    let Some(owner) = Owner::of(&resource.group, &resource.kind, job) else {
        return;
    };
    if !annotation::corrections(server, &owner, job).is_empty() {
        // `Priority::Change` would end a back-off, and a tenant decides how often a job changes.
        let queue = &server.workloads.queue;
        queue.add([Arc::new(owner)], Priority::Backlog);
    }
}
