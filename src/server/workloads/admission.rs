//! Keeps the annotation true as jobs are created and updated. It never denies one.

use kube::api::ObjectMeta;
use kube::core::admission::{AdmissionRequest, AdmissionResponse, Operation};
use serde_json::json;

use super::annotation::{self, KEY};
use super::index::Index;
use super::workload::Owner;
use crate::server::Server;
use crate::server::metadata::Metadata;

/// The API server refuses an object whose annotations come to more.
const ANNOTATION_BYTES: usize = 256 << 10;

pub fn review(server: &Server, request: &AdmissionRequest<Metadata>) -> AdmissionResponse {
    let allow = || AdmissionResponse::from(request);
    let ourselves = server.username.get().map(String::as_str);
    let patch = decide(request, ourselves, &server.workloads.index.read());
    patch.and_then(|patch| allow().with_patch(patch).ok()).unwrap_or_else(allow)
}

fn decide(request: &AdmissionRequest<Metadata>, ourselves: Option<&str>, index: &Index) -> Option<json_patch::Patch> {
    let new = &request.object.as_ref()?.metadata;
    match (&request.operation, &request.old_object) {
        (Operation::Create, _) => patch(new, annotation::on_create(new)),
        (Operation::Update, Some(Metadata { metadata: old }))
            if ourselves.is_none() || request.user_info.username.as_deref() != ourselves =>
        {
            let owner = Owner::of(&request.kind.group, &request.kind.kind, old);
            let owned = owner.and_then(|owner| index.value(&owner));
            patch(new, annotation::on_update(old, new, owned.as_deref()))
        }
        _ => None,
    }
}

/// The patch that gives the job this value, unless it has it, or has no room for it.
fn patch(job: &ObjectMeta, value: Option<&str>) -> Option<json_patch::Patch> {
    if annotation::current(job) == value {
        return None;
    }
    let path = format!("/metadata/annotations/{}", KEY.replace('/', "~1"));
    let operation = match (value, &job.annotations) {
        (None, _) => json!({"op": "remove", "path": path}),
        (Some(value), None) => {
            json!({"op": "add", "path": "/metadata/annotations", "value": {KEY: value}})
        }
        (Some(value), Some(annotations)) => {
            let others = annotations.iter().filter(|(key, _)| *key != KEY);
            let used: usize = others.map(|(key, value)| key.len() + value.len()).sum();
            if used + KEY.len() + value.len() > ANNOTATION_BYTES {
                return None;
            }
            json!({"op": "add", "path": path, "value": value})
        }
    };
    serde_json::from_value(json!([operation])).ok()
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::super::workload::tests::workload;
    use super::*;

    const PREBUILT: &str = "kueue.x-k8s.io/prebuilt-workload-name";

    /// The job as admitted, where Job `a` owns Workload `w`.
    fn admit(user: &str, old: Option<&Value>, new: &Value) -> Value {
        let request = serde_json::from_value(json!({
            "uid": "1",
            "kind": {"group": "batch", "version": "v1", "kind": "Job"},
            "resource": {"group": "batch", "version": "v1", "resource": "jobs"},
            "operation": if old.is_some() { "UPDATE" } else { "CREATE" },
            "userInfo": {"username": user},
            "object": new,
            "oldObject": old,
        }));
        let mut index = Index::default();
        index.apply(workload("w", &["a"]));
        let mut admitted = new.clone();
        if let Some(patch) = decide(&request.unwrap(), Some("server"), &index) {
            json_patch::patch(&mut admitted, &patch).unwrap();
            assert_ne!(admitted, *new, "a patch that changes nothing");
        }
        admitted
    }

    fn job(annotations: Value) -> Value {
        json!({"metadata": {"namespace": "team", "name": "a", "uid": "a", "annotations": annotations}})
    }

    #[test]
    fn a_missing_value_is_filled_once() {
        let bare = job(Value::Null);
        let filled = admit("user", Some(&bare), &bare);
        assert_eq!(filled, job(json!({KEY: "w"})));
        assert_eq!(admit("user", Some(&bare), &filled), filled);
    }

    #[test]
    fn only_the_server_may_change_the_value() {
        let (old, new) = (job(json!({KEY: "old", "a": "b"})), job(json!({"a": "b"})));
        assert_eq!(admit("server", Some(&old), &new), new);
        assert_eq!(admit("user", Some(&old), &new), old);
    }

    #[test]
    fn no_name_is_guessed_for_a_new_job() {
        let unnamed = json!({"metadata": {"generateName": "train-"}});
        assert_eq!(admit("user", None, &unnamed), unnamed);
        assert_eq!(admit("user", None, &job(json!({KEY: "w"}))), job(json!({})));
    }

    #[test]
    fn a_job_is_not_pushed_over_the_size_limit() {
        let full = job(json!({PREBUILT: "slot", "a": "x".repeat(ANNOTATION_BYTES - 50)}));
        assert_eq!(admit("user", None, &full), full);
    }
}
