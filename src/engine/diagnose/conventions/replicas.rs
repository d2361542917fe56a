//! Evidence from counts of replicas, and of other things that a status counts as ready.

use super::evidence::{Assessment, Evidence};
use super::words::has_word;
use crate::base::text::squash;
use crate::base::value::Value;

// Where kinds keep each count. The first of the paths that holds a number is used.
const WANTED: &[&str] = &[
    "spec.replicas",
    "status.desiredNumberScheduled",
    "status.desiredReplicas",
    "spec.instances",
    "spec.size",
    "status.replicas",
];
const READY: &[&str] = &[
    "status.readyReplicas",
    "status.numberReady",
    "status.availableReplicas",
    "status.updatedReadyReplicas",
    "status.readyInstances",
    "status.ready",
];
const UPDATED: &[&str] = &["status.updatedReplicas", "status.updatedNumberScheduled"];

pub fn evidence(object: &Value) -> Option<Evidence> {
    if let Some(evidence) = of_replicas(object) {
        return Some(evidence);
    }
    let status = &object["status"];
    for (key, value) in status.entries() {
        if let Some(evidence) = of_count_pair(key, value, status) {
            return Some(evidence);
        }
    }
    // The scale subresource may keep its counts in a map of their own.
    for holder in [status, &status["scale"]] {
        for (key, value) in holder.entries() {
            if let Some(evidence) = of_fraction(key, value) {
                return Some(evidence);
            }
        }
    }
    None
}

/// How many of the `wanted` replicas an update is to replace. A partition, or updating only on
/// deletion, leaves old replicas on purpose.
pub fn to_update(object: &Value, wanted: i64) -> i64 {
    let strategy = &object["spec"]["updateStrategy"];
    if strategy["type"].str() == "OnDelete" {
        return 0;
    }
    let partition = strategy["rollingUpdate"]["partition"].or(&strategy["partition"]);
    wanted.saturating_sub(partition.int().unwrap_or(0))
}

pub fn not_updated(updated: i64, ready: i64, wanted: i64) -> Evidence {
    let fact = format!("{updated} of {wanted} replicas updated, {ready} ready");
    Evidence::replica_count(Assessment::IN_PROGRESS, "ReplicasNotUpdated", fact)
}

fn of_replicas(object: &Value) -> Option<Evidence> {
    let wanted = first_count(object, WANTED)?;
    let existing = object["status"]["replicas"].int();
    let Some(ready) = first_count(object, READY) else {
        if wanted == 0 && existing.unwrap_or(0) == 0 {
            return Some(scaled_to_zero());
        }
        // A count of zero is left out, but so is one that this kind never reports. It is taken for
        // zero only where both the spec and the status speak of replicas, and it counts for little.
        if existing.is_none() || object["spec"]["replicas"].int().is_none() {
            return None;
        }
        let fact = format!("0 of {wanted} replicas ready");
        return Some(Evidence::replica_count(
            Assessment::DETAIL_NOT_READY,
            "ReplicasNotReady",
            fact,
        ));
    };
    if let Some(updated) = first_count(object, UPDATED)
        && updated < to_update(object, wanted)
    {
        return Some(not_updated(updated, ready, wanted));
    }
    if ready < wanted {
        return Some(ready_count(ready, wanted));
    }
    if let Some(existing) = existing
        && existing > wanted
    {
        let fact = format!("{existing} replicas, going down to {wanted}");
        return Some(Evidence::replica_count(
            Assessment::IN_PROGRESS,
            "ScalingDown",
            fact,
        ));
    }
    if wanted == 0 {
        return Some(scaled_to_zero());
    }
    Some(ready_count(ready, wanted))
}

fn first_count(object: &Value, paths: &[&str]) -> Option<i64> {
    paths.iter().find_map(|path| object.at(path).int())
}

fn ready_count(ready: i64, wanted: i64) -> Evidence {
    let fact = format!("{ready} of {wanted} replicas ready");
    if ready < wanted {
        Evidence::replica_count(Assessment::IN_PROGRESS, "ReplicasNotReady", fact)
    } else {
        Evidence::replica_count(Assessment::DETAIL_WELL, "ReplicasReady", fact)
    }
}

fn scaled_to_zero() -> Evidence {
    Evidence::replica_count(Assessment::DETAIL_WELL, "ScaledToZero", "scaled to zero")
}

/// The evidence of a field such as `expectedWorkers` or `totalWorkers`, with the count of those that
/// are ready.
fn of_count_pair(key: &str, wanted: &Value, status: &Value) -> Option<Evidence> {
    let wanted = wanted.int()?;
    let things = ["expected", "desired", "total"]
        .iter()
        .find_map(|prefix| key.strip_prefix(prefix))?;
    let Some(ready) = ready_things(things, status) else {
        // A count of zero is left out, but so is one that this kind never reports.
        if wanted == 0 || things.is_empty() || !key.starts_with("expected") {
            return None;
        }
        let fact = format!("{key} is {wanted}, and none is reported as ready");
        return Some(Evidence::new(Assessment::STARTED, "MembersNotReady", fact).inferred());
    };
    if things == "Replicas" {
        return Some(ready_count(ready, wanted));
    }
    let fact = squash(&format!(
        "{ready} of {wanted} {} ready",
        things.to_lowercase()
    ));
    Some(members(ready >= wanted, fact))
}

fn ready_things(things: &str, status: &Value) -> Option<i64> {
    for prefix in ["ready", "available", "healthy"] {
        if let Some(ready) = status[&format!("{prefix}{things}")].int() {
            return Some(ready);
        }
    }
    status["currentHealthy"].int()
}

/// The evidence of a field such as `workersReady: 1/3`.
fn of_fraction(key: &str, value: &Value) -> Option<Evidence> {
    let (ready, wanted) = value.str().split_once('/')?;
    let (ready, wanted): (u64, u64) = (ready.parse().ok()?, wanted.parse().ok()?);
    if !has_word(key, &["ready", "replicas", "available", "healthy"]) {
        return None;
    }
    Some(members(ready >= wanted, format!("{key} is {value}")))
}

fn members(are_ready: bool, fact: String) -> Evidence {
    if are_ready {
        Evidence::new(Assessment::DETAIL_WELL, "MembersReady", fact)
    } else {
        Evidence::new(Assessment::IN_PROGRESS, "MembersNotReady", fact)
    }
}
