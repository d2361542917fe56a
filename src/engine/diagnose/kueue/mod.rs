//! Why a job is not running: a pure function of the snapshot, with Kueue's own conditions as the evidence.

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

use self::causes::{Case, Finding, no_workload, pods};
use self::family::Family;
pub use self::family::runs_pods;
pub use self::owner::Owner;
pub use self::queue_view::queue_view;
use self::workload::Workload;
use crate::base::object::Object;
use crate::base::reference::Reference;
use crate::base::value::{Value, value};
use crate::engine::model::{Entry, Queues, State, Summary, Verdict};
use crate::engine::snapshot::{Gap, Reader};

/// What Printers know about job kinds.
pub trait Host {
    /// Whether the kind's Printer has a `pods` entry.
    fn is_job(&self, object: &Object) -> bool;
    fn pods(&self, job: &Object) -> Option<Result<Vec<Object>, Gap>>;
    /// What the object says of itself, with no regard to Kueue.
    fn own_verdict(&self, object: &Object) -> Verdict;
}

#[derive(Clone, Debug, Default)]
pub struct Diagnosis {
    /// `None` leaves it to the object's Printer.
    pub verdict: Option<Verdict>,
    pub reason: String,
    pub workloads: Vec<String>,
    pub queues: Queues,
    /// Not filled in for a table's row.
    pub entries: Vec<Entry>,
    /// The objects whose Events belong in the timeline, besides the one described.
    pub relatives: Vec<Object>,
}

/// Whether Kueue runs, or is meant to run, the object of this summary.
pub fn is_involved(summary: &Summary) -> bool {
    !summary.workloads.is_empty() || family::queue_name(&summary.object).is_some()
}

/// Whether an object is worth the lookups. Any kind that has no Printer might be a job.
pub fn may_concern(object: &Object, host: &dyn Host, has_printer: bool) -> bool {
    let is_custom = object.group().contains('.') && object.group() != keys::KUEUE_GROUP;
    keys::is_workload(object)
        || family::is_built_in(object)
        || host.is_job(object)
        || object.namespace().is_some()
            && is_custom
            && (!has_printer || family::is_marked(object) || !object.owners().is_empty())
}

/// `None` for an object that is no job and has nothing to do with Kueue.
pub fn diagnose(
    outer: &Reader<'_>,
    host: &dyn Host,
    object: &Object,
    is_brief: bool,
) -> Option<Diagnosis> {
    // What was hidden matters only if the object turns out to be a job.
    let reader = Reader::new(outer.snapshot);
    if let Some(queue) = family::queue_name(object).filter(|_| !is_brief) {
        // Asked for now, the queues arrive together with the Workload.
        queues::Route::new(
            &Reader::new(outer.snapshot),
            object.namespace(),
            queue,
            None,
        );
    }
    let diagnosis = match object.is("batch", "CronJob") {
        true => cron_job(&reader, host, object, is_brief),
        false => job(&Family::of(&reader, host, object), object, is_brief),
    };
    diagnosis.inspect(|_| outer.merge_hidden(&reader.hidden()))
}

fn job(family: &Family<'_>, object: &Object, is_brief: bool) -> Option<Diagnosis> {
    let workloads = family.workloads.as_deref().unwrap_or_default();
    let lead = lead(family, workloads, is_brief);
    let finding = match &lead {
        Some((_, finding)) => Some(finding.clone()),
        None => {
            let job = family
                .job_if_read()
                .filter(|job| family.host.is_job(job) || family::is_marked(job))?;
            no_workload::finding(family, job)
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
    Some(Diagnosis {
        reason: finding
            .as_ref()
            .map(|finding| finding.reason.clone())
            .unwrap_or_default(),
        verdict: finding.map(|finding| finding.verdict),
        workloads: workloads
            .iter()
            .map(|workload| workload.name().to_owned())
            .collect(),
        queues: queues.unwrap_or_default(),
        entries,
        relatives,
    })
}

/// How much a state calls for attention.
fn urgency(state: State) -> Option<usize> {
    use State::*;
    [
        Finished,
        Ready,
        Running,
        Suspended,
        Progressing,
        Unknown,
        Waiting,
        Failed,
        Blocked,
    ]
    .iter()
    .position(|known| *known == state)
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
        .max_by_key(|(_, finding)| urgency(finding.verdict.state))?
        .clone();
    let alike = findings
        .iter()
        .filter(|(_, other)| other.verdict.state == finding.verdict.state)
        .count();
    let replaced = workload.annotation(keys::REPLACES_SLICE).and_then(|old| {
        live.iter()
            .find(|other| other.full_name() == old && other.is_admitted())
    });
    let words = match (replaced, findings.len()) {
        (Some(old), _) if !workload.is_admitted() => {
            format!(
                "it runs with {} Pods, and its scale-up to {} is not admitted: ",
                old.pod_count(),
                workload.pod_count()
            )
        }
        (Some(_), _) | (None, 1) => String::new(),
        (None, all) if alike == all && !finding.verdict.state.is_well() => String::new(),
        (None, all) if alike == all => format!("all {all} Workloads; one of them: "),
        (None, all) => format!("{alike} of {all} Workloads: "),
    };
    Some((workload, finding.after(&words)))
}

/// A Pod or a child Job that has ended has its own outcome, whatever became of the whole.
fn for_ended_part(object: &Object, family: &Family<'_>) -> Option<Finding> {
    let is_part =
        family.named != Reference::of(object) || names::mark(object, keys::POD_GROUP).is_some();
    let (outcome, kind) = (causes::outcome(object), object.kind());
    let state = match object["status"]["phase"].str() {
        "Succeeded" => State::Finished,
        "Failed" => State::Failed,
        _ => outcome?.0,
    };
    let word = if state == State::Failed {
        "failed"
    } else {
        "succeeded"
    };
    let said = outcome
        .and_then(|(_, condition)| condition["message"].non_empty_str())
        .map(|said| format!(": {said}"));
    let finding = Finding::new(
        state,
        word,
        format!("this {kind} {word}{}", said.unwrap_or_default()),
    );
    is_part.then(|| pods::with_last_failure(finding, std::slice::from_ref(object)))
}

/// A CronJob is as well as the worst of its current Jobs. Between runs its Printer speaks.
fn cron_job(
    reader: &Reader<'_>,
    host: &dyn Host,
    cron_job: &Object,
    is_brief: bool,
) -> Option<Diagnosis> {
    let jobs = Family::alone(reader, host, cron_job).children();
    let current: Vec<&Object> = jobs
        .iter()
        .filter(|job| causes::outcome(job).is_none())
        .collect();
    let newest = jobs
        .iter()
        .max_by_key(|job| (job.created(), job.name()))
        .filter(|_| current.is_empty());
    let diagnose = |one: &Object, is_brief| {
        job(&Family::of(reader, host, one), cron_job, is_brief).unwrap_or_default()
    };
    let all: Vec<(&Object, Diagnosis)> = current
        .iter()
        .copied()
        .chain(newest)
        .map(|one| (one, diagnose(one, true)))
        .collect();
    let (worst, brief) = all.iter().max_by_key(|(one, diagnosis)| {
        (
            diagnosis
                .verdict
                .as_ref()
                .map(|verdict| urgency(verdict.state)),
            std::cmp::Reverse(one.name()),
        )
    })?;
    let mut diagnosis = if is_brief {
        brief.clone()
    } else {
        diagnose(worst, false)
    };
    let others = if current.len() > 1 {
        format!(" (one of {} unfinished)", current.len())
    } else {
        String::new()
    };
    diagnosis.verdict = diagnosis.verdict.filter(|_| !current.is_empty());
    diagnosis.verdict.iter_mut().for_each(|verdict| {
        verdict
            .message
            .insert_str(0, &format!("job/{}{others}: ", worst.name()))
    });
    diagnosis.workloads = all
        .into_iter()
        .flat_map(|(_, diagnosis)| diagnosis.workloads)
        .collect();
    diagnosis.workloads.sort();
    Some(diagnosis)
}

/// What `kueue(x)` gives a Printer.
pub fn view(reader: &Reader<'_>, object: &Object, diagnosis: &Diagnosis) -> Value {
    let mut view = vec![
        ("reason", diagnosis.reason.as_str().into()),
        (
            "workloads",
            diagnosis.workloads.iter().map(String::as_str).collect(),
        ),
        ("localQueue", diagnosis.queues.local.as_str().into()),
        ("clusterQueue", diagnosis.queues.cluster.as_str().into()),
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
