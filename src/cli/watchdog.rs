//! Ends the process from another thread, wherever the command is stuck: in a request, in reading a
//! pipe or in its own work. A command that can be ended so holds nothing that needs cleaning up.

use std::io::{self, Write};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};
use std::{process, thread};

use parking_lot::Mutex;

use super::progress;
use crate::engine::render::one_line;

/// How long a poll may go on past the deadline.
const GRACE: Duration = Duration::from_secs(1);

/// How the command ends if its time runs out.
#[derive(Default)]
pub struct Ending {
    pub output: String,
    /// Without an error, the exit code is 0.
    pub error: Option<String>,
}

/// Enforces `--timeout`, until it is stopped or dropped.
#[derive(Default)]
pub struct Watchdog {
    pub deadline: Option<Instant>,
    /// This is `None` if the process is not to be ended.
    ending: Arc<Mutex<Option<Ending>>>,
}

impl Watchdog {
    /// A timeout of zero asks for one poll, however long that takes.
    pub fn start(timeout: Option<Duration>) -> Self {
        let Some(timeout) = timeout else {
            return Self::default();
        };
        let deadline = Instant::now() + timeout;
        let ending = Arc::new(Mutex::new(None));
        if !timeout.is_zero() {
            *ending.lock() = Some(Ending {
                output: String::new(),
                error: Some("timed out before the objects had been read".to_owned()),
            });
            let shared = Arc::downgrade(&ending);
            // Without the thread, the command still ends between two polls.
            let _ = thread::Builder::new().spawn(move || end_at(deadline + GRACE, &shared));
        }
        Self {
            deadline: Some(deadline),
            ending,
        }
    }

    /// The deadline, if it may cut a poll short.
    pub fn hard_deadline(&self) -> Option<Instant> {
        self.ending.lock().as_ref().and(self.deadline)
    }

    pub fn set(&self, ending: Ending) {
        if let Some(current) = &mut *self.ending.lock() {
            *current = ending;
        }
    }

    /// If the time has just run out this never returns, so that a command does not end twice.
    pub fn stop(&self) {
        self.ending.lock().take();
    }
}

fn end_at(time: Instant, ending: &Weak<Mutex<Option<Ending>>>) {
    thread::sleep(time.saturating_duration_since(Instant::now()));
    let Some(ending) = ending.upgrade() else {
        return;
    };
    let Some(Ending { output, error }) = &*ending.lock() else {
        return;
    };
    progress::clear_line();
    // A watch may be stuck in writing to a reader that does not read. It has no output here.
    if !output.is_empty() {
        let _ = io::stdout().write_all(output.as_bytes());
    }
    let Some(error) = error else {
        process::exit(0);
    };
    let _ = writeln!(io::stderr(), "error: {}", one_line(error));
    process::exit(1);
}

/// Ends the process as soon as nobody reads standard output. A watch in which nothing changes
/// writes nothing, and so would never find that out.
#[cfg(unix)]
pub fn end_when_the_reader_leaves() {
    use rustix::event::{PollFd, PollFlags, poll};

    let _ = thread::Builder::new().spawn(|| {
        let stdout = io::stdout();
        // No pipe ever has this event, but macOS reports nothing unless some event is asked for.
        let mut watched = [PollFd::new(&stdout, PollFlags::RDBAND)];
        let outcome = rustix::io::retry_on_intr(|| poll(&mut watched, None));
        let gone = PollFlags::ERR | PollFlags::HUP;
        if outcome.is_ok() && watched[0].revents().intersects(gone) {
            process::exit(0);
        }
    });
}

/// Elsewhere the next write finds it out.
#[cfg(not(unix))]
pub fn end_when_the_reader_leaves() {}
