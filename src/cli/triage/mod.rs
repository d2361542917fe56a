//! `triage`: what is wrong here, with one entry for each root cause.
//!
//! `flags` has its arguments, and `watch` repeats it for `-w`.

mod flags;
mod watch;

use std::time::Instant;

pub use self::flags::Args;
use self::flags::Output;
use super::console::Console;
use super::gather;
use super::output::SNAPSHOT_NOTE;
use super::watchdog::Watchdog;
use crate::engine::model::Triage;
use crate::engine::render::{self, EncodeError, Format};
use crate::engine::summary::{Options, Summariser};
use crate::engine::triage::{self, Case, Survey};
use crate::source::cluster::Cluster;
use crate::source::gather::{Error, Gathered, Request};

pub const EXAMPLES: &str = "\
Examples:
  # All that needs a person, in every namespace
  kubectl precis triage -A
  # What waits, and for what
  kubectl precis triage -n speech --state Waiting
  # Fail a pipeline if a release is in trouble
  kubectl precis triage -n shop -l app=web --exit-code";

/// The progress line moves on after this many kinds.
const KINDS_PER_STEP: usize = 64;

pub fn run(args: &Args, console: &mut Console) {
    if let Some(why) = args.fault() {
        return console.wrong_call(why);
    }
    let watchdog = Watchdog::start(args.timeout);
    let mut request = args.request();
    request.connection.deadline = watchdog.hard_deadline();
    let began = Instant::now();
    let gathered = match first_gathering(&request, console) {
        Ok(gathered) => gathered,
        Err(error) => return gather::report_error(error, console),
    };
    let reading = Reading::take(args, &request, gathered, console);
    let outcome = match reading.gathered.source.cluster.clone() {
        Some(cluster) if args.watch => {
            watch::run(args, &request, &watchdog, cluster, reading, began, console)
        }
        _ => print(args, &reading, console),
    };
    if let Err(error) = outcome {
        console.error(error);
    }
}

fn first_gathering(request: &Request, console: &mut Console) -> Result<Gathered, Error> {
    if request.local {
        return gather::run(request, console);
    }
    let cluster = Cluster::open(&request.connection)?;
    console.show_reading();
    Ok(gather::from_cluster(request, &cluster, &[], console)?)
}

fn print(args: &Args, reading: &Reading, console: &mut Console) -> Result<(), EncodeError> {
    console.print(&reading.text(args.output, console)?);
    if args.output == Output::Snapshot {
        console.note(SNAPSHOT_NOTE);
    }
    let survey = &reading.survey;
    if survey.is_blind() {
        console.error(format!(
            "no kind could be listed in {}",
            survey.extent.place
        ));
    }
    if args.exit_code && (!reading.triage.causes.is_empty() || survey.has_failures()) {
        console.fail();
    }
    Ok(())
}

/// One look at the cluster or the files.
struct Reading {
    gathered: Gathered,
    survey: Survey,
    cases: Vec<Case>,
    triage: Triage,
}

impl Reading {
    /// Lists the objects and examines them. It writes only to standard error.
    fn take(args: &Args, request: &Request, mut gathered: Gathered, console: &mut Console) -> Self {
        let start = Instant::now();
        let survey = survey(request, &mut gathered, start, console);
        console.show_progress(
            format!("Examining {} objects...", survey.objects.len()),
            start,
        );
        let summariser = Summariser::new(&gathered.catalog, Options::default());
        let examined = gathered
            .source
            .settle_each(&survey.objects, |snapshot, object| {
                triage::examine(&summariser, snapshot, object).map(Box::new)
            });
        let cases: Vec<Case> = examined.into_iter().flatten().map(|case| *case).collect();
        gather::report_broken_printers(&gathered.catalog, console);
        Self {
            triage: triage::conclude(&survey, &cases, &args.state),
            gathered,
            survey,
            cases,
        }
    }

    fn text(&self, output: Output, console: &Console) -> Result<String, EncodeError> {
        let snapshot = &self.gathered.source.snapshot;
        match output {
            Output::Text | Output::Wide => {
                let style = console.style(output == Output::Wide);
                Ok(render::triage::text(&self.triage, snapshot.now, style))
            }
            Output::Json => render::encode(&render::triage::data(&self.triage), Format::Json),
            Output::Yaml => render::encode(&render::triage::data(&self.triage), Format::Yaml),
            Output::Snapshot => {
                let summariser = Summariser::new(&self.gathered.catalog, Options::default());
                let saved = triage::save(&summariser, snapshot, &self.survey, &self.cases);
                render::encode(&saved, Format::Yaml)
            }
        }
    }
}

/// Finds the objects to examine. Progress is counted from `start`.
fn survey(request: &Request, gathered: &mut Gathered, start: Instant, console: &Console) -> Survey {
    let source = &mut gathered.source;
    let namespace = gathered.namespace.as_deref();
    if source.cluster.is_none() {
        let objects = std::mem::take(&mut gathered.targets);
        return Survey::of_files(&source.snapshot, objects, namespace, &request.labels);
    }
    source.snapshot.read_whole_kinds(namespace);
    let lists = triage::lists(&source.snapshot.types, namespace);
    for (step, some) in lists.chunks(KINDS_PER_STEP).enumerate() {
        let done = step * KINDS_PER_STEP;
        console.show_progress(format!("Listed {done} of {} kinds...", lists.len()), start);
        source.read_lists(some);
    }
    Survey::of_cluster(&source.snapshot, namespace, &request.labels)
}
