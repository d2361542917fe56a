//! Short summaries of Kubernetes custom resources, from declarative Printers.
//!
//! The product is the `kubectl-precis` command; [`run`] is this library's only public item.
//! `docs/architecture.md` walks through the five folders below. Imports only point down this list:
//!
//! - `cli` reads the arguments and prints.
//! - `server` is the admission webhook and its controllers.
//! - `source` reads objects from files or a cluster.
//! - `engine` turns what was read into summaries, without any input or output.
//! - `base` holds what every other folder needs: values, objects, selectors and text.

mod base;
mod cli;
mod engine;
mod server;
mod source;

/// Runs the command with the process's arguments.
pub fn run() -> std::process::ExitCode {
    cli::run()
}
