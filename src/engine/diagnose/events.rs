//! Finds an object's Events, and folds those that repeat.

use std::collections::HashMap;

use crate::base::object::{GroupKind, Object};
use crate::base::redact;
use crate::base::text::squash;
use crate::base::value::Value;
use crate::engine::model::{Event, Timeline};
use crate::engine::snapshot::{Gap, Query, Reader};

/// Where an Event may say when it last happened, the most exact first.
const TIME_FIELDS: [&str; 4] = [
    "series.lastObservedTime",
    "lastTimestamp",
    "eventTime",
    "firstTimestamp",
];

/// The Events about one object, oldest first.
pub fn about(reader: &Reader<'_>, object: &Object) -> Result<Vec<Event>, Gap> {
    let query = Query::all(GroupKind::event())
        .within(object.namespace())
        .field("involvedObject.kind", object.kind())
        .field("involvedObject.name", object.name());
    let mut found = match reader
        .snapshot
        .select(&query, |event| is_about(&event["involvedObject"], object))
    {
        Ok(found) => found,
        Err(gap) => {
            reader.note_hidden(&gap, "Events".to_owned());
            return Err(gap);
        }
    };
    // An Event's name ends in its time to the nanosecond, which orders those of one second.
    found.sort_by_cached_key(|event| event.name().rsplit('.').next().map(str::to_owned));
    let mut events: Vec<Event> = found.iter().map(parse).collect();
    events.sort_by_key(|event| event.last_seen);
    Ok(events)
}

/// What a Printer's `events` gives: the newest first. Events only add to what an object says and
/// soon expire, so those that cannot be read count as none, and are named on the `Hidden` line.
pub fn view(reader: &Reader<'_>, object: &Object) -> Value {
    let mut records = Vec::new();
    for event in about(reader, object).unwrap_or_default().into_iter().rev() {
        let event_type = if event.is_warning {
            "Warning"
        } else {
            "Normal"
        };
        let time = event.last_seen.unwrap_or(reader.snapshot.now);
        records.push(Value::map([
            ("type", event_type.into()),
            ("reason", event.reason.into()),
            ("message", event.message.into()),
            ("count", event.count.into()),
            ("time", time.to_string().into()),
        ]));
    }
    records.into()
}

fn parse(event: &Object) -> Event {
    let written = event["message"].to_string();
    let message = squash(&written);
    Event {
        lines: written.contains('\n').then_some(written),
        kind: event["involvedObject"]["kind"].to_string(),
        is_warning: event["type"].str() == "Warning",
        reason: event["reason"].to_string(),
        message: redact::message(&message).unwrap_or(message),
        count: event["series"]["count"]
            .or(&event["count"])
            .int()
            .unwrap_or(1)
            .max(1),
        last_seen: TIME_FIELDS
            .iter()
            .find_map(|path| event.at(path).time())
            .or(event.created()),
    }
}

/// Whether an Event's `involvedObject` is this object, and not an earlier one of the same name.
fn is_about(involved: &Value, object: &Object) -> bool {
    match (involved["uid"].non_empty_str(), object.uid()) {
        // The kubelet puts a Node's name in the place of its UID.
        (Some(uid), Some(own)) if uid != object.name() => uid == own,
        _ => involved["apiVersion"].is_empty() || GroupKind::of(involved) == object.group_kind(),
    }
}

/// The Events of these objects in one list, of which at most `limit` are to be shown.
pub fn timeline(reader: &Reader<'_>, objects: &[Object], limit: usize) -> Timeline {
    let mut all = Vec::new();
    for object in objects {
        all.extend(about(reader, object).unwrap_or_default());
    }
    all.sort_by_key(|event| event.last_seen);
    Timeline {
        events: fold_repeats(all),
        limit,
        names_objects: objects.len() > 1,
        now: reader.snapshot.now,
    }
}

/// Keeps the newest of the Events that say the same, with the counts of all.
fn fold_repeats(events: Vec<Event>) -> Vec<Event> {
    let mut folded: Vec<Event> = Vec::new();
    let mut positions: HashMap<[String; 3], usize> = HashMap::new();
    for event in events.into_iter().rev() {
        // The scheduler words each try anew, with that moment's counts of nodes.
        let message = if event.reason == "FailedScheduling" {
            String::new()
        } else {
            event.message.clone()
        };
        let key = [event.kind.clone(), event.reason.clone(), message];
        let position = *positions.entry(key).or_insert(folded.len());
        match folded.get_mut(position) {
            Some(newer) => newer.count = newer.count.saturating_add(event.count),
            None => folded.push(event),
        }
    }
    folded.reverse();
    folded
}

/// An Event of the `events.k8s.io` API with the core API's fields. Any other object is returned as it is.
pub fn in_core_form(object: Object) -> Object {
    if !object.is("events.k8s.io", "Event") {
        return object;
    }
    let mut core = object.with("apiVersion", "v1");
    for (own, in_core) in [
        ("regarding", "involvedObject"),
        ("note", "message"),
        ("deprecatedCount", "count"),
        ("deprecatedLastTimestamp", "lastTimestamp"),
    ] {
        core = core.with(in_core, object[own].clone());
    }
    Object::new(core)
}
