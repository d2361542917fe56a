//! Containers that cannot start, keep crashing or have failed.

use super::missing;
use crate::base::object::Object;
use crate::base::reference::Reference;
use crate::base::text::{shell_word, time};
use crate::base::value::Value;
use crate::engine::diagnose::events;
use crate::engine::model::{Finding, Link, State};
use crate::engine::snapshot::Reader;

const CRASH_LOOP: &str = "CrashLoopBackOff";

/// The kubelet takes a container that has run this long for healthy, and forgets its back-off.
const STABLE_SECONDS: i64 = 10 * 60;
/// A restart or two is usual while what a program needs comes up.
const HARMLESS_RESTARTS: i64 = 2;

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
    has_failed(&status["lastState"]) && restarts > HARMLESS_RESTARTS && status["ready"].is_false()
}

/// The cause of a Pod that is ready only between two crashes. A container that has clearly outlived
/// its last run is taken to have recovered.
pub fn between_crashes(reader: &Reader<'_>, pod: &Object) -> Option<Finding> {
    for status in statuses(pod) {
        let last = status.at("lastState.terminated");
        let (Some(started), Some(finished), Some(restarted)) = (
            last["startedAt"].time(),
            last["finishedAt"].time(),
            status.at("state.running.startedAt").time(),
        ) else {
            continue;
        };
        let last_run = finished.duration_since(started).as_secs();
        if has_failed(&status["lastState"])
            && status["restartCount"].int().unwrap_or(0) > HARMLESS_RESTARTS
            && last_run < STABLE_SECONDS
            && reader.seconds_since(Some(restarted)) < 2 * last_run + 60
        {
            let mut finding = crash_loop(reader, pod, status).predicate();
            let age = time::age(restarted, reader.snapshot.now);
            finding.message += &format!("; it has been up again for {age}");
            return Some(finding.about(pod));
        }
    }
    None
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

/// The status of the first container that is not ready. Init containers that are done count as ready.
pub fn first_unready(pod: &Object) -> Option<&Value> {
    statuses(pod).find(|status| !status["ready"].is_true())
}

/// Whether a container has started and does not become ready. A Pod is unready too while an init
/// container works or an image is pulled, and once one of its steps is done, and those are no fault.
pub fn runs_unready(pod: &Object) -> bool {
    let statuses = pod["status"]["containerStatuses"].list();
    pod["status"]["phase"].str() == "Running"
        && statuses
            .iter()
            .any(|status| !status["ready"].is_true() && status["state"]["terminated"].is_null())
}

/// The command for a container's log.
pub fn logs(pod: &Reference, container: &str, flags: &str) -> String {
    pod.command(
        "logs",
        format!("--container={} {flags}", shell_word(container)).trim_end(),
    )
}

/// A container's entry in the Pod's spec, and what to call it.
fn spec_and_title<'a>(pod: &'a Object, name: &str) -> (&'a Value, String) {
    for (key, noun) in [
        ("initContainers", "init container"),
        ("containers", "container"),
    ] {
        if let Some(spec) = pod["spec"][key]
            .list()
            .iter()
            .find(|spec| spec["name"].str() == name)
        {
            return (spec, format!("{noun} {name}"));
        }
    }
    (&Value::Null, format!("container {name}"))
}

/// The cause of a Pod with a container that will not run without help.
pub fn stuck(reader: &Reader<'_>, pod: &Object) -> Option<Finding> {
    let stuck = first_stuck(pod)?;
    let finding = if stuck.reason.contains("Image") {
        bad_image(pod, &stuck)
    } else if stuck.reason == CRASH_LOOP {
        crash_loop(reader, pod, stuck.status)
    } else {
        cannot_start(pod, &stuck)
    };
    Some(finding.predicate())
}

fn bad_image(pod: &Object, stuck: &Stuck<'_>) -> Finding {
    let (spec, _) = spec_and_title(pod, stuck.status["name"].str());
    let image = stuck.status["image"].or(&spec["image"]);
    let mut message = format!("cannot pull the image {image} ({})", stuck.reason);
    let detail = stuck.status.at("state.waiting.message").str().trim();
    // After a back-off the kubelet only names the image again, and newer ones add the last error.
    let detail = match detail.strip_prefix("Back-off pulling") {
        Some(rest) => rest.split_once("ErrImagePull: ").unwrap_or_default().1,
        None => detail,
    };
    if !detail.is_empty() {
        message.push_str(&format!(": {detail}"));
    }
    Finding::blocked(stuck.reason, message).with_label(stuck.reason).advise(
        "Check the image's name and tag, and the Pod's imagePullSecrets. Push the image, or use one that exists.",
    )
}

fn crash_loop(reader: &Reader<'_>, pod: &Object, status: &Value) -> Finding {
    let name = status["name"].str();
    let (spec, title) = spec_and_title(pod, name);
    let ended = status
        .at("state.terminated")
        .or(status.at("lastState.terminated"));
    let restarts = status["restartCount"].int().unwrap_or(0);
    let finding = if ended["reason"].str() == "OOMKilled" {
        out_of_memory(spec, &title, restarts)
    } else if let Some(failure) = fatal_probe(reader, pod, spec, ended) {
        Finding::blocked("LivenessProbeFailing", format!("keeps restarting: {title} is killed by its probe, {restarts} times so far: {failure}"))
            .with_label("probe kills it")
            .advise("Check the probe's port, path and delays against the program. Its last log:")
    } else {
        let message = format!(
            "keeps crashing ({CRASH_LOOP}): {title} {}, and has restarted {restarts} times",
            exit(ended)
        );
        Finding::blocked(CRASH_LOOP, message)
            .with_label(CRASH_LOOP)
            .advise("Its last log should say why:")
    };
    finding.run(logs(&Reference::of(pod), name, "--previous"))
}

fn out_of_memory(spec: &Value, title: &str, restarts: i64) -> Finding {
    let limit = &spec["resources"]["limits"]["memory"];
    let (limit, advice) = if limit.is_null() {
        (
            "no limit".to_owned(),
            "Give the container a memory request and a limit that cover what it uses. Its last log:",
        )
    } else {
        (
            format!("limit {limit}"),
            "Raise the container's memory limit. Its last log:",
        )
    };
    let message = format!(
        "keeps crashing: {title} is killed for lack of memory (OOMKilled, {limit}), {restarts} times so far"
    );
    Finding::blocked("OOMKilled", message)
        .with_label("OOMKilled")
        .advise(advice)
}

/// The kubelet's words for the probe that has a container killed, which it tells only in Events.
fn fatal_probe(reader: &Reader<'_>, pod: &Object, spec: &Value, ended: &Value) -> Option<String> {
    // A program that is told to stop exits cleanly, or by SIGTERM or SIGKILL.
    let was_stopped = matches!(ended["exitCode"].int(), Some(0 | 137 | 143));
    if !was_stopped || spec["livenessProbe"].or(&spec["startupProbe"]).is_null() {
        return None;
    }
    let mut events = events::about(reader, pod).ok()?.into_iter();
    let failure = events.rfind(|event| {
        event.message.starts_with("Liveness probe") || event.message.starts_with("Startup probe")
    })?;
    Some(failure.message)
}

fn cannot_start(pod: &Object, stuck: &Stuck<'_>) -> Finding {
    let (_, title) = spec_and_title(pod, stuck.status["name"].str());
    let detail = stuck.status.at("state.waiting.message").str().trim();
    if let Some(missing) = missing::in_message(pod, detail) {
        return missing.introduced_by(format!("cannot start {title}"), Link::Because);
    }
    let mut message = format!("cannot start {title} ({})", stuck.reason);
    if !detail.is_empty() {
        message.push_str(&format!(": {detail}"));
    }
    let advice = if detail.contains("has runAsNonRoot") {
        "Set runAsUser to a number above 0 in its securityContext, or use an image with such a user."
    } else {
        "Create what it names, or correct it in the Pod's spec."
    };
    Finding::blocked(stuck.reason, message)
        .with_label(stuck.reason)
        .advise(advice)
}

/// The finding for a Pod with a container that has ended with an error and is not restarted.
pub fn failed(pod: &Object) -> Option<Finding> {
    let status = first_failure(pod)?;
    let name = status["name"].str();
    let ended = status.at("state.terminated");
    let (spec, title) = spec_and_title(pod, name);
    let mut finding = Finding::new(
        State::Failed,
        "ContainerFailed",
        format!("{title} {}", exit(ended)),
    );
    let limit = &spec["resources"]["limits"]["memory"];
    if ended["reason"].str() == "OOMKilled" && !limit.is_null() {
        finding.reason = "OOMKilled".to_owned();
        finding = finding.advise(format!(
            "Raise the container's memory limit of {limit}. Its log:"
        ));
    }
    Some(finding.run(logs(&Reference::of(pod), name, "")))
}
