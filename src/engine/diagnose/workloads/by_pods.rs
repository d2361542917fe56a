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
    let has_failed = object.is("batch", "Job")
        && job::ending(object).is_some_and(|ending| ending.state == State::Failed);
    if should_run || has_failed || effort == Effort::Full {
        pods = find_pods(context, object);
    }
    let finding = match &pods {
        Ok(pods) if should_run && context.is_job(object) => {
            job_trouble(context.reader, object, pods)
        }
        Ok(pods) if should_run => stuck_part(context, object, pods),
        Ok(pods) if has_failed => Some(pods::with_last_failure(context.own_finding(object), pods)),
        // Files hold no Pod if none could be created, and the Job's own count shows that too.
        Err(Gap::NotRead)
            if should_run && object.is("batch", "Job") && object["status"]["active"].is_null() =>
        {
            job_trouble(context.reader, object, &[])
        }
        Err(Gap::Denied) if should_run && context.is_job(object) => Some(pods::unread(
            context.reader,
            object,
            context.own_finding(object),
        )),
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
    if let Some(finding) = pods::trouble(reader, pods).or(keeps_failing(job, pods)) {
        return Some(finding);
    }
    if !pods.is_empty() && !lacks_pods(job) {
        return None;
    }
    let mut makers = vec![job.clone()];
    makers.extend(graph::pod_makers(reader, &Reference::of(job), job.uid()?));
    let specs = [job.at("spec.template.spec")];
    let refusal = admission::refused_pods(reader, job.namespace(), &makers, &specs)?;
    Some(throttled(job, pods, &refusal).unwrap_or(refusal))
}

/// A Job whose Pods do not need each other gets done in a full quota too, a few at a time.
fn throttled(job: &Object, pods: &[Object], refusal: &Finding) -> Option<Finding> {
    let spec = &job["spec"];
    let running = pods.iter().filter(|pod| pods::is_up(pod)).count();
    let parallelism = spec["parallelism"].int()?;
    let may_be_gang =
        spec["completionMode"].str() == "Indexed" && spec["completions"].int() <= Some(parallelism);
    if refusal.reason != admission::QUOTA_EXCEEDED || running == 0 || may_be_gang {
        return None;
    }
    let quota = &refusal.subject.as_ref()?.name;
    let message = format!(
        "{running} of {parallelism} Pods run at once, as ResourceQuota {quota} has no room for more"
    );
    Some(Finding::new(State::Running, "Throttled", message))
}

/// Whether a Job has fewer Pods than it wants at once, and is not just backing off after a failure.
fn lacks_pods(job: &Object) -> bool {
    if !job.is("batch", "Job") || !job["status"]["failed"].is_null() {
        return false;
    }
    let Some(completions) = job["spec"]["completions"].int() else {
        return false;
    };
    let left = completions.saturating_sub(job["status"]["succeeded"].int().unwrap_or(0));
    job["status"]["active"].int().unwrap_or(0)
        < left.min(job["spec"]["parallelism"].int().unwrap_or(1))
}

/// A Job between retries, all of whose tries have ended in its program's error.
fn keeps_failing(job: &Object, pods: &[Object]) -> Option<Finding> {
    if !job.is("batch", "Job")
        || job["status"]["succeeded"].int().unwrap_or(0) > 0
        || pods.iter().any(pods::is_up)
    {
        return None;
    }
    let crashes = pods.iter().filter(|pod| pods::has_crashed(pod)).count();
    // One round of failures may be bad luck.
    if i64::try_from(crashes).ok()? <= job["spec"]["parallelism"].int().unwrap_or(1).max(1) {
        return None;
    }
    let mut message = format!("it keeps failing: {crashes} Pods so far");
    // The largest integer stands for no limit, and is the default beside a limit for each index.
    let limit = job["spec"]["backoffLimit"].int().unwrap_or(6);
    if limit < i64::from(i32::MAX) {
        message += &format!(", and it gives up after {limit} retries");
    }
    Some(pods::with_last_failure(
        Finding::blocked("KeepsFailing", message).with_label("keeps failing"),
        pods,
    ))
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
