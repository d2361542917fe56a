//! The signals that the server obeys.

use std::io;

use futures::Stream;
#[cfg(unix)]
use tokio::signal::unix::{SignalKind, signal};

/// How the server was told to stop.
#[derive(Debug, PartialEq, Eq)]
pub enum Stop {
    /// SIGTERM: requests may still be on their way.
    Drain,
    /// Ctrl-C: a person is waiting.
    Now,
}

#[cfg(unix)]
pub fn stop() -> io::Result<impl Future<Output = Stop>> {
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => Stop::Drain,
            _ = interrupt.recv() => Stop::Now,
        }
    })
}

/// Yields on each SIGUSR2.
#[cfg(unix)]
pub fn dump() -> io::Result<impl Stream<Item = ()> + Unpin> {
    let mut requests = signal(SignalKind::user_defined2())?;
    Ok(futures::stream::poll_fn(move |context| {
        requests.poll_recv(context)
    }))
}

#[cfg(not(unix))]
pub fn stop() -> io::Result<impl Future<Output = Stop>> {
    Ok(futures::FutureExt::map(tokio::signal::ctrl_c(), |_| {
        Stop::Now
    }))
}

#[cfg(not(unix))]
pub fn dump() -> io::Result<impl Stream<Item = ()> + Unpin> {
    Ok(futures::stream::empty())
}
