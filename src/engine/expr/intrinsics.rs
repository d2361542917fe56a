//! The functions that only a rewritten expression calls. Each pays for the arguments that it copies or walks.

use std::collections::HashMap;

use cel::common::types::{
    CelBool, CelInt, CelList, CelMap, CelMapKey, CelOptional, CelString, Kind,
};
use cel::common::value::{CowVal, Val};
use cel::{Context, ExecutionError, FunctionContext};

use super::bridge::{Bound, duration_to_cel, durations_from_cel, from_cel, to_cel, weight};
use super::loops::LoopBody;
use super::meter::{self, charge};
use super::{EvalError, library};
use crate::base::value::Value;

pub const PAID: &str = "@paid";
pub const RANGE: &str = "@range";
pub const KEYS: &str = "@keys";
pub const MERGED: &str = "@merged";
pub const TURN: &str = "@turn";
pub const READ: &str = "@read";
pub const TRY_READ: &str = "@tryRead";
pub const KNOWN: &str = "@known";
pub const EQUALS: &str = "@equals";
pub const AMONG: &str = "@among";
pub const SUM: &str = "@sum";
pub const LIBRARY: &str = "@library";
pub const OWN: &str = "@own";

type Returned<'c, 'v> = Result<CowVal<'c, 'v>, ExecutionError>;
type Intrinsic = for<'c, 'v> fn(&mut FunctionContext<'c, 'v>) -> Returned<'c, 'v>;
type Boxed =
    Box<dyn for<'c, 'v> Fn(&mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> + Send + Sync>;

pub fn declare(root: &mut Context<'static, 'static>) {
    let intrinsics: [(&str, Intrinsic); _] = [
        (PAID, paid),
        (RANGE, range),
        (KEYS, keys),
        (MERGED, merged),
        (TURN, turn),
        (READ, read),
        (TRY_READ, try_read),
        (KNOWN, known),
        (EQUALS, equals),
        (AMONG, among),
        (SUM, sum),
        (LIBRARY, call_library),
        (OWN, call_own),
    ];
    for (name, function) in intrinsics {
        // This fails only if the name is taken, and no other function has one with an `@`.
        let _ = root.add_function(name, Box::new(function) as Boxed);
    }
}

/// Takes the arguments out of a call, and pays for them.
fn paid_arguments<'c, 'v>(
    call: &mut FunctionContext<'c, 'v>,
) -> Result<Vec<CowVal<'c, 'v>>, EvalError> {
    let mut total: usize = 0;
    for argument in &call.args {
        total = total.saturating_add(weight(&**argument));
    }
    charge(total)?;
    Ok(std::mem::take(&mut call.args))
}

fn exactly<T, const N: usize>(arguments: Vec<T>) -> Result<[T; N], EvalError> {
    arguments.try_into().map_err(|_| miscompiled())
}

fn pay_for<'c, 'v>(value: CowVal<'c, 'v>) -> Returned<'c, 'v> {
    charge(weight(&*value))?;
    Ok(value)
}

fn miscompiled() -> EvalError {
    EvalError::Failed("the expression was compiled wrongly; please report this".to_owned())
}

/// A number that the rewriter put into the call.
fn constant(number: &dyn Val) -> Result<usize, EvalError> {
    let number = number.downcast_ref::<CelInt>().ok_or_else(miscompiled)?;
    Ok(*number.inner() as usize)
}

fn boolean<'c, 'v>(truth: bool) -> Returned<'c, 'v> {
    Ok(CowVal::Borrowed(if truth {
        &CelBool::TRUE
    } else {
        &CelBool::FALSE
    }))
}

/// `@paid(x)` is `x`, paid for.
fn paid<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    pay_for(call.args.pop().ok_or_else(miscompiled)?)
}

/// `@range(collection, cost of a turn)` pays for a whole loop, and gives what it is to visit.
/// A map becomes its sorted keys, since the cel crate's own order is random.
fn range<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    let [collection, cost_of_turn] = exactly(paid_arguments(call)?)?;
    if let Some(sized) = collection.as_sizer() {
        let turns = *sized.size().inner() as usize;
        charge(turns.saturating_mul(constant(&*cost_of_turn)?))?;
    }
    let Some(iterable) = collection.as_iterable() else {
        return Ok(collection);
    };
    if collection.get_type().kind() != Kind::Map {
        return Ok(collection);
    }
    let mut keys = Vec::new();
    let mut iterator = iterable.iter();
    while let Some(key) = iterator.next() {
        keys.push(key.clone_as_boxed());
    }
    keys.sort_by_cached_key(|key| {
        (
            from_cel(&**key).to_string(),
            key.get_type().name().to_owned(),
        )
    });
    Ok(CowVal::owned(CelList::from(keys)))
}

/// `@keys(x)` is the indices of a list. A map is left as it is, since a loop visits its keys.
fn keys<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    let [collection] = exactly(paid_arguments(call)?)?;
    let Some(list) = collection.downcast_ref::<CelList>() else {
        return Ok(collection);
    };
    let indices: Value = (0..list.inner().len() as i64).collect();
    Ok(CowVal::Owned(to_cel(&indices)))
}

/// `@merged(maps)` is one map with the entries of all.
fn merged<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    let [maps] = exactly(paid_arguments(call)?)?;
    let maps = maps.downcast_ref::<CelList>().ok_or_else(miscompiled)?;
    let mut entries = HashMap::new();
    for map in maps.inner() {
        let (Kind::Map, Some(keys), Some(values)) =
            (map.get_type().kind(), map.as_iterable(), map.as_indexer())
        else {
            let found = map.get_type().name();
            return Err(EvalError::Failed(format!("an entry must be a map, not {found}")).into());
        };
        let mut keys = keys.iter();
        while let Some(key) = keys.next() {
            let value = pay_for(values.get(key)?)?.into_owned();
            let owned_key = CelMapKey::try_from(key.clone_as_boxed())?;
            if entries.insert(owned_key, value).is_some() {
                let cause = format!("the key {} comes twice", from_cel(key));
                return Err(EvalError::Failed(cause).into());
            }
        }
    }
    Ok(CowVal::owned(CelMap::from(entries)))
}

/// `@turn(body, fallback)` evaluates a loop's body. It gives the fallback if that asked a question
/// which has no answer yet; see `loops`.
fn turn<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    let [body, fallback] = exactly(std::mem::take(&mut call.args))?;
    let LoopBody(body) = body.downcast_ref().ok_or_else(miscompiled)?;
    let unanswered_before = meter::unanswered();
    let outcome = cel::Value::resolve_val(body, call.ptx);
    if meter::unanswered() > unanswered_before {
        return Ok(fallback);
    }
    Ok(CowVal::Owned(outcome?.into_owned()))
}

/// The variable or related entry that is the call's one argument.
fn bound<'c>(call: &FunctionContext<'c, '_>) -> Result<&'c Bound, EvalError> {
    match call.args.as_slice() {
        [CowVal::Borrowed(name)] => name.downcast_ref::<Bound>().ok_or_else(miscompiled),
        _ => Err(miscompiled()),
    }
}

/// `variables.x` or `related.x`.
fn read<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    let value = bound(call)?.get().map_err(EvalError::clone)?;
    Ok(CowVal::Borrowed(value))
}

/// `variables.?x` or `related.?x`. An absent value gives an empty optional, but an unknown one is still an error.
fn try_read<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    match read(call) {
        // It is an optional already.
        Ok(value) if value.get_type().kind() == Kind::Opaque => Ok(value),
        Ok(value) => Ok(CowVal::owned(CelOptional::of(pay_for(value)?.into_owned()))),
        Err(ExecutionError::NoSuchKey(_)) => Ok(CowVal::owned(CelOptional::none())),
        Err(error) => Err(error),
    }
}

/// `known(related.x)`.
fn known<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    boolean(!matches!(bound(call)?.get(), Err(EvalError::Unknown)))
}

/// `a == b`.
fn equals<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    let [left, right] = exactly(paid_arguments(call)?)?;
    boolean(are_equal(&*left, &*right)?)
}

/// The cel crate's maps never equal ours, so containers are compared as our values.
fn are_equal(left: &dyn Val, right: &dyn Val) -> Result<bool, EvalError> {
    if !is_container(left) || !is_container(right) {
        return Ok(left.equals(right));
    }
    charge(weight(left).saturating_add(weight(right)))?;
    let left = from_cel(left);
    let right = from_cel(right);
    charge(left.size().min(right.size()))?;
    Ok(left == right)
}

fn is_container(value: &dyn Val) -> bool {
    matches!(value.get_type().kind(), Kind::Map | Kind::List)
}

/// `a in b`.
fn among<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    let [sought, holder] = exactly(paid_arguments(call)?)?;
    if let Some(list) = holder.downcast_ref::<CelList>() {
        for element in list.inner() {
            if are_equal(&*sought, &**element)? {
                return boolean(true);
            }
        }
        return boolean(false);
    }
    let Some(container) = holder.as_container() else {
        let found = holder.get_type().name();
        return Err(EvalError::Failed(format!("\"in\" needs a list or a map, not {found}")).into());
    };
    boolean(container.contains(&*sought)?)
}

/// `a + b + c`. Text and lists are joined in one pass, and not copied again for each term.
fn sum<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    let terms = paid_arguments(call)?;
    if let Some(text) = joined_texts(&terms) {
        return Ok(CowVal::owned(CelString::from(text)));
    }
    if let Some(elements) = joined_lists(&terms) {
        return Ok(CowVal::owned(CelList::from(elements)));
    }
    let mut terms = terms.into_iter();
    let mut total = terms.next().ok_or_else(miscompiled)?;
    for term in terms {
        let Some(adder) = total.as_adder() else {
            let left = cel::Value::try_from(&*total).unwrap_or(cel::Value::Null);
            let right = cel::Value::try_from(&*term).unwrap_or(cel::Value::Null);
            return Err(ExecutionError::UnsupportedBinaryOperator(
                "add", left, right,
            ));
        };
        let added = adder.add(&*term)?.into_owned();
        total = pay_for(CowVal::Owned(added))?;
    }
    Ok(total)
}

/// The terms joined, if all are strings.
fn joined_texts(terms: &[CowVal<'_, '_>]) -> Option<String> {
    let mut text = String::new();
    for term in terms {
        text.push_str(term.downcast_ref::<CelString>()?.inner());
    }
    Some(text)
}

/// The elements of the terms, if all are lists.
fn joined_lists<'v>(terms: &[CowVal<'_, 'v>]) -> Option<Vec<Box<dyn Val + 'v>>> {
    let mut elements = Vec::new();
    for term in terms {
        for element in term.downcast_ref::<CelList>()?.inner() {
            elements.push(element.clone_as_boxed());
        }
    }
    Some(elements)
}

/// `@library(position, arguments...)` calls one of our functions.
fn call_library<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    let arguments = paid_arguments(call)?;
    let (position, given) = arguments.split_first().ok_or_else(miscompiled)?;
    let function = library::FUNCTIONS
        .get(constant(&**position)?)
        .ok_or_else(miscompiled)?;
    // As strings, durations would neither sort nor add up.
    let nanoseconds = match given {
        [list] if function.takes_durations() => durations_from_cel(&**list),
        _ => None,
    };
    let counts_time = nanoseconds.is_some();
    let given: Vec<Value> = match nanoseconds {
        Some(list) => vec![list],
        None => given.iter().map(|argument| from_cel(&**argument)).collect(),
    };
    let value = match (function.body)(&library::Arguments(&given)) {
        Ok(Value::Null) if function.returns_optional() => {
            return Ok(CowVal::owned(CelOptional::none()));
        }
        Ok(Value::Null) => return Err(EvalError::Absent.into()),
        Ok(Value::Int(nanoseconds)) if counts_time => duration_to_cel(nanoseconds),
        Ok(value) => to_cel(&value),
        Err(EvalError::Failed(cause)) => {
            return Err(EvalError::Failed(format!("{}: {cause}", function.name)).into());
        }
        Err(error) => return Err(error.into()),
    };
    if function.returns_optional() {
        return pay_for(CowVal::owned(CelOptional::of(value)));
    }
    pay_for(CowVal::Owned(value))
}

/// `@own(position, arguments...)` calls a function that the Printer defines.
fn call_own<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    let mut arguments = paid_arguments(call)?.into_iter();
    let position = constant(&*arguments.next().ok_or_else(miscompiled)?)?;
    let functions = meter::with(|run| run.functions.clone());
    let function = functions.get(position).ok_or_else(miscompiled)?;
    charge(function.body.nodes)?;
    let mut context = call.ptx.new_inner_scope();
    function.body.loop_bodies.bind(&mut context);
    for (name, value) in function.params.iter().zip(arguments) {
        context.add_variable_as_val(name, value.into_owned());
    }
    let value = cel::Value::resolve_val(&function.body.tree, &context)?;
    Ok(CowVal::Owned(pay_for(value)?.into_owned()))
}
