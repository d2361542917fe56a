//! A line on standard error that shows that slow work is going on.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anstream::AutoStream;

use crate::engine::render::{one_line, truncate};

const QUIET: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(200);
const CLEAR_LINE: &str = "\r\x1b[K";

/// Dropping it clears the line.
pub struct Progress {
    pub label: String,
    pub since: Instant,
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    /// Nothing shows in the first second, or ever unless standard error is a terminal.
    pub fn start(label: String, since: Instant) -> Self {
        let can_show = io::stderr().is_terminal()
            && std::env::var_os("TERM").is_none_or(|term| term != "dumb");
        let (stop, stopped) = mpsc::channel();
        let text = one_line(&label);
        let paint = move || {
            let (mut pause, mut is_shown) = (QUIET.saturating_sub(since.elapsed()), false);
            while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                let room = terminal_size::terminal_size_of(io::stderr())
                    .map_or(80, |(width, _)| width.0.into());
                let line = format!("[{}s] {text}", since.elapsed().as_secs());
                write(&format!(
                    "{CLEAR_LINE}{}",
                    truncate(&line, usize::saturating_sub(room, 1))
                ));
                (pause, is_shown) = (TICK, true);
            }
            if is_shown {
                write(CLEAR_LINE);
            }
        };
        let thread = can_show
            .then(|| thread::Builder::new().spawn(paint).ok())
            .flatten();
        Self {
            label,
            since,
            painter: thread.map(|thread| (stop, thread)),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.painter.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

fn write(text: &str) {
    let _ = AutoStream::always(io::stderr()).write_all(text.as_bytes());
}
