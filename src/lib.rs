//! Short summaries of Kubernetes custom resources, from declarative Printers.
//!
//! The product is the `kubectl-precis` command; [`run`] is this library's only public item.

mod cli;
mod document;
mod expr;
mod object;
mod printer;
mod selector;
mod server;
mod text;
mod value;

/// Runs the command with the process's arguments.
pub fn run() -> std::process::ExitCode {
    cli::run()
}
