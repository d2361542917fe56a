//! The README and the manual show real output.

use crate::run::precis;

/// Runs each `$ kubectl-precis` command of a console block, and compares what follows it.
fn check(page: &str) -> usize {
    let blocks = page
        .split("```console\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap());
    let commands =
        blocks.filter_map(|block| block.strip_prefix("$ kubectl-precis ")?.split_once('\n'));
    let run = |(line, shown): (&str, &str)| {
        let args: Vec<&str> = line
            .split(' ')
            .chain(["--now", "2026-01-01T00:00:00Z"])
            .collect();
        assert_eq!(precis(&args).success(), shown, "{line}");
    };
    commands.map(run).count()
}

#[test]
fn the_output_in_the_docs_is_real() {
    assert!(check(include_str!("../../README.md")) >= 2);
    assert!(check(include_str!("../../docs/triage.md")) >= 1);
    assert!(check(include_str!("../../docs/queues.md")) >= 2);
    assert!(check(include_str!("../../docs/causes.md")) >= 1);
    assert!(check(include_str!("../../docs/commands.md")) >= 1);
    assert!(check(include_str!("../../docs/policies.md")) >= 3);
}
