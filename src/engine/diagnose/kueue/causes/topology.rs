//! Pods that fit the quota, but cannot be placed close enough together.

use super::Case;
use super::domains::{HEALTH_TAINTS, Request};
use super::topology_nodes::{self, SMALLER, Survey};
use crate::base::object::Object;
use crate::base::text::count;
use crate::engine::diagnose::kueue::keys;
use crate::engine::diagnose::kueue::quota;
use crate::engine::model::{Finding, State};
use crate::engine::snapshot::{Gap, Query};

/// Kueue's `words` are the same whether the nodes are busy, out of service or too few, so that is
/// worked out here.
pub fn explain(case: &Case<'_>, pod_set: &str, words: &str) -> Finding {
    let request = Request::of(case.workload.pod_set(pod_set));
    let mut message = match describe(&request) {
        Some(need) => format!("it needs {need}, and {words}"),
        None => words.to_owned(),
    };
    let flavors = flavors_of(case, words.split('"').nth(1).unwrap_or_default());
    let is_in_use = are_in_use(case, &flavors);
    let mut finding = match (best_survey(case, &flavors, &request), is_in_use) {
        (Survey::Fault(finding), _) => *finding,
        _ if excludes_every_node(words) => topology_nodes::none_suits(),
        (_, Some(true)) => Finding::waiting("TopologyBusy", "other jobs use those nodes")
            .with_label("no room in the topology")
            .inferred()
            .advise("Nothing to fix. Kueue holds it until enough nodes are free together."),
        (Survey::Roomy, Some(false)) => {
            Finding::blocked("TopologyDoesNotFit", "no other job uses those nodes")
                .with_label("does not fit the topology")
                .inferred()
                .advise(SMALLER)
        }
        _ => Finding::new(State::Unknown, "TopologyPlacementFailed", "")
            .with_label("does not fit the topology")
            .incomplete()
            .advise(
                "It starts by itself only if the nodes are merely busy. An admin can see whether \
                 they are.",
            ),
    };
    if !finding.message.is_empty() {
        message += &format!("; {}", finding.message);
    }
    finding.message = message;
    finding
}

/// `8 Pods in one block and each 4 Pods in one rack`.
fn describe(request: &Request<'_>) -> Option<String> {
    let in_one = |pods: i64, level: &str| {
        let pods = count(usize::try_from(pods).unwrap_or_default(), "Pod");
        format!("{pods} in one {level}")
    };
    let mut needs = Vec::new();
    if let Some(level) = request.level {
        needs.push(in_one(request.pods, level));
    }
    if let Some(slices) = &request.slices {
        needs.push(format!(
            "each slice of {}",
            in_one(slices.size, slices.level)
        ));
    }
    if needs.is_empty() {
        return None;
    }
    Some(needs.join(" and "))
}

/// The most hopeful of the flavors' surveys, since one flavor is enough for the job.
fn best_survey(case: &Case<'_>, flavors: &[Object], request: &Request<'_>) -> Survey {
    let mut surveys = Vec::new();
    for flavor in flavors {
        surveys.push(topology_nodes::survey(case, flavor, request));
    }
    let best = surveys.into_iter().min_by_key(|survey| match survey {
        Survey::Roomy => 0,
        Survey::Unread => 1,
        Survey::Fault(finding) => 2 + finding.state.urgency(),
    });
    best.unwrap_or(Survey::Unread)
}

/// Whether `Total nodes: 4; excluded: affinity: 1, taint "a": 3` leaves no node, even if all are idle.
fn excludes_every_node(words: &str) -> bool {
    let Some((_, counts)) = words.split_once("Total nodes: ") else {
        return false;
    };
    let Some((total, exclusions)) = counts.split_once("; excluded: ") else {
        return false;
    };
    let mut excluded = 0;
    for entry in exclusions.split(", ") {
        let is_permanent = ["taint", "affinity", "nodeSelector"]
            .iter()
            .any(|word| entry.starts_with(word));
        if is_permanent && !entry.contains(HEALTH_TAINTS) {
            let number = entry.rsplit(' ').next().unwrap_or_default();
            excluded += u64::from(number.parse::<u32>().unwrap_or_default());
        }
    }
    let total: u64 = total.parse().unwrap_or_default();
    total > 0 && excluded >= total
}

/// The ClusterQueue's flavors that use this topology or, if the name is empty, any topology.
fn flavors_of(case: &Case<'_>, topology: &str) -> Vec<Object> {
    let route = case.route();
    // A user who may not read the queue need not be told that its flavors are hidden too.
    if !matches!(route.cluster, Ok(Some(_)) | Err(Gap::Pending)) {
        return Vec::new();
    }
    let quotas = route.cluster().map(quota::declared).unwrap_or_default();
    let all = Query::all(keys::kind("ResourceFlavor"));
    let found = case.reader().select(&all, |flavor| {
        uses_topology(flavor, topology) && quotas.iter().any(|one| one.flavor == flavor.name())
    });
    found.unwrap_or_default()
}

fn uses_topology(flavor: &Object, topology: &str) -> bool {
    let own = flavor["spec"]["topologyName"].str();
    !own.is_empty() && (topology.is_empty() || own == topology)
}

/// Whether any ClusterQueue has reserved quota of these flavors. `None` if that cannot be seen.
fn are_in_use(case: &Case<'_>, flavors: &[Object]) -> Option<bool> {
    if flavors.is_empty() {
        return None;
    }
    let all = Query::all(keys::kind("ClusterQueue"));
    let users = case.reader().select(&all, |queue| uses_any(queue, flavors));
    Some(!users.ok()?.is_empty())
}

fn uses_any(queue: &Object, flavors: &[Object]) -> bool {
    for quota in quota::declared(queue) {
        if quota.used > 0.0 && flavors.iter().any(|flavor| flavor.name() == quota.flavor) {
            return true;
        }
    }
    false
}
