//! Containers that cannot start, keep crashing or have failed.

use crate::base::object::Object;
use crate::base::reference::Reference;
use crate::base::text::shell_word;
use crate::base::value::Value;
use crate::engine::model::{Finding, State};
use crate::engine::snapshot::Reader;

const CRASH_LOOP: &str = "CrashLoopBackOff";

/// A container that will not run without help.
pub struct Stuck<'a> {
    /// Its entry in the Pod's status.
    pub status: &'a Value,
    /// The kubelet's word for it, such as `ImagePullBackOff`.
    pub reason: &'a str,
}

/// The statuses of the init containers, then of the others.
fn statuses(pod: &Object) -> impl Iterator<Item = &Value> {
    let status = &pod["status"];
    status["initContainerStatuses"]
        .list()
        .iter()
        .chain(status["containerStatuses"].list())
}

pub fn first_stuck(pod: &Object) -> Option<Stuck<'_>> {
    for status in statuses(pod) {
        let reason = status.at("state.waiting.reason").str();
        if reason.contains("BackOff") || reason.contains("Err") || reason.contains("Invalid") {
            return Some(Stuck { status, reason });
        }
        if is_between_back_offs(status) {
            return Some(Stuck {
                status,
                reason: CRASH_LOOP,
            });
        }
    }
    None
}

/// The kubelet says `CrashLoopBackOff` only while it waits to restart a container. In between, a
/// crash loop shows only in the restarts.
fn is_between_back_offs(status: &Value) -> bool {
    let restarts = status["restartCount"].int().unwrap_or(0);
    if !status["state"]["terminated"].is_null() {
        return has_failed(&status["state"]) && restarts > 0;
    }
    has_failed(&status["lastState"]) && restarts > 2 && status["ready"].is_false()
}

fn has_failed(state: &Value) -> bool {
    state["terminated"]["exitCode"].int().unwrap_or(0) != 0
}

/// The status of the first container that has ended with an error.
pub fn first_failure(pod: &Object) -> Option<&Value> {
    statuses(pod).find(|status| has_failed(&status["state"]))
}

/// How often a Pod's containers were restarted, all together.
pub fn restarts(pod: &Object) -> usize {
    let mut total: i64 = 0;
    for status in statuses(pod) {
        total = total.saturating_add(status["restartCount"].int().unwrap_or(0));
    }
    usize::try_from(total).unwrap_or(0)
}

/// `exited with code 137 (OOMKilled)`.
pub fn exit(terminated: &Value) -> String {
    let Some(code) = terminated["exitCode"].int() else {
        return "stopped".to_owned();
    };
    match terminated["reason"].str() {
        "" | "Error" => format!("exited with code {code}"),
        reason => format!("exited with code {code} ({reason})"),
    }
}

/// The cause of a Pod with a container that will not run without help.
pub fn stuck(_: &Reader<'_>, pod: &Object) -> Option<Finding> {
    let stuck = first_stuck(pod)?;
    let finding = if stuck.reason.contains("Image") {
        bad_image(&stuck)
    } else if stuck.reason == CRASH_LOOP {
        crash_loop(pod, stuck.status)
    } else {
        cannot_start(&stuck)
    };
    Some(finding.with_label(stuck.reason))
}

fn bad_image(stuck: &Stuck<'_>) -> Finding {
    let mut message = format!(
        "cannot pull the image {} ({})",
        stuck.status["image"], stuck.reason
    );
    let detail = stuck.status.at("state.waiting.message").str().trim();
    // This message would only name the image again.
    if !detail.is_empty() && !detail.starts_with("Back-off pulling") {
        message.push_str(&format!(": {detail}"));
    }
    Finding::blocked(stuck.reason, message).advise(
        "Check the image's name and tag, and the Pod's imagePullSecrets. Push the image, or \
         submit the job again with one that exists.",
    )
}

fn crash_loop(pod: &Object, status: &Value) -> Finding {
    let name = status["name"].str();
    let ending = exit(
        status
            .at("state.terminated")
            .or(status.at("lastState.terminated")),
    );
    let restarts = status["restartCount"].int().unwrap_or(0);
    let message = format!(
        "keeps crashing ({CRASH_LOOP}): container {name} {ending}, and has restarted {restarts} times"
    );
    let flags = format!("--container={} --previous", shell_word(name));
    Finding::blocked(CRASH_LOOP, message)
        .advise("Its last log should say why:")
        .run(Reference::of(pod).command("logs", &flags))
}

fn cannot_start(stuck: &Stuck<'_>) -> Finding {
    let mut message = format!(
        "cannot start container {} ({})",
        stuck.status["name"], stuck.reason
    );
    if let Some(detail) = stuck.status.at("state.waiting.message").non_empty_str() {
        message.push_str(&format!(": {}", detail.trim()));
    }
    Finding::blocked(stuck.reason, message)
        .advise("Create or correct what it names; the Pod then starts by itself.")
}

/// The finding for a Pod with a container that has ended with an error and is not restarted.
pub fn failed(pod: &Object) -> Option<Finding> {
    let status = first_failure(pod)?;
    let name = status["name"].str();
    let message = format!("container {name} {}", exit(status.at("state.terminated")));
    let logs = Reference::of(pod).command("logs", &format!("--container={}", shell_word(name)));
    Some(Finding::new(State::Failed, "ContainerFailed", message).run(logs))
}
