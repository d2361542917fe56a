//! Decides which cases have one cause, and joins them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::case::{Case, Lineage};
use crate::base::object::Object;
use crate::engine::diagnose::admission;
use crate::engine::model::{Basis, Finding, RootCause, State, Subject};

/// What the cases of one cause have in common.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fault {
    /// A Node, a quota, or an object that was not read. `detail` tells one of its faults from another.
    Object { subject: Subject, detail: String },
    /// Something that unrelated objects share, such as an image or a queue.
    Shared {
        namespace: Option<String>,
        name: String,
    },
    /// A symptom of one workload, which any number of its parts may show.
    Symptom { workload: Subject, symptom: String },
}

impl Fault {
    /// `lineage` starts with the object that `cause` is about or, if that is missing, with the one
    /// that needs it.
    pub fn of(cause: &Finding, lineage: &Lineage, is_queued: bool) -> Self {
        let subject = cause.subject.as_ref().unwrap_or(&lineage.top);
        let Some(object) = lineage.objects.first() else {
            return Self::of_object(subject, cause);
        };
        if object.is("", "Node")
            || object.is("", "ResourceQuota")
            || object.is("coordination.k8s.io", "Lease")
            || Subject::of(object) != *subject
        {
            return Self::of_object(subject, cause);
        }
        if let Some(shared) = Self::shared(object, cause, is_queued) {
            return shared;
        }
        let (workload, symptom) = if cause.state == State::Progressing {
            (lineage.top.clone(), String::new())
        } else if object.is("", "Pod") {
            // The messages of Pods that fail alike differ in their counts and times.
            (workload(lineage), cause.reason.clone())
        } else {
            (lineage.top.clone(), whole_message(cause))
        };
        Self::Symptom { workload, symptom }
    }

    fn of_object(subject: &Subject, cause: &Finding) -> Self {
        let detail = match subject.kind.as_str() {
            "Node" => String::new(),
            "ResourceQuota" => cause.reason.clone(),
            _ => cause.message.clone(),
        };
        Self::Object {
            subject: subject.clone(),
            detail,
        }
    }

    fn shared(object: &Object, cause: &Finding, is_queued: bool) -> Option<Self> {
        let mut namespace = object.namespace();
        let name = match cause.reason.as_str() {
            "ImagePullBackOff" | "ErrImagePull" => format!("image {}", unpulled_image(object)?),
            // The label names the scheduler.
            "NoScheduler" => {
                namespace = None;
                cause.label.clone()
            }
            "ProvisionerSilent" => {
                namespace = None;
                format!("class {}", object["spec"]["storageClassName"].str())
            }
            // A cluster-wide queue that is at fault is one object already.
            _ if namespace.is_none() => return None,
            _ if is_queued && matches!(cause.state, State::Blocked | State::Waiting) => {
                if object.is("", "Pod") && cause.is_predicate {
                    return None;
                }
                whole_message(cause)
            }
            _ => return None,
        };
        Some(Self::Shared {
            namespace: namespace.map(str::to_owned),
            name,
        })
    }
}

fn unpulled_image(pod: &Object) -> Option<&str> {
    for list in ["initContainerStatuses", "containerStatuses"] {
        for container in pod["status"][list].list() {
            let reason = container.at("state.waiting.reason").str();
            if matches!(reason, "ImagePullBackOff" | "ErrImagePull") {
                return container["image"].non_empty_str();
            }
        }
    }
    None
}

/// What made a Pod from its template. The revisions of a Deployment count as one, and so do the
/// runs of a CronJob.
fn workload(lineage: &Lineage) -> Subject {
    for owner in lineage.objects.iter().skip(1) {
        if !owner.is("apps", "ReplicaSet") && !owner.is("batch", "Job") {
            return Subject::of(owner);
        }
    }
    lineage.top.clone()
}

fn whole_message(cause: &Finding) -> String {
    let mut text = cause.reason.clone();
    for part in cause.chain() {
        text.push_str(&part.message);
    }
    text
}

/// One cause for each fault: the most urgent first, then what is reported before what is inferred,
/// then what holds up most, then the oldest.
pub fn root_causes(cases: &[Case]) -> Vec<RootCause> {
    let mut causes = Vec::new();
    for group in groups(cases).values() {
        causes.extend(join(group));
    }
    causes.sort_by_key(|cause| {
        (
            Reverse(cause.finding.state.urgency()),
            cause.finding.basis == Basis::Inferred,
            Reverse(cause.affects.len()),
            Reverse(cause.affects.values().sum::<usize>()),
            cause.since,
        )
    });
    causes
}

fn groups(cases: &[Case]) -> BTreeMap<&Fault, Vec<&Case>> {
    let mut with_failed_run = BTreeSet::new();
    // An object at fault may word its trouble otherwise than those that it holds up.
    let mut own_faults = BTreeMap::new();
    for case in cases {
        if case.cause.state == State::Failed {
            with_failed_run.extend(&case.schedule);
        }
        let subject = Subject::of(&case.object);
        if case.cause.state.needs_a_person() && case.cause.subject.as_ref() == Some(&subject) {
            own_faults.insert(subject, &case.fault);
        }
    }
    let mut groups: BTreeMap<&Fault, Vec<&Case>> = BTreeMap::new();
    for case in cases {
        let subject = case.cause.subject.as_ref().unwrap_or(&case.top);
        // A schedule can say only that its last run failed, and the run says why.
        if case.cause.state == State::Failed && with_failed_run.contains(subject) {
            continue;
        }
        let fault = match own_faults.get(subject) {
            Some(fault) if !admission::is_objection(&case.cause) => fault,
            _ => &case.fault,
        };
        groups.entry(fault).or_default().push(case);
    }
    groups
}

fn join(cases: &[&Case]) -> Option<RootCause> {
    let clearest = cases.iter().min_by_key(|case| rank(case))?;
    let mut cause = RootCause {
        finding: clearest.cause.clone(),
        since: cases.iter().filter_map(|case| case.since).min(),
        affects: BTreeMap::new(),
        is_old: cases.iter().all(|case| case.is_old),
    };
    let kind = &clearest.cause.subject.as_ref()?.kind;
    let mut alike = BTreeSet::new();
    for case in cases {
        let pods = cause.affects.entry(case.top.clone()).or_default();
        *pods += usize::from(case.object.is("", "Pod"));
        if let Some(subject) = &case.cause.subject
            && subject.kind == *kind
        {
            alike.insert(subject);
        }
    }
    cause.finding.others = alike.len().saturating_sub(1);
    Some(cause)
}

/// The case that ranks lowest speaks for its group: an urgent one, with advice, about an object
/// that its user made.
fn rank(case: &Case) -> impl Ord {
    let cause = &case.cause;
    (
        Reverse(cause.state.urgency()),
        cause.steps.is_empty(),
        cause.subject.as_ref() != Some(&case.top),
        &cause.subject,
    )
}
