//! The flags of `kubectl get` that shape a table.

use crate::run::{precis, precis_with_input};

const WIDGETS: &str = r#"
{apiVersion: shop.example.com/v1, kind: Widget, metadata: {name: a, labels: {example.com/team: red, tier: web}}}
---
{apiVersion: shop.example.com/v1, kind: Widget, metadata: {name: "b\e[2J\nc"}, status: {phase: Failed}}
"#;

fn get(flags: &[&str]) -> Vec<String> {
    let text =
        precis_with_input(&[&["get", "--local", "-f", "-"], flags].concat(), WIDGETS).success();
    text.lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect()
}

#[test]
fn names_are_one_to_a_line_and_follow_the_filters() {
    assert_eq!(
        get(&["-o", "name", "--state", "Unknown"]),
        ["widget.shop.example.com/a"]
    );
    let all = get(&["-o", "name"]);
    assert!(all.len() == 2 && !all[1].contains('\x1b'), "{all:?}");
}

#[test]
fn labels_become_columns() {
    let table = get(&["-L", "example.com/team,absent", "-Ltier", "--show-labels"]);
    assert_eq!(
        table[..2],
        [
            "NAME STATE AGE TEAM ABSENT TIER LABELS REASON",
            "a Unknown red web example.com/team=red,tier=web"
        ]
    );
    assert!(table[2].contains("Failed <none>"), "{table:?}");
}

#[test]
fn an_unwell_row_brings_a_last_column_with_its_root_cause() {
    let file = "examples/crashing-part.yaml";
    let table = precis(&["get", "messagebus", "--local", "-f", file]).success();
    let lines: Vec<&str> = table.lines().collect();
    assert!(
        lines[0].ends_with("AGE   REASON") && lines[1].contains("OOMKilled"),
        "{table}"
    );
    // Having no status is no trouble, and a wide table has the whole message.
    assert_eq!(get(&["--state", "Unknown"])[0], "NAME STATE AGE");
    assert_eq!(get(&["-o", "wide"])[0], "NAME STATE AGE MESSAGE");
}

#[test]
fn a_reason_with_no_label_is_the_start_of_the_message() {
    let widget = format!(
        "{{apiVersion: example.com/v1, kind: Widget, metadata: {{name: a}},
          status: {{phase: Failed, message: 'disk is gone {}'}}}}",
        "and so on ".repeat(20)
    );
    let table = precis_with_input(&["get", "--local", "-f", "-"], widget).success();
    assert!(
        table.contains("disk is gone") && table.ends_with("...\n"),
        "{table}"
    );
}

#[test]
fn kubectls_short_names_work_on_files() {
    for (short_name, api_version, kind) in [
        ("pvc", "v1", "PersistentVolumeClaim"),
        ("pv", "v1", "PersistentVolume"),
        ("quota", "v1", "ResourceQuota"),
        ("sa", "v1", "ServiceAccount"),
        ("sc", "storage.k8s.io/v1", "StorageClass"),
        ("ing", "networking.k8s.io/v1", "Ingress"),
        ("pdb", "policy/v1", "PodDisruptionBudget"),
        ("hpa", "autoscaling/v2", "HorizontalPodAutoscaler"),
        ("crd", "apiextensions.k8s.io/v1", "CustomResourceDefinition"),
    ] {
        let object = format!("{{apiVersion: {api_version}, kind: {kind}, metadata: {{name: a}}}}");
        let args = ["get", short_name, "--local", "-f", "-", "-o", "json"];
        assert_eq!(precis_with_input(&args, object).items()[0]["kind"], kind);
    }
}
