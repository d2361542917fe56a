//! Published columns.

use serde_json::{Value, json};

use super::Running;
use super::backups::Backups;
use super::guard::refusal;
use crate::harness::{OutputExt, eventually};

fn crd_path(backups: &Backups) -> String {
    format!(
        "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/{}",
        backups.resource()
    )
}

fn publish(backups: &Backups, columns: Value) -> Value {
    backups.apply_printer(json!({"columns": columns, "publish": {"columns": true}}));
    backups.await_reason("Published")["kinds"][0].take()
}

#[test]
fn stock_kubectl_shows_the_columns_that_can_be_faithful() {
    let Some(running) = Running::publishing() else {
        return;
    };
    let backups = Backups::installed(running.admin(), "table");
    backups.create("a", "daily");
    let conditions =
        json!([{"type": "Other", "status": "False"}, {"type": "Ready", "status": "True"}]);
    let status =
        json!({"conditions": conditions, "runs": [1, 2], "expires": "2999-01-01T00:00:00Z"});
    backups.admin.patch(
        &format!("{}/status", backups.one("a")),
        &json!({"status": status}),
    );

    let status = publish(
        &backups,
        json!([
            {"name": "Ready", "jsonPath": ".status.conditions[?@.type=='Ready'].status"},
            {"name": "Runs", "jsonPath": ".status.runs[*]"},
            {"name": "Last", "jsonPath": ".status.runs[-1]", "type": "integer"},
            {"name": "Hosts", "jsonPath": ".spec.hosts[*]"},
            {"name": "Count", "expression": "size(self.spec.hosts)", "type": "integer"},
            {"name": "Expires", "jsonPath": ".status.expires", "type": "date", "priority": 1},
        ]),
    );

    assert_eq!(
        status["columns"],
        json!(["Ready", "Last", "Hosts", "Count", "Expires"])
    );
    assert_eq!(status["skippedColumns"][0]["name"], "Runs");
    assert!(
        status["skippedColumns"][0]["reason"]
            .as_str()
            .unwrap()
            .ends_with("because it reads the status")
    );
    backups.await_headings(&["NAME", "READY", "LAST", "HOSTS", "COUNT", "EXPIRES", "AGE"]);
    eventually("every cell is filled", || backups.table()[1].len() == 7);
    assert_eq!(
        backups.table()[1][..6],
        ["a", "True", "2", "a, b", "2", "2999-01-01T00:00:00Z"]
    );

    backups.delete_printer();
    backups.await_headings(&["NAME", "AGE"]);
    eventually("the cells are gone", || {
        backups.admin.get(&backups.one("a"))["metadata"]["annotations"].is_null()
    });
}

#[test]
fn a_crd_keeps_its_own_columns_and_its_owner_through_upgrades() {
    let Some(running) = Running::publishing() else {
        return;
    };
    let backups = Backups::installed(running.admin(), "upgrade");
    let mut crd = backups.crd();
    let kubectl = |args: &[&str], crd: &Value| {
        backups.admin.kubectl_with_input(
            &[args, &["--server-side", "-f", "-"]].concat(),
            &crd.to_string(),
        )
    };
    crd["spec"]["versions"][0]["additionalPrinterColumns"] = json!([
        {"name": "Plan", "type": "string", "jsonPath": ".spec.plan"},
        {"name": "Age", "type": "date", "jsonPath": ".metadata.creationTimestamp"},
    ]);
    kubectl(&["apply"], &crd).success();
    backups.create("a", "daily");

    let status = publish(
        &backups,
        json!([{"name": "PLAN", "jsonPath": ".kind"}, {"name": "First", "jsonPath": ".spec.hosts[0]"}]),
    );
    assert_eq!(
        status["skippedColumns"],
        json!([{"name": "PLAN", "reason": "the table already has a column of this name"}])
    );
    backups.await_headings(&["NAME", "PLAN", "FIRST", "AGE"]);
    assert_eq!(kubectl(&["diff"], &crd).success(), "");

    let mut version = backups.crd()["spec"]["versions"][0].take();
    json_patch::merge(&mut version, &json!({"name": "v2", "storage": false}));
    crd["spec"]["versions"]
        .as_array_mut()
        .unwrap()
        .push(version);
    kubectl(&["apply"], &crd).success();
    let stored = backups.admin.get(&crd_path(&backups));
    let count = |version: usize| {
        stored["spec"]["versions"][version]["additionalPrinterColumns"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!([0, 1].map(count), [3, 3]);
    assert!(
        !stored["metadata"]["managedFields"]
            .to_string()
            .contains("kubectl-precis")
    );

    // The conflict that the manual warns of.
    assert!(
        kubectl(&["apply", "--field-manager=second"], &crd)
            .failure()
            .contains(".spec.versions")
    );
}

#[test]
fn on_a_crd_only_printer_columns_may_change() {
    let Some(running) = Running::publishing() else {
        return;
    };
    let backups = Backups::installed(running.admin(), "guarded");
    let patch = |patch: Value| {
        refusal(
            &running.installation.account,
            "PATCH",
            &crd_path(&backups),
            &patch,
        )
    };
    let version = |change: Value| {
        let mut version = backups.crd()["spec"]["versions"][0].take();
        json_patch::merge(&mut version, &change);
        json!({"spec": {"versions": [version]}})
    };

    assert_eq!(
        patch(version(
            json!({"additionalPrinterColumns": [{"name": "A", "type": "string", "jsonPath": ".a"}]})
        )),
        ""
    );
    for change in [
        version(json!({"served": false})),
        version(json!({"subresources": null})),
        version(
            json!({"schema": {"openAPIV3Schema": {"properties": {"a": {"type": "string", "default": "b"}}}}}),
        ),
        json!({"spec": {"names": {"shortNames": ["po"]}}}),
        json!({"metadata": {"annotations": {"kubectl-precis.dev/summary": "a"}}}),
    ] {
        assert!(
            patch(change.clone()).contains("kubectl-precis may change only"),
            "{change}"
        );
    }
}
