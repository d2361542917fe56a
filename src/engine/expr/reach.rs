//! What a parsed expression may read: parts of the object, variables and related lists.

use std::collections::BTreeSet;

use cel::IdedExpr;
use cel::common::ast::{EntryExpr, Expr};

use super::cel::{Cel, Read, parse_trusted, with_stack};
use super::rewrite::MAX_DEPTH;
use super::syntax::{Selection, children_mut, name_of};

/// Keys below `self`. All that is below the last one may be read, so an empty path is the whole object.
pub type KeyPath = Vec<String>;

/// The paths that an expression spells out from `self`.
pub(super) fn paths_from_self(root: &IdedExpr) -> BTreeSet<KeyPath> {
    let mut paths = BTreeSet::new();
    let mut unvisited = vec![root];
    while let Some(mut tree) = unvisited.pop() {
        let mut keys = Vec::new();
        while let Some(selection) = Selection::of(tree) {
            keys.push(selection.key);
            tree = selection.holder;
        }
        match &tree.expr {
            Expr::Ident(name) if name == "self" => {
                paths.insert(keys.into_iter().rev().map(Into::into).collect());
            }
            Expr::Call(call) => {
                unvisited.extend(call.target.as_deref());
                unvisited.extend(&call.args);
            }
            Expr::List(list) => unvisited.extend(&list.elements),
            Expr::Comprehension(each) => {
                unvisited.extend([
                    &each.iter_range,
                    &each.accu_init,
                    &each.loop_cond,
                    &each.loop_step,
                    &each.result,
                ]);
            }
            Expr::Map(map) => {
                for entry in &map.entries {
                    if let EntryExpr::MapEntry(entry) = &entry.expr {
                        unvisited.extend([&entry.key, &entry.value]);
                    }
                }
            }
            _ => {}
        }
    }
    paths
}

/// Something that a Printer may define, and that an expression refers to by name.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Name {
    Function(String),
    Variable(String),
    Related(String),
}

/// The names in an expression, whether they are defined or not. One that does not parse has none.
pub fn names_in(source: &str, is_trusted: bool) -> Vec<Name> {
    with_stack(MAX_DEPTH, || {
        if is_trusted && let Some(tree) = parse_trusted(source) {
            return names_below(tree);
        }
        match Cel::parse(source) {
            Ok((tree, _)) => names_below(tree),
            Err(_) => Vec::new(),
        }
    })
}

fn names_below(mut root: IdedExpr) -> Vec<Name> {
    let mut names = Vec::new();
    let mut unvisited = vec![&mut root];
    while let Some(tree) = unvisited.pop() {
        // `has(variables.x)` needs the variable too.
        if let Some(selection) = Selection::of(tree) {
            match name_of(selection.holder) {
                Some("variables") => names.push(Name::Variable(selection.key.to_owned())),
                Some("related") => names.push(Name::Related(selection.key.to_owned())),
                _ => {}
            }
        } else if let Expr::Call(call) = &tree.expr {
            names.push(Name::Function(call.func_name.clone()));
        }
        unvisited.extend(children_mut(tree));
    }
    names
}

/// The variable or related entry that this node reads, and whether it does so with `?`.
pub fn read_of(tree: &IdedExpr) -> Option<(Read, bool)> {
    // `has(variables.x)` tests for it, and does not read it.
    if matches!(&tree.expr, Expr::Select(select) if select.test) {
        return None;
    }
    let selection = Selection::of(tree)?;
    let read = match name_of(selection.holder)? {
        "variables" => Read::Variable(selection.key.to_owned()),
        "related" => Read::Related(selection.key.to_owned()),
        _ => return None,
    };
    Some((read, selection.is_optional))
}
