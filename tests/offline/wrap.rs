//! `wrap`, with a script in kubectl's place that shows what it was given.

use std::os::unix::fs::symlink;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::run::{self, Outcome, finish};

const BINARY: &str = env!("CARGO_BIN_EXE_kubectl-precis");
const ECHO: &str = r#"printf '[%s]' "$@"; /bin/cat; echo complaint >&2; exit 7"#;

/// Two folders of PATH.
struct Machine(TempDir);

impl Machine {
    fn with_kubectl(body: &str) -> Self {
        let machine = Self(TempDir::new().unwrap());
        ["first", "second"]
            .iter()
            .for_each(|folder| std::fs::create_dir(machine.path(folder)).unwrap());
        machine.script("second/kubectl", body);
        machine
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Another process writes it, so that no thread of ours can be holding it open when it is run.
    fn script(&self, name: &str, body: &str) {
        let write = r#"printf '#!/bin/sh\n%s\n' "$1" > "$0" && chmod +x "$0""#;
        assert!(
            Command::new("/bin/sh")
                .args(["-c", write])
                .arg(self.path(name))
                .arg(body)
                .status()
                .unwrap()
                .success()
        );
    }

    fn wrap(&self, args: &[&str]) -> Command {
        let mut command = run::command();
        command.env(
            "PATH",
            std::env::join_paths([self.path("first"), self.path("second")]).unwrap(),
        );
        command.arg("wrap").args(args);
        command
    }
}

#[track_caller]
fn assert_passed_on(command: &mut Command, args: &[&str]) {
    let out = args
        .iter()
        .map(|arg| format!("[{arg}]"))
        .collect::<String>()
        + "input";
    assert_eq!(
        finish(command, b"input"),
        Outcome {
            code: 7,
            out,
            err: "complaint\n".to_owned()
        }
    );
}

#[test]
fn arguments_streams_and_the_exit_code_are_kubectls() {
    let machine = Machine::with_kubectl(ECHO);
    for args in [
        &["--help"][..],
        &["get", "pods", "-l", "a in (b, c)", ""],
        &["exec", "web", "--", "describe", "--local"],
        &["-n", "describe", "get", "pods"],
        &["--", "describe"],
        &["describe", "--help"],
        &["describe", "cpol", "-v=6"],
        &["describe", "-f", "-"],
        &["describe", "-f", "/dev/stdin"],
        &["describe", "cpol", "with-no-kubeconfig"],
    ] {
        assert_passed_on(&mut machine.wrap(args), args);
    }
}

#[test]
fn kubectl_takes_over_the_process_with_its_signals_as_usual() {
    let machine = Machine::with_kubectl("echo $$; kill -PIPE $$");
    let child = machine
        .wrap(&["version"])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (id, output) = (child.id(), child.wait_with_output().unwrap());
    assert_eq!(
        (output.stdout, output.status.signal()),
        (format!("{id}\n").into_bytes(), Some(13))
    );
}

#[test]
fn a_link_or_a_script_that_leads_back_is_passed_over() {
    let linked = Machine::with_kubectl(ECHO);
    symlink(BINARY, linked.path("first/kubectl")).unwrap();
    let path = std::env::join_paths([linked.path("first"), linked.path("second")]).unwrap();
    assert_passed_on(
        Command::new(linked.path("first/kubectl"))
            .env_clear()
            .env("PATH", path)
            .arg("version"),
        &["version"],
    );

    let scripted = Machine::with_kubectl(ECHO);
    scripted.script(
        "first/kubectl",
        &format!(r#"exec "{BINARY}" wrap --context=lab "$@""#),
    );
    assert_passed_on(&mut scripted.wrap(&["version"]), &["version"]);
}

#[test]
fn a_loop_that_cannot_be_seen_is_broken() {
    let machine = Machine::with_kubectl(&format!(r#"us="{BINARY}"; "$us" wrap "$@""#));
    let outcome = finish(&mut machine.wrap(&["version"]), b"");
    assert_eq!(outcome.code, 126);
    assert!(
        outcome.err.contains("calls this wrapper again and again"),
        "{outcome:?}"
    );

    std::fs::remove_file(machine.path("second/kubectl")).unwrap();
    assert_eq!(finish(&mut machine.wrap(&["version"]), b"").code, 127);
}

#[test]
fn another_wrapper_may_stand_between_us_and_kubectl() {
    let machine = Machine::with_kubectl(ECHO);
    machine.script("first/colours", r#"exec kubectl coloured "$@""#);
    symlink(BINARY, machine.path("first/kubectl")).unwrap();
    assert_passed_on(
        machine
            .wrap(&["get"])
            .env("KUBECTL_PRECIS_KUBECTL", "colours"),
        &["coloured", "get"],
    );
}

#[test]
fn local_files_are_always_ours() {
    let machine = Machine::with_kubectl(ECHO);
    let manifest = b"{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}";
    let text = finish(
        &mut machine.wrap(&["describe", "--local", "-f", "-"]),
        manifest,
    )
    .success();
    assert!(text.contains("settings (ConfigMap)"), "{text}");
}
