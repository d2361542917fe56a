//! A Deployment's Pod that waits for quota which the same Deployment's other Pods hold.
//!
//! Kueue queues each Pod by itself, and a Deployment's Pods never end. So that quota does not become
//! free by waiting.

use std::collections::HashMap;
use std::rc::Rc;

use super::Case;
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::resources::exceeds;
use crate::base::text::count;
use crate::engine::diagnose::kueue::family::Family;
use crate::engine::diagnose::kueue::workload::Workload;
use crate::engine::diagnose::pods;
use crate::engine::diagnose::workloads::deployment::{max_unavailable, stop_one_first};
use crate::engine::model::{Finding, Link, Shortage};
use crate::engine::snapshot::{Query, Reader};

const REVISION: &str = "pod-template-hash";

/// Those of a Deployment's Pods that have quota, and are not on their way out.
#[derive(Default)]
struct Replicas {
    by_revision: HashMap<String, Revision>,
    /// What they hold of each flavor.
    held: HashMap<String, HashMap<String, f64>>,
}

#[derive(Clone, Copy, Default)]
struct Revision {
    pods: usize,
    is_starting: bool,
}

/// A Deployment, as its waiting Pod sees it.
struct Rollout {
    deployment: Object,
    replicas: Rc<Replicas>,
    /// How many of the replicas are of another revision than the waiting Pod.
    old: usize,
    /// Whether the Deployment is about to stop an old Pod, or will once a new one is ready.
    is_moving: bool,
}

/// Takes back the promise in a finding that waits for quota, if the Deployment is in its own way.
pub fn reconsider(case: &Case<'_>, finding: Finding) -> Finding {
    if finding.reason != "WaitingForQuota" {
        return finding;
    }
    let Some(rollout) = Rollout::of(case) else {
        return finding;
    };
    if rollout.is_moving {
        return finding;
    }
    let keeps_old_pods = rollout.old > 0 && max_unavailable(&rollout.deployment) == 0;
    let deployment = Reference::of(&rollout.deployment);
    let stop_one_first = stop_one_first(&rollout.deployment);
    let Some(room) = room_if_self_blocked(case, &rollout, &finding.shortages) else {
        if !keeps_old_pods {
            return finding;
        }
        return finding
            .advise("To go on in the quota that its old Pods hold, let it stop one of them first:")
            .run(stop_one_first);
    };

    let wanted = rollout.deployment["spec"]["replicas"].int().unwrap_or(1);
    let name = &deployment.name;
    let mut blocked = if keeps_old_pods && wanted <= room {
        let message = format!(
            "the rollout of Deployment {name} is deadlocked, as its {} the quota until a new one \
             is ready (maxUnavailable is 0)",
            if rollout.old == 1 {
                "old Pod keeps".to_owned()
            } else {
                format!("{} old Pods keep", rollout.old)
            }
        );
        Finding::blocked("RolloutDeadlock", message)
            .with_label("its own old Pods hold the quota")
            .advise("Waiting will not help. Let it stop one old Pod first:")
            .run(stop_one_first)
    } else {
        let message = format!(
            "Deployment {name} wants {}, and its queue can hold only {room}",
            count(wanted.max(0) as usize, "replica")
        );
        Finding::blocked("ReplicasExceedQuota", message)
            .with_label(format!("quota for {room} of {wanted} replicas"))
            .advise("Waiting will not help. Ask an admin for more quota, or scale it down:")
            .run(deployment.command("scale", &format!("--replicas={room}")))
    };
    blocked.shortages.clone_from(&finding.shortages);
    // The shortage is told first, but it is the Deployment that is at fault.
    let shortage = format!("a Pod {}", finding.root_cause().message);
    blocked
        .about(&rollout.deployment)
        .introduced_by(shortage, Link::Also)
}

impl Rollout {
    fn of(case: &Case<'_>) -> Option<Self> {
        let owner = case.owners().job.clone()?;
        if owner.kind != GroupKind::pod() {
            return None;
        }
        // Many users may not read Pods, and need not be told so for each Workload of a table.
        let reader = Reader::new(case.reader().snapshot);
        let namespace = case.workload.namespace();
        let all_pods = Query::all(GroupKind::pod()).within(namespace);
        if reader.snapshot.failure_of(&all_pods).is_some() {
            return None;
        }
        let pod = reader
            .get(GroupKind::pod(), namespace, &owner.name)
            .ok()??;
        let revision = pod.label(REVISION)?;
        // A ReplicaSet is named after its Deployment, which saves reading it.
        let replica_set = pod.controller()?["name"].str();
        let name = replica_set.strip_suffix(revision)?.strip_suffix('-')?;
        let kind = GroupKind::new("apps", "Deployment");
        let deployment = reader.get(kind, namespace, name).ok()??;

        let replicas = Replicas::of(case, &reader, &deployment);
        let new = replicas
            .by_revision
            .get(revision)
            .copied()
            .unwrap_or_default();
        let all: usize = replicas.by_revision.values().map(|one| one.pods).sum();
        let old = all - new.pods;
        let wanted = deployment["spec"]["replicas"].int().unwrap_or(1);
        let available = deployment["status"]["availableReplicas"].int().unwrap_or(0);
        let may_stop_one = available > wanted.saturating_sub(max_unavailable(&deployment));
        Some(Self {
            is_moving: old > 0 && (new.is_starting || may_stop_one),
            deployment,
            replicas,
            old,
        })
    }
}

impl Replicas {
    /// They are counted once for all the Deployment's Pods that wait.
    fn of(case: &Case<'_>, reader: &Reader<'_>, deployment: &Object) -> Rc<Self> {
        reader.memoize(&deployment.full_name(), |reader| {
            let context = case.family.context.reading(reader);
            let family = Family::of(&context, deployment);
            let mut live = HashMap::new();
            for pod in family.pods().as_deref().unwrap_or_default() {
                if pods::is_live(pod) {
                    live.insert(pod.uid(), pod);
                }
            }
            let mut replicas = Self::default();
            for workload in family.known_workloads() {
                let uid = workload.job_owner().unwrap_or_default()["uid"].as_str();
                if let Some(pod) = live.get(&uid)
                    && workload.holds_quota()
                {
                    replicas.add(pod, workload);
                }
            }
            replicas
        })
    }

    fn add(&mut self, pod: &Object, workload: &Workload) {
        let hash = pod.label(REVISION).unwrap_or_default();
        let revision = self.by_revision.entry(hash.to_owned()).or_default();
        revision.pods += 1;
        revision.is_starting |= !pods::is_up(pod);
        for flavor in workload.flavors() {
            let held = self.held.entry(flavor.to_owned()).or_default();
            for (resource, _) in workload.usage().iter() {
                *held.entry(resource.to_owned()).or_default() += workload.holds(flavor, resource);
            }
        }
    }

    fn holds(&self, flavor: &str, resource: &str) -> f64 {
        let held = self.held.get(flavor).and_then(|held| held.get(resource));
        held.copied().unwrap_or_default()
    }
}

/// How many Pods like the waiting one the queue could hold. `None` if that is unknown, or if the Pod
/// and all other replicas would fit once other jobs end.
fn room_if_self_blocked(case: &Case<'_>, rollout: &Rollout, shortages: &[Shortage]) -> Option<i64> {
    let quotas = case.quotas()?;
    let mut flavors: Vec<&str> = shortages.iter().map(|one| one.pool.as_str()).collect();
    flavors.dedup();
    let mut room = None;
    let mut has_room_for_next = false;
    for flavor in flavors {
        let mut is_self_blocked = false;
        let mut fitting = f64::INFINITY;
        for quota in quotas.iter().filter(|quota| quota.flavor == flavor) {
            let wanted = case.workload.least_request(&quota.resource);
            let capacity = quota.capacity?;
            let held = rollout.replicas.holds(flavor, &quota.resource);
            if wanted > 0.0 {
                is_self_blocked |= exceeds(wanted + held, capacity);
                // The small addend keeps 0.3 / 0.1 from being rounded down to 2.
                fitting = fitting.min((capacity / wanted + 1e-9).floor());
            }
        }
        has_room_for_next |= !is_self_blocked;
        room = Some(room.unwrap_or(0_i64).saturating_add(fitting as i64));
    }
    let replicas = rollout.deployment["spec"]["replicas"].int().unwrap_or(1);
    room.filter(|room| !has_room_for_next || *room < replicas)
}
