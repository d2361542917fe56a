//! Two replicas, through crashes, outages and an orderly stop.

use std::time::{Duration, Instant};
use std::{io, thread};

use rustix::process::Signal;
use serde_json::json;

use super::ROUTE;
use crate::harness::jobs::{PREBUILT, Team, job, review, value};
use crate::harness::{CLIENT_TIMEOUT, Connection, ControlPlane, Installation, Replica};
use crate::harness::{eventually, free_address, retry_if_too_slow};

/// How long a replica goes on answering after SIGTERM.
const DRAIN: Duration = Duration::from_secs(5);

#[test]
fn jobs_end_up_right_whatever_stops() {
    let Some(plane) = ControlPlane::start() else {
        return;
    };
    let installation = Installation::on(plane);
    installation.install_kueue();
    let team = Team::new(&installation.plane.admin, "team");

    let first = installation.serve(&[]);
    eventually("the first leads", || first.leads());
    let second = installation.spawn(free_address(), &[]).ready();
    only_the_leader_writes_and_both_answer(&installation, &team, &second);

    survives_a_kill_in_a_burst(&team, first);
    eventually("the second leads", || second.leads());
    survives_an_apiserver_restart_and_an_expired_watch(&installation, &team, &second);

    eventually("the second leads again", || second.leads());
    let third = installation.serve(&[]);
    drains(&installation, second);
    team.submit_and_wait("after-drain");
    eventually("the third leads", || third.leads());
}

fn only_the_leader_writes_and_both_answer(
    installation: &Installation,
    team: &Team,
    follower: &Replica,
) {
    let job = team.submit("one");
    team.await_value(&team.job("one"), Some("job-one"));

    let bundle = installation.ca_bundle();
    eventually("the follower fills the value from its own index", || {
        let answer = follower.post(&bundle, ROUTE, &review(Some(&job), &job));
        answer.unwrap().body.contains("JSONPatch")
    });
    // It does take over if a busy machine keeps the leader from renewing the Lease.
    let writes = follower.metric(r#"writes_total{outcome="written"}"#);
    assert!(writes == 0.0 || follower.terms() > 0);
}

fn survives_a_kill_in_a_burst(team: &Team, leader: Replica) {
    for n in 0..60 {
        if n == 30 {
            leader.process.signal(Signal::KILL);
        }
        // A prebuilt name makes the API server call the webhook, dead or alive.
        let metadata = if n % 2 == 0 {
            json!({"labels": {PREBUILT: format!("w{n}")}})
        } else {
            json!({})
        };
        team.create_workload(
            &format!("w{n}"),
            &[&team.create_job(&format!("j{n}"), metadata)],
        );
    }
    team.user.delete(&team.workload("job-one"));

    (0..60).for_each(|n| team.await_value(&team.job(&format!("j{n}")), Some(&format!("w{n}"))));
    team.await_value(&team.job("one"), None);
}

fn survives_an_apiserver_restart_and_an_expired_watch(
    installation: &Installation,
    team: &Team,
    server: &Replica,
) {
    let lists = || {
        server
            .logged("listed")
            .iter()
            .filter(|line| line["kind"] == "Workload")
            .count()
    };
    let lists_before = lists();

    // The new API server's history starts after these changes, so the watch cannot resume.
    server.process.signal(Signal::STOP);
    installation.plane.restart_apiserver(|| ());
    team.submit("unseen");
    team.user.delete(&team.workload("w1"));
    installation.plane.restart_apiserver(|| {
        server.process.signal(Signal::CONT);
        eventually("the outage is noticed", || {
            !server.logged("failed; will keep trying").is_empty()
        });
        assert_eq!(server.get("/readyz").unwrap().status, 200);
    });

    team.await_value(&team.job("unseen"), Some("job-unseen"));
    team.await_value(&team.job("j1"), None);
    eventually("the new list is logged", || lists() > lists_before);
    assert_eq!(value(&team.user.get(&team.job("j3"))), Some("w3"));
    for line in server.logged("removed the annotation") {
        assert!(line["name"] == "one" || line["name"] == "j1", "{line}");
    }
}

fn drains(installation: &Installation, mut server: Replica) {
    let bundle = installation.ca_bundle();
    let review = review(None, &job("a", json!({})));
    let connect = || Connection::tls(server.address, &bundle);
    // A connection that has had one answer may stay idle for minutes.
    let open = || {
        retry_if_too_slow(|| {
            let mut connection = connect()?;
            connection.request("POST", ROUTE, &review)?;
            Ok(connection)
        })
        .unwrap()
    };
    let until_asked_to_close = |mut connection: Connection| -> io::Result<()> {
        loop {
            let start = Instant::now();
            let answer = connection.request("POST", ROUTE, &review)?;
            assert!(answer.status == 200 || start.elapsed() >= CLIENT_TIMEOUT);
            if answer.close {
                return Ok(());
            }
        }
    };

    let connections = [open(), open(), open()];
    let signalled = Instant::now();
    // A client may fail only if a busy machine has made it miss one of the server's deadlines.
    let expect_answer = |outcome: io::Result<()>| {
        assert!(
            outcome.is_ok() || signalled.elapsed() >= DRAIN.min(CLIENT_TIMEOUT),
            "{outcome:?}"
        );
    };
    thread::scope(|scope| {
        for connection in connections {
            scope.spawn(move || expect_answer(until_asked_to_close(connection)));
        }
        server.process.signal(Signal::TERM);
    });
    // The API server may yet open a connection, not knowing that the Pod is going.
    expect_answer(connect().and_then(until_asked_to_close));
    match server.get("/readyz") {
        Ok(response) => assert_eq!(response.body, "shutting down\n"),
        Err(error) => assert!(signalled.elapsed() >= DRAIN, "{error}"),
    }

    eventually("the server has stopped", || {
        server.process.exit_status().is_some()
    });
    assert!(server.process.exit_status().unwrap().success());
    // Each term ends by losing the Lease or by giving it up, which has a deadline of its own.
    let failures = server.logged("could not give up the Lease; it will expire");
    assert!(failures.iter().all(|line| line["cause"] == "timed out"));
    let ends = server.logged("no longer leading").len() + server.logged("gave up the Lease").len();
    assert_eq!(ends + failures.len(), server.terms());
}
