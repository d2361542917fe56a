//! The functions, variables and related entries of every built-in, as a Printer that extends it sees them.
//!
//! When one of these fails after a built-in was rewritten, put what it lost in
//! `printers/lib/frozen/former-NAME.yaml`, or give what changed its meaning a new name.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::built_ins::{compile, extension};
use super::items::{States, assert_samples};
use super::{NOW, file_of, frozen, frozen_text, list, path, printer, text};
use crate::run::precis_with_input;

const NAMED_LISTS: [&str; 3] = ["functions", "variables", "related"];

/// The spec of each released built-in, by its name.
fn released() -> BTreeMap<String, Value> {
    let documents: Vec<Value> = serde_saphyr::from_multiple(&frozen_text("copies.yaml")).unwrap();
    let mut specs = BTreeMap::new();
    for document in documents {
        let name = text(&document["metadata"]["name"]).to_owned();
        specs.insert(name, document["spec"].clone());
    }
    specs
}

fn entries<'a>(spec: &'a Value, key: &str) -> &'a [Value] {
    spec[key].as_array().map_or(&[], Vec::as_slice)
}

/// An expression for each name that a built-in had, of its own or from its bases.
fn uses(name: &str, released: &BTreeMap<String, Value>) -> Vec<String> {
    let Some(spec) = released.get(name) else {
        let libraries = frozen("libraries.json");
        return list(&libraries[name])
            .iter()
            .map(|one| text(one).to_owned())
            .collect();
    };
    let mut all = match spec["extends"].as_str() {
        Some(base) => uses(base, released),
        None => Vec::new(),
    };
    for function in entries(spec, "functions") {
        let arguments = vec!["self.a"; entries(function, "params").len()];
        all.push(format!(
            "{}({})",
            text(&function["name"]),
            arguments.join(", ")
        ));
    }
    for key in ["variables", "related"] {
        for entry in entries(spec, key) {
            all.push(format!("{key}.{}", text(&entry["name"])));
        }
    }
    all
}

#[test]
fn every_name_compiles() {
    let released = released();
    let mut printers = Vec::new();
    for name in released.keys() {
        let mut fields = Vec::new();
        for expression in uses(name, &released) {
            fields.push(json!({"name": expression, "expression": expression}));
        }
        printers.push(extension(printers.len(), name, json!({"fields": fields})));
    }
    compile(&printers).success();
}

/// A replacement takes the place of its namesake, and could use all that stood before it there.
#[test]
fn every_name_can_be_replaced() {
    let mut printers = Vec::new();
    for (name, spec) in released() {
        for key in NAMED_LISTS {
            let mut replacing = json!({});
            replacing[key] = json!(entries(&spec, key));
            printers.push(extension(printers.len(), &name, replacing));
        }
    }
    compile(&printers).success();
}

/// The released states, columns and fields call the functions with real arguments.
#[test]
fn what_a_release_showed_can_be_shown_with_todays_names() {
    let mut printers = Vec::new();
    for (name, spec) in released() {
        let mut shown = json!({"extends": name});
        for key in ["states", "columns", "fields"] {
            let mut own = entries(&spec, key).to_vec();
            // The built-in itself may no longer have the entry that this names.
            for entry in &mut own {
                entry.as_object_mut().unwrap().remove("before");
            }
            shown[key] = json!(own);
        }
        printers.push(printer(&name, shown));
    }
    let file = file_of(&printers);
    assert_samples(&["--printers", file.path().to_str().unwrap()], States::Any);
}

/// A value may be corrected, but an expression that reads it relies on its type.
#[test]
fn every_variable_keeps_its_type() {
    let released = released();
    let mut printers = Vec::new();
    for name in released.keys() {
        let mut columns = Vec::new();
        for read in uses(name, &released) {
            if read.starts_with("variables.") {
                columns.push(json!({"name": read, "expression": type_of(&read)}));
            }
        }
        printers.push(printer(name, json!({"extends": name, "columns": columns})));
    }
    let file = file_of(&printers);
    let on_built_ins = ["--printers", file.path().to_str().unwrap()];
    let copies = path("copies.yaml");
    let on_copies = [on_built_ins, ["--printers", &copies]].concat();

    let mut faults = Vec::new();
    let mut compared = 0;
    for sample in list(&frozen("samples.json")) {
        for (old, new) in rows(sample, &on_copies)
            .iter()
            .zip(rows(sample, &on_built_ins))
        {
            for (read, was) in old["fields"].as_object().unwrap() {
                let is = &new["fields"][read];
                if read.starts_with("variables.") && was.is_string() {
                    compared += 1;
                    if was != is {
                        faults.push(format!(
                            "{} {}: {read} was {was} and is {is}",
                            old["kind"], old["name"]
                        ));
                    }
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(compared > 500, "only {compared} values were compared");
}

/// CEL for the name of a value's type.
fn type_of(read: &str) -> String {
    let mut expression = String::new();
    for name in ["bool", "int", "double", "string", "list", "map"] {
        expression += &format!("type({read}) == {name} ? '{name}' : ");
    }
    expression + "'other'"
}

fn rows(sample: &Value, printers: &[&str]) -> Vec<Value> {
    let input = json!({"apiVersion": "v1", "kind": "List", "items": sample["objects"]});
    let args = [
        "get",
        "--local",
        "-f",
        "-",
        "-o",
        "json",
        "--all-related",
        "--now",
        NOW,
    ];
    precis_with_input(&[&args, printers].concat(), input.to_string()).items()
}
