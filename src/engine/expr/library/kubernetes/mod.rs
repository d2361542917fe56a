//! The libraries that Kubernetes adds to CEL, so that a validation rule pastes into a Printer.
//!
//! They are written here, and not taken from the kube-cel crate, because that is built on an older
//! cel than ours and charges nothing for its work. Kubernetes gives a URL, an address, a version and
//! a format a type each. Here each is a string in one canonical spelling, so it prints and compares
//! as it is. `tests/cluster/cel.rs` holds them against the API server.

pub(super) mod addresses;
pub(super) mod amounts;
pub(super) mod formats;
pub(super) mod sets;
pub(super) mod urls;
pub(super) mod versions;

use super::{Arguments, LibraryFunction, Needs, Outcome, Signature};

/// A function whose result depends only on its arguments.
const fn function(
    name: &'static str,
    parameters: &'static [&'static str],
    signatures: &'static [Signature],
    body: fn(&Arguments<'_>) -> Outcome,
) -> LibraryFunction {
    LibraryFunction {
        name,
        parameters,
        signatures,
        needs: Needs::Arguments,
        body,
    }
}
