//! Tests that run the real binary with no cluster.
#![allow(
    clippy::expect_used,
    clippy::panic,
    clippy::unwrap_used,
    reason = "helpers fail the test"
)]

mod architecture;
mod authoring;
mod catalogue;
mod completion;
mod connecting;
mod corpus;
mod input;
#[cfg(unix)]
mod kuberc;
mod kueue;
mod operators;
#[cfg(unix)]
mod packaging;
mod readme;
mod redaction;
mod released;
mod run;
mod tables;
mod tree;
mod triage;
#[cfg(unix)]
mod wrap;
