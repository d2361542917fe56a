//! `cleanup`, run by an admin while the server is at work.

use serde_json::{Value, json};

use super::Running;
use super::backups::Backups;
use crate::harness::jobs::Team;
use crate::harness::{ControlPlane, Installation, OutputExt, User};

/// Waits until Backup `nightly` shows what [`publishing_spec`] publishes.
pub fn await_published(backups: &Backups) {
    backups.await_headline("nightly", Some("Plan:  daily"));
    backups.await_headings(&["NAME", "HOSTS", "AGE"]);
}

pub fn publishing_spec() -> Value {
    json!({
        "fields": [{"name": "Plan", "jsonPath": ".spec.plan"}],
        "columns": [{"name": "Hosts", "expression": "size(self.spec.hosts)"}],
        "publish": {"summary": true, "columns": true},
    })
}

/// Whether any of these objects or lists has an annotation or a column of ours.
pub fn has_traces(admin: &User, paths: &[&str]) -> bool {
    paths.iter().any(|path| {
        let text = admin.get(path).to_string();
        text.contains("kubectl-precis.dev/") || text.contains("Added by")
    })
}

pub fn crd_path(backups: &Backups) -> String {
    format!(
        "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/{}",
        backups.resource()
    )
}

#[test]
fn all_that_was_written_is_removed_and_nothing_else() {
    let Some(plane) = ControlPlane::start() else {
        return;
    };
    let installation = Installation::on(plane);
    installation.install_kueue();
    let admin = &installation.plane.admin.clone();
    admin
        .kubectl(&["apply", "-f=manifests/columns/rbac.yaml"])
        .success();
    let backups = Backups::installed(admin, "leaving");
    let running = Running::serve(installation);
    let team = Team::new(admin, "team");
    team.submit_and_wait("train");
    admin.patch(
        &team.job("train"),
        &json!({"metadata": {"annotations": {"theirs": "kept"}}}),
    );
    backups.create("nightly", "daily");
    backups.apply_printer(publishing_spec());
    await_published(&backups);
    let (jobs, objects, crd) = (team.jobs(), backups.all(), crd_path(&backups));

    let before = [&jobs, &objects].map(|path| admin.get(path)["items"].take());
    assert_eq!(
        admin.precis(&["cleanup", "--dry-run"]).success(),
        "\
lease/kubectl-precis taken, to pause the server (dry run)
mutatingwebhookconfiguration/kubectl-precis deleted (dry run)
crd/backups.leaving.example.com: removed the columns Hosts, Age (dry run)
team/job/train: removed kubectl-precis.dev/workload (dry run)
default/backup/nightly: removed kubectl-precis.dev/column.hosts, kubectl-precis.dev/summary (dry run)
Would clean 2 objects and 1 CRD.
"
    );
    assert_eq!(
        [&jobs, &objects].map(|path| admin.get(path)["items"].take()),
        before
    );

    let tenant = running.installation.plane.user("tenant");
    assert!(
        tenant
            .precis(&["cleanup"])
            .failure()
            .contains("cannot read the server's Lease")
    );
    let partial = running
        .installation
        .account
        .precis(&["cleanup", "--dry-run"])
        .failure();
    assert!(partial.contains("you may not list or patch"), "{partial}");

    assert!(
        admin
            .precis(&["cleanup"])
            .success()
            .ends_with("Cleaned 2 objects and 1 CRD.\n")
    );

    assert!(!running.server.leads());
    assert!(!has_traces(admin, &[&jobs, &objects, &crd]));
    assert_eq!(
        admin.get(&team.job("train"))["metadata"]["annotations"],
        json!({"theirs": "kept"})
    );
    // The CRD's installer still owns its versions, so an upgrade does not conflict.
    let mut upgraded = backups.crd();
    upgraded["spec"]["versions"][0]["deprecated"] = json!(true);
    admin.apply(&upgraded.to_string());
}
