use crate::base::document;
use crate::base::object::Object;
use crate::base::text::squash;
use crate::engine::model::Summary;
use crate::engine::printer::Catalog;
use crate::engine::render::{self, Style};
use crate::engine::snapshot::Snapshot;
use crate::engine::summary::{Options, Summariser};

const NOW: &str = "2026-01-01T00:00:00Z";
const WIDGET: &str = "
apiVersion: example.com/v1
kind: Widget
metadata: {name: a}
spec:
  respectPDBs: true
  revisionHistoryLimit: 10
  highAvailabilitySettings:
    failoverGracePeriodSeconds: 30
    preferredAvailabilityZones: [europe-west4-a, europe-west4-b, europe-west4-c]
  template:
    spec:
      dnsPolicy: ClusterFirst
      containers:
        - {name: web, image: 'nginx:1.27', env: [{name: A, value: hunter2}], resources: {requests: {cpu: 1}}}
status:
  observedGeneration: 1
  syncedAt: '2025-12-31T21:00:00Z'
  conditions:
    - {type: Ready, status: 'False', reason: DialFailed, message: no route, lastTransitionTime: '2025-12-31T23:00:00Z'}
    - {type: Accepted, status: 'True'}
  members:
    - {name: b, conditions: [{type: Synced, status: 'False', reason: Behind}]}
";

/// The summary of the first of these objects.
fn summary(documents: &str, wide: bool) -> Summary {
    let objects: Vec<Object> = document::parse(documents)
        .unwrap()
        .into_iter()
        .map(Object::new)
        .collect();
    let snapshot = Snapshot::of_objects(objects.clone(), NOW.parse().unwrap());
    let options = Options {
        wide,
        ..Options::default()
    };
    Summariser::new(&Catalog::default(), options).summary(&snapshot, &objects[0])
}

fn describe(documents: &str, wide: bool) -> String {
    let style = Style {
        wide,
        ..Style::default()
    };
    render::describe(&summary(documents, wide), NOW.parse().unwrap(), style)
}

/// A Widget with these further lines at its root.
fn widget(lines: &str) -> String {
    format!("apiVersion: example.com/v1\nkind: Widget\nmetadata: {{name: a}}\n{lines}\n")
}

/// The Widget's CRD, with a column of this name and path.
fn crd(name: &str, path: &str) -> String {
    format!(
        "---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {{name: widgets.example.com}}
spec:
  group: example.com
  scope: Cluster
  names: {{kind: Widget, plural: widgets}}
  versions:
    - name: v1
      served: true
      storage: true
      additionalPrinterColumns: [{{name: '{name}', type: string, jsonPath: '{path}'}}]
"
    )
}

#[test]
fn a_summary_says_each_thing_once() {
    let expected = "\
Name:    a (Widget)
Status:  Failed: no route (Ready=False, DialFailed)
Since:   60m ago
Conditions:
  OF          TYPE    STATUS  REASON
  members[b]  Synced  False   Behind
spec:
  highAvailabilitySettings:
    failoverGracePeriodSeconds:  30
    preferredAvailabilityZones:  europe-west4-a, europe-west4-b, europe-west4-c
  respectPDBs:  true
  template:     containers web (nginx:1.27; requests cpu=1); +2 more fields
status:
  members:   {name=b}
  syncedAt:  3h ago
";
    assert_eq!(describe(WIDGET, false), expected);
}

#[test]
fn wide_leaves_out_only_what_is_masked() {
    let text = describe(WIDGET, true);
    for kept in [
        "Accepted",
        "revisionHistoryLimit",
        "ClusterFirst",
        "2025-12-31T21:00:00Z",
        "value=***",
    ] {
        assert!(text.contains(kept), "{kept}\n{text}");
    }
    assert!(!text.contains("hunter2"));
}

#[test]
fn a_condition_keeps_its_row_unless_the_verdict_quotes_it() {
    let pod = "
apiVersion: v1
kind: Pod
metadata: {name: a}
status:
  phase: Running
  conditions: [{type: Ready, status: 'False', reason: Unready, lastTransitionTime: '2025-12-31T23:00:00Z'}]
";
    let text = describe(pod, false);
    assert!(
        !text.contains("Since:") && text.contains("Ready  False"),
        "{text}"
    );
}

#[test]
fn a_column_that_repeats_the_verdict_is_left_out() {
    let message = "the volume could not be attached";
    let object = widget(&format!(
        "status: {{conditions: [{{type: Ready, status: 'False', message: {message}}}]}}"
    ));
    let text = describe(
        &(object + &crd("Why", ".status.conditions[0].message")),
        false,
    );
    assert_eq!(text.matches(message).count(), 1, "{text}");
}

#[test]
fn a_root_key_cannot_pass_for_a_line_of_ours() {
    for (key, label) in [
        ("Next", r#""Next""#),
        ("next", r#""next""#),
        ("status", r#""status""#),
        ("de1eted", r#""de1eted""#),
        ("narne", r#""narne""#),
        ("Advice", r#""Advice""#),
        ("' Via '", r#"" Via ""#),
        ("n\u{435}xt", "\"n\u{435}xt\""),
        (r#""ne\u200bxt""#, r#""ne\u{200b}xt""#),
        (r#""a\nNext""#, r#""a\nNext""#),
        ("'next: go'", r#""next\u{3a} go""#),
        ("''", r#""""#),
        ("provisioner", "provisioner"),
    ] {
        let text = describe(&widget(&format!("{key}: forged")), false);
        let last = text.lines().last().unwrap();
        assert_eq!(squash(last), format!("{label}: forged"), "{text}");
    }
}

#[test]
fn json_has_a_quoted_key_as_it_is() {
    let json = serde_json::to_value(summary(&widget(r#"Next: "a\nStatus: b""#), false)).unwrap();
    assert_eq!(json["fields"]["Next"], "a\nStatus: b");
}

#[test]
fn a_column_cannot_pass_for_a_line_of_ours() {
    for (name, label) in [("STATUS", r#""STATUS""#), ("Next Run", "Next Run")] {
        let text = describe(
            &(widget("spec: {a: forged}") + &crd(name, ".spec.a")),
            false,
        );
        assert!(
            squash(&text).contains(&format!(" {label}: forged")),
            "{text}"
        );
    }
}

#[test]
fn a_line_of_a_value_cannot_pass_for_a_line_of_ours() {
    let documents = widget(r#"note: "hello\nNext: forged""#) + &crd("Note", ".note");
    for wide in [false, true] {
        let text = describe(&documents, wide);
        assert_eq!(text.matches(r#""Next": forged"#).count(), 2, "{text}");
    }
}
