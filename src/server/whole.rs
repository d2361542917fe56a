//! An object with all its content.

use kube::api::ObjectMeta;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::metadata::{Metadata, dynamic_resource};
use super::watch::Watched;
use crate::base::value::Value;

/// It is kept as text: that is smaller, and one object nested too deep to parse cannot fail a whole list.
#[derive(Clone, Debug)]
pub struct Whole {
    pub metadata: ObjectMeta,
    json: Box<RawValue>,
}

dynamic_resource!(Whole, metadata_only: false);

impl Watched for Whole {
    const PAGE: u32 = 50;
}

impl Whole {
    /// Null if it is nested too deep.
    pub fn parse(&self) -> Value {
        serde_json::from_str(self.json.get()).unwrap_or_default()
    }
}

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = Box::<RawValue>::deserialize(deserializer)?;
        let Metadata { metadata } = serde_json::from_str(json.get()).map_err(D::Error::custom)?;
        Ok(Self { metadata, json })
    }
}
