use super::{Folder, printer};
use crate::run::precis;

const BACKUP: &str = "\
apiVersion: example.com/v1
kind: Backup
metadata: {name: nightly, creationTimestamp: '2025-12-30T00:00:00Z'}
spec: {schedule: daily}
";
const SCHEDULE: &str = "fields: [{name: Schedule, jsonPath: .spec.schedule}]";

#[test]
fn the_built_ins_print_what_their_samples_expect() {
    for project in std::fs::read_dir(format!("{}/printers", crate::run::ROOT)).unwrap() {
        let project = project.unwrap().path();
        if project.is_dir() && !project.ends_with("lib") {
            let samples = project.join("samples");
            let report = precis(&["printer", "test", samples.to_str().unwrap()]).success();
            assert!(report.ends_with(" passed, 0 failed\n"), "{report}");
        }
    }
}

#[test]
fn a_sample_fails_until_it_is_updated_and_again_when_it_changes() {
    let folder = Folder::with(&[
        ("t/printer.yaml", &printer(SCHEDULE)),
        ("t/deep/a.yaml", BACKUP),
    ]);
    let missing = folder.precis("printer test t");
    assert!(
        missing.code == 1 && missing.out.contains("t/deep/a.txt is missing"),
        "{missing:?}"
    );

    assert_eq!(
        folder.precis("printer test t --update").success(),
        "updated  t/deep/a.txt\n0 passed, 0 failed, 1 updated\n"
    );
    let expected = folder.read("t/deep/a.txt");
    assert!(
        expected.contains("2d old") && expected.contains("Schedule:  daily"),
        "{expected}"
    );
    folder.write("t/deep/a.txt", &expected.replace('\n', "\r\n"));
    assert_eq!(
        folder.precis("printer test t").success(),
        "ok       t/deep/a.yaml\n1 passed, 0 failed\n"
    );

    folder.write("t/deep/a.yaml", &BACKUP.replace("daily", "weekly"));
    let changed = folder.precis("printer test t");
    assert!(
        changed.code == 1
            && changed
                .out
                .contains("-Schedule:  daily\n    +Schedule:  weekly"),
        "{changed:?}"
    );
}

#[test]
fn a_comment_chooses_the_verb_and_the_flags() {
    let sample = format!(
        "# A table.\n# args: get backups --no-headers --now 2026-01-09T00:00:00Z\n{BACKUP}"
    );
    let folder = Folder::with(&[("t/a.yaml", &sample)]);
    folder.precis("printer test t --update").success();
    let table = folder.read("t/a.txt");
    assert!(
        table.starts_with("nightly") && table.contains("10d"),
        "{table}"
    );

    for (wrong, cause) in [
        ("--nope", "--nope"),
        ("serve", "describe or get"),
        ("-f x", "neither -f"),
        ("pods", "pods"),
    ] {
        folder.write("t/a.yaml", &format!("# args: {wrong}\n{BACKUP}"));
        let outcome = folder.precis("printer test t --update");
        assert!(
            outcome.code == 1 && outcome.out.contains(cause),
            "{outcome:?}"
        );
    }
}

#[test]
fn the_config_folder_is_not_used() {
    let folder = Folder::with(&[
        ("config/kubectl-precis/p.yaml", &printer(SCHEDULE)),
        ("t/a.yaml", BACKUP),
    ]);
    folder.precis("printer test t --update").success();
    assert!(!folder.read("t/a.txt").contains("Schedule:"));
    folder
        .precis("printer test t --update --printers config")
        .success();
    assert!(folder.read("t/a.txt").contains("Schedule:"));
}

#[test]
fn errors_are_never_accepted_as_expected_text() {
    for expression in ["self.spec.schedule + 1", "self.spec.schedule +"] {
        let broken = printer(&format!("fields: [{{name: A, expression: {expression}}}]"));
        let folder = Folder::with(&[("p.yaml", &broken), ("a.yaml", BACKUP), ("a.txt", "old")]);
        assert_eq!(folder.precis("printer test . --update").code, 1);
        assert_eq!(folder.read("a.txt"), "old");
    }
}

#[test]
fn an_error_counts_wherever_it_is_and_text_that_looks_like_one_does_not() {
    let bad = "self.spec.schedule + 1";
    for (spec, code) in [
        (format!("states: [{{when: {bad} > 0, state: Ready}}]"), 1),
        (
            format!("states: [{{when: 'true', state: Ready, messageExpression: {bad}}}]"),
            1,
        ),
        (
            format!("states: [{{when: 'true', state: Failed, nextExpression: {bad}}}]"),
            1,
        ),
        (
            format!(
                "fields: [{{name: A, each: .spec, titleExpression: {bad}, fields: [{{name: B, jsonPath: .schedule}}]}}]"
            ),
            1,
        ),
        (
            "fields: [{name: A, expression: \"'<error: quoted>'\"}]".to_owned(),
            0,
        ),
    ] {
        let folder = Folder::with(&[("p.yaml", &printer(&spec)), ("a.yaml", BACKUP)]);
        let outcome = folder.precis("printer test . --update");
        assert!(
            outcome.code == code && outcome.err.is_empty(),
            "{spec}: {outcome:?}"
        );
    }
}

#[test]
fn a_folder_without_samples_fails() {
    let outcome = Folder::with(&[("p.yaml", &printer(SCHEDULE))]).precis("printer test .");
    assert!(
        outcome.code == 1 && outcome.err.contains("no sample"),
        "{outcome:?}"
    );
}
