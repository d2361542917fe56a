//! Jobs for which no Workload can be found.

use super::{about_absent, outage, queue};
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::text::{first_few, nearest};
use crate::engine::diagnose::kueue::family::Family;
use crate::engine::diagnose::kueue::queues::Route;
use crate::engine::diagnose::kueue::workload::Workload;
use crate::engine::diagnose::kueue::{job, keys};
use crate::engine::diagnose::workloads::by_pods;
use crate::engine::diagnose::{events, pods};
use crate::engine::model::{Finding, State};
use crate::engine::snapshot::{Gap, Query};

/// Kueue normally makes a Workload within a second. For this long, its absence alone is no fault.
const GRACE_SECONDS: i64 = 3;

type Rule = fn(&Family<'_>, &Object) -> Option<Finding>;

/// The rules for a job that names a queue, in the order that they are tried.
const RULES: &[Rule] = &[
    troubled_pods,
    incomplete_group,
    prebuilt_unusable,
    priority_class_missing,
    creation_failed,
    unreadable,
    never_made,
];

/// `None` leaves the verdict to the diagnosers further down the list.
pub fn finding(family: &Family<'_>, job: &Object) -> Option<Finding> {
    if !by_pods::is_active(job) {
        return None;
    }
    if job::queue_name(job).is_none() {
        return unlabelled(family, job);
    }
    // Kueue may be set to delete a finished Workload, and some kinds end without a condition.
    if !job::is_built_in(job) {
        let own = family.context.own_finding(job);
        if matches!(own.state, State::Finished | State::Failed) {
            return None;
        }
    }
    RULES.iter().find_map(|rule| rule(family, job))
}

/// A suspended job in a cluster that has Kueue may have been meant for a queue.
fn unlabelled(family: &Family<'_>, job: &Object) -> Option<Finding> {
    if !job::is_suspended(job) || !family.context.is_job(job) {
        return None;
    }
    let reader = family.reader();
    let has_kueue = !queue::existing_names(reader, "LocalQueue", job.namespace()).is_empty()
        || reader.snapshot.has_kind(&keys::workload_kind());
    if !has_kueue {
        return None;
    }
    let message = format!(
        "it is suspended and has no {} label, so Kueue will not start it",
        keys::QUEUE_NAME
    );
    if let Some(name) = job::prebuilt_workload(job) {
        let message = format!("{message}, though it names the prebuilt Workload {name}");
        let finding = Finding::blocked("NoQueueLabel", message).with_label("no queue label");
        if let Ok(Some(workload)) = reader.get(keys::workload_kind(), job.namespace(), name)
            && let Some(queue) = workload["spec"]["queueName"].non_empty_str()
        {
            let command = family.job_ref.relabel(keys::QUEUE_NAME, queue);
            return Some(
                finding
                    .advise("Give it that Workload's queue:")
                    .run(command),
            );
        }
        return Some(queue::suggest_queue(family, finding, ""));
    }
    let finding =
        Finding::new(State::Suspended, "NoQueueLabel", message).with_label("no queue label");
    let mut finding = queue::suggest_queue(family, finding, "");
    if job["spec"]["suspend"].is_true() {
        finding = finding
            .advise("Or run it now, outside Kueue:")
            .run(family.job_ref.patch("suspend", "false"));
    }
    Some(finding)
}

/// For a job that runs without a Workload, trouble with its Pods matters more.
fn troubled_pods(family: &Family<'_>, job: &Object) -> Option<Finding> {
    if job::is_suspended(job) {
        return None;
    }
    let pods = family.pods().as_ref().ok()?;
    let trouble =
        family.once_for_all_pods("trouble", |reader| by_pods::job_trouble(reader, job, pods));
    Option::clone(&trouble)
}

fn incomplete_group(family: &Family<'_>, job: &Object) -> Option<Finding> {
    let group = job::pod_group(job)?;
    let size: usize = job.annotation(keys::POD_GROUP_SIZE)?.parse().ok()?;
    let pods = family.pods().as_ref().ok()?;
    let present = *family.once_for_all_pods("live", |_| {
        pods.iter().filter(|pod| pods::is_live(pod)).count()
    });
    if present >= size {
        return None;
    }
    let message = format!(
        "pod group {group} has only {present} of its {size} Pods, and Kueue queues it only when \
         all exist"
    );
    let finding = Finding::blocked("PodGroupIncomplete", message)
        .with_label(format!("pod group has {present} of {size}"))
        .advise(format!(
            "Create the other {}, or make the group anew with the right {}.",
            size - present,
            keys::POD_GROUP_SIZE
        ));
    Some(finding)
}

fn prebuilt_unusable(family: &Family<'_>, job: &Object) -> Option<Finding> {
    let name = job::prebuilt_workload(job)?;
    if !is_absence_known(family) {
        return None;
    }
    let reader = family.reader();
    let finding = match reader.get(keys::workload_kind(), job.namespace(), name) {
        Ok(Some(taken)) => {
            let owner = Workload(taken).job().seen_from(job.namespace());
            let message = format!("its prebuilt Workload {name} belongs to another job, {owner}");
            Finding::blocked("PrebuiltWorkloadTaken", message)
                .with_label("prebuilt Workload is taken")
                .advise("A Workload serves one job. Name one that is free, or let Kueue make one:")
        }
        _ => {
            let message = format!("its prebuilt Workload {name} does not exist");
            let finding = Finding::blocked("PrebuiltWorkloadNotFound", message)
                .with_label("no prebuilt Workload");
            // The Pods of a StatefulSet name a Workload that Kueue itself should have made.
            let advice = match job.controller() {
                Some(owner) if job.is("", "Pod") => {
                    format!(
                        "Kueue makes it when the Pod's {} next changes.",
                        owner["kind"]
                    )
                }
                _ => "Create that Workload, or let Kueue make one:".to_owned(),
            };
            let workload = Reference::new(keys::workload_kind(), job.namespace(), name);
            about_absent(finding.advise(advice), reader, workload)
        }
    };
    if job.is("", "Pod") && job.controller().is_some() {
        return Some(finding);
    }
    let verb = match job.annotation(keys::PREBUILT) {
        Some(_) => "annotate",
        None => "label",
    };
    Some(
        finding.run(
            family
                .job_ref
                .command(verb, &format!("{}-", keys::PREBUILT)),
        ),
    )
}

/// Kueue says this only in its log.
pub fn priority_class_missing(family: &Family<'_>, job: &Object) -> Option<Finding> {
    let class = priority_class(job)?;
    let name = &class.name;
    let finding = match family.reader().find(&Query::all(class.kind.clone())) {
        Ok(classes) => {
            let mut names: Vec<&str> = classes.iter().map(Object::name).collect();
            if names.contains(&name.as_str()) {
                return None;
            }
            names.sort_unstable();
            let mut finding = no_priority_class(&class, "does not exist");
            if let Some(near) = nearest(name, names.iter().copied()) {
                finding.message += &format!("; did you mean {near}?");
            } else if !names.is_empty() {
                let names = first_few(names.into_iter().map(str::to_owned), 5).join(", ");
                finding.message += &format!(" (there are: {names})");
            }
            finding
        }
        Err(_) if is_absence_known(family) && !is_new(family, job) => {
            no_priority_class(&class, "probably does not exist").inferred()
        }
        Err(_) => return None,
    };
    Some(about_absent(finding, family.reader(), class))
}

/// The class that gives a job its priority: Kueue's own kind if it names one, or else its Pods'.
fn priority_class(job: &Object) -> Option<Reference> {
    if let Some(name) = job.label(keys::PRIORITY_CLASS) {
        return Some(Reference::new(
            keys::kind("WorkloadPriorityClass"),
            None,
            name,
        ));
    }
    let name = job
        .at("spec.template.spec.priorityClassName")
        .non_empty_str()?;
    let kind = GroupKind::new("scheduling.k8s.io", "PriorityClass");
    Some(Reference::new(kind, None, name))
}

fn no_priority_class(class: &Reference, verb: &str) -> Finding {
    let message = format!(
        "its priority class {} {verb} as a {}, so Kueue makes no Workload for it",
        class.name, class.kind.kind
    );
    Finding::blocked("PriorityClassNotFound", message)
        .with_label(format!("no priority class {}", class.name))
        .advise("Submit it again with a class that exists, or ask an admin to create this one.")
}

/// Kueue has put a warning Event on the job.
fn creation_failed(family: &Family<'_>, job: &Object) -> Option<Finding> {
    if !is_absence_known(family) {
        return None;
    }
    let events = events::about(family.reader(), job).ok()?;
    let warning = events.iter().rfind(|event| {
        event.is_warning && (event.reason.contains("Workload") || event.reason.contains("Nesting"))
    })?;
    let message = format!(
        "Kueue could not make a Workload for it: {}",
        warning.message
    );
    let finding = Finding::blocked("WorkloadCreationFailed", message)
        .with_label("no Workload")
        .advise("Put that right, and submit the job again.");
    Some(finding)
}

/// The Workload cannot be read, but a fault in the job's queues may still say why it is held.
fn unreadable(family: &Family<'_>, job: &Object) -> Option<Finding> {
    if is_absence_known(family) || !job::is_suspended(job) {
        return None;
    }
    let queue = job::queue_name(job)?;
    let route = Route::new(family.reader(), job.namespace(), queue, None);
    if let Some(finding) = queue::along(family, &route, None) {
        return Some(finding);
    }
    let gap = match family.workloads {
        Err(Gap::NotRead) => "is not in the files",
        _ => "could not be read",
    };
    let message = format!("held for LocalQueue {queue}; its Workload, which says why, {gap}");
    let finding = Finding::new(State::Unknown, "WorkloadNotRead", message)
        .with_label("Workload not read")
        .incomplete();
    Some(finding)
}

/// Kueue seems not to have seen the job at all.
fn never_made(family: &Family<'_>, job: &Object) -> Option<Finding> {
    let queue = job::queue_name(job)?;
    if !is_absence_known(family) {
        return None;
    }
    let fact =
        format!("it is labelled for LocalQueue {queue}, but Kueue has made no Workload for it");
    let advice = if has_local_queues(family) {
        format!(
            "An admin should check that Kueue is running, that its integration for {} is enabled \
             (integrations.frameworks or externalFrameworks), and that \
             managedJobsNamespaceSelector covers this namespace.",
            job.kind()
        )
    } else {
        "Kueue is not installed in this cluster. An admin must install it.".to_owned()
    };
    let own = family.context.own_finding(job);
    let is_suspended = job::is_suspended(job);
    if is_suspended && let Some(outage) = outage::without_workload(family) {
        return Some(outage);
    }
    let finding = if is_suspended && is_new(family, job) {
        Finding::new(State::Unknown, "NoWorkloadYet", format!("{fact} yet"))
            .with_label("no Workload yet")
    } else if is_suspended {
        Finding::blocked("NoWorkload", fact).with_label("no Workload")
    } else if own.state.is_well() {
        let message = format!("outside Kueue's quota: {fact}");
        Finding::new(own.state, "OutsideKueue", message).with_label("outside Kueue")
    } else if own.message.is_empty() {
        Finding::new(own.state, "NoWorkload", fact).with_label("no Workload")
    } else {
        let message = format!("{}; {fact}", own.message);
        Finding::new(own.state, "NoWorkload", message).with_label("no Workload")
    };
    Some(finding.advise(advice))
}

/// Whether the job is known to have no Workload, and does not just have one that cannot be read.
fn is_absence_known(family: &Family<'_>) -> bool {
    match &family.workloads {
        Ok(_) => true,
        // Files that hold Kueue's queues but no Workload are taken to mean that there is none.
        Err(Gap::NotRead) => has_local_queues(family),
        Err(_) => false,
    }
}

/// Whether the cluster serves the kind, or the files hold some.
fn has_local_queues(family: &Family<'_>) -> bool {
    family.reader().snapshot.has_kind(&keys::kind("LocalQueue"))
}

fn is_new(family: &Family<'_>, job: &Object) -> bool {
    let now = family.reader().snapshot.now;
    job.created()
        .is_some_and(|created| now.duration_since(created).as_secs() < GRACE_SECONDS)
}
