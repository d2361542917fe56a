//! A CRD without its schemas, which can take a megabyte.

use kube::api::{ApiResource, ObjectMeta};
use serde::Deserialize;
use serde_json::json;

use crate::base::value::Value;
use crate::engine::publish;
use crate::server::metadata;
use crate::server::printers::Set;
use crate::server::watch::Watched;

pub fn resource() -> ApiResource {
    ApiResource::erase::<k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition>(
        &(),
    )
}

#[derive(Clone, Debug, Deserialize)]
pub struct Crd {
    #[serde(deserialize_with = "metadata::lean")]
    metadata: ObjectMeta,
    pub spec: Columns,
}

metadata::dynamic_resource!(Crd, metadata_only: false);

impl Watched for Crd {
    const PAGE: u32 = 5;
}

/// The part of a CRD's spec that says which columns its kind has.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Columns {
    group: String,
    names: Names,
    versions: Vec<Version>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
struct Names {
    kind: String,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
struct Version {
    name: String,
    #[serde(default, rename = "additionalPrinterColumns")]
    columns: Vec<Value>,
}

impl Columns {
    pub fn of_version(&self, name: &str) -> &[Value] {
        self.versions
            .iter()
            .find(|version| version.name == name)
            .map_or(&[], |version| &version.columns)
    }

    pub fn is_in_line(&self, printers: &Set) -> bool {
        self.json_patch(printers).is_empty()
    }

    pub fn json_patch(&self, printers: &Set) -> Vec<serde_json::Value> {
        let operation = |(index, version): (usize, &Version)| {
            let publication = printers.publication(&self.group, &self.names.kind, &version.name);
            let wanted = publish::crd::inject(
                &version.columns,
                publication.map_or(&[], |found| &found.columns),
            );
            let path = format!("/spec/versions/{index}/additionalPrinterColumns");
            (wanted != version.columns).then(|| json!({"op": "add", "path": path, "value": wanted}))
        };
        self.versions
            .iter()
            .enumerate()
            .filter_map(operation)
            .collect()
    }
}
