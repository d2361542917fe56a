//! An HTTP listener that slow clients cannot hold, and that finishes its requests when closed.

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::time::Duration;

use axum::Router;
use axum_server::Handle;
use axum_server::accept::NoDelayAcceptor;
use axum_server::tls_rustls::{RustlsAcceptor, RustlsConfig};
use tokio::task::JoinHandle;

use super::Error;

/// For a handshake, a first request's head, or a body. The API server gives up sooner.
pub const PATIENCE: Duration = Duration::from_secs(3);

/// Above the API server's 90 s, so that we never close a connection as it sends a review on it.
const IDLE: Duration = Duration::from_secs(120);

pub struct Listener {
    handle: Handle<SocketAddr>,
    task: JoinHandle<io::Result<()>>,
}

impl Listener {
    pub fn http(address: SocketAddr, routes: Router) -> Result<Self, Error> {
        let handle = Handle::new();
        let server = bind(address, handle.clone())?;
        Ok(Self {
            handle,
            task: tokio::spawn(server.serve(routes.into_make_service())),
        })
    }

    pub fn https(
        address: SocketAddr,
        tls: rustls::ServerConfig,
        routes: Router,
    ) -> Result<Self, Error> {
        let acceptor = RustlsAcceptor::new(RustlsConfig::from_config(tls.into()))
            .handshake_timeout(PATIENCE)
            .acceptor(NoDelayAcceptor::new());
        let handle = Handle::new();
        let server = bind(address, handle.clone())?.acceptor(acceptor);
        Ok(Self {
            handle,
            task: tokio::spawn(server.serve(routes.into_make_service())),
        })
    }

    pub async fn close(self) {
        self.handle.graceful_shutdown(Some(PATIENCE));
        let _ = self.task.await;
    }
}

fn bind(
    address: SocketAddr,
    handle: Handle<SocketAddr>,
) -> Result<axum_server::Server<SocketAddr>, Error> {
    let mut server = TcpListener::bind(address)
        .and_then(axum_server::from_tcp)
        .map_err(|error| Error::Listen(address, error))?
        // With HTTP/2 the API server would send every review to one replica.
        .http1_only()
        .first_request_timeout(PATIENCE)
        .handle(handle);
    server.http_builder().http1().header_read_timeout(IDLE);
    Ok(server)
}
