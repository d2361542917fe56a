//! A Workload, in either version of its API.

use std::cmp::Reverse;
use std::ops::Deref;

use jiff::Timestamp;

use super::{keys, refusal};
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::resources::Amounts;
use crate::base::value::Value;

#[derive(Clone, Debug, PartialEq)]
pub struct Workload(pub Object);

impl Deref for Workload {
    type Target = Object;

    fn deref(&self) -> &Object {
        &self.0
    }
}

/// Sorts Workloads in Kueue's usual order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    priority: Reverse<i64>,
    /// When it last joined the line.
    queued_at: Option<Timestamp>,
    uid: String,
}

impl Workload {
    pub fn is_finished(&self) -> bool {
        self.true_condition("Finished").is_some()
    }

    /// Whether it is a slice of an elastic job, and a newer slice has taken its place.
    pub fn is_replaced(&self) -> bool {
        self.condition("Finished")["reason"].str() == "WorkloadSliceReplaced"
    }

    pub fn is_active(&self) -> bool {
        !self["spec"]["active"].is_false()
    }

    pub fn is_admitted(&self) -> bool {
        self.true_condition("Admitted").is_some() && !self.is_finished()
    }

    /// Whether it has quota. The conditions stay true after it ends, but the quota is free again.
    pub fn holds_quota(&self) -> bool {
        let was_granted = self.true_condition("QuotaReserved").is_some()
            || self.true_condition("Admitted").is_some();
        was_granted && !self.is_finished()
    }

    /// Whether it waits for quota, in line or held back.
    pub fn is_pending(&self) -> bool {
        !self.holds_quota() && !self.is_finished()
    }

    /// Whether the scheduler may pick it.
    pub fn is_in_line(&self) -> bool {
        self.is_pending()
            && self.is_active()
            && !self.condition("Requeued")["status"].is_false()
            && !matches!(
                self.condition("QuotaReserved")["reason"].str(),
                "AdmissionGated" | "OnHold"
            )
            && !self.lacks_pods()
            && self.label(keys::VARIANT_PARENT).is_none()
    }

    /// Whether Kueue has moved on to those behind it, which it does even in a StrictFIFO queue.
    pub fn is_set_aside(&self) -> bool {
        let message = self.refusal_message().unwrap_or_default();
        message.contains(refusal::NAMESPACE_MISMATCH)
    }

    /// Whether it is a pod group's, and some of its Pods have failed or were deleted.
    pub fn lacks_pods(&self) -> bool {
        self.true_condition("WaitingForReplacementPods").is_some()
    }

    /// When one of its conditions last changed.
    pub fn last_transition(&self) -> Option<Timestamp> {
        let conditions = self["status"]["conditions"].list().iter();
        conditions
            .filter_map(|one| one["lastTransitionTime"].time())
            .max()
    }

    pub fn is_pod_group(&self) -> bool {
        self.annotation(keys::IS_POD_GROUP).is_some()
    }

    /// The message in which Kueue says why it gave no quota. `None` if it has not tried.
    pub fn refusal_message(&self) -> Option<&str> {
        let reserved = self.condition("QuotaReserved");
        let message = reserved["message"].non_empty_str()?;
        // An eviction leaves its own message here until the next try.
        let is_of_eviction = reserved["message"] == self.condition("Evicted")["message"];
        let is_untried = reserved["reason"].str() == "PendingEvaluation"
            || message.contains("equivalent workload");
        if !reserved["status"].is_false() || is_of_eviction || is_untried {
            return None;
        }
        Some(message)
    }

    pub fn local_queue(&self) -> &str {
        self["spec"]["queueName"].str()
    }

    /// The ClusterQueue that gave it quota.
    pub fn admitted_by(&self) -> Option<&str> {
        self.at("status.admission.clusterQueue").non_empty_str()
    }

    pub fn priority(&self) -> i64 {
        self["spec"]["priority"].int().unwrap_or_default()
    }

    pub fn priority_class(&self) -> Option<&str> {
        self.at("spec.priorityClassRef.name")
            .or(&self["spec"]["priorityClassName"])
            .non_empty_str()
    }

    pub fn eviction_count(&self) -> usize {
        let mut total: i64 = 0;
        for entry in self.at("status.schedulingStats.evictions").list() {
            total = total.saturating_add(entry["count"].int().unwrap_or_default());
        }
        usize::try_from(total).unwrap_or_default()
    }

    pub fn pod_sets(&self) -> &[Value] {
        self["spec"]["podSets"].list()
    }

    /// The pod set of this name, or null.
    pub fn pod_set(&self, name: &str) -> &Value {
        self.pod_sets()
            .iter()
            .find(|set| set["name"].str() == name)
            .unwrap_or_default()
    }

    /// The Pod spec of each pod set.
    pub fn pod_specs(&self) -> impl Iterator<Item = &Value> {
        self.pod_sets().iter().map(|set| set.at("template.spec"))
    }

    /// What Kueue gave each pod set.
    pub fn assignments(&self) -> &[Value] {
        self.at("status.admission.podSetAssignments").list()
    }

    /// The names of the flavors that it was given, sorted.
    pub fn flavors(&self) -> Vec<&str> {
        let mut flavors = Vec::new();
        for assignment in self.assignments() {
            for (_, flavor) in assignment["flavors"].entries() {
                flavors.push(flavor.str());
            }
        }
        flavors.sort_unstable();
        flavors.dedup();
        flavors
    }

    /// How many Pods it should have: those that were admitted or asked for, less those that are done.
    pub fn pod_count(&self) -> i64 {
        let assignments = self.assignments();
        let has_counts =
            !assignments.is_empty() && assignments.iter().all(|set| set["count"].int().is_some());
        let sets = if has_counts {
            assignments
        } else {
            self.pod_sets()
        };
        total_count(sets).saturating_sub(total_count(self["status"]["reclaimablePods"].list()))
    }

    /// What one pod set asks for: as Kueue counted it or, if it has not, from the template.
    pub fn requests_of(&self, set: &Value) -> Amounts {
        if let Some(counted) = self.counted_requests(set) {
            return counted;
        }
        Amounts::of_pod(set.at("template.spec")).times(set["count"].number().unwrap_or(1.0))
    }

    /// What Kueue counted for one pod set, after its defaults, exclusions and transformations.
    pub fn counted_requests(&self, set: &Value) -> Option<Amounts> {
        if let Some(assignment) = entry_for(set, self.assignments()) {
            return Some(Amounts::of(&assignment["resourceUsage"]));
        }
        let request = entry_for(set, self["status"]["resourceRequests"].list())?;
        Some(Amounts::of(&request["resources"]))
    }

    pub fn requests(&self) -> Amounts {
        let sets = self.pod_sets().iter();
        sets.map(|set| self.requests_of(set)).sum()
    }

    /// The owner reference to the job that it stands for. A group of plain Pods has none.
    pub fn job_owner(&self) -> Option<&Value> {
        if let Some(controller) = self.controller() {
            return Some(controller);
        }
        for owner in self.owners() {
            if GroupKind::of(owner) != GroupKind::pod() {
                return Some(owner);
            }
        }
        if self.is_pod_group() {
            return None;
        }
        self.owners().first()
    }

    /// Its job or, where it has none, itself.
    pub fn job(&self) -> Reference {
        match self.job_owner() {
            Some(owner) => Reference::owner(owner, self.namespace()),
            None => Reference::of(self),
        }
    }

    pub fn rank(&self) -> Rank {
        // These evictions send it to the back of the line. After others it keeps its place.
        let evicted = self.true_condition("Evicted").unwrap_or_default();
        let requeued_at = match evicted["reason"].str() {
            "PodsReadyTimeout" | "AdmissionCheck" => evicted["lastTransitionTime"].time(),
            _ => None,
        };
        Rank {
            priority: Reverse(self.priority()),
            queued_at: requeued_at.or(self.created()),
            uid: self.uid().unwrap_or_default().to_owned(),
        }
    }

    /// A key that is equal for two Workloads if one fits exactly when the other does.
    pub fn shape(&self) -> String {
        let mut shape = String::new();
        for set in self.pod_sets() {
            let pod = set.at("template.spec");
            let placement = [&pod["nodeSelector"], &pod["tolerations"], &pod["affinity"]];
            shape += &format!(
                "{} {} {:?} {placement:?} {}",
                set["count"],
                set["minCount"],
                Amounts::of_pod(pod),
                set["topologyRequest"]
            );
        }
        shape
    }
}

/// The entry of a status list that has this pod set's name.
fn entry_for<'a>(set: &Value, entries: &'a [Value]) -> Option<&'a Value> {
    entries.iter().find(|entry| entry["name"] == set["name"])
}

fn total_count(sets: &[Value]) -> i64 {
    let mut total: i64 = 0;
    for set in sets {
        total = total.saturating_add(set["count"].int().unwrap_or(1));
    }
    total
}
