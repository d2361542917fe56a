//! The command line.

mod arguments;
mod completion;
mod console;
mod filter;
mod follow;
mod gather;
mod printer;
mod printer_flags;
mod progress;
mod serve;
mod show;
mod wrap;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use self::console::Console;
use self::show::Verb;
use crate::source::cluster::Connection;

const EXAMPLES: &str = "\
Examples:
  # What a Kyverno policy does (describe is the default)
  kubectl precis cpol require-labels
  # Why a job is not running
  kubectl precis job/train -n speech
  # Every Kueue Workload, with the reason that it waits
  kubectl precis get workloads -A
  # A summary from a file, with no cluster
  kubectl precis --local -f policy.yaml
  # Let kubectl describe print these summaries
  alias kubectl='kubectl-precis wrap'";

const DESCRIBE_EXAMPLES: &str = "\
Examples:
  # One object, or all whose names start so
  kubectl precis cpol require
  # The objects that a manifest names, as they are in the cluster
  kubectl precis -f job.yaml
  # Follow a job up its queue
  kubectl precis job/train -w
  # In a script: go on once it runs, and fail if it cannot
  kubectl precis job/train --wait Running --timeout 30m
  # Save all that a verdict rests on, and replay it
  kubectl precis job/train -o snapshot > ticket.yaml
  kubectl precis --local -f ticket.yaml";

const GET_EXAMPLES: &str = "\
Examples:
  # All that needs a person, in every namespace
  kubectl precis get workloads -A --state Blocked,Failed
  # Oldest first, with nothing cut
  kubectl precis get cpol --sort-by .metadata.creationTimestamp -o wide
  # Keep the table up to date
  kubectl precis get jobs -w";

/// Short summaries of Kubernetes custom resources
#[derive(Parser)]
#[command(name = "kubectl-precis", bin_name = "kubectl precis", version, after_help = EXAMPLES)]
#[command(
    override_usage = "kubectl precis [describe] TYPE [NAME...] [OPTIONS]\n       kubectl precis <COMMAND>"
)]
#[command(args_override_self = true, arg_required_else_help = true)]
enum Command {
    /// Print summaries
    #[command(after_help = DESCRIBE_EXAMPLES)]
    Describe(show::Args),
    /// Print a table
    #[command(after_help = GET_EXAMPLES)]
    Get(show::Args),
    /// Write, check and test Printers
    #[command(subcommand)]
    Printer(printer::Command),
    /// Run the webhook and its controller
    Serve {
        #[command(flatten)]
        args: serve::Args,
        #[command(flatten)]
        connection: Connection,
    },
    /// Stand in for kubectl: alias kubectl='kubectl-precis wrap'
    ///
    /// `describe` of a custom resource, or of anything that Kueue runs, prints a summary. All else goes to the real
    /// kubectl, or to the program in KUBECTL_PRECIS_KUBECTL. `command kubectl describe` gives the stock output.
    #[command(disable_help_flag = true)]
    Wrap {
        /// kubectl's arguments
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<OsString>,
    },
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(kubectl-precis completion bash)")]
    Completion { shell: completion::Shell },
}

pub fn run() -> ExitCode {
    let args: Vec<OsString> = std::env::args_os().collect();
    let program = args
        .first()
        .and_then(|path| Path::new(path).file_stem()?.to_str());
    // These pass their words on untouched, and must not wait for a parser to be built.
    match (program, args.get(1).and_then(|verb| verb.to_str())) {
        (Some("kubectl"), _) => return wrap::run(&args[1..]),
        (Some("kubectl_complete-precis"), _) => return completion::run(&args[1..]),
        (_, Some("wrap")) => return wrap::run(&args[2..]),
        (_, Some(completion::REQUEST)) => return completion::run(&args[2..]),
        _ => {}
    }
    let parser = Command::command();
    let args = arguments::with_verb_first(args, &parser);
    let command = Command::from_arg_matches(&parser.get_matches_from(args))
        .unwrap_or_else(|error| error.exit());
    let mut console = Console::default();
    match command {
        Command::Describe(args) => show::run(Verb::Describe, &args, &mut console),
        Command::Get(args) => show::run(Verb::Get, &args, &mut console),
        Command::Printer(command) => printer::run(&command, &mut console),
        Command::Wrap { args } => return wrap::run(&args),
        Command::Completion { shell } => drop(console.print(shell.script())),
        Command::Serve { args, connection } => {
            serve::run(
                args,
                async { connection.config() },
                connection.namespace.clone(),
            )
            .unwrap_or_else(|error| console.error(error));
        }
    }
    console.exit_code()
}
