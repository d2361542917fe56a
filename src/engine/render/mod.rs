//! Lays summaries out as text, JSON or YAML.

mod chain;
mod data;
mod describe;
mod grid;
mod listing;
mod paint;
mod verdict;
mod wrap;

pub use self::data::{EncodeError, Format, encode, items};
pub use self::describe::{describe, entries};
pub use self::listing::{Listing, listing, names, plain_table};
pub use self::verdict::{hidden, message, next, status};
pub use self::wrap::{height, is_unsafe, neutralise, one_line, truncate};

/// The width of text that goes to a pipe or a file.
pub const PIPE_WIDTH: usize = 120;

#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub width: usize,
    /// Leave nothing cut.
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
