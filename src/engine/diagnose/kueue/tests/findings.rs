//! What scripts read in a finding: its reason code, its subjects, its basis and its kinds of steps.

use super::pending::{TOO_LARGE, ahead, refused};
use super::*;
use crate::engine::model::{Basis, Finding, Step};

const TAINT: &str = "untolerated taint {spot true NoSchedule <nil>} in flavor big";
const AFFINITY: &str = "flavor big doesn't match node affinity";

fn finding(world: &FakeCluster) -> Finding {
    world.describe("Job/train").summary.finding
}

/// `Kind/name` for each object from the one that was asked about to the one at fault.
fn subjects(finding: &Finding) -> Vec<String> {
    let mut names = Vec::new();
    for part in finding.chain() {
        let subject = part.subject.as_ref().unwrap();
        names.push(format!("{}/{}", subject.kind, subject.name));
    }
    names.dedup();
    names
}

/// Checks that the job and its Workload give the same reason, and lead to the same object.
#[track_caller]
fn check_cause(world: &FakeCluster, reason: &str, at_fault: Option<&str>) {
    let mut expected = vec!["Job/train", "Workload/wl-train"];
    expected.extend(at_fault);
    for start in 0..2 {
        let finding = world.describe(expected[start]).summary.finding;
        assert_eq!(subjects(&finding), expected[start..]);
        for part in finding.chain() {
            assert_eq!(part.reason, reason);
        }
    }
}

fn inactive_queue() -> FakeCluster {
    let closed = status(&["Active=False ClusterQueueIsInactive"]);
    refused("Inadmissible", "ClusterQueue gpus is inactive")
        .patch("LocalQueue/main", &format!("status: {closed}"))
}

fn tainted(words: &str) -> FakeCluster {
    let taints = "spec: {nodeTaints: [{key: spot, value: 'true', effect: NoSchedule}]}";
    world(&no_fit(words)).patch("ResourceFlavor/big", taints)
}

#[test]
fn each_obstacle_has_its_own_reason() {
    for (words, reason) in [
        (IN_USE, "WaitingForQuota"),
        (TOO_LARGE, "ExceedsMaxQuota"),
        (TAINT, "TaintNotTolerated"),
        (AFFINITY, "NodeAffinityMismatch"),
        (
            "resource cpu unavailable in ClusterQueue",
            "ResourceNotCovered",
        ),
        ("flavor big not found", "NoMatchingFlavor"),
        ("the moon is full", "NotAdmitted"),
    ] {
        check_cause(&tainted(words), reason, None);
    }
    check_cause(
        &refused("Misconfigured", "the moon is full"),
        "Misconfigured",
        None,
    );
}

#[test]
fn of_several_obstacles_the_one_with_the_remedy_gives_the_reason() {
    let words = format!("flavor cheap doesn't match node affinity, {TOO_LARGE}");
    check_cause(&world(&no_fit(&words)), "ExceedsMaxQuota", None);
}

#[test]
fn an_inactive_queue_is_at_fault_for_its_own_reason() {
    for (given, reason) in [
        ("FlavorNotFound", "FlavorNotFound"),
        ("AdmissionCheckNotFound", "AdmissionCheckNotFound"),
        ("AdmissionCheckInactive", "AdmissionCheckInactive"),
        ("TopologyNotFound", "TopologyNotFound"),
        ("Unheard", "ClusterQueueIsInactive"),
    ] {
        let fault = status(&[&format!("Active=False {given} it lacks thing(s): x")]);
        let world = inactive_queue().patch("ClusterQueue/gpus", &format!("status: {fault}"));
        check_cause(&world, reason, Some("ClusterQueue/gpus"));
    }
}

#[test]
fn a_stopped_queue_is_at_fault() {
    for (queue, reason) in [
        ("LocalQueue/main", "LocalQueueStopped"),
        ("ClusterQueue/gpus", "ClusterQueueStopped"),
    ] {
        let world = inactive_queue().patch(queue, "spec: {stopPolicy: Hold}");
        check_cause(&world, reason, Some(queue));
    }
}

#[test]
fn a_missing_queue_is_named_in_full() {
    for (queue, reason, namespace) in [
        ("LocalQueue/main", "LocalQueueDoesNotExist", Some("lab")),
        ("ClusterQueue/gpus", "ClusterQueueDoesNotExist", None),
    ] {
        let world = world("{}").without(queue);
        check_cause(&world, reason, Some(queue));
        let subject = finding(&world)
            .chain()
            .last()
            .unwrap()
            .subject
            .clone()
            .unwrap();
        assert!(
            subject.api_version.starts_with("kueue.x-k8s.io/"),
            "{subject:?}"
        );
        assert_eq!(subject.namespace.as_deref(), namespace);
    }
}

#[test]
fn an_inactive_check_is_at_fault() {
    let reserved = format!(
        "{{conditions: {}, admissionChecks: [{{name: budget, state: Pending}}]}}",
        conditions(&["QuotaReserved=True"])
    );
    let world = world(&reserved);
    check_cause(&world, "AdmissionCheckPending", None);
    let body = format!("status: {}", status(&["Active=False"]));
    let world = world.with([kueue("AdmissionCheck", "budget", &body)]);
    check_cause(
        &world,
        "AdmissionCheckInactive",
        Some("AdmissionCheck/budget"),
    );
}

#[test]
fn a_limit_range_is_at_fault_where_it_can_be_read() {
    let spec = "spec: {limits: [{type: Container, max: {example.com/gpu: 1}}]}";
    let world = refused("Pending", "resources didn't satisfy LimitRange constraints")
        .with([object("v1", "LimitRange", "lab/caps", spec)]);
    check_cause(&world, "OutsideLimitRange", Some("LimitRange/caps"));
    check_cause(&as_batch_user(world), "OutsideLimitRange", None);
}

#[test]
fn what_a_job_with_no_workload_lacks_is_at_fault() {
    for (label, reason, missing) in [
        (
            "priority-class",
            "PriorityClassNotFound",
            "WorkloadPriorityClass/x",
        ),
        (
            "prebuilt-workload-name",
            "PrebuiltWorkloadNotFound",
            "Workload/x",
        ),
    ] {
        let labels = format!("metadata: {{labels: {{kueue.x-k8s.io/{label}: x}}}}");
        let world = world("{}")
            .without("Workload/wl-train")
            .patch("Job/train", &labels);
        let finding = finding(&world);
        assert_eq!(finding.reason, reason);
        assert_eq!(subjects(&finding), ["Job/train", missing]);
    }
}

#[test]
fn a_strict_queue_leads_to_its_head() {
    let world = world("{}")
        .patch("ClusterQueue/gpus", "spec: {queueingStrategy: StrictFIFO}")
        .with([ahead(9, TOO_LARGE)]);
    let finding = finding(&world);
    assert_eq!(finding.reason, "BehindBlockedHead");
    assert_eq!(
        subjects(&finding),
        ["Job/train", "Workload/wl-train", "Workload/wl-first"]
    );
    assert_eq!(finding.chain().last().unwrap().reason, "ExceedsMaxQuota");
}

#[test]
fn a_finding_that_lacks_evidence_is_incomplete() {
    let mut no_workloads = world("{}");
    no_workloads.denied = vec![("Workload", false)];
    let running = world(&admitted("gpus", 2, &[])).patch("Job/train", "spec: {suspend: false}");
    let topology = world(&no_fit(
        "topology \"t\" doesn't allow to fit any of 1 pod(s)",
    ));
    for (world, reason) in [
        (no_workloads, "WorkloadNotRead"),
        (as_batch_user(inactive_queue()), "ClusterQueueIsInactive"),
        (as_batch_user(running), "PodsNotReady"),
        (as_batch_user(topology), "TopologyPlacementFailed"),
    ] {
        let finding = finding(&world);
        assert_eq!(
            (finding.reason.as_str(), finding.basis),
            (reason, Basis::Incomplete)
        );
    }
}

#[test]
fn a_command_or_a_toleration_is_a_step_of_its_own() {
    let steps = finding(&world(&no_fit(AFFINITY))).steps;
    assert_eq!(
        steps[1..],
        [Step::Command(
            "kubectl precis localqueue/main -n lab".into()
        )]
    );
    let toleration = r#"tolerations: [{key: "spot", operator: Exists, effect: NoSchedule}]"#;
    let steps = finding(&tainted(TAINT)).steps;
    assert_eq!(steps[1..], [Step::Advice(toleration.into())]);
}
