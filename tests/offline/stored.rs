//! What users stored with each version of a format must open in every later release. The files never change.

use crate::run::precis;

#[track_caller]
fn assert_whole(text: &str) {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    for part in
        ["Waiting", "job/whisper-tune (4)", "2nd of 2", "Stored queue: RESEARCH", "NAME asr-eval", "main Cores: 4"]
    {
        assert!(words.contains(part), "no {part:?} in\n{text}");
    }
}

#[test]
fn a_v1alpha1_printer_opens() {
    let printer = "tests/offline/stored/printer-v1alpha1.yaml";
    assert_whole(
        &precis(&["--local", "-f", "examples/stuck-job.yaml", "job/asr-eval", "--printers", printer]).success(),
    );
}

#[test]
fn a_v1alpha1_snapshot_opens() {
    assert_whole(&precis(&["--local", "-f", "tests/offline/stored/snapshot-v1alpha1.yaml"]).success());
}
