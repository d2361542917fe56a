//! The part of `queue(x)` that sets quota beside the Nodes: for a queue, a flavor and a Topology.

use std::collections::BTreeMap;

use super::capacity::{self, Capacity, Health, Host, Hosts};
use super::keys::{self, MULTIKUEUE_CONTROLLER};
use super::quota::{self, QueueQuotas, Quota};
use crate::base::object::Object;
use crate::base::resources::{exceeds, spell};
use crate::base::value::{Value, value};
use crate::engine::snapshot::{Query, Reader};

/// The Nodes behind each flavor of a ClusterQueue or a Cohort, as far as they can be read.
#[derive(Default)]
pub struct QueueNodes {
    hosts: BTreeMap<String, Hosts>,
    /// What is free of each flavor and resource that the Nodes advertise.
    room: BTreeMap<(String, String), f64>,
}

impl QueueNodes {
    /// `queues` are the ClusterQueues that share the quotas.
    pub fn of(reader: &Reader<'_>, queues: &[Object], quotas: &QueueQuotas) -> Self {
        let mut flavors = BTreeMap::new();
        for quota in quotas.iter() {
            if let Ok(Some(flavor)) = reader.get(keys::kind("ResourceFlavor"), None, &quota.flavor)
            {
                flavors.insert(quota.flavor.clone(), flavor);
            }
        }
        let mut nodes = Self::default();
        if runs_jobs_elsewhere(reader, queues) {
            return nodes;
        }
        for (name, flavor) in flavors {
            let Ok(mut hosts) = Hosts::of(reader, &flavor) else {
                continue;
            };
            // Other namespaces' Pods matter only if they could take from what is shown as free.
            let mut own = quotas.iter().filter(|quota| quota.flavor == name);
            if own.any(|quota| quota.free > Some(0.0)) {
                hosts.read_pods(reader);
            }
            for Quota { resource, .. } in quotas.iter().filter(|quota| quota.flavor == name) {
                if hosts.advertise(resource) {
                    let room = tidy(Capacity::of(&hosts.hosts, resource).free, resource);
                    nodes.room.insert((name.clone(), resource.clone()), room);
                }
            }
            nodes.hosts.insert(name, hosts);
        }
        nodes
    }

    /// How much of a quota is free, and has room on the Nodes too.
    pub fn free_now(&self, quota: &Quota) -> Option<f64> {
        let free = quota.free?;
        match self
            .room
            .get(&(quota.flavor.clone(), quota.resource.clone()))
        {
            Some(room) => Some(free.min(*room)),
            None => Some(free),
        }
    }

    pub fn rows(&self, quotas: &QueueQuotas) -> Value {
        let mut rows = Vec::new();
        for quota in quotas.iter() {
            if let Some(hosts) = self.hosts.get(&quota.flavor) {
                rows.push(row(hosts, &quota.flavor, &quota.resource));
            }
        }
        rows.into()
    }
}

/// Whether MultiKueue sends a queue's jobs to other clusters, so that the Nodes here do not count.
fn runs_jobs_elsewhere(reader: &Reader<'_>, queues: &[Object]) -> bool {
    let mut checks = Vec::new();
    for queue in queues {
        let by_flavor = queue.at("spec.admissionChecksStrategy.admissionChecks");
        checks.extend(by_flavor.or(&queue["spec"]["admissionChecks"]).list());
    }
    let mut is_dispatched = false;
    for check in checks {
        let name = check["name"].or(check).str();
        if let Ok(Some(check)) = reader.get(keys::kind("AdmissionCheck"), None, name) {
            is_dispatched |= check["spec"]["controllerName"].str() == MULTIKUEUE_CONTROLLER;
        }
    }
    is_dispatched
}

/// The view of a ResourceFlavor, or of all the flavors that use a Topology.
pub fn flavors_view(reader: &Reader<'_>, object: &Object) -> Value {
    let granted = Granted::read(reader);
    let mut flavors = vec![object.clone()];
    if object.kind() == "Topology" {
        // Asking for the Nodes this early makes them arrive in the same round as the flavors.
        let _ = reader.select(&Query::all(capacity::node_kind()), |_| false);
        let all = Query::all(keys::kind("ResourceFlavor"));
        let uses_it = |flavor: &Object| flavor["spec"]["topologyName"].str() == object.name();
        flavors = reader.select(&all, uses_it).unwrap_or_default();
    }
    let mut view = FlavorsView::default();
    for flavor in &flavors {
        if let Ok(mut hosts) = Hosts::of(reader, flavor) {
            hosts.read_pods(reader);
            view.add(
                flavor.name(),
                &hosts,
                &granted,
                &capacity::levels(reader, flavor),
            );
        }
    }
    view.into_value()
}

/// The quotas of all ClusterQueues and Cohorts.
struct Granted(Vec<Quota>);

impl Granted {
    fn read(reader: &Reader<'_>) -> Self {
        let mut quotas = Vec::new();
        for kind in ["ClusterQueue", "Cohort"] {
            for owner in reader
                .find(&Query::all(keys::kind(kind)))
                .unwrap_or_default()
            {
                quotas.extend(quota::declared(&owner));
            }
        }
        Self(quotas)
    }

    /// The sum for each resource of a flavor. Devices come first, as they are the scarcest.
    fn of_flavor(&self, flavor: &str) -> Vec<Quota> {
        quota::totals(self.0.iter().filter(|quota| quota.flavor == flavor))
    }
}

#[derive(Default)]
struct FlavorsView {
    nodes: Vec<Value>,
    domains: Vec<Value>,
    cordoned: Vec<String>,
    not_ready: Vec<String>,
    unlabelled: Vec<String>,
    outside: Vec<String>,
}

impl FlavorsView {
    fn add(&mut self, flavor: &str, hosts: &Hosts, granted: &Granted, levels: &[String]) {
        let quotas = granted.of_flavor(flavor);
        for quota in &quotas {
            let row = row(hosts, flavor, &quota.resource);
            self.nodes
                .push(row.with("nominal", quota.nominal).with("used", quota.used));
        }
        if quotas.is_empty() {
            self.nodes.push(row(hosts, flavor, "cpu"));
        }
        let scarcest = quotas.first().map_or("cpu", |quota| &quota.resource);
        self.domains
            .extend(domains(hosts, flavor, scarcest, levels));
        self.outside.extend(outside(hosts, scarcest));
        for host in &hosts.hosts {
            match host.health {
                Health::Cordoned => self.cordoned.push(host.node.name().to_owned()),
                Health::NotReady => self.not_ready.push(host.node.name().to_owned()),
                Health::Usable => {}
            }
        }
        self.unlabelled
            .extend(hosts.unlabelled.iter().map(|node| node.name().to_owned()));
    }

    fn into_value(mut self) -> Value {
        // Two flavors may share a Node.
        for names in [
            &mut self.cordoned,
            &mut self.not_ready,
            &mut self.unlabelled,
        ] {
            names.sort();
            names.dedup();
        }
        value!({
            "nodes": self.nodes,
            "domains": self.domains,
            "cordoned": self.cordoned,
            "notReady": self.not_ready,
            "unlabelled": self.unlabelled,
            "outside": self.outside,
        })
    }
}

/// A row for each domain of the narrowest level that is wider than one Node, such as each rack.
fn domains(hosts: &Hosts, flavor: &str, resource: &str, levels: &[String]) -> Vec<Value> {
    let levels = match levels {
        [wider @ .., last] if last == "kubernetes.io/hostname" => wider,
        all => all,
    };
    if levels.is_empty() {
        return Vec::new();
    }
    let mut by_domain: BTreeMap<Vec<&str>, Vec<&Host>> = BTreeMap::new();
    for host in &hosts.hosts {
        let path = levels
            .iter()
            .map(|level| host.node.label(level).unwrap_or_default());
        by_domain.entry(path.collect()).or_default().push(host);
    }
    let mut rows = Vec::new();
    for (path, members) in by_domain {
        let row = row_of(&members, hosts.has_pods, flavor, resource);
        rows.push(row.with("domain", path.join(" > ")));
    }
    rows
}

/// The Pods that take a resource without Kueue's knowledge, the largest first.
fn outside(hosts: &Hosts, resource: &str) -> Vec<String> {
    let mut pods: Vec<_> = hosts.hosts.iter().flat_map(|host| &host.pods).collect();
    pods.retain(|pod| !pod.is_queued && exceeds(pod.takes(resource), 0.0));
    pods.sort_by(|a, b| {
        b.takes(resource)
            .total_cmp(&a.takes(resource))
            .then(a.name.cmp(&b.name))
    });
    let mut names = Vec::new();
    for pod in pods {
        names.push(format!(
            "{} ({})",
            pod.name,
            spell(pod.takes(resource), resource)
        ));
    }
    names
}

fn row(hosts: &Hosts, flavor: &str, resource: &str) -> Value {
    let all: Vec<&Host> = hosts.hosts.iter().collect();
    row_of(&all, hosts.has_pods, flavor, resource)
}

fn row_of(hosts: &[&Host], has_pods: bool, flavor: &str, resource: &str) -> Value {
    let capacity = Capacity::of(hosts.iter().copied(), resource);
    let row = value!({
        "flavor": flavor,
        "resource": resource,
        "nodes": hosts.len(),
        "allocatable": tidy(capacity.allocatable, resource),
        "cordoned": tidy(capacity.cordoned, resource),
        "notReady": tidy(capacity.not_ready, resource),
    });
    if !has_pods {
        return row;
    }
    row.with("queued", tidy(capacity.queued, resource))
        .with("outside", tidy(capacity.outside, resource))
        .with("free", tidy(capacity.free, resource))
}

/// A Node gives its memory in KiB. In whole MiB it prints in the same units as a quota.
fn tidy(amount: f64, resource: &str) -> f64 {
    const MEBI: f64 = 1024.0 * 1024.0;
    match resource {
        "memory" | "ephemeral-storage" => (amount / MEBI).floor() * MEBI,
        _ => amount,
    }
}
