//! Logs what the server knows, between a start and an end line.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use futures::{Stream, StreamExt};
use tracing::{Level, info};

use super::Server;
use super::writer::Scope;

/// The dump's log target, which no log level silences.
pub const TARGET: &str = "dump";

/// Container runtimes split a log line at 16 KiB, and a name can take 253 bytes.
const NAMES_PER_LINE: usize = 50;
const CHANGE_INTERVAL: Duration = Duration::from_secs(5);

/// One name in the dump, and where it is listed.
pub struct Line {
    pub section: &'static str,
    pub of: String,
    pub state: &'static str,
    pub name: String,
}

impl Line {
    pub fn queued(Scope { kind, namespace }: Scope, name: &str, failures: u32) -> Self {
        let name = if namespace.is_empty() {
            name.to_owned()
        } else {
            format!("{namespace}/{name}")
        };
        Self {
            section: "queued",
            of: kind,
            state: if failures == 0 { "waiting" } else { "retrying" },
            name,
        }
    }
}

/// Sorted names, by section, subject and state: a queue's pending Workloads, for example.
type Groups = BTreeMap<(&'static str, String, &'static str), Vec<String>>;

fn gather(server: &Server) -> Groups {
    let mut groups = Groups::new();
    let lines = [
        server.printers.dump(),
        server.workloads.dump(),
        server.publishing.dump(),
    ];
    for Line {
        section,
        of,
        state,
        name,
    } in lines.into_iter().flatten()
    {
        groups.entry((section, of, state)).or_default().push(name);
    }
    groups.values_mut().for_each(|names| names.sort_unstable());
    groups
}

fn log(server: &Server, groups: &Groups) {
    info!(target: TARGET, leading = server.leading.load(Ordering::Relaxed), "dump start");
    for ((section, of, state), names) in groups {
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
    let mut logged = Groups::new();
    while tracing::enabled!(Level::TRACE) {
        tokio::time::sleep(CHANGE_INTERVAL).await;
        let groups = gather(&server);
        if groups != logged {
            log(&server, &groups);
            logged = groups;
        }
    }
}
