//! The record of a whole ClusterPolicy or Policy, which is cheap enough for a table's row.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::Wording;
use crate::base::value::Value;
use crate::engine::kyverno::{Action, Policy};

impl Wording {
    pub fn policy_record(object: &Value) -> Value {
        let policy = Policy::new(object);
        let mut actions = BTreeSet::new();
        let mut types = BTreeMap::new();
        let mut kinds = Vec::new();
        let (mut blocks, mut can_fail, mut has_effect) = (false, false, policy.rules.is_empty());
        for written in &policy.rules {
            let rule = &written.rule;
            *types.entry(rule.rule_type().as_str()).or_insert(0) += 1;
            kinds.extend(rule.matched().short_kinds());
            let is_effective = rule.no_effect().is_none();
            has_effect |= is_effective;
            if rule.rule_type().can_fail() {
                can_fail = true;
                let by_namespace = policy.settings(rule).effective();
                blocks |= is_effective && by_namespace.all().any(|one| one == Action::Enforce);
                actions.extend(by_namespace.all());
            }
        }
        let admission = policy.runs_at_admission();
        let actions = actions.into_iter().map(|action| match action {
            Action::Enforce if !(blocks && admission) => "Enforce (blocks nothing)",
            _ => action.as_str(),
        });
        let mut seen = HashSet::new();
        kinds.retain(|kind| seen.insert(kind.clone()));
        let types = types.iter().map(|(name, count)| format!("{count} {name}"));
        // Only rules that can fail are scanned for, whatever the spec says.
        let background = can_fail && !policy.spec()["background"].is_false();
        Value::map([
            ("actions", actions.collect()),
            ("admission", admission.into()),
            ("background", background.into()),
            ("hasEffect", has_effect.into()),
            ("kinds", kinds.into_iter().collect()),
            ("rules", types.collect()),
            ("strayAutogen", policy.stray_copies().into_iter().collect()),
        ])
    }
}
