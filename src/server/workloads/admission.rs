//! Keeps the annotation true as jobs are created and updated. It never denies one.

use kube::core::admission::{AdmissionRequest, AdmissionResponse, Operation};

use super::annotation;
use super::index::Index;
use super::workload::Owner;
use crate::engine::diagnose::kueue::keys::WORKLOAD_NAME;
use crate::server::runtime::metadata::Metadata;
use crate::server::runtime::{admission, annotations};
use crate::server::{Server, verdicts};

pub fn review(server: &Server, request: &AdmissionRequest<Metadata>) -> AdmissionResponse {
    let Some(Metadata { metadata: job }) = &request.object else {
        return request.into();
    };
    if server.cluster.is_own_request(request) {
        return request.into();
    }
    let value = if server.workloads.are_listed() {
        true_value(request, Some(&server.workloads.index.read()))
    } else {
        true_value(request, None)
    };
    let is_stamped = server
        .printers
        .may_stamp(&request.kind.group, &request.kind.kind);
    let mut changes = annotation::changes(job, value.as_deref(), is_stamped);
    changes.extend(verdicts::admission::changes(server, request, job));
    admission::allow(request, annotations::json_patch(job, &changes))
}

/// The value that the job under review must have. There is no `index` until it is complete.
fn true_value(request: &AdmissionRequest<Metadata>, index: Option<&Index>) -> Option<String> {
    let new = &request.object.as_ref()?.metadata;
    // A job that is being created owns no Workload yet.
    let mut owned = None;
    if request.operation == Operation::Update
        && let Some(Metadata { metadata: old }) = &request.old_object
    {
        let Some(index) = index else {
            return old.annotation(WORKLOAD_NAME).map(str::to_owned);
        };
        owned = index.value(&Owner::of(&request.kind.group, &request.kind.kind, old)?);
    }
    annotation::wanted(new, owned.as_deref()).map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::super::workload::tests::workload;
    use super::*;
    use crate::engine::diagnose::kueue::keys::PREBUILT;

    fn request(old: Option<Value>, new: Value) -> AdmissionRequest<Metadata> {
        let review = json!({"request": {
            "uid": "1",
            "kind": {"group": "batch", "version": "v1", "kind": "Job"},
            "operation": if old.is_some() { "UPDATE" } else { "CREATE" },
            "userInfo": {"username": "tenant"},
            "object": new,
            "oldObject": old,
        }});
        admission::parse(review.to_string().as_bytes()).unwrap()
    }

    /// The value after admission, where Job `a` owns Workload `w`.
    fn admitted(old: Option<Value>, new: Value) -> Option<String> {
        let mut index = Index::default();
        index.apply(workload("w", &["a"]));
        true_value(&request(old, new), Some(&index))
    }

    fn job(name: &str, annotations: Value) -> Value {
        json!({"metadata": {"namespace": "team", "name": name, "uid": name, "annotations": annotations}})
    }

    #[test]
    fn the_index_outranks_both_the_stored_and_the_new_value() {
        let values = [Value::Null, json!({WORKLOAD_NAME: "forged"})];
        for old in &values {
            for new in &values {
                let update = |name| admitted(Some(job(name, old.clone())), job(name, new.clone()));
                assert_eq!(update("a").unwrap(), "w");
                assert_eq!(update("b"), None);
            }
        }
    }

    #[test]
    fn the_stored_value_stands_until_the_workloads_are_listed() {
        let old = job("a", json!({WORKLOAD_NAME: "stored"}));
        let new = job("a", json!({WORKLOAD_NAME: "forged"}));
        assert_eq!(
            true_value(&request(Some(old), new), None).unwrap(),
            "stored"
        );
    }

    #[test]
    fn no_name_is_guessed_for_a_new_job() {
        let unnamed = json!({"metadata": {"generateName": "train-"}});
        assert_eq!(admitted(None, unnamed), None);
        assert_eq!(admitted(None, job("a", json!({WORKLOAD_NAME: "w"}))), None);
    }

    #[test]
    fn a_job_is_not_pushed_over_the_size_limit() {
        let filler = "x".repeat(annotations::MOST_BYTES - 50);
        let full = request(None, job("a", json!({PREBUILT: "slot", "a": filler})));
        let job = full.object.unwrap().metadata;
        assert!(annotation::changes(&job, Some("slot"), false).is_empty());
    }
}
