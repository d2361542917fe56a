//! The leader's main loop. Each pass compares the Printers with what the cluster serves and allows,
//! and then sets the watches, the webhooks' rules and the Printers' statuses to match.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::task::{AbortHandle, JoinSet};
use tracing::warn;

use super::capabilities::{Capabilities, GroupResource};
use super::corrector::{Purpose, Target};
use super::crd::{self, Crd};
use super::rules::{Configuration, Hooked};
use super::status;
use super::watchers::{StampedKind, Watchers};
use crate::base::object::GroupKind;
use crate::server::Server;
use crate::server::printers::{ClusterPrinter, PrinterSet};
use crate::server::runtime::queue::Priority;
use crate::server::runtime::retry::Retry;
use crate::server::runtime::tasks::propagate_panic;

/// The base rights do not let us watch for new kinds or new rights, so we poll. Polls are frequent
/// just after a Printer has changed, when an admin may be adding those, and then grow rarer.
const SHORTEST_POLL: Duration = Duration::from_secs(2);
const LONGEST_POLL: Duration = Duration::from_secs(30);

/// The least time between two passes, however many things change.
const LEAST_PAUSE: Duration = Duration::from_millis(500);

/// Runs on the leader until the future is dropped.
pub async fn run(server: Arc<Server>) {
    let publishing = &server.publishing;
    publishing.crds.clear();
    let mut compiled = server.printers.subscribe();
    let mut crds = publishing.crds.subscribe();
    let mut publisher = Publisher::new(server.clone());
    let mut retry = Retry::fast("publish");
    let mut last_change = Instant::now();
    loop {
        crds.mark_unchanged();
        let printers = compiled.borrow_and_update().clone();
        if let Some(printers) = printers {
            match publisher.pass(&printers).await {
                Ok(()) => retry.succeeded(),
                // Something changed after we read it. That is routine, so just try again soon.
                Err(kube::Error::Api(status)) if status.code == 409 => last_change = Instant::now(),
                Err(error) => retry.failed(&error).await,
            }
        }
        tokio::time::sleep(LEAST_PAUSE).await;
        let poll = (last_change.elapsed() / 4).clamp(SHORTEST_POLL, LONGEST_POLL);
        tokio::select! {
            () = tokio::time::sleep(poll) => {}
            _ = compiled.changed() => last_change = Instant::now(),
            _ = crds.changed() => {}
            () = publishing.progress.notified(), if publisher.watchers.are_removing_stamps() => {}
            () = propagate_panic(&mut publisher.tasks) => {}
        }
    }
}

struct Publisher {
    server: Arc<Server>,
    /// The tasks of `watchers` and `crd_watcher`.
    tasks: JoinSet<()>,
    watchers: Watchers,
    crd_watcher: Option<AbortHandle>,
    /// The kinds on which we have published, and whose rights we have since lost.
    lost_rights: BTreeSet<GroupResource>,
}

impl Publisher {
    fn new(server: Arc<Server>) -> Self {
        Self {
            server,
            tasks: JoinSet::new(),
            watchers: Watchers::default(),
            crd_watcher: None,
            lost_rights: BTreeSet::new(),
        }
    }

    async fn pass(&mut self, printers: &PrinterSet) -> kube::Result<()> {
        let server = self.server.clone();
        let configuration = Configuration::read(&server.cluster).await?;
        let mut before = configuration.hooked();
        before.stamps.extend(self.watchers.resources().cloned());
        if printers.is_empty() && before.all().next().is_none() && self.crd_watcher.is_none() {
            return Ok(());
        }
        let capabilities = Capabilities::read(&server.cluster, printers).await?;

        let mut wanted = Hooked {
            stamps: self.watch_objects(printers, &capabilities, &before),
            columns: BTreeSet::new(),
        };
        if self.watch_crds(printers, &capabilities, &before) {
            wanted.columns.insert(GroupResource::of(&crd::resource()));
        }
        self.warn_of_lost_rights(&capabilities, &wanted);
        server
            .publishing
            .queue
            .retain(|target| match target.purpose {
                Purpose::Stamps => self.watchers.watches(&target.resource),
                Purpose::Columns => self.crd_watcher.is_some(),
                Purpose::Flavors => true,
            });

        // The statuses are written even if the rules cannot be.
        let rules_written = configuration.set(&server.cluster, &wanted).await;
        let statuses_written = status::write_all(&server, printers, &capabilities).await;
        rules_written.and(statuses_written)
    }

    /// Watches the kinds that get stamps, and those that may still carry old ones. Returns the
    /// kinds for which the `stamps` webhook must be called.
    fn watch_objects(
        &mut self,
        printers: &PrinterSet,
        capabilities: &Capabilities,
        before: &Hooked,
    ) -> BTreeSet<GroupResource> {
        let mut hooked = BTreeSet::new();
        let mut watched = BTreeMap::new();
        for (name, kind) in stamped_kinds(printers, capabilities, before) {
            if kind.is_being_cleaned() && self.watchers.is_done(&self.server, &kind) {
                continue;
            }
            if capabilities.may_correct(&name) {
                hooked.insert(name.clone());
                watched.insert(name, kind);
            } else if before.stamps.contains(&name) {
                // We have lost the rights. The rule stays, so that the webhook can still make sure
                // that no stamp outlives the spec that it describes.
                hooked.insert(name);
            }
        }
        self.watchers.set(&self.server, watched, &mut self.tasks);
        hooked
    }

    /// Watches CRDs while there are columns to add or remove, and queues those that are wrong.
    /// Returns whether the `columns` webhook must be called.
    fn watch_crds(
        &mut self,
        printers: &PrinterSet,
        capabilities: &Capabilities,
        before: &Hooked,
    ) -> bool {
        let was_hooked = !before.columns.is_empty();
        let resource = Arc::new(crd::resource());
        if !capabilities.may_correct(&GroupResource::of(&resource)) {
            self.stop_watching_crds();
            return was_hooked;
        }

        let crds = self.server.publishing.crds.get();
        // Until the CRDs are listed, any of them may have columns from an earlier leader.
        let may_have_old_columns = was_hooked && crds.is_none();
        let mut outdated = Vec::new();
        for (name, columns) in crds.unwrap_or_default().iter() {
            if !columns.are_up_to_date(printers) {
                outdated.push(Target {
                    purpose: Purpose::Columns,
                    resource: resource.clone(),
                    namespace: None,
                    name: name.clone(),
                });
            }
        }
        let mut publications = printers.iter().filter_map(ClusterPrinter::publication);
        let publishes_columns = publications.any(|publication| publication.wanted.columns);
        if !publishes_columns && !may_have_old_columns && outdated.is_empty() {
            self.stop_watching_crds();
            return false;
        }

        self.server
            .publishing
            .queue
            .add(outdated, Priority::Backlog);
        if self.crd_watcher.is_none() {
            self.crd_watcher = Some(self.tasks.spawn(cache_crds(self.server.clone())));
        }
        true
    }

    fn stop_watching_crds(&mut self) {
        if let Some(watcher) = self.crd_watcher.take() {
            watcher.abort();
            self.server.publishing.crds.clear();
        }
    }

    /// Warns once of each kind that has a webhook rule and that we may not correct.
    fn warn_of_lost_rights(&mut self, capabilities: &Capabilities, hooked: &Hooked) {
        let already_warned = std::mem::take(&mut self.lost_rights);
        for resource in hooked.all() {
            if !capabilities.may_correct(resource) {
                self.lost_rights.insert(resource.clone());
            }
        }
        for resource in self.lost_rights.difference(&already_warned) {
            let missing = capabilities.missing_rights(resource).join(", ");
            warn!(%resource, missing, "lost the rights to correct what was published");
        }
    }
}

/// The kinds that a Printer stamps, each at the most preferred version that it stamps, and the
/// kinds that were stamped before and must be cleaned.
fn stamped_kinds(
    printers: &PrinterSet,
    capabilities: &Capabilities,
    before: &Hooked,
) -> BTreeMap<GroupResource, StampedKind> {
    let mut kinds = BTreeMap::new();
    for resource in &capabilities.resources {
        if let Some(winner) = printers.winner(&resource.group, &resource.kind, &resource.version)
            && let Some(publication) = winner.publication()
            && publication.stamps_objects()
        {
            kinds
                .entry(GroupResource::of(resource))
                .or_insert(StampedKind {
                    resource: resource.clone(),
                    specs: winner.specs.clone(),
                });
        }
    }
    for resource in &capabilities.resources {
        let name = GroupResource::of(resource);
        if before.stamps.contains(&name) {
            kinds.entry(name).or_insert(StampedKind {
                resource: resource.clone(),
                specs: Vec::new(),
            });
        }
    }
    kinds
}

async fn cache_crds(server: Arc<Server>) {
    let crds = &server.publishing.crds;
    crds.follow(&server.cluster, GroupKind::crd(), |crd: Crd| crd.spec)
        .await;
}
