//! Logs what the server knows, between a start and an end line.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use futures::{Stream, StreamExt};
use tracing::{Level, info};

use super::Server;

/// The dump's log target, which no log level silences.
pub const TARGET: &str = "dump";

/// Container runtimes split a log line at 16 KiB, and a name can take 253 bytes.
const NAMES_PER_LINE: usize = 50;
const CHANGE_INTERVAL: Duration = Duration::from_secs(5);

/// The names in one group of one section, such as a queue's pending Workloads.
#[derive(Debug, PartialEq, Eq)]
pub struct Group {
    pub section: &'static str,
    pub of: String,
    pub state: &'static str,
    pub names: Vec<String>,
}

fn gather(server: &Server) -> Vec<Group> {
    server.workloads.dump()
}

fn log(server: &Server, groups: &[Group]) {
    info!(target: TARGET, leading = server.leading.load(Ordering::Relaxed), "dump start");
    for Group { section, of, state, names } in groups {
        for line in names.chunks(NAMES_PER_LINE) {
            info!(target: TARGET, of, state, total = names.len(), names = line.join(","), "{section}");
        }
    }
    info!(target: TARGET, "dump end");
}

pub async fn on_request(server: Arc<Server>, mut requests: impl Stream<Item = ()> + Unpin) {
    while requests.next().await.is_some() {
        log(&server, &gather(&server));
    }
}

/// At the most verbose level, dumps again whenever something has changed.
pub async fn on_change(server: Arc<Server>) {
    let mut logged = Vec::new();
    while tracing::enabled!(Level::TRACE) {
        tokio::time::sleep(CHANGE_INTERVAL).await;
        let groups = gather(&server);
        if groups != logged {
            log(&server, &groups);
            logged = groups;
        }
    }
}
