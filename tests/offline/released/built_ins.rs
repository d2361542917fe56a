//! The names of the built-ins and the libraries, and the names inside them that scripts and extensions use.

use serde_json::{Value, json};

use super::items::{States, assert_samples};
use super::{file_of, frozen, list, printer, text};
use crate::run::{Outcome, precis};

/// Compiles Printers. Unlike `printer check`, this leaves alone what only a schema could settle.
pub fn compile(printers: &[Value]) -> Outcome {
    precis(&[
        "printer",
        "list",
        "--printers",
        file_of(printers).path().to_str().unwrap(),
    ])
}

/// The number gives each extension a name and a kind of its own.
pub fn extension(number: usize, base: &str, mut spec: Value) -> Value {
    spec["extends"] = json!(base);
    spec["match"] = json!({"group": "example.com", "kinds": [format!("Kind{number}")]});
    printer(&format!("{number}-on-{base}"), spec)
}

#[test]
fn every_kind_is_listed_with_its_built_in() {
    let table = precis(&["printer", "list", "--no-headers"]).success();
    let mut rows = Vec::new();
    for line in table.lines() {
        rows.push(line.split_whitespace().collect::<Vec<_>>());
    }
    for (name, built_in) in frozen("built-ins.json").as_object().unwrap() {
        for kind in list(&built_in["kinds"]) {
            let start = [text(kind), text(&built_in["group"]), name];
            assert!(
                rows.iter().any(|row| row.starts_with(&start)),
                "no {start:?} in\n{table}"
            );
        }
    }
}

#[test]
fn every_built_in_and_library_is_shown_by_its_name() {
    for file in ["built-ins.json", "libraries.json"] {
        for name in frozen(file).as_object().unwrap().keys() {
            let shown: Value =
                serde_saphyr::from_str(&precis(&["printer", "show", name]).success()).unwrap();
            assert_eq!(text(&shown["metadata"]["name"]), name);
        }
    }
}

#[test]
fn the_samples_keep_their_labels_and_columns() {
    assert_samples(&[], States::Any);
}

/// `hide` refuses a name that its base lacks, so this reaches the labels that no sample shows.
#[test]
fn every_label_and_column_can_be_hidden() {
    let mut printers = Vec::new();
    for (name, built_in) in frozen("built-ins.json").as_object().unwrap() {
        // A hidden field takes those inside it along, so they are frozen in separate groups.
        for group in list(&built_in["labels"]) {
            printers.push(extension(printers.len(), name, json!({"hide": group})));
        }
    }
    compile(&printers).success();
}

#[test]
fn every_library_keeps_its_functions_variables_and_related_lists() {
    let mut printers = Vec::new();
    for (name, uses) in frozen("libraries.json").as_object().unwrap() {
        let mut fields = Vec::new();
        for expression in list(uses) {
            fields.push(json!({"name": expression, "expression": expression}));
        }
        printers.push(extension(printers.len(), name, json!({"fields": fields})));
    }
    compile(&printers).success();
}

/// The two tests above would pass on anything if this did not hold.
#[test]
fn a_name_that_is_gone_does_not_compile() {
    let mut specs = vec![json!({"hide": ["Gone"]})];
    for expression in [
        "gone(self.a)",
        "holds(self.a, self.a)",
        "variables.gone",
        "related.gone",
    ] {
        specs.push(json!({"fields": [{"name": "A", "expression": expression}]}));
    }
    for spec in specs {
        assert_eq!(
            compile(&[extension(0, "queued-job", spec.clone())]).code,
            1,
            "{spec}"
        );
    }
}
