//! ValidatingAdmissionPolicies and MutatingAdmissionPolicies, which the API server runs itself.
//!
//! A policy does nothing until a binding names it. `parameters` checks what a binding points to,
//! and `status` gives the verdicts.

mod parameters;
mod status;

pub use self::status::diagnose;
use super::rules::{self, Criteria};
use super::scope::Request;
use super::{ADMISSION_GROUP, gatekeeper};
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::value::Value;
use crate::engine::model::AppliedPolicy;
use crate::engine::snapshot::{Query, Reader};

const VALIDATING: &str = "ValidatingAdmissionPolicy";
const MUTATING: &str = "MutatingAdmissionPolicy";

/// A policy with one of its bindings.
#[derive(Clone, Copy)]
struct Bound<'a> {
    policy: &'a Object,
    binding: &'a Object,
}

impl Bound<'_> {
    fn actions(self) -> Vec<String> {
        if self.policy.kind() == MUTATING {
            return vec!["mutate".to_owned()];
        }
        let actions = self.binding["spec"]["validationActions"].list();
        actions.iter().map(Value::to_string).collect()
    }

    fn denies(self) -> bool {
        self.actions().iter().any(|action| action == "Deny")
    }
}

fn fails_closed(policy: &Object) -> bool {
    policy["spec"]["failurePolicy"].str() != "Ignore"
}

fn all_bindings(policy_kind: &str) -> Query {
    Query::all(GroupKind::new(
        ADMISSION_GROUP,
        &format!("{policy_kind}Binding"),
    ))
}

/// One entry for each binding that covers a request.
pub fn applying(reader: &Reader<'_>, requests: &[Request<'_>]) -> Vec<AppliedPolicy> {
    let mut entries = Vec::new();
    for kind in [VALIDATING, MUTATING] {
        let policies = Query::all(GroupKind::new(ADMISSION_GROUP, kind));
        // This reads the policies in the same round as the bindings, and keeps none yet.
        let are_readable = reader.select(&policies, |_| false).is_ok();
        let _ = reader.select(&all_bindings(kind), |binding| {
            if !are_readable || gatekeeper::stands_for_listed_constraint(reader, binding) {
                return false;
            }
            let before = entries.len();
            let named = policies.clone().named(binding["spec"]["policyName"].str());
            let _ = reader.select(&named, |policy| {
                for request in requests {
                    entries.extend(entry(reader, Bound { policy, binding }, request));
                }
                entries.len() > before
            });
            entries.len() > before
        });
    }
    entries
}

fn entry(reader: &Reader<'_>, bound: Bound<'_>, request: &Request<'_>) -> Option<AppliedPolicy> {
    let spec = &bound.policy["spec"];
    let reference = Reference::of(bound.policy);
    let constraints = &spec["matchConstraints"];
    let mut entry;
    if let Some(trouble) = parameters::unserved_kind(reader, bound.policy) {
        // The API server gives up before it looks at a binding or a condition.
        let criteria = [Criteria::of_policy(constraints, &Value::Null)];
        entry = rules::entry(reader, reference, &criteria, request)?;
        entry.trouble = Some(trouble.about(bound.policy));
    } else {
        let criteria = [
            Criteria::of_policy(constraints, &spec["matchConditions"]),
            Criteria::of_binding(bound.binding),
        ];
        entry = rules::entry(reader, reference, &criteria, request)?;
        let trouble = parameters::trouble(reader, bound, Some(request.target.namespace));
        entry.trouble = trouble.ok().flatten().map(|one| one.about(bound.binding));
    }
    bound.binding.name().clone_into(&mut entry.rule);
    entry.action = bound.actions().join(", ");
    entry.can_refuse = bound.denies();
    if let Some(owner) = bound.policy.owners().first() {
        entry
            .notes
            .push(format!("made from {} {}", owner["kind"], owner["name"]));
    }
    Some(entry)
}
