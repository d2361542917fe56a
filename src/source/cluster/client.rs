//! The HTTP client. kube's own speaks only HTTP/1.1, stalls on its first request for want of
//! TCP_NODELAY, and retries a 503 for minutes.

use std::sync::Arc;
use std::time::Duration;

use http::header::{HeaderValue, USER_AGENT};
use hyper_rustls::{FixedServerNameResolver, HttpsConnectorBuilder};
use hyper_util::client::legacy::Client;
use hyper_util::rt::{TokioExecutor, TokioTimer};
use kube::client::{Body, ConfigExt};
use rustls::pki_types::{InvalidDnsNameError, ServerName};
use tower::{BoxError, ServiceBuilder};
use tower_http::decompression::DecompressionLayer;

use super::dial::{UnknownScheme, dialer};
use super::identity::{Identity, IdentityError};

const PING_AFTER: Duration = Duration::from_secs(15);
/// How much of a list may be on its way at once. A server that has sent this much waits a round
/// trip for leave to send more. A 24 MB list takes 7 round trips, against 15 with hyper's 2 MiB.
const WINDOW: u32 = 8 << 20;

#[derive(Debug, thiserror::Error)]
pub enum ClientError {
    #[error(transparent)]
    Kube(#[from] kube::Error),
    #[error(transparent)]
    Identity(#[from] IdentityError),
    #[error(transparent)]
    Proxy(#[from] UnknownScheme),
    #[error("tls-server-name is an {0}")]
    ServerName(#[from] InvalidDnsNameError),
}

/// Must be called inside the runtime that will drive it.
pub fn build(mut config: kube::Config) -> Result<kube::Client, ClientError> {
    prefer_quick_key_exchange();
    config.headers.push((
        USER_AGENT,
        HeaderValue::from_static(concat!("kubectl-precis/", env!("CARGO_PKG_VERSION"))),
    ));
    let uses_tls = config
        .proxy_url
        .iter()
        .chain([&config.cluster_url])
        .any(|url| url.scheme_str() == Some("https"));
    if config.accept_invalid_certs || !uses_tls {
        // Nothing will be checked, so the system's roots need not be loaded, or even exist.
        config.root_cert = Some(Vec::new());
    }
    let identity = Identity::take_from(&mut config.auth_info)?;
    let mut tls = config.rustls_client_config()?;
    if let Some(identity) = identity {
        tls.client_auth_cert_resolver = Arc::new(identity.signer(tls.crypto_provider())?);
    }
    let dialer = dialer(config.proxy_url.as_ref(), &tls)?;
    let mut tls = HttpsConnectorBuilder::new()
        .with_tls_config(tls)
        .https_or_http();
    if let Some(name) = config.tls_server_name.clone() {
        tls = tls
            .with_server_name_resolver(FixedServerNameResolver::new(ServerName::try_from(name)?));
    }
    let http = Client::builder(TokioExecutor::new())
        .timer(TokioTimer::new())
        .http2_keep_alive_interval(PING_AFTER)
        .http2_initial_stream_window_size(WINDOW)
        .http2_initial_connection_window_size(2 * WINDOW)
        .build::<_, Body>(tls.enable_all_versions().wrap_connector(dialer));
    let service = ServiceBuilder::new()
        .layer(config.base_uri_layer())
        .layer(DecompressionLayer::new().gzip(!config.disable_compression))
        .option_layer(config.auth_layer()?)
        .layer(config.extra_headers_layer()?)
        .map_err(BoxError::from)
        .service(http);
    Ok(kube::Client::new(service, config.default_namespace))
}

/// Puts X25519 first. rustls leads with P-384, which doubles the CPU time that a handshake costs
/// kube-apiserver (2.2 ms against 1.0 ms).
fn prefer_quick_key_exchange() {
    #[expect(
        deprecated,
        reason = "ring has no post-quantum groups, but builds wherever there is a C compiler"
    )]
    let mut provider = rustls::crypto::ring::default_provider();
    provider
        .kx_groups
        .sort_by_key(|group| group.name() != rustls::NamedGroup::X25519);
    // kube takes the process's provider. This fails only if an earlier client has set it.
    let _ = provider.install_default();
}
