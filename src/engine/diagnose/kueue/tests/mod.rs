//! Each cause, on a small cluster: Job `train` in namespace `lab` asks LocalQueue `main` for 2 of ClusterQueue
//! `gpus`' 8 GPUs.

mod admitted;
mod annotations;
mod checks;
mod false_alarms;
mod families;
mod findings;
mod nodes;
mod outages;
mod own_status;
mod pending;
mod plain_pods;
mod queues;
mod remedies;
mod rollouts;
mod round_trips;
mod sooner;
mod topology;

use crate::base::value::{Value, value};
use crate::engine::fake_cluster::{FakeCluster, Outcome, patched};
use crate::engine::model::State;
use crate::engine::render;

const GPU: &str = "example.com/gpu";
const EARLIER: &str = "2026-01-01T11:00:00Z";
const IN_USE: &str = "insufficient unused quota for example.com/gpu in flavor big, 1 more needed";

/// `place` is `name` or `namespace/name`. The UID is `uid-` and the name.
fn object(api_version: &str, kind: &str, place: &str, body: &str) -> Value {
    let (namespace, name) = place
        .split_once('/')
        .map_or((None, place), |(namespace, name)| (Some(namespace), name));
    let metadata = value!({"name": name, "namespace": namespace, "uid": format!("uid-{name}"), "creationTimestamp": EARLIER});
    patched(
        &value!({"apiVersion": api_version, "kind": kind, "metadata": metadata}),
        body,
    )
}

fn kueue(kind: &str, place: &str, body: &str) -> Value {
    object("kueue.x-k8s.io/v1beta2", kind, place, body)
}

fn owned(child: &Value, owner: &Value) -> Value {
    let metadata = &owner["metadata"];
    let reference = value!({
        "apiVersion": owner["apiVersion"], "kind": owner["kind"], "name": metadata["name"], "uid": metadata["uid"], "controller": true,
    });
    child.with(
        "metadata",
        child["metadata"].with("ownerReferences", vec![reference]),
    )
}

fn pod_spec(gpus: u32) -> String {
    format!(
        "{{containers: [{{name: main, image: 'app:1', resources: {{limits: {{{GPU}: {gpus}}}}}}}]}}"
    )
}

fn job(place: &str) -> Value {
    let body = "{metadata: {labels: {kueue.x-k8s.io/queue-name: main}}, spec: {suspend: true, template: {spec: SPEC}}}";
    object(
        "batch/v1",
        "Job",
        place,
        &body.replace("SPEC", &pod_spec(2)),
    )
}

/// The Workload `wl-NAME` of a job.
fn workload(job: &Value, gpus: u32, status: &str) -> Value {
    let (metadata, spec) = (&job["metadata"], pod_spec(gpus));
    let body = format!(
        "{{metadata: {{labels: {{kueue.x-k8s.io/job-uid: {}}}}}, status: {status},
          spec: {{queueName: main, podSets: [{{name: main, count: 1, template: {{spec: {spec}}}}}]}}}}",
        metadata["uid"]
    );
    owned(
        &kueue(
            "Workload",
            &format!("{}/wl-{}", metadata["namespace"], metadata["name"]),
            &body,
        ),
        job,
    )
}

/// `Type=Status Reason message` for each.
fn conditions(lines: &[&str]) -> String {
    let condition = |line: &&str| {
        let words: Vec<&str> = line.splitn(4, ['=', ' ']).chain(["", ""]).collect();
        value!({"type": words[0], "status": words[1], "reason": words[2], "message": words[3], "lastTransitionTime": EARLIER})
    };
    serde_json::to_string(&lines.iter().map(condition).collect::<Value>()).unwrap()
}

fn status(lines: &[&str]) -> String {
    format!("{{conditions: {}}}", conditions(lines))
}

fn no_fit(reasons: &str) -> String {
    status(&[&format!(
        "QuotaReserved=False Pending couldn't assign flavors to pod set main: {reasons}"
    )])
}

fn admitted(queue: &str, gpus: u32, more: &[&str]) -> String {
    let all = conditions(&[&["QuotaReserved=True", "Admitted=True"], more].concat());
    let assignment = format!(
        "{{name: main, count: 1, flavors: {{{GPU}: big}}, resourceUsage: {{{GPU}: {gpus}}}}}"
    );
    format!(
        "{{conditions: {all}, admission: {{clusterQueue: {queue}, podSetAssignments: [{assignment}]}}}}"
    )
}

/// `limits` is added to the quota's entry.
fn cluster_queue(name: &str, quota: u32, used: u32, limits: &str) -> Value {
    let flavor =
        format!("{{name: big, resources: [{{name: {GPU}, nominalQuota: {quota}, {limits}}}]}}");
    let body = format!(
        "{{spec: {{namespaceSelector: {{}}, resourceGroups: [{{coveredResources: [{GPU}], flavors: [{flavor}]}}]}},
          status: {{conditions: {}, flavorsReservation: [{{name: big, resources: [{{name: {GPU}, total: {used}}}]}}]}}}}",
        conditions(&["Active=True Ready"])
    );
    kueue("ClusterQueue", name, &body)
}

/// Job `hog` holds 7 GPUs, and `train`'s Workload has this status.
fn world(status: &str) -> FakeCluster {
    let (train, hog) = (
        job("lab/train"),
        patched(&job("lab/hog"), "spec: {suspend: false}"),
    );
    FakeCluster::default().with([
        workload(&train, 2, status),
        workload(&hog, 7, &admitted("gpus", 7, &["PodsReady=True"])),
        train,
        hog,
        kueue(
            "LocalQueue",
            "lab/main",
            &format!(
                "{{spec: {{clusterQueue: gpus}}, status: {}}}",
                self::status(&["Active=True"])
            ),
        ),
        cluster_queue("gpus", 8, 7, ""),
        kueue("ResourceFlavor", "big", "spec: {nodeLabels: {pool: big}}"),
    ])
}

fn event(about: &str, kind: &str, reason: &str, message: &str) -> Value {
    let (subject, name) = about.split_once('/').unwrap();
    let about = value!({"kind": subject, "name": name, "uid": format!("uid-{name}")});
    let event = object(
        "v1",
        "Event",
        &format!("lab/{name}.{reason}"),
        &format!("{{type: {kind}, reason: {reason}}}"),
    );
    event.with("involvedObject", about).with("message", message)
}

/// What Kueue's batch-user role may not read.
fn as_batch_user(mut world: FakeCluster) -> FakeCluster {
    let kinds = [
        "Pod",
        "Event",
        "LimitRange",
        "ResourceQuota",
        "Node",
        "Namespace",
        "ClusterQueue",
        "Cohort",
        "ResourceFlavor",
    ];
    let kinds = kinds
        .into_iter()
        .chain(["AdmissionCheck", "WorkloadPriorityClass"])
        .map(|kind| (kind, false));
    world.denied = kinds
        .chain([("Workload", true), ("LocalQueue", true)])
        .collect();
    world
}

/// Checks the state and the words of the verdict, and the limits that hold for every job.
#[track_caller]
fn check_of(world: &FakeCluster, target: &str, state: State, words: &[&str]) -> Outcome {
    let outcome = world.describe(target);
    let (verdict, text) = (&outcome.summary.finding, &outcome.text);
    assert_eq!(verdict.state, state, "{text}");
    for word in words {
        assert!(
            format!("{}\n{}", render::message(verdict), render::next(verdict)).contains(word),
            "no {word:?} in\n{text}"
        );
    }
    assert!(
        text.lines().count() <= 30 && !text.contains("<error"),
        "{text}"
    );
    assert!(
        outcome.rounds.len() < 5,
        "with the job's own, more than five round trips: {:?}",
        outcome.rounds
    );
    annotations::checked(world, &outcome.summary.object);
    outcome
}

#[track_caller]
fn check(world: &FakeCluster, state: State, words: &[&str]) -> Outcome {
    check_of(world, "Job/train", state, words)
}
