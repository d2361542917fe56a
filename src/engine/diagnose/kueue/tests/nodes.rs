//! Quota beside the Nodes, and what a user may not read.

use super::*;
use crate::base::text::squash;

fn node(name: &str, more: &str) -> Value {
    let body =
        format!("{{metadata: {{labels: {{pool: big}}}}, status: {{allocatable: {{{GPU}: 4}}}}}}");
    patched(&object("v1", "Node", name, &body), more)
}

fn pod(place: &str, node: &str, gpus: u32, more: &str) -> Value {
    let pod = object(
        "v1",
        "Pod",
        place,
        &format!("{{spec: {}, status: {{phase: Running}}}}", pod_spec(gpus)),
    );
    patched(&patched(&pod, &format!("spec: {{nodeName: {node}}}")), more)
}

/// Queue `gpus` has a quota of 32 and uses 1. Of its Nodes' 16 GPUs, 5 are free.
fn cluster() -> FakeCluster {
    FakeCluster::default().with([
        cluster_queue("gpus", 32, 1, ""),
        kueue("LocalQueue", "lab/main", "spec: {clusterQueue: gpus}"),
        kueue("ResourceFlavor", "big", "spec: {nodeLabels: {pool: big}}"),
        node("a", "{}"),
        node("b", "{}"),
        node("closed", "spec: {unschedulable: true}"),
        node(
            "dead",
            "status: {conditions: [{type: Ready, status: Unknown}]}",
        ),
        node("elsewhere", "metadata: {labels: {pool: small}}"),
        pod(
            "lab/queued",
            "a",
            1,
            "metadata: {labels: {kueue.x-k8s.io/podset: main}}",
        ),
        pod("ops/burn-in", "b", 2, "{}"),
        pod("ops/done", "b", 2, "status: {phase: Succeeded}"),
        pod("ops/drained", "closed", 4, "{}"),
    ])
}

fn kinds_read(world: &FakeCluster, target: &str) -> Vec<String> {
    let queries = world.describe(target).rounds.concat();
    queries.into_iter().map(|query| query.kind.kind).collect()
}

#[track_caller]
fn check_text(world: &FakeCluster, target: &str, words: &[&str]) {
    let text = squash(&world.describe(target).text);
    for word in words {
        assert!(text.contains(word), "no {word:?} in\n{text}");
    }
}

#[test]
fn free_now_is_no_more_than_the_nodes_have() {
    let words = [
        "FREE NOW FREE QUOTA big example.com/gpu 1/32 5 31",
        "NODES ALLOCATABLE CORDONED NOT READY IN KUEUE OUTSIDE KUEUE FREE big example.com/gpu 4 16 4 4 1 2 5",
    ];
    check_text(&cluster(), "ClusterQueue/gpus", &words);
    check_text(&cluster(), "LocalQueue/main", &["1/32 5 31"]);
}

#[test]
fn many_nodes_take_one_list_of_pods() {
    let world = cluster().with((0..20).map(|n| node(&format!("n{n}"), "{}")));
    check_text(&world, "ClusterQueue/gpus", &["24 96 4 4 1 2 85"]);
    let kinds = kinds_read(&world, "ClusterQueue/gpus");
    assert_eq!(kinds.iter().filter(|kind| *kind == "Pod").count(), 1);
}

#[test]
fn a_flavor_names_the_nodes_and_pods_that_take_from_it() {
    let words = [
        "Cordoned: closed",
        "Not ready: dead",
        "Outside Kueue: ops/burn-in (2 example.com/gpu) On",
    ];
    check_text(&cluster(), "ResourceFlavor/big", &words);
}

#[test]
fn what_cannot_be_read_is_not_shown_as_free() {
    let mut world = cluster();
    world.denied = vec![("Pod", true)];
    let words = [
        "ALLOCATABLE CORDONED NOT READY big example.com/gpu 4 16 4 4",
        "Hidden: Pods in all namespaces",
    ];
    check_text(&world, "ClusterQueue/gpus", &words);
    world.denied = vec![("Node", false)];
    check_text(
        &world,
        "ClusterQueue/gpus",
        &["FREE NOW big example.com/gpu 1/32 31", "Hidden: Nodes"],
    );
}

#[test]
fn nodes_and_pods_are_read_only_when_they_count() {
    let full = cluster()
        .without("ClusterQueue/gpus")
        .with([cluster_queue("gpus", 8, 8, "")]);
    assert!(!kinds_read(&full, "ClusterQueue/gpus").contains(&"Pod".to_owned()));

    let manager = cluster()
        .patch(
            "ClusterQueue/gpus",
            "spec: {admissionChecksStrategy: {admissionChecks: [{name: far}]}}",
        )
        .with([kueue(
            "AdmissionCheck",
            "far",
            "spec: {controllerName: kueue.x-k8s.io/multikueue}",
        )]);
    check_text(
        &manager,
        "ClusterQueue/gpus",
        &["FREE NOW big example.com/gpu 1/32 31"],
    );
    assert!(!kinds_read(&manager, "ClusterQueue/gpus").contains(&"Node".to_owned()));
    assert!(!kinds_read(&world(&no_fit(IN_USE)), "Job/train").contains(&"Node".to_owned()));
}

#[test]
fn a_resource_that_no_node_advertises_does_not_limit_the_quota() {
    let world = FakeCluster::default().with([
        cluster_queue("gpus", 32, 1, ""),
        kueue("ResourceFlavor", "big", "{}"),
        object("v1", "Node", "a", "status: {allocatable: {cpu: 4}}"),
    ]);
    check_text(
        &world,
        "ClusterQueue/gpus",
        &["FREE NOW big example.com/gpu 1/32 31"],
    );
}

#[test]
fn the_hidden_line_leads_to_a_role_that_we_ship() {
    let role = crate::engine::fake_cluster::yaml(include_str!(
        "../../../../../manifests/batch-user/rbac.yaml"
    ));
    let name = role["metadata"]["name"].str();
    let world = world(&no_fit(IN_USE));
    assert!(!world.describe("Job/train").text.contains(name));
    assert!(
        as_batch_user(world)
            .describe("Job/train")
            .text
            .contains(name)
    );
}
