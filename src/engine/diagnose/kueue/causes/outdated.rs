//! Messages of Kueue's that the queue now contradicts.
//!
//! When a queue changes, Kueue tries one Workload of each shape again. If that one does not fit it
//! skips the others, which keep the message that they had.

use std::collections::HashSet;

use super::Case;
use crate::base::resources::exceeds;
use crate::base::selector::Selector;
use crate::engine::diagnose::kueue::queues::stop_policy;
use crate::engine::diagnose::kueue::refusal::{self, Obstacle, Refusal};
use crate::engine::diagnose::kueue::{line, quota};
use crate::engine::snapshot::Gap;

pub fn is_outdated(case: &Case<'_>, message: &str) -> bool {
    if message.starts_with("LocalQueue ") || message.starts_with("ClusterQueue ") {
        return are_queues_open(case);
    }
    if message.contains(refusal::NAMESPACE_MISMATCH) {
        return is_namespace_selected(case);
    }
    let refusals = refusal::parse(message);
    if case.route().cluster == Err(Gap::Denied) {
        return is_overtaken_by_twin(case, &refusals);
    }
    refusals.iter().any(|one| is_contradicted(case, one))
}

/// Whether a flavor that was ruled out only lacks free quota for a Workload of the same shape. The
/// one that is ahead is tried first, so its message is the newer.
fn is_overtaken_by_twin(case: &Case<'_>, refusals: &[Refusal]) -> bool {
    let mut ruled_out = HashSet::new();
    for refusal in refusals.iter().filter(|one| one.obstacle.is_permanent()) {
        ruled_out.insert(refusal.flavor.as_str());
    }
    if ruled_out.is_empty() {
        return false;
    }
    let twin = line::refused_twin(case.reader(), &case.route(), case.workload);
    let Some(twin) = twin.filter(|twin| twin.rank() < case.workload.rank()) else {
        return false;
    };
    let newer = refusal::parse(twin.refusal_message().unwrap_or_default());
    for refusal in newer.iter().filter(|one| one.obstacle.is_permanent()) {
        ruled_out.remove(refusal.flavor.as_str());
    }
    // A resource that is not covered is refused with no flavor's name.
    newer.iter().any(|one| {
        one.obstacle.is_quota_in_use()
            && (ruled_out.contains(one.flavor.as_str()) || ruled_out.contains(""))
    })
}

/// A LocalQueue is active only if its ClusterQueue is, which serves users who may not read that.
fn are_queues_open(case: &Case<'_>) -> bool {
    let route = case.route();
    let Some(local) = route.local() else {
        return false;
    };
    let last = match &route.cluster {
        Ok(Some(cluster)) => cluster,
        Ok(None) => return false,
        Err(_) => local,
    };
    last.true_condition("Active").is_some()
        && stop_policy(local).is_none()
        && stop_policy(last).is_none()
}

fn is_namespace_selected(case: &Case<'_>) -> bool {
    let route = case.route();
    let Some(queue) = route.cluster() else {
        return false;
    };
    let selector = &queue["spec"]["namespaceSelector"];
    match Selector::from_value(selector) {
        Ok(_) if selector.is_null() => false,
        Ok(selector) if selector.is_empty() => true,
        Ok(selector) => case
            .namespace()
            .is_some_and(|namespace| selector.matches_labels(&namespace["metadata"]["labels"])),
        Err(_) => false,
    }
}

fn is_untainted(case: &Case<'_>, flavor: &str, key: &str) -> bool {
    let Some(flavor) = case.read("ResourceFlavor", flavor) else {
        return false;
    };
    let taints = flavor["spec"]["nodeTaints"].list();
    !taints.iter().any(|taint| taint["key"].str() == key)
}

/// Only the queue's own spec counts here. What a cohort lends is our sum, and Kueue's word is better.
fn is_contradicted(case: &Case<'_>, refusal: &Refusal) -> bool {
    let route = case.route();
    if let Obstacle::Taint { key, .. } = &refusal.obstacle {
        return is_untainted(case, &refusal.flavor, key);
    }
    let Some(queue) = route.cluster() else {
        return false;
    };
    let quotas = quota::declared(queue);
    let nominal = |resource: &str| {
        let quota = quotas
            .iter()
            .find(|one| one.is(&refusal.flavor, resource))?;
        Some(quota.nominal)
    };
    match &refusal.obstacle {
        Obstacle::Uncovered { resource } => quotas.iter().any(|one| one.resource == *resource),
        Obstacle::TooLarge {
            resource, asked, ..
        } => nominal(resource).is_some_and(|nominal| !exceeds(*asked, nominal)),
        // The quota has been lowered to less than Kueue counted for this very Workload.
        Obstacle::InUse { resource, .. } => {
            let set = case.workload.pod_set(&refusal.pod_set);
            let asked = case.workload.counted_requests(set).unwrap_or_default();
            route.cohort().is_none()
                && set["minCount"].is_null()
                && case.replaced_slice().is_none()
                && nominal(resource).is_some_and(|nominal| exceeds(asked.get(resource), nominal))
        }
        _ => false,
    }
}
