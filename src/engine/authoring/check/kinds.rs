//! Gives the shapes of the kinds that a Printer names, or says what a wrong name probably meant.

use std::collections::BTreeSet;

use strsim::osa_distance;

use super::judgement::{Judgement, Judgements};
use super::shape::{Form, Shape};
use crate::base::kubernetes::is_built_in_group;
use crate::base::object::GroupKind;
use crate::base::text::{and_list, plural};
use crate::engine::authoring::node::Node;
use crate::engine::authoring::{Schemas, kubernetes};
use crate::engine::printer::spec::Match;
use crate::engine::printer::{Entry, KindPattern, Site};

/// Checks a `match`, and returns the shape of `self`.
pub fn matched(
    site: &Site,
    matches: &Match,
    schemas: &Schemas,
    judgements: &mut Judgements,
) -> Shape {
    let mut kinds = Vec::new();
    let mut named = Vec::new();
    for (index, pattern) in matches.patterns().into_iter().enumerate() {
        let site = if matches.kinds.is_empty() {
            site.key("categories")
        } else {
            site.key(&format!("kinds[{index}]"))
        };
        if pattern.is_literal() {
            let kind = GroupKind::new(pattern.group, pattern.kind);
            kinds.push(kind.clone());
            named.push((site, kind));
        } else {
            kinds.extend(fitting(&site, pattern, schemas, judgements));
        }
    }
    let matches_nothing = cluster_has_none(&matches.group, &kinds, schemas);
    for (site, kind) in &named {
        let judgement = match judge(kind, schemas) {
            Judgement::Doubt(_) if matches_nothing => Judgement::Wrong(format!(
                "this matches nothing: the cluster's {} has no {}",
                kind.group, kind.kind
            )),
            Judgement::Wrong(cause) => Judgement::Wrong(format!("this matches nothing: {cause}")),
            other => other,
        };
        judgements.record(site, judgement);
    }
    for kind in matches.short_names.keys() {
        if !matches.kinds.contains(kind) {
            let cause = format!("{kind:?} is not one of the kinds above");
            judgements.record(&site.key("shortNames").key(kind), Judgement::Wrong(cause));
        }
    }
    let versions = check_versions(site, &matches.versions, &kinds, schemas, judgements);
    shape_of(&kinds, versions, schemas)
}

/// The kinds at hand that fit a pattern. With none, it gives one whose schema is not known.
fn fitting(
    site: &Site,
    pattern: KindPattern<'_>,
    schemas: &Schemas,
    judgements: &mut Judgements,
) -> Vec<GroupKind> {
    let kinds = pattern.kinds_among(&schemas.types);
    if !kinds.is_empty() {
        return kinds;
    }
    let judgement = match pattern.group.split_once('/') {
        Some((bare, _version)) => Judgement::Wrong(format!(
            "a group has no version in it; did you mean {bare:?}?"
        )),
        None => Judgement::Doubt(format!(
            "no kind at hand fits {pattern} in the group {:?}, so its fields are not checked",
            pattern.group
        )),
    };
    judgements.record(site, judgement);
    vec![GroupKind::new(pattern.group, &pattern.to_string())]
}

/// The shape of an object that a related entry finds by a pattern or a category.
pub fn related_by_pattern(
    site: &Site,
    pattern: KindPattern<'_>,
    schemas: &Schemas,
    judgements: &mut Judgements,
) -> Shape {
    shape_of(&fitting(site, pattern, schemas, judgements), &[], schemas)
}

/// Whether the cluster serves the group but none of these kinds. Without the group, the project may
/// just not be installed.
fn cluster_has_none(group: &str, kinds: &[GroupKind], schemas: &Schemas) -> bool {
    let types = &schemas.types;
    schemas.is_cluster
        && types.resources.iter().any(|one| one.kind.group == group)
        && kinds.iter().all(|kind| types.of(kind).is_none())
}

/// Checks the `versions` of a `match`, and returns those to check the rest against. If none of them
/// is served, that is an empty list, which stands for all versions.
fn check_versions<'a>(
    site: &Site,
    versions: &'a [String],
    kinds: &[GroupKind],
    schemas: &Schemas,
    judgements: &mut Judgements,
) -> &'a [String] {
    let mut served = BTreeSet::new();
    for kind in kinds {
        for one in schemas.served(kind) {
            served.insert(&one.version);
        }
    }
    let is_any_served = versions.iter().any(|version| served.contains(version));
    for Entry { site, value } in site.entries("versions", versions) {
        if served.is_empty() || served.contains(value) {
            continue;
        }
        let others = and_list(&Vec::from_iter(&served));
        let cause = format!("the version {value:?} is not served, only {others}");
        // Beside a version that is served, this one may be meant for another release.
        if is_any_served {
            judgements.record(&site, Judgement::Doubt(cause));
        } else {
            judgements.record(&site, Judgement::Wrong(cause));
        }
    }
    if is_any_served { versions } else { &[] }
}

/// Checks the kind of a related entry, and returns the shape of an object that the entry finds.
/// `reference` is the shape of one of its `refs`, which may name another kind of the same group.
pub fn related(
    site: &Site,
    declared: &GroupKind,
    reference: &Shape,
    schemas: &Schemas,
    judgements: &mut Judgements,
) -> Shape {
    judgements.record(&site.key("kind"), judge(declared, schemas));
    let group = &declared.group;
    let mut kinds = vec![declared.clone()];
    for form in reference.forms() {
        match form {
            Form::Object(node) => match node.property("kind") {
                Some(kind) if kind.is_enum() => {
                    for allowed in kind.get("enum").list() {
                        kinds.push(GroupKind::new(group, allowed.str()));
                    }
                }
                Some(_) => kinds.extend(schemas.kinds_in(group).cloned()),
                None => {}
            },
            Form::Record(fields) if fields.contains_key("kind") => {
                kinds.extend(schemas.kinds_in(group).cloned());
            }
            _ => {}
        }
    }
    shape_of(&kinds, &[], schemas)
}

/// The shape of an object whose kind is not known.
pub fn any_object() -> Shape {
    Form::Object(Node::without_schema("an object")).into()
}

/// The shape of an object of one of these kinds, at one of these versions or else at any.
fn shape_of(kinds: &[GroupKind], versions: &[String], schemas: &Schemas) -> Shape {
    let mut roots = Vec::new();
    for kind in kinds {
        if schemas.served(kind).is_empty() {
            roots.push(Node::without_schema(&kind.kind));
        }
        for served in schemas.served(kind) {
            if versions.is_empty() || versions.contains(&served.version) {
                roots.push(served.root.clone());
            }
        }
    }
    let forms = roots.into_iter().map(Form::Object);
    forms.map(Shape::from).collect()
}

fn judge(kind: &GroupKind, schemas: &Schemas) -> Judgement {
    if !schemas.served(kind).is_empty() {
        return Judgement::Fits;
    }
    let mut known = Vec::new();
    for resource in &schemas.types.resources {
        known.push(resource.kind.clone());
    }
    known.extend(kubernetes::kinds());
    if !known.contains(kind)
        && let Some(cause) = mistake(kind, known, schemas)
    {
        return Judgement::Wrong(cause);
    }
    Judgement::Doubt(format!(
        "the schema of {kind} is not at hand, so its fields are not checked"
    ))
}

/// What is wrong with the name of a kind that is not among `known`. It is `None` if the name could
/// be that of a kind which is just not installed.
fn mistake(sought: &GroupKind, known: Vec<GroupKind>, schemas: &Schemas) -> Option<String> {
    let GroupKind { group, kind } = sought;
    if let Some((bare, _version)) = group.split_once('/') {
        return Some(format!(
            "a group has no version in it; did you mean {bare:?}?"
        ));
    }
    let not_found = if group.is_empty() {
        format!("the core group has no kind {kind:?}")
    } else {
        format!("the group {group:?} has no kind {kind:?}")
    };

    // The exact kind is the best guess, then a custom resource, then the nearest group.
    let mut similar = known;
    similar.retain(|other| could_mean(kind, other, schemas));
    similar.sort_by_key(|other| {
        (
            other.kind != *kind,
            is_built_in_group(&other.group),
            osa_distance(&other.group, group),
        )
    });
    if let Some(other) = similar.iter().find(|other| other.group == *group) {
        return Some(format!("{not_found}; did you mean {:?}?", other.kind));
    }
    // The oldest groups, such as `apps`, get no new kinds. Any other may have a kind that is named
    // like one elsewhere, as `events.k8s.io` has, so it is wrong only if it looks like a typo.
    let is_closed = is_built_in_group(group) && !group.ends_with(".k8s.io");
    for other in &similar {
        if is_closed || osa_distance(&other.group, group) <= 2 {
            return Some(format!(
                "{not_found}; {} is in the group {:?}",
                other.kind, other.group
            ));
        }
    }
    if group.is_empty() {
        Some(format!("{not_found}; name its group"))
    } else if !kind.starts_with(char::is_uppercase) {
        Some("a kind is singular and starts with a capital".to_owned())
    } else {
        None
    }
}

/// Whether a word is the plural, a short name or a misspelling of this kind.
fn could_mean(word: &str, kind: &GroupKind, schemas: &Schemas) -> bool {
    let word = word.to_lowercase();
    if let Some(resource) = schemas.types.of(kind)
        && (resource.plural == word || resource.short_names.contains(&word))
    {
        return true;
    }
    let name = kind.kind.to_lowercase();
    plural(&name) == word || osa_distance(&name, &word) <= 1
}
