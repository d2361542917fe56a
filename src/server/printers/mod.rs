//! The cluster's Printers: every replica keeps them compiled, and refuses a broken one at admission.

mod admission;
mod set;

use std::sync::Arc;

use tokio::sync::watch::{Receiver, Sender};
use tracing::{info, warn};

pub use self::admission::review;
pub use self::set::{Entry, Fault, Set};
use super::Server;
use super::dump::Line;
use super::mirror::Mirror;
use super::whole::Whole;
use crate::base::object::{GroupKind, Object};
use crate::base::value::Value;

#[derive(Default)]
pub struct Printers {
    /// As stored, with their status.
    pub documents: Mirror<Value>,
    compiled: Sender<Option<Arc<Set>>>,
}

impl Printers {
    /// `None` until they are first listed.
    pub fn compiled(&self) -> Option<Arc<Set>> {
        self.compiled.borrow().clone()
    }

    pub fn subscribe(&self) -> Receiver<Option<Arc<Set>>> {
        self.compiled.subscribe()
    }

    /// The Printers by group and by what they do.
    pub fn dump(&self) -> Vec<Line> {
        let line = |entry: &Entry| {
            let state = match &entry.outcome {
                Ok(Some(_)) => "publishing",
                Ok(None) => "compiled",
                Err(_) => "invalid",
            };
            Line {
                section: "printers",
                of: entry.matches.group.clone(),
                state,
                name: entry.name().to_owned(),
            }
        };
        self.compiled()
            .iter()
            .flat_map(|set| &set.entries)
            .map(line)
            .collect()
    }
}

pub async fn watch(server: Arc<Server>) {
    let document = |printer: Whole| Object::new(printer.parse()).value().clone();
    server
        .printers
        .documents
        .follow(&server, GroupKind::printer(), document)
        .await;
}

/// Compiles them all again when any spec changes, since one may extend another.
pub async fn keep_compiled(server: Arc<Server>) {
    let mut changes = server.printers.documents.subscribe();
    loop {
        let (documents, old) = (
            changes.borrow_and_update().clone(),
            server.printers.compiled(),
        );
        if let Some(documents) = documents
            && !old
                .as_ref()
                .is_some_and(|old| old.is_made_from(documents.values()))
        {
            let set = tokio::task::block_in_place(|| Set::compile(documents.values()));
            log_changes(old.as_deref(), &set);
            server.printers.compiled.send_replace(Some(Arc::new(set)));
        }
        if changes.changed().await.is_err() {
            return;
        }
    }
}

fn log_changes(old: Option<&Set>, new: &Set) {
    let faults = |set: &Set| -> Vec<(String, String)> {
        let fault = |entry: &Entry| {
            Some((
                entry.name().to_owned(),
                entry.outcome.as_ref().err()?.to_string(),
            ))
        };
        set.entries.iter().filter_map(fault).collect()
    };
    let known = old.map(faults).unwrap_or_default();
    for (name, cause) in faults(new)
        .into_iter()
        .filter(|fault| !known.contains(fault))
    {
        warn!(name, cause, "invalid Printer");
    }
    info!(count = new.entries.len(), "compiled the Printers");
}
