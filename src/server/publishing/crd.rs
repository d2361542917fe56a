//! The part of a CRD that holds its printer columns. The rest is not parsed, because the schemas
//! can take a megabyte.

use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::api::{ApiResource, ObjectMeta};
use serde::Deserialize;
use serde_json::json;

use crate::base::value::Value;
use crate::engine::publish;
use crate::server::printers::PrinterSet;
use crate::server::runtime::metadata;
use crate::server::runtime::watch::Watched;

pub fn resource() -> ApiResource {
    ApiResource::erase::<CustomResourceDefinition>(&())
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
        match self.versions.iter().find(|version| version.name == name) {
            Some(version) => &version.columns,
            None => &[],
        }
    }

    /// Whether every version has the columns that the Printers publish, and no others of ours.
    pub fn are_up_to_date(&self, printers: &PrinterSet) -> bool {
        self.json_patch(printers).is_empty()
    }

    /// The operations of a JSON patch that gives each version the columns that it should have.
    pub fn json_patch(&self, printers: &PrinterSet) -> Vec<serde_json::Value> {
        let mut operations = Vec::new();
        for (index, version) in self.versions.iter().enumerate() {
            let published = match printers.publication(&self.group, &self.names.kind, &version.name)
            {
                Some(publication) => publication.columns.as_slice(),
                None => &[],
            };
            let wanted = publish::crd::inject(&version.columns, published);
            if wanted != version.columns {
                let path = format!("/spec/versions/{index}/additionalPrinterColumns");
                operations.push(json!({"op": "add", "path": path, "value": wanted}));
            }
        }
        operations
    }
}
