//! A line on standard error that shows that slow work is going on.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anstream::AutoStream;

use crate::engine::render::{one_line, truncate};

const QUIET: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(200);
const CLEAR_LINE: &str = "\r\x1b[K";

/// A progress line. Dropping it clears the line.
pub struct Progress {
    pub label: String,
    pub since: Instant,
    painter: Option<Painter>,
}

/// The thread that draws the line. It ends when `stop` is dropped.
struct Painter {
    stop: Sender<()>,
    thread: JoinHandle<()>,
}

impl Progress {
    /// Nothing shows in the first second after `since`, or ever unless standard error is a
    /// terminal.
    pub fn start(label: String, since: Instant) -> Self {
        let mut painter = None;
        if can_be_shown() {
            let (stop, stopped) = mpsc::channel();
            let text = one_line(&label);
            if let Ok(thread) = thread::Builder::new().spawn(move || paint(&text, since, &stopped))
            {
                painter = Some(Painter { stop, thread });
            }
        }
        Self {
            label,
            since,
            painter,
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(Painter { stop, thread }) = self.painter.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

fn paint(text: &str, since: Instant, stopped: &Receiver<()>) {
    let mut pause = QUIET.saturating_sub(since.elapsed());
    let mut is_shown = false;
    while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        let columns = match terminal_size::terminal_size_of(io::stderr()) {
            Some((width, _)) => usize::from(width.0),
            None => 80,
        };
        let line = format!("[{}s] {text}", since.elapsed().as_secs());
        write(&format!(
            "{CLEAR_LINE}{}",
            truncate(&line, columns.saturating_sub(1))
        ));
        pause = TICK;
        is_shown = true;
    }
    if is_shown {
        write(CLEAR_LINE);
    }
}

/// Clears the line without waiting for its painter, for a process that is about to exit.
pub fn clear_line() {
    if can_be_shown() {
        write(CLEAR_LINE);
    }
}

fn can_be_shown() -> bool {
    io::stderr().is_terminal() && std::env::var_os("TERM") != Some("dumb".into())
}

fn write(text: &str) {
    let _ = AutoStream::always(io::stderr()).write_all(text.as_bytes());
}
