use crate::base::object::Object;
use crate::base::value::Value;
use crate::engine::fake_cluster::{FakeCluster, yaml};
use crate::engine::model::State::{self, *};
use crate::engine::model::{Basis, Finding};
use crate::engine::render;
use crate::engine::snapshot::Snapshot;
use crate::engine::summary::{Options, Summariser};

/// An object in the namespace `lab`, whose UID is its name.
fn object(api_version: &str, kind: &str, name: &str, body: &str) -> Value {
    let metadata = format!("{{name: {name}, namespace: lab, uid: {name}}}");
    yaml(&format!(
        "{{apiVersion: {api_version}, kind: {kind}, metadata: {metadata}, {body}}}"
    ))
}

fn printer(kind: &str, spec: &str) -> Value {
    yaml(&format!(
        "{{apiVersion: kubectl-precis.dev/v1alpha1, kind: Printer, metadata: {{name: a}},
          spec: {{match: {{group: example.com, kinds: [{kind}]}}, {spec}}}}}"
    ))
}

/// Links `l0`, `l1` and so on, each of which is Blocked if the next needs a person. All call
/// themselves Ready but the last, which has this body.
fn chain(length: usize, last: &str) -> FakeCluster {
    let mut cluster = FakeCluster::default();
    for number in 0..length {
        let body = format!("spec: {{next: l{}}}, status: {{phase: Ready}}", number + 1);
        cluster.objects.push(object(
            "example.com/v1",
            "Link",
            &format!("l{number}"),
            &body,
        ));
    }
    cluster.objects.push(object(
        "example.com/v1",
        "Link",
        &format!("l{length}"),
        last,
    ));
    cluster.printers.push(printer(
        "Link",
        "related: [{name: next, group: example.com, kind: Link, refs: self.spec.next}],
         states: [{when: \"state(related.next[0]) in ['Blocked', 'Failed']\", state: Blocked}]",
    ));
    cluster
}

/// The findings of one command that describes these objects of a file, in this order.
fn findings(cluster: &FakeCluster, order: impl Iterator<Item = usize>) -> Vec<Finding> {
    let objects: Vec<Object> = cluster.objects.iter().cloned().map(Object::new).collect();
    let snapshot = Snapshot::of_objects(objects.clone(), Default::default());
    let catalog = cluster.catalog();
    let summariser = Summariser::new(&catalog, Options::default());
    order
        .map(|at| summariser.row(&snapshot, &objects[at]).finding)
        .collect()
}

#[test]
fn a_fault_many_links_away_is_found() {
    let outcome = chain(8, "status: {phase: Failed}").describe("Link/l0");
    assert_eq!(outcome.summary.finding.state, Blocked, "{}", outcome.text);
}

#[test]
fn a_chain_past_the_limit_never_reads_as_well() {
    let found = findings(&chain(40, "status: {phase: Failed}"), 0..41);
    assert!(found.iter().all(|finding| !finding.state.is_well()));
    assert_eq!(
        (found[0].state, found[0].basis),
        (Unknown, Basis::Incomplete)
    );
    assert_eq!(found[35].state, Blocked);
}

#[test]
fn a_shared_finding_carries_a_long_chain_to_its_end() {
    let found = findings(&chain(40, "status: {phase: Failed}"), (0..40).rev());
    assert!(found.iter().all(|finding| finding.state == Blocked));
}

#[test]
fn a_cycle_reads_the_same_wherever_a_command_enters_it() {
    let cycle = chain(2, "spec: {next: l0}, status: {phase: Failed}");
    let mut backwards = findings(&cycle, (0..3).rev());
    backwards.reverse();
    assert_eq!(findings(&cycle, 0..3), backwards);
    for (at, finding) in backwards.iter().enumerate() {
        assert_eq!(findings(&cycle, at..=at)[0], *finding);
    }
}

#[test]
fn a_state_may_ask_about_many_parts() {
    let mut cluster =
        FakeCluster::default().with([object("example.com/v1", "Whole", "all", "spec: {}")]);
    for number in 0..30 {
        cluster.objects.push(object(
            "example.com/v1",
            "Part",
            &format!("p{number}"),
            "status: {phase: Ready}",
        ));
    }
    cluster.printers.push(printer(
        "Whole",
        "related: [{name: parts, group: example.com, kind: Part}],
         states: [{when: \"related.parts.all(p, state(p) == 'Ready')\", state: Finished}]",
    ));
    assert_eq!(
        cluster.describe("Whole/all").summary.finding.state,
        Finished
    );
}

const UNSCHEDULABLE: &str = "{phase: Pending, conditions: [{type: PodScheduled, status: 'False', \
                             reason: Unschedulable, message: 3 Insufficient cpu}]}";
const BAD_IMAGE: &str = "{phase: Pending, containerStatuses: [{name: c, image: 'nope:1', \
                         state: {waiting: {reason: ImagePullBackOff}}}]}";

fn pod_of(owner: &str, status: &str) -> Value {
    let pod = object("v1", "Pod", "p", &format!("status: {status}"));
    pod.with(
        "metadata",
        pod["metadata"].with("ownerReferences", yaml(&format!("[{{uid: {owner}}}]"))),
    )
}

#[test]
fn a_related_entry_called_pods_makes_no_job() {
    for (stated, owner, pod, expected) in [
        (Failed, "db", UNSCHEDULABLE, Failed),
        (Failed, "db", BAD_IMAGE, Failed),
        (Progressing, "db", UNSCHEDULABLE, Progressing),
        (Ready, "another", BAD_IMAGE, Ready),
        (Ready, "db", BAD_IMAGE, Blocked),
    ] {
        let database = object("example.com/v1", "Database", "db", "spec: {}");
        let mut cluster = FakeCluster::default().with([database, pod_of(owner, pod)]);
        let spec = format!("related: [{{name: pods, kind: Pod}}], states: [{{state: {stated}}}]");
        cluster.printers.push(printer("Database", &spec));
        let outcome = cluster.describe("Database/db");
        assert_eq!(outcome.summary.finding.state, expected, "{}", outcome.text);
    }
}

#[test]
fn a_pod_and_its_job_have_one_state_and_one_cause() {
    let job = object("batch/v1", "Job", "j", "status: {active: 1}");
    let cluster = FakeCluster::default().with([job, pod_of("j", BAD_IMAGE)]);
    let of_pod = cluster.describe("Pod/p").summary.finding;
    let of_job = cluster.describe("Job/j").summary.finding;
    assert_eq!(
        (of_job.state, of_job.reason.as_str()),
        (Blocked, "ImagePullBackOff")
    );
    let cause = of_job.chain().last().unwrap();
    assert_eq!(
        (cause.state, &cause.reason, &cause.subject, &cause.steps),
        (of_pod.state, &of_pod.reason, &of_pod.subject, &of_pod.steps)
    );
}

#[test]
fn a_job_with_no_queue_and_no_pod_in_trouble_speaks_for_itself() {
    let cases: [(&str, State, &str); 7] = [
        ("{active: 1, ready: 1, failed: 2}", Running, "1 Pod ready"),
        (
            "{active: 2, ready: 0}",
            Progressing,
            "2 Pods active, none ready",
        ),
        (
            "{failed: 1}",
            Progressing,
            "1 Pod failed; the Job will try again",
        ),
        (
            "{conditions: [{type: Complete, status: 'True'}]}",
            Finished,
            "succeeded",
        ),
        (
            "{conditions: [{type: Failed, status: 'True', message: too late}]}",
            Failed,
            "too late",
        ),
        (
            "{conditions: [{type: FailureTarget, status: 'True', message: too often}]}",
            Failed,
            "too often",
        ),
        ("{}", Unknown, "the Job controller has not started it"),
    ];
    for (status, state, message) in cases {
        let job = object("batch/v1", "Job", "j", &format!("status: {status}"));
        let finding = FakeCluster::default()
            .with([job])
            .describe("Job/j")
            .summary
            .finding;
        assert_eq!(
            (finding.state, render::message(&finding).as_str()),
            (state, message)
        );
    }
}

#[test]
fn a_wait_far_beyond_the_usual_is_no_promise() {
    for (time, expected) in [
        ("2026-01-01T11:59:00Z", Progressing),
        ("2026-01-01T09:00:00Z", Unknown),
    ] {
        let job = object(
            "batch/v1",
            "Job",
            "j",
            &format!("status: {{startTime: '{time}'}}"),
        );
        let restore =
            "spec: {storageClassName: fast, dataSource: {name: s}}, status: {phase: Pending}";
        let claim = object("v1", "PersistentVolumeClaim", "c", restore);
        let class =
            yaml("{apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: fast}}");
        let cluster = FakeCluster::default().with([job, claim, class]).patch(
            "PersistentVolumeClaim/c",
            &format!("metadata: {{creationTimestamp: '{time}'}}"),
        );
        for target in ["Job/j", "PersistentVolumeClaim/c"] {
            let outcome = cluster.describe(target);
            assert_eq!(outcome.summary.finding.state, expected, "{}", outcome.text);
        }
    }
}

#[test]
fn a_held_deletion_keeps_what_its_printer_knows() {
    let mut cluster = FakeCluster::default()
        .with([object(
            "example.com/v1",
            "Disk",
            "d",
            "status: {error: it is protected}",
        )])
        .patch(
            "Disk/d",
            "metadata: {deletionTimestamp: '2026-01-01T08:00:00Z', finalizers: [example.com/disk]}",
        );
    let states = "states: [{state: Blocked, messageExpression: self.status.error, next: Lift the protection.}]";
    cluster.printers.push(printer("Disk", states));
    let finding = cluster.describe("Disk/d").summary.finding;
    assert_eq!(
        render::message(&finding),
        "deleted 4h ago, and still held by the finalizer example.com/disk; it is protected"
    );
    assert_eq!(finding.steps[0].text(), "Lift the protection.");
}
