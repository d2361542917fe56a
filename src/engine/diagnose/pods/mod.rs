//! The one diagnosis of Pods, whether a Pod is asked about itself or for the job that owns it.
//!
//! `status` classifies a Pod. [`CAUSES`] lists what can keep one from running: `containers`,
//! `placement` and `setup` each hold the rules for one stage of its start.

mod containers;
mod placement;
mod setup;
mod status;

pub use self::status::{is_live, is_up, most_telling, tally};
use super::{Context, conventions};
use crate::base::object::Object;
use crate::base::reference::Reference;
use crate::base::text::{count, squash};
use crate::base::value::Value;
use crate::engine::model::{Finding, State};
use crate::engine::snapshot::Reader;

/// A rule that knows one kind of trouble in a live Pod. Its message goes on from "it" or from the
/// Pod's name, as in "cannot pull the image".
type Cause = fn(&Reader<'_>, &Object) -> Option<Finding>;

/// The gravest comes first: of many Pods, one with an earlier cause is the one reported.
const CAUSES: &[Cause] = &[containers::stuck, placement::unschedulable, setup::failing];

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
    quote(State::Failed, &pod["status"], "PodFailed")
}

fn unended(reader: &Reader<'_>, pod: &Object) -> Finding {
    let ready = pod.condition("Ready");
    if ready["status"].is_true() && pod["status"]["phase"].str() == "Running" {
        let message = match containers::restarts(pod) {
            0 => "ready".to_owned(),
            restarts => format!("ready, after {}", count(restarts, "restart")),
        };
        return Finding::new(State::Running, "Ready", message);
    }
    for cause in CAUSES {
        if is_live(pod)
            && let Some(mut finding) = cause(reader, pod)
        {
            finding.message.insert_str(0, "it ");
            return finding;
        }
    }
    let scheduled = pod.condition("PodScheduled");
    if scheduled["status"].is_false() {
        return quote(State::Waiting, scheduled, "NotScheduled");
    }
    if let Some(finding) = containers::failed(pod) {
        return finding;
    }
    if ready["message"].is_empty() {
        return Finding::new(
            State::Progressing,
            "ContainersNotReady",
            "its containers are not ready",
        );
    }
    quote(State::Progressing, ready, "ContainersNotReady")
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
    let live: Vec<&Object> = pods.iter().filter(|pod| is_live(pod)).collect();
    for cause in CAUSES {
        let Some((pod, mut finding)) = first_with(*cause, reader, &live) else {
            continue;
        };
        let alike = live
            .iter()
            .filter(|other| status::word(other) == status::word(pod))
            .count();
        let others = if alike > 1 {
            format!(" (and {} more)", alike - 1)
        } else {
            String::new()
        };
        finding.message = format!("Pod {}{others} {}", pod.name(), finding.message);
        return Some(finding.about(pod));
    }
    None
}

fn first_with<'a>(
    cause: Cause,
    reader: &Reader<'_>,
    pods: &[&'a Object],
) -> Option<(&'a Object, Finding)> {
    // A rule may read a Pod's Events, which costs a request. So of the Pods that look the same and
    // are equally far along, only the first is tried.
    let mut tried = Vec::new();
    for pod in pods {
        let look = (status::word(pod), pod["spec"]["nodeName"].is_empty());
        if tried.contains(&look) {
            continue;
        }
        tried.push(look);
        if let Some(finding) = cause(reader, pod) {
            return Some((pod, finding));
        }
    }
    None
}

/// Adds to a finding how the newest failed Pod ended, and the way to its log.
pub fn with_last_failure(mut finding: Finding, pods: &[Object]) -> Finding {
    let failed = pods
        .iter()
        .filter(|pod| pod["status"]["phase"].str() == "Failed");
    let Some(pod) = failed.max_by_key(|pod| (pod.created(), pod.name())) else {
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
