//! What we say of admission policies and webhooks, against what a real API server does with requests.

use std::collections::BTreeSet;
use std::process::Output;

use serde_json::{Value, json};

use crate::harness::{ControlPlane, OutputExt, User, eventually};

const ADMISSION: &str = "admissionregistration.k8s.io/v1";

const NAMESPACES: &str = "
{apiVersion: v1, kind: Namespace, metadata: {name: shop, labels: {env: prod}}}
---
{apiVersion: v1, kind: Namespace, metadata: {name: lab, labels: {env: test}}}
";

const OBJECTS: [&str; 8] = [
    "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: shop, labels: {tier: front}}}",
    "{apiVersion: v1, kind: ConfigMap, metadata: {name: b, namespace: lab}}",
    "{apiVersion: v1, kind: ServiceAccount, metadata: {name: a, namespace: lab, labels: {tier: back}}}",
    "{apiVersion: v1, kind: Namespace, metadata: {name: new, labels: {env: prod, tier: front}}}",
    "{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: a}}",
    "{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: b, namespace: shop}}",
    "{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: a, namespace: shop},
      spec: {maxReplicas: 2, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}}}",
    "{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding, metadata: {name: a},
      spec: {policyName: none, validationActions: [Audit]}}",
];

/// A rule for every request, with `changes` merged in.
fn rule(changes: Value) -> Value {
    let mut rule =
        json!({"apiGroups": ["*"], "apiVersions": ["*"], "operations": ["*"], "resources": ["*"]});
    json_patch::merge(&mut rule, &changes);
    rule
}

/// Ways to narrow a match, each of which is tried in a policy and in a binding.
fn criteria() -> Vec<Value> {
    let mut all = Vec::new();
    for changes in [
        json!({}),
        json!({"apiGroups": [""]}),
        json!({"resources": ["configmaps", "roles"]}),
        json!({"resources": ["*/*"]}),
        json!({"resources": ["configmaps/*"]}),
        json!({"resources": ["namespaces/status"]}),
        json!({"operations": ["UPDATE"]}),
        json!({"scope": "Cluster"}),
        json!({"scope": "Namespaced"}),
        json!({"resourceNames": ["a"]}),
        json!({"apiGroups": ["autoscaling"], "apiVersions": ["v1"]}),
        json!({"apiGroups": ["rbac.authorization.k8s.io"], "apiVersions": ["v1beta1"]}),
    ] {
        all.push(json!({"resourceRules": [rule(changes.clone())]}));
        all.push(json!({"excludeResourceRules": [rule(changes)]}));
    }
    let outside = json!({"key": "kubernetes.io/metadata.name", "operator": "NotIn", "values": ["lab", "new"]});
    all.extend([
        json!({"namespaceSelector": {"matchLabels": {"env": "prod"}}}),
        json!({"namespaceSelector": {"matchExpressions": [outside]}}),
        json!({"objectSelector": {"matchLabels": {"tier": "front"}}}),
        json!({"objectSelector": {"matchExpressions": [{"key": "tier", "operator": "DoesNotExist"}]}}),
    ]);
    all
}

/// A policy that every request fails, and its binding. `policy` and `binding` are merged into their specs.
fn bound(name: &str, policy: &Value, binding: &Value) -> String {
    let mut spec = json!({
        "matchConstraints": {"resourceRules": [rule(json!({}))]},
        "validations": [{"expression": "false"}],
    });
    json_patch::merge(&mut spec, policy);
    let policy = json!({"apiVersion": ADMISSION, "kind": "ValidatingAdmissionPolicy", "metadata": {"name": name}, "spec": spec});
    let mut spec = json!({"policyName": name, "validationActions": ["Warn"]});
    json_patch::merge(&mut spec, binding);
    let binding = json!({"apiVersion": ADMISSION, "kind": "ValidatingAdmissionPolicyBinding", "metadata": {"name": name}, "spec": spec});
    format!("{policy}\n---\n{binding}\n---\n")
}

fn dry_run(user: &User, object: &str) -> Output {
    user.kubectl_with_input(&["create", "--dry-run=server", "-f", "-"], object)
}

/// The bindings that warned of a request.
fn warned(output: &Output) -> BTreeSet<String> {
    let text = String::from_utf8_lossy(&output.stderr);
    let names = text.split("with binding '").skip(1);
    names
        .map(|rest| rest.split('\'').next().unwrap().to_owned())
        .collect()
}

fn item(user: &User, args: &[&str]) -> Value {
    let output = user.precis(&[args, &["-o", "json"]].concat()).success();
    serde_json::from_str::<Value>(&output).unwrap()["items"][0].take()
}

#[test]
fn the_policies_that_are_listed_are_those_that_the_api_server_runs() {
    let Some(plane) = ControlPlane::start() else {
        return;
    };
    let admin = &plane.admin;
    admin.apply(NAMESPACES);
    let mut policies = String::new();
    for (number, criteria) in criteria().iter().enumerate() {
        let (policy, binding) = (
            json!({"matchConstraints": criteria}),
            json!({"matchResources": criteria}),
        );
        policies += &bound(&format!("policy-{number}"), &policy, &json!({}));
        policies += &bound(&format!("binding-{number}"), &json!({}), &binding);
    }
    admin.apply(&(policies + &bound("last", &json!({}), &json!({}))));
    eventually("the policies are in force", || {
        warned(&dry_run(admin, OBJECTS[0])).contains("last")
    });

    let file = plane.scratch().join("object.yaml");
    for object in OBJECTS {
        let created = admin.kubectl_with_input(&["create", "-f", "-"], object);
        assert!(created.status.success(), "{created:?}");
        std::fs::write(&file, object).unwrap();
        let item = item(admin, &["-f", file.to_str().unwrap(), "--policies"]);
        let mut listed = BTreeSet::new();
        for entry in item["policies"].as_array().unwrap() {
            let has = |key: &str, value: &Value| entry[key].as_array().unwrap().contains(value);
            if has("appliesTo", &item["kind"]) && has("operations", &json!("CREATE")) {
                assert_eq!(entry["dependsOn"], Value::Null, "{entry}");
                listed.insert(entry["rule"].as_str().unwrap().to_owned());
            }
        }
        assert_eq!(listed, warned(&created), "{object}");
    }

    for target in ["configmap/a", "hpa/a", "namespace/shop"] {
        let args = [
            target,
            "-n",
            "shop",
            "--policies",
            "--now",
            "2030-01-01T00:00:00Z",
        ];
        let saved = admin.precis(&[&args[..], &["-o", "snapshot"]].concat());
        std::fs::write(&file, saved.stdout).unwrap();
        let replayed = admin.precis(&["--local", "-f", file.to_str().unwrap()]);
        assert_eq!(replayed.success(), admin.precis(&args).success());
    }
}

fn webhook(name: &str, selector: &Value, failure_policy: &str, service: &str) -> String {
    let webhook = json!({
        "name": "check.example.com", "admissionReviewVersions": ["v1"], "sideEffects": "None",
        "failurePolicy": failure_policy, "objectSelector": selector, "rules": [rule(json!({}))],
        "clientConfig": {"service": {"namespace": "shop", "name": service}},
    });
    json!({"apiVersion": ADMISSION, "kind": "ValidatingWebhookConfiguration", "metadata": {"name": name}, "webhooks": [webhook]})
        .to_string()
}

#[test]
fn a_broken_setup_does_to_requests_what_its_status_says() {
    let Some(plane) = ControlPlane::start() else {
        return;
    };
    let admin = &plane.admin;
    admin.apply(NAMESPACES);
    // The API server knows that it lacks the port, and so dials nothing.
    admin.apply("{apiVersion: v1, kind: Service, metadata: {name: plain, namespace: shop}, spec: {ports: [{port: 80}]}}");
    let selector = |name: &str| json!({"matchLabels": {"case": name}});
    let maps = json!({"apiVersion": "v1", "kind": "ConfigMap"});
    let roles = json!({"apiVersion": "rbac.authorization.k8s.io/v1", "kind": "ClusterRole"});
    let unserved = json!({"apiVersion": "v2", "kind": "ConfigMap"});
    let gone = |action: &str| json!({"name": "gone", "namespace": "shop", "parameterNotFoundAction": action});
    let anywhere = json!({"name": "gone", "parameterNotFoundAction": "Deny"});
    let selected = json!({"selector": selector("none"), "namespace": "shop", "parameterNotFoundAction": "Deny"});

    // Those that let requests through come first, so that they are in force once the others are.
    let mut cases = Vec::new();
    for (failure_policy, is_refused) in [("Ignore", false), ("Fail", true)] {
        for (case, kind, reference, reason) in [
            ("allowed", &maps, gone("Allow"), "NotFound"),
            ("denied", &maps, gone("Deny"), "NotFound"),
            ("anywhere", &maps, anywhere.clone(), "ParamsNotFound"),
            ("selected", &maps, selected.clone(), "ParamsNotFound"),
            ("scope", &roles, gone("Deny"), "InvalidParamRef"),
            ("unserved", &unserved, gone("Deny"), "ParamKindNotServed"),
        ] {
            let name = format!("{case}-{}", failure_policy.to_lowercase());
            let constraints = json!({"objectSelector": selector(&name)});
            let policy = json!({"paramKind": kind, "failurePolicy": failure_policy, "matchConstraints": constraints});
            admin.apply(&bound(&name, &policy, &json!({"paramRef": reference})));
            cases.push((
                "validatingadmissionpolicy",
                name,
                reason,
                is_refused && case != "allowed",
            ));
        }
        for (service, reason) in [("gone", "NotFound"), ("plain", "NoServicePort")] {
            let name = format!("{service}-{}", failure_policy.to_lowercase());
            admin.apply(&webhook(&name, &selector(&name), failure_policy, service));
            cases.push(("validatingwebhookconfiguration", name, reason, is_refused));
        }
    }
    for (kind, name, reason, is_refused) in cases.into_iter().rev() {
        let object = format!(
            "{{apiVersion: v1, kind: ConfigMap, metadata: {{name: a, namespace: shop, labels: {{case: {name}}}}}}}"
        );
        eventually(&format!("{name} does what it should"), || {
            dry_run(admin, &object).status.success() != is_refused
        });
        let item = item(admin, &[kind, &name]);
        assert_eq!(
            (&item["state"], &item["cause"]["reason"]),
            (&json!("Blocked"), &json!(reason)),
            "{item}"
        );
        let effect = if is_refused { "refused" } else { "go through" };
        assert!(item["message"].as_str().unwrap().contains(effect), "{item}");
    }
}

#[test]
fn a_user_who_may_not_read_policies_is_told_so() {
    let Some(plane) = ControlPlane::shared() else {
        return;
    };
    plane.admin.create_namespace("policy-tenant");
    plane.admin.apply(
        "
{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: policy-tenant}}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: a, namespace: policy-tenant},
 rules: [{apiGroups: [''], resources: ['*'], verbs: [get, list]}]}
---
{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: a, namespace: policy-tenant},
 roleRef: {kind: Role, name: a}, subjects: [{kind: User, name: policy-tenant}]}",
    );
    let tenant = plane.user("policy-tenant");
    let args = ["configmap/a", "-n", "policy-tenant", "--policies"];
    eventually("the role is in force", || {
        tenant.precis(&args).status.success()
    });
    let item = item(&tenant, &args);
    assert_eq!(item["policies"], json!([]));
    for name in [
        "ValidatingAdmissionPolicies",
        "MutatingWebhookConfigurations",
    ] {
        assert!(
            item["hidden"].as_array().unwrap().contains(&json!(name)),
            "{item}"
        );
    }
}
