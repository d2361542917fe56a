//! `serve`: turns flags into the server's settings.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tracing::Level;

use super::console::Console;
use super::flags::ConnectionFlags;
use crate::server::{self, Settings};
use crate::source::cluster::ConfigError;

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

    /// Keep the flavors behind each LocalQueue in an annotation on it, for users who may not read
    /// ClusterQueues
    #[arg(long)]
    annotate_flavors: bool,

    /// Keep the reason why each queued job is not running in an annotation on it, for stock kubectl
    #[arg(long)]
    annotate_verdicts: bool,

    /// How much to log
    #[arg(long, value_name = "LEVEL", default_value = "info", value_parser = log_levels())]
    log_level: Level,

    #[command(flatten)]
    connection: ConnectionFlags,
}

fn log_levels() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(["error", "warn", "info", "debug", "trace"])
        .try_map(|level| level.parse::<Level>())
}

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(transparent)]
    Config(#[from] ConfigError),
    #[error("cannot start the async runtime: {0}")]
    Runtime(#[from] std::io::Error),
    #[error(transparent)]
    Server(#[from] server::Error),
}

/// Serves until told to stop.
pub fn run(args: Args, console: &mut Console) {
    if let Err(error) = serve(args) {
        console.error(error);
    }
}

fn serve(args: Args) -> Result<(), Error> {
    let connection = args.connection.resolve();
    let config = connection.config()?;
    let settings = Settings {
        listen: args.listen,
        admin_listen: args.admin_listen,
        cert_dir: args.cert_dir,
        annotate_flavors: args.annotate_flavors,
        annotate_verdicts: args.annotate_verdicts,
        log_level: args.log_level,
        // The kubeconfig's namespace is where its user works, and not where the server is
        // installed.
        namespace: connection.namespace.unwrap_or(server::NAME.to_owned()),
    };
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .enable_all()
        // The work is light, and a thread for each core of a large node would only cost memory.
        .worker_threads(2)
        // On a small stack, each deep expression would have to map a new one.
        .thread_stack_size(16 << 20)
        // Compiled regexes are cached by thread, so a new thread would compile them again.
        .thread_keep_alive(Duration::from_secs(3600))
        .build()?;
    Ok(runtime.block_on(server::run(settings, config))?)
}
