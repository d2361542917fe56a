//! Checks the names in a parsed CEL expression, and rewrites it so that the crate's evaluator pays for its work.
//!
//! Every value that a path or a call yields is charged for its size, by whoever takes it or else by `@paid`. Every
//! loop passes through `@range`, which charges for all its turns before the first. Functions whose cost is more than
//! linear are our own.

use std::collections::BTreeSet;
use std::mem::take;

use cel::IdedExpr;
use cel::common::ast::{
    CallExpr, ComprehensionExpr, EntryExpr, Expr, LiteralValue, SelectExpr, SourceInfo,
    operators as op,
};

use super::cel::{Cel, Names, Read};
use super::library::{Needs, standard};
use super::reach::{KeyPath, paths_from_self};
use super::{CompileError, hidden, library, runtime};
use crate::base::text::did_you_mean;

/// How deep evaluation may recurse, counting the functions that are called.
pub(super) const MAX_DEPTH: usize = 400;

const GLOBALS: [&str; 2] = ["self", "now"];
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
const NAMESPACES: [&str; 5] = ["base64", "lists", "math", "optional", "strings"];

pub(super) struct Rewriter<'a> {
    names: Names<'a>,
    places: &'a SourceInfo,
    /// Names that enclosing macros bind.
    bound: Vec<String>,
    depth: usize,
    deepest: usize,
    nodes: usize,
    reads: BTreeSet<Read>,
    paths: BTreeSet<KeyPath>,
    volatile: bool,
    errors: Vec<CompileError>,
}

impl<'a> Rewriter<'a> {
    pub fn new(names: Names<'a>, places: &'a SourceInfo) -> Self {
        let (bound, reads, paths, errors) = Default::default();
        Self {
            names,
            places,
            bound,
            depth: 0,
            deepest: 0,
            nodes: 0,
            reads,
            paths,
            volatile: false,
            errors,
        }
    }

    pub fn compile(mut self, tree: IdedExpr) -> Result<Cel, Vec<CompileError>> {
        self.paths = paths_from_self(&tree);
        let tree = unpaid(self.operand(tree));
        if self.deepest > MAX_DEPTH {
            self.fail(0, format!("nests deeper than the limit of {MAX_DEPTH}, counting the functions that it calls"));
        }
        self.errors.sort_by_key(|error| error.offset);
        self.errors.dedup();
        if !self.errors.is_empty() {
            return Err(self.errors);
        }
        let Self {
            nodes,
            deepest: depth,
            reads,
            paths,
            volatile,
            ..
        } = self;
        Ok(Cel {
            tree,
            nodes,
            depth,
            reads,
            paths,
            volatile,
        })
    }

    fn fail(&mut self, id: u64, cause: String) -> IdedExpr {
        self.fail_on(id, "", cause)
    }

    /// A call's position is that of its parenthesis and a field's that of its dot, so `word` is sought beside it.
    fn fail_on(&mut self, id: u64, word: &str, cause: String) -> IdedExpr {
        let start = self
            .places
            .offset_for(id)
            .map_or(0, |(start, _)| start as usize);
        let (before, after) = self
            .places
            .source
            .split_at_checked(start)
            .unwrap_or_default();
        let offset = match before.strip_suffix(word) {
            Some(before) => before.chars().count(),
            None => before
                .chars()
                .chain(after[..after.find(word).unwrap_or(0)].chars())
                .count(),
        };
        self.errors.push(CompileError { cause, offset });
        node(Expr::Literal(LiteralValue::Null))
    }

    /// An expression whose value may be copied.
    fn value(&mut self, tree: IdedExpr) -> IdedExpr {
        let copies = matches!(&tree.expr, Expr::Ident(name) if !is_internal(name))
            || read_of(&tree).is_some();
        let tree = self.operand(tree);
        if copies {
            call(hidden::PAID, [tree])
        } else {
            tree
        }
    }

    /// An expression that is only looked into, so a name in its place costs nothing.
    fn operand(&mut self, tree: IdedExpr) -> IdedExpr {
        self.nodes += 1;
        self.depth += 2;
        self.deepest = self.deepest.max(self.depth);
        let rewritten = self.rewrite(tree);
        self.depth -= 2;
        rewritten
    }

    fn rewrite(&mut self, tree: IdedExpr) -> IdedExpr {
        if let Some((read, optional)) = read_of(&tree) {
            return self.read(
                tree.id,
                &read,
                if optional {
                    hidden::TRY_READ
                } else {
                    hidden::READ
                },
            );
        }
        match tree.expr {
            Expr::Ident(name) => self.ident(tree.id, name),
            Expr::Select(select) if select.test => self.has(select),
            Expr::Select(select) => call(
                hidden::PAID,
                [call(
                    op::INDEX,
                    [self.operand(*select.operand), text(select.field)],
                )],
            ),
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
                self.nodes += super::bridge::weight(&*literal.to_val()) - 1;
                node(Expr::Literal(literal))
            }
            Expr::Struct(_) | Expr::Unspecified => {
                self.fail(tree.id, "there are no message types here".to_owned())
            }
        }
    }

    fn values(&mut self, trees: impl IntoIterator<Item = IdedExpr>) -> Vec<IdedExpr> {
        trees.into_iter().map(|tree| self.value(tree)).collect()
    }

    /// The arguments of a hidden function, which pays for them. If one fails it is never called, so those before any
    /// that can fail still pay for the copies that they make.
    fn arguments(&mut self, trees: impl IntoIterator<Item = IdedExpr>) -> Vec<IdedExpr> {
        let trees: Vec<IdedExpr> = trees.into_iter().map(|tree| self.operand(tree)).collect();
        let last = trees
            .iter()
            .rposition(|tree| !matches!(tree.expr, Expr::Ident(_) | Expr::Literal(_)));
        trees
            .into_iter()
            .enumerate()
            .map(|(at, tree)| if Some(at) == last { unpaid(tree) } else { tree })
            .collect()
    }

    fn ident(&mut self, id: u64, name: String) -> IdedExpr {
        if is_internal(&name) || self.bound.contains(&name) {
            return node(Expr::Ident(name));
        }
        if GLOBALS.contains(&name.as_str()) || self.names.locals.contains(&name) {
            self.volatile |= name == "now";
            return node(Expr::Ident(name));
        }
        if TYPES.contains(&name.as_str()) {
            return node(Expr::Ident(name));
        }
        if name == "variables" || name == "related" {
            return self.fail(id, format!("name one of them, as in {name}.x"));
        }
        let locals = self
            .bound
            .iter()
            .chain(self.names.locals)
            .map(String::as_str);
        let hint = match name.as_str() {
            _ if self.names.variables.contains(&name) => {
                format!("; did you mean \"variables.{name}\"?")
            }
            _ if name.starts_with('.') => format!("; write self{name}, or use jsonPath for a path"),
            "item" => "; only each and filter have an item".to_owned(),
            "object" | "spec" | "status" | "metadata" => "; the object is \"self\"".to_owned(),
            _ => did_you_mean(&name, locals.chain(GLOBALS).chain(["variables", "related"])),
        };
        self.fail(id, format!("unknown name {name:?}{hint}"))
    }

    fn read(&mut self, id: u64, read: &Read, how: &str) -> IdedExpr {
        let (what, name, declared) = match read {
            Read::Variable(name) => ("variable", name, self.names.variables),
            Read::Related(name) => ("related entry", name, self.names.related),
        };
        if !declared.contains(name) {
            let hint = did_you_mean(name, declared.iter().map(String::as_str));
            return self.fail_on(
                id,
                name,
                format!("unknown {what} {name:?} (only earlier ones can be used){hint}"),
            );
        }
        self.reads.insert(read.clone());
        call(how, [node(Expr::Ident(read.binding()))])
    }

    /// `has(a.b.c)` as `a.?b.?c.hasValue()`, so that a missing parent gives false rather than a fault.
    fn has(&mut self, select: SelectExpr) -> IdedExpr {
        fn optional(tree: IdedExpr) -> IdedExpr {
            match tree.expr {
                Expr::Select(select) if !select.test => IdedExpr {
                    id: tree.id,
                    ..call(
                        op::OPT_SELECT,
                        [optional(*select.operand), text(select.field)],
                    )
                },
                expr => IdedExpr { id: tree.id, expr },
            }
        }
        let id = select.operand.id;
        let path = optional(IdedExpr {
            id,
            expr: Expr::Select(SelectExpr {
                test: false,
                ..select
            }),
        });
        let target = Some(Box::new(self.operand(path)));
        node(Expr::Call(CallExpr {
            func_name: "hasValue".to_owned(),
            target,
            args: Vec::new(),
        }))
    }

    fn comprehension(&mut self, id: u64, mut each: ComprehensionExpr) -> IdedExpr {
        let range = unpaid(self.operand(take(&mut each.iter_range)));
        each.accu_init = self.value(take(&mut each.accu_init));
        for name in [&each.iter_var, &each.accu_var] {
            if GLOBALS.contains(&name.as_str()) || name == "variables" || name == "related" {
                self.fail(id, format!("{name:?} cannot name a loop variable"));
            }
            self.bound.push(name.clone());
        }
        let before = self.nodes;
        each.loop_cond = self.value(take(&mut each.loop_cond));
        each.loop_step = self.value(take(&mut each.loop_step));
        let is_binding = matches!(&range.expr, Expr::List(list) if list.elements.is_empty());
        each.iter_range = if is_binding {
            range
        } else {
            call(hidden::RANGE, [range, number(self.nodes - before)])
        };
        each.result = self.value(take(&mut each.result));
        self.bound.truncate(self.bound.len() - 2);
        node(Expr::Comprehension(Box::new(each)))
    }

    fn call(&mut self, id: u64, mut called: CallExpr) -> IdedExpr {
        // The quick parser does not know this macro.
        if called.func_name == "bind"
            && runtime::is_cel_namespace(called.target.as_deref())
            && let Ok(
                [
                    IdedExpr {
                        expr: Expr::Ident(name),
                        ..
                    },
                    value,
                    body,
                ],
            ) = <[_; 3]>::try_from(std::mem::take(&mut called.args))
        {
            return self.comprehension(id, runtime::binding(name, value, body));
        }
        if let Some(Expr::Ident(space)) = called.target.as_ref().map(|target| &target.expr)
            && NAMESPACES.contains(&space.as_str())
            && !self
                .bound
                .iter()
                .chain(self.names.locals)
                .any(|name| name == space)
        {
            called.func_name = format!("{space}.{}", called.func_name);
            called.target = None;
        }
        if is_operator(&called.func_name) {
            return self.operator(called);
        }
        let name = called.func_name.as_str();
        if let Some(index) = self
            .names
            .functions
            .iter()
            .rposition(|function| function.name == name)
        {
            return self.own_function(id, index, called);
        }
        if name == "known" {
            let arguments: Vec<_> = called.args.iter().map(read_of).collect();
            return match arguments.as_slice() {
                [Some((read, _))] => self.read(id, read, hidden::KNOWN),
                _ => self.fail(
                    id,
                    "known takes one related entry or variable, as in known(related.x)".to_owned(),
                ),
            };
        }
        if let Some(index) = library::position(name) {
            let function = &library::FUNCTIONS[index];
            self.volatile |= function.needs != Needs::Arguments;
            let arguments = self.arguments(
                called
                    .target
                    .map(|target| *target)
                    .into_iter()
                    .chain(called.args),
            );
            if !function.accepts(arguments.len()) {
                return self.fail(
                    id,
                    format!("wrong number of arguments: it is {}", function.usage()),
                );
            }
            return call(
                hidden::LIBRARY,
                [number(index)].into_iter().chain(arguments),
            );
        }
        if standard::MACROS.contains(&name) && !standard::is_function(name) {
            return self.fail_on(
                id,
                name,
                format!("{name:?} does not take these arguments; a loop has one variable"),
            );
        }
        if !name.contains('@') && !standard::is_function(name) {
            let own = self
                .names
                .functions
                .iter()
                .map(|function| function.name.as_str());
            let hint = did_you_mean(name, own.chain(library::function_names()));
            return self.fail_on(id, name, format!("unknown function {name:?}{hint}"));
        }
        let is_free = standard::FREE.contains(&name);
        called.target = called.target.map(|target| Box::new(self.value(*target)));
        called.args = self.values(called.args);
        let called = node(Expr::Call(called));
        if is_free {
            called
        } else {
            call(hidden::PAID, [called])
        }
    }

    fn own_function(&mut self, id: u64, index: usize, called: CallExpr) -> IdedExpr {
        let function = &self.names.functions[index];
        let arguments = self.arguments(
            called
                .target
                .map(|target| *target)
                .into_iter()
                .chain(called.args),
        );
        if arguments.len() != function.params.len() {
            let usage = format!("{}({})", function.name, function.params.join(", "));
            return self.fail(id, format!("wrong number of arguments: it is {usage}"));
        }
        for read in &function.body.reads {
            self.read(id, read, hidden::READ);
        }
        self.paths.extend(function.body.paths.iter().cloned());
        self.volatile |= function.body.volatile;
        self.deepest = self.deepest.max(self.depth + function.body.depth);
        call(hidden::OWN, [number(index)].into_iter().chain(arguments))
    }

    fn operator(&mut self, called: CallExpr) -> IdedExpr {
        let name = called.func_name.as_str();
        let accumulates = called
            .args
            .iter()
            .any(|arg| matches!(&arg.expr, Expr::Ident(name) if is_internal(name)));
        let against_null = called
            .args
            .last()
            .is_some_and(|arg| arg.expr == Expr::Literal(LiteralValue::Null));
        let against_literal = called
            .args
            .last()
            .is_some_and(|arg| matches!(arg.expr, Expr::Literal(_)));
        let mut args = called.args.into_iter();
        let first = args.next().unwrap_or_default();
        match (name, first) {
            // A null field counts as absent, so this is how to ask for either.
            (
                op::EQUALS | op::NOT_EQUALS,
                IdedExpr {
                    expr: Expr::Select(select),
                    ..
                },
            ) if against_null && !select.test => {
                let present = self.has(select);
                if name == op::EQUALS {
                    call(op::LOGICAL_NOT, [present])
                } else {
                    present
                }
            }
            (op::INDEX | op::OPT_INDEX | op::OPT_SELECT, holder) => {
                let holder = self.operand(holder);
                call(
                    hidden::PAID,
                    [call(name, [holder].into_iter().chain(self.values(args)))],
                )
            }
            // Comparing with a literal costs no more than the literal, and needs nothing of ours.
            (op::EQUALS | op::NOT_EQUALS, first) if against_literal => call(
                name,
                [self.operand(first)].into_iter().chain(self.values(args)),
            ),
            (op::EQUALS | op::NOT_EQUALS, first) => {
                let equals = call(
                    hidden::EQUALS,
                    self.arguments([first].into_iter().chain(args)),
                );
                if name == op::EQUALS {
                    equals
                } else {
                    call(op::LOGICAL_NOT, [equals])
                }
            }
            (op::IN, first) => call(
                hidden::AMONG,
                self.arguments([first].into_iter().chain(args)),
            ),
            // The evaluator appends in place only if it finds a macro's `@result + [x]` untouched.
            (op::ADD, first) if !accumulates => call(
                hidden::SUM,
                self.arguments(terms(first).into_iter().chain(args)),
            ),
            (_, first) => call(name, self.values([first].into_iter().chain(args))),
        }
    }
}

/// The terms of `a + b + c`, or else the one expression.
fn terms(mut tree: IdedExpr) -> Vec<IdedExpr> {
    let mut terms = Vec::new();
    while let Expr::Call(called) = &mut tree.expr
        && called.func_name == op::ADD
        && let [left, right] = called.args.as_mut_slice()
    {
        terms.push(take(right));
        tree = take(left);
    }
    terms.push(tree);
    terms.reverse();
    terms
}

/// The tree for a place where its value is charged for anyway.
fn unpaid(mut tree: IdedExpr) -> IdedExpr {
    if let Expr::Call(called) = &mut tree.expr {
        match (called.func_name.as_str(), called.args.as_mut_slice()) {
            (hidden::PAID, [value]) => return take(value),
            (op::CONDITIONAL, [_, yes, no]) => (*yes, *no) = (unpaid(take(yes)), unpaid(take(no))),
            _ => {}
        }
    }
    tree
}

/// The variable or related entry that this node reads, and whether it does so with `?`.
pub fn read_of(tree: &IdedExpr) -> Option<(Read, bool)> {
    let (holder, name, optional) = match &tree.expr {
        Expr::Select(select) if !select.test => (&*select.operand, select.field.as_str(), false),
        Expr::Call(called)
            if [op::INDEX, op::OPT_INDEX, op::OPT_SELECT].contains(&called.func_name.as_str()) =>
        {
            match called.args.as_slice() {
                [
                    holder,
                    IdedExpr {
                        expr: Expr::Literal(LiteralValue::String(name)),
                        ..
                    },
                ] => (holder, name.inner(), called.func_name != op::INDEX),
                _ => return None,
            }
        }
        _ => return None,
    };
    match &holder.expr {
        Expr::Ident(holder) if holder == "variables" => {
            Some((Read::Variable(name.to_owned()), optional))
        }
        Expr::Ident(holder) if holder == "related" => {
            Some((Read::Related(name.to_owned()), optional))
        }
        _ => None,
    }
}

/// Whether a macro made this name up.
fn is_internal(name: &str) -> bool {
    name.starts_with(['@', '#'])
}

fn is_operator(name: &str) -> bool {
    name.contains([
        '?', '[', '!', '=', '<', '>', '+', '-', '*', '/', '%', '&', '|',
    ]) || [op::IN, op::NOT_STRICTLY_FALSE].contains(&name)
}

pub(super) fn node(expr: Expr) -> IdedExpr {
    IdedExpr { id: 0, expr }
}

fn call(name: &str, args: impl IntoIterator<Item = IdedExpr>) -> IdedExpr {
    node(Expr::Call(CallExpr {
        func_name: name.to_owned(),
        target: None,
        args: args.into_iter().collect(),
    }))
}

fn text(text: String) -> IdedExpr {
    node(Expr::Literal(LiteralValue::String(text.into())))
}

fn number(number: usize) -> IdedExpr {
    node(Expr::Literal(LiteralValue::Int((number as i64).into())))
}
