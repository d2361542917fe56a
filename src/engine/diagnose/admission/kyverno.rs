//! Reads Kyverno's denials and warnings. It follows Kyverno 1.19.

use super::request::{Policy, Request};
use super::{POLICY_ERROR, POLICY_VIOLATED};
use crate::base::document;
use crate::base::object::GroupKind;
use crate::base::value::Value;
use crate::engine::model::Finding;

/// How Kyverno begins the message of a rule that it could not evaluate.
const ERRORS: [&str; 5] = [
    "variable substitution failed",
    "failed to load context",
    "failed to evaluate",
    "failed to check deny conditions",
    "failed to substitute variables",
];

/// The CEL kinds, by the first label of their webhooks' names.
const CEL_KINDS: [(&str, &str); 6] = [
    ("vpol", "ValidatingPolicy"),
    ("nvpol", "NamespacedValidatingPolicy"),
    ("ivpol", "ImageValidatingPolicy"),
    ("nivpol", "NamespacedImageValidatingPolicy"),
    ("mpol", "MutatingPolicy"),
    ("nmpol", "NamespacedMutatingPolicy"),
];

pub fn denials(request: &Request<'_>, webhook: &str, message: &str) -> Vec<Finding> {
    if let Some((_, list)) = message.split_once("was blocked due to the following policies") {
        return of_rules(request, list);
    }
    let prefix = webhook.split('.').next().unwrap_or_default();
    for (short, kind) in CEL_KINDS {
        if short == prefix && webhook.contains(".kyverno.") {
            return of_cel_policies(request, &[kind], message);
        }
    }
    Vec::new()
}

/// A warning does not say which webhook gave it, so only a policy that exists is named.
pub fn warnings(request: &Request<'_>, warning: &str) -> Vec<Finding> {
    if warning.starts_with("Policy ") {
        return of_cel_policies(request, &CEL_KINDS.map(|(_, kind)| kind), warning);
    }
    Vec::from_iter(of_rule_warning(request, warning))
}

/// `policy NAME.RULE: MESSAGE`, where the name may have dots too.
fn of_rule_warning(request: &Request<'_>, warning: &str) -> Option<Finding> {
    let (path, message) = warning.strip_prefix("policy ")?.split_once(": ")?;
    let (name, rule) = path.rsplit_once('.')?;
    let policy = classic(request, name);
    policy.object.as_ref()?;
    Some(of_rule(request, &policy, rule, message))
}

/// The list is YAML: for each policy, the message of each rule that failed.
fn of_rules(request: &Request<'_>, list: &str) -> Vec<Finding> {
    let mut findings = Vec::new();
    for policies in document::parse_without_aliases(list.trim()).unwrap_or_default() {
        for (name, rules) in policies.entries() {
            let policy = classic(request, name);
            for (rule, message) in rules.entries() {
                findings.push(of_rule(request, &policy, rule, message.str()));
            }
        }
    }
    findings
}

fn classic(request: &Request<'_>, name: &str) -> Policy {
    let kinds = ["ClusterPolicy", "Policy"].map(|kind| GroupKind::new("kyverno.io", kind));
    request.policy(&kinds, name, "v1")
}

fn of_rule(request: &Request<'_>, policy: &Policy, rule: &str, message: &str) -> Finding {
    if ERRORS.iter().any(|lead| message.starts_with(lead)) {
        return not_evaluated(request, policy, &format!("rule {rule}"), message);
    }
    let message = message.trim_start_matches("validation error: ");
    let message = message.replace(&format!("rule {rule} failed at path"), "It failed at");
    let finding = request.objection(
        POLICY_VIOLATED,
        &policy.subject,
        &format!("rule {rule}"),
        &message,
    );
    request.advise(finding, policy, &config_maps(policy, rule))
}

/// The ConfigMaps from which a rule takes its settings.
fn config_maps(policy: &Policy, rule: &str) -> String {
    let Some(policy) = &policy.object else {
        return String::new();
    };
    let written = rule
        .trim_start_matches("autogen-cronjob-")
        .trim_start_matches("autogen-");
    let mut names = Vec::new();
    for one in policy["spec"]["rules"].list() {
        if one["name"].str() != written {
            continue;
        }
        for entry in one["context"].list() {
            let map: &Value = &entry["configMap"];
            if let Some(name) = map["name"].non_empty_str() {
                let namespace = map["namespace"].non_empty_str().unwrap_or("default");
                names.push(format!("ConfigMap {namespace}/{name}"));
            }
        }
    }
    names.join(" or ")
}

/// `Policy NAME failed: MESSAGE; Policy NAME error: MESSAGE`
fn of_cel_policies(request: &Request<'_>, kinds: &[&str], message: &str) -> Vec<Finding> {
    let kinds: Vec<GroupKind> = kinds
        .iter()
        .map(|kind| GroupKind::new("policies.kyverno.io", kind))
        .collect();
    let Some((_, list)) = message.split_once("Policy ") else {
        return Vec::new();
    };
    let mut findings = Vec::new();
    for part in list.split("; Policy ") {
        let Some((head, message)) = part.split_once(": ") else {
            continue;
        };
        let (name, outcome) = head.split_once(' ').unwrap_or((head, "error"));
        if !matches!(outcome, "failed" | "error") {
            continue;
        }
        let policy = request.policy(&kinds, name, "v1");
        if request.is_warning && policy.object.is_none() {
            continue;
        }
        findings.push(if outcome == "failed" {
            let part = super::native::validation(&policy, message).name;
            let finding = request.objection(POLICY_VIOLATED, &policy.subject, &part, message);
            request.advise(finding, &policy, "")
        } else {
            not_evaluated(request, &policy, "", message)
        });
    }
    findings
}

fn not_evaluated(request: &Request<'_>, policy: &Policy, part: &str, message: &str) -> Finding {
    request
        .objection(POLICY_ERROR, &policy.subject, part, message)
        .advise("The policy could not be evaluated. Show this to its author:")
        .run(policy.command())
}
