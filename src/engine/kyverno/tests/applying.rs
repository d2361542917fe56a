//! Which rules apply to an object.

use super::{object, policy, yaml};
use crate::base::admission::{Applies, Doubt, Operation, Target};
use crate::base::object::Object;
use crate::engine::kyverno::{Action, CelPolicy, Exemption, Policy};

fn deployment() -> Object {
    object("{apiVersion: apps/v1, kind: Deployment, metadata: {name: web, namespace: shop}}")
}

#[test]
fn a_deployment_is_checked_by_the_copy_of_a_pod_rule() {
    let policy = policy(
        "rules: [{name: team, match: {any: [{resources: {kinds: [Pod]}}]},
                  validate: {failureAction: Enforce, pattern: {a: b}}}]",
    );
    let rules = Policy::new(&policy).rules_for(&Target::of(&deployment(), None), &[]);
    let [rule] = &rules[..] else {
        panic!("{rules:?}")
    };
    assert_eq!((&*rule.name, &*rule.written_name), ("autogen-team", "team"));
    assert_eq!(rule.applies, Applies::Yes);
    assert_eq!(rule.action, Some(Action::Enforce));
    assert_eq!(rule.operations, [Operation::Create, Operation::Update]);
}

#[test]
fn what_is_not_known_leaves_a_doubt() {
    for (rule, doubt) in [
        (
            "match: {resources: {namespaceSelector: {matchLabels: {env: prod}}}}",
            Doubt::NamespaceLabels,
        ),
        (
            "match: {resources: {kinds: ['*']}}, exclude: {clusterRoles: [admin]}",
            Doubt::Requester,
        ),
        (
            "match: {resources: {kinds: ['*']}}, preconditions: {all: [{key: a}]}",
            Doubt::Conditions,
        ),
    ] {
        let policy = policy(&format!("rules: [{{{rule}, validate: {{deny: {{}}}}}}]"));
        let rules = Policy::new(&policy).rules_for(&Target::of(&deployment(), None), &[]);
        assert_eq!(rules[0].applies, Applies::May(doubt), "{rule}");
    }
}

#[test]
fn an_action_that_rests_on_unknown_labels_is_not_guessed() {
    let policy = policy(
        "{validationFailureAction: Enforce,
          validationFailureActionOverrides: [{action: Audit, namespaceSelector: {matchLabels: {env: dev}}}],
          rules: [{match: {resources: {kinds: [Deployment]}}, validate: {deny: {}}}]}",
    );
    let (dev, prod) = (yaml("env: dev"), yaml("env: prod"));
    for (labels, action) in [
        (None, None),
        (Some(&dev), Some(Action::Audit)),
        (Some(&prod), Some(Action::Enforce)),
    ] {
        let rules = Policy::new(&policy).rules_for(&Target::of(&deployment(), labels), &[]);
        assert_eq!(rules[0].action, action);
    }
}

#[test]
fn an_exception_must_name_the_copy() {
    let policy =
        policy("rules: [{name: team, match: {resources: {kinds: [Pod]}}, validate: {deny: {}}}]");
    let exceptions = ["team", "autogen-*"].map(|rule| {
        object(&format!(
            "{{metadata: {{name: '{rule}'}}, spec: {{exceptions: [{{policyName: p, ruleNames: ['{rule}']}}],
               match: {{any: [{{resources: {{names: [web]}}}}]}}}}}}"
        ))
    });
    let rules = Policy::new(&policy).rules_for(&Target::of(&deployment(), None), &exceptions);
    let exemption = Exemption {
        exception: "autogen-*".to_owned(),
        applies: Applies::Yes,
    };
    assert_eq!(rules[0].exemptions, [exemption]);
}

#[test]
fn a_cel_policy_on_pods_denies_and_covers_the_controllers_that_it_asks_for() {
    let policy = yaml(
        "{kind: ValidatingPolicy, spec: {autogen: {podControllers: {controllers: [jobs]}},
          matchConstraints: {resourceRules: [{apiGroups: [''], apiVersions: [v1], resources: [pods]}]}}}",
    );
    let policy = CelPolicy(&policy);
    assert_eq!(policy.actions(), ["Deny"]);
    assert_eq!(
        policy.match_constraints()["resourceRules"].list()[1],
        yaml("{apiGroups: [batch], apiVersions: [v1], resources: [jobs]}")
    );
}

#[test]
fn a_target_with_no_kind_gets_the_rules_of_its_namespace() {
    let policy = policy(
        "rules: [{name: here, match: {resources: {kinds: [v1/Secret], namespaces: [sh*]}}, validate: {deny: {}}},
                 {name: there, match: {resources: {kinds: [Secret], namespaces: [lab]}}, validate: {deny: {}}}]",
    );
    let target = Target {
        namespace: "shop",
        ..Target::default()
    };
    let rules = Policy::new(&policy).rules_for(&target, &[]);
    assert_eq!((rules.len(), rules[0].applies), (1, Applies::Yes));
    assert_eq!(rules[0].kinds, ["Secret"]);
}
