//! Reads the references in an object's spec and status: maps that give a kind and a name.

use super::Edges;
use super::owners::{self, is_secret};
use crate::base::kubernetes::is_built_in_group;
use crate::base::object::{GroupKind, Object, split_api_version};
use crate::base::reference::Reference;
use crate::base::value::Value;
use crate::engine::model::Subject;
use crate::engine::snapshot::{Gap, Reader, Resource, Types};

/// An object's text is a tenant's, so what it can make us ask for is capped.
const MOST_REFERENCES: usize = 100;
const MOST_KINDS: usize = 12;
/// How far below `spec` and `status` references are sought.
const DEEPEST: usize = 6;

/// Objects that are applied together are created in any order, so for this long one may be missing.
const APPLY_SECONDS: i64 = 60;

/// A reference whose kind the cluster serves.
struct Found<'a> {
    resource: &'a Resource,
    reference: Reference,
    /// Whether the object cannot do without it: it is in the spec, under a key that ends in `Ref`.
    is_required: bool,
}

/// Adds what an object refers to, or that it is missing.
pub fn follow(reader: &Reader<'_>, object: &Object, edges: &mut Edges) {
    let mut all = find(&reader.snapshot.types, object);
    if all.len() > MOST_REFERENCES {
        all.truncate(MOST_REFERENCES);
        reader.note_hidden(
            &Gap::TooFar,
            format!("references past the first {MOST_REFERENCES}"),
        );
    }
    let kinds = first_kinds(&all);
    for Found {
        resource,
        reference,
        is_required,
    } in all
    {
        if !kinds.contains(&reference.kind) {
            reader.note_hidden(
                &Gap::TooFar,
                format!("references past the first {MOST_KINDS} kinds"),
            );
            continue;
        }
        match owners::read(reader, &reference, None) {
            // A reference to an owner points up, where the walk has come from.
            Ok(Some(found)) if found.uid().is_some_and(|uid| object.is_owned_by(uid)) => {}
            Ok(Some(found)) => edges.dependencies.push(found),
            Ok(None) if is_required && reader.seconds_since(object.created()) > APPLY_SECONDS => {
                edges
                    .missing
                    .push(Subject::named(&reference, &resource.version));
            }
            Ok(None) | Err(_) => {}
        }
    }
}

/// The objects that an object's spec cannot do without.
pub fn required(types: &Types, object: &Object) -> Vec<Reference> {
    let mut required = Vec::new();
    for found in find(types, object) {
        if found.is_required {
            required.push(found.reference);
        }
    }
    required
}

/// The custom kinds that an object's references name.
pub fn named_kinds(types: &Types, object: &Object) -> Vec<GroupKind> {
    let mut kinds = first_kinds(&find(types, object));
    kinds.retain(|kind| !is_built_in_group(&kind.group));
    kinds
}

fn first_kinds(all: &[Found<'_>]) -> Vec<GroupKind> {
    let mut kinds = Vec::new();
    for found in all {
        if kinds.len() < MOST_KINDS && !kinds.contains(&found.reference.kind) {
            kinds.push(found.reference.kind.clone());
        }
    }
    kinds
}

fn find<'a>(types: &'a Types, object: &Object) -> Vec<Found<'a>> {
    let mut all = Vec::new();
    for section in ["spec", "status"] {
        let mut candidates = Vec::new();
        collect(section, &object[section], 0, &mut candidates);
        // One more than the limit shows that the limit was passed.
        for (key, node) in candidates.into_iter().take(MOST_REFERENCES + 1) {
            let Some(resource) = resolve(types, object, node) else {
                continue;
            };
            let mut namespace = node["namespace"].non_empty_str().or(object.namespace());
            if !resource.namespaced {
                namespace = None;
            } else if namespace.is_none() {
                continue;
            }
            let reference = Reference::new(resource.kind.clone(), namespace, node["name"].str());
            if is_secret(&reference.kind) || reference == Reference::of(object) {
                continue;
            }
            let is_required =
                section == "spec" && key.ends_with("Ref") && !node["optional"].is_true();
            all.push(Found {
                resource,
                reference,
                is_required,
            });
        }
    }
    all
}

/// Gathers the maps that have a kind and a name, each with the key that it stands under.
fn collect<'v>(key: &'v str, node: &'v Value, depth: usize, found: &mut Vec<(&'v str, &'v Value)>) {
    if depth > DEEPEST || is_no_dependency(key) {
        return;
    }
    if depth > 0 && node["kind"].non_empty_str().is_some() && node["name"].non_empty_str().is_some()
    {
        found.push((key, node));
        return;
    }
    for (inner, child) in node.entries() {
        collect(inner, child, depth + 1, found);
    }
    for child in node.list() {
        collect(key, child, depth + 1, found);
    }
}

/// Whether the references under a key are about other objects than the ones that this one needs
/// now: those that it will make, its past, or the one that uses it.
fn is_no_dependency(key: &str) -> bool {
    let key = key.to_ascii_lowercase();
    [
        "template", "history", "previous", "claimref", "ownerref", "subjects",
    ]
    .iter()
    .any(|word| key.contains(word))
}

/// The served kind that a reference means. One with no group is read as the referrer's own, as
/// Kubernetes' own, or as the only one of that name.
fn resolve<'a>(types: &'a Types, referrer: &Object, node: &Value) -> Option<&'a Resource> {
    let kind = node["kind"].str();
    let mut group = node["apiGroup"].as_str().or(node["group"].as_str());
    if let Some(api_version) = node["apiVersion"].non_empty_str() {
        group = group.or(Some(split_api_version(api_version).0));
    }
    if let Some(group) = group {
        return types.of(&GroupKind::new(group, kind));
    }
    if let Some(own) = types.of(&GroupKind::new(referrer.group(), kind)) {
        return Some(own);
    }
    match types
        .distinct(|resource| resource.kind.kind == kind)
        .as_slice()
    {
        [only] => Some(only),
        several => several
            .iter()
            .copied()
            .find(|resource| is_built_in_group(&resource.kind.group)),
    }
}
