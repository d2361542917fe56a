//! `wrap`: stands in for kubectl, and answers only the `describe` that it does better.
//!
//! That is a `describe` of custom resources, or of jobs that are in a queue, unless the user
//! opts in for every kind. All else goes to the real kubectl, which the `kubectl` module finds.

mod kubectl;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches};

pub use self::kubectl::hand_over;
use super::console::Console;
use super::show::{self, Show, Verb};
use super::{Command, arguments, describe, gather};
use crate::base::kubernetes::{is_built_in_group, runs_pods};
use crate::engine::diagnose;
use crate::engine::model::Summary;
use crate::source::cluster::Cluster;
use crate::source::gather::{Error, Gathered, Request};

/// If this variable is `all`, Kubernetes' own kinds get a summary too.
const KINDS: &str = "KUBECTL_PRECIS_KINDS";

/// The ids of the flags that we take and `kubectl describe` does not.
const OWN_FLAGS: [&str; 10] = [
    "output",
    "watch",
    "wait",
    "state",
    "owner",
    "clusterqueue",
    "localqueue",
    "all_related",
    "policies",
    "printers",
];

/// A `describe` whose every flag we know.
struct Call {
    args: show::Args,
    /// Whether it has a flag that kubectl would refuse. Then a failure is ours to explain.
    has_own_flag: bool,
    /// Whether the user wants a summary of every kind.
    takes_all_kinds: bool,
}

/// Who answers a call. If it is kubectl, we have printed nothing.
enum Responder {
    Us,
    Kubectl,
}

pub fn run(words: &[OsString]) -> ExitCode {
    if let Some(call) = parse_describe(words) {
        let mut console = Console::default();
        match try_describe(&call, &mut console) {
            Ok(Responder::Us) => return console.exit_code(),
            Err(error) if call.has_own_flag => {
                gather::report_error(error, &mut console);
                return console.exit_code();
            }
            Ok(Responder::Kubectl) | Err(_) => {}
        }
    }
    hand_over(words)
}

fn parse_describe(words: &[OsString]) -> Option<Call> {
    // Most commands leave here, before any parser is built.
    if !words.contains(&"describe".into()) {
        return None;
    }
    let args = [&["kubectl".into()], words].concat();
    let command = Command::command();
    let verb = arguments::first_positional(&args, &command)?;
    if args[verb] != "describe" {
        return None;
    }
    let args = arguments::with_verb_first(args, &command);
    let matches = command.try_get_matches_from(args).ok()?;
    let given = matches.subcommand_matches("describe")?;
    Some(Call {
        args: show::Args::from_arg_matches(given).ok()?,
        has_own_flag: OWN_FLAGS
            .iter()
            .any(|flag| given.value_source(flag) == Some(ValueSource::CommandLine)),
        takes_all_kinds: std::env::var_os(KINDS) == Some("all".into()),
    })
}

fn try_describe(call: &Call, console: &mut Console) -> Result<Responder, Error> {
    if call.args.objects.local {
        describe::run(&call.args, console);
        return Ok(Responder::Us);
    }
    let show = Show::resolve(Verb::Describe, &call.args)?;
    // If we read a pipe and then gave up, kubectl would find it empty.
    if show.request.reads_a_pipe() {
        return Ok(Responder::Kubectl);
    }
    if !call.takes_all_kinds && is_known_to_be_kubectls(&show.request) {
        return Ok(Responder::Kubectl);
    }
    // Notes are held back until it is certain that the answer is ours.
    let mut notes = Console::recording();
    let (cluster, manifests) = gather::connect(&show.request, &mut notes)?;
    console.show_reading();
    let mut gathered = gather::from_cluster(&show.request, &cluster, &manifests, &mut notes)?;
    let lacks_objects = notes.has_failed() || gathered.targets.is_empty();
    let may_be_ours = call.takes_all_kinds || may_all_be_ours(&gathered);
    if (lacks_objects && !call.has_own_flag) || !may_be_ours {
        return Ok(Responder::Kubectl);
    }
    let summaries = show.summarise(&mut gathered, &mut notes);
    let are_ours = call.takes_all_kinds || summaries.iter().all(is_ours);
    if (notes.has_failed() && !call.has_own_flag) || !are_ours {
        return Ok(Responder::Kubectl);
    }
    console.replay(notes);
    show.finish(summaries, gathered, console);
    Ok(Responder::Us)
}

/// Whether the cached discovery shows that some TYPE is never ours. This spares a call such as
/// `describe node` a login and a request.
fn is_known_to_be_kubectls(request: &Request) -> bool {
    let Some(types) = Cluster::cached_types(&request.connection) else {
        return false;
    };
    for argument in &request.arguments {
        if let Ok(meaning) = types.resolve(&argument.word, diagnose::PREFERRED_KINDS)
            && let [only] = meaning.resources[..]
            && is_built_in_group(&only.kind.group)
            && !runs_pods(&only.kind)
        {
            return true;
        }
    }
    false
}

/// Judges by the targets' kinds alone, before anything more is read for their summaries.
fn may_all_be_ours(gathered: &Gathered) -> bool {
    let has_queues = diagnose::has_queueing_system(&gathered.source.snapshot);
    gathered.targets.iter().all(|object| {
        let kind = object.group_kind();
        !is_built_in_group(&kind.group) || (has_queues && runs_pods(&kind))
    })
}

fn is_ours(summary: &Summary) -> bool {
    !is_built_in_group(&summary.object.group_kind().group) || diagnose::is_queued(summary)
}
