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
fn cohorts_in_a_cycle_end() {
    let cohorts = [
        kueue("Cohort", "a", "spec: {parentName: b}"),
        kueue("Cohort", "b", "spec: {parentName: a}"),
    ];
    let world = busy()
        .patch("ClusterQueue/gpus", "spec: {cohortName: a}")
        .with(cohorts);
    check(&world, State::Waiting, &["needs 1 more"]);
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
