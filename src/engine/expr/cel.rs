//! Compiling and evaluating one CEL expression.

use std::collections::BTreeSet;

use cel::IdedExpr;
use cel::common::ast::SourceInfo;
use cel::common::value::Val;
use cel::parser::{ParseErrors, PrattParser};

use super::bridge::{Bound, from_cel, time_to_cel, to_cel, weight};
use super::loops::LoopBodies;
use super::meter::{self, Run, charge};
use super::reach::KeyPath;
use super::rewrite::{MAX_DEPTH, Rewriter};
use super::{CompileError, EvalError, check_length, escapes, runtime};
use crate::base::value::Value;

/// A variable or a related entry. Its value is worked out only if an expression reads it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Read {
    Variable(String),
    Related(String),
}

impl Read {
    /// The name that it is bound to. No expression can spell it.
    pub fn binding(&self) -> String {
        match self {
            Self::Variable(name) => ["variables:", name].concat(),
            Self::Related(name) => ["related:", name].concat(),
        }
    }
}

/// The names that an expression may use, besides `self` and `now`.
#[derive(Clone, Copy, Default)]
pub struct Names<'a> {
    pub functions: &'a [Function],
    pub locals: &'a [String],
    pub variables: &'a [String],
    pub related: &'a [String],
}

/// What the names stand for in one evaluation.
pub struct Bindings<'a> {
    pub object: &'a Value,
    /// The elements of `each`. A later one shadows an earlier one of its name.
    pub locals: Vec<(&'a str, &'a Value)>,
    pub reads: Vec<(&'a Read, Bound)>,
}

/// A function that a Printer defines.
#[derive(Debug)]
pub struct Function {
    pub name: String,
    pub params: Vec<String>,
    pub body: Cel,
}

/// A compiled expression.
#[derive(Clone, Debug, Default)]
pub struct Cel {
    pub(super) tree: IdedExpr,
    /// The cost of one pass over the tree.
    pub(super) nodes: usize,
    /// How deep evaluation recurses, through the functions that it calls too.
    pub(super) depth: usize,
    /// Whether it may ask the caller a question, through the functions that it calls too.
    pub(super) asks: bool,
    pub(super) loop_bodies: LoopBodies,
    /// The variables and related lists that it reads, through the functions that it calls too.
    pub reads: BTreeSet<Read>,
    /// The parts of `self` that it may read, through the functions that it calls too.
    pub paths: BTreeSet<KeyPath>,
    /// Whether it reads the clock or asks for a state.
    pub volatile: bool,
}

impl Cel {
    pub fn compile(source: &str, names: Names<'_>) -> Result<Self, Vec<CompileError>> {
        with_stack(MAX_DEPTH, || match Self::parse(source) {
            Ok((tree, positions)) => Rewriter::new(names, &positions).compile(tree),
            Err(error) => Err(vec![error]),
        })
    }

    /// Compiles an expression of a built-in Printer, with the cel crate's other parser.
    ///
    /// That one starts ten times faster, but gives no positions, lacks a few macros and overflows
    /// the stack on hostile input. Whatever it cannot compile goes to the usual one.
    pub fn compile_trusted(source: &str, names: Names<'_>) -> Result<Self, Vec<CompileError>> {
        let compiled = with_stack(MAX_DEPTH, || {
            let tree = parse_trusted(source)?;
            Rewriter::new(names, &SourceInfo::default())
                .compile(tree)
                .ok()
        });
        match compiled {
            Some(compiled) => Ok(compiled),
            None => Self::compile(source, names),
        }
    }

    /// The expression as written, with macros expanded and keys unescaped, and where each node stands.
    pub fn parse(source: &str) -> Result<(IdedExpr, SourceInfo), CompileError> {
        check_length(source)?;
        let (mut tree, positions) = runtime::parser()
            .parse_with_source_info(source)
            .map_err(|errors| syntax_error(source, &errors))?;
        unescape(source, &mut tree);
        Ok((tree, positions))
    }

    /// The value, for use by other expressions.
    pub fn bind(&self, bindings: &Bindings<'_>, run: &mut Run) -> Result<Bound, EvalError> {
        run.during(|| self.resolve(bindings).map(Bound::of))
    }

    /// The value, for printing.
    pub fn evaluate(&self, bindings: &Bindings<'_>, run: &mut Run) -> Result<Value, EvalError> {
        run.during(|| {
            let value = from_cel(&*self.resolve(bindings)?);
            // Shared maps were free to copy, but printing them is not.
            charge(value.size())?;
            Ok(value)
        })
    }

    /// Evaluates the expression, as part of the current run.
    fn resolve(&self, bindings: &Bindings<'_>) -> Result<Box<dyn Val>, EvalError> {
        charge(self.nodes)?;
        let mut context = runtime::root().new_inner_scope();
        context.add_variable_as_val("self", to_cel(bindings.object));
        if self.volatile {
            context.add_variable_as_val("now", time_to_cel(meter::now()));
        }
        for (name, value) in &bindings.locals {
            context.add_variable_as_val(*name, to_cel(value));
        }
        for (read, value) in &bindings.reads {
            context.add_variable_as_val(read.binding(), Box::new(value.clone()));
        }
        self.loop_bodies.bind(&mut context);
        let value = with_stack(self.depth, || cel::Value::resolve_val(&self.tree, &context))?;
        charge(weight(&*value))?;
        Ok(value.into_owned())
    }
}

pub(super) fn parse_trusted(source: &str) -> Option<IdedExpr> {
    let parser = PrattParser::new().enable_optional_syntax(true);
    let mut tree = parser.parse(source).ok()?;
    unescape(source, &mut tree);
    Some(tree)
}

fn unescape(source: &str, tree: &mut IdedExpr) {
    // Few expressions have an escape, and the others need not be walked.
    if source.contains("__") {
        escapes::unescape_fields(tree);
    }
}

/// The parser's first error, in fewer words.
fn syntax_error(source: &str, errors: &ParseErrors) -> CompileError {
    let Some(first) = errors.errors.first() else {
        return CompileError::at_start("does not parse");
    };
    // The parser counts lines and columns from 1.
    let (line, column) = first.pos;
    let mut offset = column.max(1) as usize - 1;
    for above in source.split_inclusive('\n').take(line.max(1) as usize - 1) {
        offset += above.chars().count();
    }
    // What the parser expected is a list of two dozen tokens, which helps nobody.
    let cause = first.msg.split(" expecting {").next().unwrap_or_default();
    let cause = cause
        .replace("mismatched input '<EOF>'", "unexpected end")
        .replace("Syntax error: ", "");
    CompileError {
        cause: format!("CEL syntax: {cause}"),
        offset,
    }
}

/// Runs recursive work with room for `depth` levels, whichever thread calls. Unoptimised frames are large.
pub(super) fn with_stack<T>(depth: usize, work: impl FnOnce() -> T) -> T {
    const LEVEL: usize = if cfg!(debug_assertions) {
        64 * 1024
    } else {
        8 * 1024
    };
    stacker::maybe_grow((depth + 8) * LEVEL, (depth + 16) * LEVEL, work)
}
