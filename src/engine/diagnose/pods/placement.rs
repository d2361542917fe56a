//! Pods that have no node: held by a gate, ignored by every scheduler, or found unschedulable.

use super::nodes::{self, Fit};
use super::status::{claim_names, is_unschedulable};
use super::{crowding, missing};
use crate::base::object::{GroupKind, Object};
use crate::base::text::{and_list, time};
use crate::base::value::value;
use crate::engine::diagnose::{events, is_queue_gate, storage};
use crate::engine::model::{Finding, Link, State};
use crate::engine::snapshot::{Gap, Reader};

/// The scheduler's words for nodes that would take the Pod once other Pods have ended.
const NO_ROOM: [&str; 9] = [
    "Insufficient",
    "Too many pods",
    "free ports",
    "anti-affinity",
    "topology spread",
    "max volume count",
    "ReadWriteOncePod",
    "cannot allocate all claims",
    "resourceclaim in use",
];

/// Its words for nodes that lack the label by which a Pod is to be spread. No wait mends that.
const NO_TOPOLOGY: &str = "topology spread constraints (missing required label)";

/// Its words for nodes that a Pod's volumes rule out.
const VOLUME_CONFLICTS: [&str; 6] = [
    "volume node affinity conflict",
    "PersistentVolume's node affinity",
    "available persistent volumes",
    "available volume zone",
    "enough free storage",
    "non-existent p",
];

/// How gang schedulers say that a Pod waits for the rest of its group.
const GANG: [&str; 3] = [
    "pod group is not ready",
    "tasks in gang unschedulable",
    "podgroup",
];

/// A scheduler takes up a new Pod within seconds, even when it is busy.
const PICK_UP_SECONDS: i64 = 2 * 60;
/// A scheduler other than the default may not be installed at all, so its silence is named sooner.
const OTHER_SCHEDULER_SECONDS: i64 = 10;

/// Without the Nodes, a Pod that fits none looks like one that waits for room. It is believed this long.
const UNSEEN_ROOM_SECONDS: i64 = 10 * 60;

/// An autoscaler gives up on a new node after 15 minutes, so an older promise of one is void.
const SCALE_UP_SECONDS: i64 = 30 * 60;

/// A scheduling gate that is not a queue's. The queue's own diagnoser explains those.
pub fn scheduling_gate(_: &Reader<'_>, pod: &Object) -> Option<Finding> {
    let mut gates: Vec<&str> = pod["spec"]["schedulingGates"]
        .list()
        .iter()
        .map(|gate| gate["name"].str())
        .collect();
    gates.retain(|name| !is_queue_gate(name));
    if gates.is_empty() {
        return None;
    }
    let gates = and_list(&gates);
    let finding = Finding::waiting("SchedulingGated", format!("is held by the scheduling gate {gates}"))
        .with_label(format!("gate {gates}"))
        .advise("Only the controller or the person that set the gate lifts it. If that takes long, ask them.");
    Some(finding.predicate())
}

/// Every scheduler leaves a `PodScheduled` condition on a Pod that it has looked at.
pub fn ignored(reader: &Reader<'_>, pod: &Object) -> Option<Finding> {
    let spec = &pod["spec"];
    let is_untouched = pod["status"]["phase"].str() == "Pending"
        && spec["nodeName"].is_empty()
        && spec["schedulingGates"].is_empty()
        && pod["status"]["conditions"].is_empty()
        && pod["status"]["containerStatuses"].is_empty();
    // The API server fills the name in, so a Pod without one is only a sketch in a file.
    let scheduler = spec["schedulerName"].non_empty_str()?;
    let state = match reader.seconds_since(pod.created()) {
        _ if !is_untouched => return None,
        PICK_UP_SECONDS.. => State::Blocked,
        OTHER_SCHEDULER_SECONDS.. if scheduler != "default-scheduler" => State::Waiting,
        _ => return None,
    };
    let waited = time::age(pod.created()?, reader.snapshot.now);
    let finding = Finding::new(
        state,
        "NoScheduler",
        format!("has waited {waited} for the scheduler {scheduler}, which has not looked at it"),
    )
    .with_label(format!("scheduler {scheduler} is silent"))
    .advise(
        "Correct schedulerName in the Pod's spec, or ask an admin whether that scheduler runs.",
    );
    Some(finding.predicate())
}

pub fn unschedulable(reader: &Reader<'_>, pod: &Object) -> Option<Finding> {
    if !is_unschedulable(pod) {
        return None;
    }
    let obstacles = obstacles(pod);
    if obstacles.to_lowercase().contains("persistentvolumeclaim")
        && let Some(claim) = unusable_claim(reader, pod, obstacles)
    {
        return Some(
            claim
                .introduced_by("is unschedulable", Link::Because)
                .predicate(),
        );
    }
    // Both lookups are made before either is used, so that they are read in one round.
    let scale_up = scale_up(reader, pod, obstacles);
    let fit = nodes::fit(reader, pod, node_count(obstacles));
    if scale_up.is_some() {
        return scale_up;
    }
    let unread = match &*fit {
        Fit::Never(misfit) => return Some(Finding::clone(misfit)),
        Fit::NodesNotRead(gap) => Some(gap.clone()),
        Fit::SomeNode => None,
    };
    let mut finding =
        crowded_out(reader, pod, obstacles).unwrap_or(by_words(pod, obstacles, unread.is_none()));
    if unread == Some(Gap::Denied)
        && finding.reason == "NoNodeHasRoom"
        && obstacles.contains("Insufficient")
    {
        finding = without_nodes(reader, pod, finding);
    }
    Some(finding.predicate())
}

/// The scheduler says "Insufficient" of a node that is full, and of one that is too small.
fn without_nodes(reader: &Reader<'_>, pod: &Object, finding: Finding) -> Finding {
    let state = if reader.seconds_since(pod.created()) < UNSEEN_ROOM_SECONDS {
        State::Waiting
    } else {
        State::Unknown
    };
    Finding::new(state, finding.reason, finding.message)
        .with_label(finding.label)
        .advise(
            "It starts when a node has room, if any is large enough and open to it. Only an admin, who can see the nodes, can tell.",
        )
}

/// The kinds of room that the scheduler says are lacking.
fn lacking_room(obstacles: &str) -> Vec<&'static str> {
    let passing = obstacles.replace(NO_TOPOLOGY, "");
    let mut lacking = NO_ROOM.to_vec();
    lacking.retain(|words| passing.contains(words));
    lacking
}

fn crowded_out(reader: &Reader<'_>, pod: &Object, obstacles: &str) -> Option<Finding> {
    // In a rollout, the Pod in its way may be about to go.
    if reader.seconds_since(pod.created()) < PICK_UP_SECONDS {
        return None;
    }
    match lacking_room(obstacles)[..] {
        ["anti-affinity"] => crowding::by_anti_affinity(reader, pod),
        ["free ports"] => {
            let (before, _) = obstacles.split_once(" node(s) didn't have free ports")?;
            let nodes = before.rsplit(' ').next()?.parse().ok()?;
            crowding::by_host_port(reader, pod, nodes)
        }
        _ => None,
    }
}

/// The scheduler's message, without the long tail that says that preemption would not help.
fn obstacles(pod: &Object) -> &str {
    let mut message = pod.condition("PodScheduled")["message"].str();
    for tail in [
        " no new claims to",
        " still not schedulable",
        " preemption:",
        ". not found",
    ] {
        message = message.split(tail).next().unwrap_or(message);
    }
    message.trim_end_matches(['.', ','])
}

/// The 4 of `0/4 nodes are available`.
fn node_count(obstacles: &str) -> usize {
    let number = obstacles
        .trim_start_matches("0/")
        .split(' ')
        .next()
        .unwrap_or_default();
    number.parse().unwrap_or(0)
}

/// The first of a Pod's claims that is missing or has no volume.
fn unusable_claim(reader: &Reader<'_>, pod: &Object, obstacles: &str) -> Option<Finding> {
    let mut findings = Vec::new();
    for name in claim_names(pod) {
        let is_named = obstacles.contains(&format!("persistentvolumeclaim \"{name}\" not found"));
        match reader.get(GroupKind::new("", "PersistentVolumeClaim"), pod.namespace(), &name) {
            Ok(Some(claim)) => findings.extend(storage::unbound(reader, &claim)),
            _ if is_named => findings.push(
                Finding::not_found(missing::subject(pod, "PersistentVolumeClaim", &name))
                    .advise("Create it, or correct its name in the Pod's spec; the Pod is then placed by itself."),
            ),
            _ => {}
        }
    }
    // A claim that waits for this very Pod is no obstacle to it.
    findings.retain(|finding| finding.state != State::Waiting);
    findings
        .into_iter()
        .max_by_key(|finding| finding.state.urgency())
}

/// What the scheduler's words alone tell. `has_read_nodes` says that some node suits the Pod.
fn by_words(pod: &Object, obstacles: &str, has_read_nodes: bool) -> Finding {
    let message = format!("is unschedulable: {obstacles}");
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| obstacles.contains(phrase));
    if says(&GANG) {
        return Finding::waiting("GangNotReady", message)
            .with_label("waits for its gang")
            .advise("Its scheduler holds the whole group until there is room for all. The PodGroup says more.");
    }
    if !lacking_room(obstacles).is_empty() || !pod["status"]["nominatedNodeName"].is_empty() {
        return Finding::waiting("NoNodeHasRoom", message)
            .with_label("Pod unschedulable")
            .advise("It starts when a node has room. If none will, ask an admin for more nodes.");
    }
    if says(&[NO_TOPOLOGY]) {
        return no_topology(pod);
    }
    if says(&VOLUME_CONFLICTS) {
        return Finding::blocked("NoNodeForVolume", message)
            .with_label("no node for its volume")
            .advise("An admin must add a node that can reach its volume, or a volume that suits a node.");
    }
    if says(&["persistentvolumeclaim \"", "resourceclaim"]) && says(&["not found", "being deleted"])
    {
        return Finding::blocked("ClaimNotBound", message)
            .with_label("Pod lacks a claim")
            .advise("Create or repair the claim; the Pod is then placed by itself.");
    }
    if !has_read_nodes && let Some(finding) = by_node_words(pod, obstacles, &message) {
        return finding;
    }
    Finding::new(State::Unknown, "Unschedulable", message)
        .with_label("Pod unschedulable")
        .advise("Whether that passes cannot be told from here. Show it to an admin, who can see the nodes.")
}

fn no_topology(pod: &Object) -> Finding {
    let mut keys = Vec::new();
    for constraint in pod["spec"]["topologySpreadConstraints"].list() {
        if constraint["whenUnsatisfiable"].str() == "DoNotSchedule" {
            keys.push(constraint["topologyKey"].str());
        }
    }
    let message = format!(
        "is unschedulable: it must be spread by {}, and no node that suits it is labelled so",
        and_list(&keys)
    );
    Finding::blocked("NoNodeMatches", message)
        .with_label("no node has its topology label")
        .advise("Correct topologySpreadConstraints in the Pod's spec, or ask an admin to label the nodes.")
}

/// Taints and selectors, for a user who may not read the Nodes.
fn by_node_words(pod: &Object, obstacles: &str, message: &str) -> Option<Finding> {
    // Older schedulers say `had untolerated taint {KEY: VALUE}`.
    let mut lasting = Vec::new();
    for rest in obstacles.split("untolerated taint {").skip(1) {
        let (key, value) = rest.split_once('}')?.0.split_once(':')?;
        if nodes::is_passing_taint(key) {
            let advice = "It starts when a node is ready for it. If that takes long, ask an admin.";
            return Some(
                Finding::waiting("NodeUnavailable", message)
                    .with_label("Pod unschedulable")
                    .advise(advice),
            );
        }
        if !key.starts_with("node-role.") {
            lasting.push(value!({"key": key, "value": value.trim()}));
        }
    }
    // An unnamed taint or a cordon may be on the very node that suits the Pod.
    if obstacles.contains("taint(s)") || obstacles.contains("were unschedulable") {
        return None;
    }
    let has_selector = obstacles.contains("node affinity/selector");
    match lasting.first() {
        Some(taint) if !has_selector => Some(nodes::untolerated(taint)),
        // The scheduler tests taints first, so the tainted nodes may or may not match.
        Some(_) => Some(
            Finding::blocked("NoNodeFits", message)
                .with_label("Pod unschedulable")
                .advise("Correct the node selector or add a toleration in the Pod's spec, or ask an admin for a node that suits it."),
        ),
        None if has_selector => Some(nodes::no_match(&pod["spec"])),
        None => None,
    }
}

/// What a node autoscaler last said about the Pod.
fn scale_up(reader: &Reader<'_>, pod: &Object, obstacles: &str) -> Option<Finding> {
    let events = events::about(reader, pod).ok()?;
    let event = events
        .iter()
        .rfind(|event| event.reason.contains("ScaleUp") || event.reason == "Nominated")?;
    let words = &event.message;
    let finding = match event.reason.as_str() {
        "TriggeredScaleUp" | "Nominated" if reader.seconds_since(event.last_seen) < SCALE_UP_SECONDS => Finding::waiting(
            "ScalingUp",
            format!(
                "waits for a node scale-up ({words}); until then it is unschedulable: {obstacles}"
            ),
        )
        .with_label("waiting for a scale-up")
        .advise("Nothing to fix. It starts when the new node is ready."),
        "FailedScaleUp" | "ScaleUpTimedOut" => Finding::blocked(
            "ScaleUpFailed",
            format!("is unschedulable: {obstacles}. A node scale-up failed: {words}"),
        )
        .with_label("scale-up failed")
        .advise("An admin must find out why no node can be added."),
        _ => return None,
    };
    Some(finding.predicate())
}
