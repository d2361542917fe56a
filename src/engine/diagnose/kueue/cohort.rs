//! The tree of Cohorts and ClusterQueues that share quota, and Kueue's rules for borrowing in it.

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use smol_str::SmolStr;

use super::hierarchy;
use super::queues::{cohort_of, is_cohort};
use super::quota::{Quota, declared};
use super::workload::Workload;
use crate::base::object::Object;
use crate::engine::snapshot::Reader;

/// A ClusterQueue or a Cohort.
#[derive(Clone, Default)]
pub struct Node {
    pub name: String,
    /// `None` for a cohort that has no Cohort object.
    pub object: Option<Object>,
    /// `None` for a Cohort.
    pub queue: Option<Object>,
    pub quotas: Vec<Quota>,
    /// Its position among the nodes of its tree.
    position: usize,
    parent: Option<usize>,
    children: Vec<usize>,
}

impl Node {
    fn new(object: &Object) -> Self {
        Self {
            name: object.name().to_owned(),
            object: Some(object.clone()),
            queue: if is_cohort(object) {
                None
            } else {
                Some(object.clone())
            },
            quotas: declared(object),
            ..Self::default()
        }
    }

    pub fn kind(&self) -> &'static str {
        if self.queue.is_some() {
            "ClusterQueue"
        } else {
            "Cohort"
        }
    }

    pub fn quota(&self, flavor: &str, resource: &str) -> Option<&Quota> {
        self.quotas.iter().find(|quota| quota.is(flavor, resource))
    }
}

/// Which use of the quota to assume.
#[derive(Clone, Copy, Debug)]
pub enum Load {
    Current,
    Idle,
}

/// One resource of one flavor at a node: the node's own, and what its children lend to it.
#[derive(Clone, Copy, Default)]
struct Pool {
    quota: f64,
    used: f64,
    /// The part of `quota` that the node's lending limit keeps from its parent.
    guaranteed: f64,
}

/// A node's pools, by flavor and resource.
type Pools = BTreeMap<(SmolStr, SmolStr), Pool>;

/// The nodes under one root, which all of them share.
#[derive(Clone, Default)]
struct Nodes {
    all: Vec<Node>,
    /// By kind and name.
    positions: HashMap<(SmolStr, SmolStr), usize>,
    queues: Rc<[Object]>,
    /// One entry for each node.
    pools: OnceCell<Vec<Pools>>,
}

impl Nodes {
    /// Of two members with one name, the first counts.
    fn new<'a>(members: impl IntoIterator<Item = &'a Object>) -> Self {
        let mut nodes = Self::default();
        for member in members {
            nodes.add(Node::new(member));
        }
        for child in 0..nodes.all.len() {
            let Some(name) = nodes.all[child].object.as_ref().and_then(cohort_of) else {
                continue;
            };
            let parent = nodes.add(Node {
                name: name.to_owned(),
                ..Node::default()
            });
            nodes.all[child].parent = Some(parent);
            nodes.all[parent].children.push(child);
        }
        nodes.queues = nodes
            .all
            .iter()
            .filter_map(|node| node.queue.clone())
            .collect();
        nodes
    }

    /// Adds a node unless there is one of its name, and returns the position of either.
    fn add(&mut self, node: Node) -> usize {
        let key = (node.kind().into(), node.name.as_str().into());
        let position = *self.positions.entry(key).or_insert(self.all.len());
        if position == self.all.len() {
            self.all.push(Node { position, ..node });
        }
        position
    }

    fn position(&self, kind: &str, name: &str) -> Option<usize> {
        self.positions.get(&(kind.into(), name.into())).copied()
    }
}

/// The ClusterQueues and Cohorts under one root, as one of them sees it. It has no cycle. A clone
/// shares the nodes until it is changed.
#[derive(Clone)]
pub struct Tree {
    nodes: Rc<Nodes>,
    own: usize,
}

impl Tree {
    /// The tree that holds a ClusterQueue or a Cohort. `None` if some of it cannot be read, or its
    /// Cohorts form a cycle.
    pub fn around(reader: &Reader<'_>, queue: &Object) -> Option<Self> {
        let mut members = Vec::new();
        if is_cohort(queue) || cohort_of(queue).is_some() {
            let root = hierarchy::root_above(reader, queue)?;
            let nodes = reader.memoize(&root, |reader| {
                Nodes::new(&hierarchy::members(reader, &root))
            });
            if let Some(own) = nodes.position(queue.kind(), queue.name())
                && nodes.all[own].object.as_ref() == Some(queue)
            {
                return Some(Self { nodes, own });
            }
            // The list lacks this object, or has another version of it.
            members = hierarchy::members(reader, &root);
        }
        Some(Self {
            nodes: Rc::new(Nodes::new(std::iter::once(queue).chain(&members))),
            own: 0,
        })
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
        let position = self.nodes.position(kind, name)?;
        let nodes = Rc::make_mut(&mut self.nodes);
        nodes.pools.take();
        nodes.all.get_mut(position)
    }

    /// The node that was asked about.
    pub fn own(&self) -> &Node {
        &self.nodes.all[self.own]
    }

    pub fn others(&self) -> impl Iterator<Item = &Node> {
        self.nodes
            .all
            .iter()
            .filter(|node| node.position != self.own)
    }

    pub fn nodes(&self) -> impl Iterator<Item = &Node> {
        std::iter::once(self.own()).chain(self.others())
    }

    /// All its ClusterQueues.
    pub fn queues(&self) -> Rc<[Object]> {
        self.nodes.queues.clone()
    }

    /// The node that was asked about, then its parent, and so on up to the root.
    pub fn ancestry(&self) -> impl Iterator<Item = &Node> {
        std::iter::successors(Some(self.own()), |node| self.parent(node))
    }

    fn parent(&self, node: &Node) -> Option<&Node> {
        self.nodes.all.get(node.parent?)
    }

    pub fn children<'a>(&'a self, node: &'a Node) -> impl DoubleEndedIterator<Item = &'a Node> {
        node.children.iter().map(|&child| &self.nodes.all[child])
    }

    /// A node and all that is below it, each before its children.
    pub fn subtree<'a>(&'a self, node: &'a Node) -> Vec<&'a Node> {
        let mut nodes = Vec::new();
        let mut stack = vec![node];
        while let Some(node) = stack.pop() {
            nodes.push(node);
            stack.extend(self.children(node).rev());
        }
        nodes
    }

    fn pool(&self, node: &Node, flavor: &str, resource: &str) -> Pool {
        let pools = &self.nodes.pools.get_or_init(|| self.fill_pools())[node.position];
        let pool = pools.get(&(flavor.into(), resource.into()));
        pool.copied().unwrap_or_default()
    }

    /// Works out every node's pools, from the leaves up.
    fn fill_pools(&self) -> Vec<Pools> {
        let mut all = vec![Pools::new(); self.nodes.all.len()];
        let root = self.ancestry().last().unwrap_or(self.own());
        for node in self.subtree(root).into_iter().rev() {
            let mut pools = Pools::new();
            for child in self.children(node) {
                for (key, lent) in &all[child.position] {
                    let pool = pools.entry(key.clone()).or_default();
                    pool.quota += lent.quota - lent.guaranteed;
                    pool.used += (lent.used - lent.guaranteed).max(0.0);
                }
            }
            for own in &node.quotas {
                let key = (own.flavor.as_str().into(), own.resource.as_str().into());
                let pool = pools.entry(key).or_default();
                pool.quota += own.nominal;
                pool.used += own.used;
                if let Some(limit) = own.lending_limit {
                    pool.guaranteed = (pool.quota - limit).max(0.0);
                }
            }
            all[node.position] = pools;
        }
        all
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
