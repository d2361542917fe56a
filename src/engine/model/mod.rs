//! What is said about an object, before it is laid out as text or JSON.
//!
//! A [`Summary`] holds a [`Finding`], which is the verdict, then labelled entries and Events.

mod cell;
mod finding;
mod state;
mod timeline;

pub use self::cell::{Cell, Form, Type};
pub use self::finding::{Basis, Finding, Link, Shortage, Step, Subject};
pub use self::state::State;
pub use self::timeline::{Event, Timeline};
use crate::base::object::Object;
use crate::engine::snapshot::Hidden;

/// An object's summary or, with columns for its entries, its row of a table.
#[derive(Clone, Debug)]
pub struct Summary {
    pub object: Object,
    pub finding: Finding,
    /// Whether it runs Pods. Such a summary draws on many objects, and is kept to one screen.
    pub is_job: bool,
    /// The names of the objects that stand for it in a queue.
    pub workloads: Vec<String>,
    pub queues: Queues,
    pub entries: Vec<Entry>,
    pub events: Timeline,
    pub hidden: Hidden,
    /// The Printer's name, if it came from the cluster.
    pub cluster_printer: Option<String>,
}

/// The names of a job's queue in its namespace, and of the cluster's queue behind that. Each is
/// empty if there is none, or it is unknown.
#[derive(Clone, Debug, Default)]
pub struct Queues {
    pub local: String,
    pub cluster: String,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub label: String,
    pub body: Body,
}

impl Entry {
    pub fn new(label: &str, body: Body) -> Self {
        Self {
            label: label.to_owned(),
            body,
        }
    }

    pub fn text(label: &str, text: impl Into<String>) -> Self {
        Self::new(label, Body::Value(Cell::text(text)))
    }
}

#[derive(Clone, Debug)]
pub enum Body {
    Value(Cell),
    Group(Vec<Entry>),
    Table(Table),
    /// The blocks shown, and how many are left out.
    Blocks(Vec<Block>, usize),
}

impl Body {
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Value(cell) => cell.text.is_empty(),
            Self::Group(entries) => entries.iter().all(|entry| entry.body.is_empty()),
            Self::Table(table) => {
                table.rows.iter().flatten().all(|cell| cell.text.is_empty()) && table.left_out == 0
            }
            Self::Blocks(blocks, left_out) => blocks.is_empty() && *left_out == 0,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Block {
    pub title: String,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    pub left_out: usize,
    /// How many lines a cell of the last column may take, if not the usual number.
    pub tail_lines: Option<usize>,
}

impl Table {
    pub fn new(headings: &[&str], rows: Vec<Vec<Cell>>) -> Self {
        Self {
            headings: headings.iter().map(|&heading| heading.to_owned()).collect(),
            rows,
            ..Self::default()
        }
    }

    /// Keeps the first rows, and counts the rest.
    pub fn first(mut self, limit: usize) -> Self {
        self.left_out += self.rows.split_off(limit.min(self.rows.len())).len();
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_of_empty_cells_takes_no_line() {
        let table = |text| {
            Body::Table(Table::new(
                &["A"],
                vec![vec![Cell::text("")], vec![Cell::text(text)]],
            ))
        };
        assert!(table("").is_empty() && !table("a").is_empty());
    }
}
