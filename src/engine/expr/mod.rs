//! The two expression languages of a Printer, CEL and JSONPath, made deterministic and bounded.
//!
//! CEL: `cel` compiles and evaluates one expression. It is parsed in the `runtime` environment,
//! with our `macros` and Kubernetes' `escapes`. `rewrite` checks its names and turns it into calls of
//! `intrinsics`, which pay for their work and call the `library`.
//! `bridge` converts values to and from the cel crate's, and `error` its errors.
//! `reach` finds what an expression reads, and `loops` keeps a loop going past an unanswered question.
//! `re2` compiles its regular expressions, and `constants` tries the strings that an expression writes out.
//!
//! JSONPath: `path` compiles and evaluates one, after `dialect` has respelled it.
//!
//! Both draw on the fuel in `meter`.

mod bridge;
mod cel;
mod constants;
mod dialect;
mod error;
mod escapes;
mod intrinsics;
mod library;
mod loops;
mod macros;
mod meter;
mod path;
mod re2;
mod reach;
mod rewrite;
mod runtime;
mod syntax;

pub use self::bridge::Bound;
pub use self::cel::{Bindings, Cel, Function, Names, Read};
pub use self::constants::{Argument, check_constant, check_regex};
pub use self::error::{CompileError, EvalError};
#[cfg(test)]
pub use self::library::function_names;
pub use self::library::{CelType, Returns, Signature, is_library_function, signatures};
pub use self::meter::{Question, Run};
pub use self::path::Path;
pub use self::reach::{Name, names_in, read_of};

/// The longest expression, in bytes.
const MAX_SOURCE: usize = 16 * 1024;

fn check_length(source: &str) -> Result<(), CompileError> {
    if source.len() > MAX_SOURCE {
        return Err(CompileError::at_start(format!(
            "longer than the limit of {MAX_SOURCE} bytes"
        )));
    }
    Ok(())
}

#[cfg(test)]
mod tests;
