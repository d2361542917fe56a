//! Owners carry their Workloads' names.

use rustix::process::Signal;
use serde_json::{Value, json};

use super::Running;
use crate::harness::jobs::{PREBUILT, pod_spec, value};
use crate::harness::{OutputExt, eventually};

fn condition(kind: &str, status: &str, reason: &str) -> Value {
    json!({"status": {"conditions": [{"type": kind, "status": status, "reason": reason}]}})
}

#[test]
fn a_job_has_the_name_while_its_workload_exists() {
    let Some(running) = Running::shared() else {
        return;
    };
    let team = running.team("basic");
    // The Workload's name is then too long for a label.
    let name = "j".repeat(63);

    let before = team.submit(&name);
    team.await_value(&team.job(&name), Some(&format!("job-{name}")));
    assert_eq!(team.user.get(&team.job(&name))["spec"], before["spec"]);

    team.user.delete(&team.workload(&format!("job-{name}")));
    team.await_value(&team.job(&name), None);
    assert!(running.server.metric("annotation_lag_seconds_count") >= 1.0);
}

#[test]
fn every_owner_of_a_group_has_the_name() {
    let Some(running) = Running::shared() else {
        return;
    };
    let team = running.team("group");
    let pods = "/api/v1/namespaces/group/pods";
    let sets = "/apis/apps/v1/namespaces/group/statefulsets";
    let pod = |name| {
        team.user.create(
            pods,
            &json!({"metadata": {"name": name}, "spec": pod_spec()}),
        )
    };
    let set = json!({"metadata": {"name": "set"}, "spec": {
        "selector": {"matchLabels": {"a": "b"}},
        "template": {
            "metadata": {"labels": {"a": "b"}},
            "spec": {"containers": pod_spec()["containers"]},
        },
    }});

    team.create_workload(
        "all",
        &[&team.user.create(sets, &set), &pod("set-0"), &pod("set-1")],
    );

    for path in [
        format!("{sets}/set"),
        format!("{pods}/set-0"),
        format!("{pods}/set-1"),
    ] {
        team.await_value(&path, Some("all"));
    }
}

#[test]
fn a_successor_of_the_same_name_is_not_annotated() {
    let Some(running) = Running::shared() else {
        return;
    };
    let team = running.team("successor");
    let first = team.create_job("train", json!({}));
    team.user.delete(&team.job("train"));
    team.create_job("train", json!({}));

    team.create_workload("of-the-first", &[&first]);
    eventually("the Job was read", || {
        !running.requested("get", &team).is_empty()
    });
    team.submit_and_wait("later");

    assert_eq!(running.requested("patch", &team), ["later"]);
}

#[test]
fn only_unfinished_workloads_are_listed() {
    let Some(running) = Running::shared() else {
        return;
    };
    let team = running.team("slices");
    let job = team.create_job("elastic", json!({}));
    team.create_workload("b", &[&job]);
    team.create_workload("a", &[&job]);
    team.await_value(&team.job("elastic"), Some("a,b"));

    team.user.patch(
        &team.workload("a"),
        &condition("Finished", "True", "WorkloadSliceReplaced"),
    );
    team.await_value(&team.job("elastic"), Some("b"));
}

#[test]
fn adopting_a_prebuilt_workload_needs_no_write() {
    let Some(running) = Running::shared() else {
        return;
    };
    let team = running.team("adopt");
    let job = team.create_job("train", json!({"labels": {PREBUILT: "slot"}}));

    team.create_workload("slot", &[&job]);
    eventually("the Job was read", || {
        !running.requested("get", &team).is_empty()
    });
    team.submit_and_wait("later");

    assert_eq!(value(&team.user.get(&team.job("train"))), Some("slot"));
    assert_eq!(running.requested("patch", &team), ["later"]);
}

#[test]
fn an_owner_name_cannot_steer_a_request() {
    let Some(running) = Running::shared() else {
        return;
    };
    let team = running.team("odd-names");
    let mut job = team.create_job("train", json!({}));
    for (index, name) in ["../jobs/train", "train?dryRun=All", "train\nx"]
        .iter()
        .enumerate()
    {
        job["metadata"]["name"] = json!(name);
        team.create_workload(&format!("odd-{index}"), &[&job]);
    }
    team.submit_and_wait("later");

    assert_eq!(running.requested("patch", &team), ["later"]);
    assert!(
        !running
            .requested("get", &team)
            .contains(&"train".to_owned())
    );
}

#[test]
fn an_applied_job_shows_no_drift() {
    let Some(running) = Running::shared() else {
        return;
    };
    let team = running.team("drift");
    let manifest = crate::harness::jobs::job("train", json!({"namespace": "drift"})).to_string();
    team.user.apply(&manifest);
    team.create_workload("w", &[&team.user.get(&team.job("train"))]);
    team.await_value(&team.job("train"), Some("w"));

    let diff = team
        .user
        .kubectl_with_input(&["diff", "--server-side", "-f", "-"], &manifest);
    assert_eq!(diff.success(), "");
}

#[test]
fn the_dump_lists_workloads_by_queue_and_standing() {
    let Some(running) = Running::shared() else {
        return;
    };
    let team = running.team("dump");
    team.create_workload("runs", &[]);
    team.user.patch(
        &team.workload("runs"),
        &condition("Admitted", "True", "Admitted"),
    );
    team.create_workload("stuck", &[]);
    team.user.patch(
        &team.workload("stuck"),
        &condition("QuotaReserved", "False", "Inadmissible"),
    );
    team.submit_and_wait("waits");

    running.server.process.signal(Signal::USR2);
    eventually("the dump ends", || {
        !running.server.logged("dump end").is_empty()
    });

    let lines = running.server.logged("workloads").into_iter();
    let ours: Value = lines
        .filter(|l| l["of"] == "dump/main")
        .map(|l| json!([l["state"], l["names"]]))
        .collect();
    assert_eq!(
        ours,
        json!([
            ["admitted", "runs"],
            ["inadmissible", "stuck"],
            ["pending", "job-waits"]
        ])
    );
}
