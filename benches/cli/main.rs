//! The command beside stock kubectl, in pairs, on a real control plane. Linux only; needs `../shared/corpus`.
//!
//! `cargo bench --bench cli` runs it all. After `--`, numbers replace the counts of Workloads.
#![allow(
    clippy::panic,
    clippy::print_stdout,
    clippy::unwrap_used,
    reason = "a report, or a failure"
)]

#[path = "../../tests/cluster/harness/mod.rs"]
mod harness;
mod population;

use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use harness::{ControlPlane, OutputExt, User};

const BINARY: &str = env!("CARGO_BIN_EXE_kubectl-precis");
const COUNTS: [usize; 2] = [1_000, 10_000];
/// Each row takes the most pairs that fit in its time, within these bounds.
const PAIRS: std::ops::RangeInclusive<usize> = 3..=30;
const TIME_PER_ROW: Duration = Duration::from_secs(20);

fn main() {
    let given: Vec<usize> = std::env::args()
        .filter_map(|word| word.parse().ok())
        .collect();
    let Some(plane) = ControlPlane::start() else {
        return;
    };
    let user = &plane.admin;
    let policies = population::install(user);

    println!("| Work | kubectl | Direct | Through `wrap` | As `kubectl precis` | Pairs |");
    println!("| --- | --- | --- | --- | --- | --- |");
    let describe = |work: &str, ours: &str, theirs: &str, proof: (&str, usize)| {
        let (ours, theirs) = (format!("describe {ours}"), format!("describe {theirs}"));
        compare(user, work, &theirs, &ours, true, proof);
    };
    let middling = format!("cpol {}", policies[policies.len() / 2]);
    describe(
        "One policy, of median size",
        &middling,
        &middling,
        ("Rules:", 1),
    );
    describe(
        &format!("{} ClusterPolicies", policies.len()),
        "cpol",
        "cpol",
        ("\nStatus:", policies.len()),
    );

    let (mut made, mut peaks) = (0, Vec::new());
    for &count in if given.is_empty() {
        &COUNTS[..]
    } else {
        &given
    } {
        population::add_workloads(user, made..count);
        made = count;
        let work = format!("One running Job, among {count} Workloads");
        describe(
            &work,
            "job/train-0",
            "job/train-0 workload/job-train-0",
            ("Running", 1),
        );
        let work = format!("A table of {count} Workloads");
        compare(
            user,
            &work,
            "get workloads",
            "get workloads",
            false,
            ("job-train-", count),
        );
        let alone = [
            ("kubectl", "get workloads"),
            (BINARY, "get workloads"),
            (BINARY, "describe workloads"),
        ];
        peaks.push((
            count,
            alone.map(|(program, line)| time_and_peak(command(user, program, line))),
        ));
    }

    println!(
        "\n| Workloads | kubectl's table | Our table | Our summaries |\n| --- | --- | --- | --- |"
    );
    for (count, cells) in peaks {
        println!("| {count} | {} |", cells.join(" | "));
    }
    let (alone, wrapped) = pairs(
        || time(user, "kubectl", "version --client"),
        || time(user, BINARY, "wrap version --client"),
    );
    println!(
        "\n`kubectl version --client`: {:.1} ms alone, {:.1} ms through `wrap`",
        median(alone),
        median(wrapped)
    );
}

/// Prints a row: median times, and the median of each pair's ratio. `wrap` leaves `get` to kubectl, so it may not apply.
fn compare(
    user: &User,
    work: &str,
    theirs: &str,
    ours: &str,
    is_wrapped: bool,
    (proof, times): (&str, usize),
) {
    let ways = [
        Some((BINARY, "")),
        is_wrapped.then_some((BINARY, "wrap ")),
        Some(("kubectl", "precis ")),
    ];
    let (mut cells, mut baseline, mut fewest) = (Vec::new(), Vec::new(), usize::MAX);
    for way in ways {
        let Some((program, prefix)) = way else {
            cells.push("-".to_owned());
            continue;
        };
        // This warms both caches, and shows that the work is really done.
        let line = format!("{prefix}{ours}");
        let text = command(user, program, &line).output().unwrap().success();
        assert!(
            text.matches(proof).count() >= times && !text.contains("API Version:"),
            "{line}:\n{text}"
        );
        time(user, "kubectl", theirs);

        let (stock, own) = pairs(
            || time(user, "kubectl", theirs),
            || time(user, program, &line),
        );
        let ratio = median(
            stock
                .iter()
                .zip(&own)
                .map(|(stock, own)| own / stock)
                .collect(),
        );
        fewest = fewest.min(own.len());
        cells.push(format!("{:.0} ms ({ratio:.2}x)", median(own)));
        baseline.extend(stock);
    }
    println!(
        "| {work} | {:.0} ms | {} | {fewest} |",
        median(baseline),
        cells.join(" | ")
    );
}

/// The two take turns to go first.
fn pairs(first: impl Fn() -> f64, second: impl Fn() -> f64) -> (Vec<f64>, Vec<f64>) {
    let start = Instant::now();
    let wanted =
        (0..*PAIRS.end()).take_while(|done| done < PAIRS.start() || start.elapsed() < TIME_PER_ROW);
    let backwards = || {
        let second = second();
        (first(), second)
    };
    wanted
        .map(|number| {
            if number % 2 == 0 {
                (first(), second())
            } else {
                backwards()
            }
        })
        .unzip()
}

fn command(user: &User, program: &str, line: &str) -> Command {
    let mut command = user.command(program);
    let usual = command
        .get_envs()
        .find_map(|(name, value)| value.filter(|_| name == "PATH"))
        .unwrap();
    let folders = Path::new(BINARY)
        .parent()
        .map(Path::to_owned)
        .into_iter()
        .chain(std::env::split_paths(usual));
    let path = std::env::join_paths(folders).unwrap();
    command.env("PATH", path).args(line.split(' '));
    command
}

/// Wall time of the whole process, in milliseconds.
fn time(user: &User, program: &str, line: &str) -> f64 {
    let mut command = command(user, program, line);
    command.stdout(Stdio::null()).stderr(Stdio::null());
    let start = Instant::now();
    assert!(command.status().unwrap().success(), "{line}");
    start.elapsed().as_secs_f64() * 1e3
}

/// Output larger than a pipe keeps its process alive until it is read, by when the peak is past.
fn time_and_peak(mut command: Command) -> String {
    let start = Instant::now();
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let (mut output, mut peak) = (child.stdout.take().unwrap(), f64::NAN);
    while output.read(&mut [0; 32 << 10]).unwrap() > 0 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        peak = line.map_or(peak, |line| {
            line.trim_end_matches("kB").trim().parse().unwrap()
        });
    }
    assert!(child.wait().unwrap().success());
    format!(
        "{:.1} s, {:.0} MiB",
        start.elapsed().as_secs_f64(),
        peak / 1024.0
    )
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}
