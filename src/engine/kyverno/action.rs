//! Whether a rule that fails blocks the request or only reports it.
//!
//! Kyverno decides that twice, and blocks only if both answers are Enforce:
//!
//! | | Order | An override with names and a selector needs |
//! | --- | --- | --- |
//! | Its policy cache | the rule's overrides or else the policy's, the rule's action, the policy's | either |
//! | Its engine | the rule's overrides, the rule's action, the policy's overrides, the policy's action | both |
//!
//! The engine is given a namespace's labels only if a rule that the request reaches, in any policy,
//! has a namespace selector. One in the policy's own overrides does not count.

use super::matching::{Filter, any_matches, selects};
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
    /// Whether the engine has labels to hold the selector against only if another policy asks for them.
    may_lack_labels: bool,
}

impl<'a> Override<'a> {
    /// The overrides as the engine reads them.
    fn list(overrides: &'a Value, may_lack_labels: bool) -> Vec<Self> {
        let mut list = Vec::new();
        for entry in overrides.list() {
            if let Some(action) = Action::parse(&entry["action"]) {
                list.push(Self {
                    action,
                    namespaces: &entry["namespaces"],
                    selector: &entry["namespaceSelector"],
                    needs_either: false,
                    may_lack_labels,
                });
            }
        }
        list
    }

    /// Whether it may miss a namespace that it selects, for lack of labels.
    pub fn is_unreliable(&self) -> bool {
        self.may_lack_labels && !self.needs_either && self.selects_unlabelled() == Applies::No
    }

    fn selects_unlabelled(&self) -> Applies {
        selects(self.selector, Some(&Value::Null), Doubt::NamespaceLabels)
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
            let labels = target.labels_of_namespace();
            let mut by_labels = selects(self.selector, labels, Doubt::NamespaceLabels);
            if self.may_lack_labels && by_labels != self.selects_unlabelled() {
                by_labels = Applies::May(Doubt::NamespaceLabels);
            }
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

    fn is_always(&self, action: Action) -> bool {
        self.all().all(|one| one == action)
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

    pub fn enforces(&self, target: &Target<'_>) -> Applies {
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

/// How the requests for one policy reach Kyverno's engine.
#[derive(Clone, Copy, Debug)]
pub struct Route {
    /// Whether they come with all of the rules, whatever the cache makes of their actions.
    skips_cache: bool,
    brings_namespace_labels: bool,
}

impl Route {
    pub fn new(spec: &Value, rules: &[Rule]) -> Self {
        let mut route = Self {
            skips_cache: !spec.at("webhookConfiguration.matchConditions").is_empty(),
            brings_namespace_labels: false,
        };
        for rule in rules {
            route.skips_cache |= rule.rule_type() == RuleType::VerifyImages;
            let filters = rule.matched().iter().chain(rule.excluded().iter());
            let overrides = rule.body()["failureActionOverrides"].list();
            let mut holders = filters.map(Filter::resources).chain(overrides);
            route.brings_namespace_labels |= holders.any(|one| one["namespaceSelector"].is_map());
        }
        route
    }
}

/// The four places that can give a rule its action.
pub struct Settings<'a> {
    rule_overrides: Vec<Override<'a>>,
    rule_action: Option<Action>,
    policy_overrides: Vec<Override<'a>>,
    policy_action: Action,
    skips_cache: bool,
}

impl<'a> Settings<'a> {
    pub fn new(spec: &'a Value, rule: &'a Rule, route: Route) -> Self {
        let rule_action = match rule.rule_type() {
            RuleType::VerifyImages => image_action(rule.body()),
            _ => Action::parse(&rule.body()["failureAction"]),
        };
        let policy_overrides = &spec["validationFailureActionOverrides"];
        Self {
            rule_overrides: Override::list(&rule.body()["failureActionOverrides"], false),
            rule_action,
            policy_overrides: Override::list(policy_overrides, !route.brings_namespace_labels),
            policy_action: Action::parse(&spec["validationFailureAction"]).unwrap_or(Action::Audit),
            skips_cache: route.skips_cache,
        }
    }

    /// The action before any override.
    pub fn usual(&self) -> Action {
        self.rule_action.unwrap_or(self.policy_action)
    }

    fn in_cache(&self) -> Actions<'a> {
        let mut overrides = self.rule_overrides.clone();
        if overrides.is_empty() {
            overrides.extend(&self.policy_overrides);
        }
        for entry in &mut overrides {
            entry.needs_either = true;
        }
        let usual = self.usual();
        Actions { overrides, usual }
    }

    fn in_engine(&self) -> Actions<'a> {
        let mut overrides = self.rule_overrides.clone();
        if self.rule_action.is_none() {
            overrides.extend(&self.policy_overrides);
        }
        let usual = self.usual();
        Actions { overrides, usual }
    }

    /// What comes of both decisions, as one list.
    pub fn effective(&self) -> Actions<'a> {
        let (cache, engine) = (self.in_cache().simplified(), self.in_engine().simplified());
        if self.skips_cache || engine.is_always(Action::Audit) || cache.is_always(Action::Enforce) {
            return engine;
        }
        if cache.is_always(Action::Audit) || engine.is_always(Action::Enforce) {
            return cache;
        }
        // The engine's list starts with the cache's, and may go on with the policy's overrides.
        let shared = self.in_cache().overrides.len();
        let mut both = self.in_engine();
        if both.usual == Action::Audit {
            both.overrides.truncate(shared);
        }
        // Either of the two can make it Audit, but it takes both to enforce.
        for entry in both.overrides.iter_mut().take(shared) {
            entry.needs_either = entry.action == Action::Audit;
        }
        both.simplified()
    }

    /// Whether the policy has an override to Enforce that the rule's own settings keep from it.
    pub fn ignores_enforcing_override(&self) -> bool {
        let is_hidden =
            self.rule_action.is_some() || !(self.skips_cache || self.rule_overrides.is_empty());
        let mut overrides = self.policy_overrides.iter();
        is_hidden
            && self.usual() == Action::Audit
            && overrides.any(|entry| entry.action == Action::Enforce)
    }

    /// The action for a target. There is none if it rests on namespace labels that we or Kyverno may lack.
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
