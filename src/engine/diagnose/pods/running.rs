//! Pods that have a node and do not become ready: a failing probe, an unmet readiness gate, or a
//! node that is gone.

use super::{containers, nodes, status};
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::text::{squash, time};
use crate::engine::diagnose::events;
use crate::engine::model::{Finding, Link, State};
use crate::engine::snapshot::Reader;

/// A program may load data for this long before it answers its readiness probe.
pub const WARM_UP_SECONDS: i64 = 10 * 60;

pub fn seconds_unready(reader: &Reader<'_>, pod: &Object) -> i64 {
    reader.seconds_since(status::unready_since(pod))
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
    let since = status::unready_since(pod)?;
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

/// A readiness gate is met by a condition that some controller sets, such as a load balancer's.
pub fn unmet_readiness_gate(reader: &Reader<'_>, pod: &Object) -> Option<Finding> {
    if pod["status"]["phase"].str() != "Running"
        || status::is_up(pod)
        || containers::first_unready(pod).is_some()
    {
        return None;
    }
    let mut unmet = Vec::new();
    for gate in pod["spec"]["readinessGates"].list() {
        unmet.extend(describe_unmet(pod, gate["conditionType"].str()));
    }
    if unmet.is_empty() {
        return None;
    }
    let unmet = unmet.join("; ");
    // Ready has been false since the Pod began, but a slow pull or start is not the gate's doing.
    let changed = |name| pod.condition(name)["lastTransitionTime"].time();
    let since = changed("Ready")
        .max(changed("ContainersReady"))
        .or(pod.created())?;
    let reason = "ReadinessGatesNotReady";
    let finding = if reader.seconds_since(Some(since)) < WARM_UP_SECONDS {
        let message = format!("is not ready yet, as {unmet}");
        Finding::new(State::Progressing, reason, message)
    } else {
        let age = time::age(since, reader.snapshot.now);
        let message = format!("has been kept unready for {age}, as {unmet}");
        Finding::blocked(reason, message).advise(
            "Check the controller that sets the gate's condition, such as a load balancer's. If none should, recreate the Pod without the gate.",
        )
    };
    Some(finding.predicate().with_label("readiness gate unmet"))
}

/// `readiness gate example.com/lb is False: no healthy target`, or nothing for a gate that is met.
fn describe_unmet(pod: &Object, gate: &str) -> Option<String> {
    let condition = pod.condition(gate);
    if gate.is_empty() || condition["status"].is_true() {
        return None;
    }
    if condition.is_null() {
        return Some(format!("readiness gate {gate} has no condition"));
    }
    let status = condition["status"].non_empty_str().unwrap_or("not True");
    let mut text = format!("readiness gate {gate} is {status}");
    if let Some(message) = condition["message"].non_empty_str() {
        text.push_str(&format!(": {}", squash(message)));
    }
    Some(text)
}
