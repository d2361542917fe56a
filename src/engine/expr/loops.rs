//! Keeps a loop going past a question that has no answer yet.
//!
//! `state(x)` and its like return a placeholder until the caller has answered, and the caller then
//! evaluates again. A placeholder could end a loop early, by deciding an `all` or by making a `map`
//! fail, and the loop would then need a pass for each element. So the body of a loop that asks is
//! lifted out of the tree and run by the intrinsic `@turn`, which replaces the outcome of a turn that
//! met a placeholder with one that lets the loop go on. One pass then asks about every element.

use std::any::Any;
use std::mem::take;
use std::sync::Arc;

use cel::common::ast::{Expr, operators as op};
use cel::common::types::{DYN_TYPE, Type};
use cel::common::value::{StaticVal, Val};
use cel::{Context, IdedExpr};

use super::intrinsics::TURN;
use super::syntax::{boolean, call, node, null};

/// What a loop evaluates for each element. It is a CEL value so that it can be passed to `@turn` unevaluated.
#[derive(Clone, Debug)]
pub struct LoopBody(pub Arc<IdedExpr>);

/// The bodies that were lifted out of one expression.
#[derive(Clone, Debug, Default)]
pub struct LoopBodies(Vec<LoopBody>);

impl LoopBodies {
    /// Lifts out what the author wrote from the step that a macro made of it.
    pub fn lift_from(&mut self, step: &mut IdedExpr) {
        let Expr::Call(called) = &mut step.expr else {
            return;
        };
        match (called.func_name.as_str(), called.args.as_mut_slice()) {
            // `all`
            (op::LOGICAL_AND, [_, test]) => self.lift(test, boolean(true)),
            // `exists`
            (op::LOGICAL_OR, [_, test]) => self.lift(test, boolean(false)),
            // `filter`, `exists_one`, and `map` with a filter
            (op::CONDITIONAL, [test, then, _]) => {
                self.lift(test, boolean(false));
                self.lift_from(then);
            }
            // `map` and `sortBy`
            (op::ADD, [_, appended]) => {
                if let Expr::List(list) = &mut appended.expr {
                    for element in &mut list.elements {
                        self.lift(element, null());
                    }
                }
            }
            _ => {}
        }
    }

    fn lift(&mut self, body: &mut IdedExpr, while_unanswered: IdedExpr) {
        let name = node(Expr::Ident(binding(self.0.len())));
        self.0.push(LoopBody(Arc::new(take(body))));
        *body = call(TURN, [name, while_unanswered]);
    }

    /// Gives the bodies their names, in the context in which their expression is to be evaluated.
    pub fn bind(&self, context: &mut Context<'_, '_>) {
        for (index, body) in self.0.iter().enumerate() {
            context.add_variable_as_val(binding(index), Box::new(body.clone()));
        }
    }
}

fn binding(index: usize) -> String {
    format!("@body{index}")
}

impl StaticVal for LoopBody {}

impl Val for LoopBody {
    fn get_type(&self) -> &Type {
        Self::cel_type()
    }

    fn cel_type() -> &'static Type {
        &DYN_TYPE
    }

    fn clone_as_boxed<'v>(&self) -> Box<dyn Val + 'v> {
        Box::new(self.clone())
    }

    fn as_any(&self) -> Option<&dyn Any> {
        Some(self)
    }
}
