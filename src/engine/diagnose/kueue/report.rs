//! The diagnoser: decides whether an object is Kueue's, and which of its Workloads gives the verdict.

use std::rc::Rc;

use super::causes::{Case, no_workload};
use super::family::Family;
use super::queues::Route;
use super::workload::Workload;
use super::{entries, job, keys, server_word};
use crate::base::kubernetes::is_built_in_group;
use crate::base::object::Object;
use crate::base::reference::Reference;
use crate::engine::diagnose::workloads::job::ending;
use crate::engine::diagnose::{Context, Effort, JobDetails, Report, pods};
use crate::engine::model::{Finding, Link, State, Summary};
use crate::engine::snapshot::Reader;

/// Whether Kueue runs, or is meant to run, the object of this summary.
pub fn is_involved(summary: &Summary) -> bool {
    !summary.workloads.is_empty() || job::queue_name(&summary.object).is_some()
}

/// The diagnoser for a Workload, a job that is queued or meant to be, and the parts of such a job.
pub fn diagnose(context: &Context<'_>, object: &Object, effort: Effort) -> Report {
    if !may_be_queued(context, object) {
        return Report::default();
    }
    let snapshot = context.reader.snapshot;
    if effort == Effort::Full
        && let Some(queue) = job::queue_name(object)
    {
        // Asking for the queues this early makes them arrive in the same round as the Workload.
        Route::new(&Reader::new(snapshot), object.namespace(), queue, None);
    }
    // A CronJob is never queued itself. Its Jobs are.
    if object.is("batch", "CronJob") {
        return Report::default();
    }
    // What could not be read is worth a mention only if the object turns out to be a job.
    let reader = Reader::new(snapshot);
    let tentative = context.reading(&reader);
    let report = report(&Family::of(&tentative, object), object, effort);
    if report.is_some() || context.is_job(object) {
        context.reader.merge_hidden(&reader.hidden());
    }
    report.unwrap_or_default()
}

/// Whether an object is worth the lookups. Any custom kind that has no Printer might be a job.
fn may_be_queued(context: &Context<'_>, object: &Object) -> bool {
    if keys::is_workload(object) || job::is_built_in(object) || context.has_pods(object) {
        return true;
    }
    let is_custom = !is_built_in_group(object.group()) && object.group() != keys::KUEUE_GROUP;
    if !is_custom || object.namespace().is_none() {
        return false;
    }
    !context.printers.has_printer(object) || job::is_marked(object) || !object.owners().is_empty()
}

/// `None` if the object has nothing to do with Kueue.
fn report(family: &Family<'_>, object: &Object, effort: Effort) -> Option<Report> {
    let (workload, mut finding) = match lead(family, effort) {
        Some(lead) => (Some(lead.workload), Some(lead.finding)),
        None => {
            let job = family.job_if_read()?;
            match no_workload::finding(family, job) {
                Some(finding) => (None, Some(finding.about(job))),
                None if job::is_marked(job) => (None, None),
                None => return None,
            }
        }
    };
    if let Some(whole) = &finding
        && let Some(outcome) = ended_part(family, object)
    {
        // A Pod that Kueue stopped exits with whatever code its program gives, which says nothing.
        let was_stopped = object.true_condition("TerminationTarget").is_some();
        if !was_stopped || !whole.state.needs_a_person() {
            finding = Some(outcome);
        }
    }

    let mut details = JobDetails::default();
    for workload in family.known_workloads() {
        details.workloads.push(workload.name().to_owned());
    }
    let route = route(family, object, workload);
    if let Some(route) = &route {
        details.queues.local = route.local_name.clone();
        details.queues.cluster = route.cluster_name.clone().unwrap_or_default();
    }
    if effort == Effort::Full {
        if let Some(finding) = &finding {
            details.entries = server_word::entries(family, workload, finding);
        }
        let own = entries::entries(family, object, workload, route.as_deref(), finding.as_ref());
        details.entries.extend(own);
        details.relatives = entries::relatives(family, workload);
    }
    Some(Report {
        finding,
        job: Some(Rc::new(details)),
    })
}

/// The queues that the Workload names or, if there is none, that the job's label does.
fn route(family: &Family<'_>, object: &Object, workload: Option<&Workload>) -> Option<Rc<Route>> {
    if let Some(workload) = workload {
        return Some(Route::of(family.reader(), workload));
    }
    let queue = job::queue_name(family.job_if_read()?)?;
    Some(Route::new(family.reader(), object.namespace(), queue, None))
}

/// The Workload that gives a job its verdict.
struct Lead<'a> {
    workload: &'a Workload,
    finding: Finding,
}

/// The current Workload that is worst off, or the first of those that are equally so.
fn lead<'a>(family: &'a Family<'_>, effort: Effort) -> Option<Lead<'a>> {
    let current = current_workloads(family.known_workloads());
    let mut states = Vec::new();
    let mut worst: Option<Lead<'a>> = None;
    for &workload in &current {
        let finding = Case::new(family, workload, effort).finding();
        states.push(finding.state);
        if let Some(worst) = &worst
            && worst.finding.state.urgency() >= finding.state.urgency()
        {
            continue;
        }
        worst = Some(Lead { workload, finding });
    }
    let mut lead = worst?;
    if let Some(message) = introduction(&lead, &current, &states) {
        lead.finding = lead.finding.introduced_by(message, Link::Because);
    }
    Some(lead)
}

/// The unfinished Workloads or, if all are finished, the last one.
fn current_workloads(all: &[Workload]) -> Vec<&Workload> {
    let mut current: Vec<&Workload> = all.iter().filter(|one| !one.is_finished()).collect();
    if current.is_empty() {
        let last = all
            .iter()
            .max_by_key(|one| (!one.is_replaced(), one.created()));
        current.extend(last);
    }
    current
}

/// How the lead stands among the job's current Workloads, where that needs saying.
fn introduction(lead: &Lead<'_>, current: &[&Workload], states: &[State]) -> Option<String> {
    if let Some(name) = lead.workload.annotation(keys::REPLACES_SLICE)
        && let Some(old) = current
            .iter()
            .find(|other| other.full_name() == name && other.is_admitted())
    {
        if lead.workload.is_admitted() {
            return None;
        }
        return Some(format!(
            "it runs with {} Pods, and its scale-up to {} is not admitted",
            old.pod_count(),
            lead.workload.pod_count()
        ));
    }
    let state = lead.finding.state;
    let all = states.len();
    let alike = states.iter().filter(|other| **other == state).count();
    if alike < all {
        Some(format!("{alike} of {all} Workloads"))
    } else if all > 1 && state.is_well() {
        Some(format!("all {all} Workloads; one of them"))
    } else {
        None
    }
}

/// A Pod or a child Job that has ended has its own outcome, whatever became of the whole job.
fn ended_part(family: &Family<'_>, object: &Object) -> Option<Finding> {
    let ending = ending(object);
    let state = match object["status"]["phase"].str() {
        "Succeeded" => State::Finished,
        "Failed" => State::Failed,
        _ => ending?.state,
    };
    let is_part = family.job_ref != Reference::of(object) || job::pod_group(object).is_some();
    if !is_part {
        return None;
    }
    let (reason, verb) = match state {
        State::Failed => ("Failed", "failed"),
        _ => ("Succeeded", "succeeded"),
    };
    let mut message = match state {
        State::Failed => format!("this {} has ended", object.kind()),
        _ => format!("this {} succeeded", object.kind()),
    };
    if let Some(ending) = ending
        && let Some(detail) = ending.condition["message"].non_empty_str()
    {
        message += &format!(": {detail}");
    }
    let finding = Finding::new(state, reason, message).with_label(verb);
    Some(pods::with_last_failure(
        finding,
        std::slice::from_ref(object),
    ))
}
