//! Keeps the index in step with the cluster.

use std::sync::Arc;

use kube::runtime::watcher::Event;

use super::Workloads;
use super::workload::ApiWorkload;
use crate::engine::diagnose::kueue::keys;
use crate::server::Server;
use crate::server::runtime::queue::Priority;
use crate::server::runtime::watch;

/// Runs on every replica, since each answers reviews from its own index.
pub async fn watch(server: Arc<Server>) {
    watch::kind(&server.cluster, keys::workload_kind(), |event| {
        server.workloads.record(event)
    })
    .await;
}

impl Workloads {
    /// Updates the index, and queues the owners whose value the event changes.
    fn record(&self, event: Event<ApiWorkload>) {
        match event {
            Event::Init => self.index.write().start_list(),
            Event::InitApply(workload) | Event::Apply(workload) => {
                let changed = self.index.write().apply(workload.into());
                self.queue.add(changed, Priority::Change);
            }
            Event::Delete(workload) => {
                let changed = self.index.write().remove(workload.into());
                self.queue.add(changed, Priority::Change);
            }
            Event::InitDone => {
                let changed = self.index.write().finish_list();
                self.queue.add(changed, Priority::Change);
                self.listed.send_replace(true);
            }
        }
    }
}
