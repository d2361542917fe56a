//! Our own reading of what Kueue would object to, for when it has not said.

use super::Case;
use crate::base::resources::exceeds;
use crate::base::scheduling::{contradicts, untolerated};
use crate::base::value::Value;
use crate::engine::diagnose::kueue::names;
use crate::engine::diagnose::kueue::quota::Ledger;
use crate::engine::diagnose::kueue::refusal::{Refusal, Why};

/// What Kueue would object to, judging by the ClusterQueue and its flavors. `None` if those cannot be read.
pub fn compare(case: &Case<'_>) -> Option<Vec<Refusal>> {
    let (route, ledger) = (case.route(), case.ledger()?);
    let groups = route.cluster()?["spec"]["resourceGroups"].list();
    let covers = |group: &Value, resource: &str| {
        group["coveredResources"]
            .list()
            .iter()
            .any(|one| one.str() == resource)
    };
    let mut refusals = Vec::new();
    for set in case.workload.pod_sets() {
        let requests = case.workload.requests_of(set);
        let refusal = |flavor: &str, why| Refusal {
            pod_set: set["name"].to_string(),
            flavor: flavor.to_owned(),
            why,
        };
        let uncovered = requests
            .iter()
            .filter(|(resource, _)| !groups.iter().any(|group| covers(group, resource)));
        refusals.extend(uncovered.map(|(resource, _)| {
            refusal(
                "",
                Why::Uncovered {
                    resource: resource.to_owned(),
                },
            )
        }));
        let needed = groups
            .iter()
            .filter(|group| requests.iter().any(|(resource, _)| covers(group, resource)));
        let verdicts = needed.map(|group| {
            let flavors = group["flavors"]
                .list()
                .iter()
                .map(|flavor| flavor["name"].str());
            flavors
                .map(|flavor| (flavor, objections(case, &ledger, set, flavor)))
                .collect::<Vec<_>>()
        });
        let failing =
            verdicts.filter(|flavors| flavors.iter().all(|(_, objections)| !objections.is_empty()));
        // Of several groups that fail, one that can never fit says the most.
        let can_pass = |objections: &[Why]| {
            objections
                .iter()
                .all(|why| matches!(why, Why::InUse { .. }))
        };
        let worst = failing
            .min_by_key(|flavors| flavors.iter().any(|(_, objections)| can_pass(objections)));
        for (flavor, objections) in worst.unwrap_or_default() {
            refusals.extend(objections.into_iter().map(|why| refusal(flavor, why)));
        }
    }
    Some(refusals)
}

/// What stands between one pod set and one flavor.
pub fn objections(case: &Case<'_>, ledger: &Ledger, set: &Value, flavor: &str) -> Vec<Why> {
    let object = case
        .reader
        .get(names::kind("ResourceFlavor"), None, flavor)
        .ok()
        .flatten();
    let (spec, pod) = (
        object
            .as_ref()
            .map_or(&Value::Null, |flavor| &flavor["spec"]),
        set.at("template.spec"),
    );
    if let Some(taint) = untolerated(&spec["nodeTaints"], &[pod, spec]) {
        let [key, value, effect] = ["key", "value", "effect"].map(|part| taint[part].to_string());
        return vec![Why::Taint { key, value, effect }];
    }
    if contradicts(pod, &spec["nodeLabels"]) {
        return vec![Why::Affinity];
    }
    shortfalls(case, ledger, set, flavor)
}

/// The resources of which a flavor has too little for a pod set, now or ever.
pub fn shortfalls(case: &Case<'_>, ledger: &Ledger, set: &Value, flavor: &str) -> Vec<Why> {
    let shortfall = |(resource, own): (&str, f64)| {
        let quota = ledger.get(flavor, resource)?;
        // Where only one flavor has the resource, all the pod sets must share it.
        let is_only = ledger
            .quotas
            .iter()
            .all(|other| other.resource != resource || other.flavor == flavor);
        let asked = if is_only {
            case.workload.requests().get(resource)
        } else {
            own
        };
        let (capacity, more, resource) = (
            quota.capacity?,
            asked - case.held(resource) - quota.free?,
            resource.to_owned(),
        );
        match exceeds(asked, capacity) {
            true => Some(Why::TooLarge {
                resource,
                asked,
                capacity,
            }),
            false => exceeds(more, 0.0).then_some(Why::InUse { resource, more }),
        }
    };
    case.workload
        .requests_of(set)
        .iter()
        .filter_map(shortfall)
        .collect()
}
