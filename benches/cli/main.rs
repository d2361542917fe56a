//! The command beside stock kubectl, on a real control plane. Linux only; needs `../shared/corpus`.
//! No program asks for compression, which on loopback would only measure gzip.
//!
//! `cargo bench --bench cli` runs it all. After `--`, numbers replace the counts of Workloads, and
//! other words keep only the rows whose titles hold one of them, in any case:
//!
//! ```sh
//! BENCH_BASELINE=/path/to/other/kubectl-precis cargo bench --bench cli -- 1000 job table
//! ```
//!
//! The word `growth` runs only the table of ten-fold growth, and a number is then its smaller size.
//! `BENCH_BASELINE` names a second build of this program, to be timed in the same rotation.
#![allow(
    clippy::panic,
    clippy::print_stdout,
    clippy::unwrap_used,
    reason = "a report, or a failure"
)]

mod growth;
#[path = "../../tests/cluster/harness/mod.rs"]
mod harness;
mod population;
mod scenario;

use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use harness::{ControlPlane, OutputExt, User};

const BINARY: &str = env!("CARGO_BIN_EXE_kubectl-precis");
const COUNTS: [usize; 2] = [1_000, 10_000];
/// Each row takes the most rounds that fit in its time, within these bounds.
const ROUNDS: std::ops::RangeInclusive<usize> = 3..=30;
const TIME_PER_ROW: Duration = Duration::from_secs(60);

struct Bench<'a> {
    user: &'a User,
    baseline: Option<String>,
    /// Lower-case words. If there are any, a row's title must hold one.
    filters: Vec<String>,
}

/// The same work, as we and kubectl are asked for it.
struct Row<'a> {
    title: &'a str,
    ours: &'a str,
    kubectls: &'a str,
    /// Our output must hold this text `times` times, which shows that the work is really done.
    proof: &'a str,
    times: usize,
}

/// A program and its arguments.
type Call<'a> = (&'a str, String);

fn main() {
    let mut counts = Vec::new();
    let mut filters = Vec::new();
    for word in std::env::args().skip(1) {
        match word.parse() {
            Ok(count) => counts.push(count),
            // Cargo adds `--bench`.
            Err(_) if word.starts_with('-') => {}
            Err(_) => filters.push(word.to_lowercase()),
        }
    }
    if filters == ["growth"] {
        return growth::report(counts.first().copied());
    }
    if filters.is_empty() {
        growth::report(None);
    }
    if counts.is_empty() {
        counts.extend(COUNTS);
    }
    let Some(plane) = ControlPlane::start() else {
        return;
    };
    let user = &plane.admin;
    disable_compression(user);
    let policies = population::install(user);
    let baseline = std::env::var("BENCH_BASELINE").ok();
    let bench = Bench {
        user,
        baseline,
        filters,
    };

    print!("| Work | kubectl | Direct | Through `wrap` | As `kubectl precis` | Rounds |");
    if bench.baseline.is_some() {
        println!(" Baseline | Direct / baseline |\n{}|", "| --- ".repeat(8));
    } else {
        println!("\n{}|", "| --- ".repeat(6));
    }
    let median_policy = format!("describe cpol {}", policies[policies.len() / 2]);
    bench.compare(&Row {
        title: "One policy, of median size",
        ours: &median_policy,
        kubectls: &median_policy,
        proof: "Rules:",
        times: 1,
    });
    bench.compare(&Row {
        title: &format!("{} ClusterPolicies", policies.len()),
        ours: "describe cpol",
        kubectls: "describe cpol",
        proof: "\nStatus:",
        times: policies.len(),
    });

    let mut made = 0;
    let mut memory_rows = Vec::new();
    for count in counts {
        let job = format!("One running Job, among {count} Workloads");
        let table = format!("A table of {count} Workloads");
        let memory = format!("Memory for {count} Workloads");
        if ![&job, &table, &memory]
            .iter()
            .any(|title| bench.wants(title))
        {
            continue;
        }
        population::add_workloads(user, made..count);
        made = count;
        bench.compare(&Row {
            title: &job,
            ours: "describe job/train-0",
            kubectls: "describe job/train-0 workload/job-train-0",
            proof: "Running",
            times: 1,
        });
        bench.compare(&Row {
            title: &table,
            ours: "get workloads",
            kubectls: "get workloads",
            proof: "job-train-",
            times: count,
        });
        if bench.wants(&memory) {
            memory_rows.push(format!("| {count} | {} |", bench.peaks().join(" | ")));
        }
    }

    if !memory_rows.is_empty() {
        print!("\n| Workloads | kubectl's table | Our table | Our summaries | Our snapshot |");
        if bench.baseline.is_some() {
            println!(
                " Baseline's table | Baseline's summaries | Baseline's snapshot |\n{}|",
                "| --- ".repeat(8)
            );
        } else {
            println!("\n{}|", "| --- ".repeat(5));
        }
        println!("{}", memory_rows.join("\n"));
    }
    if bench.wants("kubectl version") {
        let times = bench.rotate(&[
            ("kubectl", "version --client".to_owned()),
            (BINARY, "wrap version --client".to_owned()),
        ]);
        println!(
            "\n`kubectl version --client`: {:.1} ms alone, {:.1} ms through `wrap`",
            median(&times[0]),
            median(&times[1])
        );
    }
}

/// Sets `disable-compression` in the kubeconfig, which every program here reads.
fn disable_compression(user: &User) {
    let mut config: serde_json::Value =
        serde_json::from_slice(&std::fs::read(&user.kubeconfig).unwrap()).unwrap();
    config["clusters"][0]["cluster"]["disable-compression"] = true.into();
    std::fs::write(&user.kubeconfig, config.to_string()).unwrap();
}

impl Bench<'_> {
    fn wants(&self, title: &str) -> bool {
        let title = title.to_lowercase();
        self.filters.is_empty() || self.filters.iter().any(|word| title.contains(word))
    }

    /// Prints a row: each call's median time, and the median of its ratios to kubectl in each
    /// round.
    fn compare(&self, row: &Row<'_>) {
        if !self.wants(row.title) {
            return;
        }
        // `wrap` leaves `get` to kubectl.
        let is_wrapped = row.ours.starts_with("describe");
        let mut calls = vec![
            ("kubectl", row.kubectls.to_owned()),
            (BINARY, row.ours.to_owned()),
            ("kubectl", format!("precis {}", row.ours)),
        ];
        if is_wrapped {
            calls.push((BINARY, format!("wrap {}", row.ours)));
        }
        if let Some(baseline) = &self.baseline {
            calls.push((baseline, row.ours.to_owned()));
        }
        // These first runs also warm the caches.
        time(self.user, "kubectl", row.kubectls);
        for (program, line) in &calls[1..] {
            let text = command(self.user, program, line)
                .output()
                .unwrap()
                .success();
            assert!(
                text.matches(row.proof).count() >= row.times && !text.contains("API Version:"),
                "{line}:\n{text}"
            );
        }

        let times = self.rotate(&calls);
        let (kubectl, direct, plugin) = (&times[0], &times[1], &times[2]);
        let cell =
            |own: &[f64]| format!("{:.0} ms ({:.2}x)", median(own), median_ratio(own, kubectl));
        let wrapped = if is_wrapped {
            cell(&times[3])
        } else {
            "-".to_owned()
        };
        print!(
            "| {} | {:.0} ms | {} | {wrapped} | {} | {} |",
            row.title,
            median(kubectl),
            cell(direct),
            cell(plugin),
            direct.len()
        );
        if self.baseline.is_some() {
            let baseline = times.last().unwrap();
            print!(
                " {} | {:.2}x |",
                cell(baseline),
                median_ratio(direct, baseline)
            );
        }
        println!();
    }

    /// Each call's times. A round runs every call once, and the calls take turns to go first.
    fn rotate(&self, calls: &[Call<'_>]) -> Vec<Vec<f64>> {
        let start = Instant::now();
        let mut times = vec![Vec::new(); calls.len()];
        for round in 0..*ROUNDS.end() {
            if round >= *ROUNDS.start() && start.elapsed() > TIME_PER_ROW {
                break;
            }
            for turn in 0..calls.len() {
                let at = (round + turn) % calls.len();
                let (program, line) = &calls[at];
                times[at].push(time(self.user, program, line));
            }
        }
        times
    }

    /// The time and peak memory of single runs over all the Workloads.
    fn peaks(&self) -> Vec<String> {
        let mut cells = vec![time_and_peak(command(
            self.user,
            "kubectl",
            "get workloads",
        ))];
        for program in [BINARY].into_iter().chain(self.baseline.as_deref()) {
            for line in [
                "get workloads",
                "describe workloads",
                "describe workloads -o snapshot",
            ] {
                cells.push(time_and_peak(command(self.user, program, line)));
            }
        }
        cells
    }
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

fn median(values: &[f64]) -> f64 {
    let mut values = values.to_vec();
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

/// The median of the ratios within each round.
fn median_ratio(own: &[f64], other: &[f64]) -> f64 {
    let ratios: Vec<f64> = own
        .iter()
        .zip(other)
        .map(|(own, other)| own / other)
        .collect();
    median(&ratios)
}
