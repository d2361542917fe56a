//! Keeps the tables of `docs/printers.md` complete and true.

use std::collections::BTreeSet;

use crate::base::document;
use crate::base::object::Object;
use crate::base::value::{Value, value};
use crate::engine::expr;
use crate::engine::model::Body;
use crate::engine::printer::spec::API_VERSION;
use crate::engine::printer::{Catalog, Definition, Origin, Rank, schema};
use crate::engine::snapshot::Snapshot;
use crate::engine::summary::{Options, Summariser};

const REFERENCE: &str = include_str!("../../../docs/printers.md");
const OBJECTS: &str = include_str!("../../../examples/tutorial/nightly.yaml");

/// The rows of the tables in `text` that have these headings, without the backquotes around a cell.
fn rows(text: &str, headings: &str) -> Vec<Vec<String>> {
    let cell = |cell: &str| cell.trim().trim_matches('`').replace('\0', "|");
    let cells = |line: &str| {
        line.replace("\\|", "\0")
            .trim_matches('|')
            .split('|')
            .map(cell)
            .collect()
    };
    let tables = text
        .split("\n\n")
        .filter(|block| block.starts_with(headings));
    let rows: Vec<Vec<String>> = tables
        .flat_map(|table| table.lines().skip(2).map(cells))
        .collect();
    assert!(!rows.is_empty(), "no table has {headings}");
    rows
}

/// What one field prints for the example Backup.
fn printed(field: Value) -> String {
    let store = value!({"name": "store", "group": "example.com", "kind": "Store", "refs": "self.spec.storeRef"});
    let spec = value!({
        "match": {"group": "example.com", "kinds": ["Backup"]},
        "related": [store],
        "fields": [field.with("name", "A")],
    });
    let printer = value!({"apiVersion": API_VERSION, "kind": "Printer", "metadata": {"name": "p"}, "spec": spec});
    let definition = Definition::new(
        printer,
        Origin {
            rank: Rank::Flag,
            file: None,
        },
    );
    let catalog = Catalog::new(vec![definition.clone()]);
    let mut schemas = super::Schemas::default();
    let crds = document::parse(include_str!("../../../examples/tutorial/crds.yaml")).unwrap();
    crds.iter().for_each(|crd| schemas.add_crd(crd));
    if let Some(finding) = super::check(&[definition], &catalog, &schemas).first() {
        return finding.problem.cause.clone();
    }
    let objects: Vec<Object> = document::parse(OBJECTS)
        .unwrap()
        .into_iter()
        .map(Object::new)
        .collect();
    let snapshot = Snapshot::of_objects(
        objects.iter().cloned(),
        "2026-01-01T00:00:00Z".parse().unwrap(),
    );
    match Summariser::new(&catalog, Options::default())
        .summary(&snapshot, &objects[0])
        .entries
        .pop()
    {
        Some(crate::engine::model::Entry {
            body: Body::Value(cell),
            ..
        }) => cell.text.replace('\n', "`<br>`"),
        _ => "nothing".to_owned(),
    }
}

#[test]
fn every_example_passes_the_check_and_prints_its_result() {
    let paths = rows(REFERENCE, "| Path |")
        .into_iter()
        .map(|row| (value!({"jsonPath": row[0]}), row));
    let cel = rows(REFERENCE, "| Expression |")
        .into_iter()
        .map(|row| (value!({"expression": row[0]}), row));
    let types = rows(REFERENCE, "| Type |")
        .into_iter()
        .map(|row| (value!({"type": row[0], "expression": row[2]}), row));
    let untrue = paths.chain(cel).chain(types).filter_map(|(field, row)| {
        let printed = printed(field);
        (Some(&printed) != row.last()).then(|| format!("{row:?} prints {printed:?}\n"))
    });
    let untrue: String = untrue.collect();
    assert!(untrue.is_empty(), "{untrue}");
}

#[test]
fn every_function_type_and_state_is_listed() {
    let examples: Vec<String> = rows(REFERENCE, "| Expression |")
        .into_iter()
        .map(|row| row[0].clone())
        .collect();
    let calls = |example: &String, name: &str| {
        let mut uses = example
            .match_indices(name)
            .map(|(at, _)| (&example[..at], &example[at + name.len()..]));
        uses.any(|(before, after)| {
            after.starts_with('(') && !before.ends_with(char::is_alphanumeric)
        })
    };
    let missing: Vec<&str> = expr::function_names()
        .into_iter()
        .filter(|name| !examples.iter().any(|one| calls(one, name)))
        .collect();
    assert!(
        missing.is_empty(),
        "docs/printers.md has no example of {missing:?}"
    );

    let schema = Value::from(schema::for_editors());
    for name in ["Type", "State"] {
        let listed: BTreeSet<String> = rows(REFERENCE, &format!("| {name} |"))
            .into_iter()
            .map(|row| row[0].clone())
            .collect();
        assert_eq!(
            listed,
            schema["definitions"][name]["enum"]
                .list()
                .iter()
                .map(Value::to_string)
                .collect()
        );
    }
}

#[test]
fn every_key_is_listed_with_a_value_of_its_type() {
    let schema = Value::from(schema::for_editors());
    let sections = [
        ("The spec", vec!["Spec"]),
        ("match", vec!["Match"]),
        ("columns and fields", vec!["Column", "Field"]),
        ("states", vec!["StateRule"]),
        ("related", vec!["Related"]),
        ("variables and functions", vec!["Variable", "Function"]),
        ("publish", vec!["Publish"]),
    ];
    let described = sections
        .iter()
        .flat_map(|(_, names)| names)
        .copied()
        .chain(["Role", "State", "Type"]);
    let defined = schema["definitions"]
        .entries()
        .iter()
        .map(|(name, _)| name.as_str())
        .chain(["Spec"]);
    assert_eq!(BTreeSet::from_iter(described), BTreeSet::from_iter(defined));
    for (heading, names) in sections {
        let section = REFERENCE
            .split("\n## ")
            .find(|section| section.lines().next() == Some(heading))
            .unwrap();
        let definitions = names
            .iter()
            .map(|name| schema["definitions"][name].or(&schema["properties"]["spec"]));
        let keys = Value::map(
            definitions
                .flat_map(|definition| definition["properties"].entries())
                .cloned(),
        );
        let rows = rows(section, "| Key |");
        let listed: BTreeSet<&str> = rows.iter().map(|row| row[0].as_str()).collect();
        assert_eq!(
            listed,
            keys.entries().iter().map(|(key, _)| key.as_str()).collect(),
            "{heading}"
        );
        for row in &rows {
            let json_type = match document::parse(&row[2]).unwrap().remove(0) {
                Value::Bool(_) => "boolean",
                Value::Int(_) => "integer",
                Value::List(_) => "array",
                Value::Map(_) => "object",
                _ => "string",
            };
            let allowed = keys[&row[0]]["type"].one_or_many();
            assert!(
                allowed.is_empty() || allowed.contains(&json_type.into()),
                "{row:?}"
            );
        }
    }
}
