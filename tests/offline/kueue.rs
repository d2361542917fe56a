//! The flags that pick among Workloads.

use crate::run::{precis, precis_with_input};

fn names(flags: &str, input: &str) -> Vec<String> {
    let args: Vec<&str> = "get --local -f - -o json"
        .split(' ')
        .chain(flags.split(' '))
        .collect();
    precis_with_input(&args, input)
        .items()
        .iter()
        .map(|item| item["name"].as_str().unwrap().to_owned())
        .collect()
}

/// `owner` is `apiVersion kind name`, and each object's UID is its kind and name.
fn object(itself: &str, owner: &str) -> String {
    let reference = |words: &str| {
        let [version, kind, name] = words.split(' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        Some((
            format!("apiVersion: {version}, kind: {kind}"),
            format!("name: {name}, uid: '{words}'"),
        ))
    };
    let (head, identity) = reference(itself).unwrap();
    let owner = reference(owner)
        .map(|(head, identity)| format!("{{{head}, {identity}, controller: true}}"))
        .unwrap_or_default();
    format!(
        "---\n{{{head}, metadata: {{{identity}, namespace: lab, labels: {{kueue.x-k8s.io/queue-name: q}}, ownerReferences: [{owner}]}}}}\n"
    )
}

#[test]
fn for_narrows_by_name_then_type_then_group() {
    let workload =
        |name: &str, owner: &str| object(&format!("kueue.x-k8s.io/v1beta2 Workload {name}"), owner);
    let input = [
        workload("batch", "batch/v1 Job x"),
        workload("volcano", "batch.volcano.sh/v1alpha1 Job x"),
        workload("set", "jobset.x-k8s.io/v1alpha2 JobSet x"),
        workload("pod", "v1 Pod web-1-a"),
        object("jobset.x-k8s.io/v1alpha2 JobSet x", ""),
        object("batch/v1 Job x-0", "jobset.x-k8s.io/v1alpha2 JobSet x"),
        object("apps/v1 Deployment web", ""),
        object("apps/v1 ReplicaSet web-1", "apps/v1 Deployment web"),
        object("v1 Pod web-1-a", "apps/v1 ReplicaSet web-1"),
    ];
    for (owner, expected) in [
        ("x", "batch set volcano"),
        ("job/x", "batch volcano"),
        ("jobs.batch/x", "batch"),
        ("Job.batch.volcano.sh/x", "volcano"),
        ("job/x-0", "set"),
        ("deploy/web", "pod"),
        ("web", "pod"),
        ("nobody", ""),
    ] {
        assert_eq!(
            names(&format!("workloads --for {owner}"), &input.concat()).join(" "),
            expected,
            "{owner}"
        );
    }
}

#[test]
fn states_and_queues_filter() {
    let input = include_str!("../../examples/stuck-job.yaml");
    assert_eq!(
        names("workloads --state blocked,Waiting", input),
        ["job-asr-eval-5c1e7", "job-full-retrain-9a04d"]
    );
    assert_eq!(
        names("workloads --clusterqueue research --localqueue main", input).len(),
        4
    );
    assert_eq!(names("jobs --clusterqueue research", input), ["asr-eval"]);
    assert_eq!(
        names("workloads --clusterqueue other", input).len()
            + names("workloads --localqueue other", input).len(),
        0
    );
}

#[test]
fn for_is_a_wrong_call_on_other_kinds() {
    assert_eq!(
        precis(&[
            "get",
            "--local",
            "-f",
            "examples/stuck-job.yaml",
            "jobs",
            "--for",
            "x"
        ])
        .code,
        2
    );
}

#[test]
fn without_its_deployment_a_workload_is_matched_by_its_pods_name() {
    let workload = |name: &str, pod: &str| {
        object(
            &format!("kueue.x-k8s.io/v1beta2 Workload {name}"),
            &format!("v1 Pod {pod}"),
        )
    };
    let input =
        workload("ours", "web-5d7dc76499-pdh7m") + &workload("other", "web-api-5d7dc76499-pdh7m");
    for owner in ["deployment/web", "web"] {
        assert_eq!(names(&format!("workloads --for {owner}"), &input), ["ours"]);
    }
    assert!(names("workloads --for job/web", &input).is_empty());
}

#[test]
fn a_cohort_that_has_no_object_can_be_named() {
    let input = "{apiVersion: kueue.x-k8s.io/v1beta2, kind: ClusterQueue, metadata: {name: gpus}, spec: {cohortName: all}}";
    let describe = |name| precis_with_input(&["--local", "-f", "-", "cohort", name], input);
    let text = describe("all").success();
    assert!(
        text.contains("its members name it") && text.contains("└─ gpus"),
        "{text}"
    );
    assert_eq!(describe("other").code, 1);
}

#[test]
fn a_snapshot_keeps_only_the_requests_of_other_teams_pods() {
    let file = "printers/kueue/samples/nodes.yaml";
    for target in ["clusterqueue/research", "topology/racks"] {
        let args = [
            "--local",
            "-f",
            file,
            target,
            "--now",
            "2026-01-01T00:00:00Z",
        ];
        let saved = precis(&[&args[..], &["-o", "snapshot"]].concat()).success();
        assert!(
            saved.contains("burn-in") && !saved.contains("stress:1"),
            "{saved}"
        );
        let replayed = precis_with_input(&["--local", "-f", "-"], &saved).success();
        assert_eq!(replayed, precis(&args).success());
    }
}
