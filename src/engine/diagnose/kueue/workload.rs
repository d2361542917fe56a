//! A Workload, in either version of its API.

use std::cmp::Reverse;
use std::ops::Deref;

use jiff::Timestamp;

use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::resources::Amounts;
use crate::base::value::Value;
use crate::engine::diagnose::kueue::keys;

#[derive(Clone, Debug, PartialEq)]
pub struct Workload(pub Object);

impl Deref for Workload {
    type Target = Object;

    fn deref(&self) -> &Object {
        &self.0
    }
}

impl Workload {
    pub fn is_finished(&self) -> bool {
        self.true_condition("Finished").is_some()
    }

    pub fn is_active(&self) -> bool {
        !self["spec"]["active"].is_false()
    }

    pub fn is_admitted(&self) -> bool {
        self.true_condition("Admitted").is_some() && !self.is_finished()
    }

    /// The conditions stay true after it ends, but the quota is free again.
    pub fn holds_quota(&self) -> bool {
        self.true_condition("QuotaReserved")
            .or(self.true_condition("Admitted"))
            .is_some()
            && !self.is_finished()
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
            && self.label(keys::VARIANT_PARENT).is_none()
    }

    /// Why Kueue has not given it quota. `None` if Kueue has not said.
    pub fn refusal(&self) -> Option<&str> {
        let reserved = self.condition("QuotaReserved");
        let is_old_news = reserved["message"] == self.condition("Evicted")["message"];
        let is_silent = reserved["reason"].str() == "PendingEvaluation"
            || reserved["message"].str().contains("equivalent workload");
        reserved["message"]
            .non_empty_str()
            .filter(|_| reserved["status"].is_false() && !is_old_news && !is_silent)
    }

    pub fn local_queue(&self) -> &str {
        self["spec"]["queueName"].str()
    }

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

    pub fn pod_sets(&self) -> &[Value] {
        self["spec"]["podSets"].list()
    }

    pub fn pod_set(&self, name: &str) -> &Value {
        self.pod_sets()
            .iter()
            .find(|set| set["name"].str() == name)
            .unwrap_or_default()
    }

    pub fn assignments(&self) -> &[Value] {
        self.at("status.admission.podSetAssignments").list()
    }

    /// How many Pods it should have now.
    pub fn pod_count(&self) -> i64 {
        let total = |sets: &[Value]| {
            sets.iter()
                .map(|set| set["count"].int().unwrap_or(1))
                .fold(0, i64::saturating_add)
        };
        let granted = self
            .assignments()
            .iter()
            .all(|set| set["count"].int().is_some())
            && !self.assignments().is_empty();
        total(if granted {
            self.assignments()
        } else {
            self.pod_sets()
        })
        .saturating_sub(total(self["status"]["reclaimablePods"].list()))
    }

    /// What one pod set asks for: as Kueue counted it or, if it has not, from the template.
    pub fn requests_of(&self, set: &Value) -> Amounts {
        let own = |list: &'_ [Value], key: &str| {
            list.iter()
                .find(|entry| entry["name"] == set["name"])
                .map(|entry| Amounts::of(&entry[key]))
        };
        own(self.assignments(), "resourceUsage")
            .or_else(|| own(self["status"]["resourceRequests"].list(), "resources"))
            .unwrap_or_else(|| {
                Amounts::of_pod(set.at("template.spec")).times(set["count"].number().unwrap_or(1.0))
            })
    }

    pub fn requests(&self) -> Amounts {
        self.pod_sets()
            .iter()
            .map(|set| self.requests_of(set))
            .sum()
    }

    /// How much of a flavor's resource it was given.
    pub fn holds(&self, flavor: &str, resource: &str) -> f64 {
        let sets = self
            .assignments()
            .iter()
            .filter(|set| set["flavors"][resource].str() == flavor);
        sets.map(|set| Amounts::of(&set["resourceUsage"]).get(resource))
            .sum()
    }

    /// The reference to the job that it stands for. A pod group has none.
    pub fn job_reference(&self) -> Option<&Value> {
        let above_pods = || {
            self.owners()
                .iter()
                .find(|owner| GroupKind::of(owner) != GroupKind::pod())
        };
        let lone_pod = || {
            self.owners()
                .first()
                .filter(|_| self.annotation(keys::IS_POD_GROUP).is_none())
        };
        self.controller().or_else(above_pods).or_else(lone_pod)
    }

    /// Its job or, where it has none, itself.
    pub fn job(&self) -> Reference {
        self.job_reference().map_or_else(
            || Reference::of(self),
            |owner| Reference::owner(owner, self.namespace()),
        )
    }

    /// Kueue's usual order: by priority, then by the time that it last joined the line.
    pub fn rank(&self) -> (Reverse<i64>, Option<Timestamp>, String) {
        let sent_back = |evicted: &&Value| {
            matches!(
                evicted["reason"].str(),
                "PodsReadyTimeout" | "AdmissionCheck"
            )
        };
        let again = self
            .true_condition("Evicted")
            .filter(sent_back)
            .and_then(|evicted| evicted["lastTransitionTime"].time());
        (
            Reverse(self.priority()),
            again.or(self.created()),
            self.uid().unwrap_or_default().to_owned(),
        )
    }

    /// Equal for Workloads that fit exactly when the other does.
    pub fn shape(&self) -> String {
        let shape = |set: &Value| {
            let pod = set.at("template.spec");
            let (placement, topology) = (
                ["nodeSelector", "tolerations", "affinity"].map(|key| &pod[key]),
                &set["topologyRequest"],
            );
            format!(
                "{} {} {:?} {placement:?} {topology}",
                set["count"],
                set["minCount"],
                Amounts::of_pod(pod)
            )
        };
        self.pod_sets().iter().map(shape).collect()
    }
}
