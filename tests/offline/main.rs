//! Tests that run the real binary with no cluster.
#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used, reason = "helpers fail the test")]

mod authoring;
mod catalogue;
mod completion;
mod connecting;
mod corpus;
#[cfg(unix)]
mod packaging;
mod run;
#[cfg(unix)]
mod wrap;
