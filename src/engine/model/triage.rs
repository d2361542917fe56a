//! What a triage found: each root cause once, and what was looked at.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::{Finding, Subject};
use crate::engine::snapshot::Hidden;

/// The answer to "what is wrong here".
#[derive(Clone, Debug)]
pub struct Triage {
    /// The causes to show, worst first.
    pub causes: Vec<RootCause>,
    /// The causes that were not asked for, and are only counted.
    pub left_out: Vec<RootCause>,
    pub extent: Extent,
    /// The kinds that could not be listed, and what else the causes would have rested on.
    pub hidden: Hidden,
}

/// How much was looked at.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Extent {
    /// Such as `namespace shop` or `all namespaces`.
    pub place: String,
    pub objects: usize,
    /// How many kinds were listed, the empty ones too.
    pub kinds: usize,
}

/// One fault, however many objects show it.
#[derive(Clone, Debug)]
pub struct RootCause {
    /// The finding on the object at fault. Its `others` are the objects that have the same fault.
    pub finding: Finding,
    /// The earliest time from which an object's status has shown it without a break.
    pub since: Option<Timestamp>,
    /// The top-level objects that it holds up, each with the number of its Pods that show it.
    pub affects: BTreeMap<Subject, usize>,
    /// Whether it is a run that failed long ago, and that nothing waits for.
    pub is_old: bool,
}
