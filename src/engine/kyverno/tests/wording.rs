//! What the records say.

use super::{policy, yaml};
use crate::base::value::Value;
use crate::engine::kyverno::{Wording, cost};

const WORDING: Wording = Wording { is_wide: false };

fn lines(value: &Value) -> Vec<String> {
    value.one_or_many().iter().map(Value::to_string).collect()
}

/// One key of the record of a rule, which is about Pods unless it says otherwise.
fn said(key: &str, rule: &str) -> Vec<String> {
    let policy = policy(&format!("rules: [{{{rule}}}]"));
    let mut rule = policy["spec"]["rules"].list()[0].with("name", "r");
    if rule["match"].is_null() {
        rule = rule.with("match", yaml("resources: {kinds: [Pod]}"));
    }
    let policy = policy.with("spec", Value::map([("rules", vec![rule].into())]));
    lines(&WORDING.rule_records(&policy).list()[0][key])
}

#[track_caller]
fn assert_pattern(pattern: &str, expected: &[&str]) {
    let rule = format!("validate: {{pattern: {pattern}}}");
    assert_eq!(said("requires", &rule), expected);
}

#[test]
fn empty_brackets_always_mean_every_element() {
    assert_pattern("{a: [{b: 1}]}", &["a[].b is 1"]);
    assert_pattern("{^(a): [{b: 1}]}", &["a?[some].b is 1 (if a is set)"]);
    assert_pattern(
        "{^(a): [{b: 1, c: 2}, {b: 3}]}",
        &[
            "a?[some].b is 3 (if a is set)",
            "in a?[some] (if a is set): b is 1 and c is 2",
        ],
    );
    assert_pattern(
        "{a: [{(b): 1}], c: 2}",
        &["c is 2", "only if a[some].b is 1"],
    );
    assert_pattern("{(a): [{b: 1}], c: 2}", &["c is 2", "only if a[].b is 1"]);
    assert_eq!(
        said(
            "patches",
            "mutate: {patchStrategicMerge: {containers: [{(name): '*', env: [{name: A}, {name: B}]}]}}"
        ),
        [
            "containers[].env[+]: name=A",
            "containers[].env[+2]: name=B"
        ]
    );
    assert_eq!(
        said("creates", "generate: {kind: Role, data: {rules: [{a: 1}]}}"),
        ["Role", "rules[0]: a=1"]
    );
}

#[test]
fn a_condition_narrows_the_nearest_element() {
    assert_pattern(
        "{a: [{b: {(c): 1}, d: 2}]}",
        &["for each a[] where b.c is 1: d is 2"],
    );
    assert_pattern(
        "{a: [{(b): 1, c: 2}], d: 3}",
        &[
            "d is 3",
            "for each a[] where b is 1: c is 2",
            "Kyverno may skip all of this if a \"where\" fits nothing",
        ],
    );
}

#[test]
fn what_an_absent_key_does_is_said_where_it_would_surprise() {
    assert_pattern("{a: '!x'}", &["a is not x (must be set)"]);
    assert_pattern("{=(a): '!x'}", &["a is not x (if set)"]);
    assert_pattern("{a: '<=1Gi'}", &["a is <= 1Gi (or absent)"]);
    assert_pattern("{a: '>0'}", &["a is > 0"]);
    assert_pattern("{image: '!*:dev'}", &["image does not match *:dev"]);
    assert_pattern(
        "{<(a): true, b: 1}",
        &["b is 1", "only if a is true (or absent)"],
    );
    assert_eq!(
        said(
            "patches",
            "mutate: {patchStrategicMerge: {<(a): true, b: 1}}"
        ),
        ["b=1", "only if a is true"]
    );
}

#[test]
fn a_rule_that_can_do_nothing_says_why() {
    let on_delete = "match: {any: [{resources: {kinds: [Pod], operations: [DELETE]}}]}";
    let namespaces = "{resources: {kinds: [Namespace], namespaceSelector: {}}}";
    let pods = "{resources: {kinds: [Pod]}}";
    for (rule, cause) in [
        (
            format!("{on_delete}, validate: {{pattern: {{a: 1}}}}"),
            "only DELETE",
        ),
        (
            format!("{on_delete}, verifyImages: [{{image: a}}]"),
            "only DELETE",
        ),
        (
            format!("match: {namespaces}, validate: {{deny: {{}}}}"),
            "never matches",
        ),
        (
            format!(
                "match: {{all: [{pods}, {{resources: {{kinds: [Job]}}}}]}}, validate: {{deny: {{}}}}"
            ),
            "all the kinds",
        ),
        ("validate: {message: No.}".to_owned(), "checks nothing"),
    ] {
        assert!(said("noEffect", &rule)[0].contains(cause), "{rule}");
    }
    for rule in [
        format!("{on_delete}, validate: {{deny: {{}}}}"),
        format!("match: {{any: [{namespaces}, {pods}]}}, validate: {{deny: {{}}}}"),
    ] {
        assert_eq!(said("noEffect", &rule), [""], "{rule}");
    }
}

#[test]
fn loops_are_opened_to_any_depth() {
    let mut body = "{list: a, deny: {}}".to_owned();
    for list in ["b", "c", "d", "e", "f"] {
        body = format!("{{list: {list}, foreach: [{body}]}}");
    }
    let policy = policy(&format!("rules: [{{validate: {{foreach: [{body}]}}}}]"));
    let rules = WORDING.rule_records(&policy);
    let [only] = rules.list()[0]["loops"].list() else {
        panic!("{rules}")
    };
    assert_eq!(
        only["list"].str(),
        ["a", "b", "c", "d", "e", "f"].join(" in each of ")
    );
}

#[test]
fn a_json_patch_keeps_its_variables_and_any_other_text() {
    assert_eq!(
        said(
            "patches",
            r#"mutate: {patchesJson6902: "- op: add\n  path: /a_%7B\n  value: {{ request.object.b }}"}"#
        ),
        ["add /a_%7B = {{object.b}}"]
    );
}

#[test]
fn cel_is_tidied_outside_its_strings() {
    let policy = yaml(
        r#"spec: {variables: [{name: v, expression: "Object.spec {\n a: dyn(f(dyn('dyn(  //)'))) // why\n}"}]}"#,
    );
    assert_eq!(
        lines(&WORDING.cel_policy_record(&policy)["variables"]),
        ["v = {a: f('dyn(  //)')}"]
    );
}

#[test]
fn an_exception_says_which_of_its_kinds_it_misses() {
    let policy =
        policy("rules: [{name: r, match: {resources: {kinds: [Pod]}}, validate: {deny: {}}}]");
    let missed = "the rule for Job is autogen-r, which it does not name";
    for (kinds, has_effect, problem) in [
        ("Pod", true, ""),
        ("'*'", true, ""),
        ("Pod, Job", true, missed),
        ("Job", false, missed),
        (
            "Secret",
            false,
            "the rules of p that it names match none of its kinds",
        ),
    ] {
        let exception = yaml(&format!(
            "spec: {{exceptions: [{{policyName: p, ruleNames: [r]}}], match: {{any: [{{resources: {{kinds: [{kinds}]}}}}]}}}}"
        ));
        let record = WORDING.exception_record(&exception, std::slice::from_ref(&policy));
        let effect = &record["effects"].list()[0];
        assert_eq!(effect["hasEffect"].is_true(), has_effect, "{kinds}");
        assert_eq!(effect["problem"].str(), problem);
    }
}

#[test]
fn what_is_repeated_for_each_rule_or_leaf_is_paid_for() {
    let overrides = "{action: Enforce, namespaces: [a]}, ".repeat(300);
    let rules = "{validate: {deny: {}}}, ".repeat(300);
    let repeated = policy(&format!(
        "{{validationFailureActionOverrides: [{overrides}], rules: [{rules}]}}"
    ));
    assert!(WORDING.rule_records(&repeated).size() < cost::of_policy(&repeated));

    let leaves = Value::map((0..300).map(|n| (format!("a {n}"), Value::Int(n))));
    let pattern = Value::map([("k".repeat(10_000), leaves)]);
    let rule = Value::map([("validate", Value::map([("pattern", pattern)]))]);
    let long = Value::map([("spec", Value::map([("rules", vec![rule].into())]))]);
    assert!(WORDING.rule_records(&long).size() < 2 * cost::of_wording(&long));
}
