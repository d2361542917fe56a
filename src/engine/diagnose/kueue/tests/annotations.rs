//! The verdict that the server stores on a job, and how the command shows it.

use super::*;
use crate::base::object::Object;
use crate::engine::fake_cluster::NOW;
use crate::engine::model::{Finding, Link, StoredVerdict, Summary};
use crate::engine::publish::verdict::{Draft, trim};
use crate::engine::snapshot::Snapshot;
use crate::engine::summary::{Options, Summariser};

fn verdict(world: &FakeCluster, target: &Object, is_for_annotation: bool) -> (Snapshot, Summary) {
    let as_held = |value: &Value| {
        if !is_for_annotation {
            return Object::new(value.clone());
        }
        let json = serde_json::to_string(value).unwrap();
        trim::parse(&json, value["apiVersion"].str(), value["kind"].str()).unwrap()
    };
    let objects = world.objects.iter().map(as_held);
    let mut snapshot = Snapshot::of_objects(objects, NOW.parse().unwrap());
    snapshot.is_for_annotation = is_for_annotation;
    let catalog = world.catalog();
    let summary =
        Summariser::new(&catalog, Options::default()).verdict(&snapshot, &as_held(target));
    (snapshot, summary)
}

/// The annotation, after checks that hold for every cause: it has a table's state and reason, it can
/// be read back, and it names no place in line and nothing in another namespace.
#[track_caller]
pub fn checked(world: &FakeCluster, target: &Object) -> Option<String> {
    // The server never annotates a Workload, or anything outside a namespace.
    if target.kind() == "Workload" || target.namespace().is_none() {
        return None;
    }
    let (_, row) = verdict(world, target, false);
    let (snapshot, summary) = verdict(world, target, true);
    let (own, stored) = (&row.finding, &summary.finding);
    assert_eq!((stored.state, &stored.reason), (own.state, &own.reason));

    let draft = Draft::of(&snapshot, target, summary.finding, &summary.workloads)?;
    let text = draft.text(draft.last_change);
    let parsed = StoredVerdict::parse(&text).unwrap();
    assert_eq!((parsed.state, &parsed.reason), (draft.state, &draft.reason));
    for place in ["st in line", "nd in line", "rd in line", "th in line"] {
        assert!(
            !parsed.status.replace("first", "").contains(place),
            "{text}"
        );
    }
    // `kubectl describe` cuts a longer line.
    assert!(text.lines().all(|line| line.len() <= 138), "{text}");
    for other in &world.objects {
        if let Some(namespace) = other.at("metadata.namespace").as_str()
            && Some(namespace) != target.namespace()
        {
            let mentions = [format!("{namespace}/"), format!("-n {namespace}")];
            assert!(!mentions.iter().any(|one| text.contains(one)), "{text}");
        }
    }
    Some(text)
}

fn annotation(world: &FakeCluster) -> String {
    checked(world, &world.describe("Job/train").summary.object).unwrap()
}

#[test]
fn it_has_the_state_the_cause_the_next_step_and_since_when() {
    assert_eq!(
        annotation(&world(&no_fit(IN_USE))),
        "\
Status:  Waiting: needs 2 example.com/gpu of flavor big, and 1 of 8 is free in ClusterQueue gpus
Next:    Nothing to fix. Kueue holds it until there is room; smaller jobs may start first.
Reason:  WaitingForQuota (LocalQueue main)
Since:   2026-01-01T11:00:00Z
As of:   2026-01-01T12:00:00Z (written again only when the state or the reason changes)"
    );
}

/// `train` is behind Job `secret` of a namespace in a StrictFIFO queue.
fn behind(namespace: &str, refusal: &str) -> FakeCluster {
    let head = job(&format!("{namespace}/secret"));
    let first = patched(&workload(&head, 9, &no_fit(refusal)), "spec: {priority: 9}");
    let queue = kueue("LocalQueue", "rival/main", "spec: {clusterQueue: gpus}");
    world("{}")
        .with([head, first, queue])
        .patch("ClusterQueue/gpus", "spec: {queueingStrategy: StrictFIFO}")
}

#[test]
fn the_head_of_a_line_is_named_only_if_it_is_stuck_and_in_the_same_namespace() {
    let too_large =
        "insufficient quota for example.com/gpu in flavor big, request > maximum capacity (9 > 8)";
    let own = annotation(&behind("lab", too_large));
    assert!(
        own.contains("job/secret") && own.contains("Blocked"),
        "{own}"
    );
    let foreign = annotation(&behind("rival", too_large));
    assert!(
        !foreign.contains("secret") && foreign.contains("Blocked"),
        "{foreign}"
    );

    let larger = serde_json::to_string(&cluster_queue("gpus", 10, 7, "")).unwrap();
    let waiting = behind("lab", IN_USE).patch("ClusterQueue/gpus", &larger);
    let waiting = annotation(&waiting);
    assert!(
        !waiting.contains("secret") && waiting.contains("BehindHead"),
        "{waiting}"
    );
}

#[test]
fn it_gives_times_and_not_ages() {
    let evicted = status(&[
        "Evicted=True Preempted",
        "QuotaReserved=False PendingEvaluation",
    ]);
    let text = annotation(&world(&evicted));
    assert!(text.contains("preempted at 2026-01-01T11:00:00Z"), "{text}");
}

#[test]
fn it_quotes_no_credential() {
    let words =
        "cannot reach https://bot:hunter2@example.com with password=hunter2 \u{1b}[2J {{ x }}";
    let text = annotation(&world(&status(&[&format!(
        "QuotaReserved=False Pending {words}"
    )])));
    assert!(text.contains("example.com"), "{text}");
    for unwanted in ["hunter2", "\u{1b}", "{{"] {
        assert!(!text.contains(unwanted), "{text}");
    }
}

#[test]
fn a_message_of_any_length_can_be_read_back() {
    let words = format!("a{}", "\u{301}".repeat(9000));
    let job = Object::new(job("lab/train"));
    let finding = Finding::blocked(&words, &words).advise(&words);
    let snapshot = Snapshot::of_objects([], NOW.parse().unwrap());
    let draft = Draft::of(&snapshot, &job, finding, &[]).unwrap();
    assert!(StoredVerdict::parse(&draft.text(snapshot.now)).is_some());
}

#[test]
fn a_reference_to_another_namespace_is_not_followed_in_words() {
    let job = Object::new(job("lab/train"));
    let theirs = Object::new(super::job("rival/secret"));
    let cause = Finding::blocked("Crash", "secret crashes")
        .run("kubectl logs job/secret -n rival")
        .about(&theirs);
    let finding = cause.introduced_by("admitted", Link::But).about(&job);
    let snapshot = Snapshot::of_objects([], NOW.parse().unwrap());
    let text = Draft::of(&snapshot, &job, finding, &[])
        .unwrap()
        .text(snapshot.now);
    assert!(
        text.contains("Blocked") && !text.contains("secret") && !text.contains("rival"),
        "{text}"
    );
}

/// `train` was admitted an hour ago, and carries a verdict of this time.
fn with_stored(state: &str, as_of: &str) -> FakeCluster {
    let text = format!(
        "Status:  {state}: Pod train-1 cannot pull its image\nNext:    Correct the name.\n\
         Reason:  ImagePullBackOff\nSince:   {as_of}\nAs of:   {as_of}"
    );
    let patch = value!({"metadata": {"annotations": {StoredVerdict::KEY: text}}, "spec": {"suspend": false}});
    world(&admitted("gpus", 2, &[])).patch("Job/train", &serde_json::to_string(&patch).unwrap())
}

#[test]
fn a_user_who_may_not_read_pods_gets_the_servers_word() {
    let world = with_stored("Blocked", "2026-01-01T11:30:00Z");
    let outcome = as_batch_user(world.clone()).describe("Job/train");
    let says = "Server says:  Blocked: Pod train-1 cannot pull its image (for 30m so far; written 30m ago)\n\
                Its advice:   Correct the name.\n";
    assert!(outcome.text.contains(says), "{}", outcome.text);
    assert_eq!(outcome.summary.finding.state, State::Unknown);
    assert!(!world.describe("Job/train").text.contains("Server says"));
}

#[test]
fn a_promise_is_not_repeated_against_the_users_own_evidence() {
    let world = with_stored("Waiting", "2026-01-01T11:30:00Z")
        .patch("Workload/wl-train", "spec: {active: false}");
    let text = as_batch_user(world).describe("Job/train").text;
    assert!(
        text.contains("Blocked") && !text.contains("Server says"),
        "{text}"
    );
}

#[test]
fn a_word_that_is_outdated_or_cannot_be_the_servers_is_not_shown() {
    for (state, as_of) in [
        ("Blocked", "2026-01-01T10:30:00Z"),
        ("Running", "2026-01-01T11:30:00Z"),
        ("Blocked", "yesterday"),
    ] {
        let text = as_batch_user(with_stored(state, as_of))
            .describe("Job/train")
            .text;
        assert!(!text.contains("Server says"), "{text}");
    }
}
