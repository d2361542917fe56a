//! Owners that the server cannot patch, until an admin acts.

use std::time::{Duration, Instant};

use axum::routing::post;
use axum::{Json, Router};
use axum_server::tls_rustls::RustlsConfig;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::Running;
use crate::harness::{Authority, eventually};

const ROLES: &str = "/apis/rbac.authorization.k8s.io/v1/clusterroles";
const WEBHOOKS: &str = "/apis/admissionregistration.k8s.io/v1/mutatingwebhookconfigurations";

fn reports(running: &Running, outcome: &str) -> Vec<Value> {
    let lines = running.server.logged("cannot write").into_iter();
    lines.filter(|line| line["outcome"] == outcome).collect()
}

#[test]
fn a_forbidden_kind_is_reported_once_and_added_with_one_cluster_role() {
    let Some(running) = Running::shared() else {
        return;
    };
    let team = running.team("own-kind");
    team.user
        .apply_crds(include_str!("../fixtures/experiment-crd.yaml"));
    let trials = "/apis/lab.example.com/v1/namespaces/own-kind/trials";
    let submit = |n| {
        let metadata = json!({"name": format!("t{n}")});
        let trial =
            json!({"apiVersion": "lab.example.com/v1", "kind": "Experiment", "metadata": metadata});
        team.create_workload(&format!("w{n}"), &[&team.user.create(trials, &trial)]);
    };

    let start = Instant::now();
    submit(0);
    eventually("the kind is reported", || {
        !reports(running, "forbidden").is_empty()
    });
    (1..40).for_each(submit);
    team.submit_and_wait("unaffected");
    // The kind is paused for 5 s and then for 10 s, and in between each of 16 workers may try once.
    assert!(
        running.requested("get", &team).len() < 40 || start.elapsed() >= Duration::from_secs(15),
        "each owner was tried"
    );

    // No controller manager runs here, so the test does the aggregation's one step.
    let added = format!("{ROLES}/kubectl-precis-added");
    let selector = &team.user.get(&added)["aggregationRule"]["clusterRoleSelectors"][0];
    assert_eq!(
        selector["matchLabels"],
        json!({"kubectl-precis.dev/aggregate-to-server": "true"})
    );
    let rule = json!({"apiGroups": ["lab.example.com"], "resources": ["trials"], "verbs": ["get", "list", "patch"]});
    team.user.patch(&added, &json!({"rules": [rule]}));

    (0..40).for_each(|n| team.await_value(&format!("{trials}/t{n}"), Some(&format!("w{n}"))));
    let kinds: Value = reports(running, "forbidden")
        .iter()
        .map(|line| line["kind"].clone())
        .collect();
    assert_eq!(kinds, json!(["Experiment.lab.example.com"]));
    let relabel = json!({"metadata": {"labels": {"a": "b"}}});
    let guarded = running
        .installation
        .account
        .request("PATCH", &format!("{trials}/t0"), &relabel);
    assert!(
        guarded
            .unwrap_err()
            .to_string()
            .contains("kubectl-precis may change")
    );
}

#[test]
fn a_patch_spoilt_by_another_webhook_is_reported_once_and_counted() {
    let Some(running) = Running::shared() else {
        return;
    };
    let team = running.team("meddled");
    let runtime = tokio::runtime::Runtime::new().unwrap();
    team.user
        .create(WEBHOOKS, &runtime.block_on(labelling_webhook(team.name)));
    team.create_job("probe", json!({}));
    eventually("the other webhook is called", || {
        let probe = team
            .user
            .patch(&format!("{}?dryRun=All", team.job("probe")), &json!({}));
        probe["metadata"]["labels"]["meddled"] == "yes"
    });

    team.submit("a");
    team.submit("b");
    eventually("both are denied", || {
        running.server.metric(r#"writes_total{outcome="denied"}"#) >= 2.0
    });
    team.user.delete(&format!("{WEBHOOKS}/meddler"));

    team.await_value(&team.job("a"), Some("job-a"));
    team.await_value(&team.job("b"), Some("job-b"));
    let [report] = &reports(running, "denied")[..] else {
        panic!("not reported exactly once")
    };
    assert!(
        report["cause"]
            .as_str()
            .unwrap()
            .contains("no metadata but annotations"),
        "{report}"
    );
}

/// Serves a webhook that labels a namespace's Jobs on update, and returns its configuration.
async fn labelling_webhook(namespace: &str) -> Value {
    let label = async |Json(review): Json<Value>| {
        let patch = json!([{"op": "add", "path": "/metadata/labels/meddled", "value": "yes"}]);
        Json(
            json!({"apiVersion": review["apiVersion"], "kind": review["kind"], "response": {
                "uid": review["request"]["uid"],
                "allowed": true,
                "patchType": "JSONPatch",
                "patch": BASE64_STANDARD.encode(patch.to_string()),
            }}),
        )
    };
    let authority = Authority::generate();
    let pair = authority.server("127.0.0.1");
    let tls = RustlsConfig::from_pem(pair.certificate.into(), pair.key.into())
        .await
        .unwrap();
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}/", listener.local_addr().unwrap());
    let routes = Router::new().route("/", post(label)).into_make_service();
    tokio::spawn(
        axum_server::from_tcp_rustls(listener, tls)
            .unwrap()
            .serve(routes),
    );

    json!({"metadata": {"name": "meddler"}, "webhooks": [{
        "name": "meddler.example.com",
        "admissionReviewVersions": ["v1"],
        "sideEffects": "None",
        "timeoutSeconds": 30,
        "clientConfig": {"url": url, "caBundle": BASE64_STANDARD.encode(authority.certificate())},
        "namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": namespace}},
        "rules": [{"apiGroups": ["batch"], "apiVersions": ["v1"], "resources": ["jobs"], "operations": ["UPDATE"]}],
    }]})
}
