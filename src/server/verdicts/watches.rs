//! Chooses the kinds to mirror, and keeps a watch on each.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use k8s_openapi::api::authorization::v1::ResourceRule;
use kube::Api;
use kube::api::{ApiResource, ListParams};
use kube::runtime::watcher::Event;
use tokio::task::{AbortHandle, JoinSet};
use tracing::warn;

use super::mirror::{Content, Role};
use super::reference;
use crate::base::object::GroupKind;
use crate::engine::diagnose::SUBRESOURCES;
use crate::engine::diagnose::kueue::keys::{self, KUEUE_GROUP, QUEUE_NAME};
use crate::engine::model::StoredVerdict;
use crate::engine::publish::verdict::trim;
use crate::engine::snapshot::{Resource, Types};
use crate::server::Server;
use crate::server::runtime::discovery::Kind;
use crate::server::runtime::raw_object::RawObject;
use crate::server::runtime::retry::Retry;
use crate::server::runtime::tasks::propagate_panic;
use crate::server::runtime::{annotations, rights, watch};

/// Every waiting job's verdict may read these, so a watch costs the API server less than lists.
/// `manifests/verdicts/rbac.yaml` grants them.
const CONTEXT: [(&str, &str); 12] = [
    (KUEUE_GROUP, "Workload"),
    (KUEUE_GROUP, "LocalQueue"),
    (KUEUE_GROUP, "ClusterQueue"),
    (KUEUE_GROUP, "Cohort"),
    (KUEUE_GROUP, "ResourceFlavor"),
    (KUEUE_GROUP, "AdmissionCheck"),
    (KUEUE_GROUP, "Topology"),
    (KUEUE_GROUP, "WorkloadPriorityClass"),
    ("", "Namespace"),
    ("", "LimitRange"),
    ("", "ResourceQuota"),
    ("", "Node"),
];

/// How often to ask for new kinds and new rights.
const POLL: Duration = Duration::from_secs(60);
/// How long a namespace stays left out, before everything is listed again to see if it fits.
const LEFT_OUT_FOR: Duration = Duration::from_secs(10 * 60);

#[derive(Default)]
struct Watches {
    tasks: JoinSet<()>,
    running: BTreeMap<GroupKind, Watch>,
    /// The resources of [`CONTEXT`] that we may not watch, as last logged.
    forbidden: Vec<String>,
}

/// Dropping it stops the task.
struct Watch {
    resource: ApiResource,
    task: AbortHandle,
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.task.abort();
    }
}

/// Runs on the leader until the future is dropped.
pub async fn keep(server: Arc<Server>) {
    let mut watches = Watches::default();
    let mut retry = Retry::fast("find the kinds for verdicts");
    let mut all_fitted_at = Instant::now();
    loop {
        let cluster = &server.cluster;
        let (served, rules) = match tokio::try_join!(cluster.kinds.preferred(), cluster.rights()) {
            Ok(answers) => answers,
            Err(error) => {
                retry.failed(&error).await;
                continue;
            }
        };
        retry.succeeded();
        if server.verdicts.count_left_out() == 0 {
            all_fitted_at = Instant::now();
        } else if all_fitted_at.elapsed() >= LEFT_OUT_FOR {
            all_fitted_at = Instant::now();
            watches.running.clear();
            server.verdicts.mirror.lock().take_all_namespaces();
        }
        watches.set(&server, &served, &rules);
        tokio::select! {
            () = tokio::time::sleep(POLL) => {}
            () = propagate_panic(&mut watches.tasks) => {}
        }
    }
}

impl Watches {
    fn set(&mut self, server: &Arc<Server>, served: &[Kind], rules: &[ResourceRule]) {
        let mut preferred = BTreeMap::new();
        for kind in served {
            let name = GroupKind::new(&kind.resource.group, &kind.resource.kind);
            preferred.insert(name, kind);
        }
        let mut roles = BTreeMap::new();
        let mut forbidden = Vec::new();
        for (name, kind) in &preferred {
            let ApiResource { group, plural, .. } = &kind.resource;
            let may = |verb| rights::allow(rules, verb, group, plural);
            let may_watch = may("list") && may("watch");
            if CONTEXT.contains(&(group, &name.kind)) {
                if may_watch {
                    roles.insert(name.clone(), Role::Context);
                } else {
                    forbidden.push(plural.clone());
                }
            } else if may_watch && may("patch") && is_job_kind(kind, rules) {
                roles.insert(name.clone(), Role::Job);
            }
        }
        if !forbidden.is_empty() && forbidden != self.forbidden {
            let resources = forbidden.join(",");
            warn!(
                resources,
                "verdicts will say less, as these may not be watched"
            );
        }
        self.forbidden = forbidden;

        self.running.retain(|name, watch| {
            roles.contains_key(name) && preferred[name].resource == watch.resource
        });
        server
            .verdicts
            .mirror
            .lock()
            .set_kinds(types(served), &roles);
        for (name, role) in roles {
            if !self.running.contains_key(&name) {
                let resource = preferred[&name].resource.clone();
                let task = self
                    .tasks
                    .spawn(follow(server.clone(), resource.clone(), role));
                self.running.insert(name, Watch { resource, task });
            }
        }
    }
}

/// Our rights serve as the list of job kinds. A wildcard, as in an admin's kubeconfig, gives only Job.
fn is_job_kind(kind: &Kind, rules: &[ResourceRule]) -> bool {
    let ApiResource { group, plural, .. } = &kind.resource;
    let is_job = group == "batch" && plural == "jobs";
    kind.namespaced
        && group != KUEUE_GROUP
        && (is_job || rights::name(rules, "patch", group, plural))
}

/// The types without Kueue's visibility API. It gives only places in line, which no verdict stores.
fn types(served: &[Kind]) -> Types {
    let mut types = Types::default();
    for kind in served {
        let ApiResource { group, .. } = &kind.resource;
        if SUBRESOURCES.iter().any(|one| one.kind.group == group) {
            continue;
        }
        types.resources.push(Resource {
            kind: GroupKind::new(group, &kind.resource.kind),
            version: kind.resource.version.clone(),
            plural: kind.resource.plural.clone(),
            namespaced: kind.namespaced,
            categories: kind.categories.clone(),
            ..Resource::default()
        });
    }
    types
}

async fn follow(server: Arc<Server>, resource: ApiResource, role: Role) {
    let objects = Api::<RawObject>::all_with(server.cluster.client.clone(), &resource);
    let params = match role {
        Role::Job => ListParams::default().labels(QUEUE_NAME),
        Role::Context => ListParams::default(),
    };
    let kind = GroupKind::new(&resource.group, &resource.kind);
    let mut retry = Retry::fast(format!("watch {kind} for verdicts"));
    let mirror = &server.verdicts.mirror;
    loop {
        let record = |event: Event<RawObject>| match event {
            Event::Init => mirror.lock().start_list(&kind),
            Event::InitDone => mirror.lock().finish_list(&kind),
            Event::InitApply(object) | Event::Apply(object) => {
                apply(&server, &resource, role, &object);
            }
            Event::Delete(object) => {
                let owners = Content::Owners(trim::owners(object.text()));
                let reference = reference(&resource, &object.metadata);
                mirror.lock().remove(&reference, Some(&owners));
            }
        };
        watch::selection(&objects, &params, &mut retry, record).await;
    }
}

fn apply(server: &Server, resource: &ApiResource, role: Role, object: &RawObject) {
    let reference = reference(resource, &object.metadata);
    if server.verdicts.mirror.lock().is_left_out(&reference) {
        return;
    }
    // The other kinds have schemas that bound their parsed size, and a verdict cannot do without one.
    let may_be_skipped = role == Role::Job || reference.kind == keys::workload_kind();
    let mut trimmed = None;
    let is_unpatchable =
        role == Role::Job && annotations::check_patchable(&object.metadata).is_err();
    if !may_be_skipped || !(is_unpatchable || trim::is_too_large(object.text())) {
        trimmed = trim::parse(object.text(), &resource.api_version, &resource.kind);
    }
    let content = match trimmed {
        Some(trimmed) => Content::Trimmed(trimmed),
        None => Content::Owners(trim::owners(object.text())),
    };
    let mut mirror = server.verdicts.mirror.lock();
    // Another watch may have used up the budget in the meantime.
    if mirror.is_left_out(&reference) {
        return;
    }
    match role {
        Role::Context => mirror.apply(reference, &content),
        Role::Job => {
            let stored = object.metadata.annotation(StoredVerdict::KEY);
            mirror.apply_job(reference, &content, stored);
        }
    }
}
