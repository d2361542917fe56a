//! Opens a stream to the server, directly or through a proxy.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use http::{HeaderValue, Uri};
use hyper_rustls::{HttpsConnectorBuilder, MaybeHttpsStream};
use hyper_util::client::legacy::connect::HttpConnector;
use hyper_util::client::legacy::connect::proxy::{SocksV5, Tunnel};
use hyper_util::rt::TokioIo;
use percent_encoding::percent_decode_str;
use tokio::net::TcpStream;
use tower::util::BoxCloneSyncService;
use tower::{BoxError, ServiceExt};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);

pub type Dialer = BoxCloneSyncService<Uri, MaybeHttpsStream<TokioIo<TcpStream>>, BoxError>;

#[derive(Debug, thiserror::Error)]
#[error("a proxy's address starts with http, https or socks5, not {0}")]
pub struct UnknownScheme(String);

/// As in kubectl, an HTTPS proxy must be signed by an authority that `tls` trusts.
pub fn dialer(proxy: Option<&Uri>, tls: &rustls::ClientConfig) -> Result<Dialer, UnknownScheme> {
    let mut tcp = HttpConnector::new();
    tcp.enforce_http(false);
    // The first requests take four small writes after the handshake's last one. Nagle's algorithm
    // would hold them for a round trip, until that one was acknowledged.
    tcp.set_nodelay(true);
    tcp.set_connect_timeout(Some(CONNECT_TIMEOUT));
    let Some(proxy) = proxy else {
        return Ok(Dialer::new(
            tcp.map_response(MaybeHttpsStream::Http)
                .map_err(BoxError::from),
        ));
    };
    match proxy.scheme_str().unwrap_or_default() {
        "socks5" | "socks5h" => {
            let mut socks = SocksV5::new(proxy.clone(), tcp);
            if let Some(Credentials { user, password }) = credentials(proxy) {
                socks = socks.with_auth(user, password);
            }
            Ok(Dialer::new(
                socks
                    .map_response(MaybeHttpsStream::Http)
                    .map_err(BoxError::from),
            ))
        }
        "http" | "https" => {
            let to_proxy = HttpsConnectorBuilder::new()
                .with_tls_config(tls.clone())
                .https_or_http()
                .enable_http1();
            let mut tunnel = Tunnel::new(proxy.clone(), to_proxy.wrap_connector(tcp));
            if let Some(header) = credentials(proxy).and_then(basic_authorization) {
                tunnel = tunnel.with_auth(header);
            }
            Ok(Dialer::new(tunnel.map_err(BoxError::from)))
        }
        other => Err(UnknownScheme(other.to_owned())),
    }
}

struct Credentials {
    user: String,
    password: String,
}

/// The `user:password@` of a proxy's URL.
fn credentials(proxy: &Uri) -> Option<Credentials> {
    let (both, _host) = proxy.authority()?.as_str().rsplit_once('@')?;
    let (user, password) = both.split_once(':').unwrap_or((both, ""));
    Some(Credentials {
        user: percent_decode_str(user).decode_utf8_lossy().into_owned(),
        password: percent_decode_str(password)
            .decode_utf8_lossy()
            .into_owned(),
    })
}

fn basic_authorization(Credentials { user, password }: Credentials) -> Option<HeaderValue> {
    let encoded = BASE64_STANDARD.encode(format!("{user}:{password}"));
    format!("Basic {encoded}").try_into().ok()
}
