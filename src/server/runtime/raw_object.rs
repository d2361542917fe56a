//! An object with all its content, kept as JSON text.

use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::metadata::{LeanMeta, Metadata, dynamic_resource};
use super::watch::Watched;
use crate::base::value::Value;

/// The largest object of a tenant's that is parsed. Parsed, it can take thirty times as much, and a
/// Printer is allowed more steps for a larger object.
pub const LARGEST_PARSED: usize = 256 << 10;

/// Text is smaller than a parsed object. Parsing late also means that one object that is nested too
/// deep cannot fail a whole list.
#[derive(Clone, Debug)]
pub struct RawObject {
    pub metadata: LeanMeta,
    json: Box<RawValue>,
}

dynamic_resource!(RawObject, metadata_only: false);

impl Watched for RawObject {
    const PAGE: u32 = 50;
}

impl RawObject {
    pub fn text(&self) -> &str {
        self.json.get()
    }

    /// For objects that only admins write. Returns null if it is nested too deep to parse.
    pub fn parse(&self) -> Value {
        serde_json::from_str(self.text()).unwrap_or_default()
    }

    /// For objects that anyone may have written. Returns `None` if it is too large or too deep.
    pub fn parse_bounded(&self) -> Option<Value> {
        if self.text().len() > LARGEST_PARSED {
            return None;
        }
        serde_json::from_str(self.text()).ok()
    }
}

impl<'de> Deserialize<'de> for RawObject {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let json = Box::<RawValue>::deserialize(deserializer)?;
        let Metadata { metadata } = serde_json::from_str(json.get()).map_err(D::Error::custom)?;
        Ok(Self { metadata, json })
    }
}
