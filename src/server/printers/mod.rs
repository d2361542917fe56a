//! Keeps the cluster's Printers compiled, on every replica.
//!
//! This file watches the Printers and compiles them into a `set`, which publishing uses.
//! `admission` refuses a Printer that would not compile.

mod admission;
mod set;

use std::sync::Arc;

use tokio::sync::watch::{Receiver, Sender};
use tracing::{info, warn};

pub use self::admission::review;
pub use self::set::{ClusterPrinter, PrinterError, PrinterSet, Winner};
use super::Server;
use super::dump::{Dump, Heading};
use super::runtime::cache::Cache;
use super::runtime::raw_object::RawObject;
use crate::base::object::{GroupKind, Object};
use crate::base::value::Value;

#[derive(Default)]
pub struct Printers {
    /// The Printers as the API server stores them, with their status.
    pub documents: Cache<Value>,
    compiled: Sender<Option<Arc<PrinterSet>>>,
}

impl Printers {
    /// Returns `None` until the Printers are first listed.
    pub fn compiled(&self) -> Option<Arc<PrinterSet>> {
        self.compiled.borrow().clone()
    }

    pub fn subscribe(&self) -> Receiver<Option<Arc<PrinterSet>>> {
        self.compiled.subscribe()
    }

    /// Whether any version of a kind may rightly have stamps. Until the Printers are compiled, any may.
    pub fn may_stamp(&self, group: &str, kind: &str) -> bool {
        match self.compiled() {
            Some(set) => set.may_stamp(&GroupKind::new(group, kind)),
            None => true,
        }
    }

    /// How many stored Printers do not compile or may not publish.
    pub fn count_invalid(&self) -> usize {
        let Some(set) = self.compiled() else {
            return 0;
        };
        set.iter().filter(|one| one.outcome.is_err()).count()
    }

    /// Lists the Printers by API group and by what they do.
    pub fn add_to(&self, dump: &mut Dump) {
        let Some(set) = self.compiled() else {
            return;
        };
        for printer in set.iter() {
            let heading = Heading {
                section: "printers",
                of: printer.matches.group.clone(),
                state: match &printer.outcome {
                    Ok(Some(_)) => "publishing",
                    Ok(None) => "compiled",
                    Err(_) => "invalid",
                },
            };
            dump.add(heading, printer.name().to_owned());
        }
    }
}

/// Keeps [`Printers::documents`] up to date.
pub async fn watch(server: Arc<Server>) {
    let documents = &server.printers.documents;
    documents
        .follow(&server.cluster, GroupKind::printer(), document)
        .await;
}

/// Going through [`Object`] drops `managedFields` and the last-applied annotation.
fn document(printer: RawObject) -> Value {
    Object::new(printer.parse()).value().clone()
}

/// Compiles all the Printers again when any spec changes, since one may extend another.
pub async fn keep_compiled(server: Arc<Server>) {
    let mut changes = server.printers.documents.subscribe();
    loop {
        let documents = changes.borrow_and_update().clone();
        if let Some(documents) = documents {
            let old = server.printers.compiled();
            let is_current = old.as_ref().is_some_and(|old| old.is_made_from(&documents));
            if !is_current {
                let new = tokio::task::block_in_place(|| PrinterSet::compile(&documents));
                log_new_errors(&old.unwrap_or_default(), &new);
                info!(count = documents.len(), "compiled the Printers");
                server.printers.compiled.send_replace(Some(Arc::new(new)));
            }
        }
        if changes.changed().await.is_err() {
            return;
        }
    }
}

fn log_new_errors(old: &PrinterSet, new: &PrinterSet) {
    for printer in new.iter() {
        let Err(error) = &printer.outcome else {
            continue;
        };
        let name = printer.name();
        if old.error_of(name) != Some(error) {
            warn!(name, cause = error.to_string(), "invalid Printer");
        }
    }
}
