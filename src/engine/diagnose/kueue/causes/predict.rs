//! What Kueue would object to, for when it has not said: our own comparison of request and queue.

use super::Case;
use crate::base::resources::{Amounts, exceeds};
use crate::base::scheduling::{contradicts, untolerated};
use crate::base::value::Value;
use crate::engine::diagnose::kueue::quota::QueueQuotas;
use crate::engine::diagnose::kueue::refusal::{Obstacle, Refusal};

/// The refusals that Kueue would give. `None` if the ClusterQueue cannot be read.
pub fn refusals(case: &Case<'_>) -> Option<Vec<Refusal>> {
    let route = case.route();
    let quotas = case.quotas()?;
    let groups = route.resource_groups();
    let mut refusals = Vec::new();
    for set in case.workload.pod_sets() {
        let requests = case.workload.requests_of(set);
        for (resource, _) in requests.iter() {
            if !groups.iter().any(|group| covers(group, resource)) {
                let resource = resource.to_owned();
                refusals.push(Refusal::new(
                    set["name"].str(),
                    "",
                    Obstacle::Uncovered { resource },
                ));
            }
        }
        let mut failures = Vec::new();
        for group in groups {
            if covers_any(group, &requests) {
                failures.extend(group_failure(case, &quotas, set, group));
            }
        }
        // Of several groups that fail, one that can never fit says the most.
        if let Some(worst) = failures.into_iter().min_by_key(|one| one.can_free_up) {
            refusals.extend(worst.refusals);
        }
    }
    Some(refusals)
}

fn covers(group: &Value, resource: &str) -> bool {
    let covered = group["coveredResources"].list();
    covered.iter().any(|name| name.str() == resource)
}

fn covers_any(group: &Value, requests: &Amounts) -> bool {
    requests.iter().any(|(resource, _)| covers(group, resource))
}

/// Why no flavor of one resource group takes a pod set.
#[derive(Default)]
struct GroupFailure {
    refusals: Vec<Refusal>,
    /// Whether some flavor lacks only quota that is in use.
    can_free_up: bool,
}

/// `None` if a flavor of the group fits.
fn group_failure(
    case: &Case<'_>,
    quotas: &QueueQuotas,
    set: &Value,
    group: &Value,
) -> Option<GroupFailure> {
    let mut failure = GroupFailure::default();
    let mut fits = false;
    // The loop goes on after a flavor that fits, so that one round of requests reads them all.
    for flavor in group["flavors"].list() {
        let flavor = flavor["name"].str();
        let obstacles = obstacles(case, quotas, set, flavor);
        fits |= obstacles.is_empty();
        failure.can_free_up |= obstacles.iter().all(Obstacle::is_quota_in_use);
        for obstacle in obstacles {
            failure
                .refusals
                .push(Refusal::new(set["name"].str(), flavor, obstacle));
        }
    }
    if fits { None } else { Some(failure) }
}

/// What stands between one pod set and one flavor.
pub fn obstacles(
    case: &Case<'_>,
    quotas: &QueueQuotas,
    set: &Value,
    flavor: &str,
) -> Vec<Obstacle> {
    let object = case.read("ResourceFlavor", flavor);
    let spec = match &object {
        Some(object) => &object["spec"],
        None => &Value::Null,
    };
    let pod = set.at("template.spec");
    if let Some(taint) = untolerated(&spec["nodeTaints"], &[pod, spec]) {
        return vec![Obstacle::Taint {
            key: taint["key"].to_string(),
            value: taint["value"].to_string(),
            effect: taint["effect"].to_string(),
        }];
    }
    if contradicts(pod, &spec["nodeLabels"]) {
        return vec![Obstacle::Affinity];
    }
    quota_obstacles(case, quotas, set, flavor)
}

/// The resources of which a flavor has too little for a pod set, at present or for good.
pub fn quota_obstacles(
    case: &Case<'_>,
    quotas: &QueueQuotas,
    set: &Value,
    flavor: &str,
) -> Vec<Obstacle> {
    let mut obstacles = Vec::new();
    for (resource, mut asked) in case.workload.requests_of(set).iter() {
        let Some(quota) = quotas.get(flavor, resource) else {
            continue;
        };
        let (Some(capacity), Some(free)) = (quota.capacity, quota.free) else {
            continue;
        };
        // Where only one flavor has the resource, all the pod sets must share it.
        let is_only_flavor = quotas
            .iter()
            .all(|other| other.resource != resource || other.flavor == flavor);
        if is_only_flavor {
            asked = case.workload.requests().get(resource);
        }
        let more = asked - case.already_held(resource) - free;
        if exceeds(asked, capacity) {
            obstacles.push(Obstacle::TooLarge {
                resource: resource.to_owned(),
                asked,
                capacity,
            });
        } else if exceeds(more, 0.0) {
            obstacles.push(Obstacle::InUse {
                resource: resource.to_owned(),
                more,
            });
        }
    }
    obstacles
}
