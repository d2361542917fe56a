//! Job verdicts from a real API server. Kueue itself does not run: its objects are loaded with their status.

use std::collections::HashMap;
use std::fs;

use serde_json::{Value, json};

use super::front::{Front, NO_HURRY, Reply, answer};
use super::{BINARY, assert_has, create};
use crate::harness::{ControlPlane, OutputExt, ROOT, User, corpus, eventually};

const CLUSTER_SCOPED: [&str; 7] = [
    "AdmissionCheck",
    "ClusterQueue",
    "Namespace",
    "Node",
    "ResourceFlavor",
    "Topology",
    "WorkloadPriorityClass",
];

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn read(path: &str) -> Vec<Value> {
    let documents: Vec<Value> =
        serde_saphyr::from_multiple(&fs::read_to_string(format!("{ROOT}/{path}")).unwrap())
            .unwrap();
    let items = |one: Value| {
        if one["kind"] == "List" {
            one["items"].as_array().unwrap().clone()
        } else {
            vec![one]
        }
    };
    documents.into_iter().flat_map(items).collect()
}

fn collection(object: &Value) -> String {
    let (version, kind) = (text(&object["apiVersion"]), text(&object["kind"]));
    let plural = format!("{}s", kind.to_lowercase())
        .replace("sss", "sses")
        .replace("gys", "gies");
    let place = format!("/namespaces/{}", text(&object["metadata"]["namespace"]));
    format!(
        "/{}/{version}{}/{plural}",
        if version == "v1" { "api" } else { "apis" },
        if CLUSTER_SCOPED.contains(&kind) {
            ""
        } else {
            &place
        }
    )
}

/// Creates objects, owners first, with each old UID replaced by the one that the server gave.
fn load(admin: &User, mut objects: Vec<Value>) {
    let order = [
        "Namespace",
        "CronJob",
        "Deployment",
        "JobSet",
        "MPIJob",
        "StatefulSet",
        "ReplicaSet",
        "Job",
        "Pod",
        "Workload",
    ];
    let is_evicted = |object: &Value| object["status"].to_string().contains("JobUID");
    let rank = |object: &Value| {
        order
            .iter()
            .position(|kind| object["kind"] == *kind)
            .unwrap_or(order.len())
    };
    objects.sort_by_key(|object| (rank(object), is_evicted(object)));
    let mut uids = HashMap::new();
    for object in objects {
        let renewed = uids.iter().fold(
            object.to_string(),
            |json, (old, new): (&String, &String)| json.replace(old, new),
        );
        let mut object: Value = serde_json::from_str(&renewed).unwrap();
        let old = object["metadata"]["uid"].take();
        object["metadata"]["resourceVersion"] = Value::Null;
        if object["kind"] == "Job" {
            json_patch::merge(
                &mut object,
                &json!({"spec": {"selector": null, "template": {"metadata": {"labels": null}}}}),
            );
        }
        let namespace = json!({"metadata": {"name": object["metadata"]["namespace"]}});
        let _ = admin.request("POST", "/api/v1/namespaces", &namespace);
        let made = create(admin, &collection(&object), &object);
        uids.extend(
            old.as_str()
                .map(|old| (old.to_owned(), text(&made["metadata"]["uid"]).to_owned())),
        );
        if !object["status"].is_null() && made["status"] != object["status"] {
            let path = format!(
                "{}/{}",
                collection(&object),
                text(&object["metadata"]["name"])
            );
            let patched = admin.patch(
                &format!("{path}/status"),
                &json!({"status": object["status"]}),
            );
            let version = |object: &Value| object["metadata"]["resourceVersion"].clone();
            eventually("it is cached", || {
                version(&admin.get(&format!("{path}?resourceVersion=0"))) == version(&patched)
            });
        }
    }
}

/// Someone with the reading rights of Kueue's batch-user role, in these namespaces.
fn batch_user(plane: &ControlPlane, namespaces: &[&str]) -> User {
    let rule = |groups: &[&str], resources: &[&str]| json!({"apiGroups": groups, "resources": resources, "verbs": ["get", "list"]});
    let rules = [
        rule(
            &["batch", "jobset.x-k8s.io", "kubeflow.org"],
            &["jobs", "jobsets", "mpijobs"],
        ),
        rule(&["kueue.x-k8s.io"], &["workloads", "localqueues"]),
        rule(
            &["visibility.kueue.x-k8s.io"],
            &["localqueues/pendingworkloads"],
        ),
    ];
    let (rbac, user) = ("/apis/rbac.authorization.k8s.io/v1", plane.user("batch"));
    plane.admin.create(
        &format!("{rbac}/clusterroles"),
        &json!({"metadata": {"name": "batch"}, "rules": rules}),
    );
    let subjects = json!([{"kind": "User", "name": "batch"}]);
    let binding = json!({"metadata": {"name": "batch"}, "roleRef": {"kind": "ClusterRole", "name": "batch"}, "subjects": subjects});
    for namespace in namespaces {
        plane.admin.create(
            &format!("{rbac}/namespaces/{namespace}/rolebindings"),
            &binding,
        );
        let jobs = format!("/apis/batch/v1/namespaces/{namespace}/jobs");
        eventually("the role is in force", || {
            user.request("GET", &jobs, &Value::Null).is_ok()
        });
    }
    user
}

/// The live summary, and the snapshot that must replay to it.
fn live_and_replayed(user: &User, line: &str) -> (String, String) {
    let args: Vec<&str> = line
        .split(' ')
        .chain(["--now", "2027-01-01T00:00:00Z"])
        .collect();
    let (live, snapshot) = (
        user.precis(&args).success(),
        user.precis(&[&args[..], &["-o", "snapshot"]].concat())
            .success(),
    );
    let file = user.kubeconfig.with_file_name("snapshot.yaml");
    fs::write(&file, &snapshot).unwrap();
    assert_eq!(
        user.command(BINARY)
            .args(["--local", "-f"])
            .arg(file)
            .output()
            .unwrap()
            .success(),
        live,
        "{snapshot}"
    );
    (live, snapshot)
}

#[test]
fn a_stuck_job_is_explained_to_an_admin_and_to_a_batch_user() {
    let Some(plane) = super::plane() else { return };
    let mut objects = read("examples/stuck-job.yaml");
    let pending = objects.pop().unwrap();
    load(&plane.admin, objects);

    let (text, snapshot) = live_and_replayed(&plane.admin, "job.batch/asr-eval -n speech");
    assert_has(
        &text,
        &[
            "Waiting: needs 2 nvidia.com/gpu",
            "1 of 8 is free",
            "job/whisper-tune (4), vision/job/segment (3)",
            "(an estimate)",
        ],
    );
    assert!(
        !snapshot.contains("not-for-tickets") && !snapshot.contains("unreleased"),
        "{snapshot}"
    );
    assert_has(
        &live_and_replayed(&plane.admin, "clusterqueue research").0,
        &["7/8", "Cannot start:", "speech/job/full-retrain"],
    );

    let user = batch_user(plane, &["speech"]);
    let (text, _) = live_and_replayed(&user, "job.batch/asr-eval -n speech");
    assert_has(
        &text,
        &[
            "Waiting: needs 1 more nvidia.com/gpu",
            "Hidden: ClusterQueue research, Pods and Events (you may not read them)",
        ],
    );
    let table = user
        .precis(&[
            "get",
            "workloads",
            "--for",
            "job/asr-eval",
            "-n",
            "speech",
            "--no-headers",
        ])
        .success();
    assert_has(
        &table,
        &["job-asr-eval-5c1e7 job.batch asr-eval main research Waiting"],
    );
    assert_eq!(table.lines().count(), 1);

    let path = "/apis/visibility.kueue.x-k8s.io/v1beta2/namespaces/speech/localqueues/main/pendingworkloads";
    let front = Front::start(&plane.admin, move |request| {
        if request.uri().path() == path {
            answer(200, &pending)
        } else {
            Reply::Forward
        }
    });
    let run = || {
        assert_has(
            &plane
                .admin
                .precis(&["job.batch/asr-eval", "-n", "speech", &front.flag, NO_HURRY])
                .success(),
            &["(BestEffortFIFO), 2nd of 2 Requests"],
        )
    };
    run();
    front.assert_round_trips(5, run);
}

#[test]
#[ignore = "needs the corpus"]
fn the_recordings_get_their_answers_from_a_server_with_the_real_crds() {
    let Some(plane) = ControlPlane::start() else {
        return;
    };
    corpus::install_crds(&plane.admin, &["kueue", "jobset", "mpi-operator"]);

    // The variants of a recording have the same names as it, so they cannot share a cluster.
    let names = fs::read_dir(corpus::path("kueue"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let names = names.filter(|name| {
        !["fine-reasons", "v1beta1", ".md"]
            .iter()
            .any(|end| name.ends_with(end))
    });
    let file = |name: &str, file: &str| read(&format!("../shared/corpus/kueue/{name}/{file}"));
    let expected: Vec<Value> = names
        .map(|name| {
            load(&plane.admin, file(&name, "objects.yaml"));
            file(&name, "expect.json").remove(0)
        })
        .collect();
    let user = batch_user(
        &plane,
        &expected
            .iter()
            .map(|expect| text(&expect["namespace"]))
            .collect::<Vec<_>>(),
    );

    let (mut readable, mut agreed) = (0, 0);
    for expect in &expected {
        let (target, namespace, now) = (
            text(&expect["target"]),
            text(&expect["namespace"]),
            text(&expect["recorded_at"]),
        );
        let agrees = |user: &User| {
            let (live, _) = live_and_replayed(user, &format!("{target} -n {namespace}"));
            let json = user
                .precis(&[target, "-n", namespace, "--now", now, "-o", "json"])
                .success();
            let item = serde_json::from_str::<Value>(&json).unwrap()["items"][0].take();
            assert_eq!(item["workloads"], expect["workloads"], "{live}");
            let is_right = expect["states"]
                .as_array()
                .unwrap()
                .contains(&item["state"]);
            assert!(
                is_right || !["Ready", "Running", "Finished"].contains(&text(&item["state"])),
                "{live}"
            );
            is_right.then_some(()).ok_or(live)
        };
        agrees(&plane.admin).unwrap_or_else(|live| panic!("{live}"));
        if target.contains("job") {
            readable += 1;
            agreed += usize::from(
                agrees(&user)
                    .inspect_err(|live| eprintln!("{live}"))
                    .is_ok(),
            );
        }
    }
    eprintln!(
        "{} recordings as admin; {agreed} of {readable} as a batch user",
        expected.len()
    );
    assert!(agreed * 4 >= readable * 3);
}
