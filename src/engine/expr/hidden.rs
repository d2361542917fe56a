//! The functions that only a rewritten expression calls. Each pays for the arguments that it copies or walks.

use cel::common::types::{CelBool, CelInt, CelList, CelOptional, CelString, Kind};
use cel::common::value::{CowVal, Val};
use cel::{Context, ExecutionError, FunctionContext};

use super::bridge::{Bound, from_cel, to_cel, weight};
use super::meter::{self, charge};
use super::{EvalError, library};
use crate::base::value::Value;

pub const PAID: &str = "@paid";
pub const RANGE: &str = "@range";
pub const READ: &str = "@read";
pub const TRY_READ: &str = "@tryRead";
pub const KNOWN: &str = "@known";
pub const EQUALS: &str = "@equals";
pub const AMONG: &str = "@among";
pub const SUM: &str = "@sum";
pub const LIBRARY: &str = "@library";
pub const OWN: &str = "@own";

type Returned<'c, 'v> = Result<CowVal<'c, 'v>, ExecutionError>;
type Hidden = for<'c, 'v> fn(&mut FunctionContext<'c, 'v>) -> Returned<'c, 'v>;
type Boxed =
    Box<dyn for<'c, 'v> Fn(&mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> + Send + Sync>;

pub fn declare(root: &mut Context<'static, 'static>) {
    let hidden: [(&str, Hidden); 10] = [
        (PAID, paid),
        (RANGE, range),
        (READ, read),
        (TRY_READ, try_read),
        (KNOWN, known),
        (EQUALS, equals),
        (AMONG, among),
        (SUM, sum),
        (LIBRARY, call_library),
        (OWN, call_own),
    ];
    for (name, function) in hidden {
        let _ = root.add_function(name, Box::new(function) as Boxed);
    }
}

/// The arguments, paid for.
fn paid_arguments<'c, 'v>(
    call: &mut FunctionContext<'c, 'v>,
) -> Result<Vec<CowVal<'c, 'v>>, EvalError> {
    charge(
        call.args
            .iter()
            .map(|argument| weight(&**argument))
            .fold(0, usize::saturating_add),
    )?;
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

fn index(number: &dyn Val) -> Result<usize, EvalError> {
    number
        .downcast_ref::<CelInt>()
        .map(|number| *number.inner() as usize)
        .ok_or_else(miscompiled)
}

fn truth<'c, 'v>(truth: bool) -> Returned<'c, 'v> {
    Ok(CowVal::Borrowed(if truth {
        &CelBool::TRUE
    } else {
        &CelBool::FALSE
    }))
}

fn paid<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    pay_for(call.args.pop().ok_or_else(miscompiled)?)
}

/// Pays for a whole loop. A map becomes its sorted keys, since the crate's own order is random.
fn range<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    let [over, body] = exactly(paid_arguments(call)?)?;
    let turns = over
        .as_sizer()
        .map_or(0, |sized| *sized.size().inner() as usize);
    charge(turns.saturating_mul(index(&*body)?))?;
    let Some(map) = over
        .as_iterable()
        .filter(|_| over.get_type().kind() == Kind::Map)
    else {
        return Ok(over);
    };
    let mut iterator = map.iter();
    let mut keys: Vec<_> =
        std::iter::from_fn(|| iterator.next().map(Val::clone_as_boxed)).collect();
    keys.sort_by_cached_key(|key| {
        (
            from_cel(&**key).to_string(),
            key.get_type().name().to_owned(),
        )
    });
    Ok(CowVal::owned(CelList::from(keys)))
}

fn bound<'c>(call: &FunctionContext<'c, '_>) -> Result<&'c Bound, EvalError> {
    match call.args.as_slice() {
        [CowVal::Borrowed(name)] => name.downcast_ref::<Bound>().ok_or_else(miscompiled),
        _ => Err(miscompiled()),
    }
}

/// `variables.x` or `related.x`.
fn read<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    Ok(CowVal::Borrowed(
        bound(call)?.get().map_err(EvalError::clone)?,
    ))
}

/// `variables.?x`, which forgives absence but not a list that is unknown.
fn try_read<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    match read(call) {
        Ok(value) if value.get_type().kind() == Kind::Opaque => Ok(value),
        Ok(value) => Ok(CowVal::owned(CelOptional::of(pay_for(value)?.into_owned()))),
        Err(ExecutionError::NoSuchKey(_)) => Ok(CowVal::owned(CelOptional::none())),
        Err(error) => Err(error),
    }
}

fn known<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    truth(!matches!(bound(call)?.get(), Err(EvalError::Unknown)))
}

/// The crate's maps never equal ours, so containers are compared as our values.
fn same(left: &dyn Val, right: &dyn Val) -> Result<bool, EvalError> {
    let is_container = |value: &dyn Val| matches!(value.get_type().kind(), Kind::Map | Kind::List);
    if !is_container(left) || !is_container(right) {
        return Ok(left.equals(right));
    }
    charge(weight(left).saturating_add(weight(right)))?;
    let (left, right) = (from_cel(left), from_cel(right));
    charge(left.size().min(right.size())).map(|()| left == right)
}

fn equals<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    let [left, right] = exactly(paid_arguments(call)?)?;
    truth(same(&*left, &*right)?)
}

fn among<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    let [sought, holder] = exactly(paid_arguments(call)?)?;
    if let Some(list) = holder.downcast_ref::<CelList>() {
        let mut outcomes = list
            .inner()
            .iter()
            .map(|element| same(&*sought, &**element));
        return truth(
            outcomes
                .find(|outcome| *outcome != Ok(false))
                .unwrap_or(Ok(false))?,
        );
    }
    let wrong = || {
        EvalError::Failed(format!(
            "\"in\" needs a list or a map, not {}",
            holder.get_type().name()
        ))
    };
    truth(
        holder
            .as_container()
            .ok_or_else(wrong)?
            .contains(&*sought)?,
    )
}

/// `a + b + c`. Text and lists are joined in one pass, and not copied again for each term.
fn sum<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    let terms = paid_arguments(call)?;
    let texts = terms
        .iter()
        .map(|term| term.downcast_ref::<CelString>().map(CelString::inner));
    if let Some(text) = texts.collect::<Option<String>>() {
        return Ok(CowVal::owned(CelString::from(text)));
    }
    if let Some(lists) = terms
        .iter()
        .map(|term| term.downcast_ref::<CelList>())
        .collect::<Option<Vec<_>>>()
    {
        let elements = lists
            .into_iter()
            .flat_map(CelList::inner)
            .map(|element| element.clone_as_boxed());
        return Ok(CowVal::owned(CelList::from(elements.collect::<Vec<_>>())));
    }
    let mut terms = terms.into_iter();
    let first = terms.next().ok_or_else(miscompiled)?;
    terms.try_fold(first, |total, term| {
        let plain = |value: &dyn Val| cel::Value::try_from(value).unwrap_or(cel::Value::Null);
        let wrong =
            || ExecutionError::UnsupportedBinaryOperator("add", plain(&*total), plain(&*term));
        pay_for(CowVal::Owned(
            total
                .as_adder()
                .ok_or_else(wrong)?
                .add(&*term)?
                .into_owned(),
        ))
    })
}

fn call_library<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    let arguments = paid_arguments(call)?;
    let (which, given) = arguments.split_first().ok_or_else(miscompiled)?;
    let function = library::FUNCTIONS
        .get(index(&**which)?)
        .ok_or_else(miscompiled)?;
    let given: Vec<Value> = given.iter().map(|argument| from_cel(&**argument)).collect();
    match (function.body)(&library::Arguments(&given)) {
        Ok(Value::Null) => Err(EvalError::Absent.into()),
        Ok(value) => pay_for(CowVal::Owned(to_cel(&value))),
        Err(EvalError::Failed(cause)) => {
            Err(EvalError::Failed(format!("{}: {cause}", function.name)).into())
        }
        Err(fault) => Err(fault.into()),
    }
}

fn call_own<'c, 'v>(call: &mut FunctionContext<'c, 'v>) -> Returned<'c, 'v> {
    let mut given = paid_arguments(call)?.into_iter();
    let functions = meter::with(|run| run.functions.clone());
    let function = functions
        .get(index(&*given.next().ok_or_else(miscompiled)?)?)
        .ok_or_else(miscompiled)?;
    charge(function.body.nodes)?;
    let mut scope = call.ptx.new_inner_scope();
    for (name, value) in function.params.iter().zip(given) {
        scope.add_variable_as_val(name, value.into_owned());
    }
    Ok(CowVal::Owned(
        pay_for(cel::Value::resolve_val(&function.body.tree, &scope)?)?.into_owned(),
    ))
}
