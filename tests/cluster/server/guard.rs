//! What the server's account cannot do, were it in other hands.

use serde_json::{Value, json};

use super::Running;
use crate::harness::jobs::{KEY, pod_spec};
use crate::harness::{OutputExt, User, WEBHOOKS, eventually};

/// The message with which a dry run is refused, or nothing if it passes.
fn refusal(account: &User, method: &str, path: &str, body: &Value) -> String {
    match account.request(method, &format!("{path}?dryRun=All"), body) {
        Ok(_) => String::new(),
        Err(kube::Error::Api(status)) => status.message,
        Err(error) => panic!("{error}"),
    }
}

fn guarded() -> Option<&'static Running> {
    let running = Running::shared()?;
    let label = json!({"metadata": {"labels": {"a": "b"}}});
    let account = &running.installation.account;
    eventually("the policy is loaded", || !refusal(account, "PATCH", WEBHOOKS, &label).is_empty());
    Some(running)
}

#[test]
fn on_users_objects_only_our_annotations_may_change() {
    let Some(running) = guarded() else { return };
    let team = running.team("guard");
    let theirs = json!({"name": "a", "annotations": {"theirs": "1"}, "finalizers": ["a.io/keep"]});
    team.create_job("a", theirs.clone());
    team.user.create("/api/v1/namespaces/guard/pods", &json!({"metadata": theirs, "spec": pod_spec()}));
    let (job, pod) = (team.job("a"), "/api/v1/namespaces/guard/pods/a");
    let patch = |path, patch: &Value| refusal(&running.installation.account, "PATCH", path, patch);
    let owner = json!({"apiVersion": "v1", "kind": "Pod", "name": "b", "uid": "1"});

    for path in [&job, pod] {
        assert_eq!(patch(path, &json!({"metadata": {"annotations": {KEY: "w"}}})), "");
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
            assert!(refusal.contains("kubectl-precis may change"), "{metadata}: {refusal}");
        }
    }
    let mut new_image = pod_spec();
    new_image["containers"][0]["image"] = json!("other:1");
    for (path, spec) in [(pod, new_image), (&job, json!({"suspend": false}))] {
        let refusal = patch(path, &json!({"spec": spec}));
        assert!(refusal.contains("nothing outside metadata"), "{spec}: {refusal}");
    }
    assert_eq!(team.user.patch(&job, &json!({"spec": {"suspend": false}}))["spec"]["suspend"], false);
}

#[test]
fn on_our_webhooks_only_the_ca_may_change() {
    let Some(running) = guarded() else { return };
    let account = &running.installation.account;
    let hook = account.get(WEBHOOKS)["webhooks"][0].take();
    let changed = |change: Value| {
        let mut hook = hook.clone();
        json_patch::merge(&mut hook, &change);
        hook
    };
    let patch = |hooks: &Value| refusal(account, "PATCH", WEBHOOKS, &json!({"webhooks": hooks}));
    let secrets = json!({
        "apiGroups": [""], "apiVersions": ["v1"], "resources": ["secrets"], "operations": ["CREATE"],
    });

    assert_eq!(patch(&json!([changed(json!({"clientConfig": {"caBundle": "AAAA"}}))])), "");
    for hooks in [
        json!([changed(json!({"rules": [secrets]}))]),
        json!([changed(json!({"failurePolicy": "Fail"}))]),
        json!([changed(json!({"matchConditions": null}))]),
        json!([changed(json!({"clientConfig": {"service": {"name": "other"}}}))]),
        json!([hook, changed(json!({"name": "second.kubectl-precis.dev"}))]),
        json!(null),
    ] {
        let refusal = patch(&hooks);
        assert!(refusal.contains("only the caBundle"), "{hooks}: {refusal}");
    }
}

#[test]
fn no_secret_but_our_own_can_be_read_or_made() {
    let Some(running) = guarded() else { return };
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
        assert!(refusal.contains("only its own Lease and Secret"), "{secret}: {refusal}");
    }
    for scope in ["--all-namespaces", "--namespace=kubectl-precis"] {
        assert!(account.kubectl(&["get", "secrets", scope]).failure().contains("forbidden"));
    }
}
