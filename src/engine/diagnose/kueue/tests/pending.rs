//! Jobs that have no quota.

use State::{Blocked, Unknown, Waiting};

use super::*;

pub const TOO_LARGE: &str = "insufficient quota for example.com/gpu in flavor big, previously considered podsets \
    requests (0) + current podset request (9) > maximum capacity (8)";

pub fn refused(reason: &str, message: &str) -> FakeCluster {
    world(&status(&[&format!(
        "QuotaReserved=False {reason} {message}"
    )]))
}

pub fn wanting(world: FakeCluster, gpus: u32) -> FakeCluster {
    let set = format!(
        "{{name: main, count: 1, template: {{spec: {}}}}}",
        pod_spec(gpus)
    );
    world.patch("Workload/wl-train", &format!("spec: {{podSets: [{set}]}}"))
}

pub fn ahead(gpus: u32, reasons: &str) -> Value {
    patched(
        &workload(&job("lab/first"), gpus, &no_fit(reasons)),
        "spec: {priority: 5}",
    )
}

#[test]
fn quota_in_use_names_the_numbers_and_the_holders() {
    let text = check(
        &world(&no_fit(IN_USE)),
        Waiting,
        &[
            "needs 2 example.com/gpu",
            "1 of 8 is free in ClusterQueue gpus",
        ],
    )
    .text;
    assert!(
        text.contains("job/hog (7)") && text.contains("about 1st in line (an estimate)"),
        "{text}"
    );
}

#[test]
fn a_batch_user_gets_kueues_numbers_and_is_told_what_was_hidden() {
    let text = check(
        &as_batch_user(world(&no_fit(IN_USE))),
        Waiting,
        &["needs 1 more example.com/gpu of flavor big"],
    )
    .text;
    assert!(
        text.contains("Hidden:    ClusterQueue gpus, Pods and Events (you may not read them);"),
        "{text}"
    );
    assert!(
        !text.contains("1st"),
        "no estimate without the whole queue: {text}"
    );
}

#[test]
fn the_place_comes_from_kueue_where_it_tells() {
    let items = "items: [{metadata: {name: wl-train, namespace: lab}, positionInClusterQueue: 3}]";
    let told = object(
        "visibility.kueue.x-k8s.io/v1beta2",
        "PendingWorkloadsSummary",
        "lab/main",
        items,
    );
    let text = check(
        &as_batch_user(world(&no_fit(IN_USE)).with([told])),
        Waiting,
        &[],
    )
    .text;
    assert!(text.contains("main -> gpus, 4th in line\n"), "{text}");
}

#[test]
fn one_flavor_that_can_free_up_is_enough_to_wait() {
    let taint = "untolerated taint {spot true NoSchedule <nil>} in flavor cheap";
    check(
        &world(&no_fit(&format!("{IN_USE}, {taint}"))),
        Waiting,
        &["flavor big"],
    );
    check(
        &world(&no_fit(&format!("{TOO_LARGE}, {taint}"))),
        Blocked,
        &["9 example.com/gpu", "at most 8", "spot=true:NoSchedule"],
    );
}

#[test]
fn a_flavor_that_kueue_left_out_may_still_do() {
    let flavors =
        format!("[{{name: big, resources: [{{name: {GPU}, nominalQuota: 8}}]}}, {{name: cheap}}]");
    let groups =
        format!("spec: {{resourceGroups: [{{coveredResources: [{GPU}], flavors: {flavors}}}]}}");
    let world = world(&no_fit("flavor cheap doesn't match node affinity"))
        .patch("ClusterQueue/gpus", &groups);
    check(&world, Waiting, &["flavor big", "(inferred)"]);
}

#[test]
fn a_shortage_does_not_hide_a_request_that_can_never_fit() {
    let world = wanting(
        world(&no_fit(
            "insufficient unused quota for cpu in flavor big, 1 more needed",
        )),
        9,
    );
    check(&world, Blocked, &["9 example.com/gpu", "(inferred)"]);
}

#[test]
fn a_job_that_can_shrink_is_not_too_large() {
    let sizes =
        |least: u32| format!("spec: {{podSets: [{{name: main, count: 9, minCount: {least}}}]}}");
    check(
        &world(&no_fit(TOO_LARGE)).patch("Workload/wl-train", &sizes(8)),
        Waiting,
        &[],
    );
    check(
        &world(&no_fit(TOO_LARGE)).patch("Workload/wl-train", &sizes(9)),
        Blocked,
        &[],
    );
}

#[test]
fn a_node_selector_is_set_beside_the_flavors_labels() {
    let set = "spec: {podSets: [{name: main, template: {spec: {nodeSelector: {pool: small}}}}]}";
    let world =
        world(&no_fit("flavor big doesn't match node affinity")).patch("Workload/wl-train", set);
    check(&world, Blocked, &["flavor big (pool=big)", "(pool=small)"]);
}

#[test]
fn an_uncovered_resource_is_traced_to_the_limit_range_that_added_it() {
    let range = object(
        "v1",
        "LimitRange",
        "lab/disk",
        "spec: {limits: [{type: Container, default: {ephemeral-storage: 1Gi}}]}",
    );
    let world = world(&no_fit(
        "resource ephemeral-storage unavailable in ClusterQueue",
    ))
    .with([range]);
    check(
        &world,
        Blocked,
        &[
            "ephemeral-storage, added by LimitRange disk",
            "ClusterQueue gpus",
            "Waiting will not help",
        ],
    );
}

#[test]
fn a_limit_range_is_named_even_where_kueue_does_not() {
    let world = refused(
        "Pending",
        r#"resources validation failed: x: Invalid value: ["example.com/gpu"]: requests must not exceed its limits"#,
    );
    check(
        &as_batch_user(world.clone()),
        Blocked,
        &["LimitRange", "(inferred)"],
    );
    let range = object(
        "v1",
        "LimitRange",
        "lab/caps",
        "spec: {limits: [{type: Container, max: {example.com/gpu: 1}}]}",
    );
    check(
        &world.with([range]),
        Blocked,
        &["LimitRange caps allows at most 1"],
    );
}

#[test]
fn a_namespace_selector_comes_with_the_label_that_meets_it() {
    let world = refused(
        "Pending",
        "workload namespace doesn't match ClusterQueue selector",
    );
    let world = world.patch(
        "ClusterQueue/gpus",
        "spec: {namespaceSelector: {matchLabels: {org: ml}}}",
    );
    check(
        &world,
        Blocked,
        &["kubectl label namespace/lab --overwrite org=ml"],
    );
}

#[test]
fn a_mistyped_queue_gets_the_near_name() {
    let world = refused("Inadmissible", "LocalQueue mian doesn't exist")
        .patch("Workload/wl-train", "spec: {queueName: mian}");
    check(
        &world,
        Blocked,
        &[
            "did you mean main?",
            "kubectl label job/train -n lab --overwrite kueue.x-k8s.io/queue-name=main",
        ],
    );
}

#[test]
fn an_inactive_queue_is_followed_to_its_root() {
    let closed = status(&["Active=False ClusterQueueIsInactive"]);
    let world = refused("Inadmissible", "ClusterQueue gpus is inactive")
        .patch("LocalQueue/main", &format!("status: {closed}"));
    let fault = status(&[
        "Active=False FlavorNotFound Can't admit new workloads: references missing ResourceFlavor(s): bigg.",
    ]);
    check(
        &world
            .clone()
            .patch("ClusterQueue/gpus", &format!("status: {fault}")),
        Blocked,
        &["ResourceFlavor(s): bigg", "did you mean big?"],
    );
    check(
        &world
            .clone()
            .patch("ClusterQueue/gpus", "spec: {stopPolicy: Hold}"),
        Blocked,
        &["is stopped", "kubectl patch clusterqueue/gpus"],
    );
    check(
        &world
            .clone()
            .patch("LocalQueue/main", "spec: {stopPolicy: HoldAndDrain}"),
        Blocked,
        &["LocalQueue main is stopped"],
    );
    check(
        &as_batch_user(world),
        Blocked,
        &["ClusterQueue gpus is inactive", "An admin can see"],
    );
    let gone =
        refused("Inadmissible", "ClusterQueue gpus doesn't exist").without("ClusterQueue/gpus");
    check(
        &gone,
        Blocked,
        &["points at ClusterQueue gpus, which does not exist"],
    );
}

#[test]
fn an_unknown_reason_is_quoted_and_not_guessed_at() {
    check(
        &refused("Pending", "the moon is full"),
        Unknown,
        &["Kueue says: the moon is full"],
    );
    check(
        &world(&no_fit("the moon is full")),
        Unknown,
        &["the moon is full"],
    );
    check(
        &refused("Misconfigured", "the moon is full"),
        Blocked,
        &["the moon is full"],
    );
}

#[test]
fn a_strict_queue_is_as_stuck_as_its_head() {
    let world =
        wanting(world("{}"), 1).patch("ClusterQueue/gpus", "spec: {queueingStrategy: StrictFIFO}");
    check(
        &world.clone().with([ahead(2, IN_USE)]),
        Waiting,
        &["StrictFIFO", "job/first", "2nd in line"],
    );
    check(
        &world.with([ahead(9, TOO_LARGE)]),
        Blocked,
        &[
            "job/first",
            "can never start",
            "at most 8",
            r#"{"active":false}"#,
        ],
    );
}

#[test]
fn an_untried_job_shares_the_fate_of_its_twin() {
    let world = world("{}").with([ahead(2, IN_USE)]);
    check(&world, Waiting, &["same shape as job/first", GPU]);
    check(
        &as_batch_user(world),
        Waiting,
        &["same shape as job/first", GPU],
    );
}

#[test]
fn where_kueue_is_silent_the_quota_is_compared_with_cohorts_counted() {
    let join = |queue: Value| patched(&queue, "spec: {cohortName: all}");
    let shared = |limits: &str, gpus: u32| {
        let world = wanting(world("{}"), gpus).without("ClusterQueue/gpus");
        world.with([
            join(cluster_queue("gpus", 8, 7, limits)),
            join(cluster_queue("peer", 8, 6, "lendingLimit: 4")),
        ])
    };
    check(
        &wanting(world("{}"), 9),
        Blocked,
        &["at most 8", "(inferred)"],
    );
    check(
        &shared("", 12),
        Waiting,
        &["3 of 12 is free", "cohort all", "(inferred)"],
    );
    check(&shared("", 13), Blocked, &["at most 12"]);
    check(&shared("borrowingLimit: 1", 10), Blocked, &["at most 9"]);
    check(
        &shared("", 3),
        Unknown,
        &["not yet tried", "whether Kueue is running"],
    );
}

#[test]
fn a_preemptor_is_named_with_its_queue() {
    let said = "Preempted to accommodate a workload (UID: uid-wl-rush, JobUID: uid-rush) due to reclamation within the \
        cohort; preemptor path: /all/peer; preemptee path: /all/gpus";
    let evicted = [
        format!("Evicted=True Preempted {said}"),
        format!("Preempted=True InCohortReclamation {said}"),
    ];
    let refusal =
        format!("QuotaReserved=False Pending couldn't assign flavors to pod set main: {IN_USE}");
    let world = world(&status(&[&evicted[0], &evicted[1], &refusal])).with([workload(
        &job("ops/rush"),
        4,
        &admitted("peer", 4, &[]),
    )]);
    check(
        &world,
        Waiting,
        &[
            "preempted 60m ago by ops/job/rush in ClusterQueue peer, which reclaimed",
            "now needs 2",
        ],
    );
    check(
        &as_batch_user(world),
        Waiting,
        &["by another job in ClusterQueue peer"],
    );
}

#[test]
fn preempting_others_is_waiting() {
    check(
        &world(&no_fit(&format!(
            "{IN_USE}. Pending the preemption of 2 workload(s)"
        ))),
        Waiting,
        &["preempting 2 other Workloads"],
    );
}

#[test]
fn a_back_off_says_when_it_ends() {
    let world = world(&status(&[
        "Evicted=True PodsReadyTimeout",
        "Requeued=False PodsReadyTimeout",
    ]));
    let world = world.patch(
        "Workload/wl-train",
        "status: {requeueState: {count: 3, requeueAt: '2026-01-01T12:10:00Z'}}",
    );
    check(
        &world,
        Waiting,
        &["PodsReady timeout (3 times so far)", "back in line in 10m"],
    );
}

#[test]
fn jobs_without_a_workload_say_why() {
    let world = world("{}").without("Workload/wl-train");
    let labelled = |labels: &str| {
        world
            .clone()
            .patch("Job/train", &format!("metadata: {{labels: {{{labels}}}}}"))
    };
    check(&world, Blocked, &["no Workload", "integration for Job"]);
    check(
        &labelled("kueue.x-k8s.io/queue-name: null"),
        State::Suspended,
        &["no kueue.x-k8s.io/queue-name label"],
    );
    check(
        &labelled("kueue.x-k8s.io/prebuilt-workload-name: slot"),
        Blocked,
        &["prebuilt Workload slot does not exist"],
    );
    let urgent = labelled("kueue.x-k8s.io/priority-class: urgnet");
    check(
        &as_batch_user(urgent.clone()),
        Blocked,
        &["urgnet probably does not exist"],
    );
    check(
        &urgent.with([kueue("WorkloadPriorityClass", "urgent", "value: 1")]),
        Blocked,
        &["did you mean urgent?"],
    );
    check(
        &FakeCluster {
            denied: vec![("Workload", false)],
            ..world
        },
        Unknown,
        &["could not be read"],
    );
}

#[test]
fn hostile_names_stay_one_word_in_a_command() {
    let world = refused("Inadmissible", "x").patch(
        "LocalQueue/main",
        "{metadata: {name: 'a; reboot'}, spec: {stopPolicy: Hold}}",
    );
    check(
        &world.patch("Workload/wl-train", "spec: {queueName: 'a; reboot'}"),
        Blocked,
        &["kubectl patch 'localqueue/a; reboot' -n lab"],
    );
}

#[test]
fn pod_sets_that_share_the_only_flavor_add_up() {
    let set = |name: &str| {
        format!(
            "{{name: {name}, count: 1, template: {{spec: {}}}}}",
            pod_spec(5)
        )
    };
    let sets = format!("spec: {{podSets: [{}, {}]}}", set("main"), set("more"));
    for status in [no_fit(IN_USE), "{}".to_owned()] {
        check(
            &world(&status).patch("Workload/wl-train", &sets),
            Blocked,
            &["asks for 10", "(inferred)"],
        );
    }
}

#[test]
fn the_remedy_is_for_the_flavor_that_comes_closest() {
    let small = |flavor: &str, most: u32| {
        TOO_LARGE
            .replace("big", flavor)
            .replace("(8)", &format!("({most})"))
    };
    check(
        &world(&no_fit(&format!("{}, {TOO_LARGE}", small("a", 2)))),
        Blocked,
        &["with 8 example.com/gpu or less"],
    );
    let tainted = format!(
        "{}, untolerated taint {{gpu  NoSchedule <nil>}} in flavor big",
        small("plain", 0)
    );
    check(
        &world(&no_fit(&tainted)).patch("ResourceFlavor/big", "spec: {nodeTaints: [{key: gpu}]}"),
        Blocked,
        &["tolerations: [{key: \"gpu\""],
    );
}

#[test]
fn a_finer_reason_stands_where_the_twin_cannot_be_seen() {
    let skipped = refused(
        "ExceedsMaxQuota",
        "Bypassed scheduling evaluation because an equivalent workload recently failed",
    );
    check(
        &as_batch_user(skipped),
        Blocked,
        &["same shape exceeds all quota"],
    );
}

#[test]
fn a_batch_user_is_shown_who_is_ahead_in_their_own_queue() {
    check(
        &as_batch_user(world("{}").with([ahead(3, IN_USE)])),
        Waiting,
        &["behind job/first", "probably StrictFIFO"],
    );
    check(
        &as_batch_user(world("{}").with([ahead(9, TOO_LARGE)])),
        Blocked,
        &["behind job/first", "(inferred)"],
    );
}

#[test]
fn silence_does_not_hide_a_selector_that_can_never_match() {
    let closed = world("{}").patch(
        "ClusterQueue/gpus",
        "spec: {namespaceSelector: {matchLabels: {org: ml}}}",
    );
    check(
        &closed.with([object("v1", "Namespace", "lab", "{}")]),
        Blocked,
        &["namespace selector", "(inferred)"],
    );
    let terms =
        "nodeSelectorTerms: [{matchExpressions: [{key: pool, operator: NotIn, values: [big]}]}]";
    let affinity = format!(
        "affinity: {{nodeAffinity: {{requiredDuringSchedulingIgnoredDuringExecution: {{{terms}}}}}}}, containers"
    );
    let set = format!(
        "spec: {{podSets: [{{name: main, template: {{spec: {}}}}}]}}",
        pod_spec(1).replace("containers", &affinity)
    );
    check(
        &world("{}").patch("Workload/wl-train", &set),
        Blocked,
        &["(pool!=big)", "(inferred)"],
    );
}
