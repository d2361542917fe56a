//! Keeps the index in step with the cluster, whether or not Kueue is there yet.

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures::StreamExt;
use kube::Api;
use kube::api::ApiResource;
use kube::runtime::watcher::{self, Event};
use tracing::info;

use super::Workloads;
use super::workload::{GROUP, KIND, Served};
use crate::server::queue::Lane;
use crate::server::retry::Retry;
use crate::server::{Server, api};

const KUEUE_POLL: Duration = Duration::from_secs(2);

pub async fn watch(server: Arc<Server>) {
    let mut retry = Retry::eager("watch Workloads");
    let mut known_absent = false;
    loop {
        server.kinds.forget(GROUP);
        match server.kinds.find(GROUP, KIND).await {
            Ok(Some(kind)) => {
                known_absent = false;
                follow(&server, &kind.resource, &mut retry).await;
            }
            Ok(None) => {
                retry.succeeded();
                if !std::mem::replace(&mut known_absent, true) {
                    info!("Kueue is not installed; waiting for its Workload kind");
                    server.workloads.record(Event::Init);
                    server.workloads.record(Event::InitDone);
                }
                tokio::time::sleep(KUEUE_POLL).await;
            }
            Err(error) => retry.failed(&error).await,
        }
    }
}

/// Returns when this version can no longer be followed.
async fn follow(server: &Server, resource: &ApiResource, retry: &mut Retry) {
    let workloads = Api::<Served>::all_with(server.client.clone(), resource);
    let mut events = pin!(watcher::watcher(workloads, api::watch_config()));
    while let Some(event) = events.next().await {
        match event {
            Ok(event) => {
                let listed = matches!(event, Event::InitDone);
                if listed || matches!(event, Event::Apply(_) | Event::Delete(_)) {
                    retry.succeeded();
                }
                server.workloads.record(event);
                if listed {
                    let count = server.workloads.index.read().len();
                    info!(count, version = resource.version, "listed the Workloads");
                }
            }
            Err(error) => match status_code(&error) {
                // The watch expired, which is routine: the watcher lists again.
                Some(410) if matches!(error, watcher::Error::WatchError(_)) => {}
                // The version is no longer served, or etcd went back to a backup.
                Some(404 | 410 | 504) => return retry.failed(&error).await,
                _ => retry.failed(&error).await,
            },
        }
    }
}

fn status_code(error: &watcher::Error) -> Option<u16> {
    match error {
        watcher::Error::InitialListFailed(kube::Error::Api(status))
        | watcher::Error::WatchStartFailed(kube::Error::Api(status))
        | watcher::Error::WatchFailed(kube::Error::Api(status))
        | watcher::Error::WatchError(status) => Some(status.code),
        _ => None,
    }
}

impl Workloads {
    fn record(&self, event: Event<Served>) {
        match event {
            Event::Init => self.index.write().start_list(),
            Event::InitApply(workload) | Event::Apply(workload) => {
                let changed = self.index.write().apply(workload.into());
                self.queue.add(changed, Lane::News);
            }
            Event::Delete(workload) => {
                let changed = self.index.write().remove(workload.into());
                self.queue.add(changed, Lane::News);
            }
            Event::InitDone => {
                let changed = self.index.write().finish_list();
                self.queue.add(changed, Lane::News);
                self.listed.send_replace(true);
            }
        }
    }
}
