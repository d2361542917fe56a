//! Words and remedies for the refusals that waiting does not cure.

use super::{Case, limit_range};
use crate::base::resources::{Amounts, spell};
use crate::base::scheduling::{affinity_terms, contradicts};
use crate::base::selector::Selector;
use crate::base::text::{and_list, first_few, quantity};
use crate::base::value::Value;
use crate::engine::diagnose::kueue::refusal::{Obstacle, Refusal};
use crate::engine::model::{Finding, Shortage, Step};

/// One permanent obstacle, in words.
struct Misfit {
    reason: &'static str,
    label: String,
    clause: String,
    /// Whether the clause names the ClusterQueue, and so makes sense with nothing before it.
    names_queue: bool,
    remedy: String,
    /// What the remedy ends by pointing at.
    next_step: Option<Step>,
}

/// The finding for those of the refusals that are permanent, if there are any. It lists several, and
/// takes its reason and remedy from the flavor that comes closest to fitting.
pub fn explain(case: &Case<'_>, refusals: &[Refusal]) -> Option<Finding> {
    let mut refusals: Vec<&Refusal> = refusals.iter().collect();
    refusals.sort_by_key(|refusal| Distance::of(&refusal.obstacle));
    let mut misfits = Vec::new();
    let mut shortages = Vec::new();
    for refusal in refusals {
        misfits.extend(misfit(case, refusal));
        if let Obstacle::TooLarge { resource, .. } = &refusal.obstacle {
            shortages.push(Shortage {
                pool: refusal.flavor.clone(),
                resource: resource.clone(),
            });
        }
    }
    let message = match misfits.as_slice() {
        [] => return None,
        [only] if only.names_queue => only.clause.clone(),
        all => {
            let clauses = first_few(all.iter().map(|one| one.clause.clone()), 3).join("; ");
            format!(
                "no flavor of {} can take it: {clauses}",
                case.route().cluster_title()
            )
        }
    };
    let closest = misfits.into_iter().next()?;
    let mut finding = Finding::blocked(closest.reason, message)
        .with_label(closest.label)
        .advise(format!("Waiting will not help. {}", closest.remedy));
    finding.steps.extend(closest.next_step);
    finding.shortages = shortages;
    Some(finding)
}

/// Sorts obstacles by how useful their remedy is, the most useful first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Distance {
    /// No flavor can help until this is put right.
    Uncovered,
    /// The capacity in thousandths is negated, so that the largest flavor comes first.
    TooSmall(i64),
    Tainted,
    Other,
    NoQuota,
}

impl Distance {
    fn of(obstacle: &Obstacle) -> Self {
        match *obstacle {
            Obstacle::Uncovered { .. } => Self::Uncovered,
            Obstacle::TooLarge { capacity, .. } if capacity > 0.0 => {
                Self::TooSmall(-(capacity * 1000.0) as i64)
            }
            Obstacle::TooLarge { .. } => Self::NoQuota,
            Obstacle::Taint { .. } => Self::Tainted,
            _ => Self::Other,
        }
    }
}

fn misfit(case: &Case<'_>, refusal: &Refusal) -> Option<Misfit> {
    let flavor = &refusal.flavor;
    Some(match &refusal.obstacle {
        Obstacle::TooLarge {
            resource,
            asked,
            capacity,
        } => too_large(case, flavor, resource, *asked, *capacity),
        Obstacle::Uncovered { resource } => uncovered(case, &refusal.pod_set, resource),
        Obstacle::Taint { key, value, effect } => taint(flavor, key, value, effect),
        Obstacle::Affinity => affinity(case, &refusal.pod_set, flavor),
        Obstacle::Unsuitable(kueues_words) => unsuitable(flavor, kueues_words),
        Obstacle::InvalidTopology(kueues_words) => invalid_topology(kueues_words),
        Obstacle::InUse { .. } | Obstacle::Topology(_) | Obstacle::Other(_) => return None,
    })
}

fn too_large(case: &Case<'_>, flavor: &str, resource: &str, asked: f64, capacity: f64) -> Misfit {
    // Of a scale-up, Kueue's number is only what it adds.
    let is_scale_up = case.replaced_slice().is_some();
    let asked = if is_scale_up {
        spell(case.workload.requests().get(resource), resource)
    } else {
        spell(asked, resource)
    };
    let most = quantity::format(capacity);
    let route = case.route();
    let queue = route.cluster_title();
    let mut clause =
        format!("it asks for {asked}, and {queue} can give at most {most} of flavor {flavor}");
    if let Some(cohort) = route.cohort() {
        clause += &format!(", borrowing in cohort {cohort} included");
    }
    let remedy = if is_scale_up {
        format!("Scale it down to {most} {resource} or less")
    } else if capacity > 0.0 {
        format!("Submit it again with {most} {resource} or less in all")
    } else {
        format!("Submit it to a queue that has {resource}")
    };
    Misfit {
        reason: "ExceedsMaxQuota",
        label: format!("needs {asked}, at most {most}"),
        clause,
        names_queue: true,
        remedy: format!("{remedy}, or ask an admin for more quota."),
        next_step: None,
    }
}

fn uncovered(case: &Case<'_>, pod_set: &str, resource: &str) -> Misfit {
    let route = case.route();
    let mut clause = if case.workload.pod_sets().len() > 1 {
        format!("its pod set {pod_set} asks for {resource}")
    } else {
        format!("it asks for {resource}")
    };
    // A request that the template does not have comes from a default.
    let set = case.workload.pod_set(pod_set);
    let is_default =
        !set.is_null() && Amounts::of_pod(set.at("template.spec")).get(resource) == 0.0;
    let remedy = if is_default {
        match limit_range::defaulting(case, resource) {
            Some(range) => clause += &format!(", added by LimitRange {}", range.name()),
            None => clause += ", added by a default such as a LimitRange's, or by a transformation",
        }
        format!("An admin must cover {resource} in the ClusterQueue, or drop that default.")
    } else {
        format!(
            "Submit it to a queue that covers {resource}, or ask an admin to add it to this one."
        )
    };
    clause += &format!(", which {} does not cover", route.cluster_title());
    let mut covered = Vec::new();
    for group in route.resource_groups() {
        covered.extend(group["coveredResources"].list().iter().map(Value::str));
    }
    if !covered.is_empty() {
        clause += &format!(" (it covers {})", and_list(&covered));
    }
    Misfit {
        reason: "ResourceNotCovered",
        label: format!("{resource} not covered"),
        clause,
        names_queue: true,
        remedy,
        next_step: None,
    }
}

fn taint(flavor: &str, key: &str, value: &str, effect: &str) -> Misfit {
    let taint = if value.is_empty() {
        format!("{key}:{effect}")
    } else {
        format!("{key}={value}:{effect}")
    };
    let toleration = format!("tolerations: [{{key: {key:?}, operator: Exists, effect: {effect}}}]");
    Misfit {
        reason: "TaintNotTolerated",
        label: format!("taint {key} not tolerated"),
        clause: format!("flavor {flavor} has the taint {taint}, which the job does not tolerate"),
        names_queue: false,
        remedy: "If those nodes suit it, submit it again with this in the Pod's spec:".to_owned(),
        next_step: Some(Step::Advice(toleration)),
    }
}

fn affinity(case: &Case<'_>, pod_set: &str, flavor: &str) -> Misfit {
    let mut clause = format!("flavor {flavor}");
    let object = case.read("ResourceFlavor", flavor);
    if let Some(object) = &object
        && let Some(labels) = spell_selector(&object["spec"]["nodeLabels"])
    {
        clause += &format!(" ({labels})");
    }
    let pod = case.workload.pod_set(pod_set).at("template.spec");
    let mut wanted = Vec::new();
    wanted.extend(spell_selector(&pod["nodeSelector"]));
    let terms: Vec<String> = affinity_terms(pod)
        .iter()
        .filter_map(spell_selector)
        .collect();
    if !terms.is_empty() {
        wanted.push(terms.join(" or "));
    }
    let wanted = wanted.join(" and ");
    clause += &format!(" does not match the job's node selector or affinity ({wanted})");
    if let Some(object) = &object
        && !contradicts(pod, &object["spec"]["nodeLabels"])
    {
        clause +=
            ", as Kueue up to 0.17 also matches on the label keys of the group's other flavors";
    }
    let command = case
        .route()
        .local_ref()
        .without_group()
        .command("precis", "");
    Misfit {
        reason: "NodeAffinityMismatch",
        label: "node selector matches no flavor".to_owned(),
        clause,
        names_queue: false,
        remedy: "Submit it again for nodes that the queue has. To see its flavors:".to_owned(),
        next_step: Some(Step::Command(command)),
    }
}

/// `pool=big,zone in (a,b)`, or `None` for a selector that is empty or not valid.
fn spell_selector(selector: &Value) -> Option<String> {
    let selector = Selector::from_value(selector).ok()?;
    if selector.is_empty() {
        return None;
    }
    Some(selector.to_string())
}

fn invalid_topology(kueues_words: &str) -> Misfit {
    Misfit {
        reason: "InvalidTopologyRequest",
        label: "topology request is not valid".to_owned(),
        clause: format!("its topology request is not valid: {kueues_words}"),
        names_queue: true,
        remedy: "Correct the kueue.x-k8s.io/podset-* annotations of its Pod template, and submit \
                 it again."
            .to_owned(),
        next_step: None,
    }
}

fn unsuitable(flavor: &str, kueues_words: &str) -> Misfit {
    Misfit {
        reason: "NoMatchingFlavor",
        label: format!("flavor {flavor} does not suit"),
        clause: kueues_words.to_owned(),
        names_queue: kueues_words.contains("ClusterQueue"),
        remedy: "Change the job to suit a flavor, or ask an admin for one that suits it."
            .to_owned(),
        next_step: None,
    }
}
