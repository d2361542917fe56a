//! Takes back the promise of an object that has said for too long that it is on its way.

use jiff::Timestamp;

use super::{history, references};
use crate::base::kubernetes::is_built_in_group;
use crate::base::object::Object;
use crate::base::reference::Reference;
use crate::base::text::time;
use crate::engine::diagnose::Context;
use crate::engine::model::{Deadline, Finding, Quote, State};
use crate::engine::snapshot::Reader;

/// The reason of a finding that says only that nothing has happened for long.
pub const NO_PROGRESS: &str = "NoProgress";

/// Making a cloud's cluster or database can take most of an hour.
const PROGRESS_SECONDS: i64 = 60 * 60;
/// Work that is under way may only be slow, until it has taken this many times its deadline.
const SLOW_WORK_FACTOR: i64 = 6;
/// Some controllers write their first status only when their work is done.
const FIRST_STATUS_SECONDS: i64 = 30 * 60;

/// The deadline for a custom object whose state comes from a condition. A phase or a count does not
/// say since when it has held.
pub fn usual_deadline(object: &Object, own: &Finding) -> Option<Deadline> {
    let rests_on_condition = matches!(own.quotes.first(), Some(Quote::Condition(_)));
    if !rests_on_condition || own.cause.is_some() || may_take_long(object) {
        return None;
    }
    let mut since = last_change(object)?;
    // A condition that the API server fills in as a default is dated 1970.
    if since == Timestamp::UNIX_EPOCH {
        since = object.created()?;
    }
    Some(Deadline {
        since,
        seconds: PROGRESS_SECONDS,
    })
}

/// Takes back a promise that is past its deadline. A cause that is still on time keeps it, and so
/// objects that wait only for each other all lose theirs.
pub fn expire(reader: &Reader<'_>, mut own: Finding) -> Finding {
    let Some(deadline) = own.deadline else {
        return own;
    };
    if !own.state.is_promise() || !own.chain().all(|finding| is_late(reader, finding)) {
        return own;
    }
    let seconds = reader.seconds_since(Some(deadline.since));
    let may_be_slow = seconds < deadline.seconds * SLOW_WORK_FACTOR;
    own.state = if own.state == State::Progressing && may_be_slow {
        State::Unknown
    } else {
        State::Blocked
    };
    let age = time::age(deadline.since, reader.snapshot.now);
    own.reason = NO_PROGRESS.to_owned();
    own.message = format!("no change for {age}: {}", own.message);
    if own.steps.is_empty() {
        own = own
            .advise("Look at what it waits for. Check that its controller runs, and read its log.");
    }
    own.with_label(format!("no change for {age}")).inferred()
}

fn is_late(reader: &Reader<'_>, finding: &Finding) -> bool {
    match finding.deadline {
        Some(deadline) => reader.seconds_since(Some(deadline.since)) >= deadline.seconds,
        None => false,
    }
}

/// A run takes as long as its work does, and what is in service may be busy for good.
fn may_take_long(object: &Object) -> bool {
    history::is_run(object)
        || !object["status"]["startTime"].is_empty()
        || !object.condition("Succeeded").is_null()
        || object.true_condition("Ready").is_some()
        || object.true_condition("Available").is_some()
}

/// The findings on the parts that `owner` has long waited for, and that have never said how they are.
pub fn silent_parts(context: &Context<'_>, owner: &Object, parts: &[Object]) -> Vec<Finding> {
    let reader = context.reader;
    if reader.seconds_since(last_change(owner)) < FIRST_STATUS_SECONDS {
        return Vec::new();
    }
    let required = references::required(&reader.snapshot.types, owner);
    let mut findings = Vec::new();
    for part in parts {
        let Some(created) = part.created() else {
            continue;
        };
        if reader.seconds_since(Some(created)) < FIRST_STATUS_SECONDS
            || has_status_fields(part)
            || !should_report(owner, part, &required)
        {
            continue;
        }
        let own = context.own_finding(part);
        if !matches!(own.reason.as_str(), "NoStatus" | "NoEvidence") {
            continue;
        }
        let age = time::age(created, reader.snapshot.now);
        let message = format!("has not said how it is in the {age} since it was made");
        let finding = Finding::new(State::Unknown, own.reason, message)
            .predicate()
            .with_label(format!("{} is silent", part.kind()))
            .inferred()
            .advise("Check that a controller for that kind runs, and read its log.");
        findings.push(finding.about(part));
    }
    findings
}

/// Whether a status has anything but conditions. If so, a controller has been at work, even if we
/// cannot read a state from what it wrote.
fn has_status_fields(object: &Object) -> bool {
    object["status"]
        .entries()
        .iter()
        .any(|(key, _)| key != "conditions" && key != "observedGeneration")
}

/// Many kinds are plain data, and never have a status. A run has one, and so has a part that its
/// owner's spec requires, unless that is a template.
fn should_report(owner: &Object, part: &Object, required: &[Reference]) -> bool {
    let is_owned = owner.uid().is_some_and(|uid| part.is_owned_by(uid));
    if !is_owned || is_built_in_group(part.group()) || part.kind().ends_with("Template") {
        return false;
    }
    history::is_run(part) || required.contains(&Reference::of(part))
}

/// When any of an object's conditions last changed.
pub fn last_change(object: &Object) -> Option<Timestamp> {
    let mut last = None;
    for condition in object["status"]["conditions"].list() {
        last = last
            .max(condition["lastTransitionTime"].time())
            .max(condition["lastUpdateTime"].time());
    }
    last
}
