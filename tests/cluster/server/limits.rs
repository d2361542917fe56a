//! What one tenant stores or sends takes bounded memory, and holds up no other.

use std::io::ErrorKind;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::Running;
use crate::harness::jobs::{Team, workload};
use crate::harness::loads::{self, Load};
use crate::harness::{CLIENT_TIMEOUT, Connection, ControlPlane, Installation};
use crate::harness::{eventually, retry_if_too_slow};

/// Half of the Deployment's limit.
const MOST_MEBIBYTES: f64 = 128.0;

fn stays_within_its_limit(loads: &[Load]) {
    let Some(plane) = ControlPlane::start() else {
        return;
    };
    let installation = Installation::on(plane);
    loads::prepare(&installation);
    for load in loads {
        let peak = load.peak(&installation, load.count_in_tests);
        assert!(peak < MOST_MEBIBYTES, "{}: {peak:.0} MiB", load.what);
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "reads /proc")]
fn memory_is_bounded_whatever_is_stored() {
    stays_within_its_limit(&loads::STORED);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "reads /proc")]
fn memory_is_bounded_whatever_is_sent() {
    stays_within_its_limit(&loads::SENT);
}

#[test]
fn a_second_head_has_as_little_time_as_the_first() {
    let Some(running) = Running::shared() else {
        return;
    };
    let bundle = running.installation.ca_bundle();
    let used = || {
        retry_if_too_slow(|| {
            let mut connection = Connection::tls(running.server.address, &bundle)?;
            connection.request("GET", "/", "")?;
            Ok(connection)
        })
        .unwrap()
    };
    let (mut idle, mut slow) = (used(), used());

    let start = Instant::now();
    slow.send("POST /mutate").unwrap();
    let dropped = slow.receive().unwrap_err().kind();

    assert!(
        matches!(
            dropped,
            ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset
        ),
        "{dropped}"
    );
    assert!(start.elapsed() >= CLIENT_TIMEOUT);
    // Had it taken the idle limit, the older connection would be gone too.
    assert_eq!(idle.request("GET", "/", "").unwrap().status, 404);
}

#[test]
fn a_workload_with_8000_owners_holds_up_no_other_namespace() {
    let Some(plane) = ControlPlane::start() else {
        return;
    };
    let installation = Installation::on(plane);
    installation.install_kueue();
    let running = Running::serve(installation);
    let (greedy, other) = (running.team("greedy"), running.team("other"));
    let job = other.create_job("train", json!({}));
    other.submit_and_wait("first");
    let is_idle = || running.server.metric("queue_depth") == 0.0;

    let start = Instant::now();
    create_owned(&greedy, "many", 8000, |_| "Job".to_owned());
    other.create_workload("w", &[&job]);
    other.await_value(&other.job("train"), Some("w"));
    // At 100 a second, the greedy namespace's requests take nine seconds after the first hundred.
    let ahead = running.requested("get", &greedy).len();
    assert!(ahead < 900 || start.elapsed() >= Duration::from_secs(8));
    eventually("all owners were tried", is_idle);
    assert!(running.requested("get", &greedy).len() <= 1000 * running.server.terms());

    let discoveries = || {
        let installation = &running.installation;
        let requests = installation.plane.requests_by(&installation.account);
        requests.iter().filter(|one| one.uri == "/apis").count()
    };
    let (before, start) = (discoveries(), Instant::now());
    create_owned(&greedy, "unknown", 1000, |n| format!("Kind{n}"));
    eventually("all kinds were tried", || {
        running
            .server
            .metric(r#"writes_total{outcome="unknown_kind"}"#)
            >= 1000.0
    });
    assert!(discoveries() - before <= 2 + start.elapsed().as_secs() as usize);
}

fn create_owned(team: &Team, name: &str, owners: usize, kind: fn(usize) -> String) {
    let owner =
        |n| json!({"apiVersion": "batch/v1", "kind": kind(n), "name": "a", "uid": format!("{n}")});
    let mut workload = workload(name, &[]);
    workload["metadata"]["ownerReferences"] = (0..owners).map(owner).collect::<Value>();
    team.user.create(&team.workloads(), &workload);
}
