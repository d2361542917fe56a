//! Publishing while the server is down, and once its rights are taken away.

use serde_json::json;

use super::backups::{Backups, PRINTERS, await_hooked, await_reason, headline, hooked, printer};
use crate::harness::{ControlPlane, Installation, OutputExt, Replica};

#[test]
fn what_was_published_is_mended_after_an_outage() {
    let Some(plane) = ControlPlane::start() else {
        return;
    };
    let installation = Installation::on(plane);
    let admin = &installation.plane.admin;
    let (kept, dropped) = (
        Backups::installed(admin, "kept"),
        Backups::installed(admin, "dropped"),
    );
    let server = installation.serve(&[]);

    columns_wait_for_their_own_rights(&installation, &kept, &dropped);
    server.stop();
    let server = mends_what_happened_while_down(&installation, &kept, &dropped);
    a_stamp_that_cannot_be_corrected_still_never_lies(&server, &kept);
}

fn columns_wait_for_their_own_rights(
    installation: &Installation,
    kept: &Backups,
    dropped: &Backups,
) {
    let admin = kept.admin;
    for backups in [kept, dropped] {
        backups.create("a", "daily");
        let columns = json!([{"name": "Plan", "jsonPath": ".spec.plan"}]);
        backups.apply_printer(
            json!({"columns": columns, "publish": {"summary": true, "columns": true}}),
        );
    }
    let status = kept.await_reason("MissingRights");
    assert_eq!(
        status["kinds"][0]["missingRights"][0],
        "get customresourcedefinitions.apiextensions.k8s.io"
    );
    assert_eq!(hooked(admin, "columns"), [""; 0]);

    admin
        .kubectl(&["apply", "-f", "manifests/columns/rbac.yaml"])
        .success();
    for backups in [kept, dropped] {
        backups.await_headings(&["NAME", "PLAN", "AGE"]);
        backups.await_headline("a", Some("Plan:  daily"));
    }
    await_hooked(admin, "stamps", &[dropped.resource(), kept.resource()]);
    // The rules are set now, and must not show as drift in our manifests.
    assert_eq!(installation.kubectl_on_manifests("diff").success(), "");
    installation.kubectl_on_manifests("apply").success();
    assert_eq!(
        hooked(admin, "columns"),
        ["customresourcedefinitions.apiextensions.k8s.io"]
    );
}

fn mends_what_happened_while_down(
    installation: &Installation,
    kept: &Backups,
    dropped: &Backups,
) -> Replica {
    let admin = kept.admin;
    admin.apply(&kept.crd().to_string());
    kept.await_headings(&["NAME", "AGE"]);
    assert_eq!(
        headline(&admin.patch(&kept.one("a"), &json!({"spec": {"plan": "weekly"}}))),
        Some("Plan:  daily")
    );
    assert_eq!(headline(&kept.create("b", "hourly")), None);
    dropped.delete_printer();
    let broken =
        json!({"match": {"kinds": ["Pod"]}, "fields": [{"name": "A", "expression": "1 +"}]});
    admin.create(PRINTERS, &printer("broken", broken));
    admin.create(
        PRINTERS,
        &printer(
            "secrets",
            json!({"match": {"kinds": ["Secret"]}, "publish": {"summary": true}}),
        ),
    );

    let server = installation.serve(&[]);

    kept.await_headings(&["NAME", "PLAN", "AGE"]);
    kept.await_headline("a", Some("Plan:  weekly"));
    kept.await_headline("b", Some("Plan:  hourly"));
    dropped.await_headings(&["NAME", "AGE"]);
    dropped.await_headline("a", None);
    await_hooked(admin, "stamps", &[kept.resource()]);
    assert!(
        await_reason(admin, "broken", "DoesNotCompile")
            .to_string()
            .contains("spec.fields[0].expression")
    );
    await_reason(admin, "secrets", "MayNotPublish");
    assert_eq!(server.metric("invalid_printers"), 2.0);
    server
}

fn a_stamp_that_cannot_be_corrected_still_never_lies(server: &Replica, backups: &Backups) {
    let admin = backups.admin;
    admin
        .kubectl(&["delete", "clusterrolebinding", &backups.group])
        .success();
    backups.await_reason("MissingRights");
    backups.delete_printer();

    backups.await_headings(&["NAME", "AGE"]);
    await_hooked(admin, "columns", &[]);
    let warnings = server.logged("lost the rights to correct what was published");
    assert!(
        (1..=server.terms()).contains(&warnings.len()),
        "not logged once in each term"
    );
    assert_eq!(
        headline(&admin.patch(&backups.one("a"), &json!({"spec": {"plan": "never"}}))),
        None
    );
}
