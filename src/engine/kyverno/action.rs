//! Whether a rule that fails blocks the request or only reports it.
//!
//! Kyverno decides that twice, and blocks only if both answers are Enforce:
//!
//! | | Order | An override with names and a selector needs |
//! | --- | --- | --- |
//! | Its policy cache | the rule's overrides or else the policy's, the rule's action, the policy's | either |
//! | Its engine | the rule's overrides, the rule's action, the policy's overrides, the policy's action | both |

use super::matching::{any_matches, selects};
use super::rule::{Rule, RuleType};
use crate::base::admission::{Applies, Doubt, Target};
use crate::base::selector::Selector;
use crate::base::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    Enforce,
    Audit,
}

impl Action {
    fn parse(value: &Value) -> Option<Self> {
        match value.non_empty_str()? {
            "Enforce" | "enforce" => Some(Self::Enforce),
            _ => Some(Self::Audit),
        }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Enforce => "Enforce",
            Self::Audit => "Audit",
        }
    }
}

/// Another action for some namespaces.
#[derive(Clone, Copy, Debug)]
pub struct Override<'a> {
    pub action: Action,
    pub namespaces: &'a Value,
    pub selector: &'a Value,
    /// Whether a namespace's name or its labels are enough, as they are for the cache.
    pub needs_either: bool,
}

impl<'a> Override<'a> {
    fn list(overrides: &'a Value, needs_either: bool) -> Vec<Self> {
        let mut list = Vec::new();
        for entry in overrides.list() {
            if let Some(action) = Action::parse(&entry["action"]) {
                let namespaces = &entry["namespaces"];
                let selector = &entry["namespaceSelector"];
                list.push(Self {
                    action,
                    namespaces,
                    selector,
                    needs_either,
                });
            }
        }
        list
    }

    fn is_everywhere(&self) -> bool {
        self.namespaces.is_empty() && self.selector.is_null()
    }

    fn covers(&self, target: &Target<'_>) -> Applies {
        if self.is_everywhere() {
            return Applies::Yes;
        }
        let is_named = any_matches(self.namespaces, target.namespace);
        if !self.needs_either {
            let by_labels = selects(
                self.selector,
                target.labels_of_namespace(),
                Doubt::NamespaceLabels,
            );
            return by_labels.and((is_named || self.namespaces.is_empty()).into());
        }
        if target.namespace.is_empty() {
            return Applies::No;
        }
        if is_named || self.selector.is_null() {
            return is_named.into();
        }
        // The cache knows no wildcards in a selector.
        match (Selector::from_value(self.selector), target.namespace_labels) {
            (Ok(selector), Some(labels)) => selector.matches_labels(labels).into(),
            (Ok(_), None) => Applies::May(Doubt::NamespaceLabels),
            (Err(_), _) => Applies::No,
        }
    }
}

/// An action for every namespace: that of the first override that fits, or else the usual one.
#[derive(Clone, Debug)]
pub struct Actions<'a> {
    pub overrides: Vec<Override<'a>>,
    pub usual: Action,
}

impl Actions<'_> {
    /// Every action that some namespace may get.
    pub fn all(&self) -> impl Iterator<Item = Action> {
        let overriding = self.overrides.iter().map(|entry| entry.action);
        overriding.chain([self.usual])
    }

    /// The same actions, less the overrides that are never reached or change nothing.
    fn simplified(mut self) -> Self {
        if let Some(position) = self.overrides.iter().position(Override::is_everywhere) {
            self.usual = self.overrides[position].action;
            self.overrides.truncate(position);
        }
        while let Some(last) = self.overrides.last()
            && last.action == self.usual
        {
            self.overrides.pop();
        }
        self
    }

    fn enforces(&self, target: &Target<'_>) -> Applies {
        let mut enforces = Applies::from(self.usual == Action::Enforce);
        for entry in self.overrides.iter().rev() {
            enforces = match entry.action {
                Action::Enforce => entry.covers(target).or(enforces),
                Action::Audit => entry.covers(target).negated().and(enforces),
            };
        }
        enforces
    }
}

/// The four places that can give a rule its action.
pub struct Settings<'a> {
    rule_overrides: &'a Value,
    rule_action: Option<Action>,
    policy_overrides: &'a Value,
    policy_action: Action,
    /// Whether the rule reaches the engine whatever the cache would say.
    skips_cache: bool,
}

impl<'a> Settings<'a> {
    pub fn new(spec: &'a Value, rule: &'a Rule, skips_cache: bool) -> Self {
        let rule_action = match rule.rule_type() {
            RuleType::VerifyImages => image_action(rule.body()),
            _ => Action::parse(&rule.body()["failureAction"]),
        };
        Self {
            rule_overrides: &rule.body()["failureActionOverrides"],
            rule_action,
            policy_overrides: &spec["validationFailureActionOverrides"],
            policy_action: Action::parse(&spec["validationFailureAction"]).unwrap_or(Action::Audit),
            skips_cache: skips_cache || rule.rule_type() == RuleType::VerifyImages,
        }
    }

    /// The action before any override.
    pub fn usual(&self) -> Action {
        self.rule_action.unwrap_or(self.policy_action)
    }

    fn in_cache(&self) -> Actions<'a> {
        let overrides = Override::list(self.rule_overrides.or(self.policy_overrides), true);
        Actions {
            overrides,
            usual: self.usual(),
        }
    }

    fn in_engine(&self) -> Actions<'a> {
        let mut overrides = Override::list(self.rule_overrides, false);
        if self.rule_action.is_none() {
            overrides.extend(Override::list(self.policy_overrides, false));
        }
        Actions {
            overrides,
            usual: self.usual(),
        }
    }

    /// What comes of both decisions, as one list.
    pub fn effective(&self) -> Actions<'a> {
        let (cache, engine) = (self.in_cache().simplified(), self.in_engine().simplified());
        let enforces_nowhere = cache.all().all(|action| action == Action::Audit);
        if self.skips_cache || (engine.overrides.is_empty() && engine.usual == Action::Audit) {
            return engine;
        }
        if enforces_nowhere || engine.overrides.is_empty() {
            return cache;
        }
        // Either of the two can turn Enforce into Audit, but it takes both to enforce.
        let mut both = cache;
        for entry in &mut both.overrides {
            entry.needs_either = entry.action == Action::Audit;
        }
        if both.usual == Action::Enforce && !self.rule_overrides.is_empty() {
            let own = Override::list(self.rule_overrides, false);
            if self.rule_action.is_none() && !own.iter().any(Override::is_everywhere) {
                both.overrides = own;
                for entry in &mut both.overrides {
                    entry.needs_either = entry.action == Action::Audit;
                }
                let of_policy = Override::list(self.policy_overrides, false);
                both.overrides.extend(of_policy);
            }
        }
        both.simplified()
    }

    /// Whether the policy has an override to Enforce that the rule's own settings keep from it.
    pub fn ignores_enforcing_override(&self) -> bool {
        let mut overrides = Override::list(self.policy_overrides, false).into_iter();
        let is_hidden =
            self.rule_action.is_some() || !(self.skips_cache || self.rule_overrides.is_empty());
        is_hidden
            && self.usual() == Action::Audit
            && overrides.any(|entry| entry.action == Action::Enforce)
    }

    /// The action for a target. There is none if it rests on namespace labels that are not known.
    pub fn action_for(&self, target: &Target<'_>) -> Option<Action> {
        let mut enforces = self.in_engine().enforces(target);
        if !self.skips_cache {
            enforces = enforces.and(self.in_cache().enforces(target));
        }
        match enforces {
            Applies::Yes => Some(Action::Enforce),
            Applies::May(_) => None,
            Applies::No => Some(Action::Audit),
        }
    }
}

/// Of the actions of a rule's `verifyImages` entries, any Enforce wins.
fn image_action(entries: &Value) -> Option<Action> {
    let mut found = None;
    for entry in entries.list() {
        match Action::parse(&entry["failureAction"]) {
            Some(Action::Enforce) => return Some(Action::Enforce),
            Some(Action::Audit) => found = Some(Action::Audit),
            None => {}
        }
    }
    found
}
