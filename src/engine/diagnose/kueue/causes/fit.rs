//! The scheduler tried, and no flavor fitted. Will one ever?

use super::{Case, Finding, compare, misfit, topology};
use crate::base::resources::{exceeds, spell};
use crate::base::text::{first_few, quantity};
use crate::engine::diagnose::kueue::queues::cohort_of;
use crate::engine::diagnose::kueue::refusal::{Refusal, Why};
use crate::engine::model::Shortage;

pub fn preempting(case: &Case<'_>) -> Option<Finding> {
    let (_, rest) = case
        .workload
        .refusal()?
        .split_once("Pending the preemption of ")?;
    let others = crate::base::text::count(
        rest.split(' ').next()?.parse().unwrap_or(1),
        "other Workload",
    );
    let message = format!(
        "Kueue is preempting {others} to make room for it in {}",
        case.route().cluster_title()
    );
    Some(
        Finding::waiting("Preempting", message)
            .with_label("preempting others")
            .advise("Nothing to fix. It starts once their Pods have stopped."),
    )
}

/// It lost one round of scheduling to another Workload.
pub fn passed_over(case: &Case<'_>) -> Option<Finding> {
    let is_passing = [
        "no longer fits after",
        "overlapping preemption targets",
        "Failed to admit workload",
    ]
    .iter()
    .any(|words| case.says(words));
    let message = format!(
        "Kueue passed it over and will try again: {}",
        case.workload.refusal().filter(|_| is_passing)?
    );
    Some(
        Finding::waiting("PassedOver", message)
            .with_label("passed over")
            .advise("Nothing to fix."),
    )
}

pub fn refused(case: &Case<'_>) -> Option<Finding> {
    judge(case, case.refusals())
}

/// A pod set waits if any one flavor lacks only quota that is in use. It is blocked if every flavor is ruled out.
pub fn judge(case: &Case<'_>, refusals: Vec<Refusal>) -> Option<Finding> {
    let refusals: Vec<Refusal> = refusals
        .into_iter()
        .map(|refusal| shrunk(case, refusal))
        .collect();
    let passes = |refusal: &Refusal| {
        matches!(
            refusal.why,
            Why::InUse { .. } | Why::Topology(_) | Why::Other(_)
        )
    };
    let is_open = |refusal: &Refusal| {
        let same =
            |other: &&Refusal| other.pod_set == refusal.pod_set && other.flavor == refusal.flavor;
        let is_uncovered = |other: &Refusal| {
            other.pod_set == refusal.pod_set && matches!(other.why, Why::Uncovered { .. })
        };
        refusals.iter().filter(same).all(passes) && !refusals.iter().any(is_uncovered)
    };
    if let Some(hopeless) = refusals
        .chunk_by(|a, b| a.pod_set == b.pod_set)
        .find(|set| !set.iter().any(is_open))
    {
        let lasting: Vec<&Refusal> = hopeless.iter().filter(|refusal| !passes(refusal)).collect();
        return unmentioned_flavor(case, hopeless).or_else(|| misfit::explain(case, &lasting));
    }
    let open: Vec<&Refusal> = refusals.iter().filter(|refusal| is_open(refusal)).collect();
    let short: Vec<(&str, &str, f64)> = open
        .iter()
        .filter_map(|refusal| match &refusal.why {
            Why::InUse { resource, more } => {
                Some((refusal.flavor.as_str(), resource.as_str(), *more))
            }
            _ => None,
        })
        .collect();
    if !short.is_empty() {
        return Some(hidden_excess(case, &open).unwrap_or_else(|| in_use(case, &short)));
    }
    open.iter().find_map(|refusal| match &refusal.why {
        Why::Topology(words) => Some(topology::explain(case, &refusal.pod_set, words)),
        _ => None,
    })
}

/// A job that accepts fewer Pods is not too large if its smallest size fits.
fn shrunk(case: &Case<'_>, refusal: Refusal) -> Refusal {
    let set = case.workload.pod_set(&refusal.pod_set);
    let share = set["minCount"]
        .number()
        .zip(set["count"].number())
        .map(|(least, all)| least / all);
    match (&refusal.why, share) {
        (
            Why::TooLarge {
                resource,
                asked,
                capacity,
            },
            Some(share),
        ) if !exceeds(asked * share, *capacity) => Refusal {
            why: Why::InUse {
                resource: resource.clone(),
                more: 0.0,
            },
            ..refusal
        },
        _ => refusal,
    }
}

/// Kueue goes on from the flavor that it tried last, so its message may leave out one that would do.
fn unmentioned_flavor(case: &Case<'_>, refusals: &[Refusal]) -> Option<Finding> {
    let route = case.route();
    let is_mentioned = |flavor: &str| refusals.iter().any(|refusal| refusal.flavor == flavor);
    let groups = route.cluster()?["spec"]["resourceGroups"].list().iter();
    let groups = groups.map(|group| {
        group["flavors"]
            .list()
            .iter()
            .map(|flavor| flavor["name"].str())
            .collect::<Vec<_>>()
    });
    let mut silent = groups
        .filter(|all| all.iter().any(|one| is_mentioned(one)))
        .flatten()
        .filter(|one| !is_mentioned(one));
    let pod_set = &refusals.first()?.pod_set;
    let (flavor, objections) = silent.find_map(|flavor| {
        let objections = compare::objections(
            case,
            &*case.ledger()?,
            case.workload.pod_set(pod_set),
            flavor,
        );
        (!objections.is_empty()
            && objections
                .iter()
                .all(|why| matches!(why, Why::InUse { .. })))
        .then_some((flavor, objections))
    })?;
    let refusal = |why| Refusal {
        pod_set: pod_set.clone(),
        flavor: flavor.to_owned(),
        why,
    };
    judge(case, objections.into_iter().map(refusal).collect()).map(Finding::inferred)
}

/// Kueue stops at the first shortage, and weighs only what a slice adds. So it may not say that the whole can never fit.
fn hidden_excess(case: &Case<'_>, open: &[&Refusal]) -> Option<Finding> {
    let ledger = case.ledger()?;
    let has_weighed_all = case.workload.pod_sets().len() == 1 && case.replaced().is_none();
    let is_cleared = |resource: &str| {
        has_weighed_all
            && open.iter().any(
                |named| matches!(&named.why, Why::InUse { resource: own, .. } if own == resource),
            )
    };
    let excess = |refusal: &&Refusal| {
        let set = case.workload.pod_set(&refusal.pod_set);
        let mut shortfalls = compare::shortfalls(case, &ledger, set, &refusal.flavor).into_iter();
        let why = shortfalls
            .find(|why| matches!(why, Why::TooLarge { resource, .. } if !is_cleared(resource)))?;
        let can_shrink = case
            .workload
            .pod_sets()
            .iter()
            .any(|set| !set["minCount"].is_null());
        (!can_shrink).then(|| Refusal {
            why,
            ..(*refusal).clone()
        })
    };
    let mut all: Vec<Refusal> = open.iter().map(excess).collect::<Option<_>>()?;
    all.dedup_by(|a, b| (&a.flavor, &a.why) == (&b.flavor, &b.why));
    misfit::explain(case, &all.iter().collect::<Vec<_>>()).map(Finding::inferred)
}

/// `short` holds flavors, resources, and how much more of each Kueue needs.
fn in_use(case: &Case<'_>, short: &[(&str, &str, f64)]) -> Finding {
    let (route, ledger, requests) = (case.route(), case.ledger(), case.workload.requests());
    let cohort = route.cluster().and_then(cohort_of);
    let shortage = |&(flavor, resource, more): &(&str, &str, f64)| {
        let (wanted, quota) = (
            requests.get(resource) - case.held(resource),
            ledger
                .as_ref()
                .and_then(|ledger| ledger.get(flavor, resource)),
        );
        // The queue's status may be newer or older than Kueue's words. If they disagree, Kueue's stand.
        match quota
            .and_then(|quota| quota.free.zip(quota.capacity))
            .filter(|(free, _)| exceeds(wanted, *free))
        {
            Some((free, capacity)) => {
                let (free, capacity) = (quantity::format(free), quantity::format(capacity));
                format!(
                    "{} of flavor {flavor}, and {free} of {capacity} is free",
                    spell(wanted, resource)
                )
            }
            None if more > 0.0 => format!(
                "{} more {resource} of flavor {flavor}",
                quantity::format(more)
            ),
            None => format!("more {resource} of flavor {flavor}"),
        }
    };
    let mut distinct = short.to_vec();
    distinct.sort_by_key(|&(flavor, resource, _)| (flavor, !resource.contains('/'), resource));
    distinct.dedup_by_key(|&mut (flavor, resource, _)| (flavor, resource));
    let each_flavor = distinct
        .chunk_by(|a, b| a.0 == b.0)
        .map(|all| first_few(all.iter().map(shortage), 2).join("; also "));
    // Flavors that lack one and the same resource are alternatives.
    let is_choice = distinct
        .iter()
        .any(|a| distinct.iter().any(|b| a.1 == b.1 && a.0 != b.0));
    let needs = first_few(each_flavor, 3).join(if is_choice { "; or " } else { "; also " });
    let pooled = cohort
        .map(|cohort| format!(", counting what it may borrow in cohort {cohort}"))
        .unwrap_or_default();
    let (_, resource, more) = distinct.first().copied().unwrap_or_default();
    let reason = if more > 0.0 {
        format!("needs {} more {resource}", quantity::format(more))
    } else {
        format!("needs more {resource}")
    };
    let mut finding = Finding::waiting(
        "QuotaInUse",
        format!("needs {needs} in {}{pooled}", route.cluster_title()),
    )
    .with_label(reason);
    finding.shortages = distinct
        .iter()
        .map(|&(flavor, resource, _)| Shortage {
            pool: flavor.to_owned(),
            resource: resource.to_owned(),
        })
        .collect();
    let overtaken = if route.cluster().is_some() && !route.is_strict() {
        "; smaller jobs may start first"
    } else {
        ""
    };
    finding.advise(format!(
        "Nothing to fix. Kueue holds it until there is room{overtaken}."
    ))
}
