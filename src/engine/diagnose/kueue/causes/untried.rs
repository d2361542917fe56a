//! Workloads that Kueue has said nothing about: look at those ahead, or compare the request with the quota.

use super::compare::compare;
use super::{Case, Finding, fit};
use crate::base::reference::Reference;
use crate::engine::diagnose::kueue::{line, refusal};
use crate::engine::model::{Link, State};

pub fn untried(case: &Case<'_>) -> Option<Finding> {
    if case.workload.refusal().is_some() {
        return None;
    }
    let route = case.route();
    let twin = line::twin(case.reader, &route, case.workload).and_then(|twin| {
        let finding = fit::judge(case, refusal::parse(twin.refusal()?))?;
        Some(finding.introduced_by(
            format!(
                "not tried, as it has the same shape as {}, which did not fit",
                case.job_of(&twin)
            ),
            Link::Because,
        ))
    });
    let inferred = || {
        fit::judge(case, compare(case)?).map(|finding| {
            finding
                .introduced_by("not yet tried by Kueue", Link::Also)
                .inferred()
        })
    };
    let own = twin.or_else(inferred);
    match skipped(case) {
        Some(said) if own.as_ref().is_none_or(|own| own.state != said.state) => Some(said),
        _ => own.or_else(|| Some(in_line(case))),
    }
}

/// With its finer reasons on, Kueue says what kind of obstacle stopped the Workload of the same shape.
fn skipped(case: &Case<'_>) -> Option<Finding> {
    let reason = case.workload.condition("QuotaReserved")["reason"].str();
    let (state, obstacle, next) = match reason {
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
        "not tried, as a Workload of the same shape {obstacle} in {} ({reason})",
        case.route().cluster_title()
    );
    Some(
        Finding::new(state, "SameShapeRefused", message)
            .with_label(obstacle)
            .advise(next),
    )
}

fn in_line(case: &Case<'_>) -> Finding {
    let route = case.route();
    let place = line::place(case.reader, &route, case.workload);
    let spelled = place
        .map(|place| format!("; {} in line", place.spelled()))
        .unwrap_or_default();
    let (message, is_first) = (
        format!("not yet tried by Kueue{spelled}"),
        place.map(|place| place.number == 1),
    );
    let waiting = |message| {
        Finding::waiting("NotYetTried", message)
            .with_label("not yet tried")
            .advise("Nothing to fix so far. Kueue says more once it has tried.")
    };
    let ahead = (is_first != Some(true) && !case.is_aside)
        .then(|| line::head(case.reader, &route).or_else(|| line::local_head(case.reader, &route)));
    if let Some(head) = ahead
        .flatten()
        .filter(|head| head.uid() != case.workload.uid())
    {
        let (name, first) = (case.job_of(&head), case.aside(&head));
        let message = format!("{message}, behind {name} ({})", first.table_label());
        // Only a StrictFIFO queue leaves a job untried for long because of another.
        let is_strict = route.cluster().is_none() && head.refusal().is_some();
        let message = if is_strict {
            format!("{message}; the queue is probably StrictFIFO")
        } else {
            message
        };
        return match is_strict && first.state == State::Blocked {
            true => Finding::blocked("BehindBlockedHead", message)
                .with_label(format!("behind {name}, which cannot start"))
                .inferred()
                .advise("Its owner or an admin must fix or delete that job."),
            false => waiting(message),
        };
    }
    let is_overdue = case.minutes_since(case.workload.created()) >= 5
        && case.workload.true_condition("Evicted").is_none();
    match is_overdue && is_first != Some(false) {
        true => Finding::new(State::Unknown, "NotYetTried", message)
            .with_label("not yet tried")
            .advise("If nothing is ahead of it, ask an admin whether Kueue is running."),
        false => waiting(message),
    }
}

/// In a StrictFIFO queue only the first is tried, so all that could start wait as long as it does.
pub fn behind_strict_head(case: &Case<'_>, own: Finding) -> Finding {
    let could_start =
        matches!(own.state, State::Waiting | State::Unknown) && case.workload.is_in_line();
    let Some(route) = (could_start && !case.is_aside)
        .then(|| case.route())
        .filter(|route| route.is_strict())
    else {
        return own;
    };
    let Some(head) =
        line::head(case.reader, &route).filter(|head| head.uid() != case.workload.uid())
    else {
        return own;
    };
    let (first, name) = (case.aside(&head), case.job_of(&head));
    let place = line::place(case.reader, &route, case.workload)
        .map(|place| format!("{} in line, ", place.spelled()));
    let message = |verb: &str| {
        let (place, queue) = (place.as_deref().unwrap_or_default(), route.cluster_title());
        format!("{place}not tried while {name} is first in StrictFIFO {queue}. That one {verb}")
    };
    let finding = match first.state {
        State::Blocked => Finding::blocked("BehindBlockedHead", message("can never start")).with_label(format!("behind {name}, which cannot start"))
            .advise("Its owner or an admin must fix or delete that job, or an admin can take it out of the line:")
            .run(Reference::of(&head).patch("active", "false")),
        _ => Finding::waiting("BehindHead", message("waits")).with_label(format!("behind {name}"))
            .advise("Nothing to fix. In StrictFIFO no job overtakes the first, even one that would fit."),
    };
    Finding {
        shortages: first.shortages.clone(),
        ..finding
    }
    .caused_by(Link::Because, first)
}
