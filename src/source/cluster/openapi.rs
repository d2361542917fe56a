//! The schemas of a cluster's types. Anyone who is signed in may read them, unlike the CRDs.

use futures::future::join_all;

use super::Cluster;
use super::requests::escape;
use crate::value::Value;

impl Cluster {
    /// The OpenAPI v3 document of each group and version, or why it could not be read.
    pub fn openapi(&self, versions: &[(&str, &str)]) -> Vec<Result<Value, String>> {
        let documents = versions.iter().map(|(group, version)| async move {
            let root = if group.is_empty() { "api".to_owned() } else { format!("apis/{}", escape(group)) };
            let path = format!("/openapi/v3/{root}/{}", escape(version));
            self.transport.get(&path, "application/json").await.map_err(|error| error.to_string())
        });
        self.runtime.block_on(join_all(documents))
    }
}
