use crate::engine::fake_cluster::{FakeCluster, yaml};
use crate::engine::model::State::{self, *};
use crate::engine::render;

/// Describes a Pod with this status, and checks its state, its reason and a part of its message.
#[track_caller]
fn check(status: &str, state: State, reason: &str, words: &str) {
    let metadata = "{name: web-1, namespace: shop, uid: web-1}";
    let pod = yaml(&format!(
        "{{apiVersion: v1, kind: Pod, metadata: {metadata}, status: {status}}}"
    ));
    let outcome = FakeCluster::default().with([pod]).describe("Pod/web-1");
    let finding = &outcome.summary.finding;
    assert_eq!(
        (finding.state, finding.reason.as_str()),
        (state, reason),
        "{}",
        outcome.text
    );
    assert!(render::message(finding).contains(words), "{}", outcome.text);
}

fn with_container(status: &str) -> String {
    format!("{{phase: Running, containerStatuses: [{{name: app, image: 'app:1', {status}}}]}}")
}

#[test]
fn a_container_that_needs_a_person_blocks_its_pod() {
    let crash = "state: {waiting: {reason: CrashLoopBackOff}}, restartCount: 5, \
                 lastState: {terminated: {exitCode: 137, reason: OOMKilled}}";
    check(
        &with_container(crash),
        Blocked,
        "CrashLoopBackOff",
        "code 137 (OOMKilled)",
    );
    let pull = "state: {waiting: {reason: ErrImagePull}}";
    check(
        &with_container(pull),
        Blocked,
        "ErrImagePull",
        "cannot pull the image app:1",
    );
}

#[test]
fn a_pod_on_its_way_is_no_trouble() {
    let creating = with_container("state: {waiting: {reason: ContainerCreating}}");
    check(&creating, Progressing, "ContainersNotReady", "not ready");
    let unplaced =
        "{phase: Pending, conditions: [{type: PodScheduled, status: 'False', message: no node}]}";
    check(unplaced, Waiting, "NotScheduled", "no node");
    check(
        "{phase: Running, conditions: [{type: Ready, status: 'True'}]}",
        Running,
        "Ready",
        "ready",
    );
}

#[test]
fn a_pod_that_has_ended_says_how() {
    check("{phase: Succeeded}", Finished, "Succeeded", "exited with 0");
    let evicted = "{phase: Failed, reason: Evicted, message: low on memory}";
    check(evicted, Failed, "Evicted", "low on memory (Evicted)");
    let exited = with_container("state: {terminated: {exitCode: 3, reason: Error}}");
    check(
        &exited.replace("Running", "Failed"),
        Failed,
        "ContainerFailed",
        "container app exited with code 3",
    );
}
