//! The steps that `describe` and `get` share: gather, summarise, and then print or follow.

use super::console::Console;
use super::flags::{Filters, ObjectFlags};
use super::output::{self, Output};
use super::watchdog::Watchdog;
use super::{follow, gather, sort};
use crate::base::object::Object;
use crate::engine::expr::Path;
use crate::engine::model::Summary;
use crate::engine::snapshot::Snapshot;
use crate::engine::summary::{Options, Summariser};
use crate::source::gather::{Error, Gathered, Request, Sample};
use crate::source::selection::NameMatch;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verb {
    Describe,
    Get,
}

impl Verb {
    /// Makes a whole summary, or only what a table's row needs.
    pub fn summarise(
        self,
        summariser: &Summariser<'_>,
        snapshot: &Snapshot,
        object: &Object,
    ) -> Summary {
        match self {
            Self::Describe => summariser.summary(snapshot, object),
            Self::Get => summariser.row(snapshot, object),
        }
    }
}

#[derive(Debug, clap::Args)]
pub struct Args {
    /// wide leaves nothing cut; tree draws owners and parts; json and yaml hold the summary, not
    /// the object; snapshot holds what was read, for --local to replay
    #[arg(short, long, value_name = "FORMAT", default_value = "text")]
    pub output: Output,
    #[command(flatten)]
    filters: Filters,
    /// Sort by a JSONPath, such as .metadata.creationTimestamp
    #[arg(long, value_name = "PATH", value_parser = Path::compile)]
    sort_by: Option<Path>,
    /// Leave out a table's headings
    #[arg(long)]
    pub no_headers: bool,
    /// Add a table column for each of these labels
    #[arg(short = 'L', long, value_name = "KEY", value_delimiter = ',')]
    pub label_columns: Vec<String>,
    /// Add a table column with all labels
    #[arg(long)]
    pub show_labels: bool,
    /// Show Events in a summary
    #[arg(long, num_args = 0..=1, require_equals = true, default_value_t = true, default_missing_value = "true")]
    #[arg(value_name = "BOOL", hide_possible_values = true)]
    show_events: bool,
    /// Make the costly lookups too, such as a policy's results
    #[arg(long)]
    all_related: bool,
    /// List the policies that apply to an object and its Pods, or in a Namespace
    #[arg(long)]
    policies: bool,
    #[command(flatten)]
    pub follow: follow::Args,
    #[command(flatten)]
    pub objects: ObjectFlags,
}

pub fn run(verb: Verb, args: &Args, console: &mut Console) {
    if args.follow.watch && args.output == Output::Snapshot {
        return console.wrong_call("a snapshot is of one moment, so it cannot be watched");
    }
    if args.policies && (verb == Verb::Get || matches!(args.output, Output::Tree | Output::Name)) {
        return console.wrong_call("--policies adds to a summary, not to a table, a tree or names");
    }
    if let Err(error) = try_run(verb, args, None, console) {
        gather::report_error(error, console);
    }
}

/// Runs the command on a sample of `printer test`, in place of files or a cluster. There a
/// Printer's failed expression makes the command fail.
pub fn run_on_sample(verb: Verb, args: &Args, sample: Sample, console: &mut Console) {
    if let Err(error) = try_run(verb, args, Some(sample), console) {
        gather::report_error(error, console);
    }
}

fn try_run(
    verb: Verb,
    args: &Args,
    sample: Option<Sample>,
    console: &mut Console,
) -> Result<(), Error> {
    let show = Show::resolve(verb, args)?;
    let is_sample = sample.is_some();
    let mut gathered = match sample {
        Some(sample) => gather::from_sample(&show.request, sample, console)?,
        None => gather::run(&show.request, console)?,
    };
    let summaries = show.summarise(&mut gathered, console);
    if is_sample && summaries.iter().any(|summary| summary.has_error) {
        console.fail();
    }
    show.finish(summaries, gathered, console);
    Ok(())
}

/// One call of `describe` or `get`, with its flags resolved.
pub struct Show<'a> {
    pub verb: Verb,
    pub args: &'a Args,
    pub request: Request,
    pub watchdog: Watchdog,
}

impl<'a> Show<'a> {
    pub fn resolve(verb: Verb, args: &'a Args) -> Result<Self, Error> {
        // A name that is followed over time must not come to mean another object.
        let name_match = if verb == Verb::Describe && !args.follow.is_wanted() {
            NameMatch::ExactOrPrefix
        } else {
            NameMatch::Exact
        };
        let watchdog = Watchdog::start(args.follow.timeout);
        let mut request = args.objects.resolve(name_match)?;
        request.connection.deadline = watchdog.hard_deadline();
        Ok(Self {
            verb,
            args,
            request,
            watchdog,
        })
    }

    pub fn summariser<'c>(&self, gathered: &'c Gathered) -> Summariser<'c> {
        Summariser::new(&gathered.catalog, self.options(gathered))
    }

    fn options(&self, gathered: &Gathered) -> Options {
        Options {
            wide: !matches!(self.args.output, Output::Text | Output::Tree),
            all_related: self.args.all_related || gathered.all_related,
            events: self.args.show_events,
            policies: self.args.policies || gathered.policies,
        }
    }

    /// Filters, sorts and summarises the targets. It writes only to standard error.
    pub fn summarise(&self, gathered: &mut Gathered, console: &mut Console) -> Vec<Summary> {
        let found = gathered.targets.len();
        let mut targets = self.args.filters.take_targets(gathered, console);
        if let Some(path) = &self.args.sort_by
            && sort::by_path(&mut targets, path).is_err()
        {
            console.warn(
                "--sort-by matches no field; it takes a path in the object, such as .spec.priority",
            );
        }
        let mut summaries = self.summaries_of(&targets, gathered);
        summaries.retain(|summary| self.args.filters.keeps(summary));
        gather::report_broken_printers(&gathered.catalog, console);
        if summaries.is_empty() && !console.has_failed() {
            console.note(nothing_found(found, gathered));
        }
        summaries
    }

    /// Summarises these objects, and reads whatever else that takes.
    pub fn summaries_of(&self, objects: &[Object], gathered: &mut Gathered) -> Vec<Summary> {
        let summariser = Summariser::new(&gathered.catalog, self.options(gathered));
        gathered.source.settle_each(objects, |snapshot, object| {
            if self.args.output == Output::Tree {
                summariser.tree(snapshot, object)
            } else {
                self.verb.summarise(&summariser, snapshot, object)
            }
        })
    }

    /// Prints the summaries, or follows their objects.
    pub fn finish(&self, summaries: Vec<Summary>, gathered: Gathered, console: &mut Console) {
        let should_follow = self.args.follow.is_wanted() && !console.has_failed();
        let outcome = match gathered.source.cluster.clone() {
            Some(cluster) if should_follow => {
                follow::run(self, cluster, summaries, gathered, console)
            }
            _ => {
                self.watchdog.stop();
                output::print(self, summaries, &gathered, console)
            }
        };
        if let Err(error) = outcome {
            console.error(error);
        }
    }
}

/// The note for an empty result. `found` is how many objects there were before the filters.
fn nothing_found(found: usize, gathered: &Gathered) -> String {
    if found > 0 {
        return format!("No resources found: the filters keep none of {found}.");
    }
    if let Some(namespace) = &gathered.namespace {
        for query in gathered.selection.queries() {
            if gathered.source.snapshot.types.is_namespaced(&query.kind) {
                return format!("No resources found in {namespace} namespace.");
            }
        }
    }
    "No resources found".to_owned()
}
