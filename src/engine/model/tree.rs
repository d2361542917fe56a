//! An object's owners and parts, as `-o tree` draws them.

use super::{Finding, State, Subject};
use crate::engine::snapshot::Gap;

/// One line of a tree, and the lines below it.
#[derive(Clone, Debug)]
pub struct Tree {
    pub node: Node,
    pub parts: Vec<Tree>,
}

#[derive(Clone, Debug)]
pub enum Node {
    Object {
        subject: Subject,
        /// It stops short of any cause that another line of the tree gives.
        finding: Box<Finding>,
        /// How many other Pods have the same status, and no line of their own.
        others: usize,
        is_asked: bool,
    },
    /// Several parts of one kind, which share a line.
    Folded {
        kind: String,
        count: usize,
        why: Fold,
    },
    /// An object that is only named.
    Named { subject: Subject, why: Stop },
}

/// Why parts share a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    /// They are all in this state, and nothing is wrong in or below them.
    Twins(State),
    /// They are runs that are over.
    Ended,
    /// They are scaled to zero, or a later revision has replaced them.
    Unused,
    /// The tree has reached a limit on its size.
    PastLimit,
}

/// Why a tree goes no further than an object's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It is among its own owners.
    Cycle,
    /// It is also a part of an object that comes earlier.
    Shared,
    Missing,
    Unread(Gap),
}

impl Tree {
    pub fn leaf(node: Node) -> Self {
        Self {
            node,
            parts: Vec::new(),
        }
    }
}
