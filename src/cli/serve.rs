//! `serve`: turns flags into the server's settings.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tracing::Level;

use crate::server::{self, Settings};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Where the webhook listens, in HTTPS
    #[arg(long, value_name = "ADDR", default_value = "0.0.0.0:8443")]
    listen: SocketAddr,

    /// Where /readyz, /healthz and /metrics are served, in plain HTTP
    #[arg(long, value_name = "ADDR", default_value = "0.0.0.0:8080")]
    admin_listen: SocketAddr,

    /// Serve tls.crt and tls.key from this folder, and make no certificate
    #[arg(long, value_name = "DIR")]
    cert_dir: Option<PathBuf>,

    /// Keep the flavors behind each LocalQueue in an annotation on it, for users who may not read ClusterQueues
    #[arg(long)]
    annotate_flavors: bool,

    /// How much to log
    #[arg(long, value_name = "LEVEL", default_value = "info", value_parser = log_levels())]
    log_level: Level,
}

fn log_levels() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(["error", "warn", "info", "debug", "trace"])
        .try_map(|level| level.parse::<Level>())
}

#[derive(Debug, thiserror::Error)]
pub enum Error<E> {
    #[error(transparent)]
    Config(E),
    #[error("cannot start the async runtime: {0}")]
    Runtime(std::io::Error),
    #[error(transparent)]
    Server(#[from] server::Error),
}

/// Serves until told to stop. `namespace` is where the server is installed.
pub fn run<E>(
    args: Args,
    config: impl Future<Output = Result<kube::Config, E>>,
    namespace: Option<String>,
) -> Result<(), Error<E>> {
    let settings = Settings {
        listen: args.listen,
        admin_listen: args.admin_listen,
        cert_dir: args.cert_dir,
        annotate_flavors: args.annotate_flavors,
        log_level: args.log_level,
        // Not the kubeconfig's namespace: that is where its user works, not where we live.
        namespace: namespace.unwrap_or_else(|| server::NAME.to_owned()),
    };
    // The work is light, and a thread for each core of a large node would only cost memory.
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    runtime.worker_threads(2).enable_all();
    // On a small stack each deep expression would map a new one, and a new thread compiles its regexes afresh.
    runtime
        .thread_stack_size(16 << 20)
        .thread_keep_alive(Duration::from_secs(3600));
    let runtime = runtime.build().map_err(Error::Runtime)?;
    runtime.block_on(async {
        let config = config.await.map_err(Error::Config)?;
        Ok(server::run(settings, config).await?)
    })
}
