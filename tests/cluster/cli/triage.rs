//! `triage`: what it asks of the server, and what it says of that which it may not read.

use std::collections::BTreeSet;

use serde_json::json;

use super::following::{await_text, start};
use super::{Shop, assert_has, create};
use crate::harness::OutputExt;

/// A Pod that the scheduler has given up on, so that its cause takes the Nodes and its Events.
fn unschedulable_pod(shop: &Shop, name: &str) {
    let admin = &shop.plane.admin;
    let pods = format!("/api/v1/namespaces/{}/pods", shop.name);
    let spec =
        json!({"nodeSelector": {"pool": name}, "containers": [{"name": "app", "image": "app"}]});
    create(
        admin,
        &pods,
        &json!({"metadata": {"name": name}, "spec": spec}),
    );
    let message = "0/1 nodes are available: 1 node(s) didn't match Pod's node affinity/selector.";
    let condition = json!({"type": "PodScheduled", "status": "False", "reason": "Unschedulable", "message": message});
    admin.patch(
        &format!("{pods}/{name}/status"),
        &json!({"status": {"conditions": [condition]}}),
    );
}

#[test]
fn each_kind_is_listed_once_and_no_secret_is_read() {
    let Some(shop) = Shop::open("triage-requests") else {
        return;
    };
    for number in 0..20 {
        let settings =
            json!({"apiVersion": "v1", "kind": "ConfigMap", "name": format!("c{number}")});
        let rest = json!({"spec": {"settingsRef": settings}, "status": {"phase": "Failed"}});
        shop.add("Gadget", &format!("g{number}"), rest);
        unschedulable_pod(&shop, &format!("p{number}"));
    }
    let user = shop.reader(&["*"]);
    let binding = json!({"metadata": {"name": shop.name}, "subjects": [{"kind": "User", "name": shop.name}],
        "roleRef": {"kind": "ClusterRole", "name": "cluster-admin"}});
    let bindings = "/apis/rbac.authorization.k8s.io/v1/clusterrolebindings";
    create(&shop.plane.admin, bindings, &binding);

    for line in ["triage", "triage -A"] {
        let before = shop.plane.requests_by(&user).len();
        let text = shop.command(&user, line).output().unwrap().success();
        assert_has(&text, &["Gadget triage-requests/g19", "pool=p0"]);

        let mut requests = shop.plane.requests_by(&user).split_off(before);
        requests.retain(|request| !request.resource.is_empty());
        let mut paths = BTreeSet::new();
        for request in &requests {
            let path = request.uri.split('?').next().unwrap();
            let is_new = paths.insert(path.replace("/namespaces/triage-requests", ""));
            assert!(is_new || request.uri.contains("continue="), "{requests:#?}");
            assert!(!matches!(&*request.resource, "secrets" | "configmaps"));
            // Other tests' objects may lead to a subresource, which cannot be listed.
            assert!(request.verb == "list" || line != "triage", "{request:?}");
        }
        assert!(paths.contains("/api/v1/events") && paths.contains("/api/v1/nodes"));
    }
}

#[test]
fn what_was_denied_is_named_in_a_snapshot_too() {
    let Some(shop) = Shop::open("triage-denied") else {
        return;
    };
    shop.widget("fine");
    let user = shop.reader(&["widgets"]);
    let run = |line: &str| shop.command(&user, line).output().unwrap();

    let text = run("triage --exit-code").success();
    assert_has(&text, &["1 object of 1 kind", "Pods", "you may not read"]);
    assert!(!text.contains("Nothing is wrong"), "{text}");

    let file = shop.plane.scratch().join("saved.yaml");
    std::fs::write(&file, run("triage -o snapshot").success()).unwrap();
    let replayed = run(&format!("triage --local -f {}", file.display()));
    assert_eq!(replayed.success(), text);
    assert_has(&run("triage -A").failure(), &["no kind could be listed"]);
}

#[test]
fn a_watch_prints_again_when_a_cause_comes() {
    let Some(shop) = Shop::open("triage-watch") else {
        return;
    };
    let watch = start(&shop, &shop.plane.admin, "triage -w");
    await_text(&watch, "Nothing is wrong in namespace triage-watch");
    shop.add("Gadget", "broken", json!({"status": {"phase": "Failed"}}));
    await_text(&watch, "Gadget triage-watch/broken");
    assert_eq!(watch.log().matches("Nothing is wrong").count(), 1);
}
