//! The webhook and its controller.
//!
//! Every replica watches Workloads and Printers, keeps a certificate and answers reviews. The one
//! that holds the Lease also writes to users' objects. This file only starts and stops those tasks.

mod admin;
mod annotations;
mod api;
mod certificate;
mod dump;
mod leader;
mod listener;
mod logging;
mod metadata;
mod metrics;
mod mirror;
mod printers;
mod publishing;
mod queue;
mod retry;
mod signals;
mod watch;
mod webhook;
mod whole;
mod workloads;
mod writer;

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use futures::FutureExt;
use kube::core::admission::AdmissionRequest;
use tokio::task::JoinSet;
use tracing::info;

use self::listener::Listener;
use self::signals::Stop;

/// Names the ServiceAccount, Service, Lease, webhook configuration and field manager.
pub const NAME: &str = "kubectl-precis";

/// How long the API server may go on calling a Pod after it was told to stop.
const DRAIN: Duration = Duration::from_secs(5);

pub struct Settings {
    pub listen: SocketAddr,
    pub admin_listen: SocketAddr,
    /// Holds a certificate that someone else renews. Without it the server makes its own.
    pub cert_dir: Option<PathBuf>,
    pub annotate_flavors: bool,
    pub log_level: tracing::Level,
    pub namespace: String,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot set up a Kubernetes client: {0}")]
    Client(Box<kube::Error>),
    #[error("cannot listen on {0}: {1}")]
    Listen(SocketAddr, io::Error),
    #[error("cannot handle signals: {0}")]
    Signals(io::Error),
    #[error("cannot set up TLS: {0}")]
    Tls(#[from] rustls::Error),
    #[error("a background task crashed: {0}")]
    Crashed(#[from] tokio::task::JoinError),
}

/// What the tasks share.
struct Server {
    client: kube::Client,
    namespace: String,
    keeps_flavors: bool,
    /// The name under which the API server knows us.
    username: OnceLock<String>,
    certificate: Arc<certificate::Serving>,
    kinds: api::Kinds,
    workloads: workloads::Workloads,
    printers: printers::Printers,
    publishing: publishing::Publishing,
    writer: writer::Writer,
    metrics: metrics::Metrics,
    leading: AtomicBool,
    draining: AtomicBool,
}

impl Server {
    fn new(client: kube::Client, settings: &Settings) -> Self {
        let metrics = metrics::Metrics::new();
        Self {
            kinds: api::Kinds::new(client.clone()),
            writer: writer::Writer::new(metrics.writes.clone()),
            client,
            namespace: settings.namespace.clone(),
            keeps_flavors: settings.annotate_flavors,
            metrics,
            username: OnceLock::new(),
            certificate: Arc::default(),
            workloads: workloads::Workloads::default(),
            printers: printers::Printers::default(),
            publishing: publishing::Publishing::default(),
            leading: AtomicBool::new(false),
            draining: AtomicBool::new(false),
        }
    }

    fn is_sender_of<T: kube::Resource>(&self, request: &AdmissionRequest<T>) -> bool {
        self.username
            .get()
            .is_some_and(|ours| request.user_info.username.as_ref() == Some(ours))
    }

    /// What every replica does, for as long as it runs.
    fn spawn_tasks(self: &Arc<Self>, cert_dir: Option<PathBuf>, tasks: &mut JoinSet<()>) {
        tasks.spawn(api::learn_username(self.clone()));
        tasks.spawn(workloads::watch(self.clone()));
        tasks.spawn(printers::watch(self.clone()));
        tasks.spawn(printers::keep_compiled(self.clone()));
        tasks.spawn(dump::on_change(self.clone()));
        match cert_dir {
            Some(folder) => tasks.spawn(certificate::follow_files(self.clone(), folder)),
            None => tasks.spawn(certificate::follow_secret(self.clone())),
        };
    }

    /// What only the leader does. It is dropped when the Lease is lost.
    async fn lead(self: &Arc<Self>) {
        tokio::join!(workloads::annotate_owners(self), publishing::lead(self));
    }
}

/// Serves until a signal says to stop, then drains.
pub async fn run(settings: Settings, config: kube::Config) -> Result<(), Error> {
    logging::init(settings.log_level);
    let client = api::client(config).map_err(|error| Error::Client(error.into()))?;
    let server = Arc::new(Server::new(client, &settings));

    let mut tasks = JoinSet::new();
    let stop = signals::stop().map_err(Error::Signals)?;
    tasks.spawn(dump::on_request(
        server.clone(),
        signals::dump().map_err(Error::Signals)?,
    ));

    let tls = server.certificate.tls_config()?;
    let webhook = Listener::https(settings.listen, tls, webhook::routes(server.clone()))?;
    let admin = Listener::http(settings.admin_listen, admin::routes(server.clone()))?;
    info!(
        version = env!("CARGO_PKG_VERSION"),
        webhook = %settings.listen,
        admin = %settings.admin_listen,
        "listening"
    );
    server.spawn_tasks(settings.cert_dir, &mut tasks);

    let election = leader::Election::new(&server);
    let stop = tokio::select! {
        stop = stop => stop,
        never = election.run(|| server.lead()) => match never {},
        crash = first_crash(&mut tasks) => return Err(crash.into()),
    };

    info!("draining");
    server.draining.store(true, Ordering::Relaxed);
    let drain = if stop == Stop::Drain {
        DRAIN
    } else {
        Duration::ZERO
    };
    tokio::join!(
        election.resign(),
        tokio::time::sleep(drain).then(|()| webhook.close())
    );
    admin.close().await;
    info!("stopped");
    Ok(())
}

/// A replica that has lost a task must be restarted, not left looking healthy.
async fn first_crash(tasks: &mut JoinSet<()>) -> tokio::task::JoinError {
    while let Some(ended) = tasks.join_next().await {
        if let Err(crash) = ended
            && crash.is_panic()
        {
            return crash;
        }
    }
    std::future::pending().await
}
