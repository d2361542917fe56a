//! What would start a job sooner. Each hint has a case where it is given, and one where it would not help.

use super::*;

fn waiting() -> FakeCluster {
    world(&no_fit(IN_USE))
}

fn next(world: &FakeCluster) -> String {
    render::next(&world.describe("Job/train").summary.finding)
}

#[track_caller]
fn check_no_hint(world: &FakeCluster) {
    let steps = check(world, State::Waiting, &[]).summary.finding.steps;
    assert_eq!(steps.len(), 1, "{steps:?}");
}

fn member(name: &str, quota: u32, used: u32, limits: &str) -> Value {
    patched(
        &cluster_queue(name, quota, used, limits),
        "spec: {cohortName: all}",
    )
}

/// Queue `gpus` also has flavor `spot`, of which this much is free.
fn with_spot(free: u32, flavor: &str) -> FakeCluster {
    let groups = format!(
        "spec: {{resourceGroups: [{{coveredResources: [{GPU}], flavors: [
          {{name: big, resources: [{{name: {GPU}, nominalQuota: 8}}]}},
          {{name: spot, resources: [{{name: {GPU}, nominalQuota: {free}}}]}}]}}]}}"
    );
    let refusal =
        format!("{IN_USE}, untolerated taint {{spot true NoSchedule <nil>}} in flavor spot");
    world(&no_fit(&refusal))
        .patch("ClusterQueue/gpus", &groups)
        .with([kueue("ResourceFlavor", "spot", flavor)])
}

const TAINTED: &str = "spec: {nodeLabels: {pool: spot}, nodeTaints: [{key: spot, value: 'true', effect: NoSchedule}]}";

#[test]
fn an_idle_flavor_is_one_toleration_away() {
    let own = "spec: {template: {spec: {tolerations: [{key: old}]}}}";
    let patch = r#"{"tolerations":[{"key":"old"},{"key":"spot","operator":"Exists"}]}"#;
    check(
        &with_spot(2, TAINTED).patch("Job/train", own),
        State::Waiting,
        &[
            "Flavor spot has quota for it now",
            "kubectl patch job/train -n lab",
            patch,
        ],
    );
    check_no_hint(&with_spot(1, TAINTED));
}

#[test]
fn a_toleration_is_no_use_where_the_node_selector_also_objects() {
    let sets = format!(
        "spec: {{podSets: [{{name: main, count: 1, template: {{spec: {}}}}}]}}",
        pod_spec(2).replacen('{', "{nodeSelector: {pool: big}, ", 1)
    );
    check_no_hint(&with_spot(2, TAINTED).patch("Workload/wl-train", &sets));
    let untainted =
        with_spot(2, "spec: {nodeLabels: {pool: spot}}").patch("Workload/wl-train", &sets);
    check(
        &untainted,
        State::Waiting,
        &["its node selector or affinity rules that out"],
    );
}

#[test]
fn a_batch_user_is_not_promised_the_flavor() {
    check(
        &as_batch_user(with_spot(2, TAINTED)),
        State::Waiting,
        &["Flavor spot may have room, behind the taint spot"],
    );
}

/// Queue `other` has no quota, and has borrowed 7 of the 8 GPUs of `gpus`.
fn lent_out() -> FakeCluster {
    waiting()
        .without("ClusterQueue/gpus")
        .with([member("gpus", 8, 0, ""), member("other", 0, 7, "")])
        .patch(
            "Workload/wl-hog",
            "status: {admission: {clusterQueue: other}}",
        )
}

#[test]
fn lent_quota_can_be_reclaimed() {
    check(
        &lent_out(),
        State::Waiting,
        &[
            "lent 7 example.com/gpu of its own to other",
            r#"{"reclaimWithinCohort":"Any"}"#,
        ],
    );
    check_no_hint(&lent_out().patch(
        "ClusterQueue/gpus",
        "spec: {preemption: {reclaimWithinCohort: Any}}",
    ));
    // A job that would itself have to borrow has nothing to take back.
    let poor = lent_out()
        .without("ClusterQueue/gpus")
        .without("ClusterQueue/other");
    check_no_hint(&poor.with([member("gpus", 1, 0, ""), member("other", 7, 7, "")]));
}

#[test]
fn preemption_is_suggested_only_if_lower_priorities_hold_enough() {
    let urgent = waiting().patch("Workload/wl-train", "spec: {priority: 10}");
    check(
        &urgent,
        State::Waiting,
        &["never preempts", "LowerPriority"],
    );
    check_no_hint(&urgent.patch("Workload/wl-hog", "spec: {priority: 10}"));
}

#[test]
fn the_limit_that_is_in_the_way_is_named() {
    let cohort = |own: &str, peer: &str| {
        let queues = [member("gpus", 8, 7, own), member("idle", 4, 0, peer)];
        waiting().without("ClusterQueue/gpus").with(queues)
    };
    check(
        &cohort("", "lendingLimit: 0"),
        State::Waiting,
        &[
            "ClusterQueue idle lends at most 0",
            r#"/resources/0/lendingLimit","value":"1""#,
        ],
    );
    check(
        &cohort("borrowingLimit: 0", "lendingLimit: 3"),
        State::Waiting,
        &[
            "ClusterQueue gpus may borrow at most 0",
            "kubectl patch clusterqueue/gpus",
        ],
    );
    // Raising either alone would change nothing.
    check_no_hint(&cohort("borrowingLimit: 0", "lendingLimit: 0"));
}

#[test]
fn a_limit_is_named_for_a_job_that_is_too_large() {
    let refusal =
        "insufficient quota for example.com/gpu in flavor big, request > maximum capacity (2 > 1)";
    let with_peer = |quota| {
        let queues = [
            member("gpus", 1, 0, ""),
            member("idle", quota, 0, "lendingLimit: 0"),
        ];
        world(&no_fit(refusal))
            .without("ClusterQueue/gpus")
            .with(queues)
    };
    check(&with_peer(4), State::Blocked, &["idle lends at most 0"]);
    assert!(!next(&with_peer(0)).contains("lendingLimit"));
}

#[test]
fn a_stuck_holder_is_named() {
    let status = "status: {phase: Pending, containerStatuses: [{name: main, state: {waiting: {reason: ImagePullBackOff}}}]}";
    let pod = owned(&object("v1", "Pod", "lab/hog-1", status), &job("lab/hog"));
    let unready = format!("status: {}", admitted("gpus", 7, &["PodsReady=False"]));
    let starting = waiting().patch("Workload/wl-hog", &unready);
    assert!(next(&starting).starts_with("Nothing to fix"));
    let steps = next(&starting.with([pod]));
    assert!(
        steps.starts_with("job/hog holds 7 example.com/gpu and is itself stuck")
            && steps.contains("That quota would be enough"),
        "{steps}"
    );
}

#[test]
fn time_limits_give_the_latest_start() {
    // It was admitted an hour ago, and had run for 10 minutes before.
    let limited = |seconds: u32| {
        let patch = format!(
            "{{spec: {{maximumExecutionTimeSeconds: {seconds}}}, status: {{accumulatedPastExecutionTimeSeconds: 600}}}}"
        );
        waiting().patch("Workload/wl-hog", &patch)
    };
    check(
        &limited(7200),
        State::Waiting,
        &["room in 50m at the latest (Jan 1 12:50 UTC), when job/hog"],
    );
    let deadline =
        format!("{{spec: {{activeDeadlineSeconds: 4800}}, status: {{startTime: '{EARLIER}'}}}}");
    check(
        &limited(7200).patch("Job/hog", &deadline),
        State::Waiting,
        &["room in 20m"],
    );
    check_no_hint(&limited(60));
    check_no_hint(&waiting());
}

#[test]
fn there_is_no_estimate_if_room_takes_a_holder_without_a_limit() {
    let small = workload(
        &job("lab/small"),
        1,
        &admitted("gpus", 1, &["PodsReady=True"]),
    );
    let world = waiting().without("ClusterQueue/gpus").with([
        cluster_queue("gpus", 8, 8, ""),
        patched(&small, "spec: {maximumExecutionTimeSeconds: 7200}"),
    ]);
    check_no_hint(&world);
}

/// Job `train` asks for 4 Pods of 1 GPU each.
fn four_pods(more: &str) -> FakeCluster {
    let sets = format!(
        "spec: {{podSets: [{{name: main, count: 4, {more} template: {{spec: {}}}}}]}}",
        pod_spec(1)
    );
    world(&no_fit(&IN_USE.replace('1', "3"))).patch("Workload/wl-train", &sets)
}

#[test]
fn partial_admission_waits_only_for_its_smallest_size() {
    let outcome = check(
        &four_pods("minCount: 2,"),
        State::Waiting,
        &["needs 2 example.com/gpu", "to start with 2 of its 4 Pods"],
    );
    assert_eq!(
        outcome.summary.finding.label,
        "needs 1 more example.com/gpu"
    );
    check(
        &four_pods(""),
        State::Waiting,
        &["1 of its 4 Pods would fit now", "job-min-parallelism"],
    );

    let running = four_pods("minCount: 1,").patch(
        "Workload/wl-train",
        &format!("status: {}", admitted("gpus", 1, &[])),
    );
    assert!(
        running
            .describe("Job/train")
            .text
            .contains("for 1 of 4 Pods")
    );
}

#[test]
fn admission_fair_sharing_names_who_goes_first() {
    let used = |gpus: u32| {
        format!(
            "status: {{pendingWorkloads: 1, fairSharing: {{admissionFairSharingStatus: {{consumedResources: {{{GPU}: {gpus}}}}}}}}}"
        )
    };
    let light = patched(
        &kueue("LocalQueue", "new/light", "spec: {clusterQueue: gpus}"),
        &used(2),
    );
    let newer = patched(
        &workload(&job("new/newer"), 2, "{}"),
        "spec: {queueName: light}",
    );
    let world = waiting()
        .patch(
            "ClusterQueue/gpus",
            "spec: {admissionScope: {admissionMode: UsageBasedAdmissionFairSharing}}",
        )
        .patch("LocalQueue/main", &used(6))
        .with([light, newer]);
    check(
        &world,
        State::Waiting,
        &[
            "puts new/job/newer ahead",
            "used 2 example.com/gpu",
            "this job's 6",
        ],
    );
    check_no_hint(&world.patch("LocalQueue/main", "spec: {fairSharing: {weight: 6}}"));
}

#[test]
fn fair_sharing_in_a_cohort_gives_both_shares() {
    let share = |share: u32| {
        format!("status: {{pendingWorkloads: 1, fairSharing: {{weightedShare: {share}}}}}")
    };
    let world = waiting()
        .without("ClusterQueue/gpus")
        .with([member("gpus", 4, 7, ""), member("other", 4, 0, "")])
        .patch("ClusterQueue/gpus", &share(375))
        .patch("ClusterQueue/other", &share(0));
    check(
        &world,
        State::Waiting,
        &[
            "ClusterQueue other may go first",
            "share is 0, and that of gpus is 375",
        ],
    );
    check_no_hint(&world.patch("ClusterQueue/other", &share(500)));
}

#[test]
fn pods_that_are_done_hold_no_quota() {
    let assignment =
        format!("{{name: main, count: 7, flavors: {{{GPU}: big}}, resourceUsage: {{{GPU}: 14}}}}");
    let patch = format!(
        "{{spec: {{podSets: [{{name: main, count: 7}}]}},
          status: {{reclaimablePods: [{{name: main, count: 4}}], admission: {{podSetAssignments: [{assignment}]}}}}}}"
    );
    let world = waiting().patch("Workload/wl-hog", &patch);
    assert!(world.describe("Job/train").text.contains("job/hog (6)"));
    assert!(
        world
            .describe("ClusterQueue/gpus")
            .text
            .contains("6 example.com/gpu")
    );
}

#[test]
fn of_many_hints_the_first_are_kept_and_fit_the_screen() {
    let events = (0..9).map(|n| event("Job/train", "Normal", &format!("R{n}"), "words"));
    let world = with_spot(2, TAINTED)
        .patch("ClusterQueue/gpus", "spec: {cohortName: all}")
        .patch("Workload/wl-train", "spec: {priority: 10}")
        .patch(
            "Workload/wl-hog",
            "spec: {maximumExecutionTimeSeconds: 7200}",
        )
        .with([member("idle", 4, 0, "lendingLimit: 0")])
        .with(events);
    let text = check(
        &world,
        State::Waiting,
        &["at the latest", "Flavor spot", "never preempts"],
    )
    .text;
    assert!(!text.contains("lendingLimit"), "{text}");
}
