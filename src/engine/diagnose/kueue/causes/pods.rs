//! Pods that cannot start, and how Pods are summed up.

use std::collections::BTreeMap;

use super::{Finding, placement, quoting};
use crate::base::object::Object;
use crate::base::reference::Reference;
use crate::base::text::shell_word;
use crate::base::value::Value;
use crate::engine::diagnose::events;
use crate::engine::snapshot::Reader;

pub fn is_live(pod: &Object) -> bool {
    !matches!(pod["status"]["phase"].str(), "Succeeded" | "Failed")
        && pod["metadata"]["deletionTimestamp"].is_null()
}

fn containers(pod: &Object) -> impl Iterator<Item = &Value> {
    pod["status"]["initContainerStatuses"]
        .list()
        .iter()
        .chain(pod["status"]["containerStatuses"].list())
}

/// Running, and not known to be unready.
pub fn is_up(pod: &Object) -> bool {
    is_live(pod)
        && pod["status"]["phase"].str() == "Running"
        && !pod.condition("Ready")["status"].is_false()
}

/// Why a container cannot run. Between two back-offs a crash loop shows only in its restarts.
fn fault(container: &Value) -> Option<&str> {
    let (waiting, restarts) = (
        container.at("state.waiting.reason").str(),
        container["restartCount"].int(),
    );
    let has_failed = |state: &str| {
        container[state]["terminated"]["exitCode"]
            .int()
            .is_some_and(|code| code != 0)
    };
    let is_looping = has_failed("state") && restarts > Some(0)
        || has_failed("lastState")
            && restarts > Some(2)
            && container["ready"].is_false()
            && container["state"]["terminated"].is_null();
    let is_stuck = ["BackOff", "Err", "Invalid"]
        .iter()
        .any(|word| waiting.contains(word));
    is_stuck
        .then_some(waiting)
        .or(is_looping.then_some("CrashLoopBackOff"))
}

fn stuck_container(pod: &Object) -> Option<&Value> {
    containers(pod).find(|container| is_live(pod) && fault(container).is_some())
}

fn is_unschedulable(pod: &Object) -> bool {
    let scheduled = pod.condition("PodScheduled");
    scheduled["status"].is_false() && scheduled["reason"].str() == "Unschedulable"
}

/// One word for a Pod, as in the STATUS of `kubectl get pods`.
pub fn status(pod: &Object) -> &str {
    match (stuck_container(pod), pod["status"]["phase"].non_empty_str()) {
        _ if !pod["metadata"]["deletionTimestamp"].is_null() => "Terminating",
        (Some(container), _) => fault(container).unwrap_or_default(),
        _ if is_unschedulable(pod) && is_live(pod) => "Unschedulable",
        _ if !pod["spec"]["schedulingGates"].is_empty() => "SchedulingGated",
        (None, Some("Running")) if !is_up(pod) => "NotReady",
        (None, phase) => phase.unwrap_or("Pending"),
    }
}

/// `2 Running, 1 Pending`.
pub fn tally<'a>(pods: impl IntoIterator<Item = &'a Object>) -> String {
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    pods.into_iter()
        .for_each(|pod| *counts.entry(status(pod)).or_default() += 1);
    counts
        .iter()
        .map(|(status, number)| format!("{number} {status}"))
        .collect::<Vec<_>>()
        .join(", ")
}

/// What is wrong with the worst of these Pods.
pub fn trouble(reader: &Reader<'_>, pods: &[Object]) -> Option<Finding> {
    let live = || pods.iter().filter(|pod| is_live(pod));
    let (pod, finding) = (live().find_map(|pod| Some((pod, stuck(pod, stuck_container(pod)?)))))
        .or_else(|| {
            live()
                .find(|pod| is_unschedulable(pod))
                .map(|pod| (pod, placement::unschedulable(reader, pod)))
        })
        .or_else(|| {
            live()
                .find(|pod| is_being_set_up(pod))
                .and_then(|pod| Some((pod, not_set_up(reader, pod)?)))
        })?;
    let others = live().filter(|other| status(other) == status(pod)).count() - 1;
    let others = if others > 0 {
        format!(" (and {others} more)")
    } else {
        String::new()
    };
    Some(finding.after(&format!("Pod {}{others} ", pod.name())))
}

fn is_being_set_up(pod: &Object) -> bool {
    pod["status"]["phase"].str() == "Pending" && pod["spec"]["nodeName"].non_empty_str().is_some()
}

/// The kubelet tells of a volume or a network that it cannot set up only in Events.
fn not_set_up(reader: &Reader<'_>, pod: &Object) -> Option<Finding> {
    let last = events::about(reader, pod)
        .ok()?
        .pop()
        .filter(|last| last.is_warning && last.reason != "FailedScheduling")?;
    // One failed try is common, and the next usually works.
    (last.count > 3 || last.message.contains("not found")).then(|| {
        Finding::blocked(
            &last.reason,
            format!("cannot start ({}): {}", last.reason, last.message),
        )
        .then("Create or repair what it names; the Pod then starts by itself.")
    })
}

fn stuck(pod: &Object, container: &Value) -> Finding {
    let waiting = container.at("state.waiting");
    let (reason, name) = (
        fault(container).unwrap_or_default(),
        container["name"].str(),
    );
    if reason.contains("Image") {
        let detail = if waiting["message"].str().starts_with("Back-off pulling") {
            String::new()
        } else {
            quoting(&waiting["message"])
        };
        Finding::blocked(reason, format!("cannot pull the image {} ({reason}){detail}", container["image"]))
            .then("Check the image's name and tag, and the Pod's imagePullSecrets. Push the image, or submit the job again with one that exists.")
    } else if reason == "CrashLoopBackOff" {
        let (last, restarts) = (
            exit(
                container
                    .at("state.terminated")
                    .or(container.at("lastState.terminated")),
            ),
            container["restartCount"].int().unwrap_or_default(),
        );
        Finding::blocked(
            reason,
            format!("keeps crashing ({reason}): container {name} {last}, and has restarted {restarts} times"),
        )
        .then("Its last log should say why:")
        .then(Reference::of(pod).command("logs", &format!("--container={} --previous", shell_word(name))))
    } else {
        Finding::blocked(
            reason,
            format!(
                "cannot start container {name} ({reason}){}",
                quoting(&waiting["message"])
            ),
        )
        .then("Create or correct what it names; the Pod then starts by itself.")
    }
}

fn exit(terminated: &Value) -> String {
    let reason = terminated["reason"]
        .non_empty_str()
        .filter(|reason| *reason != "Error")
        .map(|reason| format!(" ({reason})"));
    terminated["exitCode"].int().map_or_else(
        || "stopped".to_owned(),
        |code| format!("exited with code {code}{}", reason.unwrap_or_default()),
    )
}

/// Adds how the newest failed Pod ended, and the way to its log.
pub fn with_last_failure(mut finding: Finding, pods: &[Object]) -> Finding {
    let failed = pods
        .iter()
        .filter(|pod| pod["status"]["phase"].str() == "Failed");
    let Some(pod) = failed.max_by_key(|pod| (pod.created(), pod.name())) else {
        return finding;
    };
    let bad = containers(pod).find(|container| {
        container
            .at("state.terminated.exitCode")
            .int()
            .is_some_and(|code| code != 0)
    });
    let how = bad.map_or_else(
        || format!("failed{}", quoting(&pod["status"]["message"])),
        |container| exit(container.at("state.terminated")),
    );
    finding.verdict.message = format!(
        "{}; Pod {} {how}",
        finding.verdict.message.trim_end_matches('.'),
        pod.name()
    );
    finding
        .then("Its log should say why:")
        .then(Reference::of(pod).command("logs", "--all-containers"))
}
