//! A live cluster. It is only ever read, with gets and lists of what discovery offers.

mod config;
mod discovery;
mod openapi;
mod requests;
mod transport;

use futures::{StreamExt, stream};
use tokio::runtime::Runtime;

pub use self::config::{ConfigError, Connection};
use self::transport::{RequestError, Transport};
use crate::object::Object;
use crate::snapshot::{Gap, Query, Types};

const PARALLEL_REQUESTS: usize = 16;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error("cannot set up the connection: {0}")]
    Client(#[from] kube::Error),
    #[error("cannot start the async runtime: {0}")]
    Runtime(#[from] std::io::Error),
    #[error("cannot use the server at {server}: {cause}")]
    Discovery { server: String, cause: RequestError },
}

impl Error {
    /// Whether there is no cluster to talk to at all.
    pub fn is_unconfigured(&self) -> bool {
        matches!(self, Self::Config(_))
    }
}

pub struct Cluster {
    runtime: Runtime,
    transport: Transport,
    /// The namespace of the kubeconfig's context.
    pub namespace: String,
}

impl Cluster {
    pub fn open(connection: &Connection) -> Result<Self, Error> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let config = runtime.block_on(connection.config())?;
        let namespace = config.default_namespace.clone();
        let transport = runtime.block_on(async { Transport::new(config) })?;
        Ok(Self { runtime, transport, namespace })
    }

    pub fn types(&self) -> Result<Types, Error> {
        let types = self.runtime.block_on(discovery::types(&self.transport));
        types.map_err(|cause| Error::Discovery { server: self.transport.server.clone(), cause })
    }

    /// Sends one round of requests, side by side.
    pub fn read(&self, types: &Types, queries: Vec<Query>) -> Vec<(Query, Result<Vec<Object>, Gap>)> {
        let answers = stream::iter(queries).map(|query| async {
            let outcome = requests::read(&self.transport, types, &query).await;
            (query, outcome)
        });
        self.runtime.block_on(answers.buffered(PARALLEL_REQUESTS).collect())
    }
}
