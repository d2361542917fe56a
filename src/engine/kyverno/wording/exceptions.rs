//! The record of a PolicyException of `kyverno.io`.

use super::{FEW, Wording, aside, join_present, list, say};
use crate::base::text::{and_list, or_list};
use crate::base::value::Value;
use crate::engine::kyverno::exception::{Exception, Reach};
use crate::engine::kyverno::{Policy, full_name};

impl Wording {
    /// What it exempts, and what it fails to among the policies that are given.
    pub fn exception_record(self, object: &Value, policies: &[Value]) -> Value {
        let (exception, spec) = (Exception(object), &object["spec"]);
        let exempts = self.exception_filters(exception.matched());
        let only_for = self.pod_security_exemptions(&spec["podSecurity"]);
        let in_a_line = [
            exempts.join(" "),
            say(" when ", self.inline_conditions(&spec["conditions"])),
            say(", only for ", only_for.join("; ")),
        ];
        let mut from = Vec::new();
        for entry in spec["exceptions"].one_or_many() {
            let rules = say("rule ", self.few(entry["ruleNames"].one_or_many()));
            from.push(format!("{}{}", entry["policyName"], aside(rules)));
        }
        let mut effects = Vec::new();
        for policy in policies {
            effects.extend(self.effect_record(exception, policy));
        }
        Value::map([
            ("effects", effects.into()),
            ("exempts", list(exempts)),
            ("from", list(from)),
            ("onlyFor", list(only_for)),
            ("summary", in_a_line.concat().into()),
            ("when", list(self.conditions([&spec["conditions"]]))),
        ])
    }

    /// What the exception does to one policy. There is none for a policy that it does not mean.
    fn effect_record(self, exception: Exception<'_>, object: &Value) -> Option<Value> {
        let name = full_name(&object["metadata"]);
        let bare_name = object["metadata"]["name"].str();
        let mut patterns = exception.rule_patterns(&name);
        let (has_effect, problem) = if patterns.is_empty() {
            patterns = exception.rule_patterns(bare_name);
            if patterns.is_empty() {
                return None;
            }
            (
                false,
                format!("the Policy {bare_name} must be named as {name}"),
            )
        } else {
            let reach = exception.reach(&Policy::new(object));
            (reach.has_effect, self.problem(&name, &patterns, &reach))
        };
        Some(Value::map([
            ("hasEffect", has_effect.into()),
            ("policy", name.into()),
            ("problem", problem.into()),
            ("rules", self.few(patterns).into()),
        ]))
    }

    fn problem(self, policy: &str, patterns: &[&Value], reach: &Reach) -> String {
        if !reach.names_a_rule {
            let names = self.first(patterns.iter().map(ToString::to_string), FEW);
            return format!("{policy} has no rule {}", or_list(&names));
        }
        let mut problems = Vec::new();
        for (rule, kinds) in &reach.unnamed_rules {
            let kinds = and_list(&Vec::from_iter(kinds));
            problems.push(format!(
                "the rule for {kinds} is {rule}, which it does not name"
            ));
        }
        if problems.is_empty() && !reach.has_effect {
            return format!("the rules of {policy} that it names match none of its kinds");
        }
        join_present(self.first(problems, FEW), "; ")
    }
}
