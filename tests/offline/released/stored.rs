//! What users stored: their Printers, their copies of built-ins, and snapshots.

use super::items::{States, assert_rows, assert_samples};
use super::{frozen, list, path, text};
use crate::run::precis;

#[track_caller]
fn assert_whole(text: &str) {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in [
        "Waiting",
        "job/whisper-tune (4)",
        "2nd of 2",
        "Stored queue: RESEARCH",
        "NAME asr-eval",
        "main Cores: 4",
    ] {
        assert!(words.contains(part), "no {part:?} in\n{text}");
    }
}

#[test]
fn a_v1alpha1_printer_opens() {
    let (objects, printer) = (path("queued-job.yaml"), path("printer-v1alpha1.yaml"));
    assert_whole(
        &precis(&[
            "--local",
            "-f",
            &objects,
            "job/asr-eval",
            "--printers",
            &printer,
        ])
        .success(),
    );
}

#[test]
fn a_v1alpha1_snapshot_opens_with_its_users_printer() {
    assert_whole(&precis(&["--local", "-f", &path("snapshot-v1alpha1.yaml")]).success());
}

#[test]
fn snapshots_replay_to_their_states_and_labels() {
    for (file, rows) in frozen("snapshots.json").as_object().unwrap() {
        assert_rows(
            &precis(&["--local", "-f", &path(file), "-o", "json"]).items(),
            rows,
            States::Same,
        );
    }
}

/// The file holds `printer show` of every built-in but of no library, so the copies extend today's libraries.
#[test]
fn copies_of_built_ins_give_their_states_and_labels() {
    assert_samples(&["--printers", &path("copies.yaml")], States::Same);
}

/// A copy that was passed over would go unseen above, since the built-in would print in its place.
#[test]
fn copies_of_built_ins_win_their_kinds() {
    let table = precis(&["printer", "list", "--printers", &path("copies.yaml")]).success();
    for (name, built_in) in frozen("built-ins.json").as_object().unwrap() {
        let start = [
            text(&list(&built_in["kinds"])[0]),
            text(&built_in["group"]),
            name,
        ];
        let row = table
            .lines()
            .find(|row| row.split_whitespace().take(3).eq(start));
        assert!(
            row.is_some_and(|row| row.contains("copies.yaml")),
            "the copy of {name} is not used:\n{table}"
        );
    }
}
