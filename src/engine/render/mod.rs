//! Lays summaries out as text, JSON or YAML.
//!
//! - `describe` prints one summary as labelled lines, and `listing` prints many as tables.
//! - `tree` draws one object's owners and parts.
//! - `data` prints them as JSON or YAML, in which `chain` lists the objects that led to a verdict.
//! - `policies` lists the policies that apply to an object, for `describe` and `data`.
//! - `triage` prints the root causes of many objects, as text or data.
//! - `verdict` makes the sentences of a finding, for all of these, and `reason` a few words for a table.
//! - `page` aligns labelled lines, and `grid` the columns of a table.
//! - `wrap` escapes, measures and breaks text. `paint` adds colour.

mod chain;
mod data;
mod describe;
mod grid;
mod listing;
mod page;
mod paint;
mod policies;
mod reason;
mod tree;
pub mod triage;
mod verdict;
mod wrap;

pub use self::data::{EncodeError, Format, encode, items, write_yaml};
pub use self::describe::{describe, entries};
pub use self::listing::{Listing, listing, names, plain_table};
pub use self::policies::violations;
pub use self::tree::tree;
pub use self::verdict::{hidden, message, next, status};
pub use self::wrap::{height, is_unsafe, neutralise, one_line, truncate};

/// The width of text that goes to a pipe or a file.
pub const PIPE_WIDTH: usize = 120;

/// How text is laid out for the place that it goes to.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// How many columns a line may take.
    pub width: usize,
    /// Whether to show everything in full, as `-o wide` does.
    pub wide: bool,
    /// Whether it goes to a terminal, where bars are drawn and `get` fits the width.
    pub terminal: bool,
    pub colour: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            width: PIPE_WIDTH,
            wide: false,
            terminal: false,
            colour: false,
        }
    }
}

#[cfg(test)]
mod tests;
