//! Rewrites calls of functions and operators.

use std::mem::take;

use cel::IdedExpr;
use cel::common::ast::{CallExpr, Expr, LiteralValue, operators as op};

use super::{Rewriter, unpaid};
use crate::base::text::did_you_mean;
use crate::engine::expr::library::{self, Needs, standard};
use crate::engine::expr::reach::read_of;
use crate::engine::expr::syntax::{call, is_generated, name_of, node, number, text};
use crate::engine::expr::{intrinsics, macros};

/// The prefixes of functions such as `math.abs`, which the parser takes for a method's target.
const NAMESPACES: [&str; 8] = [
    "base64", "format", "ip", "lists", "math", "optional", "sets", "strings",
];

impl Rewriter<'_> {
    /// A Printer's own function hides one of ours, and ours hides one of the cel crate's.
    pub(super) fn call(&mut self, id: u64, mut called: CallExpr) -> IdedExpr {
        // The parser of trusted expressions does not expand `cel.bind`.
        if called.func_name == "bind"
            && macros::is_cel_namespace(called.target.as_deref())
            && let Ok([name, value, body]) = <[_; 3]>::try_from(take(&mut called.args))
            && let Expr::Ident(name) = name.expr
        {
            return self.comprehension(id, macros::binding(name, value, body));
        }
        if let Some(target) = &called.target
            && let Expr::Ident(namespace) = &target.expr
            && NAMESPACES.contains(&namespace.as_str())
            && !self.is_local(namespace)
        {
            called.func_name = format!("{namespace}.{}", called.func_name);
            called.target = None;
        }

        let name = called.func_name.as_str();
        let own = self.names.functions;
        if is_operator(name) {
            self.operator(name, called.args)
        } else if let Some(index) = own.iter().rposition(|function| function.name == name) {
            self.own_function(id, index, called)
        } else if name == "known" {
            self.known(id, &called.args)
        } else if let Some(format) = library::format_of(name)
            && called.args.is_empty()
        {
            text(format.to_owned())
        } else if let Some(index) = library::position(name) {
            self.library_function(id, index, called)
        } else {
            self.standard_function(id, called)
        }
    }

    fn own_function(&mut self, id: u64, index: usize, called: CallExpr) -> IdedExpr {
        let function = &self.names.functions[index];
        let arguments = self.arguments(target_and_arguments(called));
        if arguments.len() != function.params.len() {
            let usage = format!("{}({})", function.name, function.params.join(", "));
            return self.fail(id, format!("wrong number of arguments: it is {usage}"));
        }
        let body = &function.body;
        for read in &body.reads {
            self.read(id, read, intrinsics::READ);
        }
        self.compiled.paths.extend(body.paths.iter().cloned());
        self.compiled.volatile |= body.volatile;
        self.compiled.asks |= body.asks;
        self.compiled.depth = self.compiled.depth.max(self.depth + body.depth);
        call(
            intrinsics::OWN,
            [number(index)].into_iter().chain(arguments),
        )
    }

    fn known(&mut self, id: u64, arguments: &[IdedExpr]) -> IdedExpr {
        if let [argument] = arguments
            && let Some((read, _)) = read_of(argument)
        {
            return self.read(id, &read, intrinsics::KNOWN);
        }
        let cause = "known takes one related entry or variable, as in known(related.x)";
        self.fail(id, cause.to_owned())
    }

    fn library_function(&mut self, id: u64, index: usize, called: CallExpr) -> IdedExpr {
        let function = library::FUNCTIONS[index];
        self.compiled.volatile |= function.needs != Needs::Arguments;
        self.compiled.asks |= function.needs == Needs::Answer;
        let arguments = self.arguments(target_and_arguments(called));
        if !function.accepts(arguments.len()) {
            let usage = function.usage();
            return self.fail(id, format!("wrong number of arguments: it is {usage}"));
        }
        call(
            intrinsics::LIBRARY,
            [number(index)].into_iter().chain(arguments),
        )
    }

    fn standard_function(&mut self, id: u64, mut called: CallExpr) -> IdedExpr {
        let name = called.func_name.as_str();
        // A macro that was called as it should be is gone by now.
        if standard::MACROS.contains(&name) {
            let cause = format!("{name:?} does not take these arguments");
            return self.fail_on(id, name, cause);
        }
        // Macros leave calls of functions with an `@` in their name.
        if !name.contains('@') && !standard::is_function(name) {
            let mut names = library::function_names();
            for function in self.names.functions {
                names.push(&function.name);
            }
            let hint = did_you_mean(name, names);
            return self.fail_on(id, name, format!("unknown function {name:?}{hint}"));
        }
        let is_free = standard::FREE.contains(&name);
        if let Some(target) = &mut called.target {
            **target = self.value(take(target));
        }
        called.args = self.values(called.args);
        let called = node(Expr::Call(called));
        if is_free {
            called
        } else {
            call(intrinsics::PAID, [called])
        }
    }

    fn operator(&mut self, name: &str, operands: Vec<IdedExpr>) -> IdedExpr {
        match name {
            op::INDEX | op::OPT_INDEX | op::OPT_SELECT => {
                call(intrinsics::PAID, [self.looking_into_first(name, operands)])
            }
            op::EQUALS | op::NOT_EQUALS => self.equality(name, operands),
            op::IN => call(intrinsics::AMONG, self.arguments(operands)),
            // The cel crate appends in place only if it finds a macro's `@result + [x]` untouched.
            op::ADD if !operands.iter().any(is_accumulator) => {
                call(intrinsics::SUM, self.arguments(terms(operands)))
            }
            _ => call(name, self.values(operands)),
        }
    }

    /// A call of an operator that does not copy its first operand.
    fn looking_into_first(&mut self, name: &str, operands: Vec<IdedExpr>) -> IdedExpr {
        let mut operands = operands.into_iter();
        let mut rewritten = vec![self.operand(operands.next().unwrap_or_default())];
        for operand in operands {
            rewritten.push(self.value(operand));
        }
        call(name, rewritten)
    }

    fn equality(&mut self, name: &str, mut operands: Vec<IdedExpr>) -> IdedExpr {
        if let [left, right] = operands.as_mut_slice()
            && let Expr::Literal(literal) = &right.expr
        {
            // A null field counts as absent, so `a.b != null` means `has(a.b)`.
            if *literal == LiteralValue::Null
                && let Expr::Select(select) = &mut left.expr
                && !select.test
            {
                let present = self.has(take(select));
                return if name == op::EQUALS {
                    negated(present)
                } else {
                    present
                };
            }
            // Comparing with a literal costs no more than the literal, and needs no intrinsic.
            return self.looking_into_first(name, operands);
        }
        let equal = call(intrinsics::EQUALS, self.arguments(operands));
        if name == op::EQUALS {
            equal
        } else {
            negated(equal)
        }
    }

    /// Rewrites the arguments of an intrinsic, which pays for them. But it is never called if one of
    /// them fails, so all before the last that can fail also pay for the copies that they make.
    fn arguments(&mut self, trees: Vec<IdedExpr>) -> Vec<IdedExpr> {
        let mut arguments = Vec::new();
        for tree in trees {
            arguments.push(self.operand(tree));
        }
        for argument in arguments.iter_mut().rev() {
            if !matches!(argument.expr, Expr::Ident(_) | Expr::Literal(_)) {
                *argument = unpaid(take(argument));
                break;
            }
        }
        arguments
    }
}

/// The arguments of `f(x, y)`, whether it was written so or as `x.f(y)`.
fn target_and_arguments(mut called: CallExpr) -> Vec<IdedExpr> {
    if let Some(target) = called.target {
        called.args.insert(0, *target);
    }
    called.args
}

/// The operands of a `+` as all the terms of `a + b + c`, which parses as `(a + b) + c`.
fn terms(mut operands: Vec<IdedExpr>) -> Vec<IdedExpr> {
    operands.reverse();
    while let Some(leftmost) = operands.last_mut()
        && let Expr::Call(called) = &mut leftmost.expr
        && called.func_name == op::ADD
    {
        let inner = take(&mut called.args);
        operands.pop();
        operands.extend(inner.into_iter().rev());
    }
    operands.reverse();
    operands
}

fn negated(tree: IdedExpr) -> IdedExpr {
    call(op::LOGICAL_NOT, [tree])
}

fn is_accumulator(tree: &IdedExpr) -> bool {
    name_of(tree).is_some_and(is_generated)
}

fn is_operator(name: &str) -> bool {
    const SYMBOLS: &[char] = &[
        '?', '[', '!', '=', '<', '>', '+', '-', '*', '/', '%', '&', '|',
    ];
    name.contains(SYMBOLS) || name == op::IN || name == op::NOT_STRICTLY_FALSE
}
