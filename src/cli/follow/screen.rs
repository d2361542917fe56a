//! What a watch prints. Text that fits a terminal is redrawn in place. Anywhere else, each poll
//! appends the objects that changed.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use jiff::Timestamp;

use super::{Pane, Poll, name};
use crate::cli::console::Console;
use crate::cli::get;
use crate::cli::output::{self, Output};
use crate::cli::show::{Show, Verb};
use crate::engine::model::Summary;
use crate::engine::render::{self, EncodeError, Format};

pub struct Screen<'a> {
    show: &'a Show<'a>,
    pub pane: Pane,
    /// This is set once the screen has appended, after which it never redraws.
    appended: Option<Appended>,
}

/// What was last appended about each object.
struct Appended {
    /// A hash of each summary, by the name of its object.
    digests: BTreeMap<String, u64>,
    /// The time at which all digests are taken, so that growing older is no change.
    clock: Timestamp,
}

impl<'a> Screen<'a> {
    pub fn new(show: &'a Show<'a>, console: &Console) -> Self {
        Self {
            show,
            pane: Pane::new(console),
            appended: None,
        }
    }

    /// Shows a poll, and returns whether anyone is still reading.
    pub fn update(&mut self, poll: &mut Poll, console: &mut Console) -> Result<bool, EncodeError> {
        let is_text = matches!(
            self.show.args.output,
            Output::Text | Output::Wide | Output::Tree
        );
        if is_text && self.appended.is_none() && console.terminal_size().is_some() {
            let text = output::text(self.show, &poll.summaries, &poll.gathered, console)?;
            if let Some(redrawn) = self.pane.redraw(&text, console) {
                return Ok(console.print(&redrawn));
            }
        }
        let text = self.changes(poll, console)?;
        Ok(console.print(&text))
    }

    /// The text to append for the objects that changed since the last poll.
    fn changes(&mut self, poll: &mut Poll, console: &Console) -> Result<String, EncodeError> {
        let Appended {
            digests: before,
            clock,
        } = self.appended.take().unwrap_or(Appended {
            digests: BTreeMap::new(),
            clock: poll.gathered.source.snapshot.now,
        });
        let digests = self.digests(poll, clock)?;
        for name in before.keys() {
            if poll.is_complete && !digests.contains_key(name) {
                console.note(format!("{name} is gone"));
            }
        }
        let has_changed = |summary: &Summary| {
            let name = name(summary);
            before.get(&name) != digests.get(&name)
        };
        let mut changed = Vec::new();
        for summary in &poll.summaries {
            if has_changed(summary) {
                changed.push(summary.clone());
            }
        }
        let show = self.show;
        let gathered = &poll.gathered;
        let text = match show.args.output {
            _ if changed.is_empty() => String::new(),
            Output::Yaml => format!("---\n{}", output::text(show, &changed, gathered, console)?),
            _ if before.is_empty() => output::text(show, &poll.summaries, gathered, console)?,
            Output::Text | Output::Wide if show.verb == Verb::Get => get::table(
                show.args,
                &poll.summaries,
                Some(&has_changed),
                gathered,
                console,
            ),
            Output::Text | Output::Wide | Output::Tree => {
                format!("\n{}", output::text(show, &changed, gathered, console)?)
            }
            _ => output::text(show, &changed, gathered, console)?,
        };
        self.appended = Some(Appended { digests, clock });
        Ok(text)
    }

    /// Hashes each object's present state together with its summary as of `clock`.
    fn digests(
        &self,
        poll: &mut Poll,
        clock: Timestamp,
    ) -> Result<BTreeMap<String, u64>, EncodeError> {
        let mut objects = Vec::new();
        for summary in &poll.summaries {
            objects.push(summary.object.clone());
        }
        let now = poll.gathered.source.snapshot.now;
        poll.gathered.source.snapshot.set_now(clock);
        let ageless = self.show.summaries_of(&objects, &mut poll.gathered);
        poll.gathered.source.snapshot.set_now(now);

        let mut digests = BTreeMap::new();
        for (summary, ageless) in poll.summaries.iter().zip(&ageless) {
            let mut hasher = DefaultHasher::new();
            summary.finding.state.to_string().hash(&mut hasher);
            render::encode(ageless, Format::Json)?.hash(&mut hasher);
            if ageless.tree.is_some() {
                render::tree(ageless, render::Style::default()).hash(&mut hasher);
            }
            digests.insert(name(summary), hasher.finish());
        }
        Ok(digests)
    }
}
