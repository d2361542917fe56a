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
        server.workloads.record(event);
        let dropped = std::mem::take(&mut server.workloads.index.write().dropped);
        server.metrics.workloads_dropped.inc_by(dropped);
    })
    .await;
}

impl Workloads {
    /// Updates the index, and queues the owners whose value the event changes.
    fn record(&self, event: Event<ApiWorkload>) {
        match event {
            Event::Init => self.index.write().start_list(),
            Event::InitApply(object) | Event::Apply(object) => {
                let changed = self.index.write().apply(object.workload);
                self.queue.add(changed, Priority::Change);
            }
            Event::Delete(object) => {
                let changed = self.index.write().remove(object.workload);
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
