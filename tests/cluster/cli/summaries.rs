//! What a summary takes from the cluster: Printers, columns and Events.

use serde_json::{Value, json};

use super::{Shop, assert_has, create};
use crate::harness::OutputExt;

pub fn event(shop: &Shop, name: &str, about: &Value, rest: Value) {
    let metadata = &about["metadata"];
    let mut event = json!({"metadata": {"name": name}, "type": "Normal", "reason": "Seen", "involvedObject": {
        "apiVersion": about["apiVersion"], "kind": about["kind"],
        "namespace": metadata["namespace"], "name": metadata["name"], "uid": metadata["uid"],
    }});
    json_patch::merge(&mut event, &rest);
    let namespace = if metadata["namespace"].is_null() {
        "default"
    } else {
        shop.name
    };
    shop.plane
        .admin
        .create(&format!("/api/v1/namespaces/{namespace}/events"), &event);
}

fn printer(shop: &Shop, name: &str, kind: &str, field: Value) {
    let spec = json!({"match": {"group": "shop.example.com", "kinds": [kind]}, "fields": [field]});
    let printer = json!({"apiVersion": "kubectl-precis.dev/v1alpha1", "kind": "Printer", "metadata": {"name": name}, "spec": spec});
    create(
        &shop.plane.admin,
        "/apis/kubectl-precis.dev/v1alpha1/printers",
        &printer,
    );
}

#[test]
fn a_cluster_printer_wins_and_is_named_and_a_broken_one_is_skipped() {
    let Some(shop) = Shop::open("printers") else {
        return;
    };
    shop.add("Gizmo", "one", json!({"spec": {"volts": 12}}));
    printer(
        &shop,
        "a-broken",
        "Gizmo",
        json!({"name": "Broken", "expression": "self.spec.("}),
    );
    printer(
        &shop,
        "b-first",
        "Gizmo",
        json!({"name": "Doubled", "expression": "self.spec.volts * 2"}),
    );
    printer(
        &shop,
        "c-second",
        "Gizmo",
        json!({"name": "Loser", "jsonPath": ".spec.volts"}),
    );

    let output = shop.run("gizmo/one");

    let warning = String::from_utf8(output.stderr.clone()).unwrap();
    assert_has(&warning, &["warning: skipped", "a-broken"]);
    assert_eq!(warning.lines().count(), 1, "{warning}");
    assert_has(
        &output.success(),
        &["Doubled: 24", "Printer: b-first (from the cluster)"],
    );
    assert_has(
        &shop.run("gizmo/one --no-cluster-printers").success(),
        &["volts: 12"],
    );

    let saved = shop.plane.scratch().join("snapshot.yaml");
    std::fs::write(&saved, shop.run("gizmo/one -o snapshot").success()).unwrap();
    assert_has(
        &shop
            .run(&format!("--local -f {}", saved.display()))
            .success(),
        &["Doubled: 24", "b-first"],
    );
}

#[test]
fn a_crds_columns_show_every_match() {
    let Some(shop) = Shop::open("columns") else {
        return;
    };
    shop.add(
        "Widget",
        "one",
        json!({"spec": {"colour": "red", "sizes": ["S", "M"]}, "status": {"phase": "Ready"}}),
    );
    assert_has(
        &shop.run("get widgets").success(),
        &["NAME STATE COLOUR SIZES AGE", "one Ready red S,M"],
    );
}

#[test]
fn events_of_an_earlier_object_of_the_same_name_are_left_out() {
    let Some(shop) = Shop::open("events") else {
        return;
    };
    event(
        &shop,
        "old",
        &shop.widget("one"),
        json!({"type": "Warning", "reason": "Cracked"}),
    );
    shop.plane
        .admin
        .delete(&format!("{}/one", shop.path("Widget")));
    let widget = shop.widget("one");
    event(&shop, "new-1", &widget, json!({"reason": "Polished"}));
    event(&shop, "new-2", &widget, json!({"reason": "Polished"}));

    let text = shop.run("widget/one").success();

    assert_has(&text, &["(x2) Polished"]);
    assert!(!text.contains("Cracked"), "{text}");
    assert!(
        !shop
            .run("widget/one --show-events=false")
            .success()
            .contains("Polished")
    );
}

#[test]
fn a_nodes_events_may_give_its_uid_its_name_or_nothing() {
    let Some(shop) = Shop::open("node-events") else {
        return;
    };
    let node = shop
        .plane
        .admin
        .create("/api/v1/nodes", &json!({"metadata": {"name": "n1"}}));
    let uids = [
        ("ByUid", node["metadata"]["uid"].clone()),
        ("ByName", json!("n1")),
        ("ByNothing", Value::Null),
    ];
    for (reason, uid) in &uids {
        event(
            &shop,
            &reason.to_lowercase(),
            &node,
            json!({"reason": reason, "involvedObject": {"uid": uid}}),
        );
    }

    let text = shop.run("node/n1").success();

    assert_eq!(
        uids.map(|(reason, _)| text.matches(reason).count()),
        [1; 3],
        "{text}"
    );
}

#[test]
fn what_a_user_may_not_read_is_named_and_a_snapshot_replays_to_the_same_text() {
    let Some(shop) = Shop::open("restricted") else {
        return;
    };
    event(
        &shop,
        "e",
        &shop.widget("one"),
        json!({"reason": "Polished"}),
    );
    let user = shop.reader(&["widgets"]);
    let saved = shop.plane.scratch().join("snapshot.yaml");

    for (user, shown) in [
        (
            &user,
            "Hidden: the CRD's columns and Events (you may not read them)",
        ),
        (&shop.plane.admin, "Polished"),
    ] {
        let run = |flags: &str| {
            shop.command(
                user,
                &format!("widget/one --now 2100-01-01T00:00:00Z {flags}"),
            )
            .output()
        };
        let text = run("").unwrap().success();
        assert_has(&text, &[shown]);
        std::fs::write(&saved, run("-o snapshot").unwrap().success()).unwrap();
        assert_eq!(
            user.precis(&["--local", "-f", saved.to_str().unwrap()])
                .success(),
            text
        );
    }
}
