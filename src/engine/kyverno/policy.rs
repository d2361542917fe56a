//! A ClusterPolicy or Policy: its rules with their copies, and which of them apply to a target.

use std::collections::{HashMap, HashSet};

use super::action::{Action, Route, Settings};
use super::autogen::{self, Autogen, Off};
use super::exception::{Exception, Exemption};
use super::full_name;
use super::rule::{Check, Rule, RuleType};
use crate::base::admission::{Applies, Doubt, Operation, Target};
use crate::base::object::Object;
use crate::base::value::Value;

/// A rule as its author wrote it, with Kyverno's copies of it for Pod controllers.
#[derive(Debug)]
pub struct WrittenRule {
    pub rule: Rule,
    pub copies: Vec<Rule>,
    /// Why a Pod rule has no copies.
    pub autogen_off: Option<Off>,
}

/// A rule that applies to a target, or may.
#[derive(Clone, Debug, PartialEq)]
pub struct AppliedRule {
    /// The name in refusals and reports, which for a copy starts with `autogen-`.
    pub name: String,
    /// The name in the policy's spec.
    pub written_name: String,
    pub rule_type: RuleType,
    /// The kinds that the rule names, with no group or version.
    pub kinds: Vec<String>,
    pub applies: Applies,
    pub operations: Vec<Operation>,
    /// There is none for a rule that cannot fail, or if it rests on namespace labels that we or Kyverno may lack.
    pub action: Option<Action>,
    pub exemptions: Vec<Exemption>,
}

#[derive(Debug)]
pub struct Policy<'a> {
    object: &'a Value,
    pub rules: Vec<WrittenRule>,
    route: Route,
}

impl<'a> Policy<'a> {
    pub fn new(object: &'a Value) -> Self {
        let written = written_rules(object);
        let autogen = Autogen::new(object, &written);
        let reported = reported_copies(object);
        let route = Route::new(&object["spec"], &written);
        let mut rules = Vec::new();
        for rule in written {
            let (mut copies, mut autogen_off) = match autogen.copies(&rule) {
                Ok(copies) => (copies, None),
                Err(off) => (Vec::new(), Some(off)),
            };
            // Releases differ in what they copy, so what Kyverno reports comes before what we expect.
            if let Some(reported) = &reported {
                copies = copies_among(reported, &rule);
            }
            if !copies.is_empty() {
                autogen_off = None;
            }
            rules.push(WrittenRule {
                rule,
                copies,
                autogen_off,
            });
        }
        Self {
            object,
            rules,
            route,
        }
    }

    pub fn spec(&self) -> &'a Value {
        &self.object["spec"]
    }

    /// The name that reports and exceptions use: `namespace/name` for a Policy.
    pub fn full_name(&self) -> String {
        full_name(&self.object["metadata"])
    }

    /// If not, even a rule whose action is Enforce blocks nothing.
    pub fn runs_at_admission(&self) -> bool {
        !self.spec()["admission"].is_false()
    }

    pub(super) fn settings(&'a self, rule: &'a Rule) -> Settings<'a> {
        Settings::new(self.spec(), rule, self.route)
    }

    /// Whether a rule blocks the update of an object that already failed it.
    ///
    /// Kyverno lets that through only for some checks, if the action is Enforce before any override, and
    /// if the old object fails when it is tried as a CREATE.
    pub(super) fn refuses_existing_violators(&self, rule: &Rule) -> bool {
        if rule.rule_type() != RuleType::Validate {
            return false;
        }
        let settings = self.settings(rule);
        let is_lenient = !rule.body()["allowExistingViolations"].is_false()
            && !matches!(rule.check(), Some(Check::Cel | Check::Manifests))
            && settings.usual() == Action::Enforce
            && rule.matched().allow(Operation::Create);
        !is_lenient
            && self.runs_at_admission()
            && settings.effective().all().any(|one| one == Action::Enforce)
            && rule.matched().allow(Operation::Update)
    }

    /// The names of the copies in the status whose rule is gone.
    pub(super) fn stray_copies(&self) -> Vec<&'a str> {
        let reported = self.object.at("status.autogen.rules").list();
        let mut names = Vec::from_iter(reported.iter().map(|copy| copy["name"].str()));
        let copies = self.rules.iter().flat_map(|written| &written.copies);
        let known: HashSet<&str> = copies.map(Rule::name).collect();
        names.retain(|name| !known.contains(name));
        names
    }

    /// The rules and copies that apply to a target or may, each with those of the exceptions that exempt it.
    pub fn rules_for(&self, target: &Target<'_>, exceptions: &[Object]) -> Vec<AppliedRule> {
        let mut applied: Vec<AppliedRule> = Vec::new();
        if self.object["kind"].str() == "Policy"
            && let Some(namespace) = self.object["metadata"]["namespace"].non_empty_str()
            && namespace != target.namespace
        {
            return applied;
        }
        for written in &self.rules {
            for rule in [&written.rule].into_iter().chain(&written.copies) {
                let Some(mut found) = self.apply(rule, target) else {
                    continue;
                };
                written.rule.name().clone_into(&mut found.written_name);
                found.exemptions = self.exemptions(rule, target, exceptions);
                let follows_another = applied
                    .iter()
                    .any(|earlier| earlier.rule_type == found.rule_type);
                if follows_another && self.spec()["applyRules"].str() == "One" {
                    found.applies = found.applies.and(Applies::May(Doubt::EarlierRules));
                }
                applied.push(found);
                // An object gets one result for a rule, though a copy may repeat filters for other kinds.
                break;
            }
        }
        applied
    }

    fn apply(&self, rule: &Rule, target: &Target<'_>) -> Option<AppliedRule> {
        let mut applies = Applies::No;
        let mut operations = Vec::new();
        for operation in Operation::ALL {
            let covers = rule.covers(target, operation);
            if covers != Applies::No {
                operations.push(operation);
                applies = applies.or(covers);
            }
        }
        if operations.is_empty() {
            return None;
        }
        if rule.has_preconditions()
            || !self
                .spec()
                .at("webhookConfiguration.matchConditions")
                .is_empty()
        {
            applies = applies.and(Applies::May(Doubt::Conditions));
        }
        let mut action = None;
        if rule.rule_type().can_fail() {
            action = self.settings(rule).action_for(target);
        }
        Some(AppliedRule {
            name: rule.name().to_owned(),
            written_name: String::new(),
            rule_type: rule.rule_type(),
            kinds: rule.matched().short_kinds(),
            applies,
            operations,
            action,
            exemptions: Vec::new(),
        })
    }

    fn exemptions(
        &self,
        rule: &Rule,
        target: &Target<'_>,
        exceptions: &[Object],
    ) -> Vec<Exemption> {
        let policy = self.full_name();
        let mut exemptions = Vec::new();
        for object in exceptions {
            let exception = Exception(object);
            if !exception.names_rule(&policy, rule.name()) {
                continue;
            }
            let mut applies = exception.covers(target);
            if exception.is_partial() && rule.check() == Some(Check::PodSecurity) {
                applies = applies.and(Applies::May(Doubt::Content));
            }
            if applies != Applies::No {
                exemptions.push(Exemption {
                    exception: object.full_name(),
                    applies,
                });
            }
        }
        exemptions
    }
}

/// The rules of the spec, less the copies that Kyverno 1.7 and earlier put among them.
fn written_rules(policy: &Value) -> Vec<Rule> {
    let mut rules: Vec<Rule> = policy["spec"]["rules"]
        .list()
        .iter()
        .cloned()
        .map(Rule)
        .collect();
    if rules
        .iter()
        .any(|rule| rule.name().starts_with(autogen::PREFIX))
    {
        let mut copies = HashSet::new();
        for rule in &rules {
            copies.extend(
                autogen::copy_names(rule.name())
                    .into_iter()
                    .filter(|name| name != rule.name()),
            );
        }
        rules.retain(|rule| !copies.contains(rule.name()));
    }
    rules
}

/// The copies that Kyverno has written, by name. A policy that it has not seen, such as a file's, has no answer.
fn reported_copies(policy: &Value) -> Option<HashMap<&str, Vec<&Value>>> {
    let status = &policy["status"]["autogen"];
    let mut copies: HashMap<&str, Vec<&Value>> = HashMap::new();
    for rule in policy["spec"]["rules"]
        .list()
        .iter()
        .chain(status["rules"].list())
    {
        let name = rule["name"].str();
        if name.starts_with(autogen::PREFIX) {
            copies.entry(name).or_default().push(rule);
        }
    }
    if copies.is_empty() && status.is_null() {
        return None;
    }
    Some(copies)
}

fn copies_among(reported: &HashMap<&str, Vec<&Value>>, rule: &Rule) -> Vec<Rule> {
    let mut copies = Vec::new();
    for name in autogen::copy_names(rule.name()) {
        if name == rule.name() {
            continue;
        }
        // Two long names may be cut to the same one, and the copies then differ only in what they check.
        if let Some(copy) = reported.get(name.as_str()).and_then(|same| same.first()) {
            let filters = rule
                .0
                .with("match", copy["match"].clone())
                .with("exclude", copy["exclude"].clone());
            copies.push(Rule(filters.with("name", name)));
        }
    }
    copies
}
