//! The command line. This is the only folder that uses clap, or prints for a person.
//!
//! A command parses its flags, resolves them into plain options, has [`crate::source`] read, and
//! prints what the engine makes of that. Each has a module: `describe`, `get`, `triage`, `preflight`,
//! `printer`, `serve`, `cleanup`, `wrap` and `completion`. They share these:
//!
//! - `arguments` rewrites the words before clap sees them, and `flags` holds the common flags.
//! - `gather` calls the reading, and reports its problems.
//! - `show` takes `describe` and `get` from objects to summaries, with `sort` for `--sort-by`,
//!   `output` for `-o`, and `follow` for `--watch` and `--wait`.
//! - `console` and `progress` own the output streams and the exit code, and `watchdog` ends a
//!   command that has run out of time or readers.

mod arguments;
mod cleanup;
mod completion;
mod console;
mod describe;
mod flags;
mod follow;
mod gather;
mod get;
#[cfg(test)]
mod growth_tests;
mod output;
mod preflight;
mod printer;
mod progress;
mod serve;
mod show;
mod sort;
mod triage;
mod watchdog;
mod wrap;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use self::console::Console;

const EXAMPLES: &str = "\
Examples:
  # What a Kyverno policy does (describe is the default)
  kubectl precis cpol require-labels
  # Why a job is not running
  kubectl precis job/train -n speech
  # Every Kueue Workload, with the reason that it waits
  kubectl precis get workloads -A
  # What is wrong in the cluster
  kubectl precis triage -A
  # Whether a manifest would be admitted
  kubectl precis preflight -f job.yaml
  # A summary from a file, with no cluster
  kubectl precis --local -f policy.yaml
  # Let kubectl describe print these summaries
  alias kubectl='kubectl-precis wrap'";

/// Short summaries of Kubernetes custom resources
#[derive(Parser)]
#[command(name = "kubectl-precis", bin_name = "kubectl precis", version, after_help = EXAMPLES)]
#[command(
    override_usage = "kubectl precis [describe] TYPE [NAME...] [OPTIONS]\n       kubectl precis <COMMAND>"
)]
#[command(args_override_self = true, arg_required_else_help = true)]
enum Command {
    /// Print summaries
    #[command(after_help = describe::EXAMPLES)]
    Describe(show::Args),
    /// Print a table
    #[command(after_help = get::EXAMPLES)]
    Get(show::Args),
    /// Say what is wrong, with one entry for each root cause
    #[command(after_help = triage::EXAMPLES)]
    Triage(triage::Args),
    /// Say whether manifests would be admitted and could start, by dry runs
    #[command(after_help = preflight::EXAMPLES)]
    Preflight(preflight::Args),
    /// Write, check and test Printers
    #[command(subcommand)]
    Printer(printer::Command),
    /// Run the webhook and its controller
    Serve(serve::Args),
    /// Remove the annotations and columns that the server wrote
    #[command(after_help = cleanup::EXAMPLES)]
    Cleanup(cleanup::Args),
    /// Stand in for kubectl: alias kubectl='kubectl-precis wrap'
    ///
    /// `describe` of a custom resource, or of anything that Kueue runs, prints a summary; with
    /// KUBECTL_PRECIS_KINDS=all, that of any kind does. All else goes to the real kubectl, or to the
    /// program in KUBECTL_PRECIS_KUBECTL. `command kubectl describe` gives the stock output.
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
    if let Some(code) = run_unparsed(&args) {
        return code;
    }
    let parser = Command::command();
    let args = arguments::with_verb_first(args, &parser);
    let command = match Command::from_arg_matches(&parser.get_matches_from(args)) {
        Ok(command) => command,
        Err(error) => error.exit(),
    };
    let mut console = Console::default();
    match command {
        Command::Describe(args) => describe::run(&args, &mut console),
        Command::Get(args) => get::run(&args, &mut console),
        Command::Triage(args) => triage::run(&args, &mut console),
        Command::Preflight(args) => preflight::run(&args, &mut console),
        Command::Printer(command) => printer::run(&command, &mut console),
        Command::Serve(args) => serve::run(args, &mut console),
        Command::Cleanup(args) => cleanup::run(&args, &mut console),
        Command::Wrap { args } => return wrap::run(&args),
        Command::Completion { shell } => {
            console.print(shell.script());
        }
    }
    console.exit_code()
}

/// Runs `wrap` or a completion request, if the call is one. Both pass their words on untouched, and
/// must not wait for a parser to be built. A link to this program selects them by its name.
fn run_unparsed(args: &[OsString]) -> Option<ExitCode> {
    let (program, words) = args.split_first()?;
    let name = Path::new(program).file_stem().unwrap_or_default();
    if name == "kubectl" {
        return Some(wrap::run(words));
    }
    if name == "kubectl_complete-precis" {
        return Some(completion::run(words));
    }
    let (verb, words) = words.split_first()?;
    match verb.to_str()? {
        "wrap" => Some(wrap::run(words)),
        completion::REQUEST => Some(completion::run(words)),
        _ => None,
    }
}
