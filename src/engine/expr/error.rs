//! Why an expression was refused or has no value, and how that crosses the cel crate's evaluator.

use cel::ExecutionError;

/// Why an expression has no value.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum EvalError {
    /// It read a field that is absent or null. A summary shows this as empty, and not as an error.
    #[error("a field is absent")]
    Absent,
    /// It read related objects that could not be looked up.
    #[error("related objects are unknown")]
    Unknown,
    #[error("stopped as a runaway: it went over the cost limit")]
    Runaway,
    #[error("{0}")]
    Failed(String),
}

/// Why an expression was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{cause}")]
pub struct CompileError {
    pub cause: String,
    /// In characters from the start of the expression.
    pub offset: usize,
}

impl CompileError {
    /// An error that is about the expression as a whole.
    pub(super) fn at_start(cause: impl Into<String>) -> Self {
        Self {
            cause: cause.into(),
            offset: 0,
        }
    }
}

// Our errors cross the cel crate's evaluator as errors of functions with these names, which none can have.
const UNKNOWN: &str = "@unknown";
const FAILED: &str = "@failed";

impl From<EvalError> for ExecutionError {
    fn from(error: EvalError) -> Self {
        match error {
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
