//! An object's Events: found by UID, with repeats folded.

use jiff::Timestamp;

use crate::base::object::{GroupKind, Object};
use crate::base::redact;
use crate::base::text::{squash, time};
use crate::base::value::Value;
use crate::engine::model::{Cell, Table};
use crate::engine::snapshot::{Gap, Query, Reader};

/// An Event, or several that say the same.
#[derive(Clone, Debug)]
pub struct Event {
    /// The kind of the object that it is about.
    pub subject: String,
    pub is_warning: bool,
    pub reason: String,
    pub message: String,
    pub count: i64,
    pub last_seen: Option<Timestamp>,
}

impl Event {
    fn new(event: &Object) -> Self {
        let message = squash(&event["message"].to_string());
        let times = [
            "series.lastObservedTime",
            "lastTimestamp",
            "eventTime",
            "firstTimestamp",
        ];
        Self {
            subject: event["involvedObject"]["kind"].to_string(),
            is_warning: event["type"].str() == "Warning",
            reason: event["reason"].to_string(),
            message: redact::message(&message).unwrap_or(message),
            count: event["series"]["count"]
                .or(&event["count"])
                .int()
                .unwrap_or(1)
                .max(1),
            last_seen: times
                .iter()
                .find_map(|path| event.at(path).time())
                .or(event.created()),
        }
    }

    /// The scheduler words each try anew, with that moment's counts of nodes.
    fn repeats(&self, other: &Self) -> bool {
        (&self.subject, &self.reason) == (&other.subject, &other.reason)
            && (self.message == other.message || self.reason == "FailedScheduling")
    }
}

/// The Events about one object, oldest first.
pub fn about(reader: &Reader<'_>, object: &Object) -> Result<Vec<Event>, Gap> {
    let query = Query::all(GroupKind::event()).within(object.namespace());
    let query = query
        .field("involvedObject.kind", object.kind())
        .field("involvedObject.name", object.name());
    let found = reader
        .snapshot
        .select(&query, |event| is_about(&event["involvedObject"], object));
    let found = found.inspect_err(|gap| reader.note_hidden(gap, "Events".to_owned()))?;
    // An Event's name ends in its time to the nanosecond, which orders those of one second.
    let mut events: Vec<_> = found
        .iter()
        .map(|event| (Event::new(event), event.name().rsplit('.').next()))
        .collect();
    events.sort_by_key(|(event, suffix)| (event.last_seen, *suffix));
    Ok(events.into_iter().map(|(event, _)| event).collect())
}

/// Events outlive their object, so a name is not enough. The kubelet gives a Node's name for its UID, or none.
fn is_about(subject: &Value, object: &Object) -> bool {
    match subject["uid"]
        .non_empty_str()
        .filter(|uid| *uid != object.name())
        .zip(object.uid())
    {
        Some((named, own)) => named == own,
        None => subject["apiVersion"].is_empty() || GroupKind::of(subject) == object.group_kind(),
    }
}

/// The Events of these objects in one table, the newest last. Past the limit, warnings stay longest.
pub fn timeline(reader: &Reader<'_>, objects: &[Object], limit: usize) -> Table {
    let mut all: Vec<Event> = objects
        .iter()
        .flat_map(|object| about(reader, object).unwrap_or_default())
        .collect();
    all.sort_by_key(|event| event.last_seen);
    let mut folded: Vec<Event> = Vec::new();
    for mut event in all {
        if let Some(earlier) = folded.iter().rposition(|earlier| earlier.repeats(&event)) {
            event.count = event.count.saturating_add(folded.remove(earlier).count);
        }
        folded.push(event);
    }
    let left_out = folded.len().saturating_sub(limit);
    for _ in 0..left_out {
        let older = folded.len().saturating_sub(limit / 2);
        folded.remove(
            folded
                .iter()
                .take(older)
                .position(|event| !event.is_warning)
                .unwrap_or(0),
        );
    }
    let any_warning = folded.iter().any(|event| event.is_warning);
    let row = |event: &Event| {
        let age = event
            .last_seen
            .map(|seen| time::age(seen, reader.snapshot.now))
            .unwrap_or_default();
        let repeats = if event.count > 1 {
            format!(" (x{})", event.count)
        } else {
            String::new()
        };
        let kind = if event.is_warning {
            "Warning"
        } else {
            "Normal"
        };
        let optional = [
            (any_warning, kind),
            (objects.len() > 1, event.subject.as_str()),
        ];
        let optional = optional.map(|(shown, text)| {
            if shown {
                Cell::text(text)
            } else {
                Cell::default()
            }
        });
        let last = [Cell::text(&event.reason), Cell::text(&event.message)];
        [Cell::text(age + &repeats)]
            .into_iter()
            .chain(optional)
            .chain(last)
            .collect()
    };
    Table {
        left_out,
        ..Table::new(
            &["Age", "Type", "Object", "Reason", "Message"],
            folded.iter().map(row).collect(),
        )
    }
}

/// An Event of the `events.k8s.io` API in the core API's words. Any other object is returned as it is.
pub fn in_core_form(object: Object) -> Object {
    if !object.is("events.k8s.io", "Event") {
        return object;
    }
    let renames = [
        ("regarding", "involvedObject"),
        ("note", "message"),
        ("deprecatedCount", "count"),
        ("deprecatedLastTimestamp", "lastTimestamp"),
    ];
    let core = object.with("apiVersion", "v1");
    Object::new(
        renames
            .iter()
            .fold(core, |core, (old, new)| core.with(new, object[old].clone())),
    )
}
