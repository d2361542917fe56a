//! One rule of a ClusterPolicy or Policy.

use super::kinds::KindSelector;
use super::matching::{Filter, Filters, Reading};
use crate::base::admission::{Applies, Doubt, Operation, Target};
use crate::base::text::wildcard;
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

/// Why a rule can never do anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoEffect {
    NoCheck,
    OnlyOnDelete,
    NamespaceByItsSelector,
    /// The filters of `all` have no kind in common.
    DisjointKinds,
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
            RuleType::Validate => match self.check() {
                Some(Check::Cel | Check::Deny) => true,
                Some(Check::Foreach) => !self.body()["foreach"].list().iter().all(is_over_object),
                _ => false,
            },
            RuleType::Mutate => !self.body()["targets"].is_empty(),
            RuleType::Generate => true,
            RuleType::VerifyImages => false,
        }
    }

    pub fn no_effect(&self) -> Option<NoEffect> {
        let matched = self.matched();
        if self.rule_type() == RuleType::Validate && self.check().is_none() {
            Some(NoEffect::NoCheck)
        } else if matched.is_defeated_by(Filter::asks_namespace_for_its_namespace) {
            Some(NoEffect::NamespaceByItsSelector)
        } else if !self.runs_on_delete() && matched.is_defeated_by(Filter::is_only_for_delete) {
            Some(NoEffect::OnlyOnDelete)
        } else if matched.has_disjoint_kinds() {
            Some(NoEffect::DisjointKinds)
        } else {
            None
        }
    }

    /// Whether its match lists DELETE, although Kyverno skips it then.
    pub fn lists_delete_in_vain(&self) -> bool {
        let mut filters = self.matched().iter();
        !self.runs_on_delete() && filters.any(|filter| filter.lists(Operation::Delete))
    }

    /// Whether what it patches may be a Secret, whose values must not be shown.
    pub fn may_patch_secret(&self) -> bool {
        if self.rule_type() != RuleType::Mutate {
            return false;
        }
        let targets = self.body()["targets"].one_or_many();
        let mut kinds = Vec::from_iter(targets.iter().map(|target| target["kind"].str()));
        if kinds.is_empty() {
            kinds.extend(self.matched().kinds());
        }
        kinds.iter().any(|kind| {
            kind.contains("{{") || wildcard::matches(KindSelector::parse(kind).kind, "Secret")
        })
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

/// Whether a loop's list is a part of the new object and nothing else.
fn is_over_object(each: &Value) -> bool {
    let list = each["list"].str().trim();
    list.starts_with("request.object.") && !list.contains("||")
}
