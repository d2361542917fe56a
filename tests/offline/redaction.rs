//! Credentials stay out of summaries and snapshots, and a snapshot keeps only what its summary shows.

use std::fs;

use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::run::precis_with_input;

/// Runs on one Widget, with a Printer that has these fields and states.
fn run(printer: &Value, widget: &Value, output: &str) -> String {
    let mut spec = printer.clone();
    spec["match"] = json!({"group": "example.com", "kinds": ["Widget"]});
    let printer = json!({
        "apiVersion": "kubectl-precis.dev/v1alpha1", "kind": "Printer", "metadata": {"name": "w"}, "spec": spec,
    });
    let file = NamedTempFile::with_suffix(".yaml").unwrap();
    fs::write(&file, printer.to_string()).unwrap();
    let widget = json!({"apiVersion": "example.com/v1", "kind": "Widget", "metadata": {"name": "same"}, "spec": widget});
    let path = file.path().to_str().unwrap();
    let args = [
        "describe",
        "--local",
        "-f",
        "-",
        "--printers",
        path,
        "-o",
        output,
    ];
    precis_with_input(&args, widget.to_string()).success()
}

fn describe(input: &str) -> String {
    precis_with_input(&["describe", "--local", "-f", "-"], input).success()
}

#[test]
fn what_a_printer_quotes_is_masked_in_every_format() {
    let printer = json!({
        "states": [{"state": "Failed", "messageExpression": "self.spec.error", "nextExpression": "self.spec.error"}],
        "fields": [
            {"name": "Error", "jsonPath": ".spec.error"},
            {"name": "Cut", "expression": "self.spec.error.cut(20)"},
            {"name": "List", "expression": "[{'a': self.spec.error}]"},
            {"name": "Blocks", "each": ".spec.error", "titleExpression": "item", "fields": [{"name": "A", "expression": "1"}]},
        ],
    });
    let widget =
        json!({"error": "clone https://unseen-1234@git.example.com/a/b: the server said no"});
    for output in ["text", "wide", "json", "snapshot"] {
        let text = run(&printer, &widget, output);
        assert!(
            text.contains("https://***@git") && !text.contains("unseen"),
            "{text}"
        );
    }
}

#[test]
fn a_snapshot_keeps_the_values_that_are_shown_and_no_others() {
    let printer = json!({"fields": [
        {"name": "Token", "jsonPath": ".spec.a.token"},
        {"name": "Pin", "jsonPath": ".spec.pinPassword"},
        {"name": "Inner", "expression": "fromYaml(self.spec.values).a.token"},
        {"name": "Database", "jsonPath": ".spec.dsn"},
        {"name": "Runs", "jsonPath": ".spec.entrypoint"},
    ]});
    let widget = json!({
        "a": {"token": "shown-1"},
        "b": {"token": "unseen-1", "password": "same", "command": ["login", "unseen-2"]},
        "pinPassword": 1234,
        "values": "a:\n  token: shown-2\nb:\n  token: \"unseen-3\"\n",
        "dsn": "db://app:unseen-4@db",
        "entrypoint": "train --token unseen-5",
    });
    let snapshot = run(&printer, &widget, "snapshot");
    assert!(
        !snapshot.contains("unseen") && !snapshot.contains("password: same"),
        "{snapshot}"
    );
    let text = run(&printer, &widget, "text");
    assert!(
        text.contains("shown-1") && text.contains("shown-2"),
        "{text}"
    );
    assert_eq!(describe(&snapshot), text);
}

#[test]
fn a_value_that_is_only_measured_or_abridged_stays_masked() {
    let printer = json!({"fields": [
        {"name": "Length", "expression": "size(self.spec.password)"},
        {"name": "Start", "expression": "self.spec.token.substring(0, 4)"},
    ]});
    let widget = json!({"password": "unseen-1", "token": "abcd-unseen-2"});
    let snapshot = run(&printer, &widget, "snapshot");
    assert!(!snapshot.contains("unseen"), "{snapshot}");
}

#[test]
fn a_json_patch_is_shown_as_written() {
    let patch =
        "- {op: add, path: /a, value: '<% b %> $1 %s'}\n- op: add\n  path: /c\n  value: {{ d }}";
    let rules = json!([
        {"name": "a", "mutate": {"patchesJson6902": patch}},
        {"name": "b", "validate": {"pattern": {"data": {"sound": "aʔa"}}}},
    ]);
    let policy = json!({"apiVersion": "kyverno.io/v1", "kind": "ClusterPolicy", "metadata": {"name": "p"}, "spec": {"rules": rules}});
    let text = describe(&policy.to_string());
    for expected in ["add /a = <% b %> $1 %s", "add /c = {{d}}", "is aʔa"] {
        assert!(text.contains(expected), "{text}");
    }
}
