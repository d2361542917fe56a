//! The two expression languages of a Printer, CEL and JSONPath, made deterministic and bounded.

mod bridge;
mod cel;
mod dialect;
mod hidden;
mod library;
mod meter;
mod path;
mod reach;
mod rewrite;
mod runtime;

pub use self::bridge::Bound;
pub use self::cel::{Bindings, Cel, Function, Names, Read};
#[cfg(test)]
pub use self::library::function_names;
pub use self::library::{CelType, Returns, Signature, is_library_function, signatures};
pub use self::meter::{Question, Run};
pub use self::path::Path;
pub use self::rewrite::read_of;

/// Why an expression has no value.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum EvalError {
    /// It read a field that is absent or null. This is "empty", not an error.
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

/// The longest expression, in bytes.
const MAX_SOURCE: usize = 16 * 1024;

fn check_length(source: &str) -> Result<(), CompileError> {
    if source.len() > MAX_SOURCE {
        return Err(CompileError {
            cause: format!("longer than the limit of {MAX_SOURCE} bytes"),
            offset: 0,
        });
    }
    Ok(())
}

#[cfg(test)]
mod tests;
