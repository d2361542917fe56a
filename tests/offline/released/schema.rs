//! Every key of a Printer, and every value that a key may be chosen from.

use std::fs;

use serde_json::{Value, json};

use super::{frozen_text, list};
use crate::run::{ROOT, precis};

/// Steps through references, lists and optionals, to the schema that has the keys or the choices.
fn innermost<'a>(root: &'a Value, node: &'a Value) -> &'a Value {
    if let Some(reference) = node["$ref"].as_str() {
        return innermost(
            root,
            root.pointer(reference.trim_start_matches('#')).unwrap(),
        );
    }
    for step in ["/items", "/anyOf/0", "/allOf/0"] {
        if let Some(inner) = node.pointer(step) {
            return innermost(root, inner);
        }
    }
    node
}

/// Each frozen line is `spec.a.b` or `spec.a.b=VALUE`.
fn assert_keys(schema: &Value) {
    for line in frozen_text("printer-keys.txt").lines() {
        let (keys, choice) = line.split_once('=').unwrap_or((line, ""));
        let mut node = schema;
        for key in keys.split('.') {
            node = innermost(schema, &node["properties"][key]);
        }
        assert!(!node.is_null(), "{keys} is gone");
        assert!(
            choice.is_empty() || list(&node["enum"]).contains(&json!(choice)),
            "{line} is gone"
        );
    }
}

#[test]
fn the_schema_has_every_key() {
    assert_keys(&serde_json::from_str(&precis(&["printer", "schema"]).success()).unwrap());
}

/// The API server would prune a key that the CRD lacks from the Printers that it stores.
#[test]
fn the_crd_serves_v1alpha1_with_every_key() {
    let manifest = fs::read_to_string(format!("{ROOT}/manifests/printer-crd.yaml")).unwrap();
    let crd: Value = serde_saphyr::from_str(&manifest).unwrap();
    assert_eq!(crd["metadata"]["name"], "printers.kubectl-precis.dev");
    let version = list(&crd["spec"]["versions"])
        .iter()
        .find(|version| version["name"] == "v1alpha1")
        .unwrap();
    assert_eq!(version["served"], true);
    assert_keys(&version["schema"]["openAPIV3Schema"]);
}
