//! A validation rule gives the same result in a Printer as in the API server, except where the manual says so.

use serde_json::{Value, json};

use crate::harness::ControlPlane;

const RULES: &str = include_str!("fixtures/cel-rules.txt");
const CRD: &str = include_str!("fixtures/cel-crd.yaml");
const REFERENCE: &str = include_str!("../../docs/printers.md");

/// A rule, and what it gives on each side: `true`, `false` or `error`.
struct Case {
    rule: String,
    in_kubernetes: String,
    in_printer: String,
}

fn object() -> Value {
    json!({
        "apiVersion": "cel.example.com/v1", "kind": "Sample", "metadata": {"name": "a"},
        "spec": {
            "namespace": "lab", "max-age": 3, "example.com/team": "db", "a__b": 1, "memory": "2Gi",
            "limits": {"a": 1, "b": 2}, "ports": [{"port": 80}, {"port": 443}], "tags": ["b", "a"],
            "expires": "2026-01-01T00:00:00Z", "ratio": 2,
        },
    })
}

fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for line in RULES
        .lines()
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
    {
        let (result, rule) = match line.strip_prefix("error: ") {
            Some(rule) => ("error", rule),
            None => ("true", line),
        };
        cases.push(Case {
            rule: rule.to_owned(),
            in_kubernetes: result.to_owned(),
            in_printer: result.to_owned(),
        });
    }
    let (_, table) = REFERENCE
        .split_once("| Difference | Rule | Kubernetes | Printer |")
        .unwrap();
    for row in table.lines().skip(2).take_while(|row| !row.is_empty()) {
        let cells: Vec<&str> = row
            .split('|')
            .map(|cell| cell.trim().trim_matches('`'))
            .collect();
        cases.push(Case {
            rule: cells[2].to_owned(),
            in_kubernetes: cells[3].to_owned(),
            in_printer: cells[4].to_owned(),
        });
    }
    cases
}

fn label(number: usize) -> String {
    format!("<rule {number}>")
}

/// What the API server makes of each rule, when they are all rules of one CRD.
fn in_kubernetes(plane: &ControlPlane, cases: &[Case]) -> Vec<&'static str> {
    let mut rules = Vec::new();
    for (number, case) in cases.iter().enumerate() {
        rules.push(json!({"rule": case.rule, "message": label(number)}));
    }
    let crd = CRD.replace("RULES", &Value::from(rules).to_string());
    plane.admin.apply_crds(&crd);
    let created = plane
        .admin
        .request("POST", "/apis/cel.example.com/v1/samples", &object());
    let refusal = created.unwrap_err().to_string();
    let mut results = Vec::new();
    for number in 0..cases.len() {
        results.push(
            if refusal.contains(&format!("evaluating rule: {}", label(number))) {
                "error"
            } else if refusal.contains(&label(number)) {
                "false"
            } else {
                "true"
            },
        );
    }
    results
}

/// What each rule prints as a field, and the error if it fails.
fn in_printer(plane: &ControlPlane, cases: &[Case]) -> Vec<Value> {
    let mut fields = Vec::new();
    for (number, case) in cases.iter().enumerate() {
        fields.push(json!({"name": label(number), "expression": case.rule, "default": "absent"}));
    }
    let printer = json!({
        "apiVersion": "kubectl-precis.dev/v1alpha1", "kind": "Printer", "metadata": {"name": "rules"},
        "spec": {"match": {"group": "cel.example.com", "kinds": ["Sample"]}, "fields": fields},
    });
    let folder = plane.scratch();
    let (printers, objects) = (folder.join("rules.json"), folder.join("sample.json"));
    std::fs::write(&printers, printer.to_string()).unwrap();
    std::fs::write(&objects, object().to_string()).unwrap();
    let (printers, objects) = (printers.to_str().unwrap(), objects.to_str().unwrap());
    let output = plane.admin.precis(&[
        "--local",
        "-f",
        objects,
        "--printers",
        printers,
        "-o",
        "json",
    ]);
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let printed: Value = serde_json::from_slice(&output.stdout).unwrap();
    let fields = &printed["items"][0]["fields"];
    (0..cases.len())
        .map(|number| fields[label(number)].clone())
        .collect()
}

#[test]
fn rules_give_the_same_results_but_for_the_listed_differences() {
    let Some(plane) = ControlPlane::shared() else {
        return;
    };
    let cases = cases();
    let theirs = in_kubernetes(plane, &cases);
    let ours = in_printer(plane, &cases);
    let mut faults = Vec::new();
    for ((case, theirs), printed) in cases.iter().zip(theirs).zip(ours) {
        let ours = match &printed {
            Value::String(text) => text.clone(),
            Value::Object(_) => "error".to_owned(),
            other => other.to_string(),
        };
        if theirs != case.in_kubernetes || ours != case.in_printer {
            faults.push(format!(
                "{}\n  Kubernetes: {theirs}; Printer: {printed}",
                case.rule
            ));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
