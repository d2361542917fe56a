//! Jobs, and the Workloads that Kueue would make for them.

use serde_json::{Value, json};

use super::{User, eventually};

pub const KEY: &str = "kubectl-precis.dev/workload";
pub const VERDICT: &str = "kubectl-precis.dev/verdict";
pub const PREBUILT: &str = "kueue.x-k8s.io/prebuilt-workload-name";
pub const QUEUE: &str = "kueue.x-k8s.io/queue-name";

/// Our annotation on an object.
pub fn value(object: &Value) -> Option<&str> {
    object["metadata"]["annotations"][KEY].as_str()
}

pub fn pod_spec() -> Value {
    json!({"restartPolicy": "Never", "containers": [{
        "name": "main",
        "image": "trainer:1",
        "resources": {"requests": {"cpu": "1", "memory": "1Gi"}},
    }]})
}

/// A suspended Job in the queue `main`, with any further `metadata`.
pub fn job(name: &str, metadata: Value) -> Value {
    let mut job = json!({
        "apiVersion": "batch/v1",
        "kind": "Job",
        "metadata": {"name": name, "labels": {QUEUE: "main"}},
        "spec": {"suspend": true, "template": {"spec": pod_spec()}},
    });
    json_patch::merge(&mut job["metadata"], &metadata);
    job
}

pub fn workload(name: &str, owners: &[&Value]) -> Value {
    let reference = |owner: &&Value| {
        let Value::Object(metadata) = &owner["metadata"] else {
            panic!("no metadata: {owner}")
        };
        json!({
            "apiVersion": owner["apiVersion"],
            "kind": owner["kind"],
            "name": metadata["name"],
            "uid": metadata["uid"],
        })
    };
    json!({
        "apiVersion": "kueue.x-k8s.io/v1beta2",
        "kind": "Workload",
        "metadata": {"name": name, "ownerReferences": owners.iter().map(reference).collect::<Value>()},
        "spec": {
            "queueName": "main",
            "podSets": [{"name": "main", "count": 1, "template": {"spec": pod_spec()}}],
        },
    })
}

/// The status of a Workload for which Kueue has found too little quota free.
pub fn lacking_quota() -> Value {
    json!({"conditions": [{
        "type": "QuotaReserved",
        "status": "False",
        "reason": "Pending",
        "message": "couldn't assign flavors to pod set main: insufficient unused quota for cpu in flavor default, 1 more needed",
        "lastTransitionTime": "2026-01-01T00:00:00Z",
    }]})
}

/// An AdmissionReview of a Job: an update if there is an `old` one.
pub fn review(old: Option<&Value>, new: &Value) -> String {
    let request = json!({
        "uid": "review-1",
        "kind": {"group": "batch", "version": "v1", "kind": "Job"},
        "resource": {"group": "batch", "version": "v1", "resource": "jobs"},
        "operation": if old.is_some() { "UPDATE" } else { "CREATE" },
        "userInfo": {"username": "tenant"},
        "object": new,
        "oldObject": old,
    });
    json!({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": request})
        .to_string()
}

/// A namespace of one test's own, and the paths in it.
pub struct Team<'a> {
    pub user: &'a User,
    pub name: &'static str,
}

impl<'a> Team<'a> {
    pub fn new(user: &'a User, name: &'static str) -> Self {
        user.create_namespace(name);
        Self { user, name }
    }

    pub fn jobs(&self) -> String {
        format!("/apis/batch/v1/namespaces/{}/jobs", self.name)
    }

    pub fn job(&self, name: &str) -> String {
        format!("{}/{name}", self.jobs())
    }

    pub fn workloads(&self) -> String {
        format!(
            "/apis/kueue.x-k8s.io/v1beta2/namespaces/{}/workloads",
            self.name
        )
    }

    pub fn workload(&self, name: &str) -> String {
        format!("{}/{name}", self.workloads())
    }

    pub fn create_job(&self, name: &str, metadata: Value) -> Value {
        self.user.create(&self.jobs(), &job(name, metadata))
    }

    pub fn create_workload(&self, name: &str, owners: &[&Value]) {
        self.user.create(&self.workloads(), &workload(name, owners));
    }

    /// Creates a Job and its Workload, `job-NAME`.
    pub fn submit(&self, name: &str) -> Value {
        let job = self.create_job(name, json!({}));
        self.create_workload(&format!("job-{name}"), &[&job]);
        job
    }

    /// Submits a Job and waits for its annotation, so the server has seen all earlier Workloads.
    #[track_caller]
    pub fn submit_and_wait(&self, name: &str) {
        self.submit(name);
        self.await_value(&self.job(name), Some(&format!("job-{name}")));
    }

    #[track_caller]
    pub fn await_value(&self, path: &str, wanted: Option<&str>) {
        eventually(&format!("{path} has {wanted:?}"), || {
            value(&self.user.get(path)) == wanted
        });
    }
}
