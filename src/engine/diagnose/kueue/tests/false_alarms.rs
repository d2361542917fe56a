//! Jobs that are fine, though a message of Kueue's or a plain comparison says that they are not.

use State::{Blocked, Unknown, Waiting};

use super::pending::{TOO_LARGE, ahead, refused, wanting};
use super::*;

const MISMATCH: &str = "workload namespace doesn't match ClusterQueue selector";
const BLOCKADE: &str = "waiting for all admitted workloads to be in PodsReady condition";
const STRICT: &str = "spec: {queueingStrategy: StrictFIFO}";

fn with_pod_spec(world: FakeCluster, target: &str, count: u32, spec: &str) -> FakeCluster {
    let set = format!("{{name: main, count: {count}, template: {{spec: {spec}}}}}");
    world.patch(target, &format!("spec: {{podSets: [{set}]}}"))
}

#[test]
fn a_message_that_the_queue_contradicts_is_not_believed() {
    let too_large = TOO_LARGE.replace("(9)", "(2)").replace("(8)", "(1)");
    for world in [
        refused("Inadmissible", "ClusterQueue gpus is inactive"),
        refused("Inadmissible", "LocalQueue main doesn't exist"),
        refused("Pending", MISMATCH),
        world(&no_fit(&too_large)),
        world(&no_fit(
            "resource example.com/gpu unavailable in ClusterQueue",
        )),
        world(&no_fit(
            "untolerated taint {spot true NoSchedule <nil>} in flavor big",
        )),
    ] {
        check(
            &world,
            Waiting,
            &["not tried since its queue changed", "1 of 8 is free"],
        );
    }
    let resumed = refused("Inadmissible", "ClusterQueue gpus is inactive").with([ahead(2, IN_USE)]);
    check(
        &as_batch_user(resumed),
        Waiting,
        &["same shape as job/first"],
    );
}

#[test]
fn a_twin_that_is_ahead_has_the_newer_message() {
    let beside = |twin: Value| as_batch_user(world(&no_fit(TOO_LARGE)).with([twin]));
    check(
        &beside(ahead(2, IN_USE)),
        Waiting,
        &["same shape as job/first"],
    );
    check(&beside(ahead(2, TOO_LARGE)), Blocked, &[]);
    check(&beside(ahead(1, IN_USE)), Blocked, &[]);
    check(
        &beside(patched(&ahead(2, IN_USE), "spec: {priority: -1}")),
        Blocked,
        &[],
    );
}

#[test]
fn a_quota_that_was_lowered_ends_the_wait() {
    let counted =
        format!("status: {{resourceRequests: [{{name: main, resources: {{{GPU}: 2}}}}]}}");
    let world = world(&no_fit(IN_USE))
        .patch("Workload/wl-train", &counted)
        .without("ClusterQueue/gpus");
    check(
        &world.clone().with([cluster_queue("gpus", 1, 1, "")]),
        Blocked,
        &["at most 1"],
    );
    check(&world.with([cluster_queue("gpus", 2, 1, "")]), Waiting, &[]);
}

#[test]
fn a_sibling_shows_that_kueue_does_not_count_a_resource() {
    let spec = pod_spec(2).replace("limits: {", "limits: {rdma/hca: 1, ");
    let world = with_pod_spec(world("{}"), "Workload/wl-train", 1, &spec);
    check(&world, Blocked, &["rdma/hca", "set to ignore"]);
    let with_sibling = with_pod_spec(world, "Workload/wl-hog", 1, &spec);
    check(&with_sibling, Waiting, &["needs 2 example.com/gpu"]);
}

#[test]
fn a_quota_of_pods_is_counted() {
    let flavor = format!(
        "{{name: big, resources: [{{name: {GPU}, nominalQuota: 99}}, {{name: pods, nominalQuota: 4}}]}}"
    );
    let groups = format!(
        "spec: {{resourceGroups: [{{coveredResources: [{GPU}, pods], flavors: [{flavor}]}}]}}"
    );
    let world = world("{}").patch("ClusterQueue/gpus", &groups);
    let world = with_pod_spec(world, "Workload/wl-train", 6, &pod_spec(1));
    check(&world, Blocked, &["6 pods", "at most 4"]);
}

#[test]
fn a_head_from_an_unselected_namespace_holds_nobody_up() {
    let refusal = status(&[&format!("QuotaReserved=False Pending {MISMATCH}")]);
    let stranger = patched(
        &workload(&job("ops/stranger"), 1, &refusal),
        "spec: {priority: 9}",
    );
    let queue = kueue("LocalQueue", "ops/main", "spec: {clusterQueue: gpus}");
    let world = world(&no_fit(IN_USE))
        .patch("ClusterQueue/gpus", STRICT)
        .with([stranger, queue]);
    let text = check(&world, Waiting, &["needs 2 example.com/gpu"]).text;
    assert!(!text.contains("stranger"), "{text}");
    check(
        &world.with([ahead(9, TOO_LARGE)]),
        Blocked,
        &["job/first is first"],
    );
}

#[test]
fn a_queue_with_no_namespace_selector_takes_no_namespace() {
    let world = world("{}").patch("ClusterQueue/gpus", "spec: {namespaceSelector: null}");
    check(
        &world,
        Blocked,
        &["it has none", r#"{"namespaceSelector":{}}"#],
    );
}

#[test]
fn block_admission_names_the_job_that_is_not_ready() {
    let slow = workload(
        &job("ops/slow"),
        1,
        &admitted("peer", 1, &["PodsReady=False"]),
    );
    let words = [
        "those of ops/job/slow are not",
        "kubectl precis job/slow -n ops",
    ];
    check(
        &refused("Waiting", BLOCKADE).with([slow.clone()]),
        Waiting,
        &words,
    );

    let told = status(&[&format!("QuotaReserved=False Waiting {BLOCKADE}")]);
    let first = patched(
        &workload(&job("lab/first"), 1, &told),
        "spec: {priority: 5}",
    );
    let untried = wanting(world(&status(&["PodsReady=False"])), 1).with([slow, first]);
    check(&untried, Waiting, &words);
    let text = check(&as_batch_user(untried), Waiting, &["admits nothing until"]).text;
    assert!(!text.contains("StrictFIFO"), "{text}");
}

#[test]
fn a_batch_user_cannot_tell_a_strict_queue_from_block_admission_at_first() {
    let world = world(&status(&["PodsReady=False"])).with([ahead(9, TOO_LARGE)]);
    check(
        &as_batch_user(world.clone()),
        Blocked,
        &["probably StrictFIFO"],
    );
    let new = world.patch(
        "Workload/wl-train",
        "metadata: {creationTimestamp: '2026-01-01T11:58:00Z'}",
    );
    check(
        &as_batch_user(new),
        Unknown,
        &["either the queue is StrictFIFO"],
    );
}

#[test]
fn old_releases_match_a_node_selector_on_the_keys_of_the_whole_group() {
    let flavor =
        |name: &str| format!("{{name: {name}, resources: [{{name: {GPU}, nominalQuota: 8}}]}}");
    let groups = format!(
        "spec: {{resourceGroups: [{{coveredResources: [{GPU}], flavors: [{}, {}]}}]}}",
        flavor("big"),
        flavor("zoned")
    );
    let world = world("{}").patch("ClusterQueue/gpus", &groups).with([kueue(
        "ResourceFlavor",
        "zoned",
        "spec: {nodeLabels: {zone: a}}",
    )]);
    let spec = pod_spec(2).replace("containers", "nodeSelector: {zone: b}, containers");
    let world = with_pod_spec(world, "Workload/wl-train", 1, &spec);
    check(&world, Waiting, &["flavor big"]);
    let old = world.patch("Workload/wl-train", "apiVersion: kueue.x-k8s.io/v1beta1");
    check(&old, Blocked, &["up to 0.17"]);
}
