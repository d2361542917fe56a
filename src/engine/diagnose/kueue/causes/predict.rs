//! What Kueue would object to, for when it has not said: our own comparison of request and queue.

use std::collections::BTreeSet;

use super::Case;
use crate::base::resources::{Amounts, exceeds};
use crate::base::scheduling::{contradicts, untolerated};
use crate::base::value::Value;
use crate::engine::diagnose::kueue::quota::QueueQuotas;
use crate::engine::diagnose::kueue::refusal::{Obstacle, Refusal};
use crate::engine::diagnose::kueue::workload::Workload;
use crate::engine::diagnose::kueue::{line, queues};
use crate::engine::snapshot::Reader;

/// The refusals that Kueue would give. `None` if the ClusterQueue cannot be read.
pub fn refusals(case: &Case<'_>) -> Option<Vec<Refusal>> {
    let route = case.route();
    let quotas = case.quotas()?;
    let groups = route.resource_groups();
    let mut refusals = Vec::new();
    for set in case.workload.pod_sets() {
        let requests = requests_of(case, set);
        for (resource, _) in requests.iter() {
            if !groups.iter().any(|group| covers(group, resource)) && !is_uncounted(case, resource)
            {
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

/// What Kueue would charge a pod set. Where a queue has a quota of `pods`, each Pod takes one.
fn requests_of(case: &Case<'_>, set: &Value) -> Amounts {
    let requests = case.workload.requests_of(set);
    let route = case.route();
    let counts_pods = route
        .resource_groups()
        .iter()
        .any(|group| covers(group, "pods"));
    if !counts_pods || requests.get("pods") > 0.0 {
        return requests;
    }
    let pods = Amounts::of(&Value::map([("pods", set["count"].clone())]));
    [requests, pods].into_iter().sum()
}

/// The resources that some Workload of a queue asks for, and that Kueue left out of its count.
struct Uncounted(BTreeSet<String>);

/// Whether Kueue is set to ignore a resource or to turn it into another. Its configuration cannot
/// be read, but what it counted for the queue's other Workloads shows that.
fn is_uncounted(case: &Case<'_>, resource: &str) -> bool {
    let route = case.route();
    let key = format!("{:?} {}", route.namespace, route.local_name);
    let uncounted = case.reader().memoize(&key, |reader| {
        let quiet = Reader::new(reader.snapshot);
        let is_telling = |workload: &Workload| !uncounted_in(workload).is_empty();
        let namespace = route.namespace.as_deref();
        let mut siblings =
            queues::members(&quiet, namespace, &route.local_name, is_telling).unwrap_or_default();
        if let Some(queue) = route.cluster() {
            siblings.extend(queues::holders(&quiet, queue.name(), is_telling).unwrap_or_default());
            siblings.extend(line::workloads(&quiet, queue));
        }
        Uncounted(siblings.iter().flat_map(uncounted_in).collect())
    });
    uncounted.0.contains(resource)
}

fn uncounted_in(workload: &Workload) -> Vec<String> {
    let mut uncounted = Vec::new();
    for set in workload.pod_sets() {
        // A pod set that has no Pods, or whose Pods are all done, is charged nothing at all.
        let counted = workload.counted_requests(set).unwrap_or_default();
        if counted.iter().next().is_none() {
            continue;
        }
        for (resource, _) in Amounts::of_pod(set.at("template.spec")).iter() {
            if counted.get(resource) == 0.0 {
                uncounted.push(resource.to_owned());
            }
        }
    }
    uncounted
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
    if contradicts(pod, &spec["nodeLabels"]) || lacks_group_label(case, pod, flavor) {
        return vec![Obstacle::Affinity];
    }
    quota_obstacles(case, quotas, set, flavor)
}

/// Up to 0.17, Kueue holds a flavor to every key of the node selector that any flavor of its resource
/// group has. Only the releases before 0.15 can be told apart, by their API's version.
fn lacks_group_label(case: &Case<'_>, pod: &Value, flavor: &str) -> bool {
    if case.workload.version() != "v1beta1" {
        return false;
    }
    let has_label = |flavor: &str, key: &str| {
        let object = case.read("ResourceFlavor", flavor)?;
        Some(object["spec"]["nodeLabels"].get(key).is_some())
    };
    let route = case.route();
    for group in route.resource_groups() {
        let names: Vec<&str> = group["flavors"]
            .list()
            .iter()
            .map(|one| one["name"].str())
            .collect();
        if !names.contains(&flavor) {
            continue;
        }
        for (key, _) in pod["nodeSelector"].entries() {
            if has_label(flavor, key) == Some(false)
                && names
                    .iter()
                    .any(|other| has_label(other, key) == Some(true))
            {
                return true;
            }
        }
    }
    false
}

/// The resources of which a flavor has too little for a pod set, at present or for good.
pub fn quota_obstacles(
    case: &Case<'_>,
    quotas: &QueueQuotas,
    set: &Value,
    flavor: &str,
) -> Vec<Obstacle> {
    let mut obstacles = Vec::new();
    for (resource, mut asked) in requests_of(case, set).iter() {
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
            let sets = case.workload.pod_sets().iter();
            asked = sets.map(|set| requests_of(case, set).get(resource)).sum();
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
