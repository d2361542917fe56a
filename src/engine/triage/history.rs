//! Tells trouble that is current from trouble that is over.

use std::collections::HashSet;

use super::case::Lineage;
use super::since::last_change;
use crate::base::object::Object;
use crate::engine::diagnose::{EndedRuns, has_ended, keep_current};
use crate::engine::model::{State, Subject};
use crate::engine::snapshot::{Query, Reader};

/// A run that nothing owns stays until someone deletes it. Its failure is news for this long.
const NEWS_SECONDS: i64 = 24 * 60 * 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Age {
    Current,
    /// It is, or belongs to, a run that failed long ago.
    Old,
    /// Something has taken its place, or its owner speaks for it.
    Superseded,
}

/// The age of the trouble of a lineage's first object, which is in this state.
pub fn age(reader: &Reader<'_>, lineage: &Lineage, state: State) -> Age {
    for (position, object) in lineage.objects.iter().enumerate() {
        // A deletion that hangs is current, whatever is being deleted.
        if !object["metadata"]["deletionTimestamp"].is_null() {
            return Age::Current;
        }
        if is_superseded(reader, object, lineage.objects.get(position + 1)) {
            return Age::Superseded;
        }
        // A part that has failed is over if its owner is. One that is stuck still takes up room.
        if state != State::Failed {
            return Age::Current;
        }
        let is_top = Subject::of(object) == lineage.top;
        if is_top && has_ended(object) && reader.seconds_since(last_change(object)) > NEWS_SECONDS {
            return Age::Old;
        }
    }
    Age::Current
}

/// `owner` is the object's owner, if that could be read.
fn is_superseded(reader: &Reader<'_>, object: &Object, owner: Option<&Object>) -> bool {
    let Some(reference) = object.controller().or(object.owners().first()) else {
        return false;
    };
    if object.is("", "Pod") && !has_ended(object) {
        return false;
    }
    let uid = reference["uid"].str();
    let key = format!("{} of {uid} in {:?}", object.kind(), object.namespace());
    let current = reader.memoize(&key, |reader| {
        let query = Query::all(object.group_kind()).within(object.namespace());
        let siblings = reader.snapshot.already_read(&query.owned_by(uid));
        Current::among(siblings, owner)
    });
    !current.0.contains(object.name())
}

/// The names of those of an owner's parts of one kind that count now.
struct Current(HashSet<String>);

impl Current {
    fn among(mut parts: Vec<Object>, owner: Option<&Object>) -> Self {
        let mut names = HashSet::new();
        // A schedule may read as well between runs, so its last run must speak for itself.
        if owner.is_some_and(is_active_schedule) {
            let ended = parts.iter().filter(|run| has_ended(run));
            if let Some(last) = ended.max_by_key(|run| (run.created(), run.name())) {
                names.insert(last.name().to_owned());
            }
        }
        let ended_runs = match owner {
            Some(_) => EndedRuns::None,
            None => EndedRuns::Newest,
        };
        keep_current(&mut parts, ended_runs);
        for part in parts {
            names.insert(part.name().to_owned());
        }
        Self(names)
    }
}

pub fn is_active_schedule(owner: &Object) -> bool {
    let spec = &owner["spec"];
    !spec["schedule"].or(&spec["schedules"]).is_empty() && !spec["suspend"].is_true()
}
