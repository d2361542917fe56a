//! Watches on the kinds that are stamped. They keep no objects, and queue those that are out of line.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use kube::api::ApiResource;
use kube::runtime::watcher::Event;
use tokio::task::{AbortHandle, JoinSet};

use super::corrector::{Purpose, Target};
use super::survey::Plural;
use crate::base::object::GroupKind;
use crate::base::value::Value;
use crate::server::queue::Lane;
use crate::server::retry::Retry;
use crate::server::whole::Whole;
use crate::server::{Server, watch};

/// A kind to follow. If either part changes, every object must be looked at again.
#[derive(Clone, PartialEq)]
pub struct Subject {
    pub resource: Arc<ApiResource>,
    /// The specs behind its stamps. With none, its stamps are being removed.
    pub specs: Vec<Value>,
}

struct Follower {
    subject: Subject,
    listed: Arc<AtomicBool>,
    task: AbortHandle,
}

impl Drop for Follower {
    fn drop(&mut self) {
        self.task.abort();
    }
}

#[derive(Default)]
pub struct Followers(BTreeMap<Plural, Follower>);

impl Followers {
    pub fn plurals(&self) -> impl Iterator<Item = &Plural> {
        self.0.keys()
    }

    pub fn follows(&self, resource: &ApiResource) -> bool {
        self.0
            .get(&Plural::of(resource))
            .is_some_and(|follower| *follower.subject.resource == *resource)
    }

    pub fn are_removing_stamps(&self) -> bool {
        self.0
            .values()
            .any(|follower| follower.subject.specs.is_empty())
    }

    /// Whether every object of the subject has been looked at, and none waits to be corrected.
    pub fn is_in_line(&self, server: &Server, subject: &Subject) -> bool {
        let follower = self.0.get(&Plural::of(&subject.resource));
        follower.is_some_and(|follower| {
            follower.subject == *subject && follower.listed.load(Ordering::Acquire)
        }) && !server
            .publishing
            .queue
            .any(|target| target.resource == subject.resource)
    }

    /// Follows just these from now on.
    pub fn set(
        &mut self,
        server: &Arc<Server>,
        subjects: BTreeMap<Plural, Subject>,
        tasks: &mut JoinSet<()>,
    ) {
        self.0
            .retain(|plural, follower| subjects.get(plural) == Some(&follower.subject));
        for (plural, subject) in subjects {
            self.0.entry(plural).or_insert_with(|| {
                let listed = Arc::<AtomicBool>::default();
                let task = tasks.spawn(follow_stamps(
                    server.clone(),
                    subject.resource.clone(),
                    listed.clone(),
                ));
                Follower {
                    subject,
                    listed,
                    task,
                }
            });
        }
    }
}

async fn follow_stamps(server: Arc<Server>, resource: Arc<ApiResource>, listed: Arc<AtomicBool>) {
    let mut retry = Retry::eager(format!(
        "watch {}",
        GroupKind::new(&resource.group, &resource.kind)
    ));
    let on_listed = || {
        listed.store(true, Ordering::Release);
        server.publishing.progress.notify_one();
    };
    loop {
        follow(&server, Purpose::Stamps, &resource, &mut retry, on_listed).await;
    }
}

/// Returns when this version can no longer be followed.
pub async fn follow(
    server: &Server,
    purpose: Purpose,
    resource: &Arc<ApiResource>,
    retry: &mut Retry,
    on_listed: impl Fn(),
) {
    let check = |event: Event<Whole>| match event {
        Event::InitApply(object) | Event::Apply(object) => {
            let target = Target::new(purpose, resource, &object);
            if !target.changes(server, &object).is_empty() {
                // As news, an object that keeps changing and keeps being refused would never back off.
                server.publishing.queue.add([target], Lane::Backlog);
            }
        }
        Event::InitDone => on_listed(),
        Event::Init | Event::Delete(_) => {}
    };
    watch::version(server, resource, retry, check).await;
}
