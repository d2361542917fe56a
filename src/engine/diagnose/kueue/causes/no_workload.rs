//! Jobs for which no Workload can be found.

use super::{Finding, queue};
use crate::base::object::{GroupKind, Object};
use crate::base::text::nearest;
use crate::engine::diagnose::kueue::family::{self, Family, suspension};
use crate::engine::diagnose::kueue::keys;
use crate::engine::diagnose::kueue::names;
use crate::engine::diagnose::kueue::queues::Route;
use crate::engine::diagnose::workloads::by_pods;
use crate::engine::diagnose::{events, pods};
use crate::engine::model::State;
use crate::engine::snapshot::{Gap, Query};

/// Kueue normally makes a Workload within a second. For this long, its absence alone is no fault.
const GRACE_SECONDS: i64 = 3;

type Rule = fn(&Family<'_>, &Object) -> Option<Finding>;

const QUEUED: &[Rule] = &[
    incomplete_group,
    prebuilt_missing,
    priority_class_missing,
    kueue_complains,
    unreadable,
    never_made,
];

/// `None` leaves the verdict to the job's Printer.
pub fn finding(family: &Family<'_>, job: &Object) -> Option<Finding> {
    if !by_pods::is_active(job) {
        return None;
    }
    match (
        family::queue_name(job).or(names::mark(job, keys::PREBUILT)),
        suspension(job),
    ) {
        (None, Some(true)) => unlabelled(family, job),
        (None, _) => None,
        (Some(_), Some(true)) => QUEUED.iter().find_map(|rule| rule(family, job)),
        (Some(_), _) => {
            troubled_pods(family, job).or_else(|| QUEUED.iter().find_map(|rule| rule(family, job)))
        }
    }
}

fn troubled_pods(family: &Family<'_>, job: &Object) -> Option<Finding> {
    by_pods::job_trouble(family.reader, job, family.pods().as_ref().ok()?)
}

fn unlabelled(family: &Family<'_>, job: &Object) -> Option<Finding> {
    let snapshot = family.reader.snapshot;
    if !family.context.is_job(job)
        || queue::existing(family.reader, "LocalQueue", job.namespace()).is_empty()
            && !snapshot.has_kind(&keys::workload_kind())
    {
        return None;
    }
    let message = format!(
        "it is suspended and has no {} label, so Kueue will not start it",
        keys::QUEUE_NAME
    );
    let finding = queue::choose_queue(
        family,
        Finding::new(State::Suspended, "NoQueueLabel", message).with_label("no queue label"),
        "",
    );
    Some(match job["spec"]["suspend"].is_true() {
        true => finding
            .advise("Or run it now, outside Kueue:")
            .run(family.named.patch("suspend", "false")),
        false => finding,
    })
}

fn incomplete_group(family: &Family<'_>, job: &Object) -> Option<Finding> {
    let (group, size) = (
        names::mark(job, keys::POD_GROUP)?,
        job.annotation(keys::POD_GROUP_SIZE)?
            .parse::<usize>()
            .ok()?,
    );
    let present = family
        .pods()
        .as_ref()
        .ok()?
        .iter()
        .filter(|pod| pods::is_live(pod))
        .count();
    let missing = size.checked_sub(present).filter(|missing| *missing > 0)?;
    let message = format!(
        "pod group {group} has only {present} of its {size} Pods, and Kueue queues it only when all exist"
    );
    let next = format!(
        "Create the other {missing}, or make the group anew with the right {}.",
        keys::POD_GROUP_SIZE
    );
    Some(
        Finding::blocked("PodGroupIncomplete", message)
            .with_label(format!("pod group has {present} of {size}"))
            .advise(next),
    )
}

fn prebuilt_missing(family: &Family<'_>, job: &Object) -> Option<Finding> {
    let name = names::mark(job, keys::PREBUILT).filter(|_| is_absence_known(family))?;
    let message = match family
        .reader
        .get(keys::workload_kind(), job.namespace(), name)
        .ok()
        .flatten()
    {
        Some(_) => format!("its prebuilt Workload {name} belongs to another job"),
        None => format!("its prebuilt Workload {name} does not exist"),
    };
    let next = format!(
        "Create that Workload, or submit the job again without {}.",
        keys::PREBUILT
    );
    Some(
        Finding::blocked("PrebuiltWorkloadMissing", message)
            .with_label("no prebuilt Workload")
            .advise(next),
    )
}

/// Kueue says this only in its log.
fn priority_class_missing(family: &Family<'_>, job: &Object) -> Option<Finding> {
    let (kind, name) = match job.label(keys::PRIORITY_CLASS) {
        Some(name) => (names::kind("WorkloadPriorityClass"), name),
        None => {
            let name = job
                .at("spec.template.spec.priorityClassName")
                .non_empty_str()?;
            (GroupKind::new("scheduling.k8s.io", "PriorityClass"), name)
        }
    };
    let all = family.reader.find(&Query::all(kind.clone()));
    let message = |verb: &str| {
        format!(
            "its priority class {name} {verb} as a {}, so Kueue makes no Workload for it",
            kind.kind
        )
    };
    let reason = format!("no priority class {name}");
    let resubmit = "Submit it again with a class that exists, or ask an admin to create this one.";
    match all {
        Ok(all) if all.iter().any(|class| class.name() == name) => None,
        Ok(all) => {
            let mut classes: Vec<&str> = all.iter().map(Object::name).collect();
            classes.sort_unstable();
            let hint = match nearest(name, classes.iter().copied()) {
                Some(near) => format!("; did you mean {near}?"),
                None if classes.is_empty() => String::new(),
                None => format!(
                    " (there are: {})",
                    crate::base::text::first_few(classes.iter().map(|&one| one.to_owned()), 5)
                        .join(", ")
                ),
            };
            Some(
                Finding::blocked("PriorityClassMissing", message("does not exist") + &hint)
                    .with_label(reason)
                    .advise(resubmit),
            )
        }
        Err(_) => (is_absence_known(family) && !is_new(family, job)).then(|| {
            Finding::blocked("PriorityClassMissing", message("probably does not exist"))
                .with_label(reason)
                .inferred()
                .advise(resubmit)
        }),
    }
}

fn kueue_complains(family: &Family<'_>, job: &Object) -> Option<Finding> {
    let events = is_absence_known(family).then(|| events::about(family.reader, job).ok())??;
    let complaint = events.iter().rfind(|event| {
        event.is_warning && (event.reason.contains("Workload") || event.reason.contains("Nesting"))
    })?;
    let finding = Finding::blocked(
        "NoWorkload",
        format!(
            "Kueue could not make a Workload for it: {}",
            complaint.message
        ),
    )
    .with_label("no Workload");
    Some(finding.advise("Put that right, and submit the job again."))
}

/// With the Workload hidden, its queues may still tell.
fn unreadable(family: &Family<'_>, job: &Object) -> Option<Finding> {
    if is_absence_known(family) || suspension(job) != Some(true) {
        return None;
    }
    let queue = family::queue_name(job).unwrap_or_default();
    let route = Route::new(family.reader, job.namespace(), queue, None);
    let why = if family.workloads == Err(Gap::NotRead) {
        "is not in the files"
    } else {
        "could not be read"
    };
    let message = format!("held for LocalQueue {queue}; its Workload, which says why, {why}");
    queue::along(family, &route, None).or(Some(
        Finding::new(State::Unknown, "WorkloadNotRead", message).with_label("Workload not read"),
    ))
}

fn never_made(family: &Family<'_>, job: &Object) -> Option<Finding> {
    let queue = family::queue_name(job).filter(|_| is_absence_known(family))?;
    let fact =
        format!("it is labelled for LocalQueue {queue}, but Kueue has made no Workload for it");
    let next = match family.reader.snapshot.has_kind(&names::kind("LocalQueue")) {
        true => format!(
            "An admin should check that Kueue is running, that its integration for {} is enabled (integrations.frameworks or externalFrameworks), and that managedJobsNamespaceSelector covers this namespace.",
            job.kind()
        ),
        false => "Kueue is not installed in this cluster. An admin must install it.".to_owned(),
    };
    let own = family.context.own_finding(job);
    let finding = match suspension(job) {
        Some(true) if !is_new(family, job) => {
            Finding::blocked("NoWorkload", fact).with_label("no Workload")
        }
        Some(true) => Finding::new(State::Unknown, "NoWorkload", format!("{fact} yet"))
            .with_label("no Workload yet"),
        _ if own.state.is_well() => Finding::new(
            own.state,
            "OutsideKueue",
            format!("outside Kueue's quota: {fact}"),
        )
        .with_label("outside Kueue"),
        _ if own.message.is_empty() => {
            Finding::new(own.state, "NoWorkload", fact).with_label("no Workload")
        }
        _ => Finding::new(own.state, "NoWorkload", format!("{}; {fact}", own.message))
            .with_label("no Workload"),
    };
    Some(finding.advise(next))
}

/// Files that hold Kueue's queues but no Workload at all are taken to mean that there is none.
fn is_absence_known(family: &Family<'_>) -> bool {
    match &family.workloads {
        Ok(_) => true,
        Err(gap) => {
            *gap == Gap::NotRead && family.reader.snapshot.has_kind(&names::kind("LocalQueue"))
        }
    }
}

fn is_new(family: &Family<'_>, job: &Object) -> bool {
    job.created().is_some_and(|created| {
        family.reader.snapshot.now.duration_since(created).as_secs() < GRACE_SECONDS
    })
}
