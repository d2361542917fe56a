//! Admission checks, which a Workload must pass after it gets quota.

use jiff::SignedDuration;

use super::{Case, detail, multikueue, provisioning, restart};
use crate::base::object::Object;
use crate::base::reference::Reference;
use crate::base::text::and_list;
use crate::base::value::Value;
use crate::engine::diagnose::kueue::keys::MULTIKUEUE_CONTROLLER;
use crate::engine::model::{Finding, Link, State};

/// How long after a retry was due it is clear that Kueue will not make it.
const RETRY_MINUTES: i64 = 10;
/// How long a check may stay Pending and say nothing, before we no longer promise that it passes.
const SILENT_MINUTES: i64 = 60;

pub fn rejected(case: &Case<'_>) -> Option<Finding> {
    let checks = rejecting_checks(case)?;
    let first = checks.split(' ').next().unwrap_or_default();
    let message = format!("rejected by admission check {checks}, so Kueue deactivated it");
    let finding = Finding::blocked("AdmissionCheckRejected", message)
        .with_label(format!("rejected by check {first}"))
        .advise("Settle it with whoever runs the check.");
    Some(restart::advise(case, finding))
}

/// The checks that rejected the Workload, each with its message.
fn rejecting_checks(case: &Case<'_>) -> Option<String> {
    let checks = in_state(case, "Rejected");
    if !checks.is_empty() {
        return Some(describe(&checks));
    }
    // Kueue soon resets a rejected check to Pending, and then only the eviction's message tells.
    let evicted = case.workload.true_condition("Evicted")?;
    if evicted["reason"].str() != "DeactivatedDueToAdmissionCheck" || case.workload.is_active() {
        return None;
    }
    let mut message = evicted["message"].str();
    if let Some((_, checks)) = message.split_once("Rejected state: ") {
        message = checks;
    }
    Some(message.replace('"', ""))
}

/// Kueue resets a check from Retry to Pending. If it misses that, it never tries the Workload again.
pub fn retry_overdue(case: &Case<'_>) -> Option<Finding> {
    let checks = in_state(case, "Retry");
    let mut due = case.workload.at("status.requeueState.requeueAt").time();
    for check in &checks {
        let delay = SignedDuration::from_secs(check["requeueAfterSeconds"].int().unwrap_or(0));
        due = due.max(check["lastTransitionTime"].time()?.checked_add(delay).ok());
    }
    let first = checks.first()?;
    if case.minutes_since(due) < RETRY_MINUTES {
        return None;
    }
    let message = format!(
        "admission check {} asked for a retry that was due {}, and Kueue has not made it",
        describe(&checks),
        case.when(due?)
    );
    let finding = Finding::blocked("AdmissionCheckRetryOverdue", message)
        .with_label(format!("check {} is stuck in Retry", first["name"]))
        .inferred()
        .advise("If Kueue is running, it has missed that.");
    Some(restart::advise(case, finding))
}

pub fn retrying(case: &Case<'_>) -> Option<Finding> {
    let checks = in_state(case, "Retry");
    let first = checks.first()?;
    let mut message = format!("admission check {} asked for a retry", describe(&checks));
    if let Some(due) = case.workload.at("status.requeueState.requeueAt").time()
        && due > case.now()
    {
        message += &format!(" {}", case.when(due));
    }
    let finding = Finding::waiting("AdmissionCheckRetry", message)
        .with_label(format!("check {} asked for a retry", first["name"]))
        .advise("Nothing to fix. Kueue tries again by itself.");
    Some(finding)
}

/// Says which check asked for a retry, by the `Evicted` condition, which outlasts the check's state.
pub fn describe_retry(evicted: &Value) -> String {
    match evicted["message"].str().split_once("Retry state: ") {
        Some((_, checks)) => format!(
            "admission check {} asked for a retry",
            checks.replace('"', "")
        ),
        None => "an admission check asked for a retry".to_owned(),
    }
}

pub fn pending(case: &Case<'_>) -> Option<Finding> {
    let checks = in_state(case, "Pending");
    let first = checks.first()?;
    if case.workload.is_admitted() {
        return None;
    }
    let mut objects = Vec::new();
    for check in &checks {
        objects.extend(case.read("AdmissionCheck", check["name"].str()));
    }
    if let Some(finding) = objects.iter().find_map(inactive) {
        return Some(finding);
    }

    // Of several checks, one that needs a person says the most. Of equals the first is taken.
    let findings = checks.iter().rev();
    let findings = findings.filter_map(|check| by_controller(case, check, &objects));
    let finding = match findings.max_by_key(|finding| finding.state.urgency()) {
        Some(mut finding) => {
            if checks.len() > 1 {
                let names: Vec<&str> = checks.iter().map(|check| check["name"].str()).collect();
                let message = format!("checks {} are Pending", and_list(&names));
                finding = finding.introduced_by(message, Link::Also);
            }
            finding
        }
        None => unanswered(case, &checks, first, objects.first()),
    };

    let retries = retry_count(&checks);
    if retries <= 0 {
        return Some(finding);
    }
    let mut history = describe_retry(case.workload.condition("Evicted"));
    if retries > 1 {
        history += &format!(", {retries} times so far");
    }
    Some(finding.introduced_by(history, Link::Now))
}

/// The finding on a pending check of one of Kueue's own controllers. `objects` are the
/// AdmissionChecks that could be read.
fn by_controller(case: &Case<'_>, check: &Value, objects: &[Object]) -> Option<Finding> {
    if let Some(finding) = provisioning::not_created(case, check) {
        return Some(finding);
    }
    let is_only_check = in_state(case, "Pending").len() == 1;
    let object = objects.iter().find(|one| one.name() == check["name"].str());
    match object.map(|object| object["spec"]["controllerName"].str()) {
        Some(MULTIKUEUE_CONTROLLER) => Some(multikueue::not_taken(case, check)),
        // Of several checks that cannot be read, any might be MultiKueue's.
        None if is_only_check && multikueue::manages(case) => {
            Some(multikueue::not_taken(case, check))
        }
        Some(provisioning::CONTROLLER) | None => provisioning::by_request(case, check),
        Some(_) => None,
    }
}

/// The finding on pending checks of which we know only their messages. `object` is the `first`'s.
fn unanswered(
    case: &Case<'_>,
    checks: &[&Value],
    first: &Value,
    object: Option<&Object>,
) -> Finding {
    let (noun, verb) = if checks.len() == 1 {
        ("check", "has")
    } else {
        ("checks", "have")
    };
    let mut message = format!(
        "it has quota in {}, but admission {noun} {} {verb} been Pending",
        case.route().cluster_title(),
        describe(checks)
    );
    let since = first["lastTransitionTime"].time();
    if let Some(since) = since {
        message += &format!(" {}", case.for_how_long(since));
    }
    let controller = object
        .and_then(|check| check["spec"]["controllerName"].non_empty_str())
        .unwrap_or("the check's controller");
    let mut finding = Finding::waiting("AdmissionCheckPending", message)
        .with_label(format!("check {} is pending", first["name"]));
    if case.minutes_since(since) < SILENT_MINUTES {
        return finding.advise(format!(
            "Nothing to fix. It starts when the check passes; if that takes too long, ask whoever \
             runs {controller}."
        ));
    }
    if own_message(first).is_none() {
        finding.state = State::Unknown;
    }
    finding.advise(format!(
        "That is slow, and it holds its quota meanwhile. Ask whoever runs {controller}."
    ))
}

/// The finding on an AdmissionCheck that will never answer.
fn inactive(check: &Object) -> Option<Finding> {
    let active = check.condition("Active");
    if !active["status"].is_false() {
        return None;
    }
    let name = check.name();
    let detail = detail(&active["message"]);
    let message = format!("admission check {name} is Pending, and is not active{detail}");
    let finding = Finding::blocked("AdmissionCheckInactive", message)
        .with_label(format!("check {name} is not active"))
        .advise("An admin must repair the check:")
        .run(Reference::of(check).without_group().command("precis", ""));
    Some(finding.about(check))
}

/// The most retries that any of these checks has asked for. With no count, a message may show one.
fn retry_count(checks: &[&Value]) -> i64 {
    let mut most = None;
    let mut was_reset = false;
    for check in checks {
        most = most.max(check["retryCount"].int());
        was_reset |= check["message"].str().ends_with("Previously: Retry");
    }
    most.unwrap_or(i64::from(was_reset))
}

/// The entries of `status.admissionChecks` that are in this state.
fn in_state<'a>(case: &Case<'a>, state: &str) -> Vec<&'a Value> {
    let all = case.workload["status"]["admissionChecks"].list().iter();
    all.filter(|check| check["state"].str() == state).collect()
}

/// `a (its message) and b`.
fn describe(checks: &[&Value]) -> String {
    let mut parts = Vec::new();
    for check in checks {
        parts.push(match own_message(check) {
            Some(message) => format!("{} ({message})", check["name"]),
            None => check["name"].to_string(),
        });
    }
    and_list(&parts)
}

/// What the check's controller says. Kueue's note that it reset the check does not count.
fn own_message(check: &Value) -> Option<&str> {
    let message = check["message"].non_empty_str()?;
    if message.starts_with("Reset to Pending") {
        return None;
    }
    Some(message.trim())
}
