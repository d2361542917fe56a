//! The macros that we add to the cel crate's: `cel.bind`, and the loops with two variables.
//!
//! The crate's loops have one variable. So `x.all(k, v, test)` is expanded as
//! `cel.bind(@subject, x, @keys(@subject).all(k, cel.bind(v, @subject[k], test)))`, and the others alike.

use std::mem::take;

use cel::IdedExpr;
use cel::common::ast::{
    ComprehensionExpr, EntryExpr, Expr, IdedEntryExpr, ListExpr, MapEntryExpr, MapExpr,
    operators as op,
};
use cel::parser::{Macro, MacroExprHelper, ParseError};

use super::intrinsics::{KEYS, MERGED};
use super::syntax::{boolean, call, name_of, node, number};

const SUBJECT: &str = "@subject";
/// The name that the crate's own macros give their accumulator.
const RESULT: &str = "@result";

#[derive(Clone, Copy)]
enum Loop {
    All,
    Exists,
    ExistsOne,
    TransformList,
    TransformMap,
    TransformMapEntry,
}

/// Each macro's name, and how many arguments it may have. A fourth is a filter.
const LOOPS: [(&str, Loop, &[usize]); 7] = [
    ("all", Loop::All, &[3]),
    ("exists", Loop::Exists, &[3]),
    ("existsOne", Loop::ExistsOne, &[3]),
    ("exists_one", Loop::ExistsOne, &[3]),
    ("transformList", Loop::TransformList, &[3, 4]),
    ("transformMap", Loop::TransformMap, &[3, 4]),
    ("transformMapEntry", Loop::TransformMapEntry, &[3, 4]),
];

pub fn all() -> Vec<Macro> {
    let mut macros = vec![bind_macro()];
    for (name, kind, counts) in LOOPS {
        for count in counts {
            macros.push(Macro::receiver(
                name,
                *count,
                move |helper, target, args| {
                    let subject = target.take().unwrap_or_default();
                    let expansion = Expansion::new(helper, args)?;
                    Ok(Some(expansion.expand(kind, subject, take(args))))
                },
            ));
        }
    }
    macros
}

fn bind_macro() -> Macro {
    Macro::receiver("bind", 3, |helper, target, args| {
        if !is_cel_namespace(target.as_ref()) {
            return Ok(None);
        }
        let Ok([name, value, body]) = <[_; 3]>::try_from(take(args)) else {
            return Ok(None);
        };
        let Expr::Ident(bound) = name.expr else {
            return Err(helper.new_error(name.id, "the first argument of cel.bind must be a name"));
        };
        Ok(Some(helper.next_expr(Expr::Comprehension(Box::new(
            binding(bound, value, body),
        )))))
    })
}

pub fn is_cel_namespace(target: Option<&IdedExpr>) -> bool {
    target.and_then(name_of) == Some("cel")
}

/// `cel.bind(name, value, body)`, as a loop of no turns whose accumulator is the name.
pub fn binding(name: String, value: IdedExpr, body: IdedExpr) -> ComprehensionExpr {
    ComprehensionExpr {
        iter_range: node(Expr::List(ListExpr::default())),
        iter_var: "#unused".to_owned(),
        iter_var2: None,
        accu_var: name,
        accu_init: value,
        loop_cond: boolean(false),
        loop_step: boolean(false),
        result: body,
    }
}

/// Expands one loop with two variables.
struct Expansion<'a, 'h> {
    helper: &'a mut MacroExprHelper<'h>,
    /// The names of a map's key or a list's index, and of the value there.
    key: String,
    value: String,
}

impl<'a, 'h> Expansion<'a, 'h> {
    fn new(helper: &'a mut MacroExprHelper<'h>, args: &[IdedExpr]) -> Result<Self, ParseError> {
        if let [first, second, ..] = args
            && let (Some(key), Some(value)) = (name_of(first), name_of(second))
            && key != value
        {
            let (key, value) = (key.to_owned(), value.to_owned());
            return Ok(Self { helper, key, value });
        }
        let id = args.first().map_or(0, |first| first.id);
        Err(helper.new_error(id, "this loop starts with two different names"))
    }

    fn expand(mut self, kind: Loop, subject: IdedExpr, mut args: Vec<IdedExpr>) -> IdedExpr {
        let mut body = args.pop().unwrap_or_default();
        let filter = args.into_iter().nth(2);
        if let Loop::TransformMap = kind {
            body = map_of_one(name(&self.key), body);
        }
        let body = self.with_value(body);
        let folded = match kind {
            Loop::All => {
                let step = self.call(op::LOGICAL_AND, [name(RESULT), body]);
                let goes_on = call(op::NOT_STRICTLY_FALSE, [name(RESULT)]);
                self.fold(boolean(true), goes_on, step)
            }
            Loop::Exists => {
                let step = self.call(op::LOGICAL_OR, [name(RESULT), body]);
                let not_yet = call(op::LOGICAL_NOT, [name(RESULT)]);
                self.fold(
                    boolean(false),
                    call(op::NOT_STRICTLY_FALSE, [not_yet]),
                    step,
                )
            }
            Loop::ExistsOne => {
                let counted = call(op::ADD, [name(RESULT), number(1)]);
                let step = self.call(op::CONDITIONAL, [body, counted, name(RESULT)]);
                call(
                    op::EQUALS,
                    [self.fold(number(0), boolean(true), step), number(1)],
                )
            }
            Loop::TransformList => self.collect(filter, body),
            Loop::TransformMap | Loop::TransformMapEntry => {
                call(MERGED, [self.collect(filter, body)])
            }
        };
        self.comprehension(binding(SUBJECT.to_owned(), subject, folded))
    }

    /// A call that `printer check` may find fault with, and that therefore needs a place in the source.
    fn call<const N: usize>(&mut self, function: &str, args: [IdedExpr; N]) -> IdedExpr {
        self.helper.next_expr(call(function, args).expr)
    }

    fn comprehension(&mut self, comprehension: ComprehensionExpr) -> IdedExpr {
        self.helper
            .next_expr(Expr::Comprehension(Box::new(comprehension)))
    }

    /// Lets `body` see the second variable.
    fn with_value(&mut self, body: IdedExpr) -> IdedExpr {
        let value = call(op::INDEX, [name(SUBJECT), name(&self.key)]);
        self.comprehension(binding(self.value.clone(), value, body))
    }

    fn fold(&mut self, start: IdedExpr, goes_on: IdedExpr, step: IdedExpr) -> IdedExpr {
        let keys = self.call(KEYS, [name(SUBJECT)]);
        self.comprehension(ComprehensionExpr {
            iter_range: keys,
            iter_var: self.key.clone(),
            iter_var2: None,
            accu_var: RESULT.to_owned(),
            accu_init: start,
            loop_cond: goes_on,
            loop_step: step,
            result: name(RESULT),
        })
    }

    /// The list of what `body` gives, in the form that the crate appends to in place.
    fn collect(&mut self, filter: Option<IdedExpr>, body: IdedExpr) -> IdedExpr {
        let mut step = call(op::ADD, [name(RESULT), list(vec![body])]);
        if let Some(filter) = filter {
            let filter = self.with_value(filter);
            step = self.call(op::CONDITIONAL, [filter, step, name(RESULT)]);
        }
        self.fold(list(Vec::new()), boolean(true), step)
    }
}

fn name(name: &str) -> IdedExpr {
    node(Expr::Ident(name.to_owned()))
}

fn list(elements: Vec<IdedExpr>) -> IdedExpr {
    node(Expr::List(ListExpr {
        elements,
        optional_indices: Vec::new(),
    }))
}

fn map_of_one(key: IdedExpr, value: IdedExpr) -> IdedExpr {
    let optional = false;
    let expr = EntryExpr::MapEntry(MapEntryExpr {
        key,
        value,
        optional,
    });
    let entries = vec![IdedEntryExpr { id: 0, expr }];
    node(Expr::Map(MapExpr { entries }))
}
