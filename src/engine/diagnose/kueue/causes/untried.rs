//! Workloads that Kueue has given no reason for. We look at those ahead, and at the quota.

use super::{Case, fit, outdated, predict, unready};
use crate::base::reference::Reference;
use crate::engine::diagnose::kueue::queues::Route;
use crate::engine::diagnose::kueue::workload::Workload;
use crate::engine::diagnose::kueue::{line, refusal};
use crate::engine::model::{Finding, Link, State};

/// How long it may take Kueue to try a Workload that has nothing ahead of it, before that is odd.
const OVERDUE_MINUTES: i64 = 5;
/// How long Kueue waits for a job's Pods by default, before it evicts the job and goes on.
const PODS_READY_MINUTES: i64 = 30;

const NO_OVERTAKING: &str =
    "Nothing to fix. In StrictFIFO no job overtakes the first, even one that would fit.";

pub fn untried(case: &Case<'_>) -> Option<Finding> {
    if case.refusal_message().is_some() {
        return None;
    }
    let worked_out = like_refused_twin(case).or_else(|| predicted(case));
    Some(match (worked_out, skipped(case)) {
        // What we worked out has more detail, but Kueue's own reason wins if the two disagree.
        (Some(ours), Some(kueues)) if ours.state != kueues.state => kueues,
        (Some(finding), _) | (None, Some(finding)) => finding,
        (None, None) => in_line(case),
    })
}

/// Judges the Workload by what Kueue said of another that has the same shape.
fn like_refused_twin(case: &Case<'_>) -> Option<Finding> {
    let twin = line::refused_twin(case.reader(), &case.route(), case.workload)?;
    let refusal = twin.refusal_message()?;
    if outdated::is_outdated(case, refusal) {
        return None;
    }
    let finding = fit::judge(case, refusal::parse(refusal))?;
    // An annotation is not written again when Kueue does try it, and finds the same.
    if case.is_for_annotation() {
        return Some(finding);
    }
    let message = format!(
        "not tried, as it has the same shape as {}, which did not fit",
        case.job_name_of(&twin)
    );
    Some(finding.introduced_by(message, Link::Because))
}

/// Judges the Workload by what Kueue would say if it tried.
fn predicted(case: &Case<'_>) -> Option<Finding> {
    let mut finding = fit::judge(case, predict::refusals(case)?)?;
    if finding.reason == "ResourceNotCovered" {
        finding = finding.advise("That does not hold if Kueue is set to ignore or transform it.");
    }
    if case.is_for_annotation() {
        return Some(finding.inferred());
    }
    Some(
        finding
            .introduced_by(not_tried(case), Link::Also)
            .inferred(),
    )
}

fn not_tried(case: &Case<'_>) -> &'static str {
    match case.workload.refusal_message() {
        Some(_) => "not tried since its queue changed",
        None => "not yet tried by Kueue",
    }
}

/// Kueue can be set to give a skipped Workload the reason that stopped another of the same shape.
fn skipped(case: &Case<'_>) -> Option<Finding> {
    let reason = case.workload.condition("QuotaReserved")["reason"].str();
    let (state, label, advice) = match reason {
        "ExceedsMaxQuota" => (
            State::Blocked,
            "exceeds all quota",
            "Submit it again with a smaller request, or ask an admin for more quota.",
        ),
        "NoMatchingFlavor" => (
            State::Blocked,
            "matches no flavor",
            "Check its resources, tolerations and node selector against the queue's flavors.",
        ),
        "WaitingForQuota" => (
            State::Waiting,
            "waits for quota",
            "Nothing to fix. Kueue holds it until there is room.",
        ),
        _ => return None,
    };
    let message = format!(
        "not tried, as a Workload of the same shape {label} in {} ({reason})",
        case.route().cluster_title()
    );
    Some(
        Finding::new(state, reason, message)
            .with_label(label)
            .advise(advice),
    )
}

/// Nothing is known against the Workload, so this says where it stands.
fn in_line(case: &Case<'_>) -> Finding {
    let route = case.route();
    let blockade = unready::behind_blockade(case);
    let mut message = not_tried(case).to_owned();
    let mut number = None;
    if let Some(place) = line::place(case.reader(), &route, case.workload) {
        if !case.is_for_annotation() {
            message += &format!("; {} in line", place.spelled());
        }
        number = Some(place.number);
    }
    let mut head = None;
    if number != Some(1) && !case.is_nested {
        head =
            line::head(case.reader(), &route).or_else(|| line::local_head(case.reader(), &route));
    }
    if let Some(blockade) = blockade {
        return blockade.introduced_by(message, Link::Also);
    }
    if let Some(head) = head
        && head.uid() != case.workload.uid()
    {
        return behind_head(case, &route, &head, message);
    }
    if matches!(number, None | Some(1)) && minutes_in_line(case) >= OVERDUE_MINUTES {
        return Finding::new(State::Unknown, "EvaluationOverdue", message)
            .with_label("not yet tried")
            .advise("If nothing is ahead of it, ask an admin whether Kueue is running.");
    }
    not_yet_tried(message)
}

/// How long it is since the Workload was made or came back, or since its queue was opened.
fn minutes_in_line(case: &Case<'_>) -> i64 {
    let route = case.route();
    let mut since = case.workload.created().max(case.workload.last_transition());
    if let Some(queue) = route.local() {
        since = since.max(queue.condition("Active")["lastTransitionTime"].time());
    }
    case.minutes_since(since)
}

/// Adds to `message` who is first in line, in a queue that is not known to be StrictFIFO.
fn behind_head(case: &Case<'_>, route: &Route, head: &Workload, mut message: String) -> Finding {
    // Who is first changes with each admission, and an annotation would not follow.
    if case.is_for_annotation() {
        return not_yet_tried(message + ", behind other jobs");
    }
    let name = case.job_name_of(head);
    let of_head = case.nested_finding(head);
    message += &format!(", behind {name} ({})", of_head.table_label());
    // A StrictFIFO queue leaves a job untried after it has refused the one ahead. So does
    // `blockAdmission`, until the Pods of a job that this user may not see are ready.
    let seems_strict = route.cluster().is_none() && head.refusal_message().is_some();
    if !seems_strict {
        return not_yet_tried(message);
    }
    let may_be_blockade = unready::is_possible(case) && minutes_in_line(case) < PODS_READY_MINUTES;
    message += if may_be_blockade {
        "; either the queue is StrictFIFO, or Kueue waits for another job's Pods to be ready"
    } else {
        "; the queue is probably StrictFIFO"
    };
    if of_head.state != State::Blocked {
        return not_yet_tried(message);
    }
    if may_be_blockade {
        return Finding::new(State::Unknown, "BehindBlockedHead", message)
            .with_label(format!("behind {name}, which cannot start"))
            .incomplete()
            .advise("If it is StrictFIFO, that job's owner or an admin must fix or delete it.");
    }
    behind_blocked_head(&name, message)
        .inferred()
        .advise("Its owner or an admin must fix or delete that job.")
}

fn not_yet_tried(message: String) -> Finding {
    Finding::waiting("PendingEvaluation", message)
        .with_label("not yet tried")
        .advise("Nothing to fix so far. Kueue says more once it has tried.")
}

fn behind_blocked_head(head_name: &str, message: String) -> Finding {
    Finding::blocked("BehindBlockedHead", message)
        .with_label(format!("behind {head_name}, which cannot start"))
}

/// A StrictFIFO queue tries only its first Workload, so all others wait as long as that one does.
/// This overrules the Workload's own finding, unless `own_state` shows a fault of its own.
pub fn behind_strict_head(case: &Case<'_>, own_state: State) -> Option<Finding> {
    let could_start =
        matches!(own_state, State::Waiting | State::Unknown) && case.workload.is_in_line();
    if !could_start || case.is_nested {
        return None;
    }
    let route = case.route();
    if !route.is_strict() {
        return None;
    }
    let head = line::head(case.reader(), &route)?;
    if head.uid() == case.workload.uid() {
        return None;
    }
    let of_head = case.nested_finding(&head);
    if case.is_for_annotation() && !(of_head.state == State::Blocked && case.may_name(&head)) {
        return Some(behind_unnamed_head(&route, of_head.state));
    }
    let name = case.job_name_of(&head);
    let place = match line::place(case.reader(), &route, case.workload) {
        Some(place) if !case.is_for_annotation() => format!("{} in line, ", place.spelled()),
        _ => String::new(),
    };
    let queue = route.cluster_title();
    let message = format!("{place}not tried while {name} is first in StrictFIFO {queue}. That one");
    let mut finding = if of_head.state == State::Blocked {
        behind_blocked_head(&name, message + " can never start")
            .advise(
                "Its owner or an admin must fix or delete that job, or an admin can take it out \
                 of the line:",
            )
            .run(Reference::of(&head).patch("active", "false"))
    } else {
        Finding::waiting("BehindHead", message + " waits")
            .with_label(format!("behind {name}"))
            .advise(NO_OVERTAKING)
    };
    finding.shortages.clone_from(&of_head.shortages);
    Some(finding.caused_by(Link::Because, of_head))
}

/// For an annotation, which may not name a head of another namespace, and would outlast one that
/// only waits.
fn behind_unnamed_head(route: &Route, state_of_head: State) -> Finding {
    let queue = route.cluster_title();
    if state_of_head != State::Blocked {
        let message = format!("not tried while other jobs are ahead of it in StrictFIFO {queue}");
        return Finding::waiting("BehindHead", message).advise(NO_OVERTAKING);
    }
    let message = format!(
        "not tried while a job of another namespace is first in StrictFIFO {queue}. That one can \
         never start"
    );
    Finding::blocked("BehindBlockedHead", message)
        .advise("This job is fine. Ask an admin to have that one fixed or taken out of the line.")
}
