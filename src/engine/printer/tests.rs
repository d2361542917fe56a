use std::collections::BTreeSet;
use std::sync::Arc;

use super::*;
use crate::base::document;
use crate::base::object::GroupKind;
use crate::engine::snapshot::{Resource, Types};

const HEAD: &str = "apiVersion: kubectl-precis.dev/v1alpha1\nkind: Printer\n";
const MATCH: &str = "  match: {group: example.com, kinds: [Backup]}\n";

fn definition(rank: Rank, name: &str, spec: &str) -> Arc<Definition> {
    let text = format!("{HEAD}metadata: {{name: {name}}}\nspec:\n{spec}");
    let document = document::parse(&text).unwrap().remove(0);
    Definition::new(
        document,
        Origin {
            rank,
            file: Some(("p.yaml".to_owned(), text.into())),
        },
    )
}

fn problems(spec: &str) -> Vec<String> {
    let definition = definition(Rank::Flag, "p", &format!("{MATCH}{spec}"));
    let problems = Catalog::default().compile(&definition).unwrap_err();
    problems.iter().map(Problem::to_string).collect()
}

fn winner(definitions: Vec<Arc<Definition>>) -> Arc<Printer> {
    Catalog::new(definitions)
        .printer_for(&GroupKind::new("example.com", "Backup"), "v1")
        .unwrap()
}

#[test]
fn every_mistake_names_its_file_field_and_position() {
    let spec = r#"  fields:
    - {name: A, jsonPath: .a, limt: 1}
    - {name: B, jsonPath: ".b[?(@.c=]", type: dates}
    - name: C
      expression: >-
        self.a +
        slef.b
"#;
    let expected = [
        r#"p.yaml:7:31: Printer p: spec.fields[0].limt: unknown key "limt"; did you mean "limit"?"#,
        r#"p.yaml:8:41: Printer p: spec.fields[1].type: unknown value "dates"; did you mean "date"?"#,
        "p.yaml:8:36: Printer p: spec.fields[1].jsonPath at character 9: JSONPath syntax: unexpected '='",
        r#"p.yaml:12:9: Printer p: spec.fields[2].expression at character 10: unknown name "slef"; did you mean "self"?"#,
    ];
    assert_eq!(problems(spec), expected);
}

#[test]
fn nothing_can_recurse() {
    let cases = [
        (
            "  functions: [{name: f, expression: 'f()'}]\n",
            "unknown function \"f\"",
        ),
        (
            "  variables: [{name: a, expression: variables.a}]\n",
            "unknown variable \"a\"",
        ),
        (
            "  functions: [{name: f, expression: variables.a}]\n  variables: [{name: a, expression: 'f()'}]\n",
            "unknown variable \"a\"",
        ),
        (
            "  related: [{name: r, kind: K, refs: variables.a}]\n  variables: [{name: a, expression: related.r}]\n",
            "may build only on earlier entries",
        ),
    ];
    for (spec, cause) in cases {
        assert!(problems(spec)[0].contains(cause), "{:?}", problems(spec));
    }
}

#[test]
fn lookups_go_three_rounds_deep() {
    let entry = |n: usize| {
        format!(
            "    - {{name: r{n}, kind: K, ownedBy: related.r{}}}\n",
            n - 1
        )
    };
    let spec = format!(
        "  related:\n    - {{name: r1, kind: K}}\n{}",
        (2..=4).map(entry).collect::<String>()
    );
    assert_eq!(
        problems(&spec),
        ["p.yaml:10:7: Printer p: spec.related[3]: is 4 lookups deep; the limit is 3"]
    );
}

#[test]
fn the_first_that_compiles_wins() {
    let broken = definition(
        Rank::Flag,
        "broken",
        &format!("{MATCH}  fields: [{{name: A}}]\n"),
    );
    let other_version = definition(
        Rank::Flag,
        "v2",
        "  match: {group: example.com, kinds: [Backup], versions: [v2]}\n",
    );
    let cluster = |name| definition(Rank::Cluster, name, MATCH);
    assert_eq!(
        winner(vec![cluster("b"), cluster("a"), broken, other_version]).name(),
        "a"
    );
    assert_eq!(
        winner(vec![cluster("a"), definition(Rank::Config, "mine", MATCH)]).name(),
        "mine"
    );
}

#[test]
fn the_most_exact_match_wins_whatever_its_source() {
    let mut most_exact_first = vec![
        "{group: example.com, kinds: [Backup]}",
        "{group: '*.com', kinds: [Backup]}",
        "{group: example.com, kinds: ['*', 'Back*']}",
        "{group: example.com, categories: [copies]}",
        "{group: example.com, kinds: ['*']}",
        "{categories: [other, copies]}",
        "{group: '*.com', kinds: ['*']}",
        "{group: '*', kinds: ['*']}",
    ];
    let never = [
        "{group: example.com, kinds: [Backup], categories: [other]}",
        "{group: example.com, kinds: ['Backup*s']}",
        "{kinds: ['*']}",
    ];
    let kind = GroupKind::new("example.com", "Backup");
    let mut types = Types::default();
    types.resources.push(Resource {
        kind: kind.clone(),
        categories: vec!["copies".to_owned()],
        ..Resource::default()
    });
    while !most_exact_first.is_empty() {
        let best = most_exact_first.remove(0);
        let mut definitions = vec![definition(
            Rank::Cluster,
            "best",
            &format!("  match: {best}\n"),
        )];
        for other in most_exact_first.iter().chain(&never) {
            definitions.push(definition(
                Rank::Flag,
                "other",
                &format!("  match: {other}\n"),
            ));
        }
        let catalog = Catalog::new(definitions).with_types(&types);
        assert_eq!(
            catalog.printer_for(&kind, "v1").unwrap().name(),
            "best",
            "{best}"
        );
    }
}

#[test]
fn a_wildcard_takes_no_kind_from_a_built_in() {
    let all = definition(Rank::Flag, "all", "  match: {group: batch, kinds: ['*']}\n");
    let catalog = Catalog::new(vec![all]);
    for (kind, name) in [("Job", "jobs.batch"), ("Other", "all")] {
        let printer = catalog.printer_for(&GroupKind::new("batch", kind), "v1");
        assert_eq!(printer.unwrap().name(), name);
    }
}

#[test]
fn extends_replaces_adds_and_hides() {
    let fields =
        "  fields: [{name: A, jsonPath: .a}, {name: B, jsonPath: .b}, {name: C, jsonPath: .c}]\n";
    let base = definition(Rank::Cluster, "base", &format!("{MATCH}{fields}"));
    let changes = "  extends: base\n  hide: [B]\n  fields: [{name: D, jsonPath: .d}, {name: A, jsonPath: .z, priority: 1}]\n";
    let printer = winner(vec![base, definition(Rank::Flag, "mine", changes)]);
    let fields: Vec<_> = printer
        .fields
        .iter()
        .map(|field| (field.name.as_str(), field.wide_only))
        .collect();
    assert_eq!(fields, [("A", true), ("C", false), ("D", false)]);
}

#[test]
fn an_extension_places_its_entries_and_ignores_the_case_of_headings() {
    let columns = "  columns: [{name: Ready, jsonPath: .a}, {name: Size, jsonPath: .b}]\n";
    let base = || definition(Rank::Cluster, "base", &format!("{MATCH}{columns}"));
    let changes = "  extends: base\n  columns: [{name: Team, jsonPath: .c, before: size}, {name: READY, jsonPath: .d}]\n";
    let printer = winner(vec![base(), definition(Rank::Flag, "mine", changes)]);
    assert_eq!(
        printer
            .columns
            .iter()
            .map(|column| &column.name)
            .collect::<Vec<_>>(),
        ["READY", "Team", "Size"]
    );

    for (wrong, hint) in [
        (changes.replace("size", "Sise"), "Size"),
        (changes.replace("base", "backups"), "base"),
    ] {
        let mine = definition(Rank::Flag, "mine", &wrong);
        let problems = Catalog::new(vec![base(), mine.clone()])
            .compile(&mine)
            .unwrap_err();
        assert!(
            problems[0]
                .cause
                .ends_with(&format!("did you mean {hint:?}?")),
            "{problems:?}"
        );
    }
}

#[test]
fn a_broken_entry_is_reported_once_and_hides_no_later_one() {
    let found = problems(
        "  states: [{state: Broken}, {state: Failed, when: a.jion()}]\n  \
         columns: [{jsonPath: .a}, {name: B, jsonpath: .b}]\n",
    );
    let causes = [
        "\"name\" is missing",
        "unknown key \"jsonpath\"",
        "\"Broken\"",
        "character 3: unknown function",
    ];
    assert_eq!(found.len(), causes.len(), "{found:#?}");
    assert!(
        found
            .iter()
            .zip(causes)
            .all(|(problem, cause)| problem.contains(cause)),
        "{found:#?}"
    );
}

fn library(name: &str, spec: &str) -> Arc<Definition> {
    definition(Rank::Flag, name, spec)
}

#[test]
fn imports_bring_names_and_nothing_to_show() {
    let other = "  match: {kinds: [Other]}
  imports: [common]
  variables: [{name: v, expression: '1'}]
  related: [{name: r, kind: Pod}]
  states: [{state: Failed}]
  fields: [{name: Theirs, jsonPath: .a}]
";
    let own = "  imports: [other, common]
  fields: [{name: Mine, expression: '[variables.v, related.r, phrase([1])]'}]
";
    let printer = winner(vec![
        library("other", other),
        library("p", &format!("{MATCH}{own}")),
    ]);
    assert!(printer.states.is_empty());
    assert_eq!(printer.fields.len(), 1);
    assert_eq!(printer.definitions.len(), 1);
    let mut sources: Vec<&str> = printer.sources.iter().map(|one| &*one.name).collect();
    sources.sort();
    assert_eq!(sources, ["common", "other", "p"]);
}

#[test]
fn an_import_that_is_missing_loops_or_multiplies_is_refused() {
    let missing = problems("  imports: [common, comon]\n");
    assert_eq!(
        missing,
        [
            r#"p.yaml:6:21: Printer p: spec.imports[1]: there is no other Printer "comon"; did you mean "common"?"#
        ]
    );

    let first_problem = |definitions: Vec<Arc<Definition>>| {
        let first = definitions[0].clone();
        Catalog::new(definitions).compile(&first).unwrap_err()[0].detail()
    };
    let looping = vec![
        library("a", "  imports: [b]\n"),
        library("b", "  extends: a\n"),
    ];
    assert!(first_problem(looping).contains(r#"no other Printer "a""#));

    let mut doubling = Vec::new();
    for level in 0..40 {
        let spec = format!("  imports: [l{0}, l{0}]\n", level + 1);
        doubling.push(library(&format!("l{level}"), &spec));
    }
    assert!(first_problem(doubling).contains("limit of 32 imports"));

    let from_cluster = vec![
        definition(Rank::Cluster, "c", "  imports: [mine]\n"),
        library("mine", "  hide: []\n"),
    ];
    assert!(first_problem(from_cluster).contains(r#"no other Printer "mine""#));
}

#[test]
fn an_extension_gets_only_the_former_names_that_it_uses() {
    let names = |base: &str, rest: &str| {
        let spec = format!("{MATCH}  extends: {base}\n{rest}");
        let printer = winner(vec![definition(Rank::Flag, "p", &spec)]);
        let mut names = BTreeSet::new();
        names.extend(printer.functions.iter().map(|one| one.name.clone()));
        names.extend(printer.variables.iter().map(|one| one.name.clone()));
        names.extend(printer.related.iter().map(|one| one.name.clone()));
        names
    };
    let base = "updaterequests.kyverno.io";
    let plain = names(base, "");
    let using = names(base, "  fields: [{name: A, expression: 'code(self.a)'}]\n");
    assert_eq!(
        Vec::from_iter(using.difference(&plain)),
        ["code", "oneLine"]
    );

    // A field may give a variable of its own a former name.
    let own = "  fields: [{name: A, variables: [{name: failing, expression: '1'}], expression: variables.failing}]\n";
    assert!(names(base, own).contains("failing"));
}

#[test]
fn an_extension_of_a_built_in_cannot_recurse_either() {
    let spec = "  extends: common
  functions: [{name: f, expression: 'g()'}, {name: g, expression: 'f()'}]
";
    assert!(problems(spec)[0].contains("unknown function"));
}
