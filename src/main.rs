//! The `kubectl-precis` binary.

fn main() -> std::process::ExitCode {
    kubectl_precis::run()
}
