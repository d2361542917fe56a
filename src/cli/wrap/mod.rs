//! `wrap`: stands in for kubectl, and answers only the `describe` that it does better.

mod kubectl;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches};

pub use self::kubectl::hand_over;
use super::console::Console;
use super::gather::Gathered;
use super::show::{self, Verb};
use super::{Command, arguments};
use crate::base::kubernetes::{is_built_in_group, runs_pods};
use crate::base::object::GroupKind;
use crate::engine::diagnose::kueue;
use crate::engine::diagnose::kueue::keys;
use crate::engine::model::Summary;
use crate::source::cluster::Cluster;

/// The flags that people add for our sake, by their ids.
const OWN_FLAGS: [&str; 9] = [
    "output",
    "watch",
    "wait",
    "state",
    "owner",
    "clusterqueue",
    "localqueue",
    "all_related",
    "printers",
];

pub fn run(words: &[OsString]) -> ExitCode {
    let mut console = Console::default();
    match describe_in(words).and_then(|call| describe(&call, &mut console)) {
        Some(()) => console.exit_code(),
        None => {
            drop(console);
            hand_over(words)
        }
    }
}

struct Call {
    args: show::Args,
    /// Whether it has a flag that kubectl would refuse. Then a failure is ours to explain.
    needs_us: bool,
}

/// The call, if it is a `describe` whose every flag we know.
fn describe_in(words: &[OsString]) -> Option<Call> {
    // Most commands leave here, before any parser is built.
    words.iter().find(|word| *word == "describe")?;
    let args: Vec<OsString> = ["kubectl".into()]
        .into_iter()
        .chain(words.iter().cloned())
        .collect();
    let command = Command::command();
    arguments::first_positional(&args, &command).filter(|verb| args[*verb] == "describe")?;
    let args = arguments::with_verb_first(args, &command);
    let matches = command.try_get_matches_from(args).ok()?;
    let given = matches.subcommand_matches("describe")?;
    let needs_us = OWN_FLAGS
        .iter()
        .any(|flag| given.value_source(flag) == Some(ValueSource::CommandLine));
    Some(Call {
        args: show::Args::from_arg_matches(given).ok()?,
        needs_us,
    })
}

/// `None` leaves it to kubectl, and then nothing has been printed.
fn describe(Call { args, needs_us }: &Call, console: &mut Console) -> Option<()> {
    if args.objects.local {
        show::run(Verb::Describe, args, console);
        return Some(());
    }
    if args.objects.reads_a_pipe() || is_known_to_be_kubectls(args) {
        return None;
    }
    let mut said = Console::recording();
    let gathered = args
        .objects
        .connect(&mut said)
        .and_then(|(cluster, manifests)| {
            console.show_reading();
            args.objects.gather_live(
                &cluster,
                &manifests,
                args.takes_prefixes(Verb::Describe),
                &mut said,
            )
        });
    let mut gathered = match gathered {
        Ok(gathered) => gathered,
        Err(error) => return needs_us.then(|| error.report(console)),
    };
    let is_lacking = said.has_failed() || gathered.targets.is_empty();
    if is_lacking && !needs_us || !may_all_be_ours(&gathered) {
        return None;
    }
    let summaries = show::summarise(Verb::Describe, args, &mut gathered, &mut said);
    if said.has_failed() && !needs_us || !summaries.iter().all(is_ours) {
        return None;
    }
    console.repeat(said);
    show::finish(Verb::Describe, args, summaries, gathered, console);
    Some(())
}

/// Spares `describe node` a login and a request.
fn is_known_to_be_kubectls(args: &show::Args) -> bool {
    let is_kubectls = |kind: &GroupKind| is_built_in(kind) && !runs_pods(kind);
    Cluster::remembered_types(&args.objects.connection).is_some_and(|types| {
        let mut meanings = args
            .objects
            .type_words()
            .into_iter()
            .filter_map(|word| types.resolve(&word).ok());
        meanings.any(|meaning| matches!(meaning.resources[..], [only] if is_kubectls(&only.kind)))
    })
}

fn may_all_be_ours(gathered: &Gathered) -> bool {
    let has_kueue = gathered.source.snapshot.has_kind(&keys::workload_kind());
    let may_be_ours = |kind: GroupKind| !is_built_in(&kind) || (has_kueue && runs_pods(&kind));
    gathered
        .targets
        .iter()
        .all(|object| may_be_ours(object.group_kind()))
}

fn is_ours(summary: &Summary) -> bool {
    !is_built_in(&summary.object.group_kind()) || kueue::is_involved(summary)
}

fn is_built_in(kind: &GroupKind) -> bool {
    is_built_in_group(&kind.group)
}
