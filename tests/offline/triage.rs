//! `triage`, on files.

use serde_json::{Value, json};

use crate::run::{Outcome, precis, precis_with_input};

const FAULTS: &str =
    "triage --local -f printers/kubernetes/samples/recorded-faults.yaml --now 2026-12-25T20:25:00Z";
const LAST_WEEK: &str = "2026-01-03T00:00:00Z";
const TODAY: &str = "2026-01-09T23:00:00Z";

fn faults(flags: &str) -> Outcome {
    let line = format!("{FAULTS} {flags}");
    precis(&Vec::from_iter(line.split_whitespace()))
}

fn triage(objects: &[Value], flags: &str) -> Outcome {
    let line = format!("triage --local -f - --now 2026-01-10T00:00:00Z {flags}");
    let list = json!({"apiVersion": "v1", "kind": "List", "items": objects});
    precis_with_input(&Vec::from_iter(line.split_whitespace()), list.to_string())
}

/// Each cause as `Kind/name Reason: affected affected`.
fn causes(outcome: Outcome) -> Vec<String> {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let mut lines = Vec::new();
    for item in outcome.items() {
        let [kind, name, reason] = ["kind", "name", "reason"].map(|key| text(&item[key]));
        let mut line = format!("{kind}/{name} {reason}:");
        for affected in item["affects"].as_array().unwrap() {
            line += &format!(" {}", text(&affected["name"]));
        }
        lines.push(line);
    }
    lines
}

fn object(api_version: &str, kind: &str, name: &str, created: &str, rest: Value) -> Value {
    let metadata =
        json!({"name": name, "namespace": "shop", "uid": name, "creationTimestamp": created});
    let mut object = json!({"apiVersion": api_version, "kind": kind, "metadata": metadata});
    json_patch::merge(&mut object, &rest);
    object
}

fn owned(mut part: Value, owner: &Value) -> Value {
    part["metadata"]["ownerReferences"] = json!([{
        "apiVersion": owner["apiVersion"], "kind": owner["kind"], "controller": true,
        "name": owner["metadata"]["name"], "uid": owner["metadata"]["uid"],
    }]);
    part
}

fn stateful_set(name: &str, ready: usize) -> Value {
    let status = json!({"replicas": 1, "readyReplicas": ready, "availableReplicas": ready, "updatedReplicas": 1});
    let rest = json!({"spec": {"replicas": 1}, "status": status});
    object("apps/v1", "StatefulSet", name, LAST_WEEK, rest)
}

fn stuck_pod(name: &str, reason: &str, message: &str, restarts: usize) -> Value {
    let container = json!({"name": "app", "image": "app:1", "restartCount": restarts,
        "state": {"waiting": {"reason": reason, "message": message}},
        "lastState": {"terminated": {"exitCode": 1}}});
    let ready = json!({"type": "Ready", "status": "False", "lastTransitionTime": TODAY});
    let status =
        json!({"phase": "Pending", "conditions": [ready], "containerStatuses": [container]});
    object("v1", "Pod", name, LAST_WEEK, json!({"status": status}))
}

fn job(name: &str, ending: &str, time: &str) -> Value {
    let condition =
        json!({"type": ending, "status": "True", "reason": ending, "lastTransitionTime": time});
    let rest = json!({"status": {"conditions": [condition]}});
    object("batch/v1", "Job", name, time, rest)
}

fn cron_job() -> Value {
    let rest = json!({"spec": {"schedule": "0 23 * * *"}, "status": {"lastScheduleTime": TODAY}});
    object("batch/v1", "CronJob", "nightly", LAST_WEEK, rest)
}

#[test]
fn each_recorded_fault_is_one_entry() {
    let found = causes(faults("-o json"));
    assert_eq!(
        found[0],
        "ResourceQuota/compute ResourceQuotaExceeded: quota-deployment quota-statefulset minutely quota-job"
    );
    for expected in [
        "Secret/db NotFound: no-secret",
        "Node/edge-1 NodeNotReady: node-down edge-1",
        "StorageClass/gold NotFound: no-class data-no-class-0",
        "Job/retries KeepsFailing: retries",
    ] {
        assert!(found.iter().any(|line| line == expected), "{found:#?}");
    }
    let all = found.join("\n");
    assert_eq!(all.matches("OOMKilled").count(), 1, "{all}");
    assert!(!all.contains("healthy") && !all.contains("unused"), "{all}");
}

#[test]
fn what_waits_is_counted_unless_it_is_asked_for() {
    assert!(faults("").success().contains("Not shown: 2 Waiting"));
    assert_eq!(causes(faults("-o json --state Waiting")).len(), 2);
    assert_eq!(faults("--state Ready").code, 2);
}

#[test]
fn a_namespace_narrows_the_objects_and_not_their_causes() {
    assert_eq!(causes(faults("-o json -n tight")).len(), 1);
    let found = causes(faults("-o json -n shop"));
    assert!(found.contains(&"Node/edge-1 NodeNotReady: node-down".to_owned()));
}

#[test]
fn a_snapshot_replays_to_the_same_triage() {
    for flags in ["", "-n shop"] {
        let saved = faults(&format!("{flags} -o snapshot")).success();
        let replayed = precis_with_input(&["triage", "--local", "-f", "-"], saved);
        assert_eq!(replayed.success(), faults(flags).success());
    }
}

#[test]
fn forty_pods_that_lack_one_secret_are_one_entry() {
    let mut objects = vec![stateful_set("a", 0), stateful_set("b", 0)];
    for number in 0..40 {
        let why = r#"secret "db" not found"#;
        let pod = stuck_pod(&format!("p{number}"), "CreateContainerConfigError", why, 0);
        objects.push(owned(pod, &objects[number % 2]));
    }
    objects[0]["metadata"]["labels"] = json!({"team": "a"});

    let all = triage(&objects, "-o json").items();
    assert_eq!((all.len(), &all[0]["since"]), (1, &json!(TODAY)));
    assert_eq!(
        causes(triage(&objects, "-o json -l team=a")),
        ["Secret/db NotFound: a"]
    );
    let text = triage(&objects, "").success();
    assert!(text.contains("StatefulSet shop/b (20 Pods)"), "{text}");
    assert_eq!(triage(&objects, "--exit-code").code, 1);
}

#[test]
fn crashes_are_joined_within_a_workload_and_a_bad_image_across_workloads() {
    let causes_of = |reason| {
        let mut objects = vec![stateful_set("a", 0), stateful_set("b", 0)];
        for number in 0..4 {
            let pod = stuck_pod(&format!("p{number}"), reason, "", 5 + number);
            objects.push(owned(pod, &objects[number % 2]));
        }
        causes(triage(&objects, "-o json"))
    };
    assert_eq!(
        causes_of("CrashLoopBackOff"),
        ["Pod/p0 CrashLoopBackOff: a", "Pod/p1 CrashLoopBackOff: b"]
    );
    assert_eq!(
        causes_of("ImagePullBackOff"),
        ["Pod/p0 ImagePullBackOff: a b"]
    );
}

#[test]
fn history_is_no_trouble_and_a_healthy_cluster_gets_one_line() {
    let evicted =
        json!({"status": {"phase": "Failed", "reason": "Evicted", "message": "low on memory"}});
    let evicted = object("v1", "Pod", "web-0", TODAY, evicted);
    let objects = [
        cron_job(),
        owned(job("first", "Failed", LAST_WEEK), &cron_job()),
        owned(job("second", "Complete", TODAY), &cron_job()),
        stateful_set("web", 1),
        owned(evicted, &stateful_set("web", 1)),
        object("example.com/v1", "Setting", "plain", TODAY, json!({})),
    ];
    assert_eq!(
        triage(&objects, "--exit-code").success(),
        "Nothing is wrong in the files (6 objects of 5 kinds).\n"
    );
}

#[test]
fn the_last_run_of_a_schedule_counts_and_an_old_lone_run_is_only_counted() {
    let objects = [
        cron_job(),
        owned(job("last", "Failed", LAST_WEEK), &cron_job()),
        job("old", "Failed", LAST_WEEK),
        job("new", "Failed", TODAY),
    ];
    assert_eq!(
        causes(triage(&objects, "-o json")),
        ["Job/last Failed: nightly", "Job/new Failed: new"]
    );
    let text = triage(&objects, "").success();
    assert!(text.contains("1 Failed over a day ago"), "{text}");
    assert_eq!(causes(triage(&objects, "-o json --state Failed")).len(), 3);
}

#[test]
fn a_type_that_is_called_triage_can_be_described() {
    let one = object("example.com/v1", "Triage", "one", TODAY, json!({}));
    let args = ["describe", "triage", "--local", "-f", "-"];
    let text = precis_with_input(&args, one.to_string()).success();
    assert!(text.contains("shop/one (Triage"), "{text}");
}

#[test]
fn a_refusal_joins_an_outage_but_not_other_trouble_of_the_policy() {
    let now = "2026-12-31T01:30:00Z";
    let args = ["triage", "--local", "-f", "-", "-o", "json", "--now", now];
    let outage = include_str!("operators/admission/webhook-down.yaml");
    assert_eq!(
        causes(precis_with_input(&args, outage)),
        ["Service/scanner NoEndpoints: scanner web"]
    );

    let error = r#""enforced": false, "errors": [{"code": "ingest_error", "message": "bad"}]"#;
    let unwell =
        include_str!("operators/admission/gatekeeper.yaml").replace(r#""enforced": true"#, error);
    let found = causes(precis_with_input(&args, unwell));
    assert_eq!(found.len(), 2, "{found:?}");
    assert!(found.contains(&"NeededLabels/owner PolicyViolated: web".to_owned()));
}

#[test]
fn what_is_read_from_words_alone_comes_after_what_is_reported() {
    let widget = |name, status| {
        let rest = json!({"status": status});
        object("example.com/v1", "Widget", name, TODAY, rest)
    };
    let objects = [
        widget("a", json!({"phase": "Ready", "integrity": "corrupted"})),
        widget(
            "b",
            json!({"conditions": [{"type": "Degraded", "status": "True"}]}),
        ),
    ];
    assert_eq!(
        causes(triage(&objects, "-o json")),
        ["Widget/b Degraded: b", "Widget/a Corrupted: a"]
    );
}

#[test]
fn only_a_new_object_is_awaiting_its_first_condition() {
    let widget = |name, created| {
        let rest = json!({"status": {"conditions": []}});
        object("example.com/v1", "Widget", name, created, rest)
    };
    let objects = [widget("old", TODAY), widget("new", "2026-01-09T23:59:00Z")];
    assert_eq!(
        causes(triage(&objects, "-o json --state Progressing")),
        ["Widget/new NoConditionsYet: new"]
    );
}

#[test]
fn a_stopped_queue_is_one_cause_for_its_jobs_and_local_queues() {
    let example = include_str!("../../examples/stuck-job.yaml");
    let strategy = "queueingStrategy: BestEffortFIFO";
    let mut stopped = String::new();
    for line in example.lines() {
        stopped += &format!("{line}\n");
        if line.trim() == strategy {
            stopped += &format!("{}\n", line.replace(strategy, "stopPolicy: Hold"));
        }
    }
    let text = precis_with_input(&["triage", "--local", "-f", "-"], stopped).success();
    for words in [
        "Blocked:  ClusterQueue research is stopped",
        "Job speech/asr-eval",
        "LocalQueue vision/main",
        "1 cause ",
    ] {
        assert!(text.contains(words), "{text}");
    }
}
