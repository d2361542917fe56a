//! Admission checks, which a Workload must pass after it gets quota.

use super::{Case, Finding, quoting};
use crate::base::reference::Reference;
use crate::base::text::{and_list, time};
use crate::base::value::Value;
use crate::engine::diagnose::kueue::names;
use crate::engine::model::Link;

fn in_state<'a>(case: &Case<'a>, state: &str) -> Vec<&'a Value> {
    case.workload["status"]["admissionChecks"]
        .list()
        .iter()
        .filter(|check| check["state"].str() == state)
        .collect()
}

/// `a (its message) and b`.
fn described(checks: &[&Value]) -> String {
    let words = |check: &&Value| match check["message"]
        .non_empty_str()
        .filter(|message| !message.starts_with("Reset to Pending"))
    {
        Some(message) => format!("{} ({})", check["name"], message.trim()),
        None => check["name"].to_string(),
    };
    and_list(&checks.iter().map(words).collect::<Vec<_>>())
}

/// Kueue resets a rejected check to Pending, so after a moment only the eviction's message tells.
pub fn rejected(case: &Case<'_>) -> Option<Finding> {
    let evicted = case
        .workload
        .true_condition("Evicted")
        .filter(|evicted| evicted["reason"].str() == "DeactivatedDueToAdmissionCheck");
    let checks = match (
        in_state(case, "Rejected"),
        evicted.filter(|_| !case.workload.is_active()),
    ) {
        (checks, _) if !checks.is_empty() => described(&checks),
        (_, Some(evicted)) => {
            let message = evicted["message"].str();
            message
                .split_once("Rejected state: ")
                .map_or(message, |(_, checks)| checks)
                .replace('"', "")
        }
        _ => return None,
    };
    let reason = format!(
        "rejected by check {}",
        checks.split(' ').next().unwrap_or_default()
    );
    let finding = Finding::blocked(
        "CheckRejected",
        format!("rejected by admission check {checks}, so Kueue deactivated it"),
    )
    .with_label(reason);
    Some(
        finding
            .advise(
                "Settle it with whoever runs the check. Then an admin can make it active again:",
            )
            .run(case.named().patch("active", "true")),
    )
}

/// From the message of the eviction that a retry caused. It outlasts the check's own state.
pub fn retry_story(evicted: &Value) -> String {
    match evicted["message"].str().split_once("Retry state: ") {
        Some((_, checks)) => format!(
            "admission check {} asked for a retry",
            checks.replace('"', "")
        ),
        None => "an admission check asked for a retry".to_owned(),
    }
}

pub fn retrying(case: &Case<'_>) -> Option<Finding> {
    let checks = in_state(case, "Retry");
    let again = case
        .workload
        .at("status.requeueState.requeueAt")
        .time()
        .filter(|again| *again > case.now());
    let when = again
        .map(|again| format!(" {}", time::relative(again, case.now())))
        .unwrap_or_default();
    let reason = format!("check {} asked for a retry", checks.first()?["name"]);
    let finding = Finding::waiting(
        "CheckRetry",
        format!(
            "admission check {} asked for a retry{when}",
            described(&checks)
        ),
    )
    .with_label(reason);
    Some(finding.advise("Nothing to fix. Kueue tries again by itself."))
}

pub fn pending(case: &Case<'_>) -> Option<Finding> {
    let checks = in_state(case, "Pending");
    let first = checks.first().filter(|_| !case.workload.is_admitted())?;
    let read = |check: &&Value| {
        case.reader
            .get(names::kind("AdmissionCheck"), None, check["name"].str())
            .ok()
            .flatten()
    };
    let objects: Vec<_> = checks.iter().filter_map(read).collect();
    if let Some(dead) = objects
        .iter()
        .find(|check| check.condition("Active")["status"].is_false())
    {
        let message = format!(
            "admission check {} is Pending, and is not active{}",
            dead.name(),
            quoting(&dead.condition("Active")["message"])
        );
        let finding = Finding::blocked("CheckInactive", message)
            .with_label(format!("check {} is not active", dead.name()));
        return Some(
            finding
                .advise("An admin must repair the check:")
                .run(Reference::of(dead).without_group().command("precis", "")),
        );
    }
    let since = first["lastTransitionTime"]
        .time()
        .map(|since| format!(" for {}", time::age(since, case.now())));
    let (noun, verb) = if checks.len() == 1 {
        ("check", "has")
    } else {
        ("checks", "have")
    };
    let message = format!(
        "it has quota in {}, but admission {noun} {} {verb} been Pending{}",
        case.route().cluster_title(),
        described(&checks),
        since.unwrap_or_default()
    );
    let controller = objects
        .first()
        .and_then(|check| check["spec"]["controllerName"].non_empty_str())
        .unwrap_or("the check's controller");
    let next = format!(
        "Nothing to fix. It starts when the check passes; if that takes too long, ask whoever runs {controller}."
    );
    let finding = Finding::waiting("CheckPending", message)
        .with_label(format!("check {} is pending", first["name"]))
        .advise(next);
    let was_reset = checks
        .iter()
        .any(|check| check["message"].str().ends_with("Previously: Retry"));
    let story = retry_story(case.workload.condition("Evicted"));
    Some(
        match checks
            .iter()
            .filter_map(|check| check["retryCount"].int())
            .max()
            .unwrap_or(was_reset.into())
        {
            ..=0 => finding,
            1 => finding.introduced_by(story, Link::Now),
            times => finding.introduced_by(format!("{story}, {times} times so far"), Link::Now),
        },
    )
}
