//! JSONPath, on jsonpath-rust.

use jsonpath_rust::parser::errors::JsonPathError;
use jsonpath_rust::parser::model::JpQuery;
use jsonpath_rust::parser::parse_json_path;
use jsonpath_rust::query::JsonPathEvalContext;
use jsonpath_rust::query::queryable::Queryable;
use pest::error::InputLocation;

use super::dialect::{self, Standard};
use super::meter::{Run, charge};
use super::{CompileError, EvalError, check_length};
use crate::base::value::Value;

/// The crate builds a path string for every node that it visits, which makes a step dearer than one of CEL.
const STEP: usize = 3;
/// What a regular expression in a filter adds to each step.
const REGEX_STEP: usize = 100;

/// A compiled path.
#[derive(Clone, Debug)]
pub struct Path {
    pub query: JpQuery,
    /// The cost of looking at one node: every filter in the path may run on it.
    step: usize,
}

thread_local! {
    /// The `step` of the path that is being evaluated.
    static STEP_COST: std::cell::Cell<usize> = const { std::cell::Cell::new(STEP) };
}

impl Path {
    pub fn compile(source: &str) -> Result<Self, CompileError> {
        check_length(source)?;
        if source.trim().is_empty() {
            return Err(CompileError::at_start("the path is empty"));
        }
        let standard = dialect::standardise(source);
        let query = match parse_json_path(&standard.text) {
            Ok(query) => query,
            Err(error) => return Err(syntax_error(source, &standard, error)),
        };
        let mut step = STEP + source.len() / 64;
        if standard.text.contains("match(") || standard.text.contains("search(") {
            step += REGEX_STEP;
        }
        Ok(Self { query, step })
    }

    /// Every match that is not null.
    pub fn matches(&self, root: &Value, run: &mut Run) -> Result<Vec<Value>, EvalError> {
        STEP_COST.set(self.step);
        run.during(|| {
            let mut context = JsonPathEvalContext::with_regex_cache();
            let found = match self.query.execute_with_context(root, &mut context) {
                Ok(found) => found,
                Err(error) => return Err(EvalError::Failed(error.to_string())),
            };
            let mut values = Vec::new();
            for one in found {
                if !one.val.is_null() {
                    charge(one.val.size())?;
                    values.push(one.val.clone());
                }
            }
            Ok(values)
        })
    }
}

/// The parser's error, placed in the path as it was written.
fn syntax_error(source: &str, standard: &Standard, error: JsonPathError) -> CompileError {
    let JsonPathError::PestError(error) = error else {
        return CompileError::at_start(format!("JSONPath: {error}"));
    };
    let (InputLocation::Pos(start) | InputLocation::Span((start, _))) = error.location;
    let offset = standard.origin(start);
    let cause = match source.chars().nth(offset) {
        Some('{' | '}') if source.matches('{').count() > 1 => {
            "this takes one path, and no template; use each or an expression".to_owned()
        }
        Some(found) => format!("JSONPath syntax: unexpected {found:?}"),
        None => "JSONPath syntax: unexpected end".to_owned(),
    };
    CompileError { cause, offset }
}

/// Pays for looking at this many nodes, and says whether there was fuel enough.
fn affords(nodes: usize) -> bool {
    charge(nodes.saturating_mul(STEP_COST.get())).is_ok()
}

/// The crate cannot be interrupted, but it reaches data only through these methods. Once the fuel is gone every
/// container looks empty, and the query runs out at once.
impl Queryable for Value {
    fn get(&self, key: &str) -> Option<&Self> {
        let value = Value::get(self, key)?;
        affords(1).then_some(value)
    }

    fn as_array(&self) -> Option<&Vec<Self>> {
        match self {
            Self::List(list) if affords(list.items.len()) => Some(&list.items),
            _ => None,
        }
    }

    fn as_object(&self) -> Option<Vec<(&str, &Self)>> {
        if !self.is_map() || !affords(self.entries().len()) {
            return None;
        }
        let entries = self.entries().iter();
        Some(entries.map(|(key, value)| (key.as_str(), value)).collect())
    }

    fn as_str(&self) -> Option<&str> {
        let text = Value::as_str(self)?;
        affords(self.size()).then_some(text)
    }

    fn as_i64(&self) -> Option<i64> {
        self.int()
    }

    fn as_f64(&self) -> Option<f64> {
        // The crate calls this before every comparison for equality, which may walk the whole value.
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
