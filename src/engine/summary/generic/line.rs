//! A node of a spec or a status, and how strong its claim to a line is.

use std::cmp::Reverse;

use super::interest::Interest;
use crate::base::text::tree;
use crate::base::value::Value;
use crate::engine::diagnose::conventions;

/// Of fields that are otherwise alike the larger goes first, since more was written there. Beyond
/// this size that says no more.
const LARGE: usize = 8;

#[derive(Clone)]
pub struct Line {
    /// The path of its parent, which is empty at the top.
    pub parent: String,
    /// The last step of its path, as it reads below a heading.
    pub step: String,
    pub path: String,
    /// What text shows. It is null if all of it is at its default.
    pub shown: Value,
    /// The same with its defaults, its conditions and its blobs.
    pub full: Value,
    pub rank: Rank,
    pub is_in_status: bool,
}

/// The strongest claim sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    pub is_normal: bool,
    pub interest: Interest,
    /// Whether it is false, zero or empty, which is how a field that nobody set is often written.
    is_blank: bool,
    size: Reverse<usize>,
}

impl Line {
    pub fn root(shown: Value, full: Value, is_in_status: bool) -> Self {
        Self {
            parent: String::new(),
            step: String::new(),
            path: String::new(),
            rank: Rank::of("", &shown, true),
            shown,
            full,
            is_in_status,
        }
    }

    /// A line for each child of a map or a list, in their own order.
    pub fn children(&self) -> Vec<Self> {
        let mut lines = Vec::new();
        for (key, full) in self.full.entries() {
            let shown = self.shown.get(key);
            // The verdict and their own table account for a status's conditions.
            if self.is_in_status && shown.is_none() || is_nothing(full) {
                continue;
            }
            let shown = shown.unwrap_or_default();
            if self.is_in_status && shown.is_empty() && !shown.is_map() {
                continue;
            }
            let is_normal = self.urgency(&Value::map([(key.clone(), full.clone())])) == 0;
            lines.push(Self {
                parent: self.path.clone(),
                step: key.to_string(),
                path: tree::join(&self.path, key),
                rank: Rank::of(key, shown, is_normal),
                shown: shown.clone(),
                full: full.clone(),
                is_in_status: self.is_in_status,
            });
        }
        let elements = self.shown.list().iter().zip(self.full.list());
        for (index, (shown, full)) in elements.enumerate() {
            lines.push(Self {
                parent: self.path.clone(),
                step: format!("[{index}]"),
                path: format!("{}[{index}]", self.path),
                // The order of a list matters, so the first elements are kept and not the largest.
                rank: Rank {
                    is_normal: self.urgency(full) == 0,
                    ..self.rank
                },
                shown: if shown.is_null() {
                    "null".into()
                } else {
                    shown.clone()
                },
                full: full.clone(),
                is_in_status: self.is_in_status,
            });
        }
        lines
    }

    /// How much a map within this line calls for attention. It is 0 unless it reports trouble.
    pub fn urgency(&self, part: &Value) -> u8 {
        if !self.is_in_status {
            return 0;
        }
        let state = conventions::state_of_part(part);
        if state.needs_a_person() || state.is_promise() {
            state.urgency()
        } else {
            0
        }
    }

    pub fn is_at_default(&self) -> bool {
        self.shown.is_null()
    }
}

impl Rank {
    pub fn of(key: &str, value: &Value, is_normal: bool) -> Self {
        let mut interest = Interest::of(key);
        // A switch such as `enableAdminPort` is not the thing that it names.
        if matches!(value, Value::Bool(_)) {
            interest = interest.max(Interest::Usual);
        }
        let size = if value.is_scalar() { 1 } else { value.size() };
        Self {
            is_normal,
            interest,
            is_blank: value.is_empty() || value.is_false() || value.int() == Some(0),
            size: Reverse(if interest == Interest::High {
                0
            } else {
                size.min(LARGE)
            }),
        }
    }
}

/// An empty list or map can be the whole point, as in `selfSigned: {}`. An empty text is not.
fn is_nothing(value: &Value) -> bool {
    value.is_scalar() && value.is_empty()
}
