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
        "OOMKilled",
        "(OOMKilled, no limit), 5 times",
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

/// Describes a Pod that is two hours old by the fake clock, which stands at 2026-01-01T12:00:00Z.
/// `others` are the rest of the cluster. With none, Nodes may not be read.
#[track_caller]
fn check_among(pod: &str, others: &[&str], state: State, words: &str) {
    let metadata =
        "{name: web-1, namespace: shop, uid: web-1, creationTimestamp: '2026-01-01T10:00:00Z'}";
    let pod = yaml(&format!(
        "{{apiVersion: v1, kind: Pod, metadata: {metadata}, {pod}}}"
    ));
    let mut cluster = FakeCluster::default()
        .with([pod])
        .with(others.iter().map(|other| yaml(other)));
    if others.is_empty() {
        cluster.denied = vec![("Node", false)];
    }
    let outcome = cluster.describe("Pod/web-1");
    let finding = &outcome.summary.finding;
    let verdict = format!("{} {}", render::message(finding), render::next(finding));
    assert!(
        finding.state == state && verdict.contains(words),
        "{}",
        outcome.text
    );
}

fn warning(reason: &str, message: &str) -> String {
    format!(
        "{{apiVersion: v1, kind: Event, metadata: {{name: e, namespace: shop}}, type: Warning, count: 30,
          involvedObject: {{kind: Pod, name: web-1, uid: web-1}}, reason: {reason}, message: '{message}'}}"
    )
}

#[test]
fn without_the_nodes_only_known_words_of_the_scheduler_decide() {
    for (obstacles, state, words) in [
        (
            "2 Insufficient cpu, 1 node(s) had untolerated taint(s)",
            Unknown,
            "if any is large enough",
        ),
        (
            "3 node(s) didn''t match pod topology spread constraints",
            Waiting,
            "when a node has room",
        ),
        (
            "3 node(s) didn''t match pod topology spread constraints (missing required label)",
            Blocked,
            "to label the nodes",
        ),
        (
            "3 cannot allocate all claims. still not schedulable",
            Waiting,
            "when a node has room",
        ),
        (
            "3 node(s) had untolerated taint {gpu: yes}",
            Blocked,
            "tolerations: [{key: \"gpu\"",
        ),
        (
            "3 node(s) had untolerated taint {node.kubernetes.io/not-ready: }",
            Waiting,
            "when a node is ready",
        ),
        (
            "3 node(s) had untolerated taint(s)",
            Unknown,
            "cannot be told",
        ),
        (
            "3 node(s) didn''t match Pod''s node affinity/selector",
            Blocked,
            "no node matches",
        ),
        (
            "3 node(s) had volume node affinity conflict",
            Blocked,
            "reach its volume",
        ),
        (
            "pod group is not ready, 1 Pending, 2 minAvailable",
            Waiting,
            "whole group",
        ),
        ("3 node(s) disliked it", Unknown, "3 node(s) disliked it"),
    ] {
        let condition = format!(
            "{{type: PodScheduled, status: 'False', reason: Unschedulable, message: '0/3 nodes are available: {obstacles}.'}}"
        );
        check_among(
            &format!("status: {{phase: Pending, conditions: [{condition}]}}"),
            &[],
            state,
            words,
        );
    }
}

#[test]
fn what_the_kubelet_tells_only_in_events_is_found() {
    let creating =
        "spec: {nodeName: n1}, status: {phase: Pending, containerStatuses: [{name: app}]}";
    let mount = warning(
        "FailedMount",
        "MountVolume.SetUp failed for volume \"v\" : configmap \"site\" not found",
    );
    check_among(
        creating,
        &[&mount],
        Blocked,
        "cannot mount a volume: ConfigMap site does not exist",
    );

    let unready = "spec: {nodeName: n1}, status: {phase: Running, conditions: [{type: Ready, status: 'False'}],
                   containerStatuses: [{name: app, ready: false}]}";
    let readiness = warning("Unhealthy", "Readiness probe failed: connection refused");
    check_among(
        unready,
        &[&readiness],
        Blocked,
        "container app fails its probe: Readiness probe failed",
    );
    check_among(unready, &[], Unknown, "That is slow");

    let killed = "spec: {containers: [{name: app, livenessProbe: {periodSeconds: 5}}]}, status: {phase: Running,
        containerStatuses: [{name: app, state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 143}}}]}";
    check_among(
        killed,
        &[&warning("Unhealthy", "Liveness probe failed: timeout")],
        Blocked,
        "killed by its probe",
    );
}

#[test]
fn a_missing_key_and_a_crashing_init_container_are_named() {
    let waiting =
        "{reason: CreateContainerConfigError, message: couldn't find key url in Secret shop/db}";
    let status = with_container(&format!("state: {{waiting: {waiting}}}"));
    check_among(
        &format!("status: {status}"),
        &[],
        Blocked,
        "Secret db has no key url",
    );
    let init =
        "spec: {initContainers: [{name: migrate}]}, status: {phase: Pending, initContainerStatuses:
                [{name: migrate, restartCount: 4, state: {terminated: {exitCode: 1}}}]}";
    check_among(
        init,
        &[],
        Blocked,
        "init container migrate exited with code 1",
    );
}

#[test]
fn a_pod_on_a_silent_node_is_out_of_reach() {
    let pod = "spec: {nodeName: n1}, status: {phase: Running, conditions: [{type: Ready, status: 'False'}],
               containerStatuses: [{name: app, ready: true}]}";
    let node = "{apiVersion: v1, kind: Node, metadata: {name: n1}, status: {conditions: [{type: Ready,
                status: Unknown, message: Kubelet stopped posting node status., lastTransitionTime: '2026-01-01T11:00:00Z'}]}}";
    check_among(
        pod,
        &[node],
        Blocked,
        "Node n1 has not been ready for 60m (Kubelet stopped posting node status)",
    );
}

/// A Pod with one readiness gate and one container, which is not Ready and has these conditions too.
fn with_readiness_gate(container_is_ready: bool, conditions: &str) -> String {
    format!(
        "spec: {{nodeName: n1, readinessGates: [{{conditionType: example.com/lb}}]}},
         status: {{phase: Running, containerStatuses: [{{name: app, ready: {container_is_ready}}}],
                   conditions: [{{type: Ready, status: 'False'}}, {conditions}]}}"
    )
}

#[test]
fn an_unmet_readiness_gate_blocks_its_pod_after_the_warm_up() {
    for (conditions, state, words) in [
        (
            "",
            Blocked,
            "readiness gate example.com/lb has no condition",
        ),
        (
            "{type: example.com/lb, status: 'False', message: no healthy target}",
            Blocked,
            "readiness gate example.com/lb is False: no healthy target",
        ),
        (
            "{type: ContainersReady, status: 'True', lastTransitionTime: '2026-01-01T11:50:01Z'}",
            Progressing,
            "not ready yet, as readiness gate example.com/lb",
        ),
        (
            "{type: ContainersReady, status: 'True', lastTransitionTime: '2026-01-01T11:50:00Z'}",
            Blocked,
            "for 10m",
        ),
    ] {
        check_among(&with_readiness_gate(true, conditions), &[], state, words);
    }
}

#[test]
fn a_readiness_gate_is_not_blamed_if_it_is_met_or_a_container_is_unready() {
    let met = with_readiness_gate(true, "{type: example.com/lb, status: 'True'}");
    check_among(&met, &[], Progressing, "containers are not ready");
    check_among(
        &with_readiness_gate(false, ""),
        &[],
        Unknown,
        "That is slow",
    );
}

#[test]
fn a_young_pod_does_not_hide_one_that_has_long_been_stuck() {
    use crate::base::object::Object;

    let unready = |name: &str, since: &str, is_container_ready: bool| {
        Object::new(yaml(&format!(
            "{{apiVersion: v1, kind: Pod, metadata: {{name: {name}}}, status: {{phase: Running,
              conditions: [{{type: Ready, status: 'False', lastTransitionTime: '2026-01-01T{since}:00Z'}}],
              containerStatuses: [{{name: app, ready: {is_container_ready}}}]}}}}"
        )))
    };
    let pods = [
        unready("a", "11:59", false),
        unready("b", "11:00", false),
        unready("c", "11:30", true),
    ];
    let groups: Vec<_> = super::unwell_groups(&pods)
        .iter()
        .map(|group| (group.first.name(), group.others))
        .collect();
    assert_eq!(groups, [("c", 0), ("b", 1)]);
}

#[test]
fn a_node_that_is_down_waits_at_first_and_then_needs_a_person() {
    for (since, state) in [("11:58", Waiting), ("11:00", Blocked)] {
        let ready = format!(
            "{{type: Ready, status: 'False', lastTransitionTime: '2026-01-01T{since}:00Z'}}"
        );
        let node = yaml(&format!(
            "{{apiVersion: v1, kind: Node, metadata: {{name: n1}}, status: {{conditions: [{ready}]}}}}"
        ));
        let finding = FakeCluster::default()
            .with([node])
            .describe("Node/n1")
            .summary
            .finding;
        assert_eq!(
            (finding.state, finding.reason.as_str()),
            (state, "NodeNotReady")
        );
    }
}

#[test]
fn a_host_port_that_lasting_pods_hold_on_every_node_never_frees() {
    let port = "containers: [{ports: [{hostPort: 80}]}]";
    for (nodes, restart_policy, state, words) in [
        (
            1,
            "Always",
            Blocked,
            "hostPort 80 is held by a Pod that does not end, such as web-0",
        ),
        (1, "Never", Waiting, "when a node has room"),
        (2, "Always", Waiting, "when a node has room"),
    ] {
        let holder = format!(
            "{{apiVersion: v1, kind: Pod, metadata: {{name: web-0, namespace: shop}},
              spec: {{nodeName: n1, restartPolicy: {restart_policy}, {port}}}, status: {{phase: Running}}}}"
        );
        let pod = format!(
            "spec: {{{port}}}, status: {{phase: Pending, conditions: [{{type: PodScheduled, status: 'False',
             reason: Unschedulable, message: \"0/2 nodes are available: {nodes} node(s) didn't have free ports\"}}]}}"
        );
        check_among(&pod, &[&holder], state, words);
    }
}

#[test]
fn an_image_that_would_run_as_root_needs_another_user() {
    let waiting = "{reason: CreateContainerConfigError, message: container has runAsNonRoot and image will run as root}";
    let status = with_container(&format!("state: {{waiting: {waiting}}}"));
    check_among(&format!("status: {status}"), &[], Blocked, "Set runAsUser");
}
