//! Follows an object's edges to the deepest object that is at fault.
//!
//! Each object on the way gets the whole list of diagnosers, this one included, so a fault has the
//! same state and cause from wherever it is reached.

use super::edges::{self, Edges};
use super::history::{self, EndedRuns};
use super::overdue;
use crate::base::kubernetes::is_built_in_group;
use crate::base::object::Object;
use crate::engine::diagnose::workloads::{replicas, stateful_set};
use crate::engine::diagnose::{
    Context, Effort, JobDetails, PRINTER_STATE, Report, admission, conventions, events, pods,
};
use crate::engine::model::{Basis, Finding, Link, State};
use crate::engine::snapshot::{Gap, Reader};

/// A controller retries at least this often, so an older warning is no longer being repeated.
const RETRY_SECONDS: i64 = 20 * 60;
/// A warning or two is usual while objects that need each other come up.
const HARMLESS_WARNINGS: i64 = 4;

const FAILURE_WORDS: [&str; 8] = [
    "fail",
    "error",
    "cannot",
    "invalid",
    "notfound",
    "not found",
    "unknown",
    "denied",
];

/// The first diagnoser. It takes the finding of those after it, and looks for its cause.
pub fn diagnose(context: &Context<'_>, object: &Object, effort: Effort) -> Report {
    let diagnosis = context.diagnose(object, effort);
    let mut finding = diagnosis.finding;
    if is_open(object, &finding, diagnosis.job.as_deref()) {
        let is_job = diagnosis.job.is_some();
        finding = deepen(context, object, finding, is_job);
    }
    if effort == Effort::Full && finding.state.is_well() {
        // One who may not read the Pods of a workload that is well need not be told so.
        let quiet = Reader::new(context.reader.snapshot);
        finding = replicas::between_crashes(&quiet, object).unwrap_or(finding);
    }
    Report {
        finding: Some(admission::with_outage(context, finding)),
        job: diagnosis.job,
    }
}

/// Whether the objects below could change a finding, or explain it better.
fn is_open(object: &Object, own: &Finding, job: Option<&JobDetails>) -> bool {
    if own.state == State::Finished {
        return false;
    }
    if own.state == State::Suspended {
        // Pausing a Deployment stops its rollouts, and not its Pods.
        return object.is("apps", "Deployment");
    }
    if job.is_some_and(|job| !job.workloads.is_empty()) {
        // Until a queue lets a job start, nothing below it matters.
        return matches!(
            own.state,
            State::Running | State::Progressing | State::Unknown
        );
    }
    own.cause.is_none()
}

fn deepen(outer: &Context<'_>, object: &Object, own: Finding, is_job: bool) -> Finding {
    // Most kinds that are searched hold no child, so what cannot be read matters only in trouble.
    let quiet = Reader::new(outer.reader.snapshot);
    let context = outer.reading(&quiet);
    let is_well = own.state.is_well();
    let finding = if let Some(edges) = outer.printers.edges(outer, object) {
        let is_checked = is_open_to_doubt(outer, object, &own);
        let mut finding = follow(&context, object, own, edges);
        if is_checked {
            finding = check_promise(&quiet, object, finding);
        }
        finding
    } else if is_job || is_well && is_built_in_group(object.group()) {
        own
    } else if is_built_in_group(object.group()) {
        let finding = follow(&context, object, own, edges::of_built_in(&quiet, object));
        stateful_set::advise(&quiet, object, finding)
    } else {
        let edges = edges::of_custom(&context, object, own.state);
        let finding = follow(&context, object, own, edges);
        check_promise(&quiet, object, finding)
    };
    let finding = overdue::expire(&quiet, finding);
    let hidden = quiet.hidden();
    let is_in_trouble =
        !finding.state.is_well() && (finding.state != State::Unknown || !finding.steps.is_empty());
    if is_in_trouble || hidden.has(&Gap::TooFar) {
        outer.reader.merge_hidden(&hidden);
    }
    finding
}

/// Whether an object with a Printer is held against its warnings and the clock, as one with none is.
/// A Printer that says Waiting knows what for, and a controller may warn all through such a wait.
fn is_open_to_doubt(context: &Context<'_>, object: &Object, own: &Finding) -> bool {
    if is_built_in_group(object.group()) || context.is_job(object) {
        return false;
    }
    if own.reason == PRINTER_STATE {
        return own.state == State::Progressing;
    }
    own.state.is_promise() && !own.quotes.is_empty()
}

/// Holds a finding against its controller's warnings, and gives it a deadline if it has none.
fn check_promise(reader: &Reader<'_>, object: &Object, own: Finding) -> Finding {
    let mut finding = with_warning(reader, object, own);
    if finding.deadline.is_none() {
        finding.deadline = overdue::usual_deadline(object, &finding);
    }
    finding
}

fn follow(context: &Context<'_>, object: &Object, own: Finding, mut edges: Edges) -> Finding {
    if edges.are_pods_denied {
        return pods::unread(context.reader, object, own);
    }
    let ended_runs = if own.state.is_well() || object.group() == "apps" {
        EndedRuns::None
    } else if own.state == State::Failed && history::has_ended(object) {
        EndedRuns::All
    } else {
        EndedRuns::Newest
    };
    history::keep_current(&mut edges.parts, ended_runs);
    if !own.state.is_well() {
        edges.parts.append(&mut edges.dependencies);
    }

    let mut causes = findings(context, &edges.parts);
    for subject in edges.missing {
        let advice = format!(
            "Create it, or correct the reference to it in {} {}.",
            object.kind(),
            object.name()
        );
        causes.push(Finding::not_found(subject).inferred().advise(advice));
    }
    if own.state.is_promise() {
        causes.extend(overdue::silent_parts(context, object, &edges.parts));
    }
    causes.retain(|cause| explains(cause, &own));
    // Of equals the first is taken, and `max_by_key` takes the last.
    match causes.into_iter().rev().max_by_key(weight) {
        Some(cause) => join(object, own, cause),
        None => own,
    }
}

/// The findings on these objects. Of Pods that look alike, one stands for all.
fn findings(context: &Context<'_>, objects: &[Object]) -> Vec<Finding> {
    if objects.is_empty() {
        return Vec::new();
    }
    let Some(context) = context.deeper() else {
        return Vec::new();
    };
    let (pods, others): (Vec<&Object>, Vec<&Object>) =
        objects.iter().partition(|object| object.is("", "Pod"));
    let mut findings = Vec::new();
    for group in pods::unwell_groups(pods) {
        let mut finding = context.diagnose(group.first, Effort::Brief).finding;
        finding.others = group.others;
        findings.push(finding);
    }
    // A Pod tells more than a Service or a claim that waits for it, and a workload more than both.
    let mut workloads = Vec::new();
    for other in others {
        let finding = context.diagnose(other, Effort::Brief).finding;
        if other.group().is_empty() {
            findings.push(finding);
        } else {
            workloads.push(finding);
        }
    }
    workloads.append(&mut findings);
    workloads
}

/// How much a finding on a part or a dependency has to tell, the least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    Nothing,
    Progressing,
    Waiting,
    /// It has waited for long, perhaps for a sibling that has the fault.
    Overdue,
    /// It is not ready and names no fault, so it too may only wait for a sibling.
    Vague,
    Unknown,
    Failed,
    Blocked,
}

fn weight(finding: &Finding) -> Weight {
    let kind = finding.subject.as_ref().map_or("", |subject| &subject.kind);
    match finding.state {
        _ if finding.reason == overdue::NO_PROGRESS => Weight::Overdue,
        State::Blocked => Weight::Blocked,
        State::Failed if finding.chain().last().is_some_and(conventions::is_vague) => Weight::Vague,
        State::Failed => Weight::Failed,
        // With no advice, Unknown means only that the object has no status to read.
        State::Unknown if !finding.steps.is_empty() => Weight::Unknown,
        // That these are starting, or wait for each other, is what their owner says already.
        State::Waiting if kind == "PersistentVolumeClaim" => Weight::Nothing,
        State::Progressing
            if matches!(
                kind,
                "Pod" | "ReplicaSet" | "PersistentVolumeClaim" | "Service"
            ) =>
        {
            Weight::Nothing
        }
        State::Waiting => Weight::Waiting,
        State::Progressing => Weight::Progressing,
        _ => Weight::Nothing,
    }
}

/// Only a part that is stuck overrules an owner that is well, or explains one that is stuck.
fn explains(cause: &Finding, own: &Finding) -> bool {
    if own.state.is_well() || own.state == State::Suspended {
        return cause.state.needs_a_person();
    }
    if own.state.needs_a_person() {
        // A part that has only waited for long may be waiting for the owner's own fault.
        let tells_more = weight(cause) > Weight::Overdue || conventions::is_vague(own);
        return cause.state.needs_a_person() && tells_more;
    }
    weight(cause) > Weight::Nothing
}

/// The finding on `object`, with the state and the next steps of its cause.
fn join(object: &Object, mut own: Finding, cause: Finding) -> Finding {
    // Kubernetes' own workloads say only what their Pods do. Another kind may have a fault of its own.
    let has_own_trouble = own.state.needs_a_person() && !is_built_in_group(object.group());
    let is_final = has_own_trouble && (own.reason == PRINTER_STATE || history::has_ended(object));
    let adds_nothing = conventions::is_roll_up(&own) || conventions::is_vague(&own);
    // Where both have the same trouble, as in a held deletion, it is to be mended at the cause.
    let has_failed_itself = own.reason == PRINTER_STATE && own.state == State::Failed;
    let is_same_trouble = own.reason == cause.reason && !has_failed_itself;
    let has_no_advice = cause.steps.is_empty() && cause.state.is_promise();
    let keeps_steps = has_no_advice || has_own_trouble && !adds_nothing && !is_same_trouble;
    let is_only_slow = cause.state == State::Progressing && own.state != State::Unknown;
    if !is_final && !is_only_slow {
        own.state = cause.state;
    }
    own.reason.clone_from(&cause.reason);
    own.label.clone_from(&cause.label);
    if !keeps_steps || own.steps.is_empty() {
        own.steps.clone_from(&cause.steps);
    }
    if own.steps.is_empty()
        && cause.state.needs_a_person()
        && let Some(subject) = &cause.root_cause().subject
    {
        // Its own summary may show more than its verdict does.
        own = own.run(subject.reference().command("precis", ""));
    }
    let is_worth_saying = (has_own_trouble || is_only_slow)
        && !adds_nothing
        && !own.message.is_empty()
        && own.cause.is_none();
    if !is_worth_saying {
        own.quotes.clear();
        // What was only read from its words is no longer part of the verdict.
        if own.basis == Basis::Inferred {
            own.basis = Basis::Reported;
        }
    }
    own.caused_by(
        if is_worth_saying {
            Link::Beside
        } else {
            Link::Via
        },
        cause,
    )
}

/// Where nothing below explains a custom object, its controller may have said why.
fn with_warning(reader: &Reader<'_>, object: &Object, own: Finding) -> Finding {
    if own.state.is_well() || history::has_ended(object) || is_explained_below(&own) {
        return own;
    }
    for condition in object["status"]["conditions"].list() {
        let message = condition["message"].str();
        if !condition["status"].is_true()
            && let Some(parts) = admission::refused_kind(message)
        {
            return admission::explain(reader, object.namespace(), message, parts);
        }
    }
    let Some(last) = events::about(reader, object).unwrap_or_default().pop() else {
        return own;
    };
    if !last.is_warning || reader.seconds_since(last.last_seen) > RETRY_SECONDS {
        return own;
    }
    if let Some(parts) = admission::refused_kind(&last.message) {
        return admission::explain(reader, object.namespace(), last.with_line_breaks(), parts);
    }
    if own.state.needs_a_person() || last.count <= HARMLESS_WARNINGS {
        return own;
    }
    let words = format!("{} {}", last.reason, last.message).to_lowercase();
    let (state, verb) = if FAILURE_WORDS.iter().any(|word| words.contains(word)) {
        (State::Blocked, "failing")
    } else {
        (State::Unknown, "warning")
    };
    let message = format!(
        "its controller keeps {verb} ({}, {} times): {}",
        last.reason, last.count, last.message
    );
    Finding::new(state, &last.reason, message)
        .with_label(&last.reason)
        .advise("Put right what that names; its controller's log may say more.")
}

fn is_explained_below(finding: &Finding) -> bool {
    finding
        .chain()
        .skip(1)
        .any(|cause| cause.state.needs_a_person() || !cause.steps.is_empty())
}
