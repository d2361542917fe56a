//! JSONPath, on jsonpath-rust.

use jsonpath_rust::parser::errors::JsonPathError;
use jsonpath_rust::parser::model::JpQuery;
use jsonpath_rust::parser::parse_json_path;
use jsonpath_rust::query::JsonPathEvalContext;
use jsonpath_rust::query::queryable::Queryable;

use super::meter::{Run, charge};
use super::{CompileError, EvalError, check_length, dialect};
use crate::base::value::Value;

/// The crate builds a path string for every node that it visits, which makes a step dearer than one of CEL.
const STEP: usize = 3;

/// A compiled path.
#[derive(Clone, Debug)]
pub struct Path {
    pub query: JpQuery,
    /// The cost of looking at one node: every filter in the path may run on it.
    step: usize,
}

thread_local! {
    static STEP_COST: std::cell::Cell<usize> = const { std::cell::Cell::new(STEP) };
}

impl Path {
    pub fn compile(source: &str) -> Result<Self, CompileError> {
        check_length(source)?;
        if source.trim().is_empty() {
            return Err(CompileError {
                cause: "the path is empty".to_owned(),
                offset: 0,
            });
        }
        let standard = dialect::standardise(source);
        let query = parse_json_path(&standard.text).map_err(|error| match error {
            JsonPathError::PestError(error) => {
                let (pest::error::InputLocation::Pos(start)
                | pest::error::InputLocation::Span((start, _))) = error.location;
                let offset = standard.origin(start);
                let found = source
                    .chars()
                    .nth(offset)
                    .map_or_else(|| "end".to_owned(), |c| format!("{c:?}"));
                CompileError {
                    cause: format!("JSONPath syntax: unexpected {found}"),
                    offset,
                }
            }
            other => CompileError {
                cause: format!("JSONPath: {other}"),
                offset: 0,
            },
        })?;
        let searches = standard.text.contains("match(") || standard.text.contains("search(");
        Ok(Self {
            query,
            step: STEP + source.len() / 64 + if searches { 100 } else { 0 },
        })
    }

    /// Every match that is not null.
    pub fn matches(&self, root: &Value, run: &mut Run) -> Result<Vec<Value>, EvalError> {
        STEP_COST.set(self.step);
        run.during(|| {
            let found = self
                .query
                .execute_with_context(root, &mut JsonPathEvalContext::with_regex_cache());
            let found = found.map_err(|error| EvalError::Failed(error.to_string()))?;
            let found = found
                .into_iter()
                .map(|found| found.val)
                .filter(|value| !value.is_null());
            found
                .map(|value| charge(value.size()).map(|()| value.clone()))
                .collect()
        })
    }
}

fn affords(nodes: usize) -> bool {
    charge(nodes.saturating_mul(STEP_COST.get())).is_ok()
}

/// The crate cannot be interrupted, but it reaches data only through these methods. Once the fuel is gone every
/// container looks empty, and the query runs out at once.
impl Queryable for Value {
    fn get(&self, key: &str) -> Option<&Self> {
        Value::get(self, key).filter(|_| affords(1))
    }

    fn as_array(&self) -> Option<&Vec<Self>> {
        match self {
            Self::List(list) if affords(list.items.len()) => Some(&list.items),
            _ => None,
        }
    }

    fn as_object(&self) -> Option<Vec<(&str, &Self)>> {
        let entries = self
            .entries()
            .iter()
            .map(|(key, value)| (key.as_str(), value));
        (self.is_map() && affords(entries.len())).then(|| entries.collect())
    }

    fn as_str(&self) -> Option<&str> {
        Value::as_str(self).filter(|_| affords(self.size()))
    }

    fn as_i64(&self) -> Option<i64> {
        self.int()
    }

    fn as_f64(&self) -> Option<f64> {
        // Asked before every comparison for equality, which may walk the whole value.
        charge(self.size()).ok().and(self.number())
    }

    fn as_bool(&self) -> Option<bool> {
        match self {
            Self::Bool(truth) => Some(*truth),
            _ => None,
        }
    }

    fn null() -> Self {
        Self::Null
    }
}
