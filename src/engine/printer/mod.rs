//! Printers: their format, where they come from, and how they are compiled.
//!
//! ```text
//! document -> Definition -> Resolved -> Merged -> Printer
//!             definition    resolve     merge     compile/, compiled
//! ```
//!
//! - [`spec`] and [`status`] are the format. [`schema`] and `crd` generate schemas from them.
//! - `definition` holds a document, and `decode` reads its spec.
//! - `catalog` chooses the Printer for a kind, among those given to it and those of `builtin`.
//! - `resolve` follows `imports` and `extends`. A lineage is a definition, then its base, and so on.
//! - `former` gives an extension the names that its built-in has lost since a release.
//! - `matching` says which kinds a `match` stands for, and how exactly.
//! - A mistake is a [`Problem`] at a [`Site`], and `locate` finds its line and column.

mod builtin;
mod catalog;
mod compile;
mod compiled;
#[cfg(test)]
mod crd;
mod decode;
mod definition;
mod former;
mod locate;
mod matching;
mod merge;
mod problem;
mod resolve;
pub mod schema;
mod site;
pub mod spec;
pub mod status;

pub use self::builtin::misspelt_kind;
pub use self::catalog::{ByVersion, Catalog};
pub use self::compiled::{
    Code, Each, Expression, Field, Printer, Related, Shape, StateRule, Variable, Wording,
};
pub use self::definition::{Definition, Origin, Rank};
pub use self::matching::{Exactness, KindPattern, is_pattern};
pub use self::merge::Merged;
pub use self::problem::{InExpression, Problem};
pub use self::resolve::Resolved;
pub use self::site::{Entry, Site};
pub use self::spec::Role;

#[cfg(test)]
mod tests;
