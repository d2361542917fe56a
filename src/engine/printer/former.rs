//! Keeps a user's extension working when the built-in below it is rewritten.
//!
//! A built-in `NAME` may lose functions, variables and related entries that a release had. They then
//! move to the frozen library `former-NAME`, which is read only for an extension of that built-in
//! that uses one of them. Even that gets only those that it uses.
//!
//! An entry may use only earlier ones, and a rewrite also changes the order. So an extension's
//! lists are sorted by what each entry uses.

use std::collections::{HashMap, HashSet};
use std::mem::{replace, take};
use std::sync::Arc;

use super::compile::MAX_EXPRESSIONS;
use super::{Definition, Entry, Merged, Resolved, Site, builtin, spec};
use crate::base::value::Value;
use crate::engine::expr::{Name, names_in};

/// A function, a variable or a related entry.
struct Node<'a> {
    name: Name,
    /// Its position in the merged list of its kind.
    position: usize,
    expressions: Vec<&'a str>,
    is_built_in: bool,
    is_former: bool,
}

impl Node<'_> {
    fn uses(&self) -> Vec<Name> {
        let mut names = Vec::new();
        for source in &self.expressions {
            names.extend(names_in(source, self.is_built_in));
        }
        names
    }
}

/// Adds the former entries that an extension uses, and puts each entry after those that it uses.
pub(super) fn arrange(merged: &mut Merged<'_>, resolved: &Resolved) {
    // The compiler refuses such a Printer without parsing all of it.
    if merged.functions.len() + merged.variables.len() + merged.related.len() > MAX_EXPRESSIONS {
        return;
    }
    let current = resolved.all();
    let shown = names_shown(resolved);
    let mut nodes = nodes_of(merged, &current);
    if may_use_former(&nodes, &shown) {
        for definition in resolved.lineage() {
            if definition.origin.is_embedded()
                && let Some(library) = builtin::resolved(&format!("former-{}", definition.name))
            {
                merged.import(Merged::of(library));
            }
        }
        nodes = nodes_of(merged, &current);
    } else if !replaces_built_in(&nodes) {
        return;
    }

    let mut sorter = Sorter::new(&nodes);
    for (index, node) in nodes.iter().enumerate() {
        if !node.is_former {
            sorter.place(index);
        }
    }
    sorter.place_all(&shown);
    keep_in_order(merged, &sorter.sorted);
}

/// Whether one of the user's entries stands above one of a built-in, which it might use.
fn replaces_built_in(nodes: &[Node<'_>]) -> bool {
    let mut pairs = nodes.iter().zip(nodes.iter().skip(1));
    pairs.any(|(node, next)| !node.is_built_in && next.is_built_in && next.position > 0)
}

fn may_use_former(nodes: &[Node<'_>], shown: &[Name]) -> bool {
    let mut undefined: HashSet<Name> = shown.iter().cloned().collect();
    for node in nodes.iter().filter(|node| !node.is_built_in) {
        undefined.extend(node.uses());
    }
    for node in nodes {
        undefined.remove(&node.name);
    }
    undefined.iter().any(|name| {
        let (Name::Function(word) | Name::Variable(word) | Name::Related(word)) = name;
        builtin::may_be_frozen(word)
    })
}

fn keep_in_order(merged: &mut Merged<'_>, sorted: &[&Node<'_>]) {
    let functions = take(&mut merged.functions);
    let variables = take(&mut merged.variables);
    let related = take(&mut merged.related);
    for node in sorted {
        let position = node.position;
        match &node.name {
            Name::Function(_) => merged.functions.push(functions[position].clone()),
            Name::Related(_) => merged.related.push(related[position].clone()),
            Name::Variable(name) => {
                merged.variables.push(variables[position].clone());
                if node.is_former {
                    merged.former_variables.push(name.clone());
                }
            }
        }
    }
}

/// Related entries come first, so that they keep their order, which is that of the diagnosis.
fn nodes_of<'a>(merged: &Merged<'a>, current: &[Arc<Definition>]) -> Vec<Node<'a>> {
    let node = |name, position, site: &Site, expressions| Node {
        name,
        position,
        expressions,
        is_built_in: site.definition.origin.is_embedded(),
        is_former: !site.definition.is_among(current),
    };
    let mut nodes = Vec::new();
    for (position, Entry { site, value }) in merged.related.iter().enumerate() {
        let name = Name::Related(value.name.clone());
        nodes.push(node(name, position, site, lookups(value)));
    }
    for (position, Entry { site, value }) in merged.variables.iter().enumerate() {
        let name = Name::Variable(value.name.clone());
        nodes.push(node(name, position, site, vec![value.expression.as_str()]));
    }
    for (position, Entry { site, value }) in merged.functions.iter().enumerate() {
        let name = Name::Function(value.name.clone());
        nodes.push(node(name, position, site, vec![value.expression.as_str()]));
    }
    nodes
}

fn lookups(entry: &spec::Related) -> Vec<&str> {
    let keys = [
        &entry.kind_expression,
        &entry.refs,
        &entry.selector,
        &entry.field_selector,
        &entry.owned_by,
        &entry.owns,
        &entry.filter,
    ];
    keys.into_iter().flatten().map(String::as_str).collect()
}

/// The names that the user's own states, columns and fields use.
fn names_shown(resolved: &Resolved) -> Vec<Name> {
    let mut expressions = Vec::new();
    let lineage = resolved.lineage();
    for definition in lineage.iter().filter(|one| !one.origin.is_embedded()) {
        for key in ["states", "columns", "fields"] {
            collect_cel(&definition.document["spec"][key], &mut expressions);
        }
    }
    let mut names = Vec::new();
    for source in expressions.into_iter().take(MAX_EXPRESSIONS) {
        names.extend(names_in(source, false));
    }
    names
}

fn collect_cel<'a>(list: &'a Value, expressions: &mut Vec<&'a str>) {
    for entry in list.list() {
        for (key, value) in entry.entries() {
            if key == "when" || key == "expression" || key.ends_with("Expression") {
                expressions.push(value.str());
            }
            collect_cel(value, expressions);
        }
    }
}

/// A topological sort that moves an entry only if an earlier one needs it.
struct Sorter<'a> {
    nodes: &'a [Node<'a>],
    by_name: HashMap<&'a Name, usize>,
    is_visited: Vec<bool>,
    sorted: Vec<&'a Node<'a>>,
}

impl<'a> Sorter<'a> {
    fn new(nodes: &'a [Node<'a>]) -> Self {
        let names = nodes.iter().map(|node| &node.name);
        Self {
            nodes,
            by_name: names.zip(0..).collect(),
            is_visited: vec![false; nodes.len()],
            sorted: Vec::new(),
        }
    }

    /// A loop is cut anywhere, and the compiler reports it.
    fn place(&mut self, index: usize) {
        if replace(&mut self.is_visited[index], true) {
            return;
        }
        let node = &self.nodes[index];
        stacker::maybe_grow(128 * 1024, 1024 * 1024, || self.place_all(&node.uses()));
        self.sorted.push(node);
    }

    fn place_all(&mut self, names: &[Name]) {
        for name in names {
            if let Some(&index) = self.by_name.get(name) {
                self.place(index);
            }
        }
    }
}
