//! The dump: everything that the server knows, logged between a start line and an end line.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use futures::{Stream, StreamExt};
use tracing::{Level, info};

use super::Server;
use super::runtime::logging::DUMP_TARGET;
use super::runtime::writer::KindInNamespace;

/// Container runtimes split a log line at 16 KiB, and a name can take 253 bytes.
const NAMES_PER_LINE: usize = 50;
const CHANGE_INTERVAL: Duration = Duration::from_secs(5);

/// Names, grouped by the heading under which they are logged.
#[derive(Default, PartialEq)]
pub struct Dump(BTreeMap<Heading, Vec<String>>);

/// What a group of names has in common, such as `queued`, of `Job.batch`, and `retrying`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Heading {
    pub section: &'static str,
    pub of: String,
    pub state: &'static str,
}

impl Dump {
    pub fn add(&mut self, heading: Heading, name: String) {
        self.0.entry(heading).or_default().push(name);
    }

    /// Adds an object that is in a work queue, where it has failed `failures` times so far.
    pub fn add_queued(&mut self, place: KindInNamespace, name: &str, failures: u32) {
        let name = if place.namespace.is_empty() {
            name.to_owned()
        } else {
            format!("{}/{name}", place.namespace)
        };
        let heading = Heading {
            section: "queued",
            of: place.kind,
            state: if failures == 0 { "waiting" } else { "retrying" },
        };
        self.add(heading, name);
    }

    fn of(server: &Server) -> Self {
        let mut dump = Self::default();
        server.printers.add_to(&mut dump);
        server.workloads.add_to(&mut dump);
        server.publishing.add_to(&mut dump);
        server.verdicts.add_to(&mut dump);
        for names in dump.0.values_mut() {
            names.sort_unstable();
        }
        dump
    }

    fn log(&self, server: &Server) {
        info!(target: DUMP_TARGET, leading = server.election.is_leading(), "dump start");
        for (Heading { section, of, state }, names) in &self.0 {
            let total = names.len();
            for line in names.chunks(NAMES_PER_LINE) {
                info!(target: DUMP_TARGET, of, state, total, names = line.join(","), "{section}");
            }
        }
        info!(target: DUMP_TARGET, "dump end");
    }
}

/// Logs a dump for each item of `requests`.
pub async fn on_request(server: Arc<Server>, mut requests: impl Stream<Item = ()> + Unpin) {
    while requests.next().await.is_some() {
        Dump::of(&server).log(&server);
    }
}

/// At the log level `trace`, logs a dump whenever it differs from the last one.
pub async fn on_change(server: Arc<Server>) {
    let mut logged = Dump::default();
    while tracing::enabled!(Level::TRACE) {
        tokio::time::sleep(CHANGE_INTERVAL).await;
        let dump = Dump::of(&server);
        if dump != logged {
            dump.log(&server);
            logged = dump;
        }
    }
}
