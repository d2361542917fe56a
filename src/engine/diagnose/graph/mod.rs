//! How objects are linked, and the walk along those links to the one that is at fault.
//!
//! - `owners` follows owner references, up and down.
//! - `edges` finds what an object is made of and what it depends on; `references` reads the latter
//!   from its spec and status.
//! - `history` tells old revisions and finished runs from the parts that count now.
//! - `overdue` takes back a promise that has stood for too long.
//! - `walk` is the diagnoser, which puts the deepest fault on the object that was asked about.
//! - `tree` finds all of an object's owners and parts, for `-o tree`.

mod edges;
mod history;
mod overdue;
mod owners;
mod references;
mod tree;
mod walk;

pub use self::edges::{Edges, child_kinds};
pub use self::history::{EndedRuns, has_ended, keep_current};
pub use self::overdue::last_change;
pub use self::owners::{owned_pods, owners, pod_makers, read, sort_and_dedup};
pub use self::tree::tree;
pub use self::walk::diagnose;

#[cfg(test)]
mod tests;
