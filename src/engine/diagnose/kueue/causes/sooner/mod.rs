//! What would start a job sooner, where the objects show it.
//!
//! Each hint is tried on a copy of the cohort's quota, and is given only if the job then fits. The
//! hints add next steps to a finding, and never change its state.
//!
//! - `job` has the changes that the job's owner can make, and `policy` those of an admin.
//! - `holders` looks at those who have the quota, and `fair` at the order in which it is given out.

mod fair;
mod holders;
mod job;
mod policy;

use std::rc::Rc;

use super::Case;
use crate::base::object::Object;
use crate::base::resources::exceeds;
use crate::base::value::Value;
use crate::engine::diagnose::Effort;
use crate::engine::diagnose::kueue::cohort::{Load, Tree};
use crate::engine::diagnose::kueue::family::Family;
use crate::engine::diagnose::kueue::holders::{Holder, in_the_way};
use crate::engine::diagnose::kueue::queues;
use crate::engine::diagnose::kueue::quota::QueueQuotas;
use crate::engine::diagnose::kueue::workload::Workload;
use crate::engine::model::{Finding, Shortage, Step};
use crate::engine::snapshot::Reader;

#[derive(Clone, Copy)]
enum Hint {
    /// It looks into the job.
    Own(fn(&Wait<'_>) -> Option<Vec<Step>>),
    /// It looks at the holders or the cohort, and is worked out once for jobs that wait alike. The
    /// name tells it from the others.
    Shared(&'static str, fn(&Wait<'_>) -> Option<Vec<Step>>),
}

const STUCK_HOLDER: Hint = Hint::Shared("stuck", holders::stuck);
const RAISE_LIMIT: Hint = Hint::Shared("limit", policy::raise_limit);

/// The most useful first, since not all may fit the screen.
const WHILE_WAITING: &[Hint] = &[
    Hint::Shared("start", holders::latest_start),
    Hint::Own(job::other_flavor),
    Hint::Shared("reclaim", policy::reclaim),
    Hint::Shared("preempt", policy::preempt),
    RAISE_LIMIT,
    Hint::Shared("local share", fair::among_local_queues),
    Hint::Shared("cohort share", fair::among_cluster_queues),
    Hint::Own(job::fewer_pods),
];

/// Of a summary's 30 lines, those for the verdict, its next steps and the rows of its quota table.
const MOST_LINES: usize = 14;
/// The characters that one line is taken to hold.
const LINE_LENGTH: usize = 105;
/// The quota table is cut after this many lines.
const MOST_ROWS: usize = 4;
/// What the last eviction adds to the verdict.
const EVICTION_LINES: usize = 2;

/// Adds the hints to a finding about quota. A table's row has no place for them.
pub fn add_hints(case: &Case<'_>, mut finding: Finding) -> Finding {
    if case.effort != Effort::Full || case.is_nested {
        return finding;
    }
    // A hint is optional, so what cannot be read for it is not mentioned.
    let quiet = Reader::new(case.reader().snapshot);
    let load = match finding.reason.as_str() {
        "WaitingForQuota" => Load::Current,
        "ExceedsMaxQuota" => Load::Idle,
        "PendingEvaluation" | "EvaluationOverdue" => {
            // The cohort may yet show a shortage. Asking for the holders now saves a round then.
            if let Some(queue) = case.route().cluster() {
                let _ = queues::holders(&quiet, queue.name(), |_| false);
            }
            return finding;
        }
        _ => return finding,
    };
    let context = case.family.context.reading(&quiet);
    let family = Family::of_workload(&context, case.workload);
    let case = Case::new(&family, case.workload, case.effort);

    let mut hints = Vec::new();
    match (Wait::of(&case, &finding.shortages, load), load) {
        (Some(wait), Load::Current) => {
            if let Some(steps) = wait.steps(STUCK_HOLDER) {
                finding.steps = steps;
            }
            hints.extend(WHILE_WAITING.iter().filter_map(|&hint| wait.steps(hint)));
        }
        (Some(wait), Load::Idle) => hints.extend(wait.steps(RAISE_LIMIT)),
        (None, Load::Current) => hints.extend(job::unseen_flavor(&case)),
        (None, Load::Idle) => {}
    }
    let room = room_for_steps(&case, &finding);
    for steps in hints {
        if lines(&finding.steps) + lines(&steps) <= room {
            finding.steps.extend(steps);
        }
    }
    finding
}

fn room_for_steps(case: &Case<'_>, finding: &Finding) -> usize {
    let verdict: usize = finding.chain().map(|part| part.message.len()).sum();
    let mut taken = verdict.div_ceil(LINE_LENGTH) + finding.shortages.len().min(MOST_ROWS);
    if case.workload.true_condition("Evicted").is_some() {
        taken += EVICTION_LINES;
    }
    MOST_LINES.saturating_sub(taken)
}

fn lines(steps: &[Step]) -> usize {
    let lengths = steps.iter().map(|step| step.text().len());
    lengths.map(|length| length.div_ceil(LINE_LENGTH)).sum()
}

/// A job that lacks quota, with its ClusterQueue and its cohort.
struct Wait<'a> {
    case: &'a Case<'a>,
    queue: Object,
    quotas: Rc<QueueQuotas>,
    tree: Tree,
    load: Load,
    /// The flavors that suit it. Room in any one of them would do.
    choices: Vec<Choice>,
}

/// All that a job would take of one flavor.
#[derive(Debug)]
struct Choice {
    flavor: String,
    wants: Vec<Want>,
}

#[derive(Debug)]
struct Want {
    resource: String,
    amount: f64,
}

impl<'a> Wait<'a> {
    /// `None` if the ClusterQueue or its cohort cannot be read.
    fn of(case: &'a Case<'a>, shortages: &[Shortage], load: Load) -> Option<Self> {
        let queue = case.route().cluster()?.clone();
        let mut wait = Self {
            case,
            quotas: case.quotas()?,
            tree: Tree::around(case.reader(), &queue)?,
            queue,
            load,
            choices: Vec::new(),
        };
        for shortage in shortages {
            let choice = wait.choice(&shortage.pool);
            let is_new = wait.choices.iter().all(|one| one.flavor != choice.flavor);
            // The queue's status may be newer than Kueue's message, and show no shortage.
            if is_new && !wait.fits(&wait.tree, &choice) && wait.fits_other_groups(&choice.flavor) {
                wait.choices.push(choice);
            }
        }
        Some(wait)
    }

    fn steps(&self, hint: Hint) -> Option<Vec<Step>> {
        let (name, work) = match hint {
            Hint::Own(work) => return work(self),
            Hint::Shared(name, work) => (name, work),
        };
        let workload = self.case.workload;
        let queues = (
            workload.namespace(),
            workload.local_queue(),
            self.queue.name(),
        );
        let key = format!(
            "{name} {queues:?} {} {:?} {:?}",
            workload.priority(),
            self.load,
            self.choices
        );
        Option::clone(&self.case.reader().memoize(&key, |_| work(self)))
    }

    fn choice(&self, flavor: &str) -> Choice {
        let mut wants = Vec::new();
        for quota in self.quotas.iter().filter(|quota| quota.flavor == flavor) {
            let resource = &quota.resource;
            let amount =
                self.case.workload.least_request(resource) - self.case.already_held(resource);
            if amount > 0.0 {
                wants.push(Want {
                    resource: resource.clone(),
                    amount,
                });
            }
        }
        // Devices such as `nvidia.com/gpu` come first, as they are the scarcest.
        wants.sort_by_key(|want| !want.resource.contains('/'));
        Choice {
            flavor: flavor.to_owned(),
            wants,
        }
    }

    /// How much of a resource the queue lacks for the job, if its cohort were this one.
    fn missing(&self, tree: &Tree, flavor: &str, want: &Want) -> f64 {
        want.amount - tree.available(tree.own(), flavor, &want.resource, self.load)
    }

    fn fits(&self, tree: &Tree, choice: &Choice) -> bool {
        let mut wants = choice.wants.iter();
        wants.all(|want| !exceeds(self.missing(tree, &choice.flavor, want), 0.0))
    }

    /// Those of a flavor's resources of which the queue has too little.
    fn lacking<'c>(&self, choice: &'c Choice) -> Vec<&'c Want> {
        let lacks = |want: &&Want| exceeds(self.missing(&self.tree, &choice.flavor, want), 0.0);
        choice.wants.iter().filter(lacks).collect()
    }

    /// Whether each resource group but this flavor's has room for the job. Kueue names only the first
    /// group that has none.
    fn fits_other_groups(&self, flavor: &str) -> bool {
        for group in self.queue["spec"]["resourceGroups"].list() {
            let will_do = |name: &str| name == flavor || self.fits(&self.tree, &self.choice(name));
            if !flavor_names(group).any(will_do) {
                return false;
            }
        }
        true
    }

    /// Those who hold what the job lacks of a flavor, the largest first.
    fn holders(&self, choice: &Choice) -> Rc<Vec<Holder>> {
        if let Some(want) = self.lacking(choice).first()
            && let Some(quota) = self.quotas.get(&choice.flavor, &want.resource)
        {
            let reader = self.case.reader();
            return in_the_way(reader, self.queue.name(), &self.quotas, quota, want.amount);
        }
        Rc::default()
    }

    /// Whether the job would fit if these Workloads were gone.
    fn fits_without(&self, choice: &Choice, gone: &[&Workload]) -> bool {
        let mut tree = self.tree.clone();
        for workload in gone {
            tree.release(workload);
        }
        self.fits(&tree, choice)
    }

    fn is_in_own_queue(&self, holder: &Workload) -> bool {
        holder.admitted_by() == Some(self.queue.name())
    }
}

fn flavor_names(group: &Value) -> impl Iterator<Item = &str> {
    group["flavors"].list().iter().map(|one| one["name"].str())
}
