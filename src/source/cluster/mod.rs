//! A live cluster. It is read with gets and lists of what discovery offers, and never changed.
//!
//! - To connect, `config` merges the kubeconfig with a `connection`'s overrides, `kuberc` says
//!   which plugins may run, `login` and `identity` get a credential, and `client` builds the HTTP
//!   client over `dial` and `proxy`.
//! - `transport` sends a request, with time limits and retries, and `answer` parses what comes back.
//! - `discovery` asks what types there are, and `cache` keeps them between commands.
//! - `requests` reads the objects of a query, `openapi` reads schemas, and `dry_run` tries a write.

mod answer;
mod cache;
mod client;
mod config;
mod connection;
mod dial;
mod discovery;
mod dry_run;
mod error;
mod identity;
mod kuberc;
mod login;
mod openapi;
mod proxy;
mod requests;
mod transport;

use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;
use std::rc::Rc;
use std::time::Duration;

use futures::future::try_join;
use futures::{FutureExt, StreamExt, stream};
use jiff::Timestamp;
use tokio::runtime::Runtime;

use self::cache::Cache;
pub use self::config::{ConfigError, Entries as KubeconfigEntries};
pub use self::connection::Connection;
use self::discovery::Discovery;
pub use self::error::Error;
use self::requests::Fetch;
pub use self::requests::Purpose;
use self::transport::{RequestError, Transport};
use crate::base::object::Object;
use crate::engine::preflight::{Attempt, Submission};
use crate::engine::snapshot::{Gap, Query, Types};

const PARALLEL_REQUESTS: usize = 32;
const PARALLEL_SURVEY_REQUESTS: usize = 8;
/// Each dry run calls the cluster's webhooks.
const PARALLEL_DRY_RUNS: usize = 8;

/// A handle on a cluster. Its clones share one connection.
#[derive(Clone)]
pub struct Cluster {
    shared: Rc<Shared>,
    /// The namespace of the kubeconfig's context.
    pub namespace: String,
}

struct Shared {
    connection: Connection,
    config: kube::Config,
    session: RefCell<Session>,
    cache: Cache,
    /// The server's types when they were last read, by this command or an earlier one.
    discovery: RefCell<Option<Rc<Discovery>>>,
    revalidation: Cell<Revalidation>,
    /// It is never shut down, since that would wait for any name lookup that we have given up on.
    runtime: ManuallyDrop<Runtime>,
}

/// A connection with one credential.
struct Session {
    transport: Transport,
    expires: Option<Timestamp>,
}

/// The check of whether cached types are still the server's.
#[derive(Default)]
enum Revalidation {
    #[default]
    NotNeeded,
    /// It will be sent along with the next round of requests.
    Due(Rc<Discovery>),
    Done(Result<Discovery, RequestError>),
}

impl Cluster {
    /// Logs in. Nothing is sent to the server yet.
    pub fn open(connection: &Connection) -> Result<Self, Error> {
        let config = connection.config()?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        let runtime = ManuallyDrop::new(runtime);
        let session = Session::start(&config, connection, &runtime)?;
        let cache = Cache::of(&config.cluster_url, connection);
        Ok(Self {
            namespace: config.default_namespace.clone(),
            shared: Rc::new(Shared {
                connection: connection.clone(),
                config,
                session: RefCell::new(session),
                discovery: RefCell::new(cache.load().map(Rc::new)),
                cache,
                revalidation: Cell::default(),
                runtime,
            }),
        })
    }

    /// The types that the server had when it was last asked. This neither logs in nor connects.
    pub fn cached_types(connection: &Connection) -> Option<Types> {
        let discovery = Cache::of(&connection.server_url().ok()?, connection).load()?;
        Some(discovery.types())
    }

    pub fn types(&self) -> Result<Types, Error> {
        self.with_types(|types| types)
    }

    /// Runs work that needs the server's types. To save a round trip, the work starts at once on
    /// the cached types, which are checked along with its first requests. It runs again if they
    /// changed.
    pub fn with_types<T>(&self, work: impl Fn(Types) -> T) -> Result<T, Error> {
        let shared = &*self.shared;
        let cached = shared.discovery.borrow().clone();
        let mut early_result = None;
        if let Some(cached) = &cached {
            shared.revalidation.set(Revalidation::Due(cached.clone()));
            early_result = Some(work(cached.types()));
        }
        let cached = cached.unwrap_or_default();
        let fresh = match shared.revalidation.take() {
            Revalidation::Done(fresh) => fresh,
            _ => shared
                .runtime
                .block_on(cached.refreshed(&shared.session.borrow().transport)),
        };
        let fresh = Rc::new(fresh.map_err(|cause| Error::of_server(&shared.config, cause))?);
        if fresh != cached {
            shared.cache.save(&fresh);
            shared.discovery.replace(Some(fresh.clone()));
        }
        if let Some(result) = early_result
            && fresh.has_the_types_of(&cached)
        {
            return Ok(result);
        }
        Ok(work(fresh.types()))
    }

    /// Sends one round of requests side by side, and returns an outcome for each query, in order.
    pub fn read(
        &self,
        types: &Types,
        queries: &[Query],
        purpose: Purpose,
    ) -> Vec<Result<Vec<Object>, Gap>> {
        let shared = &*self.shared;
        let transport = &shared.session.borrow().transport;
        let parallel = match purpose {
            Purpose::Survey => PARALLEL_SURVEY_REQUESTS,
            _ => PARALLEL_REQUESTS,
        };
        let round = stream::iter(queries)
            .map(async |query| {
                let Some(resource) = types.of(&query.kind) else {
                    return Ok(Vec::new());
                };
                Fetch {
                    transport,
                    resource,
                    query,
                    purpose,
                    chunk_size: shared.connection.chunk_size,
                }
                .objects()
                .await
            })
            .buffered(parallel)
            .collect::<Vec<_>>();
        let (revalidation, outcomes) = match shared.revalidation.take() {
            Revalidation::Due(cached) => {
                let both = try_join(cached.refreshed(transport), round.map(Ok));
                match shared.runtime.block_on(both) {
                    Ok((fresh, outcomes)) => (Revalidation::Done(Ok(fresh)), outcomes),
                    Err(error) => (Revalidation::Done(Err(error)), unsent(queries)),
                }
            }
            failed @ Revalidation::Done(Err(_)) => (failed, unsent(queries)),
            other => (other, shared.runtime.block_on(round)),
        };
        shared.revalidation.set(revalidation);
        outcomes
    }

    /// Sends dry runs side by side, and returns them in order, each with its reply.
    pub fn dry_run(&self, types: &Types, submissions: Vec<Submission>) -> Vec<Attempt> {
        let transport = &self.shared.session.borrow().transport;
        let attempts = stream::iter(submissions)
            .map(async |sent| Attempt {
                reply: dry_run::submit(transport, types, &sent).await,
                sent,
            })
            .buffered(PARALLEL_DRY_RUNS)
            .collect();
        self.shared.runtime.block_on(attempts)
    }

    /// Waits, and keeps the connection alive meanwhile.
    pub fn pause(&self, length: Duration) {
        self.shared
            .runtime
            .block_on(async { tokio::time::sleep(length).await });
    }

    pub fn login_has_expired(&self) -> bool {
        match self.shared.session.borrow().expires {
            Some(expires) => expires <= Timestamp::now(),
            None => false,
        }
    }

    pub fn log_in_again(&self) -> Result<(), Error> {
        let shared = &*self.shared;
        let session = Session::start(&shared.config, &shared.connection, &shared.runtime)?;
        shared.session.replace(session);
        Ok(())
    }
}

/// The outcomes for when discovery has failed. They let the work run to its end, after which
/// [`Cluster::with_types`] throws its result away and returns the failure.
fn unsent(queries: &[Query]) -> Vec<Result<Vec<Object>, Gap>> {
    vec![Err(Gap::Failed("the server is out of reach".to_owned())); queries.len()]
}

impl Session {
    fn start(
        config: &kube::Config,
        connection: &Connection,
        runtime: &Runtime,
    ) -> Result<Self, Error> {
        let mut config = config.clone();
        let expires = login::log_in(&mut config.auth_info, connection.deadline)?;
        let _context = runtime.enter();
        let transport = Transport::new(config, connection.request_timeout)?;
        Ok(Self { transport, expires })
    }
}
