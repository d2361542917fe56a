//! Which Pods belong to which Workload. A pod group's Workload has every Pod as an owner, so going
//! through the owners for each Pod would take quadratic time.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::workload::Workload;
use super::{job, keys};
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::engine::snapshot::Reader;

/// What a Workload's owner references say.
pub struct Owners {
    pub uids: HashSet<String>,
    pub has_controller: bool,
    /// The job that it stands for. A group of plain Pods has none.
    pub job: Option<Reference>,
    pub job_uid: Option<String>,
    /// Whether it is a copy of another Workload for one flavor. Such a copy has the same labels.
    pub is_variant: bool,
}

impl Owners {
    pub fn of(reader: &Reader<'_>, workload: &Workload) -> Rc<Self> {
        // Keeping them for every Workload would only cost memory.
        if workload.owners().len() <= 1 {
            return Rc::new(Self::new(workload));
        }
        let key = format!("{} {:?}", workload.full_name(), workload.uid());
        reader.memoize(&key, |_| Self::new(workload))
    }

    pub fn has_job_other_than(&self, kind: &GroupKind) -> bool {
        matches!(&self.job, Some(job) if job.kind != *kind)
    }

    fn new(workload: &Workload) -> Self {
        let mut uids = HashSet::new();
        for owner in workload.owners() {
            uids.insert(owner["uid"].str().to_owned());
        }
        let controller = workload.controller();
        let job = workload.job_owner();
        Self {
            uids,
            has_controller: controller.is_some(),
            job: job.map(|owner| Reference::owner(owner, workload.namespace())),
            job_uid: job.unwrap_or_default()["uid"]
                .non_empty_str()
                .map(str::to_owned),
            is_variant: GroupKind::of(controller.unwrap_or_default()) == keys::workload_kind(),
        }
    }
}

/// The positions of a job's Pods, by what can tie them to a Workload.
#[derive(Default)]
pub struct PodIndex {
    by_uid: HashMap<String, usize>,
    by_group: HashMap<String, Vec<usize>>,
}

impl PodIndex {
    pub fn new(pods: &[Object]) -> Self {
        let mut index = Self::default();
        for (position, pod) in pods.iter().enumerate() {
            if let Some(uid) = pod.uid() {
                index.by_uid.insert(uid.to_owned(), position);
            }
            if let Some(group) = job::pod_group(pod) {
                index
                    .by_group
                    .entry(group.to_owned())
                    .or_default()
                    .push(position);
            }
        }
        index
    }

    /// The positions, in order, of the Pods for which or for whose group a Workload stands.
    pub fn tied_to(&self, workload: &Workload) -> Vec<usize> {
        let mut positions = self
            .by_group
            .get(workload.name())
            .cloned()
            .unwrap_or_default();
        for owner in workload.owners() {
            positions.extend(self.by_uid.get(owner["uid"].str()));
        }
        positions.sort_unstable();
        positions.dedup();
        positions
    }
}
