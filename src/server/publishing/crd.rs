//! The part of a CRD that holds its printer columns. The rest is not parsed, because the schemas
//! can take a megabyte.

use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::api::ApiResource;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::json;
use serde_json::value::RawValue;

use crate::base::value::Value;
use crate::engine::publish;
use crate::server::printers::PrinterSet;
use crate::server::runtime::bounded::First;
use crate::server::runtime::metadata::{self, LeanMeta};
use crate::server::runtime::watch::Watched;

/// Real CRDs stay far below these, but anyone can send the webhook a review.
const MOST_VERSIONS: usize = 32;
const MOST_COLUMN_BYTES: usize = 16 << 10;

pub fn resource() -> ApiResource {
    ApiResource::erase::<CustomResourceDefinition>(&())
}

#[derive(Clone, Debug, Deserialize)]
pub struct Crd {
    metadata: LeanMeta,
    pub spec: Columns,
}

metadata::dynamic_resource!(Crd, metadata_only: false);

impl Watched for Crd {
    const PAGE: u32 = 50;
}

/// The part of a CRD's spec that says which columns its kind has.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Columns {
    group: String,
    names: Names,
    versions: First<MOST_VERSIONS, Version>,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
struct Names {
    kind: String,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
struct Version {
    name: String,
    #[serde(default, rename = "additionalPrinterColumns")]
    #[serde(deserialize_with = "columns")]
    columns: Vec<Value>,
}

fn columns<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Value>, D::Error> {
    let text = <&RawValue>::deserialize(deserializer)?.get();
    if text.len() > MOST_COLUMN_BYTES {
        return Err(D::Error::custom("the printer columns are too large"));
    }
    serde_json::from_str(text).map_err(D::Error::custom)
}

impl Columns {
    pub fn of_version(&self, name: &str) -> &[Value] {
        match self.versions.0.iter().find(|version| version.name == name) {
            Some(version) => &version.columns,
            None => &[],
        }
    }

    /// The names of the columns that we added, to any version.
    pub fn published_names(&self) -> Vec<String> {
        let mut names = Vec::new();
        for column in self.versions.0.iter().flat_map(|version| &version.columns) {
            let name = column["name"].to_string();
            if publish::crd::is_published(column) && !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// Whether every version has the columns that the Printers publish, and no others of ours.
    pub fn are_up_to_date(&self, printers: &PrinterSet) -> bool {
        self.json_patch(printers).is_empty()
    }

    /// The operations of a JSON patch that gives each version the columns that it should have.
    pub fn json_patch(&self, printers: &PrinterSet) -> Vec<serde_json::Value> {
        let mut operations = Vec::new();
        for (index, version) in self.versions.0.iter().enumerate() {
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
