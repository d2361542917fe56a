//! Our values as the cel crate's, and back.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use cel::ExecutionError;
use cel::common::traits::{self, Container, Indexer, Iterable, Sizer, Zeroer};
use cel::common::types::{
    CelBool, CelBytes, CelDouble, CelDuration, CelInt, CelList, CelMap, CelNull, CelOptional,
    CelString, CelTimestamp, CelUInt, DYN_TYPE, MAP_TYPE, Type,
};
use cel::common::value::{CowVal, StaticVal, Val};
use jiff::Timestamp;

use super::EvalError;
use super::meter::charge;
use crate::base::document::MAX_DEPTH;
use crate::base::value::{BYTES_PER_NODE, Value};

/// What a variable or a related entry stands for: a CEL value, or the reason that there is none.
#[derive(Clone, Debug)]
pub struct Bound(Result<Arc<dyn Val>, EvalError>);

impl Bound {
    pub fn new(value: &Value) -> Self {
        Self(Ok(to_cel(value).into()))
    }

    pub fn fault(fault: EvalError) -> Self {
        Self(Err(fault))
    }

    pub(super) fn of(value: Box<dyn Val>) -> Self {
        if value.downcast_ref::<CelNull>().is_some() {
            Self(Err(EvalError::Absent))
        } else {
            Self(Ok(value.into()))
        }
    }

    pub(super) fn get(&self) -> Result<&(dyn Val + 'static), &EvalError> {
        self.0.as_deref()
    }
}

impl StaticVal for Bound {}

impl Val for Bound {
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

/// Maps are wrapped rather than copied, so a large object costs only what is read of it.
pub(super) fn to_cel(value: &Value) -> Box<dyn Val> {
    match value {
        Value::Null => Box::new(CelNull),
        Value::Bool(truth) => Box::new(CelBool::from(*truth)),
        Value::Int(number) => Box::new(CelInt::from(*number)),
        Value::Float(number) => Box::new(CelDouble::from(*number)),
        Value::Str(text) => Box::new(CelString::from(text.as_str().to_owned())),
        Value::List(list) => Box::new(CelList::from(
            list.items.iter().map(to_cel).collect::<Vec<_>>(),
        )),
        Value::Map(_) => Box::new(SharedMap {
            map: value.clone(),
            keys: OnceLock::new(),
        }),
    }
}

pub(super) fn time_to_cel(time: Timestamp) -> Box<dyn Val> {
    let time =
        chrono::DateTime::from_timestamp(time.as_second(), time.subsec_nanosecond().unsigned_abs());
    Box::new(CelTimestamp::from(time.unwrap_or_default().fixed_offset()))
}

/// Times and durations become the strings that an object would hold, and an empty optional becomes null.
pub(super) fn from_cel(value: &dyn Val) -> Value {
    if let Some(text) = value.downcast_ref::<CelString>() {
        text.inner().into()
    } else if let Some(shared) = value.downcast_ref::<SharedMap>() {
        shared.map.clone()
    } else if let Some(list) = value.downcast_ref::<CelList>() {
        list.inner()
            .iter()
            .map(|element| from_cel(&**element))
            .collect()
    } else if let Some(map) = value.downcast_ref::<CelMap>() {
        Value::map(
            map.inner()
                .iter()
                .map(|(key, value)| (from_cel(key.inner()).to_string(), from_cel(&**value))),
        )
    } else if let Some(optional) = value.downcast_ref::<CelOptional>() {
        optional.inner().map(from_cel).unwrap_or_default()
    } else {
        scalar(value).unwrap_or_else(|| match value.downcast_ref::<CelNull>() {
            Some(_) => Value::Null,
            None => value.get_type().name().into(),
        })
    }
}

fn scalar(value: &dyn Val) -> Option<Value> {
    let time =
        |time: &CelTimestamp| Timestamp::from_millisecond(time.inner().timestamp_millis()).ok();
    let seconds =
        |length: &CelDuration| format!("{}s", length.inner().num_milliseconds() as f64 / 1000.0);
    (value
        .downcast_ref::<CelBool>()
        .map(|truth| Value::Bool(*truth.inner())))
    .or_else(|| {
        value
            .downcast_ref::<CelInt>()
            .map(|number| Value::Int(*number.inner()))
    })
    .or_else(|| {
        value
            .downcast_ref::<CelUInt>()
            .map(|number| (*number.inner() as f64).into())
    })
    .or_else(|| {
        value
            .downcast_ref::<CelDouble>()
            .map(|number| Value::Float(*number.inner()))
    })
    .or_else(|| {
        value
            .downcast_ref::<CelTimestamp>()
            .and_then(time)
            .map(|time| time.to_string().into())
    })
    .or_else(|| {
        value
            .downcast_ref::<CelDuration>()
            .map(|length| seconds(length).into())
    })
    .or_else(|| {
        value
            .downcast_ref::<CelBytes>()
            .map(|bytes| String::from_utf8_lossy(bytes).as_ref().into())
    })
}

/// What it costs to copy a value. One nested past the limit costs everything.
pub(super) fn weight(value: &dyn Val) -> usize {
    fn weigh(value: &dyn Val, room: usize) -> usize {
        let Some(room) = room.checked_sub(1) else {
            return usize::MAX;
        };
        if let Some(text) = value.downcast_ref::<CelString>() {
            1 + text.inner().len() / BYTES_PER_NODE
        } else if let Some(list) = value.downcast_ref::<CelList>() {
            list.inner()
                .iter()
                .map(|element| weigh(&**element, room))
                .fold(1, usize::saturating_add)
        } else if let Some(optional) = value.downcast_ref::<CelOptional>() {
            optional.inner().map_or(1, |inner| weigh(inner, room))
        } else if let Some(map) = value.downcast_ref::<CelMap>() {
            let parts = map
                .inner()
                .iter()
                .flat_map(|(key, value)| [weigh(key.inner(), room), weigh(&**value, room)]);
            parts.fold(1, usize::saturating_add)
        } else {
            value
                .downcast_ref::<CelBytes>()
                .map_or(1, |bytes| 1 + bytes.len() / BYTES_PER_NODE)
        }
    }
    weigh(value, MAX_DEPTH)
}

/// A map from an object. A key whose value is null counts as absent, and keys come in sorted order.
#[derive(Debug)]
struct SharedMap {
    map: Value,
    keys: OnceLock<Vec<CelString<'static>>>,
}

impl SharedMap {
    fn field(&self, key: &dyn Val) -> Option<&Value> {
        self.map
            .get(key.downcast_ref::<CelString>()?.inner())
            .filter(|value| !value.is_null())
    }

    fn present_keys(&self) -> impl Iterator<Item = &str> {
        let affordable = charge(self.map.entries().len() / BYTES_PER_NODE).is_ok();
        let entries = if affordable { self.map.entries() } else { &[] };
        entries
            .iter()
            .filter(|(_, value)| !value.is_null())
            .map(|(key, _)| key.as_str())
    }
}

impl StaticVal for SharedMap {}

impl Val for SharedMap {
    fn get_type(&self) -> &Type {
        Self::cel_type()
    }

    fn cel_type() -> &'static Type {
        &MAP_TYPE
    }

    fn as_container(&self) -> Option<&dyn Container> {
        Some(self)
    }

    fn as_indexer<'b, 'v>(&'b self) -> Option<&'b (dyn Indexer + 'v)> {
        Some(self)
    }

    fn as_iterable<'b, 'v>(&'b self) -> Option<&'b (dyn Iterable + 'v)> {
        Some(self)
    }

    fn as_sizer(&self) -> Option<&dyn Sizer> {
        Some(self)
    }

    fn as_zeroer(&self) -> Option<&dyn Zeroer> {
        Some(self)
    }

    fn equals(&self, other: &dyn Val) -> bool {
        charge(self.map.size()).is_ok() && self.map == from_cel(other)
    }

    fn clone_as_boxed<'v>(&self) -> Box<dyn Val + 'v> {
        to_cel(&self.map)
    }

    fn as_any(&self) -> Option<&dyn Any> {
        Some(self)
    }
}

impl Indexer for SharedMap {
    fn get<'b, 'v>(&'b self, key: &dyn Val) -> Result<CowVal<'b, 'v>, ExecutionError> {
        Ok(CowVal::Owned(to_cel(
            self.field(key).ok_or(EvalError::Absent)?,
        )))
    }

    fn steal<'v>(self: Box<Self>, key: &dyn Val) -> Result<Box<dyn Val + 'v>, ExecutionError> {
        self.get(key).map(CowVal::into_owned)
    }
}

impl Container for SharedMap {
    fn contains(&self, key: &dyn Val) -> Result<bool, ExecutionError> {
        Ok(self.field(key).is_some())
    }
}

impl Sizer for SharedMap {
    fn size(&self) -> CelInt {
        (self.present_keys().count() as i64).into()
    }
}

impl Zeroer for SharedMap {
    fn is_zero_value(&self) -> bool {
        self.map.is_empty()
    }
}

impl Iterable for SharedMap {
    fn iter<'b, 'v>(&'b self) -> Box<dyn traits::Iterator<'b, 'v> + 'b> {
        let keys = self.keys.get_or_init(|| {
            self.present_keys()
                .map(|key| key.to_owned().into())
                .collect()
        });
        Box::new(Keys(keys.iter()))
    }
}

struct Keys<'b>(std::slice::Iter<'b, CelString<'static>>);

impl<'b, 'v> traits::Iterator<'b, 'v> for Keys<'b> {
    fn next(&mut self) -> Option<&'b (dyn Val + 'v)> {
        self.0.next().map(|key| key as &dyn Val)
    }
}

/// Names that no function can have, under which our faults cross the crate's evaluator.
const UNKNOWN: &str = "@unknown";
const FAILED: &str = "@failed";

impl From<EvalError> for ExecutionError {
    fn from(fault: EvalError) -> Self {
        match fault {
            EvalError::Absent => Self::no_such_key(""),
            EvalError::Unknown => Self::function_error(UNKNOWN, ""),
            other => Self::function_error(FAILED, other),
        }
    }
}

impl From<ExecutionError> for EvalError {
    /// The crate's own wording prints whole values, in an order that changes from run to run. Ours names types.
    fn from(error: ExecutionError) -> Self {
        use ExecutionError as E;
        Self::Failed(match error {
            E::NoSuchKey(_) | E::IndexOutOfBounds(_) => return Self::Absent,
            E::FunctionError { function, .. } if function == UNKNOWN => return Self::Unknown,
            E::FunctionError { function, message } if function == FAILED => message,
            E::FunctionError { function, message }
                if function == "duration" && message.starts_with("Pars") =>
            {
                "duration takes hours, minutes and seconds, as in '168h' or '1h30m'".to_owned()
            }
            E::FunctionError { function, message } => format!("{function}: {message}"),
            E::NoSuchOverload(call) => match (call.function(), call.argument_types()) {
                (_, types) if types.iter().any(|name| name == "null_type") => return Self::Absent,
                ("_[_]", [holder, key]) if key == "string" => {
                    format!("a value of type {holder} has no fields")
                }
                (name, types) => format!(
                    "{} does not take ({})",
                    name.trim_matches(['_', '@']),
                    types.join(", ")
                ),
            },
            E::UnsupportedBinaryOperator(operator, left, right) => {
                format!(
                    "cannot {operator} {} and {}; convert one of them",
                    left.type_of(),
                    right.type_of()
                )
            }
            E::ValuesNotComparable(left, right) => {
                format!("cannot compare {} with {}", left.type_of(), right.type_of())
            }
            E::UnsupportedKeyType(key) | E::UnsupportedIndex(key, _) => {
                format!("{} cannot be a key", key.type_of())
            }
            E::UnexpectedType { got, .. } if got == "null_type" => return Self::Absent,
            E::UnexpectedType { got, want } => format!("expected {want}, found {got}"),
            E::DivisionByZero(_) | E::RemainderByZero(_) => "division by zero".to_owned(),
            other => other.to_string(),
        })
    }
}
