//! Pods that cannot be made, placed or started.

use super::{Finding, quoting};
use crate::events;
use crate::kueue::amounts::{Amounts, exceeds, spell};
use crate::kueue::family::Family;
use crate::kueue::names::Named;
use crate::object::{GroupKind, Object};
use crate::printer::State;
use crate::selector::Selector;
use crate::snapshot::{Query, Reader};
use crate::text::{quantity, shell_word};
use crate::value::Value;

pub fn is_live(pod: &Object) -> bool {
    !matches!(pod["status"]["phase"].str(), "Succeeded" | "Failed") && pod["metadata"]["deletionTimestamp"].is_null()
}

fn containers(pod: &Object) -> impl Iterator<Item = &Value> {
    pod["status"]["initContainerStatuses"].list().iter().chain(pod["status"]["containerStatuses"].list())
}

fn stuck_container(pod: &Object) -> Option<&Value> {
    let is_stuck = |reason: &str| ["BackOff", "Err", "Invalid"].iter().any(|word| reason.contains(word));
    containers(pod).find(|container| is_stuck(container.at("state.waiting.reason").str()))
}

fn is_unschedulable(pod: &Object) -> bool {
    let scheduled = pod.condition("PodScheduled");
    scheduled["status"].is_false() && scheduled["reason"].str() == "Unschedulable"
}

/// One word for a Pod, as in the STATUS of `kubectl get pods`.
pub fn status(pod: &Object) -> &str {
    match (stuck_container(pod), pod["status"]["phase"].filled()) {
        _ if !pod["metadata"]["deletionTimestamp"].is_null() => "Terminating",
        (Some(container), _) => container.at("state.waiting.reason").str(),
        _ if is_unschedulable(pod) && is_live(pod) => "Unschedulable",
        _ if !pod["spec"]["schedulingGates"].is_empty() => "SchedulingGated",
        (None, phase) => phase.unwrap_or("Pending"),
    }
}

/// What is wrong with the worst of these Pods.
pub fn trouble(reader: &Reader<'_>, pods: &[Object]) -> Option<Finding> {
    let live = || pods.iter().filter(|pod| is_live(pod));
    let pod = live().find(|pod| stuck_container(pod).is_some()).or_else(|| live().find(|pod| is_unschedulable(pod)))?;
    let alike = live().filter(|other| status(other) == status(pod)).count();
    let who =
        if alike > 1 { format!("Pod {} (and {} more)", pod.name(), alike - 1) } else { format!("Pod {}", pod.name()) };
    let finding = stuck_container(pod).map_or_else(|| unschedulable(reader, pod), |container| stuck(pod, container));
    Some(finding.after(&format!("{who} ")))
}

fn stuck(pod: &Object, container: &Value) -> Finding {
    let waiting = container.at("state.waiting");
    let (reason, name) = (waiting["reason"].str(), container["name"].str());
    if reason.contains("Image") {
        let detail = if waiting["message"].str().starts_with("Back-off pulling") {
            String::new()
        } else {
            quoting(&waiting["message"])
        };
        Finding::blocked(reason, format!("cannot pull the image {} ({reason}){detail}", container["image"]))
            .then("Check the image's name and tag, and the Pod's imagePullSecrets. Push the image, or submit the job again with one that exists.")
    } else if reason == "CrashLoopBackOff" {
        let (last, restarts) =
            (exit(container.at("lastState.terminated")), container["restartCount"].int().unwrap_or_default());
        Finding::blocked(
            reason,
            format!("keeps crashing ({reason}): container {name} {last}, and has restarted {restarts} times"),
        )
        .then("Its last log should say why:")
        .then(Named::of(pod).command("logs", &format!("--container={} --previous", shell_word(name))))
    } else {
        Finding::blocked(reason, format!("cannot start container {name} ({reason}){}", quoting(&waiting["message"])))
            .then("Create or correct what it names; the Pod then starts by itself.")
    }
}

fn exit(terminated: &Value) -> String {
    let reason = terminated["reason"].filled().filter(|reason| *reason != "Error").map(|reason| format!(" ({reason})"));
    terminated["exitCode"]
        .int()
        .map_or_else(|| "stopped".to_owned(), |code| format!("exited with code {code}{}", reason.unwrap_or_default()))
}

/// Adds how the newest failed Pod ended, and the way to its log.
pub fn with_last_failure(mut finding: Finding, pods: &[Object]) -> Finding {
    let failed = pods.iter().filter(|pod| pod["status"]["phase"].str() == "Failed");
    let Some(pod) = failed.max_by_key(|pod| (pod.created(), pod.name())) else { return finding };
    let bad =
        containers(pod).find(|container| container.at("state.terminated.exitCode").int().is_some_and(|code| code != 0));
    let how = bad.map_or_else(
        || format!("failed{}", quoting(&pod["status"]["message"])),
        |container| exit(container.at("state.terminated")),
    );
    finding.verdict.message = format!("{}; Pod {} {how}", finding.verdict.message.trim_end_matches('.'), pod.name());
    finding.then("Its log should say why:").then(Named::of(pod).command("logs", "--all-containers"))
}

fn unschedulable(reader: &Reader<'_>, pod: &Object) -> Finding {
    let said = pod.condition("PodScheduled")["message"].str();
    // The scheduler goes on to say, at length, that preemption would not help.
    let said =
        [" no new claims to", " preemption:"].iter().fold(said, |said, tail| said.split(tail).next().unwrap_or(said));
    let message = format!("is unschedulable: {}", said.trim_end_matches(['.', ',']));
    let events = events::about(reader, pod).unwrap_or_default();
    let autoscaler = events
        .iter()
        .rfind(|event| matches!(event.reason.as_str(), "TriggeredScaleUp" | "NotTriggerScaleUp" | "Nominated"));
    let resubmit = "Submit it again with Pods that fit a node, or ask an admin for nodes that fit them.";
    match (autoscaler, larger_than_any_node(reader, pod)) {
        (Some(event), _) if event.reason != "NotTriggerScaleUp" => {
            Finding::waiting("waiting for a scale-up", format!("waits for a node scale-up ({}); until then it {message}", event.message))
                .then("Nothing to fix. It starts when the new node is ready.")
        }
        (_, Some(shortfall)) => Finding::blocked("Pod larger than any node", format!("{message}. {shortfall}")).then(resubmit),
        _ if said.contains("Insufficient") || said.contains("Too many pods") || !pod["status"]["nominatedNodeName"].is_empty() => {
            Finding::waiting("Pod unschedulable", message).then("It starts when a node has room. If none will, ask an admin: the quota promises more than the nodes have.")
        }
        _ => Finding::new(State::Blocked, "Pod unschedulable", message).then(resubmit),
    }
}

/// Only the nodes that the Pod selects are read: without a selector that would be every node.
fn larger_than_any_node(reader: &Reader<'_>, pod: &Object) -> Option<String> {
    let labels = Selector::from_value(&pod["spec"]["nodeSelector"]).ok().filter(|labels| !labels.is_empty())?;
    let nodes = reader.find(&Query { labels, ..Query::all(GroupKind::new("", "Node")) }).ok()?;
    let sizes: Vec<Amounts> = nodes.iter().map(|node| Amounts::of(&node["status"]["allocatable"])).collect();
    Amounts::of_pod(&pod["spec"]).iter().find_map(|(resource, asked)| {
        let most = sizes.iter().map(|size| size.get(resource)).reduce(f64::max).filter(|most| exceeds(asked, *most))?;
        Some(format!(
            "It asks for {}, and the largest of its nodes has {}",
            spell(asked, resource),
            quantity::format(most)
        ))
    })
}

/// Why the API server refuses a job's Pods: from an Event or a condition, or else from the ResourceQuotas.
pub fn refused<'a>(family: &Family<'_>, templates: impl Iterator<Item = &'a Value>) -> Option<Finding> {
    let quotas =
        family.reader.find(&Query::all(GroupKind::new("", "ResourceQuota")).within(family.named.namespace.as_deref()));
    let makers: Vec<Object> = family.job().cloned().into_iter().chain(family.children().into_iter().take(3)).collect();
    let said = makers.iter().find_map(|maker| {
        let events = events::about(family.reader, maker).unwrap_or_default();
        let last = events
            .into_iter()
            .rfind(|event| event.reason.starts_with("FailedCreate") || event.reason.starts_with("SuccessfulCreate"));
        let condition = Some(maker.condition("ReplicaFailure")).filter(|condition| condition["status"].is_true());
        last.filter(|event| event.is_warning)
            .map(|event| event.message)
            .or(condition.map(|condition| condition["message"].to_string()))
    });
    let remedy =
        "An admin must raise the ResourceQuota, which is separate from Kueue's quota, or other Pods here must end.";
    if let Some(said) = said {
        let why = said.split_once("is forbidden: ").map_or(said.as_str(), |(_, why)| why);
        return Some(match why.split_once(" quota: ").and_then(|(_, rest)| rest.split([',', ':']).next()) {
            Some(name) => Finding::blocked(
                format!("over ResourceQuota {name}"),
                format!("ResourceQuota {name} refuses its Pods ({why})"),
            )
            .then(remedy),
            None => Finding::blocked("Pods refused", format!("its Pods cannot be created: {why}"))
                .then("Put right what that names, in the job or in the namespace."),
        });
    }
    let quotas = quotas.ok()?;
    let pods: Vec<Amounts> = templates.map(Amounts::of_pod).collect();
    let (name, excess) =
        quotas.iter().find_map(|quota| Some((quota.name(), pods.iter().find_map(|pod| excess(quota, pod))?)))?;
    let message =
        format!("ResourceQuota {name} has no room for its Pods: one more would have exceeded the quota for {excess}");
    Some(Finding::blocked(format!("over ResourceQuota {name}"), message).inferred().then(remedy))
}

/// What one more Pod would exceed. A quota with scopes may not apply to it at all.
fn excess(quota: &Object, pod: &Amounts) -> Option<String> {
    let is_for_all = quota["spec"]["scopes"].is_empty() && quota["spec"]["scopeSelector"].is_empty();
    quota["status"]["hard"].or(&quota["spec"]["hard"]).entries().iter().filter(|_| is_for_all).find_map(
        |(key, hard)| {
            let asked = if matches!(key.as_str(), "pods" | "count/pods") {
                1.0
            } else {
                pod.get(key.trim_start_matches("requests.").trim_start_matches("limits."))
            };
            let (hard, used) = (quantity::of(hard)?, quantity::of(&quota["status"]["used"][key]).unwrap_or_default());
            let [asked_text, used_text, hard_text] = [asked, used, hard].map(quantity::format);
            (asked > 0.0 && exceeds(used + asked, hard))
                .then(|| format!("{key} (asks {asked_text}; {used_text} of {hard_text} used)"))
        },
    )
}
