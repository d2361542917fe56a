//! Keeps the `flavors` annotation on Kueue's LocalQueues.
//!
//! It caches the specs of ClusterQueues and ResourceFlavors. Whenever one changes, it lists the
//! LocalQueues again, and queues those whose annotation is wrong.

use std::sync::Arc;
use std::time::Duration;

use super::corrector::Purpose;
use super::watchers;
use crate::base::object::GroupKind;
use crate::base::value::Value;
use crate::engine::diagnose::kueue::keys::KUEUE_GROUP;
use crate::engine::publish::flavors;
use crate::server::Server;
use crate::server::runtime::annotations::{self, Changes};
use crate::server::runtime::cache::Cache;
use crate::server::runtime::raw_object::RawObject;
use crate::server::runtime::retry::Retry;

/// Lets the changes of one apply arrive together, so that they cause one list.
const DEBOUNCE: Duration = Duration::from_secs(1);

/// How long to wait before asking again, while the cluster does not serve LocalQueues.
const ABSENT_POLL: Duration = Duration::from_secs(5);

/// Only specs are cached, so the frequent status changes of a busy queue wake nothing.
#[derive(Default)]
pub struct Specs {
    cluster_queues: Cache<Value>,
    flavors: Cache<Value>,
}

impl Specs {
    /// The changes that a LocalQueue's annotations need. There are none until both caches are full.
    pub fn changes(&self, local_queue: &RawObject) -> Changes {
        let (Some(queues), Some(specs)) = (self.cluster_queues.get(), self.flavors.get()) else {
            return Changes::new();
        };
        let object = local_queue.parse_bounded().unwrap_or_default();
        let value = match queues.get(object.at("spec.clusterQueue").str()) {
            Some(queue) => flavors::annotation(queue, &specs),
            None => None,
        };
        annotations::change(&local_queue.metadata, flavors::KEY, value.as_deref())
    }
}

/// Runs on the leader until the future is dropped.
pub async fn keep(server: Arc<Server>) {
    let specs = &server.publishing.flavors;
    // What an earlier term as leader left may be out of date.
    specs.cluster_queues.clear();
    specs.flavors.clear();
    let cluster_queue = GroupKind::new(KUEUE_GROUP, "ClusterQueue");
    let flavor = GroupKind::new(KUEUE_GROUP, "ResourceFlavor");
    tokio::join!(
        specs
            .cluster_queues
            .follow(&server.cluster, cluster_queue, spec),
        specs.flavors.follow(&server.cluster, flavor, spec),
        relist_on_every_change(&server),
    );
}

fn spec(object: RawObject) -> Value {
    object.parse()["spec"].clone()
}

async fn relist_on_every_change(server: &Server) {
    let specs = &server.publishing.flavors;
    let mut queue_changes = specs.cluster_queues.subscribe();
    let mut flavor_changes = specs.flavors.subscribe();
    loop {
        tokio::time::sleep(DEBOUNCE).await;
        queue_changes.mark_unchanged();
        flavor_changes.mark_unchanged();
        tokio::select! {
            () = watch_local_queues(server) => {}
            _ = queue_changes.changed() => {}
            _ = flavor_changes.changed() => {}
        }
    }
}

async fn watch_local_queues(server: &Server) {
    let kinds = &server.cluster.kinds;
    let mut retry = Retry::fast("watch LocalQueues");
    loop {
        match kinds.find(KUEUE_GROUP, "LocalQueue").await {
            Ok(Some(kind)) => {
                let resource = Arc::new(kind.resource);
                watchers::queue_outdated(server, Purpose::Flavors, &resource, &mut retry, None)
                    .await;
                kinds.forget(KUEUE_GROUP);
            }
            Ok(None) => tokio::time::sleep(ABSENT_POLL).await,
            Err(error) => retry.failed(&error).await,
        }
    }
}
