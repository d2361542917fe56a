//! Short summaries of Kubernetes custom resources, from declarative Printers.
//!
//! The product is the `kubectl-precis` command; [`run`] is this library's only public item.

mod authoring;
mod cli;
mod document;
mod events;
mod expr;
mod keys;
mod kueue;
mod mask;
mod model;
mod object;
mod printer;
mod publish;
mod render;
mod selection;
mod selector;
mod server;
mod snapshot;
mod source;
mod summary;
mod text;
mod value;
#[cfg(test)]
mod world;

/// Runs the command with the process's arguments.
pub fn run() -> std::process::ExitCode {
    cli::run()
}
