//! Our states against the verdicts that Argo CD's contributors gave real objects. `--nocapture` shows the figures.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::run::precis;

/// Before any of the objects was made, so that no certificate has expired and no wait has grown
/// too long since it was labelled.
const CLOCK: &str = "2000-01-01T00:00:00Z";

struct Case {
    file: String,
    object: Value,
    label: String,
}

fn cases() -> Vec<Case> {
    let table = fs::read_to_string(super::path("health/expected.tsv")).unwrap();
    let case = |row: &str| {
        let mut cells = row.split('\t');
        let (file, label) = (
            super::path(&format!("health/{}", cells.next()?)),
            cells.next()?.to_owned(),
        );
        let options =
            serde_saphyr::options! { duplicate_keys: serde_saphyr::DuplicateKeyPolicy::LastWins };
        let text = fs::read_to_string(&file).unwrap();
        let object = serde_saphyr::from_multiple_with_options::<Value>(&text, options)
            .unwrap()
            .remove(0);
        let has_status = object["status"]
            .as_object()
            .is_some_and(|status| !status.is_empty());
        (has_status && label != "Unknown" && label != "Missing").then_some(Case {
            file,
            object,
            label,
        })
    };
    table.lines().skip(1).filter_map(case).collect()
}

fn in_argos_words(state: &str) -> &str {
    match state {
        "Ready" | "Running" | "Finished" => "Healthy",
        "Progressing" | "Waiting" => "Progressing",
        "Failed" | "Blocked" => "Degraded",
        other => other,
    }
}

#[expect(clippy::print_stdout, reason = "the figures are for the docs")]
fn assert_targets(title: &str, cases: &[Case], flags: impl Fn(&Case) -> Vec<String>) {
    let (mut agreed, mut falsely_healthy) = (0, Vec::new());
    for case in cases {
        let flags = flags(case);
        let mut args = vec!["--local", "-f", &case.file, "--now", CLOCK, "-o", "json"];
        args.extend(flags.iter().map(String::as_str));
        let item = precis(&args).items().remove(0);
        let ours = in_argos_words(item["state"].as_str().unwrap());
        assert!(
            ours == "Healthy" || item["message"] != "",
            "{} gives no evidence",
            case.file
        );
        agreed += usize::from(ours == case.label);
        falsely_healthy
            .extend((ours == "Healthy" && case.label == "Degraded").then_some(&case.file));
    }
    let degraded = cases.iter().filter(|case| case.label == "Degraded").count();
    let groups: BTreeSet<&str> = cases.iter().map(group).collect();
    let percent = |part: usize, whole: usize| 100.0 * part as f64 / whole as f64;
    let (agreement, false_health) = (
        percent(agreed, cases.len()),
        percent(falsely_healthy.len(), degraded),
    );
    println!(
        "{title}: agrees on {agreed} of {} objects in {} groups ({agreement:.1}%), \
         and calls {} of {degraded} Degraded healthy ({false_health:.1}%)",
        cases.len(),
        groups.len(),
        falsely_healthy.len(),
    );
    assert!(agreement >= 75.0);
    assert!(false_health <= 2.0, "{falsely_healthy:#?}");
}

fn group(case: &Case) -> &str {
    case.object["apiVersion"]
        .as_str()
        .unwrap()
        .split_once('/')
        .map_or("", |(group, _)| group)
}

#[test]
#[ignore = "needs the corpus"]
fn the_product_agrees_with_argo_cd() {
    assert_targets("With the catalogue", &cases(), |_| Vec::new());
}

#[test]
#[ignore = "needs the corpus"]
fn the_generic_rule_alone_agrees_with_argo_cd() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("printer.json");
    // A Printer with no states wins over the built-in, and leaves the verdict to the generic rule.
    assert_targets("The generic rule alone", &cases(), |case| {
        let printer = json!({
            "apiVersion": "kubectl-precis.dev/v1alpha1",
            "kind": "Printer",
            "metadata": {"name": "stateless"},
            "spec": {"match": {"group": group(case), "kinds": [case.object["kind"]]}},
        });
        fs::write(&file, printer.to_string()).unwrap();
        vec!["--printers".to_owned(), file.display().to_string()]
    });
}
