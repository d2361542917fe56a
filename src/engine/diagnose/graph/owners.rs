//! Follows owner references, up and down. An owner is matched by its UID, never by its name alone.

use crate::base::kubernetes::runs_pods;
use crate::base::object::{GroupKind, Object};
use crate::base::reference::Reference;
use crate::base::selector::Selector;
use crate::engine::snapshot::{Gap, Query, Reader, join_lookups};

const MOST_OWNERS: usize = 8;

/// The object with this name and, if one is given, this UID. `Ok(None)` means that it is gone.
pub fn read(
    reader: &Reader<'_>,
    reference: &Reference,
    uid: Option<&str>,
) -> Result<Option<Object>, Gap> {
    let query = Query::all(reference.kind.clone())
        .within(reference.namespace.as_deref())
        .named(&reference.name);
    Ok(reader
        .select(&query, |found| uid.is_none() || found.uid() == uid)?
        .pop())
}

/// The Jobs, ReplicaSets or StatefulSets that make an owner's Pods for it.
pub fn pod_makers(reader: &Reader<'_>, owner: &Reference, uid: &str) -> Vec<Object> {
    let owned = |group, kind| {
        Query::all(GroupKind::new(group, kind))
            .within(owner.namespace.as_deref())
            .owned_by(uid)
    };
    match (owner.kind.group.as_str(), owner.kind.kind.as_str()) {
        ("apps", "Deployment") => reader
            .find(&owned("apps", "ReplicaSet"))
            .unwrap_or_default(),
        ("batch", "CronJob") => reader.find(&owned("batch", "Job")).unwrap_or_default(),
        ("" | "apps" | "batch", _) => Vec::new(),
        _ => {
            // These kinds are only a guess, so the summary does not say if they cannot be read.
            let mut makers = reader
                .snapshot
                .find(&owned("batch", "Job"))
                .unwrap_or_default();
            makers.extend(
                reader
                    .snapshot
                    .find(&owned("apps", "StatefulSet"))
                    .unwrap_or_default(),
            );
            makers
        }
    }
}

/// The Pods that an owner or its [`pod_makers`] own. `object` is the owner itself, if it was read.
pub fn owned_pods(
    reader: &Reader<'_>,
    owner: &Reference,
    uid: &str,
    object: Option<&Object>,
) -> Result<Vec<Object>, Gap> {
    let mut pods = Query::all(GroupKind::pod()).within(owner.namespace.as_deref());
    if let Some(object) = object
        && runs_pods(&owner.kind)
    {
        // The selector only spares the server from sending the rest of the namespace.
        pods.labels = Selector::from_value(&object["spec"]["selector"]).unwrap_or_default();
    }
    let mut lookups = vec![reader.find(&pods.clone().owned_by(uid))];
    for maker in pod_makers(reader, owner, uid) {
        if let Some(uid) = maker.uid() {
            lookups.push(reader.find(&pods.clone().owned_by(uid)));
        }
    }
    join_lookups(lookups.into_iter())
}

/// Puts objects of one kind and namespace in the order of their names, each once.
pub fn sort_and_dedup(objects: &mut Vec<Object>) {
    objects.sort_by(|a, b| a.name().cmp(b.name()));
    objects.dedup_by(|a, b| a.name() == b.name());
}

/// An object's controller, then that one's controller, and so on to the top. Where an object has
/// owners but no controller, the first owner stands in. The list ends with one that cannot be read.
pub fn owners(reader: &Reader<'_>, object: &Object) -> Vec<Reference> {
    let mut owners = Vec::new();
    let mut child = object.clone();
    while let Some(owner) = child.controller().or(child.owners().first()) {
        let reference = Reference::owner(owner, child.namespace());
        if owners.len() == MOST_OWNERS || owners.contains(&reference) || reference.name.is_empty() {
            break;
        }
        let parent = if is_secret(&reference.kind) {
            Ok(None)
        } else {
            read(reader, &reference, owner["uid"].non_empty_str())
        };
        let Ok(Some(parent)) = parent else {
            owners.push(reference);
            break;
        };
        owners.push(Reference::of(&parent));
        child = parent;
    }
    owners
}

/// A walk goes where tenants' objects point it, so it never asks for a Secret.
pub(super) fn is_secret(kind: &GroupKind) -> bool {
    kind.group.is_empty() && kind.kind == "Secret"
}
