//! Finding the Workloads of each shape of job.

use State::{Blocked, Running, Waiting};

use super::admitted::pod;
use super::*;
use crate::engine::fake_cluster::yaml;

const QUEUED: &str = "metadata: {labels: {kueue.x-k8s.io/queue-name: main}}";

#[track_caller]
fn check_workloads(world: &FakeCluster, target: &str, state: State, names: &[&str]) -> String {
    let outcome = check_of(world, target, state, &[]);
    assert_eq!(outcome.summary.workloads, names);
    outcome.text
}

fn queues() -> FakeCluster {
    world("{}")
        .without("Job/train")
        .without("Workload/wl-train")
}

#[test]
fn the_workload_of_an_earlier_namesake_is_not_ours() {
    let world =
        world(&admitted("gpus", 2, &["PodsReady=True"])).patch("Job/train", "metadata: {uid: new}");
    check_workloads(&world, "Job/train", Blocked, &[]);
}

#[test]
fn a_workload_is_found_without_its_label_and_by_itself() {
    let world = world(&no_fit(IN_USE)).patch("Workload/wl-train", "metadata: {labels: null}");
    assert_eq!(world.describe("Job/train").summary.workloads, ["wl-train"]);
    assert!(
        check_workloads(&world, "Workload/wl-train", Waiting, &["wl-train"]).contains("job/train")
    );
}

#[test]
fn a_child_leads_to_the_workload_of_its_topmost_ancestor() {
    let set = object("example.com/v1", "Sweep", "lab/sweep", QUEUED);
    let child = owned(&object("batch/v1", "Job", "lab/child", "{}"), &set);
    let world = queues().with([
        workload(&set, 2, &admitted("gpus", 2, &[])),
        pod("leaf", &child, "{phase: Running}"),
        set,
        child,
    ]);
    for target in ["Sweep/sweep", "Job/child", "Pod/leaf"] {
        assert!(check_workloads(&world, target, Running, &["wl-sweep"]).contains("1 Running"));
    }
}

#[test]
fn a_printer_says_where_the_pods_are_and_cannot_override_kueue() {
    let set = object("example.com/v1", "Sweep", "lab/sweep", QUEUED);
    let stuck = "{metadata: {labels: {sweep: sweep}}, status: {containerStatuses: [{state: {waiting: {reason: ErrImagePull}}}]}}";
    let mut world = queues().with([
        workload(&set, 2, &admitted("gpus", 2, &[])),
        object("v1", "Pod", "lab/far", stuck),
        set,
    ]);
    world.printers.push(yaml(
        "{apiVersion: kubectl-precis.dev/v1alpha1, kind: Printer, metadata: {name: p}, spec: {
           match: {group: example.com, kinds: [Sweep]}, states: [{state: Ready}],
           related: [{name: pods, kind: Pod, selector: \"{'sweep': self.metadata.name}\"}]}}",
    ));
    check_of(&world, "Sweep/sweep", Blocked, &["Pod far cannot pull"]);
}

#[test]
fn a_deployment_is_as_well_as_its_worst_pod() {
    let deployment = object("apps/v1", "Deployment", "lab/web", QUEUED);
    let replicas = owned(
        &object("apps/v1", "ReplicaSet", "lab/web-1", "{}"),
        &deployment,
    );
    let (up, held) = (
        pod("up", &replicas, "{phase: Running}"),
        pod("held", &replicas, "{}"),
    );
    let workloads = [
        workload(&up, 2, &admitted("gpus", 2, &[])),
        workload(&held, 2, &no_fit(IN_USE)),
    ];
    let world = queues()
        .with(workloads)
        .with([deployment, replicas, up, held]);
    assert!(
        check_workloads(&world, "Deployment/web", Waiting, &["wl-held", "wl-up"])
            .contains("1 of 2 Workloads: needs")
    );
    check_workloads(&world, "Pod/up", Running, &["wl-up"]);
}

#[test]
fn a_cron_job_speaks_for_its_current_job() {
    let cron = object(
        "batch/v1",
        "CronJob",
        "lab/nightly",
        &format!("spec: {{schedule: '@daily', jobTemplate: {{{QUEUED}}}}}"),
    );
    let run = owned(&job("lab/run"), &cron);
    let world = queues().with([workload(&run, 2, &no_fit(IN_USE)), run, cron]);
    assert!(
        check_workloads(&world, "CronJob/nightly", Waiting, &["wl-run"]).contains("job/run: needs")
    );
}

#[test]
fn a_pod_group_shares_one_workload_once_it_is_complete() {
    let marks = "{metadata: {labels: {kueue.x-k8s.io/queue-name: main, kueue.x-k8s.io/pod-group-name: wl-a},
        annotations: {kueue.x-k8s.io/pod-group-total-count: '2'}}, spec: {schedulingGates: [{name: kueue.x-k8s.io/admission}]}}";
    let (a, b) = (
        object("v1", "Pod", "lab/a", marks),
        object("v1", "Pod", "lab/b", marks),
    );
    check_of(
        &queues().with([a.clone()]),
        "Pod/a",
        Blocked,
        &["pod group wl-a has only 1 of its 2 Pods"],
    );
    let shared = patched(
        &workload(&a, 2, &no_fit(IN_USE)),
        "metadata: {labels: null, ownerReferences: [{kind: Pod, uid: uid-a}]}",
    );
    check_workloads(&queues().with([a, b, shared]), "Pod/b", Waiting, &["wl-a"]);
}

#[test]
fn an_elastic_job_says_that_its_scale_up_waits() {
    let marks = "{metadata: {name: wl-next, uid: next, annotations: {kueue.x-k8s.io/workload-slice-replacement-for: lab/wl-train}},
        spec: {podSets: [{name: main, count: 4}]}}";
    let slice = patched(&workload(&job("lab/train"), 2, &no_fit(IN_USE)), marks);
    let world = world(&admitted("gpus", 2, &["PodsReady=True"]))
        .patch("Job/train", "spec: {suspend: false}")
        .with([slice]);
    assert!(
        check_workloads(&world, "Job/train", Waiting, &["wl-next", "wl-train"])
            .contains("its scale-up to 4 is not admitted")
    );
}

#[test]
fn a_forged_annotation_is_not_believed() {
    let world = world(&no_fit(IN_USE)).patch(
        "Job/train",
        "metadata: {annotations: {kubectl-precis.dev/workload: wl-hog}}",
    );
    check_workloads(&world, "Job/train", Waiting, &["wl-train"]);
}

#[test]
fn a_child_that_has_ended_has_its_own_outcome() {
    let set = object("example.com/v1", "Sweep", "lab/sweep", QUEUED);
    let child = owned(
        &object(
            "batch/v1",
            "Job",
            "lab/child",
            &format!("status: {}", status(&["Failed=True X oom"])),
        ),
        &set,
    );
    let world = queues().with([
        workload(&set, 2, &admitted("gpus", 2, &["PodsReady=True"])),
        set,
        child,
    ]);
    check_of(
        &world,
        "Job/child",
        State::Failed,
        &["this Job has ended: oom"],
    );
}

#[test]
fn a_scale_up_is_weighed_by_what_it_adds_but_must_fit_as_a_whole() {
    let marks = "metadata: {name: wl-next, uid: next, annotations: {kueue.x-k8s.io/workload-slice-replacement-for: lab/wl-train}}";
    let scaled = |gpus: u32| {
        let world = world(&admitted("gpus", 2, &["PodsReady=True"]))
            .patch("Job/train", "spec: {suspend: false}");
        world.with([patched(
            &workload(&job("lab/train"), gpus, &no_fit(IN_USE)),
            marks,
        )])
    };
    check(&scaled(5), Waiting, &["needs 3 example.com/gpu"]);
    check(&scaled(9), Blocked, &["asks for 9", "Scale it down to 8"]);
}
