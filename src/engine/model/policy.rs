//! A policy that applies to an object, with its results.

use super::Finding;
use crate::base::admission::Doubt;
use crate::base::reference::Reference;

/// One rule, binding or webhook of a policy that applies to an object or to its Pods, or may.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AppliedPolicy {
    pub policy: Reference,
    /// The name of the rule, the binding or the webhook. It is empty for a policy that has no parts.
    pub rule: String,
    /// What it does here, in its engine's own word. It is empty if that is not known.
    pub action: String,
    pub can_refuse: bool,
    /// The kinds that it covers. `*` stands for any.
    pub kinds: Vec<String>,
    pub operations: Vec<&'static str>,
    /// What the match rests on, if the policy only may apply.
    pub doubt: Option<Doubt>,
    pub notes: Vec<String>,
    /// What keeps the policy from working as it is written.
    pub trouble: Option<Finding>,
    pub results: Vec<PolicyResult>,
}

impl AppliedPolicy {
    pub fn failures(&self) -> impl Iterator<Item = &PolicyResult> {
        self.results.iter().filter(|result| result.is_failure())
    }
}

/// What a report or an audit says of one object.
#[derive(Clone, Debug, PartialEq)]
pub struct PolicyResult {
    pub kind: String,
    pub name: String,
    /// `pass`, `fail`, `warn`, `error` or `skip`, as in a policy report.
    pub result: String,
    pub message: String,
}

impl PolicyResult {
    pub fn is_failure(&self) -> bool {
        matches!(self.result.as_str(), "fail" | "error")
    }
}
