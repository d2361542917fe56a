//! What a rule is given: one Workload, and the ways to all the evidence about it.

use std::cell::OnceCell;
use std::rc::Rc;

use jiff::Timestamp;

use super::outdated;
use crate::base::object::{GroupKind, Object};
use crate::base::text::time;
use crate::base::value::Value;
use crate::engine::diagnose::Effort;
use crate::engine::diagnose::kueue::family::Family;
use crate::engine::diagnose::kueue::keys;
use crate::engine::diagnose::kueue::membership::Owners;
use crate::engine::diagnose::kueue::queues::Route;
use crate::engine::diagnose::kueue::quota::QueueQuotas;
use crate::engine::diagnose::kueue::workload::Workload;
use crate::engine::model::Finding;
use crate::engine::snapshot::Reader;

/// One Workload under diagnosis. Evidence is looked up only when a rule asks for it.
pub struct Case<'a> {
    pub family: &'a Family<'a>,
    pub workload: &'a Workload,
    /// With [`Effort::Brief`], Kueue's word that the Pods are ready is taken without reading them.
    pub effort: Effort,
    /// Whether this Workload is diagnosed only to explain another that waits behind it. Its own
    /// history, and who is ahead of it, are then left out.
    pub is_nested: bool,
    refusal: OnceCell<Option<&'a str>>,
}

impl<'a> Case<'a> {
    pub fn new(family: &'a Family<'a>, workload: &'a Workload, effort: Effort) -> Self {
        Self {
            family,
            workload,
            effort,
            is_nested: false,
            refusal: OnceCell::new(),
        }
    }

    /// The finding on a Workload that is ahead of this one.
    pub fn nested_finding(&self, other: &Workload) -> Finding {
        let family = Family::of_workload(self.family.context, other);
        let mut case = Case::new(&family, other, Effort::Brief);
        case.is_nested = true;
        case.finding()
    }

    pub fn reader(&self) -> &'a Reader<'a> {
        self.family.reader()
    }

    /// An object of one of Kueue's cluster-wide kinds, if it exists and can be read.
    pub fn read(&self, kind: &str, name: &str) -> Option<Object> {
        self.reader().get(keys::kind(kind), None, name).ok()?
    }

    pub fn owners(&self) -> Rc<Owners> {
        Owners::of(self.reader(), self.workload)
    }

    pub fn route(&self) -> Rc<Route> {
        Route::of(self.reader(), self.workload)
    }

    /// The quotas of its ClusterQueue, if that can be read.
    pub fn quotas(&self) -> Option<Rc<QueueQuotas>> {
        Some(QueueQuotas::of(self.reader(), self.route().cluster()?))
    }

    /// For the scale-up of an elastic job, the slice that it would replace, while that has quota.
    pub fn replaced_slice(&self) -> Option<Workload> {
        let full_name = self.workload.annotation(keys::REPLACES_SLICE)?;
        let (_, name) = full_name.split_once('/')?;
        let namespace = self.workload.namespace();
        let found = self.reader().get(keys::workload_kind(), namespace, name);
        found.ok()?.map(Workload).filter(Workload::holds_quota)
    }

    /// How much of a resource the job holds through the slice that this one would replace.
    pub fn already_held(&self, resource: &str) -> f64 {
        match self.replaced_slice() {
            Some(slice) => slice.requests().get(resource),
            None => 0.0,
        }
    }

    /// The Workload's namespace, if it can be read.
    pub fn namespace(&self) -> Option<Object> {
        let name = self.workload.namespace()?;
        self.reader()
            .get(GroupKind::new("", "Namespace"), None, name)
            .ok()?
    }

    /// The message in which Kueue says why it gave no quota, unless the queue now contradicts it.
    pub fn refusal_message(&self) -> Option<&'a str> {
        *self.refusal.get_or_init(|| {
            let message = self.workload.refusal_message()?;
            if outdated::is_outdated(self, message) {
                return None;
            }
            Some(message)
        })
    }

    /// Whether the message with which Kueue refused it holds these words, in upper or lower case.
    pub fn refusal_mentions(&self, words: &str) -> bool {
        match self.refusal_message() {
            Some(message) => message.to_lowercase().contains(&words.to_lowercase()),
            None => false,
        }
    }

    pub fn now(&self) -> Timestamp {
        self.reader().snapshot.now
    }

    /// Zero if the time is unknown.
    pub fn minutes_since(&self, time: Option<Timestamp>) -> i64 {
        match time {
            Some(time) => self.now().duration_since(time).as_mins(),
            None => 0,
        }
    }

    /// `3m ago`, or `in 5m`.
    pub fn when(&self, time: Timestamp) -> String {
        self.reader().snapshot.when(time)
    }

    /// `for 3m`.
    pub fn for_how_long(&self, since: Timestamp) -> String {
        if self.is_for_annotation() {
            return format!("since {since:.0}");
        }
        format!("for {}", time::age(since, self.now()))
    }

    /// When a condition last changed, as in ` 3m ago`, or nothing.
    pub fn ago(&self, condition: &Value) -> String {
        match condition["lastTransitionTime"].time() {
            Some(since) => format!(" {}", self.when(since.min(self.now()))),
            None => String::new(),
        }
    }

    pub fn is_for_annotation(&self) -> bool {
        self.reader().snapshot.is_for_annotation
    }

    /// Whether the finding may name this object. A summary names all that its user could read.
    pub fn may_name(&self, other: &Object) -> bool {
        !self.is_for_annotation() || other.namespace() == self.workload.namespace()
    }

    /// Another Workload's job, as this one's user would name it.
    pub fn job_name_of(&self, other: &Workload) -> String {
        if !self.may_name(other) {
            return "a job of another namespace".to_owned();
        }
        other.job().seen_from(self.workload.namespace())
    }
}
