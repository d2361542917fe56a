//! The causes of workloads, with Kubernetes' own controllers and scheduler making the evidence.

use serde_json::{Value, json};

use crate::harness::{ControlPlane, OutputExt, User, eventually};

const CLUSTER: &str = "
{apiVersion: v1, kind: Node, metadata: {name: plain, labels: {pool: plain}},
 status: {allocatable: {cpu: 4, pods: 20}, capacity: {cpu: 4, pods: 20}}}
---
{apiVersion: v1, kind: Node, metadata: {name: gpu, labels: {pool: gpu}},
 spec: {taints: [{key: example.com/gpu, effect: NoSchedule}]},
 status: {allocatable: {cpu: 4, pods: 20}, capacity: {cpu: 4, pods: 20}}}
---
{apiVersion: v1, kind: ResourceQuota, metadata: {name: small, namespace: tight}, spec: {hard: {requests.cpu: 1}}}
";

/// A workload whose one container asks for `cpu`. `more` is merged into its spec.
fn apply(admin: &User, kind: &str, place: &str, cpu: u32, more: &Value) {
    let (namespace, name) = place.split_once('/').unwrap();
    let container =
        json!({"name": "app", "image": "app:1", "resources": {"requests": {"cpu": cpu}}});
    let labels = json!({"app": name});
    let mut spec =
        json!({"template": {"metadata": {"labels": labels}, "spec": {"containers": [container]}}});
    let api_version = if kind == "Job" {
        spec["template"]["spec"]["restartPolicy"] = json!("Never");
        "batch/v1"
    } else {
        spec["selector"] = json!({"matchLabels": labels});
        "apps/v1"
    };
    json_patch::merge(&mut spec, more);
    let metadata = json!({"name": name, "namespace": namespace});
    admin.apply(
        &json!({"apiVersion": api_version, "kind": kind, "metadata": metadata, "spec": spec})
            .to_string(),
    );
}

/// Waits until the controllers have done enough for this cause to show, and returns the item.
#[track_caller]
fn await_cause(admin: &User, target: &str, namespace: &str, reason: &str) -> Value {
    let mut item = Value::Null;
    eventually(&format!("{target} has the cause {reason}"), || {
        let json = admin
            .precis(&[target, "-n", namespace, "-o", "json"])
            .success();
        item = serde_json::from_str::<Value>(&json).unwrap()["items"][0].take();
        item["cause"]["reason"] == reason
    });
    item
}

#[test]
fn real_controllers_lead_to_the_thing_to_fix() {
    let Some(plane) = ControlPlane::start() else {
        return;
    };
    let Some(_controllers) = plane.start_controllers() else {
        return;
    };
    let admin = &plane.admin;
    admin.create_namespace("shop");
    admin.create_namespace("tight");
    admin.apply(CLUSTER);
    // The API server taints a new Node as not ready, and no kubelet will lift that.
    admin
        .kubectl(&["taint", "nodes", "--all", "node.kubernetes.io/not-ready-"])
        .success();
    eventually("the quota counts", || {
        !admin.get("/api/v1/namespaces/tight/resourcequotas/small")["status"]["used"].is_null()
    });

    let on_gpu = json!({"template": {"spec": {"nodeSelector": {"pool": "gpu"}}}});
    let claim = json!({"accessModes": ["ReadWriteOnce"], "storageClassName": "gold", "resources": {"requests": {"storage": "1Gi"}}});
    let with_claim =
        json!({"volumeClaimTemplates": [{"metadata": {"name": "data"}, "spec": claim}]});
    apply(admin, "Deployment", "shop/tainted", 1, &on_gpu);
    apply(admin, "Deployment", "shop/large", 16, &json!({}));
    apply(
        admin,
        "Deployment",
        "shop/crowded",
        3,
        &json!({"replicas": 2}),
    );
    apply(admin, "StatefulSet", "shop/db", 1, &with_claim);
    for kind in ["Deployment", "StatefulSet", "Job"] {
        apply(admin, kind, "tight/greedy", 2, &json!({}));
    }

    for (target, reason, state, words) in [
        (
            "deploy/tainted",
            "TaintNotTolerated",
            "Blocked",
            "the taint example.com/gpu:NoSchedule",
        ),
        (
            "deploy/large",
            "LargerThanAnyNode",
            "Blocked",
            "the largest of its nodes has 4",
        ),
        (
            "deploy/crowded",
            "NoNodeHasRoom",
            "Waiting",
            "Insufficient cpu",
        ),
        (
            "sts/db",
            "NotFound",
            "Blocked",
            "StorageClass gold does not exist",
        ),
    ] {
        let item = await_cause(admin, target, "shop", reason);
        assert!(
            item["state"] == state && item["message"].as_str().unwrap().contains(words),
            "{item:#}"
        );
    }
    // One refusal has one state and one cause, whichever kind of workload meets it.
    for target in ["deploy/greedy", "sts/greedy", "job/greedy"] {
        let item = await_cause(admin, target, "tight", "ResourceQuotaExceeded");
        assert!(
            item["state"] == "Blocked" && item["cause"]["name"] == "small",
            "{item:#}"
        );
    }
}
