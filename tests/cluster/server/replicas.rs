//! Two replicas, through crashes, outages and an orderly stop.

use std::thread;

use rustix::process::Signal;
use serde_json::json;

use super::ROUTE;
use crate::harness::jobs::{PREBUILT, Team, job, review, value};
use crate::harness::{Connection, ControlPlane, Installation, Replica, eventually, free_address};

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
    assert!(second.leads());
    survives_an_apiserver_restart_and_an_expired_watch(&installation, &team, &second);

    eventually("the second leads again", || second.leads());
    let third = installation.serve(&[]);
    drains(&installation, second);
    team.submit_and_wait("after-drain");
    assert!(third.leads());
}

fn only_the_leader_writes_and_both_answer(
    installation: &Installation,
    team: &Team,
    follower: &Replica,
) {
    let job = team.submit("one");
    team.await_value(&team.job("one"), Some("job-one"));

    let mut connection = Connection::tls(follower.address, &installation.ca_bundle()).unwrap();
    eventually("the follower fills the value from its own index", || {
        let answer = connection
            .request("POST", ROUTE, &review(Some(&job), &job))
            .unwrap();
        answer.body.contains("JSONPatch")
    });
    assert!(!follower.leads());
    assert_eq!(follower.metric(r#"writes_total{outcome="written"}"#), 0.0);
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
    let (lists_before, removals) = (lists(), server.logged("removed the annotation").len());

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
    assert!(lists() > lists_before);
    assert_eq!(value(&team.user.get(&team.job("j3"))), Some("w3"));
    assert!(server.logged("removed the annotation").len() <= removals + 1);
}

fn drains(installation: &Installation, mut server: Replica) {
    let (bundle, review) = (installation.ca_bundle(), review(None, &job("a", json!({}))));
    let connect = || Connection::tls(server.address, &bundle).unwrap();
    let until_asked_to_close = |mut connection: Connection| loop {
        let answer = connection.request("POST", ROUTE, &review).unwrap();
        assert_eq!(answer.status, 200);
        if answer.close {
            break;
        }
    };

    thread::scope(|scope| {
        for connection in [connect(), connect(), connect()] {
            scope.spawn(move || until_asked_to_close(connection));
        }
        server.process.signal(Signal::TERM);
    });
    // The API server may yet open a connection, not knowing that the Pod is going.
    until_asked_to_close(connect());
    assert_eq!(server.get("/readyz").unwrap().body, "shutting down\n");

    eventually("the server has stopped", || {
        server.process.exit_status().is_some()
    });
    assert!(server.process.exit_status().unwrap().success());
    assert_eq!(server.logged("gave up the Lease").len(), 1);
}
