//! Pods that have a node and do not become ready: a failing probe, or a node that is gone.

use super::{containers, nodes, status};
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::text::time;
use crate::engine::diagnose::events;
use crate::engine::model::{Finding, Link};
use crate::engine::snapshot::Reader;

/// A program may load data for this long before it answers its readiness probe.
pub const WARM_UP_SECONDS: i64 = 10 * 60;

pub fn seconds_unready(reader: &Reader<'_>, pod: &Object) -> i64 {
    reader.seconds_since(
        pod.condition("Ready")["lastTransitionTime"]
            .time()
            .or(pod.created()),
    )
}

pub fn on_lost_node(reader: &Reader<'_>, pod: &Object) -> Option<Finding> {
    // While a kubelet lives, it is the containers that are not ready. Once it is silent, their
    // statuses stay as they were, and only the Pod's own condition is changed for it.
    if status::is_up(pod) || containers::first_unready(pod).is_some() {
        return None;
    }
    Some(
        lost_node(reader, pod)?
            .introduced_by("is out of reach", Link::Because)
            .predicate(),
    )
}

/// The finding on a Pod's node, if that has been down for longer than a restart takes.
pub fn lost_node(reader: &Reader<'_>, pod: &Object) -> Option<Finding> {
    let name = pod["spec"]["nodeName"].non_empty_str()?;
    if seconds_unready(reader, pod) < nodes::RESTART_SECONDS {
        return None;
    }
    let node = reader.get(GroupKind::new("", "Node"), None, name).ok()??;
    nodes::down(reader, &node).filter(|finding| finding.state.needs_a_person())
}

/// The kubelet tells of a failing probe only in Events.
pub fn failing_probe(reader: &Reader<'_>, pod: &Object) -> Option<Finding> {
    if pod["status"]["phase"].str() != "Running"
        || status::is_up(pod)
        || seconds_unready(reader, pod) < WARM_UP_SECONDS
    {
        return None;
    }
    let container = containers::first_unready(pod)?["name"].str();
    let events = events::about(reader, pod).ok()?;
    let failure = events
        .iter()
        .rfind(|event| event.message.starts_with("Readiness probe"))?;
    let since = pod.condition("Ready")["lastTransitionTime"]
        .time()
        .or(pod.created())?;
    let message = format!(
        "has not been ready for {}, as container {container} fails its probe: {}",
        time::age(since, reader.snapshot.now),
        failure.message
    );
    Some(
        Finding::blocked("ReadinessProbeFailing", message)
            .predicate()
            .with_label("readiness probe fails")
            .advise("Check the probe's port and path against the program. Its log may say more:")
            .run(containers::logs(&Reference::of(pod), container, "")),
    )
}
