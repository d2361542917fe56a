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
  members:   [{name=b}]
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

/// The lines below the verdict, with single spaces.
fn lines(documents: &str) -> Vec<String> {
    let text = describe(documents, false);
    let below = text.lines().skip_while(|line| !line.starts_with('s'));
    below.map(squash).collect()
}

fn fields(documents: &str) -> serde_json::Value {
    serde_json::to_value(summary(documents, false)).unwrap()["fields"].clone()
}

/// The Widget's CRD, with these properties in the schema of its spec.
fn crd_with_spec(properties: &str) -> String {
    let schema = format!("{{properties: {{spec: {{properties: {properties}}}}}}}");
    crd("Gone", ".gone") + &format!("      schema: {{openAPIV3Schema: {schema}}}\n")
}

#[test]
fn a_large_spec_keeps_what_matters_and_names_the_rest() {
    let knobs = Vec::from_iter(('a'..='t').map(|letter| format!("{letter}Knob: 1")));
    let spec = format!(
        "spec: {{{}, logFormat: json, version: v3, storage: 5Gi}}",
        knobs.join(", ")
    );
    let lines = lines(&widget(&spec));
    assert_eq!(
        lines[lines.len() - 3..],
        [
            "storage: 5Gi",
            "version: v3",
            "+5 more: logFormat, qKnob, rKnob, sKnob, tKnob"
        ]
    );
    assert_eq!(fields(&widget(&spec))["spec"]["logFormat"], "json");
}

#[test]
fn a_large_status_keeps_what_is_abnormal() {
    let sizes = Vec::from_iter(('a'..='t').map(|letter| format!("{letter}Size: 1")));
    let status = format!("status: {{{}, zpool: faulted}}", sizes.join(", "));
    assert!(lines(&widget(&status)).contains(&"zpool: faulted".to_owned()));
}

#[test]
fn a_command_that_text_leaves_out_is_masked_for_scripts() {
    let sizes = Vec::from_iter(('a'..='t').map(|letter| format!("{letter}Size: 1")));
    let spec = format!("spec: {{{}, args: [login, hunter2]}}", sizes.join(", "));
    assert_eq!(fields(&widget(&spec))["spec"]["args"][1], "***");
}

const WITH_DEFAULTS: &str = "spec: {interval: 30s, retries: 5, tls: {verify: true}, \
    ports: [{id: 1, via: TCP, weight: 1}, {id: 2, via: TCP, weight: 9}]}";
const DEFAULTS: &str = "{interval: {default: 30s}, retries: {default: 3}, \
    tls: {description: How to connect, properties: {verify: {default: true}}}, \
    ports: {items: {properties: {via: {default: TCP}, weight: {default: 1}}}}}";

#[test]
fn defaults_are_named_and_not_shown() {
    let documents = widget(WITH_DEFAULTS) + &crd_with_spec(DEFAULTS);
    assert_eq!(
        lines(&documents),
        [
            "spec:",
            "ports: [{id=1, weight=1}, {id=2, weight=9}]",
            "retries: 5",
            "tls.verify: true",
            "+1 at the default: interval"
        ]
    );
    assert_eq!(fields(&documents)["spec"]["interval"], "30s");
    assert!(describe(&documents, true).contains("30s"));
}

#[test]
fn a_snapshot_keeps_the_defaults_and_no_more_of_the_schema() {
    let documents = widget(WITH_DEFAULTS) + &crd_with_spec(DEFAULTS);
    let objects = Vec::from_iter(
        document::parse(&documents)
            .unwrap()
            .into_iter()
            .map(Object::new),
    );
    let schema = objects[1]["spec"]["versions"].list()[0].at("schema.openAPIV3Schema");
    let kept = super::only_defaults(schema);
    let without = |schema| super::defaults::without_defaults(&objects[0], schema);
    assert_eq!(without(&kept), without(schema));
    assert!(!kept.to_string().contains("How to connect"));
}

#[test]
fn like_maps_make_a_table_with_the_failing_rows_first() {
    let expected = [
        "status:",
        "disks:",
        "NAME STATE",
        "c Failed",
        "a Online",
        "b Online",
    ];
    let list = "status: {disks: [{name: a, state: Online}, {name: b, state: Online}, {name: c, state: Failed}]}";
    assert_eq!(lines(&widget(list)), expected);
    assert_eq!(fields(&widget(list))["status"]["disks"][0]["name"], "a");

    let healthy = Vec::from_iter((0..40).map(|number| format!("d{number}: {{state: Online}}")));
    let map = format!(
        "status: {{disks: {{{}, z: {{state: Failed}}}}}}",
        healthy.join(", ")
    );
    let lines = lines(&widget(&map));
    assert_eq!(lines[2..4], ["(KEY) STATE", "z Failed"]);
    assert_eq!(lines.last().unwrap(), "+20 more");
}

#[test]
fn empty_things_stay_apart() {
    for (spec, line) in [
        ("{rules: [{}]}", "rules: [{}]"),
        ("{rules: {}}", "rules: {}"),
        ("{rules: []}", "rules: []"),
        ("{}", "spec: {}"),
        ("{rules: [{a: 1, b: 1}, {a: 2, b: 2}, {}]}", "rules[2]: {}"),
    ] {
        let lines = lines(&widget(&format!("spec: {spec}")));
        assert_eq!(lines.last().unwrap(), line);
    }
}

#[test]
fn code_keeps_its_line_breaks() {
    let text = describe(&widget(r#"spec: {run: "if a; then\n  b\nfi\n"}"#), false);
    assert!(
        text.ends_with("  run:  if a; then\n          b\n        fi\n"),
        "{text}"
    );
    let long = widget(&format!(r#"spec: {{run: "{}"}}"#, r"step\n".repeat(100)));
    assert_eq!(lines(&long).last().unwrap(), "... (+77 lines)");
}

#[test]
fn a_blob_takes_a_few_words() {
    use base64::Engine;
    let mut parameters = rcgen::CertificateParams::default();
    parameters
        .distinguished_name
        .push(rcgen::DnType::CommonName, "shop");
    parameters.not_after = rcgen::date_time_ymd(2026, 1, 31);
    let key = rcgen::KeyPair::generate().unwrap();
    let pem = parameters.self_signed(&key).unwrap().pem();
    let encode = |bytes: &[u8]| base64::engine::general_purpose::STANDARD.encode(bytes);
    for (text, words) in [
        (pem.clone(), "<certificate for shop, expires in 30d>"),
        (
            encode(pem.repeat(2).as_bytes()),
            "<certificate for shop, expires in 30d; 1 more block>",
        ),
        (encode(&[7; 2048]), "<2Ki of base64>"),
    ] {
        let lines = lines(&widget(&format!("spec: {{trust: {text:?}}}")));
        assert_eq!(lines[1], format!("trust: {words}"));
    }
}
