//! Fair sharing, which lets a newer job go ahead of an older one.

use super::Wait;
use crate::base::object::Object;
use crate::base::resources::{Amounts, exceeds, spell};
use crate::base::text::quantity;
use crate::engine::diagnose::kueue::queues;
use crate::engine::diagnose::kueue::workload::Workload;
use crate::engine::model::Step;

/// With admission fair sharing, the LocalQueue that has used least of late goes first.
pub fn among_local_queues(wait: &Wait<'_>) -> Option<Vec<Step>> {
    let mode = wait.queue.at("spec.admissionScope.admissionMode").str();
    if !mode.starts_with("UsageBased") {
        return None;
    }
    let route = wait.case.route();
    let own = recent_usage(route.local()?)?;
    let resource = &wait
        .lacking(wait.choices.first()?)
        .first()?
        .resource
        .clone();
    let mut rivals = Vec::new();
    for queue in queues::feeders(wait.case.reader(), wait.queue.name()).ok()? {
        if let Some(usage) = recent_usage(&queue)
            && has_waiters(&queue)
            && is_less(&usage, &own)
        {
            rivals.push((queue, usage.get(resource)));
        }
    }
    let (rival, used) = rivals.into_iter().min_by(|a, b| a.1.total_cmp(&b.1))?;
    let reader = wait.case.reader();
    let waiting = queues::members(
        reader,
        rival.namespace(),
        rival.name(),
        Workload::is_in_line,
    );
    let ahead = match waiting.unwrap_or_default().first() {
        Some(first) => wait.case.job_name_of(first),
        None => "its jobs".to_owned(),
    };
    Some(vec![Step::Advice(format!(
        "Admission fair sharing puts {ahead} ahead, whatever the age or priority: LocalQueue {} has \
         used {} of late for its weight, and this job's {}.",
        rival.full_name(),
        spell(used, resource),
        quantity::format(own.get(resource))
    ))])
}

/// A LocalQueue's decaying average of what it has used, for each unit of its weight.
fn recent_usage(queue: &Object) -> Option<Amounts> {
    let consumed = queue.at("status.fairSharing.admissionFairSharingStatus.consumedResources");
    let weight = quantity::of(queue.at("spec.fairSharing.weight")).unwrap_or(1.0);
    if !consumed.is_map() || weight <= 0.0 {
        return None;
    }
    Some(Amounts::of(consumed).times(1.0 / weight))
}

/// Whether one usage is less by any weighting of the resources. Only Kueue's configuration has that.
fn is_less(usage: &Amounts, other: &Amounts) -> bool {
    let mut amounts = usage.iter();
    usage != other && amounts.all(|(resource, amount)| amount <= other.get(resource))
}

/// With fair sharing in a cohort, the ClusterQueue that has the lowest share borrows first.
pub fn among_cluster_queues(wait: &Wait<'_>) -> Option<Vec<Step>> {
    let own = share(&wait.queue)?;
    let choice = wait.choices.first()?;
    let want = *wait.lacking(choice).first()?;
    let quota = wait.quotas.get(&choice.flavor, &want.resource)?;
    if !exceeds(quota.used + want.amount, quota.nominal) {
        return None;
    }
    // Shares are compared among siblings, so only those say who goes first.
    let cohort = queues::cohort_of(&wait.queue)?;
    let mut rivals = Vec::new();
    for node in wait.tree.others() {
        if let Some(queue) = &node.queue
            && queues::cohort_of(queue) == Some(cohort)
            && node.quota(&choice.flavor, &want.resource).is_some()
            && has_waiters(queue)
        {
            rivals.extend(share(queue).map(|share| (share, queue.name())));
        }
    }
    let (lowest, rival) = rivals.into_iter().min().filter(|(share, _)| *share < own)?;
    Some(vec![Step::Advice(format!(
        "By fair sharing in cohort {cohort}, the jobs that wait in ClusterQueue {rival} may go \
         first, even newer ones: its weighted share is {lowest}, and that of {} is {own}.",
        wait.queue.name()
    ))])
}

/// Kueue reports a share only where fair sharing is on.
fn share(queue: &Object) -> Option<i64> {
    queue.at("status.fairSharing.weightedShare").int()
}

fn has_waiters(queue: &Object) -> bool {
    queue["status"]["pendingWorkloads"].int() > Some(0) && queues::stop_policy(queue).is_none()
}
