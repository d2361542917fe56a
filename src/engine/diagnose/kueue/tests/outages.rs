//! A Kueue that is down, or has stopped acting.

use State::{Blocked, Running, Unknown, Waiting};

use super::*;

const JUST_NOW: &str = "2026-01-01T11:59:58Z";
const A_WHILE_AGO: &str = "2026-01-01T11:50:00Z";

fn lease(renewed: &str) -> Value {
    let place = "queueing/c1f6bfd2.kueue.x-k8s.io";
    let spec = format!("spec: {{renewTime: '{renewed}'}}");
    object("coordination.k8s.io/v1", "Lease", place, &spec)
}

fn waiting() -> FakeCluster {
    world(&no_fit(IN_USE))
}

fn holder_ended(time: &str) -> FakeCluster {
    let condition = format!("{{type: Complete, status: 'True', lastTransitionTime: '{time}'}}");
    waiting().patch("Job/hog", &format!("status: {{conditions: [{condition}]}}"))
}

#[test]
fn a_lease_that_has_run_out_blocks_all_that_waits_for_kueue() {
    let words = [
        "Kueue is down",
        "10m ago",
        "kubectl precis triage -n queueing",
    ];
    for world in [
        waiting(),
        world(&admitted("gpus", 2, &[])),
        world("{}").without("Workload/wl-train"),
    ] {
        let outcome = check(&world.with([lease(A_WHILE_AGO)]), Blocked, &words);
        let cause = outcome.summary.finding.root_cause();
        assert_eq!(cause.subject.as_ref().unwrap().kind, "Lease");
    }
    check(&waiting().with([lease(JUST_NOW)]), Waiting, &[]);
}

#[test]
fn a_job_that_runs_or_has_its_own_fault_keeps_its_verdict() {
    let down = as_batch_user(waiting().with([lease(A_WHILE_AGO)]));
    check_of(&down, "Job/hog", Running, &[]);
    let too_large = world(&no_fit(pending::TOO_LARGE)).with([lease(A_WHILE_AGO)]);
    check(&too_large, Blocked, &["at most 8"]);
}

#[test]
fn a_lease_left_from_before_kueue_last_acted_means_nothing() {
    check(
        &waiting().with([lease("2025-06-01T00:00:00Z")]),
        Waiting,
        &[],
    );
}

#[test]
fn quota_that_an_ended_job_still_holds_shows_that_kueue_has_stopped() {
    let words = ["Kueue seems to have stopped: job/hog ended"];
    check(&holder_ended("2026-01-01T11:59:00Z"), Unknown, &words);
    check(&as_batch_user(holder_ended(A_WHILE_AGO)), Unknown, &words);
    check(&holder_ended(JUST_NOW), Waiting, &[]);
    // One that renews its Lease may only be busy, for a time.
    check(
        &holder_ended("2026-01-01T11:59:00Z").with([lease(JUST_NOW)]),
        Waiting,
        &[],
    );
    check(
        &holder_ended(A_WHILE_AGO).with([lease(JUST_NOW)]),
        Unknown,
        &words,
    );
}

#[test]
fn a_silent_visibility_api_counts_unless_kueue_shows_a_sign_of_life() {
    use crate::base::object::Object;
    use crate::engine::fake_cluster::NOW;
    use crate::engine::snapshot::Snapshot;
    use crate::engine::summary::{Options, Summariser};

    let body = format!(
        "{{spec: {{group: visibility.kueue.x-k8s.io}}, status: {}}}",
        status(&["Available=False MissingEndpoints"])
    );
    let silent = waiting().with([object(
        "apiregistration.k8s.io/v1",
        "APIService",
        "v",
        &body,
    )]);
    let just_made = format!("metadata: {{creationTimestamp: '{JUST_NOW}'}}");
    for (world, reason) in [
        (silent.clone(), "KueueUnreachable"),
        (
            silent.clone().with([lease("2026-01-01T11:59:00Z")]),
            "KueueUnreachable",
        ),
        (silent.clone().with([lease(JUST_NOW)]), "WaitingForQuota"),
        (
            silent.patch("Workload/wl-train", &just_made),
            "WaitingForQuota",
        ),
    ] {
        let objects = world.objects.iter().cloned().map(Object::new);
        let snapshot = Snapshot::of_objects(objects, NOW.parse().unwrap());
        let row = Summariser::new(&world.catalog(), Options::default())
            .row(&snapshot, &Object::new(job("lab/train")));
        assert_eq!(row.finding.reason, reason);
        assert!(render::message(&row.finding).contains("needs 2 example.com/gpu"));
    }
}

#[test]
fn a_queue_is_not_ready_while_kueue_is_down() {
    for queue in ["ClusterQueue/gpus", "LocalQueue/main"] {
        let state = |renewed: &str| {
            waiting()
                .with([lease(renewed)])
                .describe(queue)
                .summary
                .finding
                .state
        };
        assert_eq!(state(A_WHILE_AGO), Blocked);
        assert_eq!(state(JUST_NOW), State::Ready);
    }
}
