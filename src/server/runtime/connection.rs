//! Limits what clients' connections can hold: there are only so many, and each request's head must
//! arrive soon after its first byte.
//!
//! hyper has one timeout for a head, and it runs while a connection is idle too. So it must be long,
//! and the short one is kept here.

use std::future::{Ready, ready};
use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use axum::Router;
use axum::extract::{Request, State};
use axum::middleware::{self, Next};
use axum::response::Response;
use axum_server::accept::Accept;
use futures::FutureExt;
use futures::future::{BoxFuture, Fuse, FusedFuture};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::sync::watch;

use super::budget::{Budget, Claim};
use super::listener::CLIENT_TIMEOUT;

/// Accepts every connection. Beyond its limit, it closes the one whose last request is the oldest.
#[derive(Clone)]
pub struct LimitingAcceptor(Budget);

impl LimitingAcceptor {
    pub fn new(most_connections: usize) -> Self {
        Self(Budget::new(most_connections))
    }
}

impl Accept<TcpStream, Router> for LimitingAcceptor {
    type Stream = Connection;
    type Service = Router;
    type Future = Ready<io::Result<(Connection, Router)>>;

    fn accept(&self, socket: TcpStream, routes: Router) -> Self::Future {
        if let Err(error) = socket.set_nodelay(true) {
            return ready(Err(error));
        }
        let activity = Arc::new(Activity {
            claim: self.0.claim(),
            phase: watch::Sender::new(Phase::Opening),
        });
        activity.claim.grow(1);
        let routes = routes.layer(middleware::from_fn_with_state(activity.clone(), track));
        let connection = Connection {
            socket,
            expiry: activity.clone().expiry().boxed().fuse(),
            activity,
        };
        ready(Ok((connection, routes)))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// Before the first request. The listener has timeouts for that.
    Opening,
    Answering,
    Idle,
    ReadingHead,
}

/// What a connection's socket and its routes both know.
struct Activity {
    claim: Claim,
    phase: watch::Sender<Phase>,
}

impl Activity {
    /// Waits until the connection must be closed.
    async fn expiry(self: Arc<Self>) {
        tokio::select! {
            () = self.claim.revoked() => {}
            () = self.slow_head() => {}
        }
    }

    async fn slow_head(&self) {
        let mut phase = self.phase.subscribe();
        loop {
            let _ = phase.wait_for(|phase| *phase == Phase::ReadingHead).await;
            let head = tokio::time::timeout(CLIENT_TIMEOUT, phase.changed()).await;
            if head.is_err() {
                return;
            }
        }
    }
}

async fn track(State(activity): State<Arc<Activity>>, request: Request, next: Next) -> Response {
    activity.claim.renew();
    activity.phase.send_replace(Phase::Answering);
    let response = next.run(request).await;
    activity.phase.send_replace(Phase::Idle);
    response
}

/// A socket whose reads and writes fail once it has expired.
pub struct Connection {
    socket: TcpStream,
    activity: Arc<Activity>,
    expiry: Fuse<BoxFuture<'static, ()>>,
}

impl Connection {
    fn socket(&mut self, context: &mut Context<'_>) -> io::Result<Pin<&mut TcpStream>> {
        if self.expiry.is_terminated() || self.expiry.poll_unpin(context).is_ready() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        Ok(Pin::new(&mut self.socket))
    }
}

impl AsyncRead for Connection {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        ready!(self.socket(context)?.poll_read(context, buffer))?;
        if *self.activity.phase.borrow() == Phase::Idle {
            self.activity.phase.send_replace(Phase::ReadingHead);
        }
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Connection {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.socket(context)?.poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_shutdown(context)
    }
}
