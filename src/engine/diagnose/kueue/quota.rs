//! A queue's quota and its use, with what its cohort lends counted in.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use super::cohort::{Load, Tree};
use super::queues::is_cohort;
use crate::base::object::Object;
use crate::base::text::quantity;
use crate::engine::snapshot::Reader;

/// One resource of one flavor, in one ClusterQueue or Cohort.
#[derive(Clone, Debug, Default)]
pub struct Quota {
    pub flavor: String,
    pub resource: String,
    pub nominal: f64,
    pub used: f64,
    pub borrowing_limit: Option<f64>,
    pub lending_limit: Option<f64>,
    /// The most that the queue could ever use. It is unknown if the cohort cannot be read.
    pub capacity: Option<f64>,
    /// How much more the queue could use at present. It is known whenever `capacity` is.
    pub free: Option<f64>,
}

impl Quota {
    pub fn is(&self, flavor: &str, resource: &str) -> bool {
        self.flavor == flavor && self.resource == resource
    }

    pub fn borrowed(&self) -> f64 {
        (self.used - self.nominal).max(0.0)
    }

    /// How much of its own idle quota others are using.
    pub fn lent(&self) -> Option<f64> {
        Some((self.nominal - self.used - self.free?).max(0.0))
    }
}

/// What a queue's spec grants and its status says is reserved, with no regard to its cohort.
pub fn declared(queue: &Object) -> Vec<Quota> {
    let mut quotas = Vec::new();
    for group in queue["spec"]["resourceGroups"].list() {
        for flavor in group["flavors"].list() {
            for resource in flavor["resources"].list() {
                quotas.push(Quota {
                    flavor: flavor["name"].to_string(),
                    resource: resource["name"].to_string(),
                    nominal: quantity::of(&resource["nominalQuota"]).unwrap_or_default(),
                    used: reserved(queue, flavor["name"].str(), resource["name"].str()),
                    borrowing_limit: quantity::of(&resource["borrowingLimit"]),
                    lending_limit: quantity::of(&resource["lendingLimit"]),
                    ..Quota::default()
                });
            }
        }
    }
    quotas
}

/// The sum of these quotas for each resource. Devices come first, as they are the scarcest.
pub fn totals<'a>(quotas: impl Iterator<Item = &'a Quota>) -> Vec<Quota> {
    let mut totals: BTreeMap<&str, Quota> = BTreeMap::new();
    for quota in quotas {
        let total = totals.entry(&quota.resource).or_default();
        total.resource.clone_from(&quota.resource);
        total.nominal += quota.nominal;
        total.used += quota.used;
    }
    let mut totals: Vec<Quota> = totals.into_values().collect();
    totals.sort_by_key(|total| !total.resource.contains('/'));
    totals
}

/// How much of a flavor's resource is reserved, by a ClusterQueue's or a LocalQueue's status.
pub fn reserved(queue: &Object, flavor: &str, resource: &str) -> f64 {
    let status = &queue["status"];
    let reservations = status["flavorsReservation"]
        .or(&status["flavorsUsage"])
        .or(&status["flavorUsage"]);
    let mut total = 0.0;
    for reservation in reservations.list() {
        if reservation["name"].str() != flavor {
            continue;
        }
        for entry in reservation["resources"].list() {
            if entry["name"].str() == resource {
                total += quantity::of(&entry["total"]).unwrap_or_default();
            }
        }
    }
    total
}

/// All the quotas of a ClusterQueue or a Cohort. A Cohort's include those of all that is below it.
pub struct QueueQuotas {
    quotas: Vec<Quota>,
    /// Every ClusterQueue under the same root or, for a Cohort, those below it.
    pub queues: Rc<[Object]>,
}

impl QueueQuotas {
    pub fn of(reader: &Reader<'_>, queue: &Object) -> Rc<Self> {
        let key = format!("{} {}", queue.kind(), queue.name());
        reader.memoize(&key, |reader| match Tree::around(reader, queue) {
            Some(tree) => Self::in_tree(&tree, queue),
            None => Self {
                quotas: declared(queue),
                queues: Rc::default(),
            },
        })
    }

    fn in_tree(tree: &Tree, queue: &Object) -> Self {
        let own = tree.own();
        // A ClusterQueue has nothing below it, so only its own quota is summed.
        let summed = tree.subtree(own);
        let mut positions = HashMap::new();
        let mut quotas: Vec<Quota> = Vec::new();
        for part in summed.iter().flat_map(|node| &node.quotas) {
            let (flavor, resource) = (&part.flavor, &part.resource);
            let position = *positions.entry((flavor, resource)).or_insert(quotas.len());
            if let Some(total) = quotas.get_mut(position) {
                total.nominal += part.nominal;
                total.used += part.used;
                continue;
            }
            let limits = own.quota(flavor, resource).cloned().unwrap_or_default();
            quotas.push(Quota {
                capacity: Some(tree.available(own, flavor, resource, Load::Idle)),
                free: Some(
                    tree.available(own, flavor, resource, Load::Current)
                        .max(0.0),
                ),
                borrowing_limit: limits.borrowing_limit,
                lending_limit: limits.lending_limit,
                ..part.clone()
            });
        }
        let queues = if is_cohort(queue) {
            summed
                .iter()
                .filter_map(|node| node.queue.clone())
                .collect()
        } else {
            tree.queues()
        };
        Self { quotas, queues }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Quota> {
        self.quotas.iter()
    }

    pub fn get(&self, flavor: &str, resource: &str) -> Option<&Quota> {
        self.iter().find(|quota| quota.is(flavor, resource))
    }
}
