use crate::base::value::Value;
use crate::engine::fake_cluster::{FakeCluster, patched, yaml};
use crate::engine::model::State::{self, *};
use crate::engine::render;

/// An object in the namespace `shop`, whose UID is its name. It is two days old by the fake clock.
fn object(api_version: &str, kind: &str, name: &str, body: &str) -> Value {
    let metadata = format!(
        "{{name: {name}, namespace: shop, uid: {name}, creationTimestamp: '2025-12-30T12:00:00Z'}}"
    );
    yaml(&format!(
        "{{apiVersion: {api_version}, kind: {kind}, metadata: {metadata}, {body}}}"
    ))
}

fn part_of(owner: &str, part: Value) -> Value {
    let owners = format!("[{{uid: {owner}, name: {owner}, controller: true}}]");
    patched(
        &part,
        &format!("metadata: {{labels: {{app: web}}, ownerReferences: {owners}}}"),
    )
}

fn pod(owner: &str, container: &str) -> Value {
    let is_ready = container.contains("ready: true");
    let body = format!(
        "spec: {{nodeName: n1, containers: [{{name: app, ports: [{{name: http}}]}}]}},
         status: {{phase: Running, conditions: [{{type: Ready, status: '{}'}}],
                   containerStatuses: [{{name: app, {container}}}]}}",
        if is_ready { "True" } else { "False" }
    );
    part_of(owner, object("v1", "Pod", "web-0", &body))
}

fn workload(kind: &str, name: &str, ready: u32) -> Value {
    let body = format!(
        "spec: {{replicas: 1, selector: {{matchLabels: {{app: web}}}}}},
         status: {{replicas: 1, updatedReplicas: 1, readyReplicas: {ready}}}"
    );
    object("apps/v1", kind, name, &body)
}

fn warning(kind: &str, name: &str, reason: &str, message: &str) -> Value {
    let body = format!(
        "type: Warning, reason: {reason}, message: '{message}', involvedObject: {{kind: {kind}, name: {name}, uid: {name}}}"
    );
    object("v1", "Event", "event", &body)
}

/// Checks the state and a part of the verdict, and returns the verdict.
#[track_caller]
fn check(cluster: &FakeCluster, target: &str, state: State, words: &str) -> String {
    let outcome = cluster.describe(target);
    let finding = &outcome.summary.finding;
    let verdict = format!("{} {}", render::message(finding), render::next(finding));
    assert!(
        finding.state == state && verdict.contains(words),
        "{}",
        outcome.text
    );
    verdict
}

const CRASHING: &str = "ready: false, state: {waiting: {reason: CrashLoopBackOff}}";

#[test]
fn a_pod_that_is_ready_between_crashes_is_not_well_until_it_outlives_them() {
    for (restarts, started, ended, is_well) in [
        (41, "11:55", "11:58", false),
        (1, "11:55", "11:58", true),
        (41, "11:50", "11:51", true),
        (41, "09:00", "11:58", true),
    ] {
        let [started, ended] = [started, ended].map(|time| format!("'2026-01-01T{time}:00Z'"));
        let container = format!(
            "ready: true, restartCount: {restarts}, state: {{running: {{startedAt: {ended}}}}},
             lastState: {{terminated: {{exitCode: 137, reason: OOMKilled, startedAt: {started}, finishedAt: {ended}}}}}"
        );
        let cluster =
            FakeCluster::default().with([workload("Deployment", "web", 1), pod("rs", &container)]);
        if is_well {
            check(&cluster, "Deployment/web", Ready, "1 of 1");
            check(&cluster, "Pod/web-0", Running, "restart");
        } else {
            let words = "Pod web-0 keeps crashing: container app is killed for lack of memory";
            check(&cluster, "Deployment/web", Blocked, words);
            check(&cluster, "Pod/web-0", Blocked, "up again for 2m");
        }
    }
}

#[test]
fn a_pause_does_not_hide_a_crash() {
    let paused = |ready, container| {
        FakeCluster::default()
            .with([workload("Deployment", "web", ready), pod("rs", container)])
            .with([part_of("web", workload("ReplicaSet", "rs", ready))])
            .patch("Deployment/web", "spec: {paused: true}")
    };
    check(
        &paused(0, CRASHING),
        "Deployment/web",
        Blocked,
        "keeps crashing",
    );
    check(
        &paused(0, "ready: false"),
        "Deployment/web",
        Suspended,
        "paused",
    );
    check(
        &paused(1, "ready: true"),
        "Deployment/web",
        Suspended,
        "paused",
    );
}

#[test]
fn a_service_needs_a_pod_with_the_port_that_it_names() {
    for (ports, state, words) in [
        (
            "{targetPort: http}, {targetPort: 81}",
            Ready,
            "1 of 1 Pod ready",
        ),
        (
            "{targetPort: http}, {targetPort: stats}",
            Ready,
            "none has a port named stats",
        ),
        ("{targetPort: web}", Blocked, "none has a port named web"),
    ] {
        let spec = format!("spec: {{selector: {{app: web}}, ports: [{ports}]}}");
        let cluster = FakeCluster::default().with([
            object("v1", "Service", "web", &spec),
            pod("rs", "ready: true"),
        ]);
        check(&cluster, "Service/web", state, words);
    }
}

#[test]
fn a_daemon_set_on_no_node_is_not_ready() {
    let body = "spec: {template: {spec: {nodeSelector: {os: Linux}}}}, status: {desiredNumberScheduled: 0, numberReady: 0}";
    let cluster = FakeCluster::default().with([object("apps/v1", "DaemonSet", "agent", body)]);
    check(
        &cluster,
        "DaemonSet/agent",
        Unknown,
        "node selector os=Linux",
    );
}

#[test]
fn a_cron_job_that_starts_nothing_is_noticed() {
    let cron_job = |schedule: &str| {
        let spec = format!("spec: {{schedule: '{schedule}'}}");
        FakeCluster::default().with([object("batch/v1", "CronJob", "tidy", &spec)])
    };
    check(
        &cron_job("*/5 * * * *"),
        "CronJob/tidy",
        Unknown,
        "no Job for 2d",
    );
    for schedule in ["0 3 * * *", "* * * * 1", "@monthly", "0 0 1 1 *"] {
        check(&cron_job(schedule), "CronJob/tidy", Waiting, "not run yet");
    }
    let message = "invalid schedule: 0 0 30 2 * : time difference between two schedules is less than 1 second";
    let event = || [warning("CronJob", "tidy", "InvalidSchedule", message)];
    check(
        &cron_job("0 0 30 2 *").with(event()),
        "CronJob/tidy",
        Blocked,
        "Correct spec.schedule",
    );
    check(
        &cron_job("0 0 28 2 *").with(event()),
        "CronJob/tidy",
        Waiting,
        "not run yet",
    );
}

#[test]
fn a_stateful_set_does_not_replace_a_broken_pod_by_itself() {
    let with_newest = |revision: &str| {
        FakeCluster::default()
            .with([workload("StatefulSet", "web", 0), pod("web", CRASHING)])
            .patch(
                "Pod/web-0",
                "metadata: {labels: {controller-revision-hash: old}}",
            )
            .patch(
                "StatefulSet/web",
                &format!("status: {{updateRevision: {revision}}}"),
            )
    };
    check(
        &with_newest("new"),
        "StatefulSet/web",
        Blocked,
        "kubectl delete pod/web-0 -n shop",
    );
    let verdict = check(
        &with_newest("old"),
        "StatefulSet/web",
        Blocked,
        "keeps crashing",
    );
    assert!(!verdict.contains("delete"), "{verdict}");
}

/// A quota of `hard` Pods with two in use, which refused the maker's last try for a third.
fn full_quota(kind: &str, maker: &str, hard: u32) -> FakeCluster {
    let refusal = "Error creating: pods \"web-x\" is forbidden: exceeded quota: budget, \
                   requested: pods=1, used: pods=2, limited: pods=2";
    let status = format!("status: {{hard: {{pods: {hard}}}, used: {{pods: 2}}}}");
    FakeCluster::default().with([
        object("v1", "ResourceQuota", "budget", &status),
        warning(kind, maker, "FailedCreate", refusal),
    ])
}

#[test]
fn a_rollout_in_a_full_quota_is_told_to_make_room_and_a_raised_quota_is_noticed() {
    let rollout = |hard| {
        let failure =
            "status: {conditions: [{type: ReplicaFailure, status: 'True', message: earlier}]}";
        full_quota("ReplicaSet", "rs", hard)
            .with([patched(&workload("Deployment", "web", 1), failure)])
            .with([part_of("web", workload("ReplicaSet", "rs", 0))])
            .patch("ReplicaSet/rs", "status: {replicas: 0}")
    };
    check(
        &rollout(2),
        "Deployment/web",
        Blocked,
        r#"{"maxUnavailable":1}"#,
    );
    check(
        &rollout(3),
        "Deployment/web",
        Waiting,
        "has room for that now",
    );
}

#[test]
fn a_job_in_a_full_quota_runs_on_unless_its_pods_may_need_each_other() {
    for (spec, state, words) in [
        ("completions: 8", Running, "1 of 4 Pods run at once"),
        (
            "completions: 4, completionMode: Indexed",
            Blocked,
            "budget refuses its Pods",
        ),
    ] {
        let body = format!("spec: {{parallelism: 4, {spec}}}, status: {{active: 1}}");
        let cluster = full_quota("Job", "work", 2).with([
            object("batch/v1", "Job", "work", &body),
            pod("work", "ready: true"),
        ]);
        check(&cluster, "Job/work", state, words);
    }
}
