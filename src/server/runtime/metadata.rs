//! Reads only the part of an object's metadata that the server uses.
//!
//! A tenant decides how large the rest is, and what is in it. So it must neither take memory nor be
//! able to fail the parse, which would let the object past the webhook.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Deref, DerefMut};

use kube::api::ObjectMeta;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::engine::diagnose::kueue::keys::{PREBUILT, WORKLOAD_NAME};
use crate::engine::model::StoredVerdict;
use crate::engine::publish::{self, flavors};

/// The labels and annotations that the server reads, besides computed columns.
const KEPT_KEYS: [&str; 5] = [
    PREBUILT,
    WORKLOAD_NAME,
    flavors::KEY,
    publish::SUMMARY,
    StoredVerdict::KEY,
];

/// A kind has at most 20 computed columns. Any more are forged, and are removed this many at a time.
const MOST_STAMPS: usize = 100;

/// Any object's metadata. An `Api<Metadata>` asks the API server for metadata only.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Metadata {
    #[serde(default)]
    pub metadata: LeanMeta,
}

dynamic_resource!(Metadata, metadata_only: true);

/// An object's identity and version, and those of its labels and annotations that the server reads.
#[derive(Clone, Debug, Default)]
pub struct LeanMeta {
    kept: ObjectMeta,
    /// The size of the other annotations, as the API server counts it.
    pub skipped_annotation_bytes: usize,
    pub skipped_annotations: usize,
}

impl LeanMeta {
    pub fn annotation(&self, key: &str) -> Option<&str> {
        self.annotations.as_ref()?.get(key).map(String::as_str)
    }
}

impl Deref for LeanMeta {
    type Target = ObjectMeta;

    fn deref(&self) -> &ObjectMeta {
        &self.kept
    }
}

impl DerefMut for LeanMeta {
    fn deref_mut(&mut self) -> &mut ObjectMeta {
        &mut self.kept
    }
}

impl<'de> Deserialize<'de> for LeanMeta {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Fields {
            name: Option<String>,
            namespace: Option<String>,
            uid: Option<String>,
            resource_version: Option<String>,
            labels: Option<KeptEntries>,
            annotations: Option<KeptEntries>,
        }

        let fields = Fields::deserialize(deserializer)?;
        let annotations = fields.annotations.as_ref();
        Ok(Self {
            skipped_annotation_bytes: annotations.map_or(0, |all| all.skipped_bytes),
            skipped_annotations: annotations.map_or(0, |all| all.skipped),
            kept: ObjectMeta {
                name: fields.name,
                namespace: fields.namespace,
                uid: fields.uid,
                resource_version: fields.resource_version,
                labels: fields.labels.map(|labels| labels.entries),
                annotations: fields.annotations.map(|annotations| annotations.entries),
                ..ObjectMeta::default()
            },
        })
    }
}

/// What is kept of an object's labels, or of its annotations. It is its own serde visitor.
#[derive(Default)]
struct KeptEntries {
    entries: BTreeMap<String, String>,
    skipped_bytes: usize,
    skipped: usize,
}

impl<'de> Deserialize<'de> for KeptEntries {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for KeptEntries {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a map of strings")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry::<String, Option<String>>()? {
            let value = value.unwrap_or_default();
            let has_room = self.entries.len() < MOST_STAMPS;
            if KEPT_KEYS.contains(&key.as_str()) || (has_room && publish::is_stamp(&key)) {
                self.entries.insert(key, value);
            } else {
                self.skipped += 1;
                self.skipped_bytes += key.len() + value.len();
            }
        }
        Ok(self)
    }
}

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

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn no_number_of_other_keys_hides_ours() {
        let mut annotations = json!({"a": "bc", WORKLOAD_NAME: "w"});
        for n in 1000..1200 {
            annotations[format!("kubectl-precis.dev/column.{n}")] = json!("");
        }
        let metadata = json!({"annotations": annotations, "creationTimestamp": "never"});

        let lean = LeanMeta::deserialize(metadata).unwrap();

        assert_eq!(lean.annotation(WORKLOAD_NAME), Some("w"));
        assert_eq!(lean.annotations.as_ref().unwrap().len(), MOST_STAMPS + 1);
        assert_eq!(lean.skipped_annotation_bytes, 3 + 100 * 30);
    }
}
