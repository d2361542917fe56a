//! What Kueue would do with a job that does not exist yet. The usual rules are applied to the
//! Workload that it would make.

use std::collections::HashSet;

use super::{Case, fit, namespace, no_workload, predict, queue};
use crate::base::object::Object;
use crate::base::pod_sets;
use crate::base::value::{Value, value};
use crate::engine::diagnose::kueue::family::Family;
use crate::engine::diagnose::kueue::workload::Workload;
use crate::engine::diagnose::kueue::{job, keys, line};
use crate::engine::diagnose::{Context, Effort};
use crate::engine::model::{Finding, State, Step};

const MIN_PARALLELISM: &str = "kueue.x-k8s.io/job-min-parallelism";

/// `None` if the job names no queue. It is as the API server would store it.
pub fn forecast(context: &Context<'_>, job: &Object) -> Option<Finding> {
    let queue = job::queue_name(job)?;
    if !context.reader.snapshot.has_kind(&keys::workload_kind()) {
        let message = format!("it names LocalQueue {queue}, but Kueue is not installed");
        if job::is_suspended(job) {
            return Some(
                Finding::blocked("NoWorkload", message).advise("An admin must install it."),
            );
        }
        return Some(Finding::new(State::Unknown, "OutsideKueue", message));
    }
    let workload = workload_of(&queued_unit(job), queue, None);
    // Helm and Kustomize put a label on every object of a release, whatever its kind.
    if workload.pod_sets().is_empty() && !context.is_job(job) {
        return None;
    }
    let finding = judge(context, job, &workload);
    if let Some(least) = job
        .annotation(MIN_PARALLELISM)
        .and_then(|text| text.parse().ok())
        && !finding.state.is_well()
    {
        let mut smallest = judge(context, job, &workload_of(job, queue, Some(least)));
        smallest.message = format!("at its smallest size of {least} Pods, {}", smallest.message);
        return Some(smallest);
    }
    if finding.state.is_promise() || finding.state.is_well() {
        return Some(all_replicas(context, job, queue).unwrap_or(finding));
    }
    Some(finding)
}

/// Each Pod of a Deployment is queued alone, and so is each group of a LeaderWorkerSet.
fn is_queued_by_replica(job: &Object) -> bool {
    job.is("apps", "Deployment") || job.kind() == "LeaderWorkerSet"
}

fn queued_unit(job: &Object) -> Object {
    if !is_queued_by_replica(job) {
        return job.clone();
    }
    Object::new(job.with("spec", job["spec"].with("replicas", 1)))
}

/// Where one replica fits, all of them together may not.
fn all_replicas(context: &Context<'_>, job: &Object, queue: &str) -> Option<Finding> {
    let replicas = job["spec"]["replicas"].int()?;
    if !is_queued_by_replica(job) || replicas < 2 {
        return None;
    }
    let workload = workload_of(job, queue, None);
    let mut finding = judge(context, job, &workload);
    if finding.state.is_well() {
        return None;
    }
    let family = Family::of_job(context, job);
    let quotas = Case::new(&family, &workload, Effort::Brief).quotas()?;
    let mut resources = HashSet::new();
    // One Workload gets one flavor of each resource, but replicas may each get another.
    if !quotas.iter().all(|quota| resources.insert(&quota.resource)) {
        return Some(unknown(format!(
            "no one flavor has room for its {replicas} replicas, and whether several do is not worked out"
        )));
    }
    finding.message = format!("with all {replicas} replicas, {}", finding.message);
    Some(finding)
}

fn judge(context: &Context<'_>, job: &Object, workload: &Workload) -> Finding {
    let family = Family::of_job(context, job);
    let mut case = Case::new(&family, workload, Effort::Brief);
    // It has no place in line yet.
    case.is_nested = true;
    let fault = no_workload::priority_class_missing(&family, job)
        .or(queue::trouble(&case))
        .or(namespace::not_selected(&case));
    if let Some(mut finding) = fault {
        // The usual advice is a command that relabels the job.
        if finding.reason == "LocalQueueDoesNotExist" {
            let advice = format!(
                "Correct its label {}, or create that queue.",
                keys::QUEUE_NAME
            );
            finding.steps = vec![Step::Advice(advice)];
        }
        return finding;
    }
    let route = case.route();
    let title = route.cluster_title();
    if workload.pod_sets().is_empty() {
        return unknown(format!(
            "its spec has no Pod template to compare with {title}"
        ));
    }
    let Some(refusals) = predict::refusals(&case) else {
        return unknown(format!(
            "{title} cannot be read, so whether it fits is not known"
        ));
    };
    if !refusals.is_empty() {
        let finding = fit::judge(&case, refusals);
        return finding.unwrap_or(unknown(format!("it does not fit {title} now")));
    }
    if route.is_strict()
        && let Some(head) = line::head(case.reader(), &route)
    {
        let message = format!(
            "it fits, but {title} is StrictFIFO, and {} waits there",
            case.job_name_of(&head)
        );
        return Finding::waiting("BehindHead", message).advise(
            "It starts after the jobs that are ahead of it, unless its priority is higher.",
        );
    }
    Finding::new(
        State::Ready,
        "HasRoom",
        format!("{title} has room for it now"),
    )
}

fn unknown(message: String) -> Finding {
    Finding::new(State::Unknown, "FitNotKnown", message).incomplete()
}

/// `count` takes the place of the job's own number of Pods.
fn workload_of(job: &Object, queue: &str, count: Option<i64>) -> Workload {
    let mut sets = Vec::new();
    if job.is("", "Pod") {
        let size = job
            .annotation(keys::POD_GROUP_SIZE)
            .and_then(|size| size.parse().ok());
        sets.push(pod_set("main", job, size.unwrap_or(1)));
    }
    let found = pod_sets::of(job);
    for set in &found {
        let name = if found.len() == 1 { "main" } else { &set.path };
        sets.push(pod_set(name, set.template, count.unwrap_or(set.count)));
    }
    let workload = value!({
        "apiVersion": format!("{}/v1beta2", keys::KUEUE_GROUP),
        "kind": "Workload",
        "metadata": {"namespace": job.namespace(), "name": job.name()},
        "spec": {"queueName": queue, "podSets": sets},
    });
    Workload(Object::new(workload))
}

fn pod_set(name: &str, template: &Value, count: i64) -> Value {
    value!({"name": name, "count": count}).with("template", template.only(&["metadata", "spec"]))
}
