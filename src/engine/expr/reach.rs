//! What a parsed expression may read: parts of the object, variables and related lists.

use std::collections::BTreeSet;

use cel::IdedExpr;
use cel::common::ast::{EntryExpr, Expr};

use super::cel::Read;
use super::syntax::{Selection, name_of};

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
