//! Printers as cluster policy: admission and status.

use rustix::process::Signal;
use serde_json::{Value, json};

use super::Running;
use super::backups::{Backups, PRINTERS, await_reason, hooked, printer};
use crate::harness::{OutputExt, eventually};

fn refusal(running: &Running, spec: Value) -> String {
    let printer = printer("refused", spec).to_string();
    running
        .admin()
        .kubectl_with_input(&["apply", "-f", "-"], &printer)
        .failure()
}

#[test]
fn a_printer_that_does_not_compile_is_refused_with_its_field() {
    let Some(running) = Running::publishing() else {
        return;
    };
    let fields =
        json!([{"name": "A", "expression": "self.spec.a +"}, {"name": "B", "jsonPath": ".b[?("}]);

    let refusal = refusal(
        running,
        json!({"match": {"kinds": ["Pod"]}, "fields": fields}),
    );

    assert!(
        refusal.contains("spec.fields[0].expression at character 14: CEL syntax"),
        "{refusal}"
    );
    assert!(refusal.contains("spec.fields[1].jsonPath"), "{refusal}");
    assert!(
        running
            .server
            .metric(r#"reviews_total{hook="printer",outcome="denied"}"#)
            >= 1.0
    );
}

#[test]
fn publishing_on_secrets_is_refused() {
    let Some(running) = Running::publishing() else {
        return;
    };
    let refusal = refusal(
        running,
        json!({"match": {"kinds": ["Secret"]}, "publish": {"summary": true}}),
    );
    assert!(
        refusal.contains("spec.publish: nothing is published on the core group"),
        "{refusal}"
    );

    running.admin().create(
        PRINTERS,
        &printer("secrets", json!({"match": {"kinds": ["Secret"]}})),
    );
    await_reason(running.admin(), "secrets", "Compiles");
}

#[test]
fn a_base_may_come_after_the_printer_that_extends_it() {
    let Some(running) = Running::publishing() else {
        return;
    };
    let admin = running.admin();
    let child = printer("child", json!({"extends": "parent"})).to_string();

    let applied = admin.kubectl_with_input(&["apply", "-f", "-"], &child);
    assert!(
        String::from_utf8_lossy(&applied.stderr)
            .contains("Warning: spec.extends: there is no other Printer")
    );
    assert_eq!(
        await_reason(admin, "child", "DoesNotCompile")["conditions"][0]["status"],
        "False"
    );

    admin.create(
        PRINTERS,
        &printer(
            "parent",
            json!({"match": {"group": "apps", "kinds": ["DaemonSet"]}}),
        ),
    );
    assert_eq!(
        await_reason(admin, "child", "Compiles")["conditions"][0]["status"],
        "True"
    );
    assert_eq!(
        await_reason(admin, "parent", "Shadowed")["kinds"][0]["shadowedBy"],
        "child"
    );
}

#[test]
fn the_status_follows_the_kind_and_the_rights_as_they_arrive() {
    let Some(running) = Running::publishing() else {
        return;
    };
    let backups = Backups::new(running.admin(), "late");
    backups.publish_summary("Plan");
    assert_eq!(
        backups.await_reason("KindNotFound")["kinds"][0]["exists"],
        false
    );

    backups.admin.apply_crds(&backups.crd().to_string());
    backups.create("a", "daily");
    let status = backups.await_reason("MissingRights");
    assert_eq!(
        status["kinds"][0]["missingRights"][3],
        "patch backups.late.example.com"
    );
    assert!(
        status["conditions"][0]["message"]
            .as_str()
            .unwrap()
            .contains("patch backups.late.example.com")
    );
    assert!(!hooked(backups.admin, "stamps").contains(&backups.resource()));

    backups.grant();
    let status = backups.await_reason("Published");
    assert_eq!(
        status["kinds"],
        json!([{"kind": "Backup", "exists": true, "summary": true}])
    );
    backups.await_headline("a", Some("Plan:  daily"));

    // The server handles Printers in order. Once a later one has its status, the server has seen
    // the status above, and has made a further pass over this Printer.
    let another_pass = |name: &str| {
        let spec = json!({"match": {"group": "absent.example.com", "kinds": ["Backup"]}});
        backups.admin.create(PRINTERS, &printer(name, spec));
        await_reason(backups.admin, name, "KindNotFound");
    };
    another_pass("pass-1");
    let writes = running.writes_to("printers", &backups.group);
    another_pass("pass-2");
    assert_eq!(
        running.writes_to("printers", &backups.group),
        writes,
        "a status was written though it had not changed"
    );

    running.server.process.signal(Signal::USR2);
    eventually("the dump has the Printer", || {
        running
            .server
            .logged("printers")
            .iter()
            .any(|line| line["state"] == "publishing" && line["names"] == *backups.group)
    });
}

#[test]
fn a_printer_that_extends_another_shows_its_kinds() {
    let Some(running) = Running::publishing() else {
        return;
    };
    let admin = running.admin();
    let own = json!({"match": {"group": "base.example.com", "kinds": ["Base"]}});
    admin.create(PRINTERS, &printer("kinds-base", own));
    admin.create(
        PRINTERS,
        &printer("kinds-heir", json!({"extends": "kinds-base"})),
    );
    let row = |name| {
        await_reason(admin, name, "KindNotFound");
        let table = admin
            .kubectl(&["get", "printers", name, "--no-headers"])
            .success();
        Vec::from_iter(table.split_whitespace().skip(1).take(2)).join(" ")
    };
    assert_eq!(row("kinds-base"), r#"base.example.com ["Base"]"#);
    assert_eq!(row("kinds-heir"), row("kinds-base"));

    let other = json!({"spec": {"match": {"group": "heir.example.com", "kinds": ["Heir"]}}});
    admin.patch(&format!("{PRINTERS}/kinds-heir"), &other);
    assert_eq!(row("kinds-heir"), r#"heir.example.com ["Heir"]"#);
    assert!(admin.get(&format!("{PRINTERS}/kinds-heir"))["status"]["match"].is_null());
}
