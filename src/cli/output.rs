//! The formats of `-o`.

use super::console::Console;
use super::show::{Show, Verb};
use super::{describe, get};
use crate::engine::export;
use crate::engine::model::Summary;
use crate::engine::render::{self, EncodeError, Format};
use crate::engine::snapshot::Hidden;
use crate::source::gather::Gathered;

pub const SNAPSHOT_NOTE: &str = "Containers' env values, commands and arguments are blanked, likely \
    credentials are masked, and of other namespaces' objects only what the verdict needs is kept. \
    Read it before you share it. Replay it with --local -f FILE.";

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Output {
    Text,
    Wide,
    Name,
    Tree,
    Json,
    Yaml,
    Snapshot,
}

pub fn print(
    show: &Show<'_>,
    summaries: &[Summary],
    gathered: &Gathered,
    console: &mut Console,
) -> Result<(), EncodeError> {
    console.print(&text(show, summaries, gathered, console)?);
    note_omissions(show, summaries, console);
    Ok(())
}

/// The summaries in the format that was asked for.
pub fn text(
    show: &Show<'_>,
    summaries: &[Summary],
    gathered: &Gathered,
    console: &Console,
) -> Result<String, EncodeError> {
    let snapshot = &gathered.source.snapshot;
    match show.args.output {
        Output::Text | Output::Wide if show.verb == Verb::Get => {
            Ok(get::table(show.args, summaries, None, gathered, console))
        }
        Output::Text | Output::Wide => {
            let style = console.style(show.args.output == Output::Wide);
            Ok(describe::text(summaries, snapshot.now, style))
        }
        Output::Name => Ok(render::names(summaries)),
        Output::Tree => {
            let mut trees = Vec::new();
            for summary in summaries {
                trees.push(render::tree(summary, console.style(false)));
            }
            Ok(trees.join("\n"))
        }
        Output::Json => render::encode(&render::items(summaries), Format::Json),
        Output::Yaml => render::encode(&render::items(summaries), Format::Yaml),
        Output::Snapshot => {
            let summariser = show.summariser(gathered);
            let saved = export::save(&summariser, snapshot, summaries, |target| {
                show.verb.summarise(&summariser, snapshot, target)
            });
            render::encode(&saved, Format::Yaml)
        }
    }
}

/// Says on standard error what the output lacks, if its format has no place to say so.
pub fn note_omissions(show: &Show<'_>, summaries: &[Summary], console: &Console) {
    match (show.args.output, show.verb) {
        (Output::Snapshot, _) => console.note(SNAPSHOT_NOTE),
        (Output::Text | Output::Wide, Verb::Get) | (Output::Name, _) => {
            note_hidden(summaries, console)
        }
        _ => {}
    }
}

fn note_hidden(summaries: &[Summary], console: &Console) {
    let mut hidden = Hidden::default();
    for summary in summaries {
        hidden.merge(&summary.hidden);
    }
    if !hidden.is_empty() {
        console.note(format!("Hidden: {}", render::hidden(&hidden)));
    }
}
