//! An object with all its content, kept as JSON text.

use kube::api::ObjectMeta;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::metadata::{Metadata, dynamic_resource};
use super::watch::Watched;
use crate::base::value::Value;

/// Text is smaller than a parsed object. Parsing late also means that one object that is nested too
/// deep cannot fail a whole list.
#[derive(Clone, Debug)]
pub struct RawObject {
    pub metadata: ObjectMeta,
    json: Box<RawValue>,
}

dynamic_resource!(RawObject, metadata_only: false);

impl Watched for RawObject {
    const PAGE: u32 = 50;
}

impl RawObject {
    /// Returns null if the object is nested too deep to parse.
    pub fn parse(&self) -> Value {
        serde_json::from_str(self.json.get()).unwrap_or_default()
    }
}

impl<'de> Deserialize<'de> for RawObject {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = Box::<RawValue>::deserialize(deserializer)?;
        let Metadata { metadata } = serde_json::from_str(json.get()).map_err(D::Error::custom)?;
        Ok(Self { metadata, json })
    }
}
