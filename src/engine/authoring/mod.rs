//! Help for people who write Printers: a checker and a draft writer, both working from schemas. Pure.

mod check;
mod draft;
mod kubernetes;
mod node;
mod schemas;
mod yaml;

pub use self::check::{Finding, Severity, check, groups_used};
pub use self::draft::draft;
pub use self::schemas::Schemas;
pub use self::yaml::printer_text;

#[cfg(test)]
mod reference_tests;
