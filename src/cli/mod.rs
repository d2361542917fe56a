//! The command line.

mod serve;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
struct Cli {
    #[arg(short, long, global = true)]
    namespace: Option<String>,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Run the webhook and its controller
    Serve(serve::Args),
}

pub fn run() -> ExitCode {
    let Cli { namespace, command: Command::Serve(args) } = Cli::parse();
    match serve::run(args, kube::Config::infer(), namespace) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(std::io::stderr(), "error: {error}");
            ExitCode::FAILURE
        }
    }
}
