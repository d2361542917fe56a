//! Whether the `match` of a constraint or a mutator, and a mutator's `applyTo`, cover a target.

use std::collections::BTreeSet;

use super::strings;
use crate::base::admission::{Applies, Doubt, Target};
use crate::base::object::Object;
use crate::base::text::wildcard;
use crate::base::value::Value;
use crate::engine::diagnose::policies::rules::lists;
use crate::engine::diagnose::policies::scope::{selects, selects_namespace};

pub fn covers(policy: &Object, target: &Target<'_>) -> Applies {
    let criteria = &policy["spec"]["match"];
    let has_scope = match criteria["scope"].str() {
        "Cluster" => target.namespace.is_empty(),
        "Namespaced" => !target.namespace.is_empty(),
        _ => true,
    };
    // Neither list of namespaces holds back a cluster-scoped object.
    let is_included = criteria["namespaces"].is_empty()
        || names_namespace(&criteria["namespaces"], target) != Some(false);
    let is_excluded = names_namespace(&criteria["excludedNamespaces"], target) == Some(true);
    if !has_scope || !is_included || is_excluded || !has_kind(&policy["spec"], target) {
        return Applies::No;
    }
    let by_name = match (criteria["name"].non_empty_str(), target.name) {
        (None, _) => Applies::Yes,
        (Some(pattern), Some(name)) => wildcard::matches(pattern, name).into(),
        (Some(_), None) => Applies::May(Doubt::Name),
    };
    // It is for what an ExpansionTemplate makes of an object, and we do not follow those.
    let by_source = match criteria["source"].str() {
        "Generated" => Applies::May(Doubt::Conditions),
        _ => Applies::Yes,
    };
    selects_namespace(&criteria["namespaceSelector"], target)
        .and(selects(
            &criteria["labelSelector"],
            target.labels,
            Doubt::Labels,
        ))
        .and(by_name)
        .and(by_source)
}

/// Whether a pattern fits the target's namespace, or a Namespace's name. It is `None` for a target
/// with neither.
pub fn names_namespace(patterns: &Value, target: &Target<'_>) -> Option<bool> {
    let namespace = match target.namespace {
        _ if target.is_namespace() => target.name?,
        "" => return None,
        namespace => namespace,
    };
    Some(strings(patterns).any(|pattern| wildcard::matches(pattern, namespace)))
}

fn has_kind(spec: &Value, target: &Target<'_>) -> bool {
    let Some(kind) = target.kind else {
        return true;
    };
    let matched = spec["match"]["kinds"].list();
    let is_matched = matched.is_empty()
        || matched.iter().any(|entry| {
            allows(&entry["apiGroups"], target.group) && allows(&entry["kinds"], kind)
        });
    // `applyTo` takes no wildcards. An AssignMetadata has none, and is for any kind.
    let applied = spec["applyTo"].list();
    let is_applied = applied.is_empty()
        || applied.iter().any(|entry| {
            strings(&entry["groups"]).any(|one| one == target.group)
                && strings(&entry["versions"]).any(|one| one == target.version)
                && strings(&entry["kinds"]).any(|one| one == kind)
        });
    is_matched && is_applied
}

fn allows(list: &Value, word: &str) -> bool {
    list.list().is_empty() || lists(list, word)
}

/// The kinds that it names, or `*`.
pub fn kinds(policy: &Object) -> Vec<String> {
    let spec = &policy["spec"];
    let entries = match spec["applyTo"].list() {
        [] => spec["match"]["kinds"].list(),
        applied => applied,
    };
    let mut kinds = BTreeSet::new();
    for entry in entries {
        kinds.extend(strings(&entry["kinds"]));
        if entry["kinds"].list().is_empty() {
            kinds.insert("*");
        }
    }
    if kinds.is_empty() {
        kinds.insert("*");
    }
    kinds.into_iter().map(str::to_owned).collect()
}
