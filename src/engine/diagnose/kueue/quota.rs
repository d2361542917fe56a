//! A queue's quota and its use, with what cohorts lend counted in.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::names;
use super::queues::cohort_of;
use crate::base::object::Object;
use crate::base::text::quantity;
use crate::base::value::Value;
use crate::engine::snapshot::{Gap, Query, Reader};

/// One resource of one flavor, in one ClusterQueue or Cohort.
#[derive(Clone, Debug, Default)]
pub struct Quota {
    pub flavor: String,
    pub resource: String,
    pub nominal: f64,
    pub used: f64,
    pub borrowing_limit: Option<f64>,
    pub lending_limit: Option<f64>,
    /// The most that it could ever use, and could use now. Unknown if its cohort cannot be read.
    pub capacity: Option<f64>,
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

/// What a queue's spec grants, and its status says is reserved.
pub fn declared(queue: &Object) -> Vec<Quota> {
    let flavors = queue["spec"]["resourceGroups"]
        .list()
        .iter()
        .flat_map(|group| group["flavors"].list());
    let quotas = flavors.flat_map(|flavor| {
        flavor["resources"]
            .list()
            .iter()
            .map(move |resource| (flavor, resource))
    });
    let quota = |(flavor, resource): (&Value, &Value)| Quota {
        flavor: flavor["name"].to_string(),
        resource: resource["name"].to_string(),
        nominal: quantity::of(&resource["nominalQuota"]).unwrap_or_default(),
        used: reserved(queue, flavor["name"].str(), resource["name"].str()),
        borrowing_limit: quantity::of(&resource["borrowingLimit"]),
        lending_limit: quantity::of(&resource["lendingLimit"]),
        ..Quota::default()
    };
    quotas.map(quota).collect()
}

/// The flavors in a ClusterQueue's or a LocalQueue's status, each with what is reserved.
pub fn reservations(queue: &Object) -> &[Value] {
    let status = &queue["status"];
    status["flavorsReservation"]
        .or(&status["flavorsUsage"])
        .or(&status["flavorUsage"])
        .list()
}

pub fn reserved(queue: &Object, flavor: &str, resource: &str) -> f64 {
    let flavors = reservations(queue)
        .iter()
        .filter(|entry| entry["name"].str() == flavor);
    let resources = flavors
        .flat_map(|entry| entry["resources"].list())
        .filter(|entry| entry["name"].str() == resource);
    resources
        .filter_map(|entry| quantity::of(&entry["total"]))
        .fold(0.0, |total, amount| total + amount)
}

/// A ClusterQueue's or a Cohort's quotas, and the tree that it shares them with.
pub struct Ledger {
    pub quotas: Vec<Quota>,
    /// Every ClusterQueue under the same root, or for a Cohort those below it.
    pub queues: Vec<Object>,
}

impl Ledger {
    pub fn of(reader: &Reader<'_>, queue: &Object) -> Rc<Self> {
        reader.memoize(&format!("{} {}", queue.kind(), queue.name()), |reader| {
            let is_cohort = queue.kind() == "Cohort";
            let tree = if is_cohort || cohort_of(queue).is_some() {
                Tree::around(reader, queue)
            } else {
                Some(Tree(vec![Node::new(queue)]))
            };
            let Some((tree, node)) = tree.as_ref().and_then(|tree| Some((tree, tree.0.first()?)))
            else {
                return Self {
                    quotas: declared(queue),
                    queues: Vec::new(),
                };
            };
            let members: Vec<&Node> = if is_cohort {
                tree.below(node)
            } else {
                tree.0.iter().collect()
            };
            let pooled = if is_cohort {
                members.clone()
            } else {
                vec![node]
            };
            let mut seen = BTreeSet::new();
            let keys = pooled
                .iter()
                .flat_map(|member| &member.quotas)
                .filter(|one| seen.insert((&one.flavor, &one.resource)));
            let quota = |key: &Quota| {
                let total = |amount: fn(&Quota) -> f64| {
                    pooled.iter().map(|member| amount(&member.quota(key))).sum()
                };
                let (capacity, free) = (
                    tree.reach(node, key, false),
                    tree.reach(node, key, true).max(0.0),
                );
                let (nominal, used) = (total(|quota| quota.nominal), total(|quota| quota.used));
                Quota {
                    nominal,
                    used,
                    capacity: Some(capacity),
                    free: Some(free),
                    ..node.quota(key)
                }
            };
            Self {
                quotas: keys.map(quota).collect(),
                queues: members
                    .iter()
                    .filter_map(|member| member.queue.clone())
                    .collect(),
            }
        })
    }

    pub fn get(&self, flavor: &str, resource: &str) -> Option<&Quota> {
        self.quotas.iter().find(|quota| quota.is(flavor, resource))
    }
}

struct Node {
    name: String,
    parent: Option<String>,
    /// `None` for a Cohort.
    queue: Option<Object>,
    quotas: Vec<Quota>,
}

impl Node {
    fn new(object: &Object) -> Self {
        let queue = (object.kind() != "Cohort").then(|| object.clone());
        Self {
            name: object.name().to_owned(),
            parent: cohort_of(object).map(str::to_owned),
            queue,
            quotas: declared(object),
        }
    }

    fn quota(&self, key: &Quota) -> Quota {
        let own = self
            .quotas
            .iter()
            .find(|quota| quota.is(&key.flavor, &key.resource))
            .cloned();
        own.unwrap_or_else(|| Quota {
            flavor: key.flavor.clone(),
            resource: key.resource.clone(),
            ..Quota::default()
        })
    }
}

/// The queues and Cohorts under one root. The one that was asked about comes first.
struct Tree(Vec<Node>);

impl Tree {
    /// `None` if some of it cannot be read, or its Cohorts form a cycle.
    fn around(reader: &Reader<'_>, queue: &Object) -> Option<Self> {
        let queues = |keep: &dyn Fn(&Object) -> bool| {
            reader.select(&Query::all(names::kind("ClusterQueue")), keep)
        };
        let (cohorts, _) = (
            reader.find(&Query::all(names::kind("Cohort"))),
            queues(&|_| false),
        );
        // A cohort needs no object, so files may well have none.
        let cohorts = cohorts
            .or_else(|gap| {
                if gap == Gap::NotRead {
                    Ok(Vec::new())
                } else {
                    Err(gap)
                }
            })
            .ok()?;
        let root_of = |object: &Object| {
            let first = if object.kind() == "Cohort" {
                Some(object.name())
            } else {
                cohort_of(object)
            };
            let parent =
                |name: &&str| cohort_of(cohorts.iter().find(|cohort| cohort.name() == *name)?);
            let chain: Vec<&str> = std::iter::successors(first, parent)
                .take(cohorts.len() + 2)
                .collect();
            chain
                .last()
                .filter(|_| chain.len() <= cohorts.len() + 1)
                .map(|root| (*root).to_owned())
        };
        let root = root_of(queue)?;
        let is_kin = |other: &Object| root_of(other).as_ref() == Some(&root);
        let is_other =
            |other: &&Object| (other.kind(), other.name()) != (queue.kind(), queue.name());
        let kin = [
            queues(&is_kin).ok()?,
            cohorts
                .iter()
                .filter(|cohort| is_kin(cohort))
                .cloned()
                .collect(),
        ]
        .concat();
        let mut nodes: Vec<Node> = [queue]
            .into_iter()
            .chain(kin.iter().filter(is_other))
            .map(Node::new)
            .collect();
        if !nodes
            .iter()
            .any(|node| node.queue.is_none() && node.name == root)
        {
            nodes.push(Node {
                name: root,
                parent: None,
                queue: None,
                quotas: Vec::new(),
            });
        }
        Some(Self(nodes))
    }

    fn children<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = &'a Node> {
        self.0
            .iter()
            .filter(|child| node.queue.is_none() && child.parent.as_ref() == Some(&node.name))
    }

    /// A node and all that is under it.
    fn below<'a>(&'a self, node: &'a Node) -> Vec<&'a Node> {
        [node]
            .into_iter()
            .chain(self.children(node).flat_map(|child| self.below(child)))
            .collect()
    }

    /// What a node can draw on at its own level, how much of that is used, and how much it never lends.
    fn pool(&self, node: &Node, key: &Quota) -> (f64, f64, f64) {
        let own = node.quota(key);
        let (quota, used) = self.children(node).map(|child| self.pool(child, key)).fold(
            (own.nominal, own.used),
            |(quota, used), (its, its_use, kept)| {
                (quota + its - kept, used + (its_use - kept).max(0.0))
            },
        );
        (
            quota,
            used,
            own.lending_limit
                .map_or(0.0, |limit| (quota - limit).max(0.0)),
        )
    }

    /// How much a node could take: as things are `now`, or with everything idle.
    fn reach(&self, node: &Node, key: &Quota, now: bool) -> f64 {
        let (quota, used, kept) = self.pool(node, key);
        let used = if now { used } else { 0.0 };
        let parent = self
            .0
            .iter()
            .find(|other| other.queue.is_none() && Some(&other.name) == node.parent.as_ref());
        let Some(parent) = parent else {
            return quota - used;
        };
        let allowed = node
            .quota(key)
            .borrowing_limit
            .map_or(f64::INFINITY, |limit| quota + limit - used);
        allowed.min((kept - used).max(0.0) + self.reach(parent, key, now))
    }
}
