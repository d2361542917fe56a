//! References to other objects: shown by name, and looked up where the schemas tell of what kind they are.

use super::leaf::{Leaf, is_identifier};
use crate::base::object::GroupKind;
use crate::engine::authoring::Schemas;
use crate::engine::authoring::yaml::scalar;

/// A reference's key without its `Ref`.
pub fn stem(key: &str) -> &str {
    let stem = ["Refs", "Ref", "References", "Reference"]
        .iter()
        .find_map(|end| key.strip_suffix(end));
    stem.filter(|stem| !stem.is_empty()).unwrap_or(key)
}

/// CEL for the references as `Kind/namespace/name`, with the parts that each has.
pub fn spelled(leaf: &Leaf, start: &str) -> String {
    let one = leaf.node.one();
    let parts = ["kind", "namespace", "name"]
        .into_iter()
        .filter(|part| one.property(part).is_some());
    match parts
        .map(|part| format!("r.?{part}"))
        .collect::<Vec<_>>()
        .as_slice()
    {
        [name] => format!("asList({}).map(r, {name})", leaf.optional(start)),
        parts => format!(
            "asList({}).map(r, [{}].compact().join('/'))",
            leaf.optional(start),
            parts.join(", ")
        ),
    }
}

/// The name and the text of a `related` entry, if the references lead to a kind that has a state to show.
pub fn lookup(leaf: &Leaf, own: &GroupKind, schemas: &Schemas) -> Option<(String, String)> {
    let one = leaf.node.one();
    let usual = |key: &str| {
        let part = one.property(key)?;
        Some(
            part.get("default")
                .or(part.get("enum").list().first().unwrap_or_default())
                .as_str()?
                .to_owned(),
        )
    };
    let name = stem(leaf.key());
    let siblings = schemas
        .types
        .distinct(|resource| resource.kind.group == own.group);
    let namesake = |prefix: &str| {
        let sought = format!("{prefix}{name}");
        siblings
            .iter()
            .map(|sibling| &sibling.kind)
            .find(|sibling| sibling.kind.eq_ignore_ascii_case(&sought))
    };
    let kind = match (usual("group").or(usual("apiGroup")), usual("kind")) {
        (Some(group), Some(kind)) => GroupKind::new(&group, &kind),
        (None, Some(kind)) => siblings
            .iter()
            .find(|sibling| sibling.kind.kind == kind)?
            .kind
            .clone(),
        _ => namesake("").or(namesake(&own.kind))?.clone(),
    };
    let has_status = |kind| {
        schemas
            .served(kind)
            .iter()
            .all(|served| served.root.property("status").is_some())
    };
    (is_identifier(name) && !kind.group.is_empty() && has_status(&kind)).then(|| {
        let (group, kind, refs) = (
            scalar(&kind.group),
            scalar(&kind.kind),
            scalar(&leaf.optional("self")),
        );
        (
            name.to_owned(),
            format!(
                "{{name: {}, group: {group}, kind: {kind}, refs: {refs}}}",
                scalar(name)
            ),
        )
    })
}
