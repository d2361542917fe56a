//! `triage -w`. Text that fits a terminal is redrawn in place. Anywhere else, the whole triage is
//! printed again when a cause has come, gone or spread.

use std::time::{Duration, Instant};

use super::{Args, Output, Reading};
use crate::cli::console::Console;
use crate::cli::follow::{Pane, Poller};
use crate::cli::watchdog::{Ending, Watchdog, end_when_the_reader_leaves};
use crate::engine::model::Triage;
use crate::engine::render::EncodeError;
use crate::source::cluster::Cluster;
use crate::source::gather::Request;

/// Each poll lists every kind, so this keeps a watch to ten requests a second on average.
const PAUSE_PER_KIND: Duration = Duration::from_millis(100);

/// `reading` is the first poll, which started at `began`.
pub fn run(
    args: &Args,
    request: &Request,
    watchdog: &Watchdog,
    cluster: Cluster,
    mut reading: Reading,
    mut began: Instant,
    console: &mut Console,
) -> Result<(), EncodeError> {
    let poller = Poller {
        request,
        cluster,
        manifests: Vec::new(),
        deadline: watchdog.deadline,
    };
    watchdog.set(Ending::default());
    end_when_the_reader_leaves();
    let mut pane = Pane::new(console);
    let mut appended = None;
    loop {
        let text = update(args.output, &reading, &mut pane, &mut appended, console)?;
        if !console.print(&text) {
            return Ok(());
        }
        let kinds = u32::try_from(reading.survey.kinds_asked()).unwrap_or(u32::MAX);
        drop(reading);
        poller.pause(Poller::usual_pause(began).max(PAUSE_PER_KIND * kinds));
        if poller.is_overdue() {
            return Ok(());
        }
        let mut notes = Console::recording();
        let gathered;
        (gathered, began) = match poller.gather(&mut notes, &mut pane, console) {
            Ok(poll) => poll,
            Err(error) => {
                console.error(error);
                return Ok(());
            }
        };
        reading = Reading::take(args, request, gathered, &mut notes);
        pane.print_new_notes(notes, console);
    }
}

/// What to print for a poll. `appended` is the [`outline`] of what was last appended, after which
/// nothing is redrawn.
fn update(
    output: Output,
    reading: &Reading,
    pane: &mut Pane,
    appended: &mut Option<Vec<String>>,
    console: &Console,
) -> Result<String, EncodeError> {
    let text = reading.text(output, console)?;
    let is_text = matches!(output, Output::Text | Output::Wide);
    if is_text
        && appended.is_none()
        && let Some(redrawn) = pane.redraw(&text, console)
    {
        return Ok(redrawn);
    }
    let before = appended.replace(outline(&reading.triage));
    Ok(match output {
        _ if before == *appended => String::new(),
        Output::Yaml => format!("---\n{text}"),
        _ if is_text && before.is_some() => {
            format!("\n--- {:.0}\n{text}", reading.gathered.source.snapshot.now)
        }
        _ => text,
    })
}

/// What a triage says, without the counts and ages that change by themselves.
fn outline(triage: &Triage) -> Vec<String> {
    let mut lines = Vec::new();
    for cause in &triage.causes {
        let finding = &cause.finding;
        let affected = cause.affects.keys();
        lines.push(format!("{} {} {affected:?}", finding.state, finding.reason));
    }
    for unread in triage.hidden.iter() {
        lines.push(unread.name.clone());
    }
    lines.sort();
    lines
}
