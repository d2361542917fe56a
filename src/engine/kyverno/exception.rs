//! The PolicyException of `kyverno.io`, which exempts objects from rules of ClusterPolicies and Policies.

use std::collections::{BTreeMap, BTreeSet};

use super::kinds::KindSelector;
use super::matching::{Filters, Reading, any_matches};
use super::policy::Policy;
use super::rule::Rule;
use crate::base::admission::{Applies, Doubt, Target};
use crate::base::value::Value;

/// An exception that covers a target, or may. It counts only if Kyverno has exceptions turned on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Exemption {
    /// The exception's `namespace/name`.
    pub exception: String,
    pub applies: Applies,
}

/// How far an exception reaches into one policy.
#[derive(Debug, Default)]
pub struct Reach {
    pub names_a_rule: bool,
    /// Whether a rule that it names is about one of its kinds.
    pub has_effect: bool,
    /// Where it names only some of a rule and its copies, the others, each with those of its kinds that they check.
    pub unnamed_rules: BTreeMap<String, BTreeSet<String>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Exception<'a>(pub &'a Value);

impl<'a> Exception<'a> {
    pub fn matched(self) -> Filters<'a> {
        Filters::new(&self.0["spec"]["match"])
    }

    /// The rule names that it gives for a policy, which may have wildcards. A Policy goes by `namespace/name`.
    pub fn rule_patterns(self, policy: &str) -> Vec<&'a Value> {
        let mut patterns = Vec::new();
        for entry in self.0["spec"]["exceptions"].one_or_many() {
            if entry["policyName"].str() == policy {
                patterns.extend(entry["ruleNames"].one_or_many());
            }
        }
        patterns
    }

    /// Whether it names a rule. A rule's copies go by their own names.
    pub fn names_rule(self, policy: &str, rule: &str) -> bool {
        let patterns = self.rule_patterns(policy);
        patterns.iter().any(|pattern| any_matches(pattern, rule))
    }

    pub fn reach(self, policy: &Policy<'_>) -> Reach {
        let patterns = self.rule_patterns(&policy.full_name());
        let is_named = |rule: &Rule| patterns.iter().any(|one| any_matches(one, rule.name()));
        let is_for_any_kind = self.matched().iter().any(|one| one.kinds().count() == 0);
        let mut reach = Reach::default();
        for written in &policy.rules {
            let family = [&written.rule].into_iter().chain(&written.copies);
            let (named, unnamed): (Vec<&Rule>, Vec<&Rule>) =
                family.partition(|rule| is_named(rule));
            if named.is_empty() {
                continue;
            }
            let covered = BTreeSet::from_iter(named.iter().flat_map(|rule| self.kinds_in(rule)));
            reach.names_a_rule = true;
            reach.has_effect |= is_for_any_kind || !covered.is_empty();
            for rule in unnamed {
                for kind in self.kinds_in(rule).filter(|kind| !covered.contains(kind)) {
                    let kinds = reach.unnamed_rules.entry(rule.name().to_owned());
                    kinds.or_default().insert(KindSelector::parse(kind).short());
                }
            }
        }
        reach
    }

    /// Those of its kinds that a rule may match too.
    fn kinds_in(self, rule: &Rule) -> impl Iterator<Item = &'a str> {
        let of_rule = Vec::from_iter(rule.matched().kinds().map(KindSelector::parse));
        self.matched().kinds().filter(move |kind| {
            let kind = KindSelector::parse(kind);
            of_rule.is_empty() || of_rule.iter().any(|other| kind.overlaps(other))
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
