//! The formats of `-o`.

use super::console::Console;
use super::show::{Show, Verb};
use super::{describe, get};
use crate::base::value::Value;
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
    summaries: Vec<Summary>,
    gathered: &Gathered,
    console: &mut Console,
) -> Result<(), EncodeError> {
    if show.args.output == Output::Snapshot {
        return print_snapshot(&save(show, summaries, gathered), console);
    }
    console.print(&text(show, &summaries, gathered, console)?);
    note_omissions(show, &summaries, console);
    Ok(())
}

fn save(show: &Show<'_>, summaries: Vec<Summary>, gathered: &Gathered) -> Value {
    let snapshot = &gathered.source.snapshot;
    let summariser = show.summariser(gathered);
    export::save(&summariser, snapshot, summaries, |target| {
        show.verb.summarise(&summariser, snapshot, target)
    })
}

/// A snapshot is the largest output by far, so it is printed while it is encoded.
fn print_snapshot(saved: &Value, console: &mut Console) -> Result<(), EncodeError> {
    let mut stream = console.stream();
    render::write_yaml(saved, &mut stream)?;
    stream.flush();
    console.note(SNAPSHOT_NOTE);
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
        Output::Snapshot => render::encode(&save(show, summaries.to_vec(), gathered), Format::Yaml),
    }
}

/// Says on standard error what the output lacks, if its format has no place to say so.
pub fn note_omissions(show: &Show<'_>, summaries: &[Summary], console: &Console) {
    match (show.args.output, show.verb) {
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
