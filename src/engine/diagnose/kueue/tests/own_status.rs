//! Jobs whose own status knows more than their Workload does.

use State::{Failed, Finished, Running, Unknown};

use super::*;

/// The job `ml`, admitted, and ready by Kueue's word.
fn admitted_job(api_version: &str, kind: &str, body: &str) -> FakeCluster {
    let job = patched(
        &object(api_version, kind, "lab/ml", body),
        "metadata: {labels: {kueue.x-k8s.io/queue-name: main}}",
    );
    world("{}").with([
        workload(&job, 1, &admitted("gpus", 1, &["PodsReady=True"])),
        job,
    ])
}

fn pytorch(workers: u32) -> FakeCluster {
    let body = format!(
        "{{spec: {{pytorchReplicaSpecs: {{Master: {{template: {{}}}}, Worker: {{replicas: 3, template: {{}}}}}}}},
          status: {{conditions: {}, replicaStatuses: {{Master: {{active: 1}}, Worker: {{active: {workers}}}}}}}}}",
        conditions(&["Running=True"])
    );
    admitted_job("kubeflow.org/v1", "PyTorchJob", &body)
}

fn ray_job(status: &str) -> FakeCluster {
    admitted_job("ray.io/v1", "RayJob", &format!("status: {status}"))
}

#[test]
fn a_master_that_runs_alone_is_not_running() {
    for target in ["PyTorchJob/ml", "Workload/wl-ml"] {
        check_of(
            &as_batch_user(pytorch(0)),
            target,
            Unknown,
            &["only 0 of 3 Worker"],
        );
        check_of(&as_batch_user(pytorch(3)), target, Running, &[]);
    }
}

#[test]
fn a_ray_cluster_can_take_back_what_kueue_cannot() {
    let body = format!(
        "status: {{state: ready, conditions: {}}}",
        conditions(&["HeadPodReady=False X it crashes"])
    );
    let world = as_batch_user(admitted_job("ray.io/v1", "RayCluster", &body));
    check_of(&world, "RayCluster/ml", Unknown, &["head Pod is not ready"]);
}

#[test]
fn a_jobs_own_failure_comes_before_its_admission() {
    let world = ray_job("{jobDeploymentStatus: ValidationFailed, message: its name is too long}");
    for target in ["RayJob/ml", "Workload/wl-ml"] {
        let words = [
            "too long",
            "still holds quota",
            "kubectl delete rayjob.ray.io/ml -n lab",
        ];
        check_of(&world, target, Failed, &words);
    }
    let on_hold = format!("status: {}", status(&["QuotaReserved=False OnHold"]));
    let world = world.patch("Workload/wl-ml", &on_hold);
    let text = check_of(&world, "RayJob/ml", Failed, &["too long"]).text;
    assert!(!text.contains("holds quota"), "{text}");
}

#[test]
fn a_ray_job_between_tries_has_not_failed() {
    let world = ray_job("{jobDeploymentStatus: Retrying, jobStatus: FAILED, failed: 1}");
    check_of(
        &world,
        "RayJob/ml",
        Unknown,
        &["retrying it after 1 failure"],
    );
}

#[test]
fn a_job_whose_finished_workload_was_collected_is_just_finished() {
    let world = ray_job("{jobDeploymentStatus: Complete, jobStatus: SUCCEEDED}");
    let outcome = check_of(&world.without("Workload/wl-ml"), "RayJob/ml", Finished, &[]);
    assert_eq!(outcome.summary.finding.steps, []);
}

#[test]
fn a_jobs_counts_outweigh_pods_ready_for_one_who_cannot_see_its_pods() {
    let counted = |status: &str| {
        let patch = format!("{{spec: {{suspend: false}}, status: {status}}}");
        as_batch_user(world(&admitted("gpus", 2, &["PodsReady=True"])).patch("Job/train", &patch))
    };
    check(&counted("{active: 4, ready: 4}"), Running, &[]);
    check(
        &counted("{active: 4, ready: 3}"),
        Unknown,
        &["not all of its Pods"],
    );
    check(
        &counted("{ready: 0, failed: 2}"),
        Unknown,
        &["not all of its Pods"],
    );
    let doomed = status(&["FailureTarget=True BackoffLimitExceeded too many failures"]);
    let text = check(&counted(&doomed), Failed, &["too many failures"]).text;
    assert!(!text.contains("Failed: failed"), "{text}");
}

#[test]
fn a_job_is_held_to_its_pod_count_where_kueue_does_not_report_on_pods() {
    let two = "status: {admission: {podSetAssignments: [{name: main, count: 2}]}}";
    let world = world(&admitted("gpus", 2, &[]))
        .patch("Job/train", "spec: {suspend: false}")
        .patch("Workload/wl-train", two)
        .with([admitted::pod(
            "train-a",
            &job("lab/train"),
            "{phase: Running}",
        )]);
    check(&world, Unknown, &["1 of 2 Pods running"]);
}

#[test]
fn a_job_that_has_fewer_pods_by_design_runs_and_is_warned_of_the_timeout() {
    let indexed =
        "{spec: {suspend: false}, status: {active: 2, ready: 2, failed: 1, failedIndexes: '0'}}";
    let world = world(&admitted("gpus", 2, &["PodsReady=False"])).patch("Job/train", indexed);
    check(
        &as_batch_user(world),
        Running,
        &["failed for good (0)", "PodsReady timeout"],
    );

    let job_set = |depends_on: &str| {
        let body = format!(
            "{{spec: {{replicatedJobs: [{{name: prep}}, {{name: fit, {depends_on}}}]}},
              status: {{replicatedJobsStatus: [{{name: prep, active: 1, ready: 1}}, {{name: fit, active: 0, ready: 0}}]}}}}"
        );
        as_batch_user(admitted_job("jobset.x-k8s.io/v1alpha2", "JobSet", &body)).patch(
            "Workload/wl-ml",
            &format!("status: {}", admitted("gpus", 1, &["PodsReady=False"])),
        )
    };
    let words = [
        "fit waits for the Jobs that it depends on",
        "PodsReady timeout",
    ];
    check_of(
        &job_set("dependsOn: [{name: prep}]"),
        "JobSet/ml",
        Running,
        &words,
    );
    check_of(
        &job_set(""),
        "JobSet/ml",
        Unknown,
        &["not all of its Jobs are ready"],
    );
}

#[test]
fn a_scheduler_that_may_not_be_installed_is_named_early() {
    let unplaced = |scheduler: &str| {
        let pod = admitted::pod("train-a", &job("lab/train"), "{phase: Pending}");
        let patch = format!(
            "{{metadata: {{creationTimestamp: '2026-01-01T11:59:30Z'}}, spec: {{schedulerName: {scheduler}}}}}"
        );
        world(&admitted("gpus", 2, &[]))
            .patch("Job/train", "spec: {suspend: false}")
            .with([patched(&pod, &patch)])
    };
    check(
        &unplaced("gang"),
        State::Waiting,
        &["30s for the scheduler gang"],
    );
    check(&unplaced("default-scheduler"), State::Progressing, &[]);
}
