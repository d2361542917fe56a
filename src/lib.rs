//! Short summaries of Kubernetes custom resources, from declarative Printers.
//!
//! The product is the `kubectl-precis` command; [`run`] is this library's only public item.

/// Runs the command with the process's arguments.
pub fn run() -> std::process::ExitCode {
    std::process::ExitCode::SUCCESS
}
