//! The leader's copy of the queued jobs, and of the objects that their verdicts rest on.
//!
//! Objects are held trimmed. A pass needs one job at a time, so jobs are held as text, which is a
//! fraction of their parsed size. All share a budget of bytes. When that runs out, the namespace that
//! takes most is left out as a whole, since verdicts from part of its objects would be wrong.

mod pod_sets;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;
use std::time::Instant;

use tracing::warn;

use self::pod_sets::PodSets;
use super::record::{Annotation, Record};
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::value::Value;
use crate::engine::diagnose::kueue::{has_succeeded, is_suspended, keys};
use crate::engine::publish::verdict::Draft;
use crate::engine::snapshot::Types;

const BUDGET: usize = 72 << 20;
/// What an entry takes besides its object, and what a job's record takes with its annotation.
const ENTRY_BYTES: usize = 400;
const RECORD_BYTES: usize = 1200;
/// What a parsed value takes for each unit of its size, with the allocator's overhead.
pub const BYTES_PER_NODE: usize = 64;

/// What a watch has of an object.
pub enum Content {
    Trimmed(Object),
    /// It is too large to parse, and only its owners are known.
    Owners(Value),
}

/// An object that verdicts rest on.
struct Entry {
    /// `None` for a Workload that has succeeded or is too large. Its owners get no verdict.
    object: Option<Object>,
    pod_sets: Option<pod_sets::Key>,
    /// For a Workload with no `object`, the hashes of its owners' UIDs.
    owners: Vec<u64>,
    bytes: usize,
    /// Whether a list is under way that has not had this object so far.
    unseen: bool,
}

pub struct Job {
    pub uid: String,
    pub record: Record,
    text: Arc<str>,
    is_suspended: bool,
    bytes: usize,
    unseen: bool,
    progress: Progress,
    judged_at: Option<Instant>,
}

impl Job {
    pub fn wrote(&mut self, value: &Annotation) {
        // A pass may have found something newer while the write was under way.
        if !self.record.wrote(value) {
            self.progress = Progress::Due;
        }
    }
}

/// Whether a job needs a diagnosis.
#[derive(PartialEq)]
enum Progress {
    Due,
    /// A pass has it, and nothing has changed since that began.
    Taken,
    /// It runs or has ended. That holds until it, its Workload or one of these Pods changes.
    Settled(Vec<u64>),
}

/// What one pass works on.
pub struct Input {
    pub types: Types,
    pub objects: BTreeMap<GroupKind, Vec<Object>>,
    pub jobs: Vec<DueJob>,
}

pub struct DueJob {
    pub reference: Reference,
    pub text: Arc<str>,
    pub is_suspended: bool,
    pub judged_at: Option<Instant>,
}

/// What a pass found out about one job.
pub struct Judgement {
    pub uid: String,
    pub draft: Option<Draft>,
    /// The Pods that it rests on, if only a change can overturn it.
    pub settled_by: Option<Vec<Reference>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Job,
    Context,
}

struct WatchedKind {
    role: Role,
    is_listed: bool,
}

#[derive(Default)]
pub struct Mirror {
    /// `None` until the cluster was asked what it serves.
    types: Option<Types>,
    kinds: BTreeMap<GroupKind, WatchedKind>,
    entries: BTreeMap<Reference, Entry>,
    jobs: BTreeMap<Reference, Job>,
    pod_sets: PodSets,
    bytes: usize,
    bytes_by_namespace: HashMap<String, usize>,
    left_out: BTreeSet<String>,
    changed_pods: HashSet<u64>,
    has_changed: bool,
    /// The jobs that have an annotation, and are no longer held.
    abandoned: Vec<Reference>,
}

impl Mirror {
    /// Sets the kinds that are watched. One that is new is not listed yet.
    pub fn set_kinds(&mut self, types: Types, kinds: &BTreeMap<GroupKind, Role>) {
        self.types = Some(types);
        self.kinds.retain(|kind, _| kinds.contains_key(kind));
        self.remove_all(|reference, _| !kinds.contains_key(&reference.kind));
        for (kind, &role) in kinds {
            let is_listed = false;
            self.kinds
                .entry(kind.clone())
                .or_insert(WatchedKind { role, is_listed });
        }
    }

    /// Gives the namespaces that were left out another chance. Every kind must be listed again.
    pub fn take_all_namespaces(&mut self) {
        self.left_out.clear();
        for kind in self.kinds.values_mut() {
            kind.is_listed = false;
        }
    }

    pub fn left_out(&self) -> &BTreeSet<String> {
        &self.left_out
    }

    pub fn is_left_out(&self, object: &Reference) -> bool {
        object
            .namespace
            .as_ref()
            .is_some_and(|namespace| self.left_out.contains(namespace))
    }

    /// Whether a job of this kind that is not held is known not to be queued.
    pub fn knows_all(&self, kind: &GroupKind) -> bool {
        self.types.is_some() && self.kinds.get(kind).is_none_or(|kind| kind.is_listed)
    }

    pub fn start_list(&mut self, kind: &GroupKind) {
        for (reference, entry) in &mut self.entries {
            entry.unseen |= reference.kind == *kind;
        }
        for (reference, job) in &mut self.jobs {
            job.unseen |= reference.kind == *kind;
        }
    }

    pub fn finish_list(&mut self, kind: &GroupKind) {
        self.remove_all(|reference, unseen| unseen && reference.kind == *kind);
        if let Some(kind) = self.kinds.get_mut(kind) {
            kind.is_listed = true;
        }
        self.has_changed = true;
    }

    /// Stores an object that is not a job.
    pub fn apply(&mut self, reference: Reference, content: &Content) {
        let (object, owners) = match content {
            Content::Trimmed(object) if !has_succeeded(object) => {
                (Some(object.clone()), Vec::new())
            }
            Content::Trimmed(object) => (None, owner_hashes(object)),
            Content::Owners(object) => (None, owner_hashes(object)),
        };
        if let Some(entry) = self.entries.get_mut(&reference)
            && entry.object == object
            && entry.owners == owners
        {
            entry.unseen = false;
            return;
        }
        self.remove(&reference, Some(content));
        let mut entry = Entry {
            bytes: ENTRY_BYTES + size_of_val(owners.as_slice()),
            object,
            pod_sets: None,
            owners,
            unseen: false,
        };
        let mut shared_bytes = 0;
        if let Some(object) = &mut entry.object {
            let mut own_size = object.size();
            if keys::is_workload(object) {
                own_size -= object.at("spec.podSets").size();
                let sharing = self.pod_sets.share(object);
                *object = sharing.workload;
                entry.pod_sets = Some(sharing.key);
                shared_bytes = sharing.added_bytes;
            }
            entry.bytes += own_size * BYTES_PER_NODE;
        }
        let bytes = entry.bytes + shared_bytes;
        self.entries.insert(reference.clone(), entry);
        self.charge(&reference, bytes);
    }

    /// Stores a job, with the annotation that it has.
    pub fn apply_job(&mut self, reference: Reference, content: &Content, stored: Option<&str>) {
        let object = match content {
            Content::Trimmed(object) if !has_succeeded(object) => object,
            _ => return self.remove(&reference, None),
        };
        let (uid, text) = (object.uid().unwrap_or_default(), text_of(object));
        if self.jobs.get(&reference).is_some_and(|job| job.uid != uid) {
            self.remove(&reference, None);
        }
        let job = self.jobs.entry(reference.clone()).or_insert(Job {
            uid: uid.to_owned(),
            record: Record::default(),
            text: Arc::default(),
            is_suspended: false,
            bytes: 0,
            unseen: false,
            progress: Progress::Due,
            judged_at: None,
        });
        job.unseen = false;
        if !job.record.observe(stored) && job.text == text {
            return;
        }
        let bytes = ENTRY_BYTES + text.len() + RECORD_BYTES.max(stored.map_or(0, str::len));
        let old_bytes = std::mem::replace(&mut job.bytes, bytes);
        job.text = text;
        job.is_suspended = is_suspended(object);
        job.progress = Progress::Due;
        self.has_changed = true;
        self.refund(&reference, old_bytes);
        self.charge(&reference, bytes);
    }

    /// Removes an object. If it is a Workload, `content` tells whose.
    pub fn remove(&mut self, reference: &Reference, content: Option<&Content>) {
        self.has_changed = true;
        if let Some(entry) = self.entries.remove(reference) {
            let freed = entry.pod_sets.map_or(0, |key| self.pod_sets.release(&key));
            self.refund(reference, entry.bytes + freed);
        }
        if let Some(job) = self.jobs.remove(reference) {
            self.refund(reference, job.bytes);
            if job.record.has_annotation() {
                self.abandoned.push(reference.clone());
            }
        }
        let object = match content {
            Some(Content::Trimmed(object)) => object.value(),
            Some(Content::Owners(object)) => object,
            None => return,
        };
        for owner in object.at("metadata.ownerReferences").list() {
            let owner = Reference::owner(owner, reference.namespace.as_deref());
            if let Some(job) = self.jobs.get_mut(&owner) {
                job.progress = Progress::Due;
            }
        }
    }

    /// `test` is also told whether the object is unseen.
    fn remove_all(&mut self, test: impl Fn(&Reference, bool) -> bool) {
        let entries = self.entries.iter().map(|(key, entry)| (key, entry.unseen));
        let jobs = self.jobs.iter().map(|(key, job)| (key, job.unseen));
        let mut gone = Vec::new();
        for (reference, unseen) in entries.chain(jobs) {
            if test(reference, unseen) {
                gone.push(reference.clone());
            }
        }
        for reference in &gone {
            self.remove(reference, None);
        }
        // Whose Workloads they were is not known here.
        if gone.iter().any(|one| one.kind == keys::workload_kind()) {
            for job in self.jobs.values_mut() {
                job.progress = Progress::Due;
            }
        }
    }

    fn charge(&mut self, reference: &Reference, bytes: usize) {
        self.bytes += bytes;
        if let Some(namespace) = &reference.namespace {
            *self
                .bytes_by_namespace
                .entry(namespace.clone())
                .or_default() += bytes;
        }
        while self.bytes > BUDGET {
            let largest = self
                .bytes_by_namespace
                .iter()
                .max_by_key(|(_, bytes)| **bytes);
            let Some((namespace, &bytes)) = largest else {
                return;
            };
            let namespace = namespace.clone();
            warn!(
                namespace,
                bytes, "too much is queued; this namespace gets no verdicts"
            );
            self.remove_all(|reference, _| reference.namespace.as_ref() == Some(&namespace));
            self.left_out.insert(namespace);
        }
    }

    fn refund(&mut self, reference: &Reference, bytes: usize) {
        self.bytes -= bytes;
        if let Some(namespace) = &reference.namespace
            && let Some(total) = self.bytes_by_namespace.get_mut(namespace)
        {
            *total -= bytes;
            if *total == 0 {
                self.bytes_by_namespace.remove(namespace);
            }
        }
    }

    pub fn note_changed_pod(&mut self, pod: &Reference) {
        if !self.jobs.is_empty() {
            self.changed_pods.insert(hash(pod));
        }
    }

    pub fn job(&mut self, job: &Reference) -> Option<&mut Job> {
        self.jobs.get_mut(job)
    }

    /// Whether a pass is called for: something has changed since the last call, or a correction
    /// waits to be confirmed.
    pub fn take_change(&mut self, now: Instant) -> bool {
        let changed_pods = std::mem::take(&mut self.changed_pods);
        for job in self.jobs.values_mut() {
            let has_changed_pod = match &job.progress {
                Progress::Settled(pods) => pods.iter().any(|pod| changed_pods.contains(pod)),
                Progress::Due | Progress::Taken => false,
            };
            if has_changed_pod || job.record.awaits_confirmation(now) {
                job.progress = Progress::Due;
                self.has_changed = true;
            }
        }
        std::mem::take(&mut self.has_changed)
    }

    /// The input for a pass, unless no job is due or a list is still missing.
    pub fn take_input(&mut self, now: Instant) -> Option<Input> {
        let is_awaited = |kind: &WatchedKind| kind.role == Role::Context && !kind.is_listed;
        if self.kinds.values().any(is_awaited) {
            return None;
        }
        let mut objects = BTreeMap::new();
        for (kind, watched) in &self.kinds {
            if watched.role == Role::Context {
                objects.insert(kind.clone(), Vec::new());
            }
        }
        let mut without_verdict = HashSet::new();
        for (reference, entry) in &self.entries {
            if let Some(of_kind) = objects.get_mut(&reference.kind) {
                of_kind.extend(entry.object.clone());
            }
            for owner in &entry.owners {
                without_verdict.insert((&reference.namespace, *owner));
            }
        }
        let mut jobs = Vec::new();
        for (reference, job) in &mut self.jobs {
            if without_verdict.contains(&(&reference.namespace, hash(job.uid.as_str()))) {
                job.record.judge(None, now);
            } else if !matches!(job.progress, Progress::Settled(_)) {
                job.progress = Progress::Taken;
                jobs.push(DueJob {
                    reference: reference.clone(),
                    text: job.text.clone(),
                    is_suspended: job.is_suspended,
                    judged_at: job.judged_at,
                });
            }
        }
        if jobs.is_empty() {
            return None;
        }
        let types = self.types.clone()?;
        Some(Input {
            types,
            objects,
            jobs,
        })
    }

    pub fn judge(&mut self, reference: &Reference, judgement: Judgement, now: Instant) {
        let Some(job) = self.jobs.get_mut(reference) else {
            return;
        };
        if job.uid != judgement.uid {
            return;
        }
        job.record.judge(judgement.draft.as_ref(), now);
        job.judged_at = Some(now);
        if job.progress == Progress::Taken
            && let Some(pods) = judgement.settled_by
        {
            job.progress = Progress::Settled(pods.iter().map(hash).collect());
        }
    }

    /// The jobs whose annotation is to be corrected now.
    pub fn take_corrections(&mut self) -> Vec<Reference> {
        let mut due = std::mem::take(&mut self.abandoned);
        for (reference, job) in &self.jobs {
            if job.record.correction().is_some() {
                due.push(reference.clone());
            }
        }
        due
    }
}

fn text_of(object: &Object) -> Arc<str> {
    serde_json::to_string(object).unwrap_or_default().into()
}

fn owner_hashes(object: &Value) -> Vec<u64> {
    let owners = object.at("metadata.ownerReferences").list().iter();
    owners.map(|owner| hash(owner["uid"].str())).collect()
}

fn hash(value: &(impl Hash + ?Sized)) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

#[cfg(test)]
mod tests;
