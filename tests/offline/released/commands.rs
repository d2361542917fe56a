//! Commands, flags, formats and exit codes.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use super::{NOW, frozen_text, path};
use crate::run::{Outcome, precis};

fn on_queue(words: &str) -> Outcome {
    let file = path("queued-job.yaml");
    let mut args: Vec<&str> = words.split(' ').collect();
    args.extend(["--local", "-f", &file, "--now", NOW]);
    precis(&args)
}

/// The words before `--help` are parsed but not acted on, so no server is started or dialled.
#[test]
fn every_flag_is_accepted() {
    for call in frozen_text("calls.txt").lines() {
        let mut args: Vec<&str> = call.split(' ').collect();
        args.push("--help");
        let outcome = precis(&args);
        assert_eq!(outcome.code, 0, "{call}\n{}", outcome.err);
    }
    // These show that `--help` does not excuse a wrong word.
    assert_eq!(precis(&["get", "--gone", "--help"]).code, 2);
    assert_eq!(precis(&["get", "--state", "Gone", "--help"]).code, 2);
}

#[test]
fn every_command_runs() {
    for call in [
        "-h",
        "--help",
        "-V",
        "--version",
        "help",
        "completion bash",
        "completion zsh",
        "completion fish",
    ] {
        assert!(
            !precis(&call.split(' ').collect::<Vec<_>>())
                .success()
                .is_empty(),
            "{call}"
        );
    }
    // Saved completion scripts make this call.
    assert!(
        precis(&["__complete", "desc"])
            .success()
            .starts_with("describe")
    );

    let (folder, crds) = (TempDir::new().unwrap(), path("backup-crds.yaml"));
    let draft = folder.path().join("draft.yaml");
    fs::write(
        &draft,
        precis(&["printer", "new", "backups", "--crd", &crds]).success(),
    )
    .unwrap();
    precis(&["printer", "check", draft.to_str().unwrap(), "--crd", &crds]).success();

    fs::copy(path("backup.yaml"), folder.path().join("sample.yaml")).unwrap();
    let samples = folder.path().to_str().unwrap();
    assert_eq!(precis(&["printer", "test", samples]).code, 1);
    precis(&["printer", "test", samples, "--update"]).success();
    assert!(folder.path().join("sample.txt").exists());
    precis(&["printer", "test", samples]).success();

    fs::write(
        &draft,
        frozen_text("printer-v1alpha1.yaml").replace("hide:", "hyde:"),
    )
    .unwrap();
    assert_eq!(
        precis(&["printer", "check", draft.to_str().unwrap(), "--crd", &crds]).code,
        1
    );
}

#[test]
fn every_format_is_printed() {
    for verb in ["describe", "get"] {
        let print = |format: &str| on_queue(&format!("{verb} job/asr-eval -o {format}")).success();
        assert!(print("text").contains("Waiting") && print("wide").contains("Waiting"));
        assert_eq!(print("name"), "job.batch/asr-eval\n");
        let json: Value = serde_json::from_str(&print("json")).unwrap();
        assert_eq!(json["items"][0]["workloads"][0], "job-asr-eval-5c1e7");
        assert_eq!(
            serde_saphyr::from_str::<Value>(&print("yaml")).unwrap(),
            json
        );
        let snapshot: Value = serde_saphyr::from_str(&print("snapshot")).unwrap();
        assert_eq!(snapshot["items"][0]["kind"], "Snapshot");
    }
}

#[test]
fn events_and_tables_keep_their_headings() {
    let items = on_queue("job/asr-eval -o json").items();
    for key in ["Age", "Type", "Object", "Reason", "Message"] {
        assert!(
            items[0]["events"][0].get(key).is_some(),
            "an Event has no {key}"
        );
    }
    let table = on_queue("get jobs -A --show-labels").success();
    let headings: Vec<&str> = table.lines().next().unwrap().split_whitespace().collect();
    for heading in ["NAMESPACE", "NAME", "STATE", "AGE", "LABELS"] {
        assert!(headings.contains(&heading), "no {heading} in\n{table}");
    }
}

#[test]
fn filters_keep_what_they_kept() {
    for (flags, count) in [
        ("-A", 4),
        ("-n vision", 1),
        ("-A --state Waiting", 1),
        ("-A --for job/asr-eval", 1),
        ("-A --clusterqueue research", 4),
        ("-A --localqueue other", 0),
        ("-A -l no=such", 0),
        ("-A --field-selector metadata.namespace=speech", 3),
    ] {
        assert_eq!(
            on_queue(&format!("get workloads -o json {flags}"))
                .items()
                .len(),
            count,
            "{flags}"
        );
    }
}

#[test]
fn exit_codes_keep_their_meanings() {
    for (call, code) in [
        ("job/asr-eval", 0),
        ("job/gone --ignore-not-found", 0),
        ("job/gone", 1),
        ("job/asr-eval --gone", 2),
        ("job/asr-eval -o gone", 2),
    ] {
        let outcome = on_queue(call);
        assert_eq!(outcome.code, code, "{call}\n{}", outcome.err);
    }
}

#[cfg(unix)]
#[test]
fn wrap_keeps_its_variable_and_its_exit_codes() {
    use crate::run::{command, finish};

    let empty = TempDir::new().unwrap();
    let wrap = |kubectl: Option<&str>, args: &[&str]| {
        let mut command = command();
        command.env("PATH", empty.path()).arg("wrap").args(args);
        if let Some(kubectl) = kubectl {
            command.env("KUBECTL_PRECIS_KUBECTL", kubectl);
        }
        finish(&mut command, b"").code
    };
    assert_eq!(wrap(Some("/bin/sh"), &["-c", "exit 7"]), 7);
    assert_eq!(wrap(None, &["version"]), 127);
    // The shell stands for a kubectl that always leads back to the wrapper.
    let back = r#"KUBECTL_PRECIS_KUBECTL=/bin/sh exec "$0" wrap -c "$1" "$0" "$1""#;
    assert_eq!(
        wrap(
            Some("/bin/sh"),
            &["-c", back, env!("CARGO_BIN_EXE_kubectl-precis"), back]
        ),
        126
    );
}
