//! Checks the names in a parsed CEL expression, and rewrites it so that evaluating it pays for its work.
//!
//! Every value that a path or a call yields is charged for its size, by the intrinsic that takes it
//! or else by `@paid`. Every loop passes through `@range`, which charges for all its turns before
//! the first. This file rewrites names, fields and loops, and `calls` functions and operators.

mod calls;

use std::mem::take;

use cel::IdedExpr;
use cel::common::ast::{
    CallExpr, ComprehensionExpr, EntryExpr, Expr, SelectExpr, SourceInfo, operators as op,
};

use super::bridge::weight;
use super::cel::{Cel, Names, Read};
use super::reach::{paths_from_self, read_of};
use super::syntax::{call, is_generated, name_of, node, null, number, text};
use super::{CompileError, intrinsics};
use crate::base::text::did_you_mean;

/// How deep evaluation may recurse, counting the functions that are called.
pub(super) const MAX_DEPTH: usize = 400;

/// The names that every expression has, and that no loop variable may take.
const RESERVED: [&str; 4] = ["self", "now", "variables", "related"];
const TYPES: [&str; 10] = [
    "bool",
    "bytes",
    "double",
    "int",
    "list",
    "map",
    "null_type",
    "string",
    "type",
    "uint",
];

pub(super) struct Rewriter<'a> {
    names: Names<'a>,
    positions: &'a SourceInfo,
    /// The names that the enclosing loops bind.
    loop_variables: Vec<String>,
    /// How deep the current node is.
    depth: usize,
    /// What has been learnt about the expression so far. Its tree is filled in last.
    compiled: Cel,
    errors: Vec<CompileError>,
}

impl<'a> Rewriter<'a> {
    pub fn new(names: Names<'a>, positions: &'a SourceInfo) -> Self {
        Self {
            names,
            positions,
            loop_variables: Vec::new(),
            depth: 0,
            compiled: Cel::default(),
            errors: Vec::new(),
        }
    }

    pub fn compile(mut self, tree: IdedExpr) -> Result<Cel, Vec<CompileError>> {
        self.compiled.paths = paths_from_self(&tree);
        self.compiled.tree = unpaid(self.operand(tree));
        if self.compiled.depth > MAX_DEPTH {
            let cause = format!(
                "nests deeper than the limit of {MAX_DEPTH}, counting the functions that it calls"
            );
            self.fail(0, cause);
        }
        if self.errors.is_empty() {
            return Ok(self.compiled);
        }
        self.errors.sort_by_key(|error| error.offset);
        self.errors.dedup();
        Err(self.errors)
    }

    /// Notes an error at the node `id`, and returns a node to stand in for it.
    fn fail(&mut self, id: u64, cause: String) -> IdedExpr {
        self.fail_on(id, "", cause)
    }

    /// Like `fail`, but points at `word`. The parser places a call at its parenthesis and a field
    /// at its dot, so the word is sought on both sides of that.
    fn fail_on(&mut self, id: u64, word: &str, cause: String) -> IdedExpr {
        let (start, _) = self.positions.offset_for(id).unwrap_or_default();
        let source = &self.positions.source;
        let (before, after) = source.split_at_checked(start as usize).unwrap_or_default();
        let word_start = match before.strip_suffix(word) {
            Some(before) => before.len(),
            None => before.len() + after.find(word).unwrap_or(0),
        };
        let offset = source[..word_start].chars().count();
        self.errors.push(CompileError { cause, offset });
        null()
    }

    /// Rewrites an expression whose value may be copied, so that even a bare name is paid for.
    fn value(&mut self, tree: IdedExpr) -> IdedExpr {
        let is_name = matches!(name_of(&tree), Some(name) if !is_generated(name));
        if is_name || read_of(&tree).is_some() {
            return call(intrinsics::PAID, [self.operand(tree)]);
        }
        self.operand(tree)
    }

    fn values(&mut self, trees: Vec<IdedExpr>) -> Vec<IdedExpr> {
        trees.into_iter().map(|tree| self.value(tree)).collect()
    }

    /// Rewrites an expression that is only looked into, so that a bare name costs nothing.
    fn operand(&mut self, tree: IdedExpr) -> IdedExpr {
        self.compiled.nodes += 1;
        // A node may gain an intrinsic around it, and so counts as two levels.
        self.depth += 2;
        self.compiled.depth = self.compiled.depth.max(self.depth);
        let rewritten = self.rewrite(tree);
        self.depth -= 2;
        rewritten
    }

    fn rewrite(&mut self, tree: IdedExpr) -> IdedExpr {
        match read_of(&tree) {
            Some((read, true)) => return self.read(tree.id, &read, intrinsics::TRY_READ),
            Some((read, false)) => return self.read(tree.id, &read, intrinsics::READ),
            None => {}
        }
        match tree.expr {
            Expr::Ident(name) => self.name(tree.id, name),
            Expr::Select(select) if select.test => self.has(select),
            Expr::Select(select) => {
                let holder = self.operand(*select.operand);
                call(
                    intrinsics::PAID,
                    [call(op::INDEX, [holder, text(select.field)])],
                )
            }
            Expr::Call(called) => self.call(tree.id, called),
            Expr::Comprehension(comprehension) => self.comprehension(tree.id, *comprehension),
            Expr::List(mut list) => {
                list.elements = self.values(list.elements);
                node(Expr::List(list))
            }
            Expr::Map(mut map) => {
                for entry in &mut map.entries {
                    if let EntryExpr::MapEntry(entry) = &mut entry.expr {
                        entry.key = self.value(take(&mut entry.key));
                        entry.value = self.value(take(&mut entry.value));
                    }
                }
                node(Expr::Map(map))
            }
            Expr::Literal(literal) => {
                self.compiled.nodes += weight(&*literal.to_val()) - 1;
                node(Expr::Literal(literal))
            }
            Expr::Struct(_) | Expr::Unspecified => {
                self.fail(tree.id, "there are no message types here".to_owned())
            }
        }
    }

    fn name(&mut self, id: u64, name: String) -> IdedExpr {
        self.compiled.volatile |= name == "now";
        let is_known = is_generated(&name)
            || matches!(name.as_str(), "self" | "now")
            || self.is_local(&name)
            || TYPES.contains(&name.as_str());
        if is_known {
            return node(Expr::Ident(name));
        }
        let hint = match name.as_str() {
            "variables" | "related" => {
                return self.fail(id, format!("name one of them, as in {name}.x"));
            }
            _ if self.names.variables.contains(&name) => {
                format!("; did you mean \"variables.{name}\"?")
            }
            _ if name.starts_with('.') => format!("; write self{name}, or use jsonPath for a path"),
            "item" => "; only each and filter have an item".to_owned(),
            "oldSelf" | "oldObject" => "; a Printer sees no earlier version".to_owned(),
            "object" | "spec" | "status" | "metadata" => "; the object is \"self\"".to_owned(),
            _ => {
                let locals = self.loop_variables.iter().chain(self.names.locals);
                did_you_mean(&name, locals.map(String::as_str).chain(RESERVED))
            }
        };
        self.fail(id, format!("unknown name {name:?}{hint}"))
    }

    fn is_local(&self, name: &String) -> bool {
        self.loop_variables.contains(name) || self.names.locals.contains(name)
    }

    /// A call of `intrinsic` on a variable or a related entry.
    fn read(&mut self, id: u64, read: &Read, intrinsic: &str) -> IdedExpr {
        let (noun, name, declared) = match read {
            Read::Variable(name) => ("variable", name, self.names.variables),
            Read::Related(name) => ("related entry", name, self.names.related),
        };
        if !declared.contains(name) {
            let hint = did_you_mean(name, declared.iter().map(String::as_str));
            let cause = format!("unknown {noun} {name:?} (only earlier ones can be used){hint}");
            return self.fail_on(id, name, cause);
        }
        self.compiled.reads.insert(read.clone());
        call(intrinsic, [node(Expr::Ident(read.binding()))])
    }

    /// Rewrites `has(a.b.c)` as `a.?b.?c.hasValue()`, so that a missing parent gives false and no error.
    fn has(&mut self, mut select: SelectExpr) -> IdedExpr {
        select.test = false;
        let path = with_optional_fields(IdedExpr {
            id: select.operand.id,
            expr: Expr::Select(select),
        });
        node(Expr::Call(CallExpr {
            func_name: "hasValue".to_owned(),
            target: Some(Box::new(self.operand(path))),
            args: Vec::new(),
        }))
    }

    fn comprehension(&mut self, id: u64, mut each: ComprehensionExpr) -> IdedExpr {
        let range = unpaid(self.operand(take(&mut each.iter_range)));
        each.accu_init = self.value(take(&mut each.accu_init));
        for name in [&each.iter_var, &each.accu_var] {
            if RESERVED.contains(&name.as_str()) {
                self.fail(id, format!("{name:?} cannot name a loop variable"));
            }
            self.loop_variables.push(name.clone());
        }

        let nodes_before = self.compiled.nodes;
        let asked_before = take(&mut self.compiled.asks);
        each.loop_cond = self.value(take(&mut each.loop_cond));
        each.loop_step = self.value(take(&mut each.loop_step));
        if self.compiled.asks {
            self.compiled.loop_bodies.lift_from(&mut each.loop_step);
        }
        self.compiled.asks |= asked_before;
        let cost_of_turn = self.compiled.nodes - nodes_before;

        // `cel.bind` is a loop over an empty list, which has no turns to pay for.
        each.iter_range = match &range.expr {
            Expr::List(list) if list.elements.is_empty() => range,
            _ => call(intrinsics::RANGE, [range, number(cost_of_turn)]),
        };
        each.result = self.value(take(&mut each.result));
        self.loop_variables.truncate(self.loop_variables.len() - 2);
        node(Expr::Comprehension(Box::new(each)))
    }
}

/// Turns `a.b.c` into `a.?b.?c`.
fn with_optional_fields(tree: IdedExpr) -> IdedExpr {
    let expr = match tree.expr {
        Expr::Select(select) if !select.test => {
            let holder = with_optional_fields(*select.operand);
            call(op::OPT_SELECT, [holder, text(select.field)]).expr
        }
        other => other,
    };
    IdedExpr { id: tree.id, expr }
}

/// The tree without its outer `@paid`, for a place where its value is charged for anyway.
fn unpaid(mut tree: IdedExpr) -> IdedExpr {
    if let Expr::Call(called) = &mut tree.expr {
        match (called.func_name.as_str(), called.args.as_mut_slice()) {
            (intrinsics::PAID, [value]) => return take(value),
            (op::CONDITIONAL, [_, yes, no]) => {
                *yes = unpaid(take(yes));
                *no = unpaid(take(no));
            }
            _ => {}
        }
    }
    tree
}
