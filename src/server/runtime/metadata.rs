//! Reads only the part of an object's metadata that the server uses. Parsed `managedFields` alone
//! would take more memory than everything that the server keeps.

use std::collections::BTreeMap;

use k8s_openapi::apimachinery::pkg::apis::meta::v1::{OwnerReference, Time};
use kube::api::ObjectMeta;
use serde::{Deserialize, Deserializer};

/// Any object's metadata. An `Api<Metadata>` asks the API server for metadata only.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Metadata {
    #[serde(default, deserialize_with = "lean")]
    pub metadata: ObjectMeta,
}

dynamic_resource!(Metadata, metadata_only: true);

/// Implements `kube::Resource` for a struct with a `metadata` field, taking the group, version and
/// kind from discovery. kube's own derive needs them at compile time.
macro_rules! dynamic_resource {
    ($type:ty, metadata_only: $metadata_only:literal) => {
        impl kube::Resource for $type {
            type DynamicType = kube::api::ApiResource;
            type Scope = kube::core::DynamicResourceScope;

            fn kind(resource: &Self::DynamicType) -> std::borrow::Cow<'_, str> {
                (&resource.kind).into()
            }

            fn group(resource: &Self::DynamicType) -> std::borrow::Cow<'_, str> {
                (&resource.group).into()
            }

            fn version(resource: &Self::DynamicType) -> std::borrow::Cow<'_, str> {
                (&resource.version).into()
            }

            fn plural(resource: &Self::DynamicType) -> std::borrow::Cow<'_, str> {
                (&resource.plural).into()
            }

            fn metadata_api() -> bool {
                $metadata_only
            }

            fn meta(&self) -> &kube::api::ObjectMeta {
                &self.metadata
            }

            fn meta_mut(&mut self) -> &mut kube::api::ObjectMeta {
                &mut self.metadata
            }
        }
    };
}
pub(crate) use dynamic_resource;

/// Reads the fields of `ObjectMeta` that the server uses, and skips the rest.
pub fn lean<'de, D: Deserializer<'de>>(deserializer: D) -> Result<ObjectMeta, D::Error> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Lean {
        name: Option<String>,
        namespace: Option<String>,
        uid: Option<String>,
        resource_version: Option<String>,
        creation_timestamp: Option<Time>,
        labels: Option<BTreeMap<String, String>>,
        annotations: Option<BTreeMap<String, String>>,
        owner_references: Option<Vec<OwnerReference>>,
    }

    let lean = Lean::deserialize(deserializer)?;
    Ok(ObjectMeta {
        name: lean.name,
        namespace: lean.namespace,
        uid: lean.uid,
        resource_version: lean.resource_version,
        creation_timestamp: lean.creation_timestamp,
        labels: lean.labels,
        annotations: lean.annotations,
        owner_references: lean.owner_references,
        ..ObjectMeta::default()
    })
}

pub fn annotation<'a>(object: &'a ObjectMeta, key: &str) -> Option<&'a str> {
    object.annotations.as_ref()?.get(key).map(String::as_str)
}
