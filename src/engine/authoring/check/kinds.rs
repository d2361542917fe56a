//! From the kinds that a Printer names to their shapes, or to what it probably meant.

use super::ledger::{Ledger, Site};
use super::select::Judgement;
use super::shape::{Form, Shape};
use crate::base::object::GroupKind;
use crate::base::text::{and_list, plural};
use crate::engine::authoring::node::Node;
use crate::engine::authoring::{Schemas, kubernetes};
use crate::engine::printer::spec::Match;

/// The shape of `self`.
pub fn matched(site: &Site, matches: &Match, schemas: &Schemas, ledger: &mut Ledger) -> Shape {
    let kinds: Vec<GroupKind> = matches
        .kinds
        .iter()
        .map(|kind| GroupKind::new(&matches.group, kind))
        .collect();
    let is_served = |kind: &GroupKind| schemas.types.of(kind).is_some();
    let group_is_served = schemas
        .types
        .resources
        .iter()
        .any(|resource| resource.kind.group == matches.group);
    for (site, kind) in site.each("kinds", &kinds) {
        let judgement = match judge(kind, schemas) {
            Judgement::Doubt(_)
                if schemas.is_cluster && group_is_served && !kinds.iter().any(is_served) =>
            {
                Judgement::Wrong(format!(
                    "this matches nothing: the cluster's {} has no {}",
                    kind.group, kind.kind
                ))
            }
            Judgement::Wrong(cause) => Judgement::Wrong(format!("this matches nothing: {cause}")),
            other => other,
        };
        ledger.judge(&site, judgement);
    }
    for kind in matches
        .short_names
        .keys()
        .filter(|kind| !matches.kinds.contains(kind))
    {
        let cause = format!("{kind:?} is not one of the kinds above");
        ledger.judge(&site.key("shortNames").key(kind), Judgement::Wrong(cause));
    }
    let mut served: Vec<&str> = kinds
        .iter()
        .flat_map(|kind| schemas.served(kind))
        .map(|one| &*one.version)
        .collect();
    served.sort_unstable();
    served.dedup();
    let is_hit = matches
        .versions
        .iter()
        .any(|version| served.contains(&version.as_str()));
    for (site, version) in site.each("versions", &matches.versions) {
        if !served.is_empty() && !served.contains(&version.as_str()) {
            let cause = format!(
                "the version {version:?} is not served, only {}",
                and_list(&served)
            );
            ledger.judge(
                &site,
                if is_hit {
                    Judgement::Doubt(cause)
                } else {
                    Judgement::Wrong(cause)
                },
            );
        }
    }
    kinds
        .iter()
        .map(|kind| shape(kind, if is_hit { &matches.versions } else { &[] }, schemas))
        .collect()
}

/// The shape of a related object. A reference may name another kind than the entry does.
pub fn related(
    site: &Site,
    declared: Option<GroupKind>,
    references: &Shape,
    schemas: &Schemas,
    ledger: &mut Ledger,
) -> Shape {
    let Some(declared) = declared else {
        return Form::Object(Node::unseen("an object")).into();
    };
    ledger.judge(&site.key("kind"), judge(&declared, schemas));
    let mut kinds = vec![declared.clone()];
    for form in references.forms() {
        let named = match form {
            Form::Object(node) => node.property("kind").map(|kind| kind.get("enum").clone()),
            Form::Record(fields) => fields.get("kind").map(|_| Default::default()),
            _ => None,
        };
        match named {
            Some(choices) if choices.is_empty() => {
                kinds.extend(schemas.kinds_in(&declared.group).cloned())
            }
            Some(choices) => kinds.extend(
                choices
                    .list()
                    .iter()
                    .map(|kind| GroupKind::new(&declared.group, kind.str())),
            ),
            None => {}
        }
    }
    kinds.iter().map(|kind| shape(kind, &[], schemas)).collect()
}

fn shape(kind: &GroupKind, versions: &[String], schemas: &Schemas) -> Shape {
    match schemas.served(kind) {
        [] => Form::Object(Node::unseen(&kind.kind)).into(),
        served => {
            let matched = served
                .iter()
                .filter(|one| versions.is_empty() || versions.contains(&one.version));
            matched
                .map(|one| Shape::from(Form::Object(one.root.clone())))
                .collect()
        }
    }
}

fn judge(kind: &GroupKind, schemas: &Schemas) -> Judgement {
    if !schemas.served(kind).is_empty() {
        return Judgement::Fits;
    }
    let known: Vec<GroupKind> = schemas
        .types
        .resources
        .iter()
        .map(|resource| resource.kind.clone())
        .chain(kubernetes::kinds())
        .collect();
    match mistake(kind, &known, schemas).filter(|_| !known.contains(kind)) {
        Some(cause) => Judgement::Wrong(cause),
        None => Judgement::Doubt(format!(
            "the schema of {kind} is not at hand, so its fields are not checked"
        )),
    }
}

/// Why a kind that is not known cannot be one that is merely not installed.
fn mistake(sought: &GroupKind, known: &[GroupKind], schemas: &Schemas) -> Option<String> {
    let GroupKind { group, kind } = sought;
    let lower = kind.to_lowercase();
    let is_meant = |other: &&GroupKind| {
        let name = other.kind.to_lowercase();
        let aliases = schemas
            .types
            .of(other)
            .is_some_and(|it| it.plural == lower || it.short_names.contains(&lower));
        aliases || plural(&name) == lower || strsim::osa_distance(&name, &lower) <= 1
    };
    let mut meant: Vec<&GroupKind> = known.iter().filter(is_meant).collect();
    meant.sort_by_key(|other| {
        (
            other.kind != *kind,
            !other.group.contains('.'),
            strsim::osa_distance(&other.group, group),
        )
    });
    let place = if group.is_empty() {
        "the core group".to_owned()
    } else {
        format!("the group {group:?}")
    };
    if let Some((bare, _)) = group.split_once('/') {
        return Some(format!(
            "a group has no version in it; did you mean {bare:?}?"
        ));
    } else if let Some(other) = meant.iter().find(|other| other.group == *group) {
        return Some(format!(
            "{place} has no kind {kind:?}; did you mean {:?}?",
            other.kind
        ));
    }
    // A custom resource's group has a dot in it, so other groups are Kubernetes' own.
    let is_own = !group.contains('.');
    let is_near = |other: &&&GroupKind| is_own || strsim::osa_distance(&other.group, group) <= 2;
    match meant.iter().find(is_near) {
        Some(other) => Some(format!(
            "{place} has no kind {kind:?}; {} is in the group {:?}",
            other.kind, other.group
        )),
        None if group.is_empty() => Some(format!("{place} has no kind {kind:?}; name its group")),
        None if !kind.starts_with(char::is_uppercase) => {
            Some("a kind is singular and starts with a capital".to_owned())
        }
        None => None,
    }
}
