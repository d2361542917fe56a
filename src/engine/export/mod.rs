//! `-o snapshot`: what some summaries used, as a List that replays to the same summaries.
//!
//! The List opens with a `record` of the clock, the lookups and the Printers. The targets follow,
//! with what their summaries do not show masked by `share`. Then come the objects that were only
//! consulted, which `trim` cuts down, with the help of `kueue` for other teams' objects.

mod kueue;
mod record;
mod share;
mod trim;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use self::record::{Record, RecordError};
use crate::base::object::Object;
use crate::base::redact;
use crate::base::reference::Reference;
use crate::base::value::{Value, value};
use crate::engine::model::Summary;
use crate::engine::printer::Printer;
use crate::engine::snapshot::Snapshot;
use crate::engine::summary::{Options, Summariser};

/// The List to save for these summaries. `summarise` makes one again, to find out what it reads and shows.
pub fn save(
    summariser: &Summariser<'_>,
    snapshot: &Snapshot,
    summaries: Vec<Summary>,
    summarise: impl Fn(&Object) -> Summary,
) -> Value {
    let mut targets = Vec::new();
    for summary in summaries {
        targets.push(share::mask_unshown(&summary, &summarise));
    }
    snapshot.track_usage();
    for target in &targets {
        summarise(target);
    }
    snapshot.export(targets, &summariser.catalog.used(), summariser.options)
}

impl Snapshot {
    /// The List of these targets, and of all that was used since [`track_usage`](Self::track_usage).
    pub fn export(
        &self,
        targets: Vec<Object>,
        printers: &[Arc<Printer>],
        options: Options,
    ) -> Value {
        let mut usage = self.take_usage();
        let record = Record::new(self, &targets, &usage, printers, options);
        let reads = std::mem::take(&mut usage.reads);
        let mut items = vec![redact::containers(&record.to_object(reads))];

        let references: BTreeSet<Reference> = targets.iter().map(Reference::of).collect();
        let mut all = targets.iter().chain(usage.objects.values());
        let is_about_quota = all.any(kueue::defines_quota);
        let mut namespaces = BTreeSet::new();
        for target in &targets {
            if target.is("", "Namespace") {
                namespaces.insert(target.name());
            }
            namespaces.extend(target.namespace());
        }
        let mut consulted = Vec::new();
        for object in usage.objects.values() {
            if !references.contains(&Reference::of(object)) {
                let trimmed = trim::consulted(object, &namespaces, is_about_quota);
                consulted.push(redact::containers(&trimmed));
            }
        }
        // Each target is freed as soon as its masked copy is made.
        for target in targets {
            items.push(redact::containers(&target));
        }
        items.extend(consulted);
        value!({"apiVersion": "v1", "kind": "List"}).with("items", Value::from(items))
    }
}
