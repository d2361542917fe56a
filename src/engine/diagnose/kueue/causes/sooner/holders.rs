//! Hints from the jobs that hold the quota: one that is stuck, and those that have a time limit.

use jiff::{SignedDuration, Timestamp};

use super::{Choice, Wait};
use crate::base::object::Object;
use crate::base::resources::spell;
use crate::base::text::{count, time};
use crate::engine::diagnose::kueue::family::Family;
use crate::engine::diagnose::kueue::workload::Workload;
use crate::engine::model::{Finding, State, Step};

/// Only the largest holders' jobs are read. More would take a list of all the cluster's jobs.
const JOBS_READ: usize = 8;

/// The steps for a job whose quota is held by one that needs a person, and so may never end.
pub fn stuck(wait: &Wait<'_>) -> Option<Vec<Step>> {
    for choice in &wait.choices {
        let holders = wait.holders(choice);
        let mut stuck = Vec::new();
        for holder in holders
            .iter()
            .filter(|one| !is_running(&one.workload))
            .take(JOBS_READ)
        {
            if let Some(fault) = fault(wait, &holder.workload) {
                stuck.push((holder, fault));
            }
        }
        let Some((largest, fault)) = stuck.first() else {
            continue;
        };
        let mut advice = format!(
            "{} holds {} and is itself stuck ({})",
            wait.case.job_name_of(&largest.workload),
            spell(largest.amount, &wait.lacking(choice).first()?.resource),
            fault.table_label()
        );
        if stuck.len() > 1 {
            advice += &format!(
                ", as is the case for {}",
                count(stuck.len() - 1, "more holder")
            );
        }
        let gone: Vec<&Workload> = stuck.iter().map(|(one, _)| &one.workload).collect();
        advice += if wait.fits_without(choice, &gone) {
            ". That quota would be enough. Ask its owner to fix or delete it:"
        } else {
            ". That is part of what it waits for. Ask its owner to fix or delete it:"
        };
        let command = largest.workload.job().command("precis", "");
        return Some(vec![Step::Advice(advice), Step::Command(command)]);
    }
    None
}

fn is_running(holder: &Workload) -> bool {
    holder.true_condition("PodsReady").is_some() && holder.true_condition("Evicted").is_none()
}

fn fault(wait: &Wait<'_>, holder: &Workload) -> Option<Finding> {
    // Without waitForPodsReady no holder has `PodsReady`, and its job's word saves reading its Pods.
    if holder.condition("PodsReady").is_null() && holder.is_admitted() {
        let own = wait.case.family.context.own_finding(&job_of(wait, holder)?);
        if own.state.is_well() {
            return None;
        }
    }
    let finding = wait.case.nested_finding(holder);
    if finding.state == State::Blocked || finding.reason == "EvictionStuck" {
        Some(finding)
    } else {
        None
    }
}

fn job_of(wait: &Wait<'_>, holder: &Workload) -> Option<Object> {
    Family::of_workload(wait.case.family.context, holder)
        .job()
        .cloned()
}

/// The time by which enough holders must have ended.
pub fn latest_start(wait: &Wait<'_>) -> Option<Vec<Step>> {
    let ends = wait
        .choices
        .iter()
        .filter_map(|choice| room_by(wait, choice));
    let End { time, holder } = ends.min_by_key(|end| end.time)?;
    let mut advice = format!(
        "There is room {} at the latest ({}), when {} reaches its time limit and stops",
        time::relative(time, wait.case.now()),
        time.strftime("%b %-d %H:%M UTC"),
        wait.case.job_name_of(&holder)
    );
    let waits_alone = wait.queue["status"]["pendingWorkloads"].int() <= Some(1);
    if !waits_alone || wait.case.route().cohort().is_some() {
        advice += ", but another job may take it first";
    }
    Some(vec![Step::Advice(advice + ".")])
}

/// When a holder must end.
struct End {
    time: Timestamp,
    holder: Workload,
}

/// The end that makes room in a flavor. `None` if that takes a holder with no time limit.
fn room_by(wait: &Wait<'_>, choice: &Choice) -> Option<End> {
    let mut ends = Vec::new();
    for (rank, holder) in wait.holders(choice).iter().enumerate() {
        let holder = &holder.workload;
        let mut limits = Vec::from_iter(execution_limit(holder));
        // Other queues' holders arrive a round later, so reading their jobs would take another.
        if rank < JOBS_READ && wait.is_in_own_queue(holder) {
            limits.extend(deadline(wait, holder));
        }
        // A limit that has passed without ending the job promises nothing.
        if let Some(time) = limits.into_iter().min()
            && time > wait.case.now()
        {
            let holder = holder.clone();
            ends.push(End { time, holder });
        }
    }
    ends.sort_by_key(|end| end.time);
    // Each end only adds room, so the first that is enough can be found by halving.
    let holders: Vec<&Workload> = ends.iter().map(|end| &end.holder).collect();
    let positions: Vec<usize> = (0..ends.len()).collect();
    let first = positions.partition_point(|&last| !wait.fits_without(choice, &holders[..=last]));
    ends.into_iter().nth(first)
}

/// Kueue counts `maximumExecutionTimeSeconds` over all the times that a Workload was admitted.
fn execution_limit(holder: &Workload) -> Option<Timestamp> {
    let limit = holder["spec"]["maximumExecutionTimeSeconds"].int()?;
    let status = &holder["status"];
    // The field has a typo in v1beta1.
    let spent = status["accumulatedPastExecutionTimeSeconds"]
        .or(&status["accumulatedPastExexcutionTimeSeconds"]);
    let admitted = holder.true_condition("Admitted")?["lastTransitionTime"].time()?;
    after(admitted, limit.saturating_sub(spent.int().unwrap_or(0)))
}

/// The end that a job's own `activeDeadlineSeconds` sets.
fn deadline(wait: &Wait<'_>, holder: &Workload) -> Option<Timestamp> {
    let job = job_of(wait, holder)?;
    let spec = &job["spec"];
    let seconds = spec["activeDeadlineSeconds"].or(spec.at("runPolicy.activeDeadlineSeconds"));
    after(job["status"]["startTime"].time()?, seconds.int()?)
}

fn after(start: Timestamp, seconds: i64) -> Option<Timestamp> {
    start.checked_add(SignedDuration::from_secs(seconds)).ok()
}
