//! The summaries of queues.

use super::*;

fn busy() -> FakeCluster {
    let huge = workload(
        &job("lab/huge"),
        9,
        &no_fit("resource tpu unavailable in ClusterQueue"),
    );
    world(&no_fit(IN_USE)).with([patched(&huge, "spec: {priority: 9}")])
}

fn words(text: &str) -> String {
    crate::base::text::squash(text)
}

#[test]
fn those_that_can_start_stand_apart_from_those_that_cannot() {
    for target in ["ClusterQueue/gpus", "LocalQueue/main"] {
        let text = busy().describe(target).text;
        let (waiting, stuck) = text
            .split_once("Waiting:")
            .unwrap()
            .1
            .split_once("Cannot start:")
            .unwrap();
        assert!(
            waiting.contains("~2")
                && waiting.contains("job/train")
                && waiting.contains("needs 1 more"),
            "{text}"
        );
        assert!(
            stuck.contains("~1") && stuck.contains("job/huge") && stuck.contains("tpu not covered"),
            "{text}"
        );
        assert!(text.contains("job/hog") && text.contains("7/8"), "{text}");
    }
}

#[test]
fn a_cohort_shows_who_borrows_and_who_lends() {
    let member = |name, used| patched(&cluster_queue(name, 4, used, ""), "spec: {cohortName: all}");
    let world = busy().without("ClusterQueue/gpus").with([
        member("gpus", 7),
        member("idle", 0),
        kueue("Cohort", "all", "{}"),
    ]);
    let text = words(&world.describe("Cohort/all").text);
    assert!(text.contains("big example.com/gpu 7/8"), "{text}");
    assert!(
        text.contains(
            "BORROWED LENT gpus big example.com/gpu 7/4 3 idle big example.com/gpu 0/4 3"
        ),
        "{text}"
    );
}

#[test]
fn all_under_a_cycle_of_cohorts_blames_the_same_one() {
    let cohorts = [
        kueue("Cohort", "leaf", "spec: {parentName: b}"),
        kueue("Cohort", "a", "spec: {parentName: b}"),
        kueue("Cohort", "b", "spec: {parentName: a}"),
    ];
    let world = busy()
        .patch("ClusterQueue/gpus", "spec: {cohortName: leaf}")
        .with(cohorts);
    for target in [
        "Job/train",
        "LocalQueue/main",
        "ClusterQueue/gpus",
        "Cohort/leaf",
        "Cohort/a",
        "Cohort/b",
    ] {
        let words = [
            "Cohorts a -> b -> a form a cycle",
            "cohort.kueue.x-k8s.io/a",
        ];
        let finding = check_of(&world, target, State::Blocked, &words)
            .summary
            .finding;
        assert_eq!(finding.root_cause().subject.as_ref().unwrap().name, "a");
    }
    let mended = world.patch("Cohort/a", "spec: {parentName: null}");
    check_of(&mended, "ClusterQueue/gpus", State::Ready, &[]);
}

#[test]
fn a_queue_that_is_being_deleted_admits_nothing() {
    let deleted = format!("metadata: {{deletionTimestamp: '{EARLIER}', finalizers: [in-use]}}");
    let world = busy().patch("ClusterQueue/gpus", &deleted);
    check_of(
        &world,
        "ClusterQueue/gpus",
        State::Waiting,
        &["until the end of lab/job/hog"],
    );
    for target in ["Job/train", "LocalQueue/main"] {
        check_of(
            &world,
            target,
            State::Blocked,
            &["ClusterQueue gpus was deleted 60m ago"],
        );
    }
    // With no holder left, nothing explains why it is still there.
    check_of(
        &world.without("Workload/wl-hog"),
        "ClusterQueue/gpus",
        State::Blocked,
        &["finalizer in-use"],
    );
}

#[test]
fn no_list_selects_by_a_field_that_the_server_refuses() {
    for query in busy().describe("ClusterQueue/gpus").rounds.concat() {
        assert!(query.fields.keys().all(|key| key != "spec.queueName"));
    }
}

#[test]
fn a_batch_user_sees_flavors_from_the_status_and_the_annotation() {
    let usage = "status: {flavorsReservation: [{name: big, resources: [{name: example.com/gpu, total: 7}]}]}";
    let world = as_batch_user(busy().patch("LocalQueue/main", usage));
    let text = words(&world.describe("LocalQueue/main").text);
    assert!(
        text.contains("USED HERE big example.com/gpu 7 Holding")
            && text.contains("Hidden: ClusterQueue gpus"),
        "{text}"
    );

    let noted = r#"[{"name":"big","nodeLabels":{"pool":"big"},"resources":[{"name":"example.com/gpu","nominalQuota":"8"}]}]"#;
    let world = world.patch(
        "LocalQueue/main",
        &format!("metadata: {{annotations: {{kubectl-precis.dev/flavors: '{noted}'}}}}"),
    );
    let text = words(&world.describe("LocalQueue/main").text);
    assert!(
        text.contains("big pool=big") && text.contains("USED HERE QUOTA big example.com/gpu 7 8"),
        "{text}"
    );
}

#[test]
fn a_long_queue_is_no_runaway() {
    let waiting = workload(&job("lab/x"), 2, &no_fit(IN_USE));
    let numbered = |n: usize| {
        waiting.with(
            "metadata",
            waiting["metadata"]
                .with("name", format!("w{n}"))
                .with("uid", n.to_string()),
        )
    };
    let text = world(&no_fit(IN_USE))
        .with((0..3000).map(numbered))
        .describe("ClusterQueue/gpus")
        .text;
    assert!(
        text.contains("+2991 more") && !text.contains("<error"),
        "{text}"
    );
}
