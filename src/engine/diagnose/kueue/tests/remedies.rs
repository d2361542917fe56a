//! Deactivated, deleted and prebuilt Workloads. Each remedy is one that worked on Kueue v0.19.2.

use State::{Blocked, Progressing, Running, Suspended};

use super::*;

const DELETE: &str = "kubectl delete workload.kueue.x-k8s.io/wl-train -n lab";
const ACTIVATE: &str = r#"-p '{"spec":{"active":true}}'"#;
const PREBUILT: &str = "metadata: {labels: {kueue.x-k8s.io/prebuilt-workload-name: wl-train}}";

fn deactivated(reason: &str) -> FakeCluster {
    let status = status(&[
        &format!("Evicted=True {reason}"),
        &format!("Requeued=False {reason}"),
    ]);
    world(&status).patch("Workload/wl-train", "spec: {active: false}")
}

#[test]
fn only_a_deactivation_by_hand_is_undone_by_setting_active() {
    let by_hand = deactivated("Deactivated The workload is deactivated");
    let text = check(&by_hand, Blocked, &["someone set spec.active", ACTIVATE]).text;
    assert!(!text.contains("delete"), "{text}");

    for (reason, words) in [
        (
            "DeactivatedDueToRequeuingLimitExceeded x",
            "limit of requeuing retries",
        ),
        (
            "DeactivatedDueToMaximumExecutionTimeExceeded x",
            "maximum execution time",
        ),
        (
            "DeactivatedDueToSomethingNew the moon is full",
            "the moon is full",
        ),
        (
            r#"DeactivatedDueToAdmissionCheck due to AdmissionCheck in Rejected state: "budget" (spent)"#,
            "rejected by admission check budget (spent)",
        ),
    ] {
        let world = deactivated(reason);
        let text = check(&world, Blocked, &[words, DELETE]).text;
        assert!(!text.contains(ACTIVATE), "{text}");
        let reactivated = world.patch("Workload/wl-train", "spec: {active: true}");
        check(
            &reactivated,
            Blocked,
            &["does not put it back in line", DELETE],
        );
    }
}

#[test]
fn a_job_that_ran_too_long_gets_a_higher_limit_before_its_new_workload() {
    let world = deactivated("DeactivatedDueToMaximumExecutionTimeExceeded x").patch(
        "Workload/wl-train",
        "spec: {maximumExecutionTimeSeconds: 600}",
    );
    let next = render::next(
        &check(&world, Blocked, &["its limit is 10m"])
            .summary
            .finding,
    );
    let raise = next.find("max-exec-time-seconds=1200").unwrap();
    assert!(raise < next.find(DELETE).unwrap(), "{next}");
}

#[test]
fn the_way_back_depends_on_the_kind_of_job() {
    let world = deactivated("DeactivatedDueToAdmissionCheck x");
    let prebuilt = world.clone().patch("Job/train", PREBUILT);
    let text = check(&prebuilt, Blocked, &["create both anew"]).text;
    assert!(!text.contains(DELETE), "{text}");

    let owned_by = |api_version: &str, kind: &str| {
        let owner = format!("{{apiVersion: {api_version}, kind: {kind}, name: a, uid: a}}");
        let patch = format!("metadata: {{ownerReferences: [{owner}]}}");
        world.clone().patch("Workload/wl-train", &patch)
    };
    check_of(
        &owned_by("apps/v1", "StatefulSet"),
        "Workload/wl-train",
        Blocked,
        &[DELETE, "kubectl rollout restart statefulset/a -n lab"],
    );
    check_of(
        &owned_by("v1", "Pod"),
        "Workload/wl-train",
        Blocked,
        &["create it anew", "kubectl delete pod/a -n lab"],
    );
}

#[test]
fn a_pods_ready_timeout_is_explained_by_the_events_of_the_pod_that_is_gone() {
    let said = "0/1 nodes are available: 1 Insufficient cpu. preemption: not helpful";
    let world = deactivated("DeactivatedDueToRequeuingLimitExceeded x").with([
        event(
            "Job/train",
            "Normal",
            "SuccessfulCreate",
            "Created pod: train-a",
        ),
        event("Pod/train-a", "Warning", "FailedScheduling", said),
        event("Pod/other", "Warning", "FailedMount", "no such Secret"),
    ]);
    check(
        &world,
        Blocked,
        &["FailedScheduling (0/1 nodes are available: 1 Insufficient cpu)"],
    );
}

#[test]
fn a_workload_that_is_being_deleted_does_not_wait_for_quota() {
    let deleted = |time: &str| {
        let patch =
            format!("metadata: {{deletionTimestamp: '{time}', finalizers: [example.com/audit]}}");
        world(&no_fit(IN_USE)).patch("Workload/wl-train", &patch)
    };
    check(
        &deleted("2026-01-01T11:59:50Z"),
        Progressing,
        &["was deleted 10s ago"],
    );
    check(
        &deleted("2026-01-01T11:50:00Z"),
        Blocked,
        &["held by example.com/audit"],
    );
}

#[test]
fn a_prebuilt_workload_needs_a_queue_label_too() {
    let world = world(&admitted("gpus", 2, &[]))
        .patch(
            "Workload/wl-train",
            "metadata: {ownerReferences: null, labels: null}",
        )
        .patch("Job/train", "metadata: {labels: null}")
        .patch("Job/train", PREBUILT);
    check(
        &world,
        Blocked,
        &["--overwrite kueue.x-k8s.io/queue-name=main"],
    );

    let running = world.without("Workload/wl-train").patch(
        "Job/train",
        "{spec: {suspend: false}, status: {active: 1, ready: 1}}",
    );
    check(&running, Running, &[]);
}

#[test]
fn a_prebuilt_workload_of_another_job_is_not_to_be_created() {
    let world = world("{}")
        .without("Workload/wl-train")
        .patch("Job/train", &PREBUILT.replace("wl-train", "wl-hog"));
    let words = [
        "belongs to another job, job/hog",
        "kubectl label job/train -n lab kueue.x-k8s.io/prebuilt-workload-name-",
    ];
    let text = check(&world, Blocked, &words).text;
    assert!(!text.contains("Create that Workload"), "{text}");
}

#[test]
fn only_a_stateful_set_on_hold_is_told_to_scale_up() {
    let world = world(&status(&["QuotaReserved=False OnHold Job is on hold"]));
    let text = check(&world, State::Unknown, &["on hold"]).text;
    assert!(!text.contains("Scale"), "{text}");
    let owner = "metadata: {ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db, uid: db}]}";
    check_of(
        &world.patch("Workload/wl-train", owner),
        "Workload/wl-train",
        Suspended,
        &["kubectl scale statefulset/db -n lab --replicas=1"],
    );
}

#[test]
fn an_inactive_queue_that_names_no_culprit_has_no_blank_in_its_label() {
    for (active, label) in [
        (
            "FlavorNotFound Can't admit new workloads: FlavorNotFound",
            "missing ResourceFlavor",
        ),
        ("AdmissionCheckInactive", "a check is not active"),
        (
            "FlavorNotFound references missing ResourceFlavor(s): [a b].",
            "no ResourceFlavor a",
        ),
    ] {
        let patch = format!("status: {}", status(&[&format!("Active=False {active}")]));
        let outcome = check(
            &world("{}").patch("ClusterQueue/gpus", &patch),
            Blocked,
            &[],
        );
        assert_eq!(outcome.summary.finding.label, label);
    }
}

#[test]
fn a_device_class_that_kueue_does_not_map_names_the_setting() {
    let said = r#"x: Not found: "DeviceClass tpu.example.com is not mapped in DRA configuration""#;
    check(
        &pending::refused("Inadmissible", said),
        Blocked,
        &["DeviceClass tpu.example.com,", "deviceClassMappings"],
    );
}
