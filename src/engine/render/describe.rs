//! A summary as text, in the aligned style of `kubectl describe`.
//!
//! This file decides which lines a summary has, and in what order. `page` lays them out.

use jiff::Timestamp;

use super::Style;
use super::page::Page;
use super::wrap::one_line;
use crate::base::text::time;
use crate::engine::model::{Body, Cell, Entry, Finding, Form, Summary, Table};

/// A job's summary should fit one screen. Its Events take only the lines that the rest leaves.
const SCREEN_LINES: usize = 30;
/// Besides their rows, Events take a label, headings and a count of those left out.
const LINES_AROUND_EVENTS: usize = 3;

pub fn describe(summary: &Summary, now: Timestamp, style: Style) -> String {
    let header = header(summary, now);
    let events = events(summary, &header, style);
    let footer = footer(summary, events, super::hidden(&summary.hidden));
    let policies = super::policies::entry(summary, style.wide);
    let body = summary.entries.iter().chain(&policies);
    Page::render(header.iter().chain(body).chain(&footer), style)
}

/// Fields alone, with no name and no verdict.
pub fn entries(entries: &[Entry], style: Style) -> String {
    Page::render(entries, style)
}

/// The lines above the fields: which object this is, its verdict, and what to do.
fn header(summary: &Summary, now: Timestamp) -> Vec<Entry> {
    let (object, finding) = (&summary.object, &summary.finding);
    let mut about = object.kind().to_owned();
    if let Some(created) = object.created() {
        about.push_str(&format!(", {} old", time::age(created, now)));
    }
    let name = one_line(&format!("{} ({about})", object.full_name()));
    let status = Cell {
        form: Form::Status(finding.state),
        ..Cell::text(super::status(finding))
    };
    vec![
        Entry::text("Name", name),
        Entry::new("Status", Body::Value(status)),
        Entry::text("Via", one_line(&super::verdict::via(finding))),
        next_steps(finding),
    ]
}

pub(super) fn next_steps(finding: &Finding) -> Entry {
    let steps = Cell {
        form: Form::Steps(finding.steps.clone()),
        ..Cell::text(super::next(finding))
    };
    Entry::new("Next", Body::Value(steps))
}

/// The lines below the fields.
fn footer(summary: &Summary, events: Table, hidden: String) -> Vec<Entry> {
    let mut footer = vec![
        Entry::new("Events", Body::Table(events)),
        Entry::text("Hidden", hidden),
    ];
    if let Some(name) = &summary.cluster_printer {
        footer.push(Entry::text("Printer", format!("{name} (from the cluster)")));
    }
    footer
}

/// The table of Events. A job's has one line for each, and no more of them than fit the screen.
fn events(summary: &Summary, header: &[Entry], style: Style) -> Table {
    let timeline = &summary.events;
    let mut table = timeline.table(timeline.limit);
    if !summary.is_job || table.rows.is_empty() {
        return table;
    }
    if !style.wide {
        table = timeline.table(timeline.limit.min(room_for_events(summary, header)));
    }
    table.tail_lines = Some(1);
    table
}

/// How many Events fit the screen. The rest of the summary is measured at the width of a pipe, so
/// that every terminal shows the same Events.
fn room_for_events(summary: &Summary, header: &[Entry]) -> usize {
    // A line is kept for what was hidden, even if nothing was.
    let mut hidden = super::hidden(&summary.hidden);
    if hidden.is_empty() {
        hidden.push('-');
    }
    let footer = footer(summary, Table::default(), hidden);
    let rest = header.iter().chain(&summary.entries).chain(&footer);
    let lines = Page::render(rest, Style::default()).lines().count();
    SCREEN_LINES
        .saturating_sub(lines + LINES_AROUND_EVENTS)
        .max(1)
}
