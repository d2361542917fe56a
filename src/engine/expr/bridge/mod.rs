//! Converts our values to the cel crate's, and back.

mod shared_map;

use std::any::Any;
use std::sync::Arc;

use cel::common::types::{
    CelBool, CelBytes, CelDouble, CelDuration, CelInt, CelList, CelMap, CelNull, CelOptional,
    CelString, CelTimestamp, CelUInt, DYN_TYPE, Type,
};
use cel::common::value::{StaticVal, Val};
use jiff::Timestamp;

use self::shared_map::SharedMap;
use super::EvalError;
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
        Value::Map(_) => Box::new(SharedMap::new(value.clone())),
    }
}

pub(super) fn time_to_cel(time: Timestamp) -> Box<dyn Val> {
    let time =
        chrono::DateTime::from_timestamp(time.as_second(), time.subsec_nanosecond().unsigned_abs());
    Box::new(CelTimestamp::from(time.unwrap_or_default().fixed_offset()))
}

pub(super) fn duration_to_cel(nanoseconds: i64) -> Box<dyn Val> {
    Box::new(CelDuration::from(chrono::Duration::nanoseconds(
        nanoseconds,
    )))
}

/// The nanoseconds of each, if the value is a list of durations that is not empty.
pub(super) fn durations_from_cel(value: &dyn Val) -> Option<Value> {
    let mut nanoseconds = Vec::new();
    for element in value.downcast_ref::<CelList>()?.inner() {
        let duration = element.downcast_ref::<CelDuration>()?.inner();
        nanoseconds.push(Value::Int(duration.num_nanoseconds()?));
    }
    (!nanoseconds.is_empty()).then(|| nanoseconds.into())
}

/// Times and durations become the strings that an object would hold, and an empty optional becomes null.
pub(super) fn from_cel(value: &dyn Val) -> Value {
    if let Some(text) = value.downcast_ref::<CelString>() {
        text.inner().into()
    } else if let Some(shared) = value.downcast_ref::<SharedMap>() {
        shared.map.clone()
    } else if let Some(list) = value.downcast_ref::<CelList>() {
        list.inner().iter().map(|item| from_cel(&**item)).collect()
    } else if let Some(map) = value.downcast_ref::<CelMap>() {
        let mut entries = Vec::with_capacity(map.inner().len());
        for (key, value) in map.inner() {
            entries.push((from_cel(key.inner()).to_string(), from_cel(&**value)));
        }
        Value::map(entries)
    } else if let Some(optional) = value.downcast_ref::<CelOptional>() {
        optional.inner().map(from_cel).unwrap_or_default()
    } else {
        scalar_from_cel(value)
    }
}

/// A value that JSON has no form for, such as a type, becomes the name of its type.
fn scalar_from_cel(value: &dyn Val) -> Value {
    if let Some(truth) = value.downcast_ref::<CelBool>() {
        Value::Bool(*truth.inner())
    } else if let Some(number) = value.downcast_ref::<CelInt>() {
        Value::Int(*number.inner())
    } else if let Some(number) = value.downcast_ref::<CelUInt>() {
        (*number.inner() as f64).into()
    } else if let Some(number) = value.downcast_ref::<CelDouble>() {
        Value::Float(*number.inner())
    } else if let Some(time) = value.downcast_ref::<CelTimestamp>()
        && let Ok(time) = Timestamp::from_millisecond(time.inner().timestamp_millis())
    {
        time.to_string().into()
    } else if let Some(length) = value.downcast_ref::<CelDuration>() {
        format!("{}s", length.inner().num_milliseconds() as f64 / 1000.0).into()
    } else if let Some(bytes) = value.downcast_ref::<CelBytes>() {
        String::from_utf8_lossy(bytes).as_ref().into()
    } else if value.downcast_ref::<CelNull>().is_some() {
        Value::Null
    } else {
        value.get_type().name().into()
    }
}

/// What it costs to copy a value. One that nests past the limit costs more than any run has.
pub(super) fn weight(value: &dyn Val) -> usize {
    weight_within(value, MAX_DEPTH)
}

fn weight_within(value: &dyn Val, levels: usize) -> usize {
    let Some(levels) = levels.checked_sub(1) else {
        return usize::MAX;
    };
    let mut total: usize = 1;
    if let Some(text) = value.downcast_ref::<CelString>() {
        total += text.inner().len() / BYTES_PER_NODE;
    } else if let Some(list) = value.downcast_ref::<CelList>() {
        for element in list.inner() {
            total = total.saturating_add(weight_within(&**element, levels));
        }
    } else if let Some(optional) = value.downcast_ref::<CelOptional>() {
        if let Some(inner) = optional.inner() {
            total = weight_within(inner, levels);
        }
    } else if let Some(map) = value.downcast_ref::<CelMap>() {
        for (key, value) in map.inner() {
            total = total
                .saturating_add(weight_within(key.inner(), levels))
                .saturating_add(weight_within(&**value, levels));
        }
    } else if let Some(bytes) = value.downcast_ref::<CelBytes>() {
        total += bytes.len() / BYTES_PER_NODE;
    }
    total
}
