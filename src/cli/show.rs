//! `describe` and `get`.

use std::cmp::Ordering;

use super::console::Console;
use super::gather::{self, Gathered};
use crate::expr::{Path, Run};
use crate::model::Summary;
use crate::object::Object;
use crate::printer::State;
use crate::render::{self, EncodeError, Format, Listing};
use crate::snapshot::{Hidden, Snapshot};
use crate::summary::{Options, Summariser};
use crate::text::quantity;
use crate::value::Value;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Describe,
    Get,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Output {
    Text,
    Wide,
    Json,
    Yaml,
    Snapshot,
}

#[derive(Debug, clap::Args)]
pub struct Args {
    /// wide leaves nothing cut; snapshot prints what was read, for --local to replay
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    output: Output,
    /// Keep only objects in these states
    #[arg(long, value_delimiter = ',', value_parser = state)]
    state: Vec<State>,
    /// Sort by a JSONPath, such as .metadata.creationTimestamp
    #[arg(long, value_name = "PATH", value_parser = Path::compile)]
    sort_by: Option<Path>,
    /// Leave out a table's headings
    #[arg(long)]
    no_headers: bool,
    /// Show Events in a summary
    #[arg(long, num_args = 0..=1, require_equals = true, default_value_t = true, default_missing_value = "true")]
    #[arg(value_name = "BOOL", hide_possible_values = true)]
    show_events: bool,
    /// Make the costly lookups too, such as a policy's results
    #[arg(long)]
    all_related: bool,
    #[command(flatten)]
    objects: gather::Args,
}

fn state(word: &str) -> Result<State, String> {
    let known = State::ALL.into_iter().find(|state| state.to_string().eq_ignore_ascii_case(word));
    known.ok_or_else(|| format!("a state is one of {}", State::ALL.map(|state| state.to_string()).join(", ")))
}

pub fn run(verb: Verb, args: &Args, console: &mut Console) {
    match args.objects.gather(verb == Verb::Describe, console) {
        Ok(mut gathered) => show(verb, args, &mut gathered, console).unwrap_or_else(|error| console.error(error)),
        Err(error) => error.report(console),
    }
}

pub fn run_on_sample(verb: Verb, args: &Args, sample: gather::Sample, console: &mut Console) {
    match args.objects.gather_sample(sample, verb == Verb::Describe, console) {
        Ok(mut gathered) => show(verb, args, &mut gathered, console).unwrap_or_else(|error| console.error(error)),
        Err(error) => error.report(console),
    }
}

fn show(verb: Verb, args: &Args, gathered: &mut Gathered, console: &mut Console) -> Result<(), EncodeError> {
    let options = Options {
        wide: args.output != Output::Text,
        all_related: args.all_related || gathered.all_related,
        events: args.show_events,
    };
    if let Some(path) = &args.sort_by {
        sort(&mut gathered.targets, path);
    }
    let summariser = Summariser::new(&gathered.catalog, options);
    let summarise = |snapshot: &Snapshot, object: &Object| match verb {
        Verb::Describe => summariser.summary(snapshot, object),
        Verb::Get => summariser.row(snapshot, object),
    };
    let mut summaries = gathered.source.settle_each(&gathered.targets, summarise);
    summaries.retain(|summary| args.state.is_empty() || args.state.contains(&summary.verdict.state));
    gather::report_broken_printers(&gathered.catalog, console);
    if summaries.is_empty() && !console.has_failed() {
        let types = &gathered.source.snapshot.types;
        let mut resources = gathered.selection.queries().iter().filter_map(|query| types.of(&query.kind));
        match gathered.namespace.as_ref().filter(|_| resources.any(|resource| resource.namespaced)) {
            Some(namespace) => console.note(format!("No resources found in {namespace} namespace.")),
            None => console.note("No resources found"),
        }
    }

    let snapshot = &gathered.source.snapshot;
    match (args.output, verb) {
        (Output::Json, _) => drop(console.print(&render::encode(&render::items(&summaries), Format::Json)?)),
        (Output::Yaml, _) => drop(console.print(&render::encode(&render::items(&summaries), Format::Yaml)?)),
        (Output::Snapshot, _) => {
            let targets: Vec<Object> = summaries.into_iter().map(|summary| summary.object).collect();
            snapshot.track_usage();
            targets.iter().for_each(|target| drop(summarise(snapshot, target)));
            let saved = snapshot.export(&targets, &gathered.catalog.used(), options.all_related);
            console.print(&render::encode(&saved, Format::Yaml)?);
            console.note(
                "Containers' env values, commands and arguments are blanked, and of other namespaces' objects only \
                 what the verdict needs is kept. Read it before you share it. Replay it with --local -f FILE.",
            );
        }
        (_, Verb::Describe) => {
            let style = console.style(options.wide);
            let pages = summaries.iter().map(|summary| render::describe(summary, snapshot.now, style));
            pages.enumerate().all(|(at, page)| console.print(&if at == 0 { page } else { format!("\n{page}") }));
        }
        (_, Verb::Get) => print_table(args, &summaries, gathered, console),
    }
    Ok(())
}

fn print_table(args: &Args, rows: &[Summary], gathered: &Gathered, console: &mut Console) {
    let queries = gathered.selection.queries();
    let is_elsewhere = |row: &Summary| row.object.namespace() != gathered.namespace.as_deref();
    let listing = Listing {
        headings: !args.no_headers,
        namespaces: rows.iter().any(|row| row.object.namespace().is_some() && is_elsewhere(row)),
        kinds: queries.windows(2).any(|pair| pair[0].kind != pair[1].kind),
    };
    let style = console.style(args.output == Output::Wide);
    console.print(&render::listing(rows, gathered.source.snapshot.now, listing, style));
    let mut hidden = Hidden::default();
    rows.iter().for_each(|row| hidden.merge(&row.hidden));
    if !hidden.is_empty() {
        console.note(format!("Hidden: {hidden}"));
    }
}

/// Numbers and quantities sort by size, before text. Objects that lack the field come first, as in kubectl.
fn sort(objects: &mut Vec<Object>, path: &Path) {
    let key = |object: &Object| {
        let found = path.matches(object, &mut Run { fuel: 1_000_000, ..Run::default() }).unwrap_or_default();
        let value = found.first().unwrap_or(&Value::Null);
        let amount = if value.is_null() { Some(f64::NEG_INFINITY) } else { quantity::of(value) };
        (amount.unwrap_or(f64::INFINITY), value.to_string())
    };
    let mut keyed: Vec<_> = objects.drain(..).map(|object| (key(&object), object)).collect();
    keyed.sort_by(|(a, _), (b, _)| -> Ordering { a.0.total_cmp(&b.0).then_with(|| a.1.cmp(&b.1)) });
    objects.extend(keyed.into_iter().map(|(_, object)| object));
}
