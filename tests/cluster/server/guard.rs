//! What the server's account cannot do, were it in other hands.

use serde_json::{Value, json};

use super::Running;
use crate::harness::jobs::{KEY, pod_spec};
use crate::harness::{OutputExt, User, WEBHOOKS};

/// The message with which a dry run is refused, or nothing if it passes.
pub fn refusal(account: &User, method: &str, path: &str, body: &Value) -> String {
    match account.request(method, &format!("{path}?dryRun=All"), body) {
        Ok(_) => String::new(),
        Err(kube::Error::Api(status)) => status.message,
        Err(error) => panic!("{error}"),
    }
}

#[test]
fn on_users_objects_only_our_annotations_may_change() {
    let Some(running) = Running::shared() else {
        return;
    };
    let team = running.team("guard");
    let theirs = json!({"name": "a", "annotations": {"theirs": "1"}, "finalizers": ["a.io/keep"]});
    team.create_job("a", theirs.clone());
    team.user.create(
        "/api/v1/namespaces/guard/pods",
        &json!({"metadata": theirs, "spec": pod_spec()}),
    );
    let (job, pod) = (team.job("a"), "/api/v1/namespaces/guard/pods/a");
    let patch = |path, patch: &Value| refusal(&running.installation.account, "PATCH", path, patch);
    let owner = json!({"apiVersion": "v1", "kind": "Pod", "name": "b", "uid": "1"});

    for path in [&job, pod] {
        assert_eq!(
            patch(path, &json!({"metadata": {"annotations": {KEY: "w"}}})),
            ""
        );
        for metadata in [
            json!({"annotations": {"theirs": "2"}}),
            json!({"annotations": {"theirs": null}}),
            json!({"annotations": null}),
            json!({"annotations": {KEY: "w", "kubectl-precis.dev.example.com/a": "b"}}),
            json!({"labels": {"a": "b"}}),
            json!({"finalizers": null}),
            json!({"ownerReferences": [owner]}),
        ] {
            let refusal = patch(path, &json!({"metadata": metadata}));
            assert!(
                refusal.contains("kubectl-precis may change"),
                "{metadata}: {refusal}"
            );
        }
    }
    let mut new_image = pod_spec();
    new_image["containers"][0]["image"] = json!("other:1");
    for (path, spec) in [(pod, new_image), (&job, json!({"suspend": false}))] {
        let refusal = patch(path, &json!({"spec": spec}));
        assert!(
            refusal.contains("nothing outside metadata"),
            "{spec}: {refusal}"
        );
    }
    assert_eq!(
        team.user.patch(&job, &json!({"spec": {"suspend": false}}))["spec"]["suspend"],
        false
    );
}

#[test]
fn on_our_webhooks_only_the_ca_and_the_publishing_rules_may_change() {
    let Some(running) = Running::shared() else {
        return;
    };
    let account = &running.installation.account;
    let hooks = account.get(WEBHOOKS)["webhooks"]
        .as_array()
        .unwrap()
        .clone();
    let [workload, printers, stamps, columns] = [0, 1, 2, 3];
    let patch = |hooks: &[Value]| refusal(account, "PATCH", WEBHOOKS, &json!({"webhooks": hooks}));
    let change = |position: usize, change: Value| {
        let mut hooks = hooks.clone();
        json_patch::merge(&mut hooks[position], &change);
        patch(&hooks)
    };
    let rule = |group: &str, resource: &str| json!({"rules": [{"apiGroups": [group], "apiVersions": ["*"], "resources": [resource], "operations": ["CREATE"]}]});

    assert_eq!(
        change(workload, json!({"clientConfig": {"caBundle": "AAAA"}})),
        ""
    );
    assert_eq!(change(stamps, rule("example.com", "backups")), "");
    for (position, refused, why) in [
        (
            workload,
            rule("example.com", "backups"),
            "only the caBundle",
        ),
        (printers, json!({"rules": null}), "only the caBundle"),
        (
            stamps,
            json!({"failurePolicy": "Fail"}),
            "only the caBundle",
        ),
        (
            stamps,
            json!({"matchConditions": null}),
            "only the caBundle",
        ),
        (
            stamps,
            json!({"clientConfig": {"service": {"name": "other"}}}),
            "only the caBundle",
        ),
        (
            stamps,
            json!({"name": "other.kubectl-precis.dev"}),
            "only the caBundle",
        ),
        (stamps, rule("", "secrets"), "core, reserved or wildcard"),
        (stamps, rule("*", "secrets"), "core, reserved or wildcard"),
        (
            stamps,
            rule("rbac.authorization.k8s.io", "rolebindings"),
            "core, reserved or wildcard",
        ),
        (
            stamps,
            rule("example.com", "*"),
            "core, reserved or wildcard",
        ),
        (
            stamps,
            rule("example.com", "backups/status"),
            "core, reserved or wildcard",
        ),
        (columns, rule("", "secrets"), "only for CRDs"),
        (
            columns,
            rule("apiextensions.k8s.io", "customresourcedefinitions"),
            "only once it may patch them",
        ),
    ] {
        let refusal = change(position, refused.clone());
        assert!(refusal.contains(why), "{refused}: {refusal}");
    }
    for fewer in [&hooks[1..], &[]] {
        assert!(patch(fewer).contains("only the caBundle"));
    }
}

#[test]
fn the_base_rights_reach_no_policy_no_crd_and_no_printer_spec() {
    let Some(running) = Running::shared() else {
        return;
    };
    for path in [
        "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/printers.kubectl-precis.dev",
        "/apis/kubectl-precis.dev/v1alpha1/printers/any",
        "/apis/kyverno.io/v1/clusterpolicies/any",
        "/apis/kueue.x-k8s.io/v1beta2/namespaces/default/localqueues/any",
        "/apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations/other",
    ] {
        assert!(
            refusal(&running.installation.account, "PATCH", path, &json!({}))
                .contains("cannot patch"),
            "{path}"
        );
    }
}

#[test]
fn no_secret_but_our_own_can_be_read_or_made() {
    let Some(running) = Running::shared() else {
        return;
    };
    let account = &running.installation.account;
    let secrets = "/api/v1/namespaces/kubectl-precis/secrets";
    let token = json!({
        "metadata": {
            "name": "kubectl-precis-ca",
            "annotations": {"kubernetes.io/service-account.name": "kubectl-precis"},
        },
        "type": "kubernetes.io/service-account-token",
    });

    for secret in [json!({"metadata": {"name": "other"}}), token] {
        let refusal = refusal(account, "POST", secrets, &secret);
        assert!(
            refusal.contains("only its own Lease and Secret"),
            "{secret}: {refusal}"
        );
    }
    for scope in ["--all-namespaces", "--namespace=kubectl-precis"] {
        assert!(
            account
                .kubectl(&["get", "secrets", scope])
                .failure()
                .contains("forbidden")
        );
    }
}
