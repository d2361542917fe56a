//! Calls [`crate::source::gather`], shows progress meanwhile, and reports what went wrong.

use super::arguments::verb_hint;
use super::console::Console;
use crate::base::object::Object;
use crate::engine::printer::{Catalog, Rank};
use crate::engine::snapshot::TypeError;
use crate::source::Problem;
use crate::source::cluster::{self, Cluster};
use crate::source::gather::{self, Error, Gathered, Request, Sample};
use crate::source::selection::ArgumentError;

/// Gathers from the cluster or, with `--local`, from files.
pub fn run(request: &Request, console: &mut Console) -> Result<Gathered, Error> {
    if !request.local {
        let (cluster, manifests) = connect(request, console)?;
        console.show_reading();
        return Ok(from_cluster(request, &cluster, &manifests, console)?);
    }
    // A progress line would get in the way of someone who types the input.
    if !request.reads_standard_input() {
        console.show_reading();
    }
    reporting(console, |problems| gather::from_files(request, problems))
}

/// Reads the manifests and logs in. Both may need the terminal, so no progress is shown.
pub fn connect(request: &Request, console: &mut Console) -> Result<(Cluster, Vec<Object>), Error> {
    reporting(console, |problems| gather::connect(request, problems))
}

pub fn from_cluster(
    request: &Request,
    cluster: &Cluster,
    manifests: &[Object],
    console: &mut Console,
) -> Result<Gathered, cluster::Error> {
    reporting(console, |problems| {
        gather::from_cluster(request, cluster, manifests, problems)
    })
}

pub fn from_sample(
    request: &Request,
    sample: Sample,
    console: &mut Console,
) -> Result<Gathered, Error> {
    reporting(console, |problems| {
        gather::from_sample(request, sample, problems)
    })
}

/// Runs a step of reading, and then reports its problems, even if it failed.
pub fn reporting<T>(console: &mut Console, step: impl FnOnce(&mut Vec<Problem>) -> T) -> T {
    let mut problems = Vec::new();
    let outcome = step(&mut problems);
    report(problems, console);
    outcome
}

pub fn report(problems: Vec<Problem>, console: &mut Console) {
    for problem in problems {
        match &problem {
            Problem::UnknownType(TypeError::Unknown { word, hint }) if hint.is_empty() => {
                console.error(format!("{problem}{}", verb_hint(word)));
            }
            _ if problem.is_warning() => console.warn(problem),
            _ => console.error(problem),
        }
    }
}

pub fn report_error(error: Error, console: &mut Console) {
    match &error {
        Error::Argument(ArgumentError::Mixed(word)) => {
            console.wrong_call(format!("{error}{}", verb_hint(word)));
        }
        Error::Argument(_) | Error::Nothing | Error::FilesAndTypes => console.wrong_call(error),
        Error::FilesInSample | Error::Cluster(_) | Error::Local(_) => console.error(error),
    }
}

/// Says which Printers did not compile. That is an error only for one from `--printers` that would
/// have been used.
pub fn report_broken_printers(catalog: &Catalog, console: &mut Console) {
    for definition in catalog.added() {
        let rank = definition.origin.rank;
        // A Printer whose `match` cannot be read may have been meant for anything.
        let matters = catalog.was_skipped(definition) || catalog.matches(definition).is_empty();
        if !matters && rank != Rank::Flag {
            continue;
        }
        let Err(problems) = catalog.compile(definition) else {
            continue;
        };
        for problem in problems {
            match rank {
                Rank::Flag if matters => console.error(problem),
                // The user may be unable to mend a cluster's Printer, so one line is enough.
                Rank::Cluster => {
                    console.warn(format!("skipped the {problem}"));
                    break;
                }
                _ => console.warn(problem),
            }
        }
    }
}
