//! Turns a snapshot of objects into summaries and text.
//!
//! The engine is pure: it uses no client, async, file or clock. All that it knows, the time
//! included, is in the [`snapshot::Snapshot`] that it is given. Each row uses only those below it:
//!
//! ```text
//! triage    preflight
//! publish   authoring   export
//! render    summary
//! diagnose
//! printer
//! expr      model
//! kyverno
//! snapshot
//! ```

pub mod authoring;
pub mod diagnose;
pub mod export;
pub mod expr;
#[cfg(test)]
pub mod fake_cluster;
pub mod kyverno;
pub mod model;
pub mod preflight;
pub mod printer;
pub mod publish;
pub mod render;
pub mod snapshot;
pub mod summary;
pub mod triage;
