//! `--watch` and `--wait`: polls the same objects again and again.
//!
//! A verdict rests on many objects, and some, such as a place in a queue, cannot be watched. So
//! each poll reads all of them anew, and the pauses grow with what a poll costs. `poller` does
//! the reading, `goal` decides when a `--wait` is over, and `screen` prints a `--watch` on a `pane`.

mod goal;
mod pane;
mod poller;
mod screen;

use std::time::{Duration, Instant};

use self::goal::{Goal, Outcome};
pub use self::pane::Pane;
pub use self::poller::Poller;
use self::screen::Screen;
use super::console::Console;
use super::show::Show;
use super::watchdog::{self, Ending};
use super::{flags, output};
use crate::engine::model::{State, Summary};
use crate::engine::render::EncodeError;
use crate::source::cluster::Cluster;
use crate::source::gather::Gathered;

#[derive(Debug, clap::Args)]
#[group(id = "following", multiple = true, conflicts_with = "local")]
#[command(group = clap::ArgGroup::new("lasting").multiple(true))]
pub struct Args {
    /// Go on, and show each change
    #[arg(short, long, group = "lasting")]
    pub watch: bool,
    /// Wait until every object is in one of these states; fail if one is Blocked or Failed
    #[arg(long, value_name = "STATE", value_delimiter = ',', value_parser = flags::state)]
    #[arg(group = "lasting", conflicts_with = "state")]
    wait: Vec<State>,
    /// End --wait or --watch after this long, such as 10m
    #[arg(long, value_name = "DURATION", value_parser = flags::duration, requires = "lasting")]
    pub timeout: Option<Duration>,
}

impl Args {
    pub fn is_wanted(&self) -> bool {
        self.watch || !self.wait.is_empty()
    }
}

/// What one reading of the objects gave.
struct Poll {
    summaries: Vec<Summary>,
    gathered: Gathered,
    began: Instant,
    /// Whether it had no errors. If it had, an object that it lacks may still exist.
    is_complete: bool,
}

/// Follows the objects until the goal is settled, the time is up or nobody reads the output.
/// `summaries` and `gathered` are the first poll.
pub fn run(
    show: &Show<'_>,
    cluster: Cluster,
    summaries: Vec<Summary>,
    mut gathered: Gathered,
    console: &mut Console,
) -> Result<(), EncodeError> {
    let args = &show.args.follow;
    let start = Instant::now();
    let poller = Poller {
        request: &show.request,
        cluster,
        manifests: std::mem::take(&mut gathered.manifests),
        deadline: show.watchdog.deadline,
    };
    if args.watch {
        watchdog::end_when_the_reader_leaves();
    }
    let mut goal = Goal::new(&args.wait);
    let mut screen = Screen::new(show, console);
    let mut poll = Poll {
        summaries,
        gathered,
        began: start,
        is_complete: true,
    };
    // The first poll's notes are printed already. Listing them keeps the second from repeating
    // them.
    let mut notes = Console::recording();
    for note in console.notes() {
        notes.note(note);
    }
    let failure = loop {
        if args.watch {
            output::note_omissions(show, &poll.summaries, &notes);
        }
        screen.pane.print_new_notes(notes, console);
        if args.watch && !screen.update(&mut poll, console)? {
            return Ok(());
        }
        let mut ending = Ending::default();
        if let Some(goal) = &mut goal {
            match goal.check(&poll) {
                Outcome::Reached => break None,
                Outcome::Unreachable(why) => break Some(why),
                Outcome::Pending(why) if poller.is_overdue() => {
                    break Some(format!("timed out: {why}"));
                }
                Outcome::Pending(why) => {
                    ending.error = Some(format!("timed out: {why}"));
                    if !args.watch {
                        console.show_progress(why, start);
                    }
                }
            }
        }
        // If the next poll hangs, this one is the last word.
        if !args.watch && args.timeout.is_some() {
            ending.output = output::text(show, &poll.summaries, &poll.gathered, console)?;
        }
        show.watchdog.set(ending);

        let began = poll.began;
        drop(poll);
        poller.pause(Poller::usual_pause(began));
        if goal.is_none() && poller.is_overdue() {
            return Ok(());
        }
        notes = Console::recording();
        poll = match poller.gather(&mut notes, &mut screen.pane, console) {
            Ok((mut gathered, began)) => Poll {
                summaries: show.summarise(&mut gathered, &mut notes),
                gathered,
                began,
                is_complete: !notes.has_failed(),
            },
            Err(error) => {
                console.error(error);
                return Ok(());
            }
        };
    };
    show.watchdog.stop();
    if !args.watch {
        output::print(show, poll.summaries, &poll.gathered, console)?;
    }
    if let Some(why) = failure {
        console.error(why);
    }
    Ok(())
}

/// Such as `Job speech/train`.
fn name(summary: &Summary) -> String {
    format!("{} {}", summary.object.kind(), summary.object.full_name())
}
