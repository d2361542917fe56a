//! Kubernetes' own kinds, where they are older than the conventions or say more than their conditions do.

use super::replicas::to_update;
use super::sign::{FAILED, Sign};
use super::words::{Tone, tone};
use crate::base::object::Object;
use crate::base::text::{count, shell_word};
use crate::base::value::Value;
use crate::engine::model::{State, Verdict};

/// A verdict, or `None` where the conventions give the right one.
pub fn verdict(object: &Object) -> Option<Verdict> {
    match (object.group(), object.kind()) {
        ("", "Pod") => pod(object),
        ("", "Node") => node(object),
        ("", "PersistentVolume") if object["status"]["phase"].str() == "Released" => {
            Some(Verdict::new(
                State::Blocked,
                "its claim is gone, and no other can bind until it is reclaimed",
            ))
        }
        ("", "Service") if object["spec"]["type"].str() == "LoadBalancer" => load_balancer(object),
        ("networking.k8s.io", "Ingress") => load_balancer(object),
        ("apps", "Deployment") => deployment(object),
        ("apps", "StatefulSet" | "DaemonSet") => first_step_of_update(object),
        ("batch", "Job") => job(object),
        ("batch", "CronJob") => Some(cron_job(&object["status"])),
        ("policy", "PodDisruptionBudget") => disruption_budget(object),
        _ => None,
    }
}

fn quoting(state: State, holder: &Value) -> Verdict {
    Verdict::new(
        state,
        Sign::new(FAILED, holder["reason"].str(), holder["message"].str()).text(),
    )
}

fn number(status: &Value, key: &str) -> i64 {
    status[key].int().unwrap_or(0)
}

fn pod(pod: &Object) -> Option<Verdict> {
    let status = &pod["status"];
    let containers = || {
        status["initContainerStatuses"]
            .list()
            .iter()
            .chain(status["containerStatuses"].list())
    };
    let broken = || containers().find_map(|container| broken_container(pod, container));
    let (scheduled, ready) = (pod.condition("PodScheduled"), pod.condition("Ready"));
    Some(match status["phase"].non_empty_str()? {
        "Succeeded" => Verdict::new(State::Finished, "every container exited with 0"),
        "Failed" if status["message"].is_empty() => {
            broken().unwrap_or_else(|| quoting(State::Failed, status))
        }
        "Failed" => quoting(State::Failed, status),
        "Unknown" => Verdict::new(State::Unknown, "its node does not report on it"),
        _ if scheduled["status"].is_false() => quoting(State::Waiting, scheduled),
        "Running" if ready["status"].is_true() => {
            let restarts = containers()
                .map(|one| number(one, "restartCount"))
                .fold(0, i64::saturating_add);
            let restarts = usize::try_from(restarts)
                .ok()
                .filter(|restarts| *restarts > 0);
            Verdict::new(
                State::Running,
                restarts.map_or("ready".into(), |n| {
                    format!("ready, after {}", count(n, "restart"))
                }),
            )
        }
        _ => broken().unwrap_or_else(|| match ready["message"].non_empty_str() {
            Some(_) => quoting(State::Progressing, ready),
            None => Verdict::new(State::Progressing, "its containers are not ready"),
        }),
    })
}

fn broken_container(pod: &Object, container: &Value) -> Option<Verdict> {
    let (name, waiting) = (container["name"].str(), &container["state"]["waiting"]);
    let exit = |state: &Value| {
        let ended = &state["terminated"];
        let code = ended["exitCode"].int().filter(|code| *code != 0)?;
        Some(
            Sign::new(
                FAILED,
                ended["reason"].str(),
                &format!("exited with {code}"),
            )
            .text(),
        )
    };
    let logs = |flag: &str| {
        let namespace = pod
            .namespace()
            .map(|namespace| format!(" -n {}", shell_word(namespace)))
            .unwrap_or_default();
        format!(
            "kubectl logs{namespace} {} -c {}{flag}",
            shell_word(pod.name()),
            shell_word(name)
        )
    };
    if let Some(exit) = exit(&container["state"]) {
        return Some(
            Verdict::new(State::Failed, format!("container {name} {exit}")).then(logs("")),
        );
    }
    let is_stuck = tone(waiting["reason"].str()) == Tone::Bad;
    is_stuck.then(|| {
        match exit(&container["lastState"])
            .filter(|_| waiting["reason"].str() == "CrashLoopBackOff")
        {
            Some(exit) => Verdict::new(
                State::Failed,
                format!("container {name} keeps crashing; it last {exit}"),
            )
            .then(logs(" --previous")),
            None => Verdict::new(
                State::Failed,
                format!(
                    "container {name}: {}",
                    quoting(State::Failed, waiting).message
                ),
            ),
        }
    })
}

fn node(node: &Object) -> Option<Verdict> {
    let ready = node.condition("Ready");
    if !ready.is_null() && !ready["status"].is_true() {
        return Some(quoting(State::Failed, ready));
    }
    node["spec"]["unschedulable"]
        .is_true()
        .then(|| Verdict::new(State::Suspended, "cordoned: it takes no new Pods"))
}

fn load_balancer(object: &Object) -> Option<Verdict> {
    let addresses = object["status"].get("loadBalancer")?["ingress"].list();
    let addresses: Value = addresses
        .iter()
        .map(|address| address["hostname"].or(&address["ip"]).clone())
        .collect();
    Some(match addresses.is_empty() {
        true => Verdict::new(State::Progressing, "it has no address yet"),
        false => Verdict::new(State::Ready, format!("its address is {addresses}")),
    })
}

/// Pods that break after their rollout set off no deadline, and would be Progressing for ever.
fn deployment(deployment: &Object) -> Option<Verdict> {
    let status = &deployment["status"];
    let rolled_out =
        deployment.condition("Progressing")["reason"].str() == "NewReplicaSetAvailable";
    let is_down = deployment.condition("Available")["status"].is_false()
        && number(status, "availableReplicas") == 0;
    let wanted = deployment["spec"]["replicas"].int().unwrap_or(1);
    (rolled_out && is_down).then(|| {
        Verdict::new(
            State::Failed,
            format!("0 of {wanted} replicas available, and no rollout is under way"),
        )
    })
}

/// Counts of zero are left out, so an update that has replaced no Pod yet shows only by what is absent.
fn first_step_of_update(object: &Object) -> Option<Verdict> {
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
        Verdict::new(
            State::Progressing,
            format!("0 of {wanted} replicas updated, {ready} ready"),
        )
    })
}

fn job(job: &Object) -> Option<Verdict> {
    let status = &job["status"];
    if let Some(failure) = job
        .true_condition("Failed")
        .or(job.true_condition("FailureTarget"))
    {
        return Some(quoting(State::Failed, failure));
    }
    let counts = ["active", "succeeded", "failed"]
        .into_iter()
        .filter(|key| number(status, key) > 0);
    let counts: Vec<String> = counts.map(|key| format!("{} {key}", status[key])).collect();
    let pods = if counts.is_empty() {
        "it has no Pods".to_owned()
    } else {
        format!("Pods: {}", counts.join(", "))
    };
    Some(match (number(status, "active"), status["ready"].int()) {
        _ if job
            .true_condition("Complete")
            .or(job.true_condition("SuccessCriteriaMet"))
            .is_some() =>
        {
            Verdict::new(State::Finished, pods)
        }
        (0, _) => Verdict::new(State::Progressing, pods),
        (_, Some(0)) => Verdict::new(State::Progressing, format!("{pods}; none is ready")),
        _ => Verdict::new(State::Running, pods),
    })
}

fn cron_job(status: &Value) -> Verdict {
    let (scheduled, succeeded) = (
        status["lastScheduleTime"].time(),
        status["lastSuccessfulTime"].time(),
    );
    match (status["active"].list().len(), scheduled) {
        (0, None) => Verdict::new(State::Waiting, "it has not run yet"),
        (0, Some(at)) if succeeded < scheduled => {
            Verdict::new(State::Failed, format!("its run of {at} did not succeed"))
        }
        (0, _) => Verdict::new(State::Ready, "its last run succeeded"),
        (active, _) => Verdict::new(State::Running, format!("{} active", count(active, "Job"))),
    }
}

fn disruption_budget(budget: &Object) -> Option<Verdict> {
    let (status, allowed) = (&budget["status"], budget.condition("DisruptionAllowed"));
    let (healthy, needed) = (
        status["currentHealthy"].int()?,
        status["desiredHealthy"].int()?,
    );
    let counts = format!("{healthy} healthy of the {needed} that it needs");
    Some(match number(status, "disruptionsAllowed") {
        _ if allowed["reason"].str() == "SyncFailed" => quoting(State::Failed, allowed),
        _ if healthy < needed => Verdict::new(State::Failed, counts),
        _ if status["expectedPods"].int() == Some(0) => {
            Verdict::new(State::Ready, "it selects no Pods")
        }
        0 => Verdict::new(State::Ready, format!("{counts}, so none may be evicted")),
        spare => Verdict::new(State::Ready, format!("{counts}; {spare} may be evicted")),
    })
}
