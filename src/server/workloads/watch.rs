//! Keeps the index in step with the cluster.

use std::sync::Arc;

use kube::runtime::watcher::Event;

use super::Workloads;
use super::workload::Served;
use crate::engine::diagnose::kueue::keys;
use crate::server::queue::Lane;
use crate::server::{Server, watch};

pub async fn watch(server: Arc<Server>) {
    watch::kind(&server, keys::workload_kind(), |event| {
        server.workloads.record(event)
    })
    .await;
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
