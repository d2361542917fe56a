//! The one diagnosis of Pods, whether a Pod is asked about itself or for the job that owns it.
//!
//! `status` classifies a Pod. [`CAUSES`] lists what can keep one from running: `placement`,
//! `setup`, `containers` and `running` each hold the rules for one stage of its life. `nodes`,
//! `crowding` and `missing` serve those rules.

mod containers;
mod crowding;
mod missing;
mod nodes;
mod placement;
mod running;
mod setup;
mod status;

pub use self::containers::between_crashes;
pub use self::running::lost_node;
pub use self::status::{claim_names, is_live, is_up, most_telling, tally, unwell_groups};
use super::{Context, conventions};
use crate::base::object::Object;
use crate::base::reference::Reference;
use crate::base::text::{count, squash};
use crate::base::value::Value;
use crate::engine::model::{Finding, State};
use crate::engine::snapshot::Reader;

/// A rule that knows one kind of trouble in a live Pod. Its message is a predicate, such as "cannot
/// pull the image", which goes on from "it" or from the Pod's name.
type Rule = fn(&Reader<'_>, &Object) -> Option<Finding>;

/// The first that applies to a Pod is its cause.
const CAUSES: &[Rule] = &[
    containers::stuck,
    placement::scheduling_gate,
    placement::ignored,
    placement::unschedulable,
    setup::failing,
    running::on_lost_node,
    running::failing_probe,
    running::unmet_readiness_gate,
];

/// For this long after a change, Pods are taken to be starting even by one who cannot see them.
const UNSEEN_START_SECONDS: i64 = 2 * 60;

/// The diagnoser for a Node that is down, which reads the same by itself as when it holds up a Pod.
pub fn diagnose_node(context: &Context<'_>, node: &Object) -> Option<Finding> {
    if !node.is("", "Node") {
        return None;
    }
    Some(conventions::qualify(
        node,
        nodes::down(context.reader, node)?,
    ))
}

/// The diagnoser for a Pod that no queue holds.
pub fn diagnose(context: &Context<'_>, pod: &Object) -> Option<Finding> {
    if !pod.is("", "Pod") {
        return None;
    }
    let finding = match pod["status"]["phase"].non_empty_str()? {
        "Succeeded" => Finding::new(
            State::Finished,
            "Succeeded",
            "every container exited with 0",
        ),
        "Failed" => failed(pod),
        "Unknown" => Finding::new(State::Unknown, "NodeLost", "its node does not report on it"),
        _ => unended(context.reader, pod),
    };
    Some(conventions::qualify(pod, finding))
}

fn failed(pod: &Object) -> Finding {
    if pod["status"]["message"].is_empty()
        && let Some(finding) = containers::failed(pod)
    {
        return finding;
    }
    let finding = quote(State::Failed, &pod["status"], "PodFailed");
    if finding.reason != "Evicted" {
        return finding;
    }
    finding.with_label("Evicted").advise(
        "Give it requests that cover what it uses. A controller replaces an evicted Pod by itself, and this one can be deleted.",
    )
}

fn unended(reader: &Reader<'_>, pod: &Object) -> Finding {
    let ready = pod.condition("Ready");
    if ready["status"].is_true() && pod["status"]["phase"].str() == "Running" {
        if let Some(finding) = between_crashes(reader, pod) {
            return finding;
        }
        let message = match containers::restarts(pod) {
            0 => "ready".to_owned(),
            restarts => format!("ready, after {}", count(restarts, "restart")),
        };
        return Finding::new(State::Running, "Ready", message);
    }
    if let Some(finding) = cause(reader, pod) {
        return finding;
    }
    let scheduled = pod.condition("PodScheduled");
    if scheduled["status"].is_false() {
        return quote(State::Waiting, scheduled, "NotScheduled");
    }
    if let Some(finding) = containers::failed(pod) {
        return finding;
    }
    let mut finding = quote(State::Progressing, ready, "ContainersNotReady");
    if ready["message"].is_empty() {
        finding.message = "its containers are not ready".to_owned();
    }
    if containers::runs_unready(pod)
        && running::seconds_unready(reader, pod) > running::WARM_UP_SECONDS
    {
        finding.state = State::Unknown;
        finding = finding
            .advise("That is slow. Its readiness probe and its log may say why:")
            .run(Reference::of(pod).command("logs", "--all-containers"));
    }
    finding
}

fn cause(reader: &Reader<'_>, pod: &Object) -> Option<Finding> {
    if !is_live(pod) {
        return None;
    }
    Some(
        CAUSES
            .iter()
            .find_map(|cause| cause(reader, pod))?
            .about(pod),
    )
}

/// A finding in the words of a status or a condition: `message (Reason)`.
fn quote(state: State, source: &Value, usual_reason: &str) -> Finding {
    let message = squash(source["message"].str());
    match source["reason"].non_empty_str() {
        None => Finding::new(state, usual_reason, message),
        Some(reason) if message.is_empty() => Finding::new(state, reason, reason),
        Some(reason) => Finding::new(state, reason, format!("{message} ({reason})")),
    }
}

/// What keeps the worst of these Pods from running, and how many others are like it.
pub fn trouble(reader: &Reader<'_>, pods: &[Object]) -> Option<Finding> {
    let mut worst: Option<Finding> = None;
    for group in unwell_groups(pods) {
        let Some(mut finding) = cause(reader, group.first) else {
            continue;
        };
        finding.others = group.others;
        if worst
            .as_ref()
            .is_none_or(|worst| finding.state.urgency() > worst.state.urgency())
        {
            worst = Some(finding);
        }
    }
    worst
}

/// Takes back the promise in an object's own finding, for a user who may not read its Pods.
pub fn unread(reader: &Reader<'_>, object: &Object, own: Finding) -> Finding {
    let mut changed = object.created();
    for condition in object["status"]["conditions"].list() {
        changed = changed.max(
            condition["lastUpdateTime"]
                .or(&condition["lastTransitionTime"])
                .time(),
        );
    }
    if own.state != State::Progressing || reader.seconds_since(changed) < UNSEEN_START_SECONDS {
        return own;
    }
    let message = format!(
        "{}; you may not read its Pods, which would say whether it will get there",
        own.message
    );
    Finding::new(State::Unknown, "PodsNotRead", message)
        .incomplete()
        .with_label("Pods not seen")
        .advise("Ask someone who may read Pods and Events in this namespace, such as its admin.")
}

/// Whether a Pod failed by its own program's error, and not because it was evicted or preempted.
pub fn has_crashed(pod: &Object) -> bool {
    pod["status"]["phase"].str() == "Failed"
        && containers::first_failure(pod).is_some()
        && pod.true_condition("DisruptionTarget").is_none()
}

/// The newest of the Pods that have failed.
pub fn last_failed(pods: &[Object]) -> Option<&Object> {
    let failed = pods
        .iter()
        .filter(|pod| pod["status"]["phase"].str() == "Failed");
    failed.max_by_key(|pod| (pod.created(), pod.name()))
}

/// Adds to a finding how the newest failed Pod ended, and the way to its log.
pub fn with_last_failure(mut finding: Finding, pods: &[Object]) -> Finding {
    let Some(pod) = last_failed(pods) else {
        return finding;
    };
    let ending = match (
        containers::first_failure(pod),
        pod["status"]["message"].non_empty_str(),
    ) {
        (Some(container), _) => containers::exit(container.at("state.terminated")),
        (None, Some(message)) => format!("failed: {}", message.trim()),
        (None, None) => "failed".to_owned(),
    };
    finding.message = format!(
        "{}; Pod {} {ending}",
        finding.message.trim_end_matches('.'),
        pod.name()
    );
    finding
        .advise("Its log should say why:")
        .run(Reference::of(pod).command("logs", "--all-containers"))
}

#[cfg(test)]
mod tests;
