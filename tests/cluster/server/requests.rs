//! Requests that the API server would never send.

use std::io::{self, ErrorKind};
use std::time::Instant;

use serde_json::{Value, json};

use super::{ROUTE, Running};
use crate::harness::jobs::{KEY, job, review};
use crate::harness::{CLIENT_TIMEOUT, Connection, Response, eventually, retry_if_too_slow};

fn post(running: &Running, body: &str) -> Response {
    let bundle = running.installation.ca_bundle();
    running.server.post(&bundle, ROUTE, body).unwrap()
}

fn answer(running: &Running, review: &str) -> Value {
    serde_json::from_str::<Value>(&post(running, review).body).unwrap()["response"].take()
}

/// Opens a connection, and sends the start of a request on it.
fn begin(running: &Running, bundle: &str, text: &str) -> io::Result<Connection> {
    let mut connection = Connection::tls(running.server.address, bundle)?;
    connection.send(text)?;
    Ok(connection)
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
        assert_eq!(post(running, body).status, 400);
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
    let mut old = job("big", json!({}));
    old["spec"]["filler"] = json!("x".repeat(3 << 20));
    let mut new = old.clone();
    new["metadata"]["annotations"] = json!({KEY: "w"});
    assert_eq!(
        answer(running, &review(Some(&old), &new))["patchType"],
        "JSONPatch"
    );

    let bundle = running.installation.ca_bundle();
    let oversized = Connection::head("POST", ROUTE, 1 << 30);
    let refusal = retry_if_too_slow(|| begin(running, &bundle, &oversized)?.receive());
    assert_eq!(refusal.unwrap().status, 413);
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
    let bundle = running.installation.ca_bundle();
    let send = |text: &str| retry_if_too_slow(|| begin(running, &bundle, text)).unwrap();
    let timeouts = || {
        running
            .server
            .metric(r#"reviews_total{hook="workload",outcome="too_slow"}"#)
    };
    let no_body = Connection::head("POST", ROUTE, 1000);

    let start = Instant::now();
    let no_handshake = Connection::plain(running.server.address).unwrap();
    for mut connection in [no_handshake, send("POST /mutate")] {
        let dropped = connection.receive().unwrap_err().kind();
        assert!(
            matches!(
                dropped,
                ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset
            ),
            "{dropped}"
        );
        assert!(start.elapsed() >= CLIENT_TIMEOUT);
    }

    // A busy machine can delay the good client until the slow ones have timed out, or delay a head
    // until its connection is dropped. Such a round proves nothing, and is run again.
    eventually("a review is answered while slow clients wait", || {
        let earlier = timeouts();
        let slow: Vec<Connection> = (0..20).map(|_| send(&no_body)).collect();
        let good = running
            .server
            .post(&bundle, ROUTE, &review(None, &job("a", json!({}))));
        assert_eq!(good.unwrap().status, 200);
        let timed_out_first = timeouts() - earlier;

        let mut timed_out = 0.0;
        for mut connection in slow {
            if let Ok(response) = connection.receive() {
                assert_eq!(response.status, 408);
                timed_out += 1.0;
            }
        }
        timed_out_first < timed_out
    });
}
