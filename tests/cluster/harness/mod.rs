//! A throwaway control plane on loopback, and ways to act on it.
//!
//! A test begins with `let Some(plane) = ControlPlane::shared() else { return };` and keeps to a
//! namespace of its own, or calls [`ControlPlane::start`] if it changes the whole cluster.
#![allow(
    dead_code,
    unused_imports,
    reason = "the tests and the benchmark each use a part"
)]

mod audit;
mod connection;
mod control_plane;
pub mod corpus;
mod installation;
pub mod jobs;
mod pki;
mod process;
mod programs;
mod user;

use std::time::{Duration, Instant};

pub use audit::Request;
pub use connection::{Connection, Response};
pub use control_plane::ControlPlane;
pub use installation::{Installation, Replica, SERVICE_HOST, WEBHOOKS};
pub use pki::Authority;
pub use process::{OutputExt, Process, free_address};
pub use programs::helm;
pub use user::User;

/// The root of the repository.
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Polls until `check` holds. The limit only ends a hung test; it is no measure of speed.
#[track_caller]
pub fn eventually(what: &str, mut check: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(90);
    while !check() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}
