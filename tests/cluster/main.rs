//! Tests that run the real binary against a real etcd and kube-apiserver.
#![cfg(unix)]
#![allow(
    clippy::expect_used,
    clippy::panic,
    clippy::unwrap_used,
    reason = "helpers fail the test"
)]

mod authoring;
mod cel;
mod cli;
mod control_plane;
mod controllers;
mod harness;
mod kyverno;
mod policies;
mod server;
