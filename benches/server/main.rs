//! What the server costs, on a real control plane with the real manifests. Linux only.
#![allow(
    clippy::panic,
    clippy::print_stdout,
    clippy::unwrap_used,
    reason = "a report, or a failure"
)]

#[path = "../../tests/cluster/harness/mod.rs"]
mod harness;

use std::collections::HashMap;
use std::thread;
use std::time::{Duration, Instant};

use harness::jobs::{self, KEY, Team};
use harness::{Connection, ControlPlane, Installation, OutputExt, Replica};
use harness::{eventually, free_address, in_parallel, loads};
use jiff::Timestamp;
use rustix::process::Signal;
use serde_json::{Value, json};

const WORKLOADS: usize = 20_000;
const ARRIVALS_PER_SECOND: f64 = 50.0;
const ARRIVALS: usize = 1000;

fn main() {
    // `cargo test --all-targets` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    // `-- peaks` measures only the peaks, and `-- peaks Jobs` only those whose name has that word.
    let arguments = std::env::args().skip(1);
    let words: Vec<String> = arguments.filter(|word| word != "--bench").collect();
    if words.is_empty() {
        everyday_costs();
    }
    peaks(words.get(1).map_or("", String::as_str));
}

/// The peak of memory under each of the heaviest loads, each on a server that has just started.
fn peaks(word: &str) {
    let Some(plane) = ControlPlane::start() else {
        return;
    };
    let installation = Installation::on(plane);
    loads::prepare(&installation);
    let idle = installation.serve(&[]);
    installation.await_webhook();
    println!("peak, idle and publishing: {}", memory(&idle));
    idle.stop();
    for load in loads::STORED.iter().chain(&loads::SENT) {
        if !load.what.contains(word) {
            continue;
        }
        let peak = load.peak(&installation, load.count);
        println!("peak, {} {}: {peak:.0} MiB", load.count, load.what);
    }
}

fn everyday_costs() {
    let Some(plane) = ControlPlane::start() else {
        return;
    };
    let installation = Installation::on(plane);
    installation.install_kueue();
    let admin = &installation.plane.admin;

    let server = installation.serve(&[]);
    installation.await_webhook();
    println!("memory, idle: {}", memory(&server));
    review_time(&installation, &server, &Team::new(admin, "review"));
    creation_overhead(&installation, &Team::new(admin, "overhead"));
    stamp_time(&installation, &server);
    annotation_lag("no backlog", &server, &Team::new(admin, "calm"));
    let server = takeover("SIGTERM", Signal::TERM, &installation, server);
    drop(takeover("SIGKILL", Signal::KILL, &installation, server));

    // The worst start: every job predates the server, so all of them are queued at once.
    let size = populate(&Team::new(admin, "existing"));
    let start = Instant::now();
    let server = installation.serve(&[]);
    let count = server.metric("workloads");
    println!(
        "ready with {count} Workloads, most of {size} bytes: {:.1?}",
        start.elapsed()
    );
    eventually("the sweep is over", || !server.logged("swept").is_empty());
    let backlog = server.metric("queue_depth");
    annotation_lag(
        &format!("backlog of {backlog}"),
        &server,
        &Team::new(admin, "busy"),
    );
    println!("memory, peak since start: {}", memory(&server));
}

fn percentile(samples: &mut [Duration], percent: usize) -> Duration {
    samples.sort_unstable();
    samples[(samples.len() * percent).div_ceil(100) - 1]
}

fn timed(action: impl FnOnce()) -> Duration {
    let start = Instant::now();
    action();
    start.elapsed()
}

/// The peak of resident memory, and how much is now the binary's own pages, which an unoptimised build inflates.
fn memory(server: &Replica) -> String {
    let (peak, files) = (server.memory("VmHWM"), server.memory("RssFile"));
    format!("{peak:.1} MiB ({files:.1} of files)")
}

/// Enough to bring a pod template to an everyday size.
fn environment() -> Value {
    (0..40)
        .map(|n| json!({"name": format!("SETTING_{n}"), "value": "x".repeat(40)}))
        .collect()
}

/// A round trip on an open TLS connection, for an update that needs a patch.
fn review_time(installation: &Installation, server: &Replica, team: &Team) {
    let mut job = jobs::job("train", json!({}));
    job["spec"]["template"]["spec"]["containers"][0]["env"] = environment();
    let old = team.user.create(&team.jobs(), &job);
    let mut new = old.clone();
    new["metadata"]["annotations"] = json!({KEY: "forged"});
    time_review(
        "a Job",
        installation,
        server,
        "/mutate/workload",
        &jobs::review(Some(&old), &new),
    );
}

/// The same for a new Kyverno policy, whose summary must be rendered. The Printers stay for the rest of the run.
fn stamp_time(installation: &Installation, server: &Replica) {
    installation
        .plane
        .admin
        .kubectl(&["apply", "--server-side", "-k", "manifests/publish"])
        .success();
    let policy = serde_saphyr::from_str(include_str!(
        "../../tests/cluster/fixtures/published-policy.yaml"
    ))
    .unwrap();
    let mut review: Value = serde_json::from_str(&jobs::review(None, &policy)).unwrap();
    review["request"]["kind"] =
        json!({"group": "kyverno.io", "version": "v1", "kind": "ClusterPolicy"});
    let review = review.to_string();
    let mut connection = Connection::tls(server.address, &installation.ca_bundle()).unwrap();
    eventually("the Printers are compiled", || {
        connection
            .request("POST", "/mutate/stamps", &review)
            .unwrap()
            .body
            .contains("JSONPatch")
    });
    time_review(
        "a ClusterPolicy",
        installation,
        server,
        "/mutate/stamps",
        &review,
    );
}

fn time_review(
    case: &str,
    installation: &Installation,
    server: &Replica,
    route: &str,
    review: &str,
) {
    let mut connection = Connection::tls(server.address, &installation.ca_bundle()).unwrap();
    let mut send = || {
        let answer = connection.request("POST", route, review).unwrap();
        assert!(answer.body.contains("JSONPatch"));
    };
    let mut times: Vec<_> = (0..1000).map(|_| timed(&mut send)).collect();
    let (median, tail) = (percentile(&mut times, 50), percentile(&mut times, 99));
    println!(
        "review of {case}, {} bytes: median {median:.2?}, p99 {tail:.2?}",
        review.len()
    );
}

/// Rounds alternate, so that a change in the machine's load falls on both sides.
fn creation_overhead(installation: &Installation, team: &Team) {
    let create = |round: &str| {
        // The API server loads admission settings within about a second.
        thread::sleep(Duration::from_secs(2));
        let create = |n| timed(|| drop(team.create_job(&format!("{round}-{n}"), json!({}))));
        percentile(&mut (0..300).map(create).collect::<Vec<_>>(), 50)
    };
    let mut ratios = Vec::new();
    for round in 0..7 {
        let ours = [
            "delete",
            "-f",
            "manifests/webhook.yaml",
            "-f",
            "manifests/guard.yaml",
        ];
        team.user.kubectl(&ours).success();
        let without = create(&format!("without-{round}"));
        team.user
            .kubectl(&["apply", "--server-side", "-k", "manifests"])
            .success();
        installation.await_webhook();
        ratios.push((
            create(&format!("with-{round}")).div_duration_f64(without),
            without,
        ));
    }
    ratios.sort_by(|a, b| a.0.total_cmp(&b.0));
    let [(least, _), _, _, (median, base), _, _, (most, _)] = ratios[..] else {
        unreachable!()
    };
    println!("creating a Job: {median:.2} times {base:.2?} (rounds from {least:.2} to {most:.2})");
}

/// From sending a Workload to the server's log line, which follows its patch.
fn annotation_lag(case: &str, server: &Replica, team: &Team) {
    let start = Instant::now();
    let arrive = |n: usize| {
        let due = start + Duration::from_secs_f64(n as f64 / ARRIVALS_PER_SECOND);
        thread::sleep(due.saturating_duration_since(Instant::now()));
        let name = format!("job-{n}");
        let job = team.create_job(&name, json!({}));
        let sent = Timestamp::now();
        team.create_workload(&name, &[&job]);
        (name, sent)
    };
    let sent: HashMap<_, _> = in_parallel(ARRIVALS, arrive).into_iter().collect();
    // A machine that cannot keep up thins the arrivals out, so the true rate is reported.
    let rate = ARRIVALS as f64 / start.elapsed().as_secs_f64();

    let mut lags = Vec::new();
    eventually("all are annotated", || {
        let lag = |line: &Value| {
            let done: Timestamp = line["timestamp"].as_str().unwrap().parse().unwrap();
            done.duration_since(sent[line["name"].as_str().unwrap()])
                .unsigned_abs()
        };
        let lines = server.logged("annotated");
        lags = lines
            .iter()
            .filter(|line| line["namespace"] == team.name)
            .map(lag)
            .collect();
        lags.len() == sent.len()
    });
    let (median, tail) = (percentile(&mut lags, 50), percentile(&mut lags, 99));
    println!("annotation lag, {case}, at {rate:.0} a second: median {median:.1?}, p99 {tail:.1?}");
}

fn takeover(case: &str, signal: Signal, installation: &Installation, leader: Replica) -> Replica {
    let follower = installation.spawn(free_address(), &[]).ready();
    // Just after a renewal is the worst moment to die.
    let lease = "/apis/coordination.k8s.io/v1/namespaces/kubectl-precis/leases/kubectl-precis";
    let renewed = || installation.plane.admin.get(lease)["spec"]["renewTime"].take();
    let last = renewed();
    eventually("the Lease is renewed", || renewed() != last);

    leader.process.signal(signal);
    let wait = timed(|| eventually("the follower leads", || follower.leads()));
    println!("takeover after {case}: {wait:.1?}");
    follower
}

/// Returns the size of one Workload.
fn populate(team: &Team) -> usize {
    let submit = |n| {
        let name = format!("nightly-training-run-{n}");
        let job = team.create_job(&name, json!({}));
        let mut workload = jobs::workload(&format!("job-{name}-d6a36"), &[&job]);
        workload["spec"]["podSets"][0]["template"]["spec"]["containers"][0]["env"] = environment();
        team.user
            .create(&team.workloads(), &workload)
            .to_string()
            .len()
    };
    in_parallel(WORKLOADS, submit).into_iter().max().unwrap()
}
