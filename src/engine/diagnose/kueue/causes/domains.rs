//! Counts how many Pods of a set fit in the domains of a topology, such as its racks.
//!
//! Every count is an upper bound, as it leaves out the job's other pod sets.

use std::collections::{BTreeMap, HashMap};

use crate::base::object::Object;
use crate::base::resources::Amounts;
use crate::base::scheduling::{contradicts, untolerated};
use crate::base::value::Value;

/// The prefix of Kubernetes' own taints, which come and go with a node's health.
pub const HEALTH_TAINTS: &str = "node.kubernetes.io/";

/// What a pod set asks of a topology.
pub struct Request<'a> {
    pub pod: &'a Value,
    /// The fewest Pods that it will start with.
    pub pods: i64,
    /// The node label whose value all of its Pods must share.
    pub level: Option<&'a str>,
    pub slices: Option<Slices<'a>>,
}

/// Groups of Pods, each of which must share a domain.
#[derive(Debug)]
pub struct Slices<'a> {
    pub level: &'a str,
    pub size: i64,
}

impl<'a> Request<'a> {
    pub fn of(set: &'a Value) -> Self {
        let request = &set["topologyRequest"];
        let layers = request["podsetSliceRequiredTopologyConstraints"].list();
        let outermost = layers.first().unwrap_or_default();
        let level = request["podSetSliceRequiredTopology"].or(&outermost["topology"]);
        let size = request["podSetSliceSize"].or(&outermost["size"]);
        let slices = match (level.non_empty_str(), size.int()) {
            (Some(level), Some(size @ 1..)) => Some(Slices { level, size }),
            _ => None,
        };
        Self {
            pod: set.at("template.spec"),
            pods: set["minCount"].or(&set["count"]).int().unwrap_or(1),
            level: request["required"].non_empty_str(),
            slices,
        }
    }

    /// A key that is equal for two requests if one fits exactly when the other does.
    pub fn shape(&self) -> String {
        let placement = ["nodeSelector", "tolerations", "affinity"].map(|key| &self.pod[key]);
        let size = (self.pods, Amounts::of_pod(self.pod));
        format!("{placement:?} {size:?} {:?} {:?}", self.level, self.slices)
    }

    /// Whether its Pods could run on a node, once that is healthy. Kueue adds the flavor's tolerations.
    pub fn suits(&self, node: &Object, flavor: &Object) -> bool {
        let taints = node["spec"]["taints"].list().iter();
        let permanent = taints.filter(|taint| !taint["key"].str().starts_with(HEALTH_TAINTS));
        let wanted = self.pod["nodeSelector"].entries();
        untolerated(&permanent.cloned().collect(), &[self.pod, &flavor["spec"]]).is_none()
            && !contradicts(self.pod, &node["metadata"]["labels"])
            && wanted.iter().all(|(key, _)| node.label(key).is_some())
    }

    /// Whether its Pods could fit once some nodes have the labels that they lack. Nothing says which
    /// domain such a node is in, so it may be in any.
    pub fn fits_if_labelled(&self, labelled: &[&Object], unlabelled: &[&Object]) -> bool {
        let nodes = [labelled, unlabelled].concat();
        let slice_level = self.slices.as_ref().map(|slices| slices.level);
        let mut levels = self.level.into_iter().chain(slice_level);
        if levels.all(|level| unlabelled.iter().all(|node| node.label(level).is_some())) {
            return self.fits(&nodes, &[]);
        }
        let anywhere = Self {
            level: None,
            slices: None,
            ..*self
        };
        anywhere.fits(&nodes, &[])
    }

    /// Whether all of its Pods fit on these nodes, beside the Pods that are on them already.
    pub fn fits(&self, nodes: &[&Object], beside: &[&Object]) -> bool {
        let mut taken: HashMap<&str, Vec<Amounts>> = HashMap::new();
        for pod in beside {
            let on_node = taken.entry(pod["spec"]["nodeName"].str()).or_default();
            on_node.push(Amounts::of_pod(&pod["spec"]));
        }
        let requests = Amounts::of_pod(self.pod);
        let mut room: BTreeMap<Option<&str>, BTreeMap<Option<&str>, f64>> = BTreeMap::new();
        for node in nodes {
            let used = taken.remove(node.name()).unwrap_or_default();
            let domain = self.level.and_then(|level| node.label(level));
            let part = self.slices.as_ref().and_then(|one| node.label(one.level));
            *room.entry(domain).or_default().entry(part).or_default() +=
                room_on(node, &used.into_iter().sum(), &requests);
        }
        let size = self.slices.as_ref().map_or(1, |slices| slices.size) as f64;
        room.values().any(|parts| {
            let whole_slices: f64 = parts.values().map(|room| (room / size).floor()).sum();
            whole_slices * size >= self.pods as f64
        })
    }
}

/// How many Pods with these requests a node has room for.
fn room_on(node: &Object, used: &Amounts, requests: &Amounts) -> f64 {
    let allocatable = Amounts::of(&node["status"]["allocatable"]);
    let mut room = f64::INFINITY;
    for (resource, asked) in requests.iter() {
        let free = (allocatable.get(resource) - used.get(resource)).max(0.0);
        // The small addend keeps 0.3 / 0.1 from being rounded down to 2.
        room = room.min((free / asked + 1e-9).floor());
    }
    room
}
