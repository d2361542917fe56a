//! The manual's commands print what it says.

use std::process::Command;

use super::manual;

fn follow(page: &str) {
    let scratch = tempfile::tempdir().unwrap();
    let folder = manual::workshop(scratch.path());
    for step in manual::steps(page) {
        let mut shell = Command::new("sh");
        shell
            .env_clear()
            .env("PATH", "/usr/bin:/bin")
            .env("HOME", scratch.path());
        step.take(&folder, shell)
            .unwrap_or_else(|difference| panic!("{difference}"));
    }
}

/// `tests/cluster` goes on from there.
#[test]
fn the_tutorial_works_until_it_needs_a_cluster() {
    follow(
        include_str!("../../../docs/tutorial.md")
            .split_once("\n## Publish it")
            .unwrap()
            .0,
    );
}

#[test]
fn the_examples_of_the_reference_work() {
    follow(include_str!("../../../docs/printers.md"));
}
