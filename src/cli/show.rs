//! `describe` and `get`.

use std::cmp::Ordering;

use super::console::Console;
use super::filter::Filters;
use super::follow;
use super::gather::{self, Gathered};
use crate::base::object::Object;
use crate::base::text::quantity;
use crate::base::value::Value;
use crate::engine::export;
use crate::engine::expr::{Path, Run};
use crate::engine::model::Summary;
use crate::engine::render::{self, EncodeError, Format, Listing};
use crate::engine::snapshot::{Hidden, Snapshot};
use crate::engine::summary::{Options, Summariser};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Describe,
    Get,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Output {
    Text,
    Wide,
    Name,
    Json,
    Yaml,
    Snapshot,
}

#[derive(Debug, clap::Args)]
pub struct Args {
    /// wide leaves nothing cut; json and yaml hold the summary, not the object; snapshot holds what was read, for
    /// --local to replay
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    pub output: Output,
    #[command(flatten)]
    filters: Filters,
    /// Sort by a JSONPath, such as .metadata.creationTimestamp
    #[arg(long, value_name = "PATH", value_parser = Path::compile)]
    sort_by: Option<Path>,
    /// Leave out a table's headings
    #[arg(long)]
    no_headers: bool,
    /// Add a table column for each of these labels
    #[arg(short = 'L', long, value_name = "KEY", value_delimiter = ',')]
    label_columns: Vec<String>,
    /// Add a table column with all labels
    #[arg(long)]
    show_labels: bool,
    /// Show Events in a summary
    #[arg(long, num_args = 0..=1, require_equals = true, default_value_t = true, default_missing_value = "true")]
    #[arg(value_name = "BOOL", hide_possible_values = true)]
    show_events: bool,
    /// Make the costly lookups too, such as a policy's results
    #[arg(long)]
    all_related: bool,
    #[command(flatten)]
    pub follow: follow::Args,
    #[command(flatten)]
    pub objects: gather::Args,
}

impl Verb {
    fn apply(self, summariser: &Summariser<'_>, snapshot: &Snapshot, object: &Object) -> Summary {
        match self {
            Self::Describe => summariser.summary(snapshot, object),
            Self::Get => summariser.row(snapshot, object),
        }
    }
}

impl Args {
    /// Whether a name stands for all that start with it. A name that is followed must not turn into another.
    pub fn takes_prefixes(&self, verb: Verb) -> bool {
        verb == Verb::Describe && !self.follow.is_wanted()
    }

    fn options(&self, gathered: &Gathered) -> Options {
        Options {
            wide: self.output != Output::Text,
            all_related: self.all_related || gathered.all_related,
            events: self.show_events,
        }
    }
}

pub fn run(verb: Verb, args: &Args, console: &mut Console) {
    if args.follow.watch && args.output == Output::Snapshot {
        return console.wrong_call("a snapshot is of one moment, so it cannot be watched");
    }
    show(
        verb,
        args,
        args.objects.gather(args.takes_prefixes(verb), console),
        console,
    );
}

pub fn run_on_sample(verb: Verb, args: &Args, sample: gather::Sample, console: &mut Console) {
    show(
        verb,
        args,
        args.objects
            .gather_sample(sample, args.takes_prefixes(verb), console),
        console,
    );
}

fn show(verb: Verb, args: &Args, gathered: Result<Gathered, gather::Error>, console: &mut Console) {
    match gathered {
        Ok(mut gathered) => finish(
            verb,
            args,
            summarise(verb, args, &mut gathered, console),
            gathered,
            console,
        ),
        Err(error) => error.report(console),
    }
}

/// Reads what the targets' summaries need, and makes them. Only notes and errors are written.
pub fn summarise(
    verb: Verb,
    args: &Args,
    gathered: &mut Gathered,
    console: &mut Console,
) -> Vec<Summary> {
    let found = gathered.targets.len();
    let mut targets = args.filters.take_targets(gathered, console);
    if args
        .sort_by
        .as_ref()
        .is_some_and(|path| !sort(&mut targets, path))
    {
        console.warn(
            "--sort-by matches no field; it takes a path in the object, such as .spec.priority",
        );
    }
    let mut summaries = summaries_of(verb, args, &targets, gathered);
    summaries.retain(|summary| args.filters.keeps(summary));
    gather::report_broken_printers(&gathered.catalog, console);
    if summaries.is_empty() && !console.has_failed() {
        let types = &gathered.source.snapshot.types;
        let mut resources = gathered
            .selection
            .queries()
            .iter()
            .filter_map(|query| types.of(&query.kind));
        match gathered
            .namespace
            .as_ref()
            .filter(|_| resources.any(|resource| resource.namespaced))
        {
            _ if found > 0 => console.note(format!(
                "No resources found: the filters keep none of {found}."
            )),
            Some(namespace) => {
                console.note(format!("No resources found in {namespace} namespace."))
            }
            None => console.note("No resources found"),
        }
    }
    summaries
}

pub fn summaries_of(
    verb: Verb,
    args: &Args,
    objects: &[Object],
    gathered: &mut Gathered,
) -> Vec<Summary> {
    let summariser = Summariser::new(&gathered.catalog, args.options(gathered));
    gathered.source.settle_each(objects, |snapshot, object| {
        verb.apply(&summariser, snapshot, object)
    })
}

/// Prints the summaries, or follows their objects.
pub fn finish(
    verb: Verb,
    args: &Args,
    summaries: Vec<Summary>,
    gathered: Gathered,
    console: &mut Console,
) {
    let outcome = match gathered
        .source
        .cluster
        .clone()
        .filter(|_| args.follow.is_wanted() && !console.has_failed())
    {
        Some(cluster) => follow::run(verb, args, cluster, (summaries, gathered), console),
        None => print(verb, args, &summaries, &gathered, console),
    };
    outcome.unwrap_or_else(|error| console.error(error));
}

pub fn print(
    verb: Verb,
    args: &Args,
    summaries: &[Summary],
    gathered: &Gathered,
    console: &mut Console,
) -> Result<(), EncodeError> {
    console.print(&text(verb, args, summaries, gathered, console)?);
    note_omissions(verb, args, summaries, console);
    Ok(())
}

pub fn text(
    verb: Verb,
    args: &Args,
    summaries: &[Summary],
    gathered: &Gathered,
    console: &Console,
) -> Result<String, EncodeError> {
    let (snapshot, options) = (&gathered.source.snapshot, args.options(gathered));
    match (args.output, verb) {
        (Output::Json, _) => render::encode(&render::items(summaries), Format::Json),
        (Output::Yaml, _) => render::encode(&render::items(summaries), Format::Yaml),
        (Output::Name, _) => Ok(render::names(summaries)),
        (Output::Snapshot, _) => {
            let summariser = Summariser::new(&gathered.catalog, options);
            let saved = export::save(&summariser, snapshot, summaries, |target| {
                verb.apply(&summariser, snapshot, target)
            });
            render::encode(&saved, Format::Yaml)
        }
        (_, Verb::Describe) => {
            let style = console.style(options.wide);
            let pages = summaries
                .iter()
                .map(|summary| render::describe(summary, snapshot.now, style));
            Ok(pages.collect::<Vec<_>>().join("\n"))
        }
        (_, Verb::Get) => Ok(table(args, summaries, None, gathered, console)),
    }
}

/// With `only`, just those rows, as they would stand in the whole table.
pub fn table(
    args: &Args,
    rows: &[Summary],
    only: Option<&dyn Fn(&Summary) -> bool>,
    gathered: &Gathered,
    console: &Console,
) -> String {
    let queries = gathered.selection.queries();
    let is_elsewhere = |row: &Summary| row.object.namespace() != gathered.namespace.as_deref();
    let listing = Listing {
        headings: !args.no_headers,
        namespaces: rows
            .iter()
            .any(|row| row.object.namespace().is_some() && is_elsewhere(row)),
        kinds: queries.windows(2).any(|pair| pair[0].kind != pair[1].kind),
        label_columns: &args.label_columns,
        all_labels: args.show_labels,
        only,
    };
    render::listing(
        rows,
        gathered.source.snapshot.now,
        listing,
        console.style(args.output == Output::Wide),
    )
}

/// Says on standard error what the output has no place to say that it lacks.
pub fn note_omissions(verb: Verb, args: &Args, summaries: &[Summary], console: &Console) {
    let mut hidden = Hidden::default();
    match (args.output, verb) {
        (Output::Snapshot, _) => console.note(
            "Containers' env values, commands and arguments are blanked, likely credentials are masked, and of other \
             namespaces' objects only what the verdict needs is kept. Read it before you share it. Replay it with \
             --local -f FILE.",
        ),
        (Output::Text | Output::Wide, Verb::Get) | (Output::Name, _) => {
            summaries.iter().for_each(|row| hidden.merge(&row.hidden))
        }
        _ => {}
    }
    if !hidden.is_empty() {
        console.note(format!(
            "Hidden: {}",
            crate::engine::render::hidden(&hidden)
        ));
    }
}

/// Numbers and quantities sort by size, before text. Objects that lack the field come first, as in kubectl.
/// Returns false if they all lack it.
fn sort(objects: &mut Vec<Object>, path: &Path) -> bool {
    let key = |object: &Object| {
        let found = path
            .matches(
                object,
                &mut Run {
                    fuel: 1_000_000,
                    ..Run::default()
                },
            )
            .unwrap_or_default();
        let value = found.first().unwrap_or(&Value::Null);
        let amount = if value.is_null() {
            Some(f64::NEG_INFINITY)
        } else {
            quantity::of(value)
        };
        (amount.unwrap_or(f64::INFINITY), value.to_string())
    };
    let mut keyed: Vec<_> = objects
        .drain(..)
        .map(|object| (key(&object), object))
        .collect();
    keyed.sort_by(|(a, _), (b, _)| -> Ordering { a.0.total_cmp(&b.0).then_with(|| a.1.cmp(&b.1)) });
    let is_sorted = keyed
        .last()
        .is_none_or(|((amount, _), _)| *amount > f64::NEG_INFINITY);
    objects.extend(keyed.into_iter().map(|(_, object)| object));
    is_sorted
}
