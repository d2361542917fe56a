//! Goes from any object to the job that Kueue sees, its Workloads and its Pods.
//!
//! They are matched by UID, so that an earlier job of the same name is never taken for this one.

use std::cell::OnceCell;
use std::rc::Rc;

use super::membership::{Owners, PodIndex};
use super::queues::Lookup;
use super::workload::Workload;
use super::{job, keys};
use crate::base::kubernetes::is_built_in_group;
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::engine::diagnose::{Context, graph};
use crate::engine::snapshot::{Gap, Query, Reader, join_lookups};

/// How many controllers are climbed. A TrainJob is the third above its Pods.
const MAX_ANCESTORS: usize = 4;

/// A job with its Workloads and Pods. The job and the Pods are read only when they are asked for.
pub struct Family<'a> {
    pub context: &'a Context<'a>,
    /// The job that Kueue sees. For a Workload that has none, it is the Workload.
    pub job_ref: Reference,
    /// In the order of their names.
    pub workloads: Result<Vec<Workload>, Gap>,
    job_uid: Option<String>,
    job: OnceCell<Lookup>,
    pods: OnceCell<Rc<Result<Vec<Object>, Gap>>>,
    pod_index: OnceCell<PodIndex>,
    /// Set for the family of a Pod that has siblings. It names the Pods that they all have.
    siblings_key: Option<String>,
}

impl<'a> Family<'a> {
    /// The family of a Workload, of a job, or of a part of a job.
    pub fn of(context: &'a Context<'a>, object: &Object) -> Self {
        if keys::is_workload(object) {
            return Self::of_workload(context, &Workload(object.clone()));
        }
        let own = Self::of_job(context, object);
        let mut family = match own.known_workloads() {
            // The Pods of a StatefulSet or a LeaderWorkerSet share a Workload that names their job.
            [shared]
                if object.controller().is_some()
                    && Owners::of(context.reader, shared)
                        .has_job_other_than(&object.group_kind()) =>
            {
                Self::of_workload(context, shared)
            }
            [] => own.of_ancestor(object).unwrap_or(own),
            _ => own,
        };
        family.siblings_key = family.siblings_key(object);
        family
    }

    fn siblings_key(&self, member: &Object) -> Option<String> {
        if self.job_ref != Reference::of(member) {
            let workloads: Vec<&str> = self
                .known_workloads()
                .iter()
                .map(|one| one.name())
                .collect();
            return Some(format!(
                "{:?} {:?} {workloads:?}",
                self.job_ref, self.job_uid
            ));
        }
        if !member.is("", "Pod") {
            return None;
        }
        let group = job::pod_group(member)?;
        let is_annotated = member.annotation(keys::POD_GROUP).is_some();
        Some(format!("{:?} {group} {is_annotated}", member.namespace()))
    }

    /// Does work that depends only on the job's Pods once for all of them, and not for each one's
    /// summary. The result's type and `name` tell one piece of work from another.
    pub fn once_for_all_pods<T: 'static>(
        &self,
        name: &str,
        work: impl FnOnce(&Reader<'_>) -> T,
    ) -> Rc<T> {
        match &self.siblings_key {
            Some(key) => self.reader().memoize(&format!("{key} {name}"), work),
            None => Rc::new(work(self.reader())),
        }
    }

    /// The family of one Workload, without any others that its job has. This takes no lookup.
    pub fn of_workload(context: &'a Context<'a>, workload: &Workload) -> Self {
        let owners = Owners::of(context.reader, workload);
        let job = match owners.job_uid {
            Some(_) => OnceCell::new(),
            None => OnceCell::from(Ok(None)),
        };
        Self {
            context,
            job_ref: owners.job.clone().unwrap_or(Reference::of(workload)),
            workloads: Ok(vec![workload.clone()]),
            job_uid: owners.job_uid.clone(),
            job,
            pods: OnceCell::new(),
            pod_index: OnceCell::new(),
            siblings_key: None,
        }
    }

    /// The family in which this very object is the job.
    pub fn of_job(context: &'a Context<'a>, job: &Object) -> Self {
        let mut family = Self {
            context,
            job_ref: Reference::of(job),
            workloads: Ok(Vec::new()),
            job_uid: job.uid().map(str::to_owned),
            job: OnceCell::from(Ok(Some(job.clone()))),
            pods: OnceCell::new(),
            pod_index: OnceCell::new(),
            siblings_key: None,
        };
        family.workloads = family.find_workloads(job);
        family
    }

    /// The family of the nearest ancestor that has a Workload, or else of the topmost that has a
    /// queue label.
    fn of_ancestor(&self, object: &Object) -> Option<Self> {
        let is_job_like = job::is_built_in(object)
            || self.context.has_pods(object)
            || object.label(keys::QUEUE_NAME).is_some();
        let mut child = object.clone();
        let mut topmost_labelled = None;
        for _ in 0..MAX_ANCESTORS {
            let Some(owner) = child.controller() else {
                break;
            };
            // A CronJob's Jobs and a Deployment's Pods each have a Workload of their own.
            if job::spawns_jobs(&GroupKind::of(owner)) {
                break;
            }
            let workloads = self.labelled_with(owner["uid"].str()).unwrap_or_default();
            if !is_job_like && workloads.is_empty() {
                break;
            }
            let parent_ref = Reference::owner(owner, object.namespace());
            let parent = graph::read(self.reader(), &parent_ref, owner["uid"].non_empty_str());
            let Ok(Some(parent)) = parent else {
                // The parent cannot be read, but its Workloads can speak for it.
                let Some(first) = workloads.first() else {
                    break;
                };
                let mut family = Self::of_workload(self.context, first);
                family.workloads = Ok(workloads);
                return Some(family);
            };
            let family = Self::of_job(self.context, &parent);
            if !family.known_workloads().is_empty() {
                return Some(family);
            }
            if parent.label(keys::QUEUE_NAME).is_some() {
                topmost_labelled = Some(family);
            }
            child = parent;
        }
        topmost_labelled
    }

    pub fn reader(&self) -> &'a Reader<'a> {
        self.context.reader
    }

    /// The Workloads, or none if they could not be read.
    pub fn known_workloads(&self) -> &[Workload] {
        self.workloads.as_deref().unwrap_or_default()
    }

    fn in_namespace(&self, kind: GroupKind) -> Query {
        Query::all(kind).within(self.job_ref.namespace.as_deref())
    }

    fn find_workloads(&self, job: &Object) -> Result<Vec<Workload>, Gap> {
        let mut found = match (job.group(), job.kind()) {
            ("apps", "Deployment" | "ReplicaSet") if !job::is_marked(job) => Vec::new(),
            ("apps", "Deployment" | "ReplicaSet") => {
                let pods = self.pods().as_ref().map_err(Gap::clone)?;
                join_lookups(pods.iter().map(|pod| self.direct_workloads(pod)))?
            }
            _ => self.direct_workloads(job)?,
        };
        found.sort_by(|a, b| a.name().cmp(b.name()));
        found.dedup();
        Ok(found)
    }

    /// The Workloads that stand for this object itself, and not for its children.
    fn direct_workloads(&self, job: &Object) -> Result<Vec<Workload>, Gap> {
        let Some(uid) = job.uid() else {
            return Err(Gap::NotRead);
        };
        let all = self.in_namespace(keys::workload_kind());
        let group = job::pod_group(job);
        if let Some(name) = job::prebuilt_workload(job).or(group) {
            let mut found = self.select_workloads(&all.named(name))?;
            // Kueue leaves a job that has no queue label alone, whatever Workload it names.
            let may_adopt = group.is_some() || job::queue_name(job).is_some();
            // Kueue may not have made this job an owner yet. A group's other Pods may be owners.
            found.retain(|workload| {
                let owners = Owners::of(self.reader(), workload);
                let is_unclaimed = !owners.has_controller
                    && may_adopt
                    && (group.is_some() || workload.owners().is_empty());
                owners.uids.contains(uid) || is_unclaimed
            });
            return Ok(found);
        }
        let labelled = self.labelled_with(uid)?;
        if !labelled.is_empty() {
            return Ok(labelled);
        }
        // Not every Workload has the label. Finding one by its owner means reading all of the
        // namespace's, which is worth it only for a job that seems to be queued.
        let owned = all.owned_by(uid);
        if job::is_marked(job) || job::is_suspended(job) {
            return self.select_workloads(&owned);
        }
        let at_hand = self.reader().snapshot.already_read(&owned);
        Ok(at_hand.into_iter().map(Workload).collect())
    }

    fn labelled_with(&self, job_uid: &str) -> Result<Vec<Workload>, Gap> {
        let all = self.in_namespace(keys::workload_kind());
        self.select_workloads(&all.label(keys::JOB_UID, job_uid))
    }

    fn select_workloads(&self, query: &Query) -> Result<Vec<Workload>, Gap> {
        let reader = self.reader();
        let found = reader.select(query, |one| {
            !Owners::of(reader, &Workload(one.clone())).is_variant
        })?;
        Ok(found.into_iter().map(Workload).collect())
    }

    fn job_lookup(&self) -> &Lookup {
        self.job
            .get_or_init(|| graph::read(self.reader(), &self.job_ref, self.job_uid.as_deref()))
    }

    pub fn job(&self) -> Option<&Object> {
        self.job_lookup().as_ref().ok()?.as_ref()
    }

    /// Whether a Workload names a job that is known not to exist.
    pub fn lacks_job(&self) -> bool {
        self.job_uid.is_some() && matches!(self.job_lookup(), Ok(None))
    }

    /// The job, if that takes no lookup.
    pub fn job_if_read(&self) -> Option<&Object> {
        self.job.get()?.as_ref().ok()?.as_ref()
    }

    /// The job if it is of a custom kind, whose own status may know more than Kueue does.
    pub fn custom_job(&self) -> Option<&Object> {
        if is_built_in_group(&self.job_ref.kind.group) {
            return None;
        }
        self.job()
    }

    /// The job, and the children that make its Pods for it.
    pub fn pod_makers(&self) -> Vec<Object> {
        let mut makers = Vec::new();
        makers.extend(self.job().cloned());
        if let Some(uid) = &self.job_uid {
            makers.extend(graph::pod_makers(self.reader(), &self.job_ref, uid));
        }
        makers
    }

    pub fn pods(&self) -> &Result<Vec<Object>, Gap> {
        self.pods.get_or_init(|| {
            self.once_for_all_pods("", |reader| {
                let mut pods = self.find_pods(&self.context.reading(reader))?;
                graph::sort_and_dedup(&mut pods);
                Ok(pods)
            })
        })
    }

    /// The Pods of one Workload. Those are all, unless it stands for certain Pods or for a group.
    pub fn pods_of(&self, workload: &Workload) -> Vec<Object> {
        let pods = self.pods().as_deref().unwrap_or_default();
        let tied = self
            .pod_index
            .get_or_init(|| PodIndex::new(pods))
            .tied_to(workload);
        if tied.is_empty() {
            return pods.to_vec();
        }
        tied.into_iter().map(|at| pods[at].clone()).collect()
    }

    fn find_pods(&self, context: &Context<'_>) -> Result<Vec<Object>, Gap> {
        let reader = context.reader;
        let all = self.in_namespace(GroupKind::pod());
        let job = self.job();
        if let Some(pod) = job
            && pod.is("", "Pod")
        {
            return match (pod.annotation(keys::POD_GROUP), pod.label(keys::POD_GROUP)) {
                (Some(group), _) => reader.find(&all.annotated(keys::POD_GROUP, group)),
                (None, Some(group)) => reader.find(&all.label(keys::POD_GROUP, group)),
                (None, None) => Ok(vec![pod.clone()]),
            };
        }
        if let Some(job) = job
            && let Some(pods) = context.printers.pods(context, job)
        {
            return pods;
        }
        let mut lookups = Vec::new();
        if let Some(uid) = &self.job_uid {
            lookups.push(graph::owned_pods(reader, &self.job_ref, uid, job));
        }
        // A custom kind may not own its Pods, but Kueue marks them with their Workload's name.
        if !job.is_some_and(job::is_built_in) {
            for workload in self.known_workloads() {
                let name = workload.name();
                lookups.push(reader.find(&all.clone().annotated(keys::POD_WORKLOAD, name)));
                lookups.push(reader.find(&all.clone().annotated(keys::POD_GROUP, name)));
                lookups.push(reader.find(&all.clone().label(keys::POD_GROUP, name)));
            }
        }
        if lookups.is_empty() {
            return Err(Gap::NotRead);
        }
        join_lookups(lookups.into_iter())
    }
}
