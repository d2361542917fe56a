//! The verdicts on admission policies and their bindings, which report next to nothing themselves.

use super::{Bound, MUTATING, VALIDATING, all_bindings, fails_closed, parameters};
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::engine::diagnose::policies::{ADMISSION_GROUP, worst};
use crate::engine::model::{Finding, Link, State, Subject};
use crate::engine::snapshot::Reader;

pub fn diagnose(reader: &Reader<'_>, object: &Object) -> Option<Finding> {
    match object.kind().strip_suffix("Binding") {
        Some(kind @ (VALIDATING | MUTATING)) => Some(of_binding(reader, object, kind)),
        None if [VALIDATING, MUTATING].contains(&object.kind()) => Some(of_policy(reader, object)),
        _ => None,
    }
}

fn of_policy(reader: &Reader<'_>, policy: &Object) -> Finding {
    let bindings =
        reader.find(&all_bindings(policy.kind()).having("spec.policyName", policy.name()));
    let Ok(bindings) = bindings else {
        return not_read("it works only through bindings, and those were not read");
    };
    if bindings.is_empty() {
        return unbound(policy);
    }
    if let Some(finding) = parameters::unserved_kind(reader, policy) {
        return finding;
    }
    let mut findings = Vec::new();
    let mut denies = policy.kind() == MUTATING;
    for binding in &bindings {
        let bound = Bound { policy, binding };
        denies |= bound.denies();
        if let Some(finding) = parameter_finding(reader, bound) {
            findings.push(finding.about(binding).introduced_by("", Link::Via));
        }
    }
    findings.extend(type_errors(policy));
    findings.retain(|finding| denies || !finding.state.is_well());
    worst(findings).unwrap_or(working(denies))
}

fn of_binding(reader: &Reader<'_>, binding: &Object, policy_kind: &str) -> Finding {
    let kind = GroupKind::new(ADMISSION_GROUP, policy_kind);
    let name = binding["spec"]["policyName"].str();
    let policy = match reader.get(kind.clone(), None, name) {
        Ok(Some(policy)) => policy,
        Ok(None) => {
            let subject = Subject::named(&Reference::new(kind, None, name), binding.version());
            return Finding::not_found(subject)
                .advise("Create the policy, correct the binding's spec.policyName, or delete the binding.")
                .introduced_by("requests go through without it", Link::Because);
        }
        Err(_) => return not_read("its policy was not read"),
    };
    if let Some(finding) = parameters::unserved_kind(reader, &policy) {
        return finding.about(&policy).introduced_by("", Link::Via);
    }
    let bound = Bound {
        policy: &policy,
        binding,
    };
    let mut findings = Vec::from_iter(parameter_finding(reader, bound));
    if let Some(finding) = type_errors(&policy)
        && !finding.state.is_well()
    {
        findings.push(finding.about(&policy).introduced_by("", Link::Via));
    }
    worst(findings).unwrap_or(working(bound.denies() || policy_kind == MUTATING))
}

fn parameter_finding(reader: &Reader<'_>, bound: Bound<'_>) -> Option<Finding> {
    match parameters::trouble(reader, bound, None) {
        Ok(finding) => finding,
        Err(_) => Some(not_read("its parameters were not read")),
    }
}

fn working(has_effect: bool) -> Finding {
    if has_effect {
        return Finding::new(State::Ready, "Bound", "");
    }
    let message = "it blocks nothing, since no action is Deny";
    Finding::new(State::Ready, "NotDenying", message)
}

fn not_read(message: &str) -> Finding {
    Finding::new(State::Unknown, "NotRead", message).incomplete()
}

fn unbound(policy: &Object) -> Finding {
    let message = "requests go through without it: no binding names it";
    // A controller that makes a policy also decides when to bind it.
    if let Some(owner) = policy.owners().first() {
        let message = format!(
            "{message}, which is up to {} {}",
            owner["kind"], owner["name"]
        );
        return Finding::new(State::Ready, "Unbound", message);
    }
    let advice = format!("Create a {}Binding with this policyName.", policy.kind());
    Finding::blocked("Unbound", message)
        .with_label("no binding")
        .advise(advice)
}

/// The first warning of the type checker. It also warns of sound expressions, such as one that
/// tests the kind before it reads a field, so a warning never makes a policy Blocked.
fn type_errors(policy: &Object) -> Option<Finding> {
    let status = &policy["status"];
    if status["observedGeneration"].int() < policy["metadata"]["generation"].int() {
        return None;
    }
    let warning = status
        .at("typeChecking.expressionWarnings")
        .list()
        .first()?;
    let text = warning["warning"].str();
    // `apps/v1, Kind=Deployment: ERROR: <input>:1:12: undefined field 'replica'`
    let first_line = text.lines().next().unwrap_or_default();
    let error = first_line.splitn(4, ": ").last().unwrap_or_default();
    let message = format!("{} does not type-check ({error})", warning["fieldRef"]);
    let mut resources = 0;
    for rule in policy.at("spec.matchConstraints.resourceRules").list() {
        resources += rule["resources"].list().len();
    }
    if text.matches(", Kind=").count() < resources {
        let message = format!("{message} for some kinds");
        return Some(Finding::new(State::Ready, "TypeWarnings", message));
    }
    let effect = if fails_closed(policy) {
        "counts as a violation"
    } else {
        "passes unchecked"
    };
    let message = format!("{message}; a request on which it fails {effect}");
    let finding = Finding::new(State::Unknown, "TypeErrors", message)
        .with_label("does not type-check")
        .advise("Correct the expression, or try it with kubectl apply --dry-run=server.");
    Some(finding)
}
