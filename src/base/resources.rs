//! Amounts of resources, and what a Pod asks for.

use std::collections::BTreeMap;

use crate::base::text::quantity;
use crate::base::value::Value;

/// An amount of each resource, by its name. A resource of which there is none is left out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Amounts(BTreeMap<String, f64>);

impl Amounts {
    /// Reads a map of quantities.
    pub fn of(map: &Value) -> Self {
        Self::with_zeros(map).without_zeros()
    }

    /// What a Pod requests, as the scheduler counts it (`PodRequests` in `k8s.io/component-helpers`).
    ///
    /// The spec may be a template, so the API server's defaults are applied too: a limit stands in
    /// for a request that is left out.
    pub fn of_pod(spec: &Value) -> Self {
        let mut total = Self::of_containers(spec);
        // A Pod-level request replaces the containers' sum. A Pod-level limit stands in for it
        // only if no container asks for the resource, or if it is huge pages, which are never overcommitted.
        for (name, limit) in Self::with_zeros(&spec["resources"]["limits"]).0 {
            if is_huge_pages(&name) || is_pod_level(&name) && !total.0.contains_key(&name) {
                total.0.insert(name, limit);
            }
        }
        for (name, request) in Self::with_zeros(&spec["resources"]["requests"]).0 {
            if is_pod_level(&name) {
                total.0.insert(name, request);
            }
        }
        total.add(Self::of(&spec["overhead"]));
        total.without_zeros()
    }

    /// The most that a Pod's containers need at one time. Init containers run one by one, each
    /// beside the sidecars that are listed before it. Then all sidecars run beside the containers.
    fn of_containers(spec: &Value) -> Self {
        let mut running = Self::default();
        let mut peak = Self::default();
        for container in spec["initContainers"].list() {
            let requests = Self::of_container(container);
            if container["restartPolicy"].str() == "Always" {
                running.add(requests);
                continue;
            }
            for (name, amount) in requests.0 {
                let beside_sidecars = amount + running.get(&name);
                peak.raise(name, beside_sidecars);
            }
        }
        for container in spec["containers"].list() {
            running.add(Self::of_container(container));
        }
        for (name, amount) in peak.0 {
            running.raise(name, amount);
        }
        running
    }

    /// A request overrides the limit even when it is zero.
    fn of_container(container: &Value) -> Self {
        let resources = &container["resources"];
        let mut amounts = Self::with_zeros(&resources["limits"]);
        amounts.0.extend(Self::with_zeros(&resources["requests"]).0);
        amounts
    }

    fn with_zeros(map: &Value) -> Self {
        let mut amounts = BTreeMap::new();
        for (name, amount) in map.entries() {
            if let Some(amount) = quantity::of(amount) {
                amounts.insert(name.to_string(), amount.max(0.0));
            }
        }
        Self(amounts)
    }

    fn without_zeros(mut self) -> Self {
        self.0.retain(|_, amount| *amount > 0.0);
        self
    }

    fn add(&mut self, other: Self) {
        for (name, amount) in other.0 {
            *self.0.entry(name).or_default() += amount;
        }
    }

    fn raise(&mut self, resource: String, least: f64) {
        let amount = self.0.entry(resource).or_default();
        *amount = amount.max(least);
    }

    pub fn get(&self, resource: &str) -> f64 {
        self.0.get(resource).copied().unwrap_or_default()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, f64)> {
        self.0.iter().map(|(name, amount)| (name.as_str(), *amount))
    }

    pub fn times(mut self, factor: f64) -> Self {
        for amount in self.0.values_mut() {
            *amount *= factor;
        }
        self.without_zeros()
    }

    /// `2 example.com/gpu`, `4 cpu`, `8Gi memory`. Devices come first, as they are what is scarce.
    pub fn spelled(&self) -> Vec<String> {
        let mut devices = Vec::new();
        let mut common = Vec::new();
        for (name, amount) in self.iter() {
            if name.contains('/') {
                devices.push(spell(amount, name));
            } else {
                common.push(spell(amount, name));
            }
        }
        devices.extend(common);
        devices
    }
}

impl std::iter::Sum for Amounts {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut total = Self::default();
        for part in parts {
            total.add(part);
        }
        total
    }
}

/// Whether a resource may be set for a Pod as a whole.
fn is_pod_level(resource: &str) -> bool {
    matches!(resource, "cpu" | "memory") || is_huge_pages(resource)
}

fn is_huge_pages(resource: &str) -> bool {
    resource.starts_with("hugepages-")
}

/// Such as `4 cpu`.
pub fn spell(amount: f64, resource: &str) -> String {
    format!("{} {resource}", quantity::format(amount))
}

/// Whether one amount is larger, by more than the rounding of sums such as 0.1 + 0.2.
pub fn exceeds(amount: f64, limit: f64) -> bool {
    amount > limit + 1e-6
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::value::value;

    fn asking(cpu: i64) -> Value {
        value!({"resources": {"requests": {"cpu": cpu}}})
    }

    fn requests(spec: Value) -> String {
        Amounts::of_pod(&spec).spelled().join(", ")
    }

    #[test]
    fn an_init_container_runs_beside_the_sidecars_before_it() {
        let sidecar = asking(3).with("restartPolicy", "Always");
        let pod = |init: [&Value; 2]| value!({"initContainers": init, "containers": [asking(1)]});
        assert_eq!(requests(pod([&sidecar, &asking(5)])), "8 cpu");
        assert_eq!(requests(pod([&asking(5), &sidecar])), "5 cpu");
        assert_eq!(requests(pod([&asking(2), &sidecar])), "4 cpu");
    }

    #[test]
    fn a_limit_counts_only_where_there_is_no_request() {
        let resources = value!({"requests": {"cpu": "0"}, "limits": {"cpu": 2, "memory": "1Gi"}});
        let pod = value!({"containers": [{"resources": resources}]});
        assert_eq!(requests(pod), "1Gi memory");
    }

    #[test]
    fn pod_level_resources_replace_the_containers_and_overhead_is_added() {
        let pod = |resources: Value| value!({"resources": resources, "containers": [asking(1)], "overhead": {"cpu": "500m"}});
        let own = value!({"requests": {"cpu": 7, "example.com/gpu": 1}});
        assert_eq!(requests(pod(own)), "7.5 cpu");
        let limits = value!({"limits": {"cpu": 7, "memory": "2Gi"}});
        assert_eq!(requests(pod(limits)), "1.5 cpu, 2Gi memory");
    }
}
