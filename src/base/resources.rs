//! Amounts of resources, and what a Pod asks for.

use std::collections::BTreeMap;

use crate::base::text::quantity;
use crate::base::value::Value;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Amounts(BTreeMap<String, f64>);

impl Amounts {
    /// A map of quantities. Zero is the same as absent.
    pub fn of(map: &Value) -> Self {
        let amounts = map
            .entries()
            .iter()
            .filter_map(|(name, amount)| Some((name.to_string(), quantity::of(amount)?)));
        Self(amounts.filter(|(_, amount)| *amount > 0.0).collect())
    }

    /// As Kubernetes counts: containers and sidecars add up, and each other init container runs alone.
    pub fn of_pod(spec: &Value) -> Self {
        let asked = |container: &Value| {
            let mut asked = Self::of(&container["resources"]["limits"]);
            asked
                .0
                .extend(Self::of(&container["resources"]["requests"]).0);
            asked
        };
        let (sidecars, setup): (Vec<&Value>, Vec<&Value>) = spec["initContainers"]
            .list()
            .iter()
            .partition(|container| container["restartPolicy"].str() == "Always");
        let mut total: Self = spec["containers"]
            .list()
            .iter()
            .chain(sidecars)
            .map(asked)
            .sum();
        for (name, amount) in setup.into_iter().flat_map(|container| asked(container).0) {
            let most = total.0.entry(name).or_default();
            *most = most.max(amount);
        }
        [total, Self::of(&spec["overhead"])].into_iter().sum()
    }

    pub fn get(&self, resource: &str) -> f64 {
        self.0.get(resource).copied().unwrap_or_default()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, f64)> {
        self.0.iter().map(|(name, amount)| (name.as_str(), *amount))
    }

    pub fn times(mut self, factor: f64) -> Self {
        self.0.values_mut().for_each(|amount| *amount *= factor);
        self.0.retain(|_, amount| *amount > 0.0);
        self
    }

    /// `2 nvidia.com/gpu`, `4 cpu`, `8Gi memory`: devices first, as they are what is scarce.
    pub fn spelled(&self) -> Vec<String> {
        let (devices, common): (Vec<_>, Vec<_>) =
            self.iter().partition(|(name, _)| name.contains('/'));
        devices
            .into_iter()
            .chain(common)
            .map(|(name, amount)| spell(amount, name))
            .collect()
    }
}

impl std::iter::Sum for Amounts {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        let mut total = Self::default();
        parts
            .flat_map(|part| part.0)
            .for_each(|(name, amount)| *total.0.entry(name).or_default() += amount);
        total
    }
}

pub fn spell(amount: f64, resource: &str) -> String {
    format!("{} {resource}", quantity::format(amount))
}

/// Whether one amount is larger, by more than the rounding of sums such as 0.1 + 0.2.
pub fn exceeds(amount: f64, limit: f64) -> bool {
    amount > limit + 1e-6
}
