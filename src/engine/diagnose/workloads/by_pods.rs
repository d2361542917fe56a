//! Judges an object that no queue holds by its Pods.

use std::rc::Rc;

use super::job;
use crate::base::object::Object;
use crate::base::reference::Reference;
use crate::engine::diagnose::{Context, Effort, JobDetails, Report, admission, graph, pods};
use crate::engine::model::{Entry, Finding, State};
use crate::engine::snapshot::{Gap, Reader};

pub fn diagnose(context: &Context<'_>, object: &Object, effort: Effort) -> Report {
    if !context.has_pods(object) {
        return Report::default();
    }
    let should_run = should_run(object);
    let mut pods = Err(Gap::NotRead);
    if should_run || effort == Effort::Full {
        pods = find_pods(context, object);
    }
    let finding = match &pods {
        Ok(pods) if should_run && context.is_job(object) => {
            job_trouble(context.reader, object, pods)
        }
        Ok(pods) if should_run => stuck_part(context, object, pods),
        _ => None,
    };
    let mut details = JobDetails::default();
    if effort == Effort::Full {
        let pods = pods.unwrap_or_default();
        details
            .entries
            .push(Entry::text("Pods", pods::tally(&pods)));
        details.relatives = pods::most_telling(&pods);
    }
    Report {
        finding,
        job: Some(Rc::new(details)),
    }
}

/// Whether an object has been created, and has not ended, been deleted or been scaled to zero.
pub fn is_active(object: &Object) -> bool {
    // A manifest has no UID, and nothing has happened to it yet.
    object.uid().is_some()
        && job::ending(object).is_none()
        && pods::is_live(object)
        && object["spec"]["replicas"].int() != Some(0)
}

fn should_run(object: &Object) -> bool {
    is_active(object) && job::suspension(object) != Some(true)
}

fn find_pods(context: &Context<'_>, object: &Object) -> Result<Vec<Object>, Gap> {
    let mut pods = match context.printers.pods(context, object) {
        Some(listed) => listed?,
        None => {
            let uid = object.uid().ok_or(Gap::NotRead)?;
            graph::owned_pods(context.reader, &Reference::of(object), uid, Some(object))?
        }
    };
    graph::sort_and_dedup(&mut pods);
    Ok(pods)
}

/// Why a job's Pods cannot run or, if it has none, cannot be created.
pub fn job_trouble(reader: &Reader<'_>, job: &Object, pods: &[Object]) -> Option<Finding> {
    if !pods.is_empty() {
        return pods::trouble(reader, pods);
    }
    let mut makers = vec![job.clone()];
    makers.extend(graph::pod_makers(reader, &Reference::of(job), job.uid()?));
    admission::refused_pods(
        reader,
        job.namespace(),
        &makers,
        &[job.at("spec.template.spec")],
    )
}

/// For a kind that is no job, a `pods` entry may list any Pods, and its Printer knows best what
/// they mean. Only a Pod of its own that needs a person counts, against a claim that none is needed.
fn stuck_part(context: &Context<'_>, object: &Object, pods: &[Object]) -> Option<Finding> {
    let uid = object.uid()?;
    let owned: Vec<Object> = pods
        .iter()
        .filter(|pod| pod.is_owned_by(uid))
        .cloned()
        .collect();
    let trouble = pods::trouble(context.reader, &owned)?;
    if !trouble.state.needs_a_person() {
        return None;
    }
    match context.own_finding(object).state {
        State::Blocked | State::Failed | State::Suspended | State::Finished => None,
        _ => Some(trouble),
    }
}
