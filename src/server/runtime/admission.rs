//! Building a webhook's answer.

use kube::core::admission::{AdmissionRequest, AdmissionResponse};

/// Allows a request, and changes its object by these operations of a JSON patch.
pub fn allow<T: kube::Resource>(
    request: &AdmissionRequest<T>,
    operations: Vec<serde_json::Value>,
) -> AdmissionResponse {
    if !operations.is_empty()
        && let Ok(patch) = serde_json::from_value(operations.into())
        && let Ok(patched) = AdmissionResponse::from(request).with_patch(patch)
    {
        return patched;
    }
    request.into()
}
