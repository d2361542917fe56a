//! All reading of objects, from files or a cluster. Nothing here prints.
//!
//! - `gather` is the way in. It finds a command's objects (`selection`) and Printers (`printers`),
//!   and returns each [`Problem`] that it met.
//! - `schemas` reads the schemas that the `printer` commands check against.
//! - `preflight` tries manifests with dry runs.
//! - `files` and `cluster` do the input, and `programs` looks in PATH.
//! - `rounds` has the [`Source`], which reads more whenever the engine asks for more.

pub mod cluster;
pub mod files;
pub mod gather;
pub mod preflight;
pub mod printers;
mod problem;
pub mod programs;
mod rounds;
pub mod schemas;
pub mod selection;

pub use self::problem::Problem;
pub use self::rounds::Source;
