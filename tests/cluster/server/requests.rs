//! Requests that the API server would never send.

use std::io::ErrorKind;

use serde_json::{Value, json};

use super::{ROUTE, Running};
use crate::harness::Connection;
use crate::harness::jobs::{KEY, job, review};

fn connect(running: &Running) -> Connection {
    Connection::tls(running.server.address, &running.installation.ca_bundle()).unwrap()
}

fn answer(running: &Running, review: &str) -> Value {
    let response = connect(running).request("POST", ROUTE, review).unwrap();
    serde_json::from_str::<Value>(&response.body).unwrap()["response"].take()
}

#[test]
fn what_is_no_review_is_refused_and_an_unreadable_object_is_allowed() {
    let Some(running) = Running::shared() else {
        return;
    };
    for body in [
        "",
        "{",
        "[]",
        "{}",
        r#"{"request": {}}"#,
        &"[".repeat(100_000),
    ] {
        assert_eq!(
            connect(running)
                .request("POST", ROUTE, body)
                .unwrap()
                .status,
            400
        );
    }

    let unreadable = review(None, &json!({"metadata": {"annotations": 7}}));
    assert_eq!(
        answer(running, &unreadable),
        json!({"uid": "review-1", "allowed": true})
    );
}

#[test]
fn the_largest_object_is_reviewed_and_more_is_refused_unread() {
    let Some(running) = Running::shared() else {
        return;
    };
    let mut new = job("big", json!({}));
    new["spec"]["filler"] = json!("x".repeat(3 << 20));
    let mut old = new.clone();
    old["metadata"]["annotations"] = json!({KEY: "w"});
    assert_eq!(
        answer(running, &review(Some(&old), &new))["patchType"],
        "JSONPatch"
    );

    let mut oversized = connect(running);
    oversized
        .send(&Connection::head("POST", ROUTE, 1 << 30))
        .unwrap();
    assert_eq!(oversized.receive().unwrap().status, 413);
    assert!(
        running
            .server
            .metric(r#"reviews_total{hook="workload",outcome="too_large"}"#)
            >= 1.0
    );
}

#[test]
fn slow_clients_are_dropped_and_hold_up_no_one() {
    let Some(running) = Running::shared() else {
        return;
    };
    let mut no_handshake = Connection::plain(running.server.address).unwrap();
    let mut half_a_head = connect(running);
    half_a_head.send("POST /mutate").unwrap();
    let mut no_bodies: Vec<_> = (0..20).map(|_| connect(running)).collect();
    for connection in &mut no_bodies {
        connection
            .send(&Connection::head("POST", ROUTE, 1000))
            .unwrap();
    }

    assert_eq!(
        answer(running, &review(None, &job("a", json!({}))))["allowed"],
        true
    );

    for connection in &mut no_bodies {
        assert_eq!(connection.receive().unwrap().status, 408);
    }
    assert_eq!(
        no_handshake.receive().unwrap_err().kind(),
        ErrorKind::UnexpectedEof
    );
    assert_eq!(
        half_a_head.receive().unwrap_err().kind(),
        ErrorKind::UnexpectedEof
    );
}
