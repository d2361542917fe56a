//! The `printer` commands, with a cluster's schemas and Printers.

#[path = "../offline/authoring/manual.rs"]
mod manual;

use std::time::{Duration, Instant};

use crate::harness::{ControlPlane, HANG_LIMIT, Installation, OutputExt, eventually};

const CRDS: &str = include_str!("../../examples/tutorial/crds.yaml");

#[test]
fn the_tutorial_ends_with_a_published_printer() {
    let Some(plane) = ControlPlane::start() else {
        return;
    };
    let installation = Installation::on(plane);
    let (admin, _server) = (&installation.plane.admin, installation.serve(&[]));
    // No controller manager runs here to aggregate the tutorial's role.
    let (role, account) = (
        "--clusterrole=kubectl-precis-backups",
        "--serviceaccount=kubectl-precis:kubectl-precis",
    );
    admin
        .kubectl(&["create", "clusterrolebinding", "backups", role, account])
        .success();

    let folder = manual::workshop(&installation.plane.scratch());
    for step in manual::steps(include_str!("../../docs/tutorial.md")) {
        // A reader is slower than the cluster, but a test is not.
        let deadline = Instant::now() + HANG_LIMIT;
        while let Err(difference) = step.take(&folder, admin.command("sh")) {
            assert!(Instant::now() < deadline, "{difference}");
            std::thread::sleep(Duration::from_millis(500));
        }
    }

    let listed = admin.precis(&["printer", "list"]).success();
    assert!(
        listed
            .lines()
            .any(|row| row.starts_with("Backup ") && row.ends_with(" cluster")),
        "{listed}"
    );
    let shown = admin.precis(&["printer", "show", "backups"]).success();
    assert!(
        shown.starts_with("apiVersion:") && !shown.contains("uid:") && !shown.contains("\nstatus:"),
        "{shown}"
    );
    std::fs::write(folder.join("shown.yaml"), shown).unwrap();
    let same = admin
        .kubectl(&["apply", "-f", folder.join("shown.yaml").to_str().unwrap()])
        .success();
    assert!(same.ends_with("unchanged\n"), "{same}");
    let explained = admin.kubectl(&["explain", "printer.spec.fields"]).success();
    assert!(
        explained.contains("An empty one takes no line") && !explained.contains("<no description>"),
        "{explained}"
    );
}

#[test]
fn a_user_with_no_rights_drafts_and_checks_from_the_clusters_schemas() {
    let Some(plane) = ControlPlane::shared() else {
        return;
    };
    plane
        .admin
        .apply_crds(&CRDS.replace("example.com", "authoring.example.com"));
    let (tenant, file) = (plane.user("printer-author"), plane.scratch().join("p.yaml"));
    let new = |word: &str| tenant.precis(&["printer", "new", word]);
    let check = |text: &str| {
        std::fs::write(&file, text).unwrap();
        let output = tenant.precis(&["printer", "check", file.to_str().unwrap()]);
        (
            output.status.code(),
            String::from_utf8(output.stdout).unwrap(),
        )
    };
    eventually("the schema is published", || {
        new("backups.authoring.example.com").status.success()
    });

    let draft = String::from_utf8(new("backups.authoring.example.com").stdout).unwrap();
    assert_eq!(
        check(&draft),
        (Some(0), "1 Printer checked: 0 errors, 0 notes\n".to_owned())
    );
    let with_pods = draft.replace(
        "  related:\n",
        "  related:\n    - {name: p, kind: Pod, filter: has(item.spec.nodName)}\n",
    );
    for (wrong, words) in [
        (
            draft.replace(".spec.schedule", ".spec.scheduel"),
            "did you mean \"schedule\"",
        ),
        (with_pods, ".spec of Pod has no field \"nodName\""),
        (draft.replace("[Backup]", "[Restore]"), "matches nothing"),
    ] {
        let (code, report) = check(&wrong);
        assert!(code == Some(1) && report.contains(words), "{report}");
    }
    for own in [
        "deployments",
        "pods",
        "mutatingwebhookconfigurations",
        "customresourcedefinitions",
    ] {
        let (code, report) = check(&String::from_utf8(new(own).stdout).unwrap());
        assert_eq!(code, Some(0), "{report}");
    }
}

#[test]
fn a_draft_and_a_summary_keep_what_the_user_set() {
    let Some(plane) = ControlPlane::shared() else {
        return;
    };
    let admin = &plane.admin;
    let databases = "databases: {type: array, items: {type: string}}";
    let with_default =
        format!("{databases}\n                mode: {{type: string, default: full}}");
    let crds = CRDS.replace(databases, &with_default);
    admin.apply_crds(&crds.replace("example.com", "samples.example.com"));
    admin.create_namespace("samples");
    admin.apply(
        "
apiVersion: samples.example.com/v1
kind: Backup
metadata: {name: a, namespace: samples}
spec: {schedule: '@daily', storeRef: {name: s}}
",
    );
    let kind = "backups.samples.example.com";
    let new = |namespace| admin.precis(&["printer", "new", kind, "-n", namespace]);
    eventually("the schema is published", || {
        new("samples").status.success()
    });

    let (informed, blind) = (new("samples").success(), new("default").success());
    assert!(informed.contains(".spec.schedule"), "{informed}");
    for unset in [".spec.mode", ".spec.databases"] {
        assert!(
            blind.contains(unset) && !informed.contains(unset),
            "{informed}{blind}"
        );
    }

    let file = plane.scratch().join("defaults-snapshot.yaml");
    let snapshot = admin.precis(&[kind, "-n", "samples", "-o", "snapshot"]);
    std::fs::write(&file, snapshot.success()).unwrap();
    for args in [
        [kind, "-n", "samples"],
        ["--local", "-f", file.to_str().unwrap()],
    ] {
        let text = admin.precis(&args).success();
        assert!(text.contains("+1 at the default: mode"), "{text}");
    }
}

#[test]
fn the_built_ins_pass_the_check_against_kubernetes_own_schemas() {
    let Some(plane) = ControlPlane::start() else {
        return;
    };
    let report = plane.admin.precis(&["printer", "check", "printers"]);
    let report = String::from_utf8(report.stdout).unwrap();
    assert!(
        report.contains(" 0 errors") && !report.contains("schema of CustomResourceDefinition"),
        "{report}"
    );
}
