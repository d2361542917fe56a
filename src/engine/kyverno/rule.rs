//! One rule of a ClusterPolicy or Policy.

use super::matching::{Filters, Reading};
use crate::base::admission::{Applies, Doubt, Operation, Target};
use crate::base::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleType {
    Validate,
    Mutate,
    Generate,
    VerifyImages,
}

impl RuleType {
    /// The key that holds the body of such a rule.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Validate => "validate",
            Self::Mutate => "mutate",
            Self::Generate => "generate",
            Self::VerifyImages => "verifyImages",
        }
    }

    /// Whether such a rule has an action, and results in background scans.
    pub fn can_fail(self) -> bool {
        matches!(self, Self::Validate | Self::VerifyImages)
    }
}

/// How a validate rule checks an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    Manifests,
    PodSecurity,
    Cel,
    Deny,
    Pattern,
    Foreach,
}

/// A rule as it is written, or Kyverno's copy of one for Pod controllers.
#[derive(Clone, Debug)]
pub struct Rule(pub Value);

impl Rule {
    pub fn name(&self) -> &str {
        self.0["name"].str()
    }

    /// Old releases write empty blocks, and the CRD fills in defaults, so a key alone does not give the type.
    pub fn rule_type(&self) -> RuleType {
        let generate = &self.0["generate"];
        if !self.0["verifyImages"].is_empty() {
            RuleType::VerifyImages
        } else if !self.0["mutate"].is_empty() {
            RuleType::Mutate
        } else if ["kind", "cloneList", "foreach"]
            .iter()
            .any(|key| !generate[key].is_empty())
        {
            RuleType::Generate
        } else {
            RuleType::Validate
        }
    }

    pub fn body(&self) -> &Value {
        &self.0[self.rule_type().as_str()]
    }

    /// The check that Kyverno runs: the first that the rule has, in this order.
    pub fn check(&self) -> Option<Check> {
        let validate = &self.0["validate"];
        let checks = [
            ("manifests", Check::Manifests),
            ("podSecurity", Check::PodSecurity),
            ("cel", Check::Cel),
            ("deny", Check::Deny),
            ("pattern", Check::Pattern),
            ("anyPattern", Check::Pattern),
            ("foreach", Check::Foreach),
        ];
        for (key, check) in checks {
            // An empty `deny` denies everything.
            if !validate[key].is_empty() || (check == Check::Deny && validate[key].is_map()) {
                return Some(check);
            }
        }
        None
    }

    pub fn matched(&self) -> Filters<'_> {
        Filters::new(&self.0["match"])
    }

    pub fn excluded(&self) -> Filters<'_> {
        Filters::new(&self.0["exclude"])
    }

    pub fn has_preconditions(&self) -> bool {
        !self.0["preconditions"].is_empty() || !self.0["celPreconditions"].is_empty()
    }

    /// Whether Kyverno does anything with the rule when an object is deleted, which leaves no new object to look at.
    pub fn runs_on_delete(&self) -> bool {
        match self.rule_type() {
            RuleType::Validate => matches!(
                self.check(),
                Some(Check::Cel | Check::Deny | Check::Foreach)
            ),
            RuleType::Mutate => !self.body()["targets"].is_empty(),
            RuleType::Generate => true,
            RuleType::VerifyImages => false,
        }
    }

    /// Whether `match` and `exclude` leave the target in, and Kyverno runs such a rule on this operation.
    pub fn covers(&self, target: &Target<'_>, operation: Operation) -> Applies {
        if self.rule_type() == RuleType::Validate && self.check().is_none() {
            return Applies::No;
        }
        if operation == Operation::Delete && !self.runs_on_delete() {
            return Applies::No;
        }
        let reading = Reading::Rule(operation);
        let excluded = self.excluded().cover(target, reading);
        // A target with no kind asks about the rule's own kinds.
        let matched = match self.matched().cover(target, reading) {
            Applies::May(Doubt::Kind) => Applies::Yes,
            other => other,
        };
        matched.and(excluded.negated())
    }
}
