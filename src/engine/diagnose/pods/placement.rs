//! Pods that the scheduler cannot place.

use super::status::is_unschedulable;
use crate::base::object::{GroupKind, Object};
use crate::base::resources::{Amounts, exceeds, spell};
use crate::base::selector::Selector;
use crate::base::text::quantity;
use crate::engine::diagnose::events;
use crate::engine::model::Finding;
use crate::engine::snapshot::{Query, Reader};

/// The scheduler's words for obstacles that go away as other Pods end, or as a node comes up.
const PASSING: [&str; 7] = [
    "Insufficient",
    "Too many pods",
    "free ports",
    "anti-affinity",
    "topology spread",
    "not-ready",
    "unreachable",
];

const RESUBMIT: &str =
    "Submit it again with Pods that fit a node, or ask an admin for nodes that fit them.";

pub fn unschedulable(reader: &Reader<'_>, pod: &Object) -> Option<Finding> {
    if !is_unschedulable(pod) {
        return None;
    }
    let obstacles = obstacles(pod);
    let message = format!("is unschedulable: {obstacles}");
    // Both lookups are made before either is used, so that they are read in one round.
    let scale_up = scale_up(reader, pod, &message);
    let shortfall = larger_than_any_node(reader, pod);
    if scale_up.is_some() {
        return scale_up;
    }
    let will_pass = PASSING.iter().any(|words| obstacles.contains(words))
        || !pod["status"]["nominatedNodeName"].is_empty();
    let finding = if let Some(shortfall) = shortfall {
        Finding::blocked("LargerThanAnyNode", format!("{message}. {shortfall}"))
            .with_label("Pod larger than any node")
            .advise(RESUBMIT)
    } else if will_pass {
        Finding::waiting("NoNodeHasRoom", message).with_label("Pod unschedulable").advise(
            "It starts when a node has room. If none will, ask an admin: the quota promises more \
             than the nodes have.",
        )
    } else if obstacles.to_lowercase().contains("claim") || obstacles.contains("volume") {
        Finding::blocked("ClaimNotBound", message)
            .with_label("Pod lacks a claim")
            .advise("Create or repair the claim; the Pod is then placed by itself.")
    } else {
        Finding::blocked("NoNodeFits", message)
            .with_label("Pod unschedulable")
            .advise(RESUBMIT)
    };
    Some(finding)
}

/// The scheduler's message, without the long tail that says that preemption would not help.
fn obstacles(pod: &Object) -> &str {
    let mut message = pod.condition("PodScheduled")["message"].str();
    for tail in [" no new claims to", " preemption:"] {
        message = message.split(tail).next().unwrap_or(message);
    }
    message.trim_end_matches(['.', ','])
}

/// What a node autoscaler last said about the Pod.
fn scale_up(reader: &Reader<'_>, pod: &Object, message: &str) -> Option<Finding> {
    let events = events::about(reader, pod).ok()?;
    let event = events
        .iter()
        .rfind(|event| event.reason.contains("ScaleUp") || event.reason == "Nominated")?;
    let words = &event.message;
    match event.reason.as_str() {
        "TriggeredScaleUp" | "Nominated" => Some(
            Finding::waiting(
                "ScalingUp",
                format!("waits for a node scale-up ({words}); until then it {message}"),
            )
            .with_label("waiting for a scale-up")
            .advise("Nothing to fix. It starts when the new node is ready."),
        ),
        "FailedScaleUp" | "ScaleUpTimedOut" => Some(
            Finding::blocked(
                "ScaleUpFailed",
                format!("{message}. A node scale-up failed: {words}"),
            )
            .with_label("scale-up failed")
            .advise("An admin must find out why no node can be added."),
        ),
        _ => None,
    }
}

/// Only the nodes that the Pod selects are read: without a selector that would be every node.
fn larger_than_any_node(reader: &Reader<'_>, pod: &Object) -> Option<String> {
    let labels = Selector::from_value(&pod["spec"]["nodeSelector"]).ok()?;
    if labels.is_empty() {
        return None;
    }
    let nodes = reader
        .find(&Query {
            labels,
            ..Query::all(GroupKind::new("", "Node"))
        })
        .ok()?;
    let sizes: Vec<Amounts> = nodes
        .iter()
        .map(|node| Amounts::of(&node["status"]["allocatable"]))
        .collect();
    for (resource, asked) in Amounts::of_pod(&pod["spec"]).iter() {
        let most = sizes
            .iter()
            .map(|size| size.get(resource))
            .reduce(f64::max)?;
        if exceeds(asked, most) {
            let asked = spell(asked, resource);
            let most = quantity::format(most);
            return Some(format!(
                "It asks for {asked}, and the largest of its nodes has {most}"
            ));
        }
    }
    None
}
