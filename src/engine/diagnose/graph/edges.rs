//! Finds the objects that an object is made of, and those that it depends on.

use std::collections::BTreeSet;

use super::owners::is_secret;
use super::references;
use crate::base::kubernetes::is_built_in_group;
use crate::base::object::{GroupKind, Object};
use crate::base::selector::Selector;
use crate::engine::diagnose::Context;
use crate::engine::model::{State, Subject};
use crate::engine::snapshot::{Gap, Query, Reader, Types};

/// What operators make, in the order in which their faults are preferred.
const WORKLOAD_KINDS: [(&str, &str); 8] = [
    ("apps", "Deployment"),
    ("apps", "StatefulSet"),
    ("apps", "DaemonSet"),
    ("apps", "ReplicaSet"),
    ("batch", "Job"),
    ("", "Pod"),
    ("", "PersistentVolumeClaim"),
    ("", "Service"),
];

/// Each kind costs a request. A project with more, such as a cloud provider's catalogue, links its
/// objects by references, which are followed anyway.
const MOST_PROJECT_KINDS: usize = 20;

#[derive(Debug, Default)]
pub struct Edges {
    /// What it is made of. One that is stuck makes it unwell, whatever it says of itself.
    pub parts: Vec<Object>,
    /// What it needs. They are looked at only to explain why it is unwell.
    pub dependencies: Vec<Object>,
    /// What its spec names, and is known not to exist.
    pub missing: Vec<Subject>,
    /// Set if it is known to have Pods, and this user may not read them.
    pub are_pods_denied: bool,
}

/// The edges of one of Kubernetes' own kinds. Each has only one kind below it, and reports on that
/// truly, so they are read only if it is not well.
pub fn of_built_in(reader: &Reader<'_>, object: &Object) -> Edges {
    let child = match (object.group(), object.kind()) {
        ("apps", "Deployment") => GroupKind::new("apps", "ReplicaSet"),
        ("apps", "ReplicaSet" | "StatefulSet" | "DaemonSet") => GroupKind::pod(),
        _ => return Edges::default(),
    };
    let Some(uid) = object.uid() else {
        return Edges::default();
    };
    let mut query = Query::all(child).within(object.namespace()).owned_by(uid);
    if query.kind == GroupKind::pod() {
        // The selector only spares the server from sending the rest of the namespace.
        query.labels = Selector::from_value(&object["spec"]["selector"]).unwrap_or_default();
    }
    let found = reader.find(&query);
    Edges {
        are_pods_denied: found == Err(Gap::Denied),
        parts: found.unwrap_or_default(),
        ..Edges::default()
    }
}

/// The edges of a custom object whose Printer does not declare any.
pub fn of_custom(context: &Context<'_>, object: &Object, own: State) -> Edges {
    let mut edges = Edges::default();
    if let Some(uid) = object.uid() {
        for kind in child_kinds(context, object) {
            // A cluster-scoped owner has no namespace, so its children are sought in all.
            let query = Query::all(kind).within(object.namespace()).owned_by(uid);
            edges
                .parts
                .extend(context.reader.find(&query).unwrap_or_default());
        }
    }
    // With no status there is nothing to explain, and what it refers to may be no need of its own.
    if !own.is_well() && own != State::Unknown {
        references::follow(context.reader, object, &mut edges);
    }
    edges
}

/// The kinds among which an object's children are sought: the workload kinds, those of its own
/// project and those that it names. So the cost does not grow with the number of CRDs.
pub fn child_kinds(context: &Context<'_>, owner: &Object) -> Vec<GroupKind> {
    let types = &context.reader.snapshot.types;
    let mut kinds: Vec<GroupKind> = Vec::new();
    for (group, kind) in WORKLOAD_KINDS {
        kinds.push(GroupKind::new(group, kind));
    }
    let searches_all = context.printers.is_all_related();
    let further =
        context
            .reader
            .memoize(&format!("kinds {searches_all} {}", owner.group()), |_| {
                if searches_all {
                    custom_kinds(types)
                } else {
                    project_kinds(types, owner.group())
                }
            });
    kinds.extend(further.iter().cloned());
    kinds.extend(references::named_kinds(types, owner));

    let mut seen = BTreeSet::new();
    kinds.retain(|kind| can_be_child(types, owner, kind) && seen.insert(kind.clone()));
    if owner.namespace().is_none() && !searches_all {
        // Pods and ReplicaSets are the largest lists of a cluster, and nearly always have a
        // namespaced owner in between.
        kinds.retain(|kind| !matches!(kind.kind.as_str(), "Pod" | "ReplicaSet"));
    }
    kinds
}

/// A cluster-scoped object cannot have a namespaced owner.
fn can_be_child(types: &Types, owner: &Object, kind: &GroupKind) -> bool {
    let Some(resource) = types.of(kind) else {
        return false;
    };
    !is_secret(kind) && (resource.namespaced || owner.namespace().is_none())
}

/// Kubernetes' own kinds, other than the workload kinds, hold no fault that an owner would share.
fn custom_kinds(types: &Types) -> Vec<GroupKind> {
    let mut kinds = Vec::new();
    for resource in types.distinct(|resource| !is_built_in_group(&resource.kind.group)) {
        kinds.push(resource.kind.clone());
    }
    kinds
}

/// The custom kinds of a group's whole project or, if those are too many, of the group alone.
fn project_kinds(types: &Types, group: &str) -> Vec<GroupKind> {
    let mut kinds = custom_kinds(types);
    kinds.retain(|kind| project(&kind.group) == project(group));
    if kinds.len() > MOST_PROJECT_KINDS {
        kinds.retain(|kind| kind.group == group);
    }
    if kinds.len() > MOST_PROJECT_KINDS {
        kinds.clear();
    }
    kinds
}

/// The domain that a project's groups share: `cert-manager.io` for `acme.cert-manager.io`. Below
/// Kubernetes' own domains, each project has a label of its own: `cluster.x-k8s.io`.
fn project(group: &str) -> &str {
    let is_shared_domain = group.ends_with(".k8s.io") || group.ends_with(".x-k8s.io");
    let labels = if is_shared_domain { 3 } else { 2 };
    match group.rmatch_indices('.').nth(labels - 1) {
        Some((dot, _)) => &group[dot + 1..],
        None => group,
    }
}
