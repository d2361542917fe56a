//! Hints that an admin can follow: preemption, and the limits on borrowing and lending.

use super::{Choice, Wait, Want};
use crate::base::object::Object;
use crate::base::reference::Reference;
use crate::base::resources::{exceeds, spell};
use crate::base::text::{and_list, first_few, quantity, shell_word};
use crate::base::value::{Value, value};
use crate::engine::diagnose::kueue::cohort::Node;
use crate::engine::diagnose::kueue::quota::Quota;
use crate::engine::diagnose::kueue::workload::Workload;
use crate::engine::model::Step;

/// How many of a cohort's limits are tried. Each try goes over the whole cohort.
const LIMITS_TRIED: usize = 16;

/// The job is within its queue's own quota, but other queues have borrowed that and may keep it.
pub fn reclaim(wait: &Wait<'_>) -> Option<Vec<Step>> {
    let policy = preemption(wait, "reclaimWithinCohort");
    if policy == "Any" {
        return None;
    }
    let choice = wait
        .choices
        .iter()
        .find(|one| is_within_own_quota(wait, one))?;
    let want = *wait.lacking(choice).first()?;
    let lent = wait.quotas.get(&choice.flavor, &want.resource)?.lent()?;
    let mut borrowers = Vec::new();
    for node in wait.tree.others() {
        let quota = node.quota(&choice.flavor, &want.resource);
        if node.queue.is_some() && quota.is_some_and(|quota| quota.borrowed() > 0.0) {
            borrowers.push(node.name.clone());
        }
    }
    if borrowers.is_empty() {
        return None;
    }
    let rule = match policy {
        "Never" => "never takes it back",
        _ => "takes it back only from lower priorities",
    };
    let advice = format!(
        "Its queue has lent {} of its own to {}, and {rule} (reclaimWithinCohort: {policy}). An \
         admin can let it preempt the borrowers:",
        spell(lent, &want.resource),
        and_list(&first_few(borrowers, 2))
    );
    let command = queue_ref(wait).patch("preemption", r#"{"reclaimWithinCohort":"Any"}"#);
    Some(vec![Step::Advice(advice), Step::Command(command)])
}

fn is_within_own_quota(wait: &Wait<'_>, choice: &Choice) -> bool {
    wait.lacking(choice).iter().all(|want| {
        let quota = wait.quotas.get(&choice.flavor, &want.resource);
        quota.is_some_and(|quota| !exceeds(quota.used + want.amount, quota.nominal))
    })
}

/// Jobs of lower priority hold the quota, in a queue that never preempts.
pub fn preempt(wait: &Wait<'_>) -> Option<Vec<Step>> {
    if preemption(wait, "withinClusterQueue") != "Never" {
        return None;
    }
    let priority = wait.case.workload.priority();
    if !wait
        .choices
        .iter()
        .any(|one| would_fit_by_preempting(wait, one))
    {
        return None;
    }
    let advice = format!(
        "Jobs of lower priority than its {priority} hold the quota, but its queue never preempts. An \
         admin can allow that:"
    );
    let command = queue_ref(wait).patch("preemption", r#"{"withinClusterQueue":"LowerPriority"}"#);
    Some(vec![Step::Advice(advice), Step::Command(command)])
}

fn would_fit_by_preempting(wait: &Wait<'_>, choice: &Choice) -> bool {
    // Kueue does not preempt for a job that is larger than its queue's own quota.
    for want in wait.lacking(choice) {
        let quota = wait.quotas.get(&choice.flavor, &want.resource);
        if quota.is_none_or(|quota| exceeds(want.amount, quota.nominal)) {
            return false;
        }
    }
    let holders = wait.holders(choice);
    let mut victims: Vec<&Workload> = holders.iter().map(|holder| &holder.workload).collect();
    victims
        .retain(|one| wait.is_in_own_queue(one) && one.priority() < wait.case.workload.priority());
    !victims.is_empty() && wait.fits_without(choice, &victims)
}

fn preemption<'a>(wait: &'a Wait<'_>, policy: &str) -> &'a str {
    let value = &wait.queue["spec"]["preemption"][policy];
    value.non_empty_str().unwrap_or("Never")
}

fn queue_ref(wait: &Wait<'_>) -> Reference {
    Reference::of(&wait.queue).without_group()
}

#[derive(Clone, Copy)]
enum Limit {
    Borrowing,
    Lending,
}

impl Limit {
    fn field(self) -> &'static str {
        match self {
            Self::Borrowing => "borrowingLimit",
            Self::Lending => "lendingLimit",
        }
    }

    fn of(self, quota: &Quota) -> Option<f64> {
        match self {
            Self::Borrowing => quota.borrowing_limit,
            Self::Lending => quota.lending_limit,
        }
    }

    fn set(self, quota: &mut Quota, amount: f64) {
        match self {
            Self::Borrowing => quota.borrowing_limit = Some(amount),
            Self::Lending => quota.lending_limit = Some(amount),
        }
    }
}

/// The cohort has the quota, and one queue's or Cohort's limit keeps it from the job.
pub fn raise_limit(wait: &Wait<'_>) -> Option<Vec<Step>> {
    let above: Vec<&Node> = wait.tree.ancestry().collect();
    for choice in &wait.choices {
        let scarcest = *wait.lacking(choice).first()?;
        let mut limits = Vec::new();
        for node in wait.tree.nodes() {
            for limit in [Limit::Borrowing, Limit::Lending] {
                let quota = node.quota(&choice.flavor, &scarcest.resource);
                let is_above = above.iter().any(|one| std::ptr::eq(*one, node));
                // What is above the job borrows for it, and all else lends to it.
                let applies = is_above == matches!(limit, Limit::Borrowing);
                if applies && quota.and_then(|quota| limit.of(quota)).is_some() {
                    limits.push((node, limit));
                }
            }
        }
        for (node, limit) in limits.into_iter().take(LIMITS_TRIED) {
            if let Some(steps) = try_raising(wait, choice, node, limit) {
                return Some(steps);
            }
        }
    }
    None
}

/// The steps that raise one node's limits by what the job lacks, if it then fits.
fn try_raising(wait: &Wait<'_>, choice: &Choice, node: &Node, limit: Limit) -> Option<Vec<Step>> {
    let object = node.object.as_ref()?;
    let flavor = &choice.flavor;
    let mut tree = wait.tree.clone();
    let mut operations = Vec::new();
    let mut limits = Vec::new();
    for want in wait.lacking(choice) {
        let quota = tree.quota_mut(object.kind(), &node.name, flavor, &want.resource)?;
        let before = limit.of(quota)?;
        let after = before + wait.missing(&wait.tree, flavor, want);
        // Kueue refuses a ClusterQueue that would lend more than it has.
        if matches!(limit, Limit::Lending) && node.queue.is_some() && exceeds(after, quota.nominal)
        {
            return None;
        }
        limit.set(quota, after);
        limits.push(spell(before, &want.resource));
        let path = format!("{}/{}", pointer(object, flavor, want)?, limit.field());
        operations.push(value!({"op": "add", "path": path, "value": exact(after)}));
    }
    if !wait.fits(&tree, choice) {
        return None;
    }
    let verb = match limit {
        Limit::Borrowing => "may borrow",
        Limit::Lending => "lends",
    };
    let advice = format!(
        "The cohort has enough, but {} {} {verb} at most {} ({}). An admin can raise that:",
        object.kind(),
        node.name,
        and_list(&limits),
        limit.field()
    );
    let patch = serde_json::to_string(&Value::from(operations)).ok()?;
    let flags = format!("--type=json -p {}", shell_word(&patch));
    let mut target = Reference::of(object);
    if node.queue.is_some() {
        target = target.without_group();
    }
    let command = target.command("patch", &flags);
    Some(vec![Step::Advice(advice), Step::Command(command)])
}

/// The JSON pointer to a resource's entry in a ClusterQueue or a Cohort.
fn pointer(object: &Object, flavor: &str, want: &Want) -> Option<String> {
    for (group, entry) in object["spec"]["resourceGroups"].list().iter().enumerate() {
        if let Some(place) = position(&entry["flavors"], flavor) {
            let resources = &entry["flavors"].list()[place]["resources"];
            let resource = position(resources, &want.resource)?;
            return Some(format!(
                "/spec/resourceGroups/{group}/flavors/{place}/resources/{resource}"
            ));
        }
    }
    None
}

fn position(list: &Value, name: &str) -> Option<usize> {
    list.list().iter().position(|one| one["name"].str() == name)
}

/// An amount as a quantity that is no smaller. The short form may round down.
fn exact(amount: f64) -> String {
    let short = quantity::format(amount);
    match quantity::parse(&short) {
        Some(parsed) if !exceeds(amount, parsed) => short,
        _ => format!("{:.0}", amount.ceil()),
    }
}
