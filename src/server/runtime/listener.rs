//! An HTTP listener that slow clients cannot hold, and that finishes its requests when closed.

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::time::Duration;

use axum::Router;
use axum_server::Handle;
use axum_server::tls_rustls::{RustlsAcceptor, RustlsConfig};
use tokio::task::JoinHandle;

use super::connection::LimitingAcceptor;

/// How long a client has for each of the TLS handshake, a request's head, and a body. The
/// API server gives up on a webhook sooner than this.
pub const CLIENT_TIMEOUT: Duration = Duration::from_secs(3);

/// This is longer than the API server's own idle limit of 90 s, so that we never close a connection
/// just as it sends a review.
const IDLE_TIMEOUT: Duration = Duration::from_secs(120);

/// The API server opens a connection for each review that it has under way.
const MOST_TLS_CONNECTIONS: usize = 256;
const MOST_PLAIN_CONNECTIONS: usize = 64;

/// The size of a connection's buffer, into which a request's head must fit.
const BUFFER: usize = 16 << 10;

#[derive(Debug, thiserror::Error)]
#[error("cannot listen on {0}: {1}")]
pub struct BindError(SocketAddr, io::Error);

pub struct Listener {
    handle: Handle<SocketAddr>,
    task: JoinHandle<io::Result<()>>,
}

impl Listener {
    pub fn http(address: SocketAddr, routes: Router) -> Result<Self, BindError> {
        let handle = Handle::new();
        let acceptor = LimitingAcceptor::new(MOST_PLAIN_CONNECTIONS);
        let server = bind(address, handle.clone())?.acceptor(acceptor);
        Ok(Self {
            handle,
            task: tokio::spawn(server.serve(routes.into_make_service())),
        })
    }

    pub fn https(
        address: SocketAddr,
        tls: rustls::ServerConfig,
        routes: Router,
    ) -> Result<Self, BindError> {
        let acceptor = RustlsAcceptor::new(RustlsConfig::from_config(tls.into()))
            .handshake_timeout(CLIENT_TIMEOUT)
            .acceptor(LimitingAcceptor::new(MOST_TLS_CONNECTIONS));
        let handle = Handle::new();
        let server = bind(address, handle.clone())?.acceptor(acceptor);
        Ok(Self {
            handle,
            task: tokio::spawn(server.serve(routes.into_make_service())),
        })
    }

    /// Stops accepting, and gives the requests under way a short time to finish.
    pub async fn close(self) {
        self.handle.graceful_shutdown(Some(CLIENT_TIMEOUT));
        let _ = self.task.await;
    }
}

fn bind(
    address: SocketAddr,
    handle: Handle<SocketAddr>,
) -> Result<axum_server::Server<SocketAddr>, BindError> {
    let mut server = TcpListener::bind(address)
        .and_then(axum_server::from_tcp)
        .map_err(|error| BindError(address, error))?
        // With HTTP/2 the API server would send every review to one replica.
        .http1_only()
        .first_request_timeout(CLIENT_TIMEOUT)
        .handle(handle);
    server
        .http_builder()
        .http1()
        .max_buf_size(BUFFER)
        .header_read_timeout(IDLE_TIMEOUT);
    Ok(server)
}
