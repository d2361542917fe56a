//! Pods that wait in vain for a node, because the Pods in their way never end.

use super::status::is_live;
use crate::base::object::{GroupKind, Object};
use crate::base::selector::Selector;
use crate::base::text::count;
use crate::engine::model::Finding;
use crate::engine::snapshot::{Query, Reader};

pub fn by_anti_affinity(reader: &Reader<'_>, pod: &Object) -> Option<Finding> {
    let terms =
        pod.at("spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution");
    let labels = Selector::from_value(&terms.list().first()?["labelSelector"]).ok()?;
    let query = Query {
        labels,
        ..Query::all(GroupKind::pod()).within(pod.namespace())
    };
    let placed = reader.select(&query, is_placed).ok()?;
    if placed.is_empty() || placed.iter().any(will_end) {
        return None;
    }
    let message = format!(
        "is unschedulable: its anti-affinity keeps it apart from {} that do not end, and no other node suits it",
        count(placed.len(), "Pod")
    );
    let finding = Finding::blocked("NoNodeLeft", message)
        .with_label("anti-affinity leaves no node")
        .advise("Run fewer replicas or relax the anti-affinity, or ask an admin for another node.");
    Some(finding)
}

/// `nodes` is how many have one of its host ports taken. Only the Pod's own namespace is searched.
pub fn by_host_port(reader: &Reader<'_>, pod: &Object, nodes: usize) -> Option<Finding> {
    let port = *host_ports(pod).first()?;
    let query = Query::all(GroupKind::pod()).within(pod.namespace());
    let holds_port = |other: &Object| is_placed(other) && host_ports(other).contains(&port);
    let holders = reader.select(&query, holds_port).ok()?;
    if holders.len() < nodes || holders.iter().any(will_end) {
        return None;
    }
    let message = format!(
        "is unschedulable: on every node that suits it, hostPort {port} is held by a Pod that does not end, such as {}",
        holders.first()?.name()
    );
    let finding = Finding::blocked("NoNodeLeft", message)
        .with_label(format!("hostPort {port} is taken"))
        .advise(
            "A node has room for one such Pod, in a rollout too. Run fewer at once or drop the hostPort, or ask an admin for another node.",
        );
    Some(finding)
}

fn host_ports(pod: &Object) -> Vec<i64> {
    let mut ports = Vec::new();
    for container in pod["spec"]["containers"].list() {
        for port in container["ports"].list() {
            ports.extend(port["hostPort"].int());
        }
    }
    ports
}

fn is_placed(pod: &Object) -> bool {
    !pod["spec"]["nodeName"].is_empty() && pod["status"]["phase"].str() == "Running"
}

fn will_end(pod: &Object) -> bool {
    !is_live(pod) || matches!(pod["spec"]["restartPolicy"].str(), "Never" | "OnFailure")
}
