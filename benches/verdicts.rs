//! What `serve --annotate-verdicts` costs with many waiting jobs, on a real control plane. Linux only.
#![allow(
    clippy::panic,
    clippy::print_stdout,
    clippy::unwrap_used,
    reason = "a report, or a failure"
)]

#[path = "../tests/cluster/harness/mod.rs"]
mod harness;

use std::collections::BTreeMap;
use std::thread;
use std::time::{Duration, Instant};

use harness::jobs::{self, Team, VERDICT};
use harness::{ControlPlane, Installation, Replica, eventually};
use serde_json::{Value, json};

const NAMESPACES: [&str; 5] = ["speech", "vision", "search", "ranking", "robotics"];
const JOBS_PER_NAMESPACE: usize = 1000;
const STEADY: Duration = Duration::from_secs(120);

fn main() {
    // `cargo test --all-targets` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    let Some(plane) = ControlPlane::start() else {
        return;
    };
    let manifests = Installation::manifests_with(&plane, "verdicts");
    let installation = Installation::from_copy(plane, &manifests);
    installation.install_kueue();
    let admin = &installation.plane.admin;
    let teams = NAMESPACES.map(|name| Team::new(admin, name));
    installation.install_queues(&NAMESPACES);
    thread::scope(|scope| {
        for team in &teams {
            scope.spawn(|| populate(team));
        }
    });

    let start = Instant::now();
    let server = installation.serve(&[]);
    // Each job gets the name of its Workload too.
    let count = NAMESPACES.len() * JOBS_PER_NAMESPACE;
    for writes in (0..=2 * count).step_by(JOBS_PER_NAMESPACE) {
        eventually("more jobs are annotated", || {
            server.metric(r#"writes_total{outcome="written"}"#) >= writes as f64
        });
    }
    println!("{count} waiting jobs annotated in {:.0?}", start.elapsed());
    steady_load(&installation, &server);
    lag(&teams[0]);
    let (peak, files) = (server.memory("VmHWM"), server.memory("RssFile"));
    println!("memory, peak since start: {peak:.1} MiB ({files:.1} of files)");
}

fn populate(team: &Team) {
    let env: Value = (0..40)
        .map(|n| json!({"name": format!("SETTING_{n}"), "value": "x".repeat(40)}))
        .collect();
    for number in 0..JOBS_PER_NAMESPACE {
        let mut job = jobs::job(&format!("train-{number}"), json!({}));
        job["spec"]["template"]["spec"]["containers"][0]["env"] = env.clone();
        let job = team.user.create(&team.jobs(), &job);
        let mut workload = jobs::workload(&format!("job-train-{number}"), &[&job]);
        workload["metadata"]["labels"] = json!({"kueue.x-k8s.io/job-uid": job["metadata"]["uid"]});
        workload["metadata"]["finalizers"] = json!(["kueue.x-k8s.io/resource-in-use"]);
        workload["spec"]["podSets"][0]["template"] = job["spec"]["template"].clone();
        workload["status"] = jobs::lacking_quota();
        workload["status"]["resourceRequests"] =
            json!([{"name": "main", "resources": {"cpu": "1", "memory": "1Gi"}}]);
        team.user.create(&team.workloads(), &workload);
    }
}

fn steady_load(installation: &Installation, server: &Replica) {
    let requests = || installation.plane.requests_by(&installation.account);
    let (earlier, cpu_before) = (requests().len(), cpu_time(server));
    thread::sleep(STEADY);
    let cpu = cpu_time(server) - cpu_before;
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for request in &requests()[earlier..] {
        *counts
            .entry(format!("{} {}", request.verb, request.resource))
            .or_default() += 1;
    }
    let total: usize = counts.values().sum();
    println!("in {STEADY:?} with no change: {cpu:.1?} of CPU, {total} requests: {counts:#?}");
    let passes = server.metric("verdict_pass_seconds_count");
    let mean = server.metric("verdict_pass_seconds_sum") / passes;
    println!("a pass takes {mean:.2} s, the mean of {passes}");
}

/// From a change of one Workload to its job's new verdict.
fn lag(team: &Team) {
    let mut lags = Vec::new();
    for number in 0..5 {
        let start = Instant::now();
        let workload = team.workload(&format!("job-train-{number}"));
        team.user
            .patch(&workload, &json!({"spec": {"active": false}}));
        eventually("the verdict follows", || {
            let job = team.user.get(&team.job(&format!("train-{number}")));
            job["metadata"]["annotations"][VERDICT]
                .to_string()
                .contains("Deactivated")
        });
        lags.push(start.elapsed());
    }
    println!("a verdict follows a change in {lags:.1?}");
}

fn cpu_time(server: &Replica) -> Duration {
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", server.process.id())).unwrap();
    // After the name come eleven fields, and then user and system time in hundredths of a second.
    let fields = stat.rsplit_once(") ").unwrap().1.split(' ');
    let ticks: u64 = fields
        .skip(11)
        .take(2)
        .map(|ticks| ticks.parse::<u64>().unwrap())
        .sum();
    Duration::from_millis(ticks * 10)
}
