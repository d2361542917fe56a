use crate::base::value::Value;
use crate::engine::fake_cluster::{FakeCluster, Outcome, patched, yaml};
use crate::engine::model::State::{self, *};
use crate::engine::render;

const READY: &str = "status: {conditions: [{type: Ready, status: 'True'}]}";
const STARTING: &str =
    "status: {conditions: [{type: Ready, status: 'False', reason: Creating, message: on its way}]}";
const BROKEN: &str = "status: {conditions: [{type: Ready, status: 'False', reason: DiskFailed, message: disk is gone}]}";
const CRASHING: &str = "spec: {containers: [{name: db, resources: {limits: {memory: 512Mi}}}]}
status: {phase: Running, containerStatuses: [{name: db, restartCount: 37,
  state: {waiting: {reason: CrashLoopBackOff}}, lastState: {terminated: {exitCode: 137, reason: OOMKilled}}}]}";

/// An object that is an hour old. `place` is `name` or `namespace/name`, and the UID is the name.
fn object(kind: &str, place: &str, body: &str) -> Value {
    let api_version = match kind {
        "Pod" | "Secret" | "Event" => "v1",
        "StatefulSet" | "Deployment" | "ReplicaSet" => "apps/v1",
        "Job" => "batch/v1",
        "Bucket" => "storage.elsewhere.test/v1",
        _ => "example.com/v1",
    };
    let (namespace, name) = place.split_once('/').unwrap_or(("null", place));
    let metadata = format!(
        "{{name: {name}, namespace: {namespace}, uid: {name}, creationTimestamp: '2026-01-01T11:00:00Z'}}"
    );
    patched(
        &yaml(&format!(
            "{{apiVersion: {api_version}, kind: {kind}, metadata: {metadata}}}"
        )),
        body,
    )
}

fn child(owner: &Value, kind: &str, place: &str, body: &str) -> Value {
    let (api_version, owner_kind, name) = (
        &owner["apiVersion"],
        &owner["kind"],
        &owner["metadata"]["name"],
    );
    let reference = format!(
        "{{apiVersion: {api_version}, kind: {owner_kind}, name: {name}, uid: {name}, controller: true}}"
    );
    patched(
        &object(kind, place, body),
        &format!("metadata: {{ownerReferences: [{reference}]}}"),
    )
}

#[track_caller]
fn check(cluster: &FakeCluster, target: &str, state: State, words: &[&str]) -> Outcome {
    let outcome = cluster.describe(target);
    let text = outcome
        .text
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    assert_eq!(outcome.summary.finding.state, state, "{}", outcome.text);
    for word in words {
        assert!(text.contains(word), "no {word:?} in\n{}", outcome.text);
    }
    outcome
}

/// A Shop that is made of a Database, a StatefulSet and a Pod that keeps crashing.
fn chain_of_four(top: &str) -> FakeCluster {
    let shop = object("Shop", "lab/shop", top);
    let database = child(&shop, "Database", "lab/pg", STARTING);
    let set = child(
        &database,
        "StatefulSet",
        "lab/pg-set",
        "{spec: {replicas: 1}, status: {replicas: 1, updatedReplicas: 1}}",
    );
    let pod = child(&set, "Pod", "lab/pg-0", CRASHING);
    FakeCluster::default().with([shop, database, set, pod])
}

#[test]
fn the_deepest_fault_reaches_the_top_with_the_way_there() {
    let words = [
        "Blocked: Pod pg-0 keeps crashing: container db is killed for lack of memory (OOMKilled, limit 512Mi)",
        "Via: Database pg (on its way (Ready=False, Creating)) -> StatefulSet pg-set (0 of 1 replicas ready)",
        "kubectl logs pod/pg-0 -n lab --container=db --previous",
    ];
    for top in [STARTING, READY, "spec: {}"] {
        let outcome = check(&chain_of_four(top), "Shop/shop", Blocked, &words);
        let json = serde_json::to_value(&outcome.summary).unwrap();
        assert_eq!(
            (&json["cause"]["name"], &json["cause"]["reason"]),
            (&"pg-0".into(), &"OOMKilled".into())
        );
        assert_eq!(json["chain"].as_array().unwrap().len(), 3);
    }
    check(
        &chain_of_four(READY),
        "Pod/pg-0",
        Blocked,
        &["Part of: Shop shop"],
    );
}

#[test]
fn the_cost_does_not_grow_with_the_number_of_crds() {
    let requests = |unrelated: usize| {
        let mut cluster = chain_of_four(STARTING);
        for number in 0..unrelated {
            let other = object(&format!("Other{number}"), "lab/other", READY);
            cluster
                .objects
                .push(other.with("apiVersion", format!("group{number}.example.com/v1")));
        }
        let rounds = cluster.describe("Shop/shop").rounds;
        assert!(rounds.len() <= 3, "{rounds:?}");
        rounds.concat().len()
    };
    assert!(requests(100) <= 40);
    assert_eq!(requests(100), requests(300));
}

#[test]
fn an_owner_with_a_fault_of_its_own_keeps_its_words() {
    check(
        &chain_of_four(BROKEN),
        "Shop/shop",
        Blocked,
        &["disk is gone (Ready=False, DiskFailed); Pod pg-0 keeps"],
    );
}

#[test]
fn references_lead_across_scopes_and_round_a_cycle() {
    let claim = object(
        "Claim",
        "lab/a",
        &format!(
            "spec: {{resourceRef: {{apiVersion: example.com/v1, kind: Composite, name: x}}}}\n{STARTING}"
        ),
    );
    let links = "spec: {peer: {kind: Claim, name: a, namespace: lab}, parts: [{kind: Bucket, name: b, namespace: far}]}";
    let composite = object("Composite", "x", &format!("{links}\n{STARTING}"));
    let cluster =
        FakeCluster::default().with([claim, composite, object("Bucket", "far/b", BROKEN)]);
    check(
        &cluster,
        "Claim/a",
        Failed,
        &["Failed: Bucket far/b: disk is gone", "Via: Composite x"],
    );
    // What is Ready is not made unwell by something that it only refers to.
    check(&cluster.patch("Claim/a", READY), "Claim/a", Ready, &[]);
}

#[test]
fn a_required_reference_to_nothing_is_the_cause() {
    let app = object(
        "App",
        "lab/app",
        &format!("spec: {{storeRef: {{kind: Store, name: gone}}}}\n{STARTING}"),
    );
    let cluster = FakeCluster::default().with([app, object("Store", "lab/other", READY)]);
    check(
        &cluster,
        "App/app",
        Blocked,
        &["Store gone does not exist (inferred)"],
    );
    let young = cluster.patch(
        "App/app",
        "metadata: {creationTimestamp: '2026-01-01T11:59:50Z'}",
    );
    check(&young, "App/app", Progressing, &[]);
}

#[test]
fn a_walk_never_asks_for_a_secret() {
    let secret = object("Secret", "lab/key", "data: {a: b}");
    let links =
        format!("spec: {{keyRef: {{apiVersion: v1, kind: Secret, name: key}}}}\n{STARTING}");
    let app = child(&secret, "App", "lab/app", &links);
    let outcome = check(
        &FakeCluster::default().with([app, secret]),
        "App/app",
        Progressing,
        &[],
    );
    assert!(
        outcome
            .rounds
            .concat()
            .iter()
            .all(|query| query.kind.kind != "Secret")
    );
}

#[test]
fn history_is_no_trouble() {
    let app = object("App", "lab/app", READY);
    let failed_job = "status: {conditions: [{type: Failed, status: 'True', message: too often}]}";
    let newer = format!("metadata: {{creationTimestamp: '2026-01-01T11:30:00Z'}}\n{READY}");
    let cluster = FakeCluster::default().with([
        child(&app, "Job", "lab/last-week", failed_job),
        child(
            &app,
            "Pod",
            "lab/evicted",
            "status: {phase: Failed, reason: Evicted, message: low on memory}",
        ),
        child(
            &app,
            "ReplicaSet",
            "lab/old",
            "{spec: {replicas: 0}, status: {replicas: 0}}",
        ),
        child(&app, "AppRevision", "lab/first", BROKEN),
        child(&app, "AppRevision", "lab/second", &newer),
        app,
    ]);
    check(&cluster, "App/app", Ready, &[]);
    // The latest run may well be what an unfinished owner waits for.
    let waiting = cluster.without("Pod/evicted").patch("App/app", STARTING);
    check(&waiting, "App/app", Failed, &["Job last-week: too often"]);
}

#[test]
fn a_part_that_is_broken_now_spoils_a_ready_owner() {
    let app = object("App", "lab/app", READY);
    let cluster = FakeCluster::default().with([child(&app, "Disk", "lab/d", BROKEN), app]);
    check(&cluster, "App/app", Failed, &["Disk d: disk is gone"]);
    check(&cluster.patch("Disk/d", STARTING), "App/app", Ready, &[]);
}

#[test]
fn a_warning_that_repeats_takes_back_a_promise() {
    let event =
        "{involvedObject: {kind: App, name: app, uid: app}, type: Warning, reason: CannotConnect,
                  message: access denied, count: 40, lastTimestamp: '2026-01-01T11:58:00Z'}";
    let cluster = FakeCluster::default().with([
        object("App", "lab/app", STARTING),
        object("Event", "lab/e", event),
    ]);
    check(
        &cluster,
        "App/app",
        Blocked,
        &["its controller keeps failing (CannotConnect, 40 times): access denied"],
    );
    for harmless in ["count: 2", "lastTimestamp: '2026-01-01T11:05:00Z'"] {
        check(
            &cluster.clone().patch("Event/e", harmless),
            "App/app",
            Progressing,
            &[],
        );
    }
}

#[test]
fn a_printer_does_not_hide_a_warning_that_repeats() {
    let event =
        "{involvedObject: {kind: App, name: app, uid: app}, type: Warning, reason: CannotConnect,
          message: access denied, count: 40, lastTimestamp: '2026-01-01T11:58:00Z'}";
    for (states, state) in [
        ("[]", Blocked),
        ("[{state: Progressing}]", Blocked),
        ("[{state: Waiting}]", Waiting),
    ] {
        let printer = yaml(&format!(
            "{{apiVersion: kubectl-precis.dev/v1alpha1, kind: Printer, metadata: {{name: apps}},
              spec: {{match: {{group: example.com, kinds: [App]}}, states: {states},
                related: [{{name: pods, kind: Pod, ownedBy: self}}]}}}}"
        ));
        let cluster = FakeCluster {
            printers: vec![printer],
            ..FakeCluster::default()
        };
        let cluster = cluster.with([
            object("App", "lab/app", STARTING),
            object("Event", "lab/e", event),
        ]);
        check(&cluster, "App/app", state, &[]);
    }
}

#[test]
fn a_default_condition_is_as_old_as_its_object() {
    let body = "{metadata: {creationTimestamp: '2026-01-01T11:59:00Z'}, status: {conditions: [
        {type: Ready, status: 'False', reason: Creating, lastTransitionTime: '1970-01-01T00:00:00Z'}]}}";
    let cluster = FakeCluster::default().with([object("App", "lab/app", body)]);
    check(&cluster, "App/app", Progressing, &[]);
}

#[test]
fn a_user_who_may_not_read_the_pods_gets_no_promise() {
    let cluster = FakeCluster {
        denied: vec![("Pod", false)],
        ..chain_of_four(STARTING)
    };
    for target in ["StatefulSet/pg-set", "Shop/shop"] {
        check(
            &cluster,
            target,
            Unknown,
            &[
                "you may not read its Pods",
                "such as its admin",
                "Hidden: Pods",
            ],
        );
    }
    let young = cluster.patch(
        "StatefulSet/pg-set",
        "metadata: {creationTimestamp: '2026-01-01T11:59:50Z'}",
    );
    check(&young, "StatefulSet/pg-set", Progressing, &[]);
}

#[test]
fn a_printer_declares_its_edges() {
    for (entry, top, expected) in [
        ("ownedBy: self, role: parts", READY, Blocked),
        ("ownedBy: self, role: dependsOn", READY, Ready),
        ("ownedBy: self, role: dependsOn", STARTING, Blocked),
        ("ownedBy: self", STARTING, Progressing),
    ] {
        let mut cluster = chain_of_four(top);
        cluster.printers.push(yaml(&format!(
            "{{apiVersion: kubectl-precis.dev/v1alpha1, kind: Printer, metadata: {{name: a}},
              spec: {{match: {{group: example.com, kinds: [Shop]}}, related: [{{name: below, {entry}}}]}}}}"
        )));
        check(&cluster, "Shop/shop", expected, &[]);
    }
}

#[test]
fn a_deletion_is_blocked_only_once_it_has_taken_long() {
    let deleted = |time: &str| {
        let body = format!(
            "metadata: {{deletionTimestamp: '{time}', finalizers: [example.com/cleanup]}}\n{BROKEN}"
        );
        FakeCluster::default().with([object("App", "lab/app", &body)])
    };
    let words = [
        "deleted 2d ago, and still held by the finalizer example.com/cleanup; its last report: disk is gone",
    ];
    let outcome = check(&deleted("2025-12-30T12:00:00Z"), "App/app", Blocked, &words);
    assert!(render::next(&outcome.summary.finding).contains("controller"));
    check(
        &deleted("2026-01-01T11:58:00Z"),
        "App/app",
        Progressing,
        &["being deleted"],
    );
}

/// A status whose Ready condition has been false since `time`.
fn unready_since(reason: &str, time: &str) -> String {
    format!(
        "status: {{conditions: [{{type: Ready, status: 'False', reason: {reason}, lastTransitionTime: '{time}'}}]}}"
    )
}

#[test]
fn a_promise_is_taken_back_when_nothing_changes_for_long() {
    for (kind, reason, time, expected) in [
        ("App", "Pending", "2026-01-01T11:30:00Z", Waiting),
        ("App", "Pending", "2026-01-01T10:00:00Z", Blocked),
        ("App", "Creating", "2026-01-01T10:00:00Z", Unknown),
        ("App", "Creating", "2026-01-01T02:00:00Z", Blocked),
        ("Restore", "Creating", "2026-01-01T02:00:00Z", Progressing),
    ] {
        let app = object(kind, "lab/a", &unready_since(reason, time));
        let cluster = FakeCluster::default().with([app]);
        check(&cluster, &format!("{kind}/a"), expected, &[]);
    }
}

#[test]
fn a_part_that_names_a_fault_is_preferred_to_one_that_only_waits() {
    let app = object("App", "lab/app", STARTING);
    for reason in ["Pending", "NotReady"] {
        let waiting = unready_since(reason, "2026-01-01T02:00:00Z");
        let cluster = FakeCluster::default().with([
            child(&app, "Disk", "lab/a", &waiting),
            child(&app, "Disk", "lab/b", BROKEN),
            app.clone(),
        ]);
        check(&cluster, "App/app", Failed, &["Disk b: disk is gone"]);
    }
}

#[test]
fn only_a_required_part_with_no_status_is_called_silent() {
    let starting = unready_since("Creating", "2026-01-01T11:15:00Z");
    for (key, kind, body, expected) in [
        ("diskRef", "Disk", "spec: {}", Unknown),
        ("diskRef", "Disk", "status: {serial: x}", Progressing),
        ("diskRef", "DiskTemplate", "spec: {}", Progressing),
        ("seeAlso", "Disk", "spec: {}", Progressing),
    ] {
        let spec = format!("spec: {{{key}: {{kind: {kind}, name: d}}}}\n{starting}");
        let app = object("App", "lab/app", &spec);
        let cluster = FakeCluster::default().with([child(&app, kind, "lab/d", body), app]);
        check(&cluster, "App/app", expected, &[]);
    }
}

fn printer_with_rule(rule: &str) -> Value {
    yaml(&format!(
        "{{apiVersion: kubectl-precis.dev/v1alpha1, kind: Printer, metadata: {{name: a}},
          spec: {{match: {{group: example.com, kinds: [App]}}, states: [{{message: on its way, {rule}}}],
            related: [{{name: needs, group: example.com, kind: App, refs: self.spec.needs, role: dependsOn}}]}}}}"
    ))
}

#[test]
fn a_printers_promise_ends_at_its_deadline() {
    for (rule, expected) in [
        ("state: Waiting", Waiting),
        ("state: Waiting, progressDeadlineSeconds: 3601", Waiting),
        ("state: Waiting, progressDeadlineSeconds: 3600", Blocked),
        ("state: Progressing, progressDeadlineSeconds: 3600", Unknown),
        ("state: Progressing, progressDeadlineSeconds: 600", Blocked),
        (
            "state: Waiting, progressDeadlineSeconds: 600, sinceExpression: self.status.began",
            Waiting,
        ),
        (
            "state: Waiting, progressDeadlineSeconds: 60, sinceExpression: self.status.began",
            Blocked,
        ),
        (
            "state: Waiting, progressDeadlineSeconds: 60, sinceExpression: self.status.absent",
            Waiting,
        ),
    ] {
        let app = object(
            "App",
            "lab/app",
            "{spec: {needs: []}, status: {began: '2026-01-01T11:55:00Z'}}",
        );
        let mut cluster = FakeCluster::default().with([app]);
        cluster.printers.push(printer_with_rule(rule));
        let outcome = check(&cluster, "App/app", expected, &["on its way"]);
        assert_eq!(
            outcome.text.contains("no change for"),
            expected != Waiting,
            "{rule}"
        );
    }
}

#[test]
fn objects_that_wait_only_for_each_other_are_blocked_and_one_on_time_keeps_the_promise() {
    let mut cluster = FakeCluster::default().with([
        object("App", "lab/a", "spec: {needs: [b]}"),
        object("App", "lab/b", "spec: {needs: [a]}"),
    ]);
    cluster.printers.push(printer_with_rule(
        "state: Waiting, progressDeadlineSeconds: 600",
    ));
    check(&cluster, "App/a", Blocked, &["no change for 60m"]);
    let young = "{metadata: {creationTimestamp: '2026-01-01T11:59:00Z'}, spec: {needs: []}}";
    check(&cluster.patch("App/b", young), "App/a", Waiting, &[]);
}
