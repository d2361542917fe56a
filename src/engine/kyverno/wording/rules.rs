//! The record of each rule of a ClusterPolicy or Policy.

use std::collections::BTreeSet;

use super::{FEW, Wording, aside, cel, images, list, say, squashed};
use crate::base::value::Value;
use crate::engine::kyverno::action::Override;
use crate::engine::kyverno::autogen::Off;
use crate::engine::kyverno::kinds::KindSelector;
use crate::engine::kyverno::loops::{self, Loop};
use crate::engine::kyverno::policy::WrittenRule;
use crate::engine::kyverno::rule::{NoEffect, Rule};
use crate::engine::kyverno::{Policy, RuleType};

const LONGEST_ASSERTION: usize = 200;

impl Wording {
    pub fn rule_records(self, object: &Value) -> Value {
        let policy = Policy::new(object);
        let rules = policy.rules.iter();
        rules.map(|rule| self.rule_record(&policy, rule)).collect()
    }

    fn rule_record(self, policy: &Policy<'_>, written: &WrittenRule) -> Value {
        let rule = &written.rule;
        let (body, matched) = (rule.body(), rule.matched());
        let may_be_secret = rule.may_patch_secret();
        let mut action = String::new();
        if rule.rule_type().can_fail() {
            action = self.actions(&policy.settings(rule).effective());
        }
        let conditions = [&rule.0["preconditions"], &rule.0["celPreconditions"]];
        let mut messages = vec![squashed(&body["message"])];
        messages.extend(cel::messages(&body["cel"]["expressions"]));
        let loops = loops::of(body);
        let loops = loops.iter().map(|one| self.loop_record(one, may_be_secret));
        let images = rule.0["verifyImages"].one_or_many().iter();
        Value::map([
            ("action", action.into()),
            ("autogen", list(autogen(written))),
            ("creates", list(self.creates(body))),
            ("denies", list(self.denies(body))),
            ("exclude", list(self.filters(rule.excluded(), matched))),
            ("images", images.map(|one| self.image_record(one)).collect()),
            (
                "imagesAt",
                list(images::extractors(&rule.0["imageExtractors"])),
            ),
            ("loops", loops.collect()),
            ("match", list(self.filters(matched, matched))),
            ("message", list(messages)),
            ("name", rule.name().into()),
            ("noEffect", self.no_effect(rule).into()),
            ("options", options(policy, rule).into_iter().collect()),
            ("patches", list(self.patches(body, may_be_secret))),
            ("requires", list(self.requirements(body))),
            ("targets", list(self.targets(&body["targets"]))),
            ("type", rule.rule_type().as_str().into()),
            ("variables", list(self.rule_variables(rule))),
            ("when", list(self.conditions(conditions))),
        ])
    }

    fn loop_record(self, each: &Loop<'_>, may_be_secret: bool) -> Value {
        let mut lists = Vec::new();
        for nested in &each.lists {
            let paths = Vec::from_iter(nested.iter().map(|list| self.path(list)));
            lists.push(paths.join(" in each of "));
        }
        let body = each.body;
        Value::map([
            ("creates", list(self.creates(body))),
            ("denies", list(self.denies(body))),
            ("list", self.first(lists, FEW).join(", ").into()),
            ("patches", list(self.patches(body, may_be_secret))),
            ("requires", list(self.patterns(body))),
            ("variables", list(self.context(&body["context"]))),
            ("when", list(self.conditions([&body["preconditions"]]))),
        ])
    }

    fn requirements(self, body: &Value) -> Vec<String> {
        let mut lines = self.patterns(body);
        lines.extend(self.checks(&body["cel"]["expressions"]));
        if let Some(standard) = body.get("podSecurity") {
            let (level, version) = (&standard["level"], aside(&standard["version"]));
            lines.push(format!("Pod Security Standard {level}{version}"));
            for exemption in self.pod_security_exemptions(&standard["exclude"]) {
                lines.push(format!("except {exemption}"));
            }
        }
        lines.extend(self.signed_manifests(&body["manifests"]));
        lines
    }

    fn targets(self, targets: &Value) -> Vec<String> {
        let mut lines = Vec::new();
        for target in targets.one_or_many() {
            let conditions = say(" when ", self.inline_conditions(&target["preconditions"]));
            lines.push(format!("existing {}{conditions}", self.located(target)));
        }
        lines
    }

    fn rule_variables(self, rule: &Rule) -> Vec<String> {
        let mut lines = self.context(&rule.0["context"]);
        for target in rule.body()["targets"].one_or_many() {
            lines.extend(self.context(&target["context"]));
        }
        let cel = &rule.body()["cel"];
        if let Some(parameters) = cel.get("paramKind") {
            let reference = aside(self.pairs(&cel["paramRef"]));
            lines.push(format!("params = {}{reference}", parameters["kind"]));
        }
        lines.extend(self.variables(&cel["variables"], Self::code));
        lines
    }

    fn no_effect(self, rule: &Rule) -> String {
        let assertion = self.cut(self.pairs(&rule.body()["assert"]), LONGEST_ASSERTION);
        let cause = match rule.no_effect() {
            None | Some(NoEffect::NoCheck) if !assertion.is_empty() => {
                return format!("Kyverno 1.19 and later ignore its assert: {assertion}");
            }
            None => "",
            Some(NoEffect::NoCheck) => "it checks nothing",
            Some(NoEffect::OnlyOnDelete) => {
                "it matches only DELETE, on which Kyverno skips such a rule"
            }
            Some(NoEffect::NamespaceByItsSelector) => {
                "a namespaceSelector never matches a Namespace; use selector"
            }
            Some(NoEffect::DisjointKinds) => {
                "no object is of all the kinds that its match asks for"
            }
        };
        cause.to_owned()
    }
}

/// The controllers that a Pod rule covers too, or why it covers none.
fn autogen(written: &WrittenRule) -> Vec<String> {
    let mut kinds = BTreeSet::new();
    for copy in &written.copies {
        let copied = copy.matched().kinds();
        kinds.extend(copied.map(|kind| KindSelector::parse(kind).short()));
    }
    // A copy repeats the filters that are not about Pods.
    for kind in written.rule.matched().kinds() {
        kinds.remove(&KindSelector::parse(kind).short());
    }
    let cause = match &written.autogen_off {
        None => return kinds.into_iter().collect(),
        Some(Off::ByRule { rule, cause }) if rule == written.rule.name() => format!("it {cause}"),
        Some(Off::ByRule { rule, cause }) => format!("the rule {rule} {cause}"),
        Some(Off::ByAnnotation) => "an annotation turns it off".to_owned(),
        Some(Off::QualifiedKind) => "Pod is written with its version".to_owned(),
        Some(Off::ExcludesOtherKinds) => "it excludes kinds other than Pod".to_owned(),
        Some(Off::NotCopied) => "Kyverno cannot copy such a rule".to_owned(),
    };
    vec![format!("none, since {cause}")]
}

fn options(policy: &Policy<'_>, rule: &Rule) -> Vec<&'static str> {
    let (spec, body) = (policy.spec(), rule.body());
    let settings = policy.settings(rule);
    let overrides = settings.effective().overrides;
    let generates = rule.rule_type() == RuleType::Generate;
    let is_effective = rule.no_effect().is_none();
    let for_existing = body["generateExisting"]
        .or(&spec["generateExisting"])
        .or(&spec["generateExistingOnPolicyUpdate"]);
    let on_policy_update =
        body["mutateExistingOnPolicyUpdate"].or(&spec["mutateExistingOnPolicyUpdate"]);
    let options = [
        (generates && body["synchronize"].is_true(), "kept in sync"),
        (
            generates && !body["synchronize"].is_true(),
            "not kept in sync",
        ),
        (
            generates && for_existing.is_true(),
            "also for existing resources",
        ),
        (
            body["orphanDownstreamOnPolicyDelete"].is_true(),
            "outlives the policy",
        ),
        (
            !body["targets"].is_empty() && on_policy_update.is_true(),
            "also when the policy changes",
        ),
        (
            is_effective && policy.refuses_existing_violators(rule),
            "also fails updates of existing violators",
        ),
        (
            is_effective && rule.lists_delete_in_vain(),
            "skipped on DELETE",
        ),
        (
            rule.rule_type().can_fail() && settings.ignores_enforcing_override(),
            "the policy's override does not enforce this rule",
        ),
        (
            rule.rule_type().can_fail() && overrides.iter().any(Override::is_unreliable),
            "the override works only while some rule for these objects has a namespaceSelector",
        ),
        (
            rule.0["skipBackgroundRequests"].is_false(),
            "also on Kyverno's own background requests",
        ),
    ];
    let held = options.into_iter().filter(|(holds, _)| *holds);
    held.map(|(_, option)| option).collect()
}
