//! Fills the cluster: the corpus's CRDs and ClusterPolicies, and Workloads as Kueue would leave them.

use std::ops::Range;
use std::{fs, thread};

use serde_json::{Value, json};

use crate::harness::{User, corpus, jobs};

const KUEUE: &str = "/apis/kueue.x-k8s.io/v1beta2";
const WRITERS: usize = 4;
/// This many Workloads hold a GPU each, which is all the quota. The others wait.
const RUNNING: usize = 100;
const THEN: &str = "2026-01-01T00:00:00Z";

/// Returns the names of the ClusterPolicies, from the smallest to the largest.
pub fn install(admin: &User) -> Vec<String> {
    admin.apply_crds(include_str!("../../manifests/printer-crd.yaml"));
    corpus::install_crds(admin, &["kyverno", "wgpolicyk8s", "kueue"]);
    add_queues(admin);

    let index = fs::read_to_string(corpus::path("kyverno/index.tsv")).unwrap();
    let rows = index
        .lines()
        .map(|line| line.split('\t').collect::<Vec<_>>());
    let accepted = rows
        .filter(|row| row[2] == "ClusterPolicy")
        .filter_map(|row| {
            let text = fs::read_to_string(corpus::path(&format!("kyverno/{}", row[0]))).unwrap();
            let documents: Vec<Value> = serde_saphyr::from_multiple(&text).ok()?;
            let mut policy = documents
                .into_iter()
                .find(|document| document["kind"] == "ClusterPolicy")?;
            policy["metadata"]["name"] = json!(row[4]);
            admin
                .request(
                    "POST",
                    &format!("/apis/{}/clusterpolicies", row[1]),
                    &policy,
                )
                .ok()
        });
    let mut policies: Vec<Value> = accepted.collect();
    policies.sort_by_cached_key(|policy| policy["spec"].to_string().len());
    policies
        .iter()
        .map(|policy| policy["metadata"]["name"].as_str().unwrap().to_owned())
        .collect()
}

fn condition(kind: &str, status: &str, reason: &str, message: &str) -> Value {
    json!({"type": kind, "status": status, "reason": reason, "message": message, "lastTransitionTime": THEN})
}

/// Creates an object of Kueue's, and then gives it its status, as a controller would.
fn create(admin: &User, collection: &str, kind: &str, metadata: Value, spec: Value, status: Value) {
    let collection = format!("{KUEUE}/{collection}");
    let object = json!({"apiVersion": "kueue.x-k8s.io/v1beta2", "kind": kind, "metadata": metadata, "spec": spec});
    let name = admin.create(&collection, &object)["metadata"]["name"].take();
    if !status.is_null() {
        admin.patch(
            &format!("{collection}/{}/status", name.as_str().unwrap()),
            &json!({"status": status}),
        );
    }
}

fn add_queues(admin: &User) {
    let amounts = |key: &str, factor: usize| -> Value {
        let all = [("cpu", ""), ("memory", "Gi")]
            .map(|(name, unit)| (name, format!("{}{unit}", factor * RUNNING)));
        let all = all
            .into_iter()
            .chain([("nvidia.com/gpu", RUNNING.to_string())]);
        json!([{"name": "gpu", "resources": all.map(|(name, amount)| json!({"name": name, key: amount})).collect::<Value>()}])
    };
    let active = json!([condition(
        "Active",
        "True",
        "Ready",
        "Can admit new workloads"
    )]);
    create(
        admin,
        "resourceflavors",
        "ResourceFlavor",
        json!({"name": "gpu"}),
        json!({}),
        Value::Null,
    );
    let group = json!({"coveredResources": ["cpu", "memory", "nvidia.com/gpu"], "flavors": amounts("nominalQuota", 4)});
    let status = json!({"conditions": active, "flavorsReservation": amounts("total", 1), "flavorsUsage": amounts("total", 1)});
    let spec = json!({"namespaceSelector": {}, "resourceGroups": [group]});
    create(
        admin,
        "clusterqueues",
        "ClusterQueue",
        json!({"name": "shared"}),
        spec,
        status,
    );
    let (spec, status) = (
        json!({"clusterQueue": "shared"}),
        json!({"conditions": active}),
    );
    create(
        admin,
        "namespaces/default/localqueues",
        "LocalQueue",
        json!({"name": "main"}),
        spec,
        status,
    );
}

/// Only Workload 0 has its Job, with no annotation of ours to lead to it, and a Pod.
pub fn add_workloads(admin: &User, numbers: Range<usize>) {
    thread::scope(|scope| {
        for writer in 0..WRITERS {
            let share = numbers.clone().skip(writer).step_by(WRITERS);
            scope.spawn(move || share.for_each(|number| add_workload(admin, number)));
        }
    });
}

fn pod_spec() -> Value {
    let amounts = json!({"cpu": "1", "memory": "1Gi", "nvidia.com/gpu": "1"});
    json!({
        "containers": [{
            "name": "main", "image": "registry.example.com/research/trainer:2.4.1", "imagePullPolicy": "IfNotPresent",
            "resources": {"requests": amounts, "limits": {"nvidia.com/gpu": "1"}},
            "terminationMessagePath": "/dev/termination-log", "terminationMessagePolicy": "File",
        }],
        "dnsPolicy": "ClusterFirst", "restartPolicy": "Never", "schedulerName": "default-scheduler",
        "securityContext": {}, "terminationGracePeriodSeconds": 30,
    })
}

fn owner(name: &str, uid: &Value) -> Value {
    json!([{"apiVersion": "batch/v1", "kind": "Job", "name": name, "uid": uid, "controller": true, "blockOwnerDeletion": true}])
}

/// Returns its UID.
fn add_running_job(admin: &User, name: &str) -> Value {
    let mut job = jobs::job(name, json!({}));
    job["spec"] = json!({"suspend": false, "template": {"spec": pod_spec()}});
    let job = admin.create("/apis/batch/v1/namespaces/default/jobs", &job);
    let status = json!({"status": {"active": 1, "ready": 1, "startTime": THEN}});
    admin.patch(
        &format!("/apis/batch/v1/namespaces/default/jobs/{name}/status"),
        &status,
    );

    let (uid, labels) = (
        &job["metadata"]["uid"],
        &job["spec"]["template"]["metadata"]["labels"],
    );
    let mut pod = json!({"metadata": {"name": name, "labels": labels, "ownerReferences": owner(name, uid)}, "spec": pod_spec()});
    pod["spec"]["nodeName"] = json!("node-1");
    admin.create("/api/v1/namespaces/default/pods", &pod);
    let status =
        json!({"status": {"phase": "Running", "conditions": [condition("Ready", "True", "", "")]}});
    admin.patch(
        &format!("/api/v1/namespaces/default/pods/{name}/status"),
        &status,
    );
    uid.clone()
}

fn add_workload(admin: &User, number: usize) {
    let job = format!("train-{number}");
    let uid = if number == 0 {
        add_running_job(admin, &job)
    } else {
        json!(format!("00000000-0000-4000-8000-{number:012}"))
    };
    let metadata = json!({
        "name": format!("job-{job}"), "labels": {"kueue.x-k8s.io/job-uid": uid}, "ownerReferences": owner(&job, &uid),
        "finalizers": ["kueue.x-k8s.io/resource-in-use"],
    });
    let template =
        json!({"metadata": {"labels": {"batch.kubernetes.io/job-name": job}}, "spec": pod_spec()});
    let spec = json!({"queueName": "main", "priority": number % 3, "podSets": [{"name": "main", "count": 1, "template": template}]});

    let amounts = pod_spec()["containers"][0]["resources"]["requests"].take();
    let status = if number < RUNNING {
        let flavors = json!({"cpu": "gpu", "memory": "gpu", "nvidia.com/gpu": "gpu"});
        let assignment =
            json!({"name": "main", "count": 1, "flavors": flavors, "resourceUsage": amounts});
        json!({"admission": {"clusterQueue": "shared", "podSetAssignments": [assignment]}, "conditions": [
            condition("QuotaReserved", "True", "QuotaReserved", "Quota reserved in ClusterQueue shared"),
            condition("Admitted", "True", "Admitted", "The workload is admitted"),
        ]})
    } else {
        let why = "couldn't assign flavors to pod set main: insufficient unused quota for nvidia.com/gpu in flavor gpu, \
                   1 more needed";
        let requests = json!([{"name": "main", "resources": amounts}]);
        json!({"conditions": [condition("QuotaReserved", "False", "Pending", why)], "resourceRequests": requests})
    };
    create(
        admin,
        "namespaces/default/workloads",
        "Workload",
        metadata,
        spec,
        status,
    );
}
