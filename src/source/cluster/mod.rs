//! A live cluster. It is only ever read, with gets and lists of what discovery offers.

mod answer;
mod cache;
mod client;
mod config;
mod connection;
mod dial;
mod discovery;
mod error;
mod identity;
mod login;
mod openapi;
mod proxy;
mod requests;
mod transport;

use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;
use std::rc::Rc;
use std::time::Duration;

use futures::{StreamExt, stream};
use jiff::Timestamp;
use tokio::runtime::Runtime;

use self::cache::Cache;
pub use self::config::ConfigError;
pub use self::connection::Connection;
use self::discovery::Discovery;
pub use self::error::Error;
pub use self::requests::Purpose;
use self::requests::Reading;
use self::transport::{RequestError, Transport};
use crate::base::object::Object;
use crate::engine::snapshot::{Gap, Query, Types};

const PARALLEL_REQUESTS: usize = 32;
const PAGE_SIZE: u32 = 500;

/// A handle: clones share one connection.
#[derive(Clone)]
pub struct Cluster {
    link: Rc<Link>,
    /// The namespace of the kubeconfig's context.
    pub namespace: String,
}

struct Link {
    connection: Connection,
    config: kube::Config,
    session: RefCell<Session>,
    cache: Cache,
    discovery: RefCell<Option<Rc<Discovery>>>,
    check: Cell<Check>,
    /// Never shut down, since that would wait for a name lookup that we have given up on.
    runtime: ManuallyDrop<Runtime>,
}

/// A connection with one credential.
struct Session {
    transport: Transport,
    expires: Option<Timestamp>,
}

/// Whether the types in use are still the server's.
#[derive(Default)]
enum Check {
    #[default]
    NotNeeded,
    /// It is asked along with the next round.
    Due(Rc<Discovery>),
    Done(Result<Discovery, RequestError>),
}

impl Cluster {
    /// Logs in. Nothing is sent to the server yet.
    pub fn open(connection: &Connection) -> Result<Self, Error> {
        let config = connection.config()?;
        let runtime = ManuallyDrop::new(
            tokio::runtime::Builder::new_current_thread()
                .enable_all()
                .build()?,
        );
        let session = Session::start(&config, connection, &runtime)?.into();
        let (namespace, cache) = (
            config.default_namespace.clone(),
            Cache::of(&config.cluster_url, connection),
        );
        let (discovery, check) = (cache.load().map(Rc::new).into(), Cell::default());
        let link = Link {
            connection: connection.clone(),
            config,
            session,
            cache,
            discovery,
            check,
            runtime,
        };
        Ok(Self {
            link: Rc::new(link),
            namespace,
        })
    }

    /// The types that the server had when it was last asked. This neither logs in nor connects.
    pub fn remembered_types(connection: &Connection) -> Option<Types> {
        Some(
            Cache::of(&connection.config().ok()?.cluster_url, connection)
                .load()?
                .types(),
        )
    }

    pub fn types(&self) -> Result<Types, Error> {
        self.with_types(|types| types)
    }

    /// Runs work that needs the server's types. It starts at once on those of last time, which are checked along
    /// with its first round of requests, and it runs again if they have changed.
    pub fn with_types<T>(&self, work: impl Fn(Types) -> T) -> Result<T, Error> {
        let link = &*self.link;
        let known = link.discovery.borrow().clone();
        let guess = known.as_ref().map(|known| {
            link.check.set(Check::Due(known.clone()));
            work(known.types())
        });
        let known = known.unwrap_or_default();
        let fresh = match link.check.take() {
            Check::Done(fresh) => fresh,
            _ => link
                .runtime
                .block_on(known.refreshed(&link.session.borrow().transport)),
        };
        let fresh = Rc::new(fresh.map_err(|cause| Error::of_server(&link.config, cause))?);
        if fresh != known {
            link.cache.save(&fresh);
            link.discovery.replace(Some(fresh.clone()));
        }
        Ok(guess
            .filter(|_| fresh.has_the_types_of(&known))
            .unwrap_or_else(|| work(fresh.types())))
    }

    /// Sends one round of requests, side by side.
    pub fn read(
        &self,
        types: &Types,
        queries: Vec<Query>,
        purpose: Purpose,
    ) -> Vec<(Query, Result<Vec<Object>, Gap>)> {
        let link = &*self.link;
        let (transport, page_size) = (
            &link.session.borrow().transport,
            link.connection.chunk_size.unwrap_or(PAGE_SIZE),
        );
        let read = async |query: &Query| match types.of(&query.kind) {
            Some(resource) => {
                Reading {
                    transport,
                    resource,
                    query,
                    purpose,
                    page_size,
                }
                .objects()
                .await
            }
            None => Ok(Vec::new()),
        };
        let round = || {
            stream::iter(&queries)
                .map(&read)
                .buffered(PARALLEL_REQUESTS)
                .collect::<Vec<_>>()
        };
        let (check, outcomes) = match link.check.take() {
            Check::Due(known) => {
                let both = async {
                    futures::try_join!(known.refreshed(transport), async { Ok(round().await) })
                };
                match link.runtime.block_on(both) {
                    Ok((fresh, outcomes)) => (Check::Done(Ok(fresh)), outcomes),
                    Err(error) => (Check::Done(Err(error)), Vec::new()),
                }
            }
            // The server is out of reach, so what the work makes of that will be thrown away.
            failed @ Check::Done(Err(_)) => (failed, Vec::new()),
            check => (check, link.runtime.block_on(round())),
        };
        link.check.set(check);
        let unsent = std::iter::repeat(Err(Gap::Failed("the server is out of reach".to_owned())));
        queries
            .into_iter()
            .zip(outcomes.into_iter().chain(unsent))
            .collect()
    }

    /// Waits, and keeps the connection alive meanwhile.
    pub fn pause(&self, length: Duration) {
        self.link
            .runtime
            .block_on(async { tokio::time::sleep(length).await });
    }

    pub fn login_has_expired(&self) -> bool {
        self.link
            .session
            .borrow()
            .expires
            .is_some_and(|expires| expires <= Timestamp::now())
    }

    pub fn log_in_again(&self) -> Result<(), Error> {
        let Link {
            config,
            connection,
            runtime,
            session,
            ..
        } = &*self.link;
        session.replace(Session::start(config, connection, runtime)?);
        Ok(())
    }
}

impl Session {
    fn start(
        config: &kube::Config,
        connection: &Connection,
        runtime: &Runtime,
    ) -> Result<Self, Error> {
        let mut config = config.clone();
        let expires = login::log_in(&mut config.auth_info)?;
        let transport =
            runtime.block_on(async { Transport::new(config, connection.request_timeout) })?;
        Ok(Self { transport, expires })
    }
}
