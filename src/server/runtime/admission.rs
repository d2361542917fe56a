//! Reading a review, and building the answer.

use k8s_openapi::api::authentication::v1::UserInfo;
use kube::core::admission::{
    AdmissionRequest, AdmissionResponse, META_API_VERSION_V1, META_KIND, Operation,
};
use kube::core::{GroupVersionKind, GroupVersionResource, TypeMeta};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tracing::debug;

/// The answer repeats the UID, and waits in memory until the client reads it.
const LONGEST_UID: usize = 128;
const LARGEST_PATCH: usize = 64 << 10;

/// Reads the fields of a review that the webhooks use. kube's own type would also parse `options`
/// and unknown fields, into trees many times the size of their text.
pub fn parse<T: kube::Resource + DeserializeOwned>(review: &[u8]) -> Option<AdmissionRequest<T>> {
    #[derive(Deserialize)]
    struct Review<T> {
        request: Request<T>,
    }
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Request<T> {
        uid: String,
        kind: GroupVersionKind,
        #[serde(default)]
        name: String,
        operation: Operation,
        user_info: User,
        object: Option<T>,
        old_object: Option<T>,
    }
    #[derive(Deserialize)]
    struct User {
        username: Option<String>,
    }

    let request = match serde_json::from_slice::<Review<T>>(review) {
        Ok(review) if review.request.uid.len() <= LONGEST_UID => review.request,
        Ok(_) => return None,
        // The error's message could quote the whole review.
        Err(error) => {
            debug!(
                line = error.line(),
                column = error.column(),
                "malformed review"
            );
            return None;
        }
    };
    Some(AdmissionRequest {
        types: TypeMeta {
            api_version: META_API_VERSION_V1.to_owned(),
            kind: META_KIND.to_owned(),
        },
        uid: request.uid,
        kind: request.kind,
        name: request.name,
        operation: request.operation,
        user_info: UserInfo {
            username: request.user_info.username,
            ..UserInfo::default()
        },
        object: request.object,
        old_object: request.old_object,
        resource: GroupVersionResource::gvr("", "", ""),
        sub_resource: None,
        request_kind: None,
        request_resource: None,
        request_sub_resource: None,
        namespace: None,
        dry_run: false,
        options: None,
    })
}

/// The UID of a review, which is all that it takes to allow one that [`parse`] cannot read.
pub fn uid(review: &[u8]) -> Option<String> {
    #[derive(Deserialize)]
    struct Review {
        request: Request,
    }
    #[derive(Deserialize)]
    struct Request {
        uid: String,
    }

    let Review { request } = serde_json::from_slice(review).ok()?;
    (request.uid.len() <= LONGEST_UID).then_some(request.uid)
}

/// Allows a request, and changes its object by these operations of a JSON patch. A patch that
/// is too large is left out, and the leader makes the change just afterwards.
pub fn allow<T: kube::Resource>(
    request: &AdmissionRequest<T>,
    operations: Vec<serde_json::Value>,
) -> AdmissionResponse {
    if !operations.is_empty()
        && let Ok(patch) = serde_json::from_value(operations.into())
        && let Ok(patched) = AdmissionResponse::from(request).with_patch(patch)
        && patched.patch.as_ref().map_or(0, Vec::len) <= LARGEST_PATCH
    {
        return patched;
    }
    request.into()
}
