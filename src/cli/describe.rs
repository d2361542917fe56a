//! `describe`: a summary of each object.

use jiff::Timestamp;

use super::console::Console;
use super::show::{self, Verb};
use crate::engine::model::Summary;
use crate::engine::render::{self, Style};

pub const EXAMPLES: &str = "\
Examples:
  # One object, or all whose names start so
  kubectl precis cpol require
  # The objects that a manifest names, as they are in the cluster
  kubectl precis -f job.yaml
  # An object's owners and parts, with the one at fault
  kubectl precis deploy/web -o tree
  # Follow a job up its queue
  kubectl precis job/train -w
  # In a script: go on once it runs, and fail if it cannot
  kubectl precis job/train --wait Running --timeout 30m
  # Save all that a verdict rests on, and replay it
  kubectl precis job/train -o snapshot > ticket.yaml
  kubectl precis --local -f ticket.yaml";

pub fn run(args: &show::Args, console: &mut Console) {
    show::run(Verb::Describe, args, console);
}

/// The summaries as text, with a blank line between them.
pub fn text(summaries: &[Summary], now: Timestamp, style: Style) -> String {
    let mut pages = Vec::new();
    for summary in summaries {
        pages.push(render::describe(summary, now, style));
    }
    pages.join("\n")
}
