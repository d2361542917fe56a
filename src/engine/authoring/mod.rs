//! Help for people who write Printers.
//!
//! `schemas` holds the schemas of kinds, and a `node` is one place in a schema. From these, `check`
//! finds the mistakes in a Printer, and `draft` writes a first one. `kubernetes` has what is known
//! with no schema at all, and `yaml` writes Printers as text.

mod check;
mod draft;
mod kubernetes;
mod node;
mod schemas;
mod yaml;

pub use self::check::{Diagnostic, Severity, check, groups_used};
pub use self::draft::draft;
pub use self::schemas::Schemas;
pub use self::yaml::printer_text;

#[cfg(test)]
mod reference_tests;
