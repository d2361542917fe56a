//! Admission checks: a retry that never comes, ProvisioningRequests and MultiKueue.

use super::*;

const JUST_NOW: &str = "2026-01-01T11:59:00Z";

/// Job `train` has quota, and check `gate` of this controller has been Pending since then.
fn pending(controller: &str, since: &str, message: &str) -> FakeCluster {
    let reserved = format!(
        "status: {{conditions: {}, admissionChecks: [{{name: gate, state: Pending, lastTransitionTime: '{since}', message: {message:?}}}]}}",
        conditions(&["QuotaReserved=True"])
    );
    world(&admitted("gpus", 2, &[]))
        .patch("Workload/wl-train", &reserved)
        .with([kueue(
            "AdmissionCheck",
            "gate",
            &format!("spec: {{controllerName: {controller}}}"),
        )])
}

#[test]
fn a_check_that_stays_silent_is_no_promise() {
    check(
        &pending("example.com/x", JUST_NOW, ""),
        State::Waiting,
        &["Nothing to fix"],
    );
    check(
        &pending("example.com/x", EARLIER, "3rd to be reviewed"),
        State::Waiting,
        &["That is slow"],
    );
    check(
        &pending("example.com/x", EARLIER, ""),
        State::Unknown,
        &["Ask whoever runs example.com/x"],
    );
}

#[test]
fn a_retry_that_is_long_overdue_needs_a_person() {
    let retry = |after: u32| {
        let checks = format!(
            "status: {{admissionChecks: [{{name: gate, state: Retry, message: full, lastTransitionTime: '{EARLIER}', requeueAfterSeconds: {after}}}]}}"
        );
        pending("example.com/x", EARLIER, "").patch("Workload/wl-train", &checks)
    };
    check(
        &retry(60),
        State::Blocked,
        &[
            "gate (full) asked for a retry that was due 59m ago",
            "delete",
        ],
    );
    check(&retry(7200), State::Waiting, &["asked for a retry"]);
}

const PROVISIONING: &str = "kueue.x-k8s.io/provisioning-request";

fn request(attempt: u32, lines: &[&str]) -> Value {
    let body = format!(
        "{{spec: {{provisioningClassName: atomic}}, status: {}}}",
        status(lines)
    );
    let name = format!("lab/wl-train-gate-{attempt}");
    let request = object(
        "autoscaling.x-k8s.io/v1",
        "ProvisioningRequest",
        &name,
        &body,
    );
    owned(&request, &workload(&job("lab/train"), 2, "{}"))
}

#[test]
fn the_newest_provisioning_request_gives_the_verdict() {
    let world =
        pending(PROVISIONING, EARLIER, "").with([request(9, &["Failed=True Stockout no stock"])]);
    check(
        &world,
        State::Waiting,
        &[
            "wl-train-gate-9: the autoscaler gave up; no stock",
            "Kueue asks again",
        ],
    );

    let accepted = request(10, &["Accepted=True", "Provisioned=False Exhausted ETA 2h"]);
    check(
        &world.clone().with([accepted]),
        State::Waiting,
        &["wl-train-gate-10", "ETA 2h"],
    );

    let ignored = check(
        &world.with([request(10, &[])]),
        State::Blocked,
        &["no autoscaler has accepted it", "class atomic"],
    );
    let cause = ignored.summary.finding.root_cause();
    assert_eq!(cause.reason, "ProvisioningNotAccepted");
    assert_eq!(cause.subject.as_ref().unwrap().kind, "ProvisioningRequest");
}

#[test]
fn a_request_that_cannot_be_created_blocks_the_job() {
    let world = pending(
        PROVISIONING,
        JUST_NOW,
        "Error creating PodTemplate ppt: exceeded quota",
    );
    for world in [world.clone(), as_batch_user(world)] {
        check(
            &world,
            State::Blocked,
            &["cannot create PodTemplate ppt: exceeded quota"],
        );
    }
}

fn worker(name: &str, active: &str) -> Value {
    kueue(
        "MultiKueueCluster",
        name,
        &format!("status: {}", status(&[active])),
    )
}

#[test]
fn the_nominated_workers_are_named() {
    let offered = |since| {
        pending("kueue.x-k8s.io/multikueue", since, "")
            .patch(
                "Workload/wl-train",
                "status: {nominatedClusterNames: [east, west]}",
            )
            .with([
                worker("east", "Active=True"),
                worker("west", "Active=False"),
            ])
    };
    let command = "kubectl precis workload.kueue.x-k8s.io/wl-train -n lab --context=east";
    check(
        &offered(EARLIER),
        State::Waiting,
        &["east and west (not connected)", command],
    );
    check(
        &as_batch_user(offered(EARLIER)),
        State::Waiting,
        &["MultiKueue", command],
    );
    check(
        &offered("2025-12-30T12:00:00Z"),
        State::Unknown,
        &["for 2d so far"],
    );
}

#[test]
fn with_no_worker_nominated_there_is_none_to_ask() {
    let world = pending("kueue.x-k8s.io/multikueue", EARLIER, "")
        .patch("Job/train", "spec: {managedBy: kueue.x-k8s.io/multikueue}");
    for world in [world.clone(), as_batch_user(world)] {
        check(
            &world,
            State::Waiting,
            &["has nominated no worker", "get multikueueclusters"],
        );
    }
}

#[test]
fn a_job_on_a_worker_runs_only_if_its_own_status_is_current_and_says_so() {
    let sent = |ready: u32, active: &str| {
        world(&admitted("gpus", 2, &["PodsReady=True"]))
            .patch("Workload/wl-train", "status: {clusterName: east}")
            .patch(
                "Job/train",
                &format!("{{spec: {{suspend: false}}, status: {{active: 2, ready: {ready}}}}}"),
            )
            .with([worker("east", active)])
    };
    check(
        &sent(2, "Active=True"),
        State::Running,
        &["kubectl precis job/train -n lab --context=east"],
    );
    check(&sent(1, "Active=True"), State::Unknown, &["not all ready"]);
    let mut for_batch_user = sent(2, "Active=False");
    for_batch_user.denied.push(("MultiKueueCluster", false));
    check(&for_batch_user, State::Running, &["last reported"]);
    check(
        &sent(2, "Active=False Failed timed out"),
        State::Unknown,
        &["east, which is not connected: timed out"],
    );
}
