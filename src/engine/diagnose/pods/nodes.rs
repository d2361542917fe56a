//! Compares a Pod with the Nodes, to tell "no room", which passes, from "no fit", which does not.
//!
//! The scheduler's message cannot: it gives each node only the first test that it failed, and newer
//! schedulers do not name taints.

use std::rc::Rc;

use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::resources::{Amounts, exceeds, spell};
use crate::base::scheduling::{self, affinity_terms};
use crate::base::selector::Selector;
use crate::base::text::{quantity, time};
use crate::base::value::Value;
use crate::engine::model::{Finding, Link};
use crate::engine::snapshot::{Gap, Query, Reader};

/// A node that starts or restarts is not ready for up to this long.
pub const RESTART_SECONDS: i64 = 5 * 60;

/// Whether a Pod would fit an empty node.
pub enum Fit {
    NodesNotRead(Gap),
    SomeNode,
    Never(Box<Finding>),
}

/// Pods that ask for the same share one pass over the Nodes.
pub fn fit(reader: &Reader<'_>, pod: &Object, counted: usize) -> Rc<Fit> {
    let spec = &pod["spec"];
    let placement = (
        &spec["nodeSelector"],
        affinity_terms(spec),
        &spec["tolerations"],
    );
    let key = format!("{counted} {placement:?} {:?}", Amounts::of_pod(spec));
    reader.memoize(&key, |reader| {
        let nodes = match selected(reader, pod, counted) {
            Ok(nodes) => nodes,
            Err(gap) => return Fit::NodesNotRead(gap),
        };
        match misfit(reader, pod, nodes) {
            Some(finding) => Fit::Never(Box::new(finding)),
            None => Fit::SomeNode,
        }
    })
}

/// The Nodes that a Pod's `nodeSelector` picks, if all of them could be read. `counted` is how many
/// the scheduler said that the cluster has.
fn selected(reader: &Reader<'_>, pod: &Object, counted: usize) -> Result<Vec<Object>, Gap> {
    let labels = Selector::from_value(&pod["spec"]["nodeSelector"]).map_err(|_| Gap::NotRead)?;
    let selects_all = labels.is_empty();
    let nodes = reader.find(&Query {
        labels,
        ..Query::all(GroupKind::new("", "Node"))
    })?;
    // Files may hold only some of a cluster's Nodes.
    if selects_all && nodes.len() < counted.max(1) {
        Err(Gap::NotRead)
    } else {
        Ok(nodes)
    }
}

/// Why none of the nodes could take the Pod even if it were empty. Each test narrows the nodes
/// down, so the obstacle that is named is the last one for the nodes that come closest.
fn misfit(reader: &Reader<'_>, pod: &Object, mut nodes: Vec<Object>) -> Option<Finding> {
    let spec = &pod["spec"];
    nodes.retain(|node| meets_affinity(spec, node));
    if nodes.is_empty() {
        return Some(no_match(spec));
    }
    let requests = Amounts::of_pod(spec);
    for (resource, asked) in requests.iter() {
        let most = nodes
            .iter()
            .map(|node| allocatable(node, resource))
            .fold(0.0, f64::max);
        if exceeds(asked, most) {
            return Some(too_large(resource, asked, most));
        }
        nodes.retain(|node| !exceeds(asked, allocatable(node, resource)));
    }
    let (open, tainted): (Vec<&Object>, Vec<&Object>) = nodes
        .iter()
        .partition(|node| lasting_taint(spec, node).is_none());
    if open.is_empty() {
        // Nobody wants a Pod on the control plane, so another node's taint is the better hint.
        let taints = tainted.iter().filter_map(|node| lasting_taint(spec, node));
        return Some(untolerated(
            &taints.min_by_key(|taint| taint["key"].str().starts_with("node-role."))?,
        ));
    }
    let mut closed = Vec::new();
    for node in &open {
        closed.push(
            down(reader, node)
                .or(cordoned(node))
                .or(under_pressure(spec, node))?,
        );
    }
    // If one of them will come back by itself, that is what the Pod waits for.
    let mut first = closed
        .into_iter()
        .min_by_key(|finding| finding.state.urgency())?;
    first.others = open.len() - 1;
    Some(
        first
            .introduced_by(
                "is unschedulable, as no node that suits it takes Pods",
                Link::Because,
            )
            .predicate(),
    )
}

fn allocatable(node: &Object, resource: &str) -> f64 {
    // A node that has not reported its size yet may be large enough.
    match &node["status"]["allocatable"] {
        Value::Null => f64::INFINITY,
        sizes => quantity::of(&sizes[resource]).unwrap_or(0.0),
    }
}

fn meets_affinity(pod_spec: &Value, node: &Object) -> bool {
    let terms = affinity_terms(pod_spec);
    terms.is_empty() || terms.iter().any(|term| meets_term(term, node))
}

fn meets_term(term: &Value, node: &Object) -> bool {
    // A DaemonSet ties each of its Pods to one node by `matchFields`.
    let fields = Value::map([("metadata.name", node.name().into())]);
    for (requirements, values) in [
        (&term["matchExpressions"], &node["metadata"]["labels"]),
        (&term["matchFields"], &fields),
    ] {
        let selector = Value::map([(
            "matchExpressions",
            requirements.list().iter().cloned().collect(),
        )]);
        // A term that cannot be read here, such as one with `Gt`, is no reason to raise an alarm.
        if Selector::from_value(&selector).is_ok_and(|selector| !selector.matches_labels(values)) {
            return false;
        }
    }
    true
}

/// Kubernetes and its autoscalers put these on a node for a while, and take them off again.
pub fn is_passing_taint(key: &str) -> bool {
    key.starts_with("node.kubernetes.io/")
        || key.starts_with("node.cloudprovider.kubernetes.io/")
        || [
            "not-ready",
            "NotReady",
            "unregistered",
            "disrupt",
            "Autoscaler",
        ]
        .iter()
        .any(|word| key.contains(word))
}

fn lasting_taint(pod_spec: &Value, node: &Object) -> Option<Value> {
    let lasting = node["spec"]["taints"]
        .list()
        .iter()
        .filter(|taint| !is_passing_taint(taint["key"].str()));
    scheduling::untolerated(&lasting.cloned().collect(), &[pod_spec]).cloned()
}

pub fn no_match(pod_spec: &Value) -> Finding {
    let wanted = match Selector::from_value(&pod_spec["nodeSelector"]) {
        Ok(labels) if !labels.is_empty() && affinity_terms(pod_spec).is_empty() => {
            format!("matches its node selector {labels}")
        }
        _ => "matches its node selector and affinity".to_owned(),
    };
    Finding::blocked(
        "NoNodeMatches",
        format!("is unschedulable: no node {wanted}"),
    )
    .predicate()
    .with_label("no node matches")
    .advise("Correct that in the Pod's spec, or ask an admin for such a node.")
}

fn too_large(resource: &str, asked: f64, most: f64) -> Finding {
    let asked = spell(asked, resource);
    let most = quantity::format(most);
    Finding::blocked(
        "LargerThanAnyNode",
        format!("is unschedulable (Insufficient {resource}): it asks for {asked}, and the largest of its nodes has {most}"),
    )
    .predicate()
    .with_label("Pod larger than any node")
    .advise("Ask for less in the Pod's spec, or ask an admin for a node that is large enough.")
}

pub fn untolerated(taint: &Value) -> Finding {
    let key = taint["key"].str();
    let mut spelled = key.to_owned();
    let mut toleration = format!("key: {key:?}, operator: Exists");
    if let Some(value) = taint["value"].non_empty_str() {
        spelled.push_str(&format!("={value}"));
    }
    if let Some(effect @ ("NoSchedule" | "NoExecute")) = taint["effect"].non_empty_str() {
        spelled.push_str(&format!(":{effect}"));
        toleration.push_str(&format!(", effect: {effect}"));
    }
    Finding::blocked("TaintNotTolerated", format!("is unschedulable: the nodes that suit it have the taint {spelled}, which it does not tolerate"))
        .predicate()
        .with_label(format!("taint {key} not tolerated"))
        .advise("If those nodes are meant for it, add this to the Pod's spec:")
        .advise(format!("tolerations: [{{{toleration}}}]"))
}

/// The finding on a Node that is not ready.
pub fn down(reader: &Reader<'_>, node: &Object) -> Option<Finding> {
    let ready = node.condition("Ready");
    if ready.is_null() || ready["status"].is_true() {
        return None;
    }
    let mut message = "is not ready".to_owned();
    let since = ready["lastTransitionTime"].time();
    if let Some(since) = since {
        message = format!(
            "has not been ready for {}",
            time::age(since, reader.snapshot.now)
        );
    }
    if let Some(why) = ready["message"].non_empty_str() {
        message.push_str(&format!(" ({})", why.trim_end_matches('.')));
    }
    let finding = if since.is_some() && reader.seconds_since(since) < RESTART_SECONDS {
        Finding::waiting("NodeNotReady", message)
            .advise("A node that is starting is ready within minutes.")
    } else {
        Finding::blocked("NodeNotReady", message)
            .advise("An admin must repair or replace the node.")
    };
    Some(
        finding
            .predicate()
            .with_label(format!("Node {} is not ready", node.name()))
            .about(node),
    )
}

fn cordoned(node: &Object) -> Option<Finding> {
    if !node["spec"]["unschedulable"].is_true() {
        return None;
    }
    let finding = Finding::blocked("NodeCordoned", "is cordoned")
        .predicate()
        .with_label(format!("Node {} is cordoned", node.name()))
        .advise("Once the work on it is done, an admin can open it again:")
        .run(Reference::of(node).command("uncordon", ""));
    Some(finding.about(node))
}

/// A taint that comes and goes with a node's health, such as the one for a full disk.
fn under_pressure(pod_spec: &Value, node: &Object) -> Option<Finding> {
    let key = scheduling::untolerated(&node["spec"]["taints"], &[pod_spec])?["key"].str();
    let finding = Finding::waiting("NodeUnavailable", format!("has the taint {key} for now"))
        .predicate()
        .with_label(format!("Node {} is unavailable", node.name()))
        .advise(
            "It starts when the taint is lifted. If that takes long, ask an admin about the node.",
        );
    Some(finding.about(node))
}
