//! Deployments whose Pods wait for quota that their other Pods hold.

use super::*;

/// Deployment `web` runs 2 Pods of 1 GPU, and a third of this revision waits. Others hold the rest
/// of the queue's quota.
fn deployment(quota: u32, replicas: u32, revision: &str) -> FakeCluster {
    let body = format!(
        "{{metadata: {{labels: {{kueue.x-k8s.io/queue-name: main}}}}, spec: {{replicas: {replicas}}}, status: {{availableReplicas: 2}}}}"
    );
    let web = object("apps/v1", "Deployment", "lab/web", &body);
    let set = |revision: &str| {
        owned(
            &object(
                "apps/v1",
                "ReplicaSet",
                &format!("lab/web-{revision}"),
                "{}",
            ),
            &web,
        )
    };
    let mut objects = vec![web.clone(), set("old"), set("new")];
    for (name, revision) in [("a", "old"), ("b", "old"), ("c", revision)] {
        let (phase, status) = match name {
            "c" => ("Pending", no_fit(IN_USE)),
            _ => ("Running", admitted("gpus", 1, &["PodsReady=True"])),
        };
        let body = format!(
            "{{metadata: {{labels: {{pod-template-hash: {revision}}}}}, status: {{phase: {phase}}}}}"
        );
        let pod = owned(
            &object("v1", "Pod", &format!("lab/{name}"), &body),
            &set(revision),
        );
        objects.extend([workload(&pod, 1, &status), pod]);
    }
    objects.extend([
        kueue("LocalQueue", "lab/main", "spec: {clusterQueue: gpus}"),
        cluster_queue("gpus", quota, quota, ""),
    ]);
    FakeCluster::default().with(objects)
}

#[track_caller]
fn verdict(world: &FakeCluster, target: &str, state: State) -> String {
    let outcome = world.describe(target);
    assert_eq!(outcome.summary.finding.state, state, "{}", outcome.text);
    crate::base::text::squash(&outcome.text)
}

#[test]
fn a_rollout_that_may_stop_no_old_pod_is_deadlocked() {
    for target in ["Deployment/web", "Pod/c", "Workload/wl-c"] {
        let text = verdict(&deployment(2, 2, "new"), target, State::Blocked);
        assert!(
            text.contains("its 2 old Pods keep the quota")
                && text.contains(r#"{"maxUnavailable":1}"#),
            "{text}"
        );
    }
}

#[test]
fn a_rollout_that_can_go_on_only_waits() {
    let deadlocked = deployment(2, 2, "new");
    let may_stop = "spec: {strategy: {rollingUpdate: {maxUnavailable: '50%'}}}";
    verdict(
        &deadlocked.clone().patch("Deployment/web", may_stop),
        "Pod/c",
        State::Waiting,
    );
    let stopping = "metadata: {deletionTimestamp: '2026-01-01T12:00:10Z'}";
    verdict(
        &deadlocked.patch("Pod/a", stopping),
        "Pod/c",
        State::Waiting,
    );

    // Another job holds the third GPU, and will end.
    let text = verdict(&deployment(3, 2, "new"), "Pod/c", State::Waiting);
    assert!(text.contains("let it stop one of them first"), "{text}");
}

#[test]
fn more_replicas_than_the_quota_never_start() {
    for revision in ["old", "new"] {
        let text = verdict(
            &deployment(2, 3, revision),
            "Deployment/web",
            State::Blocked,
        );
        assert!(
            text.contains("kubectl scale deployment/web -n lab --replicas=2"),
            "{text}"
        );
    }
    verdict(&deployment(3, 3, "old"), "Deployment/web", State::Waiting);
    // The next Pod fits once another job ends, but the last never will.
    verdict(&deployment(3, 4, "old"), "Deployment/web", State::Blocked);
}
