//! Reading queues, and the Workloads that they hold.

use std::rc::Rc;

use super::names;
use super::workload::Workload;
use crate::base::object::Object;
use crate::engine::diagnose::kueue::keys;
use crate::engine::snapshot::{Gap, Query, Reader};

/// An object, `Ok(None)` if it is known not to exist, or why that is unknown.
pub type Lookup = Result<Option<Object>, Gap>;

/// The way from a job to its quota.
pub struct Route {
    pub namespace: Option<String>,
    pub local_name: String,
    pub local: Lookup,
    pub cluster_name: Option<String>,
    pub cluster: Lookup,
}

impl Route {
    /// `admitted_by` spares a step, and holds even if the LocalQueue has gone.
    pub fn new(
        reader: &Reader<'_>,
        namespace: Option<&str>,
        queue: &str,
        admitted_by: Option<&str>,
    ) -> Rc<Self> {
        reader.memoize(
            &format!("{namespace:?} {queue} {admitted_by:?}"),
            |reader| {
                let local = if queue.is_empty() {
                    Ok(None)
                } else {
                    reader.get(names::kind("LocalQueue"), namespace, queue)
                };
                let named = local
                    .as_ref()
                    .ok()
                    .and_then(|local| local.as_ref()?["spec"]["clusterQueue"].non_empty_str());
                let cluster_name = admitted_by.or(named).map(str::to_owned);
                let read = |name: &str| reader.get(names::kind("ClusterQueue"), None, name);
                let cluster = cluster_name.as_deref().map_or(Err(Gap::NotRead), read);
                Self {
                    namespace: namespace.map(str::to_owned),
                    local_name: queue.to_owned(),
                    local,
                    cluster_name,
                    cluster,
                }
            },
        )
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

    pub fn cluster(&self) -> Option<&Object> {
        self.cluster.as_ref().ok()?.as_ref()
    }

    /// `ClusterQueue delta`, or the nearest thing that is known.
    pub fn cluster_title(&self) -> String {
        match &self.cluster_name {
            Some(name) => format!("ClusterQueue {name}"),
            None => format!("the ClusterQueue of LocalQueue {}", self.local_name),
        }
    }

    pub fn is_strict(&self) -> bool {
        self.cluster()
            .is_some_and(|queue| queue["spec"]["queueingStrategy"].str() == "StrictFIFO")
    }
}

/// `Hold` or `HoldAndDrain`.
pub fn stop_policy(queue: &Object) -> Option<&str> {
    queue["spec"]["stopPolicy"]
        .non_empty_str()
        .filter(|policy| *policy != "None")
}

pub fn cohort_of(queue: &Object) -> Option<&str> {
    let spec = &queue["spec"];
    spec["cohortName"]
        .or(&spec["cohort"])
        .or(&spec["parentName"])
        .non_empty_str()
}

/// The Workloads that hold quota in a ClusterQueue and pass the test.
pub fn holders(
    reader: &Reader<'_>,
    cluster_queue: &str,
    keep: impl Fn(&Workload) -> bool,
) -> Result<Vec<Workload>, Gap> {
    let query =
        Query::all(keys::workload_kind()).field("status.admission.clusterQueue", cluster_queue);
    select(reader, &query, |workload| {
        workload.holds_quota() && keep(workload)
    })
}

/// The unfinished Workloads of a LocalQueue that pass the test.
pub fn members(
    reader: &Reader<'_>,
    namespace: Option<&str>,
    local_queue: &str,
    keep: impl Fn(&Workload) -> bool,
) -> Result<Vec<Workload>, Gap> {
    let query = Query::all(keys::workload_kind())
        .within(namespace)
        .field("spec.queueName", local_queue);
    select(reader, &query, |workload| {
        !workload.is_finished() && keep(workload)
    })
}

/// The LocalQueues that feed a ClusterQueue.
pub fn feeders(reader: &Reader<'_>, cluster_queue: &str) -> Result<Vec<Object>, Gap> {
    let all = Query::all(names::kind("LocalQueue"));
    let mut found = reader.select(&all, |queue| {
        queue["spec"]["clusterQueue"].str() == cluster_queue
    })?;
    found.sort_by_key(Object::full_name);
    Ok(found)
}

fn select(
    reader: &Reader<'_>,
    query: &Query,
    keep: impl Fn(&Workload) -> bool,
) -> Result<Vec<Workload>, Gap> {
    let mut found: Vec<Workload> = reader
        .select(query, |found| keep(&Workload(found.clone())))?
        .into_iter()
        .map(Workload)
        .collect();
    found.sort_by_cached_key(Workload::rank);
    Ok(found)
}
