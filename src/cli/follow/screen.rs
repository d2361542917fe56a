//! What a watch prints. Text that fits a terminal is redrawn in place; anywhere else only changes are added.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::hash::{DefaultHasher, Hash, Hasher};

use jiff::Timestamp;

use super::goal::name;
use crate::cli::console::Console;
use crate::cli::gather::Gathered;
use crate::cli::show::{self, Output, Verb};
use crate::engine::model::Summary;
use crate::engine::render::{self, EncodeError, Format};

pub struct Screen<'a> {
    verb: Verb,
    args: &'a show::Args,
    /// The lines of standard error that the last look gave. They are not repeated.
    notes: BTreeSet<String>,
    /// The text that may be redrawn. How many rows it takes changes with the terminal's width.
    drawn: String,
    /// A digest of what was last added about each object, and the clock that it was made by.
    added: Option<(BTreeMap<String, u64>, Timestamp)>,
}

impl<'a> Screen<'a> {
    pub fn new(verb: Verb, args: &'a show::Args, console: &Console) -> Self {
        Self {
            verb,
            args,
            notes: console.notes(),
            drawn: String::new(),
            added: None,
        }
    }

    pub fn tell(&mut self, said: Console, console: &Console) {
        let before = std::mem::replace(&mut self.notes, said.notes());
        for line in said
            .into_transcript()
            .lines()
            .filter(|line| !before.contains(*line))
        {
            console.note(line);
            self.drawn.clear();
        }
    }

    pub fn warn(&mut self, message: impl Display, console: &Console) {
        let said = Console::recording();
        said.warn(message);
        self.tell(said, console);
    }

    /// Returns whether anyone is still reading. What is missing from a look that is not whole may still exist.
    pub fn show(
        &mut self,
        summaries: &[Summary],
        gathered: &mut Gathered,
        is_whole: bool,
        console: &mut Console,
    ) -> Result<bool, EncodeError> {
        let is_text = matches!(self.args.output, Output::Text | Output::Wide);
        if let Some((columns, rows)) = console
            .terminal_size()
            .filter(|_| is_text && self.added.is_none())
        {
            let text = show::text(self.verb, self.args, summaries, gathered, console)?;
            if render::height(&text, columns) < rows {
                let up = render::height(&std::mem::replace(&mut self.drawn, text.clone()), columns);
                return Ok(console.print(&if up == 0 {
                    text
                } else {
                    format!("\r\x1b[{up}A\x1b[J{text}")
                }));
            }
        }
        let text = self.changes(summaries, gathered, is_whole, console)?;
        Ok(console.print(&text))
    }

    fn changes(
        &mut self,
        summaries: &[Summary],
        gathered: &mut Gathered,
        is_whole: bool,
        console: &Console,
    ) -> Result<String, EncodeError> {
        let (verb, args) = (self.verb, self.args);
        let (before, clock) = self
            .added
            .take()
            .unwrap_or((BTreeMap::new(), gathered.source.snapshot.now));
        let digests = self.digests(summaries, gathered, clock)?;
        for gone in before
            .keys()
            .filter(|name| is_whole && !digests.contains_key(*name))
        {
            console.note(format!("{gone} is gone"));
        }
        let is_changed =
            |summary: &Summary| before.get(&name(summary)) != digests.get(&name(summary));
        let changed: Vec<Summary> = summaries
            .iter()
            .filter(|summary| is_changed(summary))
            .cloned()
            .collect();
        let text = match (args.output, verb) {
            _ if changed.is_empty() => String::new(),
            (Output::Yaml, _) => {
                "---\n".to_owned() + &show::text(verb, args, &changed, gathered, console)?
            }
            _ if before.is_empty() => show::text(verb, args, summaries, gathered, console)?,
            (Output::Text | Output::Wide, Verb::Get) => {
                show::table(args, summaries, Some(&is_changed), gathered, console)
            }
            (Output::Text | Output::Wide, _) => {
                "\n".to_owned() + &show::text(verb, args, &changed, gathered, console)?
            }
            _ => show::text(verb, args, &changed, gathered, console)?,
        };
        self.added = Some((digests, clock));
        Ok(text)
    }

    /// Growing older is no change, so all but the state is taken from summaries made by a stopped clock.
    fn digests(
        &self,
        summaries: &[Summary],
        gathered: &mut Gathered,
        clock: Timestamp,
    ) -> Result<BTreeMap<String, u64>, EncodeError> {
        let now = gathered.source.snapshot.now;
        gathered.source.snapshot.set_now(clock);
        let objects: Vec<_> = summaries
            .iter()
            .map(|summary| summary.object.clone())
            .collect();
        let ageless = show::summaries_of(self.verb, self.args, &objects, gathered);
        gathered.source.snapshot.set_now(now);
        let digest = |(summary, ageless): (&Summary, &Summary)| {
            let mut hasher = DefaultHasher::new();
            (
                summary.finding.state.to_string(),
                render::encode(ageless, Format::Json)?,
            )
                .hash(&mut hasher);
            Ok((name(summary), hasher.finish()))
        };
        summaries.iter().zip(&ageless).map(digest).collect()
    }
}
