//! A throwaway control plane on loopback, and ways to act on it.
//!
//! A test begins with `let Some(plane) = ControlPlane::shared() else { return };` and keeps to a
//! namespace of its own, or calls [`ControlPlane::start`] if it changes the whole cluster.
//!
//! No test may depend on being quick. It waits with [`eventually`] and never sleeps instead. Where
//! the server itself has a deadline, a test accepts a miss only if that much time has really passed.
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
pub mod loads;
mod pki;
mod process;
mod programs;
mod user;

use std::time::{Duration, Instant};

pub use audit::Request;
pub use connection::{CLIENT_TIMEOUT, Connection, Response, retry_if_too_slow};
pub use control_plane::ControlPlane;
pub use installation::{Installation, Replica, SERVICE_HOST, WEBHOOKS};
pub use pki::Authority;
pub use process::{OutputExt, Process, free_address};
pub use programs::helm;
pub use user::User;

/// The root of the repository.
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// How long a test waits for anything. It only ends a hung test, and is no measure of speed. It is
/// well above the server's longest pause after a refusal, which is two minutes.
pub const HANG_LIMIT: Duration = Duration::from_secs(600);

/// Polls until `check` holds, ever less often so as not to slow a busy machine further.
#[track_caller]
pub fn eventually(what: &str, mut check: impl FnMut() -> bool) {
    let start = Instant::now();
    while !check() {
        let waited = start.elapsed();
        assert!(waited < HANG_LIMIT, "gave up waiting until {what}");
        std::thread::sleep((waited / 20).clamp(Duration::from_millis(50), Duration::from_secs(1)));
    }
}

/// Does `work` for each number below `count`, roughly in order.
pub fn in_parallel<T: Send>(count: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    const THREADS: usize = 8;
    let work = &work;
    std::thread::scope(|scope| {
        let share = |first| {
            scope.spawn(move || {
                (first..count)
                    .step_by(THREADS)
                    .map(work)
                    .collect::<Vec<T>>()
            })
        };
        let shares: Vec<_> = (0..THREADS).map(share).collect();
        shares
            .into_iter()
            .flat_map(|share| share.join().unwrap())
            .collect()
    })
}
