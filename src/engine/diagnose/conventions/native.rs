//! Kubernetes' own kinds, where they are older than the conventions or say more than their conditions do.

use super::replicas::to_update;
use super::sign::{FAILED, Sign};
use crate::base::object::Object;
use crate::base::text::count;
use crate::base::value::Value;
use crate::engine::model::{Finding, State};

/// A verdict, or `None` where the conventions give the right one.
pub fn verdict(object: &Object) -> Option<Finding> {
    match (object.group(), object.kind()) {
        ("", "Node") => node(object),
        ("", "PersistentVolume") if object["status"]["phase"].str() == "Released" => {
            Some(Finding::new(
                State::Blocked,
                "Status",
                "its claim is gone, and no other can bind until it is reclaimed",
            ))
        }
        ("", "Service") if object["spec"]["type"].str() == "LoadBalancer" => load_balancer(object),
        ("networking.k8s.io", "Ingress") => load_balancer(object),
        ("apps", "Deployment") => deployment(object),
        ("apps", "StatefulSet" | "DaemonSet") => first_step_of_update(object),
        ("batch", "CronJob") => Some(cron_job(&object["status"])),
        ("policy", "PodDisruptionBudget") => disruption_budget(object),
        _ => None,
    }
}

fn quoting(state: State, holder: &Value) -> Finding {
    Finding::new(
        state,
        "Status",
        Sign::new(FAILED, holder["reason"].str(), holder["message"].str()).text(),
    )
}

fn number(status: &Value, key: &str) -> i64 {
    status[key].int().unwrap_or(0)
}

fn node(node: &Object) -> Option<Finding> {
    let ready = node.condition("Ready");
    if !ready.is_null() && !ready["status"].is_true() {
        return Some(quoting(State::Failed, ready));
    }
    node["spec"]["unschedulable"]
        .is_true()
        .then(|| Finding::new(State::Suspended, "Status", "cordoned: it takes no new Pods"))
}

fn load_balancer(object: &Object) -> Option<Finding> {
    let addresses = object["status"].get("loadBalancer")?["ingress"].list();
    let addresses: Value = addresses
        .iter()
        .map(|address| address["hostname"].or(&address["ip"]).clone())
        .collect();
    Some(match addresses.is_empty() {
        true => Finding::new(State::Progressing, "Status", "it has no address yet"),
        false => Finding::new(
            State::Ready,
            "Status",
            format!("its address is {addresses}"),
        ),
    })
}

/// Pods that break after their rollout set off no deadline, and would be Progressing for ever.
fn deployment(deployment: &Object) -> Option<Finding> {
    let status = &deployment["status"];
    let rolled_out =
        deployment.condition("Progressing")["reason"].str() == "NewReplicaSetAvailable";
    let is_down = deployment.condition("Available")["status"].is_false()
        && number(status, "availableReplicas") == 0;
    let wanted = deployment["spec"]["replicas"].int().unwrap_or(1);
    (rolled_out && is_down).then(|| {
        Finding::new(
            State::Failed,
            "Status",
            format!("0 of {wanted} replicas available, and no rollout is under way"),
        )
    })
}

/// Counts of zero are left out, so an update that has replaced no Pod yet shows only by what is absent.
fn first_step_of_update(object: &Object) -> Option<Finding> {
    let status = &object["status"];
    let wanted = object["spec"]["replicas"]
        .or(&status["desiredNumberScheduled"])
        .int()?;
    let is_updating =
        status["updateRevision"] != status["currentRevision"] || object.kind() == "DaemonSet";
    let none_updated = status["updatedReplicas"]
        .or(&status["updatedNumberScheduled"])
        .is_null();
    let ready = status["readyReplicas"]
        .or(&status["numberReady"])
        .int()
        .unwrap_or(0);
    (is_updating && none_updated && to_update(object, wanted) > 0).then(|| {
        Finding::new(
            State::Progressing,
            "Status",
            format!("0 of {wanted} replicas updated, {ready} ready"),
        )
    })
}

fn cron_job(status: &Value) -> Finding {
    let (scheduled, succeeded) = (
        status["lastScheduleTime"].time(),
        status["lastSuccessfulTime"].time(),
    );
    match (status["active"].list().len(), scheduled) {
        (0, None) => Finding::new(State::Waiting, "Status", "it has not run yet"),
        (0, Some(at)) if succeeded < scheduled => Finding::new(
            State::Failed,
            "Status",
            format!("its run of {at} did not succeed"),
        ),
        (0, _) => Finding::new(State::Ready, "Status", "its last run succeeded"),
        (active, _) => Finding::new(
            State::Running,
            "Status",
            format!("{} active", count(active, "Job")),
        ),
    }
}

fn disruption_budget(budget: &Object) -> Option<Finding> {
    let (status, allowed) = (&budget["status"], budget.condition("DisruptionAllowed"));
    let (healthy, needed) = (
        status["currentHealthy"].int()?,
        status["desiredHealthy"].int()?,
    );
    let counts = format!("{healthy} healthy of the {needed} that it needs");
    Some(match number(status, "disruptionsAllowed") {
        _ if allowed["reason"].str() == "SyncFailed" => quoting(State::Failed, allowed),
        _ if healthy < needed => Finding::new(State::Failed, "Status", counts),
        _ if status["expectedPods"].int() == Some(0) => {
            Finding::new(State::Ready, "Status", "it selects no Pods")
        }
        0 => Finding::new(
            State::Ready,
            "Status",
            format!("{counts}, so none may be evicted"),
        ),
        spare => Finding::new(
            State::Ready,
            "Status",
            format!("{counts}; {spare} may be evicted"),
        ),
    })
}
