//! The leader's loop: from the Printers and a survey to followers, webhook rules and statuses.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::task::{AbortHandle, JoinSet};
use tracing::warn;

use super::corrector::{Purpose, Target};
use super::crd::{self, Crd};
use super::followers::{Followers, Subject};
use super::rules::{self, Rules};
use super::survey::{Plural, Survey};
use super::{propagate_crash, status};
use crate::base::object::GroupKind;
use crate::engine::publish::Publication;
use crate::server::Server;
use crate::server::printers::{Entry, Set};
use crate::server::queue::Lane;
use crate::server::retry::Retry;

/// New kinds and new rights cannot be watched with the base rights, so they are polled: often just after a Printer
/// has changed, when an admin may be adding them, and then ever less.
const SHORTEST_POLL: Duration = Duration::from_secs(2);
const LONGEST_POLL: Duration = Duration::from_secs(30);
const LEAST_PAUSE: Duration = Duration::from_millis(500);

pub async fn run(server: Arc<Server>) {
    let publishing = &server.publishing;
    publishing.crds.clear();
    let (mut compiled, mut crds) = (server.printers.subscribe(), publishing.crds.subscribe());
    let mut publisher = Publisher::new(server.clone());
    let (mut retry, mut last_change) = (Retry::eager("publish"), Instant::now());
    loop {
        crds.mark_unchanged();
        let printers = compiled.borrow_and_update().clone();
        if let Some(printers) = printers {
            match publisher.pass(&printers).await {
                Ok(()) => retry.succeeded(),
                // What was read has changed since, which is routine.
                Err(kube::Error::Api(status)) if status.code == 409 => last_change = Instant::now(),
                Err(error) => retry.failed(&error).await,
            }
        }
        tokio::time::sleep(LEAST_PAUSE).await;
        tokio::select! {
            () = tokio::time::sleep((last_change.elapsed() / 4).clamp(SHORTEST_POLL, LONGEST_POLL)) => {}
            _ = compiled.changed() => last_change = Instant::now(),
            _ = crds.changed() => {}
            () = publishing.progress.notified(), if publisher.followers.are_removing_stamps() => {}
            () = propagate_crash(&mut publisher.tasks) => {}
        }
    }
}

struct Publisher {
    server: Arc<Server>,
    tasks: JoinSet<()>,
    followers: Followers,
    crd_follower: Option<AbortHandle>,
    /// The kinds that we have published on and may no longer correct.
    stranded: BTreeSet<Plural>,
}

impl Publisher {
    fn new(server: Arc<Server>) -> Self {
        let (tasks, followers, stranded) = Default::default();
        Self {
            server,
            tasks,
            followers,
            crd_follower: None,
            stranded,
        }
    }

    async fn pass(&mut self, printers: &Set) -> kube::Result<()> {
        let server = self.server.clone();
        let rules = Rules::read(&server).await?;
        let (mut stamped, injected) = (
            rules.of(rules::STAMPS),
            !rules.of(rules::COLUMNS).is_empty(),
        );
        stamped.extend(self.followers.plurals().cloned());
        if printers.entries.is_empty()
            && stamped.is_empty()
            && !injected
            && self.crd_follower.is_none()
        {
            return Ok(());
        }
        let with_core = printers
            .entries
            .iter()
            .any(|entry| entry.matches.group.is_empty());
        let survey = Survey::take(&server, with_core).await?;

        let stamped = self.follow_objects(printers, &survey, &stamped);
        let injected = self.follow_crds(printers, &survey, injected);
        self.report_stranded(&survey, stamped.iter().chain(&injected));
        server
            .publishing
            .queue
            .retain(|target| match target.purpose {
                Purpose::Stamps => self.followers.follows(&target.resource),
                Purpose::Columns => self.crd_follower.is_some(),
                Purpose::Flavors => true,
            });

        // Statuses are written even if the rules cannot be.
        let ruled = rules
            .set(
                &server,
                [(rules::STAMPS, stamped), (rules::COLUMNS, injected)],
            )
            .await;
        ruled.and(status::write_all(&server, printers, &survey).await)
    }

    /// Returns the kinds that need the webhook: those that publish, and those that may still carry stamps.
    fn follow_objects(
        &mut self,
        printers: &Set,
        survey: &Survey,
        stamped: &BTreeSet<Plural>,
    ) -> BTreeSet<Plural> {
        let mut subjects = BTreeMap::new();
        for resource in &survey.resources {
            let winner = printers.winner(&resource.group, &resource.kind, &resource.version);
            if let Some(winner) = winner.filter(|winner| {
                winner
                    .publication()
                    .is_some_and(Publication::stamps_objects)
            }) {
                let subject = Subject {
                    resource: resource.clone(),
                    specs: winner.specs.clone(),
                };
                subjects.entry(Plural::of(resource)).or_insert(subject);
            }
        }
        for resource in survey
            .resources
            .iter()
            .filter(|resource| stamped.contains(&Plural::of(resource)))
        {
            subjects.entry(Plural::of(resource)).or_insert(Subject {
                resource: resource.clone(),
                specs: Vec::new(),
            });
        }
        subjects.retain(|_, subject| {
            !(subject.specs.is_empty() && self.followers.is_in_line(&self.server, subject))
        });

        // Without rights, the webhook alone must see that a stamp does not outlive the spec that it describes.
        let needed = subjects
            .keys()
            .filter(|plural| survey.may_correct(plural) || stamped.contains(plural));
        let needed = needed.cloned().collect();
        subjects.retain(|plural, _| survey.may_correct(plural));
        self.followers.set(&self.server, subjects, &mut self.tasks);
        needed
    }

    /// Returns the CRDs' own kind if they need the webhook.
    fn follow_crds(&mut self, printers: &Set, survey: &Survey, injected: bool) -> BTreeSet<Plural> {
        let (publishing, resource) = (&self.server.publishing, Arc::new(crd::resource()));
        let crds = publishing.crds.get();
        let out_of_line = crds
            .iter()
            .flat_map(|crds| crds.iter())
            .filter(|(_, crd)| !crd.is_in_line(printers));
        let target = |(name, _): (&String, _)| Target {
            purpose: Purpose::Columns,
            resource: resource.clone(),
            namespace: None,
            name: name.clone(),
        };
        let targets: Vec<Target> = out_of_line.map(target).collect();

        let may_correct = survey.may_correct(&Plural::of(&resource));
        let publishes = printers
            .entries
            .iter()
            .filter_map(Entry::publication)
            .any(|found| found.wanted.columns);
        let needed =
            (publishes && may_correct) || !targets.is_empty() || (injected && crds.is_none());
        if needed && may_correct {
            publishing.queue.add(targets, Lane::Backlog);
            self.crd_follower
                .get_or_insert_with(|| self.tasks.spawn(mirror_crds(self.server.clone())));
        } else if let Some(follower) = self.crd_follower.take() {
            follower.abort();
            publishing.crds.clear();
        }
        let keeps_rule = if may_correct { needed } else { injected };
        keeps_rule
            .then(|| Plural::of(&resource))
            .into_iter()
            .collect()
    }

    fn report_stranded<'a>(&mut self, survey: &Survey, hooked: impl Iterator<Item = &'a Plural>) {
        let stranded: BTreeSet<_> = hooked
            .filter(|plural| !survey.may_correct(plural))
            .cloned()
            .collect();
        for plural in stranded.difference(&self.stranded) {
            let missing = survey.missing_rights(plural).join(", ");
            warn!(resource = %plural, missing, "lost the rights to correct what was published");
        }
        self.stranded = stranded;
    }
}

async fn mirror_crds(server: Arc<Server>) {
    server
        .publishing
        .crds
        .follow(&server, GroupKind::crd(), |crd: Crd| crd.spec)
        .await;
}
