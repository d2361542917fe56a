//! Kubernetes' own kinds that are older than the conventions, or say more than their conditions do.

use super::evidence::{Assessment, Evidence};
use super::replicas;
use super::words::reason_code;
use crate::base::object::Object;
use crate::base::text::count;
use crate::base::value::Value;
use crate::engine::model::{Finding, State};

/// `None` where the conventions give the right finding.
pub fn finding(object: &Object) -> Option<Finding> {
    match (object.group(), object.kind()) {
        ("", "Node") => node(object),
        ("", "PersistentVolume") => persistent_volume(object),
        ("", "Service") if object["spec"]["type"].str() == "LoadBalancer" => load_balancer(object),
        ("networking.k8s.io", "Ingress") => load_balancer(object),
        ("apps", "Deployment") => deployment(object),
        ("apps", "StatefulSet" | "DaemonSet") => first_step_of_update(object),
        ("batch", "CronJob") => Some(cron_job(&object["status"])),
        ("policy", "PodDisruptionBudget") => disruption_budget(object),
        _ => None,
    }
}

/// A failure in the words of a condition: `message (Reason)`.
fn failure(condition: &Value, usual_reason: &str) -> Finding {
    let given = condition["reason"].str();
    let reason = reason_code(given).unwrap_or(usual_reason.to_owned());
    Evidence::new(Assessment::FAILED, reason, given)
        .with_message(condition["message"].str())
        .into_finding()
}

fn node(node: &Object) -> Option<Finding> {
    if node["spec"]["unschedulable"].is_true() {
        let message = "cordoned: it takes no new Pods";
        return Some(Finding::new(State::Suspended, "Cordoned", message));
    }
    None
}

fn persistent_volume(volume: &Object) -> Option<Finding> {
    if volume["status"]["phase"].str() != "Released" {
        return None;
    }
    let message = "its claim is gone, and no other can bind until it is reclaimed";
    Some(Finding::blocked("Released", message))
}

fn load_balancer(object: &Object) -> Option<Finding> {
    let mut addresses = Vec::new();
    for ingress in object["status"].get("loadBalancer")?["ingress"].list() {
        addresses.push(ingress["hostname"].or(&ingress["ip"]).clone());
    }
    if addresses.is_empty() {
        return Some(Finding::new(
            State::Progressing,
            "NoAddress",
            "it has no address yet",
        ));
    }
    let message = format!("its address is {}", Value::from(addresses));
    Some(Finding::new(State::Ready, "AddressAssigned", message))
}

/// A Deployment whose Pods all broke after its rollout. That sets off no deadline, so by its
/// conditions it would be Progressing for ever.
fn deployment(deployment: &Object) -> Option<Finding> {
    let is_rolled_out =
        deployment.condition("Progressing")["reason"].str() == "NewReplicaSetAvailable";
    let available = deployment.condition("Available");
    let available_replicas = deployment["status"]["availableReplicas"].int().unwrap_or(0);
    if !is_rolled_out || !available["status"].is_false() || available_replicas != 0 {
        return None;
    }
    let wanted = deployment["spec"]["replicas"].int().unwrap_or(1);
    let reason = reason_code(available["reason"].str()).unwrap_or("NotAvailable".to_owned());
    let message = format!("0 of {wanted} replicas available, and no rollout is under way");
    Some(Finding::new(State::Failed, reason, message))
}

/// An update that has replaced no Pod yet. Counts of zero are left out of a status, so this shows
/// only by what is absent.
fn first_step_of_update(object: &Object) -> Option<Finding> {
    let status = &object["status"];
    let wanted = object["spec"]["replicas"]
        .or(&status["desiredNumberScheduled"])
        .int()?;
    // A DaemonSet's status names no revisions.
    let may_be_updating =
        status["updateRevision"] != status["currentRevision"] || object.kind() == "DaemonSet";
    let updated = status["updatedReplicas"].or(&status["updatedNumberScheduled"]);
    if !may_be_updating || !updated.is_null() || replicas::to_update(object, wanted) <= 0 {
        return None;
    }
    let ready = status["readyReplicas"]
        .or(&status["numberReady"])
        .int()
        .unwrap_or(0);
    Some(replicas::not_updated(0, ready, wanted).into_finding())
}

fn cron_job(status: &Value) -> Finding {
    let active = status["active"].list().len();
    if active > 0 {
        let message = format!("{} active", count(active, "Job"));
        return Finding::new(State::Running, "JobsActive", message);
    }
    let Some(scheduled) = status["lastScheduleTime"].time() else {
        return Finding::waiting("NotYetRun", "it has not run yet");
    };
    if status["lastSuccessfulTime"].time() < Some(scheduled) {
        let message = format!("its run of {scheduled} did not succeed");
        return Finding::new(State::Failed, "LastRunFailed", message);
    }
    Finding::new(State::Ready, "LastRunSucceeded", "its last run succeeded")
}

fn disruption_budget(budget: &Object) -> Option<Finding> {
    let status = &budget["status"];
    let healthy = status["currentHealthy"].int()?;
    let needed = status["desiredHealthy"].int()?;
    let allowed = budget.condition("DisruptionAllowed");
    if allowed["reason"].str() == "SyncFailed" {
        return Some(failure(allowed, "SyncFailed"));
    }
    let counts = format!("{healthy} healthy of the {needed} that it needs");
    if healthy < needed {
        return Some(Finding::new(State::Failed, "InsufficientPods", counts));
    }
    if status["expectedPods"].int() == Some(0) {
        return Some(Finding::new(State::Ready, "NoPods", "it selects no Pods"));
    }
    Some(match status["disruptionsAllowed"].int().unwrap_or(0) {
        0 => Finding::new(
            State::Ready,
            "NoDisruptionAllowed",
            format!("{counts}, so none may be evicted"),
        ),
        spare => Finding::new(
            State::Ready,
            "SufficientPods",
            format!("{counts}; {spare} may be evicted"),
        ),
    })
}
