//! Reads a function's arguments as the types that it needs.

use crate::base::text::quantity;
use crate::base::value::Value;
use crate::engine::expr::EvalError;
use crate::engine::expr::meter::charge;

/// The arguments of one call. One that was left out reads as null.
pub struct Arguments<'a>(pub &'a [Value]);

impl Arguments<'_> {
    pub(super) fn get(&self, position: usize) -> &Value {
        self.0.get(position).unwrap_or_default()
    }

    /// An argument that will be walked to its leaves, with that walk paid for.
    pub(super) fn tree(&self, position: usize) -> Result<&Value, EvalError> {
        let tree = self.get(position);
        charge(tree.size())?;
        Ok(tree)
    }

    pub(super) fn text(&self, position: usize) -> Result<&str, EvalError> {
        match self.get(position) {
            Value::Str(text) => Ok(text),
            _ => Err(self.wrong(position, "a string")),
        }
    }

    pub(super) fn list(&self, position: usize) -> Result<&[Value], EvalError> {
        match self.tree(position)? {
            Value::List(list) => Ok(&list.items),
            _ => Err(self.wrong(position, "a list")),
        }
    }

    pub(super) fn natural(&self, position: usize) -> Result<usize, EvalError> {
        match self.get(position).int().map(usize::try_from) {
            Some(Ok(number)) => Ok(number),
            _ => Err(self.wrong(position, "a whole number, 0 or more")),
        }
    }

    pub(super) fn quantity(&self, position: usize) -> Result<f64, EvalError> {
        match quantity::of(self.get(position)) {
            Some(amount) => Ok(amount),
            None => Err(self.wrong(position, "a quantity such as 500m or 2Gi")),
        }
    }

    /// The error for an argument of the wrong type. A null one makes the result absent instead.
    pub(super) fn wrong(&self, position: usize, expected: &str) -> EvalError {
        match self.get(position) {
            Value::Null => EvalError::Absent,
            _ => EvalError::Failed(format!("argument {} must be {expected}", position + 1)),
        }
    }
}
