//! The tree of Cohorts and ClusterQueues that share quota, and Kueue's rules for borrowing in it.

use std::collections::HashMap;
use std::rc::Rc;

use super::keys;
use super::queues::{cohort_of, is_cohort};
use super::quota::{Quota, declared};
use super::workload::Workload;
use crate::base::object::Object;
use crate::engine::snapshot::{Gap, Query, Reader};

/// A ClusterQueue or a Cohort.
#[derive(Clone)]
pub struct Node {
    pub name: String,
    parent: Option<String>,
    /// `None` for a cohort that has no Cohort object.
    pub object: Option<Object>,
    /// `None` for a Cohort.
    pub queue: Option<Object>,
    pub quotas: Vec<Quota>,
}

impl Node {
    fn new(object: &Object) -> Self {
        Self {
            name: object.name().to_owned(),
            parent: cohort_of(object).map(str::to_owned),
            object: Some(object.clone()),
            queue: if is_cohort(object) {
                None
            } else {
                Some(object.clone())
            },
            quotas: declared(object),
        }
    }

    pub fn kind(&self) -> &'static str {
        if self.queue.is_some() {
            "ClusterQueue"
        } else {
            "Cohort"
        }
    }

    fn is_cohort_named(&self, name: &str) -> bool {
        self.queue.is_none() && self.name == name
    }

    fn is_parent_of(&self, child: &Self) -> bool {
        self.queue.is_none() && child.parent.as_ref() == Some(&self.name)
    }

    pub fn quota(&self, flavor: &str, resource: &str) -> Option<&Quota> {
        self.quotas.iter().find(|quota| quota.is(flavor, resource))
    }
}

/// Which use of the quota to assume.
#[derive(Clone, Copy)]
pub enum Load {
    Current,
    Idle,
}

/// One resource of one flavor at a node: the node's own, and what its children lend to it.
#[derive(Default)]
struct Pool {
    quota: f64,
    used: f64,
    /// The part of `quota` that the node's lending limit keeps from its parent.
    guaranteed: f64,
}

/// The ClusterQueues and Cohorts under one root. It has no cycle.
#[derive(Clone)]
pub struct Tree {
    /// The one that was asked about.
    pub own: Node,
    pub others: Vec<Node>,
}

impl Tree {
    /// The tree that holds a ClusterQueue or a Cohort. `None` if some of it cannot be read, or its
    /// Cohorts form a cycle.
    pub fn around(reader: &Reader<'_>, queue: &Object) -> Option<Self> {
        let mut tree = Self {
            own: Node::new(queue),
            others: Vec::new(),
        };
        if !is_cohort(queue) && cohort_of(queue).is_none() {
            return Some(tree);
        }
        let all_queues = Query::all(keys::kind("ClusterQueue"));
        let cohorts = reader.find(&Query::all(keys::kind("Cohort")));
        // Asking for the ClusterQueues this early makes them arrive in the same round as the Cohorts.
        let _ = reader.select(&all_queues, |_| false);
        let cohorts = match cohorts {
            Ok(cohorts) => cohorts,
            // A cohort needs no object, so files may well have none.
            Err(Gap::NotRead) => Vec::new(),
            Err(_) => return None,
        };
        let root = root_of(queue, &cohorts)?;
        let queues = reader
            .select(&all_queues, |other| root_of(other, &cohorts) == Some(root))
            .ok()?;
        for other in queues.iter().chain(&cohorts) {
            let is_own = other.kind() == queue.kind() && other.name() == queue.name();
            if !is_own && root_of(other, &cohorts) == Some(root) {
                tree.others.push(Node::new(other));
            }
        }
        if !tree.nodes().any(|node| node.is_cohort_named(root)) {
            tree.others.push(Node {
                name: root.to_owned(),
                parent: None,
                object: None,
                queue: None,
                quotas: Vec::new(),
            });
        }
        Some(tree)
    }

    /// Like [`around`](Self::around), and worked out once for all the jobs of a queue.
    pub fn shared(reader: &Reader<'_>, queue: &Object) -> Option<Rc<Self>> {
        let key = format!("{} {}", queue.kind(), queue.name());
        let tree = reader.memoize(&key, |reader| Self::around(reader, queue).map(Rc::new));
        Option::clone(&tree)
    }

    /// The quota of a ClusterQueue or a Cohort, to try out a change.
    pub fn quota_mut(
        &mut self,
        kind: &str,
        name: &str,
        flavor: &str,
        resource: &str,
    ) -> Option<&mut Quota> {
        let mut quotas = self.node_mut(kind, name)?.quotas.iter_mut();
        quotas.find(|quota| quota.is(flavor, resource))
    }

    /// Frees the quota that a Workload holds, as its end would.
    pub fn release(&mut self, workload: &Workload) {
        let name = workload.admitted_by().unwrap_or_default();
        if let Some(node) = self.node_mut("ClusterQueue", name) {
            for quota in &mut node.quotas {
                quota.used = (quota.used - workload.holds(&quota.flavor, &quota.resource)).max(0.0);
            }
        }
    }

    fn node_mut(&mut self, kind: &str, name: &str) -> Option<&mut Node> {
        let mut nodes = std::iter::once(&mut self.own).chain(&mut self.others);
        nodes.find(|node| node.name == name && node.kind() == kind)
    }

    /// The node that was asked about, then its parent, and so on up to the root.
    pub fn ancestry(&self) -> impl Iterator<Item = &Node> {
        std::iter::successors(Some(&self.own), |node| self.parent(node))
    }

    fn parent(&self, node: &Node) -> Option<&Node> {
        self.nodes().find(|other| other.is_parent_of(node))
    }

    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        std::iter::once(&self.own).chain(&self.others)
    }

    pub fn children<'a>(&'a self, node: &'a Node) -> impl Iterator<Item = &'a Node> {
        // A ClusterQueue has none, and most nodes are ClusterQueues.
        let candidates = self.nodes().take_while(|_| node.queue.is_none());
        candidates.filter(|child| node.is_parent_of(child))
    }

    /// A node and all that is below it.
    pub fn subtree<'a>(&'a self, node: &'a Node) -> Vec<&'a Node> {
        let mut nodes = vec![node];
        for child in self.children(node) {
            nodes.extend(self.subtree(child));
        }
        nodes
    }

    fn pool(&self, node: &Node, flavor: &str, resource: &str) -> Pool {
        let mut pool = Pool::default();
        let mut lending_limit = None;
        if let Some(own) = node.quota(flavor, resource) {
            pool.quota = own.nominal;
            pool.used = own.used;
            lending_limit = own.lending_limit;
        }
        for child in self.children(node) {
            let child = self.pool(child, flavor, resource);
            pool.quota = pool.quota + child.quota - child.guaranteed;
            pool.used += (child.used - child.guaranteed).max(0.0);
        }
        if let Some(limit) = lending_limit {
            pool.guaranteed = (pool.quota - limit).max(0.0);
        }
        pool
    }

    /// How much more of a resource a node could take, from its own pool and from those above it.
    pub fn available(&self, node: &Node, flavor: &str, resource: &str, load: Load) -> f64 {
        let pool = self.pool(node, flavor, resource);
        let used = match load {
            Load::Current => pool.used,
            Load::Idle => 0.0,
        };
        let Some(parent) = self.parent(node) else {
            return pool.quota - used;
        };
        let available =
            (pool.guaranteed - used).max(0.0) + self.available(parent, flavor, resource, load);
        if let Some(own) = node.quota(flavor, resource)
            && let Some(limit) = own.borrowing_limit
        {
            return available.min(pool.quota + limit - used);
        }
        available
    }
}

/// The Cohorts above a ClusterQueue or a Cohort that are their own ancestors, each followed by its
/// parent. The first by name leads, so that all below the cycle blame the same one.
pub fn cycle_above(reader: &Reader<'_>, queue: &Object) -> Option<Vec<Object>> {
    let mut name = cohort_of(queue)?;
    let cohorts = reader.find(&Query::all(keys::kind("Cohort"))).ok()?;
    let by_name: HashMap<&str, &Object> = cohorts.iter().map(|one| (one.name(), one)).collect();
    let mut path = Vec::new();
    let mut places = HashMap::new();
    while !places.contains_key(name) {
        let cohort = *by_name.get(name)?;
        places.insert(name, path.len());
        path.push(cohort.clone());
        name = cohort_of(cohort)?;
    }
    let mut cycle = path.split_off(*places.get(name)?);
    let first = (0..cycle.len()).min_by_key(|&place| cycle[place].name())?;
    cycle.rotate_left(first);
    Some(cycle)
}

/// The name of the topmost cohort. `None` if the object is in no cohort, or under a cycle of them.
fn root_of<'a>(object: &'a Object, cohorts: &'a [Object]) -> Option<&'a str> {
    let mut name = if is_cohort(object) {
        object.name()
    } else {
        cohort_of(object)?
    };
    for _ in 0..=cohorts.len() {
        let cohort = cohorts.iter().find(|cohort| cohort.name() == name);
        match cohort.and_then(cohort_of) {
            Some(parent) => name = parent,
            None => return Some(name),
        }
    }
    None
}
