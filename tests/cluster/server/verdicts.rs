//! The verdict on a queued job, from its submission to its start.

use jiff::Timestamp;
use serde_json::{Value, json};

use super::Running;
use crate::harness::jobs::{self, QUEUE, Team, VERDICT};
use crate::harness::{ControlPlane, Installation, OutputExt, Replica, eventually};

const SHARED_QUEUE: &str = "/apis/kueue.x-k8s.io/v1beta2/clusterqueues/shared";

fn verdict(job: &Value) -> Option<&str> {
    job["metadata"]["annotations"][VERDICT].as_str()
}

#[track_caller]
fn await_reason(team: &Team, job: &str, reason: &str) -> String {
    let mut found = String::new();
    eventually(&format!("{job} is {reason}"), || {
        let job = team.user.get(&team.job(job));
        verdict(&job).unwrap_or_default().clone_into(&mut found);
        found.contains(&format!("Reason:  {reason} "))
    });
    found
}

#[track_caller]
fn await_none(team: &Team, job: &str) {
    eventually(&format!("{job} has no verdict"), || {
        verdict(&team.user.get(&team.job(job))).is_none()
    });
}

/// Waits until a pass has both begun and ended.
fn await_pass(server: &Replica) {
    let passes = || server.metric("verdict_pass_seconds_count");
    let before = passes();
    eventually("a pass is over", || passes() >= before + 2.0);
}

fn submit_waiting(team: &Team, name: &str) -> Value {
    let job = team.create_job(name, json!({}));
    let mut workload = jobs::workload(&format!("job-{name}"), &[&job]);
    workload["status"] = jobs::lacking_quota();
    team.user.create(&team.workloads(), &workload);
    job
}

#[test]
fn a_job_says_why_it_waits_until_it_runs() {
    let Some(plane) = ControlPlane::start() else {
        return;
    };
    let manifests = Installation::manifests_with(&plane, "verdicts");
    let installation = Installation::from_copy(plane, &manifests);
    installation.install_kueue();
    for namespace in ["lab", "rival"] {
        installation.plane.admin.create_namespace(namespace);
    }
    installation.install_queues(&["lab", "rival"]);
    let running = Running::serve(installation);
    let team = |name| Team {
        user: running.admin(),
        name,
    };
    let (lab, rival) = (team("lab"), team("rival"));

    let train = submit_waiting(&lab, "train");
    await_reason(&lab, "train", "WaitingForQuota");
    let described = lab
        .user
        .kubectl(&["describe", "job/train", "-n=lab"])
        .success();
    let cause = "Waiting: needs 1 cpu of flavor default, and 0 of 8 is free in ClusterQueue shared";
    assert!(described.contains(cause), "{described}");

    is_not_written_for_amounts(&running, &lab);
    cannot_be_forged(&lab);
    names_no_other_namespace(&lab, &rival);
    let pod = explains_pods(&running, &lab, &train);
    follows_the_pods(&lab, &pod);
    goes_with_the_label(&lab);
    outlasts_a_restart_but_not_the_flag(running);
}

fn is_not_written_for_amounts(running: &Running, lab: &Team) {
    lab.await_value(&lab.job("train"), Some("job-train"));
    let before = running.writes_to("jobs", "train");
    let used = json!([{"name": "default", "resources": [{"name": "cpu", "total": "7500m"}]}]);
    lab.user.patch(
        SHARED_QUEUE,
        &json!({"status": {"flavorsReservation": used}}),
    );

    submit_waiting(lab, "later");
    assert!(await_reason(lab, "later", "WaitingForQuota").contains("500m of 8"));

    assert_eq!(running.writes_to("jobs", "train"), before);
}

fn cannot_be_forged(lab: &Team) {
    let path = lab.job("train");
    let truth = verdict(&lab.user.get(&path)).unwrap().to_owned();
    let forged = json!({"metadata": {"annotations": {VERDICT: "all is well"}}});
    for path in [path.clone(), format!("{path}/status")] {
        assert_eq!(verdict(&lab.user.patch(&path, &forged)), Some(&*truth));
    }
    assert_eq!(
        verdict(&lab.create_job("copy", forged["metadata"].clone())),
        None
    );
    assert!(await_reason(lab, "copy", "NoWorkload").starts_with("Status:  Blocked"));

    lab.user.patch(
        &path,
        &json!({"metadata": {"annotations": {VERDICT: null}}}),
    );
    await_reason(lab, "train", "WaitingForQuota");
}

fn names_no_other_namespace(lab: &Team, rival: &Team) {
    let head = rival.create_job("secret", json!({}));
    let mut workload = jobs::workload("job-secret", &[&head]);
    workload["spec"]["priority"] = json!(100);
    workload["spec"]["podSets"][0]["count"] = json!(9);
    rival.user.create(&rival.workloads(), &workload);
    lab.user.patch(
        SHARED_QUEUE,
        &json!({"spec": {"queueingStrategy": "StrictFIFO"}}),
    );

    await_reason(rival, "secret", "ExceedsMaxQuota");
    let behind = await_reason(lab, "train", "BehindBlockedHead");
    assert!(
        !behind.contains("secret") && !behind.contains("rival"),
        "{behind}"
    );
}

/// Admits the job, and gives it a Pod whose image is missing. Returns the Pod's path.
fn explains_pods(running: &Running, lab: &Team, job: &Value) -> String {
    let now = format!("{:.0}", Timestamp::now());
    let condition = |name| json!({"type": name, "status": "True", "lastTransitionTime": now});
    let status = json!({
        "admission": {"clusterQueue": "shared"},
        "conditions": [condition("QuotaReserved"), condition("Admitted")],
    });
    lab.user
        .patch(&lab.workload("job-train"), &json!({"status": status}));
    lab.user
        .patch(&lab.job("train"), &json!({"spec": {"suspend": false}}));
    let mut metadata = jobs::workload("train-1", &[job])["metadata"].take();
    metadata["ownerReferences"][0]["controller"] = json!(true);
    metadata["labels"] = job["spec"]["template"]["metadata"]["labels"].clone();
    let pods = "/api/v1/namespaces/lab/pods";
    lab.user.create(
        pods,
        &json!({"metadata": metadata, "spec": jobs::pod_spec()}),
    );
    let pod = format!("{pods}/train-1/status");
    let waiting = json!({"waiting": {"reason": "InvalidImageName", "message": "no such name"}});
    set_container(lab, &pod, waiting, false);

    await_reason(lab, "train", "InvalidImageName");

    let tenant = running.installation.plane.user("batch-user");
    for command in [
        "create role batch -n=lab --verb=get,list --resource=jobs,workloads,localqueues",
        "create rolebinding batch -n=lab --role=batch --user=batch-user",
    ] {
        lab.user
            .kubectl(&Vec::from_iter(command.split(' ')))
            .success();
    }
    eventually("the role is in force", || {
        tenant.request("GET", &lab.jobs(), &Value::Null).is_ok()
    });
    let summary = tenant.precis(&["job/train", "-n=lab"]).success();
    let word = summary
        .lines()
        .find(|line| line.starts_with("Server says:"));
    assert!(
        word.is_some_and(|line| line.contains("Blocked") && line.contains("train-1")),
        "{summary}"
    );
    pod
}

fn set_container(lab: &Team, pod: &str, state: Value, is_ready: bool) {
    let status = json!({
        "phase": if is_ready { "Running" } else { "Pending" },
        "conditions": [{"type": "Ready", "status": if is_ready { "True" } else { "False" }}],
        "containerStatuses": [{
            "name": "main", "image": "trainer:1", "imageID": "", "restartCount": 0, "ready": is_ready, "state": state,
        }],
    });
    lab.user.patch(pod, &json!({"status": status}));
}

/// Nothing but the Pod changes here, as with a kind that does not count its Pods.
fn follows_the_pods(lab: &Team, pod: &str) {
    set_container(lab, pod, json!({"running": {}}), true);
    await_none(lab, "train");
    let waiting = json!({"waiting": {"reason": "CreateContainerConfigError", "message": "secret \"db\" not found"}});
    set_container(lab, pod, waiting, false);
    await_reason(lab, "train", "NotFound (Secret db,");
}

fn goes_with_the_label(lab: &Team) {
    lab.user.patch(
        &lab.job("copy"),
        &json!({"metadata": {"labels": {QUEUE: null}}}),
    );
    await_none(lab, "copy");
}

fn outlasts_a_restart_but_not_the_flag(running: Running) {
    let Running {
        installation,
        server,
    } = running;
    let lab = Team {
        user: &installation.plane.admin,
        name: "lab",
    };
    let kept = await_reason(&lab, "later", "BehindBlockedHead");
    server.stop();
    let forged = await_reason(&lab, "train", "NotFound").replace("Blocked", "Running");
    lab.user.patch(
        &lab.job("train"),
        &json!({"metadata": {"annotations": {VERDICT: forged}}}),
    );

    let server = installation.serve(&[]);
    eventually("the forgery is mended", || {
        await_reason(&lab, "train", "NotFound").contains("Blocked")
    });
    await_pass(&server);
    assert_eq!(await_reason(&lab, "later", "BehindBlockedHead"), kept);
    assert_eq!(server.logged("wrote a verdict").len(), 1);

    server.stop();
    installation.kubectl_on_manifests("apply").success();
    let _server = installation.serve(&[]);
    await_none(&lab, "train");
    await_none(&lab, "later");
}
