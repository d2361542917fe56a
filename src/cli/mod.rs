//! The command line.

mod arguments;
mod console;
mod gather;
mod printer;
mod serve;
mod show;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::console::Console;
use self::show::Verb;
use crate::source::cluster::Connection;

const EXAMPLES: &str = "\
Examples:
  kubectl precis cpol require-labels           What a Kyverno policy does (describe is the default)
  kubectl precis job/train -n speech           Why a job is not running
  kubectl precis get workloads -A              Every Kueue Workload, with the reason that it waits
  kubectl precis --local -f policy.yaml        The same from a file, with no cluster";

/// Short summaries of Kubernetes custom resources
#[derive(Parser)]
#[command(name = "kubectl-precis", bin_name = "kubectl precis", version, after_help = EXAMPLES)]
#[command(
    override_usage = "kubectl precis [describe] (TYPE[,TYPE] [NAME...] | TYPE/NAME... | -f FILE) [OPTIONS]\n       \
                            kubectl precis <COMMAND>"
)]
#[command(args_override_self = true, arg_required_else_help = true)]
enum Command {
    /// Print summaries
    Describe(show::Args),
    /// Print a table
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
}

pub fn run() -> ExitCode {
    let command = Command::parse_from(arguments::with_verb_first(std::env::args_os().collect(), &Command::command()));
    let mut console = Console::default();
    match command {
        Command::Describe(args) => show::run(Verb::Describe, &args, &mut console),
        Command::Get(args) => show::run(Verb::Get, &args, &mut console),
        Command::Printer(command) => printer::run(&command, &mut console),
        Command::Serve { args, connection } => {
            serve::run(args, connection.config(), connection.namespace.clone())
                .unwrap_or_else(|error| console.error(error));
        }
    }
    console.exit_code()
}
