//! Keeps the `flavors` annotation on LocalQueues.

use std::sync::Arc;
use std::time::Duration;

use super::corrector::Purpose;
use super::followers;
use crate::base::object::GroupKind;
use crate::base::value::Value;
use crate::engine::diagnose::kueue::keys::KUEUE_GROUP;
use crate::engine::publish::flavors;
use crate::server::Server;
use crate::server::annotations::{self, Changes};
use crate::server::mirror::Mirror;
use crate::server::retry::Retry;
use crate::server::whole::Whole;

/// Lets the changes of one apply arrive together.
const PAUSE: Duration = Duration::from_secs(1);

/// Only specs are kept, so the status changes of a busy queue wake nothing.
#[derive(Default)]
pub struct Specs {
    cluster_queues: Mirror<Value>,
    flavors: Mirror<Value>,
}

impl Specs {
    pub fn changes(&self, local_queue: &Whole) -> Changes {
        let (Some(queues), Some(specs)) = (self.cluster_queues.get(), self.flavors.get()) else {
            return Changes::new();
        };
        let queue = queues.get(local_queue.parse().at("spec.clusterQueue").str());
        let value = queue.and_then(|queue| flavors::annotation(queue, |name| specs.get(name)));
        annotations::change(&local_queue.metadata, flavors::KEY, value.as_deref())
    }
}

pub async fn keep(server: Arc<Server>) {
    let Specs {
        cluster_queues,
        flavors,
    } = &server.publishing.flavors;
    // What an earlier term as leader left may be out of date.
    cluster_queues.clear();
    flavors.clear();
    let spec = |object: Whole| object.parse()["spec"].clone();
    let check_on_every_change = async {
        let (mut queue_changes, mut flavor_changes) =
            (cluster_queues.subscribe(), flavors.subscribe());
        loop {
            tokio::time::sleep(PAUSE).await;
            queue_changes.mark_unchanged();
            flavor_changes.mark_unchanged();
            tokio::select! {
                () = follow_local_queues(&server) => {}
                _ = queue_changes.changed() => {}
                _ = flavor_changes.changed() => {}
            }
        }
    };
    tokio::join!(
        cluster_queues.follow(&server, GroupKind::new(KUEUE_GROUP, "ClusterQueue"), spec),
        flavors.follow(&server, GroupKind::new(KUEUE_GROUP, "ResourceFlavor"), spec),
        check_on_every_change,
    );
}

async fn follow_local_queues(server: &Server) {
    let mut retry = Retry::eager("watch LocalQueues");
    loop {
        match server.kinds.find(KUEUE_GROUP, "LocalQueue").await {
            Ok(Some(kind)) => {
                followers::follow(
                    server,
                    Purpose::Flavors,
                    &Arc::new(kind.resource),
                    &mut retry,
                    || (),
                )
                .await;
                server.kinds.forget(KUEUE_GROUP);
            }
            Ok(None) => tokio::time::sleep(5 * PAUSE).await,
            Err(error) => retry.failed(&error).await,
        }
    }
}
