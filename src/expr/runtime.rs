//! The CEL environment: the crate's libraries, and the hidden functions that a rewritten expression calls.

use std::sync::{Arc, LazyLock};

use cel::IdedExpr;
use cel::common::ast::{ComprehensionExpr, Expr, ListExpr, LiteralValue};
use cel::common::types::{CelBool, CelInt, CelList, CelOptional, Kind};
use cel::common::value::{CowVal, Val};
use cel::parser::{Macro, Parser};
use cel::{Context, Env, ExecutionError, FunctionContext, extensions};

use super::bridge::{Bound, from_cel, to_cel, weight};
use super::meter::{self, charge};
use super::rewrite::node;
use super::{Fault, library};
use crate::value::Value;

pub const PAID: &str = "@paid";
pub const RANGE: &str = "@range";
pub const READ: &str = "@read";
pub const TRY_READ: &str = "@tryRead";
pub const KNOWN: &str = "@known";
pub const EQUALS: &str = "@equals";
pub const AMONG: &str = "@among";
pub const LIBRARY: &str = "@library";
pub const OWN: &str = "@own";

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

type Returned<'c, 'v> = Result<CowVal<'c, 'v>, ExecutionError>;
type Hidden = for<'c, 'v> fn(&mut FunctionContext<'c, 'v>) -> Returned<'c, 'v>;
type Boxed = Box<dyn for<'c, 'v> Fn(&mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> + Send + Sync>;

// Declaring fails only on a clash of names, which the tests of this module would show.
static ENV: LazyLock<Arc<Env>> = LazyLock::new(|| {
    let mut env = Env::stdlib();
    for extension in [extensions::strings, extensions::lists, extensions::math, extensions::encoders] {
        let _ = env.add_extension(extension);
    }
    let _ = env.add_macro(bind_macro());
    Arc::new(env)
});

static ROOT: LazyLock<Context<'static, 'static>> = LazyLock::new(|| {
    let hidden: [(&str, Hidden); 9] = [
        (PAID, paid),
        (RANGE, range),
        (READ, read),
        (TRY_READ, try_read),
        (KNOWN, known),
        (EQUALS, equals),
        (AMONG, among),
        (LIBRARY, call_library),
        (OWN, call_own),
    ];
    let mut root = Context::with_env(ENV.clone());
    for (name, function) in hidden {
        let _ = root.add_function(name, Box::new(function) as Boxed);
    }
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
        let Ok([name, value, body]) = <[_; 3]>::try_from(std::mem::take(args)) else { return Ok(None) };
        let Expr::Ident(bound) = name.expr else {
            return Err(helper.new_error(name.id, "the first argument of cel.bind must be a name"));
        };
        Ok(Some(helper.next_expr(Expr::Comprehension(Box::new(binding(bound, value, body))))))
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

fn arguments<'c, 'v, const N: usize>(call: &mut FunctionContext<'c, 'v>) -> Result<[CowVal<'c, 'v>; N], Fault> {
    std::mem::take(&mut call.args).try_into().map_err(|_| miscompiled())
}

fn miscompiled() -> Fault {
    Fault::Failed("the expression was compiled wrongly; please report this".to_owned())
}

fn index(number: &dyn Val) -> Result<usize, Fault> {
    number.downcast_ref::<CelInt>().map(|number| *number.inner() as usize).ok_or_else(miscompiled)
}

fn truth<'c, 'v>(truth: bool) -> Returned<'c, 'v> {
    Ok(CowVal::owned(CelBool::from(truth)))
}

fn paid<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    let [value] = arguments(call)?;
    charge(weight(&*value))?;
    Ok(value)
}

/// Pays for a whole loop. A map becomes its sorted keys, since the crate's own order is random.
fn range<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    let [over, body] = arguments(call)?;
    let turns = over.as_sizer().map_or(0, |sized| *sized.size().inner() as usize);
    charge(turns.saturating_mul(index(&*body)?))?;
    let Some(map) = over.as_iterable().filter(|_| over.get_type().kind() == Kind::Map) else { return Ok(over) };
    let mut iterator = map.iter();
    let mut keys: Vec<_> = std::iter::from_fn(|| iterator.next().map(Val::clone_as_boxed)).collect();
    keys.sort_by_cached_key(|key| (from_cel(&**key).to_string(), key.get_type().name().to_owned()));
    Ok(CowVal::owned(CelList::from(keys)))
}

fn read<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    let [name] = arguments(call)?;
    match &name {
        CowVal::Borrowed(value) => match value.downcast_ref::<Bound>() {
            Some(bound) => Ok(CowVal::Borrowed(bound.get().map_err(Fault::clone)?)),
            // A parameter of a Printer's function.
            None => Ok(name),
        },
        CowVal::Owned(_) => Ok(name),
    }
}

/// `variables.?x`, which forgives absence but not a list that is unknown.
fn try_read<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    match read(call) {
        Ok(value) if value.get_type().kind() == Kind::Opaque => Ok(value),
        Ok(value) => Ok(CowVal::owned(CelOptional::of(value.into_owned()))),
        Err(ExecutionError::NoSuchKey(_)) => Ok(CowVal::owned(CelOptional::none())),
        Err(error) => Err(error),
    }
}

fn known<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    let [name] = arguments(call)?;
    truth(!name.downcast_ref::<Bound>().is_some_and(|bound| matches!(bound.get(), Err(Fault::Unknown))))
}

/// The crate's maps never equal ours, so containers are compared as our values.
fn same(left: &dyn Val, right: &dyn Val) -> Result<bool, Fault> {
    let is_container = |value: &dyn Val| matches!(value.get_type().kind(), Kind::Map | Kind::List);
    if !is_container(left) || !is_container(right) {
        return Ok(left.equals(right));
    }
    charge(weight(left).saturating_add(weight(right)))?;
    let (left, right) = (from_cel(left), from_cel(right));
    charge(left.size().min(right.size())).map(|()| left == right)
}

fn equals<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    let [left, right] = arguments(call)?;
    truth(same(&*left, &*right)?)
}

fn among<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    let [sought, holder] = arguments(call)?;
    if let Some(list) = holder.downcast_ref::<CelList>() {
        let mut outcomes = list.inner().iter().map(|element| same(&*sought, &**element));
        return truth(outcomes.find(|outcome| *outcome != Ok(false)).unwrap_or(Ok(false))?);
    }
    let wrong = || Fault::Failed(format!("\"in\" needs a list or a map, not {}", holder.get_type().name()));
    truth(holder.as_container().ok_or_else(wrong)?.contains(&*sought)?)
}

fn call_library<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    let (which, given) = call.args.split_first().ok_or_else(miscompiled)?;
    let function = library::FUNCTIONS.get(index(&**which)?).ok_or_else(miscompiled)?;
    let given: Vec<Value> = given.iter().map(|argument| from_cel(&**argument)).collect();
    match (function.body)(&library::Arguments(&given)) {
        Ok(Value::Null) => Err(Fault::Absent.into()),
        Ok(value) => Ok(CowVal::Owned(to_cel(&value))),
        Err(Fault::Failed(cause)) => Err(Fault::Failed(format!("{}: {cause}", function.name)).into()),
        Err(fault) => Err(fault.into()),
    }
}

fn call_own<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    let mut given = std::mem::take(&mut call.args).into_iter();
    let functions = meter::with(|run| run.functions.clone());
    let function = functions.get(index(&*given.next().ok_or_else(miscompiled)?)?).ok_or_else(miscompiled)?;
    charge(function.body.nodes)?;
    let mut scope = call.ptx.new_inner_scope();
    for (name, value) in function.params.iter().zip(given) {
        scope.add_variable_as_val(name, value.into_owned());
    }
    Ok(CowVal::Owned(cel::Value::resolve_val(&function.body.tree, &scope)?.into_owned()))
}
