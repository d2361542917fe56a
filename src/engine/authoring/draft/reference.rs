//! References to other objects. A draft shows their names, and looks up those whose kind it can tell.

use super::columns::computed;
use super::leaf::{Leaf, is_identifier};
use crate::base::object::GroupKind;
use crate::engine::authoring::Schemas;
use crate::engine::authoring::node::Node;
use crate::engine::authoring::yaml::scalar;

const SUFFIXES: [&str; 4] = ["Refs", "Ref", "References", "Reference"];

/// The only fields that a reference has, unless its key says that it is one.
#[rustfmt::skip]
const REFERENCE_FIELDS: [&str; 7] =
    ["name", "namespace", "kind", "group", "apiGroup", "apiVersion", "uid"];

/// Whether the map at `key` refers to an object by its name.
pub fn is_reference(key: &str, node: &Node) -> bool {
    if !node.has_string_property("name") {
        return false;
    }
    let fields = node.property_names();
    SUFFIXES.iter().any(|suffix| key.ends_with(suffix))
        || fields.contains(&"kind") && fields.iter().all(|name| REFERENCE_FIELDS.contains(name))
}

/// Makes `store` of `storeRef`.
pub fn stem(key: &str) -> &str {
    for suffix in SUFFIXES {
        if let Some(stem) = key.strip_suffix(suffix)
            && !stem.is_empty()
        {
            return stem;
        }
    }
    key
}

/// The line of `fields` or `columns` that shows the references as `Kind/namespace/name`, with the
/// parts that each has. `start` is the name that the leaf's keys start from: `self` or `item`.
pub fn entry(leaf: &Leaf, label: &str, start: &str) -> String {
    let reference = leaf.node.element_or_self();
    let mut parts = Vec::new();
    for part in ["kind", "namespace", "name"] {
        if reference.property(part).is_some() {
            parts.push(format!("r.?{part}"));
        }
    }
    if parts.len() == 1 {
        let each = if leaf.node.is("array") { "[*]" } else { "" };
        let path = scalar(&format!("{}{each}.name", leaf.path()));
        return format!("- {{name: {}, jsonPath: {path}}}", scalar(label));
    }
    let cel = format!(
        "asList({}).map(r, [{}].compact().join('/'))",
        leaf.optional_cel(start),
        parts.join(", ")
    );
    computed(label, &cel)
}

/// The kind that a field of the kind `owner` refers to, if that can be told and the kind has a
/// state to show. That leaves out the core group, and with it Secrets and ConfigMaps.
pub fn kind_to_look_up(leaf: &Leaf, owner: &GroupKind, schemas: &Schemas) -> Option<GroupKind> {
    // The stem becomes the name after `related.`.
    if !is_identifier(stem(leaf.key())) {
        return None;
    }
    let kind = target_kind(leaf, owner, schemas)?;
    let mut versions = schemas.served(&kind).iter();
    if kind.group.is_empty() || versions.any(|served| served.root.property("status").is_none()) {
        return None;
    }
    Some(kind)
}

fn target_kind(leaf: &Leaf, owner: &GroupKind, schemas: &Schemas) -> Option<GroupKind> {
    let reference = leaf.node.element_or_self();
    let group = usual_value(&reference, "group").or(usual_value(&reference, "apiGroup"));
    let siblings = schemas.types.distinct(|one| one.kind.group == owner.group);
    match (group, usual_value(&reference, "kind")) {
        (Some(group), Some(kind)) => Some(GroupKind::new(&group, &kind)),
        (None, Some(kind)) => {
            let sibling = siblings.iter().find(|one| one.kind.kind == kind)?;
            Some(sibling.kind.clone())
        }
        // A Backup's `storeRef` is taken to mean a Store of the same group, or else a BackupStore.
        (_, None) => {
            let name = stem(leaf.key());
            for guess in [name.to_owned(), format!("{}{name}", owner.kind)] {
                for sibling in &siblings {
                    if sibling.kind.kind.eq_ignore_ascii_case(&guess) {
                        return Some(sibling.kind.clone());
                    }
                }
            }
            None
        }
    }
}

/// The default of one of a reference's fields, or else the first value that it allows.
fn usual_value(reference: &Node, key: &str) -> Option<String> {
    let field = reference.property(key)?;
    let first_allowed = field.get("enum").list().first().unwrap_or_default();
    let usual = field.get("default").or(first_allowed);
    usual.as_str().map(str::to_owned)
}
