//! The leader's workers: each takes an object from the queue and brings it into line.

use std::sync::Arc;
use std::time::{Duration, Instant};

use kube::api::ApiResource;
use kube::{Api, ResourceExt};
use serde_json::json;
use tracing::info;

use super::crd::Crd;
use crate::base::object::GroupKind;
use crate::engine::publish;
use crate::server::annotations::{self, Changes};
use crate::server::queue::Task;
use crate::server::whole::Whole;
use crate::server::writer::{Failure, Scope};
use crate::server::{Server, watch::Watched};

/// The API server takes a moment to load a new rule, and each replica to load a new Printer.
const SETTLING_TRIES: u32 = 4;
const SETTLING_PAUSE: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Purpose {
    Stamps,
    Flavors,
    Columns,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    pub purpose: Purpose,
    pub resource: Arc<ApiResource>,
    pub namespace: Option<String>,
    pub name: String,
}

impl Target {
    pub fn new(purpose: Purpose, resource: &Arc<ApiResource>, object: &Whole) -> Self {
        Self {
            purpose,
            resource: resource.clone(),
            namespace: object.namespace(),
            name: object.name_any(),
        }
    }

    pub fn scope(&self) -> Scope {
        let kind = GroupKind::new(&self.resource.group, &self.resource.kind).to_string();
        Scope {
            kind,
            namespace: self.namespace.clone().unwrap_or_default(),
        }
    }

    /// The changes of annotations that the object is due.
    pub fn changes(&self, server: &Server, object: &Whole) -> Changes {
        if self.purpose == Purpose::Flavors {
            return server.publishing.flavors.changes(object);
        }
        let Some(printers) = server.printers.compiled() else {
            return Changes::new();
        };
        let ApiResource {
            group,
            version,
            api_version,
            kind,
            ..
        } = &*self.resource;
        let stamps = printers
            .publication(group, kind, version)
            .map(|publication| {
                // The items of a built-in kind's list do not say what they are.
                let typed = object
                    .parse()
                    .with("apiVersion", api_version.as_str())
                    .with("kind", kind.as_str());
                tokio::task::block_in_place(|| publication.stamps(&typed))
            });
        annotations::changes(
            &object.metadata,
            publish::is_stamp,
            stamps.unwrap_or_default(),
        )
    }

    fn api<T: Watched<Scope = kube::core::DynamicResourceScope>>(&self, server: &Server) -> Api<T> {
        match &self.namespace {
            Some(namespace) => {
                Api::namespaced_with(server.client.clone(), namespace, &*self.resource)
            }
            None => Api::all_with(server.client.clone(), &*self.resource),
        }
    }
}

pub async fn work(server: Arc<Server>) {
    let queue = &server.publishing.queue;
    loop {
        let task = queue.next().await;
        queue.finish(&task.key, attempt(&server, &task).await);
        if queue.len() == 0 {
            server.publishing.progress.notify_one();
        }
        tokio::task::consume_budget().await;
    }
}

/// Returns when to try again, if at all.
async fn attempt(
    server: &Server,
    Task {
        key: target,
        failures,
        ..
    }: &Task<Target>,
) -> Option<Instant> {
    let scope = target.scope();
    if let Some(time) = server.writer.held_until(&scope, Instant::now()) {
        return Some(time);
    }
    server.writer.pace_bulk().await;
    let outcome = match target.purpose {
        Purpose::Columns => readmit(server, target).await,
        Purpose::Stamps | Purpose::Flavors => annotate(server, target).await.map(|()| true),
    };
    let (failure, failures) = match outcome {
        Ok(true) => return None,
        Ok(false) if *failures < SETTLING_TRIES => return Some(Instant::now() + SETTLING_PAUSE),
        Ok(false) => (Failure::NotCalled, failures - SETTLING_TRIES),
        // It is gone, or has changed, and then its follower sees it again.
        Err(kube::Error::Api(status)) if matches!(status.code, 404 | 409) => return None,
        Err(error) => (error.into(), *failures),
    };
    Some(
        server
            .writer
            .failed(&scope, &target.name, &failure, failures, Instant::now()),
    )
}

async fn annotate(server: &Server, target: &Target) -> kube::Result<()> {
    let object: Whole = target.api(server).get(&target.name).await?;
    let changes = target.changes(server, &object);
    if !changes.is_empty() {
        // The version keeps what was made from an older spec off a newer one.
        let patch = json!({"metadata": {"resourceVersion": object.resource_version(), "annotations": changes}});
        server
            .writer
            .patch::<Whole>(&target.api(server), &target.name, &patch)
            .await?;
        let Scope { kind, namespace } = target.scope();
        info!(kind, namespace, name = target.name, "stamped");
    }
    Ok(())
}

/// Sends a CRD through our webhook with an empty patch. Were we to patch its columns, we would own `spec.versions`,
/// and its installer's next upgrade would be a conflict. Returns whether it is now in line.
async fn readmit(server: &Server, target: &Target) -> kube::Result<bool> {
    let crds = target.api::<Crd>(server);
    let is_in_line = |crd: Crd| {
        server
            .printers
            .compiled()
            .is_none_or(|printers| crd.spec.is_in_line(&printers))
    };
    if is_in_line(crds.get(&target.name).await?) {
        return Ok(true);
    }
    let done = is_in_line(server.writer.patch(&crds, &target.name, &json!({})).await?);
    if done {
        info!(name = target.name, "brought a CRD's columns into line");
    }
    Ok(done)
}
