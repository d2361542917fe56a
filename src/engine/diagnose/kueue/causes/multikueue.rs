//! MultiKueue, which offers a job to worker clusters and runs it in the first that admits it.
//!
//! This cluster has only a copy of the job's status. Its Pods, and the reason why a worker does not
//! admit it, are in the worker alone.

use super::{Case, detail};
use crate::base::reference::Reference;
use crate::base::text::{and_list, first_few, shell_word, time};
use crate::base::value::Value;
use crate::engine::diagnose::kueue::keys::MULTIKUEUE_CONTROLLER;
use crate::engine::model::{Finding, State};

/// A job may wait its turn in a busy worker. After this long we no longer promise that it starts.
const DISPATCH_MINUTES: i64 = 6 * 60;
/// How long its Pods may take to start on the worker, before that is odd.
const START_MINUTES: i64 = 10;
const WORKERS_NAMED: usize = 4;

/// Whether the job is MultiKueue's to run, for users who cannot read the check.
pub fn manages(case: &Case<'_>) -> bool {
    let spec = match case.family.job() {
        Some(job) => &job["spec"],
        None => &Value::Null,
    };
    let manager = spec["managedBy"].or(spec.at("runPolicy.managedBy"));
    manager.str() == MULTIKUEUE_CONTROLLER || !nominated(case).is_empty()
}

fn nominated<'a>(case: &Case<'a>) -> &'a [Value] {
    case.workload["status"]["nominatedClusterNames"].list()
}

/// The finding on MultiKueue's check while it is Pending.
pub fn not_taken(case: &Case<'_>, check: &Value) -> Finding {
    let mut workers = Vec::new();
    for name in nominated(case).iter().map(Value::str) {
        workers.push(match disconnection(case, name) {
            Some(_) => format!("{name} (not connected)"),
            None => name.to_owned(),
        });
    }
    let offer = match workers.as_slice() {
        [] => "has nominated no worker cluster for it".to_owned(),
        [only] => format!("waits for worker cluster {only} to admit it"),
        _ => format!(
            "waits for one of the worker clusters {} to admit it",
            and_list(&first_few(workers, WORKERS_NAMED))
        ),
    };
    let mut message = format!(
        "it has quota in {}, and MultiKueue (check {}) {offer}",
        case.route().cluster_title(),
        check["name"]
    );
    let since = check["lastTransitionTime"].time();
    if let Some(since) = since {
        message += &format!(", for {} so far", time::age(since, case.now()));
    }
    message += &detail(&check["message"]);
    let state = if case.minutes_since(since) < DISPATCH_MINUTES {
        State::Waiting
    } else {
        State::Unknown
    };
    let finding = Finding::new(state, "AdmissionCheckPending", message)
        .with_label("no worker has admitted it");
    match nominated(case).first() {
        Some(worker) => finding
            .advise("Only a worker knows whether it is busy or can never fit the job. Ask each, by your context for it:")
            .run(command_on(worker.str(), &Reference::of(case.workload))),
        // Older releases offer a job to all workers, and record none.
        None => finding
            .advise(
                "If that lasts, an admin should look for a copy of its Workload on each worker, and \
                 else read Kueue's log. The workers:",
            )
            .run("kubectl precis get multikueueclusters"),
    }
}

/// The finding on a Workload that a worker has admitted.
pub fn on_worker_cluster(case: &Case<'_>) -> Option<Finding> {
    let worker = case.workload["status"]["clusterName"].non_empty_str()?;
    let admitted = case.workload.condition("Admitted");
    let sent = format!(
        "admitted by {}{} and sent to worker cluster {worker}",
        case.route().cluster_title(),
        case.ago(admitted)
    );
    let lost = disconnection(case, worker);
    let is_running = is_running(case);
    let finding = if let Some(why) = lost {
        let message = format!("{sent}, which is not connected{why}");
        Finding::new(State::Unknown, "WorkerNotConnected", message)
            .with_label(format!("cluster {worker} is not connected"))
            .advise("The status here is out of date. Ask the worker, by your context for it:")
    } else if is_running {
        // Kueue leaves the last status in place while it waits for a lost worker to come back.
        let message = match case.read("MultiKueueCluster", worker) {
            Some(_) => format!("{sent}, where its Pods run"),
            None => format!(
                "{sent}, which last reported that its Pods run; whether it is still connected \
                 could not be read"
            ),
        };
        Finding::new(State::Running, "OnWorkerCluster", message)
            .with_label(format!("on cluster {worker}"))
            .advise("To see its Pods, by your context for the worker:")
    } else {
        let state = if case.minutes_since(admitted["lastTransitionTime"].time()) < START_MINUTES {
            State::Progressing
        } else {
            State::Unknown
        };
        let message = format!("{sent}, where its Pods are not all ready");
        Finding::new(state, "OnWorkerCluster", message)
            .with_label(format!("not ready on cluster {worker}"))
            .advise("Only the worker knows why. Ask it, by your context for it:")
    };
    Some(finding.run(command_on(worker, &case.family.job_ref)))
}

/// MultiKueue copies the job's status back, and that is more current than `PodsReady`.
fn is_running(case: &Case<'_>) -> bool {
    let are_pods_ready = case.workload.true_condition("PodsReady").is_some();
    let Some(job) = case.family.job() else {
        return are_pods_ready;
    };
    let status = &job["status"];
    if let Some(ready) = status["ready"].int() {
        return ready > 0 && Some(ready) >= status["active"].int();
    }
    match case.family.context.own_finding(job).state {
        State::Running | State::Ready => true,
        State::Unknown => are_pods_ready,
        _ => false,
    }
}

/// Why Kueue cannot reach a worker, as the end of a sentence. `None` unless it is known not to.
fn disconnection(case: &Case<'_>, worker: &str) -> Option<String> {
    let cluster = case.read("MultiKueueCluster", worker)?;
    let active = cluster.condition("Active");
    if !active["status"].is_false() {
        return None;
    }
    Some(detail(&active["message"]))
}

/// A worker's copy of a job or a Workload has the same namespace and name.
fn command_on(worker: &str, object: &Reference) -> String {
    object.command("precis", &format!("--context={}", shell_word(worker)))
}
