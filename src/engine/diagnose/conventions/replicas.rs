//! What counts of replicas say.

use super::sign::{Sign, WORKING, Weight};
use crate::base::value::Value;
use crate::engine::model::State;

const WANTED: [&str; 6] = [
    "spec.replicas",
    "status.desiredNumberScheduled",
    "status.desiredReplicas",
    "spec.instances",
    "spec.size",
    "status.replicas",
];
const READY: [&str; 6] = [
    "readyReplicas",
    "numberReady",
    "availableReplicas",
    "updatedReadyReplicas",
    "readyInstances",
    "ready",
];
const UPDATED: [&str; 2] = ["updatedReplicas", "updatedNumberScheduled"];

pub fn sign(object: &Value) -> Option<Sign> {
    let status = &object["status"];
    let count = |keys: &[&str]| keys.iter().find_map(|key| status[key].int());
    let Some(wanted) = WANTED.iter().find_map(|path| object.at(path).int()) else {
        return other_counts(status);
    };
    let of = |some: i64, are: &str| format!("{some} of {wanted} replicas {are}");
    let existing = status["replicas"].int();
    let Some(ready) = count(&READY) else {
        // A count of zero is left out, but so is one that this kind never reports.
        let counts_replicas = existing.is_some() && object["spec"]["replicas"].int().is_some();
        return match wanted {
            0 if existing.unwrap_or(0) == 0 => Some(Sign::new(
                (Weight::Fair, State::Ready),
                "scaled to zero",
                "",
            )),
            _ if counts_replicas => Some(Sign::new(
                (Weight::Minor, State::Progressing),
                of(0, "ready"),
                "",
            )),
            _ => other_counts(status),
        };
    };
    let (meaning, fact) = match (count(&UPDATED), existing) {
        (Some(updated), _) if updated < to_update(object, wanted) => (
            WORKING,
            format!("{}, {ready} ready", of(updated, "updated")),
        ),
        _ if ready < wanted => (WORKING, of(ready, "ready")),
        (_, Some(existing)) if existing > wanted => (
            WORKING,
            format!("{existing} replicas, going down to {wanted}"),
        ),
        _ if wanted == 0 => ((Weight::Fair, State::Ready), "scaled to zero".to_owned()),
        _ => ((Weight::Fair, State::Ready), of(ready, "ready")),
    };
    Some(Sign::new(meaning, fact, ""))
}

/// A partition, or updating only on deletion, leaves old replicas on purpose.
pub fn to_update(object: &Value, wanted: i64) -> i64 {
    let strategy = &object["spec"]["updateStrategy"];
    let kept = strategy["rollingUpdate"]["partition"]
        .or(&strategy["partition"])
        .int()
        .unwrap_or(0);
    if strategy["type"].str() == "OnDelete" {
        0
    } else {
        wanted.saturating_sub(kept)
    }
}

/// `expectedWorkers` beside `readyWorkers`, or a fraction.
fn other_counts(status: &Value) -> Option<Sign> {
    let pair = status.entries().iter().find_map(|(key, wanted)| {
        let (things, wanted) = (
            key.strip_prefix("expected")
                .or(key.strip_prefix("desired"))?,
            wanted.int()?,
        );
        let ready = ["ready", "available", "healthy"]
            .iter()
            .find_map(|are| status[&format!("{are}{things}")].int())?;
        let meaning = if ready < wanted {
            WORKING
        } else {
            (Weight::Fair, State::Ready)
        };
        Some(Sign::new(
            meaning,
            format!("{ready} of {wanted} {} ready", things.to_lowercase()),
            "",
        ))
    });
    pair.or_else(|| fraction(status))
}

/// `workersReady: 1/3`.
fn fraction(status: &Value) -> Option<Sign> {
    let mut counts = status
        .entries()
        .iter()
        .filter(|(key, _)| key.starts_with("ready") || key.ends_with("Ready"));
    counts.find_map(|(key, value)| {
        let (ready, wanted) = value.str().split_once('/')?;
        let is_short = ready.parse::<u64>().ok()? < wanted.parse().ok()?;
        is_short.then(|| Sign::new(WORKING, format!("{key} is {value}"), ""))
    })
}
