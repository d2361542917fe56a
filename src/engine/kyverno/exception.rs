//! The PolicyException of `kyverno.io`, which exempts objects from rules of ClusterPolicies and Policies.

use super::matching::{Filters, Reading, any_matches};
use crate::base::admission::{Applies, Doubt, Target};
use crate::base::value::Value;

/// An exception that covers a target, or may. It counts only if Kyverno has exceptions turned on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exemption {
    /// The exception's `namespace/name`.
    pub exception: String,
    pub applies: Applies,
}

#[derive(Clone, Copy, Debug)]
pub struct Exception<'a>(pub &'a Value);

impl<'a> Exception<'a> {
    pub fn matched(self) -> Filters<'a> {
        Filters::new(&self.0["spec"]["match"])
    }

    /// Whether it names a rule. A Policy goes by `namespace/name`, and a rule's copies by their own names.
    pub fn names_rule(self, policy: &str, rule: &str) -> bool {
        let entries = self.0["spec"]["exceptions"].list();
        entries.iter().any(|entry| {
            entry["policyName"].str() == policy && any_matches(&entry["ruleNames"], rule)
        })
    }

    pub fn covers(self, target: &Target<'_>) -> Applies {
        let spec = &self.0["spec"];
        let mut applies = self.matched().cover(target, Reading::Exception);
        if !spec["conditions"].is_empty() {
            applies = applies.and(Applies::May(Doubt::Conditions));
        }
        applies
    }

    /// Whether it exempts only from some controls of a Pod Security Standard.
    pub fn is_partial(self) -> bool {
        !self.0["spec"]["podSecurity"].is_empty()
    }
}
