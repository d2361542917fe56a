use super::{Folder, printer};
use crate::run::precis;

const CRDS: &str = include_str!("../../../examples/tutorial/crds.yaml");
const NIGHTLY: &str = include_str!("../../../examples/tutorial/nightly.yaml");

fn row<'a>(table: &'a str, kind: &str) -> Vec<&'a str> {
    let mut rows = table
        .lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>());
    rows.find(|row| row[0] == kind)
        .unwrap_or_else(|| panic!("{table}"))
}

#[test]
fn check_reports_the_mistakes_of_every_file_in_one_run() {
    let folder = Folder::with(&[
        (
            "p/a.yaml",
            &printer(
                "fields: []\nfields: [{name: A, expression: \"'é' + self.spec.scheduel + variables.x\"}]",
            ),
        ),
        (
            "p/deep/b.yaml",
            &printer("fields: [{name: A, jsonPath: .a[*].b}]"),
        ),
        ("crds/deep/crds.yaml", CRDS),
        ("crds/objects.yaml", NIGHTLY),
        ("crds/template.yaml", "a: {{ if }}: ["),
    ]);
    let outcome = folder.precis("printer check p --crd crds");
    for expected in [
        "given twice",
        "p/a.yaml:7:51",
        "unknown variable",
        "p/deep/b.yaml:6:",
        "in quotes",
        "4 errors, 0 notes",
    ] {
        assert!(
            outcome.out.contains(expected),
            "{expected}: {}",
            outcome.out
        );
    }
    assert!(
        outcome.code == 1 && outcome.err.contains("skipped crds/template.yaml"),
        "{outcome:?}"
    );
}

#[test]
fn a_printer_with_a_misspelt_kind_is_not_passed_over() {
    let folder = Folder::with(&[(
        "a.yaml",
        &printer("fields: []").replace("kind: Printer", "kind: printer"),
    )]);
    let outcome = folder.precis("printer check .");
    assert!(
        outcome.code == 1 && outcome.out.contains("must be Printer\n --> ./a.yaml:2:1"),
        "{outcome:?}"
    );
}

#[test]
fn check_lets_no_control_character_through() {
    let folder = Folder::with(&[
        (
            "p.yaml",
            &printer("fields: [{name: A, \"\\e[2J\": 1}] # \u{202e}"),
        ),
        ("c.yaml", CRDS),
    ]);
    let outcome = folder.precis("printer check p.yaml --crd c.yaml");
    assert!(
        outcome.code == 1 && !outcome.out.contains(['\u{1b}', '\u{202e}']),
        "{outcome:?}"
    );
}

#[test]
fn check_without_schemas_says_so() {
    let folder = Folder::with(&[
        (
            "p.yaml",
            &printer("fields: [{name: A, jsonPath: .spec.any}]"),
        ),
        ("o.yaml", NIGHTLY),
    ]);
    let alone = folder.precis("printer check p.yaml");
    assert!(alone.err.contains("--crd") && alone.success().ends_with("0 errors, 1 note\n"));
    let no_crd = folder.precis("printer check p.yaml --crd o.yaml");
    assert!(
        no_crd.code == 1 && no_crd.err.contains("holds no CustomResourceDefinition"),
        "{no_crd:?}"
    );
    assert_eq!(
        folder.precis("printer check p.yaml --context nowhere").code,
        1
    );
}

#[test]
fn the_built_ins_have_no_mistake_that_shows_without_a_schema() {
    assert!(
        precis(&["printer", "check", "printers"])
            .success()
            .contains(" 0 errors")
    );
}

#[test]
fn a_draft_survives_a_hostile_crd() {
    let crd = r#"
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  names: {kind: Backup, plural: backups}
  versions:
    - name: v1
      additionalPrinterColumns:
        - {name: "No", type: string, jsonPath: ".spec['a.b: \"c\"']"}
        - {name: Gone, type: string, jsonPath: ".spec.gone\nkind: x"}
      schema:
        openAPIV3Schema:
          properties:
            spec:
              properties:
                'a.b: "c"': {type: string, description: "one\nkind: \e[2J two"}
                in: {properties: {my-keyRef: {properties: {name: {type: string}}}}}
                password: {type: string}
"#;
    let object = r#"{apiVersion: example.com/v1, kind: Backup, metadata: {name: a},
        spec: {'a.b: "c"': seen, in: {my-keyRef: {name: named}}, password: hunter2}}"#;
    let folder = Folder::with(&[("crd.yaml", crd), ("o.yaml", object)]);
    let draft = folder.precis("printer new --crd crd.yaml").success();
    assert!(
        !draft.contains('\u{1b}') && draft.contains("# - {name: Gone"),
        "{draft}"
    );
    folder.write("p.yaml", &draft);
    assert_eq!(
        folder
            .precis("printer check p.yaml --crd crd.yaml")
            .success(),
        "1 Printer checked: 0 errors, 0 notes\n"
    );
    let summary = folder
        .precis("--local -f o.yaml --printers p.yaml")
        .success();
    assert!(
        summary.contains("seen") && summary.contains("named") && !summary.contains("hunter2"),
        "{summary}"
    );
}

#[test]
fn a_draft_is_short_and_has_no_column_that_the_server_published() {
    let knobs = ('a'..='z').map(|letter| format!("{letter}Knob: {{type: string}}"));
    let crd = format!(
        "
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
spec:
  group: example.com
  names: {{kind: Backup, plural: backups}}
  versions:
    - name: v1
      additionalPrinterColumns:
        - {{name: Own, type: string, jsonPath: .spec.version}}
        - {{name: Ours, type: string, jsonPath: .spec.aKnob, description: Added by kubectl-precis.}}
      schema:
        openAPIV3Schema:
          properties:
            spec:
              properties: {{{}, logFormat: {{type: string}}, version: {{type: string}}}}
",
        Vec::from_iter(knobs).join(", ")
    );
    let folder = Folder::with(&[("crd.yaml", &crd)]);
    let draft = folder.precis("printer new --crd crd.yaml").success();
    assert!(draft.lines().count() <= 30, "{draft}");
    assert!(
        draft.contains("name: Own,") && !draft.contains("Ours"),
        "{draft}"
    );
    assert!(
        draft.contains("  fields:\n    - {name: Version,"),
        "{draft}"
    );
    assert!(!draft.contains(".spec.logFormat"), "{draft}");
}

#[test]
fn new_asks_which_of_several_kinds() {
    let outcome = Folder::with(&[("c.yaml", CRDS)]).precis("printer new --crd c.yaml");
    assert!(
        outcome.code == 2
            && outcome
                .err
                .contains("backups.example.com or stores.example.com"),
        "{outcome:?}"
    );
}

#[test]
fn list_shows_the_winner_and_what_it_overrides() {
    let mine = printer("fields: []").replace("name: backups", "name: mine");
    let folder = Folder::with(&[
        ("config/kubectl-precis/p.yaml", &printer("fields: []")),
        ("mine.yaml", &mine),
    ]);
    let table = folder.precis("printer list --printers mine.yaml").success();
    assert_eq!(
        row(&table, "Backup")[..5],
        ["Backup", "example.com", "mine", "mine.yaml", "backups"]
    );
    assert_eq!(
        row(&table, "ClusterPolicy")[2..4],
        ["clusterpolicies.kyverno.io", "built-in"]
    );

    folder.write(
        "mine.yaml",
        &mine.replace("[Backup]", "[Backup], versions: [v2]"),
    );
    let table = folder.precis("printer list --printers mine.yaml").success();
    assert!(
        table
            .lines()
            .any(|line| line.contains("example.com/v2") && line.contains("mine.yaml")),
        "{table}"
    );
}

#[test]
fn show_prints_a_printer_as_it_was_written() {
    let built_in = include_str!("../../../printers/kyverno/clusterpolicies.kyverno.io.yaml");
    for word in ["clusterpolicies.kyverno.io", "cpol", "ClusterPolicy"] {
        assert_eq!(precis(&["printer", "show", word]).success(), built_in);
    }
    let own = printer("fields: [] # kept");
    let folder = Folder::with(&[("p.yaml", &format!("{NIGHTLY}---\n{own}"))]);
    assert_eq!(
        folder
            .precis("printer show backup --printers p.yaml")
            .success(),
        own
    );
    assert!(
        folder
            .precis("printer show ClusterPolcy")
            .err
            .contains("did you mean \"ClusterPolicy\"")
    );
}

#[test]
fn a_few_lines_change_a_built_in() {
    let extension = "apiVersion: kubectl-precis.dev/v1alpha1\nkind: Printer\nmetadata: {name: mine}\nspec:\n  \
        extends: clusterpolicies.kyverno.io\n  hide: [Match]\n  \
        fields: [{name: Owner, jsonPath: .metadata.labels.owner, default: nobody, before: Rules}]\n";
    let policy = include_str!("../../../examples/require-labels.yaml");
    let folder = Folder::with(&[("p.yaml", extension), ("o.yaml", policy)]);
    assert!(
        folder
            .precis("--local -f o.yaml")
            .success()
            .contains("Match:")
    );
    let summary = folder
        .precis("--local -f o.yaml --printers p.yaml")
        .success();
    assert!(
        summary.contains("nobody\nRules:") && !summary.contains("Match:"),
        "{summary}"
    );
}

#[test]
fn the_schema_is_whole() {
    let text = precis(&["printer", "schema"]).success();
    let schema: serde_json::Value = serde_json::from_str(&text).unwrap();
    assert_eq!(schema["properties"]["spec"]["additionalProperties"], false);
    let references: Vec<&str> = text
        .split("\"$ref\": \"#")
        .skip(1)
        .map(|rest| rest.split('"').next().unwrap())
        .collect();
    assert!(
        !references.is_empty()
            && references
                .iter()
                .all(|pointer| schema.pointer(pointer).is_some())
    );
}
