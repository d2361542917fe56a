//! The verdicts on templates, constraints and mutators. Each of Gatekeeper's Pods loads them by
//! itself, and reports in `status.byPod`.

use super::{CONSTRAINTS, MUTATORS, TEMPLATES, WEBHOOK_POINT};
use super::{actions_at, audit, native_actions, webhooks_for};
use crate::base::object::{GroupKind, Object};
use crate::base::text::{count, squash};
use crate::base::value::Value;
use crate::engine::diagnose::Context;
use crate::engine::diagnose::policies::trouble_of;
use crate::engine::model::{Finding, Link, NO_STATUS, State};
use crate::engine::snapshot::{Query, Reader};

/// A Gatekeeper that runs loads an object within seconds.
const LOADING_SECONDS: i64 = 5 * 60;
const CHECK_PODS: &str = "Check that Gatekeeper's Pods run, and look for this name in their logs.";

pub fn diagnose(context: &Context<'_>, object: &Object) -> Option<Finding> {
    match object.group() {
        TEMPLATES if object.kind() == "ConstraintTemplate" => {
            Some(of_template(context.reader, object))
        }
        CONSTRAINTS => Some(of_constraint(context, object)),
        MUTATORS => Some(of_mutator(context, object)),
        _ => None,
    }
}

fn of_template(reader: &Reader<'_>, template: &Object) -> Finding {
    let kind = GroupKind::new(CONSTRAINTS, template.at("spec.crd.spec.names.kind").str());
    let constraints = reader.find(&Query::all(kind.clone()));
    if let Some(error) = first_error(template) {
        let effect = if reader.snapshot.has_kind(&kind) {
            "its constraints keep any earlier code until Gatekeeper restarts, and then check nothing"
        } else {
            "it checks nothing"
        };
        let message = format!("{effect}, since it does not compile: {error}");
        return Finding::new(State::Failed, "DoesNotCompile", message)
            .with_label("does not compile")
            .advise("Correct the template's code.");
    }
    if let Some(finding) = not_loaded(reader, template) {
        return finding;
    }
    // Templates are often installed as a library, so one that is not used is no fault.
    if constraints.is_ok_and(|constraints| constraints.is_empty()) {
        return Finding::new(
            State::Ready,
            "NoConstraints",
            "it checks nothing, since it has no constraints",
        );
    }
    Finding::new(State::Ready, "Loaded", "")
}

fn of_constraint(context: &Context<'_>, constraint: &Object) -> Finding {
    let reader = context.reader;
    let template_kind = GroupKind::new(TEMPLATES, "ConstraintTemplate");
    let template = reader.get(template_kind, None, &constraint.kind().to_lowercase());
    let at_admission = at_admission(context, constraint);
    if let Ok(Some(template)) = template
        && first_error(&template).is_some()
        && let Some(trouble) = trouble_of(context, &template)
    {
        return trouble.introduced_by("", Link::Via);
    }
    if let Some(finding) = rejected(constraint).or(not_loaded(reader, constraint)) {
        return finding;
    }
    if !at_admission.state.is_well() {
        return at_admission;
    }
    let mut parts = vec![at_admission.message.clone()];
    let total = constraint["status"]["totalViolations"].int().unwrap_or(0);
    if let Ok(total @ 1..) = usize::try_from(total) {
        parts.push(format!(
            "the last audit found {}",
            count(total, "violation")
        ));
    }
    parts.extend(audit::staleness(reader, constraint));
    parts.retain(|part| !part.is_empty());
    Finding {
        message: parts.join("; "),
        ..at_admission
    }
}

fn of_mutator(context: &Context<'_>, mutator: &Object) -> Finding {
    let through_webhook = through_webhook(context, mutator);
    rejected(mutator)
        .or(not_loaded(context.reader, mutator))
        .unwrap_or(through_webhook)
}

/// What a constraint that is loaded does to requests.
fn at_admission(context: &Context<'_>, constraint: &Object) -> Finding {
    // The API server goes on with that, whatever becomes of Gatekeeper.
    if native_actions(constraint).contains(&"deny") {
        return Finding::new(State::Ready, "Enforced", "");
    }
    let actions = actions_at(constraint, WEBHOOK_POINT);
    if actions.contains(&"deny") {
        return through_webhook(context, constraint);
    }
    let message = match actions.first() {
        Some(action) => format!("it blocks nothing, since its action is {action}"),
        None => "it blocks nothing, since it has no action at admission".to_owned(),
    };
    Finding::new(State::Ready, "NotDenying", message)
}

/// A status says `enforced` long after Gatekeeper has stopped, so the webhook is checked too.
fn through_webhook(context: &Context<'_>, policy: &Object) -> Finding {
    let enforced = Finding::new(State::Ready, "Enforced", "");
    let Ok(webhooks) = webhooks_for(context.reader, policy) else {
        return enforced;
    };
    let Some(webhook) = webhooks.first() else {
        let message = "requests go through without it, since Gatekeeper has no webhook for it";
        return Finding::new(State::Ready, "NoWebhook", message);
    };
    let message = if webhook.fails_closed() {
        "Gatekeeper is down, so all requests that it would see are refused"
    } else {
        "Gatekeeper is down, so requests go through without it"
    };
    match webhook.outage(context) {
        Some(outage) => outage.introduced_by(message, Link::Because),
        None => enforced,
    }
}

fn rejected(policy: &Object) -> Option<Finding> {
    let error = first_error(policy)?;
    let effect = if pods(policy).iter().any(|pod| pod["enforced"].is_true()) {
        "an earlier version is in force until Gatekeeper restarts"
    } else {
        "requests go through without it"
    };
    let message = format!("{effect}, since Gatekeeper rejects it: {error}");
    let finding = Finding::new(State::Failed, "Rejected", message)
        .with_label("rejected")
        .advise("Correct what the error names.");
    Some(finding)
}

fn pods(object: &Object) -> &[Value] {
    object["status"]["byPod"].list()
}

fn is_current(pod: &Value, object: &Object) -> bool {
    pod["observedGeneration"].int() >= object["metadata"]["generation"].int()
}

fn first_error(object: &Object) -> Option<String> {
    for pod in pods(object).iter().filter(|pod| is_current(pod, object)) {
        for error in pod["errors"].list() {
            let message = error["message"].str();
            // If only the copy for the API server could not be made, the webhook still enforces it.
            if !(pod["enforced"].is_true() && message.contains("ValidatingAdmissionPolicy")) {
                return Some(squash(message));
            }
        }
    }
    None
}

/// The finding on an object that not all of Gatekeeper's Pods have loaded.
fn not_loaded(reader: &Reader<'_>, object: &Object) -> Option<Finding> {
    let pods = pods(object);
    if pods.is_empty() {
        return Some(not_reported(reader, object));
    }
    let is_template = object.group() == TEMPLATES;
    let mut behind = 0;
    for pod in pods {
        let is_loaded = is_current(pod, object) && (is_template || pod["enforced"].is_true());
        behind += usize::from(!is_loaded);
    }
    if behind == 0 {
        return None;
    }
    // Nothing tells when the spec changed, so we cannot promise that it will catch up.
    let message = format!(
        "its current spec is not loaded by {behind} of Gatekeeper's {}",
        count(pods.len(), "Pod")
    );
    let finding = Finding::new(State::Unknown, "NotLoaded", message)
        .with_label("not loaded")
        .advise(format!("That takes seconds. {CHECK_PODS}"));
    Some(finding)
}

fn not_reported(reader: &Reader<'_>, object: &Object) -> Finding {
    if object.created().is_none() {
        return Finding::new(
            State::Unknown,
            NO_STATUS,
            "Gatekeeper has not reported on it",
        );
    }
    if reader.seconds_since(object.created()) < LOADING_SECONDS {
        return Finding::new(
            State::Progressing,
            "Loading",
            "Gatekeeper has not loaded it yet",
        );
    }
    let message = "requests may go through without it: no Pod of Gatekeeper has reported on it";
    Finding::blocked("NotLoaded", message)
        .with_label("not loaded")
        .advise(CHECK_PODS)
}
