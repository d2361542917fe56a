//! Pods that have a node, but whose volumes or network the kubelet cannot set up.

use super::missing;
use crate::base::object::Object;
use crate::engine::diagnose::events;
use crate::engine::model::{Finding, Link};
use crate::engine::snapshot::Reader;

/// A try or two often fails while a volume is attached or a node starts.
const HARMLESS_TRIES: i64 = 3;

/// The kubelet tells of this only in Events.
pub fn failing(reader: &Reader<'_>, pod: &Object) -> Option<Finding> {
    if pod["status"]["phase"].str() != "Pending" || pod["spec"]["nodeName"].is_empty() {
        return None;
    }
    let last = events::about(reader, pod).ok()?.pop()?;
    if !last.is_warning || last.reason == "FailedScheduling" {
        return None;
    }
    if last.count <= HARMLESS_TRIES && !last.message.contains("not found") {
        return None;
    }
    if let Some(missing) = missing::in_message(pod, &last.message) {
        return Some(
            missing
                .introduced_by("cannot mount a volume", Link::Because)
                .predicate(),
        );
    }
    let message = format!("cannot start ({}): {}", last.reason, last.message);
    let finding = Finding::blocked(&last.reason, message)
        .predicate()
        .with_label(&last.reason);
    Some(finding.advise("Create or repair what it names; the Pod then starts by itself."))
}
