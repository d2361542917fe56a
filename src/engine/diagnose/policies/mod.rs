//! Admission policies of every engine: whether one works, and which apply to an object.
//!
//! It evaluates kinds, names, namespaces and selectors, and never an expression.
//!
//! | Module | Has |
//! | --- | --- |
//! | `scope` | The object and its Pods, as the requests that policies are matched against |
//! | `rules` | Kubernetes' own way to match requests, which several engines share |
//! | `native`, `webhooks`, `gatekeeper`, `kyverno` | One engine each |
//! | `namespace` | Pod Security, ResourceQuotas and LimitRanges |
//! | `reports` | Results in policy reports |

mod gatekeeper;
mod kyverno;
mod namespace;
mod native;
mod reports;
mod rules;
mod scope;
mod webhooks;

use std::collections::BTreeMap;

pub use self::reports::violations;
use self::scope::Scope;
use super::{Context, Effort};
use crate::base::object::Object;
use crate::base::reference::Reference;
use crate::engine::model::{AppliedPolicy, Finding};

/// The API group of Kubernetes' admission policies and webhook configurations.
pub const ADMISSION_GROUP: &str = "admissionregistration.k8s.io";

/// Whether a policy, a binding or a webhook configuration works, and what it does to requests if not.
pub fn diagnose(context: &Context<'_>, object: &Object) -> Option<Finding> {
    if !object["metadata"]["deletionTimestamp"].is_null() {
        return None;
    }
    match object.group() {
        ADMISSION_GROUP if webhooks::KINDS.contains(&object.kind()) => {
            Some(webhooks::diagnose(context, object))
        }
        ADMISSION_GROUP => native::diagnose(context.reader, object),
        _ => gatekeeper::diagnose(context, object),
    }
}

/// The policies that apply to an object or its Pods or, for a Namespace, to anything in it.
/// Those that are failed come first, and then those that can refuse a request.
pub fn applying(context: &Context<'_>, object: &Object) -> Vec<AppliedPolicy> {
    let reader = context.reader;
    let scope = Scope::read(reader, object);
    let requests = scope.requests(reader);
    let mut found = kyverno::applying(context, &requests);
    found.extend(native::applying(reader, &requests));
    found.extend(gatekeeper::applying(context, &scope, &requests));
    found.extend(namespace::applying(reader, &scope, &requests));
    found.extend(webhooks::applying(context, &requests));
    let mut policies = merged(found);
    reports::add_results(reader, &scope, &mut policies);
    policies.sort_by_key(|policy| (policy.failures().next().is_none(), !policy.can_refuse));
    policies
}

/// Joins what was found for each request, so that a rule which treats all alike is listed once.
fn merged(found: Vec<AppliedPolicy>) -> Vec<AppliedPolicy> {
    let mut policies: Vec<AppliedPolicy> = Vec::new();
    let mut positions: BTreeMap<(Reference, String), Vec<usize>> = BTreeMap::new();
    for next in found {
        let key = (next.policy.clone(), next.rule.clone());
        let same_rule = positions.entry(key).or_default();
        if !same_rule.iter().any(|at| absorb(&mut policies[*at], &next)) {
            same_rule.push(policies.len());
            policies.push(next);
        }
    }
    policies
}

/// Makes one entry stand for another of the same rule too, if it can.
fn absorb(entry: &mut AppliedPolicy, other: &AppliedPolicy) -> bool {
    if entry.action != other.action || entry.operations != other.operations {
        return false;
    }
    // A template leaves open what a Pod that exists settles, such as its name.
    if entry.kinds == other.kinds && entry.doubt.is_some() && other.doubt.is_none() {
        entry.doubt = None;
        entry.notes.clone_from(&other.notes);
    }
    let has_kinds = other.kinds.iter().all(|kind| entry.kinds.contains(kind));
    if !has_kinds && (entry.doubt != other.doubt || entry.notes != other.notes) {
        return false;
    }
    for kind in &other.kinds {
        if !entry.kinds.contains(kind) {
            entry.kinds.push(kind.clone());
        }
    }
    entry.results.extend_from_slice(&other.results);
    true
}

/// The finding on a policy, if it needs a person.
fn trouble_of(context: &Context<'_>, policy: &Object) -> Option<Finding> {
    let finding = context.deeper()?.diagnose(policy, Effort::Brief).finding;
    finding.state.needs_a_person().then_some(finding)
}

/// The most urgent of some findings, and of equals the first.
fn worst(findings: Vec<Finding>) -> Option<Finding> {
    findings
        .into_iter()
        .rev()
        .max_by_key(|finding| finding.state.urgency())
}

#[cfg(test)]
mod tests;
