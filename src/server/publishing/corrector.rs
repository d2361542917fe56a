//! The leader's workers. Each takes an object or a CRD from the queue and corrects it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use kube::api::ApiResource;
use kube::core::DynamicResourceScope;
use kube::{Api, ResourceExt};
use serde_json::json;
use tracing::info;

use super::crd::Crd;
use crate::base::object::GroupKind;
use crate::engine::publish::{self, Stamps};
use crate::server::Server;
use crate::server::runtime::annotations::{self, Changes};
use crate::server::runtime::queue::Namespaced;
use crate::server::runtime::raw_object::RawObject;
use crate::server::runtime::read;
use crate::server::runtime::watch::Watched;
use crate::server::runtime::writer::{Failure, KindInNamespace};

/// The API server takes a moment to load a new webhook rule, and each replica to load a new
/// Printer. So a CRD that comes back unchanged is tried this often before it counts as a failure.
const SETTLING_TRIES: u32 = 4;
const SETTLING_PAUSE: Duration = Duration::from_secs(1);

/// What is to be corrected on a [`Target`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Purpose {
    Stamps,
    Flavors,
    Columns,
}

/// An object or a CRD that needs correcting.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    pub purpose: Purpose,
    pub resource: Arc<ApiResource>,
    pub namespace: Option<String>,
    pub name: String,
}

impl Target {
    pub fn new(purpose: Purpose, resource: &Arc<ApiResource>, object: &RawObject) -> Self {
        Self {
            purpose,
            resource: resource.clone(),
            namespace: object.namespace(),
            name: object.name_any(),
        }
    }

    pub fn place(&self) -> KindInNamespace {
        KindInNamespace {
            kind: GroupKind::new(&self.resource.group, &self.resource.kind).to_string(),
            namespace: self.namespace.clone().unwrap_or_default(),
        }
    }

    /// The changes that `object`, which is this target as last read, needs in its annotations.
    pub fn changes(&self, server: &Server, object: &RawObject) -> Changes {
        if self.purpose == Purpose::Flavors {
            return server.publishing.flavors.changes(object);
        }
        let Some(printers) = server.printers.compiled() else {
            return Changes::new();
        };
        let resource = &self.resource;
        let mut stamps = Stamps::new();
        if let Some(publication) =
            printers.publication(&resource.group, &resource.kind, &resource.version)
            && let Some(parsed) = object.parse_bounded()
        {
            // In a list of a built-in kind, the items have no `apiVersion` or `kind`.
            let typed = parsed
                .with("apiVersion", resource.api_version.as_str())
                .with("kind", resource.kind.as_str());
            stamps = tokio::task::block_in_place(|| publication.stamps(&typed));
        }
        annotations::changes(&object.metadata, publish::is_stamp, stamps)
    }

    fn api<T: Watched<Scope = DynamicResourceScope>>(&self, server: &Server) -> Api<T> {
        let client = server.cluster.client.clone();
        match &self.namespace {
            Some(namespace) => Api::namespaced_with(client, namespace, &*self.resource),
            None => Api::all_with(client, &*self.resource),
        }
    }
}

impl Namespaced for Target {
    fn namespace(&self) -> &str {
        self.namespace.as_deref().unwrap_or_default()
    }
}

/// How a correction ended, if the API server reported no error.
enum Outcome {
    Correct,
    /// The CRD was admitted again, and came back with the wrong columns.
    StillWrong,
}

/// Runs one worker. It never returns.
pub async fn work(server: Arc<Server>) {
    let queue = &server.publishing.queue;
    loop {
        let task = queue.next().await;
        let retry_at = attempt(&server, &task.key, task.failures).await;
        queue.finish(&task.key, retry_at);
        if queue.len() == 0 {
            server.publishing.progress.notify_one();
        }
        // A task of a paused kind awaits nothing, and a long run of them must not hog the thread.
        tokio::task::consume_budget().await;
    }
}

/// Tries to correct a target that has failed `failures` times. Returns when to try again, if ever.
async fn attempt(server: &Server, target: &Target, failures: u32) -> Option<Instant> {
    let writer = &server.writer;
    let place = target.place();
    if let Some(time) = writer.paused_until(&place, Instant::now()) {
        return Some(time);
    }
    writer.pace_bulk().await;
    let outcome = match target.purpose {
        Purpose::Columns => readmit(server, target).await,
        Purpose::Stamps | Purpose::Flavors => annotate(server, target).await,
    };
    let (failure, failures) = match outcome {
        Ok(Outcome::Correct) => return None,
        Ok(Outcome::StillWrong) if failures < SETTLING_TRIES => {
            return Some(Instant::now() + SETTLING_PAUSE);
        }
        Ok(Outcome::StillWrong) => (Failure::NotCalled, failures - SETTLING_TRIES),
        // The object is gone, or it has changed and its watch will bring it up again.
        Err(kube::Error::Api(status)) if matches!(status.code, 404 | 409) => return None,
        Err(error) => (error.into(), failures),
    };
    Some(writer.failed(&place, &target.name, &failure, failures, Instant::now()))
}

async fn annotate(server: &Server, target: &Target) -> kube::Result<Outcome> {
    let objects = target.api::<RawObject>(server);
    let object = read::get(&objects, &target.name).await?;
    let changes = target.changes(server, &object);
    if !changes.is_empty() {
        annotations::check_patchable(&object.metadata)?;
        // With the version, stamps that were made from an older spec cannot land on a newer one.
        let version = object.resource_version();
        let patch = json!({"metadata": {"resourceVersion": version, "annotations": changes}});
        server.writer.patch(&objects, &target.name, &patch).await?;
        let KindInNamespace { kind, namespace } = target.place();
        info!(kind, namespace, name = target.name, "stamped");
    }
    Ok(Outcome::Correct)
}

/// Sends a CRD through our webhook by means of an empty patch. If we patched its columns directly,
/// we would own `spec.versions`, and its installer's next upgrade would conflict with us.
async fn readmit(server: &Server, target: &Target) -> kube::Result<Outcome> {
    let crds = target.api::<Crd>(server);
    let stored = read::get(&crds, &target.name).await?;
    if has_right_columns(server, &stored) {
        return Ok(Outcome::Correct);
    }
    let readmitted = server.writer.patch(&crds, &target.name, &json!({})).await?;
    if !has_right_columns(server, &readmitted) {
        return Ok(Outcome::StillWrong);
    }
    info!(name = target.name, "brought a CRD's columns into line");
    Ok(Outcome::Correct)
}

fn has_right_columns(server: &Server, crd: &Crd) -> bool {
    match server.printers.compiled() {
        Some(printers) => crd.spec.are_up_to_date(&printers),
        None => true,
    }
}
