//! Work grows in line with the input, in each scenario of the benchmark. Work is counted as the
//! fields that are read, so the result is the same on any machine.

#[path = "../../benches/cli/scenario.rs"]
mod scenario;

use clap::Parser;

use self::scenario::Scenario;
use super::console::Console;
use super::{Command, describe, get, triage};
use crate::base::value::FIELDS_READ;

const STEP: usize = 20;

fn fields_read(scenario: &Scenario, line: &str, count: usize) -> f64 {
    let file = tempfile::NamedTempFile::new().unwrap();
    let flags = scenario.write(count, file.path());
    let mut words = vec!["precis"];
    words.extend(line.split(' '));
    words.extend(flags.iter().map(String::as_str));
    let mut console = Console::recording();
    FIELDS_READ.set(0);
    match Command::parse_from(words) {
        Command::Describe(args) => describe::run(&args, &mut console),
        Command::Get(args) => get::run(&args, &mut console),
        Command::Triage(args) => triage::run(&args, &mut console),
        _ => panic!("{line} reads no objects"),
    }
    assert!(!console.has_failed(), "{}", console.into_transcript());
    FIELDS_READ.get() as f64
}

#[test]
fn a_further_object_costs_no_more_among_many() {
    let mut faults = Vec::new();
    for scenario in Scenario::all() {
        for line in scenario.commands() {
            let [few, more, many] =
                [STEP, 2 * STEP, 6 * STEP].map(|count| fields_read(&scenario, line, count));
            let (early, late) = (more - few, (many - more) / 4.0);
            // Sorting makes each further object a little dearer.
            if late > 1.2 * early {
                faults.push(format!(
                    "{}: {line}: {early}, then {late}",
                    scenario.title()
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
