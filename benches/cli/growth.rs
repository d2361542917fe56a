//! What ten times the input costs. It reads files, and needs neither a cluster nor the corpus.

use std::process::{Command, Stdio};
use std::time::Instant;

use super::BINARY;
use super::scenario::Scenario;

const USUAL_COUNT: usize = 500;
const RUNS: usize = 3;

/// Prints a row for each command of each scenario.
pub fn report(count: Option<usize>) {
    let count = count.unwrap_or(USUAL_COUNT);
    let folder = tempfile::tempdir().unwrap();
    println!(
        "| What grows | Command | {count} | {} | Growth |",
        10 * count
    );
    println!("{}|", "| --- ".repeat(5));
    for scenario in Scenario::all() {
        let few = scenario.write(count, &folder.path().join("few.yaml"));
        let many = scenario.write(10 * count, &folder.path().join("many.yaml"));
        for line in scenario.commands() {
            let (short, long) = (least_time(line, &few), least_time(line, &many));
            let title = scenario.title();
            println!(
                "| {title} | `{line}` | {short:.0} ms | {long:.0} ms | {:.1}x |",
                long / short
            );
        }
    }
    println!();
}

/// The least wall time of some runs, in milliseconds.
fn least_time(line: &str, flags: &[String]) -> f64 {
    let mut command = Command::new(BINARY);
    command.args(line.split(' ')).args(flags);
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let mut least = f64::INFINITY;
    for _ in 0..RUNS {
        let start = Instant::now();
        assert!(command.status().unwrap().success(), "{line}");
        least = least.min(start.elapsed().as_secs_f64() * 1e3);
    }
    least
}
