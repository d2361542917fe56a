//! Why a job is not running: a pure function of the snapshot, with Kueue's own conditions as the evidence.

pub mod api;
mod causes;
mod family;
mod fields;
pub mod keys;
mod line;
mod names;
mod owner;
mod queue_view;
mod queues;
mod quota;
mod refusal;
mod workload;

use std::rc::Rc;

use self::causes::{Case, no_workload};
use self::family::Family;
pub use self::owner::Owner;
pub use self::queue_view::queue_view;
use self::workload::Workload;
use super::workloads::job::ending;
use super::{Context, Diagnosis, Effort, JobDetails, Report, pods};
use crate::base::kubernetes::is_built_in_group;
use crate::base::object::Object;
use crate::base::reference::Reference;
use crate::base::value::{Value, value};
use crate::engine::model::{Finding, Link, Queues, State, Summary};
use crate::engine::snapshot::Reader;

/// Whether Kueue runs, or is meant to run, the object of this summary.
pub fn is_involved(summary: &Summary) -> bool {
    !summary.workloads.is_empty() || family::queue_name(&summary.object).is_some()
}

/// Whether an object is worth the lookups. Any kind that has no Printer might be a job.
fn may_concern(context: &Context<'_>, object: &Object) -> bool {
    if keys::is_workload(object) || family::is_built_in(object) || context.has_pods(object) {
        return true;
    }
    let is_custom = !is_built_in_group(object.group()) && object.group() != keys::KUEUE_GROUP;
    is_custom
        && object.namespace().is_some()
        && (!context.printers.has_printer(object)
            || family::is_marked(object)
            || !object.owners().is_empty())
}

/// The diagnoser for a Workload, a job that is queued or meant to be, and the parts of such a job.
pub fn diagnose(outer: &Context<'_>, object: &Object, effort: Effort) -> Report {
    if !may_concern(outer, object) {
        return Report::default();
    }
    let snapshot = outer.reader.snapshot;
    if let Some(queue) = family::queue_name(object)
        && effort == Effort::Full
    {
        // Asked for now, the queues arrive together with the Workload.
        queues::Route::new(&Reader::new(snapshot), object.namespace(), queue, None);
    }
    // A CronJob is never queued itself. Its Jobs are.
    if object.is("batch", "CronJob") {
        return Report::default();
    }
    // What was hidden matters only if the object turns out to be a job.
    let reader = Reader::new(snapshot);
    let context = outer.reading(&reader);
    let report = job(
        &Family::of(&reader, &context, object),
        object,
        effort == Effort::Brief,
    );
    if report.is_some() || outer.is_job(object) {
        outer.reader.merge_hidden(&reader.hidden());
    }
    report.unwrap_or_default()
}

fn job(family: &Family<'_>, object: &Object, is_brief: bool) -> Option<Report> {
    let workloads = family.workloads.as_deref().unwrap_or_default();
    let lead = lead(family, workloads, is_brief);
    let finding = match &lead {
        Some((_, finding)) => Some(finding.clone()),
        None => {
            let job = family.job_if_read()?;
            let finding = no_workload::finding(family, job);
            if finding.is_none() && !family::is_marked(job) {
                return None;
            }
            finding.map(|finding| finding.about(job))
        }
    };
    let finding = finding.map(|finding| for_ended_part(object, family).unwrap_or(finding));
    let workload = lead.as_ref().map(|(workload, _)| *workload);
    let route = match workload {
        Some(workload) => Some(queues::Route::of(family.reader, workload)),
        None => family
            .job_if_read()
            .and_then(family::queue_name)
            .map(|queue| queues::Route::new(family.reader, object.namespace(), queue, None)),
    };
    let queues = route.as_ref().map(|route| Queues {
        local: route.local_name.clone(),
        cluster: route.cluster_name.clone().unwrap_or_default(),
    });
    let (entries, relatives) = match is_brief {
        true => Default::default(),
        false => (
            fields::entries(family, object, workload, route.as_deref(), finding.as_ref()),
            fields::relatives(family, workload),
        ),
    };
    let details = JobDetails {
        workloads: workloads
            .iter()
            .map(|workload| workload.name().to_owned())
            .collect(),
        queues: queues.unwrap_or_default(),
        entries,
        relatives,
        ..JobDetails::default()
    };
    Some(Report {
        finding,
        job: Some(Rc::new(details)),
    })
}

/// Of a job's Workloads the unfinished one that is worst off, or else the newest.
fn lead<'a>(
    family: &Family<'_>,
    workloads: &'a [Workload],
    is_brief: bool,
) -> Option<(&'a Workload, Finding)> {
    let mut live: Vec<&Workload> = workloads
        .iter()
        .filter(|workload| !workload.is_finished())
        .collect();
    if live.is_empty() {
        let is_last = |workload: &&Workload| {
            workload.condition("Finished")["reason"].str() != "WorkloadSliceReplaced"
        };
        live.extend(
            workloads
                .iter()
                .max_by_key(|workload| (is_last(workload), workload.created())),
        );
    }
    let findings: Vec<(&Workload, Finding)> = live
        .iter()
        .map(|&workload| (workload, Case::new(family, workload, is_brief).finding()))
        .collect();
    let (workload, finding) = findings
        .iter()
        .rev()
        .max_by_key(|(_, finding)| finding.state.urgency())?
        .clone();
    let alike = findings
        .iter()
        .filter(|(_, other)| other.state == finding.state)
        .count();
    let replaced = workload.annotation(keys::REPLACES_SLICE).and_then(|old| {
        live.iter()
            .find(|other| other.full_name() == old && other.is_admitted())
    });
    let words = match (replaced, findings.len()) {
        (Some(old), _) if !workload.is_admitted() => {
            format!(
                "it runs with {} Pods, and its scale-up to {} is not admitted",
                old.pod_count(),
                workload.pod_count()
            )
        }
        (Some(_), _) | (None, 1) => String::new(),
        (None, all) if alike == all && !finding.state.is_well() => String::new(),
        (None, all) if alike == all => format!("all {all} Workloads; one of them"),
        (None, all) => format!("{alike} of {all} Workloads"),
    };
    Some((workload, finding.introduced_by(words, Link::Because)))
}

/// A Pod or a child Job that has ended has its own outcome, whatever became of the whole.
fn for_ended_part(object: &Object, family: &Family<'_>) -> Option<Finding> {
    let is_part =
        family.named != Reference::of(object) || names::mark(object, keys::POD_GROUP).is_some();
    let (outcome, kind) = (ending(object), object.kind());
    let state = match object["status"]["phase"].str() {
        "Succeeded" => State::Finished,
        "Failed" => State::Failed,
        _ => outcome?.state,
    };
    let word = if state == State::Failed {
        "failed"
    } else {
        "succeeded"
    };
    let said = outcome
        .and_then(|ending| ending.condition["message"].non_empty_str())
        .map(|said| format!(": {said}"));
    let reason = if state == State::Failed {
        "Failed"
    } else {
        "Succeeded"
    };
    let finding = Finding::new(
        state,
        reason,
        format!("this {kind} {word}{}", said.unwrap_or_default()),
    )
    .with_label(word);
    is_part.then(|| pods::with_last_failure(finding, std::slice::from_ref(object)))
}

/// What `kueue(x)` gives a Printer.
pub fn job_view(reader: &Reader<'_>, object: &Object, diagnosis: &Diagnosis) -> Value {
    let details = diagnosis.job.clone().unwrap_or_default();
    let mut label = diagnosis.finding.table_label();
    if label.is_empty() {
        label.clone_from(&details.last_run);
    }
    let mut view = vec![
        ("reason", label.into()),
        (
            "workloads",
            details.workloads.iter().map(String::as_str).collect(),
        ),
        ("localQueue", details.queues.local.as_str().into()),
        ("clusterQueue", details.queues.cluster.as_str().into()),
    ];
    if keys::is_workload(object) {
        let workload = Workload(object.clone());
        let job = match (
            workload.job_reference(),
            workload.annotation(keys::IS_POD_GROUP),
        ) {
            (Some(_), _) => {
                value!({"type": workload.job().full_type(), "name": workload.job().name})
            }
            (None, Some(_)) => {
                value!({"type": "pod", "name": workload.owners().iter().map(|pod| &pod["name"]).collect::<Vec<_>>()})
            }
            (None, None) => Value::Null,
        };
        let place = line::place(reader, &queues::Route::of(reader, &workload), &workload);
        view.extend([
            ("job", job),
            (
                "place",
                place.map(|place| place.short().into()).unwrap_or_default(),
            ),
        ]);
    }
    Value::map(view)
}

#[cfg(test)]
mod tests;
