//! The scheduler tried, and no flavor fitted. This decides whether one ever will.
//!
//! `shortage` words the finding if one will, `misfit` if none will, and `topology` if the quota is
//! there but the nodes are not.

use super::{Case, misfit, predict, shortage, topology};
use crate::base::resources::exceeds;
use crate::base::text::count;
use crate::base::value::Value;
use crate::engine::diagnose::kueue::refusal::{self, Obstacle, Refusal};
use crate::engine::model::Finding;

/// Kueue's words for a Workload that lost one scheduling cycle to another.
const PASSED_OVER: [&str; 3] = [
    "no longer fits after",
    "overlapping preemption targets",
    "Failed to admit workload",
];

pub fn preempting(case: &Case<'_>) -> Option<Finding> {
    let refusal = case.refusal_message()?;
    let (_, rest) = refusal.split_once("Pending the preemption of ")?;
    let victims = rest.split(' ').next()?.parse().unwrap_or(1);
    let message = format!(
        "Kueue is preempting {} to make room for it in {}",
        count(victims, "other Workload"),
        case.route().cluster_title()
    );
    let finding = Finding::waiting("WaitingForPreemptedWorkloads", message)
        .with_label("preempting others")
        .advise("Nothing to fix. It starts once their Pods have stopped.");
    Some(finding)
}

pub fn passed_over(case: &Case<'_>) -> Option<Finding> {
    let refusal = case.refusal_message()?;
    if !PASSED_OVER.iter().any(|words| case.refusal_mentions(words)) {
        return None;
    }
    let message = format!("Kueue passed it over and will try again: {refusal}");
    let finding = Finding::waiting("PassedOver", message)
        .with_label("passed over")
        .advise("Nothing to fix.");
    Some(finding)
}

pub fn refused(case: &Case<'_>) -> Option<Finding> {
    judge(case, refusal::parse(case.refusal_message()?))
}

/// The Workload is blocked if every flavor is ruled out for one of its pod sets. Otherwise it waits.
pub fn judge(case: &Case<'_>, mut refusals: Vec<Refusal>) -> Option<Finding> {
    for refusal in &mut refusals {
        allow_for_shrinking(case, refusal);
    }
    let mut temporary = Vec::new();
    for of_pod_set in refusals.chunk_by(|a, b| a.pod_set == b.pod_set) {
        let before = temporary.len();
        for refusal in of_pod_set {
            if !is_ruled_out(refusal, &refusals) {
                temporary.push(refusal);
            }
        }
        if temporary.len() == before {
            return unmentioned_flavor(case, of_pod_set)
                .or_else(|| misfit::explain(case, of_pod_set));
        }
    }
    if temporary.iter().any(|one| one.obstacle.is_quota_in_use()) {
        return unmentioned_excess(case, &temporary)
            .or_else(|| shortage::explain(case, &temporary));
    }
    for refusal in temporary {
        if let Obstacle::Topology(words) = &refusal.obstacle {
            return Some(topology::explain(case, &refusal.pod_set, words));
        }
    }
    None
}

/// Whether any of `all` the refusals keeps this one's pod set out of this one's flavor for good.
fn is_ruled_out(refusal: &Refusal, all: &[Refusal]) -> bool {
    all.iter().any(|other| {
        let is_for_flavor =
            other.flavor == refusal.flavor || matches!(other.obstacle, Obstacle::Uncovered { .. });
        other.pod_set == refusal.pod_set && is_for_flavor && other.obstacle.is_permanent()
    })
}

/// A job that accepts fewer Pods is not too large if its smallest size fits. It only has to wait.
fn allow_for_shrinking(case: &Case<'_>, refusal: &mut Refusal) {
    let set = case.workload.pod_set(&refusal.pod_set);
    if let Obstacle::TooLarge {
        resource,
        asked,
        capacity,
    } = &refusal.obstacle
        && let (Some(least), Some(all)) = (set["minCount"].number(), set["count"].number())
        && !exceeds(asked * (least / all), *capacity)
    {
        refusal.obstacle = Obstacle::InUse {
            resource: resource.clone(),
            more: 0.0,
        };
    }
}

/// Kueue goes on from the flavor that it tried last, so its message may leave out one that will do
/// once its quota is free. `refusals` are those of one pod set.
fn unmentioned_flavor(case: &Case<'_>, refusals: &[Refusal]) -> Option<Finding> {
    let pod_set = &refusals.first()?.pod_set;
    let set = case.workload.pod_set(pod_set);
    let route = case.route();
    for group in route.resource_groups() {
        let flavors = group["flavors"].list();
        if !flavors.iter().any(|flavor| is_mentioned(flavor, refusals)) {
            continue;
        }
        for flavor in flavors {
            if is_mentioned(flavor, refusals) {
                continue;
            }
            let name = flavor["name"].str();
            let quotas = case.quotas()?;
            let obstacles = predict::obstacles(case, &quotas, set, name);
            if obstacles.is_empty() || !obstacles.iter().all(Obstacle::is_quota_in_use) {
                continue;
            }
            let mut predicted = Vec::new();
            for obstacle in obstacles {
                predicted.push(Refusal::new(pod_set, name, obstacle));
            }
            return judge(case, predicted).map(Finding::inferred);
        }
    }
    None
}

fn is_mentioned(flavor: &Value, refusals: &[Refusal]) -> bool {
    let name = flavor["name"].str();
    refusals.iter().any(|refusal| refusal.flavor == name)
}

/// Kueue stops at the first shortage, and of a scale-up it weighs only what is added. So it may
/// report quota in use for a Workload that is too large for each of those flavors.
fn unmentioned_excess(case: &Case<'_>, temporary: &[&Refusal]) -> Option<Finding> {
    let quotas = case.quotas()?;
    let pod_sets = case.workload.pod_sets();
    if pod_sets.iter().any(|set| !set["minCount"].is_null()) {
        return None;
    }
    // If Kueue weighed the whole request and calls a resource only in use, its word stands.
    let mut known_to_fit = Vec::new();
    if pod_sets.len() == 1 && case.replaced_slice().is_none() {
        for refusal in temporary {
            if let Obstacle::InUse { resource, .. } = &refusal.obstacle {
                known_to_fit.push(resource);
            }
        }
    }
    let mut excesses = Vec::new();
    for Refusal {
        pod_set, flavor, ..
    } in temporary
    {
        let set = case.workload.pod_set(pod_set);
        let mut obstacles = predict::quota_obstacles(case, &quotas, set, flavor).into_iter();
        let excess = obstacles.find(|obstacle| match obstacle {
            Obstacle::TooLarge { resource, .. } => !known_to_fit.contains(&resource),
            _ => false,
        })?;
        excesses.push(Refusal::new(pod_set, flavor, excess));
    }
    excesses.dedup_by(|a, b| a.flavor == b.flavor && a.obstacle == b.obstacle);
    misfit::explain(case, &excesses).map(Finding::inferred)
}
