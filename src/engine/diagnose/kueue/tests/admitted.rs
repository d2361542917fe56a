//! Jobs that have quota, or had it.

use State::{Blocked, Failed, Finished, Progressing, Running, Unknown, Waiting};

use super::*;

fn started(more: &[&str]) -> FakeCluster {
    world(&admitted("gpus", 2, more)).patch("Job/train", "spec: {suspend: false}")
}

pub fn pod(name: &str, owner: &Value, status: &str) -> Value {
    owned(
        &object(
            "v1",
            "Pod",
            &format!("lab/{name}"),
            &format!("{{spec: {}, status: {status}}}", pod_spec(2)),
        ),
        owner,
    )
}

fn with_pod(status: &str) -> FakeCluster {
    started(&[]).with([pod("train-a", &job("lab/train"), status)])
}

fn with_checks(checks: &str) -> FakeCluster {
    let reserved = format!(
        "status: {{conditions: {}, admissionChecks: [{checks}]}}",
        conditions(&["QuotaReserved=True"])
    );
    world(&admitted("gpus", 2, &[])).patch("Workload/wl-train", &reserved)
}

#[test]
fn running_takes_evidence() {
    check(
        &with_pod("{phase: Running}"),
        Running,
        &["admitted by ClusterQueue gpus", "1 Pod running"],
    );
    let fresh = |world: FakeCluster| {
        world.patch(
            "Pod/train-a",
            &format!(
                "metadata: {{creationTimestamp: '{}'}}",
                crate::engine::fake_cluster::NOW
            ),
        )
    };
    check(
        &fresh(with_pod("{phase: Pending}")),
        Progressing,
        &["0 of 1 Pod running (1 Pending)"],
    );
    check(&with_pod("{phase: Pending}"), Unknown, &["That is slow"]);
    check(
        &fresh(with_pod(
            "{phase: Running, conditions: [{type: Ready, status: 'False'}]}",
        )),
        Progressing,
        &["1 NotReady"],
    );
    let lagging = started(&["PodsReady=True"]).patch("Job/train", "status: {active: 1, ready: 0}");
    check(
        &as_batch_user(lagging),
        Unknown,
        &["not all of its Pods are ready"],
    );
    check(
        &as_batch_user(started(&["PodsReady=True"])),
        Running,
        &["ready"],
    );
    check(
        &as_batch_user(started(&[]).patch("Job/train", "status: {ready: 1}")),
        Running,
        &[],
    );
    check(
        &as_batch_user(started(&["PodsReady=False"])),
        Unknown,
        &["not all of its Pods are ready"],
    );
}

#[test]
fn checks_hold_a_job_that_has_quota() {
    check(
        &with_checks("{name: disk, state: Pending, message: creating}"),
        Waiting,
        &["disk (creating) has been Pending"],
    );
    check(
        &with_checks("{name: disk, state: Retry}"),
        Waiting,
        &["disk asked for a retry"],
    );
    check(
        &with_checks("{name: disk, state: Rejected}"),
        Blocked,
        &["rejected by admission check disk"],
    );
    let dead = kueue(
        "AdmissionCheck",
        "disk",
        &format!("status: {}", status(&["Active=False X no config"])),
    );
    check(
        &with_checks("{name: disk, state: Pending}").with([dead]),
        Blocked,
        &["is not active: no config"],
    );
}

#[test]
fn a_job_that_stays_suspended_is_a_mismatch() {
    check(
        &world(&admitted("gpus", 2, &[])),
        Blocked,
        &["still suspended"],
    );
}

#[test]
fn a_resource_quota_is_blamed_with_events_or_without() {
    let said =
        r#"Error creating: pods "train-x" is forbidden: exceeded quota: team, requested: pods=1"#;
    check(
        &started(&[]).with([event("Job/train", "Warning", "FailedCreate", said)]),
        Blocked,
        &["ResourceQuota team refuses"],
    );
    let quota =
        "status: {hard: {requests.example.com/gpu: 8}, used: {requests.example.com/gpu: 7}}";
    check(
        &started(&[]).with([object("v1", "ResourceQuota", "lab/team", quota)]),
        Blocked,
        &["ResourceQuota team", "7 of 8 used", "(inferred)"],
    );
}

#[test]
fn an_event_of_an_earlier_namesake_is_no_cause() {
    let old = patched(
        &event(
            "Job/train",
            "Warning",
            "FailedCreate",
            "exceeded quota: team",
        ),
        "involvedObject: {uid: old}",
    );
    assert!(
        !check(&started(&[]).with([old]), Unknown, &["no Pods yet"])
            .text
            .contains("exceeded")
    );
}

#[test]
fn an_unschedulable_pod_waits_only_if_room_can_come() {
    let unplaced = |said: &str| {
        with_pod(&status(&[&format!(
            "PodScheduled=False Unschedulable 0/3 nodes are available: {said}. preemption: no"
        )]))
    };
    assert!(
        !check(
            &unplaced("3 Insufficient cpu"),
            Waiting,
            &["3 Insufficient cpu"]
        )
        .text
        .contains("preemption")
    );
    check(
        &unplaced(r#"persistentvolumeclaim "data" not found"#),
        Blocked,
        &["repair the claim"],
    );
    let failed = event("Pod/train-a", "Warning", "FailedScaleUp", "out of stock");
    check(
        &unplaced("3 Insufficient cpu").with([failed]),
        Blocked,
        &["scale-up failed: out of stock"],
    );
    let tainted = unplaced("3 node(s) had untolerated taint {gpu: true}");
    check(&tainted, Blocked, &["the taint gpu=true", "tolerations:"]);
    let scale_up = event("Pod/train-a", "Normal", "TriggeredScaleUp", "pool 0->1");
    // A promise of a node that is an hour old no longer holds.
    check(
        &tainted.clone().with([scale_up.clone()]),
        Blocked,
        &["the taint gpu=true"],
    );
    check(
        &tainted.with([scale_up.with("lastTimestamp", "2026-01-01T11:58:00Z")]),
        Waiting,
        &["scale-up (pool 0->1)"],
    );
}

#[test]
fn stuck_containers_are_named() {
    let waiting = |reason: &str| {
        let last = "lastState: {terminated: {exitCode: 137, reason: OOMKilled}}";
        with_pod(&format!(
            "{{containerStatuses: [{{name: main, image: 'app:1', restartCount: 4, {last}, state: {{waiting: {{reason: {reason}}}}}}}]}}"
        ))
    };
    check(
        &waiting("ErrImagePull"),
        Blocked,
        &["cannot pull the image app:1"],
    );
    check(
        &waiting("CrashLoopBackOff"),
        Blocked,
        &[
            "killed for lack of memory (OOMKilled",
            "kubectl logs pod/train-a -n lab --container=main --previous",
        ],
    );
    check(
        &waiting("CreateContainerConfigError"),
        Blocked,
        &["cannot start container main"],
    );
    let between = "{phase: Running, containerStatuses: [{name: main, restartCount: 5, state: {terminated: {exitCode: 1}}}]}";
    check(&with_pod(between), Blocked, &["keeps crashing", "code 1"]);
    let unmounted = with_pod("{phase: Pending}").patch("Pod/train-a", "spec: {nodeName: n1}");
    check(
        &unmounted.with([event(
            "Pod/train-a",
            "Warning",
            "FailedMount",
            "secret key not found",
        )]),
        Blocked,
        &["secret key"],
    );
}

#[test]
fn an_ended_job_says_how() {
    check(
        &started(&["Finished=True Succeeded done"]),
        Finished,
        &["succeeded 60m ago"],
    );
    check(
        &started(&["Finished=True FailedToStart conflict"]),
        Failed,
        &["could not start it: conflict"],
    );
    let crashed = pod(
        "train-a",
        &job("lab/train"),
        "{phase: Failed, containerStatuses: [{state: {terminated: {exitCode: 2}}}]}",
    );
    check(
        &started(&["Finished=True Failed backoff limit"]).with([crashed]),
        Failed,
        &["backoff limit", "exited with code 2"],
    );
    check(
        &started(&[]).patch(
            "Job/train",
            &format!("status: {}", status(&["Complete=True"])),
        ),
        Finished,
        &[],
    );
}

#[test]
fn many_events_still_fit_the_screen() {
    let events =
        (0..100).map(|n| event("Job/train", "Normal", &format!("R{n}"), &"long ".repeat(80)));
    assert!(
        check(&with_pod("{phase: Running}").with(events), Running, &[])
            .text
            .contains("+94 more")
    );
}

#[test]
fn a_retry_is_remembered_once_the_check_is_pending_again() {
    let evicted = r#"Evicted=False QuotaReserved Previously: Evicted due to AdmissionCheck in Retry state: "disk" (full)"#;
    let world = with_checks(
        "{name: disk, state: Pending, retryCount: 4, message: 'Reset to Pending after eviction.'}",
    );
    let world = world.patch(
        "Workload/wl-train",
        &format!("status: {}", status(&["QuotaReserved=True", evicted])),
    );
    check(
        &world,
        Waiting,
        &[
            "disk (full) asked for a retry, 4 times so far",
            "check disk has been Pending",
        ],
    );
}

#[test]
fn a_quota_that_demands_limits_is_the_users_to_meet() {
    let quota = object(
        "v1",
        "ResourceQuota",
        "lab/team",
        "spec: {hard: {limits.cpu: 8}}",
    );
    check(
        &started(&[]).with([quota]),
        Blocked,
        &["must specify limits.cpu", "on every container"],
    );
}

#[test]
fn a_workload_says_when_its_job_is_gone() {
    let world = world(&admitted("gpus", 2, &[]));
    assert!(
        !world
            .describe("Workload/wl-train")
            .text
            .contains("not found")
    );
    let orphan = check_of(
        &world.without("Job/train"),
        "Workload/wl-train",
        Unknown,
        &["deleting the Workload"],
    );
    assert!(
        orphan.text.contains("job/train (not found)"),
        "{}",
        orphan.text
    );
}

#[test]
fn a_refusal_outweighs_the_word_that_the_pods_are_ready() {
    let refusal = "pods \"train-b\" is forbidden: exceeded quota: small, requested: pods=1";
    let cluster = started(&["PodsReady=True"])
        .patch(
            "Workload/wl-train",
            "status: {admission: {podSetAssignments: [{name: main, count: 2}]}}",
        )
        .with([pod("train-a", &job("lab/train"), "{phase: Running}")]);
    check(&cluster, Running, &["1 Pod running"]);
    let refused = cluster.with([event("Job/train", "Warning", "FailedCreate", refusal)]);
    check(&refused, Blocked, &["ResourceQuota small refuses its Pods"]);
}

#[test]
fn a_row_reads_the_pods_when_the_jobs_counts_show_one_that_is_not_ready() {
    use crate::base::object::Object;
    use crate::engine::snapshot::Snapshot;
    use crate::engine::summary::{Options, Summariser};

    let crashing = "{phase: Running, containerStatuses: [{name: main, state: {waiting: {reason: CrashLoopBackOff}}}]}";
    let cluster = started(&["PodsReady=True"])
        .patch("Job/train", "status: {active: 2, ready: 1}")
        .with([pod("train-a", &job("lab/train"), crashing)]);
    let summary = check(&cluster, Blocked, &["keeps crashing"]).summary;
    let objects = cluster.objects.iter().cloned().map(Object::new);
    let snapshot = Snapshot::of_objects(objects, Default::default());
    let row =
        Summariser::new(&cluster.catalog(), Options::default()).row(&snapshot, &summary.object);
    assert_eq!(row.finding.state, Blocked);
}
