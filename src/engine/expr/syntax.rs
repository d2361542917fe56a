//! Builds and takes apart the nodes of the cel crate's syntax tree.

use cel::IdedExpr;
use cel::common::ast::{CallExpr, EntryExpr, Expr, LiteralValue, operators as op};

/// A node that stands nowhere in the source.
pub fn node(expr: Expr) -> IdedExpr {
    IdedExpr { id: 0, expr }
}

pub fn call(name: &str, args: impl IntoIterator<Item = IdedExpr>) -> IdedExpr {
    node(Expr::Call(CallExpr {
        func_name: name.to_owned(),
        target: None,
        args: args.into_iter().collect(),
    }))
}

pub fn text(text: String) -> IdedExpr {
    node(Expr::Literal(LiteralValue::String(text.into())))
}

pub fn number(number: usize) -> IdedExpr {
    node(Expr::Literal(LiteralValue::Int((number as i64).into())))
}

pub fn boolean(truth: bool) -> IdedExpr {
    node(Expr::Literal(LiteralValue::Boolean(truth.into())))
}

pub fn null() -> IdedExpr {
    node(Expr::Literal(LiteralValue::Null))
}

/// The name that a node is, if it is one.
pub fn name_of(tree: &IdedExpr) -> Option<&str> {
    match &tree.expr {
        Expr::Ident(name) => Some(name),
        _ => None,
    }
}

/// Whether a macro made this name up. No expression can spell one.
pub fn is_generated(name: &str) -> bool {
    name.starts_with(['@', '#'])
}

/// The nodes directly below one.
pub fn children_mut(tree: &mut IdedExpr) -> Vec<&mut IdedExpr> {
    let mut children = Vec::new();
    match &mut tree.expr {
        Expr::Select(select) => children.push(&mut *select.operand),
        Expr::Call(call) => {
            children.extend(call.target.as_deref_mut());
            children.extend(&mut call.args);
        }
        Expr::List(list) => children.extend(&mut list.elements),
        Expr::Comprehension(each) => children.extend([
            &mut each.iter_range,
            &mut each.accu_init,
            &mut each.loop_cond,
            &mut each.loop_step,
            &mut each.result,
        ]),
        Expr::Map(map) => {
            for entry in &mut map.entries {
                if let EntryExpr::MapEntry(entry) = &mut entry.expr {
                    children.extend([&mut entry.key, &mut entry.value]);
                }
            }
        }
        _ => {}
    }
    children
}

/// `a.b`, `a.?b`, `a['b']`, `a[?'b']` or `has(a.b)`.
pub struct Selection<'a> {
    pub holder: &'a IdedExpr,
    pub key: &'a str,
    pub is_optional: bool,
}

impl<'a> Selection<'a> {
    pub fn of(tree: &'a IdedExpr) -> Option<Self> {
        let called = match &tree.expr {
            Expr::Call(called) => called,
            Expr::Select(select) => {
                return Some(Self {
                    holder: &select.operand,
                    key: &select.field,
                    is_optional: false,
                });
            }
            _ => return None,
        };
        let is_optional = match called.func_name.as_str() {
            op::INDEX => false,
            op::OPT_INDEX | op::OPT_SELECT => true,
            _ => return None,
        };
        let [holder, key] = called.args.as_slice() else {
            return None;
        };
        let Expr::Literal(LiteralValue::String(key)) = &key.expr else {
            return None;
        };
        Some(Self {
            holder,
            key: key.inner(),
            is_optional,
        })
    }
}
