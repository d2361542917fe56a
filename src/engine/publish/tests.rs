use super::*;
use crate::base::document;
use crate::base::value::value;
use crate::engine::printer::{Catalog, Definition, Origin, Rank};

const HEAD: &str = "apiVersion: kubectl-precis.dev/v1alpha1
kind: Printer
metadata: {name: p}
spec:
  match: {group: example.com, kinds: [Backup]}
  publish: {summary: true, columns: true}
  functions: [{name: phase, expression: self.status.phase}]
  related: [{name: stores, kind: Store}]
  variables:
    - {name: phase, expression: 'self.?status.phase.orValue(\"New\")'}
    - {name: loud, expression: variables.phase.upperAscii()}
";

fn printer(spec: &str) -> Arc<Printer> {
    let document = document::parse(&format!("{HEAD}{spec}")).unwrap().remove(0);
    Catalog::default()
        .compile(&Definition::new(
            document,
            Origin {
                rank: Rank::Cluster,
                file: None,
            },
        ))
        .unwrap()
}

fn every_kind_of(group: &str) -> Match {
    Match::read(&value!({"group": group, "kinds": ["*"]}))
}

fn publication(spec: &str) -> Publication {
    Publication::of(&printer(spec), &every_kind_of("example.com"))
        .unwrap()
        .unwrap()
}

fn backup(spec: Value) -> Value {
    let metadata = value!({"name": "a", "uid": "1", "creationTimestamp": "2026-01-01T00:00:00Z"});
    value!({"kind": "Backup", "metadata": metadata, "spec": spec, "status": {"phase": "Done"}})
}

/// The summary's lines, without the footnote.
fn summary(spec: &str, object: &Value) -> Vec<String> {
    let stamps = publication(spec).stamps(object);
    let lines: Vec<String> = stamps[SUMMARY].lines().map(str::to_owned).collect();
    lines[..lines.len() - 1].to_vec()
}

/// How a single column is published, or why not.
fn judged(column: &str) -> String {
    match &columns(&printer(&format!("  columns: [{column}]")))[0].1 {
        Ok(column) => format!("{} {}", column.openapi_type, column.json_path),
        Err(skip) => skip.to_string(),
    }
}

#[test]
fn credentials_are_masked_in_stamps() {
    let spec = "  columns: [{name: A, expression: self.spec.url}]";
    let object = backup(value!({"url": "https://t0ken@host/a?sig=abc"}));
    let stamps = publication(spec).stamps(&object);
    assert_eq!(stamps.len(), 2);
    for text in stamps.values() {
        assert!(text.contains("https://***@host/a?sig=***"), "{text}");
    }
}

#[test]
fn what_could_go_stale_is_left_out_with_its_default() {
    let fields = r#"  fields:
    - {name: Kept, jsonPath: .spec.plan}
    - {name: Fallback, expression: "known(variables.loud) ? variables.loud : self.metadata.name"}
    - {name: A, jsonPath: .status.missing, default: wrong}
    - {name: B, expression: variables.loud}
    - {name: C, expression: phase()}
    - {name: D, expression: size(related.stores)}
    - {name: E, expression: string(now)}
    - {name: F, jsonPath: .spec.expires, type: date}
    - {name: G, jsonPath: .metadata.uid, default: wrong}
    - {name: H, jsonPath: .spec.plan, when: "!has(self.status.phase)"}
    - {name: I, expression: "condition(self, 'Ready').?status.orValue('wrong')"}
    - {name: J, jsonPath: ..phase, default: wrong}
    - {name: K, each: '.status.parts[*]', default: wrong, fields: [{name: L, jsonPath: .a}]}
    - {name: Parts, each: '.spec.parts[*]', columns: [{name: Status, jsonPath: .status}]}
"#;
    let object = backup(
        value!({"plan": "daily", "expires": "2030-01-01T00:00:00Z", "parts": [{"status": "on"}]}),
    );
    assert_eq!(
        summary(fields, &object),
        [
            "Kept:      daily",
            "Fallback:  a",
            "Parts:",
            "  STATUS",
            "  on"
        ]
    );
}

#[test]
fn nothing_is_said_of_an_object_that_could_not_be_read() {
    let publication =
        publication("  fields: [{name: Rules, jsonPath: .spec.rules, default: none}]");
    assert!(publication.stamps(&backup(value!({})))[SUMMARY].starts_with("Rules:  none"));
    assert_eq!(publication.stamps(&Value::Null), Stamps::new());
}

#[test]
fn stamps_do_not_feed_on_themselves_or_on_bookkeeping() {
    let publication = publication("  fields: [{name: Notes, jsonPath: .metadata.annotations}]");
    let annotated = |annotations: Value| value!({"metadata": {"annotations": annotations}});
    let first = publication.stamps(&annotated(value!({"a": "b"})));
    let applied = "kubectl.kubernetes.io/last-applied-configuration";
    assert_eq!(
        publication.stamps(&annotated(
            value!({"a": "b", SUMMARY: first[SUMMARY], applied: "{}"})
        )),
        first
    );
    assert!(first[SUMMARY].starts_with("Notes:  a=b\n"));
    assert_eq!(
        inputs(&annotated(value!({SUMMARY: "old"}))),
        inputs(&value!({"metadata": {"generation": 2}}))
    );
}

#[test]
fn a_summary_is_small_safe_and_free_of_variables() {
    let spec = "  fields: [{name: Says, jsonPath: .spec.says, type: lines, limit: 500}]
  columns: [{name: Says, expression: 'self.spec.says[0]'}]";
    let mut says = vec!["{{ request.user }} \u{1b}[2J{{".to_owned()];
    says.extend((1..100).map(|n| n.to_string()));
    let object = backup(value!({"says": says}));

    let lines = summary(spec, &object);
    assert_eq!(lines[0], "Says:  <request.user> \\u{1b}[2J<");
    assert_eq!(lines[40..], ["... and 60 lines more"]);
    assert_eq!(
        publication(spec).stamps(&object)["kubectl-precis.dev/column.says"],
        "<request.user> \\u{1b}[2J<"
    );
    let wide = backup(value!({"says": vec!["日".repeat(1000); 50]}));
    assert!(publication(spec).stamps(&wide)[SUMMARY].len() < 4200);
}

#[test]
fn simple_paths_are_left_to_the_api_server() {
    for (column, expected) in [
        (
            "jsonPath: .status.count, type: integer",
            "integer .status.count",
        ),
        (
            "jsonPath: \"$.metadata.labels['a.io/b']\", type: integer",
            r"string .metadata.labels.a\.io/b",
        ),
        (
            "jsonPath: \".status.conditions[?@.type=='Ready'].status\"",
            r#"string .status.conditions[?(@.type=="Ready")].status"#,
        ),
        (
            "jsonPath: '.status.runs[-1].at', type: age",
            "date .status.runs[-1:].at",
        ),
        (
            "jsonPath: .status.expires, type: date",
            "string .status.expires",
        ),
    ] {
        assert_eq!(judged(&format!("{{name: X, {column}}}")), expected);
    }
}

#[test]
fn other_columns_are_computed_unless_they_would_go_stale() {
    let computed = r"string .metadata.annotations.kubectl-precis\.dev/column\.x";
    for (column, expected) in [
        ("jsonPath: '.spec.hosts[*]'", computed),
        ("jsonPath: \".spec['a b']\"", computed),
        ("expression: size(self.spec.parts), type: integer", computed),
        (
            "jsonPath: '.status.hosts[*]'",
            "first match of a simple path), and would go stale because it reads the status",
        ),
        (
            "jsonPath: \".status.parts[?@.ok==true].name\"",
            "first match",
        ),
        (
            "jsonPath: '.spec.parts[?@.name==$.status.last].size'",
            "uses the whole object",
        ),
        (
            "jsonPath: .status.size, type: bytes",
            "kubectl has no such type",
        ),
        (
            "jsonPath: .status.size, default: 0",
            "no `default` or `when`",
        ),
        ("expression: variables.loud", "reads the status"),
        ("expression: size(related.stores)", "reads related objects"),
        ("expression: relative(self.spec.at)", "reads the clock"),
        (
            "expression: self.metadata.generation",
            "metadata that the API server sets",
        ),
    ] {
        let judged = judged(&format!("{{name: X, {column}}}"));
        assert!(judged.contains(expected), "{column}: {judged}");
    }
}

#[test]
fn any_heading_gives_a_valid_key_or_is_skipped() {
    let headings = ["Run At", "run-at", "大小", "RUN AT", "Name", "", "a\\eb"];
    let columns =
        headings.map(|name| format!("{{name: \"{name}\", expression: self.spec.at, type: age}}"));
    let publication = publication(&format!("  columns: [{}]", columns.join(", ")));

    let stamps = publication.stamps(&backup(value!({"at": "2026-01-01T00:00:00Z"})));
    let keys: Vec<_> = stamps
        .keys()
        .filter_map(|key| key.strip_prefix(COLUMN_PREFIX))
        .collect();
    assert_eq!(keys, ["at_1", "at_2", "run-at"]);
    assert_eq!(
        stamps["kubectl-precis.dev/column.run-at"],
        "2026-01-01T00:00:00Z"
    );
    let skipped: Vec<_> = publication.skipped.iter().map(|(_, why)| *why).collect();
    assert_eq!(
        skipped,
        [Skip::Taken, Skip::Taken, Skip::Heading, Skip::Heading]
    );
}

#[test]
fn a_crd_keeps_its_columns_and_its_age() {
    let published =
        publication("  columns: [{name: Plan, jsonPath: .spec.plan}, {name: Size, jsonPath: .a}]")
            .columns;
    let names = |columns: &[Value]| {
        columns
            .iter()
            .map(|column| column["name"].clone())
            .collect::<Value>()
    };
    let own = [value!({"name": "SIZE"}), value!({"name": "Age"})];

    for (own, expected) in [
        (&own[..], value!(["SIZE", "Plan", "Age"])),
        (&[], value!(["Plan", "Size", "Age"])),
    ] {
        let injected = crd::inject(own, &published);
        assert_eq!(names(&injected), expected);
        assert_eq!(crd::inject(&injected, &published), injected);
        assert_eq!(crd::inject(&injected, &[]), own);
    }
}

#[test]
fn the_guard_reserves_the_same_groups() {
    let guard = document::parse(include_str!("../../../manifests/guard.yaml"))
        .unwrap()
        .remove(0);
    let variables = guard.at("spec.variables").list();
    let reserved = variables
        .iter()
        .find(|variable| variable["name"].str() == "reservedGroups")
        .unwrap();
    let groups: Vec<_> = reserved["expression"]
        .str()
        .split('\'')
        .skip(1)
        .step_by(2)
        .collect();

    assert_eq!(groups, RESERVED_GROUPS);
    assert!(
        groups
            .iter()
            .all(|group| Publication::of(&printer(""), &every_kind_of(group)).is_err())
    );
}

#[test]
fn a_match_that_could_take_in_a_reserved_group_publishes_nothing() {
    let by_category = Match::read(&value!({"group": "example.com", "categories": ["all"]}));
    for matches in [every_kind_of("*.k8s.io"), by_category] {
        let refusal = Publication::of(&printer(""), &matches).unwrap_err();
        assert_eq!(refusal, Refusal::OpenEnded);
    }
}
