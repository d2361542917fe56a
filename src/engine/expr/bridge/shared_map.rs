//! One of our maps as a CEL value, without a copy.

use std::any::Any;
use std::sync::OnceLock;

use cel::ExecutionError;
use cel::common::traits::{self, Container, Indexer, Iterable, Sizer, Zeroer};
use cel::common::types::{CelInt, CelString, MAP_TYPE, Type};
use cel::common::value::{CowVal, StaticVal, Val};

use super::{from_cel, to_cel};
use crate::base::value::Value;
use crate::engine::expr::EvalError;
use crate::engine::expr::meter::{charge, charge_bytes};

/// A key whose value is null counts as absent, and keys come in sorted order.
#[derive(Debug)]
pub struct SharedMap {
    pub map: Value,
    /// Made when a loop first visits the map.
    keys: OnceLock<Vec<CelString<'static>>>,
}

impl SharedMap {
    pub fn new(map: Value) -> Self {
        Self {
            map,
            keys: OnceLock::new(),
        }
    }

    fn field(&self, key: &dyn Val) -> Option<&Value> {
        match &self.map[key.downcast_ref::<CelString>()?.inner()] {
            Value::Null => None,
            value => Some(value),
        }
    }

    /// The keys whose values are not null. The callers cannot fail, so with no fuel left there are none.
    fn present_keys(&self) -> impl Iterator<Item = &str> {
        // Passing over an entry is as cheap as reading a byte.
        let entries = match charge_bytes(self.map.entries().len()) {
            Ok(()) => self.map.entries(),
            Err(_) => &[],
        };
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
            let owned = self.present_keys().map(str::to_owned);
            owned.map(CelString::from).collect()
        });
        Box::new(Keys(keys.iter()))
    }
}

struct Keys<'b>(std::slice::Iter<'b, CelString<'static>>);

impl<'b, 'v> traits::Iterator<'b, 'v> for Keys<'b> {
    fn next(&mut self) -> Option<&'b (dyn Val + 'v)> {
        Some(self.0.next()?)
    }
}
