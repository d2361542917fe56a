//! Reads queues, and the Workloads that they hold.

use std::rc::Rc;

use super::keys;
use super::workload::Workload;
use crate::base::object::Object;
use crate::base::reference::Reference;
use crate::base::value::Value;
use crate::engine::snapshot::{Gap, Query, Reader};

/// An object, `Ok(None)` if it is known not to exist, or why that is unknown.
pub type Lookup = Result<Option<Object>, Gap>;

/// The way from a job to its quota: a LocalQueue, and the ClusterQueue behind it.
pub struct Route {
    pub namespace: Option<String>,
    pub local_name: String,
    pub local: Lookup,
    pub cluster_name: Option<String>,
    pub cluster: Lookup,
}

impl Route {
    /// The route through a LocalQueue. If the job has quota, `admitted_by` names its ClusterQueue,
    /// which saves a round of requests and works even if the LocalQueue has gone.
    pub fn new(
        reader: &Reader<'_>,
        namespace: Option<&str>,
        local_name: &str,
        admitted_by: Option<&str>,
    ) -> Rc<Self> {
        let key = format!("{namespace:?} {local_name} {admitted_by:?}");
        reader.memoize(&key, |reader| {
            let local = match local_name {
                "" => Ok(None),
                name => reader.get(keys::kind("LocalQueue"), namespace, name),
            };
            let cluster_name = match (admitted_by, &local) {
                (None, Ok(Some(local))) => local["spec"]["clusterQueue"].non_empty_str(),
                _ => admitted_by,
            };
            let cluster = match cluster_name {
                Some(name) => reader.get(keys::kind("ClusterQueue"), None, name),
                None => Err(Gap::NotRead),
            };
            Self {
                namespace: namespace.map(str::to_owned),
                local_name: local_name.to_owned(),
                cluster_name: cluster_name.map(str::to_owned),
                local,
                cluster,
            }
        })
    }

    pub fn of(reader: &Reader<'_>, workload: &Workload) -> Rc<Self> {
        Self::new(
            reader,
            workload.namespace(),
            workload.local_queue(),
            workload.admitted_by(),
        )
    }

    pub fn local(&self) -> Option<&Object> {
        self.local.as_ref().ok()?.as_ref()
    }

    /// Names the LocalQueue, whether or not it was read.
    pub fn local_ref(&self) -> Reference {
        let namespace = self.namespace.as_deref();
        Reference::new(keys::kind("LocalQueue"), namespace, &self.local_name)
    }

    pub fn cluster(&self) -> Option<&Object> {
        self.cluster.as_ref().ok()?.as_ref()
    }

    /// The ClusterQueue as a sentence names it, such as `ClusterQueue delta`.
    pub fn cluster_title(&self) -> String {
        match &self.cluster_name {
            Some(name) => format!("ClusterQueue {name}"),
            None => format!("the ClusterQueue of LocalQueue {}", self.local_name),
        }
    }

    pub fn cohort(&self) -> Option<&str> {
        cohort_of(self.cluster()?)
    }

    /// The ClusterQueue's resource groups, or none if it could not be read.
    pub fn resource_groups(&self) -> &[Value] {
        match self.cluster() {
            Some(queue) => queue["spec"]["resourceGroups"].list(),
            None => &[],
        }
    }

    /// Whether the ClusterQueue is known to try only the first in its line.
    pub fn is_strict(&self) -> bool {
        self.cluster()
            .is_some_and(|queue| queue["spec"]["queueingStrategy"].str() == "StrictFIFO")
    }
}

/// `Hold` or `HoldAndDrain`, if the queue is stopped.
pub fn stop_policy(queue: &Object) -> Option<&str> {
    match queue["spec"]["stopPolicy"].str() {
        "" | "None" => None,
        policy => Some(policy),
    }
}

pub fn is_cohort(object: &Object) -> bool {
    object.kind() == "Cohort"
}

/// The cohort of a ClusterQueue, or the parent of a Cohort.
pub fn cohort_of(queue: &Object) -> Option<&str> {
    let spec = &queue["spec"];
    spec["cohortName"]
        .or(&spec["cohort"])
        .or(&spec["parentName"])
        .non_empty_str()
}

/// The Workloads that hold quota in a ClusterQueue and that `keep` accepts, by rank.
pub fn holders(
    reader: &Reader<'_>,
    cluster_queue: &str,
    keep: impl Fn(&Workload) -> bool,
) -> Result<Vec<Workload>, Gap> {
    let query =
        Query::all(keys::workload_kind()).field("status.admission.clusterQueue", cluster_queue);
    select(reader, &query, |one| one.holds_quota() && keep(one))
}

/// The unfinished Workloads of a LocalQueue that `keep` accepts, by rank.
pub fn members(
    reader: &Reader<'_>,
    namespace: Option<&str>,
    local_queue: &str,
    keep: impl Fn(&Workload) -> bool,
) -> Result<Vec<Workload>, Gap> {
    let query = Query::all(keys::workload_kind())
        .within(namespace)
        .having("spec.queueName", local_queue);
    select(reader, &query, |one| !one.is_finished() && keep(one))
}

/// The LocalQueues that feed a ClusterQueue.
pub fn feeders(reader: &Reader<'_>, cluster_queue: &str) -> Result<Vec<Object>, Gap> {
    let all = Query::all(keys::kind("LocalQueue"));
    let mut found = reader.find(&all.having("spec.clusterQueue", cluster_queue))?;
    found.sort_by_cached_key(Object::full_name);
    Ok(found)
}

fn select(
    reader: &Reader<'_>,
    query: &Query,
    keep: impl Fn(&Workload) -> bool,
) -> Result<Vec<Workload>, Gap> {
    let found = reader.select(query, |one| keep(&Workload(one.clone())))?;
    let mut workloads: Vec<Workload> = found.into_iter().map(Workload).collect();
    workloads.sort_by_cached_key(Workload::rank);
    Ok(workloads)
}
