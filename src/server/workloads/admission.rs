//! Keeps the annotation true as jobs are created and updated. It never denies one.

use kube::core::admission::{AdmissionRequest, AdmissionResponse, Operation};

use super::annotation;
use super::index::Index;
use super::workload::Owner;
use crate::engine::diagnose::kueue::keys::WORKLOAD_NAME;
use crate::server::Server;
use crate::server::runtime::metadata::Metadata;
use crate::server::runtime::{admission, annotations};

pub fn review(server: &Server, request: &AdmissionRequest<Metadata>) -> AdmissionResponse {
    let is_ours = server.cluster.is_own_request(request);
    let operations = decide(request, is_ours, &server.workloads.index.read());
    admission::allow(request, operations)
}

/// The operations of a JSON patch that gives the job under review its true value. `is_ours` says
/// that the server made the request, and only the server's updates may change the value.
fn decide(
    request: &AdmissionRequest<Metadata>,
    is_ours: bool,
    index: &Index,
) -> Vec<serde_json::Value> {
    let Some(Metadata { metadata: new }) = &request.object else {
        return Vec::new();
    };
    let changes = match (&request.operation, &request.old_object) {
        (Operation::Create, _) => {
            annotations::change(new, WORKLOAD_NAME, annotation::on_create(new))
        }
        (Operation::Update, Some(Metadata { metadata: old })) if !is_ours => {
            let owner = Owner::of(&request.kind.group, &request.kind.kind, old);
            let owned = owner.and_then(|owner| index.value(&owner));
            let value = annotation::on_update(old, new, owned.as_deref());
            annotations::change(new, WORKLOAD_NAME, value)
        }
        _ => return Vec::new(),
    };
    annotations::json_patch(new, &changes)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::super::workload::tests::workload;
    use super::*;
    use crate::engine::diagnose::kueue::keys::PREBUILT;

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
        let operations = decide(&request.unwrap(), user == "server", &index);
        if !operations.is_empty() {
            let patch: json_patch::Patch = serde_json::from_value(operations.into()).unwrap();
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
        assert_eq!(filled, job(json!({WORKLOAD_NAME: "w"})));
        assert_eq!(admit("user", Some(&bare), &filled), filled);
    }

    #[test]
    fn only_the_server_may_change_the_value() {
        let (old, new) = (
            job(json!({WORKLOAD_NAME: "old", "a": "b"})),
            job(json!({"a": "b"})),
        );
        assert_eq!(admit("server", Some(&old), &new), new);
        assert_eq!(admit("user", Some(&old), &new), old);
    }

    #[test]
    fn no_name_is_guessed_for_a_new_job() {
        let unnamed = json!({"metadata": {"generateName": "train-"}});
        assert_eq!(admit("user", None, &unnamed), unnamed);
        assert_eq!(
            admit("user", None, &job(json!({WORKLOAD_NAME: "w"}))),
            job(json!({}))
        );
    }

    #[test]
    fn a_job_is_not_pushed_over_the_size_limit() {
        let full = job(json!({PREBUILT: "slot", "a": "x".repeat(annotations::MOST_BYTES - 50)}));
        assert_eq!(admit("user", None, &full), full);
    }
}
