//! The optional server: an admission webhook and a controller in one process.
//!
//! It keeps four things true, each in a folder of its own:
//!
//! - `workloads`: a job carries the name of its Workload.
//! - `verdicts`: a queued job that is not running carries the reason, if the admin opts in.
//! - `printers`: the cluster's Printers are compiled, and a broken one is refused.
//! - `publishing`: objects and CRDs show what their Printers publish.
//!
//! Every replica watches the cluster and answers reviews, which `webhook` routes to those folders.
//! The replica that holds the Lease also corrects what admission missed. `admin`, `metrics` and
//! `dump` report on all four, and `runtime` is the plumbing below them. This file starts and stops
//! the tasks. `cleanup` is a command of its own, which removes all that they wrote.

mod admin;
pub mod cleanup;
mod dump;
mod metrics;
mod printers;
mod publishing;
mod runtime;
mod verdicts;
mod webhook;
mod workloads;

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tokio::task::JoinSet;
use tracing::info;

pub use self::runtime::NAME;
use self::runtime::api::{self, Cluster};
use self::runtime::certificate::{self, CertificateResolver};
use self::runtime::leader::Election;
use self::runtime::listener::{BindError, Listener};
use self::runtime::signals::{self, Stop};
use self::runtime::writer::Writer;
use self::runtime::{logging, tasks};

/// How long the API server may go on calling a Pod after the Pod was told to stop.
const DRAIN: Duration = Duration::from_secs(5);

pub struct Settings {
    pub listen: SocketAddr,
    pub admin_listen: SocketAddr,
    /// Holds a certificate that someone else renews. Without it the server makes its own.
    pub cert_dir: Option<PathBuf>,
    pub annotate_flavors: bool,
    pub annotate_verdicts: bool,
    pub log_level: tracing::Level,
    pub namespace: String,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot set up a Kubernetes client: {0}")]
    Client(Box<kube::Error>),
    #[error(transparent)]
    Listen(#[from] BindError),
    #[error("cannot handle signals: {0}")]
    Signals(io::Error),
    #[error("cannot set up TLS: {0}")]
    Tls(#[from] rustls::Error),
    #[error("cannot set up the webhook's threads: {0}")]
    Threads(io::Error),
    #[error("a background task crashed: {0}")]
    Crashed(#[from] tokio::task::JoinError),
}

/// The state that all tasks share.
struct Server {
    cluster: Arc<Cluster>,
    certificate: Arc<CertificateResolver>,
    election: Election,
    writer: Writer,
    metrics: metrics::Metrics,
    workloads: workloads::Workloads,
    printers: printers::Printers,
    publishing: publishing::Publishing,
    verdicts: verdicts::Verdicts,
    annotates_flavors: bool,
    annotates_verdicts: bool,
    draining: AtomicBool,
}

impl Server {
    fn new(cluster: Arc<Cluster>, settings: &Settings) -> Self {
        let metrics = metrics::Metrics::new();
        Self {
            election: Election::new(cluster.clone()),
            cluster,
            certificate: Arc::default(),
            writer: Writer::new(metrics.writes.clone()),
            metrics,
            workloads: workloads::Workloads::default(),
            printers: printers::Printers::default(),
            publishing: publishing::Publishing::default(),
            verdicts: verdicts::Verdicts::default(),
            annotates_flavors: settings.annotate_flavors,
            annotates_verdicts: settings.annotate_verdicts,
            draining: AtomicBool::new(false),
        }
    }

    fn is_draining(&self) -> bool {
        self.draining.load(Ordering::Relaxed)
    }

    /// Starts what every replica does for as long as it runs.
    fn spawn_tasks(self: &Arc<Self>, cert_dir: Option<PathBuf>, tasks: &mut JoinSet<()>) {
        tasks.spawn(api::learn_username(self.cluster.clone()));
        tasks.spawn(workloads::watch(self.clone()));
        tasks.spawn(printers::watch(self.clone()));
        tasks.spawn(printers::keep_compiled(self.clone()));
        tasks.spawn(dump::on_change(self.clone()));
        let resolver = self.certificate.clone();
        match cert_dir {
            Some(folder) => tasks.spawn(certificate::follow_files(resolver, folder)),
            None => tasks.spawn(certificate::follow_secret(resolver, self.cluster.clone())),
        };
    }

    /// Does what only the leader does. The future is dropped when the Lease is lost.
    async fn lead(self: &Arc<Self>) {
        // The verdicts come first, so that their queue is open before the sweep finds any.
        tokio::join!(biased; verdicts::lead(self), workloads::annotate_owners(self), publishing::lead(self));
    }
}

/// Serves until a signal says to stop, and then finishes the requests under way.
pub async fn run(settings: Settings, config: kube::Config) -> Result<(), Error> {
    logging::init(settings.log_level);
    let cluster = Cluster::new(config, settings.namespace.clone())
        .map_err(|error| Error::Client(error.into()))?;
    let server = Arc::new(Server::new(Arc::new(cluster), &settings));

    let mut background = JoinSet::new();
    let stop = signals::stop().map_err(Error::Signals)?;
    let dump_requests = signals::dump().map_err(Error::Signals)?;
    background.spawn(dump::on_request(server.clone(), dump_requests));

    let tls = server.certificate.tls_config()?;
    let routes = webhook::routes(server.clone()).map_err(Error::Threads)?;
    let webhook = Listener::https(settings.listen, tls, routes)?;
    let admin = Listener::http(settings.admin_listen, admin::routes(server.clone()))?;
    info!(
        version = env!("CARGO_PKG_VERSION"),
        webhook = %settings.listen,
        admin = %settings.admin_listen,
        "listening"
    );
    server.spawn_tasks(settings.cert_dir, &mut background);

    let stop = tokio::select! {
        stop = stop => stop,
        never = server.election.run(|| server.lead()) => match never {},
        crash = tasks::first_panic(&mut background) => return Err(crash.into()),
    };

    info!("draining");
    server.draining.store(true, Ordering::Relaxed);
    let close_webhook = async {
        if stop == Stop::Drain {
            tokio::time::sleep(DRAIN).await;
        }
        webhook.close().await;
    };
    tokio::join!(server.election.resign(), close_webhook);
    admin.close().await;
    info!("stopped");
    Ok(())
}
