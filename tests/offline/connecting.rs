//! Connections that fail before any API server answers. Each gets one plain line.

use std::net::TcpListener;

use serde_json::{Value, json};

use crate::run::precis;

#[track_caller]
fn assert_refused(args: &[&str], part: &str) -> String {
    let outcome = precis(&[&["widgets"], args].concat());
    assert_eq!(
        (outcome.code, &*outcome.out, outcome.err.lines().count()),
        (1, "", 1),
        "{outcome:?}"
    );
    assert!(outcome.err.contains(part), "{outcome:?}");
    outcome.err
}

/// A server that accepts connections and says nothing.
pub fn silent_server() -> (TcpListener, String) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}", listener.local_addr().unwrap());
    (listener, url)
}

pub fn kubeconfig(server: &str, user: &Value) -> tempfile::NamedTempFile {
    let config = json!({
        "current-context": "lab",
        "contexts": [{"name": "lab", "context": {"cluster": "lab", "user": "lab"}}],
        "clusters": [{"name": "lab", "cluster": {"server": server, "insecure-skip-tls-verify": true}}],
        "users": [{"name": "lab", "user": user}],
    });
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, config.to_string()).unwrap();
    file
}

#[test]
fn a_server_that_is_silent_or_gone() {
    let (listener, url) = silent_server();
    let flags = ["--server", &url, "--insecure-skip-tls-verify"];
    assert_refused(&flags, "no answer in 10s");
    assert_refused(
        &[&flags[..], &["--request-timeout=200ms"]].concat(),
        "no answer in 200ms",
    );
    drop(listener);
    assert_refused(&flags, "cannot reach the server at 127.0.0.1:");
}

#[test]
fn a_kubeconfig_that_lacks_something() {
    let (_listener, url) = silent_server();
    let file = kubeconfig(&url, &json!({}));
    let path = file.path().to_str().unwrap();
    assert_refused(&[], "no cluster is configured");
    assert_refused(
        &["--kubeconfig", "absent"],
        "cannot use the kubeconfig absent",
    );
    assert_refused(
        &["--kubeconfig", path, "--context", "lob"],
        r#"no context "lob"; did you mean "lab"?"#,
    );
    assert_refused(
        &["--kubeconfig", path, "--cluster", "prod"],
        r#"no cluster "prod""#,
    );
    assert_refused(
        &["--kubeconfig", path, "--user", "root"],
        r#"no user "root""#,
    );
    assert_refused(&["--kubeconfig", path, "--as-group", "admins"], "add --as");

    std::fs::write(path, "users: [{name: a, user: {token: hunter2\n").unwrap();
    assert!(
        !assert_refused(&["--kubeconfig", path], "cannot use the kubeconfig").contains("hunter2")
    );
}

#[test]
#[cfg(unix)]
fn a_credential_plugin_that_fails() {
    let (_listener, url) = silent_server();
    for (plugin, part) in [
        (
            json!({"command": "absent-plugin", "installHint": "Ask for\nthe SDK."}),
            "Ask for the SDK.",
        ),
        (
            json!({"command": "/bin/sh", "args": ["-c", "exit 3"]}),
            "failed (exit status: 3)",
        ),
        (
            json!({"command": "/bin/sh", "args": ["-c", "echo {hunter2"]}),
            "printed neither a token nor a certificate",
        ),
        (
            json!({"command": "/bin/sh", "interactiveMode": "Always"}),
            "needs a terminal",
        ),
    ] {
        let file = kubeconfig(&url, &json!({"exec": plugin}));
        assert!(
            !assert_refused(&["--kubeconfig", file.path().to_str().unwrap()], part)
                .contains("hunter2")
        );
    }
}

#[test]
#[cfg(unix)]
fn a_timeout_ends_a_command_wherever_it_is_stuck() {
    let (_listener, url) = silent_server();
    let plain = kubeconfig(&url, &json!({}));
    let flags = [
        "--timeout=200ms",
        "--request-timeout=1h",
        "--kubeconfig",
        plain.path().to_str().unwrap(),
    ];
    assert_refused(
        &[&flags[..], &["--wait=Ready"]].concat(),
        "timed out before",
    );
    let triage = precis(&[&["triage", "-w"], &flags[..]].concat());
    assert!(
        triage.code == 1 && triage.err.contains("timed out before"),
        "{triage:?}"
    );

    let (never_written, _writer) = std::io::pipe().unwrap();
    let mut reading = crate::run::command();
    reading.args(["-w", "-f-"]).args(flags).stdin(never_written);
    assert_eq!(reading.output().unwrap().status.code(), Some(1));

    // The plugin holds standard error open, so this returns only once it has been stopped.
    let slow = kubeconfig(
        &url,
        &json!({"exec": {"command": "/bin/sleep", "args": ["3600"]}}),
    );
    let path = slow.path().to_str().unwrap();
    assert_refused(&["-w", "--timeout=2s", "--kubeconfig", path], "time");
}
