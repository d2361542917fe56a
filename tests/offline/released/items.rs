//! Compares the items of `-o json` with frozen rows of `[object, state, labels]`.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::{NOW, frozen, list, text};
use crate::run::precis_with_input;

const KEYS: [&str; 11] = [
    "apiVersion",
    "kind",
    "namespace",
    "name",
    "state",
    "message",
    "next",
    "workloads",
    "fields",
    "events",
    "hidden",
];

/// Asks for the released state too. Without it a built-in is free to correct its verdict.
#[derive(Clone, Copy, PartialEq)]
pub enum States {
    Same,
    Any,
}

/// Runs both verbs on all the frozen samples, which are packed into as few lists as their names allow.
pub fn assert_samples(flags: &[&str], states: States) {
    for sample in list(&frozen("samples.json")) {
        let input =
            json!({"apiVersion": "v1", "kind": "List", "items": sample["objects"]}).to_string();
        for verb in ["describe", "get"] {
            let args = [
                &[
                    verb,
                    "--local",
                    "-f",
                    "-",
                    "-o",
                    "json",
                    "--all-related",
                    "--now",
                    NOW,
                ],
                flags,
            ]
            .concat();
            assert_rows(
                &precis_with_input(&args, &input).items(),
                &sample[verb],
                states,
            );
        }
    }
}

pub fn assert_rows(items: &[Value], rows: &Value, states: States) {
    let mut faults = Vec::new();
    for row in list(rows) {
        let object = text(&row[0]);
        let Some(item) = items.iter().find(|item| identity(item) == object) else {
            panic!("{object} is not printed")
        };
        for key in KEYS {
            assert!(item.get(key).is_some(), "{object} has no key {key}");
        }
        if states == States::Same && item["state"] != row[1] {
            faults.push(format!("{object} was {} and is {}", row[1], item["state"]));
        }
        let mut labels = BTreeSet::new();
        collect_labels(&item["fields"], "", &mut labels);
        for label in list(&row[2]) {
            if !labels.contains(text(label)) {
                faults.push(format!("{object} has lost {label}"));
            }
        }
        for label in &labels {
            if label.ends_with(">error") && !list(&row[2]).contains(&json!(label)) {
                faults.push(format!("{object} has {label}: {}", item["fields"]));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn identity(item: &Value) -> String {
    ["apiVersion", "kind", "namespace", "name"]
        .map(|key| text(&item[key]))
        .join("/")
}

/// A nested label is written `Outer>Inner`. Lists add no step, since their order is no promise.
fn collect_labels(value: &Value, above: &str, labels: &mut BTreeSet<String>) {
    match value {
        Value::Object(map) => {
            for (key, child) in map {
                labels.insert(format!("{above}{key}"));
                collect_labels(child, &format!("{above}{key}>"), labels);
            }
        }
        Value::Array(elements) => {
            for element in elements {
                collect_labels(element, above, labels);
            }
        }
        _ => {}
    }
}
