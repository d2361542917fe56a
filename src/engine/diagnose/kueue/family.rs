//! From any object to the job that Kueue sees, its Workloads and its Pods. Ties are by UID, never by name.

use std::cell::OnceCell;

use super::names;
use super::queues::Lookup;
use super::workload::Workload;
use crate::base::kubernetes::runs_pods;
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::engine::diagnose::kueue::keys;
use crate::engine::diagnose::workloads::job;
use crate::engine::diagnose::{Context, graph};
use crate::engine::snapshot::{Gap, Query, Reader, join_lookups};

/// How many controllers are climbed: a Pod's Job's JobSet's TrainJob.
const MOST_ANCESTORS: usize = 4;

pub struct Family<'a> {
    pub reader: &'a Reader<'a>,
    pub context: &'a Context<'a>,
    /// The job that Kueue sees.
    pub named: Reference,
    /// By name.
    pub workloads: Result<Vec<Workload>, Gap>,
    uid: Option<String>,
    job: OnceCell<Lookup>,
    pods: OnceCell<Result<Vec<Object>, Gap>>,
}

impl<'a> Family<'a> {
    /// A Workload's own family. Its job is read only if something asks for it.
    pub fn of_workload(
        reader: &'a Reader<'a>,
        context: &'a Context<'a>,
        workload: &Workload,
    ) -> Self {
        let uid = workload
            .job_reference()
            .and_then(|owner| owner["uid"].non_empty_str())
            .map(str::to_owned);
        let job = if uid.is_some() {
            OnceCell::new()
        } else {
            Ok(None).into()
        };
        Self {
            reader,
            context,
            named: workload.job(),
            workloads: Ok(vec![workload.clone()]),
            uid,
            job,
            pods: OnceCell::new(),
        }
    }

    pub fn of(reader: &'a Reader<'a>, context: &'a Context<'a>, object: &Object) -> Self {
        if keys::is_workload(object) {
            return Self::of_workload(reader, context, &Workload(object.clone()));
        }
        let mut family = Self::alone(reader, context, object);
        family.workloads = family.own_workloads(object);
        match family.workloads.as_deref() {
            // The Pods of a StatefulSet or a LeaderWorkerSet share a Workload that knows their job.
            Ok([shared])
                if object.controller().is_some()
                    && shared.job_reference().is_some()
                    && shared.job().kind != object.group_kind() =>
            {
                Self::of_workload(reader, context, shared)
            }
            Ok([_, ..]) => family,
            _ => family.climb(object).unwrap_or(family),
        }
    }

    pub fn alone(reader: &'a Reader<'a>, context: &'a Context<'a>, object: &Object) -> Self {
        let (uid, job) = (
            object.uid().map(str::to_owned),
            Ok(Some(object.clone())).into(),
        );
        Self {
            reader,
            context,
            named: Reference::of(object),
            workloads: Ok(Vec::new()),
            uid,
            job,
            pods: OnceCell::new(),
        }
    }

    pub fn has_workloads(&self) -> bool {
        self.workloads
            .as_ref()
            .is_ok_and(|workloads| !workloads.is_empty())
    }

    /// The family of the ancestor that has the Workload or, failing that, of the topmost with a queue label.
    fn climb(&self, object: &Object) -> Option<Self> {
        let is_job_like = is_built_in(object)
            || self.context.has_pods(object)
            || object.label(keys::QUEUE_NAME).is_some();
        let (mut child, mut labelled) = (object.clone(), None);
        for _ in 0..MOST_ANCESTORS {
            // A CronJob's Jobs and a Deployment's Pods each have a Workload of their own.
            let Some(owner) = child
                .controller()
                .filter(|owner| !spawns_jobs(&GroupKind::of(owner)))
            else {
                break;
            };
            let named = Reference::owner(owner, object.namespace());
            let by_label = self.labelled(owner["uid"].str()).unwrap_or_default();
            let parent = if is_job_like || !by_label.is_empty() {
                graph::read(self.reader, &named, owner["uid"].non_empty_str())
            } else {
                Ok(None)
            };
            let Ok(Some(parent)) = parent else {
                let found = by_label
                    .first()
                    .map(|first| Self::of_workload(self.reader, self.context, first));
                return found
                    .map(|family| Self {
                        workloads: Ok(by_label),
                        ..family
                    })
                    .or(labelled);
            };
            let mut family = Self::alone(self.reader, self.context, &parent);
            family.workloads = family.own_workloads(&parent);
            if family.has_workloads() {
                return Some(family);
            }
            labelled = parent.label(keys::QUEUE_NAME).map(|_| family).or(labelled);
            child = parent;
        }
        labelled
    }

    fn in_namespace(&self, kind: GroupKind) -> Query {
        Query::all(kind).within(self.named.namespace.as_deref())
    }

    fn workloads_where(&self, query: &Query) -> Result<Vec<Workload>, Gap> {
        // A variant repeats its parent Workload, labels and all, for one flavor.
        let is_variant = |found: &Object| {
            found
                .controller()
                .is_some_and(|owner| GroupKind::of(owner) == query.kind)
        };
        Ok(self
            .reader
            .select(query, |found| !is_variant(found))?
            .into_iter()
            .map(Workload)
            .collect())
    }

    fn labelled(&self, uid: &str) -> Result<Vec<Workload>, Gap> {
        self.workloads_where(
            &self
                .in_namespace(keys::workload_kind())
                .label(keys::JOB_UID, uid),
        )
    }

    fn own_workloads(&self, job: &Object) -> Result<Vec<Workload>, Gap> {
        let mut found = match (job.group(), job.kind()) {
            ("apps", "Deployment" | "ReplicaSet") if !is_marked(job) => Vec::new(),
            ("apps", "Deployment" | "ReplicaSet") => join_lookups(
                self.pods()
                    .clone()?
                    .iter()
                    .map(|pod| self.direct_workloads(pod)),
            )?,
            _ => self.direct_workloads(job)?,
        };
        found.sort_by(|a, b| a.name().cmp(b.name()));
        found.dedup();
        Ok(found)
    }

    fn direct_workloads(&self, job: &Object) -> Result<Vec<Workload>, Gap> {
        let (Some(uid), all) = (job.uid(), self.in_namespace(keys::workload_kind())) else {
            return Err(Gap::NotRead);
        };
        if let Some(name) = names::mark(job, keys::PREBUILT).or(names::mark(job, keys::POD_GROUP)) {
            let is_group = names::mark(job, keys::POD_GROUP).is_some();
            let mut found = self.workloads_where(&all.named(name))?;
            found.retain(|workload| {
                workload.is_owned_by(uid)
                    || workload.controller().is_none() && (is_group || workload.owners().is_empty())
            });
            return Ok(found);
        }
        let labelled = self.labelled(uid)?;
        if !labelled.is_empty() {
            return Ok(labelled);
        }
        // Not every Workload has the label. Reading them all is only worth it for what seems to be queued.
        match is_marked(job) || suspension(job) == Some(true) {
            true => self.workloads_where(&all.owned_by(uid)),
            false => Ok(self
                .reader
                .snapshot
                .already_read(&all.owned_by(uid))
                .into_iter()
                .map(Workload)
                .collect()),
        }
    }

    fn job_lookup(&self) -> &Lookup {
        self.job
            .get_or_init(|| graph::read(self.reader, &self.named, self.uid.as_deref()))
    }

    pub fn job(&self) -> Option<&Object> {
        self.job_lookup().as_ref().ok()?.as_ref()
    }

    /// Whether a Workload's job was looked for, and is not there.
    pub fn lacks_job(&self) -> bool {
        self.uid.is_some() && matches!(self.job_lookup(), Ok(None))
    }

    /// The job, if that takes no lookup.
    pub fn job_if_read(&self) -> Option<&Object> {
        self.job.get()?.as_ref().ok()?.as_ref()
    }

    /// The job, and the children that make its Pods for it.
    pub fn makers(&self) -> Vec<Object> {
        let mut makers: Vec<Object> = self.job().cloned().into_iter().collect();
        if let Some(uid) = &self.uid {
            makers.extend(graph::pod_makers(self.reader, &self.named, uid));
        }
        makers
    }

    pub fn pods(&self) -> &Result<Vec<Object>, Gap> {
        self.pods.get_or_init(|| {
            let mut pods = self.find_pods()?;
            graph::sort_and_dedup(&mut pods);
            Ok(pods)
        })
    }

    fn find_pods(&self) -> Result<Vec<Object>, Gap> {
        let (all, workloads) = (
            self.in_namespace(GroupKind::pod()),
            self.workloads.as_deref().unwrap_or_default(),
        );
        let job = self.job();
        if let Some(pod) = job.filter(|job| job.group_kind() == GroupKind::pod()) {
            return match (pod.annotation(keys::POD_GROUP), pod.label(keys::POD_GROUP)) {
                (Some(group), _) => self.reader.find(&all.annotated(keys::POD_GROUP, group)),
                (None, Some(group)) => self.reader.find(&all.label(keys::POD_GROUP, group)),
                (None, None) => Ok(vec![pod.clone()]),
            };
        }
        if let Some(pods) = job.and_then(|job| self.context.printers.pods(self.context, job)) {
            return pods;
        }
        let mut lookups = Vec::new();
        if let Some(uid) = &self.uid {
            lookups.push(graph::owned_pods(self.reader, &self.named, uid, job));
        }
        if !job.is_some_and(is_built_in) {
            for workload in workloads {
                let name = workload.name();
                lookups.push(
                    self.reader
                        .find(&all.clone().annotated(keys::POD_WORKLOAD, name)),
                );
                lookups.push(
                    self.reader
                        .find(&all.clone().annotated(keys::POD_GROUP, name)),
                );
                lookups.push(self.reader.find(&all.clone().label(keys::POD_GROUP, name)));
            }
        }
        if lookups.is_empty() {
            return Err(Gap::NotRead);
        }
        join_lookups(lookups.into_iter())
    }
}

fn spawns_jobs(kind: &GroupKind) -> bool {
    matches!(
        (kind.group.as_str(), kind.kind.as_str()),
        ("batch", "CronJob") | ("apps", "Deployment" | "ReplicaSet")
    )
}

pub fn is_built_in(object: &Object) -> bool {
    runs_pods(&object.group_kind())
}

/// The LocalQueue that a job asks for, itself or for what it makes.
pub fn queue_name(job: &Object) -> Option<&str> {
    let templates = [
        "spec.template.metadata.labels",
        "spec.jobTemplate.metadata.labels",
    ];
    let in_template = || {
        templates
            .iter()
            .find_map(|path| job.at(path)[keys::QUEUE_NAME].non_empty_str())
    };
    job.label(keys::QUEUE_NAME)
        .or_else(|| in_template().filter(|_| spawns_jobs(&job.group_kind())))
}

/// Whether it bears any sign of Kueue.
pub fn is_marked(job: &Object) -> bool {
    queue_name(job)
        .or(names::mark(job, keys::PREBUILT))
        .or(job.annotation(keys::WORKLOAD_NAME))
        .is_some()
}

/// Whether a job is held back from running, where its kind has a usual way to say so.
pub fn suspension(job: &Object) -> Option<bool> {
    if job.group_kind() == GroupKind::pod() {
        return Some(has_gate(job, keys::ADMISSION_GATE));
    }
    job::suspension(job)
}

pub fn has_gate(pod: &Object, name: &str) -> bool {
    pod["spec"]["schedulingGates"]
        .list()
        .iter()
        .any(|gate| gate["name"].str() == name)
}
