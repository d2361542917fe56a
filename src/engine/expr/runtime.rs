//! The CEL environment: the crate's libraries and macros.

use std::sync::{Arc, LazyLock};

use cel::common::ast::{ComprehensionExpr, Expr, ListExpr, LiteralValue};
use cel::parser::{Macro, Parser};
use cel::{Context, Env, IdedExpr, extensions};

use super::hidden;
use super::rewrite::node;

/// The crate's functions that a Printer may call. Each takes time in proportion to its arguments, or nearly.
#[rustfmt::skip]
pub const STANDARD: &[&str] = &[
    "bool", "bytes", "double", "duration", "dyn", "int", "string", "timestamp", "type", "uint",
    "size", "contains", "startsWith", "endsWith", "charAt", "lowerAscii", "upperAscii", "trim", "split", "substring",
    "format", "strings.quote", "reverse", "slice", "flatten", "sort", "base64.encode", "base64.decode",
    "getFullYear", "getMonth", "getDayOfYear", "getDayOfMonth", "getDate", "getDayOfWeek", "getHours", "getMinutes",
    "getSeconds", "getMilliseconds",
    "optional.none", "optional.of", "optional.ofNonZeroValue", "value", "hasValue", "or", "orValue",
    "math.ceil", "math.floor", "math.round", "math.trunc", "math.abs", "math.sign", "math.sqrt", "math.isInf",
    "math.isNaN", "math.isFinite", "math.bitAnd", "math.bitOr", "math.bitXor", "math.bitNot", "math.bitShiftLeft",
    "math.bitShiftRight",
];

/// Those of them whose result needs no charge: it is tiny, or it is an argument, which was paid for.
pub const FREE: &[&str] = &[
    "size",
    "contains",
    "startsWith",
    "endsWith",
    "hasValue",
    "type",
    "orValue",
];

/// Macros, which are gone by the time that names are checked. Listed for "did you mean".
pub const MACROS: &[&str] = &[
    "has",
    "all",
    "exists",
    "exists_one",
    "map",
    "filter",
    "sortBy",
    "optMap",
    "optFlatMap",
    "known",
    "cel.bind",
    "math.greatest",
    "math.least",
];

// Declaring fails only on a clash of names, which the tests of this module would show.
static ENV: LazyLock<Arc<Env>> = LazyLock::new(|| {
    let mut env = Env::stdlib();
    for extension in [
        extensions::strings,
        extensions::lists,
        extensions::math,
        extensions::encoders,
    ] {
        let _ = env.add_extension(extension);
    }
    let _ = env.add_macro(bind_macro());
    Arc::new(env)
});

static ROOT: LazyLock<Context<'static, 'static>> = LazyLock::new(|| {
    let mut root = Context::with_env(ENV.clone());
    hidden::declare(&mut root);
    root
});

pub fn parser() -> Parser {
    ENV.parser()
}

pub fn root() -> &'static Context<'static, 'static> {
    &ROOT
}

fn bind_macro() -> Macro {
    Macro::receiver("bind", 3, |helper, target, args| {
        if !is_cel_namespace(target.as_ref()) {
            return Ok(None);
        }
        let Ok([name, value, body]) = <[_; 3]>::try_from(std::mem::take(args)) else {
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

pub(super) fn is_cel_namespace(target: Option<&IdedExpr>) -> bool {
    matches!(target.map(|target| &target.expr), Some(Expr::Ident(space)) if space == "cel")
}

/// `cel.bind(name, value, body)`, as a loop of no turns whose accumulator is the name.
pub(super) fn binding(name: String, value: IdedExpr, body: IdedExpr) -> ComprehensionExpr {
    let never = || node(Expr::Literal(LiteralValue::Boolean(false.into())));
    ComprehensionExpr {
        iter_range: node(Expr::List(ListExpr::default())),
        iter_var: "#unused".to_owned(),
        iter_var2: None,
        accu_var: name,
        accu_init: value,
        loop_cond: never(),
        loop_step: never(),
        result: body,
    }
}
