//! Which parts of the object an expression may read.

use std::collections::BTreeSet;

use cel::IdedExpr;
use cel::common::ast::{EntryExpr, Expr, LiteralValue, operators as op};

/// Keys below `self`. All that is below the last one may be read, so an empty path is the whole object.
pub type KeyPath = Vec<String>;

/// The paths that a parsed expression spells out from `self`.
pub(super) fn paths_from_self(tree: &IdedExpr) -> BTreeSet<KeyPath> {
    let (mut paths, mut unseen) = (BTreeSet::new(), vec![tree]);
    while let Some(mut tree) = unseen.pop() {
        let mut keys = Vec::new();
        while let Some((holder, key)) = selection(tree) {
            keys.push(key);
            tree = holder;
        }
        match &tree.expr {
            Expr::Ident(name) if name == "self" => {
                paths.insert(keys.into_iter().rev().map(Into::into).collect());
            }
            Expr::Call(call) => unseen.extend(call.target.as_deref().into_iter().chain(&call.args)),
            Expr::List(list) => unseen.extend(&list.elements),
            Expr::Comprehension(each) => {
                unseen.extend([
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
                        unseen.extend([&entry.key, &entry.value]);
                    }
                }
            }
            _ => {}
        }
    }
    paths
}

/// The holder and the key of `a.b`, `a.?b`, `a['b']` or `a[?'b']`.
fn selection(tree: &IdedExpr) -> Option<(&IdedExpr, &str)> {
    match &tree.expr {
        Expr::Select(select) => Some((&select.operand, &select.field)),
        Expr::Call(call)
            if [op::INDEX, op::OPT_INDEX, op::OPT_SELECT].contains(&call.func_name.as_str()) =>
        {
            match call.args.as_slice() {
                [
                    holder,
                    IdedExpr {
                        expr: Expr::Literal(LiteralValue::String(key)),
                        ..
                    },
                ] => Some((holder, key.inner())),
                _ => None,
            }
        }
        _ => None,
    }
}
