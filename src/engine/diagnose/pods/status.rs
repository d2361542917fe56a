//! Classifies a Pod by its own status, with no lookup.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use jiff::Timestamp;

use super::containers;
use crate::base::object::Object;

/// Whether a Pod has neither ended nor been deleted.
pub fn is_live(pod: &Object) -> bool {
    !matches!(pod["status"]["phase"].str(), "Succeeded" | "Failed")
        && pod["metadata"]["deletionTimestamp"].is_null()
}

/// Whether a Pod is running, and is not known to be unready.
pub fn is_up(pod: &Object) -> bool {
    is_live(pod)
        && pod["status"]["phase"].str() == "Running"
        && !pod.condition("Ready")["status"].is_false()
}

pub fn is_unschedulable(pod: &Object) -> bool {
    let scheduled = pod.condition("PodScheduled");
    scheduled["status"].is_false() && scheduled["reason"].str() == "Unschedulable"
}

/// One word for a Pod, as in the STATUS column of `kubectl get pods`.
pub fn word(pod: &Object) -> &str {
    if !pod["metadata"]["deletionTimestamp"].is_null() {
        return "Terminating";
    }
    if is_live(pod) {
        if let Some(stuck) = containers::first_stuck(pod) {
            return stuck.reason;
        }
        if is_unschedulable(pod) {
            return "Unschedulable";
        }
    }
    if !pod["spec"]["schedulingGates"].is_empty() {
        return "SchedulingGated";
    }
    match pod["status"]["phase"].non_empty_str() {
        Some("Running") if !is_up(pod) => "NotReady",
        Some(phase) => phase,
        None => "Pending",
    }
}

/// How many Pods have each status: `1 Pending, 2 Running`.
pub fn tally<'a>(pods: impl IntoIterator<Item = &'a Object>) -> String {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for pod in pods {
        *counts.entry(word(pod)).or_default() += 1;
    }
    let mut parts = Vec::new();
    for (word, number) in counts {
        parts.push(format!("{number} {word}"));
    }
    parts.join(", ")
}

/// The two Pods whose Events are most likely to explain a job: those in trouble, the live ones first.
pub fn most_telling(pods: &[Object]) -> Vec<Object> {
    let mut pods: Vec<&Object> = pods.iter().collect();
    pods.sort_by_key(|pod| (matches!(word(pod), "Running" | "Succeeded"), !is_live(pod)));
    pods.into_iter().take(2).cloned().collect()
}

/// When a Pod last stopped being ready, or else was created.
pub fn unready_since(pod: &Object) -> Option<Timestamp> {
    pod.condition("Ready")["lastTransitionTime"]
        .time()
        .or(pod.created())
}

/// What tells Pods with different causes apart, without a lookup.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Look<'a> {
    word: &'a str,
    is_unplaced: bool,
    has_unready_container: bool,
    /// How a stuck container last ended, such as `OOMKilled`.
    last_exit: Option<&'a str>,
}

/// Pods that look the same from their status.
pub struct Group<'a> {
    /// The one that has been unready longest. It stands for all, since a diagnosis may read a
    /// Pod's Events, at a request each.
    pub first: &'a Object,
    pub others: usize,
}

/// The Pods that are neither up nor finished, in groups that look the same.
pub fn unwell_groups<'a>(pods: impl IntoIterator<Item = &'a Object>) -> Vec<Group<'a>> {
    let mut groups: BTreeMap<Look<'a>, Group<'a>> = BTreeMap::new();
    for pod in pods {
        let word = word(pod);
        if matches!(word, "Running" | "Succeeded") {
            continue;
        }
        let look = Look {
            word,
            is_unplaced: pod["spec"]["nodeName"].is_empty(),
            has_unready_container: containers::first_unready(pod).is_some(),
            last_exit: containers::first_stuck(pod)
                .map(|stuck| stuck.status.at("lastState.terminated.reason").str()),
        };
        match groups.entry(look) {
            Entry::Vacant(place) => {
                place.insert(Group {
                    first: pod,
                    others: 0,
                });
            }
            Entry::Occupied(place) => {
                let group = place.into_mut();
                group.others += 1;
                if (unready_since(pod), pod.name())
                    < (unready_since(group.first), group.first.name())
                {
                    group.first = pod;
                }
            }
        }
    }
    groups.into_values().collect()
}

/// The names of the PersistentVolumeClaims that a Pod mounts.
pub fn claim_names(pod: &Object) -> Vec<String> {
    let mut names = Vec::new();
    for volume in pod["spec"]["volumes"].list() {
        if let Some(name) = volume["persistentVolumeClaim"]["claimName"].non_empty_str() {
            names.push(name.to_owned());
        } else if !volume["ephemeral"].is_null() {
            names.push(format!("{}-{}", pod.name(), volume["name"]));
        }
    }
    names
}
