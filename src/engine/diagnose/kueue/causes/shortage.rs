//! Words for a Workload that waits only for quota that others are using.

use super::Case;
use crate::base::resources::{exceeds, spell};
use crate::base::text::{first_few, quantity};
use crate::engine::diagnose::kueue::quota::QueueQuotas;
use crate::engine::diagnose::kueue::refusal::{Obstacle, Refusal};
use crate::engine::model::{Finding, Shortage};

/// A resource of a flavor, of which more must become free.
struct Need<'a> {
    flavor: &'a str,
    resource: &'a str,
    /// Zero or less if the amount is unknown.
    more: f64,
}

impl Need<'_> {
    /// `2 more cpu` or `more cpu`.
    fn spelled(&self) -> String {
        if self.more > 0.0 {
            format!("{} more {}", quantity::format(self.more), self.resource)
        } else {
            format!("more {}", self.resource)
        }
    }
}

/// The finding for those of the refusals that are about quota in use, if there are any.
pub fn explain(case: &Case<'_>, refusals: &[&Refusal]) -> Option<Finding> {
    let mut needs = needs(refusals);
    // Kueue's message is about the full size, though it would start the job at its smallest.
    let requests = case.workload.requests();
    for need in &mut needs {
        let spared = requests.get(need.resource) - case.workload.least_request(need.resource);
        need.more -= spared.max(0.0);
    }
    let label = format!("needs {}", needs.first()?.spelled());
    let route = case.route();
    let mut message = format!(
        "needs {} in {}",
        describe_all(case, &needs),
        route.cluster_title()
    );
    if let Some(cohort) = route.cohort() {
        message += &format!(", counting what it may borrow in cohort {cohort}");
    }
    let (accepted, asked) = (case.workload.pods_accepted(), case.workload.pods_asked());
    if accepted < asked {
        message += &format!(", to start with {accepted} of its {asked} Pods (partial admission)");
    }
    let advice = if route.cluster().is_some() && !route.is_strict() {
        "Nothing to fix. Kueue holds it until there is room; smaller jobs may start first."
    } else {
        "Nothing to fix. Kueue holds it until there is room."
    };
    let mut finding = Finding::waiting("WaitingForQuota", message)
        .with_label(label)
        .advise(advice);
    for need in needs {
        finding.shortages.push(Shortage {
            pool: need.flavor.to_owned(),
            resource: need.resource.to_owned(),
        });
    }
    Some(finding)
}

/// Each need once, by flavor. Devices such as `nvidia.com/gpu` come first, as they are the scarcest.
fn needs<'a>(refusals: &[&'a Refusal]) -> Vec<Need<'a>> {
    let mut needs = Vec::new();
    for refusal in refusals {
        if let Obstacle::InUse { resource, more } = &refusal.obstacle {
            needs.push(Need {
                flavor: &refusal.flavor,
                resource,
                more: *more,
            });
        }
    }
    needs.sort_by_key(|need| (need.flavor, !need.resource.contains('/'), need.resource));
    needs.dedup_by_key(|need| (need.flavor, need.resource));
    needs
}

fn describe_all(case: &Case<'_>, needs: &[Need<'_>]) -> String {
    let quotas = case.quotas();
    let mut by_flavor = Vec::new();
    for of_flavor in needs.chunk_by(|a, b| a.flavor == b.flavor) {
        let mut parts = Vec::new();
        for need in of_flavor {
            let wanted =
                case.workload.least_request(need.resource) - case.already_held(need.resource);
            parts.push(describe(need, wanted, quotas.as_deref()));
        }
        by_flavor.push(first_few(parts, 2).join("; also "));
    }
    let separator = if has_alternatives(needs) {
        "; or "
    } else {
        "; also "
    };
    first_few(by_flavor, 3).join(separator)
}

/// Whether two flavors lack the same resource, so that room in either would do.
fn has_alternatives(needs: &[Need<'_>]) -> bool {
    for need in needs {
        for other in needs {
            if other.resource == need.resource && other.flavor != need.flavor {
                return true;
            }
        }
    }
    false
}

/// The queue's status gives fuller numbers, but may be newer or older than Kueue's message. Where the
/// two disagree, the message stands.
fn describe(need: &Need<'_>, wanted: f64, quotas: Option<&QueueQuotas>) -> String {
    let flavor = need.flavor;
    if let Some(quotas) = quotas
        && let Some(quota) = quotas.get(flavor, need.resource)
        && let (Some(free), Some(capacity)) = (quota.free, quota.capacity)
        && exceeds(wanted, free)
    {
        return format!(
            "{} of flavor {flavor}, and {} of {} is free",
            spell(wanted, need.resource),
            quantity::format(free),
            quantity::format(capacity)
        );
    }
    format!("{} of flavor {flavor}", need.spelled())
}
