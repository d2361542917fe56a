//! The flavors behind a LocalQueue.

use serde_json::{Value, json};

use super::Running;
use super::backups::crd;
use crate::harness::eventually;

const KUEUE: &str = "/apis/kueue.x-k8s.io/v1beta2";
const KEY: &str = "kubectl-precis.dev/flavors";

#[test]
fn a_local_queue_has_its_flavors_and_is_written_only_when_a_spec_changes() {
    let Some(running) = Running::publishing() else {
        return;
    };
    let admin = running.admin();
    for (kind, scope) in [
        ("ClusterQueue", "Cluster"),
        ("ResourceFlavor", "Cluster"),
        ("LocalQueue", "Namespaced"),
    ] {
        admin.apply_crds(
            &crd(
                "kueue.x-k8s.io",
                "v1beta2",
                kind,
                &format!("{}s", kind.to_lowercase()),
                scope,
            )
            .to_string(),
        );
    }
    let create = |collection: &str, kind: &str, name: &str, spec: Value| {
        let object = json!({"apiVersion": "kueue.x-k8s.io/v1beta2", "kind": kind, "metadata": {"name": name}, "spec": spec});
        admin.create(&format!("{KUEUE}/{collection}"), &object);
        format!("{KUEUE}/{collection}/{name}")
    };
    let await_value = |path: &str, wanted: Option<&str>| {
        let value = || admin.get(path)["metadata"]["annotations"][KEY].take();
        eventually(&format!("{path} has {wanted:?}"), || {
            value().as_str() == wanted
        });
    };
    let quota = json!({"name": "h100", "resources": [{"name": "cpu", "nominalQuota": 8}]});
    let flavor = create("resourceflavors", "ResourceFlavor", "h100", json!({}));
    let shared = create(
        "clusterqueues",
        "ClusterQueue",
        "shared",
        json!({"resourceGroups": [{"flavors": [quota]}]}),
    );
    let main = create(
        "namespaces/default/localqueues",
        "LocalQueue",
        "main",
        json!({"clusterQueue": "shared"}),
    );
    await_value(
        &main,
        Some(r#"[{"name":"h100","resources":[{"name":"cpu","nominalQuota":"8"}]}]"#),
    );

    for path in [&shared, &main] {
        admin.patch(
            &format!("{path}/status"),
            &json!({"status": {"pendingWorkloads": 3}}),
        );
    }
    admin.patch(
        &shared,
        &json!({"spec": {"queueingStrategy": "StrictFIFO"}}),
    );
    admin.patch(&flavor, &json!({"spec": {"topologyName": "racks"}}));
    let with_topology = r#"[{"name":"h100","topologyName":"racks","resources":[{"name":"cpu","nominalQuota":"8"}]}]"#;
    await_value(&main, Some(with_topology));
    admin.patch(
        &main,
        &json!({"metadata": {"annotations": {KEY: "forged"}}}),
    );
    await_value(&main, Some(with_topology));
    admin.delete(&shared);
    await_value(&main, None);

    assert_eq!(running.writes_to("localqueues.kueue.x-k8s.io", "main"), 4);
}
