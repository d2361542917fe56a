//! Pods that Kueue queues themselves, alone or as a group.

use State::{Blocked, Failed, Finished, Running, Waiting};

use super::*;

const CRASHED: &str = "{phase: Failed, containerStatuses: [{state: {terminated: {exitCode: 1}}}]}";
const PREEMPTED: &str = "Evicted=True Preempted Preempted to accommodate a workload";

fn queued_pod(name: &str, status: &str) -> Value {
    let body = format!(
        "{{metadata: {{labels: {{kueue.x-k8s.io/queue-name: main}}}}, spec: {}, status: {status}}}",
        pod_spec(1)
    );
    object("v1", "Pod", &format!("lab/{name}"), &body)
}

fn alone(pod_status: &str, conditions: &[&str]) -> FakeCluster {
    let pod = queued_pod("solo", pod_status);
    world("{}").with([workload(&pod, 1, &status(conditions)), pod])
}

/// Group `etl`, whose Pod `a` runs and whose Pod `b` has crashed.
fn group(workload_status: &str) -> FakeCluster {
    let member = "metadata: {labels: {kueue.x-k8s.io/pod-group-name: etl}}";
    let body = format!(
        "{{metadata: {{annotations: {{kueue.x-k8s.io/is-group-workload: 'true'}}, ownerReferences: [
            {{apiVersion: v1, kind: Pod, name: a, uid: uid-a}}, {{apiVersion: v1, kind: Pod, name: b, uid: uid-b}}]}},
          spec: {{queueName: main, podSets: [{{name: main, count: 2}}]}}, status: {workload_status}}}"
    );
    world("{}").with([
        kueue("Workload", "lab/etl", &body),
        patched(&queued_pod("a", "{phase: Running}"), member),
        patched(&queued_pod("b", CRASHED), member),
    ])
}

#[test]
fn a_preempted_pod_has_failed_however_its_workload_ended() {
    let stopped = "{phase: Succeeded, conditions: [{type: TerminationTarget, status: 'True'}]}";
    for ending in ["OwnerNotFound", "Succeeded", "Failed"] {
        let world = alone(stopped, &[PREEMPTED, &format!("Finished=True {ending}")]);
        for target in ["Pod/solo", "Workload/wl-solo"] {
            check_of(
                &world,
                target,
                Failed,
                &["preempted 60m ago", "will not come back"],
            );
        }
    }
    let undisturbed = alone("{phase: Succeeded}", &["Finished=True Succeeded"]);
    check_of(&undisturbed, "Pod/solo", Finished, &[]);
}

#[test]
fn a_pod_that_was_evicted_behind_its_gate_goes_back_in_line() {
    let refusal =
        format!("QuotaReserved=False Pending couldn't assign flavors to pod set main: {IN_USE}");
    let world = alone("{phase: Pending}", &[PREEMPTED, &refusal]);
    check_of(&world, "Pod/solo", Waiting, &["preempted", "now needs"]);
}

#[test]
fn a_group_has_succeeded_only_if_all_of_its_pods_have() {
    let ended = |counts: &str| {
        group(&status(&[&format!(
            "Finished=True Succeeded Pods succeeded: {counts}."
        )]))
    };
    check_of(
        &ended("0/2"),
        "Workload/etl",
        Failed,
        &["2 of its 2 Pods failed"],
    );
    check_of(
        &as_batch_user(ended("1/2")),
        "Workload/etl",
        Failed,
        &["1 of its 2 Pods failed"],
    );
    check_of(&ended("2/2"), "Workload/etl", Finished, &[]);
}

#[test]
fn a_group_that_lacks_a_pod_needs_a_person() {
    let world = group(&admitted(
        "gpus",
        2,
        &["WaitingForReplacementPods=True PodsFailed"],
    ));
    for target in ["Pod/a", "Workload/etl"] {
        check_of(
            &world,
            target,
            Blocked,
            &["Pod b failed", "keeps its quota", "pod-group-name=etl"],
        );
    }
    check_of(
        &as_batch_user(world),
        "Workload/etl",
        Blocked,
        &["a Pod failed or was deleted"],
    );

    let replaced = group(&admitted(
        "gpus",
        2,
        &["WaitingForReplacementPods=False PodsReady"],
    ));
    check_of(&replaced, "Pod/a", Running, &[]);
}

#[test]
fn an_evicted_group_is_out_of_the_line_until_it_has_new_pods() {
    let world = group(&status(&[
        PREEMPTED,
        "Requeued=True Preempted",
        "WaitingForReplacementPods=True Preempted",
    ]));
    let text = check_of(
        &world,
        "Workload/etl",
        Blocked,
        &["preempted", "until they are replaced"],
    )
    .text;
    assert!(!text.contains("1st") && !text.contains("2nd"), "{text}");

    let kept = format!(
        "{{metadata: {{deletionTimestamp: '{EARLIER}', finalizers: [kueue.x-k8s.io/managed]}}, status: {}}}",
        status(&["TerminationTarget=True"])
    );
    check_of(
        &world.patch("Pod/b", &kept),
        "Pod/b",
        Blocked,
        &["until they are replaced"],
    );
}
