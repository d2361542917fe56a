//! Tests that run the real binary with no cluster.
#![allow(clippy::expect_used, clippy::panic, clippy::unwrap_used, reason = "helpers fail the test")]

mod authoring;
mod corpus;
mod run;
