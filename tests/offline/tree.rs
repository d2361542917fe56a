//! `-o tree`.

use serde_json::{Value, json};

use crate::run::{precis, precis_with_input};

/// An object whose UID is its name.
fn object(kind: &str, name: &str, owner: Option<&Value>, rest: Value) -> Value {
    let api_version = match kind {
        "Pod" => "v1",
        "Deployment" | "ReplicaSet" => "apps/v1",
        "Job" | "CronJob" => "batch/v1",
        _ => "example.com/v1",
    };
    let mut object = json!({"apiVersion": api_version, "kind": kind,
        "metadata": {"name": name, "namespace": "shop", "uid": name}});
    if let Some(owner) = owner {
        let name = &owner["metadata"]["name"];
        object["metadata"]["ownerReferences"] = json!([{"apiVersion": owner["apiVersion"],
            "kind": owner["kind"], "name": name, "uid": name, "controller": true}]);
    }
    json_patch::merge(&mut object, &rest);
    object
}

fn phase(phase: &str) -> Value {
    json!({"status": {"phase": phase}})
}

fn replicas(count: u32) -> Value {
    json!({"spec": {"replicas": count}, "status": {"replicas": count, "readyReplicas": count,
        "updatedReplicas": count, "availableReplicas": count}})
}

fn tree(target: &str, objects: &[Value]) -> String {
    let list = json!({"apiVersion": "v1", "kind": "List", "items": objects});
    let args = [target, "-o", "tree", "--local", "-f", "-"];
    precis_with_input(&args, list.to_string()).success()
}

/// Asserts that each line starts as given, and that there are no others.
#[track_caller]
fn assert_lines(text: &str, starts: &[&str]) {
    assert_eq!(text.lines().count(), starts.len(), "{text}");
    for (line, start) in text.lines().zip(starts) {
        assert!(line.starts_with(start), "no {start:?} in\n{text}");
    }
}

#[test]
fn the_cause_is_said_once_whichever_object_is_asked() {
    for (target, marked) in [
        ("messagebus/bus", "> MessageBus data/bus, Blocked"),
        ("sts/bus-server", "> └─ StatefulSet bus-server, Blocked"),
        ("po/bus-server-0", ">    └─ Pod bus-server-0, Blocked"),
    ] {
        let file = "examples/crashing-part.yaml";
        let text = precis(&[target, "-o", "tree", "--local", "-f", file]).success();
        assert!(text.contains(marked) && text.contains("\nNext:"), "{text}");
        assert_eq!(text.matches("OOMKilled").count(), 1, "{text}");
    }
}

#[test]
fn a_healthy_deployment_has_its_twins_and_its_history_folded() {
    let web = object("Deployment", "web", None, replicas(12));
    let new = object("ReplicaSet", "web-3", Some(&web), replicas(12));
    let mut objects = vec![web.clone(), new.clone()];
    for name in ["web-1", "web-2"] {
        objects.push(object("ReplicaSet", name, Some(&web), replicas(0)));
    }
    for number in 0..12 {
        let name = format!("web-3-{number}");
        objects.push(object("Pod", &name, Some(&new), phase("Running")));
    }
    assert_lines(
        &tree("deploy/web", &objects),
        &[
            "> Deployment shop/web, Ready",
            "  ├─ ReplicaSet web-3, Ready",
            "  │  └─ 12 Pods, Running",
            "  └─ 2 ReplicaSets (scaled down or replaced)",
        ],
    );
}

#[test]
fn finished_runs_are_history_except_below_an_owner_that_has_ended() {
    let schedule = json!({"spec": {"schedule": "0 0 * * *"}});
    let nightly = object("CronJob", "nightly", None, schedule);
    let complete = json!({"status": {"conditions": [{"type": "Complete", "status": "True"}]}});
    let mut objects = vec![nightly.clone()];
    for name in ["a", "b"] {
        let job = object("Job", name, Some(&nightly), complete.clone());
        let pod = object("Pod", &format!("{name}-1"), Some(&job), phase("Succeeded"));
        objects.extend([job, pod]);
    }
    let text = tree("cj/nightly", &objects);
    assert!(text.contains("└─ 2 Jobs (ended)"), "{text}");
    let text = tree("job/a", &objects);
    assert!(text.contains("└─ Pod a-1, Finished"), "{text}");
}

#[test]
fn an_unwell_part_is_never_folded_with_its_siblings() {
    let top = object("Widget", "top", None, phase("Ready"));
    let mut objects = vec![top.clone()];
    for name in ["a", "b", "c", "d"] {
        objects.push(object("Gadget", name, Some(&top), phase("Ready")));
    }
    objects.push(object("Gadget", "e", Some(&top), phase("Failed")));
    assert_lines(
        &tree("widget/top", &objects),
        &[
            "> Widget shop/top, Failed",
            "  ├─ Gadget e, Failed",
            "  └─ 4 Gadgets, Ready",
            "Next:  kubectl precis gadget.example.com/e -n shop",
        ],
    );
}

#[test]
fn cycles_limits_and_missing_owners_are_said() {
    let a = object("Widget", "a", None, phase("Ready"));
    let b = object("Widget", "b", Some(&a), phase("Ready"));
    let a = object("Widget", "a", Some(&b), phase("Ready"));
    let text = tree("widget/a", &[a.clone(), b]);
    assert!(text.contains("└─ Widget b (a cycle"), "{text}");

    let text = tree("widget/a", &[a]);
    assert!(text.starts_with("  Widget shop/b (not found)"), "{text}");

    let mut chain = Vec::new();
    for number in 0..20 {
        let name = format!("w{number}");
        chain.push(object("Widget", &name, chain.last(), phase("Ready")));
    }
    let text = tree("widget/w10", &chain);
    assert_eq!(text.matches("(not followed").count(), 2, "{text}");
}

#[test]
fn a_hostile_name_stays_on_its_line() {
    let top = object("Widget", "top", None, phase("Ready"));
    let name = "a\u{1b}[2J\n> Widget b\u{202e}";
    let part = object("Gadget", name, Some(&top), phase("Ready"));
    let text = tree("widget/top", &[top, part]);
    assert_lines(&text, &["> Widget shop/top", "  └─ Gadget a\\u{1b}[2J >"]);
    assert!(!text.contains(['\u{1b}', '\u{202e}']), "{text}");
}

#[test]
fn a_refusal_that_a_deployment_copies_from_its_replica_set_is_said_once() {
    let file = "printers/kubernetes/samples/recorded-faults.yaml";
    let target = ["deploy/quota-deployment", "-n", "tight"];
    let text = precis(&[&target[..], &["-o", "tree", "--local", "-f", file]].concat()).success();
    assert_eq!(text.matches("refuses its Pods").count(), 1, "{text}");
}
