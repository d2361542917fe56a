use super::*;
use crate::base::value::value;

fn job_kind() -> GroupKind {
    GroupKind::new("batch", "Job")
}

fn listed() -> Mirror {
    let mut mirror = Mirror::default();
    let kinds = BTreeMap::from([
        (job_kind(), Role::Job),
        (keys::workload_kind(), Role::Context),
    ]);
    mirror.set_kinds(Types::default(), &kinds);
    for kind in kinds.keys() {
        mirror.finish_list(kind);
    }
    mirror
}

fn add_job(mirror: &mut Mirror, namespace: &str, name: &str, filler: usize) -> Reference {
    let reference = Reference::new(job_kind(), Some(namespace), name);
    let job = value!({"metadata": {"uid": name}, "spec": "x".repeat(filler)});
    let content = Content::Trimmed(Object::new(job));
    mirror.apply_job(reference.clone(), &content, Some("a verdict"));
    reference
}

fn add_workload(mirror: &mut Mirror, namespace: &str, job: &str, condition: &str) {
    let workload = value!({
        "apiVersion": "kueue.x-k8s.io/v1beta2",
        "kind": "Workload",
        "metadata": {"ownerReferences": [{"apiVersion": "batch/v1", "kind": "Job", "name": job, "uid": job}]},
        "status": {"conditions": [{"type": condition, "status": "True", "reason": "Succeeded"}]},
    });
    let reference = Reference::new(keys::workload_kind(), Some(namespace), job);
    mirror.apply(reference, &Content::Trimmed(Object::new(workload)));
}

fn due(mirror: &mut Mirror) -> Vec<String> {
    mirror.take_change(Instant::now());
    let jobs = mirror.take_input(Instant::now()).map(|input| input.jobs);
    jobs.into_iter()
        .flatten()
        .map(|job| job.reference.name)
        .collect()
}

fn settle(mirror: &mut Mirror, job: &Reference, pod: &Reference) {
    let judgement = Judgement {
        uid: job.name.clone(),
        draft: None,
        settled_by: Some(vec![pod.clone()]),
    };
    mirror.judge(job, judgement, Instant::now());
}

#[test]
fn a_running_job_is_judged_again_only_after_a_change_of_its_own() {
    let mut mirror = listed();
    let job = add_job(&mut mirror, "lab", "a", 0);
    let pod = |name| Reference::new(GroupKind::pod(), Some("lab"), name);
    assert_eq!(due(&mut mirror), ["a"]);
    settle(&mut mirror, &job, &pod("a-1"));

    add_job(&mut mirror, "lab", "a", 0);
    add_workload(&mut mirror, "lab", "b", "Admitted");
    mirror.note_changed_pod(&pod("b-1"));
    assert!(due(&mut mirror).is_empty());

    mirror.note_changed_pod(&pod("a-1"));
    assert_eq!(due(&mut mirror), ["a"]);
    // This change comes while the pass is under way, so the pass cannot settle the job.
    add_workload(&mut mirror, "lab", "a", "Evicted");
    settle(&mut mirror, &job, &pod("a-1"));
    assert_eq!(due(&mut mirror), ["a"]);
}

#[test]
fn nothing_is_judged_or_cleared_before_it_is_listed() {
    let mut mirror = listed();
    add_job(&mut mirror, "lab", "a", 0);
    mirror.take_all_namespaces();
    assert!(due(&mut mirror).is_empty());
    assert!(!mirror.knows_all(&job_kind()));
    assert!(!Mirror::default().knows_all(&job_kind()));
}

#[test]
fn a_list_drops_what_it_did_not_have() {
    let mut mirror = listed();
    let gone = add_job(&mut mirror, "lab", "gone", 0);
    add_job(&mut mirror, "lab", "kept", 0);
    mirror.start_list(&job_kind());
    add_job(&mut mirror, "lab", "kept", 0);
    mirror.finish_list(&job_kind());
    assert_eq!(due(&mut mirror), ["kept"]);
    assert_eq!(mirror.take_corrections(), [gone]);
}

#[test]
fn a_workload_that_succeeded_speaks_only_for_its_own_namespace() {
    let mut mirror = listed();
    let job = add_job(&mut mirror, "lab", "a", 0);
    add_workload(&mut mirror, "other", "a", "Finished");
    assert_eq!(due(&mut mirror), ["a"]);
    add_workload(&mut mirror, "lab", "a", "Finished");
    assert!(due(&mut mirror).is_empty());
    assert_eq!(mirror.take_corrections(), [job]);
}

#[test]
fn the_namespace_that_takes_most_is_the_one_left_out() {
    let mut mirror = listed();
    for number in 0..15 {
        add_job(&mut mirror, "greedy", &number.to_string(), BUDGET / 16);
    }
    assert!(mirror.left_out().is_empty());

    add_job(&mut mirror, "modest", "a", BUDGET / 16);

    assert_eq!(Vec::from_iter(mirror.left_out()), ["greedy"]);
    assert_eq!(due(&mut mirror), ["a"]);
    assert_eq!(mirror.take_corrections().len(), 15);
    assert_eq!(mirror.bytes, mirror.bytes_by_namespace["modest"]);
}

#[test]
fn pod_sets_that_are_alike_are_paid_for_once() {
    let mut mirror = listed();
    let reference = |name| Reference::new(keys::workload_kind(), Some("lab"), name);
    let workload = Content::Trimmed(Object::new(value!({
        "apiVersion": "kueue.x-k8s.io/v1beta2",
        "kind": "Workload",
        "spec": {"podSets": ["x".repeat(1 << 20)]},
    })));
    mirror.apply(reference("a"), &workload);
    let first = mirror.bytes;
    mirror.apply(reference("b"), &workload);
    assert!(mirror.bytes - first < first / 100);

    mirror.remove(&reference("a"), None);
    assert_eq!(mirror.bytes, first);
    mirror.remove(&reference("b"), None);
    assert_eq!(mirror.bytes, 0);
}
