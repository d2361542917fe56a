//! Pods that fit the quota and not the topology: `train` wants 2 Pods of 2 GPUs in one rack, and
//! each Node has 2 GPUs.

use State::{Blocked, Unknown, Waiting};

use super::*;

fn node(name: &str, rack: &str) -> Value {
    let body = format!(
        "{{metadata: {{labels: {{pool: big, rack: {rack}}}}}, status: {{allocatable: {{{GPU}: 2}}}}}}"
    );
    object("v1", "Node", name, &body)
}

fn asking(request: &str) -> FakeCluster {
    let set = format!(
        "{{name: main, count: 2, topologyRequest: {request}, template: {{spec: {}}}}}",
        pod_spec(2)
    );
    world(&no_fit(
        r#"topology "hall" allows to fit only 1 out of 2 pod(s)"#,
    ))
    .patch("ResourceFlavor/big", "spec: {topologyName: hall}")
    .patch("Workload/wl-train", &format!("spec: {{podSets: [{set}]}}"))
}

fn one_rack() -> FakeCluster {
    asking("{required: rack}").with([node("a", "r1"), node("b", "r1")])
}

/// A Pod on Node `b` that Kueue did not start, with a controller of this kind.
fn outsider(kind: &str) -> Value {
    let owner = object("apps/v1", kind, "ops/owner", "{}");
    let body = format!("{{spec: {}, status: {{phase: Running}}}}", pod_spec(1));
    let pod = owned(&object("v1", "Pod", "ops/probe", &body), &owner);
    patched(&pod, "spec: {nodeName: b}")
}

#[test]
fn it_is_too_small_only_if_idle_nodes_would_not_do() {
    let apart = asking("{required: rack}").with([node("a", "r1"), node("b", "r2")]);
    check(&apart, Blocked, &["2 Pods in one rack", "every node idle"]);
    check(&one_rack(), Waiting, &["other jobs use those nodes"]);
    check(&as_batch_user(one_rack()), Unknown, &["topology \"hall\""]);
}

#[test]
fn each_slice_must_fit_one_domain() {
    let slices = "{podSetSliceRequiredTopology: rack, podSetSliceSize: 2}";
    let world = asking(slices).with([node("a", "r1")]);
    check(
        &world.clone().with([node("b", "r2")]),
        Blocked,
        &["each slice of 2 Pods in one rack"],
    );
    check(&world.with([node("b", "r1")]), Waiting, &[]);
}

#[test]
fn a_node_that_is_out_of_service_is_named_and_the_job_is_not_blamed() {
    let spare_rack = [node("c", "r2"), node("d", "r2")]
        .map(|node| patched(&node, "spec: {unschedulable: true}"));
    let cordoned = one_rack()
        .patch("Node/b", "spec: {unschedulable: true}")
        .with(spare_rack);
    let text = check(
        &cordoned,
        Waiting,
        &["Node b is cordoned", "kubectl uncordon node/b"],
    )
    .text;
    assert!(!text.contains("Node c"), "{text}");

    let dead = one_rack().patch("Node/b", &format!("status: {}", status(&["Ready=Unknown"])));
    let text = check(&dead, Waiting, &["Node b is not ready"]).text;
    assert!(
        !text.contains("uncordon") && !text.contains("Submit"),
        "{text}"
    );
}

#[test]
fn a_pod_outside_kueue_is_waited_for_only_if_it_ends() {
    let beside = |pod: Value| one_rack().with([pod]);
    check(&beside(outsider("Job")), Waiting, &["ops/pod/probe on b"]);
    check(
        &beside(outsider("ReplicaSet")),
        Blocked,
        &["ops/pod/probe on b", "will not end"],
    );
    check(
        &beside(outsider("DaemonSet")),
        Blocked,
        &["beside their DaemonSets' Pods"],
    );
    for harmless in [
        "status: {phase: Succeeded}",
        "metadata: {annotations: {kueue.x-k8s.io/workload: w}}",
    ] {
        let pod = patched(&outsider("ReplicaSet"), harmless);
        check(&beside(pod), Waiting, &["other jobs use those nodes"]);
    }
}

#[test]
fn nodes_count_only_with_a_label_for_every_level() {
    let levels = "spec: {levels: [{nodeLabel: island}, {nodeLabel: rack}]}";
    let world = one_rack().with([kueue("Topology", "hall", levels)]);
    check(&world, Blocked, &["island is missing on a and b"]);
    let rackless = world
        .patch("Topology/hall", "spec: {levels: [{nodeLabel: rack}]}")
        .patch("Node/b", "metadata: {labels: {rack: null}}");
    check(&rackless, Blocked, &["rack is missing on b"]);
    check(
        &asking("{required: rack}"),
        Blocked,
        &["no Node has the labels of flavor big"],
    );
}

#[test]
fn a_request_that_contradicts_itself_never_fits() {
    let said = "podset slice topology block is above the podset topology rack";
    check(&world(&no_fit(said)), Blocked, &[said, "annotations"]);
}

#[test]
fn a_topology_whose_nodes_are_all_excluded_is_not_merely_busy() {
    let said = r#"topology "hall" doesn't allow to fit any of 1 pod(s). Total nodes: 4; excluded: affinity: 1, taint "a=b:NoSchedule": 3"#;
    check(
        &as_batch_user(world(&no_fit(said))),
        Blocked,
        &["tolerations and a node selector"],
    );
}
