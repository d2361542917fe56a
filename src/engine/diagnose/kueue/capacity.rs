//! What the Nodes behind a ResourceFlavor really have. Quota is only a number that an admin wrote.

use std::collections::HashMap;

use super::keys;
use crate::base::object::{GroupKind, Object};
use crate::base::resources::Amounts;
use crate::base::selector::Selector;
use crate::engine::snapshot::{Gap, Query, Reader, join_lookups};

/// For up to this many Nodes, a list of each one's Pods is cheaper than one of all the cluster's.
const FEW_NODES: usize = 8;
const CONTROL_PLANE_TAINT: &str = "node-role.kubernetes.io/control-plane";
/// Kueue puts at least one of these labels, or its annotation, on each Pod that it starts.
const POD_LABELS: [&str; 2] = ["kueue.x-k8s.io/podset", "kueue.x-k8s.io/managed"];

#[derive(Clone, Copy, PartialEq)]
pub enum Health {
    Usable,
    Cordoned,
    NotReady,
}

/// A Node, and the Pods on it.
pub struct Host {
    pub node: Object,
    pub health: Health,
    pub allocatable: Amounts,
    pub pods: Vec<BoundPod>,
}

pub struct BoundPod {
    /// `namespace/name`.
    pub name: String,
    /// Whether Kueue started it, and so counts it in a quota.
    pub is_queued: bool,
    pub object: Object,
    requests: Amounts,
}

impl BoundPod {
    pub fn takes(&self, resource: &str) -> f64 {
        match resource {
            "pods" => 1.0,
            _ => self.requests.get(resource),
        }
    }
}

/// The Nodes of one flavor.
pub struct Hosts {
    pub hosts: Vec<Host>,
    /// The Nodes that Kueue leaves out, as they lack the label of a level of the flavor's Topology.
    pub unlabelled: Vec<Object>,
    /// Whether the hosts' Pods were read.
    pub has_pods: bool,
}

impl Hosts {
    /// The flavor's Nodes, without their Pods.
    pub fn of(reader: &Reader<'_>, flavor: &Object) -> Result<Self, Gap> {
        let mut query = Query::all(node_kind());
        query.labels = Selector::from_value(&flavor["spec"]["nodeLabels"]).or(Err(Gap::NotRead))?;
        let levels = levels(reader, flavor);
        let mut found = Self {
            hosts: Vec::new(),
            unlabelled: Vec::new(),
            has_pods: false,
        };
        let mut nodes = reader.select(&query, |node| !is_control_plane(node))?;
        nodes.sort_by(|a, b| a.name().cmp(b.name()));
        for node in nodes {
            if levels
                .iter()
                .any(|level| node["metadata"]["labels"].get(level).is_none())
            {
                found.unlabelled.push(node);
                continue;
            }
            found.hosts.push(Host {
                health: health(&node),
                allocatable: Amounts::of(&node["status"]["allocatable"]),
                pods: Vec::new(),
                node,
            });
        }
        Ok(found)
    }

    /// Reads the Pods on the usable Nodes, which may be in any namespace.
    pub fn read_pods(&mut self, reader: &Reader<'_>) {
        let mut usable = HashMap::new();
        for (place, host) in self.hosts.iter().enumerate() {
            if host.health == Health::Usable {
                usable.insert(host.node.name().to_owned(), place);
            }
        }
        let place_of = |pod: &Object| usable.get(pod["spec"]["nodeName"].str());
        let mut all = Query::all(GroupKind::pod());
        all.fields = Selector::parse_fields("status.phase!=Succeeded,status.phase!=Failed")
            .unwrap_or_default();
        let found = if usable.len() <= FEW_NODES {
            let names = usable.keys();
            join_lookups(names.map(|name| reader.find(&all.clone().field("spec.nodeName", name))))
        } else {
            reader.select(&all, |pod| place_of(pod).is_some())
        };
        let Ok(pods) = found else {
            return;
        };
        self.has_pods = true;
        for pod in pods {
            if let Some(&place) = place_of(&pod) {
                self.hosts[place].pods.push(BoundPod {
                    name: pod.full_name(),
                    is_queued: is_queued(&pod),
                    requests: Amounts::of_pod(&pod["spec"]),
                    object: pod,
                });
            }
        }
    }

    /// Whether the Nodes say how much of a resource they have. They do not for one that exists only
    /// in Kueue, such as a credit or a class of DRA devices.
    pub fn advertise(&self, resource: &str) -> bool {
        let has = |host: &Host| host.node["status"]["allocatable"].get(resource).is_some();
        self.hosts.is_empty() || self.hosts.iter().any(has)
    }
}

/// One resource of some Nodes. The last five add up to the first, unless a Node is overcommitted.
#[derive(Default)]
pub struct Capacity {
    pub allocatable: f64,
    pub cordoned: f64,
    pub not_ready: f64,
    pub queued: f64,
    pub outside: f64,
    /// An upper bound, unless the Pods were read.
    pub free: f64,
}

impl Capacity {
    pub fn of<'a>(hosts: impl IntoIterator<Item = &'a Host>, resource: &str) -> Self {
        let mut total = Self::default();
        for host in hosts {
            let mut left = host.allocatable.get(resource);
            total.allocatable += left;
            for pod in &host.pods {
                let taken = pod.takes(resource);
                left -= taken;
                if pod.is_queued {
                    total.queued += taken;
                } else {
                    total.outside += taken;
                }
            }
            match host.health {
                Health::Usable => total.free += left.max(0.0),
                Health::Cordoned => total.cordoned += left,
                Health::NotReady => total.not_ready += left,
            }
        }
        total
    }
}

/// The node labels of the levels of a flavor's Topology, the widest first.
pub fn levels(reader: &Reader<'_>, flavor: &Object) -> Vec<String> {
    let mut levels = Vec::new();
    if let Some(name) = flavor["spec"]["topologyName"].non_empty_str()
        && let Ok(Some(topology)) = reader.get(keys::kind("Topology"), None, name)
    {
        for level in topology["spec"]["levels"].list() {
            levels.push(level["nodeLabel"].to_string());
        }
    }
    levels
}

pub fn node_kind() -> GroupKind {
    GroupKind::new("", "Node")
}

pub fn health(node: &Object) -> Health {
    let ready = node.condition("Ready");
    if !ready.is_null() && !ready["status"].is_true() {
        Health::NotReady
    } else if node["spec"]["unschedulable"].is_true() {
        Health::Cordoned
    } else {
        Health::Usable
    }
}

fn is_control_plane(node: &Object) -> bool {
    let taints = node["spec"]["taints"].list();
    taints
        .iter()
        .any(|taint| taint["key"].str() == CONTROL_PLANE_TAINT)
}

fn is_queued(pod: &Object) -> bool {
    pod.annotation(keys::POD_WORKLOAD).is_some()
        || POD_LABELS.iter().any(|key| pod.label(key).is_some())
}
