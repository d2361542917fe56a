//! Words and remedies for the refusals that waiting does not cure.

use super::{Case, Finding};
use crate::base::object::GroupKind;
use crate::base::reference::Reference;
use crate::base::resources::{Amounts, spell};
use crate::base::scheduling::affinity_terms;
use crate::base::selector::Selector;
use crate::base::text::{and_list, first_few, quantity};
use crate::base::value::Value;
use crate::engine::diagnose::kueue::names;
use crate::engine::diagnose::kueue::queues::cohort_of;
use crate::engine::diagnose::kueue::refusal::{Refusal, Why};
use crate::engine::model::Shortage;
use crate::engine::snapshot::Query;

/// A cause in a few words, in a clause, and its remedy.
struct Misfit {
    reason: String,
    clause: String,
    remedy: String,
}

pub fn explain(case: &Case<'_>, refusals: &[&Refusal]) -> Option<Finding> {
    let mut refusals = refusals.to_vec();
    // The remedy is for the flavor that comes closest: the largest of those that are only too small.
    refusals.sort_by_key(|refusal| match refusal.why {
        Why::Uncovered { .. } => (0, 0),
        Why::TooLarge { capacity, .. } if capacity > 0.0 => (1, -(capacity * 1000.0) as i64),
        Why::Taint { .. } => (2, 0),
        Why::TooLarge { .. } => (4, 0),
        _ => (3, 0),
    });
    let misfits: Vec<Misfit> = refusals
        .iter()
        .filter_map(|refusal| misfit(case, refusal))
        .collect();
    let first = misfits.first()?;
    let clauses = first_few(misfits.iter().map(|misfit| misfit.clause.clone()), 3).join("; ");
    let is_alone = misfits.len() == 1 && clauses.contains("ClusterQueue");
    let message = if is_alone {
        clauses
    } else {
        format!(
            "no flavor of {} can take it: {clauses}",
            case.route().cluster_title()
        )
    };
    let mut finding = Finding::blocked("NoFlavorFits", message)
        .with_label(&first.reason)
        .advise(format!("Waiting will not help. {}", first.remedy));
    finding
        .shortages
        .extend(refusals.iter().filter_map(|refusal| match &refusal.why {
            Why::TooLarge { resource, .. } => Some(Shortage {
                pool: refusal.flavor.clone(),
                resource: resource.clone(),
            }),
            _ => None,
        }));
    Some(finding)
}

fn misfit(case: &Case<'_>, refusal: &Refusal) -> Option<Misfit> {
    let flavor = &refusal.flavor;
    Some(match &refusal.why {
        Why::TooLarge {
            resource,
            asked,
            capacity,
        } => too_large(case, flavor, resource, *asked, *capacity),
        Why::Uncovered { resource } => uncovered(case, &refusal.pod_set, resource),
        Why::Taint { key, value, effect } => taint(flavor, key, value, effect),
        Why::Affinity => affinity(case, &refusal.pod_set, flavor),
        Why::Unsuitable(words) => Misfit {
            reason: format!("flavor {flavor} does not suit"),
            clause: words.clone(),
            remedy: "Change the job to suit a flavor, or ask an admin for one that suits it."
                .to_owned(),
        },
        Why::InUse { .. } | Why::Topology(_) | Why::Other(_) => return None,
    })
}

fn too_large(case: &Case<'_>, flavor: &str, resource: &str, asked: f64, capacity: f64) -> Misfit {
    // Of a scale-up, Kueue's number is only what it adds.
    let is_scale_up = case.replaced().is_some();
    let asked = spell(
        if is_scale_up {
            case.workload.requests().get(resource)
        } else {
            asked
        },
        resource,
    );
    let (route, most) = (case.route(), quantity::format(capacity));
    let pooled = route
        .cluster()
        .and_then(cohort_of)
        .map(|cohort| format!(", borrowing in cohort {cohort} included"));
    let (queue, pooled) = (route.cluster_title(), pooled.unwrap_or_default());
    let remedy = match is_scale_up {
        true => format!("Scale it down to {most} {resource} or less"),
        false if capacity > 0.0 => format!("Submit it again with {most} {resource} or less in all"),
        false => format!("Submit it to a queue that has {resource}"),
    };
    Misfit {
        reason: format!("needs {asked}, at most {most}"),
        clause: format!(
            "it asks for {asked}, and {queue} can give at most {most} of flavor {flavor}{pooled}"
        ),
        remedy: format!("{remedy}, or ask an admin for more quota."),
    }
}

fn uncovered(case: &Case<'_>, pod_set: &str, resource: &str) -> Misfit {
    let (route, set) = (case.route(), case.workload.pod_set(pod_set));
    let who = if case.workload.pod_sets().len() > 1 {
        format!("its pod set {pod_set}")
    } else {
        "it".to_owned()
    };
    let groups = route
        .cluster()
        .map_or(&[][..], |queue| queue["spec"]["resourceGroups"].list());
    let covered: Vec<&str> = groups
        .iter()
        .flat_map(|group| group["coveredResources"].list())
        .map(Value::str)
        .collect();
    let covers = if covered.is_empty() {
        String::new()
    } else {
        format!(" (it covers {})", and_list(&covered))
    };
    let is_added = !set.is_null() && Amounts::of_pod(set.at("template.spec")).get(resource) == 0.0;
    let (source, remedy) = match is_added.then(|| defaulter(case, resource)) {
        Some(source) => (
            format!(", added by {source}"),
            format!("An admin must cover {resource} in the ClusterQueue, or drop that default."),
        ),
        None => (
            String::new(),
            format!(
                "Submit it to a queue that covers {resource}, or ask an admin to add it to this one."
            ),
        ),
    };
    let clause = format!(
        "{who} asks for {resource}{source}, which {} does not cover{covers}",
        route.cluster_title()
    );
    Misfit {
        reason: format!("{resource} not covered"),
        clause,
        remedy,
    }
}

/// What gave the Pods a request that their template does not have.
fn defaulter(case: &Case<'_>, resource: &str) -> String {
    let sets = |rule: &Value| {
        !rule["defaultRequest"][resource]
            .or(&rule["default"][resource])
            .is_null()
    };
    let query = Query::all(GroupKind::new("", "LimitRange")).within(case.workload.namespace());
    let range = case
        .reader
        .select(&query, |range| {
            range["spec"]["limits"].list().iter().any(sets)
        })
        .ok()
        .and_then(|mut all| all.pop());
    range.map_or_else(
        || "a default such as a LimitRange's".to_owned(),
        |range| format!("LimitRange {}", range.name()),
    )
}

fn taint(flavor: &str, key: &str, value: &str, effect: &str) -> Misfit {
    let equals = if value.is_empty() {
        String::new()
    } else {
        format!("={value}")
    };
    Misfit {
        reason: format!("taint {key} not tolerated"),
        clause: format!(
            "flavor {flavor} has the taint {key}{equals}:{effect}, which the job does not tolerate"
        ),
        remedy: format!(
            "If those nodes suit it, submit it again with this in the Pod's spec:\ntolerations: [{{key: {key:?}, operator: Exists, effect: {effect}}}]"
        ),
    }
}

fn affinity(case: &Case<'_>, pod_set: &str, flavor: &str) -> Misfit {
    let pod = case.workload.pod_set(pod_set).at("template.spec");
    let terms = affinity_terms(pod);
    let spelled = |selector: &Value| {
        Selector::from_value(selector)
            .ok()
            .filter(|all| !all.is_empty())
            .map(|all| all.to_string())
    };
    let either: Vec<String> = terms.iter().filter_map(spelled).collect();
    let wants: Vec<String> = spelled(&pod["nodeSelector"])
        .into_iter()
        .chain((!either.is_empty()).then(|| either.join(" or ")))
        .collect();
    let object = case
        .reader
        .get(names::kind("ResourceFlavor"), None, flavor)
        .ok()
        .flatten();
    let has = object
        .and_then(|flavor| spelled(&flavor["spec"]["nodeLabels"]))
        .map(|labels| format!(" ({labels})"));
    let queue = Reference::new(
        names::kind("LocalQueue"),
        case.workload.namespace(),
        case.workload.local_queue(),
    );
    Misfit {
        reason: "node selector matches no flavor".to_owned(),
        clause: format!(
            "flavor {flavor}{} does not match the job's node selector or affinity ({})",
            has.unwrap_or_default(),
            wants.join(" and ")
        ),
        remedy: format!(
            "Submit it again for nodes that the queue has. To see its flavors:\n{}",
            queue.without_group().command("precis", "")
        ),
    }
}
