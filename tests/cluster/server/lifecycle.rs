//! Installing before Kueue, being down, and uninstalling.

use rustix::process::Signal;
use serde_json::json;

use crate::harness::jobs::{KEY, PREBUILT, Team, value};
use crate::harness::{ControlPlane, Installation, OutputExt, Replica, User, eventually};

#[test]
fn from_install_to_uninstall() {
    let Some(plane) = ControlPlane::start() else {
        return;
    };
    let installation = Installation::on(plane);
    let team = Team::new(&installation.plane.admin, "team");

    let server = starts_before_kueue(&installation, &team);
    skips_calls_that_would_do_nothing(&server, &team);
    a_change_that_keeps_the_value_costs_no_request(&installation, &server, &team);
    server.stop();
    let server = mends_what_happened_while_down(&installation, &team);
    follows_a_new_workload_version(&server, &team);
    server.stop();
    uninstalls(&team);
}

fn starts_before_kueue(installation: &Installation, team: &Team) -> Replica {
    let server = installation.serve(&["--log-level=error"]);
    assert_eq!(server.get("/healthz").unwrap().status, 200);
    installation.await_webhook();

    installation.install_kueue();
    for name in ["kept", "orphaned", "forged"] {
        team.submit_and_wait(name);
    }

    assert_eq!(server.process.log(), "");
    server.process.signal(Signal::USR2);
    eventually("even this level has the dump", || {
        !server.logged("dump end").is_empty()
    });
    server
}

fn skips_calls_that_would_do_nothing(server: &Replica, team: &Team) {
    let calls = server.metric("review_duration_seconds_count");

    team.submit_and_wait("ordinary");
    team.user
        .patch(&team.job("ordinary"), &json!({"spec": {"suspend": false}}));
    team.create_job("unqueued", json!({"labels": null}));
    team.user
        .patch(&team.job("unqueued"), &json!({"spec": {"suspend": false}}));

    assert_eq!(server.metric("review_duration_seconds_count"), calls);
}

fn a_change_that_keeps_the_value_costs_no_request(
    installation: &Installation,
    server: &Replica,
    team: &Team,
) {
    eventually("the queue is empty", || server.metric("queue_depth") == 0.0);
    let requests = || installation.plane.requests_by(&installation.account);
    let earlier = requests().len();

    let admitted = json!({"type": "Admitted", "status": "True", "reason": "Admitted"});
    team.user.patch(
        &team.workload("job-kept"),
        &json!({"status": {"conditions": [admitted]}}),
    );
    team.submit_and_wait("later");

    assert!(
        requests()[earlier..]
            .iter()
            .all(|request| request.name != "kept")
    );
}

fn mends_what_happened_while_down(installation: &Installation, team: &Team) -> Replica {
    team.submit("early");
    team.user.delete(&team.workload("job-orphaned"));
    team.user.patch(
        &team.job("forged"),
        &json!({"metadata": {"annotations": {KEY: "x"}}}),
    );
    assert_eq!(
        value(&team.create_job("copy", json!({"annotations": {KEY: "x"}}))),
        Some("x")
    );
    assert_eq!(
        value(&team.create_job("prebuilt", json!({"labels": {PREBUILT: "slot"}}))),
        None
    );
    let requests = || installation.plane.requests_by(&installation.account);
    let earlier = requests().len();

    let server = installation.serve(&["--log-level=trace"]);

    team.await_value(&team.job("early"), Some("job-early"));
    team.await_value(&team.job("orphaned"), None);
    team.await_value(&team.job("forged"), Some("job-forged"));
    team.await_value(&team.job("copy"), None);
    team.await_value(&team.job("prebuilt"), Some("slot"));
    let needless = |name: &str| {
        requests()[earlier..]
            .iter()
            .any(|request| request.name == name)
    };
    assert!(
        !needless("kept"),
        "a true annotation was checked on its own"
    );
    eventually("this level dumps unasked", || {
        !server.logged("workloads").is_empty()
    });
    server
}

fn follows_a_new_workload_version(server: &Replica, team: &Team) {
    let crd = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions/workloads.kueue.x-k8s.io";
    let mut old = team.user.get(crd)["spec"]["versions"][0].take();
    let mut new = old.clone();
    json_patch::merge(&mut old, &json!({"served": false, "storage": false}));
    new["name"] = json!("v1");
    team.user
        .patch(crd, &json!({"spec": {"versions": [old, new]}}));

    eventually("the new version is listed", || {
        server
            .logged("listed")
            .iter()
            .any(|line| line["kind"] == "Workload" && line["version"] == "v1")
    });
    team.user
        .delete("/apis/kueue.x-k8s.io/v1/namespaces/team/workloads/job-early");
    team.await_value(&team.job("early"), None);
    assert_eq!(value(&team.user.get(&team.job("kept"))), Some("job-kept"));
}

/// Runs the manual's commands.
pub fn uninstall(admin: &User) {
    let manual = include_str!("../../../docs/server.md")
        .split_once("## Uninstall")
        .unwrap()
        .1;
    let script = manual
        .split("```sh")
        .nth(1)
        .unwrap()
        .split_once("```")
        .unwrap()
        .0;
    // With no controller manager, a Namespace never finishes going.
    let script = script.replace("delete -k manifests", "delete -k manifests --wait=false");
    let script = script.replace("kubectl precis", env!("CARGO_BIN_EXE_kubectl-precis"));
    admin
        .command("sh")
        .args(["-ec", &script])
        .output()
        .unwrap()
        .success();
}

fn uninstalls(team: &Team) {
    assert!(team.user.get(&team.jobs()).to_string().contains(KEY));
    uninstall(team.user);
    assert!(
        !team
            .user
            .get(&team.jobs())
            .to_string()
            .contains("kubectl-precis")
    );
}
