//! The schemas of a cluster's types. Anyone who is signed in may read them, unlike the CRDs.

use std::time::Duration;

use futures::future::join_all;

use super::Cluster;
use super::requests::api_root;
use super::transport::{Get, RequestError};
use crate::base::value::Value;

/// The server builds a document when it is first asked for.
const TIMEOUT: Duration = Duration::from_secs(60);

impl Cluster {
    /// The OpenAPI v3 document of each group and version, or why it could not be read.
    pub fn openapi(&self, versions: &[(&str, &str)]) -> Vec<Result<Value, RequestError>> {
        let transport = &self.shared.session.borrow().transport;
        let documents = versions.iter().map(|(group, version)| async move {
            let path = format!("/openapi/v3{}", api_root(group, version));
            transport.value(Get::json(&path, TIMEOUT)).await
        });
        self.shared.runtime.block_on(join_all(documents))
    }
}
