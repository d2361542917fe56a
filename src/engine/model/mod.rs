//! What is said about an object, before it is laid out as text or JSON.
//!
//! A [`Summary`] holds a [`Finding`], which is the verdict, then labelled entries and Events.
//!
//! - `finding` is the verdict, and `state` the one word that sums it up.
//! - `stored_verdict` is a verdict as the server keeps it in a job's annotation.
//! - `cell` is one value of an [`Entry`] or of a [`Table`].
//! - `timeline` holds the Events, and `tree` the object's owners and parts.
//! - `policy` is a policy that applies to the object.
//! - `triage` holds the root causes of many objects.

mod cell;
mod finding;
mod policy;
mod state;
mod stored_verdict;
mod timeline;
mod tree;
mod triage;

pub use self::cell::{Cell, Form, Type};
pub use self::finding::{
    Basis, Cause, ConditionId, Deadline, Finding, Link, Quote, Shortage, Step, Subject,
};
pub use self::policy::{AppliedPolicy, PolicyResult};
pub use self::state::State;
pub use self::stored_verdict::StoredVerdict;
pub use self::timeline::{Event, Timeline};
pub use self::tree::{Fold, Node, Stop, Tree};
pub use self::triage::{Extent, RootCause, Triage};
use crate::base::object::Object;
use crate::base::value::Value;
use crate::engine::snapshot::Hidden;

/// The reason of the finding on an object that has no status to read.
pub const NO_STATUS: &str = "NoStatus";

/// An object's summary. It also serves as a row of a table, whose columns are then its entries.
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
    /// Its owners and parts, if they were asked for.
    pub tree: Option<Box<Tree>>,
    /// The policies that apply to it, if they were asked for.
    pub policies: Option<Vec<AppliedPolicy>>,
    /// Whether a Printer's expression failed, for a field, a title or the verdict.
    pub has_error: bool,
}

impl Summary {
    /// A summary that has only a verdict so far.
    pub fn of(object: Object, finding: Finding) -> Self {
        Self {
            object,
            finding,
            is_job: false,
            workloads: Vec::new(),
            queues: Queues::default(),
            entries: Vec::new(),
            events: Timeline::default(),
            hidden: Hidden::default(),
            cluster_printer: None,
            tree: None,
            policies: None,
            has_error: false,
        }
    }
}

/// The names of a job's queue in its namespace, and of the cluster's queue behind that. Each is
/// empty if there is none, or it is unknown.
#[derive(Clone, Debug, Default)]
pub struct Queues {
    pub local: String,
    pub cluster: String,
}

/// One labelled field of a summary.
#[derive(Clone, Debug)]
pub struct Entry {
    pub label: String,
    /// Whether text shows the label in quotes, because it comes from the cluster and could pass
    /// for one of ours. JSON has the label as it is.
    pub is_label_quoted: bool,
    pub body: Body,
}

impl Entry {
    pub fn new(label: &str, body: Body) -> Self {
        Self {
            label: label.to_owned(),
            is_label_quoted: false,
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
    Blocks {
        blocks: Vec<Block>,
        /// How many more blocks there are than these.
        left_out: usize,
    },
}

impl Body {
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Value(cell) => cell.text.is_empty(),
            Self::Group(entries) => entries.iter().all(|entry| entry.body.is_empty()),
            Self::Table(table) => table.is_empty(),
            Self::Blocks { blocks, left_out } => blocks.is_empty() && *left_out == 0,
        }
    }
}

/// The entries of one element of a list, under a title.
#[derive(Clone, Debug)]
pub struct Block {
    pub title: String,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// How many more rows there are than these.
    pub left_out: usize,
    /// How many lines a cell of the last column may take, if not the usual number.
    pub tail_lines: Option<usize>,
    /// For each row, the lines that text shows below it. A table with these has no cell that wraps.
    pub notes: Vec<Vec<String>>,
    /// What JSON and YAML hold in place of the rows, unless it is null.
    pub raw: Value,
}

impl Table {
    pub fn new(headings: &[&str], rows: Vec<Vec<Cell>>) -> Self {
        Self {
            headings: headings.iter().map(ToString::to_string).collect(),
            rows,
            ..Self::default()
        }
    }

    fn is_empty(&self) -> bool {
        self.left_out == 0 && self.rows.iter().flatten().all(|cell| cell.text.is_empty())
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
